//! Raises and lowers guards' meters, with the events that go with that.

use glam::Vec3;

use super::Hunts;
use crate::agents::{Agents, Awareness, Meter, temperament};
use crate::base::clock::TICK;
use crate::base::ids::{GuardId, TargetId};
use crate::events::{Cause, EventKind, Events};

/// A guard has lost a target once the target has been out of its sight for this many seconds.
const LOST_AFTER: f64 = 0.5;

/// Applies `change` to a guard's meter for `subject`. If the level of awareness changes, it emits
/// an event and has the squad's duties handed out again.
pub(crate) fn change_meter<T>(
    agents: &mut Agents,
    events: &mut Events,
    id: GuardId,
    subject: TargetId,
    cause: Cause,
    place: Vec3,
    change: impl FnOnce(&mut Meter) -> T,
) -> T {
    let guard = &mut agents.guards[id];
    let meter = guard.mind.meter_mut(subject);
    let before = meter.level;
    let result = change(meter);
    let is_alerted = before < Awareness::Alert && meter.level == Awareness::Alert;
    let spotted_at = meter
        .seen_place
        .filter(|_| is_alerted && meter.seen_at.is_some());
    if meter.level != before {
        agents.squads[guard.squad].needs_duties = true;
        events.emit(
            agents,
            EventKind::AwarenessChanged,
            id,
            subject,
            cause,
            place,
        );
    }
    // A guard who has only glimpsed a target spots it once a noise, a mate or the game alerts it.
    // A sighting that alerts it gives its own event.
    if let Some(place) = spotted_at.filter(|_| !matches!(cause, Cause::Sight | Cause::Touch)) {
        events.emit(agents, EventKind::Spotted, id, subject, Cause::Sight, place);
    }
    result
}

/// Makes a guard at least as aware of `subject` as `level`. What a squad learns does not reach its
/// civilians.
pub(super) fn rouse(
    agents: &mut Agents,
    events: &mut Events,
    guard: GuardId,
    subject: TargetId,
    level: Awareness,
    cause: Cause,
    place: Vec3,
) {
    if !agents.guards[guard].is_civilian() {
        change_meter(agents, events, guard, subject, cause, place, |meter| {
            meter.raise(level)
        });
    }
}

/// Alerts a new guard to each of its squad's hunts that comes from the game's own perception,
/// because a report alerts the whole squad.
pub(crate) fn brief_newcomer(
    hunts: &Hunts,
    agents: &mut Agents,
    events: &mut Events,
    guard: GuardId,
) {
    let reported = hunts
        .of(agents.guards[guard].squad)
        .iter()
        .filter(|hunt| !hunt.uses_senses);
    for hunt in reported {
        let place = hunt.belief.lead.position;
        rouse(
            agents,
            events,
            guard,
            hunt.subject.target,
            Awareness::Alert,
            Cause::Game,
            place,
        );
    }
}

/// Lets one tick pass for every guard's meters. Guards lose targets, calm down and give up here.
pub(crate) fn calm_down(hunts: &Hunts, agents: &mut Agents, events: &mut Events, now: f64) {
    let mut cursor = 0;
    while let Some(id) = agents.guards.next_id(&mut cursor) {
        for index in 0..agents.guards[id].mind.meters.len() {
            decay_meter(hunts, agents, events, id, index, now);
        }
        let guard = &mut agents.guards[id];
        guard.mind.decay(&guard.body.def, TICK);
    }
}

fn decay_meter(
    hunts: &Hunts,
    agents: &mut Agents,
    events: &mut Events,
    id: GuardId,
    index: usize,
    now: f64,
) {
    let guard = &mut agents.guards[id];
    let (before, position) = (guard.mind.meters[index], guard.body.position);
    let (walks, patience) = (
        guard.body.can_walk(),
        temperament::patience(id, &guard.body),
    );
    let subject = before.subject;
    let hunted = guard.hunted().filter(|hunted| hunted.target == subject);
    let hunt = hunted.and_then(|hunted| hunts.find(guard.squad, hunted));
    let on_its_way = walks
        && hunt.is_some_and(|hunt| !hunt.in_sight(now) && hunt.awaits_a_visit(now))
        || guard.fright.is_some_and(|fright| fright.help != 0);
    if before.is_pointed_out {
        let hunt = hunts.first_for(guard.squad, subject);
        guard.mind.meters[index].is_pointed_out = hunt.is_some_and(|hunt| hunt.in_sight(now));
    }
    if before.seen_at.is_some_and(|time| now - time > LOST_AFTER) {
        let meter = &mut guard.mind.meters[index];
        (meter.seen_at, meter.caught) = (None, false);
        if before.level == Awareness::Alert {
            events.emit(
                agents,
                EventKind::Lost,
                id,
                subject,
                Cause::Sight,
                before.seen_place.unwrap_or(position),
            );
        }
    }
    let after = change_meter(
        agents,
        events,
        id,
        subject,
        Cause::Time,
        position,
        |meter| {
            meter.decay(patience, on_its_way, TICK);
            meter.level
        },
    );
    if hunted.is_some() && before.level > Awareness::Unaware && after == Awareness::Unaware {
        events.emit(
            agents,
            EventKind::GaveUp,
            id,
            subject,
            Cause::Time,
            position,
        );
    }
}
