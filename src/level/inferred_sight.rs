//! Sight in a level with no walls, where only links show that there is open floor.

use glam::{Vec3, Vec3Swizzles};

use super::{Edge, Level};
use crate::base::node_set::NodeSet;
use crate::graph::{ExactSearch, NO_NODE};

impl Level {
    /// Adds to `seen` what `node` can see within `range`. A node is in view if the line to it runs
    /// over one of its neighbours that is in view, or between two such neighbours that are linked to
    /// each other.
    pub(super) fn see_along_links(
        &self,
        node: u32,
        range: f32,
        search: &mut ExactSearch,
        seen: &mut NodeSet,
    ) {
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
        // Any link but a teleporter gives sight both ways, even a one-way or restricted one: a ledge
        // and the floor below it see each other.
        self.each_node_near(from, Vec3::splat(range), |other| {
            if from.distance(self.position(other)) <= range
                && (self.edge(node, other).or(self.edge(other, node)))
                    .is_some_and(|it| !it.teleports())
            {
                seen.insert(other);
            }
        });
    }
}
