//! One guard's goal and route between plans: following the route, noticing when the guard is stuck,
//! and deciding when it needs a new plan.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::avoidance::Sidestep;
use super::blind_spots::BlindSpot;
use super::head::Head;
use super::manner::Manner;
use super::request::Mates;
use super::route::Route;
use super::setbacks::Setbacks;
use super::travel::Measure;
use super::turning::{Course, Turns};
use super::{Aim, Gaze, Objective, PlanRequest, Pursuit};
use crate::agents::Body;
use crate::base::clock::TICK;
use crate::base::ids::TargetId;
use crate::base::lanes::{LANES, Lanes};
use crate::base::math::{self, is_share};
use crate::base::node_set::NodeMask;
use crate::environment::Environment;

/// After each plan a guard has a cooldown before the next: `COOLDOWN_SHARE` of the usual interval,
/// but at most `MAX_COOLDOWN` seconds. Only losing the target or the route cuts it short.
const COOLDOWN_SHARE: f64 = 0.4;
const MAX_COOLDOWN: f64 = 0.75;

/// The fewest seconds between plans for a guard who is close behind a moving goal.
const CHASE_PLAN_INTERVAL: f64 = 0.2;

/// When its objective changes, a guard replans at once if the aim's place is no more than this many
/// metres beyond its sight range.
const NEARLY_IN_SIGHT: f32 = 5.0;

/// A route to a moving goal is replanned once the goal has moved by this share of its distance from
/// the guard.
const MAX_GOAL_DRIFT: f32 = 0.2;

/// A route is direct if it is no longer than `DIRECT_FACTOR` times the straight line, plus
/// `DIRECT_SLACK` metres.
const DIRECT_FACTOR: f32 = 1.3;
const DIRECT_SLACK: f32 = 2.0;

/// How far a searcher who has turned back must walk before it may change its mind again, in metres.
const COMMITMENT: f32 = 3.5;
/// After `DEAF_TURNS` about-turns in a row, news does not end that commitment. After `STUBBORN_TURNS`, a
/// new place to go to does not either.
const DEAF_TURNS: u8 = 2;
const STUBBORN_TURNS: u8 = 3;

/// `COMMITMENT`, or less for a guard who sees so little that each step is news to it.
fn commitment(body: &Body) -> f32 {
    COMMITMENT.min(body.sight_range())
}

/// A guard is stuck if it has a route but has moved less than `STUCK_DISTANCE` metres in
/// `STUCK_TIME` seconds.
const STUCK_TIME: f64 = 2.0;
const STUCK_DISTANCE: f32 = 0.3;

/// A guard who has not yet set off gets this many seconds instead, because games often play a
/// reaction first, such as a shout or drawing a sword.
const STARTING_TIME: f64 = 6.0;

/// How long a guard stands at a viewpoint before it tries another, in seconds.
const DWELL_TIME: f64 = 2.0;

/// A searcher also tries another once it has been within `NEAR_GOAL` metres for this many seconds.
const LINGER_TIME: f64 = 5.0;
const NEAR_GOAL: f32 = 1.5;

/// For a while, a searcher chooses no goal within this many metres of a teleporter that it went into.
const LEFT_BEHIND: f32 = 10.0;

/// A guard with no skill, once it has visited the lead, searches within this many metres of it. The
/// radius grows by a metre a second.
const UNSKILLED_RADIUS: f32 = 15.0;

/// A time before any other. It is finite because a save cannot hold infinities.
const LONG_AGO: f64 = -1e9;

pub(super) const MAX_CLAIMS: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Goal {
    pub node: u32,
    pub position: Vec3,
    /// The viewpoint that the planner chose, or `None` if the goal is the aim's own place or a blind spot.
    pub viewpoint: Option<u32>,
}

impl Goal {
    /// The aim's own place.
    pub(super) fn at(aim: &Aim) -> Self {
        Self {
            node: aim.node,
            position: aim.place,
            viewpoint: None,
        }
    }
}

/// Nodes that a guard is on its way to see. Its mates subtract the share `strength` from their
/// worth: from the close-by worth if `close_by`, and otherwise from the worth from afar.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Claim {
    pub nodes: NodeMask,
    pub strength: f32,
    pub close_by: bool,
}

