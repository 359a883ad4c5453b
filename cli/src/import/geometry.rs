//! Triangles, whatever file they came from.

use anyhow::{Result, ensure};
use glam::Vec3;
use hunch::{MAX_COORDINATE, MAX_TRIANGLES, Mesh};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Up {
    Y,
    Z,
}

/// Triangles that wind anticlockwise, seen from outside.
#[derive(Clone, Debug, Default)]
pub struct Geometry {
    pub vertices: Vec<Vec3>,
    pub indices: Vec<u32>,
}

impl Geometry {
    /// Adds triangles whose indices count from the first of `vertices`.
    pub fn add(
        &mut self,
        vertices: impl IntoIterator<Item = Vec3>,
        indices: impl IntoIterator<Item = u32>,
    ) -> Result<()> {
        let first = self.vertices.len();
        self.vertices.extend(vertices);
        for index in indices {
            ensure!(
                (index as usize) < self.vertices.len() - first,
                "a face uses vertex {index}, which is not there"
            );
            self.indices.push(first as u32 + index);
        }
        Self::check_size(self.vertices.len().max(self.indices.len() / 3))
    }

    /// Refuses too many triangles or vertices.
    pub fn check_size(count: usize) -> Result<()> {
        ensure!(
            count <= MAX_TRIANGLES,
            "it has more than the limit of {MAX_TRIANGLES} triangles or vertices"
        );
        Ok(())
    }

    /// Converts the geometry to metres, with Y up.
    pub fn convert(mut self, scale: f32, up: Up) -> Result<Self> {
        ensure!(scale > 0.0, "--scale must be above 0, but is {scale}");
        ensure!(!self.indices.is_empty(), "it has no faces");
        for vertex in &mut self.vertices {
            *vertex = scale
                * match up {
                    Up::Y => *vertex,
                    Up::Z => Vec3::new(vertex.x, vertex.z, -vertex.y),
                };
            ensure!(
                vertex.abs().cmple(Vec3::splat(MAX_COORDINATE)).all(),
                "the vertex {vertex} is not within {MAX_COORDINATE} m of the origin"
            );
        }
        Ok(self)
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.indices
            .as_chunks()
            .0
            .iter()
            .map(|corners: &[u32; 3]| corners.map(|corner| self.vertices[corner as usize]))
    }

    pub fn mesh(&self) -> Mesh<'_> {
        Mesh {
            vertices: &self.vertices,
            indices: &self.indices,
            polygon_sizes: &[],
        }
    }
}
