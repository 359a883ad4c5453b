//! Cuts a navmesh's triangles into *pieces* along the lattice, and finds which pieces touch.

use glam::{IVec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::grading::{Grading, Square};
use super::mend::{Floor, Portal};
use crate::base::pace::Pace;
use crate::base::rows::Rows;

/// A convex polygon. A triangle that has been cut to a square has at most seven corners.
pub(super) type Polygon = SmallVec<[Vec3; 8]>;

#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// The first cell and the width of the square that it was cut to.
    cell: IVec2,
    width: u8,
    /// The square whose node stands for it.
    pub square: Square,
    pub area: f32,
    pub centre: Vec3,
}

/// Two pieces, and a point where they touch.
pub(super) type Contact = (u32, u32, Vec3);

/// Keeps the part of a convex polygon where `side` is not negative.
fn clip(polygon: &[Vec3], side: impl Fn(Vec3) -> f32) -> Polygon {
    let mut kept = Polygon::new();
    for (index, &from) in polygon.iter().enumerate() {
        let to = *polygon.get(index + 1).unwrap_or(&polygon[0]);
        let (a, b) = (side(from), side(to));
        if a >= 0.0 {
            kept.push(from);
        }
        if a * b < 0.0 {
            kept.push(from.lerp(to, a / (a - b)));
        }
    }
    kept
}

/// The part of a convex polygon in the strip of index `line` across `axis`.
pub(super) fn strip(polygon: &[Vec3], axis: usize, line: i32, width: f32) -> Polygon {
    let above = clip(polygon, |point| point[axis] - line as f32 * width);
    clip(&above, |point| (line + 1) as f32 * width - point[axis])
}

/// The indices of the strips across `axis` that a polygon reaches.
fn lines(polygon: &[Vec3], axis: usize, width: f32) -> std::ops::Range<i32> {
    let (mut low, mut high) = (f32::MAX, f32::MIN);
    for point in polygon {
        (low, high) = (low.min(point[axis]), high.max(point[axis]));
    }
    (low / width).floor() as i32..(high / width).ceil() as i32
}

/// The area of a convex polygon from above, and its centroid, unless it has next to no area.
pub(super) fn measure(polygon: &[Vec3]) -> Option<(f32, Vec3)> {
    let (mut area, mut moment, first) = (0.0, Vec3::ZERO, *polygon.first()?);
    for pair in polygon[1..].windows(2) {
        let (a, b) = (pair[0] - first, pair[1] - first);
        let part = 0.5 * a.xz().perp_dot(b.xz()).abs();
        (area, moment) = (area + part, moment + (a + b) / 3.0 * part);
    }
    (area > 1e-10).then(|| (area, first + moment / area))
}

/// Each triangle's pieces, block by block in rows.
pub(super) async fn pieces(pace: &Pace, floor: &Floor, grading: &mut Grading<'_>) -> Rows<Piece> {
    let (spacing, block_cells) = (grading.spacing, grading.block);
    let width = spacing * block_cells as f32;
    let cell = f64::from(spacing);
    let expected = floor.area / (cell * cell) + floor.edge_length / cell;
    let mut pieces = Vec::with_capacity(floor.triangles.len() + expected.min(8e6) as usize);
    let mut starts = Vec::with_capacity(floor.triangles.len() + 1);
    for corners in &floor.triangles {
        starts.push(pieces.len() as u32);
        for row in lines(corners, 2, width) {
            let band = strip(corners, 2, row, width);
            for column in lines(&band, 0, width) {
                let (block, before) = (IVec2::new(column, row), pieces.len());
                cut_block(grading, block, &strip(&band, 0, column, width), &mut pieces);
                let effort = 250 + 200 * (pieces.len() - before);
                pace.spend(effort + std::mem::take(&mut grading.effort))
                    .await;
            }
        }
    }
    starts.push(pieces.len() as u32);
    Rows::from_parts(starts, pieces).expect("each triangle's pieces follow the last's")
}

