//! Computes the legs of a run: where a fleeing target would go, and by which paths.
//!
//! Each node has an *appeal*: how likely the target is to choose it as a destination, in relative
//! terms. The outward pass is a Dijkstra search that gives each node its distance and appeal. The
//! inward pass sums the appeal beyond each node, so that at a fork each branch gets belief in
//! proportion to the appeal that it leads to. Between the passes, each lure adds to the appeal of its
//! nodes. The work can pause after any node or lure, and resume in a later tick.

mod luring;
mod threats;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::beyond::Beyond;
use super::run::{Inflow, Leg, MAX_LEGS};
use super::{Belief, Lead, Lures, MotionModel};
use crate::base::math;
use crate::environment::Environment;
use crate::graph::Flood;
use crate::graph::NO_NODE;
use crate::level::Level;
use luring::Stage;
use threats::Threats;

/// A run ends at this multiple of `WorldDef::run_distance`.
const MAX_RUN_FACTOR: f32 = 2.25;

/// A target either makes a run for it or ducks into the nearest cover. One who runs keeps clear of the guards,
/// and seldom stops within `SHORTEST_RUN` metres. One who ducks counts on not being seen, and stops within
/// about `DUCKING_DISTANCE` metres, where that gives a destination up to `DUCKING_WEIGHT` times the appeal.
/// That weight is divided by the number of guards who are after it, since a crowd soon tries every corner.
const SHORTEST_RUN: f32 = 16.0;
const DUCKING_DISTANCE: f32 = 11.0;
const DUCKING_WEIGHT: f32 = 7.0;

/// For this many metres from the start, the target's last seen heading biases its direction.
const HEADING_DISTANCE: f32 = 5.0;

/// A destination within `GUARD_DISTANCE` metres of a guard keeps only `GUARDED_WEIGHT` of its
/// appeal.
const GUARD_DISTANCE: f32 = 11.0;
const GUARDED_WEIGHT: f32 = 0.25;

/// A target seldom runs within `PASSING_DISTANCE` metres of a guard. Every `PASSING_LENGTH` metres
/// that a path spends so close cuts the appeal beyond to about a third.
const PASSING_DISTANCE: f32 = 5.5;
const PASSING_LENGTH: f32 = 4.0;

/// A target tends to set off away from the nearest guard, if that guard is within
/// `WITNESS_DISTANCE` metres. `AWAY_FROM_GUARD_BIAS` is the strength of that tendency.
const WITNESS_DISTANCE: f32 = 20.0;
const AWAY_FROM_GUARD_BIAS: f32 = 0.65;

/// The cover that a hiding spot offers: about as much as a third of a small room.
const HIDING_SPOT_COVER: f32 = 0.05;

/// The effort of visiting one node, in the units of `planning::budget`.
const NODE_EFFORT: i32 = 3;

/// Only this many guards, the nearest, influence where a target runs.
const MAX_GUARDS: usize = 8;

/// What the two passes have found out about one node.
#[derive(Clone, Copy, Default)]
struct Visit {
    /// The number of shortest paths to the node. Splitting belief by this count spreads it evenly
    /// over open floor, where a single tree of paths would concentrate it into lines.
    paths: f64,
    /// How well the path to the node agrees with the target's heading, and with its fear of the guards.
    heading_bias: f32,
    fear_bias: f32,
    /// The appeal of this node and of the nodes reached through it. The inward pass fills it in.
    appeal_beyond: f32,
    /// The index of the node's leg.
    leg: u32,
}

enum Pass {
    Outwards,
    Lures { index: usize, stage: Stage },
    Inwards { legs_left: usize },
}

/// The inputs and the progress of one flight calculation. A save keeps only this, because spending
/// the same effort on the same inputs rebuilds the planner's state.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct FlightJob {
    run_number: u32,
    /// The nearest guards, nearest first.
    guards: [Option<Vec3>; MAX_GUARDS],
    lures: Lures,
    effort_spent: i32,
    inputs: NodeInputs,
}

