//! Guards look at the watchlist's items: they note those that are in order, and notice those that are not.

use glam::Vec3;

use super::sight::{evidence_rate, object_rate};
use super::{LOOK_TIME, Stimulus, StimulusKind};
use crate::agents::{Agents, Body, Chore, ClueKind, Duty, GLIMPSE, Item, Task};
use crate::base::ids::GuardId;
use crate::environment::Environment;

/// Each guard's mates look out for it once in this many ticks.
pub(crate) const TICKS_PER_ROLL_CALL: u64 = 120;
/// A guard takes this many times as long to notice a small clue as to notice a body in the same place.
const SMALL_CLUE_DELAY: f32 = 4.0;
/// A door is looked at this many metres in front of its box, so that it does not hide itself.
const BEFORE_DOOR: f32 = 0.1;

/// Has a guard look for `LOOK_TIME` at the items in its view, and take on one that it could put right.
/// Returns a stimulus if it has noticed a clue.
pub(crate) fn look_for_clues(
    environment: &Environment,
    agents: &mut Agents,
    observer: GuardId,
    now: f64,
) -> Option<Stimulus<'static>> {
    let guard = &agents.guards[observer];
    let (body, squad, mut found, mut task) = (&guard.body, guard.squad, None, guard.task);
    let range = body.sight_range().max(body.def.reach) + body.def.eye_height;
    let is_near = |item: &&mut Item| item.place.distance_squared(body.position) <= range * range;
    for item in agents.watchlist.items.iter_mut().filter(is_near) {
        // A camera or a civilian would do nothing about a small clue, and must leave it for a guard to find.
        let is_heeded = match item.kind {
            kind if guard.is_civilian() => {
                kind.is_grave()
                    && item.is_amiss
                    && guard.fright.is_none()
                    && !item.witnesses.contains(&observer)
            }
            ClueKind::EmptyPost if item.squad != squad => false,
            kind => body.can_walk() || kind.is_grave() || !item.is_amiss,
        };
        let rate = if is_heeded {
            rate_of(environment, body, item)
        } else {
            0.0
        };
        if rate == 0.0 {
            continue;
        }
        let (id, kind, place) = (item.id, item.kind, item.place);
        let (is_amiss, is_guards_doing) = (item.is_amiss, item.is_guards_doing);
        let inspection = item.inspection(squad);
        if !is_amiss {
            inspection.in_order_at = now;
            continue;
        }
        if inspection.noticing < 1.0 && !is_guards_doing {
            let delay = if kind.is_grave() {
                1.0
            } else {
                SMALL_CLUE_DELAY
            };
            let progress =
                inspection.noticing + rate * guard.acuity() * LOOK_TIME / (GLIMPSE * delay);
            if progress < 1.0 {
                inspection.noticing = progress;
            }
            if progress < 1.0 || found.is_some() {
                continue;
            }
            let earliest = inspection.in_order_at;
            let clue = StimulusKind::Clue {
                item: id,
                kind,
                earliest,
            };
            found = Some(Stimulus {
                observer,
                ..Stimulus::new(clue, squad, place)
            });
        }
        let is_tended = agents
            .guards
            .get(item.tender)
            .is_ok_and(|it| it.is_tending(id));
        let is_untended = !is_tended && !item.has_defeated(observer);
        // A clue about a mate or a lamp replaces a task that the guard has put off.
        let has_room =
            task.is_none_or(|it| it.stand.is_none() && found.is_some() && kind != ClueKind::Door);
        if has_room && is_untended && guard.is_able_guard(now) && can_do(environment, body, item) {
            (item.tender, task) = (observer, Some(Task::new(id, place)));
        }
    }
    agents.guards[observer].task = task;
    found
}

/// Whether an item needs a chore that the guard has the means for.
pub(crate) fn can_do(environment: &Environment, body: &Body, item: &Item) -> bool {
    let door = || environment.fixtures().get(item.id.id.into()).ok();
    let has_key = || door().is_some_and(|door| door.has_key_among(body.def.keys));
    match item.chore() {
        Chore::None => false,
        Chore::LockDoor => has_key() || door().is_some_and(|it| it.keys == 0 || !it.is_shut()),
        Chore::OpenDoor => has_key() || door().is_some_and(|door| !door.is_impassable()),
        _ => true,
    }
}

/// How fast a guard would notice that an item is amiss, which is 0 if it cannot see the item.
fn rate_of(environment: &Environment, body: &Body, item: &Item) -> f32 {
    let middle = item.place + Vec3::Y;
    let point = match item.kind {
        ClueKind::StunnedMate => return evidence_rate(environment, body, item.place),
        // The dark is what gives away a lamp that is out, so it hides nothing.
        ClueKind::Lamp => return object_rate(environment, body, middle, || 1.0),
        ClueKind::Door => {
            let door = environment.fixtures().get(item.id.id.into()).ok();
            let span = door.and_then(|it| it.shape.widened(BEFORE_DOOR).span(body.eye(), middle));
            span.map_or(middle, |(first, _)| body.eye().lerp(middle, first.max(0.0)))
        }
        ClueKind::Prize | ClueKind::EmptyPost => middle,
    };
    object_rate(environment, body, point, || {
        environment.light_at(point.with_y(item.place.y))
    })
}

/// Notes the time if a guard's squad knows that it is well: it is on a duty, or in a mate's view.
pub(crate) fn keep_track_of(environment: &Environment, agents: &mut Agents, id: GuardId, now: f64) {
    let guard = &agents.guards[id];
    let head = guard.body.eye();
    let sees_it = |body: &Body| {
        body.position.distance_squared(head) < body.sight_range() * body.sight_range()
            && body.zone_holding(head, 1.0).is_some()
            && !environment.is_hidden(body.eye(), head)
    };
    if guard.duty != Duty::Routine
        || agents
            .members(guard.squad)
            .any(|(other, mate)| other != id && mate.is_active(now) && sees_it(&mate.body))
    {
        agents.guards[id].seen_well_at = now;
    }
}
