//! *Lures*: places and ways that a target is likelier to take than the level alone suggests.
//!
//! A lure acts twice. A flight sends a share of its run there by the shortest paths. A target may
//! also take another path, or may only have been heard, so a place also gains *late* belief for a few
//! seconds from when the target could have arrived.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::flight::falloff;
use super::{Belief, BeliefContext, round_tiny_down, round_tiny_up};
use crate::level::Level;

/// The most lures that act on one belief.
const MAX_LURES: usize = 64;
/// Limits on a lure's odds, and on its radius in metres.
const MAX_ODDS: f32 = 100.0;
const MAX_RADIUS: f32 = 10.0;

/// A lure keeps about a third of its odds at this multiple of `WorldDef::run_distance`.
const RANGE: f32 = 3.0;
/// A place's late belief comes to this share of its odds. It begins once the target could have run
/// straight there, and most of it arrives within `LATE_TIME` seconds.
const LATE_SHARE: f32 = 0.7;
const LATE_TIME: f32 = 1.5;
/// An unlikely place loses belief over the same time, as if it had this share of its odds.
const DRAIN: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum LureKind {
    /// The target goes there and stays.
    Place,
    /// The target goes where someone would who passed it on the way from this position. Only a run
    /// follows it, and its radius does not count.
    Way(Vec3),
    /// The target is less likely to stop there. Its appeal is divided by 1 plus the odds.
    Unlikely,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Lure {
    pub node: u32,
    /// How far it extends from its node, in metres.
    pub radius: f32,
    /// How likely it is compared with all ordinary destinations together, if it is near and no guard
    /// is in the way.
    pub odds: f32,
    pub kind: LureKind,
}

impl Lure {
    /// The share of its odds that a lure keeps at `metres` from the lead.
    pub(super) fn nearness(metres: f32, run_distance: f32) -> f32 {
        falloff(metres / (RANGE * run_distance))
    }

    /// Visits the nodes within its radius that its own node sees, each with a weight that falls
    /// towards the edge.
    fn each_weight(&self, level: &Level, mut visit: impl FnMut(u32, f32)) {
        visit(self.node, level.area(self.node));
        if self.radius > 0.0 {
            let centre = level.position(self.node);
            level.each_node_near(centre, Vec3::splat(self.radius), |node| {
                let squared = level.position(node).distance_squared(centre);
                let weight = 1.0 - squared / (self.radius * self.radius);
                if weight > 0.01 && node != self.node && level.sees(self.node, node) {
                    visit(node, weight * level.area(node));
                }
            });
        }
    }

    /// Visits its nodes, each with its share of the lure.
    pub(super) fn each_node(&self, level: &Level, mut visit: impl FnMut(u32, f32)) {
        let mut whole = 0.0;
        self.each_weight(level, |_, weight| whole += weight);
        self.each_weight(level, |node, weight| visit(node, weight / whole));
    }
}

/// The lures that act on one belief. Adding one never allocates.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lures(SmallVec<[Lure; MAX_LURES]>);

impl Lures {
    /// Adds a lure. If there are too many, the one with the lowest odds is left out.
    pub fn add(&mut self, mut lure: Lure) {
        (lure.odds, lure.radius) = (lure.odds.min(MAX_ODDS), lure.radius.min(MAX_RADIUS));
        if self.0.len() < MAX_LURES {
            return self.0.push(lure);
        }
        let weakest = self.0.iter_mut().min_by_key(|it| it.odds.to_bits());
        if let Some(weakest) = weakest.filter(|weakest| weakest.odds < lure.odds) {
            *weakest = lure;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Lure> {
        self.0.iter()
    }

    /// Whether these saved lures are valid on a level of `node_count` nodes.
    pub(super) fn fit(&self, node_count: usize) -> bool {
        self.0.len() <= MAX_LURES
            && self.iter().all(|lure| {
                (lure.node as usize) < node_count
                    && (0.0..=MAX_ODDS).contains(&lure.odds)
                    && (0.0..=MAX_RADIUS).contains(&lure.radius)
            })
    }
}

impl Belief {
    /// The chance that the target is at a lure.
    pub fn share_at(&self, level: &Level, lure: &Lure) -> f32 {
        let mut share = 0.0;
        lure.each_weight(level, |node, _| share += self.probability(node));
        share
    }

    /// Gives the lures the late belief of the last `seconds`.
    pub fn arrive_late(&mut self, context: &mut BeliefContext, lures: &Lures, seconds: f32) {
        let (level, def) = (&context.environment.level, &context.model.def);
        let mut added = 0.0;
        for lure in lures.iter() {
            let metres = level.position(lure.node).distance(self.lead.position);
            let late = (context.now - self.lead.time) as f32 - metres / def.target_speed;
            let arrived_by = |late: f32| 1.0 - falloff(late.max(0.0) / LATE_TIME);
            let arriving = arrived_by(late) - arrived_by(late - seconds);
            if arriving < 1e-3 || matches!(lure.kind, LureKind::Way(_)) {
                continue;
            }
            let odds = lure.odds * arriving;
            let due =
                self.total as f32 * odds * LATE_SHARE * Lure::nearness(metres, def.run_distance);
            lure.each_node(level, |node, share| {
                // Where there is no belief at all, the target cannot have come unseen.
                let is_open = self.probability(node) > 0.0
                    && (!context.watched.contains(node)
                        || context.environment.hiding_spots().contains(node));
                let still = match context.model.is_flight() {
                    true => &mut self.hiding,
                    false => &mut self.roaming,
                };
                let still = &mut still.as_flattened_mut()[node as usize];
                let before = *still;
                match lure.kind {
                    LureKind::Place if is_open => *still += round_tiny_down(due * share),
                    LureKind::Unlikely => *still = round_tiny_up(before / (1.0 + DRAIN * odds)),
                    _ => {}
                }
                added += *still - before;
            });
        }
        if added != 0.0 {
            self.compact = false;
            self.add_to_total(context, added);
        }
    }
}
