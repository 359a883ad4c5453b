//! Reads Wavefront OBJ.

use std::cell::Cell;
use std::io::{BufRead, Read};

use anyhow::{Result, anyhow, ensure};
use earcut::Earcut;
use glam::Vec3;

use super::geometry::{Geometry, fan};

/// The most corners of a concave face. The time to cut one up can grow with their square.
const MAX_CONCAVE_CORNERS: usize = 4096;

/// A reader that counts the lines taken from it, because tobj's errors give no line number.
struct Counted<'a> {
    rest: &'a [u8],
    lines: &'a Cell<usize>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.rest.read(buffer)
    }
}

impl BufRead for Counted<'_> {
    fn fill_buf(&mut self) -> std::io::Result<&[u8]> {
        Ok(self.rest)
    }

    fn consume(&mut self, amount: usize) {
        self.rest.consume(amount);
        self.lines.set(self.lines.get() + usize::from(amount > 0));
    }
}

/// Refuses too many vertices or triangles from a count of lines and words, which is far quicker
/// than parsing them.
fn check_size(bytes: &[u8]) -> Result<()> {
    let (mut vertices, mut triangles) = (0, 0);
    for line in bytes.split(|&byte| byte == b'\n' || byte == b'\r') {
        match line.trim_ascii() {
            [b'v' | b'V', b' ' | b'\t', ..] => vertices += 1,
            [b'f' | b'F', b' ' | b'\t', corners @ ..] => {
                let corners = corners.split(u8::is_ascii_whitespace);
                let count = corners.filter(|word| !matches!(*word, [] | b"\\")).count();
                triangles += count.saturating_sub(2);
            }
            _ => {}
        }
        Geometry::check_size(triangles.max(vertices))?;
    }
    Ok(())
}

/// Joins each face that goes on after a backslash, as Rhino writes long ones. Blank lines keep the
/// later lines' numbers.
fn join_lines(text: &str) -> String {
    let (mut joined, mut pending) = (String::with_capacity(text.len()), 0);
    for line in text.lines() {
        match line.trim_end().strip_suffix('\\') {
            Some(start) if pending > 0 || line.starts_with("f ") => {
                joined.extend([start, " "]);
                pending += 1;
            }
            _ => {
                joined.push_str(line);
                joined.extend(std::iter::repeat_n('\n', 1 + std::mem::take(&mut pending)));
            }
        }
    }
    joined
}

/// Cuts a face into triangles that wind as it does, as indices of its corners.
fn cut(corners: &[Vec3]) -> Result<Vec<[u32; 3]>> {
    let normal_of = |triangle: [u32; 3]| {
        let [a, b, c] = triangle.map(|corner| corners[corner as usize]);
        (b - a).cross(c - a)
    };
    let mut triangles: Vec<_> = fan(corners.len()).collect();
    let normal: Vec3 = triangles.iter().copied().map(normal_of).sum();
    let is_reversed = |triangle: &[u32; 3]| normal_of(*triangle).dot(normal) < 0.0;
    // A fan covers just the face unless one of its triangles folds back.
    if !triangles.iter().any(is_reversed) {
        return Ok(triangles);
    }
    ensure!(
        corners.len() <= MAX_CONCAVE_CORNERS,
        "the concave face at {} has more than the limit of {MAX_CONCAVE_CORNERS} corners",
        corners[0]
    );
    let dropped = normal.abs().max_position();
    let flatten = |corner: &Vec3| [1, 2].map(|axis| f64::from(corner[(dropped + axis) % 3]));
    let mut indices = Vec::new();
    Earcut::new().earcut(corners.iter().map(flatten), &[], &mut indices);
    triangles = indices.as_chunks().0.to_vec();
    for triangle in triangles.iter_mut().filter(|it| is_reversed(it)) {
        triangle.reverse();
    }
    Ok(triangles)
}

pub fn read(bytes: &[u8]) -> Result<Geometry> {
    // Names and comments are not read, so their encoding does not matter.
    let (text, _) = hunch_tools::text::decode_lossily(bytes);
    check_size(text.as_bytes())?;
    let mut text = hunch_tools::text::plain(&text);
    // tobj passes over a keyword that it does not know, which would silently lose a `V` or an `F`.
    text.make_ascii_lowercase();
    let text = join_lines(&text);
    let options = tobj::LoadOptions {
        // tobj would cut every face into a fan, which is wrong for a concave one.
        triangulate: false,
        ignore_points: true,
        ignore_lines: true,
        single_index: false,
    };
    let lines = Cell::new(0);
    let no_materials = |_: &_| Err(tobj::LoadError::OpenFileFailed);
    let (models, _) = tobj::load_obj_buf(
        &mut Counted {
            rest: text.as_bytes(),
            lines: &lines,
        },
        &options,
        no_materials,
    )
    .map_err(|error| match error {
        tobj::LoadError::FaceVertexOutOfBounds => anyhow!(
            "a face at or before line {} uses a vertex that is not there",
            lines.get()
        ),
        _ => anyhow!("line {}: {error}", lines.get()),
    })?;
    let mut geometry = Geometry::default();
    for tobj::Model { mesh, .. } in models {
        let vertices = mesh.positions.as_chunks().0.iter().copied();
        let vertices: Vec<Vec3> = vertices.map(Vec3::from_array).collect();
        let (mut indices, mut rest) = (Vec::new(), &mesh.indices[..]);
        for &corner_count in &mesh.face_arities {
            let face;
            (face, rest) = rest.split_at(corner_count as usize);
            let corners = Vec::from_iter(face.iter().map(|&index| vertices[index as usize]));
            let triangles = cut(&corners)?.into_flattened();
            indices.extend(triangles.into_iter().map(|corner| face[corner as usize]));
        }
        // tobj gives no arities if all the faces are triangles.
        indices.extend(rest);
        geometry.add(vertices, indices)?;
    }
    Ok(geometry)
}
