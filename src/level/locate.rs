//! Finding the node that a position belongs to.

use glam::{Vec3, Vec3Swizzles};

use super::solids::KNEE_HEIGHT;
use super::{Edge, Ground, Level};
use crate::base::error::{Result, check_vector};

/// How far a position may be above or below a node, in metres, and still count as level with it.
/// `ABOVE` is the larger, because people jump and some games give the position of a body's middle,
/// but few sink into the floor.
const ABOVE: f32 = 1.0;
const BELOW: f32 = 0.5;

/// Each metre of height beyond those allowances counts as this many metres along the floor.
const ABOVE_COST: f32 = 4.0;
const BELOW_COST: f32 = 12.0;

impl Level {
    /// The nearest node on the same side of the walls and on the same storey as `position`.
    ///
    /// If the position is walled in, or inside a wall, it is simply the nearest node.
    pub fn nearest_node(&self, position: Vec3) -> Result<u32> {
        check_vector("position", position)?;
        Ok(self.locate(position))
    }

    pub(crate) fn locate(&self, position: Vec3) -> u32 {
        if let Ground::Grid(cells) = &self.ground
            && let Some(node) = cells.node_at(position)
        {
            return node;
        }
        let mut radius = self.spacing;
        let (distance, nearest) = loop {
            match self.nearest_within(position, radius, |_| true) {
                Some(found) => break found,
                // Only a NaN position finds no node at any radius.
                None if radius.is_infinite() => return 0,
                None => radius *= 2.0,
            }
        };
        let knee = Vec3::Y * KNEE_HEIGHT;
        let in_reach = |node| {
            !self
                .occluders
                .blocked(position + knee, self.position(node) + knee)
        };
        if matches!(self.ground, Ground::Grid(_)) || in_reach(nearest) {
            return nearest;
        }
        let limit = distance + (4.0 * self.spacing).max(12.0);
        while radius < 2.0 * limit {
            if let Some((_, node)) = self.nearest_within(position, radius.min(limit), in_reach) {
                return node;
            }
            radius *= 2.0;
        }
        nearest
    }

    /// Visits the nodes that are not linked to `node`, but that someone at `node` could be nearest
    /// to after one more step.
    ///
    /// Only a navmesh has such nodes. Where it bends round a wall, nodes side by side may be
    /// several links apart.
    pub(crate) fn each_node_beside(&self, node: u32, mut visit: impl FnMut(u32)) {
        let (Ground::Navmesh, from) = (&self.ground, self.position(node)) else {
            return;
        };
        let reach = 1.6 * self.spacing;
        self.each_node_near(from, Vec3::splat(reach), |other| {
            let is_linked = |from: u32, to: u32| self.edge(from, to).is_some_and(Edge::targets);
            let within_three_links = || {
                self.target_edges(node).any(|first| {
                    self.target_edges(first.to())
                        .any(|second| second.to() == other || is_linked(second.to(), other))
                })
            };
            if from.distance(self.position(other)) <= reach
                && !is_linked(node, other)
                && within_three_links()
            {
                visit(other);
            }
        });
    }

    fn nearest_within(
        &self,
        position: Vec3,
        radius: f32,
        allowed: impl Fn(u32) -> bool,
    ) -> Option<(f32, u32)> {
        let low = position - Vec3::new(radius, ABOVE + radius / ABOVE_COST, radius);
        let high = position + Vec3::new(radius, BELOW + radius / BELOW_COST, radius);
        let mut best: Option<(f32, u32)> = None;
        self.node_boxes.each_within(low, high, |node| {
            let offset = position - self.position(node);
            let excess = ((offset.y - ABOVE) * ABOVE_COST)
                .max((-offset.y - BELOW) * BELOW_COST)
                .max(0.0);
            // Every difference in height counts a little, to tell apart nodes that are directly
            // above each other, as on a ladder.
            let distance = offset.xz().length() + excess + 0.25 * offset.y.abs();
            if distance <= radius
                && best.is_none_or(|best| (distance, node) < best)
                && allowed(node)
            {
                best = Some((distance, node));
            }
        });
        best
    }
}
