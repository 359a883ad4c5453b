//! The corners that a guard has yet to pass.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::agents::Body;
use crate::base::math;
use crate::environment::Environment;
use crate::level::AT_TELEPORTER;

/// The most corners in a route. If the goal is farther than that, a later plan adds the rest as the
/// guard advances.
pub const MAX_CORNERS: usize = 64;

/// How near counts as being at a corner, in metres.
const REACHED: f32 = 0.3;

/// How far a guard may be from a leg (a straight stretch) of its route and still be on it, in
/// metres.
const ON_COURSE: f32 = 0.3;

/// A guard who is this many metres above or below a leg may not be able to follow it.
const OFF_LEVEL: f32 = 1.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Route {
    points: Vec<Vec3>,
    nodes: Vec<u32>,
    passed: usize,
    /// A bit for each corner that is a teleporter's entrance. The corner after it is the exit.
    #[serde(default, skip_serializing_if = "crate::base::is_default")]
    entrances: u64,
    /// Where the leg to the next corner began.
    leg_start: Vec3,
    /// Whether a shorter way may have opened since the route was made.
    pub is_outdated: bool,
    /// Whether a locked door or a blocker has come across it since.
    pub is_cut: bool,
}

impl Route {
    pub fn new() -> Self {
        Self {
            points: Vec::with_capacity(MAX_CORNERS),
            nodes: Vec::with_capacity(MAX_CORNERS),
            passed: 0,
            entrances: 0,
            leg_start: Vec3::ZERO,
            is_outdated: false,
            is_cut: false,
        }
    }

    pub fn reserve(&mut self) {
        self.points.reserve(MAX_CORNERS - self.points.len());
        self.nodes.reserve(MAX_CORNERS - self.nodes.len());
    }

    pub fn fits(&self, node_count: usize) -> bool {
        self.passed <= self.points.len()
            && self.points.len() == self.nodes.len()
            && self.points.len() <= MAX_CORNERS
            && self.nodes.iter().all(|&node| (node as usize) < node_count)
    }

    /// The two ends of each remaining leg, starting from `position`. A teleporter is no leg.
    pub fn legs(&self, position: Vec3) -> impl Iterator<Item = (Vec3, Vec3)> {
        let corners = self.points().iter().copied();
        let exits = self.entrances.unbounded_shr(self.passed as u32) << 1;
        let legs = [position].into_iter().chain(corners.clone()).zip(corners);
        (legs.enumerate()).filter_map(move |(index, leg)| (exits >> index & 1 == 0).then_some(leg))
    }

