//! Reads Wavefront OBJ.

use std::cell::Cell;
use std::io::{BufRead, Read};

use anyhow::{Result, anyhow};
use glam::Vec3;

use super::Geometry;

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

pub fn read(text: &str) -> Result<Geometry> {
    // tobj passes over a keyword that it does not know, which would silently lose a `V` or an `F`.
    let text = super::lines::plain(text).to_ascii_lowercase();
    let options = tobj::LoadOptions {
        triangulate: true,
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
    for model in models {
        geometry.add(
            model
                .mesh
                .positions
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(Vec3::from_array),
            model.mesh.indices,
        )?;
    }
    Ok(geometry)
}
