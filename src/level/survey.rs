//! Fills a level's table of sight, after checking from a sample of nodes that it will fit.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};

use super::lookout::Lookout;
use super::sight::{NEAR_RANGE, Sight};
use super::{Level, Wedge};
use crate::base::error::{Error, Result};
use crate::base::node_set::{self, NodeMask};
use crate::base::pace::Pace;
use crate::base::rows::Rows;
use crate::graph::NO_NODE;

/// The least effort that a node counts for. A slice of `n` nodes may spend `n` times this.
pub(super) const NODE_EFFORT: usize = 12_000;

/// The most node masks in a level's sight table, which then takes half a gigabyte.
pub(super) const MAX_MASKS: f64 = (1 << 27) as f64;

/// The most pairs of nodes that see each other, which bounds the time that a bake takes.
pub(super) const MAX_PAIRS: f64 = (1_u64 << 32) as f64;

/// The estimate takes up to `MAX_SAMPLES` nodes, and no more once it has spent `SAMPLING_EFFORT`.
const MAX_SAMPLES: usize = 256;
const SAMPLING_EFFORT: u64 = 200_000_000;

/// A node whose row has no more masks than this begins no group.
const SHORT_ROW: usize = 256;

/// A group lies within a square of `GROUP_WIDTH` spacings, and within `GROUP_HEIGHT` metres of its
/// first node's height.
pub(super) const GROUP_WIDTH: f32 = 4.0;
const GROUP_HEIGHT: f32 = 1.5;
const MAX_MEMBERS: usize = 32;

pub(super) fn too_much_sight() -> Error {
    Error::TooLarge {
        argument: "def.sight_range",
        problem: "the nodes see too many others; shorten it or space them more widely".into(),
    }
}

impl Level {
    pub(super) async fn with_sight(mut self, pace: &Pace) -> Result<Self> {
        let mut lookout = Lookout::new(pace, &self).await;
        let expected = self.estimate_sight(pace, &mut lookout).await?;
        let count = self.node_count();
        let mut sight = Sight {
            own: Rows::with_capacity(count, expected[0]),
            shared: Rows::with_capacity(0, expected[1]),
            groups: pace.map(count, 3, |_| NO_NODE).await,
            standing: Rows::default(),
        };
        let mut exposures = Vec::with_capacity(count);
        // The own rows of the later members of groups.
        let mut waiting = BTreeMap::new();
        let mut row = Vec::new();
        for node in self.nodes() {
            let before = pace.spent();
            if let Some(own) = waiting.remove(&node) {
                row = own;
            } else {
                lookout.look_from(pace, node, &mut row).await;
                let is_free = |other: u32| other > node && sight.groups[other as usize] == NO_NODE;
                let others = self.companions(node, &row, is_free);
                if !others.is_empty() {
                    let mut shared = self.split_off_far(node, &mut row);
                    for &other in &others {
                        let mut own = Vec::new();
                        lookout.look_from(pace, other, &mut own).await;
                        pace.spend(20 * own.len()).await;
                        let far = self.split_off_far(node, &mut own);
                        intersect(&mut shared, &far);
                        own.shrink_to_fit();
                        waiting.insert(other, own);
                    }
                    for member in others.into_iter().chain([node]) {
                        sight.groups[member as usize] = sight.shared.len() as u32;
                    }
                    sight.shared.push(shared);
                }
            }
            exposures.push(self.measure_exposure(node, &row));
            sight.own.push(row.iter().copied());
            // A sample can miss a small part of the level that sees a great deal.
            if (sight.own.items().len() + sight.shared.items().len()) as f64 > 2.0 * MAX_MASKS {
                return Err(too_much_sight());
            }
            pace.set_surveyed((node + 1) as f32 / count as f32);
            if sight.own.len() < count {
                let spent = (pace.spent() - before) as usize;
                pace.spend(NODE_EFFORT.saturating_sub(spent)).await;
            }
        }
        lookout.free(pace).await;
        sight.own.shrink_to_fit();
        sight.shared.shrink_to_fit();
        if sight.shared.len() == 0 {
            sight.groups = Vec::new();
        }
        (self.sight, self.exposures) = (sight, exposures);
        Ok(self)
    }

