//! Takes a calm guard from stop to stop.

use crate::agents::{Agents, Guard, Routine};
use crate::base::ids::GuardId;
use crate::base::math;
use crate::environment::Environment;
use crate::planning::{Navigator, Scheduler};

/// How near counts as being at a post or a stop, in metres.
const AT_STOP: f32 = 0.5;

/// Gives a guard a new routine. A guard who is hunting keeps its plan, and takes up the routine
/// afterwards.
pub(crate) fn set_routine(
    scheduler: &mut Scheduler,
    agents: &mut Agents,
    environment: &Environment,
    id: GuardId,
    routine: Routine,
    now: f64,
) {
    let guard = &mut agents.guards[id];
    if matches!(routine, Routine::FreePatrol) {
        scheduler.coverage.track(environment, guard.squad, now);
    }
    guard.routine = routine;
    if guard.hunted().is_none() {
        scheduler.drop_plan(id);
    }
}

/// Whether the guard is at its post or at its route's current stop. A camera always is.
pub(super) fn is_at_stop(guard: &Guard) -> bool {
    let mut stop = guard.routine.stop().into_iter();
    !guard.body.can_walk()
        || stop.any(|stop| math::ground_distance(stop.position, guard.body.position) <= AT_STOP)
}

/// Has the guard wait at each stop of its route. Returns true when it sets off for the next.
pub(super) fn keep_routine(guard: &mut Guard, navigator: &Navigator, now: f64) -> bool {
    // A guard who cannot get to a stop is given a viewpoint near it, and waits there instead.
    let is_stranded = navigator.time_at_goal(now).is_some()
        && navigator.goal.is_some_and(|goal| goal.viewpoint.is_some());
    let has_arrived = is_at_stop(guard) || is_stranded;
    guard.returning &= !has_arrived && guard.routine.stop().is_some();
    let Routine::Route {
        stops,
        next,
        arrived_at,
    } = &mut guard.routine
    else {
        return false;
    };
    *arrived_at = has_arrived.then(|| arrived_at.unwrap_or(now));
    let moves_on = arrived_at
        .take_if(|time| now - *time >= f64::from(stops[*next].wait))
        .is_some();
    if moves_on {
        *next = (*next + 1) % stops.len();
    }
    moves_on
}
