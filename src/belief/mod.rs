//! Where the target may be: a probability for every node, kept by a Bayes filter.
//!
//! A belief is stored in *parts*, each with a value for every node. A node's probability is the sum
//! of its parts divided by `Belief::total`. The Flight model has four kinds of part, and the equal
//! split has only the first:
//!
//! - *Roaming* belief diffuses along the links. Each step of the diffusion is a *hop*.
//! - *Hiding* belief stays where it is.
//! - *Evading* belief stays until guards come near, and then moves away from them.
//! - *Running* belief races outwards from a sighting. The `run` module defines runs, legs and
//!   fronts.
//!
//! The *belief floor* (`MotionModel::floor`) is the least roaming belief that a hop leaves on any
//! node that the target could have reached. It keeps unlikely places possible, so that guards still
//! have somewhere to look once they have ruled out the likely ones.
//!
//! No stored value is negative, NaN or subnormal.

mod beyond;
mod carry;
mod evasion;
mod flight;
mod front;
mod lure;
mod motion;
mod observe;
mod run;
mod watch;

use fearless_simd::{f32x8, prelude::*};
use glam::{Vec2, Vec3, Vec3Swizzles};

pub(crate) use carry::SavedParts;
pub(crate) use flight::{FlightJob, FlightPlanner};
pub(crate) use lure::{Lure, LureKind, Lures};
pub(crate) use motion::MotionModel;
pub(crate) use observe::LocationEvidence;
pub(crate) use run::{Run, RunPhase, RunProgress};
pub(crate) use watch::Watch;

use crate::base::clock::{TICK, TIME_SLACK};
use crate::base::error::Result;
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::memory;
use crate::base::node_set::NodeSet;
use crate::base::simd::vectorised;
use crate::environment::Environment;
use crate::graph::Flood;
use crate::settings::WorldDef;

/// The smallest positive value that is stored. It keeps belief out of the subnormal range, which is
/// slow on many CPUs and which some hosts flush to zero.
pub(crate) const TINY: f32 = 1e-20;

/// The seconds between upkeep passes, which exchange belief among the parts, correct the total
/// and measure the focus.
pub(crate) const UPKEEP_INTERVAL: f64 = 0.5;

/// The legs of a run are computed only once the target has been out of sight for this many seconds.
const RUN_DELAY: f64 = 0.19;

/// Ticks do this many times the work that beliefs need on average, so that any backlog clears.
pub(crate) const CATCHING_UP: f64 = 1.2;

/// When guards plan, these two parts count this many times as much as the others. Roaming belief will
/// have moved on if they come late, and much of the evading belief will move off however soon they come.
const ROAMING_WORTH: f32 = 1.5;
const EVADING_WORTH: f32 = 0.45;

/// Of the belief that comes to rest and does not hide, the share that evades.
const EVADE_SHARE: f32 = 0.55;

/// Evading and roaming belief each turn into the other at this share a second.
const EVADING_EXCHANGE: f32 = 0.005;

/// Somebody who only ducks out of sight soon moves again. So this share of the runs that end within
/// `DUCKING_RUN` metres roams, whatever the rest do. The share falls to 0 at twice that distance.
const RESTLESS_SHARE: f32 = 0.3;
const DUCKING_RUN: f32 = 12.0;

/// The most nodes that `Belief::touched` lists.
const MAX_TOUCHED: usize = 64;

/// A limit on the hops in one call. No normal tick needs this many, but a save could claim that any
/// number are overdue.
const MAX_HOPS_AT_ONCE: u64 = 8;

#[inline(always)]
fn round_tiny_down(value: f32) -> f32 {
    if value < TINY { 0.0 } else { value }
}

/// Raises a positive value to at least `TINY`, so that an unlikely place never becomes impossible
/// through rounding.
#[inline(always)]
fn round_tiny_up(value: f32) -> f32 {
    // `f32::max` would be a call in WebAssembly, and keep the loops over every node from being vectorised.
    let least = if value > 0.0 { TINY } else { 0.0 };
    if value > least { value } else { least }
}

/// The last good evidence of where the target was.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lead {
    pub position: Vec3,
    pub node: u32,
    pub velocity: Vec3,
    pub time: f64,
    /// How far from `position` the target may have been, in metres.
    pub radius: f32,
    /// Whether the target was seen there, rather than heard.
    pub seen: bool,
}

