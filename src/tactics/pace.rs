//! How fast a guard wants to go, and when it stands still although it has a route.

use glam::{Vec2, Vec3};

use super::doors::waits_for_door;
use super::following::FOLLOW_DISTANCE;
use super::orders::PATROL_FOCUS;
use crate::agents::{Awareness, Duty, Errand, Guard};
use crate::base::lanes;
use crate::base::math;
use crate::base::node_set::NodeMask;
use crate::environment::Environment;
use crate::hunts::Hunt;
use crate::planning::{Navigator, Objective, Step};

/// Searchers run for `HOT_TIME` seconds after the last news, and then slow to a walk over
/// `COOLING_TIME` seconds.
const HOT_TIME: f64 = 3.0;
const COOLING_TIME: f64 = 6.0;

/// A cautious guard's pace on its routine, from 0 at a walk to 1 at a run.
const CAUTIOUS_HASTE: f32 = 0.2;

/// A guard follows every turn of a target that it sees, or that its squad sees within this many metres of it.
const AT_HAND: f32 = 6.0;

/// A searcher pauses when one step shows it at least `NEW_AREA` square metres, within `NEW_RANGE`
/// metres, that hold at least `NEW_BELIEF` of the belief. That happens at doorways and corners.
const NEW_RANGE: f32 = 8.0;
const NEW_AREA: f32 = 7.0;
const NEW_BELIEF: f32 = 0.002;

/// The guard's speed along its route, in metres a second.
pub(super) fn pace(
    environment: &Environment,
    guard: &Guard,
    navigator: &mut Navigator,
    hunt: Option<&Hunt>,
    now: f64,
) -> f32 {
    let is_searching = |_: &&Hunt| {
        (navigator.aim).is_some_and(|aim| aim.objective == Objective::Search)
            && !navigator.route.points().is_empty()
    };
    match hunt.filter(is_searching) {
        Some(hunt) => pause_at_new_view(environment, guard, navigator, hunt, now),
        None => navigator.manner.last_node = None,
    }
    if guard.sees_someone() {
        navigator.manner.end_pause(now);
    }
    if waits_for_door(environment, &guard.body, navigator, now)
        || (navigator.manner.is_paused(now) || waits_to_turn(guard, navigator, hunt, now))
            && !navigator.is_overlapping()
    {
        return 0.0;
    }
    let def = &guard.body.def;
    let haste = haste(guard, navigator, hunt, now).clamp(0.0, 1.0);
    def.walk_speed + (def.run_speed - def.walk_speed) * haste
}

/// Whether a hunt's news is so fresh that its guards run, and do not stop to look.
pub(super) fn is_hot(hunt: &Hunt, now: f64) -> bool {
    hunt.awaits_a_visit(now) || hunt.time_without_news(now) < HOT_TIME
}

fn waits_to_turn(guard: &Guard, navigator: &mut Navigator, hunt: Option<&Hunt>, now: f64) -> bool {
    let (body, course) = (&guard.body, navigator.course_ahead(&guard.body));
    // The turns and the timing of a route or an errand are the game's.
    let is_on_route = guard.duty == Duty::Routine && guard.routine.stop().is_some();
    if course.0 == Vec2::ZERO || is_on_route || guard.errand().is_some() {
        return false;
    }
    let is_chasing = guard.sees_someone() || hunt.is_some_and(|hunt| hunt.in_sight(now));
    let step = (navigator.turns).step(body.position, course, is_chasing, now);
    match step {
        Step::Stops => navigator.look_elsewhere(body, now),
        Step::TurnsBack | Step::SetsOff => navigator.commit_to_goal(body, now),
        Step::Walks | Step::Waits => {}
    }
    let is_at_hand = |hunt: &Hunt| {
        hunt.in_sight(now) && hunt.belief.lead.position.distance(body.position) < AT_HAND
    };
    navigator.is_stubborn &= !guard.sees_someone() && !hunt.is_some_and(is_at_hand);
    matches!(step, Step::Stops | Step::Waits)
}

/// From 0 at a walk to 1 at a run.
fn haste(guard: &Guard, navigator: &Navigator, hunt: Option<&Hunt>, now: f64) -> f32 {
    let body = &guard.body;
    let looks_back = || {
        let way = |place| math::towards(body.position, place);
        !guard.sees_someone()
            && (guard.attention(now)).is_some_and(|it| way(it).dot(navigator.heading(body)) < -0.5)
    };
    match (guard.duty, hunt, navigator.aim) {
        (Duty::Follow { .. }, _, Some(aim)) => aim.place.distance(body.position) - FOLLOW_DISTANCE,
        (Duty::Flee, ..) => 1.0,
        (Duty::Errand(Errand::GoTo { is_running, .. }), ..) => f32::from(is_running),
        // A guard who ran backwards from its target could never be caught up with.
        (_, Some(hunt), Some(aim))
            if guard.firing_place().is_some() && is_backing_off(guard, aim.place, hunt) =>
        {
            0.0
        }
        (_, Some(hunt), Some(aim))
            if guard.mind.level_for(hunt.subject.target) == Awareness::Alert && !looks_back() =>
        {
            if aim.objective == Objective::Reach {
                return 1.0;
            }
            let warmth = match hunt.awaits_a_visit(now) {
                true => 1.0,
                false => 1.0 - (hunt.time_without_news(now) - HOT_TIME) / COOLING_TIME,
            };
            let focus = (hunt.belief.focus - PATROL_FOCUS / 2.0) / (2.0 * PATROL_FOCUS);
            focus.min(warmth as f32)
        }
        (Duty::Routine, ..) if navigator.manner.is_cautious => CAUTIOUS_HASTE,
        _ => 0.0,
    }
}

/// Whether `place` is farther from the target than a guard who has it in sight.
fn is_backing_off(guard: &Guard, place: Vec3, hunt: &Hunt) -> bool {
    let target = hunt.belief.lead.position;
    guard.sees_someone() && place.distance(target) > guard.body.position.distance(target)
}

fn pause_at_new_view(
    environment: &Environment,
    guard: &Guard,
    navigator: &mut Navigator,
    hunt: &Hunt,
    now: f64,
) {
    let has_company = navigator.has_company();
    let (manner, node) = (&mut navigator.manner, guard.body.node);
    let last_node = manner.last_node.replace(node).filter(|&last| last != node);
    // A pause in a doorway would hold up a mate who is close behind.
    if is_hot(hunt, now) || has_company {
        return;
    }
    let Some(last_node) = last_node.filter(|_| manner.may_pause(now)) else {
        return;
    };
    let (level, mut area, mut belief) = (&environment.level, 0.0, 0.0);
    let mut before = level.sight(last_node).iter().peekable();
    for &nodes in level.sight(node) {
        while before.next_if(|old| old.slice() < nodes.slice()).is_some() {}
        let old = before.peek().filter(|old| old.slice() == nodes.slice());
        let new = nodes.and(!old.map_or(0, |old| old.mask())).nodes();
        let is_near = |&other: &u32| {
            level.position(other).distance_squared(guard.body.position) <= NEW_RANGE * NEW_RANGE
        };
        for other in new.filter(is_near) {
            let own = NodeMask::of(other);
            area += level.area(other);
            belief += lanes::sum(lanes::multiply(hunt.belief.slice(own.slice()), own.ones()));
        }
    }
    if area >= NEW_AREA && belief >= NEW_BELIEF {
        manner.pause_to_look(now);
    }
}
