//! Nodes and links from a mended navmesh.
//!
//! A square lattice cuts every triangle into *pieces*. The pieces that touch within one cell make a
//! *patch*, and each patch becomes a node. So each node has its true floor area, two storeys or the
//! two sides of a thin wall get separate nodes, and every connection survives, however narrow.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};

use super::mend::{Floor, Portal};
use crate::base::error::{MAX_COORDINATE, Result, check_count};
use crate::base::sorting::{signed, sort_by};
use crate::level::solids::Solids;
use crate::level::{Groups, Link, MAX_NODES, Node};

/// A patch with less than this share of a cell's area is a *scrap*. It is merged into a neighbour,
/// unless it is needed as a way through.
const SCRAP: f32 = 0.3;

/// The total length of a mesh's edges, in spacings, may be `MAX_EDGE_LENGTH` plus
/// `EDGE_LENGTH_PER_TRIANGLE` for each triangle. This bounds the cost of long, thin triangles.
const MAX_EDGE_LENGTH: usize = 6 * MAX_NODES;
const EDGE_LENGTH_PER_TRIANGLE: usize = 4;

const NODES: &str = "the navmesh's nodes at this spacing";

/// Row, then column.
type Cell = (i32, i32);

#[derive(Clone, Copy)]
struct Piece {
    triangle: u32,
    cell: Cell,
    area: f32,
    centre: Vec3,
}

struct Patch {
    cell: Cell,
    node: Node,
    /// The neighbouring patches, each with a point on the floor where the two meet.
    ways: BTreeMap<u32, Vec3>,
}

/// Keeps the part of a convex polygon where `side` is not negative.
fn clip(polygon: &[Vec3], side: impl Fn(Vec3) -> f32) -> Vec<Vec3> {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (a, b) = (side(from), side(to));
        kept.extend((a >= 0.0).then_some(from));
        kept.extend((a * b < 0.0).then(|| from.lerp(to, a / (a - b))));
    }
    kept
}

/// The strips of a convex polygon between the lattice's lines across `axis`, each with its index.
fn strips(polygon: Vec<Vec3>, axis: usize, spacing: f32) -> impl Iterator<Item = (i32, Vec<Vec3>)> {
    let lines = polygon
        .iter()
        .map(|point| (point[axis] / spacing).floor() as i32);
    (lines.clone().min().unwrap_or(0)..=lines.max().unwrap_or(-1)).map(move |line| {
        let above = clip(&polygon, |point| point[axis] - line as f32 * spacing);
        (
            line,
            clip(&above, |point| (line + 1) as f32 * spacing - point[axis]),
        )
    })
}

fn piece(triangle: u32, cell: Cell, polygon: &[Vec3]) -> Option<Piece> {
    let (mut area, mut moment, first) = (0.0, Vec3::ZERO, *polygon.first()?);
    for pair in polygon[1..].windows(2) {
        let (a, b) = (pair[0] - first, pair[1] - first);
        let part = 0.5 * a.xz().perp_dot(b.xz()).abs();
        (area, moment) = (area + part, moment + (a + b) / 3.0 * part);
    }
    (area > 1e-10).then(|| Piece {
        triangle,
        cell,
        area,
        centre: first + moment / area,
    })
}

/// The pieces, in order of triangle and cell.
fn cut(floor: &Floor, spacing: f32) -> Result<Vec<Piece>> {
    let area = |&[a, b, c]: &[Vec3; 3]| 0.5 * f64::from((b - a).xz().perp_dot((c - a).xz()));
    let perimeter =
        |&[a, b, c]: &[Vec3; 3]| f64::from(a.distance(b) + b.distance(c) + c.distance(a));
    let (cell, triangles) = (f64::from(spacing), floor.triangles.iter());
    check_count(
        NODES,
        (triangles.clone().map(area).sum::<f64>() / (cell * cell)) as usize,
        MAX_NODES,
    )?;
    check_count(
        "the length of the navmesh's edges, in spacings",
        (triangles.map(perimeter).sum::<f64>() / cell) as usize,
        MAX_EDGE_LENGTH + EDGE_LENGTH_PER_TRIANGLE * floor.triangles.len(),
    )?;

    let mut pieces = Vec::new();
    for (corners, triangle) in floor.triangles.iter().zip(0..) {
        for (row, strip) in strips(corners.to_vec(), 2, spacing) {
            pieces.extend(
                strips(strip, 0, spacing)
                    .filter_map(|(column, polygon)| piece(triangle, (row, column), &polygon)),
            );
        }
    }
    Ok(pieces)
}

