//! What a guard does when a door or a blocker cuts its route, or opens a shorter one.

use glam::Vec3;

use super::{Navigator, Objective};
use crate::agents::Body;
use crate::base::math;
use crate::environment::{Environment, Extent, Shape};

/// A guard whose route has been cut walks on while it waits for a new one, until it is this many
/// metres from the obstacle.
const STOPPING_DISTANCE: f32 = 1.5;

/// A new opening matters only if it could save at least this many metres.
const LEAST_SAVING: f32 = 0.5;

impl Navigator {
    /// Asks for a new plan at once if the route is cut. Only the legs near `extent` are tested.
    pub(super) fn check_route(
        &mut self,
        environment: &Environment,
        body: &Body,
        extent: Option<Extent>,
    ) {
        let is_cut = |(from, to)| {
            extent.is_none_or(|extent| Extent::between(from, to).grown(1.0).overlaps(&extent))
                && environment.blocks_route(from, to, body.def.keys)
        };
        if self.route.legs(body.position).any(is_cut) {
            (self.route.is_outdated, self.route.is_cut) = (true, true);
            self.plan_first();
            self.stop_before_cut(environment, body);
        }
    }

    /// Asks for a wider way round an obstacle that has come within the guard's radius of its route.
    pub(super) fn keep_clear_of(&mut self, obstacle: &Shape, body: &Body, now: f64) {
        let widened = obstacle.widened(body.def.radius);
        let brushes = |(from, to)| widened.is_walked_into(from, to);
        if self.route.legs(body.position).any(brushes) {
            (self.route.is_outdated, self.due) = (true, self.due.min(now));
        }
    }

    /// Drops a route that has been cut, if the guard is about to walk into the obstacle.
    pub(super) fn stop_before_cut(&mut self, environment: &Environment, body: &Body) {
        if !self.route.is_cut {
            return;
        }
        let is_blocked = |(from, to)| environment.blocks_route(from, to, body.def.keys);
        if self
            .route
            .legs_within(body.position, STOPPING_DISTANCE)
            .any(is_blocked)
        {
            self.drop_plan();
        }
    }

    /// Call when `extent` has become passable. A guard who is going to a place looks for a shorter way
    /// at once, or soon if the obstacle has only `shifted`, which it may do in every frame. One who is
    /// searching finds the way with its next plan.
    pub(super) fn way_opened(&mut self, position: Vec3, extent: Extent, shifted: bool, now: f64) {
        let distance =
            |point: Vec3| math::ground_distance(point, point.clamp(extent.low, extent.high));
        let could_shorten = self.route.points().last().is_some_and(|&end| {
            let least = (distance(position) + distance(end)).max(position.distance(end));
            least + LEAST_SAVING < self.route.length(position)
        });
        self.route.is_outdated |= could_shorten;
        let is_shut_out = self.goal.is_none() || self.has_settled_for_view();
        if self.plan.objective != Objective::Reach || !could_shorten && !is_shut_out {
            return;
        }
        match shifted {
            true => self.plan_soon(),
            false => self.due = self.due.min(now),
        }
    }
}
