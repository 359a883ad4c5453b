//! Works out each squad's phase from its hunts and its guards' meters.

use super::Hunts;
use crate::agents::{Agents, Awareness, Guard, Phase, temperament};
use crate::base::ids::{GuardId, SquadId, TargetId};
use crate::events::{Cause, EventKind, Events};

/// Combat lasts for this many seconds after the last sighting, so that a corner does not end it.
const COMBAT_TIME: f64 = 5.0;

/// The seconds until a guard who has been alert would give up, if it had no more news.
fn search_time_left((id, guard): (GuardId, &Guard)) -> Option<f32> {
    let patience = temperament::patience(id, &guard.body);
    let meters = guard.mind.meters.iter().filter(|meter| meter.was_alert);
    meters.map(|it| it.time_left(patience)).reduce(f32::max)
}

impl Hunts {
    /// The phase that a squad should be in, and the seconds until that would end with no more news.
    pub fn phase(&self, agents: &Agents, squad: SquadId, now: f64) -> (Phase, f32) {
        let is_alert_to = |target| {
            (agents.members(squad))
                .any(|(_, guard)| guard.mind.level_for(target) == Awareness::Alert)
        };
        let sightings = (self.of(squad).iter())
            .filter(|hunt| is_alert_to(hunt.subject.target))
            .filter_map(|hunt| hunt.track.sighting);
        let combat = sightings
            .map(|it| it.time + COMBAT_TIME - now)
            .fold(0.0, f64::max);
        let search = agents
            .members(squad)
            .filter_map(search_time_left)
            .reduce(f32::max);
        let caution = agents.squads[squad].cautious_until - now;
        match search {
            _ if combat > 0.0 => (Phase::Combat, combat.min(COMBAT_TIME) as f32),
            Some(seconds) => (Phase::Search, seconds),
            None if caution > 0.0 => (Phase::Caution, caution as f32),
            None => (Phase::Calm, 0.0),
        }
    }
}

/// Brings a squad's phase up to date, and emits `PhaseChanged` if it has changed.
pub(crate) fn review_phase(
    hunts: &Hunts,
    agents: &mut Agents,
    events: &mut Events,
    squad: SquadId,
    now: f64,
) {
    let own = &mut agents.squads[squad];
    if own.phase >= Phase::Search {
        own.unease.settle(now);
    }
    let latest = now + f64::from(own.def.caution_time);
    own.cautious_until = match own.phase >= Phase::Search {
        true => latest,
        false => own.cautious_until.min(latest),
    };
    set_phase(
        agents,
        events,
        squad,
        hunts.phase(agents, squad, now).0,
        Cause::Time,
    );
}

/// `cause` is given for a fall. A rise is put down to the squad's guards.
pub(super) fn set_phase(
    agents: &mut Agents,
    events: &mut Events,
    squad: SquadId,
    phase: Phase,
    cause: Cause,
) {
    let before = std::mem::replace(&mut agents.squads[squad].phase, phase);
    if before == phase {
        return;
    }
    let awareness = |(_, guard): &(GuardId, &Guard)| guard.mind.highest_meter().value.to_bits();
    if let Some((id, guard)) = agents.members(squad).max_by_key(awareness) {
        let cause = if phase > before { Cause::Ally } else { cause };
        let (kind, place) = (EventKind::PhaseChanged, guard.body.position);
        (events.emit(agents, kind, id, TargetId::NONE, cause, place)).tag = phase as u32;
    }
}