impl Lead {
    /// The relative chance, given the target's heading, that it set off towards `position`.
    fn heading_bias(&self, position: Vec3) -> f32 {
        /// At a walk, straight on is some thirty times as likely as straight back.
        const STRENGTH: f32 = 2.2;
        let heading: Vec2 = (self.velocity.xz() / 1.5).clamp_length_max(1.0);
        flight::falloff(
            STRENGTH * (1.0 - heading.dot(crate::base::math::towards(self.position, position))),
        )
    }
}

/// Working memory that all the beliefs of a world share. Nothing in it outlasts a call.
pub(crate) struct Scratch {
    next: Vec<Lanes>,
    held: Vec<Lanes>,
    flood: Flood,
    nodes: Vec<(u32, f32)>,
    dangers: evasion::Dangers,
}

impl Scratch {
    pub fn new(environment: &Environment) -> Self {
        let node_count = environment.level.node_count();
        Self {
            next: lanes::mapped_zeros(node_count),
            held: Vec::with_capacity(node_count.div_ceil(LANES)),
            flood: environment.level.flood(environment.level.spacing()),
            nodes: Vec::with_capacity(node_count),
            dangers: evasion::Dangers::new(environment),
        }
    }
}

/// The parts of the world that a belief's updates need.
pub(crate) struct BeliefContext<'a> {
    pub environment: &'a Environment,
    pub model: &'a MotionModel,
    pub watched: &'a NodeSet,
    pub scratch: &'a mut Scratch,
    pub now: f64,
}

impl BeliefContext<'_> {
    /// Of the belief that comes to rest at `node` after a run of `metres`, the shares that roam, hide
    /// and evade.
    #[inline]
    fn resting_shares(&self, node: u32, tendencies: [f32; 3], metres: f32) -> [f32; 3] {
        if self.environment.hiding_spots().contains(node) {
            return [0.05, 0.95, 0.0];
        }
        let shares = usual_shares(&self.model.def, metres);
        if tendencies == [1.0; 3] {
            return shares;
        }
        let shares = Vec3::from(shares) * Vec3::from(tendencies);
        (shares / shares.element_sum()).into()
    }
}

/// The shares of belief that usually roam, hide and evade after a run of `metres`.
#[inline]
pub(crate) fn usual_shares(def: &WorldDef, metres: f32) -> [f32; 3] {
    let settled = 1.0 - RESTLESS_SHARE * (2.0 - metres / DUCKING_RUN).clamp(0.0, 1.0);
    let hides = settled * def.hide_share;
    let evades = (settled - hides) * EVADE_SHARE;
    [1.0 - hides - evades, hides, evades]
}

pub(crate) struct Belief {
    pub roaming: Vec<Lanes>,
    /// These two are empty under the equal split.
    pub hiding: Vec<Lanes>,
    pub evading: Vec<Lanes>,
    /// How many times as likely as usual the squad thinks this target is to roam, to hide and to evade.
    pub tendencies: [f32; 3],
    pub run: Run,
    /// The sum of the parts over all nodes. Ruling out lowers it, and the parts are renormalised
    /// only once it is small, which saves a pass over every node for each look.
    pub total: f64,
    pub lead: Lead,
    /// When a sighting or a noise last replaced the whole belief, and the number of hops since.
    pub began: f64,
    pub hops: u64,
    /// Whether all the belief still lies on the `touched` nodes. Clearing it is then cheap, which
    /// matters because a target in view replaces the belief in every tick.
    compact: bool,
    touched: Vec<u32>,
    pub upkeep_at: f64,
    /// How concentrated the belief is: 1 when the target is pinned to a spot, and 0 when it could
    /// be anywhere.
    pub focus: f32,
    /// The chance that the target would have stayed unseen through every look since the last
    /// sighting or noise.
    pub survival: f64,
    /// Set when `survival` becomes so low that the guards' assumptions must be wrong, and cleared
    /// by `take_baffled`.
    pub baffled: bool,
}

impl Belief {
    /// An empty belief. It must be [prepared](Self::prepare), and then given a sighting or a noise, before
    /// anything else.
    pub fn new(node_count: usize, is_flight: bool, now: f64) -> Result<Self> {
        let flight_nodes = if is_flight { node_count } else { 0 };
        Ok(Self {
            roaming: memory::with_capacity(node_count.div_ceil(LANES))?,
            hiding: memory::with_capacity(flight_nodes.div_ceil(LANES))?,
            evading: memory::with_capacity(flight_nodes.div_ceil(LANES))?,
            tendencies: [1.0; 3],
            run: Run::new(flight_nodes)?,
            total: 0.0,
            lead: Lead::default(),
            began: now,
            hops: 0,
            compact: true,
            touched: memory::with_capacity(MAX_TOUCHED)?,
            upkeep_at: now,
            focus: 1.0,
            survival: 1.0,
            baffled: false,
        })
    }

