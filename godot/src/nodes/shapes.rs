//! Outlines for gizmos, in metres.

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
    let angle = |side| std::f32::consts::TAU * side as f32 / sides as f32;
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
    let (tip, back) = (from.lerp(to, 0.6), (from - to).normalize_or_zero() * 0.3);
    vec![
        [from, to],
        [tip, tip + turned(back, 0.5)],
        [tip, tip + turned(back, -0.5)],
    ]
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
