//! Geometry on the floor plane.
//!
//! Results must be the same bits on every CPU, so the library takes its transcendental functions
//! from `libm`, never fuses a multiply with an add, and computes with glam's scalar types only.

use glam::{Vec2, Vec3, Vec3Swizzles};

/// A fixture or a stop that moves by no more than this many metres has not moved. Engines round
/// their transforms differently from frame to frame, and a real move makes guards plan again.
pub(crate) const TOLERANCE: f32 = 0.005;

/// The angle of `direction` about the vertical, from +X towards +Z.
pub(crate) fn bearing(direction: Vec2) -> f32 {
    libm::atan2f(direction.y, direction.x)
}

/// The inverse of [`bearing`].
pub(crate) fn direction(bearing: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(bearing);
    Vec2::new(cos, sin)
}

/// The unit direction from `from` to `to` on the floor plane, or zero if one is above the other.
#[inline]
pub(crate) fn towards(from: Vec3, to: Vec3) -> Vec2 {
    (to - from).xz().normalize_or_zero()
}

/// A floor-plane vector in 3D.
pub(crate) fn from_xz(flat: Vec2) -> Vec3 {
    Vec3::new(flat.x, 0.0, flat.y)
}

/// The size of the turn between two bearings that are at most a turn and a half apart, from 0 to π.
#[inline]
pub(crate) fn turn(from: f32, to: f32) -> f32 {
    use std::f32::consts::TAU;
    let difference = (to - from).abs();
    difference.min((TAU - difference).abs())
}

/// The point of the segment `a`–`b` that is nearest to `point`.
pub(crate) fn nearest_on_segment(point: Vec3, a: Vec3, b: Vec3) -> Vec3 {
    let along = b - a;
    let share = (point - a).dot(along) / along.length_squared().max(1e-12);
    a + along * share.clamp(0.0, 1.0)
}

/// The distance between two places along the floor, plus any difference in height beyond 1.2 m.
/// That allowance is for bodies whose origin is not at their feet.
pub(crate) fn ground_distance(a: Vec3, b: Vec3) -> f32 {
    (a - b).xz().length() + ((a.y - b.y).abs() - 1.2).max(0.0)
}

/// The `N` of `places` that are nearest to `point`, nearest first.
pub(crate) fn nearest<const N: usize>(
    point: Vec3,
    places: impl Iterator<Item = Vec3>,
) -> [Option<Vec3>; N] {
    nearest_by(places, |place| place.distance_squared(point))
}

/// The `N` of `items` that have the least `distance`, nearest first.
pub(crate) fn nearest_by<T: Copy, const N: usize>(
    items: impl Iterator<Item = T>,
    distance: impl Fn(T) -> f32,
) -> [Option<T>; N] {
    let mut nearest = [None; N];
    for item in items {
        let rank = nearest
            .partition_point(|other| other.is_some_and(|other| distance(other) <= distance(item)));
        if rank < N {
            nearest[rank..].rotate_right(1);
            nearest[rank] = Some(item);
        }
    }
    nearest
}

/// The value below which `share` of `values` lie, or `None` if there are none.
pub(crate) fn quantile(mut values: Vec<f32>, share: f32) -> Option<f32> {
    let rank = (values.len().checked_sub(1)? as f32 * share) as usize;
    Some(*values.select_nth_unstable_by(rank, f32::total_cmp).1)
}

/// Whether a number is from 0 to 1.
pub(crate) fn is_share(number: f32) -> bool {
    (0.0..=1.0).contains(&number)
}

/// `way` scaled to a length of 1, or `None` if it is too short to normalise accurately.
pub(crate) fn unit(way: Vec2) -> Option<Vec2> {
    (way.length_squared() > 1e-30).then(|| way.normalize())
}

pub(crate) const COMPASS_POINTS: usize = 8;

/// Eight level offsets that are `length` metres long and 45° apart.
pub(crate) fn compass_points(length: f32) -> impl Iterator<Item = Vec3> {
    let turn = |way: &Vec2| Some(way.rotate(Vec2::splat(std::f32::consts::FRAC_1_SQRT_2)));
    let ways = std::iter::successors(Some(Vec2::X * length), turn);
    ways.take(COMPASS_POINTS).map(from_xz)
}
