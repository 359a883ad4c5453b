//! The places that a guard's plans keep away from for a while: where it got stuck, goals that it
//! could not get to, and places that it has just searched.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Aim, Objective};

/// How many seconds a guard avoids an obstacle or a goal that it could not get to.
const UNREACHABLE_TIME: f64 = 30.0;
/// The same for the aim's own place. The first is brief, because there may be another way, or a target
/// may step back within reach. The second is for a guard who has never been alert, and fails again.
const AIM_UNREACHABLE_TIME: (f64, f64) = (2.0, 6.0);
/// How many seconds a guard avoids a place that it has searched.
const SEARCHED_TIME: f64 = 8.0;

/// When no route leads to a goal, the guard avoids the goals within this many metres of it.
const NO_ROUTE_RADIUS: f32 = 1.5;

/// A guard who has been at a loss for this many seconds has found no other way. It forgets its
/// setbacks, and tries those ways again.
const TRAPPED_TIME: f64 = 3.0;
/// It waits that long again for each earlier retry within `RETRY_MEMORY` seconds, up to `MAX_RETRIES`.
const RETRY_MEMORY: f64 = 20.0;
const MAX_RETRIES: u8 = 1;
/// A guard is still at its obstacle while it is within this many metres of it.
const TRAPPED_DISTANCE: f32 = 3.0;

/// The most recent places that a guard will not take as goals: each one's centre, radius and expiry
/// time.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct AvoidedPlaces([(Vec3, f32, f64); 12]);

impl AvoidedPlaces {
    fn add(&mut self, centre: Vec3, radius: f32, until: f64) {
        self.0.rotate_right(1);
        self.0[0] = (centre, radius, until);
    }

    pub fn covers(&self, place: Vec3, now: f64) -> bool {
        self.0
            .iter()
            .any(|&(centre, radius, until)| now < until && centre.distance(place) <= radius)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Setbacks {
    unreachable: AvoidedPlaces,
    searched: AvoidedPlaces,
    /// Where the guard last got stuck, and the time until which its plans avoid that place.
    obstacle: Option<(Vec3, f64)>,
    /// How many goals in a row have been out of reach.
    failures: u8,
    at_a_loss_since: Option<f64>,
    /// How many times in a row the guard has tried its old ways again, and when it last did.
    retries: (u8, f64),
}

impl Setbacks {
    /// The places that a plan for `objective` must not choose.
    pub fn avoided(&self, objective: Objective) -> [AvoidedPlaces; 2] {
        match objective {
            Objective::Search => [self.unreachable, self.searched],
            Objective::Reach => [self.unreachable, AvoidedPlaces::default()],
        }
    }

    pub fn obstacle(&self, now: f64) -> Option<Vec3> {
        let (place, until) = self.obstacle?;
        (now < until).then_some(place)
    }

    pub fn set_obstacle(&mut self, place: Option<Vec3>, now: f64) {
        self.obstacle = place.map(|place| (place, now + UNREACHABLE_TIME));
    }

    pub fn add_searched(&mut self, place: Vec3, radius: f32, now: f64) {
        self.searched.add(place, radius, now + SEARCHED_TIME);
    }

    /// Avoids the area around a goal that a guard at `position` could not get to. The area grows with
    /// each failure in a row. `aim` is given if the goal was that aim's own place.
    pub fn add_failure(&mut self, position: Vec3, goal: Vec3, aim: Option<Aim>, now: f64) {
        let radius = (3.0 * f32::from(self.failures.min(8) + 1)).min(0.9 * goal.distance(position));
        let (last_goal, _, until) = self.unreachable.0[0];
        let is_again = last_goal == goal && now < until + RETRY_MEMORY;
        let time = match aim {
            Some(aim) if aim.keeps_way_back && is_again => AIM_UNREACHABLE_TIME.1,
            Some(_) => AIM_UNREACHABLE_TIME.0,
            None => UNREACHABLE_TIME,
        };
        self.failures = self.failures.saturating_add(1);
        self.unreachable.add(goal, radius, now + time);
    }

    pub fn add_arrival(&mut self) {
        self.failures = 0;
    }

    pub fn add_goal_without_route(&mut self, goal: Vec3, now: f64) {
        (self.unreachable).add(goal, NO_ROUTE_RADIUS, now + UNREACHABLE_TIME);
    }

    /// Forgets the setbacks of a guard who has been at a loss for a while, and says whether there were
    /// any. It is at a loss if it `lacks_goal`, or if neither it nor its route is clear of its obstacle.
    pub fn forget_if_trapped(
        &mut self,
        lacks_goal: bool,
        position: Vec3,
        route: &[Vec3],
        now: f64,
    ) -> bool {
        let is_at_obstacle = self.obstacle.is_some_and(|(place, _)| {
            let mut ahead = route.iter().chain([&position]);
            ahead.all(|point| point.distance(place) < TRAPPED_DISTANCE)
        });
        let since = self.at_a_loss_since.unwrap_or(now);
        let retries = self.retries.0 * u8::from(now - self.retries.1 < RETRY_MEMORY);
        let patience = TRAPPED_TIME * f64::from(1 + retries.min(MAX_RETRIES));
        self.at_a_loss_since = (lacks_goal || is_at_obstacle).then_some(since);
        if self
            .at_a_loss_since
            .take_if(|_| now - since > patience)
            .is_none()
        {
            return false;
        }
        let mut places = self.unreachable.0.iter().chain(&self.searched.0);
        let had_any = self.obstacle.is_some() || places.any(|place| now < place.2);
        *self = Self {
            failures: self.failures,
            retries: (retries.saturating_add(had_any.into()), now),
            ..Self::default()
        };
        had_any
    }
}
