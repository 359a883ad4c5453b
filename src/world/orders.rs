//! What a world tells the game: orders, routes, awareness and beliefs.

use glam::Vec3;

use super::World;
use super::guard::{Duty, Guard, Routine};
use super::squad::Hunt;
use super::steering::{AT_HEEL, is_at_stop};
use crate::agents::Awareness;
use crate::base::error::{Result, invalid};
use crate::base::ids::{FixtureId, GuardId, SquadId, TargetId};
use crate::base::math;
use crate::environment::Shape;

/// The focus above which a hunt is a chase, and below which it is a patrol.
const CHASE_FOCUS: f32 = 0.6;
const PATROL_FOCUS: f32 = 0.1;

/// How far ahead a guard asks for a door to be opened, in metres.
const DOOR_NOTICE: f32 = 1.5;

/// What a guard is doing. Chase, search and patrol are stretches of one spectrum: see the order's
/// `focus`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Activity {
    /// Standing at its post.
    #[default]
    Idle = 0,
    /// On its rounds, or after a target that could be almost anywhere.
    Patrol = 1,
    /// Going to see what that was.
    Investigate = 2,
    /// Keeping up with an alert mate.
    Follow = 3,
    /// The target is somewhere around here.
    Search = 4,
    /// The target is in view, or can only be in a few places.
    Chase = 5,
    /// Going back to its post or its route.
    Return = 6,
    /// Stunned by the game.
    Stunned = 7,
    /// Taken over by the game.
    TakenOver = 8,
}

/// What a guard should do now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Order {
    /// The size of this struct in bytes.
    pub size: u32,
    /// What it is doing.
    pub activity: Activity,
    /// Whoever is most on its mind, or 0 for nobody or someone unseen.
    pub target: TargetId,
    /// A closed door that it is about to walk through, or 0. Open it.
    pub door: FixtureId,
    /// How aware it is of that target.
    pub awareness: Awareness,
    /// The same as a meter, for the player to see: 0.5 on turning suspicious, and 1 on turning
    /// alert.
    pub meter: f32,
    /// How sure its hunt is: 1 when the target is pinned to a spot, falling to 0 as it could be
    /// anywhere.
    pub focus: f32,
    /// Where it is going, or where it stands. Give this to an engine's own path finding.
    pub goal: Vec3,
    /// The node at the goal.
    pub goal_node: u32,
    /// The next corner of its route, which it can walk straight to. Steer by this otherwise.
    pub next: Vec3,
    /// How fast to go, in metres a second. 0 means stand still.
    pub speed: f32,
    /// A point at the height of feet to turn its head towards. Its facing is this less its
    /// position.
    pub look_at: Vec3,
}

impl World {
    /// What a guard should do now.
    pub fn order(&self, guard: GuardId) -> Result<Order> {
        self.state
            .guards
            .get(guard)
            .map(|guard| self.order_of(guard))
    }

    pub(super) fn order_of(&self, guard: &Guard) -> Order {
        let (body, navigator) = (&guard.body, &guard.navigator);
        let hunt = guard
            .hunted()
            .and_then(|subject| self.state.squads[guard.squad].hunt(subject));
        let meter = guard.mind.foremost();
        let focus = hunt.map_or(0.0, |hunt| hunt.belief.focus());
        let next = navigator.route.points().first().copied();
        let haste = match guard.duty {
            Duty::Hunt { .. } if meter.level == Awareness::Alert => {
                (focus - PATROL_FOCUS / 2.0) / (2.0 * PATROL_FOCUS)
            }
            Duty::Follow { .. } => navigator
                .goal
                .map_or(0.0, |goal| goal.position.distance(body.position) - AT_HEEL),
            _ => 0.0,
        };
        let speed = body.def.walk_speed
            + (body.def.run_speed - body.def.walk_speed) * haste.clamp(0.0, 1.0);
        Order {
            size: size_of::<Order>() as u32,
            activity: self.activity(guard, hunt),
            target: meter.subject,
            door: self.door_ahead(guard),
            awareness: meter.level,
            meter: meter.value as f32,
            focus,
            goal: navigator.goal.map_or(body.position, |goal| goal.position),
            goal_node: navigator.goal.map_or(body.node, |goal| goal.node),
            next: next.unwrap_or(body.position),
            speed: next.map_or(0.0, |_| speed),
            look_at: self.look_at(guard, hunt),
        }
    }

    fn activity(&self, guard: &Guard, hunt: Option<&Hunt>) -> Activity {
        if !guard.is_active(self.state.time) {
            return if guard.taken_over {
                Activity::TakenOver
            } else {
                Activity::Stunned
            };
        }
        if let Some((hunt, meter)) =
            hunt.and_then(|hunt| Some((hunt, guard.mind.meter(hunt.subject)?)))
        {
            let is_pinned = hunt.belief.focus() >= CHASE_FOCUS && hunt.subject != TargetId::NONE;
            return match meter.level {
                Awareness::Alert if is_pinned => Activity::Chase,
                _ if !meter.was_alert => Activity::Investigate,
                _ if hunt.belief.focus() >= PATROL_FOCUS => Activity::Search,
                _ => Activity::Patrol,
            };
        }
        match guard.routine {
            _ if matches!(guard.duty, Duty::Follow { .. }) => Activity::Follow,
            Routine::Post(_)
                if is_at_stop(guard) || guard.navigator.time_at_goal(self.state.time).is_some() =>
            {
                Activity::Idle
            }
            Routine::Post(_) => Activity::Return,
            _ if guard.returning => Activity::Return,
            _ => Activity::Patrol,
        }
    }

