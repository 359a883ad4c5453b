//! Reads the solid faces of a Quake or Quake 2 level.

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use hunch::MAX_TRIANGLES;
use qbsp::data::LumpEntry;
use qbsp::data::models::BspFace;
use qbsp::data::texture::BspSurfaceFlags;
use qbsp::reader::{BspByteReader, BspParseContext};
use qbsp::{BspData, read_lump};

use super::Geometry;

/// A player is 56 units tall, which this makes 1.75 m.
pub const METRES_PER_UNIT: f32 = 1.0 / 32.0;

/// A little over the 18 units that a player can step up, in metres.
pub const CLIMB: f32 = 0.6;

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

pub fn read(bytes: &[u8]) -> Result<Geometry> {
    let (bsp, textures) = parse(bytes)?;
    // The first model is the world. Of the others only fixed walls are kept, because doors, lifts
    // and triggers do not permanently block the way.
    let entities = String::from_utf8_lossy(&bsp.entities);
    let walls = entities
        .split('}')
        .filter(|entity| entity.contains("\"func_wall\""));
    let models =
        walls.filter_map(|entity| entity.split_once("\"*")?.1.split('"').next()?.parse().ok());

    let (mut geometry, mut face_count) = (Geometry::default(), 0);
    for model in [0].into_iter().chain(models) {
        let model: &qbsp::data::models::BspModel = bsp
            .models
            .get(model)
            .context("it names a model that is not there")?;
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
            geometry.add(corners, fan)?;
        }
    }
    Ok(geometry)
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
