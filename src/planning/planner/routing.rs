//! The phases of a plan that turn its goal into a route.

use std::task::Poll;

use glam::Vec3;

use super::{PlanPhase, Planner};
use crate::environment::Environment;
use crate::level::{Edge, SECTOR_RADIUS};
use crate::planning::{Goal, PlanRequest};

/// The longest stride, in nodes of the path, that `Planner::straighten` grows to.
const MAX_STRIDE: usize = 8;

/// The effort of testing a straight walk by casting rays, as on any level but a grid.
pub(super) const RAYS_EFFORT: i32 = 8;

/// A route's corners may be this many metres outside the guard's bounds. A navmesh's nodes often lie
/// along the walls, which a designer's box may just miss.
const BOUNDS_MARGIN: f32 = 0.2;

/// The most corners that are added to one leg, which is enough to pass along a blocker's side.
const ADDED_CORNERS: usize = 2;

impl Planner {
    pub(super) fn head_for(
        &mut self,
        environment: &Environment,
        request: &PlanRequest,
        goal: Goal,
        effort: &mut i32,
    ) -> PlanPhase {
        let (viewpoints, body) = (environment.viewpoints(), &request.body);
        self.goal = Some(goal);
        self.way
            .extend(self.survey.trail(viewpoints.sector(goal.node)));
        if request.on_course_for == Some(goal.node) {
            return PlanPhase::Done { rerouted: false };
        }
        if environment.level.is_sparse(body.node)
            && environment.is_fenced_off(body.position, body.node, body.def.keys)
        {
            return self.head_round_blockers(environment, request, goal, effort);
        }
        self.route.restart(body.position);
        self.corridor.clear();
        for &sector in self
            .way
            .iter()
            .chain([&viewpoints.sector(request.body.node)])
        {
            self.corridor.insert(sector);
        }
        self.pathfinder.start(request.body.node, goal.node);
        PlanPhase::Trace { strict: true }
    }

    pub(super) fn head_for_blind_spot(
        &mut self,
        environment: &Environment,
        request: &PlanRequest,
        position: Vec3,
        effort: &mut i32,
    ) -> PlanPhase {
        let goal = *self.goal.insert(Goal {
            node: environment.locate(position),
            position,
            viewpoint: None,
        });
        match request.on_course_for {
            Some(_) => PlanPhase::Done { rerouted: false },
            None => self.head_round_blockers(environment, request, goal, effort),
        }
    }

    fn head_round_blockers(
        &mut self,
        environment: &Environment,
        request: &PlanRequest,
        goal: Goal,
        effort: &mut i32,
    ) -> PlanPhase {
        match (self.blocker_route).begin(environment, request, goal.position, effort) {
            true => PlanPhase::RoundBlockers(goal),
            false => PlanPhase::Failed,
        }
    }

    pub(super) fn trace(
        &mut self,
        environment: &Environment,
        request: &PlanRequest,
        strict: bool,
        effort: &mut i32,
    ) -> PlanPhase {
        // The second try may use nodes that are out of bounds, since the straightened route may
        // still keep within them.
        let margin = if strict { 0.0 } else { SECTOR_RADIUS };
        let viewpoints = environment.viewpoints();
        let allowed = |index, edge: &Edge| {
            let node = edge.to();
            environment.admits(index, request.body.def.keys)
                && (!strict || self.corridor.contains(viewpoints.sector(node)))
                && request.may_pass(environment.level.position(node), margin)
        };
        match (
            self.pathfinder.advance(&environment.level, effort, allowed),
            self.goal,
        ) {
            (Poll::Pending, _) => PlanPhase::Trace { strict },
            (Poll::Ready(true), _) => {
                self.path.clear();
                self.path.extend(self.pathfinder.trail());
                PlanPhase::Straighten {
                    index: self.path.len() - 1,
                    stride: self.path.len(),
                }
            }
            // The way's sectors may hold no path, because a sector is in two pieces if a nearer
            // viewpoint took the nodes between them. So try again on the whole level.
            (Poll::Ready(false), Some(goal)) if strict => {
                self.pathfinder.start(request.body.node, goal.node);
                PlanPhase::Trace { strict: false }
            }
            (Poll::Ready(false), _) => PlanPhase::Failed,
        }
    }

