//! The level's surfaces, as triangles, and the segment query over them.

use glam::{Vec2, Vec3};

use super::boxes::Boxes;
use crate::base::math;

/// A wall stops a walker if it is in the way at this height above the floor, in metres.
pub(super) const KNEE_HEIGHT: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Surface {
    Wall,
    Floor,
    /// An invisible barrier that stops only walkers. Fences stand along a navmesh's border, and
    /// across links that are one-way or restricted, so that straightening a route never crosses
    /// those by accident.
    Fence,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Triangle {
    pub corner: Vec3,
    pub sides: [Vec3; 2],
    pub surface: Surface,
}

impl Triangle {
    pub fn new([a, b, c]: [Vec3; 3], surface: Surface) -> Self {
        Self {
            corner: a,
            sides: [b - a, c - a],
            surface,
        }
    }

    /// A triangle of the game's own geometry. It counts as a floor if it slopes by less than 45°,
    /// and otherwise as a wall.
    pub fn occluder(corners: [Vec3; 3]) -> Self {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        Self::new(
            corners,
            if 2.0 * normal.y * normal.y > normal.length_squared() {
                Surface::Floor
            } else {
                Surface::Wall
            },
        )
    }

    fn quad([a, b, c, d]: [Vec3; 4], surface: Surface) -> [Self; 2] {
        [Self::new([a, b, c], surface), Self::new([a, c, d], surface)]
    }

    /// An upright rectangle on the line from `from` to `to`.
    pub fn upright(from: Vec3, to: Vec3, height: f32, surface: Surface) -> [Self; 2] {
        let up = Vec3::Y * height;
        Self::quad([from, to, to + up, from + up], surface)
    }

    /// A square of floor that reaches `reach` each way from `centre`.
    pub fn floor(centre: Vec3, reach: f32) -> [Self; 2] {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        Self::quad(
            corners.map(|(x, z)| centre + math::from_xz(Vec2::new(x, z) * reach)),
            Surface::Floor,
        )
    }

    pub fn corners(&self) -> [Vec3; 3] {
        let [b, c] = self.sides.map(|side| self.corner + side);
        [self.corner, b, c]
    }

    fn bounds(&self) -> (Vec3, Vec3) {
        let [a, b, c] = self.corners();
        (a.min(b).min(c), a.max(b).max(c))
    }

    #[inline]
    fn crosses(&self, from: Vec3, along: Vec3) -> bool {
        self.crossing(from, along).is_some()
    }

    /// The share of the segment at which it hits the triangle, by Möller and Trumbore's test
    /// (1997). Edges count as hits, so nothing slips between two triangles.
    #[inline]
    fn crossing(&self, from: Vec3, along: Vec3) -> Option<f32> {
        const EDGE: f32 = 1e-5;
        let across = along.cross(self.sides[1]);
        let determinant = self.sides[0].dot(across);
        if determinant.abs() < 1e-9 {
            return None;
        }
        let offset = from - self.corner;
        let lifted = offset.cross(self.sides[0]);
        let [u, v, share] = [
            offset.dot(across),
            along.dot(lifted),
            self.sides[1].dot(lifted),
        ]
        .map(|x| x / determinant);
        (u >= -EDGE && v >= -EDGE && u + v <= 1.0 + EDGE && (0.0..=1.0).contains(&share))
            .then_some(share)
    }
}

/// Where a segment passes through a triangle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub point: Vec3,
    /// A unit vector, which may point to either side.
    pub normal: Vec3,
    pub surface: Surface,
    /// The share of the segment that lies before the face, and the index of the triangle.
    share: f32,
    triangle: usize,
}

impl Face {
    /// Orders the faces along their segment.
    pub fn key(&self) -> (f32, usize) {
        (self.share, self.triangle)
    }
}

pub(super) struct Solids {
    pub triangles: Vec<Triangle>,
    boxes: Boxes,
}

impl Solids {
    pub fn new(triangles: Vec<Triangle>) -> Self {
        Self {
            boxes: Boxes::new(triangles.iter().map(Triangle::bounds)),
            triangles,
        }
    }

