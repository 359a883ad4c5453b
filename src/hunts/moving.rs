//! Moves every belief on in time. A hop or an upkeep passes over the whole level, so hunts that began
//! together take turns, and do not all make one frame slow.

use super::{Hunt, Hunts};
use crate::agents::{Agents, Subject};
use crate::base::clock::TICK;
use crate::base::ids::SquadId;
use crate::belief::{Belief, BeliefContext, CATCHING_UP, UPKEEP_INTERVAL};
use crate::environment::Environment;

/// Any tick may make as many hops as cover this many nodes in all. It makes more only if the beliefs
/// would otherwise fall behind. Upkeeps and the hops between ticks get half as much.
const NODES_PER_TICK: usize = 40_000;

/// A tick's hops cost at most this much, in the units of `MotionModel::hop_cost`, unless that is too
/// few for beliefs to keep ahead of their targets. With more hunts than that, roaming slows down.
const MOST_HOP_COST: usize = 300_000;
/// Roaming then still advances this many times as fast as a target.
const LEAST_PACE: f32 = 1.5;
/// Hops take from the effort that is left for plans at this rate.
const HOP_COST_PER_EFFORT: usize = 400;
/// On a large level, a tick that has spent this much effort leaves out the hops and upkeeps that have
/// been due for less than `BUSY_DELAY` seconds.
const BUSY: i32 = 900;
const BUSY_DELAY: f64 = 0.1;
/// A stranger's hop waits this many seconds longer than a known target's.
const STRANGERS_DELAY: f64 = 0.15;

impl Hunts {
    /// The hops, runs and upkeeps of a tick that has already `spent` some effort. Returns its own
    /// effort. Both are in the units of `planning::budget`.
    pub fn move_beliefs(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        spent: i32,
        now: f64,
    ) -> i32 {
        let (count, nodes) = (self.all().count() as f64, environment.level.node_count());
        let quota = |per_second: f64, free: usize| {
            ((CATCHING_UP * count * per_second * TICK).ceil() as usize).max(free / nodes)
        };
        let (model, spacing) = (&self.model, environment.level.spacing());
        let wanted = quota(model.hops_per_second, NODES_PER_TICK);
        let least = quota((LEAST_PACE * model.def.target_speed / spacing).into(), 0);
        let hops = wanted.min(least.max(MOST_HOP_COST / model.hop_cost()));
        let hop = match hops < wanted {
            true => Belief::spread_slowly,
            false => Belief::spread,
        };
        let cost = model.hop_cost();
        let is_busy = spent >= BUSY && nodes > NODES_PER_TICK;
        let is_urgent = |due: &f64| !is_busy || now - due > BUSY_DELAY;
        let due = |hunts: &Self, hunt: &Hunt| hunts.hop_due(hunt, now).filter(is_urgent);
        let hops = self.serve(environment, (hops, now), due, |belief, context, _| {
            hop(belief, context)
        });
        let mut cursor = 0;
        while let Some(squad) = self.squads.next_id(&mut cursor) {
            for index in 0..self.of(squad).len() {
                let (belief, mut context) = self.belief_mut(environment, squad, index, now);
                belief.run_on(&mut context);
            }
        }
        let upkeeps = quota(1.0 / UPKEEP_INTERVAL, NODES_PER_TICK / 2);
        let mut effort = (hops * cost / HOP_COST_PER_EFFORT) as i32;
        self.serve(
            environment,
            (upkeeps, now),
            |_, hunt| hunt.belief.upkeep_due(now).filter(is_urgent),
            |belief, context, (squad, subject)| {
                let guards = agents.members(squad).map(|(_, guard)| guard);
                let hunters =
                    guards.filter(|it| it.hunted() == Some(subject) && it.body.can_walk());
                effort += belief.evade(context, hunters.map(|guard| guard.body.position));
                belief.keep_up(context);
            },
        );
        effort
    }

    /// Makes the hops that have come due since the last tick, as far as that is quick.
    pub fn spread_between_ticks(&mut self, environment: &Environment, now: f64) {
        let hops = NODES_PER_TICK / 2 / environment.level.node_count();
        self.serve(
            environment,
            (hops, now),
            |hunts, hunt| hunts.hop_due(hunt, now),
            |belief, context, _| belief.spread(context),
        );
    }

    fn hop_due(&self, hunt: &Hunt, now: f64) -> Option<f64> {
        let delay = STRANGERS_DELAY * f64::from(hunt.subject.is_stranger());
        Some(hunt.belief.hop_due(&self.model, now)? + delay)
    }

    /// Runs `update` on up to `quota` beliefs. `due` gives the time at which a belief came due, if it
    /// has. When there are too many, the earliest go first. Returns how many it updated.
    fn serve(
        &mut self,
        environment: &Environment,
        (quota, now): (usize, f64),
        due: impl Fn(&Self, &Hunt) -> Option<f64>,
        mut update: impl FnMut(&mut Belief, &mut BeliefContext, (SquadId, Subject)),
    ) -> usize {
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.clear();
        for (squad, hunts) in self.squads.iter() {
            let entry = |(index, hunt): (usize, &Hunt)| Some((due(self, hunt)?, squad, index));
            waiting.extend(hunts.active.iter().enumerate().filter_map(entry));
        }
        if waiting.len() > quota {
            let place = |it: &(f64, SquadId, usize)| (u64::from(it.1), it.2);
            waiting.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(place(a).cmp(&place(b))));
        }
        for &(_, squad, index) in waiting.iter().take(quota) {
            let subject = self.of(squad)[index].subject;
            let (belief, mut context) = self.belief_mut(environment, squad, index, now);
            update(belief, &mut context, (squad, subject));
        }
        self.waiting = waiting;
        self.waiting.len().min(quota)
    }
}
