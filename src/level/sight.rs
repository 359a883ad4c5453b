//! The table of what each node can see.
//!
//! A node's own row is exact. Far sight is coarser: where nodes see very many others, a *group* of
//! neighbours shares one row for what lies beyond [`NEAR_RANGE`], which holds only the nodes that
//! all of them see. So the table never claims a view that is not there.

use glam::Vec3;

use super::view::RANGE_SLACK;
use super::{Ground, Level, Wedge};
use crate::base::lanes;
use crate::base::node_set::{self, NodeMask};
use crate::base::rows::Rows;
use crate::graph::NO_NODE;

/// A node sees another if a line runs clear from an eye above the first to the head of someone
/// crouching at the second. These are their heights, in metres.
pub(super) const EYE_HEIGHT: f32 = 1.6;
pub(crate) const CROUCH_HEIGHT: f32 = 0.9;

/// Where only the table tells of cover, a point this many metres above the floor or more is as
/// visible as a standing head, and a lower one as a crouching head.
pub(super) const ABOVE_COVER: f32 = f32::midpoint(CROUCH_HEIGHT, EYE_HEIGHT);

/// Sight is always exact within this many metres.
pub(super) const NEAR_RANGE: f32 = 20.0;

/// The range over which a node's exposure is measured, in metres.
const EXPOSURE_RANGE: f32 = 12.0;

#[derive(Default)]
pub(super) struct Sight {
    /// Each node's own row.
    pub own: Rows<NodeMask>,
    /// Each group's row, which has no slice in common with its members' own rows.
    pub shared: Rows<NodeMask>,
    /// Each node's group, or `NO_NODE`. It is empty if there are no groups.
    pub groups: Vec<u32>,
    /// For each node, the others at which it sees a standing head but not a crouching one. It has
    /// rows only in a level that has no walls and was baked with the game's rays.
    pub standing: Rows<NodeMask>,
}

impl Sight {
    #[inline]
    pub fn shared_by(&self, node: u32) -> &[NodeMask] {
        match self.groups.get(node as usize) {
            None | Some(&NO_NODE) => &[],
            Some(&group) => &self.shared[group],
        }
    }

    /// Both of a node's rows, merged in slice order.
    pub fn whole(&self, node: u32) -> impl Iterator<Item = NodeMask> {
        let mut own = self.own[node].iter().peekable();
        let mut shared = self.shared_by(node).iter().peekable();
        std::iter::from_fn(move || {
            own.next_if(|own| shared.peek().is_none_or(|shared| own.0 < shared.0))
                .or_else(|| shared.next())
                .copied()
        })
    }
}

impl Level {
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

    pub(crate) fn sees(&self, node: u32, other: u32) -> bool {
        node_set::holds(&self.sight.own[node], other)
            || node_set::holds(self.sight.shared_by(node), other)
    }

    /// Whether `node` sees a standing head at `other`, but not a crouching one.
    pub(super) fn sees_over_cover(&self, node: u32, other: u32) -> bool {
        self.sight.standing.len() > 0 && node_set::holds(&self.sight.standing[node], other)
    }

    /// In a level with no walls, two points count as having a wall between them if their nodes do not
    /// see each other, unless both points are above the cover that is between those nodes.
    pub(super) fn is_out_of_view(&self, from: Vec3, to: Vec3) -> bool {
        self.lacks_walls && {
            let [(node, one), (other, another)] = [from, to].map(|it| self.node_and_height(it));
            let is_over = one.min(another) >= ABOVE_COVER && self.sees_over_cover(node, other);
            !is_over && !self.sees(node, other)
        }
    }

    /// The node of a point in the air, and the point's height above the floor. On a navmesh that is
    /// the node under it, since a head may be nearer to a node on top of the cover beside it.
    fn node_and_height(&self, point: Vec3) -> (u32, f32) {
        let is_navmesh = matches!(self.ground, Ground::Navmesh);
        let height = is_navmesh.then(|| self.walkway.floor_below(point, 2.0 * EYE_HEIGHT));
        let node = self.locate(point - Vec3::Y * height.flatten().unwrap_or(0.0));
        (
            node,
            height.flatten().unwrap_or(point.y - self.position(node).y),
        )
    }

    /// How many masks it takes to list all that `node` sees.
    pub(crate) fn sight_size(&self, node: u32) -> usize {
        self.sight.own[node].len() + self.sight.shared_by(node).len()
    }

    pub(crate) fn sight_range(&self) -> f32 {
        self.sight_range
    }

    /// The floor area from which someone at `node` can be seen at close range.
    pub(crate) fn exposure(&self, node: u32) -> f32 {
        self.exposures[node as usize]
    }

    /// The nodes that `node` sees within [`NEAR_RANGE`], and any farther ones that it does not share
    /// with its neighbours. [`Self::view`] gives them all.
    pub(crate) fn sight(&self, node: u32) -> &[NodeMask] {
        &self.sight.own[node]
    }
}
