//! Arithmetic on per-node floats, eight nodes at a time so that vector instructions can do it.
//!
//! Nodes `8 * slice` to `8 * slice + 7` make a *slice*, and each node is one *lane* of its slice.
//! Every per-node array of floats is an array of slices.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec4;

use super::node_set::NodeMask;
use super::simd::vectorised;

/// The number of nodes in a slice. It is the same on every CPU, so that sums keep their order.
pub(crate) const LANES: usize = 8;

/// One float for each node of a slice.
pub(crate) type Lanes = [f32; LANES];

/// A slice of zeros for each eight of `node_count` nodes.
pub(crate) fn zeros(node_count: usize) -> Vec<Lanes> {
    vec![[0.0; LANES]; node_count.div_ceil(LANES)]
}

/// [`zeros`] whose pages the system has already mapped, so that the first tick to use them is no slower
/// than the rest.
pub(crate) fn mapped_zeros(node_count: usize) -> Vec<Lanes> {
    let mut slices = zeros(node_count);
    std::hint::black_box(&mut slices).fill([0.0; LANES]);
    slices
}

/// Per-node values as slices, padded with zeros.
#[cfg(test)]
pub(crate) fn pack(values: impl ExactSizeIterator<Item = f32>) -> Vec<Lanes> {
    let mut slices = zeros(values.len());
    for (slot, value) in slices.as_flattened_mut().iter_mut().zip(values) {
        *slot = value;
    }
    slices
}

/// Applies `operation` to four lanes at a time, with the 128-bit vectors that every CPU has. Given
/// a plain loop, the compiler vectorises across slices instead, and wastes time on shuffles.
#[inline(always)]
pub(crate) fn by_halves(a: Lanes, b: Lanes, operation: impl Fn(Vec4, Vec4) -> Vec4) -> Lanes {
    let mut result = [0.0; LANES];
    for half in [0, 4] {
        operation(Vec4::from_slice(&a[half..]), Vec4::from_slice(&b[half..]))
            .write_to_slice(&mut result[half..]);
    }
    result
}

#[inline(always)]
pub(crate) fn add(a: Lanes, b: Lanes) -> Lanes {
    by_halves(a, b, |a, b| a + b)
}

#[inline(always)]
pub(crate) fn multiply(a: Lanes, b: Lanes) -> Lanes {
    by_halves(a, b, |a, b| a * b)
}

/// Whether the vector's own `max` and `min` are one instruction that compares and selects. Elsewhere they
/// give NaN a special meaning, which takes eight instructions in WebAssembly.
const HAS_PLAIN_MAX: bool = cfg!(any(target_arch = "x86", target_arch = "x86_64"));

/// The greater of each two lanes, or else `b`.
#[inline(always)]
pub(crate) fn larger<S: Simd>(a: f32x8<S>, b: impl SimdInto<f32x8<S>, S>) -> f32x8<S> {
    let b = b.simd_into(a.simd);
    match HAS_PLAIN_MAX {
        true => a.max(b),
        false => b.simd_lt(a).select(a, b),
    }
}

/// The lesser of each two lanes, or else `b`.
#[inline(always)]
pub(crate) fn smaller<S: Simd>(a: f32x8<S>, b: impl SimdInto<f32x8<S>, S>) -> f32x8<S> {
    let b = b.simd_into(a.simd);
    match HAS_PLAIN_MAX {
        true => a.min(b),
        false => a.simd_lt(b).select(a, b),
    }
}

/// `values`, with each positive one raised to at least `least`, and the rest set to zero.
#[inline(always)]
pub(crate) fn keep_positive<S: Simd>(simd: S, values: f32x8<S>, least: f32) -> f32x8<S> {
    let (zero, least) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, least));
    values.simd_gt(zero).select(larger(values, least), zero)
}

/// Subtracts the given share from each value. A value that stays positive is kept at `least` or
/// more.
#[inline(always)]
pub(crate) fn reduce(values: Lanes, shares: Lanes, least: f32) -> Lanes {
    by_halves(values, shares, |values, shares| {
        let left = values * (1.0 - shares);
        Vec4::select(
            left.cmpgt(Vec4::ZERO),
            left.max(Vec4::splat(least)),
            Vec4::ZERO,
        )
    })
}

/// `values`, with `value` in the lanes of `node_mask`.
#[inline(always)]
pub(crate) fn reset(values: Lanes, node_mask: NodeMask, value: f32) -> Lanes {
    add(
        multiply(values, NodeMask(!node_mask.0).ones()),
        node_mask.splat(value),
    )
}

/// The mask of the lanes that are under `limit`.
#[inline(always)]
pub(crate) fn below(values: Lanes, limit: f32) -> u8 {
    let half = |at: usize| {
        Vec4::from_slice(&values[at..])
            .cmplt(Vec4::splat(limit))
            .bitmask()
    };
    (half(0) | half(4) << 4) as u8
}

/// The first lane that has the least of `values`, and that value. None may be NaN.
#[inline(always)]
pub(crate) fn least(values: Lanes) -> (usize, f32) {
    let [low, high] = [0, 4].map(|at| Vec4::from_slice(&values[at..]));
    let least = Vec4::splat(low.min(high).min_element());
    let mask = low.cmpeq(least).bitmask() | high.cmpeq(least).bitmask() << 4;
    let lane = mask.trailing_zeros() as usize % LANES;
    (lane, values[lane])
}

#[inline(always)]
pub(crate) fn sum(a: Lanes) -> f32 {
    ((a[0] + a[4]) + (a[2] + a[6])) + ((a[1] + a[5]) + (a[3] + a[7]))
}

/// The sum of `values` over `nodes`.
#[inline(always)]
pub(crate) fn sum_over(values: &[Lanes], nodes: &[NodeMask]) -> f32 {
    let masked = |node_mask: &NodeMask| multiply(values[node_mask.slice()], node_mask.ones());
    sum(nodes.iter().map(masked).fold([0.0; LANES], add))
}

/// The sum of all the values.
pub(crate) fn total(values: &[Lanes]) -> f64 {
    vectorised!(fearless_simd::Level::new(), simd => {
        totals(simd, values.len(), #[inline(always)] |slice| {
            [f32x8::load_array_ref(simd, &values[slice])]
        })[0]
    })
}

/// `N` sums in one pass, to which `terms` gives each of `count` slices' part. Short blocks are summed in
/// single precision for speed, and the blocks in double precision for accuracy.
#[inline(always)]
pub(crate) fn totals<S: Simd, const N: usize>(
    simd: S,
    count: usize,
    mut terms: impl FnMut(usize) -> [f32x8<S>; N],
) -> [f64; N] {
    const BLOCK: usize = 16;
    let mut totals = [0.0; N];
    for first in (0..count).step_by(BLOCK) {
        let mut sums = [f32x8::splat(simd, 0.0); N];
        for slice in first..count.min(first + BLOCK) {
            for (sum, term) in sums.iter_mut().zip(terms(slice)) {
                *sum += term;
            }
        }
        for (total, block) in totals.iter_mut().zip(sums) {
            *total += f64::from(sum(block.to_array()));
        }
    }
    totals
}
