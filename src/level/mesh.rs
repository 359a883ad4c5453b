//! Polygons as engines hand them over.

use glam::{Vec3, Vec3Swizzles};

use crate::base::error::{Result, check_count, check_vector, invalid};

/// The most triangles in a navmesh or a set of occluders, and the most vertices.
pub const MAX_TRIANGLES: usize = 4_000_000;

/// The most corners that one polygon may have.
const MAX_CORNERS: u32 = 4096;

/// Polygons of either winding, in metres with Y up. The default is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mesh<'a> {
    /// The polygons' corners. The same position may appear more than once.
    pub vertices: &'a [Vec3],
    /// Each polygon's corners in turn, as indices into the vertices.
    pub indices: &'a [u32],
    /// The number of corners of each polygon, or empty if they are all triangles.
    pub polygon_sizes: &'a [u32],
}

impl Mesh<'_> {
    /// Validates the mesh, and cuts it into triangles of vertex indices. A polygon with fewer than
    /// three corners gives none.
    pub(super) fn indexed_triangles(&self, name: &'static str) -> Result<Vec<[u32; 3]>> {
        check_count(name, self.vertices.len(), MAX_TRIANGLES)?;
        let corner_count: usize = self.polygon_sizes.iter().map(|&size| size as usize).sum();
        let is_all_triangles = self.polygon_sizes.is_empty();
        let triangle_count = self
            .polygon_sizes
            .iter()
            .map(|&size| size.saturating_sub(2) as usize)
            .sum();
        check_count(
            name,
            if is_all_triangles {
                self.indices.len() / 3
            } else {
                triangle_count
            },
            MAX_TRIANGLES,
        )?;
        if if is_all_triangles {
            !self.indices.len().is_multiple_of(3)
        } else {
            corner_count != self.indices.len()
        } {
            let polygons = if is_all_triangles {
                "triangles".into()
            } else {
                format!("polygons with {corner_count} corners in all")
            };
            return Err(invalid(
                format_args!("{name}.indices"),
                format_args!("{} of them do not make {polygons}", self.indices.len()),
            ));
        }
        for (index, &vertex) in self.vertices.iter().enumerate() {
            check_vector(format_args!("{name}.vertices[{index}]"), vertex)?;
        }
        if let Some(index) = self
            .indices
            .iter()
            .position(|&vertex| vertex as usize >= self.vertices.len())
        {
            let problem = format_args!(
                "vertex {} is out of range; there are {}",
                self.indices[index],
                self.vertices.len()
            );
            return Err(invalid(format_args!("{name}.indices[{index}]"), problem));
        }
        if is_all_triangles {
            return Ok(self.indices.as_chunks().0.to_vec());
        }

        let (mut triangles, mut rest) = (Vec::new(), self.indices);
        let (mut cutter, mut cut) = (earcut::Earcut::new(), Vec::<u32>::new());
        for &size in self.polygon_sizes {
            check_count(name, size as usize, MAX_CORNERS as usize)?;
            let corners;
            (corners, rest) = rest.split_at(size as usize);
            let points = || {
                corners.iter().map(|&corner| {
                    self.vertices[corner as usize] - self.vertices[corners[0] as usize]
                })
            };
            let normal = points()
                .zip(points().skip(1))
                .map(|(a, b)| a.cross(b))
                .sum::<Vec3>()
                .abs();
            let flatten = |point: Vec3| {
                [point.yz(), point.xz(), point.xy()][normal.max_position()]
                    .to_array()
                    .map(f64::from)
            };
            cutter.earcut(points().map(flatten), &[], &mut cut);
            // A polygon with no area gives no triangles. One is added, so that the level's notes
            // report it as a sliver.
            if cut.is_empty() && size >= 3 {
                cut.extend([0, 1, 2]);
            }
            triangles.extend(
                cut.as_chunks()
                    .0
                    .iter()
                    .map(|triangle: &[u32; 3]| triangle.map(|corner| corners[corner as usize])),
            );
        }
        Ok(triangles)
    }

    pub(super) fn triangles(&self, name: &'static str) -> Result<Vec<[Vec3; 3]>> {
        Ok(self
            .indexed_triangles(name)?
            .iter()
            .map(|triangle| triangle.map(|corner| self.vertices[corner as usize]))
            .collect())
    }
}
