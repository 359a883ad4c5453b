//! Merges a navmesh's vertices that are in the same place.

use glam::{IVec3, Vec3};
use rustc_hash::FxHashMap;

use crate::base::pace::Pace;
use crate::level::{Note, NoteKind};

/// Vertices within this many metres of each other are welded into one.
const WELD: f32 = 0.01;

/// Vertices are looked up in cubes of this many metres. Round coordinates are in the middle of
/// theirs, so most vertices need look in only one.
const CUBE: f32 = 0.0625;

/// For each vertex, the index of the vertex that it is welded to, which may be its own.
pub(super) async fn weld(pace: &Pace, vertices: &[Vec3], notes: &mut Vec<Note>) -> Vec<u32> {
    let cube = |point: Vec3| (point / CUBE + 0.5).floor().as_ivec3();
    // The vertices that remain in each cube are chained, from the latest to the first.
    let mut latest = FxHashMap::<IVec3, u32>::default();
    latest.reserve(vertices.len());
    let mut earlier = Vec::<Option<u32>>::with_capacity(vertices.len());
    let mut note: Option<Note> = None;
    let weld = |index: usize| {
        let vertex = vertices[index];
        let (low, high) = (cube(vertex - WELD), cube(vertex + WELD));
        let mut same = None;
        for x in low.x..=high.x {
            for y in low.y..=high.y {
                for z in low.z..=high.z {
                    let first = latest.get(&IVec3::new(x, y, z)).copied();
                    let near = std::iter::successors(first, |&other| earlier[other as usize])
                        .filter(|&other| vertices[other as usize].distance(vertex) <= WELD);
                    same = near.chain(same).min();
                }
            }
        }
        if let Some(same) = same {
            let first = Note::one(NoteKind::WeldedVertices, vertices[same as usize]);
            note.get_or_insert(Note { count: 0, ..first }).count += 1;
        }
        earlier.push(same.map_or_else(|| latest.insert(cube(vertex), index as u32), |_| None));
        same.unwrap_or(index as u32)
    };
    let welded = pace.map(vertices.len(), 400, weld).await;
    notes.extend(note);
    welded
}
