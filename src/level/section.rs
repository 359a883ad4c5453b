//! Upright sections through a level, in which many lines of sight along one bearing can be tested
//! far more cheaply than in three dimensions.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::triangles::Triangles;
use super::{Ground, Level};
use crate::base::math;

/// A grid's walls have no top or bottom, so their traces reach this many metres up and down.
const ENDLESS: f32 = 1e4;

/// A section may end this many metres past the wall that is straight ahead of its origin, if that
/// wall is within the second figure's share of its range.
const PAST_WALL: f32 = 0.5;
const WORTH_SHORTENING: f32 = 0.7;

/// Where a triangle passes through a section. X is the distance from the section's origin along
/// its bearing, and Y is the height above that origin. `near` has the lesser X.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trace {
    pub near: Vec2,
    pub far: Vec2,
}

impl Trace {
    #[inline]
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

    #[inline]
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
    /// The least and the greatest steepness that each occluder hides.
    shadows: Vec<(f32, f32)>,
}

/// A cheap stand-in for the angle of a point above the horizon, which rises from -1 to 1.
fn steepness(point: Vec2) -> f32 {
    point.y / (point.x + point.y.abs()).max(1e-6)
}

impl Section {
    /// Whether the occluders up to `length` hide everything from there to `range`.
    fn is_closed(&mut self, length: f32, range: f32) -> bool {
        /// Shadows with no more than this between them meet.
        const SEAM: f32 = 1e-4;
        self.shadows.clear();
        self.shadows.extend(self.occluders.iter().map(|trace| {
            let [near, far] = [trace.near, trace.far].map(|end| match end.x.clamp(0.0, length) {
                x if x == end.x => steepness(end),
                x => steepness(Vec2::new(x, trace.height_at(x))),
            });
            (near.min(far), near.max(far))
        }));
        self.shadows.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let steepest = steepness(Vec2::new(length, (range * range - length * length).sqrt()));
        let cover = |top: f32, &(low, high): &(f32, f32)| match low <= top + SEAM {
            true => top.max(high),
            false => top,
        };
        self.shadows.iter().fold(-steepest, cover) >= steepest
    }
}

impl Level {
    /// Whether the occluders have no floor under `point`, so that only the walkway shows the ground.
    pub(crate) fn lacks_floor_under(&self, point: Vec3) -> bool {
        self.occluders.floor_below(point, 100.0).is_none()
    }

    /// Fills `section` with the traces within `range` of `origin`, along the unit vector `bearing`.
    /// The walkway's floors are among its floors if `adds_walkway`.
    ///
    /// It returns the section's length, which is less than `range` if the walls of a room hide all
    /// that is beyond.
    pub(crate) fn cut(
        &self,
        (origin, bearing, range): (Vec3, Vec2, f32),
        adds_walkway: bool,
        section: &mut Section,
    ) -> f32 {
        let (start, mut wall) = (self.among_walls(origin), range);
        let end = start + math::from_xz(bearing * (WORTH_SHORTENING * range));
        (self.occluders).each_face(start, end, |face| {
            wall = wall.min(face.point.distance(start))
        });
        let length = wall + PAST_WALL;
        if length < range {
            self.cut_to((origin, bearing, range), length, adds_walkway, section);
            if section.is_closed(length, range) {
                return length;
            }
        }
        self.cut_to((origin, bearing, range), range, adds_walkway, section);
        range
    }

    fn cut_to(
        &self,
        (origin, bearing, range): (Vec3, Vec2, f32),
        length: f32,
        adds_walkway: bool,
        section: &mut Section,
    ) {
        let Section {
            occluders, floors, ..
        } = section;
        let start = self.among_walls(origin);
        let (end, up) = (start + math::from_xz(bearing * length), Vec3::Y * range);
        let add = |triangles: &Triangles, traces: &mut Vec<Trace>| {
            let bounds = (start.min(end) - up, start.max(end) + up);
            triangles.each_across(bounds, (origin, bearing), |corners| {
                let trace = Trace::of(corners, origin, bearing);
                traces.extend(trace.filter(|it| it.far.x > 0.0 && it.near.x < length));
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
