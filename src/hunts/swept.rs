//! The dark places and hiding spots that a hunt's guards have lately searched.
//!
//! A look rules out very little in the dark, so a dark patch soon holds most of the belief, however
//! often it is searched. So does a hiding spot, when all else is in view. Plans therefore leave
//! a swept place alone for a while. The belief itself stays honest, and brings guards back later.

use serde::{Deserialize, Serialize};

use crate::agents::Body;
use crate::base::lanes::LANES;
use crate::base::node_set::{NodeMask, NodeSet};
use crate::environment::{Environment, PLAIN_LIGHT};

/// A guard sweeps the nodes within this many metres of its own.
const SWEEP_RADIUS: f32 = 1.5;
/// A swept node is left alone for between one and two periods of this many seconds.
const PERIOD: f64 = 25.0;

pub(crate) struct Swept {
    /// The nodes that were swept in this period, and in the one before.
    periods: [NodeSet; 2],
    /// When this period began, or `None` before the first sweep.
    began: Option<f64>,
}

/// [`Swept`] as a save keeps it.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedSweeps {
    periods: [Vec<NodeMask>; 2],
    began: Option<f64>,
}

impl SavedSweeps {
    pub fn fits(&self, node_count: usize) -> bool {
        let mut masks = self.periods.iter().flatten();
        masks.all(|nodes| nodes.slice() < node_count.div_ceil(LANES))
    }
}

impl Swept {
    pub fn new(node_count: usize) -> Self {
        Self {
            periods: [(); 2].map(|()| NodeSet::new(node_count)),
            began: None,
        }
    }

    pub fn clear(&mut self) {
        self.periods.iter_mut().for_each(NodeSet::clear);
        self.began = None;
    }

    /// Marks the dark or screened nodes around a guard. Hiding spots are left out, since they must be opened.
    pub(super) fn sweep(&mut self, environment: &Environment, body: &Body, now: f64) {
        self.age(now);
        let near = environment
            .guard_edges(body.node)
            .filter(|edge| edge.length <= SWEEP_RADIUS && !edge.muffled());
        // A look covers about a square metre, so a sparse node takes many. Chance decides which one
        // is the last, which spares a count for every node.
        let mut random = fastrand::Rng::with_seed(now.to_bits() ^ u64::from(body.node));
        let level = &environment.level;
        let mut is_covered = |node| !level.is_sparse(node) || random.f32() * level.area(node) < 1.0;
        for node in near.map(|edge| edge.to()).chain([body.node]) {
            if environment.visibility_at_node(node) < PLAIN_LIGHT
                && !environment.hiding_spots().contains(node)
                && is_covered(node)
            {
                self.periods[0].insert(node);
            }
        }
    }

    /// Marks the node of a hiding spot that a guard has opened.
    pub(super) fn add_spot(&mut self, node: u32, now: f64) {
        self.age(now);
        self.periods[0].insert(node);
    }

    fn age(&mut self, now: f64) {
        if now - *self.began.get_or_insert(now) >= PERIOD {
            self.periods.swap(0, 1);
            self.periods[0].clear();
            self.began = Some(now);
        }
    }

    pub fn nodes(&self) -> impl Iterator<Item = NodeMask> {
        self.periods.iter().flat_map(NodeSet::node_masks)
    }

    pub fn save(&self) -> SavedSweeps {
        SavedSweeps {
            periods: (self.periods.each_ref()).map(|nodes| nodes.node_masks().collect()),
            began: self.began,
        }
    }

    pub fn resume(&mut self, saved: SavedSweeps) {
        for (own, saved) in self.periods.iter_mut().zip(saved.periods) {
            saved.into_iter().for_each(|nodes| own.add(nodes));
        }
        self.began = saved.began;
    }
}
