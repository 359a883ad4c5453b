//! Ends hunts, and merges the hunt for someone unseen into the hunt for a known target.

use super::{Hunt, Hunts, change_meter};
use crate::agents::{Agents, Awareness, Duty};
use crate::base::ids::{SquadId, TargetId};
use crate::events::{Cause, Events};

/// A hunt for someone unseen has gone cold this many seconds after its last noise.
const COLD_AFTER: f64 = 8.0;

/// Makes the squad's guards unaware of `subject`, and sends its hunters back to their routines.
pub(crate) fn end_hunt(
    hunts: &mut Hunts,
    agents: &mut Agents,
    events: &mut Events,
    squad: SquadId,
    subject: TargetId,
) {
    for index in 0..agents.squads[squad].guards.len() {
        let guard = agents.squads[squad].guards[index];
        let position = agents.guards[guard].body.position;
        change_meter(
            agents,
            events,
            guard,
            subject,
            Cause::Game,
            position,
            |meter| meter.set(Awareness::Unaware),
        );
        if agents.guards[guard].hunted() == Some(subject) {
            agents.assign(guard, Duty::Routine);
        }
    }
    if let Some(index) = hunts.index_of(squad, subject) {
        let own = &mut hunts.squads[squad];
        own.spare.push(own.active.remove(index));
    }
    agents.squads[squad].needs_duties = true;
    hunts.flights.hunt.take_if(|hunt| *hunt == (squad, subject));
}

/// Ends all the hunts of one squad.
pub(crate) fn call_off(
    hunts: &mut Hunts,
    agents: &mut Agents,
    events: &mut Events,
    squad: SquadId,
) {
    while let Some(hunt) = hunts.of(squad).last() {
        end_hunt(hunts, agents, events, squad, hunt.subject);
    }
}

/// Ends every squad's hunt for one target.
pub(crate) fn end_hunts_for(
    hunts: &mut Hunts,
    agents: &mut Agents,
    events: &mut Events,
    target: TargetId,
) {
    let mut cursor = 0;
    while let Some(squad) = agents.squads.next_id(&mut cursor) {
        end_hunt(hunts, agents, events, squad, target);
    }
}

/// Once guards have looked into a noise and found nobody, they blame a known target who is out of
/// sight. Otherwise guards who never give up would hunt a second intruder for ever.
pub(crate) fn close_cold_lead(
    hunts: &mut Hunts,
    agents: &mut Agents,
    events: &mut Events,
    squad: SquadId,
    now: f64,
) {
    let is_cold =
        |hunt: &Hunt| !hunt.awaits_a_visit(now) && now - hunt.belief.lead.time > COLD_AFTER;
    let is_at_large = |hunt: &&Hunt| hunt.subject != TargetId::NONE && !hunt.in_sight(now);
    if hunts.find(squad, TargetId::NONE).is_some_and(is_cold)
        && let Some(known) = hunts.of(squad).iter().find(is_at_large)
    {
        identify(agents, squad, known.subject);
        end_hunt(hunts, agents, events, squad, TargetId::NONE);
    }
}

/// The squad's guards decide that whoever they had only heard is `target`.
pub(super) fn identify(agents: &mut Agents, squad: SquadId, target: TargetId) {
    for &id in &agents.squads[squad].guards {
        let guard = &mut agents.guards[id];
        guard.mind.identify(target);
        if let Duty::Hunt {
            subject: subject @ TargetId::NONE,
            ..
        } = &mut guard.duty
        {
            *subject = target;
        }
    }
}
