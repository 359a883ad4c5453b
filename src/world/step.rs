//! Time: the fixed tick, and the turns that slow work takes within it.

use super::{GuardId, World};
use crate::belief::{Belief, Setting, TIME_SLACK};
use crate::error::{Result, check_range};

const TICKS_PER_SECOND: f64 = 60.0;

/// The most time that one step covers, in seconds. The rest of a longer pause is skipped.
pub const MAX_STEP: f32 = 5.0;

/// After a hitch, guards think only in its last second. Their poses are not known for the rest.
const MAX_THINKING_TICKS: u64 = 60;

/// The effort that each tick may spend on runs and on plans, where a unit is about one node of a
/// path search.
const RUN_EFFORT: usize = 900;
const PLAN_EFFORT: usize = 1000;
const PLAN_EFFORT_PER_GUARD: usize = 30;

/// Seconds between one guard's plans: short for a few guards, and longer for a crowd.
const PLAN_INTERVAL_PER_GUARD: f64 = 0.05;
const MIN_PLAN_INTERVAL: f64 = 0.5;
const MAX_PLAN_INTERVAL: f64 = 1.5;

impl World {
    /// Lets `seconds` pass: beliefs spread, and guards get new orders.
    ///
    /// The world runs at 60 ticks a second whatever the frame rate. A step allocates nothing.
    pub fn step(&mut self, seconds: f32) -> Result<()> {
        check_range("seconds", seconds, 0.0..=f32::MAX)?;
        for (_, squad) in self.squads.iter_mut() {
            squad.watch.expire(self.time);
        }
        self.time += f64::from(seconds.min(MAX_STEP));
        let ticks = ((self.time + TIME_SLACK) * TICKS_PER_SECOND) as u64;
        while self.ticks < ticks {
            self.ticks += 1;
            let now = self.ticks as f64 / TICKS_PER_SECOND;
            self.plan_runs(now);
            self.each_belief(now, Belief::tick);
            if ticks - self.ticks < MAX_THINKING_TICKS {
                self.steer(now);
                self.plan(now);
            }
        }
        self.each_belief(self.time, Belief::spread);
        Ok(())
    }

    fn each_belief(&mut self, now: f64, work: fn(&mut Belief, &mut Setting)) {
        let Self {
            level,
            model,
            simd,
            squads,
            scratch,
            ..
        } = self;
        for (_, squad) in squads.iter_mut() {
            let mut setting = Setting {
                level,
                model,
                simd: *simd,
                watched: squad.watch.nodes(),
                scratch,
                now,
            };
            squad
                .hunts
                .iter_mut()
                .for_each(|hunt| work(&mut hunt.belief, &mut setting));
        }
    }

    /// Works out where lost targets may be running, the longest lost first.
    fn plan_runs(&mut self, now: f64) {
        let waiting = self
            .squads
            .iter()
            .flat_map(|(_, squad)| squad.beliefs())
            .filter(|belief| belief.wants_destinations(now));
        let mut effort = (RUN_EFFORT * waiting.count().div_ceil(3)) as i32;
        while effort > 0 {
            let fresh = self.fleeing.is_none();
            let Some((squad, target)) = self.fleeing.or_else(|| {
                let hunts = self
                    .squads
                    .iter()
                    .flat_map(|(id, squad)| squad.hunts.iter().map(move |hunt| (id, hunt)));
                let waiting = hunts.filter(|(_, hunt)| hunt.belief.wants_destinations(now));
                let (id, hunt) = waiting
                    .min_by(|a, b| a.1.belief.lead().time.total_cmp(&b.1.belief.lead().time))?;
                Some((id, hunt.target))
            }) else {
                return;
            };
            self.fleeing = Some((squad, target));
            let squad = &mut self.squads[squad];
            let index = squad
                .hunt_index(target)
                .expect("a hunt that ends stops fleeing");
            let belief = &mut squad.hunts[index].belief;
            if fresh {
                self.destinations.begin(
                    belief,
                    squad
                        .guards
                        .iter()
                        .map(|&guard| self.guards[guard].body.position),
                );
            }
            if self
                .destinations
                .advance(&self.level, &self.model, belief, &mut effort)
            {
                self.fleeing = None;
            }
        }
    }

    fn steer(&mut self, now: f64) {
        for (id, guard) in self.guards.iter_mut() {
            let squad = &self.squads[guard.squad];
            let Some(hunt) = squad.hunt_near(guard.body.position, now) else {
                guard.searcher.stop();
                self.planning.take_if(|planning| *planning == id);
                continue;
            };
            guard.searcher.tick(
                &self.level,
                &guard.body,
                &hunt.aim(squad.def.cunning, now),
                now,
            );
            guard.searcher.glance(
                &self.level,
                self.simd,
                &guard.body,
                squad.def.cunning,
                squad.beliefs(),
                now,
            );
        }
    }

    /// Spends the tick's effort on the guards whose plans are most overdue.
    fn plan(&mut self, now: f64) {
        let mut effort = PLAN_EFFORT.max(PLAN_EFFORT_PER_GUARD * self.guards.len()) as i32;
        while effort > 0 {
            self.planning = self.planning.or_else(|| self.begin_plan(now, &mut effort));
            let Some(guard) = self.planning else {
                return;
            };
            let guard = &mut self.guards[guard];
            if self.planner.advance(
                &self.level,
                &self.viewpoints[guard.viewpoints],
                &mut guard.searcher,
                &mut effort,
            ) {
                guard.searcher.route.follow(guard.body.position);
                self.planning = None;
            }
        }
    }

    fn begin_plan(&mut self, now: f64, effort: &mut i32) -> Option<GuardId> {
        let (id, guard) = (self.guards.iter())
            .filter(|(_, guard)| {
                guard.searcher.due <= now
                    && guard.body.can_walk()
                    && !self.squads[guard.squad].hunts.is_empty()
            })
            .min_by(|a, b| a.1.searcher.due.total_cmp(&b.1.searcher.due))?;
        let squad = &self.squads[guard.squad];
        let aim = squad
            .hunt_near(guard.body.position, now)?
            .aim(squad.def.cunning, now);
        let mates = squad
            .guards
            .iter()
            .filter(|&&mate| mate != id)
            .map(|&mate| &self.guards[mate].searcher);
        self.planner.appraise(squad.beliefs(), mates, effort);
        let viewpoints = &self.viewpoints[guard.viewpoints];
        self.planner.begin(
            &self.level,
            viewpoints,
            &guard.body,
            &guard.searcher,
            aim,
            now,
        );
        let interval = (PLAN_INTERVAL_PER_GUARD * self.guards.len() as f64)
            .clamp(MIN_PLAN_INTERVAL, MAX_PLAN_INTERVAL);
        self.guards[id].searcher.begin_plan(now, interval);
        Some(id)
    }
}
