//! A guard shuts the doors that were opened for it, in passing. If a mate is coming too, the last one
//! through does so.

use super::doors::door_to_open;
use super::pace::is_hot;
use crate::agents::{Agents, Awareness, Chore, Duty, Guard, OpenedDoor};
use crate::base::ids::{FixtureId, GuardId};
use crate::environment::{DoorState, Environment, Fixture, Shape};
use crate::graph::ExactSearch;
use crate::hunts::Hunts;
use crate::level::Passage;
use crate::planning::Scheduler;
use crate::senses::Senses;

/// A guard is coming through a door if its route does within this many metres.
const COMING: f32 = 4.0;
/// A guard can shut a door from this many metres away, once its body is `CLEAR` metres from it.
const WITHIN_REACH: f32 = 2.5;
const CLEAR: f32 = 0.4;
/// A door that opens within this many seconds of a guard's asking for it has opened for that guard, even if the
/// guard has since been called away.
const SLOWEST_DOOR: f64 = 5.0;

fn is_using(scheduler: &Scheduler, (id, guard): (GuardId, &Guard), door: &Shape, now: f64) -> bool {
    let (body, route) = (&guard.body, &scheduler.navigators[id].route);
    let is_coming = || {
        (route.legs_within(body.position, COMING)).any(|(from, to)| door.is_walked_into(from, to))
    };
    door.is_near(body.eye(), COMING + 1.0)
        && (door.widened(body.def.radius + CLEAR).holds(body.position)
            || guard.is_active(now) && is_coming())
}

/// Notes the time on each watched door that an order asks for. Call at the end of a step.
pub(crate) fn note_requests(
    scheduler: &Scheduler,
    agents: &mut Agents,
    environment: &Environment,
    now: f64,
) {
    if agents.watchlist.is_empty() {
        return;
    }
    for (id, guard) in agents.guards.iter() {
        let door = door_to_open(environment, &guard.body, &scheduler.navigators[id]);
        if door != FixtureId::NONE
            && let Some(item) = agents.watchlist.get_mut(door.into())
        {
            item.asked_for_at = Some(now);
        }
    }
}

/// Holds back each chore that would shut a door on a target. A guard who is passing walks on, and one who has
/// come for the door waits. Call at the end of a step, since a target can enter a doorway between two ticks.
pub(crate) fn spare_doorways(
    agents: &mut Agents,
    environment: &Environment,
    senses: &Senses,
    now: f64,
) {
    let is_obstructed = |chore: Chore, door: FixtureId| {
        chore.shuts_door()
            && (environment.fixtures().get(door))
                .is_ok_and(|door| !door.is_shut() && senses.is_door_obstructed(&door.shape))
    };
    for (_, guard) in agents.guards.iter_mut() {
        for opened in guard.opened_doors.iter_mut().flatten() {
            if is_obstructed(opened.chore, opened.door) {
                opened.chore = Chore::None;
            }
        }
        if let Some(task) = &mut guard.task
            && let Some((since, chore)) = &mut task.at_work
            && is_obstructed(*chore, task.item.id.into())
        {
            *since = now;
        }
    }
}

