//! Sets of nodes, held eight at a time so that vector instructions can work on them.
//!
//! Nodes `8 * slice` to `8 * slice + 7` make a *slice*. Every per-node array of floats is an array
//! of slices.

use std::num::NonZeroU8;

use glam::Vec4;
use serde::{Deserialize, Serialize};

/// The number of nodes in a slice. It is the same on every CPU, so that sums keep their order.
pub(crate) const LANES: usize = 8;

/// One float for each node of a slice.
pub(crate) type Lanes = [f32; LANES];

/// For each mask, 1 in the lanes that it holds and 0 in the others.
static ONES: [Lanes; 256] = {
    let mut table = [[0.0; LANES]; 256];
    let mut entry = 0;
    while entry < 256 * LANES {
        let (mask, lane) = (entry / LANES, entry % LANES);
        table[mask][lane] = (mask >> lane & 1) as f32;
        entry += 1;
    }
    table
};

/// Some of the nodes of one slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Octet(pub u32);

impl Octet {
    #[inline]
    pub fn new(slice: usize, mask: u8) -> Self {
        Self((slice as u32) << 8 | u32::from(mask))
    }

    #[inline]
    pub fn of(node: u32) -> Self {
        Self::new(node as usize / LANES, 1 << (node as usize % LANES))
    }

    #[inline]
    pub fn slice(self) -> usize {
        (self.0 >> 8) as usize
    }

    #[inline]
    pub fn mask(self) -> u8 {
        self.0 as u8
    }

    /// 1 in the lanes of its nodes, and 0 in the others.
    #[inline]
    pub fn ones(self) -> Lanes {
        ONES[usize::from(self.mask())]
    }

    /// `value` in the lanes of its nodes, and 0 in the others.
    #[inline]
    pub fn splat(self, value: f32) -> Lanes {
        multiply(self.ones(), [value; LANES])
    }

    /// Those of its nodes that are in `mask` too.
    #[inline]
    pub fn and(self, mask: u8) -> Self {
        Self(self.0 & (!0xff | u32::from(mask)))
    }

    #[inline]
    pub fn nodes(self) -> impl Iterator<Item = u32> {
        let (first, mut mask) = ((self.slice() * LANES) as u32, self.mask());
        std::iter::from_fn(move || {
            let lane = NonZeroU8::new(mask)?.trailing_zeros();
            mask &= mask - 1;
            Some(first + lane)
        })
    }
}

/// Whether `octets`, which are in slice order, hold `node`.
pub(crate) fn holds(octets: &[Octet], node: u32) -> bool {
    let wanted = Octet::of(node);
    octets
        .binary_search_by_key(&wanted.slice(), |octet| octet.slice())
        .is_ok_and(|index| octets[index].mask() & wanted.mask() != 0)
}

/// A slice of zeros for each eight of `node_count` nodes.
pub(crate) fn zeros(node_count: usize) -> Vec<Lanes> {
    vec![[0.0; LANES]; node_count.div_ceil(LANES)]
}

/// Per-node values as slices, padded with zeros.
pub(crate) fn pack(values: impl ExactSizeIterator<Item = f32>) -> Vec<Lanes> {
    let mut slices = zeros(values.len());
    for (slot, value) in slices.as_flattened_mut().iter_mut().zip(values) {
        *slot = value;
    }
    slices
}

/// Works on four lanes at a time, with the vectors that every CPU has. Left to itself, the compiler
/// vectorises across slices instead, and spends its time shuffling.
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

/// `values` less the given share of each. Whatever is not taken whole keeps at least `least`.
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

/// `values`, with `value` in the lanes of `octet`.
#[inline(always)]
pub(crate) fn reset(values: Lanes, octet: Octet, value: f32) -> Lanes {
    add(multiply(values, Octet(!octet.0).ones()), octet.splat(value))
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

#[inline(always)]
pub(crate) fn sum(a: Lanes) -> f32 {
    ((a[0] + a[4]) + (a[2] + a[6])) + ((a[1] + a[5]) + (a[3] + a[7]))
}

/// The sum of `values` over `nodes`.
#[inline(always)]
pub(crate) fn sum_over(values: &[Lanes], nodes: &[Octet]) -> f32 {
    let masked = |octet: &Octet| multiply(values[octet.slice()], octet.ones());
    sum(nodes.iter().map(masked).fold([0.0; LANES], add))
}

/// Short sums in single precision are fast, and a sum of those in double precision is accurate.
pub(crate) fn total(values: &[Lanes]) -> f64 {
    let (blocks, rest) = values.as_chunks::<16>();
    let plain = |values: &[Lanes]| f64::from(sum(values.iter().copied().fold([0.0; LANES], add)));
    blocks.iter().map(|block| plain(block)).sum::<f64>() + plain(rest)
}

/// A set of nodes that clears in time proportional to its size, and never allocates once made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct NodeSet {
    masks: Vec<u8>,
    used: Vec<u32>,
}

impl NodeSet {
    pub fn new(node_count: usize) -> Self {
        let slices = node_count.div_ceil(LANES);
        Self {
            masks: vec![0; slices],
            used: Vec::with_capacity(slices),
        }
    }

    #[inline]
    pub fn add(&mut self, octet: Octet) {
        let mask = &mut self.masks[octet.slice()];
        if *mask == 0 && octet.mask() != 0 {
            self.used.push(octet.slice() as u32);
        }
        *mask |= octet.mask();
    }

    #[inline]
    pub fn insert(&mut self, node: u32) {
        self.add(Octet::of(node));
    }

    #[inline]
    pub fn contains(&self, node: u32) -> bool {
        let octet = Octet::of(node);
        self.masks[octet.slice()] & octet.mask() != 0
    }

    #[inline]
    pub fn mask(&self, slice: usize) -> u8 {
        self.masks[slice]
    }

    /// The mask of the nodes from `first` on, which need not begin a slice or be in the level.
    #[inline]
    pub fn sixteen_from(&self, first: i32) -> u16 {
        let mask = |slice: i32| self.masks.get(slice as usize).copied().unwrap_or(0);
        let [low, middle, high] = [0, 1, 2].map(|next| mask((first >> 3) + next));
        (u32::from_le_bytes([low, middle, high, 0]) >> (first & 7)) as u16
    }

    /// Whether it could be a set of `node_count` nodes.
    pub fn fits(&self, node_count: usize) -> bool {
        self.masks.len() == node_count.div_ceil(LANES)
            && self
                .used
                .iter()
                .all(|&slice| (slice as usize) < self.masks.len())
    }

    pub fn clear(&mut self) {
        for slice in self.used.drain(..) {
            self.masks[slice as usize] = 0;
        }
    }

    /// Puts [`Self::octets`] in slice order.
    pub fn sort(&mut self) {
        self.used.sort_unstable();
    }

    #[inline]
    pub fn octets(&self) -> impl Iterator<Item = Octet> + Clone {
        self.used
            .iter()
            .map(|&slice| Octet::new(slice as usize, self.masks[slice as usize]))
    }
}
