//! Finds the slices of nodes that lie in a box, for work that is done eight nodes at a time.

use glam::Vec3;

use super::Extent;
use crate::base::lanes::LANES;
use crate::level::Level;

/// How many consecutive slices share one box in the upper tier.
const BLOCK: usize = 32;

/// A node counts from its floor up to this many metres, which is above every height at which it is
/// tested. The margin allows for rounding.
const HEIGHT: f32 = 2.0;
const MARGIN: f32 = 0.02;

#[derive(Default)]
pub(super) struct SliceBounds {
    slices: Vec<Extent>,
    blocks: Vec<Extent>,
}

fn union(extents: impl Iterator<Item = Extent>) -> Extent {
    extents.fold(Extent::EMPTY, Extent::joined_with)
}

impl SliceBounds {
    pub fn new(level: &Level) -> Self {
        let column = |&foot: &Vec3| Extent::between(foot, foot + Vec3::Y * HEIGHT);
        let slices = level.positions().chunks(LANES);
        let slices = Vec::from_iter(slices.map(|it| union(it.iter().map(column)).grown(MARGIN)));
        let blocks = slices.chunks(BLOCK).map(|it| union(it.iter().copied()));
        Self {
            blocks: blocks.collect(),
            slices,
        }
    }

    /// The slices that may have a node in `extent`, in rising order.
    #[inline]
    pub fn within(&self, extent: Extent) -> impl Iterator<Item = usize> {
        (self.blocks.iter().enumerate())
            .filter(move |(_, block)| block.overlaps(&extent))
            .flat_map(|(block, _)| block * BLOCK..self.slices.len().min((block + 1) * BLOCK))
            .filter(move |&slice| self.slices[slice].overlaps(&extent))
    }

    /// A box that holds the nodes of a slice.
    #[inline]
    pub fn of(&self, slice: usize) -> Extent {
        self.slices[slice]
    }

    /// A box that holds every line from `point` to a node of a slice.
    #[inline]
    pub fn reaching(&self, slice: usize, point: Vec3) -> Extent {
        Extent {
            low: self.slices[slice].low.min(point),
            high: self.slices[slice].high.max(point),
        }
    }
}
