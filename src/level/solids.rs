//! The level's surfaces, and the queries over them.

use glam::Vec3;

use super::tree::{self, Bounds};
use super::triangle::Surface;
use super::triangles::{Source, Triangles};
use crate::base::math;
use crate::base::pace::Pace;

/// A wall stops a walker if it is in the way at this height above the floor, in metres.
pub(super) const KNEE_HEIGHT: f32 = 0.35;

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

/// Floors are kept apart from the rest, because most queries want only one of the two, and because
/// a box round floors alone is flat, so that few lines of sight enter it.
pub(super) struct Solids {
    pub floors: Triangles,
    /// The walls and the fences.
    pub uprights: Triangles,
}

impl Solids {
    /// `triangle` gives the triangle for each index below `count`.
    pub async fn new(pace: &Pace, count: usize, triangle: &Source<'_>) -> Self {
        let kind = |index| u32::from(triangle(index).surface != Surface::Floor);
        let kinds = pace.map(count, 20, kind).await;
        let kind = |index: usize| (kinds[index], index as u32);
        let sorted = pace.group(2, count, &kind);
        let sorted = sorted.await;
        Self {
            floors: Triangles::new(pace, &sorted[0], triangle).await,
            uprights: Triangles::new(pace, &sorted[1], triangle).await,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.floors.len() + self.uprights.len() == 0
    }

    /// Whether anything lies between two points.
    pub fn blocked(&self, from: Vec3, to: Vec3) -> bool {
        self.uprights.is_hit(from, to, |_| true) || self.floors.is_hit(from, to, |_| true)
    }

    /// Whether the bounds of anything come near a box.
    pub fn may_enter(&self, bounds: Bounds) -> bool {
        let bounds = tree::padded(bounds);
        self.uprights.any_within(bounds, |_| true) || self.floors.any_within(bounds, |_| true)
    }

    pub fn has_wall(&self, from: Vec3, to: Vec3) -> bool {
        (self.uprights).is_hit(from, to, |surface| surface == Surface::Wall)
    }

    /// Visits every face between two points, in no set order.
    pub fn each_face(&self, from: Vec3, to: Vec3, mut visit: impl FnMut(Face)) {
        for (triangles, first) in [(&self.uprights, 0), (&self.floors, self.uprights.len())] {
            triangles.any_along(from, to, |index, triangle| {
                if let Some(share) = triangle.crossing(from, to - from) {
                    let [left, right] = triangle.sides();
                    visit(Face {
                        point: from.lerp(to, share),
                        normal: left.cross(right).normalize_or_zero(),
                        surface: triangle.surface,
                        share,
                        triangle: first + index,
                    });
                }
                false
            });
        }
    }

    /// How far below a point the first floor is, if that is within `reach`.
    pub fn floor_below(&self, point: Vec3, reach: f32) -> Option<f32> {
        let (along, mut nearest) = (Vec3::NEG_Y * reach, None::<f32>);
        self.floors.any_along(point, point + along, |_, triangle| {
            let share = triangle.crossing(point, along);
            nearest = nearest.into_iter().chain(share).reduce(f32::min);
            false
        });
        nearest.map(|share| share * reach)
    }

    /// The highest floor that is up to `above` metres above `point`, or `below` metres below it.
    pub fn floor_between(&self, point: Vec3, above: f32, below: f32) -> Option<Vec3> {
        let drop = self.floor_below(point + Vec3::Y * above, above + below)?;
        Some(point + Vec3::Y * (above - drop))
    }

    /// Whether a body of `radius` meets nothing at knee height between two points on the floor.
    pub fn clear_walk(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let side = math::from_xz(math::towards(from, to).perp() * radius);
        [Vec3::ZERO, side, -side]
            .into_iter()
            .take(if radius > 0.0 { 3 } else { 1 })
            .all(|offset| {
                let offset = offset + Vec3::Y * KNEE_HEIGHT;
                !self.uprights.is_hit(from + offset, to + offset, |_| true)
            })
    }

    /// Whether there is floor underfoot all the way between two points.
    pub fn has_floor_between(&self, from: Vec3, to: Vec3) -> bool {
        const STRIDE: f32 = 1.0;
        const MAX_STRIDES: u32 = 64;
        let strides = (from.distance(to) / STRIDE) as u32 + 2;
        strides <= MAX_STRIDES
            && (1..strides)
                .all(|stride| self.has_floor_at(from.lerp(to, stride as f32 / strides as f32)))
    }

    /// Whether there is floor within a step up or down of `foot`.
    pub fn has_floor_at(&self, foot: Vec3) -> bool {
        let step = Vec3::Y * KNEE_HEIGHT;
        self.floors.is_hit(foot + step, foot - step, |_| true)
    }
}
