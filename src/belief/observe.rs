//! Bayes updates for what guards see and hear, and recovery when they have ruled out every node.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

use super::flight::falloff;
use super::run::{MAX_SOURCES, RunPhase};
use super::{Belief, BeliefContext, Lead, MAX_TOUCHED, Scratch, TINY, round_tiny_down};
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::node_set::NodeMask;
use crate::base::simd::vectorised;
use crate::environment::Environment;
use crate::graph::NO_NODE;

/// If a belief is ruled out within this many seconds of a sighting, the target is assumed to have
/// just slipped out of view.
const SLIP_TIME: f64 = 1.0;

/// The share of a new sighting that starts as roaming belief, so that the belief floor begins to
/// spread at once.
const FLOOR_SEED: f32 = 1e-6;

/// A squad is baffled when `Belief::survival` falls below this.
const BAFFLED_BELOW: f64 = 1e-3;

/// The parts are renormalised when their total falls below this, because the rounding errors from
/// repeated subtraction would begin to matter.
const LEAST_TOTAL: f64 = 1.0 / 16.0;

/// A new belief covers the places within this many times the target's reach, and at least
/// `LEAST_NEW_SPREAD` metres. Roaming takes it to the rest.
const NEW_SPREAD: f32 = 3.0;
const LEAST_NEW_SPREAD: f32 = 40.0;

/// Evidence that reaches farther than this many metres is laid out by sectors, which is much quicker.
const COARSE_REACH: f32 = 24.0;

/// The focus that a noise gives at once, before the next upkeep measures it.
const NOISE_FOCUS: f32 = 0.5;

/// Evidence that the target is somewhere near a place, such as a noise or an alarm.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LocationEvidence {
    pub position: Vec3,
    pub node: u32,
    /// How far off `position` may be, in metres along the floor.
    pub radius: f32,
    /// The chance that the target caused the evidence.
    pub trust: f32,
}

impl LocationEvidence {
    pub fn new(environment: &Environment, position: Vec3, radius: f32, trust: f32) -> Self {
        Self {
            position,
            node: environment.locate(position),
            radius,
            trust,
        }
    }
}

impl Scratch {
    /// Fills `nodes` with the nodes within `reach` of `origin` and their distances. The search
    /// continues past a node only if `pass` accepts it.
    fn flood(
        &mut self,
        environment: &Environment,
        origin: u32,
        reach: f32,
        pass: impl Fn(u32) -> bool,
    ) {
        self.nodes.clear();
        self.flood.clear();
        self.flood.offer(NO_NODE, [(origin, 0.0)].into_iter());
        while let Some((node, distance)) = self.flood.settle() {
            self.nodes.push((node, distance));
            if pass(node) {
                let ways = environment
                    .target_edges(node)
                    .map(|edge| (edge.to(), distance + edge.length));
                self.flood.offer(node, ways.filter(|way| way.1 <= reach));
            }
        }
    }

    /// Fills `nodes` with the nodes of the sectors that a target could get to from `origin`. It stops
    /// at about `reach` metres, or beyond that once it has a node that is not watched.
    fn flood_sectors(
        &mut self,
        environment: &Environment,
        origin: u32,
        reach: f32,
        is_watched: impl Fn(u32) -> bool,
    ) {
        let (viewpoints, mut has_unwatched) = (environment.viewpoints(), false);
        self.nodes.clear();
        self.flood.clear();
        (self.flood).offer(NO_NODE, [(viewpoints.sector(origin), 0.0)].into_iter());
        while let Some((sector, distance)) = self.flood.settle()
            && !(has_unwatched && distance > reach)
        {
            for node in viewpoints.nodes_of(sector) {
                has_unwatched |= !is_watched(node);
                self.nodes.push((node, distance));
            }
            let links = viewpoints.links(sector).iter();
            let open = links.filter(|link| environment.is_open_to_targets(link));
            (self.flood).offer(sector, open.map(|link| (link.to, distance + link.length)));
        }
    }

    /// Fills `nodes` with the nodes that the evidence may have come from and their likelihoods,
    /// ready for `Belief::likelihood` and `Belief::hear`.
    pub fn weigh(&mut self, environment: &Environment, location: &LocationEvidence) {
        match 2.0 * location.radius {
            reach @ ..=COARSE_REACH => self.flood(environment, location.node, reach, |_| true),
            reach => self.flood_sectors(environment, location.node, reach, |_| false),
        }
        for (_, distance) in &mut self.nodes {
            let radii = *distance / location.radius.max(0.01);
            *distance = falloff(radii * radii);
        }
    }
}

