//! The motion model: how guards assume that an unseen target moves.

use std::sync::Arc;

use glam::Vec4;

use super::TINY;
use crate::base::lanes::{self, Lanes};
use crate::environment::Environment;
use crate::level::Level;
use crate::level::transitions::{MIN_ROAMING_HOPS, Transitions, least_hops};
use crate::settings::{MAX_HOPS_PER_SECOND, Motion, WorldDef};

/// Under Flight, the least belief in any node that the target could have reached unseen.
const FLIGHT_FLOOR: f32 = 1e-9;

/// The hop matrix and hop rate of a motion model on one level.
pub(crate) struct MotionModel {
    pub def: WorldDef,
    pub hops_per_second: f64,
    /// The belief floor: the least that a hop leaves on a node that receives any belief.
    pub floor: f32,
    transitions: Arc<Transitions>,
    pub simd: fearless_simd::Level,
    spacing: f32,
    /// The share of the belief that each hop moves by the matrix. It is under 1 if the belief floor
    /// needs more hops than roaming does.
    moving_share: f32,
    /// Replacements for the rows that locked doors and blockers change, as `(row, column, weight)`.
    /// Each hop computes these few rows again after the matrix product, so locking a door never
    /// rebuilds the matrix.
    patches: Vec<(u32, u32, f32)>,
}

impl MotionModel {
    /// About how many metres from a place a target is likely to be, `seconds` after it was there. It makes
    /// straight off at first, and later wanders, which takes it farther only as the root of the time.
    pub fn spread_after(&self, seconds: f32, spacing: f32) -> f32 {
        /// A wider spread than this, in metres or in links, would take a frame's time to lay out. Roaming
        /// carries belief on from there.
        const WIDEST: (f32, f32) = (40.0, 30.0);
        /// A target whom nobody is chasing goes at this share of its speed, as it sneaks and waits.
        const SNEAKING: f32 = 0.35;
        let straight = SNEAKING * self.def.target_speed * seconds;
        let wandering = (self.def.run_distance * straight).sqrt();
        (straight.min(wandering)).min(WIDEST.0.min(WIDEST.1 * spacing))
    }

    pub fn new(level: &Level, def: &WorldDef) -> Self {
        let mut model = Self {
            def: *def,
            hops_per_second: 0.0,
            floor: match def.motion {
                Motion::EqualSplit => TINY,
                Motion::Flight => FLIGHT_FLOOR,
            },
            transitions: level.transitions(def.motion).clone(),
            simd: level.simd(),
            spacing: level.spacing(),
            moving_share: 1.0,
            patches: Vec::new(),
        };
        model.set_def(def);
        model
    }

    /// Takes up a def that has the same motion model.
    pub fn set_def(&mut self, def: &WorldDef) {
        self.def = *def;
        self.hops_per_second = def.hops_per_second.into();
        if self.is_flight() {
            let roaming = self.transitions.default_hops_per_second
                * (def.roam_speed / WorldDef::default().roam_speed);
            // The upper limit bounds the cost of a level with very short links, at the price that
            // roaming spreads too slowly there.
            let hops = roaming
                .max(least_hops(def, self.spacing))
                .min(MAX_HOPS_PER_SECOND);
            (self.hops_per_second, self.moving_share) = (hops.into(), (roaming / hops).min(1.0));
        }
    }

    /// Roughly how many loads a hop makes.
    pub fn hop_cost(&self) -> usize {
        self.transitions.matrix.cost().max(1)
    }

    pub fn is_flight(&self) -> bool {
        self.def.motion == Motion::Flight
    }

    pub fn has_rare_hops(&self) -> bool {
        self.hops_per_second < f64::from(MIN_ROAMING_HOPS)
    }

    /// Roughly how many seconds belief takes to return to a cleared circle of `radius`, up to
    /// `longest`. The hiding share of the belief counts as taking `longest`.
    pub fn refill_time(&self, radius: f32, longest: f32) -> f32 {
        let spread_rate =
            self.hops_per_second as f32 * self.moving_share * self.transitions.mean_square_hop;
        let roaming = (radius * radius / spread_rate.max(1e-6)).clamp(0.1, longest);
        let hiding = self.def.hide_share * f32::from(self.is_flight());
        roaming + hiding * (longest - roaming)
    }

    /// Rebuilds the `patches` of some `nodes`, which are in rising order, so that belief which would
    /// have crossed a blocked link stays where it is.
    pub fn patch_blocked_links(&mut self, environment: &Environment, nodes: &[u32]) {
        let (Some(&first), Some(&last)) = (nodes.first(), nodes.last()) else {
            return;
        };
        let is_edited =
            |row: u32| (first..=last).contains(&row) && nodes.binary_search(&row).is_ok();
        self.patches.retain(|patch| !is_edited(patch.0));
        for &node in nodes
            .iter()
            .filter(|&&node| environment.is_blocked_edge_end(node))
        {
            let weight = |to: u32| {
                self.transitions.rows[to]
                    .iter()
                    .find(|term| term.0 == node)
                    .map_or(0.0, |term| term.1)
            };
            let blocked = environment.edges()[node]
                .iter()
                .filter(|edge| environment.blocks_target(node, edge.to()));
            let staying: f32 = blocked.map(|edge| weight(edge.to())).sum();
            let open = self.transitions.rows[node]
                .iter()
                .filter(|term| !environment.blocks_target(term.0, node));
            self.patches.extend(open.map(|&(from, weight)| {
                (
                    node,
                    from,
                    weight + if from == node { staying } else { 0.0 },
                )
            }));
        }
    }

    pub fn hop(&self, from: &[Lanes], to: &mut [Lanes]) {
        self.transitions.matrix.hop(self.simd, from, to, self.floor);
        for row in self.patches.chunk_by(|a, b| a.0 == b.0) {
            let sum: f32 = row
                .iter()
                .map(|&(_, column, weight)| from.as_flattened()[column as usize] * weight)
                .sum();
            to.as_flattened_mut()[row[0].0 as usize] =
                if sum > 0.0 { sum.max(self.floor) } else { 0.0 };
        }
        if self.moving_share < 1.0 {
            let (share, floor) = (self.moving_share, Vec4::splat(self.floor));
            for (to, &from) in to.iter_mut().zip(from) {
                *to = lanes::by_halves(*to, from, |moved, stayed| {
                    let sum = moved * share + stayed * (1.0 - share);
                    Vec4::select(sum.cmpgt(Vec4::ZERO), sum.max(floor), Vec4::ZERO)
                });
            }
        }
    }
}
