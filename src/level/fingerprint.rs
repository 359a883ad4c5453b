//! Fingerprints of a bake's input, by which an engine tells that a baked level has gone stale.
//!
//! Users' projects store them, so the same input must give the same number in every release. Each
//! list that has no order of its own is summed, because engines list their objects in any order.

use glam::Vec3;

use super::grid::{self, GAP_CELL};
use super::{Mesh, NavLink, navmesh};
use crate::base::error::Result;
use crate::settings::LevelDef;

/// Folds a word into a hash, with the finaliser of SplitMix64 (Steele, Lea and Flood 2014).
fn mix(hash: u64, word: u64) -> u64 {
    let mut bits = (hash.rotate_left(23) ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

fn in_order(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(0, mix)
}

fn in_any_order(hashes: impl Iterator<Item = u64>) -> u64 {
    mix(0, hashes.fold(0, u64::wrapping_add))
}

/// A length in millimetres. The odd offset keeps round numbers, such as sixteenths of a metre, away
/// from the boundaries at which an error in the last bit would change the result.
fn length(metres: f32) -> u64 {
    libm::floor(f64::from(metres) * 1000.0 + 0.437) as i64 as u64
}

fn point(point: Vec3) -> u64 {
    in_order(point.to_array().map(length))
}

fn polygons(mesh: &Mesh) -> u64 {
    let triangles = if mesh.polygon_sizes.is_empty() {
        mesh.indices.len() / 3
    } else {
        0
    };
    let sizes = (mesh.polygon_sizes.iter().copied()).chain(std::iter::repeat_n(3, triangles));
    let mut corners = mesh
        .indices
        .iter()
        .map(|&it| point(mesh.vertices[it as usize]));
    in_any_order(sizes.map(|size| in_any_order(corners.by_ref().take(size as usize))))
}

/// Only the settings that differ from their defaults count, so a new setting makes no level stale.
fn settings(def: &LevelDef) -> u64 {
    let words = |def: &LevelDef| {
        let LevelDef {
            size: _,
            sight_range,
            spacing,
            edge_margin,
            step_height,
            host_rays,
            origin,
            open_spacing,
            has_gaps,
        } = *def;
        [
            length(sight_range),
            length(spacing),
            length(edge_margin),
            length(step_height),
            u64::from(host_rays != 0),
            point(origin),
            length(open_spacing),
            u64::from(has_gaps != 0),
        ]
    };
    let pairs = words(def).into_iter().zip(words(&LevelDef::default()));
    let changed = (0..).zip(pairs).filter(|(_, (own, usual))| own != usual);
    in_order(changed.flat_map(|(index, (own, _))| [index, own]))
}

/// The result is never 0, and fits an `i64`.
fn finish(parts: impl IntoIterator<Item = u64>) -> u64 {
    (in_order(parts) >> 1).max(1)
}

/// A number that changes with the arguments of [`Level::from_navmesh`](crate::Level::from_navmesh).
/// Keep it with the baked level, and compare it with the scene's to tell when that level is stale.
///
/// It takes lengths to the millimetre, and ignores the order of polygons, vertices and links. It is
/// never 0, fits an `i64`, and is the same on every platform and in every release.
pub fn navmesh_fingerprint(
    navmesh: &Mesh,
    links: &[NavLink],
    occluders: &Mesh,
    def: &LevelDef,
) -> Result<u64> {
    navmesh::check_input(navmesh, links, occluders, def)?;
    let link = |link: &NavLink| {
        let (one_way, access) = (u64::from(link.one_way != 0), link.access as u64);
        in_order([point(link.from), point(link.to), one_way, access])
    };
    let links = in_any_order(links.iter().map(link));
    Ok(finish([
        polygons(navmesh),
        links,
        polygons(occluders),
        settings(def),
    ]))
}

/// [`navmesh_fingerprint`] for the arguments of [`Level::from_grid`](crate::Level::from_grid).
pub fn grid_fingerprint(cells: &[u8], width: usize, def: &LevelDef) -> Result<u64> {
    grid::check_input(cells, width, def)?;
    let meaning = |&cell: &u8| match cell {
        GAP_CELL if def.has_gaps != 0 => 2,
        _ => u64::from(cell != 0),
    };
    Ok(finish([
        in_order(cells.iter().map(meaning)),
        width as u64,
        settings(def),
    ]))
}