    /// Zeroes up to `most` more slices of each part, and returns whether there were any left to zero.
    /// Writing to new memory is slow, so a belief that is not needed yet has this spread over steps.
    pub fn prepare(&mut self, node_count: usize, is_flight: bool, most: usize) -> bool {
        let (before, whole) = (self.roaming.len(), node_count.div_ceil(LANES));
        let length = before + most.min(whole - before);
        self.roaming.resize(length, [0.0; LANES]);
        for part in [&mut self.hiding, &mut self.evading] {
            part.resize(length * usize::from(is_flight), [0.0; LANES]);
        }
        length > before
    }

    /// Whether the belief has yet to be given a sighting or a noise.
    pub fn is_empty(&self) -> bool {
        self.total == 0.0
    }

    pub fn take_baffled(&mut self) -> bool {
        std::mem::take(&mut self.baffled)
    }

    /// Whether the target has been seen, and the legs of its run have yet to be computed.
    pub fn is_waiting_to_run(&self) -> bool {
        self.run.phase == RunPhase::Waiting
    }

    /// Whether the flight planner should compute the run's legs now.
    pub fn wants_destinations(&self, now: f64) -> bool {
        self.is_waiting_to_run() && now - self.run.began >= RUN_DELAY
    }

    /// The probabilities of one slice's nodes.
    #[inline]
    pub fn slice(&self, slice: usize) -> Lanes {
        let resting = match self.hiding.get(slice).zip(self.evading.get(slice)) {
            Some((&hiding, &evading)) => {
                lanes::add(self.roaming[slice], lanes::add(hiding, evading))
            }
            None => self.roaming[slice],
        };
        let running = (self.run.live_fronts().iter()).filter_map(|front| front.slice(slice));
        let sum = running.fold(resting, lanes::add);
        lanes::multiply(sum, [1.0 / self.total as f32; LANES])
    }

    /// Turns `sums` from a copy of the roaming part into worths, by adding the other parts and dividing
    /// by the total.
    fn add_other_parts(&self, model: &MotionModel, sums: &mut [Lanes]) {
        let scale = (1.0 / self.total) as f32;
        vectorised!(model.simd, _simd => {
            let sums = sums.as_flattened_mut();
            if self.hiding.is_empty() {
                sums.iter_mut().for_each(|sum| *sum *= ROAMING_WORTH * scale);
            }
            let others = self.hiding.as_flattened().iter().zip(self.evading.as_flattened());
            for (sum, (hiding, evading)) in sums.iter_mut().zip(others) {
                *sum = (*sum * ROAMING_WORTH + hiding + evading * EVADING_WORTH) * scale;
            }
        });
        for front in &self.run.fronts {
            front.slices().for_each(|(slice, values)| {
                sums[slice] = lanes::add(sums[slice], lanes::multiply(values, [scale; LANES]));
            });
        }
    }

    /// Writes each node's worth for planning. That is its probability, with each part weighted.
    ///
    /// `arrival` is the earliest time at which the guard could see anything new. If hops are rare,
    /// each one moves a lot of belief, so a hop that is due by then is included.
    pub fn write_worth(&self, model: &MotionModel, arrival: f64, worth: &mut [Lanes]) {
        if model.has_rare_hops() && self.hops < self.hops_by(model, arrival) {
            model.hop(&self.roaming, worth);
        } else {
            worth.copy_from_slice(&self.roaming);
        }
        self.add_other_parts(model, worth);
    }

    /// Adds `weight` times the probability of every node to `sums`, dividing by the exact total.
    pub fn read(&self, weight: f32, sums: &mut [f32]) {
        let scale = weight / self.sum_parts() as f32;
        let mut add = |first: usize, values: &[f32]| {
            for (sum, value) in sums[first..].iter_mut().zip(values) {
                *sum += value * scale;
            }
        };
        add(0, self.roaming.as_flattened());
        add(0, self.hiding.as_flattened());
        add(0, self.evading.as_flattened());
        let running = self.run.fronts.iter().flat_map(|front| front.slices());
        running.for_each(|(slice, values)| add(slice * LANES, &values));
    }

