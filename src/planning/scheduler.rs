//! Holds every guard's navigator, and shares each tick's effort among the plans that are due.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::avoidance::Avoidance;
use super::budget::PlanQueue;
use super::coverage::{HEAD_HEIGHT, PatrolInputs};
use super::planner::Outlook;
use super::regions::Regions;
use super::sights::{SightCache, planning_range};
use super::worth::SavedWorth;
use super::{Coverage, Gaze, Navigator, Objective, PlanRequest, Planner, Worth};
use crate::agents::{Agents, Body, Guard, Replan, Routine};
use crate::base::ids::{FixtureId, GuardId, Table};
use crate::base::math;
use crate::environment::{Environment, GateChange, GateState};
use crate::graph::ExactSearch;
use crate::hunts::Hunts;
use crate::level::CROUCH_HEIGHT;

/// A guard who moves more than this many metres between two poses was teleported.
pub(super) const TELEPORT: f32 = 2.0;

/// A plan begins again if gates are edited this many times while it is being made. There is room for
/// `USUAL_EDITS` before an edit has to allocate.
const MAX_EDITS: usize = 4096;
const USUAL_EDITS: usize = 64;

/// An edit to a gate while a plan was being made. The plan goes on regardless, since a crate that moves
/// in every frame would otherwise keep it from ever ending.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Edit {
    /// The effort that the plan had taken by then.
    effort_spent: i32,
    gate: FixtureId,
    before: Option<GateState>,
}

/// A plan is given this much effort at a time, and may be paused between two such portions.
const PORTION: i32 = 100;

/// A half-made plan, as a save keeps it. Spending the same effort on the same request, with the same edits
/// along the way, gives the same state, so the planner's own memory is not saved.
#[derive(Serialize, Deserialize)]
pub(crate) struct PlanInProgress<'a> {
    pub guard: GuardId,
    request: PlanRequest,
    /// The worth of each node, which only a search needs.
    #[serde(borrow)]
    worth: Option<SavedWorth<'a>>,
    edits: Vec<Edit>,
}

impl PlanInProgress<'_> {
    pub fn fits(&self, node_count: usize) -> bool {
        let is_valid = |edit: &Edit| {
            (0..=self.request.effort_spent).contains(&edit.effort_spent)
                && edit.before.is_none_or(|state| state.shape.is_valid())
        };
        self.request.fits(node_count)
            && self.worth.iter().all(|worth| worth.fits(node_count))
            && self.edits.len() <= MAX_EDITS
            && self.edits.iter().all(is_valid)
            && self.edits.is_sorted_by_key(|edit| edit.effort_spent)
    }
}

pub(crate) struct Scheduler {
    pub navigators: Table<GuardId, Navigator>,
    pub coverage: Coverage,
    pub gaze: Gaze,
    pub(super) avoidance: Avoidance,
    sights: SightCache,
    regions: Regions,
    /// Working memory for searches over the viewpoints. Nothing in it outlasts a call.
    pub search: ExactSearch,
    /// For each `PlanQueue`, its planner, the guard that it is working for, and the edits since it began.
    planners: [Planner; 2],
    planning_for: [Option<GuardId>; 2],
    edits: [Vec<Edit>; 2],
}

impl Scheduler {
    pub fn new(environment: &Environment) -> Self {
        let node_count = environment.level.node_count();
        Self {
            navigators: Table::default(),
            coverage: Coverage::new(environment),
            gaze: Gaze::new(node_count),
            avoidance: Avoidance::new(environment),
            sights: SightCache::default(),
            regions: Regions::new(environment),
            search: environment.level.exact_search(),
            planners: [Planner::new(environment), Planner::new(environment)],
            planning_for: [None; 2],
            edits: [(); 2].map(|()| Vec::with_capacity(USUAL_EDITS)),
        }
    }

    pub fn add_guard(&mut self, environment: &Environment, agents: &Agents, guard: GuardId) {
        self.navigators
            .insert_as(guard, Navigator::new(guard.into()));
        self.avoidance.reserve(self.navigators.len());
        self.sights
            .prepare(environment, agents, &agents.guards[guard].body);
    }

    pub fn remove_guard(&mut self, guard: GuardId) {
        self.drop_plan(guard);
        self.navigators.discard(guard);
    }

    /// Call when a guard has a new def. One whose sight range has changed keeps to its old plan until
    /// its next.
    pub fn body_changed(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        guard: GuardId,
        before: &Body,
        now: f64,
    ) {
        let after = &agents.guards[guard].body;
        if before.can_walk() != after.can_walk() || before.def.keys != after.def.keys {
            self.drop_plan(guard);
        } else if planning_range(environment, before) == planning_range(environment, after) {
            return;
        }
        self.begin_again_for(guard);
        self.sights.prepare(environment, agents, after);
        // A plan is slow until some views for the new range are ready.
        self.navigators[guard].put_off_plan(now);
    }

    /// Gives up a half-made plan, and puts its guard first in line for another.
    fn begin_again(&mut self, queue: usize) {
        if let Some(guard) = self.planning_for[queue].take() {
            self.navigators[guard].plan_first();
        }
    }

