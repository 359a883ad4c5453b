//! Turns a guard's duty into an aim for the planner.

use glam::Vec3;

use super::following::FOLLOW_DISTANCE;
use super::routines::is_at_stop;
use crate::agents::{Agents, Duty, Guard};
use crate::environment::Environment;
use crate::hunts::Hunts;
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

/// Converts a squad's cunning to the planner's skill. The first bit of skill helps most, so the
/// curve starts slowly: each step of cunning then cuts the time to find a target by about the same
/// share.
fn skill(cunning: f32) -> f32 {
    let squared = cunning * cunning;
    cunning * (0.25 + 0.75 * squared * squared)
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
    let bounds = environment.fixtures().get(guard.bounds).ok();
    let walk_to = |place: Vec3, node: u32| Aim {
        place,
        node,
        objective: Objective::Reach,
        speed: body.def.walk_speed,
        skill: 1.0,
        loyalty: PATROL_LOYALTY,
        horizon: PATROL_HORIZON.for_crowd(agents.guards.len()) as f32,
        since: 0.0,
        bounds: bounds.filter(|area| area.enabled).map(|area| area.shape),
    };
    match guard.duty {
        _ if !guard.is_active(now) => None,
        Duty::Hunt { subject, scout } => {
            let hunt = hunts.find(guard.squad, subject)?;
            let (lead, level) = (hunt.belief.lead, &environment.level);
            let view_radius = body.sight_range().min(level.sight_range()) + level.spacing() / 2.0;
            let goes_to_lead = hunt.in_sight(now) || scout && hunt.awaits_a_visit(now);
            Some(Aim {
                objective: if goes_to_lead {
                    Objective::Reach
                } else {
                    Objective::Search
                },
                speed: body.def.run_speed,
                skill: skill(agents.squads[guard.squad].def.cunning),
                loyalty: HUNT_LOYALTY,
                horizon: hunts.model.refill_time(view_radius, LONGEST_HORIZON),
                since: lead.time,
                ..walk_to(lead.position, lead.node)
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
        // An aware guard who was not sent on the hunt stops to look at what it noticed.
        Duty::Routine if guard.attention(now).is_some() && guard.mind.is_aware() => None,
        Duty::Routine => match guard.routine.stop() {
            None => Some(Aim {
                objective: Objective::Search,
                ..walk_to(body.position, body.node)
            }),
            Some(_) if is_at_stop(guard) && navigator.route.points().is_empty() => None,
            // Finding a stop's node is slow, so the last aim's node is reused while the stop is the
            // same.
            Some(stop) => Some(match navigator.aim {
                Some(aim) if aim.objective == Objective::Reach && aim.place == stop.position => {
                    walk_to(aim.place, aim.node)
                }
                _ => walk_to(stop.position, environment.locate(stop.position)),
            }),
        },
    }
}
