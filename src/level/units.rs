//! Recognises a navmesh that is in centimetres or has Z up, from a sample of its triangles.

use glam::Vec3;

use super::triangle::{Surface, Triangle};
use super::{Mesh, Note, NoteKind};
use crate::base::error::{Result, invalid};
use crate::base::math::quantile;

/// Nothing in a level is as small as a person if nine in ten of its triangles have a side longer
/// than this many metres, or spacings if those are wider.
const HUGE_SIDE: f32 = 40.0;

/// The heights of walls from 1 m to 20 m, if they are given in centimetres.
const WALL_HEIGHTS: std::ops::Range<f32> = 100.0..2000.0;

/// An open level in metres may be boxed in by four huge walls, each with four upright faces of two
/// triangles. With more upright triangles than those, the huge walls are a building's.
const BOUNDARY_TRIANGLES: usize = 32;

pub(super) const CENTIMETRES: &str =
    "Hunch works in metres, so if it is in centimetres, divide every coordinate by 100";

/// Refuses a navmesh whose axes or units are plainly wrong, and gives a note if its units may be.
pub(super) fn check(navmesh: &Mesh, occluders: &Mesh, spacing: f32) -> Result<Option<Note>> {
    let (floors, solids) = (navmesh.sample(), occluders.sample());
    let facing = |&[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).abs();
    // No floor is so steep that it shows twice as much from the front as from above.
    let shown: Vec3 = floors.iter().map(facing).sum();
    if shown.z > 2.0 * shown.y && shown.z > shown.x {
        return Err(invalid(
            "navmesh",
            "has no floor with Y up, and looks as if it has Z up. Swap Y and Z in the navmesh, its \
             links and the occluders",
        ));
    }

    let is_huge = |triangles: &[[Vec3; 3]]| {
        let longest = |&[a, b, c]: &[Vec3; 3]| a.distance(b).max(b.distance(c)).max(c.distance(a));
        quantile(triangles.iter().map(longest).collect(), 0.1)
            .map(|side| side > HUGE_SIDE * spacing.max(1.0))
    };
    let walls = solids.iter().map(|&corners| Triangle::occluder(corners));
    let walls = walls.filter(|triangle| triangle.surface == Surface::Wall);
    let heights: Vec<f32> = walls.map(|it| it.bounds().1.y - it.bounds().0.y).collect();
    let wall_count = heights.len();
    let height = quantile(heights, 0.5);
    let has_human_walls = height.is_some_and(|height| height < 20.0 * spacing.max(1.0));
    if is_huge(&floors) != Some(true) || has_human_walls {
        return Ok(None);
    }
    match height.filter(|height| WALL_HEIGHTS.contains(height)) {
        Some(height) if wall_count > BOUNDARY_TRIANGLES && is_huge(&solids) == Some(true) => {
            Err(invalid(
                "navmesh",
                format_args!(
                    "looks as if it is in centimetres, since its walls are {height:.0} high. \
                     {CENTIMETRES}. If it really is so large, raise def.spacing"
                ),
            ))
        }
        _ => Ok(Some(Note::one(NoteKind::MaybeCentimetres, floors[0][0]))),
    }
}