/// Takes `shares` of `values`, and returns what it took. A value that stays positive is kept at `TINY`
/// or more.
#[inline(always)]
fn take<S: Simd>(values: &mut Lanes, shares: f32x8<S>) -> f32x8<S> {
    let before = f32x8::load_array_ref(shares.simd, values);
    let left = before * (f32x8::splat(shares.simd, 1.0) - shares);
    lanes::keep_positive(shares.simd, left, TINY).store_array(values);
    before * shares
}

impl Belief {
    fn clear(&mut self) {
        for part in [&mut self.roaming, &mut self.hiding, &mut self.evading] {
            match self.compact && !part.is_empty() {
                true => (self.touched.iter())
                    .for_each(|&node| part.as_flattened_mut()[node as usize] = 0.0),
                false => part.fill([0.0; LANES]),
            }
        }
        self.touched.clear();
        self.run.end();
        self.compact = true;
    }

    fn touch(&mut self, node: u32) {
        self.compact &= self.touched.len() < MAX_TOUCHED;
        if self.compact {
            self.touched.push(node);
        }
    }

    /// Resets the belief for another hunt. Nothing of the old hunt may remain, because a restored
    /// world would use a new belief here, and the two worlds must behave alike.
    pub fn recycle(&mut self, now: f64) {
        self.forget(now);
        self.tendencies = [1.0; 3];
        (self.lead, self.run.number, self.run.began) = (Lead::default(), 0, 0.0);
    }

    fn forget(&mut self, now: f64) {
        self.clear();
        (self.total, self.survival, self.baffled) = (0.0, 1.0, false);
        self.lead.seen = false;
        self.run.legs.clear();
        self.run.played.fill(0);
        (self.began, self.hops, self.upkeep_at, self.focus) = (now, 0, now, 0.0);
    }

    /// Adds a total belief of 1, divided among `sources` by their weights, and starts a run from
    /// them. No run may be under way.
    fn start_from(&mut self, context: &BeliefContext, sources: &[(u32, f32)]) {
        let total: f32 = sources.iter().map(|source| source.1).sum();
        for &(node, weight) in sources {
            let (index, belief) = (node as usize, weight / total);
            self.run.sources.push(node);
            self.touch(node);
            if !context.model.is_flight() {
                self.roaming.as_flattened_mut()[index] += round_tiny_down(belief);
                continue;
            }
            let inside = if context.environment.hiding_spots().contains(node) {
                belief / 2.0
            } else {
                0.0
            };
            self.hiding.as_flattened_mut()[index] += round_tiny_down(inside);
            self.roaming.as_flattened_mut()[index] += round_tiny_down(belief * FLOOR_SEED);
            self.run.fronts[0].set(node, round_tiny_down(belief * (1.0 - FLOOR_SEED) - inside));
            // The target may cross into a neighbouring node before the first hop, so the neighbours
            // get the belief floor now.
            let environment = context.environment;
            let mut seed = |next: u32| {
                self.roaming.as_flattened_mut()[next as usize] += context.model.floor;
                self.touch(next);
            };
            environment
                .target_edges(node)
                .for_each(|edge| seed(edge.to()));
            environment
                .level
                .each_node_beside(environment.edges(), node, seed);
        }
        if context.model.is_flight() {
            self.run.begin(context.now);
        }
        (self.total, self.survival, self.focus) = (1.0, 1.0, 1.0);
        (self.began, self.hops) = (context.now, 0);
        self.upkeep_at = context.now + super::UPKEEP_INTERVAL;
    }

    /// Replaces the whole belief with a sighting at `position`.
    pub fn sight(&mut self, context: &BeliefContext, position: Vec3, velocity: Vec3) {
        let node = context.environment.locate(position);
        self.lead = Lead {
            position,
            node,
            velocity,
            time: context.now,
            radius: 0.0,
            seen: true,
        };
        self.clear();
        self.start_from(context, &[(node, 1.0)]);
    }

    /// Removes the belief that guards would have seen. Each item of `looks` is a slice, with the
    /// chance of noticing a target at each of its nodes. Belief inside hiding spots is untouched.
    pub fn rule_out(
        &mut self,
        context: &mut BeliefContext,
        looks: impl Iterator<Item = (usize, Lanes)>,
    ) {
        let (spots, flight) = (
            context.environment.hiding_spots(),
            context.model.is_flight(),
        );
        let fronts = match self.run.phase {
            RunPhase::Over => &mut [],
            _ => &mut self.run.fronts[..],
        };
        let parts = [&mut self.roaming, &mut self.hiding, &mut self.evading];
        let removed = vectorised!(context.model.simd, simd => {
            let [roaming, hiding, evading] = parts.map(|part| &mut part[..]);
            let mut removed = f32x8::splat(simd, 0.0);
            for (slice, chances) in looks {
                let chances = f32x8::load_array(simd, chances);
                let in_the_open = NodeMask::new(slice, !spots.mask(slice)).ones();
                let outside_spots = chances * f32x8::load_array(simd, in_the_open);
                if flight {
                    removed += take(&mut roaming[slice], chances);
                    removed += take(&mut hiding[slice], outside_spots);
                    removed += take(&mut evading[slice], chances);
                } else {
                    removed += take(&mut roaming[slice], outside_spots);
                }
                for front in fronts.iter_mut() {
                    if let Some(values) = front.slice_mut(slice) {
                        removed += take(values, chances);
                    }
                }
            }
            removed.to_array()
        });
        self.deduct(context, lanes::sum(removed));
    }

