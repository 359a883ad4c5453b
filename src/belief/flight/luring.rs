//! Between a flight's two passes, changes the appeal of the nodes that its lures act on.

use super::{FlightPlanner, Pass, falloff, safety, shelter};
use crate::belief::run::Leg;
use crate::belief::{Lure, LureKind, MotionModel};
use crate::level::Level;

/// A destination this many metres beyond a way is about a third as likely as one just past it.
const WAY_REACH: f32 = 30.0;
/// The share of the belief that follows a way and then hides for that reason.
const WAY_STAYS: f32 = 0.5;

/// The efforts of a whole place, and of adding appeal to one sector.
const PLACE_EFFORT: i32 = 30;
const SECTOR_EFFORT: i32 = 6;

/// How far the work on one lure has got. Only a way has more than the first stage.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    Start,
    /// Finding the sectors beyond the way. `whole` is the sum of their nodes' weights so far.
    Finding {
        whole: f32,
    },
    Adding {
        whole: f32,
        next: usize,
    },
}

/// The nodes of a sector that is `metres` beyond a way, each with its weight as a destination.
fn weights(level: &Level, (sector, metres): (u32, f32)) -> impl Iterator<Item = (u32, f32)> {
    let nearness = falloff(metres / WAY_REACH);
    let nodes = level.sectors().members[sector]
        .iter()
        .flat_map(|nodes| nodes.nodes());
    nodes.map(move |node| (node, nearness * shelter(level, node)))
}

impl FlightPlanner {
    /// Does a little of the work on the lure at `index`. Returns what comes next, and the effort.
    pub(super) fn follow_lure(
        &mut self,
        level: &Level,
        model: &MotionModel,
        (index, stage): (usize, Stage),
        legs: &mut [Leg],
    ) -> (Pass, i32) {
        let Some(&lure) = self.job.lures.iter().nth(index) else {
            return (
                Pass::Inwards {
                    legs_left: legs.len(),
                },
                0,
            );
        };
        let on = |stage| Pass::Lures { index, stage };
        let done = Pass::Lures {
            index: index + 1,
            stage: Stage::Start,
        };
        match (lure.kind, stage) {
            (LureKind::Place, _) => {
                let pull = self.pull(level, model, &lure, lure.node, legs);
                lure.each_node(level, |node, share| {
                    self.add_appeal(legs, node, pull * share, 1.0)
                });
                (done, PLACE_EFFORT)
            }
            (LureKind::Unlikely, _) => {
                lure.each_node(level, |node, _| {
                    if let Some(leg) = self.leg_of(node, legs).map(|index| &mut legs[index]) {
                        leg.stop =
                            leg.stays + ((leg.stop - leg.stays) / (1.0 + lure.odds)).max(1e-12);
                    }
                });
                (done, 0)
            }
            (LureKind::Way(origin), Stage::Start) => {
                self.beyond.begin(level, level.locate(origin), lure.node);
                (on(Stage::Finding { whole: 0.0 }), PLACE_EFFORT)
            }
            (_, Stage::Finding { whole }) => {
                let count = self.beyond.sectors.len();
                if !self.beyond.step(level) {
                    return (on(Stage::Adding { whole, next: 0 }), 0);
                }
                let new = self.beyond.sectors[count..]
                    .iter()
                    .flat_map(|&it| weights(level, it));
                let whole = new.fold(whole, |whole, (_, weight)| whole + weight);
                (on(Stage::Finding { whole }), 0)
            }
            (_, Stage::Adding { whole, next }) => {
                let Some(&sector) = self.beyond.sectors.get(next) else {
                    return (done, 0);
                };
                let viewpoint = level.sectors().nodes[sector.0 as usize];
                let pull = self.pull(level, model, &lure, viewpoint, legs) / whole;
                for (node, weight) in weights(level, sector) {
                    self.add_appeal(legs, node, pull * weight, WAY_STAYS);
                }
                (
                    on(Stage::Adding {
                        whole,
                        next: next + 1,
                    }),
                    SECTOR_EFFORT,
                )
            }
        }
    }

    /// The index of a node's leg. A node that this run has not reached has the visit of an earlier run.
    fn leg_of(&self, node: u32, legs: &[Leg]) -> Option<usize> {
        let index = self.visits[node as usize].leg as usize;
        legs.get(index)
            .filter(|leg| leg.node == node)
            .map(|_| index)
    }

    /// The appeal that a whole lure would have if it were at `node`.
    fn pull(
        &self,
        level: &Level,
        model: &MotionModel,
        lure: &Lure,
        node: u32,
        legs: &[Leg],
    ) -> f32 {
        let Some(index) = self.leg_of(node, legs) else {
            return 0.0;
        };
        let nearness = Lure::nearness(legs[index].distance.max(0.0), model.def.run_distance);
        let visit = &self.visits[node as usize];
        let bias = visit.heading_bias
            * visit.fear_bias
            * safety(self.threats.squared_distance(level.position(node)));
        let usual_bias = self.appeal.max(1e-12) / self.plain_appeal.max(1e-12);
        // A target who knows where it is going minds its heading and the guards less.
        lure.odds * nearness * (bias / usual_bias).sqrt() * self.appeal
    }

    /// Adds to a node's appeal. Of the belief that this brings, the share `stays` hides.
    fn add_appeal(&self, legs: &mut [Leg], node: u32, appeal: f32, stays: f32) {
        if let Some(index) = self.leg_of(node, legs).filter(|_| appeal >= 1e-12) {
            legs[index].stop += appeal;
            legs[index].stays += appeal * stays;
        }
    }
}
