//! Shares each tick's effort among the runs and the plans that are due.

use super::World;
use super::guard::{Guard, Routine};
use super::patrol;
use crate::base::ids::GuardId;
use crate::base::math;
use crate::belief::FlightJob;
use crate::environment::Environment;
use crate::planning::Viewpoints;

/// Indices into `World::planners`.
const HUNTING: usize = 0;
const CALM: usize = 1;

/// The effort that a tick may spend on hunts, and on calm guards' plans: at least the first figure,
/// and the second for each guard. A unit is about one viewpoint of a survey.
const EFFORT: [(usize, usize); 2] = [(1900, 24), (400, 8)];

/// Noises and looks come first, then plans and then runs. However busy the tick, each gets one part in
/// this many.
const LEAST_SHARE: i32 = 8;

/// The most that a tick spends on each run, since the target may well be seen again.
const RUN_EFFORT: usize = 1400;

/// A run's effort doubles whenever it has to begin yet again, until one tick is enough for the
/// largest level.
const MAX_DOUBLINGS: u32 = 12;

/// Seconds between one guard's plans, by the crowd: for hunters, and for the rest.
const PLAN_INTERVAL: [(f64, f64, f64); 2] = [(0.06, 0.5, 1.8), (0.5, 2.0, 16.0)];

fn planner_for(guard: &Guard) -> usize {
    if guard.hunted().is_some() {
        HUNTING
    } else {
        CALM
    }
}

/// The viewpoints for a guard's sight range. They must have been prepared.
pub(super) fn viewpoints_for<'a>(
    all: &'a [Viewpoints],
    environment: &Environment,
    guard: &Guard,
) -> Option<&'a Viewpoints> {
    let range = Viewpoints::range_for(environment, guard.body.main_zone().range);
    all.iter().find(|viewpoints| viewpoints.range == range)
}

impl World {
    pub(super) fn prepare_viewpoints(&mut self, guard: GuardId) {
        let guard = &self.state.guards[guard];
        if guard.body.can_walk()
            && viewpoints_for(&self.viewpoints, &self.environment, guard).is_none()
        {
            let range = Viewpoints::range_for(&self.environment, guard.body.main_zone().range);
            self.viewpoints
                .push(Viewpoints::new(&self.environment, range));
        }
    }

    /// Drops a guard's plan, and any that is being made for it.
    pub(super) fn drop_plan(&mut self, guard: GuardId) {
        self.state.guards[guard].navigator.drop_plan();
        for planning in &mut self.state.planning {
            planning.take_if(|planning| *planning == guard);
        }
    }

    /// So much for each guard in the world, between a least and a most.
    pub(super) fn by_crowd(&self, (per_guard, least, most): (f64, f64, f64)) -> f64 {
        (per_guard * self.state.guards.len() as f64).clamp(least, most)
    }

    fn effort(&self, planner: usize, busy: i32) -> i32 {
        let (least, per_guard) = EFFORT[planner];
        let whole = least.max(per_guard * self.state.guards.len()) as i32;
        (whole - busy).max(whole / LEAST_SHARE)
    }

    /// Works out where lost targets may be running, the longest lost first.
    pub(super) fn plan_runs(&mut self, now: f64, busy: i32) {
        let hunts = self.state.squads.iter().flat_map(|(_, squad)| &squad.hunts);
        let waiting = hunts.filter(|hunt| hunt.belief.wants_destinations(now));
        let effort = ((RUN_EFFORT * waiting.count()) as i32).min(self.effort(HUNTING, busy));
        let state = &mut self.state;
        // Or a light that flickers would keep the work from ever ending.
        let doublings = state.run_restarts.saturating_sub(1).min(MAX_DOUBLINGS);
        let mut effort = effort.saturating_mul(1 << doublings);
        while effort > 0 {
            let is_new = state.fleeing.is_none();
            state.fleeing = state.fleeing.or_else(|| {
                let hunts = state
                    .squads
                    .iter()
                    .flat_map(|(id, squad)| squad.hunts.iter().map(move |hunt| (id, hunt)));
                let waiting = hunts.filter(|(_, hunt)| hunt.belief.wants_destinations(now));
                waiting
                    .min_by_key(|(_, hunt)| hunt.belief.lead().time.to_bits())
                    .map(|(id, hunt)| (id, hunt.subject))
            });
            let Some((squad, subject)) = state.fleeing else {
                return;
            };
            let squad = &mut state.squads[squad];
            let index = squad
                .hunt_index(subject)
                .expect("a hunt that ends stops fleeing");
            let belief = &mut squad.hunts[index].belief;
            if is_new {
                // The target is supposed to fear only the guards who are after it.
                let guards = squad
                    .guards
                    .iter()
                    .map(|&guard| &state.guards[guard])
                    .filter(|guard| guard.mind.is_aware());
                let errand = FlightJob::new(belief, guards.map(|guard| guard.body.position));
                self.destinations
                    .begin(&self.environment, &self.model, belief, errand);
            }
            if self
                .destinations
                .advance(&self.environment, &self.model, belief, &mut effort)
            {
                (state.fleeing, state.run_restarts) = (None, 0);
            }
        }
    }

