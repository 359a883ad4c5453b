//! Holds every guard's navigator, and shares each tick's effort among the plans that are due.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::avoidance::Avoidance;
use super::budget::PlanQueue;
use super::viewpoints::ViewpointCache;
use super::{
    Coverage, Gaze, Navigator, Objective, PlanRequest, Planner, Viewpoints, Worth, coverage,
};
use crate::agents::{Agents, Body, Duty, Guard, Replan, Routine};
use crate::base::ids::{GuardId, Table};
use crate::base::math;
use crate::environment::{Change, Environment, Fixture};
use crate::graph::ExactSearch;
use crate::hunts::Hunts;

/// A guard who moves more than this many metres between two poses was teleported.
pub(super) const TELEPORT: f32 = 2.0;

/// A half-made plan, as a save keeps it. Spending the same effort on the same request again gives
/// the same state, so the planner's own memory is not saved.
#[derive(Serialize, Deserialize)]
pub(crate) struct PlanInProgress {
    pub guard: GuardId,
    request: PlanRequest,
    /// The worth of each node, which only a search needs.
    worth: Option<Worth>,
}

impl PlanInProgress {
    pub fn fits(&self, node_count: usize) -> bool {
        self.request.fits(node_count) && self.worth.iter().all(|worth| worth.fits(node_count))
    }
}

pub(crate) struct Scheduler {
    pub navigators: Table<GuardId, Navigator>,
    pub coverage: Coverage,
    pub gaze: Gaze,
    pub(super) avoidance: Avoidance,
    pub(super) viewpoints: ViewpointCache,
    /// Working memory for `walking_distance`.
    pub(super) search: ExactSearch,
    /// For each `PlanQueue`, its planner and the guard that it is working for.
    planners: [Planner; 2],
    planning_for: [Option<GuardId>; 2],
}

impl Scheduler {
    pub fn new(environment: &Environment) -> Self {
        let node_count = environment.level.node_count();
        Self {
            navigators: Table::default(),
            coverage: Coverage::new(node_count),
            gaze: Gaze::new(node_count),
            avoidance: Avoidance::new(environment),
            viewpoints: ViewpointCache::default(),
            search: environment.level.exact_search(),
            planners: [Planner::new(environment), Planner::new(environment)],
            planning_for: [None; 2],
        }
    }

    pub fn add_guard(&mut self, environment: &Environment, guard: GuardId, body: &Body) {
        self.navigators
            .insert_as(guard, Navigator::new(guard.into()));
        self.avoidance.reserve(self.navigators.len());
        self.prepare_viewpoints(environment, body);
    }

    pub fn remove_guard(&mut self, guard: GuardId) {
        self.drop_plan(guard);
        self.navigators.discard(guard);
    }

    /// Computes the viewpoints for a guard's sight range now, so that a step does not have to.
    fn prepare_viewpoints(&mut self, environment: &Environment, body: &Body) {
        if body.can_walk() {
            self.viewpoints.get(environment, body);
        }
    }

    /// A guard whose sight range has changed, or who has begun or ceased to walk, needs a new plan.
    pub fn body_changed(
        &mut self,
        environment: &Environment,
        guard: GuardId,
        before: &Body,
        after: &Body,
    ) {
        let inputs = |body: &Body| (body.main_zone().range, body.can_walk());
        if inputs(before) != inputs(after) {
            self.drop_plan(guard);
            self.prepare_viewpoints(environment, after);
        }
    }

    /// Drops the plan of a guard whom the game has teleported off its route.
    #[inline]
    pub fn guard_moved(&mut self, guard: GuardId, from: Vec3, to: Vec3) {
        if from.distance(to) > TELEPORT && self.navigators[guard].route.on_course_for(to).is_none()
        {
            self.drop_plan(guard);
        }
    }

    /// Drops a guard's plan, and any that is being made for it.
    pub fn drop_plan(&mut self, guard: GuardId) {
        self.navigators[guard].drop_plan();
        for planning in &mut self.planning_for {
            planning.take_if(|planning| *planning == guard);
        }
    }

    /// Stops a guard and drops its plan, when its duty changes or the game interrupts it.
    pub fn stop(&mut self, guard: GuardId) {
        self.navigators[guard].stop();
        self.drop_plan(guard);
    }

