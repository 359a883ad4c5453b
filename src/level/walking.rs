//! Whether a straight walk to or from a node keeps to the floor. `footing.rs` has the stricter tests
//! for a walk between any two points.

use glam::Vec3;

use super::{Ground, Level};

impl Level {
    /// Whether a guard of `radius` at `from` can walk straight to the node `to`.
    ///
    /// `from_node` is the node nearest to `from`. A path between the two must be known to exist.
    pub(crate) fn clear_walk(&self, from: Vec3, from_node: u32, to: u32, radius: f32) -> bool {
        let end = self.position(to);
        match &self.ground {
            Ground::Grid(cells) => cells.clear_walk(self.simd, [from, end], radius),
            Ground::Navmesh => self.is_clear_on_mesh(from, end),
            Ground::Unknown => false,
            Ground::Walled => {
                self.walkway.clear_walk(from, end, radius)
                    && self.walkway.has_floor_between(from, end)
            }
            // Sight was inferred from the links, so a visible node has floor all the way to it.
            // That holds only when starting at or near `from_node`.
            Ground::Bare => {
                from.distance(self.position(from_node)) < 0.75
                    && self.sees(from_node, to)
                    && self.walkway.clear_walk(from, end, 0.0)
            }
        }
    }

    /// Whether `point`, whose node is `node`, is off the navmesh and over a drop, as someone who has
    /// jumped is. Only the occluders' floors can tell a drop from the strip along a wall. A grid's
    /// gaps count as drops.
    pub(crate) fn is_over_drop(&self, point: Vec3, node: u32) -> bool {
        /// The most that the floor may rise or fall between the node and the point, in metres.
        const RISE: f32 = 1.0;
        if let Ground::Grid(cells) = &self.ground {
            return cells.is_gap_at(point);
        }
        let home = self.position(node);
        let has_floor = |place: Vec3| {
            let top = place.with_y(home.y + RISE);
            self.occluders.floor_below(top, 2.0 * RISE).is_some()
        };
        matches!(self.ground, Ground::Navmesh)
            && !self.has_walls_on_borders
            && !self.walkway.clear_walk(home, point.with_y(home.y), 0.0)
            && !has_floor(point)
            && has_floor(home)
    }

    /// Whether a straight walk leaves the floor over a drop. `node` is a node at its end.
    pub(crate) fn crosses_drop(&self, from: Vec3, to: Vec3, node: u32) -> bool {
        /// The walk is tested at intervals of this many metres, and at most this many times.
        const STRIDE: f32 = 0.1;
        const MAX_STRIDES: u32 = 100;
        if let Ground::Grid(cells) = &self.ground {
            return cells.enters_gap(from, to);
        }
        let has_floor = |place: Vec3| self.occluders.floor_below(place + Vec3::Y, 2.0).is_some();
        let strides = ((from.distance(to) / STRIDE) as u32).min(MAX_STRIDES);
        matches!(self.ground, Ground::Navmesh)
            && !self.has_walls_on_borders
            && !self.walkway.clear_walk(from, to, 0.0)
            && has_floor(self.position(node))
            && !(1..=strides).all(|stride| has_floor(from.move_towards(to, STRIDE * stride as f32)))
    }

    pub(super) fn is_clear_on_mesh(&self, from: Vec3, to: Vec3) -> bool {
        self.walkway.clear_walk(from, to, 0.0)
            && self.walkway.has_floor_between(from, to)
            && !self.has_wall_on_mesh(from, to)
    }
}
