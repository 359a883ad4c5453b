//! The running part of Flight: belief that races out from a sighting along shortest paths.
//!
//! A *run* models the target's flight after one sighting. It has one *leg* for each node, in order
//! of distance, which says how belief reaches that node. A *front* is the belief that runs at one
//! speed, and forms an expanding ring. When a front has covered a leg's distance it *plays* the
//! leg: belief moves from the previous nodes into the leg's node, and some of it stops there. So
//! crossing a link takes exactly its length divided by the speed, and each front visits each node
//! only once.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::front::Front;
use super::{BeliefContext, round_tiny_down};
use crate::base::error::Result;
use crate::base::math::is_share;
use crate::base::memory;
use crate::base::node_values::LARGEST;

/// Guards do not know quite how fast the target is, so there are several fronts: each one's speed
/// as a multiple of the assumed speed, and its share of the belief.
pub(super) const FRONTS: [(f32, f32); FRONT_COUNT] =
    [(1.0, 0.55), (0.5, 0.1), (0.75, 0.2), (1.3, 0.15)];

const FRONT_COUNT: usize = 4;
/// The most nodes that a run reaches. Roaming covers the rest.
pub(super) const MAX_LEGS: usize = 32_768;

/// The most nodes that a run starts from.
pub(super) const MAX_SOURCES: usize = 32;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Leg {
    pub node: u32,
    /// The distance from the start of the run at which the target becomes nearer to `node` than to
    /// the previous nodes.
    pub distance: f32,
    /// The share of the arriving belief that stops at `node`.
    pub stop: f32,
    /// The share of that which has come for a lure, and so hides.
    pub stays: f32,
    /// Up to two previous nodes.
    pub from: [Inflow; 2],
}

/// A previous node, and the share of its remaining belief that moves to a leg's node.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Inflow(pub u32, pub f32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunPhase {
    /// The belief waits at the sources, in the first front, until the legs are computed.
    Waiting,
    Running,
    Over,
}

pub(crate) struct Run {
    pub phase: RunPhase,
    /// Increases with each new run, so that a flight job for an earlier run can be recognised.
    pub number: u32,
    pub began: f64,
    pub sources: SmallVec<[u32; MAX_SOURCES]>,
    pub legs: Vec<Leg>,
    pub fronts: [Front; FRONT_COUNT],
    /// For each front, the number of legs that it has played.
    pub played: [usize; FRONT_COUNT],
}

/// The part of a run that a save keeps only as work in progress.
#[derive(Serialize, Deserialize)]
pub(crate) struct RunProgress<'a> {
    number: u32,
    /// There are thousands of legs, so they are saved as they lie in memory.
    #[serde(with = "serde_bytes")]
    legs: &'a [u8],
    played: [usize; FRONT_COUNT],
}

impl RunProgress<'_> {
    fn legs(&self) -> impl ExactSizeIterator<Item = Leg> {
        (self.legs.chunks_exact(size_of::<Leg>())).map(bytemuck::pod_read_unaligned)
    }

    /// Whether this saved progress is valid on a level of `node_count` nodes.
    pub fn fits(&self, node_count: usize) -> bool {
        let fits = |Inflow(node, share)| (node as usize) < node_count && is_share(share);
        let count = self.legs().len();
        count <= node_count.min(MAX_LEGS)
            && self.played.iter().all(|&played| played <= count)
            && self.legs().all(|leg| {
                leg.distance.abs() <= LARGEST
                    && fits(Inflow(leg.node, leg.stop))
                    && is_share(leg.stays)
                    && leg.from.into_iter().all(fits)
            })
    }
}

