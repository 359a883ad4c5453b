//! What each node can see: working it out once, and looking it up.

use glam::{Vec3, Vec3Swizzles};

use super::view::RANGE_SLACK;
use super::{Edge, Ground, Level, Wedge, field_of_view};
use crate::base::lanes::{self};
use crate::base::node_set::{self, NodeMask, NodeSet};
use crate::graph::{ExactSearch, NO_NODE};

/// A node sees another if a line runs clear from an eye above the first to the head of someone
/// crouching at the second. These are their heights, in metres.
pub(super) const EYE_HEIGHT: f32 = 1.6;
pub(crate) const CROUCH_HEIGHT: f32 = 0.9;

/// The range over which a node's exposure is measured, in metres.
const EXPOSURE_RANGE: f32 = 12.0;

impl Level {
    /// Adds to `seen` what `node` can see within `range`. `cell` is its cell, on a grid.
    pub(super) fn work_out_sight(
        &self,
        node: u32,
        cell: (i32, i32),
        range: f32,
        search: &mut ExactSearch,
        seen: &mut NodeSet,
    ) {
        match &self.ground {
            Ground::Grid(cells) => {
                field_of_view::cast(cells, cell, range * RANGE_SLACK / cells.size, |other| {
                    seen.insert(other)
                })
            }
            Ground::Bare | Ground::Unknown => {
                self.see_along_links(node, range * RANGE_SLACK, search, seen)
            }
            Ground::Walled | Ground::Navmesh => {
                let mut last_blocker = usize::MAX;
                self.each_in_range(node, range, |other| {
                    let (from, to) = self.sight_line(node, other);
                    // A graph's floor patches are only guesses, and must not hide one end of a
                    // stair from the other. So linked nodes always see each other.
                    let is_linked = || self.edge(node, other).is_some_and(Edge::ordinary);
                    if !self.occluders.blocked_again(from, to, &mut last_blocker)
                        || matches!(self.ground, Ground::Walled) && is_linked()
                    {
                        seen.insert(other);
                    }
                });
            }
        }
    }

    pub(super) fn each_in_range(&self, node: u32, range: f32, mut visit: impl FnMut(u32)) {
        let (from, range) = (self.position(node), range * RANGE_SLACK);
        self.each_node_near(from, Vec3::splat(range), |other| {
            if from.distance_squared(self.position(other)) <= range * range {
                visit(other);
            }
        });
    }

    pub(super) fn sight_line(&self, node: u32, other: u32) -> (Vec3, Vec3) {
        (
            self.position(node) + Vec3::Y * EYE_HEIGHT,
            self.position(other) + Vec3::Y * CROUCH_HEIGHT,
        )
    }

    /// The floor area of the nodes of `seen` that are within `EXPOSURE_RANGE` of `node`.
    pub(super) fn measure_exposure(&self, node: u32, seen: &[NodeMask]) -> f32 {
        let mut near = Vec::new();
        let range = [Wedge::all_round(EXPOSURE_RANGE)];
        self.narrow(seen, self.position(node), &range, &mut near);
        lanes::sum_over(&self.areas, &near)
    }

    /// Infers sight in a level with no walls, where only links show that there is open floor. A
    /// node is in view if the line to it runs over one of its neighbours that is in view, or
    /// between two such neighbours that are linked to each other.
    fn see_along_links(&self, node: u32, range: f32, search: &mut ExactSearch, seen: &mut NodeSet) {
        let from = self.position(node);
        let ordinary = |node: u32| {
            self.edges[node]
                .iter()
                .filter(|edge| edge.ordinary())
                .map(|edge| edge.to())
        };
        search.clear();
        search.offer(node, NO_NODE, 0.0);
        while let Some((next, _)) = search.settle() {
            let line = self.position(next) - from;
            let offset = |other: u32| self.position(other) - from;
            let side = |other: u32| line.xz().perp_dot(offset(other).xz());
            let over = |other: u32| {
                let detour = offset(other).length() + offset(other).distance(line) - line.length();
                detour <= 0.002 * offset(other).distance(line).min(offset(other).length()) + 1e-4
            };
            let between = |left: u32| {
                let mut others =
                    ordinary(next).filter(|&right| seen.contains(right) && side(right) < 0.0);
                side(left) > 0.0
                    && others.any(|right| self.edge(left, right).is_some_and(Edge::ordinary))
            };
            if next == node
                || ordinary(next)
                    .any(|other| seen.contains(other) && (over(other) || between(other)))
            {
                seen.insert(next);
                for other in ordinary(next).filter(|&other| offset(other).length() <= range) {
                    search.offer(other, next, f64::from(offset(other).length()));
                }
            }
        }
        // Any link gives sight both ways, even a one-way or restricted one: a ledge and the floor
        // below it see each other.
        self.each_node_near(from, Vec3::splat(range), |other| {
            if from.distance(self.position(other)) <= range
                && self.edge(node, other).or(self.edge(other, node)).is_some()
            {
                seen.insert(other);
            }
        });
    }

    pub(crate) fn sees(&self, node: u32, other: u32) -> bool {
        node_set::holds(&self.sight[node], other)
    }

    pub(crate) fn sight_range(&self) -> f32 {
        self.sight_range
    }

    /// The floor area from which someone at `node` can be seen at close range.
    pub(crate) fn exposure(&self, node: u32) -> f32 {
        self.exposures[node as usize]
    }

    pub(crate) fn sight(&self, node: u32) -> &[NodeMask] {
        &self.sight[node]
    }
}