/// Call before a door changes from `old` to `new`. If that is for a guard's sake, this returns true, and a
/// guard who is still there will shut the door behind itself.
pub(crate) fn note_opener(
    scheduler: &Scheduler,
    agents: &mut Agents,
    (door, old, new): (FixtureId, &Fixture, &Fixture),
    now: f64,
) -> bool {
    if old.door_state() == new.door_state() {
        return false;
    }
    let is_opening = !new.is_shut();
    let asked_at = (agents.watchlist.get_mut(door.into())).and_then(|it| it.asked_for_at.take());
    let was_asked_for = is_opening && asked_at.is_some_and(|time| now - time < SLOWEST_DOOR);
    let is_behind_it = |&(id, guard): &(GuardId, &Guard)| {
        let has_chore = guard
            .task
            .is_some_and(|it| it.item == door.into() && it.at_work.is_some())
            || (guard.opened_doors.iter().flatten())
                .any(|it| it.door == door && it.chore != Chore::None);
        let walks = !scheduler.navigators[id].route.points().is_empty();
        let may_open = !old.is_impassable() || old.has_key_among(guard.body.def.keys);
        has_chore
            || is_opening && walks && may_open && is_using(scheduler, (id, guard), &old.shape, now)
            || guard.is_moved_by_game() && old.shape.is_within(guard.body.eye(), WITHIN_REACH)
    };
    let distance =
        |(_, guard): &(GuardId, &Guard)| guard.body.position.distance(old.shape.centre).to_bits();
    let Some((id, _)) = agents
        .guards
        .iter()
        .filter(is_behind_it)
        .min_by_key(distance)
    else {
        return was_asked_for;
    };
    let usual =
        (agents.watchlist.get(door.into())).map_or(old.door_state(), |item| item.usual_state);
    if is_opening && usual != DoorState::Open {
        let (was_locked, chore) = (usual == DoorState::Locked, Chore::None);
        leave_to(
            agents,
            id,
            OpenedDoor {
                door,
                was_locked,
                chore,
            },
        );
    }
    true
}

fn leave_to(agents: &mut Agents, id: GuardId, opened: OpenedDoor) {
    if let Some(item) = agents.watchlist.get_mut(opened.door.into()) {
        item.tender = id;
    }
    let rank =
        |slot: &&mut Option<OpenedDoor>| slot.map_or(1, |it| 2 * u8::from(it.door != opened.door));
    if let Some(slot) = agents.guards[id].opened_doors.iter_mut().min_by_key(rank) {
        *slot = Some(opened);
    }
}

/// Decides, for each door that a guard has opened, whether to shut it now, later or not at all.
#[inline]
pub(super) fn shut_doors_behind(
    scheduler: &mut Scheduler,
    agents: &mut Agents,
    environment: &Environment,
    hunts: &Hunts,
    id: GuardId,
    now: f64,
) {
    for slot in 0..agents.guards[id].opened_doors.len() {
        let Some(mut opened) = agents.guards[id].opened_doors[slot].take() else {
            continue;
        };
        let (guard, door) = (&agents.guards[id], environment.fixtures().get(opened.door));
        let Some(door) = door
            .ok()
            .filter(|door| !door.is_shut())
            .map(|door| door.shape)
        else {
            continue;
        };
        let was_due = std::mem::take(&mut opened.chore);
        let is_in_use = |&other: &(GuardId, &Guard)| is_using(scheduler, other, &door, now);
        // Opening a door gives guards new plans, and this one's may well lead through it.
        let awaits_plan =
            scheduler.navigators[id].aim.is_some() && scheduler.navigators[id].goal.is_none();
        if is_in_use(&(id, guard))
            || (awaits_plan || is_in_a_hurry(guard, hunts, now))
                && door.is_within(guard.body.eye(), WITHIN_REACH)
        {
            agents.guards[id].opened_doors[slot] = Some(opened);
        } else if let Some((mate, _)) = { agents.guards.iter().find(is_in_use) } {
            leave_to(agents, mate, opened);
        } else if door.is_within(guard.body.eye(), WITHIN_REACH) {
            opened.chore = match was_due {
                Chore::None => way_to_shut(
                    scheduler,
                    agents,
                    environment,
                    id,
                    (opened.door, opened.was_locked),
                    now,
                ),
                chore => chore,
            };
            agents.guards[id].opened_doors[slot] = Some(opened);
        }
    }
}

fn is_in_a_hurry(guard: &Guard, hunts: &Hunts, now: f64) -> bool {
    let hunt = hunts.of_guard(guard);
    guard.duty == Duty::Flee
        || hunt.is_some_and(|hunt| {
            is_hot(hunt, now) && guard.mind.level_for(hunt.subject.target) == Awareness::Alert
        })
}

