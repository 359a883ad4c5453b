//! Keeps a guard's body out of the blockers that it walks round. The bake knows nothing of them, so a node
//! or a link may lie right against one.

use glam::Vec3;

use super::obstruction::underway;
use super::{Environment, Shape};
use crate::base::math;

/// A corner stands this many times a guard's radius from a blocker, since a guard turns a little early.
const CORNER_RADII: f32 = 1.35;

impl Environment {
    /// Where to turn instead of at `corner`, on a walk between two `ends`, if a body of `radius` would
    /// brush a blocker there and has room to keep clear.
    pub fn wider_corner(&self, corner: Vec3, ends: [Vec3; 2], radius: f32) -> Option<Vec3> {
        let side = self.nearest_blocker_side(corner, radius)?;
        let away = math::from_xz(math::towards(side, corner) * CORNER_RADII * radius);
        let wider = self.level.footing(side + away, radius)?;
        let is_open = |end| self.level.can_cross(end, wider, 0.0) && !self.blocks_walk(end, wider);
        (self.nearest_blocker_side(wider, radius).is_none() && ends.into_iter().all(is_open))
            .then_some(wider)
    }

    /// A corner to add to a straight walk, if a body of `radius` would brush a blocker's edge on the way.
    pub fn corner_to_add(&self, ends @ [from, to]: [Vec3; 2], radius: f32) -> Option<Vec3> {
        let mut first = to;
        self.each_blocker(ends, radius, &mut |shape| {
            for edge in shape.outline() {
                let edge = edge.with_y(from.y.midpoint(to.y));
                let nearest = math::nearest_on_segment(edge, from, to);
                if math::ground_distance(nearest, edge) < radius
                    && (radius..from.distance(first)).contains(&from.distance(nearest))
                {
                    first = nearest;
                }
            }
        });
        (first.distance(to) > radius).then(|| self.wider_corner(first, ends, radius))?
    }

    /// The nearest point of any blocker that is within `radius` of someone's feet, at their height.
    fn nearest_blocker_side(&self, feet: Vec3, radius: f32) -> Option<Vec3> {
        let mut nearest = None::<Vec3>;
        self.each_blocker([feet; 2], radius, &mut |shape| {
            let side = shape.nearest_beside(feet);
            let rank = |it: &Vec3| super::corners::rank(it.distance(feet), *it);
            nearest = nearest.into_iter().chain([side]).min_by_key(rank);
        });
        nearest.filter(|side| side.distance(feet) < radius)
    }

    fn each_blocker(&self, [from, to]: [Vec3; 2], radius: f32, visit: &mut dyn FnMut(&Shape)) {
        let reach = Vec3::new(radius, 0.0, radius);
        let waists = underway(from.min(to) - reach, from.max(to) + reach);
        self.gates.any(waists, |_, state, _| {
            if state.is_blocker() {
                visit(&state.shape);
            }
            false
        });
    }
}
