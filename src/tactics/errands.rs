//! *Errands*: duties that the game gives a guard, and that its squad leaves alone.

use crate::agents::{Agents, Duty, Errand};
use crate::base::ids::{GuardId, TargetId};
use crate::events::{Cause, EventKind, Events};
use crate::planning::{Navigator, Scheduler};

/// Gives a guard an errand, or with `None` hands it back to its squad.
pub(crate) fn set_errand(
    scheduler: &mut Scheduler,
    agents: &mut Agents,
    id: GuardId,
    errand: Option<Errand>,
) {
    let guard = &mut agents.guards[id];
    agents.squads[guard.squad].needs_duties = true;
    match (guard.errand(), errand) {
        // A game may move the place in every frame, and the guard must not stop each time.
        (Some(Errand::GoTo { .. }), Some(errand @ Errand::GoTo { .. })) => {
            guard.duty = Duty::Errand(errand);
        }
        _ => agents.assign(id, errand.map_or(Duty::Routine, Duty::Errand)),
    }
    scheduler.take_replans(agents);
}

/// Emits `Arrived` once a guard who was sent somewhere has got as near as it can.
pub(crate) fn report_arrival(
    agents: &mut Agents,
    events: &mut Events,
    (id, navigator): (GuardId, &Navigator),
    now: f64,
) {
    let guard = &mut agents.guards[id];
    if let Duty::Errand(Errand::GoTo {
        place, has_arrived, ..
    }) = &mut guard.duty
        && !*has_arrived
        && navigator.has_got_to(*place, now)
    {
        *has_arrived = true;
        let (kind, place) = (EventKind::Arrived, guard.body.position);
        events.emit(agents, kind, id, TargetId::NONE, Cause::Game, place);
    }
}
