//! Reads the meshes of a glTF scene, as text or binary.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{Mat4, Vec3};
use gltf::mesh::Mode;

use super::Geometry;

/// Past this, nodes must be each other's children.
const MAX_NODES: usize = 4_000_000;

pub fn read(path: &Path, bytes: &[u8]) -> Result<Geometry> {
    let file = gltf::Gltf::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))?;
    let buffers = gltf::import_buffers(&file.document, path.parent(), file.blob.clone())
        .context("its buffers cannot be read")?;
    let scene = file
        .default_scene()
        .or(file.scenes().next())
        .context("it has no scene")?;

    let mut geometry = Geometry::default();
    let mut open: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    for _ in 0..MAX_NODES {
        let Some((node, parent)) = open.pop() else {
            break;
        };
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            let reader =
                primitive.reader(|buffer| buffers.get(buffer.index()).map(|data| &data[..]));
            let positions = reader
                .read_positions()
                .context("a mesh has no positions that can be read")?;
            let corners: Vec<u32> = reader.read_indices().map_or_else(
                || (0..positions.len() as u32).collect(),
                |indices| indices.into_u32().collect(),
            );
            let strip = |(index, three): (usize, &[u32])| {
                [three[index % 2], three[1 - index % 2], three[2]]
            };
            let mut triangles: Vec<[u32; 3]> = match primitive.mode() {
                Mode::Triangles => corners.as_chunks().0.to_vec(),
                Mode::TriangleStrip => corners.windows(3).enumerate().map(strip).collect(),
                Mode::TriangleFan => corners
                    .windows(2)
                    .skip(1)
                    .map(|two| [corners[0], two[0], two[1]])
                    .collect(),
                _ => continue,
            };
            // A mirror turns faces inside out.
            if transform.determinant() < 0.0 {
                triangles.iter_mut().for_each(|triangle| triangle.reverse());
            }
            geometry.add(
                positions.map(|position| transform.transform_point3(Vec3::from(position))),
                triangles.into_flattened(),
            )?;
        }
        open.extend(node.children().map(|child| (child, transform)));
    }
    ensure!(open.is_empty(), "its nodes go round in a circle");
    Ok(geometry)
}
