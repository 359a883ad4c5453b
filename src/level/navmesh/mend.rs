//! Turns a soup of polygons into triangles that know their neighbours.
//!
//! Equal indices do not give adjacency: engines repeat vertices, and along a tile's border one edge
//! may meet several. So vertices are welded, and edges that are left over are joined wherever they
//! overlap, as Detour does.

use glam::{Vec3, Vec3Swizzles};
use rustc_hash::FxHashSet;

use super::weld::weld;
use crate::base::error::{Result, check_count};
use crate::base::math;
use crate::base::pace::Pace;
use crate::base::sorting::sort_by;
use crate::level::boxes::Boxes;
use crate::level::mesh::Polygons;
use crate::level::{Note, NoteKind};
use crate::settings::LevelDef;

/// A triangle that is narrower than this from above is a sliver, in metres.
const SLIVER: f32 = 0.002;

/// Edges must overlap by more than this to be joined, and a border must be longer, in metres.
const LEAST_OVERLAP: f32 = 0.02;

/// Many edges heaped in one place would take quadratic time, so the pairs of edges that are near
/// each other, and the pairs that are joined, are limited. Each limit is a fixed number plus a
/// number for each loose edge.
const MAX_NEAR: (usize, usize) = (1 << 24, 256);
const MAX_JOINED: (usize, usize) = (1 << 16, 8);

/// A stretch of one triangle's edge that leads into another.
pub(super) struct Portal {
    pub triangles: [u32; 2],
    /// The portal's two ends, as they lie on each of the two triangles.
    pub ends: [[Vec3; 2]; 2],
}

pub(super) struct Floor {
    /// All wound the same way.
    pub triangles: Vec<[Vec3; 3]>,
    pub portals: Vec<Portal>,
    /// The stretches of edge that lead nowhere.
    pub borders: Vec<(Vec3, Vec3)>,
    pub notes: Vec<Note>,
    /// The triangles' area from above, in square metres, and the length of all their sides.
    pub area: f64,
    pub edge_length: f64,
}

pub(super) async fn mend(pace: &Pace, mesh: &Polygons, def: &LevelDef) -> Result<Floor> {
    let (vertices, indexed) = (&mesh.vertices, mesh.triangles());
    let mut floor = Floor {
        triangles: Vec::with_capacity(indexed.len()),
        portals: Vec::with_capacity(2 * indexed.len()),
        borders: Vec::new(),
        notes: Vec::new(),
        area: 0.0,
        edge_length: 0.0,
    };
    let welded = weld(pace, vertices, &mut floor.notes).await;
    let place = |vertex: u32| vertices[vertex as usize];

    let (mut known, mut kept) = (FxHashSet::default(), Vec::with_capacity(indexed.len()));
    known.reserve(indexed.len());
    pace.each(indexed.len(), 700, |index| {
        let mut corners = indexed[index].map(|corner| welded[corner as usize]);
        let [a, b, c] = corners.map(|corner| place(corner).xz());
        let doubled_area = (b - a).perp_dot(c - a);
        if doubled_area.abs() <= SLIVER * a.distance(b).max(b.distance(c)).max(c.distance(a)) {
            floor
                .notes
                .push(Note::one(NoteKind::DroppedSliver, place(corners[0])));
            return;
        }
        if doubled_area < 0.0 {
            corners.swap(1, 2);
        }
        // A two-sided mesh has each triangle twice.
        let lowest = (0..3).min_by_key(|&corner| corners[corner]).unwrap_or(0);
        corners.rotate_left(lowest);
        if known.insert(corners) {
            kept.push(corners);
            let [a, b, c] = *floor.triangles.push_mut(corners.map(place));
            floor.area += 0.5 * f64::from(doubled_area.abs());
            floor.edge_length += f64::from(a.distance(b) + b.distance(c) + c.distance(a));
        }
    })
    .await;
    drop(known);
    super::estimate::check_size(floor.area, floor.edge_length, kept.len(), def)?;

    // For each vertex, the edges that start there. Each is its far end and then its triangle.
    let edge = |index: usize| {
        let (corners, side) = (kept[index / 3], index % 3);
        let key = u64::from(corners[(side + 1) % 3]) << 32 | (index / 3) as u64;
        (corners[side], key)
    };
    let mut edges = pace.group(vertices.len(), 3 * kept.len(), &edge).await;
    for from in 0..vertices.len() as u32 {
        edges[from].sort_unstable();
        pace.spend(10 + 15 * edges[from].len()).await;
    }
    let first_along = |from: u32, to: u32| {
        let place = edges[from].partition_point(|&key| key >> 32 < u64::from(to));
        let key = edges[from]
            .get(place)
            .filter(|&key| key >> 32 == u64::from(to))?;
        Some(*key as u32)
    };
    let mut loose = Vec::new();
    for from in 0..vertices.len() as u32 {
        pace.each(edges[from].len(), 80, |index| {
            let (to, triangle) = ((edges[from][index] >> 32) as u32, edges[from][index] as u32);
            match first_along(to, from) {
                // The opposite edge has made this portal already.
                Some(_) if to < from && first_along(from, to) == Some(triangle) => {}
                Some(other) => floor.portals.push(Portal {
                    triangles: [triangle, other],
                    ends: [[place(from), place(to)]; 2],
                }),
                None => loose.push((place(from), place(to), triangle)),
            }
        })
        .await;
        pace.spend(5).await;
    }
    pace.free(edges.into_items()).await;
    join(pace, &loose, def, &mut floor).await?;
    Ok(floor)
}

