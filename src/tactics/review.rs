//! Checks on the progress of a squad's hunts, before duties are handed out.

use crate::agents::{Agents, Awareness, Duty, Guard};
use crate::base::ids::{GuardId, SquadId};
use crate::events::{Cause, EventKind, Events};
use crate::hunts::{self, Hunts};
use crate::planning::Scheduler;

/// A scout has visited a lead once it is within this many metres of it.
const AT_LEAD: f32 = 1.5;
/// A scout who cannot reach a lead has visited it after standing at its goal for this many seconds.
const WAIT_NEAR_LEAD: f64 = 1.0;

/// Marks the leads that have been visited, emits `Baffled` events, and ends the hunts that every
/// guard has given up.
pub(crate) fn review_hunts(
    hunts: &mut Hunts,
    agents: &mut Agents,
    events: &mut Events,
    scheduler: &Scheduler,
    squad: SquadId,
    now: f64,
) {
    hunts::close_cold_lead(hunts, agents, events, squad, now);
    for index in (0..hunts.of(squad).len()).rev() {
        let hunt = &mut hunts.of_mut(squad)[index];
        let (subject, lead) = (hunt.subject, hunt.belief.lead.position);
        let aware = agents
            .members(squad)
            .filter(|(_, guard)| guard.mind.level_for(subject) > Awareness::Unaware);
        let has_visited = |(id, guard): (GuardId, &Guard)| {
            let waited = || scheduler.navigators[id].time_at_goal(now);
            guard.duty
                == Duty::Hunt {
                    subject,
                    scout: true,
                }
                && (guard.body.position.distance(lead) < AT_LEAD
                    || waited().is_some_and(|time| time > WAIT_NEAR_LEAD))
        };
        hunt.lead_visited |= aware.clone().any(has_visited);
        let nearest = aware.min_by_key(|(_, guard)| guard.body.position.distance(lead).to_bits());
        hunt.has_had_guards |= nearest.is_some();
        let is_baffled = hunt.belief.take_baffled() && !hunt.in_sight(now);
        match nearest {
            Some((guard, _)) if is_baffled => {
                events.emit(
                    agents,
                    EventKind::Baffled,
                    guard,
                    subject,
                    Cause::Sight,
                    lead,
                );
            }
            None if hunt.has_had_guards => hunts::end_hunt(hunts, agents, events, squad, subject),
            _ => {}
        }
    }
}
