//! Puts a guard's duty, awareness and route together into the order that the game reads.

use glam::{Vec3, Vec3Swizzles};

use super::chores::due_chore;
use super::doors::door_to_open;
use super::pace::is_hot;
use super::routines::is_at_stop;
use crate::agents::{Agents, Awareness, Chore, Duty, Errand, Guard, Routine, Station};
use crate::base::ids::{FixtureId, GuardId, TargetId};
use crate::base::math;
use crate::environment::Environment;
use crate::hunts::{Hunt, Hunts};
use crate::planning::{Navigator, Objective};

/// A hunter's activity is a chase at `CHASE_FOCUS` or more, and a patrol below `PATROL_FOCUS`.
const CHASE_FOCUS: f32 = 0.6;
pub(super) const PATROL_FOCUS: f32 = 0.1;

/// How far away a guard's look point is when it looks in a direction, in metres.
const LOOK_DISTANCE: f32 = 4.0;
/// A place within this many metres of a guard is underfoot, and gives it no direction to look in.
const UNDERFOOT: f32 = 0.4;

/// What a guard is doing. A hunt passes from chase to search to patrol as the order's `focus`
/// falls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
pub enum Activity {
    /// Standing at its post.
    #[default]
    Idle = 0,
    /// Patrolling, or hunting a target that could be almost anywhere.
    Patrol = 1,
    /// Going to look into something that made it suspicious.
    Investigate = 2,
    /// Keeping up with an alert mate.
    Follow = 3,
    /// Searching an area where the target is likely to be.
    Search = 4,
    /// Chasing a target that is in view, or was just now and can only be in a few places.
    Chase = 5,
    /// Going back to its post or its route.
    Return = 6,
    /// Stunned by the game.
    Stunned = 7,
    /// Taken over by the game.
    TakenOver = 8,
    /// Going to the place that the game has sent it to, or standing there.
    Sent = 9,
    /// Moved by the game, while it goes on perceiving.
    Driven = 10,
    /// Leaving its routine to shut a door, light a lamp or wake a mate.
    Chore = 11,
    /// A civilian who is running for help, or keeping away from what it saw.
    Flee = 12,
}

/// What a guard should do now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Order {
    /// The size of this struct in bytes.
    pub size: u32,
    /// What it is doing.
    pub activity: Activity,
    /// The target that it is most aware of, or 0 for nobody or someone whom it has only heard.
    pub target: TargetId,
    /// A shut door that it is about to walk through, or 0. If that is locked, it has the key. Open it.
    pub door: FixtureId,
    /// How aware it is of that target.
    pub awareness: Awareness,
    /// That awareness as a meter from 0 to 1, to show the player. It reaches 0.5 as the guard turns
    /// suspicious, and 1 as it turns alert.
    pub meter: f32,
    /// How concentrated its hunt's belief is: 1 when the target is pinned to a spot, and 0 when the
    /// target could be anywhere or there is no hunt.
    pub focus: f32,
    /// Where it is going, or where it stands. Give this to an engine's own path finding.
    pub goal: Vec3,
    /// The node at the goal.
    pub goal_node: u32,
    /// The next corner of its route, which it can walk straight to. Steer towards this if you do
    /// not use an engine's path finding.
    pub next: Vec3,
    /// How fast to go, in metres a second. 0 means stand still.
    pub speed: f32,
    /// The point to turn its head towards. Like every position it is at foot level, so subtract the
    /// guard's position to get the facing.
    pub look_at: Vec3,
    /// 1 if it sees `target` at this moment, and otherwise 0. It is always 0 in a game that has its own
    /// perception.
    pub sees_target: u32,
    /// 1 if it sees `target`, is alert to it, and no other guard is in the way. Let it fire only then.
    pub has_clear_shot: u32,
    /// What it is reaching out to do. Carry that out, at once or after an animation of up to 3 s.
    pub chore: Chore,
    /// Where the door, the light or the mate is.
    pub chore_place: Vec3,
    /// The door or the light of the chore, or 0.
    pub chore_fixture: FixtureId,
    /// The mate to wake, or 0.
    pub chore_guard: GuardId,
    /// 1 if it has stepped into a teleporter, whose exit is `next`. Put it there at once.
    pub teleports: u32,
    /// Always 0. It fills the struct to its end, so that `size` shows any field that is added later.
    pub reserved: u32,
}

pub(crate) fn order(
    environment: &Environment,
    (agents, hunts): (&Agents, &Hunts),
    guard: &Guard,
    navigator: &Navigator,
    now: f64,
) -> Order {
    let body = &guard.body;
    let hunt = hunts.of_guard(guard);
    let meter = guard.foremost_meter();
    let focus = hunt.map_or(0.0, |hunt| hunt.belief.focus);
    let exit = navigator.teleport(body);
    let (next, speed) =
        exit.map_or_else(|| navigator.next_step(body), |exit| (exit, navigator.pace));
    let seen = (meter.seen_place).filter(|_| guard.sees(meter.subject, now));
    let has_clear_shot = meter.level == Awareness::Alert
        && !guard.is_civilian()
        && navigator.clear_shot == Some(meter.subject);
    let (chore, id, chore_place) = due_chore(environment, agents, guard, now).unwrap_or_default();
    let is_for_mate = chore == Chore::WakeMate;
    Order {
        size: size_of::<Order>() as u32,
        activity: activity(guard, navigator, hunt, now),
        target: meter.subject,
        door: door_to_open(environment, body, navigator),
        awareness: meter.level,
        meter: meter.value as f32,
        focus,
        goal: navigator.goal.map_or(body.position, |goal| goal.position),
        goal_node: navigator.goal.map_or(body.node, |goal| goal.node),
        next,
        speed,
        look_at: look_at(environment, guard, navigator, hunt.is_some(), now),
        sees_target: seen.is_some().into(),
        has_clear_shot: (seen.is_some() && has_clear_shot).into(),
        chore,
        chore_place,
        chore_fixture: if is_for_mate { 0 } else { id }.into(),
        chore_guard: if is_for_mate { id } else { 0 }.into(),
        teleports: exit.is_some().into(),
        reserved: 0,
    }
}

