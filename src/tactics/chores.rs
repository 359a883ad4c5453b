//! A guard goes to an item that it has seen to be amiss, and has the game put it right.

use glam::Vec3;

use super::shutting::way_to_shut;
use crate::agents::{Agents, Chore, ClueKind, Duty, Guard, Item, Task};
use crate::base::ids::GuardId;
use crate::base::math;
use crate::environment::{Environment, Fixture};
use crate::hunts::Hunts;
use crate::planning::Scheduler;
use crate::senses::can_do;

/// A guard stands this many metres from an item, and can work on it from `WORKING_DISTANCE`.
const STAND_OFF: f32 = 0.9;
const WORKING_DISTANCE: f32 = 2.0;
/// A guard who is within this many metres of its place to work does not shuffle over to it.
const NEAR_ENOUGH: f32 = 0.45;
/// It looks at the item for this many seconds before it asks for the chore, and then gives the game
/// `PATIENCE` seconds to do it.
const LOOKING_TIME: f64 = 0.6;
const PATIENCE: f64 = 3.5;
/// A hunter turns aside for a lamp or a mate within this many metres of its hunt's lead.
const AT_LEAD: f32 = 4.0;
/// A guard drops a task that it has put off once it is this many metres away.
const LEFT_BEHIND: f32 = 30.0;

/// The chore that a guard's order asks for, with the id and the place of its object.
pub(super) fn due_chore(
    environment: &Environment,
    agents: &Agents,
    guard: &Guard,
    now: f64,
) -> Option<(Chore, u64, Vec3)> {
    let at_task = || {
        let task = guard.task?;
        let (since, chore) = task.at_work?;
        let is_undone = match chore {
            Chore::ShutDoor => !environment
                .fixtures()
                .get(task.item.id.into())
                .ok()?
                .is_shut(),
            _ => agents.watchlist.get(task.item)?.is_amiss,
        };
        (is_undone && now - since >= LOOKING_TIME).then_some((chore, task.item.id, task.object))
    };
    let mut in_passing = guard.opened_doors.iter().flatten().filter_map(|opened| {
        let door = environment.fixtures().get(opened.door).ok()?;
        let place = door.shape.centre.with_y(guard.body.position.y);
        (opened.chore != Chore::None && !door.is_shut()).then_some((
            opened.chore,
            opened.door.into(),
            place,
        ))
    });
    at_task()
        .or_else(|| in_passing.next())
        .filter(|_| guard.is_active(now))
}

/// What becomes of a task.
enum Outcome {
    GoesOn(Task),
    /// It is done, or is no longer for this guard.
    Dropped,
    /// The guard could not get there, or the game `has_refused` the chore.
    Failed {
        has_refused: bool,
    },
}

/// Takes a guard's task a step further, puts it off or ends it.
#[inline]
pub(super) fn work_on_task(
    scheduler: &mut Scheduler,
    agents: &mut Agents,
    environment: &Environment,
    hunts: &Hunts,
    id: GuardId,
    now: f64,
) {
    let Some(task) = agents.guards[id].task else {
        return;
    };
    let outcome = advance(scheduler, agents, environment, hunts, (id, task), now);
    let guard = &mut agents.guards[id];
    if let Some(item) = agents.watchlist.get_mut(task.item) {
        if let Outcome::Failed { has_refused } = outcome {
            item.fail(has_refused);
        }
        if !item.is_amiss && task.at_work.is_some() {
            item.inspection(guard.squad).in_order_at = now;
        }
    }
    guard.task = match outcome {
        Outcome::GoesOn(task) => Some(task),
        Outcome::Dropped | Outcome::Failed { .. } => None,
    };
    if guard.task.and_then(|task| task.stand) != task.stand {
        guard.returning |= guard.duty == Duty::Routine;
        scheduler.navigators[id].manner.stop_standing();
        scheduler.drop_plan(id);
    }
}

