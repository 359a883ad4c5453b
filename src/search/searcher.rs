//! One guard's part in a search, from plan to plan.

use glam::{Vec2, Vec3};

use super::route::Route;
use super::{Body, gaze};
use crate::belief::{Belief, Lead};
use crate::level::Level;
use crate::math;
use crate::octet::Octet;

/// Seconds between choices of where to look.
const GLANCE_INTERVAL: f64 = 0.2;

/// The least time between one guard's plans, in seconds.
const MIN_PLAN_INTERVAL: f64 = 0.2;

/// A guard is stuck if it has covered less than `STUCK_DISTANCE` metres of its route in
/// `STUCK_TIME` seconds.
const STUCK_TIME: f64 = 2.0;
const STUCK_DISTANCE: f32 = 0.3;

/// It has longer to set off at first, since games have guards start, shout or draw a sword.
const STARTING_TIME: f64 = 6.0;

/// How long a guard stands at a viewpoint before it tries another angle, in seconds.
const DWELL_TIME: f64 = 2.0;

/// How long a guard avoids a place that it could not reach, or has stood at for too long, in
/// seconds.
const UNREACHABLE_TIME: f64 = 30.0;
const SPENT_TIME: f64 = 8.0;

const MAX_SHUNNED: usize = 16;

/// What a guard is after.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    pub lead: Lead,
    /// Whether to make straight for the lead, rather than search.
    pub chase: bool,
    pub cunning: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Goal {
    pub node: u32,
    pub position: Vec3,
    /// None in a chase.
    pub viewpoint: Option<u32>,
}

/// Nodes that a guard is on its way to see, and the share of their worth that this takes from its
/// mates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub nodes: Octet,
    pub strength: f32,
}

#[derive(Clone, Copy, Debug)]
struct Shunned {
    centre: Vec3,
    radius: f32,
    until: f64,
}

pub(crate) struct Searcher {
    pub goal: Option<Goal>,
    pub route: Route,
    /// A place worth looking at, other than the way ahead.
    pub look_at: Option<Vec3>,
    /// When it should next have a plan.
    pub due: f64,
    pub(super) claims: Vec<Claim>,
    /// Seeds the arbitrary part of its choices. It changes whenever a goal is reached.
    pub(super) whim: u64,
    planned_at: f64,
    planned_to_chase: bool,
    glance_at: f64,
    /// Where it last was when it had made some headway, and when.
    headway: (Vec3, f64),
    walking: bool,
    has_set_off: bool,
    /// How many goals in a row have been out of reach.
    failures: u8,
    shunned: Vec<Shunned>,
    /// Where something last barred its way, and until when it supposes that it still does.
    obstacle: Option<(Vec3, f64)>,
    /// The time of the last lead that it has been to.
    visited_lead: Option<f64>,
}

impl Searcher {
    pub(super) const MAX_CLAIMS: usize = 512;

    pub fn new(seed: u64) -> Self {
        Self {
            goal: None,
            route: Route::new(),
            look_at: None,
            due: f64::NEG_INFINITY,
            claims: Vec::with_capacity(Self::MAX_CLAIMS),
            whim: fastrand::Rng::with_seed(seed).u64(..),
            planned_at: f64::NEG_INFINITY,
            planned_to_chase: false,
            glance_at: 0.0,
            headway: (Vec3::INFINITY, 0.0),
            walking: false,
            has_set_off: false,
            failures: 0,
            shunned: Vec::with_capacity(MAX_SHUNNED),
            obstacle: None,
            visited_lead: None,
        }
    }

    /// The hunt is over.
    pub fn stop(&mut self) {
        self.drop_plan();
        self.has_set_off = false;
    }

    fn drop_plan(&mut self) {
        (self.goal, self.look_at, self.due) = (None, None, f64::NEG_INFINITY);
        self.route.clear();
        self.claims.clear();
        (self.walking, self.headway.0) = (false, Vec3::INFINITY);
    }

    /// The way that it is walking, or zero.
    pub fn heading(&self, body: &Body) -> Vec2 {
        self.route
            .points()
            .first()
            .map_or(Vec2::ZERO, |&next| math::towards(body.position, next))
    }

    pub(super) fn has_visited(&self, lead: &Lead) -> bool {
        self.visited_lead == Some(lead.time)
    }

    pub(super) fn obstacle(&self, now: f64) -> Option<Vec3> {
        self.obstacle
            .filter(|obstacle| now < obstacle.1)
            .map(|obstacle| obstacle.0)
    }

    pub(super) fn shuns(&self, place: Vec3, now: f64) -> bool {
        self.shunned
            .iter()
            .any(|shunned| now < shunned.until && shunned.centre.distance(place) <= shunned.radius)
    }