    fn sum_parts(&self) -> f64 {
        let running = self.run.fronts.iter().flat_map(|front| front.slices());
        let running: f64 = running.map(|slice| f64::from(lanes::sum(slice.1))).sum();
        lanes::total(&self.roaming)
            + lanes::total(&self.hiding)
            + lanes::total(&self.evading)
            + running
    }

    fn scale(&mut self, factor: f32) {
        let scale = |value: f32| round_tiny_up(value * factor);
        for part in [&mut self.roaming, &mut self.hiding, &mut self.evading] {
            (part.as_flattened_mut().iter_mut()).for_each(|value| *value = scale(*value));
        }
        (self.run.fronts.iter_mut()).for_each(|front| front.change(scale));
    }

    fn hops_by(&self, model: &MotionModel, time: f64) -> u64 {
        ((time - self.began + TIME_SLACK) * model.hops_per_second) as u64
    }

    /// Call when the time between hops is multiplied by `ratio`, so that no hop is lost or repeated.
    pub fn stretch_hops(&mut self, ratio: f64, now: f64) {
        self.began = now - (now - self.began) * ratio;
    }

    /// The time at which its next hop came due, if it has.
    pub fn hop_due(&self, model: &MotionModel, now: f64) -> Option<f64> {
        (self.hops < self.hops_by(model, now))
            .then(|| self.began + (self.hops + 1) as f64 / model.hops_per_second)
    }

    pub fn upkeep_due(&self, now: f64) -> Option<f64> {
        (now + TIME_SLACK >= self.upkeep_at).then_some(self.upkeep_at)
    }

    /// Applies one tick's worth of hops, and skips any others that are due.
    pub fn spread_slowly(&mut self, context: &mut BeliefContext) {
        let most = (context.model.hops_per_second * TICK).ceil() as u64;
        let due = self.hops_by(context.model, context.now);
        self.hops = self.hops.max(due.saturating_sub(most));
        self.spread(context);
    }

    /// Applies the hops that are due. Hops follow their own rate, so a tick may have none or several.
    /// A belief that has fallen behind catches up over several ticks.
    pub fn spread(&mut self, context: &mut BeliefContext) {
        let due = self.hops_by(context.model, context.now);
        if self.hops >= due {
            return;
        }
        let Scratch { next, held, .. } = context.scratch;
        // Belief may enter a watched node but not pass through it. So the belief on watched nodes
        // is set aside before each hop, and put back after the last.
        held.clear();
        held.resize(context.watched.node_masks().len(), [0.0; LANES]);
        let most = (CATCHING_UP * context.model.hops_per_second * TICK).ceil() as u64;
        let count = (due - self.hops).min(most).min(MAX_HOPS_AT_ONCE);
        for _ in 0..count {
            vectorised!(context.model.simd, simd => {
                let roaming = &mut self.roaming[..];
                for (node_mask, held) in context.watched.node_masks().zip(held.iter_mut()) {
                    let values = &mut roaming[node_mask.slice()];
                    let all = f32x8::load_array_ref(simd, values);
                    let watched = all * f32x8::load_array(simd, node_mask.ones());
                    (f32x8::load_array_ref(simd, held) + watched).store_array(held);
                    (all - watched).store_array(values);
                }
            });
            context.model.hop(&self.roaming, next);
            std::mem::swap(&mut self.roaming, next);
        }
        let roaming = &mut self.roaming[..];
        for (node_mask, &held) in context.watched.node_masks().zip(held.iter()) {
            roaming[node_mask.slice()] = lanes::add(roaming[node_mask.slice()], held);
        }
        self.hops = (self.hops + count).max(due.saturating_sub(MAX_HOPS_AT_ONCE));
        self.compact = false;
    }

    /// Moves the running belief on to the present.
    pub fn run_on(&mut self, context: &mut BeliefContext) {
        let (hiding, roaming) = (
            self.hiding.as_flattened_mut(),
            self.roaming.as_flattened_mut(),
        );
        let (evading, tendencies) = (self.evading.as_flattened_mut(), self.tendencies);
        self.compact &= self.run.phase != RunPhase::Running;
        let lost = self.run.advance(context, |node, stopped, metres, stays| {
            hiding[node] += round_tiny_down(stopped * stays);
            let stopped = stopped * (1.0 - stays);
            let shares = context.resting_shares(node as u32, tendencies, metres);
            let [roams, hides, evades] = shares.map(|share| round_tiny_down(stopped * share));
            roaming[node] += roams;
            hiding[node] += hides;
            evading[node] += evades;
        });
        self.deduct(context, lost);
        self.slip_into_hiding_spots(context);
    }

