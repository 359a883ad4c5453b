//! A guard who sees an alert mate hurry past follows it, and later joins its hunt.

use crate::agents::{Agents, Awareness, Duty, Guard, Subject};
use crate::base::ids::GuardId;
use crate::environment::Environment;
use crate::events::{Cause, Events};
use crate::hunts::{self, Hunts};

/// How near a follower keeps to its leader, in metres.
pub(super) const FOLLOW_DISTANCE: f32 = 1.8;
/// How long a guard follows before its leader tells it about the intruder, in seconds.
const FOLLOW_TIME: f64 = 2.0;
/// A leader whose meter is under this is about to stop being alert, and has nothing to tell.
const WINDING_DOWN: f64 = 0.55;
/// A follower who falls this many metres behind goes back to its routine.
const LEFT_BEHIND: f32 = 20.0;

/// The duty to follow a mate, if the guard is not alert itself and an alert mate is near.
pub(super) fn duty_to_follow(
    environment: &Environment,
    agents: &Agents,
    id: GuardId,
    now: f64,
) -> Option<Duty> {
    let guard = &agents.guards[id];
    if !guard.is_able_guard(now) || guard.mind.highest_meter().level == Awareness::Alert {
        return None;
    }
    let distance = |mate: &Guard| mate.body.position.distance(guard.body.position);
    let can_lead = |mate: &Guard| {
        let is_alert = |subject: Subject| mate.mind.level_for(subject.target) == Awareness::Alert;
        mate.is_active(now) && mate.body.can_walk() && mate.hunted().is_some_and(is_alert)
    };
    if let Duty::Follow { leader, .. } = guard.duty
        && agents
            .guards
            .get(leader)
            .is_ok_and(|leader| can_lead(leader) && distance(leader) < LEFT_BEHIND)
    {
        return Some(guard.duty);
    }
    let in_view = agents.members(guard.squad).filter(|(_, mate)| {
        distance(mate) <= guard.body.def.follow_range
            && can_lead(mate)
            && !environment.is_hidden(guard.body.eye(), mate.body.eye())
    });
    let (leader, _) = in_view.min_by_key(|(_, mate)| distance(mate).to_bits())?;
    Some(Duty::Follow { leader, since: now })
}

/// Makes a follower as aware as its leader, once the target is out of sight and the search has room
/// for another guard.
pub(super) fn join_leaders_hunt(
    agents: &mut Agents,
    events: &mut Events,
    hunts: &Hunts,
    id: GuardId,
    now: f64,
) {
    let Duty::Follow { leader, since } = agents.guards[id].duty else {
        return;
    };
    let leader = &agents.guards[leader];
    let hunt = hunts.of_guard(leader);
    let Some((hunt, &meter)) =
        hunt.and_then(|hunt| Some((hunt, leader.mind.meter(hunt.subject.target)?)))
    else {
        return;
    };
    let searchers = agents.members(leader.squad).filter(|(_, mate)| {
        mate.body.can_walk() && mate.mind.level_for(hunt.subject.target) == Awareness::Alert
    });
    let has_room = (searchers.count() as u32) < agents.squads[leader.squad].def.max_searchers;
    if now - since >= FOLLOW_TIME && has_room && !hunt.in_sight(now) && meter.value > WINDING_DOWN {
        let place = leader.body.position;
        hunts::change_meter(
            agents,
            events,
            id,
            hunt.subject.target,
            Cause::Ally,
            place,
            |own| own.join(meter.level, meter.value),
        );
    }
}