/// What the fixtures were like at each node when the outward pass came to it. They may have changed
/// since, so a restored world cannot look again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct NodeInputs {
    /// For each leg, the light at its node, or a negative number if that has a hiding spot.
    lights: Vec<f32>,
    /// The edges that were blocked, each as the number of its leg and its far node, in order.
    cuts: Vec<(u32, u32)>,
}

impl NodeInputs {
    /// The light and the cuts of a leg. They are read from the environment if the leg is new.
    #[inline]
    fn of_leg(&mut self, environment: &Environment, leg: u32, node: u32) -> (f32, &[(u32, u32)]) {
        if leg as usize == self.lights.len() {
            self.lights
                .push(match environment.hiding_spots().contains(node) {
                    true => -1.0,
                    false => environment.visibility_at_node(node),
                });
            if !environment.is_blocked_edge_end(node) {
                return (self.lights[leg as usize], &[]);
            }
            let ends = environment.level.target_edges(node).map(|edge| edge.to());
            let blocked = ends.filter(|&to| environment.blocks_target(node, to));
            self.cuts.extend(blocked.map(|to| (leg, to)));
        }
        let first = self.cuts.partition_point(|cut| cut.0 < leg);
        let count = self.cuts[first..]
            .iter()
            .take_while(|cut| cut.0 == leg)
            .count();
        (self.lights[leg as usize], &self.cuts[first..][..count])
    }
}

fn is_cut(cuts: &[(u32, u32)], to: u32) -> bool {
    cuts.iter().any(|cut| cut.1 == to)
}

impl FlightJob {
    pub fn new(belief: &Belief, guards: impl Iterator<Item = Vec3>, lures: Lures) -> Self {
        Self {
            run_number: belief.run.number,
            guards: math::nearest(belief.lead.position, guards),
            lures,
            ..Self::default()
        }
    }

    /// Whether this saved job is valid on a level of `node_count` nodes.
    pub fn fits(&self, node_count: usize) -> bool {
        let NodeInputs { lights, cuts } = &self.inputs;
        lights.iter().all(|light| (-1.0..=1.0).contains(light))
            && cuts.is_sorted_by_key(|cut| cut.0)
            && self.lures.fit(node_count)
    }
}

/// The cover that a node's floor offers in full light.
#[inline]
fn shelter(level: &Level, node: u32) -> f32 {
    let exposure = level.exposure(node);
    level.area(node) / (exposure * exposure.sqrt())
}

/// The share of its appeal that a destination keeps, given the square of its distance to a guard.
fn safety(squared_distance: f32) -> f32 {
    match squared_distance < GUARD_DISTANCE * GUARD_DISTANCE {
        true => GUARDED_WEIGHT,
        false => 1.0,
    }
}

/// Computes the legs for one belief at a time. All the beliefs of a world share it.
pub(crate) struct FlightPlanner {
    flood: Flood,
    visits: Vec<Visit>,
    job: FlightJob,
    threats: Threats,
    pass: Pass,
    beyond: Beyond,
    /// The appeal of all the destinations so far, before their bias and safety count.
    plain_appeal: f32,
    /// The same with their bias and safety.
    appeal: f32,
}

impl FlightPlanner {
    pub fn new(environment: &Environment) -> Self {
        let node_count = environment.level.node_count();
        Self {
            flood: environment.level.flood(environment.level.spacing()),
            visits: vec![Visit::default(); node_count],
            job: FlightJob {
                inputs: NodeInputs {
                    lights: Vec::with_capacity(node_count.min(MAX_LEGS)),
                    cuts: Vec::with_capacity(node_count.min(MAX_LEGS)),
                },
                ..FlightJob::default()
            },
            threats: Threats::default(),
            pass: Pass::Outwards,
            beyond: Beyond::new(&environment.level),
            plain_appeal: 0.0,
            appeal: 0.0,
        }
    }

    pub fn job(&self) -> FlightJob {
        self.job.clone()
    }

