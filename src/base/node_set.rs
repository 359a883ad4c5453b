//! Sets of nodes, held as one bit mask for each slice of eight nodes.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::lanes::{LANES, Lanes, multiply};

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

/// Some of the nodes of one slice. The low eight bits are a mask of lanes, and the rest are the
/// slice's index.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(transparent)]
pub(crate) struct NodeMask(pub u32);

impl NodeMask {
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

    /// The nodes that are in both this mask and `mask`.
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

/// Whether `node_masks`, which are in slice order, hold `node`.
pub(crate) fn holds(node_masks: &[NodeMask], node: u32) -> bool {
    let wanted = NodeMask::of(node);
    let ends = node_masks.first().zip(node_masks.last());
    ends.is_some_and(|(first, last)| (first.slice()..=last.slice()).contains(&wanted.slice()))
        && node_masks
            .binary_search_by_key(&wanted.slice(), |node_mask| node_mask.slice())
            .is_ok_and(|index| node_masks[index].mask() & wanted.mask() != 0)
}

/// A set of nodes that clears in time proportional to its size, and never allocates once made.
#[derive(Clone, Debug)]
pub(crate) struct NodeSet {
    masks: Vec<u8>,
    /// The first `count` are the slices that have nodes. There is always room for one more.
    used: Vec<u32>,
    count: usize,
}

impl NodeSet {
    pub fn new(node_count: usize) -> Self {
        let slices = node_count.div_ceil(LANES);
        Self {
            masks: vec![0; slices],
            used: vec![0; slices + 1],
            count: 0,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, node_mask: NodeMask) {
        let mask = &mut self.masks[node_mask.slice()];
        // The CPU cannot predict whether the slice is new, so this always writes it.
        self.used[self.count] = node_mask.slice() as u32;
        self.count += usize::from((*mask == 0) & (node_mask.mask() != 0));
        *mask |= node_mask.mask();
    }

    #[inline]
    pub fn insert(&mut self, node: u32) {
        self.add(NodeMask::of(node));
    }

    #[inline]
    pub fn contains(&self, node: u32) -> bool {
        let node_mask = NodeMask::of(node);
        self.masks[node_mask.slice()] & node_mask.mask() != 0
    }

    #[inline]
    pub fn mask(&self, slice: usize) -> u8 {
        self.masks[slice]
    }

    /// A bit for each of the sixteen nodes from `first` on. `first` need not begin a slice, and
    /// nodes outside the level count as absent.
    #[inline]
    pub fn sixteen_from(&self, first: i32) -> u16 {
        let start = first >> 3;
        let whole = self
            .masks
            .get(start as usize..)
            .and_then(<[u8]>::first_chunk);
        let mask = |next: i32| {
            self.masks
                .get((start + next) as usize)
                .copied()
                .unwrap_or(0)
        };
        let masks = whole.copied().unwrap_or_else(|| [0, 1, 2, 3].map(mask));
        (u32::from_le_bytes(masks) >> (first & 7)) as u16
    }

    pub fn clear(&mut self) {
        for &slice in &self.used[..std::mem::take(&mut self.count)] {
            self.masks[slice as usize] = 0;
        }
    }

    /// Puts [`Self::node_masks`] in slice order.
    pub fn sort(&mut self) {
        self.used[..self.count].sort_unstable();
    }

    #[inline]
    pub fn node_masks(&self) -> impl ExactSizeIterator<Item = NodeMask> + Clone {
        self.used[..self.count]
            .iter()
            .map(|&slice| NodeMask::new(slice as usize, self.masks[slice as usize]))
    }
}
