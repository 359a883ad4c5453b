//! Ends hunts, and merges the hunt for a stranger into another.

use super::phases::set_phase;
use super::{Hunt, Hunts, calm_civilian, change_meter};
use crate::agents::{Agents, Awareness, Duty, Phase, Subject, Unease};
use crate::base::ids::{SquadId, TargetId};
use crate::events::{Cause, Events};

/// Removes a hunt, and leaves its guards as they are.
pub(super) fn retire(hunts: &mut Hunts, squad: SquadId, subject: Subject) {
    if let Some(index) = hunts.index_of(squad, subject) {
        let own = &mut hunts.squads[squad];
        own.memories.note_end(&own.active[index]);
        own.spare.push(own.active.remove(index));
    }
    hunts.flights.hunt.take_if(|hunt| *hunt == (squad, subject));
}

/// Ends the squad's hunts for `target`, makes its guards unaware of it, and sends the hunters back
/// to their routines. `TargetId::NONE` ends the hunts for all strangers.
pub(crate) fn end_hunts(
    hunts: &mut Hunts,
    agents: &mut Agents,
    events: &mut Events,
    squad: SquadId,
    target: TargetId,
) {
    for index in 0..agents.squads[squad].guards.len() {
        let guard = agents.squads[squad].guards[index];
        if agents.guards[guard].is_civilian() {
            continue;
        }
        let position = agents.guards[guard].body.position;
        change_meter(
            agents,
            events,
            guard,
            target,
            Cause::Game,
            position,
            |meter| meter.set(Awareness::Unaware),
        );
        if (agents.guards[guard].hunted()).is_some_and(|subject| subject.target == target) {
            agents.assign(guard, Duty::Routine);
        }
    }
    while let Some(subject) = hunts.first_for(squad, target).map(|hunt| hunt.subject) {
        retire(hunts, squad, subject);
    }
    agents.squads[squad].needs_duties = true;
}

/// Ends all the hunts of one squad, and its caution, and calms its civilians.
pub(crate) fn call_off(
    hunts: &mut Hunts,
    agents: &mut Agents,
    events: &mut Events,
    squad: SquadId,
) {
    while let Some(hunt) = hunts.of(squad).last() {
        end_hunts(hunts, agents, events, squad, hunt.subject.target);
    }
    for index in 0..agents.squads[squad].guards.len() {
        calm_civilian(
            agents,
            events,
            agents.squads[squad].guards[index],
            Cause::Game,
        );
    }
    agents.squads[squad].unease = Unease::default();
    agents.squads[squad].cautious_until = 0.0;
    set_phase(agents, events, squad, Phase::Calm, Cause::Game);
}

/// Ends every squad's hunt for a target that has been removed, and has them forget it.
pub(crate) fn end_hunts_for(
    hunts: &mut Hunts,
    agents: &mut Agents,
    events: &mut Events,
    target: TargetId,
) {
    let mut cursor = 0;
    while let Some(squad) = agents.squads.next_id(&mut cursor) {
        end_hunts(hunts, agents, events, squad, target);
        hunts.forget(squad, target);
    }
    let mut cursor = 0;
    while let Some(guard) = agents.guards.next_id(&mut cursor) {
        let civilian = &agents.guards[guard];
        if civilian.mind.meter(target).is_some()
            || civilian.fright.is_some_and(|it| it.news.target == target)
        {
            calm_civilian(agents, events, guard, Cause::Game);
        }
    }
}

/// Once guards have looked into a noise and found nobody, they blame a known target who is out of
/// sight, or else another stranger. Otherwise guards who never give up would hunt a second intruder
/// for ever.
pub(crate) fn close_cold_lead(hunts: &mut Hunts, agents: &mut Agents, squad: SquadId, now: f64) {
    let all = hunts.of(squad);
    let culprit = |cold: &Hunt| {
        let may_be_blamed = |other: &&Hunt| match other.subject.is_stranger() {
            true => other.subject != cold.subject && other.is_grave >= cold.is_grave,
            false => !other.in_sight(now),
        };
        let others = all.iter().filter(may_be_blamed);
        let other = others.min_by_key(|other| other.subject.is_stranger())?;
        Some((cold.subject, other.subject))
    };
    let cold = (all.iter()).filter(|hunt| hunt.subject.is_stranger() && hunt.is_cold(now));
    if let Some((stranger, other)) = cold.filter_map(culprit).next() {
        hand_over(hunts, agents, squad, stranger, other);
    }
}

/// The squad decides that `stranger` is `other`, and ends the hunt for the stranger. Guards pass
/// their awareness on to `other`, and keep it too while there are more strangers to look for.
pub(super) fn hand_over(
    hunts: &mut Hunts,
    agents: &mut Agents,
    squad: SquadId,
    stranger: Subject,
    other: Subject,
) {
    let was_grave = hunts.find(squad, stranger).is_some_and(|it| it.is_grave);
    retire(hunts, squad, stranger);
    let was_last = hunts.first_for(squad, TargetId::NONE).is_none();
    agents.squads[squad].needs_duties = true;
    if was_grave {
        hunts.mark_grave(squad, other);
    }
    for &id in &agents.squads[squad].guards {
        let guard = &mut agents.guards[id];
        if guard.is_civilian() {
            continue;
        }
        let was_on_it = guard.hunted() == Some(stranger);
        if was_last {
            guard.mind.identify(other.target);
        } else if was_on_it {
            guard.mind.suspect(other.target);
        }
        if was_on_it {
            guard.duty = Duty::Hunt {
                subject: other,
                scout: false,
            };
        }
    }
}