    /// Removes the belief inside the hiding spot at `node`, which a guard has found empty.
    pub fn clear_spot(&mut self, context: &mut BeliefContext, node: u32) {
        let inside = if context.model.is_flight() {
            &mut self.hiding
        } else {
            &mut self.roaming
        };
        let removed = std::mem::take(&mut inside.as_flattened_mut()[node as usize]);
        self.deduct(context, removed);
    }

    /// Updates `total` and `survival` after `removed` belief has been taken out of the parts.
    pub(super) fn deduct(&mut self, context: &mut BeliefContext, removed: f32) {
        self.survival *= (1.0 - f64::from(removed) / self.total).max(0.0);
        self.total -= f64::from(removed);
        if self.total < LEAST_TOTAL || f64::from(removed) > 4.0 * self.total {
            self.renormalise(context, self.sum_parts());
        }
        if self.survival < BAFFLED_BELOW {
            (self.survival, self.baffled) = (1.0, true);
        }
    }

    /// Corrects the total for rounding errors, and for what the belief floor has added.
    pub(super) fn recount(&mut self, context: &mut BeliefContext) {
        self.total = self.sum_parts();
        if self.total < LEAST_TOTAL {
            self.renormalise(context, self.total);
        }
    }

    /// Scales the parts, which now sum to `total`, so that they sum to 1. If too little is left for
    /// that, it makes a new belief instead.
    fn renormalise(&mut self, context: &mut BeliefContext, total: f64) {
        let just_lost = self.lead.seen && context.now - self.lead.time <= SLIP_TIME;
        if just_lost && total < f64::from(100.0 * FLOOR_SEED) && self.slip_out_of_view(context) {
            return;
        }
        if total > 0.0 {
            self.scale((1.0 / total) as f32);
            self.total = 1.0;
        } else {
            self.start_over(context);
        }
    }

    /// Restarts the run from the unwatched nodes and hiding spots nearest to the last sighting.
    /// Returns false if none is within the target's reach.
    ///
    /// The node where a target vanished is nearly always still in view, so the next look rules out
    /// almost the whole belief. The target is then most likely just past the edge of the view.
    fn slip_out_of_view(&mut self, context: &mut BeliefContext) -> bool {
        let (environment, watched) = (context.environment, context.watched);
        let longest_link = environment
            .target_edges(self.lead.node)
            .map(|edge| edge.length)
            .fold(0.0, f32::max);
        let reach = longest_link
            + 1.0
            + 1.5 * context.model.def.target_speed * (context.now - self.lead.time) as f32;
        context
            .scratch
            .flood(environment, self.lead.node, reach, |node| {
                watched.contains(node)
            });
        let edge = &mut context.scratch.nodes;
        edge.retain(|&(node, _)| {
            !watched.contains(node) || environment.hiding_spots().contains(node)
        });
        edge.truncate(MAX_SOURCES);
        let Some(&(_, nearest)) = edge.first() else {
            return false;
        };
        for (node, distance) in edge.iter_mut() {
            *distance = falloff((*distance - nearest) / environment.level.spacing().max(1.0))
                * self.lead.heading_bias(environment.level.position(*node));
        }
        // The little roaming and hiding belief that is left is kept, because it includes the belief
        // floor.
        self.run.end();
        self.compact = false;
        self.start_from(context, &context.scratch.nodes);
        true
    }

    /// Recovers when no belief is left, by spreading new belief over the nodes that the squad
    /// cannot see, with the most near the last lead. None goes past a locked door or a blocker.
    fn start_over(&mut self, context: &mut BeliefContext) {
        let (environment, watched, lead) = (context.environment, context.watched, self.lead);
        let reach = 8.0 + context.model.def.target_speed * (context.now - lead.time) as f32;
        let spread = (NEW_SPREAD * reach).max(LEAST_NEW_SPREAD);
        (context.scratch).flood_sectors(environment, lead.node, spread, |node| {
            watched.contains(node)
        });
        let nodes = || context.scratch.nodes.iter().map(|it| it.0);
        let sees_all = nodes().all(|node| watched.contains(node));
        self.clear();
        for node in nodes().filter(|&node| sees_all || !watched.contains(node)) {
            self.add_at_rest(
                context,
                node,
                environment.level.area(node)
                    * falloff(environment.level.position(node).distance(lead.position) / reach),
            );
        }
        self.scale((1.0 / self.sum_parts()) as f32);
        (self.total, self.survival) = (1.0, 0.0);
    }

