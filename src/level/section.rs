//! Upright sections through a level, in which many lines of sight along one bearing can be tested
//! far more cheaply than in three dimensions. The other queries that a sight cone makes of a level
//! are here too.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::sight::ABOVE_COVER;
use super::triangles::Triangles;
use super::{Ground, Level};
use crate::base::math;
use crate::base::sorting::ordered;

/// A grid's walls have no top or bottom, so their traces reach this many metres up and down.
const ENDLESS: f32 = 1e4;

/// A section may end this many metres past the wall that is straight ahead of its origin, if that
/// wall is within the share `WORTH_SHORTENING` of its range.
const PAST_WALL: f32 = 0.5;
const WORTH_SHORTENING: f32 = 0.7;

/// A navmesh keeps about this many metres from the edges of the floor.
const NAVMESH_MARGIN: f32 = 0.5;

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
        let local = |corner: Vec3| {
            let offset = corner - origin;
            let flat = offset.xz();
            Vec3::new(flat.dot(bearing), offset.y, bearing.perp_dot(flat))
        };
        let points = [local(corners[0]), local(corners[1]), local(corners[2])];
        // The CPU cannot predict which sides cross, so a table gives them. Both triangles on a side
        // must find the same point, so each side is listed from right to left.
        const CROSSING: [[usize; 4]; 6] = [
            [1, 0, 2, 0],
            [0, 1, 2, 1],
            [2, 0, 2, 1],
            [0, 2, 1, 2],
            [1, 0, 1, 2],
            [0, 1, 0, 2],
        ];
        let is_left = |index: usize| usize::from(points[index].z > 0.0) << index;
        let [a, b, c, d] = *CROSSING.get((is_left(0) | is_left(1) | is_left(2)).wrapping_sub(1))?;
        let crossing =
            |from: Vec3, to: Vec3| (from + (to - from) * (from.z / (from.z - to.z))).xy();
        let ends = [
            crossing(points[a], points[b]),
            crossing(points[c], points[d]),
        ];
        let first = usize::from(ends[0].x > ends[1].x);
        Some(Self {
            near: ends[first],
            far: ends[1 - first],
        })
    }

    #[inline]
    pub fn height_at(&self, distance: f32) -> f32 {
        let along = self.far - self.near;
        self.near.y + along.y * ((distance - self.near.x) / along.x.max(1e-6)).clamp(0.0, 1.0)
    }
}

/// The traces along one bearing. Keep one, and it reuses its memory.
#[derive(Default)]
pub(crate) struct Section {
    /// All that stops sight.
    pub occluders: Vec<Trace>,
    /// All that someone might stand on.
    pub floors: Vec<Trace>,
    /// The steepnesses that each occluder hides: the least as a sort key, and then the bits of the greatest.
    shadows: Vec<u64>,
    /// The length of the last section, if walls closed it. The next is likely to be about as long.
    closed_at: Option<f32>,
}

/// A cheap stand-in for the angle of a point above the horizon, which rises from -1 to 1.
fn steepness(point: Vec2) -> f32 {
    point.y / (point.x + point.y.abs()).max(1e-6)
}

impl Section {
    /// The length at which the wall straight ahead, with whatever is round it, hides all that is
    /// beyond. The occluders are known only up to `known`.
    fn closing_length(&mut self, known: f32, range: f32) -> Option<f32> {
        let ahead = self
            .occluders
            .iter()
            .filter(|it| it.near.y * it.far.y < 0.0);
        let walls =
            ahead.map(|it| it.near.x + (it.far.x - it.near.x) * it.near.y / (it.near.y - it.far.y));
        let wall = walls.filter(|&it| it > 0.0).reduce(f32::min)?;
        let length = wall + PAST_WALL;
        (wall < WORTH_SHORTENING * range && length <= known && self.is_closed(length, range))
            .then_some(length)
    }

    /// Whether the occluders up to `length` hide everything from there to `range`.
    fn is_closed(&mut self, length: f32, range: f32) -> bool {
        /// Shadows with no more than this between them meet.
        const SEAM: f32 = 1e-4;
        self.shadows.clear();
        let within = self.occluders.iter().filter(|it| it.near.x < length);
        self.shadows.extend(within.map(|trace| {
            let [near, far] = [trace.near, trace.far].map(|end| match end.x.clamp(0.0, length) {
                x if x == end.x => steepness(end),
                x => steepness(Vec2::new(x, trace.height_at(x))),
            });
            u64::from(ordered(near.min(far))) << 32 | u64::from(near.max(far).to_bits())
        }));
        self.shadows.sort_unstable();
        let steepest = steepness(Vec2::new(length, (range * range - length * length).sqrt()));
        let cover = |top: f32, &shadow: &u64| match (shadow >> 32) as u32 <= ordered(top + SEAM) {
            true => top.max(f32::from_bits(shadow as u32)),
            false => top,
        };
        self.shadows.iter().fold(-steepest, cover) >= steepest
    }
}