    fn hits(&self, from: Vec3, to: Vec3, counts: impl Fn(Surface) -> bool) -> bool {
        self.boxes.any_along(from, to, |index| {
            let triangle = &self.triangles[index];
            counts(triangle.surface) && triangle.crosses(from, to - from)
        })
    }

    /// Whether anything lies between two points.
    pub fn blocked(&self, from: Vec3, to: Vec3) -> bool {
        self.hits(from, to, |_| true)
    }

    /// [`Self::blocked`] for a series of nearby lines, which tend to hit the same wall. `last`
    /// holds the triangle that blocked the previous line, and is tried first.
    pub fn blocked_again(&self, from: Vec3, to: Vec3, last: &mut usize) -> bool {
        let crosses = |index: usize| {
            self.triangles
                .get(index)
                .is_some_and(|triangle| triangle.crosses(from, to - from))
        };
        crosses(*last)
            || self.boxes.any_along(from, to, |index| {
                crosses(index).then(|| *last = index).is_some()
            })
    }

    pub fn has_wall(&self, from: Vec3, to: Vec3) -> bool {
        self.hits(from, to, |surface| surface == Surface::Wall)
    }

    /// Visits every face between two points, in no set order.
    pub fn each_face(&self, from: Vec3, to: Vec3, mut visit: impl FnMut(Face)) {
        self.boxes.any_along(from, to, |index| {
            let triangle = &self.triangles[index];
            if let Some(share) = triangle.crossing(from, to - from) {
                visit(Face {
                    point: from.lerp(to, share),
                    normal: triangle.sides[0]
                        .cross(triangle.sides[1])
                        .normalize_or_zero(),
                    surface: triangle.surface,
                    share,
                    triangle: index,
                });
            }
            false
        });
    }

    /// Visits every triangle whose bounds overlap a box, in no set order.
    pub fn each_triangle_within(&self, low: Vec3, high: Vec3, mut visit: impl FnMut(&Triangle)) {
        self.boxes.each_within(low, high, |index| {
            let triangle = &self.triangles[index as usize];
            let (least, most) = triangle.bounds();
            if least.cmple(high).all() && most.cmpge(low).all() {
                visit(triangle);
            }
        });
    }

    /// How far below a point the first floor is, if that is within `reach`.
    pub fn floor_below(&self, point: Vec3, reach: f32) -> Option<f32> {
        let (along, mut nearest) = (Vec3::NEG_Y * reach, None::<f32>);
        self.boxes.each_within(point + along, point, |index| {
            let triangle = &self.triangles[index as usize];
            let share = triangle
                .crossing(point, along)
                .filter(|_| triangle.surface == Surface::Floor);
            nearest = nearest.into_iter().chain(share).reduce(f32::min);
        });
        nearest.map(|share| share * reach)
    }

    /// Whether a body of `radius` meets nothing at knee height between two points on the floor.
    pub fn clear_walk(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let side = math::from_xz(math::towards(from, to).perp() * radius);
        [Vec3::ZERO, side, -side]
            .into_iter()
            .take(if radius > 0.0 { 3 } else { 1 })
            .all(|offset| {
                let offset = offset + Vec3::Y * KNEE_HEIGHT;
                !self.hits(from + offset, to + offset, |surface| {
                    surface != Surface::Floor
                })
            })
    }

    /// Whether there is floor underfoot all the way between two points.
    pub fn has_floor_between(&self, from: Vec3, to: Vec3) -> bool {
        const STRIDE: f32 = 1.0;
        const MAX_STRIDES: u32 = 64;
        let strides = (from.distance(to) / STRIDE) as u32 + 2;
        let step = Vec3::Y * KNEE_HEIGHT;
        strides <= MAX_STRIDES
            && (1..strides).all(|stride| {
                let foot = from.lerp(to, stride as f32 / strides as f32);
                self.hits(foot + step, foot - step, |surface| {
                    surface == Surface::Floor
                })
            })
    }
}
