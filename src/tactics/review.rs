//! Checks on the progress of a squad's hunts, before duties are handed out.

use super::aims::WATCH_TIME;
use crate::agents::{Agents, Awareness, Duty, Guard};
use crate::base::ids::SquadId;
use crate::base::math;
use crate::environment::Environment;
use crate::events::{Cause, EventKind, Events};
use crate::hunts::{self, Hunt, Hunts};
use crate::planning::{Navigator, Objective, Scheduler};

/// A hunter has visited a lead once it is within this many metres of it.
const AT_LEAD: f32 = 1.5;
/// A scout who has had to stop short of a lead has visited it after standing for this many seconds.
const WAIT_NEAR_LEAD: f64 = 1.0;

/// Marks the leads that have been visited, emits `Baffled` events, and ends the hunts that every
/// guard has given up.
pub(crate) fn review_hunts(
    hunts: &mut Hunts,
    agents: &mut Agents,
    events: &mut Events,
    environment: &Environment,
    scheduler: &Scheduler,
    squad: SquadId,
    now: f64,
) {
    hunts::close_cold_lead(hunts, agents, squad, now);
    for index in (0..hunts.of(squad).len()).rev() {
        // Ending one stranger's hunt ends the others too.
        let Some(hunt) = hunts.of_mut(squad).get_mut(index) else {
            continue;
        };
        hunt.lead_is_empty |= hunt.watch.reported_at > hunt.belief.lead.time
            && hunt.watch.nodes.contains(hunt.belief.lead.node);
        if !hunt.lead_visited && !hunt.in_sight(now) {
            review_lead(hunt, agents, environment, scheduler, squad, now);
        }
        let (target, lead) = (hunt.subject.target, hunt.belief.lead.position);
        let aware = agents
            .members(squad)
            .filter(|(_, guard)| guard.mind.level_for(target) > Awareness::Unaware);
        let nearest = aware.min_by_key(|(_, guard)| guard.body.position.distance(lead).to_bits());
        hunt.has_had_guards |= nearest.is_some();
        let is_baffled = hunt.belief.take_baffled()
            && !hunt.in_sight(now)
            && !std::mem::replace(&mut hunt.was_baffled, true);
        match nearest {
            Some((guard, _)) if is_baffled => {
                events.emit(
                    agents,
                    EventKind::Baffled,
                    guard,
                    target,
                    Cause::Sight,
                    lead,
                );
            }
            None if hunt.has_had_guards => hunts::end_hunts(hunts, agents, events, squad, target),
            _ => {}
        }
    }
}

/// Notes how far the hunters have got towards a lead that nobody has visited.
fn review_lead(
    hunt: &mut Hunt,
    agents: &Agents,
    environment: &Environment,
    scheduler: &Scheduler,
    squad: SquadId,
    now: f64,
) {
    let lead = hunt.belief.lead;
    // Nobody is sent to a reported noise, so a look from afar has to do.
    hunt.lead_visited |= hunt.lead_is_empty && !lead.seen && !hunt.uses_senses;
    for (id, guard) in agents.members(squad) {
        let Duty::Hunt { subject, scout } = guard.duty else {
            continue;
        };
        if subject != hunt.subject || !guard.body.can_walk() || guard.station.is_some() {
            continue;
        }
        let navigator = &scheduler.navigators[id];
        let is_sent = scout && navigator.plan.objective == Objective::Reach;
        let wait = if navigator.has_settled_for_view() {
            WATCH_TIME
        } else {
            WAIT_NEAR_LEAD
        };
        let has_waited = navigator
            .time_at_goal(now)
            .is_some_and(|time| time.min(now - lead.time) > wait);
        if is_at_lead(environment, guard, navigator, hunt) || is_sent && has_waited {
            hunt.lead_visited = true;
        } else if is_sent && !navigator.route.points().is_empty() {
            let left = navigator.route.length(guard.body.position);
            if hunt.least_left.is_none_or(|least| left < least) {
                (hunt.least_left, hunt.approached_at) = (Some(left), now);
            }
        }
    }
}

/// Whether a hunter is near enough to the lead to begin its search. An alert guard who has lost a
/// target need only have a short, direct way there, since the belief then guides it better.
fn is_at_lead(
    environment: &Environment,
    guard: &Guard,
    navigator: &Navigator,
    hunt: &Hunt,
) -> bool {
    let (lead, body) = (hunt.belief.lead, &guard.body);
    let straight = math::ground_distance(body.position, lead.position);
    let is_close_behind = || {
        lead.seen
            && guard.mind.level_for(hunt.subject.target) == Awareness::Alert
            && straight <= body.sight_range() + AT_LEAD
            && !navigator.is_going_round(body, lead.position)
    };
    let is_beside = || straight < AT_LEAD && !environment.is_barred(body.position, lead.position);
    is_beside() || is_close_behind()
}