    /// Ample room for the masks of the own rows and of the shared ones. Fails if the level is past
    /// the limits.
    async fn estimate_sight(&self, pace: &Pace, lookout: &mut Lookout<'_>) -> Result<[usize; 2]> {
        let (count, began) = (self.node_count(), pace.spent());
        let (mut own, mut shared, mut pairs, mut samples) = (0, 0, 0, 0);
        let mut row = Vec::new();
        while samples < MAX_SAMPLES.min(count / 64) && pace.spent() - began < SAMPLING_EFFORT {
            samples += 1;
            // Multiples of the golden ratio spread evenly, however few are taken.
            let share = u64::from((samples as u32).wrapping_mul(0x9e37_79b9));
            let node = ((share * count as u64) >> 32) as u32;
            let before = pace.spent();
            lookout.look_from(pace, node, &mut row).await;
            // A sample finds nothing that it needs in the CPU's caches, so it costs double.
            pace.spend((pace.spent() - before) as usize).await;
            pairs += (row.iter().map(|nodes| u64::from(nodes.mask().count_ones()))).sum::<u64>();
            let others = self.companions(node, &row, |other| other != node).len();
            if others > 0 {
                shared += self.split_off_far(node, &mut row).len() / (others + 1);
            }
            own += row.len();
        }
        let scale = count as f64 / samples.max(1) as f64;
        if (own + shared) as f64 * scale > MAX_MASKS || pairs as f64 * scale > MAX_PAIRS {
            return Err(too_much_sight());
        }
        Ok([own, shared].map(|masks| (1.25 * scale * masks as f64) as usize))
    }

    /// The nodes that should share their far sight with `node`, which sees `row`.
    fn companions(&self, node: u32, row: &[NodeMask], is_free: impl Fn(u32) -> bool) -> Vec<u32> {
        let mut others = Vec::new();
        // Without walls, the table also decides whom a guard can see in play, so it stays exact.
        if row.len() <= SHORT_ROW || self.sight_range <= NEAR_RANGE || self.lacks_walls {
            return others;
        }
        let (from, width) = (self.position(node), GROUP_WIDTH * self.spacing);
        let square = |place: Vec3| (place.xz() / width).floor();
        self.each_node_near(from, Vec3::new(width, GROUP_HEIGHT, width), |other| {
            let to = self.position(other);
            let is_beside = square(to) == square(from) && (to.y - from.y).abs() <= GROUP_HEIGHT;
            if is_beside && is_free(other) && node_set::holds(row, other) {
                others.push(other);
            }
        });
        others.sort_unstable();
        others.truncate(MAX_MEMBERS - 1);
        others
    }

    /// Takes out of `row` the slices that are far from every member of the group that `first`
    /// begins, and returns them.
    fn split_off_far(&self, first: u32, row: &mut Vec<NodeMask>) -> Vec<NodeMask> {
        let reach = NEAR_RANGE + 1.5 * GROUP_WIDTH * self.spacing + GROUP_HEIGHT;
        let whole = |nodes: &NodeMask| NodeMask::new(nodes.slice(), u8::MAX);
        let (slices, mut near): (Vec<NodeMask>, _) = (row.iter().map(whole).collect(), Vec::new());
        let range = [Wedge::all_round(reach)];
        self.narrow(&slices, self.position(first), &range, &mut near);
        let mut near = near.into_iter().peekable();
        let is_far =
            |nodes: &mut NodeMask| near.next_if(|it| it.slice() == nodes.slice()).is_none();
        row.extract_if(.., is_far).collect()
    }
}

/// Narrows `row` to the nodes that are also in `other`. Both are in slice order.
fn intersect(row: &mut Vec<NodeMask>, other: &[NodeMask]) {
    let mut other = other.iter().peekable();
    row.retain_mut(|nodes| {
        while other.next_if(|it| it.slice() < nodes.slice()).is_some() {}
        let same = other.next_if(|it| it.slice() == nodes.slice());
        *nodes = nodes.and(same.map_or(0, |it| it.mask()));
        nodes.mask() != 0
    });
}
