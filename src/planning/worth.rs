//! What it is worth to a guard to see each node.

use serde::{Deserialize, Serialize};

use super::Navigator;
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::node_set::NodeMask;
use crate::belief::TINY;
use crate::environment::Environment;
use crate::hunts::Swept;

/// The share of its worth that a dark node or a hiding spot keeps for a while after guards have searched it.
const SWEPT_SHARE: f32 = 1e-3;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Worth {
    /// The worth that a guard gains by seeing the node from any distance.
    pub(super) afar: Vec<Lanes>,
    /// The worth that a guard gains only by walking up to the node, as at hiding spots and in dark
    /// corners. Empty if the level has none.
    close_by: Vec<Lanes>,
    pub(super) total: f32,
}

impl Worth {
    pub fn new(node_count: usize) -> Self {
        Self {
            afar: lanes::zeros(node_count),
            close_by: Vec::with_capacity(node_count.div_ceil(LANES)),
            total: 0.0,
        }
    }

    pub fn fits(&self, node_count: usize) -> bool {
        let slices = node_count.div_ceil(LANES);
        self.afar.len() == slices
            && [0, slices].contains(&self.close_by.len())
            && (self.afar.iter().chain(&self.close_by).flatten()).all(|&worth| worth >= 0.0)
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