    /// Starts a job. For a job from a save, this also repeats the work that had been done on it.
    pub fn begin(
        &mut self,
        environment: &Environment,
        model: &MotionModel,
        belief: &mut Belief,
        job: FlightJob,
    ) {
        (self.job.run_number, self.job.guards) = (job.run_number, job.guards);
        (self.job.effort_spent, self.pass) = (job.effort_spent, Pass::Outwards);
        (self.job.lures, self.plain_appeal, self.appeal) = (job.lures, 0.0, 0.0);
        self.job.inputs.lights.clone_from(&job.inputs.lights);
        self.job.inputs.cuts.clone_from(&job.inputs.cuts);
        if belief.run.number != job.run_number || !belief.is_waiting_to_run() {
            return;
        }
        self.job.effort_spent = 0;
        self.threats = Threats::new(job.guards);
        self.flood.clear();
        let sources = belief.run.sources.iter().map(|&source| (source, 0.0));
        self.flood.offer(NO_NODE, sources);
        belief.run.legs.clear();
        self.advance(environment, model, belief, &mut { job.effort_spent });
    }

    /// Spends `effort` on the current job, which must be for `belief`. Returns true if the job is
    /// finished, or if newer evidence has made it obsolete.
    pub fn advance(
        &mut self,
        environment: &Environment,
        model: &MotionModel,
        belief: &mut Belief,
        effort: &mut i32,
    ) -> bool {
        if belief.run.number != self.job.run_number || !belief.is_waiting_to_run() {
            return true;
        }
        let run = &mut belief.run;
        while *effort > 0 {
            *effort -= NODE_EFFORT;
            self.job.effort_spent += NODE_EFFORT;
            match &mut self.pass {
                Pass::Outwards => match self.flood.settle() {
                    Some((node, distance))
                        if run.legs.len() < MAX_LEGS
                            && distance <= MAX_RUN_FACTOR * model.def.run_distance =>
                    {
                        let mut inputs = std::mem::take(&mut self.job.inputs);
                        let (light, cuts) = inputs.of_leg(environment, run.legs.len() as u32, node);
                        let place = (node, distance);
                        let leg = self.leg(
                            &environment.level,
                            model,
                            &belief.lead,
                            place,
                            (light, cuts),
                        );
                        self.visits[node as usize].leg = run.legs.len() as u32;
                        run.legs.push(leg);
                        let edges = environment.level.target_edges(node);
                        let open = edges.filter(|edge| !is_cut(cuts, edge.to()));
                        self.flood
                            .offer(node, open.map(|edge| (edge.to(), distance + edge.length)));
                        self.job.inputs = inputs;
                    }
                    _ => {
                        self.pass = Pass::Lures {
                            index: 0,
                            stage: Stage::Start,
                        }
                    }
                },
                &mut Pass::Lures { index, stage } => {
                    let (pass, spent) =
                        self.follow_lure(&environment.level, model, (index, stage), &mut run.legs);
                    self.pass = pass;
                    *effort -= spent;
                    self.job.effort_spent += spent;
                }
                Pass::Inwards { legs_left: 0 } => {
                    run.launch(|node| self.visits[node as usize].appeal_beyond);
                    return true;
                }
                Pass::Inwards { legs_left } => {
                    // A leg of the inward pass costs about an eighth as much as a node of the
                    // outward pass, so eight are done at once.
                    let legs = legs_left.saturating_sub(8)..*legs_left;
                    *legs_left = legs.start;
                    run.legs[legs]
                        .iter_mut()
                        .rev()
                        .for_each(|leg| self.share_out(leg));
                }
            }
        }
        false
    }

