//! One triangle of a level's surfaces.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::tree::Bounds;
use crate::base::math;

/// A segment hits a triangle if it misses by no more than this share of a side, so that nothing
/// slips between two triangles.
pub(super) const EDGE: f32 = 1e-5;

/// A segment whose determinant with a triangle is less than this is parallel to it.
pub(super) const PARALLEL: f32 = 1e-9;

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
    pub corners: [Vec3; 3],
    pub surface: Surface,
}

impl Triangle {
    pub fn new(corners: [Vec3; 3], surface: Surface) -> Self {
        Self { corners, surface }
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

    /// The two sides from the first corner.
    #[inline]
    pub fn sides(&self) -> [Vec3; 2] {
        let [a, b, c] = self.corners;
        [b - a, c - a]
    }

    /// The side that is longest from above.
    pub fn widest_side(&self) -> (Vec3, Vec3) {
        let [a, b, c] = self.corners;
        let width = |(from, to): &(Vec3, Vec3)| (to - from).xz().length().to_bits();
        let widest = [(a, b), (b, c), (c, a)].into_iter().max_by_key(width);
        widest.expect("a triangle has sides")
    }

    pub fn bounds(&self) -> Bounds {
        let [a, b, c] = self.corners;
        (a.min(b).min(c), a.max(b).max(c))
    }

    /// The share of the segment at which it hits the triangle, by Möller and Trumbore's test (1997).
    #[inline]
    pub fn crossing(&self, from: Vec3, along: Vec3) -> Option<f32> {
        let sides = self.sides();
        let across = along.cross(sides[1]);
        let (determinant, offset) = (sides[0].dot(across), from - self.corners[0]);
        let u = offset.dot(across) / determinant;
        if determinant.abs() < PARALLEL || !(-EDGE..=1.0 + 3.0 * EDGE).contains(&u) {
            return None;
        }
        let lifted = offset.cross(sides[0]);
        let [v, share] = [along.dot(lifted), sides[1].dot(lifted)].map(|x| x / determinant);
        (v >= -EDGE && u + v <= 1.0 + EDGE && (0.0..=1.0).contains(&share)).then_some(share)
    }
}