impl Run {
    /// The progress to save. Only a run that is under way needs its legs, because a waiting run has
    /// them computed again.
    pub fn progress(&self) -> RunProgress<'_> {
        let (legs, played) = match self.phase {
            RunPhase::Running => (bytemuck::cast_slice(&self.legs), self.played),
            _ => Default::default(),
        };
        RunProgress {
            number: self.number,
            legs,
            played,
        }
    }

    pub fn resume(&mut self, progress: RunProgress) {
        self.number = progress.number;
        if self.phase == RunPhase::Running {
            self.legs.extend(progress.legs());
            self.played = progress.played;
        }
    }

    pub fn new(node_count: usize) -> Result<Self> {
        let front = || Front::new(node_count);
        Ok(Self {
            phase: RunPhase::Over,
            number: 0,
            began: 0.0,
            sources: SmallVec::new(),
            legs: memory::with_capacity(node_count.min(MAX_LEGS))?,
            fronts: [front()?, front()?, front()?, front()?],
            played: [0; FRONT_COUNT],
        })
    }

    /// The fronts, unless the run is over and they are empty.
    #[inline]
    pub fn live_fronts(&self) -> &[Front] {
        match self.phase {
            RunPhase::Over => &[],
            _ => &self.fronts,
        }
    }

    /// Ends the run, and discards the belief in its fronts.
    pub fn end(&mut self) {
        self.fronts.iter_mut().for_each(Front::clear);
        self.sources.clear();
        self.phase = RunPhase::Over;
    }

    /// Starts a new run. The caller has already set `sources`, and put their belief in the first
    /// front.
    pub fn begin(&mut self, now: f64) {
        (self.phase, self.began) = (RunPhase::Waiting, now);
        self.number = self.number.wrapping_add(1);
        self.played = [0; FRONT_COUNT];
        self.legs.clear();
    }

    /// Sets a waiting run going. Its belief is divided among the fronts, and the sources are
    /// reweighted by the `appeal` of the destinations that each leads to.
    pub fn launch(&mut self, appeal: impl Fn(u32) -> f32) {
        let waiting = |run: &Self, node: u32| f64::from(run.fronts[0].get(node));
        let total: f64 = self.sources.iter().map(|&node| waiting(self, node)).sum();
        let weighed: f64 = self
            .sources
            .iter()
            .map(|&node| waiting(self, node) * f64::from(appeal(node)))
            .sum();
        for index in (0..self.sources.len()).filter(|_| weighed > 0.0) {
            let node = self.sources[index];
            let belief = (waiting(self, node) * f64::from(appeal(node)) * total / weighed) as f32;
            for (front, (_, share)) in self.fronts.iter_mut().zip(FRONTS) {
                front.set(node, round_tiny_down(belief * share));
            }
        }
        self.phase = RunPhase::Running;
    }

    /// Plays the legs that each front has reached by now, and passes the belief that stops to
    /// `arrive`, with its node, how far it ran and the share that has come for a lure. Returns the belief
    /// that was ruled out because it ran through a watched node.
    pub fn advance(
        &mut self,
        context: &BeliefContext,
        mut arrive: impl FnMut(usize, f32, f32, f32),
    ) -> f32 {
        let mut lost = 0.0;
        if self.phase != RunPhase::Running {
            return lost;
        }
        for ((front, played), (pace, _)) in self.fronts.iter_mut().zip(&mut self.played).zip(FRONTS)
        {
            let reach = (context.now - self.began) as f32 * context.model.def.target_speed * pace;
            for leg in self.legs[*played..]
                .iter()
                .take_while(|leg| leg.distance <= reach)
            {
                *played += 1;
                let mut here = front.get(leg.node);
                // Guards often cut a front off from much of the level.
                if here + front.get(leg.from[0].0) + front.get(leg.from[1].0) == 0.0 {
                    continue;
                }
                for Inflow(from, share) in leg.from {
                    let held = front.get(from);
                    let taken = held * share;
                    front.set(from, round_tiny_down(held - taken));
                    if context.watched.contains(from) {
                        lost += taken;
                    } else if context.environment.blocks_target(from, leg.node) {
                        arrive(from as usize, round_tiny_down(taken), leg.distance, 0.0);
                    } else {
                        here += taken;
                    }
                }
                let stopped = round_tiny_down(here * leg.stop);
                front.set(leg.node, round_tiny_down(here - stopped));
                arrive(leg.node as usize, stopped, leg.distance, leg.stays);
            }
        }
        if self.played.iter().all(|&played| played == self.legs.len()) {
            self.end();
        }
        lost
    }
}