    /// The outward pass's leg for `node`. Until `share_out` converts them, its `stop` holds the
    /// node's appeal, its `stays` holds the part of that from lures, and its `from` holds each parent's
    /// share of the shortest paths.
    fn leg(
        &mut self,
        level: &Level,
        model: &MotionModel,
        lead: &Lead,
        (node, distance): (u32, f32),
        (light, cuts): (f32, &[(u32, u32)]),
    ) -> Leg {
        let position = level.position(node);
        let mut from = [Inflow(node, 0.0); 2];
        let mut visit = Visit {
            paths: 1.0,
            ..Visit::default()
        };
        let mut past_heading = false;
        if let Some(parent) = self.flood.parent(node) {
            let other = match distance < model.def.run_distance {
                true => self.second_parent(level, (node, distance), parent, cuts),
                // So little belief runs this far that it is not worth spreading evenly.
                false => NO_NODE,
            };
            let first = self.visits[parent as usize];
            let second = self
                .visits
                .get(other as usize)
                .map_or(0.0, |visit| visit.paths);
            let share = (first.paths / (first.paths + second)) as f32;
            from = [
                Inflow(parent, share),
                Inflow(if second > 0.0 { other } else { node }, 1.0 - share),
            ];
            visit.paths = (first.paths + second).min(1e300);
            (visit.heading_bias, visit.fear_bias) = (first.heading_bias, first.fear_bias);
            past_heading =
                distance > HEADING_DISTANCE && level.position(parent) != level.position(lead.node);
        }
        if !past_heading {
            let witness =
                self.job.guards[0].filter(|guard| guard.distance(lead.position) < WITNESS_DISTANCE);
            let away = |guard| {
                math::towards(guard, lead.position).dot(math::towards(lead.position, position))
            };
            visit.heading_bias = lead.heading_bias(position);
            visit.fear_bias = witness.map_or(1.0, |guard| {
                falloff(AWAY_FROM_GUARD_BIAS * (1.0 - away(guard)))
            });
        }
        let nearest = self.threats.squared_distance(position);
        if nearest < PASSING_DISTANCE * PASSING_DISTANCE {
            let step = position.distance(level.position(from[0].0));
            visit.fear_bias = (visit.fear_bias * falloff(step / PASSING_LENGTH)).max(1e-4);
        }
        self.visits[node as usize] = visit;

        let runs = (distance / SHORTEST_RUN.min(model.def.run_distance)).min(1.0);
        let runs = runs * runs * falloff(distance / model.def.run_distance);
        let ducks = distance / DUCKING_DISTANCE;
        let ducks = DUCKING_WEIGHT * self.threats.share_of_one * falloff(ducks * ducks);
        let cover = match light < 0.0 {
            true => HIDING_SPOT_COVER,
            false => shelter(level, node) * (3.0 - 2.0 * light),
        };
        let appeal =
            visit.heading_bias * cover * (ducks + runs * visit.fear_bias * safety(nearest));
        self.plain_appeal += (runs + ducks) * cover;
        self.appeal += appeal;
        Leg {
            node,
            distance: distance - 0.5 * level.spacing(),
            stop: appeal.max(1e-12),
            stays: 0.0,
            from,
        }
    }

    /// A neighbour other than `parent` through which the path to `node` is equally short, or
    /// `NO_NODE`.
    fn second_parent(
        &self,
        level: &Level,
        (node, distance): (u32, f32),
        parent: u32,
        cuts: &[(u32, u32)],
    ) -> u32 {
        level.edges()[node].iter().fold(NO_NODE, |other, back| {
            let detour = self.flood.distance(back.to()) + back.length - distance;
            let is_as_short =
                (detour.abs() <= 1e-3 * back.length) & back.ordinary() & (back.to() != parent);
            std::hint::select_unpredictable(
                is_as_short & !is_cut(cuts, back.to()),
                back.to(),
                other,
            )
        })
    }

    /// Converts a leg's appeal into the shares that `Leg` describes. Legs come here farthest first,
    /// so the last leg to be played from a node takes all the belief left there.
    fn share_out(&mut self, leg: &mut Leg) {
        let through = self.visits[leg.node as usize].appeal_beyond + leg.stop;
        self.visits[leg.node as usize].appeal_beyond = through;
        (leg.stays, leg.stop) = (leg.stays / leg.stop, leg.stop / through);
        for Inflow(from, share) in &mut leg.from {
            // A tiny share counts as zero, because its product could be subnormal.
            let passing = if *share > 1e-6 { *share * through } else { 0.0 };
            let appeal_beyond = &mut self.visits[*from as usize].appeal_beyond;
            *appeal_beyond += passing;
            *share = if passing > 1e-12 * *appeal_beyond {
                passing / *appeal_beyond
            } else {
                0.0
            };
        }
    }
}

/// A cheap substitute for e^-x, with a longer tail.
pub(super) fn falloff(x: f32) -> f32 {
    let base = 1.0 / (1.0 + x.min(100.0) / 8.0);
    let squared = base * base;
    (squared * squared) * (squared * squared)
}