    /// One step of pulling the path taut. The guard can walk straight from the last corner to
    /// `path[index]`, and this tests the node `stride` further on. The stride doubles after a
    /// success and shrinks after a failure. If even a stride of 1 fails, `path[index]` becomes a
    /// corner.
    pub(super) fn straighten(
        &mut self,
        environment: &Environment,
        request: &PlanRequest,
        (index, stride): (usize, usize),
        effort: &mut i32,
    ) -> PlanPhase {
        *effort -= if environment.level.is_grid() {
            1
        } else {
            RAYS_EFFORT
        };
        let (from, from_node) = self
            .route
            .last()
            .unwrap_or((request.body.position, request.body.node));
        if index == 0 {
            // The way is known to be clear only as far as the goal's node.
            let (node, end) = (self.path[0], self.goal.map_or(from, |goal| goal.position));
            let (level, home) = (&environment.level, environment.stand(node));
            let is_for_node = end == level.position(node) || level.is_over_drop(end, node);
            let end = if is_for_node { home } else { end };
            if end == home
                || environment.is_safe_walk(from, end, node)
                || self.route.push(home, node)
            {
                self.walk_to(environment, request, end, node);
            }
            return PlanPhase::Done { rerouted: true };
        }
        let (level, path) = (&environment.level, &self.path);
        let is_entrance = |&index: &usize| level.guards_teleport(path[index], path[index - 1]);
        if is_entrance(&index) {
            let [entrance, exit] = [path[index], path[index - 1]];
            if ![entrance, exit]
                .iter()
                .all(|&it| request.may_pass(level.position(it), BOUNDS_MARGIN))
            {
                return PlanPhase::Failed;
            }
            let has_room = self.route.push_entrance(level.position(entrance), entrance)
                && self.route.push(level.position(exit), exit);
            return match has_room {
                true => PlanPhase::Straighten {
                    index: index - 1,
                    stride: 2,
                },
                false => PlanPhase::Done { rerouted: true },
            };
        }
        // A stride ends at any teleporter, which is quicker than a straight walk.
        let next = index.saturating_sub(stride);
        let next = (next + 1..index).rfind(is_entrance).unwrap_or(next);
        let (index, stride) = if request.may_take(from, environment.level.position(self.path[next]))
            && environment.clear_walk(from, from_node, self.path[next], request.body.def.radius)
        {
            (next, (2 * stride).min(MAX_STRIDE))
        } else if stride > 1 {
            (index, (stride / 4).clamp(1, MAX_STRIDE))
        } else if !request.may_pass(environment.level.position(self.path[index]), BOUNDS_MARGIN) {
            return PlanPhase::Failed;
        } else if self.turn_at(environment, request, from, index) {
            (next, 2)
        } else {
            return PlanPhase::Done { rerouted: true };
        };
        PlanPhase::Straighten { index, stride }
    }

    /// Adds the corners that lead from `from` by `path[index]` to within a straight walk of the next
    /// node. Returns whether there is room for another.
    fn turn_at(
        &mut self,
        environment: &Environment,
        request: &PlanRequest,
        from: Vec3,
        index: usize,
    ) -> bool {
        let node = self.path[index];
        let Some(way) = environment.bypass(node, self.path[index - 1]) else {
            let [corner, next] =
                [node, self.path[index - 1]].map(|it| environment.level.position(it));
            let wider = environment.wider_corner(corner, [from, next], request.body.def.radius);
            let wider = wider.filter(|&it| request.may_pass(it, BOUNDS_MARGIN));
            return self.walk_to(environment, request, wider.unwrap_or(corner), node);
        };
        let is_direct = request.may_take(from, way[1])
            && environment.can_cross(from, way[1], request.body.def.radius);
        let corners = &way[usize::from(is_direct)..way.len() - 1];
        corners.iter().all(|&corner| self.route.push(corner, node))
    }

    /// Adds `point` to the route, after any corners that keep the guard's body clear of blockers on the
    /// way there. Returns whether there is room for another.
    fn walk_to(
        &mut self,
        environment: &Environment,
        request: &PlanRequest,
        point: Vec3,
        node: u32,
    ) -> bool {
        for _ in 0..ADDED_CORNERS {
            let from = self.route.last().map_or(request.body.position, |it| it.0);
            let added = environment.corner_to_add([from, point], request.body.def.radius);
            let Some(added) = added.filter(|&it| request.may_pass(it, BOUNDS_MARGIN)) else {
                break;
            };
            if !self.route.push(added, node) {
                return false;
            }
        }
        self.route.push(point, node)
    }

    /// One step of the search among blockers. If it fails, the plan goes on to choose a goal that the
    /// survey has reached, unless it has done so already.
    pub(super) fn round_blockers(
        &mut self,
        environment: &Environment,
        request: &PlanRequest,
        goal: Goal,
        effort: &mut i32,
    ) -> PlanPhase {
        let Poll::Ready(has_way) = self.blocker_route.advance(environment, request, effort) else {
            return PlanPhase::RoundBlockers(goal);
        };
        self.route.restart(request.body.position);
        let has_room = !has_way
            || self.blocker_route.points(environment).all(|point| {
                *effort -= 2 * RAYS_EFFORT;
                let node = (point != goal.position).then(|| environment.locate(point));
                self.route.push(point, node.unwrap_or(goal.node))
            });
        // The nodes may lead on from the last corner, unless they are known to have failed from there.
        let is_new = |node| !self.survey.reaches(environment.viewpoints().sector(node));
        let phase = match self.route.last() {
            Some((point, _)) if point == goal.position || !has_room => {
                PlanPhase::Done { rerouted: true }
            }
            Some((point, node))
                if (self.goal.is_some() || is_new(node))
                    && !environment.is_fenced_off(point, node, request.body.def.keys) =>
            {
                self.pathfinder.start(node, goal.node);
                PlanPhase::Trace { strict: false }
            }
            _ if self.goal.is_some() => PlanPhase::Failed,
            _ => {
                self.survey.rank(request, effort);
                return PlanPhase::Score;
            }
        };
        self.goal = Some(goal);
        phase
    }
}
