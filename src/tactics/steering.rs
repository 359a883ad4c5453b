//! Keeps each guard's aim, route and gaze up to date between plans.

use glam::Vec3;

use super::aims::choose_aim;
use super::chores::work_on_task;
use super::hiding_spots::keep_to_spot;
use super::pace::pace;
use super::routines::{keep_apart, keep_routine, resume_round};
use super::shutting::shut_doors_behind;
use crate::agents::{Agents, Duty, Guard, Phase, Routine, temperament};
use crate::base::clock::TICK;
use crate::base::ids::GuardId;
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::node_set::NodeMask;
use crate::belief::Belief;
use crate::environment::Environment;
use crate::hunts::Hunts;
use crate::planning::{Aim, Navigator, Objective, Scheduler};

/// Seconds between choices of where to look. A guard on its routine uses the calm interval.
const GLANCE_INTERVAL: f64 = 0.25;
const CALM_GLANCE_INTERVAL: f64 = 1.0;
/// The share of its look angle that a guard uses on patrol.
const PATROL_GAZE: f32 = 0.5;
/// When a hunter chooses where to look, belief that is too dark to rule out from afar counts for
/// this share.
const DARK_GAZE: f32 = 0.1;
/// A hunter who is this many metres from its aim's place gains nothing by following that at every tick.
const FAR_FROM_AIM: f32 = 10.0;

/// The number of ticks between calls of [`steer`] for a guard. A guard who has a plan, and nothing
/// moving nearby to keep up with, needs steering less often.
#[inline]
pub(crate) fn ticks_per_steer(guard: &Guard, navigator: &Navigator, now: f64) -> u64 {
    let can_wait = |aim: &Aim| {
        aim.objective == Objective::Search
            || aim.place.distance_squared(guard.body.position) > FAR_FROM_AIM * FAR_FROM_AIM
    };
    match guard.duty {
        _ if now >= navigator.due || navigator.manner.at_door_since.is_some() => 1,
        Duty::Routine if !guard.mind.is_aware() => 6,
        Duty::Hunt { .. } if navigator.aim.as_ref().is_some_and(can_wait) => 2,
        _ => 1,
    }
}

pub(crate) fn steer(
    scheduler: &mut Scheduler,
    agents: &mut Agents,
    environment: &Environment,
    hunts: &Hunts,
    id: GuardId,
    now: f64,
) {
    work_on_task(scheduler, agents, environment, hunts, id, now);
    shut_doors_behind(scheduler, agents, environment, hunts, id, now);
    let guard = &mut agents.guards[id];
    scheduler.navigators[id].manner.is_cautious =
        agents.squads[guard.squad].phase == Phase::Caution;
    scheduler.navigators[id].head.watch(guard.body.facing, now);
    if guard.duty == Duty::Routine
        && guard.is_active(now)
        && guard.task_in_hand().is_none()
        && keep_routine(guard, &mut scheduler.navigators[id], now)
    {
        scheduler.drop_plan(id);
    }
    if std::mem::take(&mut scheduler.navigators[id].has_new_duty) {
        take_up_duty(scheduler, environment, (id, guard), now);
    }
    keep_apart(scheduler, agents, id, now);
    let guard = &agents.guards[id];
    let aim = choose_aim(
        environment,
        agents,
        hunts,
        guard,
        &scheduler.navigators[id],
        now,
    );
    let last_aim = std::mem::replace(&mut scheduler.navigators[id].aim, aim);
    let Some(aim) = aim else {
        if last_aim.is_some() {
            scheduler.drop_plan(id);
        }
        return;
    };
    let navigator = &mut scheduler.navigators[id];
    // The game may have its own reasons to halt a guard that it has sent somewhere.
    if guard.errand().is_some() {
        navigator.delay_stuck_check(TICK);
    }
    navigator.tick(environment, &guard.body, &aim, now);

    let hunt = hunts.of_guard(guard);
    navigator.pace = pace(environment, guard, navigator, hunt, now);
    if hunt.is_some() && aim.objective == Objective::Search {
        keep_to_spot(environment, guard, navigator, now);
    }
    let torch = (guard.body.position, environment.torch_reach(id));
    let worth = |slice| match hunt {
        Some(hunt) => visible_belief(environment, &hunt.belief, torch, slice),
        None => scheduler
            .coverage
            .staleness(environment, guard.squad, slice, now),
    };
    let freedom = hunt.map_or(PATROL_GAZE, |_| (2.0 * aim.skill).min(1.0));
    let interest = (aim.objective == Objective::Search).then_some((freedom, worth));
    let interval = if guard.duty == Duty::Routine {
        CALM_GLANCE_INTERVAL
    } else {
        GLANCE_INTERVAL
    };
    navigator.glance(
        environment,
        &guard.body,
        &mut scheduler.gaze,
        interest,
        (now, interval),
    );
}

/// A guard who goes back to its route chooses where to rejoin it. One who is called away from its
/// routine takes a moment to react.
fn take_up_duty(
    scheduler: &mut Scheduler,
    environment: &Environment,
    (id, guard): (GuardId, &mut Guard),
    now: f64,
) {
    if let Routine::Route { arrived_at, .. } = &mut guard.routine
        && guard.duty != Duty::Routine
    {
        *arrived_at = None;
    }
    let manner = &mut scheduler.navigators[id].manner;
    let was_on_routine = std::mem::replace(&mut manner.is_on_routine, guard.duty == Duty::Routine);
    if guard.duty == Duty::Routine && guard.returning && guard.body.can_walk() {
        resume_round(scheduler, environment, guard);
    } else if was_on_routine && guard.duty != Duty::Routine && guard.errand().is_none() {
        manner.pause_until(now + temperament::reaction_time(id));
    }
}

/// What it is worth to a hunter to turn its head to the nodes of a slice. Belief inside hiding
/// spots is worth nothing, since no look from afar would show it. Belief in the dark counts in
/// full within `reach` metres of a hunter who carries a lamp.
fn visible_belief(
    environment: &Environment,
    belief: &Belief,
    (position, reach): (Vec3, f32),
    slice: usize,
) -> Lanes {
    let Some((afar, close_by)) = environment.cover() else {
        return belief.slice(slice);
    };
    let in_the_open = NodeMask::new(slice, !environment.hiding_spots().mask(slice));
    let mut in_the_dark = in_the_open.splat(DARK_GAZE);
    if reach > 0.0 {
        let places = environment.level.positions()[slice * LANES..].iter();
        for (share, place) in in_the_dark.iter_mut().zip(places) {
            if *share > 0.0 && place.distance_squared(position) <= reach * reach {
                *share = 1.0;
            }
        }
    }
    lanes::multiply(
        belief.slice(slice),
        lanes::add(afar[slice], lanes::multiply(close_by[slice], in_the_dark)),
    )
}
