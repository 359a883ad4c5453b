//! Casts the lines of sight from one eye to many nodes, for a bake.
//!
//! The lines to a slice of nodes are cast together. Neighbouring lines tend to end on the same wall,
//! so two guesses come first: the panel that hid the slice before this one, and the leaves that
//! hid this slice from the eyes before. Only the lines that remain search the tree.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::Level;
use super::panels;
use super::shadows::{Leaf, Shadows, Vectors};
use super::sight::{CROUCH_HEIGHT, EYE_HEIGHT};
use super::tree::{self, Beam, Tree};
use crate::base::lanes::LANES;
use crate::base::node_set::NodeMask;
use crate::base::pace::Pace;
use crate::base::simd::vectorised;

/// The effort of a slice of nodes, of a branch of the tree and of a leaf.
const SLICE_EFFORT: usize = 15;
const BRANCH_EFFORT: usize = 15;
const LEAF_EFFORT: usize = 30;

/// Lines whose ends are within this many metres of each other search the tree as one beam.
const BEAM_WIDTH: f32 = 10.0;

/// A beam that meets more leaves than this is among fine detail, where single lines are quicker.
const MAX_BEAM_LEAVES: usize = 48;

/// The shadows of this many leaves are kept for each eye.
const KEPT_SHADOWS: usize = 64;

const NO_LEAF: u32 = u32::MAX;

pub(super) struct Caster<'a> {
    level: &'a Level,
    /// The leaves of the occluders' uprights, and then those of their floors.
    leaves: Vec<Leaf>,
    /// The tree of each of the two, with the number of its first leaf.
    trees: [(Tree, usize); 2],
    /// For each slice of nodes, the last two leaves that the tree gave as hiding any of them.
    guesses: Vec<[u32; 2]>,
    shadows: Box<[Shadows; KEPT_SHADOWS]>,
}

/// The casting from one eye.
struct Cast<'a, S> {
    simd: S,
    eye: Vec3,
    leaves: &'a [Leaf],
    trees: &'a [(Tree, usize); 2],
    shadows: &'a mut [Shadows; KEPT_SHADOWS],
    /// The leaf that each of `shadows` belongs to.
    kept: [u32; KEPT_SHADOWS],
    /// The panel that last hid a node, as a place in `shadows` and a lane. If another leaf has
    /// taken that place since, the lane still holds a real panel, so testing it is safe.
    latest: Option<(usize, usize)>,
    effort: usize,
}

impl<'a> Caster<'a> {
    pub async fn new(pace: &Pace, level: &'a Level) -> Self {
        let [uprights, floors] = [&level.occluders.uprights, &level.occluders.floors];
        let mut leaves = Vec::with_capacity((uprights.len() + floors.len()) / LANES + 2);
        let uprights = panels::arrange(pace, uprights, &mut leaves).await;
        let first_floor = leaves.len();
        let floors = panels::arrange(pace, floors, &mut leaves).await;
        Self {
            level,
            leaves,
            trees: [(uprights, 0), (floors, first_floor)],
            guesses: vec![[NO_LEAF; 2]; level.slices.len()],
            shadows: Box::new([Shadows::NONE; KEPT_SHADOWS]),
        }
    }

    pub async fn free(self, pace: &Pace) {
        pace.free(self.leaves).await;
    }

    /// Narrows masks from the start of `targets` to the nodes that `node` sees, which may leave some
    /// empty, until it has spent `effort`. Returns how many it did, and the effort that it spent.
    pub fn keep_visible(
        &mut self,
        node: u32,
        targets: &mut [NodeMask],
        effort: usize,
    ) -> (usize, usize) {
        let level = self.level;
        let eye = level.position(node) + Vec3::Y * EYE_HEIGHT;
        vectorised!(level.simd, simd => {
            let mut cast = Cast {
                simd,
                eye,
                leaves: &self.leaves,
                trees: &self.trees,
                shadows: &mut self.shadows,
                kept: [NO_LEAF; KEPT_SHADOWS],
                latest: None,
                effort: 0,
            };
            let mut done = 0;
            while let Some(nodes) = targets.get_mut(done).filter(|_| cast.effort < effort) {
                let [x, y, z] = level.offsets(simd, nodes.slice(), eye);
                let guesses = &mut self.guesses[nodes.slice()];
                *nodes = nodes.and(cast.visible([x, y + CROUCH_HEIGHT, z], nodes.mask(), guesses));
                done += 1;
            }
            (done, cast.effort)
        })
    }
}