/// Whether a guard locks a door that `should_lock`, only shuts it, or leaves it because someone else is using
/// it or it is shut already.
pub(super) fn way_to_shut(
    scheduler: &mut Scheduler,
    agents: &Agents,
    environment: &Environment,
    id: GuardId,
    (door, should_lock): (FixtureId, bool),
    now: f64,
) -> Chore {
    let Ok(fixture) = environment.fixtures().get(door) else {
        return Chore::None;
    };
    let body = &agents.guards[id].body;
    let mut others = agents.guards.iter().filter(|it| it.0 != id);
    if others.any(|other| is_using(scheduler, other, &fixture.shape, now)) {
        Chore::None
    } else if should_lock
        && (fixture.keys == 0 || fixture.has_key_among(body.def.keys))
        && !would_strand(
            scheduler,
            agents,
            environment,
            (door, fixture),
            body.position.y,
        )
    {
        Chore::LockDoor
    } else if fixture.is_shut() {
        Chore::None
    } else {
        Chore::ShutDoor
    }
}

/// Whether locking a door, whose floor is at `height`, would keep a guard who has none of its keys from
/// its routine.
fn would_strand(
    scheduler: &mut Scheduler,
    agents: &Agents,
    environment: &Environment,
    (door, fixture): (FixtureId, &Fixture),
    height: f32,
) -> bool {
    let lacks_key =
        |guard: &&Guard| guard.body.can_walk() && !fixture.has_key_among(guard.body.def.keys);
    let mut keyless = agents
        .guards
        .iter()
        .map(|it| it.1)
        .filter(lacks_key)
        .peekable();
    let sector = |place| (environment.viewpoints()).sector(environment.locate_beside(door, place));
    let search = &mut scheduler.search;
    let closed = (keyless.peek())
        .and_then(|_| environment.sides_of(door, CLEAR))
        .map(|sides| sides.map(|side| sector(side.with_y(height))))
        .and_then(|starts| closed_side(search, environment, door, starts));
    let is_inside = |place| {
        let viewpoint = sector(place);
        search.is_settled(viewpoint) && search.parent(viewpoint) == closed
    };
    closed.is_some()
        && keyless.any(|guard| {
            let belongs = guard
                .routine
                .stop()
                .is_some_and(|it| is_inside(it.position));
            is_inside(guard.body.position) != belongs
        })
}

/// The side of a door, 0 or 1, that is closed off without it, or `None` if there is a way round. The search is
/// left with that side's viewpoints settled, and with each one's side in place of its parent.
///
/// Both sides are flooded together from their `starts`, so the cost follows the smaller side or the way round,
/// and not the level. A drop is no way round, since it leads only one way.
fn closed_side(
    search: &mut ExactSearch,
    environment: &Environment,
    door: FixtureId,
    starts: [u32; 2],
) -> Option<u32> {
    if starts[0] == starts[1] {
        return None;
    }
    search.clear();
    search.offer(starts[0], 0, 0.0);
    search.offer(starts[1], 1, 0.0);
    let mut open_counts = [1, 1];
    loop {
        let (viewpoint, metres) = search.settle()?;
        let side = search.parent(viewpoint)?;
        let is_way_round = |link: &&Passage| {
            let is_two_way = !environment.viewpoints().has_one_way_links()
                || (environment.open_passages(link.to, 0)).any(|back| back.to == viewpoint);
            is_two_way
                && !(link.special_index()).is_some_and(|edge| environment.stands_on(door, edge))
        };
        for link in environment.open_passages(viewpoint, 0).filter(is_way_round) {
            if search.cost(link.to).is_infinite() {
                open_counts[side as usize] += 1;
            } else if search.parent(link.to) != Some(side) {
                return None;
            }
            search.offer(link.to, side, metres + f64::from(link.length));
        }
        open_counts[side as usize] -= 1;
        if open_counts[side as usize] == 0 {
            return Some(side);
        }
    }
}
