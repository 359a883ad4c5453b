//! Quake 3's curved surfaces: grids of biquadratic Bézier patches.

use anyhow::Result;
use glam::Vec3;

use crate::import::Geometry;

/// How far the triangles may stray from the curve, in units, and the most strips across one patch.
const TOLERANCE: f32 = 2.0;
const MAX_STRIPS: f32 = 8.0;

fn curve([start, control, end]: [Vec3; 3], share: f32) -> Vec3 {
    (start.lerp(control, share)).lerp(control.lerp(end, share), share)
}

/// How many straight pieces keep every one of some curves within the tolerance.
fn strips(curves: [[Vec3; 3]; 3]) -> u32 {
    let bulge = |[start, control, end]: [Vec3; 3]| control.distance(start.midpoint(end)) / 2.0;
    let bulge = curves.map(bulge).into_iter().fold(0.0, f32::max);
    // Twice the pieces stray a quarter as far.
    (bulge / TOLERANCE).sqrt().ceil().clamp(1.0, MAX_STRIPS) as u32
}

/// The triangles of a surface whose control points are in rows of `width`. Neighbouring patches
/// share a row or a column.
pub fn triangles(controls: &[Vec3], width: usize) -> Result<Geometry> {
    let mut geometry = Geometry::default();
    for row in (2..controls.len() / width).step_by(2) {
        for column in (2..width).step_by(2) {
            let rows = [2, 1, 0]
                .map(|up| [2, 1, 0].map(|left| controls[(row - up) * width + column - left]));
            let columns = [0, 1, 2].map(|column| rows.map(|row| row[column]));
            let (across, down) = (strips(rows), strips(columns));
            let vertices = (0..=down).flat_map(|y| {
                let line = columns.map(|column| curve(column, y as f32 / down as f32));
                (0..=across).map(move |x| curve(line, x as f32 / across as f32))
            });
            let quads = (0..down).flat_map(|y| (0..across).map(move |x| y * (across + 1) + x));
            let indices = quads
                .flat_map(|at| [0, 1, across + 2, 0, across + 2, across + 1].map(|step| at + step));
            geometry.add(vertices, indices)?;
        }
    }
    Ok(geometry)
}