#[inline(always)]
fn first_of<S: Simd>(points: &Vectors<S>, lanes: u8) -> Vec3 {
    let lane = lanes.trailing_zeros() as usize % LANES;
    Vec3::new(points[0][lane], points[1][lane], points[2][lane])
}

impl<S: Simd> Cast<'_, S> {
    /// The place of a leaf's shadows.
    #[inline(always)]
    fn place_of(&mut self, leaf: u32) -> usize {
        let place = leaf as usize % KEPT_SHADOWS;
        self.effort += LEAF_EFFORT;
        if std::mem::replace(&mut self.kept[place], leaf) != leaf {
            self.shadows[place] = Shadows::new(self.simd, &self.leaves[leaf as usize], self.eye);
        }
        place
    }

    /// Those of `lanes` whose `points` are in view.
    #[inline(always)]
    fn visible(&mut self, points: Vectors<S>, mut lanes: u8, guesses: &mut [u32; 2]) -> u8 {
        self.effort += SLICE_EFFORT;
        if let Some((place, panel)) = self.latest {
            lanes &= !self.shadows[place].under(self.simd, panel, points);
        }
        let latest_leaf = self.latest.map_or(NO_LEAF, |(place, _)| self.kept[place]);
        for leaf in [guesses[0], guesses[1], latest_leaf] {
            if lanes == 0 {
                break;
            }
            if leaf == NO_LEAF {
                continue;
            }
            let place = self.place_of(leaf);
            while lanes != 0 {
                let shadows = &self.shadows[place];
                let panels = shadows.over_point(self.simd, first_of(&points, lanes));
                if panels == 0 {
                    break;
                }
                let panel = panels.trailing_zeros() as usize;
                lanes &= (lanes - 1) & !shadows.under(self.simd, panel, points);
                self.latest = Some((place, panel));
            }
        }
        let (mut visible, mut width) = (0, BEAM_WIDTH);
        while lanes != 0 {
            let first = first_of(&points, lanes);
            let (mut beam, mut ends, mut rest) = (0, (first, first), lanes);
            while rest != 0 {
                let point = first_of(&points, rest);
                if (point - first).abs().max_element() <= width {
                    beam |= rest & rest.wrapping_neg();
                    ends = tree::union(ends, (point, point));
                }
                rest &= rest - 1;
            }
            match self.search(points, beam, ends, guesses) {
                Some(clear) => (visible, lanes) = (visible | clear, lanes & !beam),
                None => width = 0.0,
            }
        }
        visible
    }

    /// Those of `lanes` whose `points`, which lie within `ends`, no panel hides. `None` if the
    /// beam meets too many leaves.
    #[inline(always)]
    fn search(
        &mut self,
        points: Vectors<S>,
        mut lanes: u8,
        ends: tree::Bounds,
        guesses: &mut [u32; 2],
    ) -> Option<u8> {
        let (simd, beam, mut leaves) = (self.simd, Beam::new(self.eye, ends), 0);
        for (tree, first_leaf) in self.trees {
            let mut walk = tree.walk();
            while let Some(leaf) = walk.next(
                #[inline(always)]
                |branch| {
                    self.effort += BRANCH_EFFORT;
                    beam.touches(simd, branch)
                },
            ) {
                leaves += 1;
                if leaves > MAX_BEAM_LEAVES && ends.0 != ends.1 {
                    return None;
                }
                let (leaf, before) = ((first_leaf + leaf) as u32, lanes);
                let place = self.place_of(leaf);
                let mut panels = self.shadows[place].over_box(simd, ends);
                while panels != 0 {
                    let panel = panels.trailing_zeros() as usize;
                    let hidden = self.shadows[place].under(simd, panel, points);
                    if hidden & lanes != 0 {
                        self.latest = Some((place, panel));
                    }
                    (lanes, panels) = (lanes & !hidden, panels & (panels - 1));
                }
                if lanes != before && guesses[0] != leaf {
                    *guesses = [leaf, guesses[0]];
                }
                if lanes == 0 {
                    return Some(0);
                }
            }
        }
        Some(lanes)
    }
}
