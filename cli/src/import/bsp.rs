//! Reads the solid faces of a Quake or Quake 2 level.

use anyhow::{Context, Result};
use glam::Vec3;
use qbsp::data::models::BspFace;
use qbsp::data::texture::BspSurfaceFlags;
use qbsp::{BspData, BspParseInput};

use super::Geometry;

/// A player is 56 units tall, which this makes 1.75 m.
pub const METRES_PER_UNIT: f32 = 1.0 / 32.0;

/// A little over the 18 units that a player can step up, in metres.
pub const CLIMB: f32 = 0.6;

pub fn read(bytes: &[u8]) -> Result<Geometry> {
    let bsp = BspData::parse(BspParseInput {
        bsp: bytes,
        lit: None,
        settings: Default::default(),
    })?;
    // The first model is the world. Of the others, doors, lifts and triggers do not stay in the
    // way.
    let entities = String::from_utf8_lossy(&bsp.entities);
    let walls = entities
        .split('}')
        .filter(|entity| entity.contains("\"func_wall\""));
    let models =
        walls.filter_map(|entity| entity.split_once("\"*")?.1.split('"').next()?.parse().ok());

    let mut geometry = Geometry::default();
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
        for face in faces.filter(|face| !is_liquid(&bsp, face)) {
            let corners = corners(&bsp, face)
                .context("a face names an edge or a vertex that is not there")?;
            // Quake winds clockwise.
            let fan = (2..corners.len() as u32).flat_map(|corner| [0, corner, corner - 1]);
            geometry.add(corners, fan)?;
        }
    }
    Ok(geometry)
}

fn is_liquid(bsp: &BspData, face: &BspFace) -> bool {
    bsp.tex_info
        .get(face.texture_info_idx.0 as usize)
        .is_some_and(|info| {
            info.flags.surface_flags.contains(BspSurfaceFlags::WARP)
                || bsp
                    .get_texture_name(info)
                    .is_some_and(|name| name.as_str().starts_with('*'))
        })
}

/// qbsp's own way to these panics on a damaged file.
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
