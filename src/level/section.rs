//! Upright sections through a level, in which many lines of sight along one bearing can be tested
//! far more cheaply than in three dimensions.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::triangles::Triangles;
use super::{Ground, Level};
use crate::base::math;

/// A grid's walls have no top or bottom, so their traces reach this many metres up and down.
const ENDLESS: f32 = 1e4;

/// Where a triangle passes through a section. X is the distance from the section's origin along
/// its bearing, and Y is the height above that origin. `near` has the lesser X.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trace {
    pub near: Vec2,
    pub far: Vec2,
}

impl Trace {
    fn of(corners: [Vec3; 3], origin: Vec3, bearing: Vec2) -> Option<Self> {
        let [a, b, c] = corners.map(|corner| {
            let offset = corner - origin;
            let flat = offset.xz();
            Vec3::new(flat.dot(bearing), offset.y, bearing.perp_dot(flat))
        });
        let [alone, b, c] = match [a.z > 0.0, b.z > 0.0, c.z > 0.0] {
            [true, true, true] | [false, false, false] => return None,
            [_, second, third] if second == third => [a, b, c],
            [first, _, third] if first == third => [b, c, a],
            _ => [c, a, b],
        };
        // Both triangles on a side must find the same point, so the side's ends are put in order.
        let [near, far] = [b, c].map(|other| {
            let (from, to) = if alone.z > 0.0 {
                (other, alone)
            } else {
                (alone, other)
            };
            (from + (to - from) * (from.z / (from.z - to.z))).xy()
        });
        Some(match near.x <= far.x {
            true => Self { near, far },
            false => Self {
                near: far,
                far: near,
            },
        })
    }

    pub fn height_at(&self, distance: f32) -> f32 {
        let along = self.far - self.near;
        self.near.y + along.y * ((distance - self.near.x) / along.x.max(1e-6)).clamp(0.0, 1.0)
    }

    /// Whether it lies between the origin and `point`.
    #[inline]
    pub fn hides(&self, point: Vec2) -> bool {
        let (first, second) = (point.perp_dot(self.near), point.perp_dot(self.far));
        first * second <= 0.0
            && (0.0..=1.0).contains(&(self.near.perp_dot(self.far) / (second - first)))
    }
}

/// The traces along one bearing. Keep one, and it reuses its memory.
#[derive(Default)]
pub(crate) struct Section {
    /// All that stops sight.
    pub occluders: Vec<Trace>,
    /// All that someone might stand on.
    pub floors: Vec<Trace>,
}

impl Level {
    /// Whether the occluders have no floor under `point`, so that only the walkway shows the ground.
    pub(crate) fn lacks_floor_under(&self, point: Vec3) -> bool {
        self.occluders.floor_below(point, 100.0).is_none()
    }

    /// Fills `section` with the traces within `range` of `origin`, along the unit vector `bearing`.
    /// The walkway's floors are among its floors if `adds_walkway`.
    pub(crate) fn cut(
        &self,
        (origin, bearing, range): (Vec3, Vec2, f32),
        adds_walkway: bool,
        section: &mut Section,
    ) {
        let Section { occluders, floors } = section;
        let start = self.among_walls(origin);
        let (end, up) = (start + math::from_xz(bearing * range), Vec3::Y * range);
        let add = |triangles: &Triangles, traces: &mut Vec<Trace>| {
            let bounds = (start.min(end) - up, start.max(end) + up);
            triangles.each_across(bounds, (origin, bearing), |corners| {
                let trace = Trace::of(corners, origin, bearing);
                traces.extend(trace.filter(|it| it.far.x > 0.0 && it.near.x < range));
            });
        };
        occluders.clear();
        floors.clear();
        add(&self.occluders.uprights, occluders);
        if self.is_grid() {
            for trace in occluders.iter_mut() {
                (trace.near.y, trace.far) = (-ENDLESS, Vec2::new(trace.near.x, ENDLESS));
            }
        }
        add(&self.occluders.floors, floors);
        occluders.extend_from_slice(floors);
        if adds_walkway {
            add(&self.walkway.floors, floors);
        }
    }

    /// In a level that lacks walls, whether `node` sees someone who stands at `place`. Nothing marks
    /// such a level's outer walls, so the place must also be on a navmesh's floor, as `is_on_floor`
    /// tells, or near a waypoint.
    pub(crate) fn shows_place(&self, node: u32, place: Vec3, is_on_floor: bool) -> bool {
        let is_navmesh = matches!(self.ground, Ground::Navmesh);
        (is_on_floor || !is_navmesh) && {
            let other = self.locate(place);
            self.sees(node, other)
                && (is_navmesh || self.position(other).distance(place) <= self.spacing)
        }
    }
}
