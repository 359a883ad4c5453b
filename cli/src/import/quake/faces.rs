//! Reads the solid faces of a Quake or Quake 2 level.

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use hunch::MAX_TRIANGLES;
use qbsp::data::LumpEntry;
use qbsp::data::models::BspFace;
use qbsp::data::texture::BspSurfaceFlags;
use qbsp::reader::{BspByteReader, BspParseContext};
use qbsp::{BspData, read_lump};

use super::Game;
use super::entities::Entities;
use crate::import::{Geometry, Scene};

/// Parses only the lumps that give the level's shape, and also returns the texture lump's bytes.
///
/// `BspData::parse` is avoided because it reads every lump, and allocates whatever the counts in
/// them ask for.
fn parse(bytes: &[u8]) -> Result<(BspData, &[u8])> {
    let mut context = BspParseContext::default();
    let header_context = context.clone();
    let mut header = BspByteReader::new(bytes, &header_context);
    context.format = header.read()?;
    let lumps: Vec<LumpEntry> = (0..15).map(|_| header.read()).collect::<Result<_, _>>()?;
    let (places, textures) = if context.format.is_quake2() {
        ([2, 5, 6, 11, 12, 13], &[][..])
    } else {
        ([3, 6, 7, 12, 13, 14], lumps[2].get(bytes)?)
    };
    let [vertices, tex_info, faces, edges, surface_edges, models] =
        places.map(|place| lumps[place]);
    let bsp = BspData {
        entities: lumps[0].get(bytes)?.to_vec(),
        vertices: read_lump(bytes, vertices, "vertices", &context)?,
        tex_info: read_lump(bytes, tex_info, "texture infos", &context)?,
        faces: read_lump(bytes, faces, "faces", &context)?,
        edges: read_lump(bytes, edges, "edges", &context)?,
        surface_edges: read_lump(bytes, surface_edges, "surface edges", &context)?,
        models: read_lump(bytes, models, "models", &context)?,
        ..BspData::default()
    };
    Ok((bsp, textures))
}

pub fn read(bytes: &[u8]) -> Result<Scene> {
    let (bsp, textures) = parse(bytes)?;
    let bounds = bsp
        .models
        .iter()
        .map(|model| [model.bound.min, model.bound.max]);
    let bounds = bounds.map(|corners| corners.map(|corner| corner.to_array().into()));
    let entities = Entities::parse(&bsp.entities, bounds.collect())?;

    let (mut geometry, mut face_count) = (Geometry::default(), 0);
    for (model, origin) in entities.fixed_models() {
        let model = bsp.models.get(model).context("it has no models")?;
        let faces = bsp
            .faces
            .iter()
            .skip(model.first_face as usize)
            .take(model.num_faces as usize);
        face_count += faces.len();
        ensure!(
            face_count <= MAX_TRIANGLES,
            "it has more than the limit of {MAX_TRIANGLES} faces"
        );
        for face in faces.filter(|face| !is_liquid(&bsp, textures, face)) {
            let corners = corners(&bsp, face)
                .context("a face names an edge or a vertex that is not there")?;
            // Quake winds clockwise.
            let fan = (2..corners.len() as u32).flat_map(|corner| [0, corner, corner - 1]);
            geometry.add(corners.into_iter().map(|corner| corner + origin), fan)?;
        }
    }
    let mut scene = Scene {
        occluders: Some(geometry.clone()),
        ..Scene::from(geometry)
    };
    entities.add_passages(Game::Quake1Or2, &mut scene)?;
    Ok(scene)
}

fn is_liquid(bsp: &BspData, textures: &[u8], face: &BspFace) -> bool {
    // The lump has a count and then each texture's offset. A texture begins with its name.
    let initial = |texture: u32| {
        let offset = textures.as_chunks().0.get(1..)?.get(texture as usize)?;
        textures.get(u32::from_le_bytes(*offset) as usize)
    };
    bsp.tex_info
        .get(face.texture_info_idx.0 as usize)
        .is_some_and(|info| {
            info.flags.surface_flags.contains(BspSurfaceFlags::WARP)
                || info.texture_idx.0.and_then(initial) == Some(&b'*')
        })
}

/// A face's corners, or `None` if the file is damaged. qbsp's own method would panic.
fn corners(bsp: &BspData, face: &BspFace) -> Option<Vec<Vec3>> {
    let edges = bsp
        .surface_edges
        .get(face.first_edge as usize..)?
        .get(..face.num_edges.0 as usize)?;
    let corner = |&signed: &i32| {
        let edge = bsp.edges.get(signed.unsigned_abs() as usize)?;
        let vertex = if signed < 0 { edge.b } else { edge.a };
        Some(Vec3::from(bsp.vertices.get(vertex.0 as usize)?.to_array()))
    };
    edges.iter().map(corner).collect()
}