impl Level {
    /// Fills `section` with the traces within `range` of `origin`, along the unit vector `bearing`.
    ///
    /// It returns the section's length, which is less than `range` if the walls of a room hide all
    /// that is beyond.
    pub(crate) fn cut(
        &self,
        (origin, bearing, range): (Vec3, Vec2, f32),
        section: &mut Section,
    ) -> f32 {
        let guess = section.closed_at.map(|last| 1.2 * last + PAST_WALL);
        for known in guess.filter(|&it| it < range).into_iter().chain([range]) {
            let Section {
                occluders, floors, ..
            } = section;
            occluders.clear();
            floors.clear();
            self.add_traces(
                &self.occluders.uprights,
                (origin, bearing, range),
                (0.0, known),
                occluders,
            );
            if self.is_grid() {
                for trace in occluders.iter_mut() {
                    (trace.near.y, trace.far) = (-ENDLESS, Vec2::new(trace.near.x, ENDLESS));
                }
            }
            self.add_traces(
                &self.occluders.floors,
                (origin, bearing, range),
                (0.0, known),
                floors,
            );
            occluders.extend_from_slice(floors);
            section.closed_at = section.closing_length(known, range);
            if let Some(length) = section.closed_at {
                section.occluders.retain(|it| it.near.x < length);
                section.floors.retain(|it| it.near.x < length);
                return length;
            }
        }
        range
    }

    /// Adds the traces of a navmesh within a span of distances to `floors`, unless the occluders have
    /// all of its triangles.
    pub(crate) fn cut_navmesh(
        &self,
        line: (Vec3, Vec2, f32),
        span: (f32, f32),
        floors: &mut Vec<Trace>,
    ) {
        if matches!(self.ground, Ground::Navmesh) && !self.walkway.floors.is_part {
            self.add_traces(&self.walkway.floors, line, span, floors);
        }
    }

    fn add_traces(
        &self,
        triangles: &Triangles,
        (origin, bearing, range): (Vec3, Vec2, f32),
        (near, far): (f32, f32),
        traces: &mut Vec<Trace>,
    ) {
        let [start, end] =
            [near, far].map(|it| self.among_walls(origin) + math::from_xz(bearing * it));
        let up = Vec3::Y * range;
        let bounds = (start.min(end) - up, start.max(end) + up);
        triangles.each_across(bounds, (origin, bearing), |corners| {
            if let Some(trace) = Trace::of(corners, origin, bearing)
                && trace.far.x > near
                && trace.near.x < far
            {
                traces.push(trace);
            }
        });
    }

    /// Visits the two ends of the line along which each wall in a box passes through the top of that box, and
    /// through its bottom. Two triangles that share a side give the same end, bit for bit.
    pub(crate) fn each_wall_line(&self, low: Vec3, high: Vec3, mut visit: impl FnMut([Vec3; 2])) {
        let bounds = (self.among_walls(low), self.among_walls(high));
        self.occluders.uprights.each_within(bounds, |triangle| {
            let [a, b, c] = triangle.corners;
            for (plane, height) in [(bounds.0.y, low.y), (bounds.1.y, high.y)] {
                let crossing = |(one, other): (Vec3, Vec3)| {
                    let (from, to) = if one.y < other.y {
                        (one, other)
                    } else {
                        (other, one)
                    };
                    let end = || from + (to - from) * ((plane - from.y) / (to.y - from.y));
                    (from.y <= plane && plane < to.y).then(|| end().with_y(height))
                };
                let mut ends = [(a, b), (b, c), (c, a)].into_iter().filter_map(crossing);
                if let (Some(from), Some(to)) = (ends.next(), ends.next()) {
                    visit([from, to]);
                }
            }
        });
    }

    /// Whether a floor is at most `metres` below `point`. The navmesh serves if the occluders have none.
    pub(crate) fn has_floor_below(&self, point: Vec3, metres: f32) -> bool {
        let floors = match self.occluders.floors.len() {
            0 => &self.walkway.floors,
            _ => &self.occluders.floors,
        };
        floors.is_hit(point, point - Vec3::Y * metres, |_| true)
    }

    /// Whether the level's floors are all the floor that there is round `eye`, so that nobody can
    /// stand off them.
    pub(crate) fn knows_floors_at(&self, eye: Vec3) -> bool {
        match self.ground {
            Ground::Navmesh if self.lacks_walls => true,
            Ground::Navmesh => self.occluders.floor_below(eye, 100.0).is_some(),
            _ => self.has_given_floors && self.occluders.floor_below(eye, 100.0).is_some(),
        }
    }

    /// Where the floors are not all known, whether someone could stand at `place`, which is off them.
    pub(crate) fn may_have_floor_at(&self, place: Vec3) -> bool {
        match &self.ground {
            Ground::Grid(cells) => !cells.is_gap_at(place),
            Ground::Navmesh => {
                let reach = Vec3::splat(NAVMESH_MARGIN);
                (self.walkway.uprights).any_within((place - reach, place + reach), |fence| {
                    let (from, to) = fence.widest_side();
                    let nearest = math::nearest_on_segment(
                        place.with_y(0.0),
                        from.with_y(0.0),
                        to.with_y(0.0),
                    );
                    math::ground_distance(nearest, place) <= NAVMESH_MARGIN
                })
            }
            _ => true,
        }
    }

    /// In a level that lacks walls, the least height above `place` that `node` sees, if any. Nothing
    /// marks the outer walls of such a graph, so there the place must be near a waypoint.
    pub(crate) fn least_height_seen(&self, node: u32, place: Vec3) -> Option<f32> {
        let other = self.locate(place);
        let is_near = self.position(other).distance(place) <= self.spacing;
        if !is_near && !matches!(self.ground, Ground::Navmesh) {
            return None;
        }
        (self.sees(node, other).then_some(0.0))
            .or_else(|| self.sees_over_cover(node, other).then_some(ABOVE_COVER))
    }
}
