//! Reads the meshes of a glTF scene, as text or binary.

mod buffers;
mod meshopt;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use glam::{Mat4, Quat, Vec3};
use gltf::mesh::Mode;
use gltf::{Accessor, Document, Gltf, Node, Primitive, Semantic};
use hunch::MAX_TRIANGLES;

use super::Geometry;
use buffers::Buffers;

const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// Parses a file, and checks the parts that give its shape. The rest is dropped unchecked, since
/// it may rely on extensions that the `gltf` crate would refuse.
fn parse(bytes: &[u8]) -> Result<Gltf> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes)
        .context("it is neither a GLB file nor glTF's JSON in UTF-8")?;
    let mut root = document.into_json();
    for name in root.extensions_required.drain(..) {
        let is_for_looks = ["_material", "_texture", "_light"].map(|word| name.contains(word));
        match name.as_str() {
            "KHR_draco_mesh_compression" => {
                bail!(
                    "it is compressed with Draco, which Hunch does not read; export it with no compression, or with meshopt"
                )
            }
            INSTANCING | "KHR_mesh_quantization" => {}
            name if meshopt::EXTENSIONS.contains(&name) || is_for_looks.contains(&true) => {}
            name => bail!("it needs the extension {name}, which Hunch does not read"),
        }
    }
    root.animations.clear();
    root.images.clear();
    root.materials.clear();
    root.textures.clear();
    for primitive in root.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.material = None;
    }
    let document = Document::from_json(root)?;
    Ok(Gltf { document, blob })
}

/// The scene's nodes that have a mesh, each with its transform. A skinned mesh is a character, and
/// no part of the level.
fn placed_nodes(file: &Document) -> Result<Vec<(Node<'_>, Mat4)>> {
    let scene = file
        .default_scene()
        .or(file.scenes().next())
        .context("it has no scene")?;
    let mut open: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    let (mut placed, mut seen) = (Vec::new(), vec![false; file.nodes().len()]);
    while let Some((node, parent)) = open.pop() {
        ensure!(
            !std::mem::replace(&mut seen[node.index()], true),
            "node {} is in the scene twice, but nodes must form a tree",
            node.index()
        );
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        open.extend(node.children().map(|child| (child, transform)));
        if node.mesh().is_some() && node.skin().is_none() {
            placed.push((node, transform));
        }
    }
    Ok(placed)
}

/// The copies of a node's mesh. A node without the extension has one, with no accessors.
struct Instances<'a> {
    count: usize,
    translations: Option<Accessor<'a>>,
    rotations: Option<Accessor<'a>>,
    scales: Option<Accessor<'a>>,
}

impl<'a> Instances<'a> {
    fn new(file: &'a Document, node: &Node) -> Result<Self> {
        let mut instances = Self {
            count: 1,
            translations: None,
            rotations: None,
            scales: None,
        };
        let attributes =
            (node.extension_value(INSTANCING)).and_then(|it| it["attributes"].as_object());
        for (order, (name, index)) in attributes.into_iter().flatten().enumerate() {
            let accessor = (index.as_u64())
                .and_then(|index| file.accessors().nth(index as usize))
                .with_context(|| format!("its instances' {name} is no accessor"))?;
            ensure!(
                order == 0 || accessor.count() == instances.count,
                "its instances' attributes differ in length"
            );
            instances.count = accessor.count();
            match name.as_str() {
                "TRANSLATION" => instances.translations = Some(accessor),
                "ROTATION" => instances.rotations = Some(accessor),
                "SCALE" => instances.scales = Some(accessor),
                _ => {}
            }
        }
        Ok(instances)
    }

    fn transforms(&self, buffers: &Buffers) -> Result<Vec<Mat4>> {
        let vectors = |accessor: &Option<Accessor>, default| match accessor {
            Some(accessor) => buffers.floats::<3>(accessor),
            None => Some(vec![[default; 3]; self.count]),
        };
        let rotations = match &self.rotations {
            Some(accessor) => buffers.floats::<4>(accessor),
            None => Some(vec![Quat::IDENTITY.to_array(); self.count]),
        };
        let ((translations, scales), rotations) = (vectors(&self.translations, 0.0))
            .zip(vectors(&self.scales, 1.0))
            .zip(rotations)
            .context("a mesh has instances that cannot be read")?;
        let transform = |index: usize| {
            // A quantized rotation is not quite of unit length.
            let rotation = Quat::from_array(rotations[index]).normalize();
            let [scale, translation] = [scales[index], translations[index]].map(Vec3::from);
            Mat4::from_scale_rotation_translation(scale, rotation, translation)
        };
        Ok((0..self.count).map(transform).collect())
    }
}

