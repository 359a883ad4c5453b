//! Turns a soup of polygons into triangles that know their neighbours.
//!
//! Equal indices do not give adjacency: engines repeat vertices, and along a tile's border one edge
//! may meet several. So vertices are welded, and edges that are left over are joined wherever they
//! overlap, as Detour does.

use std::collections::HashMap;

use glam::{Vec3, Vec3Swizzles};

use crate::base::error::{Result, check_count};
use crate::base::math;
use crate::base::sorting::sort_by;
use crate::level::boxes::Boxes;
use crate::level::{Note, NoteKind};
use crate::settings::LevelDef;

/// Vertices within this many metres of each other are welded into one.
const WELD: f32 = 0.01;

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
}

pub(super) fn mend(vertices: &[Vec3], indexed: &[[u32; 3]], def: &LevelDef) -> Result<Floor> {
    let mut floor = Floor {
        triangles: Vec::new(),
        portals: Vec::new(),
        borders: Vec::new(),
        notes: Vec::new(),
    };
    let welded = weld(vertices, &mut floor.notes);
    let place = |vertex: u32| vertices[vertex as usize];

    let mut kept = std::collections::HashSet::new();
    let mut edges = Vec::new();
    for triangle in indexed {
        let mut corners = triangle.map(|corner| welded[corner as usize]);
        let [a, b, c] = corners.map(|corner| place(corner).xz());
        let doubled_area = (b - a).perp_dot(c - a);
        if doubled_area.abs() <= SLIVER * a.distance(b).max(b.distance(c)).max(c.distance(a)) {
            floor
                .notes
                .push(Note::one(NoteKind::DroppedSliver, place(corners[0])));
            continue;
        }
        if doubled_area < 0.0 {
            corners.swap(1, 2);
        }
        // A two-sided mesh has each triangle twice.
        let lowest = (0..3).min_by_key(|&corner| corners[corner]).unwrap_or(0);
        corners.rotate_left(lowest);
        if kept.insert(corners) {
            let index = floor.triangles.len() as u32;
            edges.extend((0..3).map(|side| (corners[side], corners[(side + 1) % 3], index)));
            floor.triangles.push(corners.map(place));
        }
    }

    sort_by(&mut edges, |&(from, to, triangle)| [from, to, triangle]);
    let mut loose = Vec::new();
    for &(from, to, triangle) in &edges {
        let opposite = edges.get(edges.partition_point(|edge| (edge.0, edge.1) < (to, from)));
        match opposite.filter(|edge| (edge.0, edge.1) == (to, from)) {
            Some(&(.., other)) => floor.portals.push(Portal {
                triangles: [triangle, other],
                ends: [[place(from), place(to)]; 2],
            }),
            None => loose.push((place(from), place(to), triangle)),
        }
    }
    join(&loose, def, &mut floor)?;
    Ok(floor)
}

/// For each vertex, the index of the vertex that it is welded to, which may be its own.
fn weld(vertices: &[Vec3], notes: &mut Vec<Note>) -> Vec<u32> {
    // Cells are twice `WELD` wide, so the neighbourhood of a vertex touches at most eight.
    let cell = |point: Vec3| {
        (point / (2.0 * WELD))
            .floor()
            .to_array()
            .map(|axis| axis as i32)
    };
    let mut cells: HashMap<[i32; 3], Vec<u32>> = HashMap::new();
    let weld = |(&vertex, index): (&Vec3, u32)| {
        let (low, high) = (cell(vertex - WELD), cell(vertex + WELD));
        let near = (0..8).filter_map(|corner| {
            cells.get(&std::array::from_fn(|axis| {
                if corner >> axis & 1 == 0 {
                    low[axis]
                } else {
                    high[axis]
                }
            }))
        });
        let same = near
            .flatten()
            .copied()
            .filter(|&other| vertices[other as usize].distance(vertex) <= WELD)
            .min();
        same.unwrap_or_else(|| *cells.entry(cell(vertex)).or_default().push_mut(index))
    };
    let welded: Vec<u32> = vertices.iter().zip(0..).map(weld).collect();
    let mut repeats = welded
        .iter()
        .zip(0..)
        .filter(|&(&first, index)| first != index);
    if let Some((&first, _)) = repeats.next() {
        notes.push(Note {
            kind: NoteKind::WeldedVertices,
            position: vertices[first as usize],
            count: 1 + repeats.count() as u32,
        });
    }
    welded
}

/// Makes portals where loose edges, which no other triangle shares, face each other. The remaining
/// stretches become borders.
fn join(loose: &[(Vec3, Vec3, u32)], def: &LevelDef, floor: &mut Floor) -> Result<()> {
    let boxes = Boxes::new(
        loose
            .iter()
            .map(|&(from, to, _)| (from.min(to), from.max(to))),
    );
    let reach = Vec3::new(def.edge_margin, def.step_height, def.edge_margin);
    let (mut overlaps, mut near, mut joined) = (Vec::new(), 0, 0);
    for &(from, to, triangle) in loose {
        let (along, length) = (math::towards(from, to), (to - from).xz().length());
        let at = |metres: f32| from.lerp(to, metres / length);
        overlaps.clear();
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