    fn begin_again_for(&mut self, guard: GuardId) {
        if let Some(queue) = self.planning_for.iter().position(|&it| it == Some(guard)) {
            self.begin_again(queue);
        }
    }

    /// Notices a guard who has taken a teleporter, and drops the plan of one whom the game has moved off
    /// its route.
    #[inline]
    pub fn guard_moved(
        &mut self,
        environment: &Environment,
        guard: GuardId,
        [from, to]: [Vec3; 2],
        now: f64,
    ) {
        let navigator = &self.navigators[guard];
        let is_at_exit = |exit: Vec3| exit.distance(to) < exit.distance(from).min(TELEPORT);
        if navigator.route.teleport(from).is_some_and(is_at_exit) {
            // A half-made plan would lead from the entrance, where the guard no longer is.
            self.begin_again_for(guard);
            self.navigators[guard].leave_teleporter(environment, [from, to], now);
        } else if from.distance(to) > TELEPORT && navigator.route.on_course_for(to).is_none() {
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

    /// Tells the guards whose routes a gate has cut, or could now shorten. Nobody else is disturbed.
    pub fn gate_changed(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        change: &GateChange,
        now: f64,
    ) {
        self.refresh_outlook(change);
        for queue in 0..self.planners.len() {
            if let Some(request) = self.planning_for[queue].and(self.planners[queue].request()) {
                self.edits[queue].push(Edit {
                    effort_spent: request.effort_spent,
                    gate: change.id,
                    before: change.before,
                });
                if self.edits[queue].len() >= MAX_EDITS {
                    self.begin_again(queue);
                }
            }
        }
        let opened = change.opened().filter(|_| change.alters_edges);
        let closed = change.closed();
        for (id, navigator) in self.navigators.iter_mut() {
            let position = agents.guards[id].body.position;
            if let Some(extent) = opened {
                navigator.way_opened(
                    position,
                    extent,
                    change.after.is_some() && change.has_moved(),
                    now,
                );
            }
            if let Some((extent, state)) = closed.zip(change.after) {
                navigator.keep_clear_of(&state.shape, &agents.guards[id].body, now);
                navigator.check_route(environment, &agents.guards[id].body, Some(extent));
            }
        }
    }

    fn refresh_outlook(&mut self, change: &GateChange) {
        self.sights.gate_changed(change);
        self.regions.is_outdated |= change.alters_edges
            && (change.has_moved() || change.opened().or(change.closed()).is_some());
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
            let most_masks = queue.most_masks(agents.guards.len(), spent);
            let (mut effort, mut masks) = (budget, 0);
            self.sights.take_used();
            while effort > 0 && masks < most_masks {
                if self.planning_for[queue as usize].is_none() {
                    let Some(guard) = self.most_overdue(agents, queue, now) else {
                        break;
                    };
                    effort -= self.begin_plan(environment, agents, hunts, guard, now);
                }
                let later = (effort - PORTION).max(0);
                effort -= later;
                self.advance_plan(environment, agents, queue, &mut effort, now);
                effort += later;
                masks += self.sights.take_used();
            }
            budget - effort
        };
        let hunters_effort = serve(PlanQueue::Hunting, spent);
        serve(PlanQueue::Calm, 0);
        let whole = PlanQueue::Hunting.budget(agents.guards.len(), 0);
        if spent.saturating_add(hunters_effort) < whole / 2 {
            self.sights.look_ahead(environment);
        }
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
        let hunt = hunts.of_guard(guard);
        let mut effort = match (aim.objective, hunt) {
            (Objective::Reach, _) => 0,
            (Objective::Search, Some(hunt)) => {
                // The guard sees nothing new until its next node, on average half a link away.
                let arrival =
                    now + f64::from(0.5 * environment.level.spacing() / body.def.run_speed);
                let write = |worth: &mut _| hunt.belief.write_worth(&hunts.model, arrival, worth);
                planner
                    .worth
                    .appraise(write, claims, Some((environment, &hunt.swept)))
                    + (planner.worth).allow_for_screens(environment, body, CROUCH_HEIGHT)
            }
            (Objective::Search, None) => {
                let patrols = mates.filter(|mate| {
                    matches!(mate.routine, Routine::FreePatrol) && mate.is_active(now)
                });
                let places = patrols.map(|mate| mate.body.position);
                let inputs = PatrolInputs::new(body.position, places, now);
                self.coverage.forget(environment, agents, guard.squad);
                let sources = (&self.coverage, &self.navigators);
                appraise_patrol(&mut planner.worth, sources, environment, agents, id, inputs)
                    + (planner.worth).allow_for_screens(environment, body, HEAD_HEIGHT)
            }
        };
        let interval = queue.interval(agents.guards.len());
        let region = aim.keeps_way_back.then(|| {
            self.regions.refresh(environment);
            self.regions.home(environment, guard)
        });
        let others = agents.members(guard.squad).filter(|&(mate, _)| mate != id);
        let goals = others.filter_map(|(mate, _)| self.navigators[mate].goal);
        let chosen = goals.filter(|goal| goal.viewpoint.is_some());
        let mut request = PlanRequest {
            taken: math::nearest(body.position, chosen.map(|goal| goal.position)),
            region: region.flatten(),
            ..self.navigators[id].request(body, aim, nearest_mates, (now, interval))
        };
        if let Some(hunt) = hunt.filter(|_| request.is_search()) {
            let lead = &hunt.belief.lead;
            effort += self.navigators[id].choose_blind_spot(environment, lead, &mut request);
        }
        planner.begin(environment, request);
        self.planning_for[queue as usize] = Some(id);
        self.edits[queue as usize].clear();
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
        let queue = queue as usize;
        if self.spend(environment, queue, effort) {
            let id = self.planning_for[queue]
                .take()
                .expect("a plan has been begun");
            let (body, navigator) = (&agents.guards[id].body, &mut self.navigators[id]);
            let sights = self.sights.get(environment, body);
            self.planners[queue].deliver(environment, sights, navigator, effort);
            if !self.edits[queue].is_empty() {
                navigator.check_route(environment, body, None);
            }
            navigator.route.follow(environment, body.position);
            navigator.keep_place();
            // The guard must not take a first step back before its next steering makes it pause.
            if (navigator.turns).would_stop(body.position, navigator.course_ahead(body), now) {
                navigator.pace = 0.0;
            }
        }
    }

    /// Spends `effort` on a queue's plan. Returns true once it is ready.
    fn spend(&mut self, environment: &Environment, queue: usize, effort: &mut i32) -> bool {
        let request = self.planners[queue]
            .request()
            .expect("a plan has been begun");
        if request.region.is_some() {
            self.regions.refresh(environment);
        }
        let mut outlook = Outlook {
            sights: self.sights.get(environment, &request.body),
            regions: &self.regions,
        };
        self.planners[queue].advance(environment, &mut outlook, effort)
    }

    /// Each queue's half-made plan, for a save.
    pub fn plans_in_progress(
        &self,
        environment: &Environment,
        agents: &Agents,
    ) -> [Option<PlanInProgress<'_>>; 2] {
        std::array::from_fn(|queue| {
            let planner = &self.planners[queue];
            let (guard, request) = self.planning_for[queue].zip(planner.request())?;
            let again = |inputs| {
                let mut worth = Worth::for_patrol(environment.level.node_count());
                let sources = (&self.coverage, &self.navigators);
                appraise_patrol(&mut worth, sources, environment, agents, guard, inputs);
                worth
            };
            let worth = &planner.worth;
            let worth = (request.is_search()).then(|| worth.save(worth.inputs.map(again)));
            Some(PlanInProgress {
                guard,
                request,
                worth,
                edits: self.edits[queue].clone(),
            })
        })
    }

    /// Redoes the work that had gone into saved plans. The gates are put back as they were when each
    /// began, and end as they are now.
    pub fn resume(
        &mut self,
        environment: &mut Environment,
        agents: &Agents,
        plans: [Option<PlanInProgress>; 2],
    ) {
        for (queue, plan) in plans.into_iter().enumerate() {
            let Some(PlanInProgress {
                guard,
                mut request,
                worth,
                edits,
            }) = plan
            else {
                continue;
            };
            let mut undone = Vec::new();
            for edit in edits.iter().rev() {
                let change = environment.set_gate(edit.gate, edit.before);
                self.refresh_outlook(&change);
                undone.push((edit.effort_spent, change));
            }
            if let Some(worth) = worth {
                let planner = &mut self.planners[queue];
                if let Some(inputs) = worth.inputs {
                    let (own, sources) = (&mut planner.worth, (&self.coverage, &self.navigators));
                    appraise_patrol(own, sources, environment, agents, guard, inputs);
                }
                planner.worth.resume(&worth);
            }
            request.restore_cached();
            self.planners[queue].begin(environment, request);
            let mut spent = 0;
            for (until, undoing) in undone.into_iter().rev() {
                self.spend(environment, queue, &mut (until - spent));
                spent = until;
                self.refresh_outlook(&environment.set_gate(undoing.id, undoing.before));
            }
            self.spend(
                environment,
                queue,
                &mut request.effort_spent.saturating_sub(spent),
            );
            self.planning_for[queue] = Some(guard);
            self.edits[queue].extend(edits);
        }
    }
}

/// Computes the worth for a free patrol's plan, and returns the effort that this took.
fn appraise_patrol(
    worth: &mut Worth,
    (coverage, navigators): (&Coverage, &Table<GuardId, Navigator>),
    environment: &Environment,
    agents: &Agents,
    id: GuardId,
    inputs: PatrolInputs,
) -> i32 {
    let squad = agents.guards[id].squad;
    let mates = (agents.members(squad)).filter(|&(mate, it)| mate != id && it.hunted().is_none());
    let write = |worth: &mut _| coverage.write_worth(environment, squad, &inputs, worth);
    let effort = worth.appraise(write, mates.map(|(mate, _)| &navigators[mate]), None);
    worth.inputs = Some(inputs);
    effort
}