/// When the current plan was begun, and for which objective.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub begun: f64,
    pub objective: Objective,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Navigator {
    /// Where the guard's duty sends it, or `None` if it should stand still.
    pub aim: Option<Aim>,
    pub plan: Plan,
    pub goal: Option<Goal>,
    pub route: Route,
    /// The aim's place, if the last plan found no way there although it avoided no setback.
    #[serde(default)]
    pub cut_off_from: Option<Vec3>,
    /// How fast the guard wants to go along its route, in metres a second. It is 0 while the guard
    /// pauses.
    pub pace: f32,
    pub(super) sidestep: Sidestep,
    pub manner: Manner,
    pub head: Head,
    pub turns: Turns,
    /// Set once the guard has had a part in a chase on its present hunt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pursuit: Option<Pursuit>,
    /// The target that the guard sees and is alert to, if no other guard is in its line of fire.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clear_shot: Option<TargetId>,
    /// Whether the guard's duty has changed since it was last steered.
    pub has_new_duty: bool,
    /// Where to look other than ahead, relative to the guard. A fixed place would make its head drift
    /// as it walked past, and snap back at each glance.
    pub look_offset: Option<Vec3>,
    /// When the guard's next plan is due. The scheduler serves the earliest time first.
    pub due: f64,
    #[serde(with = "super::claims")]
    pub(super) claims: Vec<Claim>,
    /// Its walks to the leads of its squad's hunts, the latest first.
    pub(super) measures: [Option<Measure>; 7],
    /// Seeds the random part of the guard's choices. It changes only when a goal is reached, so
    /// that successive plans agree with each other.
    seed: u64,
    /// When the cooldown after the last plan ends.
    cooldown_until: f64,
    /// The objective in the previous tick.
    last_objective: Objective,
    glance_at: f64,
    /// The guard's position and the time when it last made progress, for the stuck check.
    headway: (Option<Vec3>, f64),
    walking: bool,
    has_set_off: bool,
    setbacks: Setbacks,
    /// Where the guard was when it resolved to keep its goal.
    committed_at: Option<Vec3>,
    /// Whether that holds whatever its aim becomes.
    #[serde(default)]
    pub is_stubborn: bool,
    /// The node of the goal that the guard is near, and since when it has been.
    near_goal: Option<(u32, f64)>,
    /// The `Aim::since` of the last lead that the guard has visited.
    visited_lead: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) blind_spot: Option<BlindSpot>,
}

impl Navigator {
    pub fn new(seed: u64) -> Self {
        Self {
            aim: None,
            goal: None,
            route: Route::new(),
            cut_off_from: None,
            pace: 0.0,
            sidestep: Sidestep::default(),
            manner: Manner::new(seed),
            has_new_duty: false,
            look_offset: None,
            due: LONG_AGO,
            measures: Default::default(),
            claims: Vec::with_capacity(MAX_CLAIMS),
            seed: fastrand::Rng::with_seed(seed).u64(..),
            cooldown_until: LONG_AGO,
            last_objective: Objective::Search,
            plan: Plan {
                begun: LONG_AGO,
                objective: Objective::Search,
            },
            glance_at: 0.0,
            head: Head::default(),
            turns: Turns::default(),
            pursuit: None,
            clear_shot: None,
            headway: (None, 0.0),
            walking: false,
            has_set_off: false,
            setbacks: Setbacks::default(),
            committed_at: None,
            is_stubborn: false,
            near_goal: None,
            visited_lead: None,
            blind_spot: None,
        }
    }

    /// Whether this saved navigator is valid on a level of `node_count` nodes.
    pub fn fits(&self, node_count: usize) -> bool {
        self.goal
            .is_none_or(|goal| (goal.node.max(goal.viewpoint.unwrap_or(0)) as usize) < node_count)
            && self.aim.is_none_or(|aim| aim.fits(node_count))
            && self.route.fits(node_count)
            && self.manner.fits(node_count)
            && self.claims.iter().all(|claim| {
                claim.nodes.slice() < node_count.div_ceil(LANES) && is_share(claim.strength)
            })
    }

    /// Restores the spare capacity that a save leaves out, so that later steps need not allocate.
    pub fn reserve(&mut self) {
        self.claims
            .reserve(MAX_CLAIMS.saturating_sub(self.claims.len()));
        self.route.reserve();
    }

    /// Drops the plan for a change of duty. The guard gets `STARTING_TIME` to set off again.
    pub fn stop(&mut self) {
        self.drop_plan();
        (self.has_set_off, self.has_new_duty) = (false, true);
        self.pursuit = None;
        self.manner.stop_standing();
        self.manner.at_door_since = None;
    }

