//! The shortest way round some blockers, by A* on the visibility graph of their corners
//! (Lozano-Pérez and Wesley 1979). Gates are visited in no set order, so no result depends on it.

use std::task::Poll;

use glam::{Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::{Environment, Extent, Shape};
use crate::base::math;
use crate::base::sorting::pack;

/// A way keeps this many metres from each blocker, so a gap must be a little over twice as wide.
const CLEARANCE: f32 = 0.35;

/// Corners lie this many metres farther out, so that a leg between two does not touch their box.
const STAND_OFF: f32 = 0.02;

/// How far from a blocker its corners lie, in metres.
pub(super) const CORNER_MARGIN: f32 = CLEARANCE + STAND_OFF;

/// A search with up to this many points allocates nothing.
pub(super) const FEW_POINTS: usize = 32;

/// This bounds the time of one step of a search.
const LEGS_PER_STEP: usize = 32;

/// A straight stretch of a way.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub points: [Vec3; 2],
    /// Whether each point is an end of the way, and not a corner.
    pub is_end: [bool; 2],
}

impl Leg {
    /// A leg with no length, which is stopped if `place` is too near a blocker to pass through.
    pub fn at(place: Vec3) -> Self {
        Self {
            points: [place; 2],
            is_end: [false; 2],
        }
    }

    /// Whether it passes too near a blocker. An end may itself be nearer than the clearance, and a leg
    /// from it need only miss that blocker.
    pub(super) fn is_stopped_by(&self, shape: &Shape) -> bool {
        let is_end_within = |margin: f32| {
            (0..2).any(|end| self.is_end[end] && is_met(shape, margin, [self.points[end]; 2]))
        };
        is_met(shape, CLEARANCE, self.points)
            && (!is_end_within(CLEARANCE)
                || is_met(
                    shape,
                    STAND_OFF * f32::from(!is_end_within(STAND_OFF)),
                    self.points,
                ))
    }
}

/// Whether a walk comes within `margin` metres of a box.
#[inline(never)]
fn is_met(shape: &Shape, margin: f32, [from, to]: [Vec3; 2]) -> bool {
    shape.widened(margin).is_met(from, to)
}

pub(super) fn touches(shape: &Shape, walk: [Vec3; 2]) -> bool {
    is_met(shape, STAND_OFF, walk)
}

/// A key that sorts points by a distance, and breaks ties by where they are.
pub(super) fn rank(metres: f32, point: Vec3) -> u128 {
    pack([metres, point.x, point.z, point.y].map(f32::to_bits))
}

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub place: Vec3,
    /// The way that one of the two sides which meet here faces. The other faces its `perp`. It is zero for
    /// a point that is at no blocker's corner.
    facing: Vec2,
}

impl Corner {
    /// The corners of a blocker, as near to `height` as it reaches.
    pub(super) fn all_of(shape: &Shape, height: f32) -> [Self; 4] {
        let mut facing = shape.axis.perp();
        let height = height.clamp(shape.centre.y - shape.half.y, shape.centre.y + shape.half.y);
        shape.widened(CORNER_MARGIN).outline().map(|place| {
            facing = facing.perp();
            let place = place.with_y(height);
            Self { place, facing }
        })
    }

    /// Places round an end of a way. From beside a wall of several blockers, a way must first step out
    /// to one of them.
    pub fn all_round(end: Vec3) -> impl Iterator<Item = Self> {
        math::compass_points(1.5 * CORNER_MARGIN).map(move |way| Self {
            place: end + way,
            facing: Vec2::ZERO,
        })
    }

    /// Whether a way could turn here. None turns where the side of one blocker runs on into another.
    pub fn is_exposed(&self, is_stopped: &dyn Fn(Leg) -> bool) -> bool {
        let beside = |facing: Vec2| self.place - math::from_xz(facing) * 2.0 * STAND_OFF;
        !is_stopped(Leg::at(beside(self.facing)))
            && !is_stopped(Leg::at(beside(self.facing.perp())))
    }

    /// Whether a line through the corner misses its blocker, as each leg of a shortest way does.
    fn is_tangent(&self, line: Vec2) -> bool {
        line.dot(self.facing) * line.dot(self.facing.perp()) <= 0.02 * line.length_squared()
    }
}

#[derive(Clone, Copy)]
struct Point {
    corner: Corner,
    /// The length of the best way to here, and the point before this one on it.
    metres: f32,
    before: u16,
    is_settled: bool,
}

/// Its first two points are the start and the goal. The corners follow, the least out of the way first.
pub(crate) struct CornerSearch {
    points: SmallVec<[Point; FEW_POINTS]>,
    most_points: usize,
    /// The point whose legs are being tested, and the next point to test one to.
    cursor: Option<[usize; 2]>,
}

impl CornerSearch {
    /// With no more than `most_points`, the search allocates nothing after this.
    pub fn new(most_points: usize) -> Self {
        Self {
            points: SmallVec::with_capacity(most_points),
            most_points,
            cursor: None,
        }
    }

