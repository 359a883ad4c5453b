//! Tells the game of a guard who cannot keep to its routine, which is most often a fault in the level.

use glam::Vec3;

use super::routines::{AT_STOP, is_at_stop};
use crate::agents::{Agents, Duty, Guard};
use crate::base::ids::{GuardId, TargetId};
use crate::base::math;
use crate::environment::Environment;
use crate::events::{Cause, EventKind, Events};
use crate::planning::Navigator;

/// Emits `Stranded` if the guard has got as near to its stop as it can, or is kept to an islet. It
/// does not do so again until the guard has got to that stop, or off the islet.
pub(crate) fn report_stranding(
    agents: &mut Agents,
    events: &mut Events,
    environment: &Environment,
    (id, navigator): (GuardId, &Navigator),
    now: f64,
) {
    let guard = &mut agents.guards[id];
    if guard.duty != Duty::Routine || !guard.body.can_walk() || !guard.is_active(now) {
        return;
    }
    let position = guard.body.position;
    let is_on_islet = environment.level.is_on_islet(guard.body.node);
    let is_reached = |place| math::ground_distance(place, position) <= AT_STOP;
    let is_over = !is_on_islet
        && (guard.routine.stop().is_none() || guard.stranded_from.is_some_and(is_reached));
    guard.stranded_from.take_if(|_| is_over);
    if guard.stranded_from.is_some() {
        return;
    }
    let has_stopped = navigator.goal.is_none() || navigator.time_at_goal(now).is_some();
    let is_cut_off =
        |&stop: &Vec3| has_stopped && navigator.cut_off_from == Some(stop) && !is_at_stop(guard);
    let stop = guard
        .routine
        .stop()
        .map(|stop| stop.position)
        .filter(is_cut_off);
    let own = || (is_on_islet && keeps_to_islet(guard, environment, navigator)).then_some(position);
    if let Some(place) = stop.or_else(own) {
        guard.stranded_from = Some(place);
        events.emit(
            agents,
            EventKind::Stranded,
            id,
            TargetId::NONE,
            Cause::Game,
            place,
        );
    }
}

/// Whether nothing in the routine of a guard on an islet leads off it. Bounds show that the designer
/// means the guard to stay there, as on a watchtower.
fn keeps_to_islet(guard: &Guard, environment: &Environment, navigator: &Navigator) -> bool {
    let is_islet = |node| environment.level.is_on_islet(node);
    let stops = guard.routine.stops();
    // A guard who walks past a cut-off nook may be nearest to the nook's node for a moment.
    guard.bounds(environment).is_none()
        && navigator.goal.is_none_or(|goal| is_islet(goal.node))
        && (stops.iter()).all(|stop| is_islet(environment.locate(stop.position)))
}
