//! Bakes a navmesh from geometry, tile by tile, with rerecast: a port of Mikko Mononen's Recast.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::{IVec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use rerecast::{Aabb3d, AreaType, BuildContoursFlags, DetailNavmesh, HeightfieldBuilder, TriMesh};

use super::geometry::{Geometry, bounds};
use crate::progress::Progress;

/// The size of a voxel, in metres, and of a tile, in voxels.
const VOXEL_WIDTH: f32 = 0.125;
const VOXEL_HEIGHT: f32 = 0.0625;
const TILE_VOXELS: u16 = 256;

/// The largest level that is baked, in metres. Recast counts heights in 16 bits.
const MAX_WIDTH: f32 = 4000.0;
const MAX_HEIGHT: f32 = 4000.0;

/// A triangle is copied into each tile under its bounding box, and even a small one can touch four.
/// This is the limit on all the copies beyond four for each triangle.
const MAX_EXTRA_COPIES: i32 = 250_000;

/// Who the navmesh is for.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct Walker {
    /// Geometry: half a guard's width [default: 0.3]
    #[arg(long, value_name = "METRES")]
    radius: Option<f32>,
    /// Geometry: the headroom that a guard needs [default: 1.7]
    #[arg(long, value_name = "METRES")]
    height: Option<f32>,
    /// Geometry: the highest step that a guard can take [default: 0.9, or 0.6 for Quake]
    #[arg(long, value_name = "METRES")]
    pub climb: Option<f32>,
}

impl Walker {
    /// The guard's radius, height and climb, in voxels.
    fn in_voxels(&self, climb: f32) -> Result<[u16; 3]> {
        let (radius, height) = (self.radius.unwrap_or(0.3), self.height.unwrap_or(1.7));
        ensure!(
            (0.0..=5.0).contains(&radius),
            "--radius must be from 0 to 5, but is {radius}"
        );
        ensure!(
            (0.2..=10.0).contains(&height),
            "--height must be from 0.2 to 10, but is {height}"
        );
        ensure!(
            (0.0..=2.0).contains(&climb),
            "--climb must be from 0 to 2, but is {climb}"
        );
        Ok([
            (radius / VOXEL_WIDTH).round(),
            (height / VOXEL_HEIGHT).ceil(),
            (climb / VOXEL_HEIGHT).floor(),
        ]
        .map(|voxels| voxels as u16))
    }
}

/// The steepest floor that a guard walks on, in radians.
pub const MAX_SLOPE: f32 = 46_f32.to_radians();

const TILE_WIDTH: f32 = TILE_VOXELS as f32 * VOXEL_WIDTH;

/// Geometry that is sorted into Recast's tiles, and is within the limits.
pub struct Tiles {
    triangles: BTreeMap<[i32; 2], Vec<[Vec3; 3]>>,
    /// The geometry's lowest corner and its size.
    low: Vec3,
    size: Vec3,
    walker: [u16; 3],
}

impl Tiles {
    pub fn new(solid: &Geometry, walker: &Walker, climb: f32) -> Result<Self> {
        let walker = walker.in_voxels(climb)?;
        let (low, high) = bounds(&solid.vertices);
        let size = high - low;
        ensure!(
            size.xz().max_element() <= MAX_WIDTH && size.y <= MAX_HEIGHT,
            "it is {size:.0} m across, and the limit is {MAX_WIDTH} m; does it need --scale?"
        );
        ensure!(
            solid.triangles().any(is_floor),
            "it has no floor, since none of its faces points up; does it need --up, or its faces flipped?"
        );

        let margin = f32::from(border(walker[0])) * VOXEL_WIDTH;
        let mut triangles: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut extra_copies = 0;
        for triangle in solid.triangles() {
            let (from, to) = bounds(&triangle);
            let [from, to] = [from - margin, to + margin].map(|corner| {
                ((corner - low).xz() / TILE_WIDTH)
                    .floor()
                    .as_ivec2()
                    .max(IVec2::ZERO)
            });
            extra_copies += ((to - from + 1).element_product() - 4).max(0);
            ensure!(
                extra_copies <= MAX_EXTRA_COPIES,
                "its large faces cover more than the limit of {MAX_EXTRA_COPIES} tiles of {TILE_WIDTH} m; does it need --scale?"
            );
            for (x, z) in (from.x..=to.x).flat_map(|x| (from.y..=to.y).map(move |z| (x, z))) {
                triangles.entry([x, z]).or_default().push(triangle);
            }
        }
        Ok(Self {
            triangles,
            low,
            size,
            walker,
        })
    }