    fn shun_goal(&mut self, radius: f32, until: f64) {
        let Some(goal) = self.goal else {
            return;
        };
        if self.shunned.len() == MAX_SHUNNED {
            self.shunned.remove(0);
        }
        self.shunned.push(Shunned {
            centre: goal.position,
            radius,
            until,
        });
        self.drop_plan();
    }

    /// Gives up its goal. Each failure in a row writes off more of the floor around it.
    pub fn fail(&mut self, body: &Body, now: f64) {
        let Some(goal) = self.goal else {
            return;
        };
        let radius =
            (3.0 * f32::from(self.failures + 1)).min(0.9 * goal.position.distance(body.position));
        self.failures = (self.failures + 1).min(8);
        // A target in view may well step back within reach.
        self.shun_goal(
            radius,
            now + if goal.viewpoint.is_some() {
                UNREACHABLE_TIME
            } else {
                DWELL_TIME
            },
        );
    }

    /// There is news at `place`. Guards nearer to it plan first, and so get first pick.
    pub fn rethink(&mut self, body: &Body, place: Vec3, now: f64) {
        self.due = self
            .due
            .min(now - 1.0 + 1e-3 * f64::from(body.position.distance(place).min(900.0)));
        self.claims.clear();
    }

    /// Notes that a plan has been begun for it, and that the next is wanted after `interval`
    /// seconds.
    pub fn begin_plan(&mut self, now: f64, interval: f64) {
        (self.planned_at, self.due) = (now, now + interval);
    }

    pub(super) fn adopt(&mut self, goal: Option<Goal>, route: Option<&mut Route>, chase: bool) {
        match route {
            Some(route) => std::mem::swap(&mut self.route, route),
            None if goal.is_none() => self.route.clear(),
            None => {}
        }
        (self.goal, self.planned_to_chase) = (goal, chase);
        self.claims.clear();
    }

    fn plan_soon(&mut self) {
        self.due = self.due.min(self.planned_at + MIN_PLAN_INTERVAL);
    }

    /// Keeps the plan up with the guard and its aim, and asks for a new one when it needs it.
    pub fn tick(&mut self, level: &Level, body: &Body, aim: &Aim, now: f64) {
        if aim.chase != self.planned_to_chase && self.planned_at + MIN_PLAN_INTERVAL <= now {
            self.rethink(body, aim.lead.position, now);
        }
        if body.position.distance(aim.lead.position) < 3.0 {
            self.visited_lead = Some(aim.lead.time);
        }
        if let Some(goal) = self
            .goal
            .as_mut()
            .filter(|goal| aim.chase && goal.viewpoint.is_none())
        {
            let Lead { position, node, .. } = aim.lead;
            if goal.position == position || self.route.move_end(level, body, position, node) {
                (goal.position, goal.node) = (position, node);
            } else {
                self.plan_soon();
            }
        }

        self.route.follow(body.position);
        let walking = !self.route.points().is_empty();
        let was_walking = std::mem::replace(&mut self.walking, walking);
        let moved = body.position.distance(self.headway.0) > STUCK_DISTANCE;
        self.has_set_off |= moved && was_walking;
        if moved || walking != was_walking || self.goal.is_none() {
            self.headway = (body.position, now);
        }
        let Some(goal) = self.goal else {
            return;
        };
        if was_walking && !walking {
            self.failures = 0;
            self.whim = fastrand::Rng::with_seed(self.whim).u64(..);
        }
        if goal.viewpoint.is_some()
            && goal.position.distance(body.position) < 0.5 * body.def.run_speed
        {
            self.plan_soon();
        }
        let still_for = now - self.headway.1;
        if walking
            && still_for
                > if self.has_set_off {
                    STUCK_TIME
                } else {
                    STARTING_TIME
                }
        {
            self.obstacle = self
                .has_set_off
                .then(|| (self.route.ahead(body.position, 1.0), now + UNREACHABLE_TIME));
            self.fail(body, now);
        } else if !walking && aim.chase {
            self.headway.1 = now;
        } else if !walking && still_for > DWELL_TIME {
            self.shun_goal(0.1, now + SPENT_TIME);
        }
    }

    /// Now and then, takes any short cut that has opened up and chooses where to look.
    pub fn glance<'a>(
        &mut self,
        level: &Level,
        simd: fearless_simd::Level,
        body: &Body,
        cunning: f32,
        beliefs: impl Iterator<Item = &'a Belief> + Clone,
        now: f64,
    ) {
        if now < self.glance_at {
            return;
        }
        // A little jitter keeps a crowd from all glancing in the same tick.
        self.glance_at = now + GLANCE_INTERVAL
            - 0.05 * fastrand::Rng::with_seed(self.whim ^ now.to_bits()).f64();
        self.route.cut_corners(level, body);
        self.look_at = gaze::choose(level, simd, body, &self.route, cunning, beliefs);
    }
}