    /// Adds belief to a node, divided among the parts that are not running.
    fn add_at_rest(&mut self, context: &BeliefContext, node: u32, belief: f32) {
        let shares = match context.model.is_flight() {
            true => context.resting_shares(node, self.tendencies, 0.0),
            false => [1.0, 0.0, 0.0],
        };
        for (part, share) in [&mut self.roaming, &mut self.hiding, &mut self.evading]
            .into_iter()
            .zip(shares)
        {
            if let Some(value) = part.as_flattened_mut().get_mut(node as usize) {
                *value += round_tiny_down(belief * share);
            }
        }
        self.compact = false;
    }

    /// The shares of the belief at `node` that roam, hide, evade and run. They are all 0 if it has none.
    pub fn parts_at(&self, node: u32) -> [f32; 4] {
        let fronts = self.run.live_fronts().iter();
        let [roams, hides, evades] = [&self.roaming, &self.hiding, &self.evading].map(|part| {
            part.as_flattened()
                .get(node as usize)
                .copied()
                .unwrap_or(0.0)
        });
        let parts = [
            roams,
            hides,
            evades,
            fronts.map(|front| front.get(node)).sum(),
        ];
        let whole = parts.iter().sum::<f32>().max(TINY);
        parts.map(|part| {
            if part < 1e-6 * whole {
                0.0
            } else {
                part / whole
            }
        })
    }

    /// Updates `total` after belief has been added to the parts.
    pub(super) fn add_to_total(&mut self, context: &mut BeliefContext, added: f32) {
        self.total += f64::from(added);
        if !(LEAST_TOTAL..=1e4).contains(&self.total) {
            self.renormalise(context, self.sum_parts());
        }
    }

    pub(super) fn probability(&self, node: u32) -> f32 {
        if self.total <= 0.0 {
            return 0.0;
        }
        let fronts = self.run.live_fronts().iter();
        let hiding =
            [&self.hiding, &self.evading].map(|part| part.as_flattened().get(node as usize));
        let others = fronts
            .map(|front| front.get(node))
            .chain(hiding.into_iter().flatten().copied());
        others.fold(self.roaming.as_flattened()[node as usize], |sum, part| {
            sum + part
        }) * (1.0 / self.total as f32)
    }

    /// How well this belief explains the evidence last passed to `Scratch::weigh`.
    pub fn likelihood(&self, scratch: &Scratch) -> f32 {
        scratch
            .nodes
            .iter()
            .map(|&(node, likelihood)| self.probability(node) * likelihood)
            .sum()
    }

    /// Moves the share `location.trust` of the belief to the nodes that the evidence may have come
    /// from. Call `Scratch::weigh` with the same evidence first.
    pub fn hear(&mut self, context: &mut BeliefContext, location: &LocationEvidence) {
        let environment = context.environment;
        let nodes = &mut context.scratch.nodes;
        // Guards can be wrong, so nodes that they had ruled out still get a share, by area. Nodes
        // in plain view get almost none.
        let appeal = |node| {
            environment.level.area(node)
                + if environment.hiding_spots().contains(node) {
                    10.0
                } else {
                    0.0
                }
        };
        let whole: f32 = nodes.iter().map(|&(node, _)| appeal(node)).sum();
        for (node, likelihood) in nodes.iter_mut() {
            let in_view =
                context.watched.contains(*node) && !environment.hiding_spots().contains(*node);
            *likelihood *=
                self.probability(*node) + appeal(*node) / whole * if in_view { 1e-3 } else { 0.1 };
        }
        let weight: f32 = nodes.iter().map(|node| node.1).sum();

        // Adding belief here and raising the total has the same effect as scaling the rest down,
        // but touches only the nodes near the noise.
        let is_all = self.is_empty() || location.trust > 0.9999;
        if is_all {
            self.forget(context.now);
        }
        let added = if is_all {
            1.0
        } else {
            self.total as f32 * location.trust / (1.0 - location.trust)
        };
        for &(node, posterior) in &context.scratch.nodes {
            self.add_at_rest(context, node, added * (posterior / weight));
        }
        self.add_to_total(context, added);
        self.survival = 1.0;
        self.focus = self.focus.max(if is_all {
            NOISE_FOCUS
        } else {
            NOISE_FOCUS * location.trust
        });
    }

    /// Makes `location` the lead that guards search around.
    pub fn set_lead(&mut self, location: &LocationEvidence, now: f64) {
        self.lead = Lead {
            position: location.position,
            node: location.node,
            velocity: Vec3::ZERO,
            time: now,
            radius: location.radius,
            seen: false,
        };
    }
}