    pub fn begin(&mut self, ends: [Vec3; 2]) {
        self.points.clear();
        self.cursor = None;
        for (place, metres) in [(ends[0], 0.0), (ends[1], f32::MAX)] {
            let facing = Vec2::ZERO;
            self.points
                .push(Point::new(Corner { place, facing }, metres));
        }
    }

    /// The length of a way that has `place` as its only corner.
    pub fn length_by(&self, place: Vec3) -> f32 {
        let ends = self.points[..2].iter();
        ends.map(|end| end.corner.place.distance(place)).sum()
    }

    /// Adds a corner before the first step. If there is no room, the most out of the way is dropped.
    pub fn offer(&mut self, corner: Corner) {
        let key = |it: &Corner| {
            let facing = it.facing.to_array().map(f32::to_bits);
            (rank(self.length_by(it.place), it.place), facing)
        };
        let own = key(&corner);
        let index = 2 + self.points[2..].partition_point(|it| key(&it.corner) < own);
        if index < self.most_points {
            self.points.truncate(self.most_points - 1);
            self.points.insert(index, Point::new(corner, f32::MAX));
        }
    }

    pub fn corner_count(&self) -> usize {
        self.points.len() - 2
    }

    /// Lets `revise` move a corner, and leaves the corner out of the search unless that returns true.
    pub fn revise(&mut self, index: usize, revise: impl FnOnce(&mut Corner) -> bool) {
        let point = &mut self.points[2 + index];
        point.is_settled = !revise(&mut point.corner);
    }

    /// Tests up to `LEGS_PER_STEP` legs from one point, and says whether there is a way of at most `longest` metres.
    pub fn step(&mut self, longest: f32, is_open: &mut dyn FnMut(Leg) -> bool) -> Poll<bool> {
        let (points, goal) = (&mut self.points[..], 1);
        let goal_place = points[goal].corner.place;
        let least_length = |point: &Point| point.metres + point.corner.place.distance(goal_place);
        let open =
            (0..points.len()).filter(|&it| points[it].metres < f32::MAX && !points[it].is_settled);
        let nearest = || open.min_by_key(|&it| least_length(&points[it]).to_bits());
        let Some([from, first]) = self.cursor.take().or_else(|| Some([nearest()?, goal])) else {
            return Poll::Ready(false);
        };
        points[from].is_settled = true;
        let start = points[from];
        let mut legs_left = LEGS_PER_STEP;
        for (to, point) in points
            .iter_mut()
            .enumerate()
            .skip(first)
            .filter(|it| !it.1.is_settled)
        {
            if legs_left == 0 {
                self.cursor = Some([from, to]);
                break;
            }
            let leg = Leg {
                points: [start.corner.place, point.corner.place],
                is_end: [from == 0, to == goal],
            };
            let line = (leg.points[1] - leg.points[0]).xz();
            let reached = Point {
                metres: start.metres + leg.points[0].distance(leg.points[1]),
                before: from as u16,
                ..*point
            };
            if reached.metres < point.metres
                && least_length(&reached) <= longest
                && (leg.is_end != [false; 2]
                    || start.corner.is_tangent(line) && point.corner.is_tangent(line))
            {
                legs_left -= 1;
                if is_open(leg) {
                    *point = reached;
                    if to == goal {
                        return Poll::Ready(true);
                    }
                }
            }
        }
        Poll::Pending
    }

    /// The way just found, from its goal back to its start.
    pub fn trail(&self) -> impl Iterator<Item = Vec3> {
        let before = |&it: &usize| (it != 0).then_some(usize::from(self.points[it].before));
        std::iter::successors(Some(1), before).map(|it| self.points[it].corner.place)
    }
}

impl Point {
    fn new(corner: Corner, metres: f32) -> Self {
        Self {
            corner,
            metres,
            before: 0,
            is_settled: false,
        }
    }
}

impl Environment {
    /// Offers the corners of the gates in `extent` that stop a guard with `keys`, each as near to `height`
    /// as its gate reaches. Returns how many gates there are, or `None` if that is over `most`.
    pub fn offer_corners(
        &self,
        search: &mut CornerSearch,
        (extent, height, keys): (Extent, f32, u32),
        most: usize,
    ) -> Option<usize> {
        let mut count = 0;
        let has_too_many = self.gates.any(extent, |_, state, _| {
            count += usize::from(state.stops(keys));
            count > most
        });
        if has_too_many {
            return None;
        }
        self.gates.any(extent, |_, state, _| {
            let corners = Corner::all_of(&state.shape, height).into_iter();
            (corners.filter(|_| state.stops(keys))).for_each(|it| search.offer(it));
            false
        });
        Some(count)
    }

    /// Whether a leg passes too near a gate that stops a guard with `keys`.
    pub fn stops_leg(&self, leg: Leg, keys: u32) -> bool {
        let extent = Extent::between(leg.points[0], leg.points[1]).grown(1.0);
        (self.gates).any(extent, |_, state, _| {
            state.stops(keys) && leg.is_stopped_by(&state.shape)
        })
    }
}
