//! Polygons as engines hand them over.

use glam::{Vec3, Vec3Swizzles};

use crate::base::error::{MAX_COORDINATE, Result, check_count, check_vector, invalid};
use crate::base::pace::Pace;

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
    pub(super) fn check(&self, name: &'static str) -> Result<()> {
        check_count(name, self.vertices.len(), MAX_TRIANGLES)?;
        self.check_sizes(name)?;
        // These two scans have no branches, so they are quick. The culprit is sought only if there
        // is one.
        let largest = |vertex: &Vec3| vertex.abs().to_array().map(f32::to_bits).into_iter().max();
        if self.vertices.iter().filter_map(largest).fold(0, u32::max) > MAX_COORDINATE.to_bits() {
            for (index, &vertex) in self.vertices.iter().enumerate() {
                check_vector(format_args!("{name}.vertices[{index}]"), vertex)?;
            }
        }
        let is_stray = |&vertex: &u32| vertex as usize >= self.vertices.len();
        if is_stray(&self.indices.iter().copied().fold(0, u32::max))
            && let Some(index) = self.indices.iter().position(is_stray)
        {
            let problem = format_args!(
                "vertex {} is out of range; there are {}",
                self.indices[index],
                self.vertices.len()
            );
            return Err(invalid(format_args!("{name}.indices[{index}]"), problem));
        }
        let most_corners = self.polygon_sizes.iter().copied().fold(0, u32::max);
        check_count(name, most_corners as usize, MAX_CORNERS as usize)
    }

    /// Checks that the indices make whole polygons, and not too many triangles.
    fn check_sizes(&self, name: &'static str) -> Result<()> {
        let (sizes, index_count) = (self.polygon_sizes, self.indices.len());
        let polygons = if sizes.is_empty() {
            check_count(name, index_count / 3, MAX_TRIANGLES)?;
            if index_count.is_multiple_of(3) {
                return Ok(());
            }
            "triangles".into()
        } else {
            // A plain sum could overflow a 32-bit `usize`.
            let total = |less: u32| {
                let counts = sizes.iter().map(|size| size.saturating_sub(less) as usize);
                counts.fold(0, usize::saturating_add)
            };
            let (corner_count, triangle_count) = (total(0), total(2));
            check_count(name, triangle_count, MAX_TRIANGLES)?;
            if corner_count == index_count {
                return Ok(());
            }
            format!("polygons with {corner_count} corners in all")
        };
        Err(invalid(
            format_args!("{name}.indices"),
            format_args!("{index_count} of them do not make {polygons}"),
        ))
    }

    /// Up to a thousand triangles from all over a mesh that has passed [`Self::check`]. A polygon
    /// gives one, from corners that are far apart.
    pub(super) fn sample(&self) -> Vec<[Vec3; 3]> {
        const SAMPLES: usize = 1000;
        let sizes = self.polygon_sizes;
        let count = if sizes.is_empty() {
            self.indices.len() / 3
        } else {
            sizes.len()
        };
        // An odd stride does not keep to one half of each quad.
        let (stride, mut start) = (count.div_ceil(SAMPLES) | 1, 0);
        let mut triangles = Vec::new();
        for polygon in (0..count).step_by(stride) {
            let size = sizes.get(polygon).map_or(3, |&size| size as usize);
            let corner = |third| self.vertices[self.indices[start + third * size / 3] as usize];
            triangles.extend((size >= 3).then(|| [0, 1, 2].map(corner)));
            start += match sizes.is_empty() {
                true => 3 * stride,
                false => sizes[polygon..].iter().take(stride).sum::<u32>() as usize,
            };
        }
        triangles
    }

    /// A copy of a mesh that has passed [`Self::check`].
    pub(super) fn copy(&self) -> Polygons {
        Polygons {
            vertices: self.vertices.to_vec(),
            indices: self.indices.to_vec(),
            sizes: self.polygon_sizes.to_vec(),
        }
    }
}

/// A valid [`Mesh`] that owns its lists.
pub(super) struct Polygons {
    pub vertices: Vec<Vec3>,
    indices: Vec<u32>,
    sizes: Vec<u32>,
}

impl Polygons {
    /// Cuts every polygon into triangles. One with fewer than three corners gives none.
    pub async fn triangulate(&mut self, pace: &Pace) {
        if self.sizes.is_empty() {
            return;
        }
        let (mut indices, mut rest) = (
            Vec::with_capacity(3 * self.indices.len()),
            &self.indices[..],
        );
        let (mut cutter, mut cut) = (earcut::Earcut::new(), Vec::<u32>::new());
        for size in std::mem::take(&mut self.sizes) {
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
            indices.extend(cut.iter().map(|&corner| corners[corner as usize]));
            pace.spend(50 + 50 * size as usize).await;
        }
        self.indices = indices;
    }

    /// The corners of the triangles, once the mesh has been triangulated.
    pub fn triangles(&self) -> &[[u32; 3]] {
        self.indices.as_chunks().0
    }

    pub fn set_triangles(&mut self, triangles: Vec<[u32; 3]>) {
        self.indices = triangles.into_flattened();
    }

    pub fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles()[triangle].map(|corner| self.vertices[corner as usize])
    }

    pub async fn free(self, pace: &Pace) {
        pace.free(self.vertices).await;
        pace.free(self.indices).await;
    }
}
