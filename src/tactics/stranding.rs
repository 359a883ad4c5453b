//! Tells the game of a guard who cannot keep to its routine, which is most often a fault in the level.

use super::routines::{AT_STOP, is_at_stop};
use crate::agents::{Agents, Duty};
use crate::base::ids::{GuardId, TargetId};
use crate::base::math;
use crate::environment::Environment;
use crate::events::{Cause, EventKind, Events};
use crate::planning::Navigator;

/// Emits `Stranded` if the guard has got as near to its stop as it can, or patrols freely on an
/// islet. It does not do so again until the guard has got to that stop, or off the islet.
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
    let (place, is_over) = match guard.routine.stop() {
        None => {
            let is_islet = |node| environment.level.is_on_islet(node);
            let is_on_islet = is_islet(guard.body.node);
            // A guard who walks past a cut-off nook may be nearest to the nook's node for a moment.
            let is_passing = navigator.goal.is_some_and(|goal| !is_islet(goal.node));
            (
                (is_on_islet && !is_passing).then_some(position),
                !is_on_islet,
            )
        }
        Some(stop) => {
            let has_stopped = navigator.goal.is_none() || navigator.time_at_goal(now).is_some();
            let is_cut_off = navigator.cut_off_from == Some(stop.position) && !is_at_stop(guard);
            let is_reached = |place| math::ground_distance(place, position) <= AT_STOP;
            (
                (has_stopped && is_cut_off).then_some(stop.position),
                guard.stranded_from.is_some_and(is_reached),
            )
        }
    };
    guard.stranded_from.take_if(|_| is_over);
    if let (Some(place), None) = (place, guard.stranded_from) {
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
