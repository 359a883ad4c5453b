//! Divides a level into a limited number of *patches*: groups of slices that lie near each other.

use glam::Vec3;

use crate::base::lanes::LANES;

/// The most patches in a level. A level with no more slices than this has a patch for each.
pub(super) const MAX_PATCHES: usize = 1024;

/// A metre of height counts as this many along the floor, so that a patch keeps to one storey.
const HEIGHT_COST: f32 = 4.0;

/// The patch of each slice of a level whose nodes are at `positions`.
pub(super) fn divide(positions: &[Vec3]) -> Vec<u16> {
    let places = positions.iter().step_by(LANES);
    let places = places.map(|place| place.with_y(HEIGHT_COST * place.y));
    let mut slices = Vec::from_iter(places.zip(0..));
    let mut patches = Vec::from_iter((0..slices.len()).map(|slice| slice as u16));
    if slices.len() > MAX_PATCHES {
        halve(&mut slices, 0..MAX_PATCHES, &mut patches);
    }
    patches
}

/// Shares `slices` evenly among the patches of `numbers`, by halving them across their longest side.
fn halve(slices: &mut [(Vec3, u32)], numbers: std::ops::Range<usize>, patches: &mut [u16]) {
    if numbers.len() == 1 {
        return (slices.iter()).for_each(|it| patches[it.1 as usize] = numbers.start as u16);
    }
    let widen = |[low, high]: [Vec3; 2], it: &(Vec3, u32)| [low.min(it.0), high.max(it.0)];
    let [low, high] = slices.iter().fold([Vec3::MAX, Vec3::MIN], widen);
    let (axis, half) = ((high - low).max_position(), slices.len() / 2);
    // The bits of positive floats are in the same order as the floats.
    let key = |it: &(Vec3, u32)| ((it.0[axis] - low[axis]).abs().to_bits(), it.1);
    slices.select_nth_unstable_by_key(half, key);
    let (halves, middle) = (
        slices.split_at_mut(half),
        numbers.start.midpoint(numbers.end),
    );
    halve(halves.0, numbers.start..middle, patches);
    halve(halves.1, middle..numbers.end, patches);
}