/// Makes portals where loose edges, which no other triangle shares, face each other. The remaining
/// stretches become borders.
async fn join(
    pace: &Pace,
    loose: &[(Vec3, Vec3, u32)],
    def: &LevelDef,
    floor: &mut Floor,
) -> Result<()> {
    let bounds = |index: usize| {
        let (from, to, _) = loose[index];
        (from.min(to), from.max(to))
    };
    let boxes = Boxes::new(pace, loose.len(), bounds).await;
    let reach = Vec3::new(def.edge_margin, def.step_height, def.edge_margin);
    let (mut overlaps, mut near, mut joined) = (Vec::new(), 0, 0);
    for &(from, to, triangle) in loose {
        let (along, length) = (math::towards(from, to), (to - from).xz().length());
        let at = |metres: f32| from.lerp(to, metres / length);
        overlaps.clear();
        let near_before = near;
        boxes.each_within(from.min(to) - reach, from.max(to) + reach, |index| {
            near += 1;
            let (other_from, other_to, other) = loose[index as usize];
            // All triangles are wound the same way, so a facing edge runs in the opposite
            // direction.
            let [start, end] = [other_to, other_from].map(|point| (point - from).xz().dot(along));
            let span = [start.max(0.0), end.min(length)];
            if other == triangle || span[1] - span[0] <= LEAST_OVERLAP {
                return;
            }
            let ends = [
                span.map(at),
                span.map(|metres| other_to.lerp(other_from, (metres - start) / (end - start))),
            ];
            let gaps = [0, 1].map(|end| ends[1][end] - ends[0][end]);
            if gaps
                .iter()
                .all(|gap| gap.xz().length() <= def.edge_margin && gap.y.abs() <= def.step_height)
            {
                overlaps.push((span, other, ends));
            }
        });

        pace.spend(300 + 15 * (near - near_before)).await;
        joined += overlaps.len();
        for (count, (least, per_edge)) in [(near, MAX_NEAR), (joined, MAX_JOINED)] {
            let limit = least + per_edge * loose.len();
            check_count("navmesh edges that lie on one another", count, limit)?;
        }
        sort_by(&mut overlaps, |&(span, other, _)| {
            [span[0].abs().to_bits(), other]
        });
        let mut covered = 0.0_f32;
        for &(span, other, ends) in &overlaps {
            floor
                .borders
                .extend((span[0] - covered > LEAST_OVERLAP).then(|| (at(covered), at(span[0]))));
            covered = covered.max(span[1]);
            floor.portals.push(Portal {
                triangles: [triangle, other],
                ends,
            });
            floor.notes.extend(
                (triangle < other)
                    .then(|| Note::one(NoteKind::JoinedEdges, ends[0][0].midpoint(ends[0][1]))),
            );
        }
        floor.borders.extend(
            (overlaps.is_empty() || length - covered > LEAST_OVERLAP).then(|| (at(covered), to)),
        );
    }
    Ok(())
}
