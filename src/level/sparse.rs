//! The nodes that stand for wide patches of a navmesh's open ground. What such a node sees, and what
//! sees it, may not hold for the rest of its patch.

use glam::Vec3;

use super::Level;
use crate::base::node_set::NodeMask;

/// The most cells across that one node stands for.
pub(super) const WIDEST_BLOCK: i32 = 4;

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

    /// The farthest apart that the nodes of open ground can be, in metres, if the level has any.
    pub(crate) fn widest_spacing(&self) -> Option<f32> {
        (!self.sparse.masks.is_empty()).then_some(WIDEST_BLOCK as f32 * self.sparse.dense_spacing)
    }

    /// The highest point of the navmesh that is within half of `span` metres above or below `point`.
    pub(crate) fn floor_near(&self, point: Vec3, span: f32) -> Option<Vec3> {
        self.walkway.floor_between(point, span / 2.0, span / 2.0)
    }

    /// A point of the floor that a sparse node stands for, chosen by `seed`, to which a body of
    /// `radius` can walk straight from the node. It is `None` if that point will not do.
    pub(crate) fn place_around(&self, node: u32, radius: f32, seed: u64) -> Option<Vec3> {
        let home = Some(self.position(node)).filter(|_| self.is_sparse(node))?;
        let mut random = fastrand::Rng::with_seed(seed ^ u64::from(node));
        let offset = Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5);
        let place = self.footing(home + offset * self.area(node).sqrt(), radius)?;
        self.can_cross(home, place, radius).then_some(place)
    }

    /// How far a node's floor reaches to each side, in metres, if it is sparse.
    pub(crate) fn sparse_reach(&self, node: u32) -> Option<f32> {
        self.is_sparse(node).then(|| self.area(node).sqrt() / 2.0)
    }

    /// The nodes of `node_mask` that are not sparse.
    #[inline]
    pub(crate) fn dense(&self, node_mask: NodeMask) -> NodeMask {
        node_mask.and(!self.sparse.mask(node_mask.slice()))
    }
}