    /// [`Self::legs`] for the next `metres` only.
    pub fn legs_within(
        &self,
        position: Vec3,
        mut metres: f32,
    ) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.legs(position).map_while(move |(from, to)| {
            let end = (metres > 0.0).then(|| from.move_towards(to, metres))?;
            metres -= from.distance(to);
            Some((from, end))
        })
    }

    /// The metres that are left, starting from `position`.
    pub fn length(&self, position: Vec3) -> f32 {
        self.legs(position)
            .map(|(from, to)| from.distance(to))
            .sum()
    }

    #[inline]
    pub fn points(&self) -> &[Vec3] {
        &self.points[self.passed..]
    }

    /// The corners up to the next teleporter's entrance, or else all of them.
    #[inline]
    pub fn on_foot(&self) -> &[Vec3] {
        let points = self.points();
        &points[..points.len().min(self.corners_before_teleporter() + 1)]
    }

    pub fn clear(&mut self) {
        self.points.clear();
        self.nodes.clear();
        (self.passed, self.entrances, self.is_cut) = (0, 0, false);
    }

    pub fn restart(&mut self, position: Vec3) {
        self.clear();
        (self.leg_start, self.is_outdated) = (position, false);
    }

    /// The node at the end of this route, if a guard at `position` is on it.
    pub fn on_course_for(&self, position: Vec3) -> Option<u32> {
        let on_leg = |&next| {
            math::ground_distance(
                math::nearest_on_segment(position, self.leg_start, next),
                position,
            ) < ON_COURSE
        };
        self.nodes
            .last()
            .copied()
            .filter(|_| !self.is_outdated && self.points().first().is_some_and(on_leg))
    }

    /// Adds a corner, and says whether there is room for another.
    pub fn push(&mut self, point: Vec3, node: u32) -> bool {
        self.points.push(point);
        self.nodes.push(node);
        self.points.len() < MAX_CORNERS
    }

    /// [`Self::push`] for the entrance of a teleporter, whose exit must follow.
    pub fn push_entrance(&mut self, point: Vec3, node: u32) -> bool {
        self.entrances |= 1 << self.points.len();
        self.push(point, node)
    }

    pub fn last(&self) -> Option<(Vec3, u32)> {
        self.points.last().copied().zip(self.nodes.last().copied())
    }

    /// Moves the end of the route to the same or a neighbouring node, if the guard can still walk
    /// straight there from the previous corner. Returns whether it did.
    pub fn move_end(
        &mut self,
        environment: &Environment,
        body: &Body,
        point: Vec3,
        node: u32,
    ) -> bool {
        let Some(end) = self.points.len().checked_sub(1) else {
            return false;
        };
        let before = (end > self.passed).then(|| (self.points[end - 1], self.nodes[end - 1]));
        let (from, from_node) = before.unwrap_or((body.position, body.node));
        let old = self.nodes[end];
        let beside = node == old || environment.guard_edges(old).any(|edge| edge.to() == node);
        let clear = beside
            && (node == old || environment.clear_walk(from, from_node, node, body.def.radius))
            && environment.is_safe_walk(from, point, node)
            && !environment.level.is_over_drop(point, node);
        if clear {
            (self.points[end], self.nodes[end], self.passed) = (point, node, self.passed.min(end));
        }
        clear
    }

    /// How many corners come before the next teleporter's entrance, or 64 if there is none.
    #[inline]
    fn corners_before_teleporter(&self) -> usize {
        self.entrances
            .unbounded_shr(self.passed as u32)
            .trailing_zeros() as usize
    }

    /// The exit of the teleporter whose entrance is the next corner, if it is one.
    #[inline]
    fn next_exit(&self) -> Option<Vec3> {
        (self.points().get(1).copied()).filter(|_| self.corners_before_teleporter() == 0)
    }

    /// The exit of the teleporter that a guard at `position` has stepped into.
    #[inline]
    pub fn teleport(&self, position: Vec3) -> Option<Vec3> {
        let exit = self.next_exit()?;
        (math::ground_distance(self.points[self.passed], position) <= AT_TELEPORTER).then_some(exit)
    }

    /// Goes on from the exit of the teleporter whose entrance is the next corner.
    pub fn leave_teleporter(&mut self) {
        if let Some(exit) = self.next_exit() {
            (self.passed, self.leg_start) = (self.passed + 1, exit);
        }
    }

    /// Drops the corners that the guard has reached or gone by. A corner stays while leaving it early
    /// would take the guard through a jamb or over a ledge. So does a teleporter's entrance.
    pub fn follow(&mut self, environment: &Environment, position: Vec3) {
        while let Some(&corner) = self.points().first()
            && self.next_exit().is_none()
        {
            let gone_by = self.points().get(1).is_some_and(|&next| {
                let nearest = math::nearest_on_segment(position, corner, next);
                nearest != corner && math::ground_distance(nearest, position) < ON_COURSE
            });
            let is_needed = |&next: &Vec3| {
                let node = self.nodes[self.passed + 1];
                !environment.is_safe_walk(position, next, node)
                    && environment.is_safe_walk(corner, next, node)
            };
            if !gone_by && math::ground_distance(corner, position) > REACHED
                || self.points().get(1).is_some_and(is_needed)
            {
                break;
            }
            (self.passed, self.leg_start) = (self.passed + 1, corner);
        }
    }

    /// Skips to the last corner, or else past the next one, if the guard can walk straight there.
    /// It skips no teleporter.
    pub fn cut_corners(&mut self, environment: &Environment, body: &Body) {
        let clear = |&index: &usize| {
            if index - self.passed > self.corners_before_teleporter() {
                return false;
            }
            let (point, node) = (self.points[index], self.nodes[index]);
            let is_last = index + 1 == self.points.len();
            // The corners of a bypass lie off their node, and so may the route's end.
            if !is_last && point != environment.level.position(node) {
                return environment.can_cross(body.position, point, body.def.radius);
            }
            environment.clear_walk(body.position, body.node, node, body.def.radius)
                && (!is_last
                    || environment.is_safe_walk(body.position, point, node)
                        && (environment.corner_to_add([body.position, point], body.def.radius))
                            .is_none())
        };
        if self.points().len() >= 2
            && let Some(next) = [self.nodes.len() - 1, self.passed + 1]
                .into_iter()
                .find(clear)
        {
            (self.passed, self.leg_start) = (next, body.position);
        }
    }

    /// Heads straight for `point`, which is on the leg that follows the next `corners` corners.
    pub fn cut_to(&mut self, position: Vec3, corners: usize, point: Vec3) {
        (self.passed, self.leg_start) = (self.passed + corners, position);
        if self.points[self.passed] != point {
            self.passed -= 1;
            self.points[self.passed] = point;
        }
    }

    /// Whether the guard is within a hand's breadth of the leg to the next corner.
    pub fn is_on_leg(&self, position: Vec3) -> bool {
        self.points().first().is_none_or(|&next| {
            let nearest = math::nearest_on_segment(position, self.leg_start, next);
            math::ground_distance(nearest, position) < 0.1
        })
    }

    /// Whether the guard is well above or below the whole of the leg to the next corner, as after a fall.
    pub fn is_on_other_storey(&self, position: Vec3) -> bool {
        self.points().first().is_some_and(|next| {
            let (start, end) = (self.leg_start.y, next.y);
            position.y < start.min(end) - OFF_LEVEL || position.y > start.max(end) + OFF_LEVEL
        })
    }

    /// Ends the route where the guard stands, as if it had arrived.
    pub fn finish(&mut self) {
        self.passed = self.points.len();
    }

    /// The point that lies `distance` along the route, or else its end or the next teleporter's entrance.
    pub fn ahead(&self, mut position: Vec3, mut distance: f32) -> Vec3 {
        for &corner in self.on_foot() {
            let leg = position.distance(corner);
            if leg > distance {
                return position.lerp(corner, distance / leg);
            }
            (position, distance) = (corner, distance - leg);
        }
        position
    }
}
