//! Triangles, whatever file they came from.

use anyhow::{Result, ensure};
use glam::Vec3;
use hunch::{MAX_COORDINATE, MAX_TRIANGLES, Mesh};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Up {
    Y,
    Z,
}

/// A file's unit and up axis.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    /// Metres in one unit.
    pub scale: f32,
    pub up: Up,
}

impl Space {
    pub const HUNCH: Self = Self {
        scale: 1.0,
        up: Up::Y,
    };

    pub fn to_hunch(self, point: Vec3) -> Vec3 {
        match self.up {
            Up::Y => point * self.scale,
            Up::Z => Vec3::new(point.x, point.z, -point.y) * self.scale,
        }
    }

    pub fn to_file(self, point: Vec3) -> Vec3 {
        match self.up {
            Up::Y => point / self.scale,
            Up::Z => Vec3::new(point.x, -point.z, point.y) / self.scale,
        }
    }
}

/// The lowest and the highest corner of the box round some points.
pub fn bounds(points: &[Vec3]) -> (Vec3, Vec3) {
    points
        .iter()
        .fold((Vec3::MAX, Vec3::MIN), |(low, high), &point| {
            (low.min(point), high.max(point))
        })
}

/// The triangles of a convex polygon, as indices of its corners.
pub fn fan(corner_count: usize) -> impl Iterator<Item = [u32; 3]> {
    (2..corner_count as u32).map(|corner| [0, corner - 1, corner])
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

    /// Adds a convex polygon.
    pub fn add_convex(&mut self, corners: &[Vec3]) -> Result<()> {
        self.add(corners.iter().copied(), fan(corners.len()).flatten())
    }

    /// Refuses too many triangles or vertices.
    pub fn check_size(count: usize) -> Result<()> {
        ensure!(
            count <= MAX_TRIANGLES,
            "it has more than the limit of {MAX_TRIANGLES} triangles or vertices"
        );
        Ok(())
    }

    /// Converts the geometry from `space` to metres, with Y up.
    pub fn convert(mut self, space: Space) -> Result<Self> {
        for vertex in &mut self.vertices {
            *vertex = space.to_hunch(*vertex);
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
