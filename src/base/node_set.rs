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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    node_masks
        .binary_search_by_key(&wanted.slice(), |node_mask| node_mask.slice())
        .is_ok_and(|index| node_masks[index].mask() & wanted.mask() != 0)
}

/// A set of nodes that clears in time proportional to its size, and never allocates once made.
#[derive(Clone, Debug)]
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
    pub fn add(&mut self, node_mask: NodeMask) {
        let mask = &mut self.masks[node_mask.slice()];
        if *mask == 0 && node_mask.mask() != 0 {
            self.used.push(node_mask.slice() as u32);
        }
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
        let mask = |slice: i32| self.masks.get(slice as usize).copied().unwrap_or(0);
        let [low, middle, high] = [0, 1, 2].map(|next| mask((first >> 3) + next));
        (u32::from_le_bytes([low, middle, high, 0]) >> (first & 7)) as u16
    }

    pub fn clear(&mut self) {
        for slice in self.used.drain(..) {
            self.masks[slice as usize] = 0;
        }
    }

    /// Puts [`Self::node_masks`] in slice order.
    pub fn sort(&mut self) {
        self.used.sort_unstable();
    }

    #[inline]
    pub fn node_masks(&self) -> impl Iterator<Item = NodeMask> + Clone {
        self.used
            .iter()
            .map(|&slice| NodeMask::new(slice as usize, self.masks[slice as usize]))
    }
}
