//! Walks between any two points, for guards who leave their routes to get round someone.

use glam::Vec3;

use super::Environment;
use crate::base::math;

impl Environment {
    /// Whether a body of `radius` can walk straight between two points, opening doors on its way.
    pub fn can_cross(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let side = math::from_xz(math::towards(from, to).perp() * radius);
        self.level.can_cross(from, to, radius)
            && [Vec3::ZERO, side, -side]
                .into_iter()
                .all(|offset| !self.blocks_walk(from + offset, to + offset))
    }

    /// Whether a guard may leave the nodes to walk straight to `to`, which is at or beside `node`.
    /// Nothing solid may be in the way, and no drop.
    pub fn is_safe_walk(&self, from: Vec3, to: Vec3, node: u32) -> bool {
        !self.is_barred(from, to) && !self.level.crosses_drop(from, to, node)
    }

    /// Whether a closed door stands between two points.
    pub fn meets_closed_door(&self, from: Vec3, to: Vec3) -> bool {
        self.closed_door_on(from, to, 0).is_some()
    }

    /// The floor at `to`, if a body of `radius` can walk straight there from `from` without opening
    /// a door, and has room to stand.
    pub fn step_to(&self, from: Vec3, to: Vec3, radius: f32) -> Option<Vec3> {
        let to = self.level.footing(to, radius)?;
        let front = to + math::from_xz(math::towards(from, to) * radius);
        let is_open = !self.meets_closed_door(from, front) && !self.blocks_walk(to, front);
        (is_open && self.can_cross(from, to, radius)).then_some(to)
    }
}