    /// Makes the guard stand still, and puts it first in line for a new plan.
    pub fn drop_plan(&mut self) {
        (self.goal, self.look_offset, self.cut_off_from) = (None, None, None);
        self.plan_first();
        self.glance_at = 0.0;
        self.route.clear();
        self.claims.clear();
        (self.walking, self.headway.0, self.near_goal) = (false, None, None);
    }

    /// Puts the guard first in line for a new plan. It keeps to the old one meanwhile.
    pub fn plan_first(&mut self) {
        (self.due, self.committed_at) = (LONG_AGO, None);
    }

    /// Delays the next plan for a moment, unless the guard has been put first in line or has been
    /// given another objective.
    pub fn put_off_plan(&mut self, now: f64) {
        if self.due > LONG_AGO && self.plan.objective == self.last_objective {
            self.due = self.due.max(now + CHASE_PLAN_INTERVAL);
        }
    }

    /// Call when a searcher stops after several about-`turns`. It chooses a goal away from here.
    pub fn look_elsewhere(&mut self, body: &Body, now: f64) {
        if self.last_objective == Objective::Search {
            self.setbacks
                .add_searched(body.position, commitment(body), now);
            self.committed_at = None;
            self.plan_soon();
        }
    }

    /// Has a searcher, or a guard who has settled for a view, keep its goal for the next `COMMITMENT` metres.
    /// So does any guard who keeps turning back.
    pub fn commit_to_goal(&mut self, body: &Body, now: f64) {
        self.committed_at = Some(body.position);
        self.is_stubborn = self.turns.in_a_row(body.position, now) >= STUBBORN_TURNS;
    }

    /// Call when the guard has come through the teleporter on its route. That is no about-turn, whichever
    /// way the exit faces. Going straight back would look like a flicker, so the guard keeps its goal for a
    /// few steps, and a searcher chooses none near the entrance.
    pub fn leave_teleporter(
        &mut self,
        environment: &Environment,
        [entrance, exit]: [Vec3; 2],
        now: f64,
    ) {
        self.route.leave_teleporter();
        self.route.follow(environment, exit);
        (self.turns, self.committed_at, self.is_stubborn) = (Turns::default(), Some(exit), true);
        let radius = LEFT_BEHIND.min(entrance.distance(exit) - NEAR_GOAL);
        self.setbacks.add_searched(entrance, radius, now);
    }

    /// Leaves `seconds` out of the stuck check, for a long frame in which the guard could not move.
    pub fn delay_stuck_check(&mut self, seconds: f64) {
        self.headway.1 += seconds * f64::from(self.walking);
    }

    /// How many seconds the guard has stood at its goal, or `None` if it is not there.
    pub fn time_at_goal(&self, now: f64) -> Option<f64> {
        (self.goal.is_some() && !self.walking && self.route.points().is_empty())
            .then_some(now - self.headway.1)
    }

    /// Whether the guard stands at `place`, or has been found to have no way there and has stopped.
    pub fn has_got_to(&self, place: Vec3, now: f64) -> bool {
        let is_there = self.goal.is_some_and(|goal| goal.position == place);
        let has_stopped = self.goal.is_none() || self.time_at_goal(now).is_some();
        has_stopped && (is_there || self.cut_off_from == Some(place))
    }

    /// Whether the guard cannot get to its aim's place, and has a goal with a view of it instead.
    pub fn has_settled_for_view(&self) -> bool {
        self.plan.objective == Objective::Reach
            && self.goal.is_some_and(|goal| goal.viewpoint.is_some())
    }

    /// Whether the guard is making for `place` by a roundabout way, or only for a view of it.
    pub fn is_going_round(&self, body: &Body, place: Vec3) -> bool {
        let length = self.route.length(body.position);
        self.plan.objective == Objective::Reach
            && (self.goal.is_none_or(|goal| goal.viewpoint.is_some())
                || length > DIRECT_FACTOR * body.position.distance(place) + DIRECT_SLACK)
    }

    /// The direction in which the guard is walking, or zero.
    pub fn heading(&self, body: &Body) -> Vec2 {
        self.route
            .points()
            .first()
            .map_or(Vec2::ZERO, |&next| math::towards(body.position, next))
    }

    pub fn course_ahead(&self, body: &Body) -> Course {
        (
            self.heading(body),
            self.goal.map_or(body.node, |goal| goal.node),
        )
    }

    /// Call when the planner chose `place` but found no route to it. The next plan takes another.
    pub(super) fn refuse(&mut self, place: Vec3, now: f64) {
        self.setbacks.add_goal_without_route(place, now);
        self.due = self.due.min(now + TICK);
    }

