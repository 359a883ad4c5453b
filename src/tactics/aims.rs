//! Turns a guard's duty into an aim for the planner.

use glam::{Vec3, Vec3Swizzles};

use super::following::FOLLOW_DISTANCE;
use super::routines::is_at_stop;
use crate::agents::{Agents, Awareness, Duty, Errand, Guard};
use crate::belief::Lead;
use crate::environment::Environment;
use crate::hunts::{Hunt, Hunts};
use crate::level::CROUCH_HEIGHT;
use crate::planning::{Aim, LONGEST_HORIZON, Navigator, Objective, PerGuard};

/// How many times better a new goal must be for a guard to change to it. A hunter changes for a
/// slightly better one. A patrol needs a much better one, because it would look lost if it changed
/// its mind as readily.
const HUNT_LOYALTY: f32 = 1.15;
const PATROL_LOYALTY: f32 = 5.0;
/// How far ahead a free patrol plans. Long routes need fewer plans, which suits a crowd, but they
/// lead a few patrols down the same corridors.
const PATROL_HORIZON: PerGuard = PerGuard {
    seconds: 0.4,
    least: 5.0,
    most: 13.0,
};

/// An alert scout makes straight for a sighting until it is within this many metres of it.
const FAR_FROM_LEAD: f32 = 30.0;

/// A scout keeps less close to a lead that is uncertain by more than this many metres.
const SHARP_LEAD: f32 = 8.0;

/// A guard who cannot get to a lead keeps watch on it for this many seconds before it searches. That
/// is longer than the gap between two shouts.
pub(super) const WATCH_TIME: f64 = 3.5;

/// Converts a squad's cunning to the planner's skill. The first bit of skill helps most, so the
/// curve starts slowly: each step of cunning then cuts the time to find a target by about the same
/// share.
fn skill(cunning: f32) -> f32 {
    let squared = cunning * cunning;
    cunning * (0.25 + 0.75 * squared * squared)
}

/// Whether a hunter should go straight to the lead, rather than search around it.
///
/// A guard who lost sight of a target only because its way there leads out of view, or is
/// roundabout, must keep going. Otherwise it would turn back for the view that it had just left.
fn goes_to_lead(
    environment: &Environment,
    (guard, navigator): (&Guard, &Navigator),
    hunt: &Hunt,
    is_scout: bool,
    now: f64,
) -> bool {
    let (lead, body) = (hunt.belief.lead, &guard.body);
    let awaits_a_visit = hunt.awaits_a_visit(now);
    if hunt.in_sight(now) || navigator.has_settled_for_view() && now - lead.time < WATCH_TIME {
        return true;
    }
    if !lead.seen {
        return awaits_a_visit && is_scout && hunt.uses_senses;
    }
    let is_alert = guard.mind.level_for(hunt.subject.target) == Awareness::Alert;
    let is_far = body.position.distance(lead.position) > FAR_FROM_LEAD;
    let has_left_view = || {
        navigator
            .aim
            .is_some_and(|aim| aim.objective == Objective::Reach)
            && navigator.time_at_goal(now).is_none()
            && hunt.was_seen_by(guard)
            && environment.is_hidden(body.eye(), lead.position + Vec3::Y * CROUCH_HEIGHT)
    };
    awaits_a_visit && is_scout && (is_far || !is_alert)
        || awaits_a_visit
            && (is_scout || !hunt.lead_is_empty)
            && navigator.is_going_round(body, lead.position)
        || !hunt.lead_is_empty && has_left_view()
}

/// The lead's position, or its node's if the lead is in a wall or in the air, as an alarm bell or a
/// falling target is.
fn place_to_stand(environment: &Environment, lead: &Lead) -> Vec3 {
    let (node, spacing) = (
        environment.level.position(lead.node),
        environment.level.spacing(),
    );
    let is_aloft = (lead.position.y - node.y).abs() > 1.2;
    let is_aside = !lead.seen && lead.position.xz().distance(node.xz()) > 0.75 * spacing;
    if is_aloft || is_aside {
        node
    } else {
        lead.position
    }
}