fn activity(guard: &Guard, navigator: &Navigator, hunt: Option<&Hunt>, now: f64) -> Activity {
    if !guard.is_active(now) {
        return if guard.taken_over {
            Activity::TakenOver
        } else {
            Activity::Stunned
        };
    }
    if let Some((hunt, meter)) =
        hunt.and_then(|hunt| Some((hunt, guard.mind.meter(hunt.subject.target)?)))
    {
        let is_pinned =
            hunt.belief.focus >= CHASE_FOCUS && !hunt.subject.is_stranger() && is_hot(hunt, now);
        return match meter.level {
            Awareness::Alert if is_pinned => Activity::Chase,
            _ if !meter.was_alert => Activity::Investigate,
            _ if hunt.belief.focus >= PATROL_FOCUS => Activity::Search,
            _ => Activity::Patrol,
        };
    }
    match guard.duty {
        Duty::Follow { .. } => return Activity::Follow,
        Duty::Errand(Errand::GoTo { .. }) => return Activity::Sent,
        Duty::Errand(Errand::Driven) => return Activity::Driven,
        Duty::Flee => return Activity::Flee,
        Duty::Routine if guard.task_in_hand().is_some() => return Activity::Chore,
        Duty::Routine | Duty::Hunt { .. } => {}
    }
    match guard.routine {
        Routine::Post(_) if is_at_stop(guard) || navigator.time_at_goal(now).is_some() => {
            Activity::Idle
        }
        Routine::Post(_) => Activity::Return,
        _ if guard.returning => Activity::Return,
        _ => Activity::Patrol,
    }
}

/// In order of preference, a guard looks at: the target that it is after and sees, what has its
/// attention, the hiding spot that it is checking, what it watches from its station, its chore, where
/// it had a fright, the place that it is going to, its navigator's choice, its stop's facing or a glance to one side of that, and
/// its route.
fn look_at(
    environment: &Environment,
    guard: &Guard,
    navigator: &Navigator,
    is_hunting: bool,
    now: f64,
) -> Vec3 {
    let body = &guard.body;
    let along = |direction: Vec3| Some(body.position + direction.try_normalize()? * LOOK_DISTANCE);
    let straight_on = || along(body.direction()).unwrap_or(body.position);
    if !guard.is_active(now) {
        return straight_on();
    }
    let is_fleeing = guard.duty == Duty::Flee && !navigator.route.points().is_empty();
    let quarry = guard.hunted().and_then(|it| guard.mind.meter(it.target));
    let seen = quarry.filter(|meter| meter.seen_at.is_some());
    let attention = (seen.and_then(|meter| meter.seen_place)).or_else(|| {
        guard
            .attention(now)
            .filter(|_| guard.mind.is_aware() && !is_fleeing)
    });
    let spot = || {
        let goal = navigator
            .goal
            .filter(|_| is_hunting && navigator.time_at_goal(now).is_some())?;
        Some(environment.hiding_spot_at(goal.node)?.1)
    };
    let destination = || {
        navigator.aim.filter(|aim| {
            aim.objective == Objective::Reach
                && guard.duty != Duty::Routine
                && environment.level.sees(body.node, aim.node)
        })
    };
    let stop = guard
        .routine
        .stop()
        .filter(|_| guard.duty == Duty::Routine && navigator.route.points().is_empty());
    let is_close = |station: &Station| station.place.distance(body.position) < LOOK_DISTANCE;
    let watched = (guard.station.filter(is_close)).map(|station| station.watched);
    let task = guard.task_in_hand().map(|task| task.object);
    let task = task.filter(|object| object.distance(body.position) < LOOK_DISTANCE);
    let feared = guard.fright.filter(|_| !is_fleeing).map(|it| it.news.place);
    let place = (attention.or_else(spot).or(watched).or(task).or(feared))
        .or_else(|| Some(destination()?.place));
    let wanted = place
        .filter(|&place| math::ground_distance(place, body.position) > UNDERFOOT)
        .or(navigator.look_offset.map(|offset| body.position + offset))
        .or_else(|| along(navigator.manner.standing_look(body).unwrap_or(stop?.facing)))
        .or_else(|| {
            along(math::from_xz(navigator.manner.walking_look(
                body,
                navigator.heading(body),
                now,
            )))
        })
        .unwrap_or_else(straight_on);
    // Nothing may delay a guard who follows a target with its eyes, or a camera's sweep.
    let is_tracking = seen.is_some_and(|meter| guard.sees(meter.subject, now));
    let may_dwell = !is_tracking && body.can_walk();
    let held = navigator.head.held((wanted - body.position).xz(), now);
    (held.filter(|_| may_dwell))
        .and_then(|held| along(math::from_xz(held)))
        .unwrap_or(wanted)
}
