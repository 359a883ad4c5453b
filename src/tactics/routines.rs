//! Takes a calm guard from stop to stop.

use glam::Vec3Swizzles;

use super::aims::WATCH_TIME;
use crate::agents::{Agents, Duty, Guard, Routine, Stop};
use crate::base::error::Result;
use crate::base::ids::GuardId;
use crate::base::math;
use crate::base::sorting::pack;
use crate::environment::Environment;
use crate::planning::{Navigator, Scheduler};

/// How near counts as being at a post or a stop, in metres.
pub(super) const AT_STOP: f32 = 0.5;
/// A guard who makes way for others within this many metres of its stop still counts as being there.
const BESIDE_STOP: f32 = 1.5;
/// A guard who resumes its round compares the leg that it left with this many of the nearest.
const NEAREST_LEGS: usize = 3;
/// Skipping a whole round counts as a detour of this many metres. Where a route goes both ways along
/// a corridor, the guard then keeps the direction that it had.
const SKIPPING: f32 = 4.0;
/// A free patrol who is within this many metres behind a mate waits for this many seconds.
const PATROL_GAP: f32 = 4.5;
const GAP_TIME: f64 = 4.0;

/// Gives a guard a new routine. A guard who is hunting keeps its plan, and takes up the routine
/// afterwards.
pub(crate) fn set_routine(
    scheduler: &mut Scheduler,
    agents: &mut Agents,
    environment: &Environment,
    id: GuardId,
    routine: Routine,
    now: f64,
) -> Result<()> {
    let guard = &mut agents.guards[id];
    if matches!(routine, Routine::FreePatrol) {
        scheduler.coverage.track(environment, guard.squad, now)?;
    }
    (guard.routine, guard.stranded_from) = (routine, None);
    scheduler.navigators[id].manner.stop_standing();
    if guard.hunted().is_none() {
        scheduler.drop_plan(id);
    }
    Ok(())
}

/// Whether the guard is at its post or at its route's current stop. A camera always is.
pub(super) fn is_at_stop(guard: &Guard) -> bool {
    let mut stop = guard.routine.stop().into_iter();
    !guard.body.can_walk()
        || stop.any(|stop| math::ground_distance(stop.position, guard.body.position) <= AT_STOP)
}

/// Has a guard who is back from another duty take up the leg of its route that is least out of its
/// way.
pub(super) fn resume_round(
    scheduler: &mut Scheduler,
    environment: &Environment,
    guard: &mut Guard,
) {
    let Routine::Route { stops, next, .. } = &guard.routine else {
        return;
    };
    let (count, here) = (stops.len(), (guard.body.position, guard.body.node));
    let ends =
        |skipped: usize| [count - 1, 0].map(|end| stops[(next + skipped + end) % count].position);
    let mut nearest = [pack([u32::MAX, 0]); NEAREST_LEGS + 1];
    for skipped in 1..count {
        let [from, to] = ends(skipped);
        let distance = math::nearest_on_segment(here.0, from, to).distance(here.0);
        nearest[NEAREST_LEGS] = pack([distance.to_bits(), skipped as u32]);
        nearest.sort_unstable();
    }
    nearest[NEAREST_LEGS] = 0;
    let detours = nearest.iter().filter_map(|&key| {
        let skipped = key as u32 as usize;
        let [from, to] = ends(skipped).map(|end| (end, environment.locate(end)));
        let mut walk = |ends| scheduler.walking_distance(environment, guard, ends, &mut 0);
        let detour = walk([from, here])? + walk([here, to])? - walk([from, to])?;
        let metres = detour.max(0.0) + SKIPPING * skipped as f32 / count as f32;
        Some((metres.to_bits(), (next + skipped) % count))
    });
    if let Some((_, best)) = detours.min()
        && let Routine::Route { next, .. } = &mut guard.routine
    {
        *next = best;
    }
}

/// Has a free patrol drop back from a mate who walks the same way, since two together see no more
/// than one.
pub(super) fn keep_apart(scheduler: &mut Scheduler, agents: &Agents, id: GuardId, now: f64) {
    let (guard, navigator) = (&agents.guards[id], &scheduler.navigators[id]);
    let is_patrolling =
        |guard: &Guard| guard.duty == Duty::Routine && matches!(guard.routine, Routine::FreePatrol);
    // Checking only when a plan is due keeps the cost low in a large squad.
    if !is_patrolling(guard) || now < navigator.due || !navigator.manner.may_pause(now) {
        return;
    }
    let heading = navigator.heading(&guard.body);
    let is_just_ahead = |(other, mate): (GuardId, &Guard)| {
        let offset = mate.body.position - guard.body.position;
        offset.length_squared() < PATROL_GAP * PATROL_GAP && is_patrolling(mate) && {
            let mates_heading = scheduler.navigators[other].heading(&mate.body);
            mates_heading.dot(heading) > 0.5 && offset.xz().dot(heading + mates_heading) > 0.0
        }
    };
    if agents.members(guard.squad).any(is_just_ahead) {
        scheduler.navigators[id].manner.pause_until(now + GAP_TIME);
    }
}

/// Has the guard wait at each stop of its route. Returns true when it sets off for the next.
pub(super) fn keep_routine(guard: &mut Guard, navigator: &mut Navigator, now: f64) -> bool {
    // A guard who cannot get to a stop is given a place near it, and waits there instead.
    let is_beside =
        |stop: &Stop| math::ground_distance(stop.position, guard.body.position) <= BESIDE_STOP;
    let has_stepped_aside =
        navigator.is_giving_way() && guard.routine.stop().is_some_and(is_beside);
    let has_arrived =
        is_at_stop(guard) || navigator.time_at_goal(now).is_some() || has_stepped_aside;
    match guard.routine.stop() {
        Some(stop) if has_arrived && guard.body.can_walk() && !guard.mind.is_aware() => {
            if navigator.route.points().is_empty() {
                navigator.manner.stand(&guard.body, stop.facing, now);
            }
        }
        _ => navigator.manner.stop_standing(),
    }
    guard.returning &= !has_arrived && guard.routine.stop().is_some();
    let Routine::Route {
        stops,
        next,
        arrived_at,
    } = &mut guard.routine
    else {
        return false;
    };
    // The wait goes on while the guard comes back from letting a mate past.
    let is_beside =
        math::ground_distance(stops[*next].position, guard.body.position) <= BESIDE_STOP;
    *arrived_at = (arrived_at.filter(|_| is_beside || has_arrived)).or(has_arrived.then_some(now));
    // A guard who is shut out of a stop watches it for a while, rather than turning on its heel.
    let least = if navigator.has_settled_for_view() {
        WATCH_TIME
    } else {
        0.0
    };
    let moves_on = arrived_at
        .take_if(|time| now - *time >= f64::from(stops[*next].wait).max(least))
        .is_some();
    if moves_on {
        *next = (*next + 1) % stops.len();
        if stops.len() > 1 {
            navigator.manner.stop_standing();
        }
    }
    moves_on
}
