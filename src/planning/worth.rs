//! What it is worth to a guard to see each node.

use glam::Vec4;
use serde::{Deserialize, Serialize};

use super::Navigator;
use super::coverage::PatrolInputs;
use crate::agents::Body;
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::node_set::NodeMask;
use crate::base::node_values::NodeValues;
use crate::belief::TINY;
use crate::environment::{Environment, FAINT_CLARITY, PLAIN_CLARITY};
use crate::hunts::Swept;

/// The share of its worth that a dark node or a hiding spot keeps for a while after guards have searched it.
const SWEPT_SHARE: f32 = 1e-3;

/// Marks a slice that a save leaves out. No real worth is negative.
const LEFT_OUT: f32 = -1.0;

pub(crate) struct Worth {
    /// The worth that a guard gains by seeing the node from any distance.
    pub(super) afar: Vec<Lanes>,
    /// The worth that a guard gains only by walking up to the node, as at hiding spots and in dark
    /// corners. Empty if the level has none.
    close_by: Vec<Lanes>,
    pub(super) total: f32,
    /// What the worth was computed from, if it is a free patrol's.
    pub(super) inputs: Option<PatrolInputs>,
}

/// [`Worth`] as a save holds it. A patrol's worth is computed again from its inputs, so the save has
/// only the slices that have changed since the plan began.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedWorth<'a> {
    #[serde(borrow)]
    afar: NodeValues<'a>,
    #[serde(borrow)]
    close_by: NodeValues<'a>,
    total: f32,
    pub inputs: Option<PatrolInputs>,
}

impl SavedWorth<'_> {
    pub fn fits(&self, node_count: usize) -> bool {
        let (slices, mut is_sound) = (node_count.div_ceil(LANES), true);
        let check = |_, worth: Lanes| is_sound &= worth.iter().all(|&worth| worth >= 0.0);
        self.afar.slice_count() == slices
            && [0, slices].contains(&self.close_by.slice_count())
            && self.close_by.is_at_least(0.0)
            && self.afar.is_at_least(LEFT_OUT)
            && {
                self.afar.each_slice(LEFT_OUT, check);
                is_sound
            }
    }
}

impl Worth {
    pub fn new(node_count: usize) -> Self {
        let mut close_by = lanes::mapped_zeros(node_count);
        close_by.clear();
        Self {
            close_by,
            ..Self::for_patrol(node_count)
        }
    }

    /// A patrol's worth is all from afar.
    pub fn for_patrol(node_count: usize) -> Self {
        Self {
            afar: lanes::mapped_zeros(node_count),
            close_by: Vec::new(),
            total: 0.0,
            inputs: None,
        }
    }

    /// `again` is the worth that the same inputs would give now.
    pub(super) fn save(&self, again: Option<Self>) -> SavedWorth<'_> {
        let changes = again.map(|Self { mut afar, .. }| {
            for (again, own) in afar.iter_mut().zip(&self.afar) {
                *again = if again == own {
                    [LEFT_OUT; LANES]
                } else {
                    *own
                };
            }
            NodeValues::new(&afar).into_owned()
        });
        SavedWorth {
            afar: changes.unwrap_or_else(|| NodeValues::new(&self.afar)),
            close_by: NodeValues::new(&self.close_by),
            total: self.total,
            inputs: self.inputs,
        }
    }

    /// If `saved` has inputs, this worth must first be computed from them.
    pub(super) fn resume(&mut self, saved: &SavedWorth) {
        (saved.afar).each_slice(LEFT_OUT, |slice, worth| self.afar[slice] = worth);
        (self.close_by).resize(saved.close_by.slice_count(), [0.0; LANES]);
        saved.close_by.write_over_zeros(&mut self.close_by);
        self.total = saved.total;
    }

    /// Computes the worth for one plan, and returns the effort that this took. `write` supplies
    /// each node's whole worth, and the claims of `mates` are subtracted. A hunter also passes
    /// `cover`, which splits the worth into `afar` and `close_by`, and discounts swept nodes.
    pub fn appraise<'a>(
        &mut self,
        write: impl FnOnce(&mut [Lanes]),
        mates: impl Iterator<Item = &'a Navigator>,
        cover: Option<(&Environment, &Swept)>,
    ) -> i32 {
        write(&mut self.afar);
        self.close_by.clear();
        self.inputs = None;
        if let Some((environment, swept)) = cover
            && let Some((afar, close_by)) = environment.cover()
        {
            let split = |((whole, &afar), &close_by): ((&mut Lanes, _), _)| {
                let before = std::mem::replace(whole, lanes::multiply(*whole, afar));
                lanes::multiply(before, close_by)
            };
            (self.close_by).extend(self.afar.iter_mut().zip(afar).zip(close_by).map(split));
            for nodes in swept.nodes() {
                let worth = &mut self.close_by[nodes.slice()];
                *worth = lanes::reduce(*worth, nodes.splat(1.0 - SWEPT_SHARE), TINY);
            }
        }
        let mut effort = (self.afar.len() + self.close_by.len()) / 16;
        for mate in mates {
            effort += mate.claims.len() / 32;
            for claim in &mate.claims {
                let part = if claim.close_by {
                    &mut self.close_by
                } else {
                    &mut self.afar
                };
                if let Some(worth) = part.get_mut(claim.nodes.slice()) {
                    *worth = lanes::reduce(*worth, claim.nodes.splat(claim.strength), TINY);
                }
            }
        }
        self.total = (lanes::total(&self.afar) + lanes::total(&self.close_by)) as f32;
        effort as i32
    }

    /// Moves to `close_by` the worth that screens hide from where a guard stands, for a target that
    /// is `height` metres tall. Viewpoints know nothing of screens, so the guard would otherwise stand
    /// and stare at them. Returns the effort.
    pub fn allow_for_screens(
        &mut self,
        environment: &Environment,
        body: &Body,
        height: f32,
    ) -> i32 {
        let (sight, mut count) = ((body.eye(), body.sight_range()), 0);
        environment.each_screened_slice(sight, height, |slice, clarities| {
            self.close_by.resize(self.afar.len(), [0.0; LANES]);
            let hidden = lanes::by_halves(clarities, clarities, |clarities, _| {
                let hidden = (1.0 - clarities / PLAIN_CLARITY).max(Vec4::ZERO);
                Vec4::select(
                    clarities.cmplt(Vec4::splat(FAINT_CLARITY)),
                    Vec4::ONE,
                    hidden,
                )
            });
            let moved = lanes::multiply(self.afar[slice], hidden);
            self.close_by[slice] = lanes::add(self.close_by[slice], moved);
            self.afar[slice] = lanes::reduce(self.afar[slice], hidden, TINY);
            count += 1;
        });
        count / 4
    }

    /// What a guard gains only by walking up to a node. One whose sight `is_short` gains it all so.
    pub(super) fn of_visit(&self, node: u32, is_short: bool) -> f32 {
        let close_by = self.close_by.as_flattened().get(node as usize);
        let afar = self.afar.as_flattened()[node as usize] * f32::from(is_short);
        close_by.unwrap_or(&0.0) + afar
    }

    /// What `nodes` are worth together, from afar and from close by.
    #[inline]
    pub(super) fn of(&self, nodes: &[NodeMask]) -> [f32; 2] {
        [&self.afar, &self.close_by].map(|part| match part.is_empty() {
            true => 0.0,
            false => lanes::sum_over(part, nodes),
        })
    }
}