    fn look_at(&self, guard: &Guard, hunt: Option<&Hunt>) -> Vec3 {
        const DISTANCE: f32 = 4.0;
        let (body, navigator, now) = (&guard.body, &guard.navigator, self.state.time);
        let along = |direction: Vec3| {
            direction
                .try_normalize()
                .map(|direction| body.position + direction * DISTANCE)
        };
        let straight_on = along(math::from_xz(body.facing * body.pitch.x).with_y(body.pitch.y))
            .unwrap_or(body.position);
        if !guard.is_active(now) {
            return straight_on;
        }
        let sees_target = guard
            .mind
            .meters
            .iter()
            .any(|meter| meter.seen_at.is_some());
        let attention = guard
            .attention(now)
            .filter(|_| sees_target || hunt.is_none() && guard.mind.is_aware());
        let spot = || {
            self.environment.hiding_spot_at(
                navigator
                    .goal
                    .filter(|_| hunt.is_some() && navigator.time_at_goal(now).is_some())?
                    .node,
            )
        };
        let lead = guard.aim.filter(|aim| {
            aim.direct
                && guard.duty != Duty::Routine
                && self.environment.level.sees(body.node, aim.node)
        });
        let stop = guard
            .routine
            .stop()
            .filter(|_| guard.duty == Duty::Routine && navigator.route.points().is_empty());
        // Something underfoot gives no direction.
        let is_apart = |place: &Vec3| math::walk_apart(*place, body.position) > 0.4;
        (attention
            .or_else(|| spot().map(|spot| spot.1))
            .or(lead.map(|aim| aim.place))
            .filter(is_apart))
        .or(navigator.look_at)
        .or_else(|| along(stop?.facing))
        .or_else(|| along(math::from_xz(navigator.heading(body))))
        .unwrap_or(straight_on)
    }

    fn door_ahead(&self, guard: &Guard) -> FixtureId {
        let (position, route) = (guard.body.position, &guard.navigator.route);
        let doors = self.environment.closed_doors().iter();
        let mut closed = doors.filter(|door| door.1.is_near(position, DOOR_NOTICE + 1.0));
        let is_in_the_way = |(_, door): &&(FixtureId, Shape)| {
            let mut left = DOOR_NOTICE;
            route.legs(position).take(3).any(|(from, to)| {
                let end = from.move_towards(to, left.max(0.0));
                left -= from.distance(to);
                door.is_walked_into(from, end)
            })
        };
        closed
            .find(is_in_the_way)
            .map_or(FixtureId::NONE, |door| door.0)
    }

    /// The corners that a guard has yet to pass on the way to its goal. It can walk straight from
    /// each to the next.
    pub fn route(&self, guard: GuardId) -> Result<&[Vec3]> {
        Ok(self.state.guards.get(guard)?.navigator.route.points())
    }

    /// A guard's awareness of one target, and its meter. With no target, it is of someone unseen.
    pub fn awareness(&self, guard: GuardId, target: TargetId) -> Result<(Awareness, f32)> {
        let meter = self
            .state
            .guards
            .get(guard)?
            .mind
            .meter(target)
            .copied()
            .unwrap_or_default();
        self.state
            .targets
            .check_or_none(target)
            .map(|()| (meter.level, meter.value as f32))
    }

    /// Writes the squad's probability for each node, that `target` is there, to `out`.
    ///
    /// With no target it is the mean over all that the squad hunts, heard or seen. The values sum
    /// to 1. If there is no such hunt the squad knows nothing, and they follow the floor area.
    pub fn read_belief(&self, squad: SquadId, target: TargetId, out: &mut [f32]) -> Result<()> {
        self.check_hunt(squad, target)?;
        let (node_count, room) = (self.environment.level.node_count(), out.len());
        let out = (out.get_mut(..node_count)).ok_or_else(|| {
            invalid(
                "out",
                format_args!("has room for {room} values, but the level has {node_count} nodes"),
            )
        })?;
        let hunts = self.state.squads[squad]
            .hunts
            .iter()
            .filter(|hunt| target == TargetId::NONE || hunt.subject == target);
        let count = hunts.clone().count();
        if count == 0 {
            out.iter_mut()
                .zip(self.environment.level.areas())
                .for_each(|(out, area)| *out = area / self.environment.level.floor_area());
            return Ok(());
        }
        out.fill(0.0);
        hunts.for_each(|hunt| hunt.belief.read(1.0 / count as f32, out));
        Ok(())
    }

    pub(crate) fn check_hunt(&self, squad: SquadId, target: TargetId) -> Result<()> {
        self.state.squads.check(squad)?;
        self.state.targets.check_or_none(target)
    }

    /// [`read_belief`](Self::read_belief) into a new vector.
    pub fn belief(&self, squad: SquadId, target: TargetId) -> Result<Vec<f32>> {
        let mut belief = vec![0.0; self.environment.level.node_count()];
        self.read_belief(squad, target, &mut belief)
            .map(|()| belief)
    }
}
