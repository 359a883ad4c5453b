//! The nodes that stand for wide patches of a navmesh's open ground. What such a node sees, and what
//! sees it, may not hold for the rest of its patch.

use super::Level;
use crate::base::node_set::NodeMask;

#[derive(Default)]
pub(super) struct Sparse {
    /// A mask for each slice. Slices past the end of the list have no sparse nodes.
    pub masks: Vec<u8>,
    /// If there are any sparse nodes, how far apart the lattice's dense ones would be, in metres.
    pub dense_spacing: f32,
}

impl Sparse {
    pub fn insert(&mut self, node: u32) {
        let own = NodeMask::of(node);
        self.masks.resize(self.masks.len().max(own.slice() + 1), 0);
        self.masks[own.slice()] |= own.mask();
    }

    #[inline]
    pub fn mask(&self, slice: usize) -> u8 {
        self.masks.get(slice).copied().unwrap_or(0)
    }
}

impl Level {
    pub(crate) fn is_sparse(&self, node: u32) -> bool {
        let own = NodeMask::of(node);
        self.sparse.mask(own.slice()) & own.mask() != 0
    }

    /// The nodes of `node_mask` that are not sparse.
    #[inline]
    pub(crate) fn dense(&self, node_mask: NodeMask) -> NodeMask {
        node_mask.and(!self.sparse.mask(node_mask.slice()))
    }
}