/// A node's primitives that are made of triangles, and not of points or lines.
fn surfaces<'a>(node: &Node<'a>) -> impl Iterator<Item = Primitive<'a>> {
    let modes = [Mode::Triangles, Mode::TriangleStrip, Mode::TriangleFan];
    let primitives = node.mesh().into_iter().flat_map(|mesh| mesh.primitives());
    primitives.filter(move |primitive| modes.contains(&primitive.mode()))
}

/// Refuses too large a scene from the counts that it states, before any buffer is read. A sparse
/// accessor or an instance costs the file next to nothing.
fn check_size(file: &Document, placed: &[(Node, Mat4)]) -> Result<()> {
    let (mut primitives, mut vertices, mut triangles) = (0, 0_usize, 0_usize);
    for (node, _) in placed {
        let copies = Instances::new(file, node)?.count.max(1);
        primitives += node.mesh().map_or(0, |mesh| mesh.primitives().len());
        ensure!(
            primitives <= MAX_TRIANGLES,
            "it has more than the limit of {MAX_TRIANGLES} primitives"
        );
        for primitive in surfaces(node) {
            let positions = (primitive.get(&Semantic::Positions)).map_or(0, |it| it.count());
            let corners = primitive.indices().map_or(positions, |it| it.count());
            let faces = match primitive.mode() {
                Mode::Triangles => corners / 3,
                _ => corners.saturating_sub(2),
            };
            vertices = vertices.saturating_add(copies.saturating_mul(positions.max(1)));
            triangles = triangles.saturating_add(copies.saturating_mul(faces));
            Geometry::check_size(vertices.max(triangles))?;
        }
    }
    Ok(())
}

fn shape(primitive: &Primitive, buffers: &Buffers) -> Result<Geometry> {
    let positions = (primitive.get(&Semantic::Positions))
        .and_then(|accessor| buffers.floats::<3>(&accessor))
        .context("a mesh has no positions of three numbers that can be read")?;
    let corners: Vec<u32> = match primitive.indices() {
        None => (0..positions.len() as u32).collect(),
        Some(_) => (primitive
            .reader(|buffer| buffers.get(&buffer))
            .read_indices())
        .context("a mesh has indices that cannot be read")?
        .into_u32()
        .collect(),
    };
    let strip =
        |(index, three): (usize, &[u32])| [three[index % 2], three[1 - index % 2], three[2]];
    let triangles: Vec<[u32; 3]> = match primitive.mode() {
        Mode::TriangleStrip => corners.windows(3).enumerate().map(strip).collect(),
        Mode::TriangleFan => corners
            .windows(2)
            .skip(1)
            .map(|two| [corners[0], two[0], two[1]])
            .collect(),
        _ => corners.as_chunks().0.to_vec(),
    };
    Ok(Geometry {
        vertices: positions.into_iter().map(Vec3::from).collect(),
        indices: triangles.into_flattened(),
    })
}

pub fn read(path: &Path, bytes: &[u8]) -> Result<Geometry> {
    let Gltf { document, blob } = parse(bytes)?;
    let placed = placed_nodes(&document)?;
    check_size(&document, &placed)?;
    let buffers = Buffers::load(path, &document, blob).context("its buffers cannot be read")?;

    let mut geometry = Geometry::default();
    for (node, placement) in placed {
        if surfaces(&node).next().is_none() {
            continue;
        }
        let instances = Instances::new(&document, &node)?.transforms(&buffers)?;
        for primitive in surfaces(&node) {
            let shape = shape(&primitive, &buffers)?;
            for transform in instances.iter().map(|&instance| placement * instance) {
                // A mirroring transform reverses the winding, which would turn faces inside out.
                let is_mirrored = transform.determinant() < 0.0;
                let wind = |&[a, b, c]: &[u32; 3]| if is_mirrored { [c, b, a] } else { [a, b, c] };
                geometry.add(
                    (shape.vertices.iter()).map(|&at| transform.transform_point3(at)),
                    shape.indices.as_chunks().0.iter().flat_map(wind),
                )?;
            }
        }
    }
    Ok(geometry)
}