/// Every pair of pieces that touch, with a point where they do.
fn contacts(floor: &Floor, pieces: &[Piece], spacing: f32) -> Vec<(u32, u32, Vec3)> {
    let find = |triangle: u32, cell: Cell| {
        pieces
            .binary_search_by_key(&(triangle, cell), |piece| (piece.triangle, piece.cell))
            .ok()
    };
    let mut contacts = Vec::new();
    for (piece, index) in pieces.iter().zip(0..) {
        let (row, column) = piece.cell;
        for (cell, axis, line) in [
            ((row, column + 1), 0, column + 1),
            ((row + 1, column), 2, row + 1),
        ] {
            if let Some(other) = find(piece.triangle, cell) {
                let (from, to) = (piece.centre, pieces[other].centre);
                let share =
                    (line as f32 * spacing - from[axis]) / (to[axis] - from[axis]).max(1e-6);
                contacts.push((index, other as u32, from.lerp(to, share.clamp(0.0, 1.0))));
            }
        }
    }

    // A portal may lie exactly on a lattice line, where its own cell may hold no piece of the
    // triangle. So the cells around the point are tried too.
    let piece_at = |triangle: u32, point: Vec3| {
        let cell = |point: Vec3| {
            (
                (point.z / spacing).floor() as i32,
                (point.x / spacing).floor() as i32,
            )
        };
        let nudge = 1e-3 + 4e-7 * point.abs().max_element();
        let around = [
            (0.0, 0.0),
            (1.0, 1.0),
            (-1.0, -1.0),
            (1.0, -1.0),
            (-1.0, 1.0),
        ];
        around
            .into_iter()
            .find_map(|(x, z)| find(triangle, cell(point + Vec3::new(x, 0.0, z) * nudge)))
    };
    let mut shares = Vec::new();
    for Portal { triangles, ends } in &floor.portals {
        let [from, to] = ends[0];
        shares.clear();
        shares.extend([0.0, 1.0]);
        for axis in [0, 2] {
            let lines = (from[axis].min(to[axis]) / spacing).ceil() as i32
                ..=(from[axis].max(to[axis]) / spacing).floor() as i32;
            shares.extend(
                lines
                    .map(|line| (line as f32 * spacing - from[axis]) / (to[axis] - from[axis]))
                    .filter(|share| (0.0..1.0).contains(share)),
            );
        }
        sort_by(&mut shares, |share| [share.abs().to_bits()]);
        for share in shares
            .windows(2)
            .filter(|pair| pair[1] - pair[0] > 1e-5)
            .map(|pair| pair[0].midpoint(pair[1]))
        {
            let [a, b] = [0, 1]
                .map(|side| piece_at(triangles[side], ends[side][0].lerp(ends[side][1], share)));
            contacts.extend(
                a.zip(b)
                    .map(|(a, b)| (a as u32, b as u32, from.lerp(to, share))),
            );
        }
    }
    contacts
}

/// Groups the pieces into patches, and links those.
fn patches(
    pieces: &[Piece],
    contacts: &[(u32, u32, Vec3)],
    walkway: &Solids,
    least_area: f32,
) -> Result<Vec<Patch>> {
    let mut groups = Groups::new(pieces.len());
    contacts
        .iter()
        .filter(|&&(a, b, _)| pieces[a as usize].cell == pieces[b as usize].cell)
        .for_each(|&(a, b, _)| groups.join(a, b));
    let mut members: Vec<(u32, u32)> = (0..pieces.len() as u32)
        .map(|piece| (groups.first(piece), piece))
        .collect();
    // Patches take far more memory than pieces, so the limit on nodes is checked before they are
    // made. The estimate assumes that merging scraps removes at most half of the patches.
    let mut areas = vec![0.0; pieces.len()];
    for &(first, piece) in &members {
        areas[first as usize] += pieces[piece as usize].area;
    }
    let over = |least: f32| areas.iter().filter(|&&area| area > least).count();
    check_count(NODES, over(least_area).max(over(0.0) / 2), MAX_NODES)?;
    sort_by(&mut members, |&(first, piece)| [first, piece]);

    let (mut patches, mut patch_of) = (Vec::new(), vec![0; pieces.len()]);
    for group in members.chunk_by(|a, b| a.0 == b.0) {
        let parts = || group.iter().map(|member| pieces[member.1 as usize]);
        let largest = parts()
            .max_by_key(|piece| piece.area.to_bits())
            .expect("a group has a member");
        let area: f32 = parts().map(|piece| piece.area).sum();
        let centre = largest.centre
            + parts()
                .map(|piece| (piece.centre - largest.centre) * (piece.area / area))
                .sum::<Vec3>();
        // The centroid of an L-shaped patch may be off the floor. The centre of the largest piece
        // is used then.
        let position = if group.len() == 1 || walkway.clear_walk(largest.centre, centre, 0.0) {
            centre
        } else {
            largest.centre
        };
        group
            .iter()
            .for_each(|member| patch_of[member.1 as usize] = patches.len() as u32);
        patches.push(Patch {
            cell: largest.cell,
            node: Node { position, area },
            ways: BTreeMap::new(),
        });
    }
    for &(a, b, point) in contacts {
        connect(
            &mut patches,
            patch_of[a as usize],
            patch_of[b as usize],
            point,
        );
    }
    Ok(patches)
}