    /// Acts on the requests that earlier stages have left in `agents`.
    #[inline]
    pub fn take_replans(&mut self, agents: &mut Agents) {
        for (guard, reason) in agents.replans.drain(..) {
            match reason {
                Replan::NewDuty => self.stop(guard),
                Replan::News(place, time) => {
                    self.navigators[guard].replan_for_news(&agents.guards[guard].body, place, time)
                }
            }
        }
    }

    pub fn environment_changed(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        change: Change,
        now: f64,
    ) {
        let has_opened = match change {
            Change::Cover => return,
            Change::Access { opened } => {
                self.viewpoints.access_changed(environment);
                opened
            }
            Change::Layout => {
                self.viewpoints.clear();
                agents
                    .guards
                    .iter()
                    .for_each(|(guard, _)| self.drop_plan(guard));
                true
            }
        };
        for guard in std::mem::take(&mut self.planning_for).into_iter().flatten() {
            self.navigators[guard].plan_first();
        }
        for (id, navigator) in self.navigators.iter_mut() {
            let position = agents.guards[id].body.position;
            if navigator
                .route
                .legs(position)
                .any(|(from, to)| environment.blocks_walk(from, to))
            {
                navigator.drop_plan();
            }
            navigator.route.is_outdated |= has_opened;
            // A guard who is going to a place looks for a shorter way at once. One who is searching
            // finds it with its next plan.
            if has_opened && navigator.plan.objective == Objective::Reach {
                navigator.due = navigator.due.min(now);
            }
        }
    }

    /// Makes the plans that are most overdue, in a tick that has already `spent` some effort.
    /// Returns the effort that hunters' plans took.
    pub fn plan(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        hunts: &Hunts,
        spent: i32,
        now: f64,
    ) -> i32 {
        let mut serve = |queue: PlanQueue, spent| {
            let budget = queue.budget(agents.guards.len(), spent);
            let mut effort = budget;
            while effort > 0 {
                if self.planning_for[queue as usize].is_none() {
                    let Some(guard) = self.most_overdue(agents, queue, now) else {
                        break;
                    };
                    effort -= self.begin_plan(environment, agents, hunts, guard, now);
                }
                self.advance_plan(environment, agents, queue, &mut effort, now);
            }
            budget - effort
        };
        let hunters_effort = serve(PlanQueue::Hunting, spent);
        serve(PlanQueue::Calm, 0);
        hunters_effort
    }

    fn most_overdue(&self, agents: &Agents, queue: PlanQueue, now: f64) -> Option<GuardId> {
        let due = self.navigators.iter().filter(|&(id, navigator)| {
            let is_queued = |guard: &Guard| guard.body.can_walk() && PlanQueue::of(guard) == queue;
            navigator.due <= now && navigator.aim.is_some() && is_queued(&agents.guards[id])
        });
        Some(due.min_by(|a, b| a.1.due.total_cmp(&b.1.due))?.0)
    }

    /// Starts a plan for a guard, and returns the effort that this took.
    fn begin_plan(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        hunts: &Hunts,
        id: GuardId,
        now: f64,
    ) -> i32 {
        let guard = &agents.guards[id];
        let (body, queue) = (&guard.body, PlanQueue::of(guard));
        let aim = self.navigators[id]
            .aim
            .expect("only a guard with an aim is due");
        let mates = agents
            .members(guard.squad)
            .filter(|&(mate, other)| mate != id && other.hunted() == guard.hunted());
        let claims = mates.clone().map(|(mate, _)| &self.navigators[mate]);
        let mates = mates.map(|(_, mate)| mate);
        let hunters = mates
            .clone()
            .filter(|mate| mate.body.can_walk() && mate.hunted().is_some());
        let nearest_mates = math::nearest(body.position, hunters.map(|mate| mate.body.position));

        let planner = &mut self.planners[queue as usize];
        let hunt = guard
            .hunted()
            .and_then(|subject| hunts.find(guard.squad, subject));
        let effort = match (aim.objective, hunt) {
            (Objective::Reach, _) => 0,
            (Objective::Search, Some(hunt)) => {
                // The guard sees nothing new until its next node, on average half a link away.
                let arrival =
                    now + f64::from(0.5 * environment.level.spacing() / body.def.run_speed);
                let write = |worth: &mut _| hunt.belief.write_worth(&hunts.model, arrival, worth);
                planner
                    .worth
                    .appraise(write, claims, Some((environment, &hunt.swept)))
            }
            (Objective::Search, None) => {
                let patrols = mates.filter(|mate| {
                    matches!(mate.routine, Routine::FreePatrol) && mate.is_active(now)
                });
                let (places, viewed_at) = (
                    patrols.map(|mate| mate.body.position),
                    &self.coverage.viewed_at[guard.squad],
                );
                let write = |worth: &mut _| {
                    coverage::write_worth(environment, viewed_at, body.position, places, now, worth)
                };
                planner.worth.appraise(write, claims, None)
            }
        };
        let interval = queue.interval(agents.guards.len());
        let viewpoints = self.viewpoints.get(environment, body);
        let others = agents.members(guard.squad).filter(|&(mate, _)| mate != id);
        let goals = others.filter_map(|(mate, _)| self.navigators[mate].goal);
        let chosen = goals.filter(|goal| goal.viewpoint.is_some());
        let request = PlanRequest {
            taken: math::nearest(body.position, chosen.map(|goal| goal.position)),
            region: home_region(environment, viewpoints, guard).filter(|_| aim.keeps_way_back),
            ..self.navigators[id].request(body, aim, nearest_mates, (now, interval))
        };
        planner.begin(environment, viewpoints, request);
        self.planning_for[queue as usize] = Some(id);
        effort
    }