    /// Gives up the goal as unreachable.
    pub fn fail(&mut self, body: &Body, now: f64) {
        if let Some(goal) = self.goal {
            let aim = self.aim.filter(|_| goal.viewpoint.is_none());
            (self.setbacks).add_failure(body.position, goal.position, aim, now);
            self.drop_plan();
        }
    }

    /// Asks for a new plan because of a noise or other news at `place`: at once, or as soon as the
    /// cooldown ends.
    pub fn replan_for_news(&mut self, body: &Body, place: Vec3, now: f64) {
        (self.committed_at).take_if(|&mut place| self.turns.in_a_row(place, now) < DEAF_TURNS);
        if now >= self.cooldown_until {
            self.replan_at_once(body, place, now);
        }
        self.plan_soon();
    }

    /// Makes a plan overdue. Guards nearer to `place` are made more overdue, so that they get first
    /// pick of the goals.
    fn replan_at_once(&mut self, body: &Body, place: Vec3, now: f64) {
        let rank = 1e-3 * f64::from(body.position.distance(place).min(900.0));
        self.due = self.due.min(now - 1.0 + rank);
        self.claims.clear();
    }

    /// Makes the request for the guard's next plan, and schedules the one after for `interval`
    /// seconds later.
    pub fn request(
        &mut self,
        body: &Body,
        aim: Aim,
        mates: Mates,
        (now, interval): (f64, f64),
    ) -> PlanRequest {
        (self.cooldown_until, self.due) = (
            now + (COOLDOWN_SHARE * interval).min(MAX_COOLDOWN),
            now + interval,
        );
        PlanRequest {
            body: *body,
            aim,
            mates,
            heading: self.heading(body),
            current_goal: self.goal.and_then(|goal| goal.viewpoint),
            on_course_for: self.route.on_course_for(body.position),
            avoided: self.setbacks.avoided(aim.objective),
            obstacle: self.setbacks.obstacle(now),
            // Comparing floats here lets the optimiser read an empty option, which Valgrind
            // reports.
            unskilled_radius: if self.visited_lead.map(f64::to_bits) == Some(aim.since.to_bits()) {
                UNSKILLED_RADIUS + (now - aim.since) as f32
            } else {
                0.0
            },
            taken: Default::default(),
            region: None,
            blind_spot: None,
            seed: self.seed,
            now,
            effort_spent: 0,
        }
    }

    pub(super) fn adopt(
        &mut self,
        goal: Option<Goal>,
        route: Option<&mut Route>,
        request: &PlanRequest,
    ) {
        match route {
            Some(route) => {
                std::mem::swap(&mut self.route, route);
                self.glance_at = 0.0;
            }
            None if goal.is_none() => self.route.clear(),
            None => {}
        }
        self.cut_off_from = request.place_out_of_reach(goal);
        (self.goal, self.plan) = (
            goal,
            Plan {
                begun: request.now,
                objective: request.aim.objective,
            },
        );
        self.claims.clear();
    }

    pub(super) fn claim(&mut self, claim: Claim) {
        if self.claims.len() < MAX_CLAIMS {
            self.claims.push(claim);
        }
    }

    pub(super) fn plan_soon(&mut self) {
        self.due = self.due.min(self.cooldown_until);
    }

