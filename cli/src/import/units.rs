//! Notices geometry that is in centimetres or has Z up, neither of which an OBJ file records.
//!
//! The library has a check of its own, but that needs a navmesh, and so would come after the slow
//! work. Here floors and walls have yet to be told apart.

use anyhow::{Result, bail};
use glam::{Vec3, Vec3Swizzles};

use super::geometry::{Geometry, bounds};
use super::{Settings, recast};

/// Geometry looks like centimetres if it is at least `LEAST_WIDTH` units wide, and is mostly made
/// of faces of `LARGE_FACE` units or more. Few walls are 60 m high, and few are lower than 60 cm.
const LEAST_WIDTH: f32 = 250.0;
const LARGE_FACE: f32 = 60.0;

/// Refuses geometry that looks wrong in a way that the settings do not already speak of.
pub fn check(solid: &Geometry, settings: &Settings) -> Result<()> {
    let (low, high) = bounds(&solid.vertices);
    let size = high - low;
    let is_z_up = settings.up.is_none() && looks_z_up(solid, size);
    let (up, width) = match is_z_up {
        true => (Vec3::Z, size.xy().max_element()),
        false => (Vec3::Y, size.xz().max_element()),
    };
    let is_in_centimetres =
        settings.scale.is_none() && width >= LEAST_WIDTH && has_large_faces(solid, up);
    let (looks, right, as_it_is) = match (is_in_centimetres, is_z_up) {
        (false, false) => return Ok(()),
        (true, false) => ("centimetres", "--scale 0.01", "--scale 1"),
        (false, true) => ("Z is up", "--up z", "--up y"),
        (true, true) => (
            "centimetres with Z up",
            "--scale 0.01 --up z",
            "--scale 1 --up y",
        ),
    };
    bail!(
        "it looks like {looks}, being {:.0} by {:.0} by {:.0} units; give `hunch bake` the option {right}, or {as_it_is} to take it as it is",
        size.x,
        size.y,
        size.z
    )
}

/// A triangle's normal, with a length of twice its area.
fn normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

/// A level is thinnest along its up axis, and has much floor that faces that way.
fn looks_z_up(solid: &Geometry, size: Vec3) -> bool {
    if size.z >= size.xy().min_element() {
        return false;
    }
    // The area that would be floor with this axis up, and whether most of it lacks a ceiling.
    // Walls face both ways alike, so such an area is seldom wall.
    let floor = |up: Vec3| {
        let (mut floor, mut ceiling) = (0.0, 0.0);
        for normal in solid.triangles().map(normal) {
            if normal.dot(up).abs() > recast::MAX_SLOPE.cos() * normal.length() {
                floor += f64::from(normal.dot(up).max(0.0));
                ceiling -= f64::from(normal.dot(up).min(0.0));
            }
        }
        (floor, floor > 2.0 * ceiling)
    };
    let ((with_y, is_y_open), (with_z, is_z_open)) = (floor(Vec3::Y), floor(Vec3::Z));
    match (is_y_open, is_z_open) {
        (true, false) => false,
        (false, true) => with_z > with_y,
        _ => with_z * f64::from(size.y) > 4.0 * with_y * f64::from(size.z),
    }
}

/// Whether most of the area of upright faces is in tall ones. Geometry with no upright face is
/// judged by the widths of the others, since a real floor may well be one wide face.
fn has_large_faces(solid: &Geometry, up: Vec3) -> bool {
    // Each is the area in small faces, and then in large ones.
    let (mut upright, mut others) = ([0.0; 2], [0.0; 2]);
    for triangle in solid.triangles() {
        let (normal, (low, high)) = (normal(triangle), bounds(&triangle));
        let area = normal.length();
        let (areas, size) = match normal.dot(up).abs() < 0.2 * area {
            true => (&mut upright, (high - low).dot(up)),
            false => (&mut others, area.sqrt()),
        };
        areas[usize::from(size >= LARGE_FACE)] += f64::from(area);
    }
    let [small, large] = if upright == [0.0; 2] { others } else { upright };
    large > small
}