    fn advance_plan(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        queue: PlanQueue,
        effort: &mut i32,
        now: f64,
    ) {
        let (planner, planning_for) = (
            &mut self.planners[queue as usize],
            &mut self.planning_for[queue as usize],
        );
        let id = planning_for.expect("a plan has been begun");
        let (body, navigator) = (&agents.guards[id].body, &mut self.navigators[id]);
        let viewpoints = self.viewpoints.get(environment, body);
        if planner.advance(environment, viewpoints, effort) {
            planner.deliver(environment.level.spacing(), viewpoints, navigator, effort);
            navigator.route.follow(environment, body.position);
            navigator.keep_place();
            // The guard must not take a first step back before its next steering makes it pause.
            if (navigator.turns).would_stop(body.position, navigator.heading(body), now) {
                navigator.pace = 0.0;
            }
            *planning_for = None;
        }
    }

    /// Each queue's half-made plan, for a save.
    pub fn plans_in_progress(&self) -> [Option<PlanInProgress>; 2] {
        std::array::from_fn(|queue| {
            let planner = &self.planners[queue];
            let (guard, request) = self.planning_for[queue].zip(planner.request())?;
            let worth = request.is_search().then(|| planner.worth.clone());
            Some(PlanInProgress {
                guard,
                request,
                worth,
            })
        })
    }

    /// Redoes the work that had gone into saved plans.
    pub fn resume(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        plans: [Option<PlanInProgress>; 2],
    ) {
        for (queue, plan) in plans.into_iter().enumerate() {
            let Some(PlanInProgress {
                guard,
                mut request,
                worth,
            }) = plan
            else {
                continue;
            };
            let planner = &mut self.planners[queue];
            if let Some(worth) = worth {
                planner.worth = worth;
            }
            request.restore_cached();
            let viewpoints = self.viewpoints.get(environment, &agents.guards[guard].body);
            planner.begin(environment, viewpoints, request);
            self.planning_for[queue] = Some(guard);
        }
    }
}

/// The region that a calm guard must stay in, if there is one. That is the region where it stands,
/// unless its post or its whole route lies in another.
fn home_region(environment: &Environment, viewpoints: &Viewpoints, guard: &Guard) -> Option<u32> {
    let region_of = |node| viewpoints.region(viewpoints.sector(node));
    let own = region_of(guard.body.node)?;
    let mut stops = (guard.routine.stops().iter())
        .filter(|_| guard.duty == Duty::Routine)
        .map(|stop| region_of(environment.locate(stop.position)));
    let is_elsewhere =
        (stops.next()).is_some_and(|it| it != Some(own) && stops.all(|other| other == it));
    // No way leads back into a blocker or a locked door, but a guard who is inside one must leave.
    let place = environment.level.position(guard.body.node);
    let is_over_it = |fixture: &Fixture| fixture.is_impassable() && fixture.shape.holds(place);
    let is_enclosed = (environment.fixtures().iter()).any(|(_, fixture)| is_over_it(fixture));
    (!is_elsewhere && !is_enclosed).then_some(own)
}
