//! The cover on a navmesh, as seen from above: its borders, and the walls that stand on or beside it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::mend::Floor;
use crate::base::math;
use crate::base::pace::Pace;
use crate::level::Groups;
use crate::level::boxes::Boxes;
use crate::level::sight::EYE_HEIGHT;
use crate::level::solids::Solids;
use crate::level::tree::{self, Bounds};

/// A wall is cover if there is navmesh within this many metres of it.
const WALL_REACH: f32 = 1.0;

/// Sides whose ends are within this many metres of each other belong to one obstacle.
const TOUCHING: f32 = 0.1;

/// An end is compared with at most this many sides, which bounds the cost of a heap of them.
const MAX_COMPARED: usize = 96;

/// A place is *enclosed* if no more than `WAYS_OUT` of `DIRECTIONS` lead out into the open.
const DIRECTIONS: usize = 16;
const WAYS_OUT: usize = 3;

/// No obstacle encloses a place from farther away than this many metres.
pub(super) const LARGEST_ROOM: f32 = 40.0;

/// A stretch of border, which has the floor on the side that `perp` points to, or of wall.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub from: Vec2,
    pub to: Vec2,
    pub is_border: bool,
    /// The lowest and the highest corner of its *obstacle*, which is all the sides that touch.
    pub obstacle: [Vec2; 2],
}

impl Side {
    fn new((from, to): (Vec3, Vec3), is_border: bool) -> Self {
        Self {
            from: from.xz(),
            to: to.xz(),
            is_border,
            obstacle: [Vec2::ZERO; 2],
        }
    }

    fn bounds(&self) -> Bounds {
        let [low, high] = [self.from.min(self.to), self.from.max(self.to)].map(math::from_xz);
        (low, high)
    }

    pub fn obstacle_width(&self) -> f32 {
        (self.obstacle[1] - self.obstacle[0]).max_element()
    }

    pub fn nearest_to(&self, point: Vec2) -> Vec2 {
        let [point, from, to] = [point, self.from, self.to].map(math::from_xz);
        math::nearest_on_segment(point, from, to).xz()
    }

    /// Whether a square, widened by `margin`, lies beside it. One that lies past an end does not.
    pub fn is_beside(&self, centre: Vec2, half_width: f32, margin: f32) -> bool {
        let (middle, half) = (self.from.midpoint(self.to), (self.to - self.from) / 2.0);
        let half = half.move_towards(Vec2::ZERO, 1.2 * margin);
        let (offset, reach) = (middle - centre, half_width + margin);
        offset.abs().cmple(half.abs() + reach).all()
            && offset.perp_dot(half).abs() <= reach * half.abs().element_sum()
    }

    /// Whether it stands in the way from `point` along the unit vector `way`, and near enough for
    /// its size to hem the point in: within 2 m for a rock 2 m wide, and 32 m for a wall of 8 m.
    fn hems_in(&self, point: Vec2, way: Vec2) -> bool {
        let (offset, along) = (self.from - point, self.to - self.from);
        let (turn, width) = (way.perp_dot(along), self.obstacle_width());
        (0.0..=1.0).contains(&(offset.perp_dot(way) / turn))
            && (0.0..=LARGEST_ROOM.min(width * width / 2.0))
                .contains(&(offset.perp_dot(along) / turn))
    }
}

pub(super) struct Cover {
    sides: Vec<Side>,
    boxes: Boxes,
    directions: [Vec2; DIRECTIONS],
}

impl Cover {
    pub async fn new(pace: &Pace, floor: &Floor, walkway: &Solids, occluders: &Solids) -> Self {
        let (borders, walls) = (&floor.borders, &occluders.uprights);
        let mut sides = Vec::with_capacity(borders.len() + walls.len());
        pace.each(borders.len(), 20, |index| {
            sides.push(Side::new(borders[index], true))
        })
        .await;
        pace.each(walls.len(), 300, |index| {
            let wall = walls.get(index);
            let (low, high) = wall.bounds();
            let reach = Vec3::new(WALL_REACH, 0.0, WALL_REACH);
            let around = (low - reach - Vec3::Y * EYE_HEIGHT, high + reach);
            if walkway.floors.any_within(around, |_| true) {
                sides.push(Side::new(wall.widest_side(), false));
            }
        })
        .await;
        let boxes = Boxes::new(pace, sides.len(), |index| sides[index].bounds()).await;

        let mut groups = Groups::new(sides.len());
        pace.each(sides.len(), 800, |index| {
            for end in [sides[index].from, sides[index].to] {
                let (place, mut compared) = (math::from_xz(end), 0);
                boxes.any_within(place - TOUCHING, place + TOUCHING, |other| {
                    if sides[other as usize].nearest_to(end).distance(end) <= TOUCHING {
                        groups.join(index as u32, other);
                    }
                    compared += 1;
                    compared >= MAX_COMPARED
                });
            }
        })
        .await;
        let mut obstacles = pace.map(sides.len(), 15, |_| tree::EMPTY).await;
        pace.each(sides.len(), 20, |index| {
            let whole = &mut obstacles[groups.first(index as u32) as usize];
            *whole = tree::union(*whole, sides[index].bounds());
        })
        .await;
        pace.each(sides.len(), 15, |index| {
            let (low, high) = obstacles[groups.first(index as u32) as usize];
            sides[index].obstacle = [low.xz(), high.xz()];
        })
        .await;

        let step = std::f32::consts::TAU / DIRECTIONS as f32;
        let directions = std::array::from_fn(|turn| math::direction((turn as f32 + 0.4) * step));
        Self {
            sides,
            boxes,
            directions,
        }
    }

    /// Visits the sides that come within `reach` of a point along each axis, and some others nearby.
    pub fn each_near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(&Side)) {
        let point = math::from_xz(point);
        (self.boxes).each_within(point - reach, point + reach, |side| {
            visit(&self.sides[side as usize]);
        });
    }

    /// Whether a place is in a room, a street or the like. Adds the work to `effort`.
    pub fn encloses(&self, point: Vec2, effort: &mut usize) -> bool {
        let leads_out = |&&way: &&Vec2| {
            let [from, to] = [point, point + way * LARGEST_ROOM].map(math::from_xz);
            *effort += 100;
            !self.boxes.any_along(from, to, |side| {
                *effort += 8;
                self.sides[side as usize].hems_in(point, way)
            })
        };
        self.directions
            .iter()
            .filter(leads_out)
            .nth(WAYS_OUT)
            .is_none()
    }
}