/// The aim for the guard's duty, or `None` if the guard should stand where it is.
pub(super) fn choose_aim(
    environment: &Environment,
    agents: &Agents,
    hunts: &Hunts,
    guard: &Guard,
    navigator: &Navigator,
    now: f64,
) -> Option<Aim> {
    let body = &guard.body;
    let walk_to = |place: Vec3, node: u32| Aim {
        place,
        node,
        objective: Objective::Reach,
        speed: body.def.walk_speed,
        skill: 1.0,
        loyalty: PATROL_LOYALTY,
        horizon: PATROL_HORIZON.for_crowd(agents.guards.len()) as f32,
        since: 0.0,
        pull: 0.0,
        bounds: guard.bounds(environment),
        keeps_way_back: true,
    };
    // Finding a place's node is slow, so the last aim's node is reused while the place is the same.
    let node_of = |place: Vec3| match navigator.aim {
        Some(aim) if aim.objective == Objective::Reach && aim.place == place => aim.node,
        _ => environment.locate(place),
    };
    let run_to = |place: Vec3| Aim {
        speed: body.def.run_speed,
        keeps_way_back: false,
        ..walk_to(place, node_of(place))
    };
    match guard.duty {
        _ if !guard.is_active(now) => None,
        _ if let Some(stand) = guard.task.and_then(|task| task.stand) => {
            Some(walk_to(stand, node_of(stand)))
        }
        Duty::Flee => guard.fright?.refuge.map(run_to),
        Duty::Hunt { subject, scout } => {
            let hunt = hunts.find(guard.squad, subject)?;
            let (lead, level) = (hunt.belief.lead, &environment.level);
            let view_radius = body.sight_range().min(level.sight_range()) + level.spacing() / 2.0;
            let meter = guard.mind.meter(subject.target);
            let (place, node) = match guard.station {
                Some(station) => (station.place, station.node),
                None => (place_to_stand(environment, &lead), lead.node),
            };
            let has_a_place = guard.station.is_some()
                || goes_to_lead(environment, (guard, navigator), hunt, scout, now);
            Some(Aim {
                objective: if has_a_place {
                    Objective::Reach
                } else {
                    Objective::Search
                },
                speed: body.def.run_speed,
                // A guard who expects the target in a remembered place goes there without whims.
                skill: skill(agents.squads[guard.squad].def.cunning).max(hunt.track.conviction),
                loyalty: HUNT_LOYALTY,
                horizon: hunts.model.refill_time(view_radius, LONGEST_HORIZON),
                since: lead.time,
                pull: f32::from(scout && hunts.model.is_flight())
                    * (SHARP_LEAD / lead.radius.max(SHARP_LEAD)),
                keeps_way_back: !meter.is_some_and(|meter| meter.was_alert),
                ..walk_to(place, node)
            })
        }
        Duty::Follow { leader, .. } => {
            let leader = &agents.guards.get(leader).ok()?.body;
            // A follower who has stopped waits for a wider gap, so that it does not start and stop
            // in every tick.
            let gap = navigator
                .aim
                .map_or(1.4 * FOLLOW_DISTANCE, |_| FOLLOW_DISTANCE);
            (leader.position.distance(body.position) > gap)
                .then(|| walk_to(leader.position, leader.node))
        }
        Duty::Errand(Errand::Driven) => None,
        Duty::Errand(Errand::GoTo { place, .. }) => Some(run_to(place)),
        // An aware guard who was not sent on the hunt stops to look at what it noticed.
        Duty::Routine if guard.attention(now).is_some() && guard.mind.is_aware() => None,
        Duty::Routine => match guard.routine.stop() {
            None => Some(Aim {
                objective: Objective::Search,
                ..walk_to(body.position, body.node)
            }),
            Some(_) if is_at_stop(guard) && navigator.route.points().is_empty() => None,
            Some(stop) => Some(walk_to(stop.position, node_of(stop.position))),
        },
    }
}