    /// Spends the tick's effort on the guards whose plans are most overdue. Returns what the
    /// hunters took.
    pub(super) fn plan(&mut self, now: f64, busy: i32) -> i32 {
        let spent = self.plan_with(HUNTING, self.effort(HUNTING, busy), now);
        self.plan_with(CALM, self.effort(CALM, 0), now);
        spent
    }

    fn plan_with(&mut self, planner: usize, budget: i32, now: f64) -> i32 {
        let mut effort = budget;
        while effort > 0 {
            let Some(id) =
                self.state.planning[planner].or_else(|| self.begin_plan(planner, now, &mut effort))
            else {
                break;
            };
            let guard = &mut self.state.guards[id];
            let viewpoints = viewpoints_for(&self.viewpoints, &self.environment, guard)
                .expect("a plan was begun with them");
            let is_done =
                self.planners[planner].advance(&self.environment, viewpoints, &mut effort);
            if is_done {
                self.planners[planner].deliver(
                    self.environment.level.spacing(),
                    viewpoints,
                    &mut guard.navigator,
                    &mut effort,
                );
                guard.navigator.route.follow(guard.body.position);
            }
            self.state.planning[planner] = (!is_done).then_some(id);
        }
        budget - effort
    }

    fn begin_plan(&mut self, planner: usize, now: f64, effort: &mut i32) -> Option<GuardId> {
        let is_due = |guard: &Guard| {
            guard.navigator.due <= now
                && guard.aim.is_some()
                && guard.body.can_walk()
                && planner_for(guard) == planner
        };
        let due = self.state.guards.iter().filter(|(_, guard)| is_due(guard));
        let (id, _) = due.min_by(|a, b| a.1.navigator.due.total_cmp(&b.1.navigator.due))?;
        self.prepare_viewpoints(id);

        let (environment, guards) = (&self.environment, &self.state.guards);
        let (guard, aim) = (&guards[id], guards[id].aim?);
        let squad = &self.state.squads[guard.squad];
        let mates = squad
            .guards
            .iter()
            .filter(|&&mate| mate != id)
            .map(|&mate| &guards[mate]);
        let mates = mates.filter(|mate| mate.hunted() == guard.hunted());
        let claims = mates.clone().map(|mate| &mate.navigator);
        let walkers = mates
            .clone()
            .filter(|mate| mate.body.can_walk() && mate.hunted().is_some());
        let nearest_mates =
            math::nearest(guard.body.position, walkers.map(|mate| mate.body.position));
        let worth = &mut self.planners[planner].worth;
        *effort -= match guard.hunted().and_then(|subject| squad.hunt(subject)) {
            _ if aim.direct => 0,
            Some(hunt) => {
                // The next node is half a link away, on average.
                let arrival =
                    now + f64::from(0.5 * environment.level.spacing() / guard.body.def.run_speed);
                let write = |worth: &mut _| hunt.belief.write_worth(&self.model, arrival, worth);
                worth.appraise(write, claims, Some(environment))
            }
            None => {
                let patrols = mates.filter(|mate| {
                    matches!(mate.routine, Routine::FreePatrol) && mate.is_active(now)
                });
                let places = patrols.map(|mate| mate.body.position);
                worth.appraise(
                    |sums| {
                        patrol::appraise(environment, squad, guard.body.position, places, now, sums)
                    },
                    claims,
                    None,
                )
            }
        };

        let interval = self.by_crowd(PLAN_INTERVAL[planner]);
        let guard = &mut self.state.guards[id];
        let job = guard
            .navigator
            .request(&guard.body, aim, nearest_mates, (now, interval));
        self.planners[planner].begin(
            environment,
            viewpoints_for(&self.viewpoints, environment, guard)?,
            job,
        );
        Some(id)
    }
}