    /// Advances along the route, tracks a moving goal, and asks for a new plan when one is needed.
    pub fn tick(&mut self, environment: &Environment, body: &Body, aim: &Aim, now: f64) {
        if std::mem::replace(&mut self.last_objective, aim.objective) != aim.objective {
            // A distant guard keeps its route when a chase becomes a search, because the way to the
            // target also leads to where it was lost.
            let is_far = body.position.distance(aim.place) > body.sight_range() + NEARLY_IN_SIGHT;
            if !(is_far && self.plan.objective == Objective::Reach && self.goal.is_some()) {
                self.replan_at_once(body, aim.place, now);
            }
        }
        if body.position.distance(aim.place) < 3.0 {
            self.visited_lead = Some(aim.since);
        }
        if let Some(goal) = self.goal.as_mut().filter(|goal| {
            aim.objective == Objective::Reach
                && goal.viewpoint.is_none()
                && goal.position != aim.place
        }) {
            let in_bounds = aim.bounds.is_none_or(|bounds| bounds.holds(aim.place));
            if in_bounds && self.route.move_end(environment, body, aim.place, aim.node) {
                (goal.position, goal.node) = (aim.place, aim.node);
            } else if goal.position.distance(aim.place)
                > MAX_GOAL_DRIFT * goal.position.distance(body.position)
            {
                self.due = self.due.min(self.plan.begun + CHASE_PLAN_INTERVAL);
            }
        }

        let lacks_goal = self.goal.is_none() || self.has_settled_for_view() && !self.walking;
        let route = self.route.points();
        if (self.setbacks).forget_if_trapped(lacks_goal, body.position, route, now) {
            self.plan_soon();
        }
        self.route.follow(environment, body.position);
        if !self.route.is_outdated && self.route.is_on_other_storey(body.position) {
            self.route.is_outdated = true;
            self.plan_first();
        }
        self.stop_before_cut(environment, body);
        let walking = !self.route.points().is_empty();
        let was_walking = std::mem::replace(&mut self.walking, walking);
        let moved = (self.headway.0).is_none_or(|was| body.position.distance(was) > STUCK_DISTANCE);
        self.has_set_off |= moved && was_walking;
        let is_waiting = walking && self.pace == 0.0;
        if moved || walking != was_walking || is_waiting || self.goal.is_none() {
            self.headway = (Some(body.position), now);
        }
        let Some(goal) = self.goal else {
            return;
        };
        if was_walking && !walking {
            self.setbacks.add_arrival();
            self.seed = fastrand::Rng::with_seed(self.seed).u64(..);
        }
        if aim.objective == Objective::Search
            && goal.position.distance(body.position) < 0.5 * aim.speed
        {
            self.plan_soon();
        }
        self.keep_commitment(body, aim, now);
        let still_for = now - self.headway.1;
        // Making way for others keeps a guard from standing at its goal, but must not keep it there.
        let is_near = goal.position.distance(body.position) < NEAR_GOAL;
        // Given the option itself, the optimiser compares the node of a `None`, which Valgrind reports.
        let (node, since) = std::hint::black_box(self.near_goal.unwrap_or((goal.node, now)));
        let near_since = if node == goal.node { since } else { now };
        self.near_goal = is_near.then_some((goal.node, near_since));
        let has_lingered = is_near && now - near_since > LINGER_TIME;
        if walking
            && still_for
                > if self.has_set_off {
                    STUCK_TIME
                } else {
                    STARTING_TIME
                }
        {
            let obstacle = (self.has_set_off).then(|| self.route.ahead(body.position, 1.0));
            self.setbacks.set_obstacle(obstacle, now);
            self.fail(body, now);
        } else if aim.objective == Objective::Search
            && (!walking && still_for > DWELL_TIME || has_lingered)
        {
            self.setbacks.add_searched(goal.position, 0.1, now);
            self.drop_plan();
        }
    }

    /// Puts off the next plan for as long as the guard is committed to its goal.
    fn keep_commitment(&mut self, body: &Body, aim: &Aim, now: f64) {
        let chose_goal = aim.objective == Objective::Search || self.has_settled_for_view();
        let may_hold = self.walking && (chose_goal || self.is_stubborn);
        let was_stubborn = self.is_stubborn;
        (self.committed_at)
            .take_if(|place| !may_hold || place.distance(body.position) > commitment(body));
        self.is_stubborn &= self.committed_at.is_some();
        if self.is_stubborn {
            self.due = self.due.max(now + CHASE_PLAN_INTERVAL);
        } else if self.committed_at.is_some_and(|it| it != body.position) {
            // Until the guard has taken a step, nobody would see it change its mind.
            self.put_off_plan(now);
        } else if was_stubborn {
            self.plan_soon();
        }
    }

    /// Every `interval` seconds, takes any short cut that has opened up and chooses where to look.
    ///
    /// `interest` is `None` if the guard only looks ahead. Otherwise it holds the share of its
    /// `look_angle` that the guard may use, and a function that gives each slice's worth.
    pub fn glance(
        &mut self,
        environment: &Environment,
        body: &Body,
        gaze: &mut Gaze,
        interest: Option<(f32, impl Fn(usize) -> Lanes)>,
        (now, interval): (f64, f64),
    ) {
        if now < self.glance_at || interest.is_some() && gaze.effort_left <= 0 {
            return;
        }
        // A little jitter keeps a crowd from all glancing in the same tick.
        self.glance_at =
            now + interval - 0.05 * fastrand::Rng::with_seed(self.seed ^ now.to_bits()).f64();
        // A short cut might lead back through the place where the guard got stuck.
        if self.setbacks.obstacle(now).is_none() {
            self.route.cut_corners(environment, body);
        }
        self.look_offset = interest.and_then(|(freedom, worth)| {
            gaze.choose(environment, body, &self.route, freedom, worth)
        });
    }
}
