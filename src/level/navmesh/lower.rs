//! Sets a navmesh down on the floor.
//!
//! Voxel-based navmesh builders leave their mesh hovering above the floor, Godot's by up to half a
//! metre. Every eye and crouching head would be that much too high, and guards would wrongly think
//! that they can see over low cover.

use glam::Vec3;

use crate::base::math::quantile;
use crate::level::solids::Solids;

/// A floor more than this many metres below a vertex is not the one that it hovers over.
const MAX_GAP: f32 = 0.8;

/// A mesh whose median gap to the floor is no more than this many metres is left alone.
const HARMLESS_GAP: f32 = 0.15;

/// The search for a floor begins this far above a vertex, so that it also finds a floor that the
/// vertex lies exactly on.
const LIFT: f32 = 0.1;

/// The vertices moved down onto the floor, or `None` if they are close enough already.
pub(super) fn lower(vertices: &[Vec3], occluders: &Solids) -> Option<Vec<Vec3>> {
    let gap = |&vertex: &Vec3| {
        let below = occluders.floor_below(vertex + Vec3::Y * LIFT, MAX_GAP + LIFT);
        below.map(|below| below - LIFT)
    };
    let gaps: Vec<Option<f32>> = vertices.iter().map(gap).collect();
    let usual = quantile(gaps.iter().map(|gap| gap.unwrap_or(0.0)).collect(), 0.5)?;
    let lowered = vertices
        .iter()
        .zip(gaps)
        .map(|(vertex, gap)| vertex - Vec3::Y * gap.unwrap_or(usual));
    (usual > HARMLESS_GAP).then(|| lowered.collect())
}