fn connect(patches: &mut [Patch], a: u32, b: u32, point: Vec3) {
    if a != b {
        patches[a as usize].ways.entry(b).or_insert(point);
        patches[b as usize].ways.entry(a).or_insert(point);
    }
}

/// Merges each scrap into a larger neighbour from which a guard can walk straight to all the
/// scrap's other neighbours. A merged scrap is left with an area of 0.
fn fold_scraps(
    patches: &mut [Patch],
    is_clear: impl Fn(&[Patch], u32, u32) -> bool,
    least_area: f32,
) {
    for scrap in 0..patches.len() as u32 {
        let Patch { node, ways, .. } = &patches[scrap as usize];
        if node.area >= least_area {
            continue;
        }
        let serves = |&receiver: &u32| {
            let reaches = |&other: &u32| {
                other == receiver
                    || patches[receiver as usize].ways.contains_key(&other)
                    || is_clear(patches, receiver, other)
            };
            patches[receiver as usize].node.area > node.area && ways.keys().all(reaches)
        };
        let Some(receiver) = ways
            .keys()
            .copied()
            .filter(serves)
            .max_by_key(|&receiver| patches[receiver as usize].node.area.to_bits())
        else {
            continue;
        };
        patches[receiver as usize].node.area +=
            std::mem::take(&mut patches[scrap as usize].node.area);
        for (other, point) in std::mem::take(&mut patches[scrap as usize].ways) {
            patches[other as usize].ways.remove(&scrap);
            connect(patches, receiver, other, point);
        }
    }
}

/// `walkway` holds the navmesh's floors and the fences on its borders.
pub(super) fn resample(
    floor: &Floor,
    walkway: &Solids,
    spacing: f32,
) -> Result<(Vec<Node>, Vec<Link>)> {
    let pieces = cut(floor, spacing)?;
    let least_area = SCRAP * spacing * spacing;
    let mut patches = patches(
        &pieces,
        &contacts(floor, &pieces, spacing),
        walkway,
        least_area,
    )?;
    let is_clear = |patches: &[Patch], a: u32, b: u32| {
        walkway.clear_walk(
            patches[a as usize].node.position,
            patches[b as usize].node.position,
            0.0,
        )
    };
    fold_scraps(&mut patches, is_clear, least_area);

    // Nodes are numbered row by row, and by storey within a row, so that neighbours mostly have
    // consecutive numbers. The vector code is fastest that way.
    let mut order: Vec<u32> = (0..patches.len() as u32)
        .filter(|&patch| patches[patch as usize].node.area > 0.0)
        .collect();
    sort_by(&mut order, |&patch| {
        let Patch { cell, node, .. } = &patches[patch as usize];
        [cell.0, (node.position.y / 2.5).round() as i32, cell.1].map(signed)
    });
    let mut numbers = vec![0; patches.len()];
    order
        .iter()
        .zip(0..)
        .for_each(|(&patch, number)| numbers[patch as usize] = number);
    let mut nodes: Vec<Node> = order
        .iter()
        .map(|&patch| patches[patch as usize].node)
        .collect();

    let mut links = Vec::new();
    for &a in &order {
        let (patch, from) = (&patches[a as usize], numbers[a as usize]);
        for (&b, &between) in patch.ways.range(a..) {
            let to = numbers[b as usize];
            if is_clear(&patches, a, b) {
                links.push(Link::two_way(from, to));
                continue;
            }
            // A straight link would cut a corner, so an extra node where the two patches meet leads
            // the link round it.
            let [first, second] = [from, to].map(|end| 0.1 * nodes[end as usize].area);
            nodes[from as usize].area -= first;
            nodes[to as usize].area -= second;
            links.extend([from, to].map(|end| Link::two_way(end, nodes.len() as u32)));
            nodes.push(Node {
                position: between,
                area: first + second,
            });
        }
        let two_steps = patch
            .ways
            .keys()
            .flat_map(|&b| patches[b as usize].ways.keys().copied());
        let is_diagonal = |&c: &u32| {
            let cell = patches[c as usize].cell;
            cell.0 - patch.cell.0 == 1
                && cell.1.abs_diff(patch.cell.1) == 1
                && !patch.ways.contains_key(&c)
        };
        let mut diagonals: Vec<u32> = two_steps.filter(is_diagonal).collect();
        diagonals.sort_unstable();
        diagonals.dedup();
        links.extend(
            diagonals
                .into_iter()
                .filter(|&c| is_clear(&patches, a, c))
                .map(|c| Link::two_way(from, numbers[c as usize])),
        );
    }
    check_count(NODES, nodes.len(), MAX_NODES)?;
    for Node { position, area } in &mut nodes {
        // Too small an area would starve a node of belief, and rounding may have moved a position
        // out of range.
        *area = area.clamp(1e-4, 1e6);
        *position = position.clamp(-Vec3::splat(MAX_COORDINATE), Vec3::splat(MAX_COORDINATE));
    }
    Ok((nodes, links))
}
