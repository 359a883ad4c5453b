//! Reads the meshes of a glTF scene, as text or binary.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{Mat4, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::{Data, Source};
use gltf::mesh::Mode;
use gltf::{Gltf, Semantic};
use hunch::MAX_TRIANGLES;

use super::{Geometry, MAX_FILE_SIZE};

/// The file that a buffer's URI names.
fn file_name(uri: &str) -> Result<String> {
    let uri = uri
        .trim_start_matches("file://")
        .trim_start_matches("file:");
    Ok(urlencoding::decode(uri)
        .context("its name is not UTF-8")?
        .into())
}

/// Loads the file's buffers within the size limit. The `gltf` crate's own loader would read files
/// of any size.
fn buffers(path: &Path, file: &mut Gltf) -> Result<Vec<Vec<u8>>> {
    let external = |uri| {
        let path = path.with_file_name(file_name(uri)?);
        ensure!(path.metadata()?.is_file(), "it is not a plain file");
        super::read(&path)
    };
    let (mut buffers, mut size) = (Vec::new(), 0);
    for buffer in file.document.buffers() {
        let bytes = match buffer.source() {
            Source::Uri(uri) if !uri.starts_with("data:") => {
                external(uri).with_context(|| uri.to_owned())?
            }
            source => Data::from_source_and_blob(source, None, &mut file.blob)?.0,
        };
        size += bytes.len() as u64;
        ensure!(
            size <= MAX_FILE_SIZE,
            "together they have more than the limit of {MAX_FILE_SIZE} bytes"
        );
        buffers.push(bytes);
    }
    Ok(buffers)
}

pub fn read(path: &Path, bytes: &[u8]) -> Result<Geometry> {
    let mut file = Gltf::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))?;
    let buffers = buffers(path, &mut file).context("its buffers cannot be read")?;
    let scene = file
        .default_scene()
        .or(file.scenes().next())
        .context("it has no scene")?;

    let mut geometry = Geometry::default();
    let mut open: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    let (mut seen, mut primitive_count) = (vec![false; file.nodes().len()], 0);
    while let Some((node, parent)) = open.pop() {
        ensure!(
            !std::mem::replace(&mut seen[node.index()], true),
            "node {} is in the scene twice, but nodes must form a tree",
            node.index()
        );
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            primitive_count += 1;
            ensure!(
                primitive_count <= MAX_TRIANGLES,
                "it has more than the limit of {MAX_TRIANGLES} primitives"
            );
            let corners_per_triangle = match primitive.mode() {
                Mode::Triangles => 3,
                Mode::TriangleStrip | Mode::TriangleFan => 1,
                _ => continue,
            };
            let vertices = primitive
                .get(&Semantic::Positions)
                .filter(|it| (it.data_type(), it.dimensions()) == (DataType::F32, Dimensions::Vec3))
                .context("a mesh has no positions of three floats")?;
            // The size is checked before reading, because a sparse accessor can claim any count
            // with no bytes to back it.
            let corner_count = primitive.indices().map_or(0, |indices| indices.count());
            Geometry::check_size(vertices.count().max(corner_count / corners_per_triangle))?;
            let reader =
                primitive.reader(|buffer| buffers.get(buffer.index()).map(|data| &data[..]));
            let positions = reader
                .read_positions()
                .context("a mesh has no positions that can be read")?;
            let corners: Vec<u32> = match primitive.indices() {
                None => (0..positions.len() as u32).collect(),
                Some(_) => reader
                    .read_indices()
                    .context("a mesh has indices that cannot be read")?
                    .into_u32()
                    .collect(),
            };
            let strip = |(index, three): (usize, &[u32])| {
                [three[index % 2], three[1 - index % 2], three[2]]
            };
            let mut triangles: Vec<[u32; 3]> = match primitive.mode() {
                Mode::TriangleStrip => corners.windows(3).enumerate().map(strip).collect(),
                Mode::TriangleFan => corners
                    .windows(2)
                    .skip(1)
                    .map(|two| [corners[0], two[0], two[1]])
                    .collect(),
                _ => corners.as_chunks().0.to_vec(),
            };
            // A mirroring transform reverses the winding, which would turn faces inside out.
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
    Ok(geometry)
}