fn advance(
    scheduler: &mut Scheduler,
    agents: &Agents,
    environment: &Environment,
    hunts: &Hunts,
    (id, mut task): (GuardId, Task),
    now: f64,
) -> Outcome {
    let (guard, item) = (&agents.guards[id], agents.watchlist.get(task.item));
    let is_able = guard.is_able_guard(now) && guard.errand().is_none();
    let Some(item) = item.filter(|item| is_able && can_do(environment, &guard.body, item)) else {
        return Outcome::Dropped;
    };
    if !has_time_for(guard, item, hunts, now) {
        return match item.place.distance(guard.body.position) < LEFT_BEHIND {
            true => Outcome::GoesOn(Task::new(item.id, item.place)),
            false => Outcome::Dropped,
        };
    }
    let chore = match item.chore() {
        chore if chore.shuts_door() => {
            let door = (item.id.id.into(), chore == Chore::LockDoor);
            way_to_shut(scheduler, agents, environment, id, door, now)
        }
        chore => chore,
    };
    if chore == Chore::None {
        return Outcome::Dropped;
    }
    let stand = match task
        .stand
        .filter(|_| item.place.distance(task.object) <= STAND_OFF)
    {
        Some(stand) => stand,
        None => {
            task = Task::new(item.id, item.place);
            let (place, own) = (
                place_to_work(scheduler, environment, guard, item),
                guard.body.position,
            );
            let is_there = own.distance(place) < NEAR_ENOUGH;
            *task.stand.insert(if is_there { own } else { place })
        }
    };
    if task.at_work.is_none() && !scheduler.navigators[id].has_got_to(stand, now) {
        return Outcome::GoesOn(task);
    }
    let since = task.at_work.map_or(now, |it| it.0);
    task.at_work = Some((since, chore));
    // Someone who stands on its place can leave a guard in the doorway, where it would shut the door on itself.
    let holds_guard =
        |door: &Fixture| (door.shape.widened(guard.body.def.radius)).holds(guard.body.position);
    let is_in_doorway = chore.shuts_door()
        && (environment.fixtures().get(item.id.id.into()))
            .is_ok_and(|it| !it.is_shut() && holds_guard(it));
    let is_out_of_reach = is_in_doorway || guard.body.position.distance(stand) > WORKING_DISTANCE;
    let has_refused = now - since > LOOKING_TIME + PATIENCE;
    match is_out_of_reach || has_refused {
        true => Outcome::Failed { has_refused },
        false => Outcome::GoesOn(task),
    }
}

/// A calm guard has time for any chore. A hunter lights a lamp or wakes a mate before it searches, but
/// leaves a door until afterwards, since it may have to go through.
fn has_time_for(guard: &Guard, item: &Item, hunts: &Hunts, now: f64) -> bool {
    match guard.duty {
        Duty::Routine => !guard.mind.is_aware(),
        Duty::Hunt { subject, .. } => hunts.find(guard.squad, subject).is_some_and(|hunt| {
            let lead = hunt.belief.lead;
            item.kind != ClueKind::Door
                && !hunt.in_sight(now)
                && !lead.seen
                && lead.position.distance(item.place) < AT_LEAD
        }),
        _ => false,
    }
}

/// A place beside the item. For a door it is on the side that the guard will go on from.
fn place_to_work(
    scheduler: &mut Scheduler,
    environment: &Environment,
    guard: &Guard,
    item: &Item,
) -> Vec3 {
    let (level, body) = (&environment.level, &guard.body);
    let Some(sides) = environment
        .sides_of(item.id.id.into(), STAND_OFF)
        .filter(|_| item.kind == ClueKind::Door)
    else {
        let beside = item
            .place
            .move_towards(body.position.with_y(item.place.y), STAND_OFF);
        let beside = level
            .footing(beside, body.def.radius)
            .filter(|&it| !environment.is_barred(it, item.place));
        return beside.unwrap_or_else(|| nearest_on_links(environment, item.place));
    };
    let onward = guard
        .routine
        .stop()
        .map_or(body.position, |stop| stop.position);
    let walk = |side: &Vec3| {
        let ends = [*side, onward].map(|end| (end, environment.locate(end)));
        let metres = scheduler.walking_distance(environment, guard, ends, &mut 0);
        (metres.unwrap_or(f32::MAX) + side.distance(onward)).to_bits()
    };
    let sides = sides.map(|side| side.with_y(item.place.y));
    let side = sides.into_iter().min_by_key(walk).unwrap_or(item.place);
    (level.footing(side, body.def.radius)).unwrap_or_else(|| nearest_on_links(environment, side))
}

/// The point nearest to `place` on the links of its node. Among sparse waypoints the node itself may be far off.
fn nearest_on_links(environment: &Environment, place: Vec3) -> Vec3 {
    let (level, node) = (&environment.level, environment.locate(place));
    let links = environment.guard_edges(node).filter(|edge| {
        edge.ordinary() && !edge.gated() && !environment.has_bypass(node, edge.to())
    });
    let points = links
        .map(|it| math::nearest_on_segment(place, level.position(node), level.position(it.to())));
    (points.min_by_key(|point| point.distance(place).to_bits())).unwrap_or(level.position(node))
}