    /// Exchanges roaming belief with the other resting parts, corrects the total and measures the focus.
    pub fn keep_up(&mut self, context: &mut BeliefContext) {
        let def = &context.model.def;
        self.upkeep_at = context.now + UPKEEP_INTERVAL;
        vectorised!(context.model.simd, _simd => self.exchange_parts(def));
        // This leaves the values alone, and unmarks the slices that the fronts have left.
        (self.run.fronts.iter_mut()).for_each(|front| front.change(|value| value));
        self.recount(context);
        // The focus rises at once but falls gradually, and more slowly the lower it is, so that
        // a guard's activity and pace do not flicker.
        let focus = self.measure_focus(context);
        self.focus = focus.max(self.focus + 0.15 * self.focus * (focus - self.focus));
    }

    /// Keeps at least the belief floor inside each hiding spot whose node has roaming belief,
    /// because a target that could be beside the spot could be in it.
    fn slip_into_hiding_spots(&mut self, context: &BeliefContext) {
        for node in context
            .environment
            .hiding_spots()
            .node_masks()
            .flat_map(|node_mask| node_mask.nodes())
        {
            if let Some(hiding) = self.hiding.as_flattened_mut().get_mut(node as usize)
                && self.roaming.as_flattened()[node as usize] > 0.0
            {
                *hiding = hiding.max(context.model.floor);
            }
        }
    }

    #[inline(always)]
    fn exchange_parts(&mut self, def: &WorldDef) {
        let to_roaming_share = UPKEEP_INTERVAL as f32 / def.hide_time;
        // The two rates balance when `hide_share` of the belief is hiding.
        let [roams, hides, evades] = self.tendencies;
        let to_hiding_share =
            (hides / roams * to_roaming_share * def.hide_share / (1.0 - def.hide_share)).min(0.5);
        let evading_odds = (evades / roams).min(20.0);
        let evading_share = UPKEEP_INTERVAL as f32 * EVADING_EXCHANGE;
        let others =
            (self.hiding.as_flattened_mut().iter_mut()).zip(self.evading.as_flattened_mut());
        for (roaming, (hiding, evading)) in self.roaming.as_flattened_mut().iter_mut().zip(others) {
            let to_hiding = *roaming * to_hiding_share - *hiding * to_roaming_share;
            let to_evading = (*roaming * evading_odds - *evading) * evading_share;
            *hiding = round_tiny_up(*hiding + to_hiding);
            *evading = round_tiny_up(*evading + to_evading);
            *roaming = round_tiny_up(*roaming - to_hiding - to_evading);
        }
    }

    /// Compares the area that the belief effectively covers (from its Rényi entropy of order ½)
    /// with the level's whole area, on a log scale. Evading belief is left out, because it gathers in dead ends
    /// however cold the trail is.
    fn measure_focus(&self, context: &BeliefContext) -> f32 {
        let (environment, scale) = (context.environment, (1.0 / self.total) as f32);
        let [share, root] = vectorised!(context.model.simd, simd => {
            let (roaming, hiding) = (&self.roaming[..], &self.hiding[..]);
            let (areas, fronts) = (environment.level.area_slices(), self.run.live_fronts());
            lanes::totals(simd, roaming.len(), #[inline(always)] |slice| {
                let hiding = hiding.get(slice).unwrap_or(&[0.0; LANES]);
                let roaming = f32x8::load_array_ref(simd, &roaming[slice]);
                let mut belief = (roaming + f32x8::load_array_ref(simd, hiding)) * scale;
                for values in fronts.iter().filter_map(|front| front.slice(slice)) {
                    belief += f32x8::load_array(simd, values) * scale;
                }
                [belief, (belief * f32x8::load_array_ref(simd, &areas[slice])).sqrt()]
            })
        });
        let (share, root) = ((share as f32).max(TINY), root as f32);
        let (covered, whole) = (root * root / share, environment.level.floor_area());
        let spot = environment
            .level
            .area(self.lead.node)
            .max(4.0)
            .min(whole / 2.0);
        (libm::logf(whole / covered) / libm::logf(whole / spot)).clamp(0.0, 1.0)
    }
}
