//! Scores beliefs by the log of the probability that each gives the target's true node. All the
//! beliefs are updated with the same observations.

use anyhow::Result;

use super::board::Board;
use super::rivals::{Flood, Likeliest};
use super::{Guard, Squad};

/// A smaller belief is rounded up to this, because a single zero would score minus infinity.
const LEAST: f32 = 1e-9;

pub const NAMES: [&str; 3] = ["hunch", "equal_split", "flood"];

/// The rivals' beliefs, which are updated from Hunch's hunt but move no guards.
pub struct Honesty {
    onlookers: [Box<dyn Squad>; 2],
    /// The sums of the logs, in the order of `NAMES`, and how many ticks they are over.
    sums: [f64; 3],
    ticks: u32,
}

impl Honesty {
    pub fn new(board: &Board, last_seen: u32) -> Result<Self> {
        Ok(Self {
            onlookers: [
                Box::new(Likeliest::new(board, last_seen)?),
                Box::new(Flood::new(board, last_seen)),
            ],
            sums: [0.0; 3],
            ticks: 0,
        })
    }

    pub fn wait(&mut self, board: &Board) -> Result<()> {
        self.onlookers
            .iter_mut()
            .try_for_each(|onlooker| onlooker.wait(board))
    }

    pub fn observe(&mut self, board: &Board, guards: &[Guard], seen: &[u32]) -> Result<()> {
        self.onlookers
            .iter_mut()
            .try_for_each(|onlooker| onlooker.observe(board, guards, seen))
    }

    pub fn score(&mut self, hunch: &dyn Squad, truth: u32) -> Result<()> {
        for (sum, squad) in
            self.sums
                .iter_mut()
                .zip([hunch, &*self.onlookers[0], &*self.onlookers[1]])
        {
            *sum += f64::from(squad.belief_at(truth)?.max(LEAST).ln());
        }
        self.ticks += 1;
        Ok(())
    }

    /// The hunt's mean for each belief.
    pub fn means(&self) -> [f64; 3] {
        self.sums.map(|sum| sum / f64::from(self.ticks))
    }
}
