//! A hunter who has stood at a hiding spot for a moment looks inside.

use crate::agents::{Agents, Guard};
use crate::base::ids::GuardId;
use crate::base::math;
use crate::environment::Environment;
use crate::events::{Cause, EventKind, Events};
use crate::hunts::Hunts;
use crate::planning::{Goal, Navigator};
use crate::senses::{LOOK_TIME, Senses};

/// How long it takes to open a hiding spot, in seconds.
const CHECK_TIME: f64 = 0.8;
/// A guard opens a hiding spot from within this many metres of its node.
const OPENING_DISTANCE: f32 = 1.0;
/// A guard stops looking into a hiding spot when it walks on, or if it has found someone there, once it
/// is this many metres away.
const LOOKING_DISTANCE: f32 = 3.0;

/// Keeps a searcher who has come up to a hiding spot from changing its mind before it has looked in.
pub(super) fn keep_to_spot(
    environment: &Environment,
    guard: &Guard,
    navigator: &mut Navigator,
    now: f64,
) {
    let is_unopened_spot = |goal: Goal| {
        goal.viewpoint.is_some()
            && environment.hiding_spots().contains(goal.node)
            && goal.position.distance(guard.body.position) < LOOKING_DISTANCE
            && navigator
                .time_at_goal(now)
                .is_none_or(|time| time < CHECK_TIME + f64::from(LOOK_TIME))
    };
    if navigator.goal.is_some_and(is_unopened_spot) {
        navigator.put_off_plan(now);
    }
}

/// Opens the spot at the guard's goal, and rules it out if it is empty. If a target is inside, the
/// guard sees it in the next tick.
pub(crate) fn check_hiding_spot(
    hunts: &mut Hunts,
    agents: &mut Agents,
    events: &mut Events,
    environment: &Environment,
    senses: &Senses,
    (id, navigator): (GuardId, &Navigator),
    now: f64,
) {
    let guard = &mut agents.guards[id];
    let has_waited = navigator
        .time_at_goal(now)
        .is_some_and(|time| time >= CHECK_TIME);
    let is_looking = has_waited || guard.sees_someone();
    (guard.opened_spot)
        .take_if(|spot| !is_looking || spot.distance(guard.body.position) > LOOKING_DISTANCE);
    let Some((goal, subject)) = navigator.goal.zip(guard.hunted()).filter(|_| has_waited) else {
        return;
    };
    let Some((fixture, place)) = environment.hiding_spot_at(goal.node) else {
        return;
    };
    // A guard who has had to stop short, behind its mates, cannot get at the spot.
    if math::ground_distance(guard.body.position, goal.position) > OPENING_DISTANCE
        || environment.is_barred(guard.body.position, goal.position)
    {
        return;
    }
    let is_first_look = guard.opened_spot.replace(place) != Some(place);
    let is_perceived = |(target, _)| senses.percept(environment, guard, target).is_some();
    if senses.targets.iter().any(is_perceived) {
        return;
    }
    hunts.rule_out_spot(environment, guard.squad, (fixture, goal.node), now);
    if is_first_look {
        events
            .emit(
                agents,
                EventKind::ClearedSpot,
                id,
                subject.target,
                Cause::Sight,
                place,
            )
            .fixture = fixture;
    }
}