/// Adds the pieces of a polygon that lies within a block.
fn cut_block(grading: &mut Grading, block: IVec2, polygon: &[Vec3], pieces: &mut Vec<Piece>) {
    let Some(whole) = measure(polygon) else {
        return;
    };
    let layout = grading.layout(block);
    let cells = grading.finest(layout);
    let (count, width) = (grading.block / cells, cells as f32 * grading.spacing);
    let mut add = |place: IVec2, (area, centre)| {
        pieces.push(Piece {
            cell: place * cells,
            width: cells as u8,
            square: grading.square(layout, place * cells),
            area,
            centre,
        });
    };
    if count == 1 {
        return add(block, whole);
    }
    // Rounding may have left the polygon a hair over the block's edge.
    let within = |lines: std::ops::Range<i32>, block: i32| {
        lines.start.max(block * count)..lines.end.min((block + 1) * count)
    };
    for row in within(lines(polygon, 2, width), block.y) {
        let band = strip(polygon, 2, row, width);
        for column in within(lines(&band, 0, width), block.x) {
            if let Some(piece) = measure(&strip(&band, 0, column, width)) {
                add(IVec2::new(column, row), piece);
            }
        }
    }
}

/// Lists the pieces that touch.
pub(super) async fn contacts(
    pace: &Pace,
    floor: &Floor,
    grading: &Grading<'_>,
    rows: &Rows<Piece>,
) -> Vec<Contact> {
    let (pieces, spacing) = (rows.items(), grading.spacing);
    let block_key = |cell: IVec2| grading.block_of(cell).yx().to_array();
    let find = |triangle: u32, cell: IVec2| {
        let (own, key) = (&rows[triangle], block_key(cell));
        let first = own.partition_point(|piece| block_key(piece.cell) < key);
        let mut in_block = own[first..]
            .iter()
            .take_while(|it| block_key(it.cell) == key);
        let place =
            in_block.position(|piece| cell & !(i32::from(piece.width) - 1) == piece.cell)?;
        Some(rows.starts()[triangle as usize] + (first + place) as u32)
    };
    let mut contacts: Vec<Contact> = Vec::with_capacity(3 * pieces.len());
    let mut touch = |a: u32, b: u32, point: Vec3| {
        if contacts
            .last()
            .is_none_or(|last| (last.0, last.1) != (a, b))
        {
            contacts.push((a, b, point));
        }
    };

    let mut triangle = 0;
    pace.each(pieces.len(), 120, |index| {
        while rows.starts()[triangle as usize + 1] as usize <= index {
            triangle += 1;
        }
        let (piece, width) = (&pieces[index], i32::from(pieces[index].width));
        for (way, axis) in [(IVec2::X, 0), (IVec2::Y, 2)] {
            let line = (piece.cell.dot(way) + width) as f32 * spacing;
            for offset in 0..width {
                if let Some(other) = find(triangle, piece.cell + way * width + way.yx() * offset) {
                    let (from, to) = (piece.centre, pieces[other as usize].centre);
                    let share = (line - from[axis]) / (to[axis] - from[axis]).max(1e-6);
                    touch(index as u32, other, from.lerp(to, share.clamp(0.0, 1.0)));
                }
            }
        }
    })
    .await;

    // A portal may lie exactly on a lattice line, where its own cell may hold no piece of the
    // triangle. So the cells around the point are tried too.
    let piece_at = |triangle: u32, point: Vec3| {
        let nudge = 1e-3 + 4e-7 * point.abs().max_element();
        let around = [
            (0.0, 0.0),
            (1.0, 1.0),
            (-1.0, -1.0),
            (1.0, -1.0),
            (-1.0, 1.0),
        ];
        around.into_iter().find_map(|(x, z)| {
            find(
                triangle,
                grading.cell_at(point + Vec3::new(x, 0.0, z) * nudge),
            )
        })
    };
    let mut shares = Vec::new();
    for Portal { triangles, ends } in &floor.portals {
        let [from, to] = ends[0];
        shares.clear();
        shares.extend([0.0, 1.0].map(f32::to_bits));
        for axis in [0, 2] {
            let lines = (from[axis].min(to[axis]) / spacing).ceil() as i32
                ..=(from[axis].max(to[axis]) / spacing).floor() as i32;
            shares.extend(
                lines
                    .map(|line| (line as f32 * spacing - from[axis]) / (to[axis] - from[axis]))
                    .filter(|share| (0.0..1.0).contains(share))
                    .map(|share| share.abs().to_bits()),
            );
        }
        shares.sort_unstable();
        pace.each(shares.len() - 1, 150, |index| {
            let [start, end] = [shares[index], shares[index + 1]].map(f32::from_bits);
            let share = start.midpoint(end);
            let piece =
                |side: usize| piece_at(triangles[side], ends[side][0].lerp(ends[side][1], share));
            if end - start > 1e-5
                && let Some((a, b)) = piece(0).zip(piece(1))
            {
                touch(a, b, from.lerp(to, share));
            }
        })
        .await;
    }
    contacts
}
