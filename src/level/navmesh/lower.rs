//! Sets a navmesh down on the floor.
//!
//! Voxel-based navmesh builders leave their mesh hovering above the floor, Godot's by up to half a
//! metre. Every eye and crouching head would be that much too high, and guards would wrongly think
//! that they can see over low cover.

use glam::Vec3;

use crate::base::math::quantile;
use crate::base::pace::Pace;
use crate::level::solids::Solids;
use crate::level::{Note, NoteKind};

/// A floor more than this many metres below a vertex is not the one that it hovers over.
const MAX_GAP: f32 = 0.8;

/// A mesh whose median gap to the floor is no more than this many metres is left alone.
const HARMLESS_GAP: f32 = 0.15;

/// The search for a floor begins this far above a vertex, so that it also finds a floor that the
/// vertex lies exactly on.
const LIFT: f32 = 0.1;

/// The median gap is taken over about this many vertices at most.
const SAMPLES: usize = 1000;

/// Moves the vertices down onto the floor, and says so, unless they are close enough already.
pub(super) async fn lower(pace: &Pace, vertices: &mut [Vec3], occluders: &Solids) -> Option<Note> {
    let gap = |vertex: Vec3| {
        let below = occluders.floor_below(vertex + Vec3::Y * LIFT, MAX_GAP + LIFT);
        below.map(|below| below - LIFT)
    };
    let stride = (vertices.len() / SAMPLES) | 1;
    let sample = |index: usize| gap(vertices[index * stride]).unwrap_or(0.0);
    let gaps = pace.map(vertices.len().div_ceil(stride), 400, sample).await;
    let usual = quantile(gaps, 0.5).filter(|&usual| usual > HARMLESS_GAP)?;
    pace.each(vertices.len(), 300, |index| {
        vertices[index].y -= gap(vertices[index]).unwrap_or(usual);
    })
    .await;
    Some(Note {
        kind: NoteKind::LoweredVertices,
        position: vertices[0],
        count: vertices.len() as u32,
    })
}