    /// Bakes the navmesh, and keeps the polygons whose middles pass `is_in_play`.
    pub fn navmesh(self, is_in_play: impl Fn(Vec3) -> bool) -> Result<Geometry> {
        let progress = Progress::new("Baking the navmesh", self.triangles.len());
        let bake = |(&[x, z], triangles): (&[i32; 2], &Vec<[Vec3; 3]>)| {
            let corner = self.low + Vec3::new(x as f32, 0.0, z as f32) * TILE_WIDTH;
            let size = Vec3::new(TILE_WIDTH, self.size.y + 1.0, TILE_WIDTH);
            let tile = tile_or_quarters(triangles, corner, size, self.walker);
            progress.advance();
            tile
        };
        let tiles: Result<Vec<_>> = self.triangles.par_iter().map(bake).collect();
        let mut navmesh = Geometry::default();
        for tile in tiles?.concat() {
            for part in &tile.meshes {
                let vertices = tile
                    .vertices
                    .iter()
                    .skip(part.base_vertex_index as usize)
                    .take(part.vertex_count as usize);
                let triangles = tile
                    .triangles
                    .iter()
                    .skip(part.base_triangle_index as usize)
                    .take(part.triangle_count as usize);
                // Recast rounds floors up, and then lifts them by a voxel.
                let lowered =
                    vertices.map(|vertex| Vec3::from(vertex.to_array()) - Vec3::Y * VOXEL_HEIGHT);
                if is_in_play(lowered.clone().sum::<Vec3>() / lowered.len() as f32) {
                    navmesh.add(lowered, triangles.flatten().map(|&corner| corner.into()))?;
                }
            }
        }
        ensure!(
            !navmesh.indices.is_empty(),
            "it has no floor that a guard could walk on; it is {:.1} m across, so does it need --scale or --up?",
            self.size
        );
        Ok(navmesh)
    }
}

fn is_floor([a, b, c]: [Vec3; 3]) -> bool {
    (b - a).cross(c - a).normalize_or_zero().y > MAX_SLOPE.cos()
}

/// The width in voxels of the border that Recast needs around a tile.
fn border(radius: u16) -> u16 {
    radius + 3
}

/// Builds a tile, or its four quarters if that fails. rerecast cannot triangulate a region that has
/// a hole, and smaller tiles have different regions.
fn tile_or_quarters(
    triangles: &[[Vec3; 3]],
    corner: Vec3,
    size: Vec3,
    walker: [u16; 3],
) -> Result<Vec<DetailNavmesh>> {
    let margin = Vec3::new(1.0, 0.0, 1.0) * f32::from(border(walker[0])) * VOXEL_WIDTH;
    let aabb = Aabb3d {
        min: (corner - margin).to_array().into(),
        max: (corner + size + margin).to_array().into(),
    };
    let whole = tile(triangles, aabb, walker)
        .with_context(|| format!("Recast fails near X {:.0}, Z {:.0}", corner.x, corner.z));
    if whole.is_ok() || size.x <= 8.0 * VOXEL_WIDTH {
        return whole.map(|tile| vec![tile]);
    }
    let half = size * Vec3::new(0.5, 1.0, 0.5);
    let quarter = |offset: Vec3| tile_or_quarters(triangles, corner + offset * half, half, walker);
    let quarters: Result<Vec<_>> = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::X + Vec3::Z]
        .into_iter()
        .map(quarter)
        .collect();
    Ok(quarters?.concat())
}

fn tile(
    triangles: &[[Vec3; 3]],
    aabb: Aabb3d,
    [radius, height, climb]: [u16; 3],
) -> Result<DetailNavmesh> {
    let mut mesh = TriMesh {
        vertices: triangles
            .as_flattened()
            .iter()
            .map(|vertex| vertex.to_array().into())
            .collect(),
        indices: (0..triangles.len() as u32)
            .map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner).into())
            .collect(),
        area_types: vec![AreaType::NOT_WALKABLE; triangles.len()],
    };
    mesh.mark_walkable_triangles(MAX_SLOPE);
    let mut field = HeightfieldBuilder {
        aabb,
        cell_size: VOXEL_WIDTH,
        cell_height: VOXEL_HEIGHT,
    }
    .build()?;
    field.populate_from_trimesh(mesh, height, climb)?;
    let mut compact = field.into_compact(height, climb)?;
    compact.erode_walkable_area(radius);
    compact.build_distance_field();
    // Scraps of under 2 m², such as table tops, are left out.
    compact.build_regions(border(radius), 128, 1600)?;
    let outlines = compact.build_contours(1.3, 64, BuildContoursFlags::default());
    for outline in &outlines.contours {
        let corners = || outline.vertices.iter().map(|vertex| vertex.0.as_ivec3());
        let area: i32 = corners()
            .zip(corners().cycle().skip(1))
            .map(|(a, b)| b.x * a.z - a.x * b.z)
            .sum();
        ensure!(
            area >= 0
                || outlines
                    .contours
                    .iter()
                    .filter(|other| other.region == outline.region)
                    .count()
                    == 1,
            "a region has a hole"
        );
    }
    let polygons = outlines.into_polygon_mesh(6)?;
    Ok(DetailNavmesh::new(
        &polygons,
        &compact,
        8.0 * VOXEL_WIDTH,
        2.0 * VOXEL_HEIGHT,
    )?)
}
