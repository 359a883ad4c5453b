//! Outlines for gizmos, in metres.

use std::f32::consts::TAU;

use godot::prelude::*;
use hunch::{Vec3, Volume, Zone};

use super::Lines;
use crate::space::convert;

pub fn path(points: impl IntoIterator<Item = Vec3>) -> Lines {
    let points: Vec<Vec3> = points.into_iter().collect();
    points.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

/// From +X towards +Z.
pub fn turned(vector: Vec3, yaw: f32) -> Vec3 {
    convert(convert::<Vector3>(vector).rotated(Vector3::DOWN, yaw))
}

pub fn ring(centre: Vec3, radius: f32, sides: u32) -> Lines {
    let angle = |side| TAU * side as f32 / sides as f32;
    path((0..=sides).map(|side| centre + turned(Vec3::X * radius, angle(side))))
}

/// A diamond on the floor, with a pin that can be seen from the side.
pub fn marker(place: Vec3, radius: f32) -> Lines {
    let mut lines = ring(place, radius, 4);
    let tips: Lines = lines
        .iter()
        .map(|line| [line[0], place + Vec3::Y * 2.0 * radius])
        .collect();
    lines.extend(tips);
    lines
}

pub fn arrow(from: Vec3, to: Vec3) -> Lines {
    [vec![[from, to]], arrowhead(from, to)].concat()
}

/// The two strokes that show which way a line leads.
pub fn arrowhead(from: Vec3, to: Vec3) -> Lines {
    let (tip, back) = (from.lerp(to, 0.6), (from - to).normalize_or_zero() * 0.3);
    vec![
        [tip, tip + turned(back, 0.5)],
        [tip, tip + turned(back, -0.5)],
    ]
}

/// A line in dashes of about half a metre.
pub fn dashes(from: Vec3, to: Vec3) -> Lines {
    const MAX_DASHES: u32 = 100;
    let parts = 2 * (from.distance(to) as u32).clamp(1, MAX_DASHES) + 1;
    let at = |part| from.lerp(to, part as f32 / parts as f32);
    let starts = (0..parts).step_by(2);
    starts.map(|part| [at(part), at(part + 1)]).collect()
}

pub fn cuboid(volume: &Volume) -> Lines {
    let corner = |index: usize| {
        let signs = Vec3::from([1, 2, 4].map(|bit| if index & bit == 0 { -0.5 } else { 0.5 }));
        volume.centre + turned(volume.size * signs, volume.yaw)
    };
    let edges = (0..8).flat_map(|index| [1, 2, 4].map(|bit| (index, index | bit)));
    edges
        .filter(|(from, to)| from != to)
        .map(|(from, to)| [corner(from), corner(to)])
        .collect()
}

pub fn zone(eye: Vec3, facing: Vec3, zone: &Zone) -> Lines {
    const SEGMENTS: u32 = 12;
    let rim = (0..=SEGMENTS).map(|index| {
        let yaw = zone.yaw + zone.width * (index as f32 / SEGMENTS as f32 - 0.5);
        eye + turned(facing, yaw) * zone.range
    });
    path([eye].into_iter().chain(rim).chain([eye]))
}

/// A lamp's range: a ring for a point light, and for a spot light its cone, or in 2D its wedge.
pub fn beam(bulb: Vec3, direction: Vec3, range: f32, cone_angle: f32, is_flat: bool) -> Lines {
    const SIDES: u32 = 24;
    if cone_angle >= TAU - 1e-3 {
        return ring(bulb, range, SIDES);
    }
    if is_flat {
        let wedge = Zone {
            range,
            width: cone_angle,
            ..Zone::default()
        };
        return zone(bulb, direction, &wedge);
    }
    let axis = direction.normalize_or(Vec3::NEG_Y);
    let ((across, up), (sin, cos)) = (axis.any_orthonormal_pair(), (cone_angle / 2.0).sin_cos());
    let rim = (0..=SIDES).map(|side| {
        let (y, x) = (TAU * side as f32 / SIDES as f32).sin_cos();
        bulb + (axis * cos + (across * x + up * y) * sin) * range
    });
    let sides = rim.clone().skip(1).step_by(6).map(|end| [bulb, end]);
    sides.chain(path(rim)).collect()
}
