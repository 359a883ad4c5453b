//! A guard asks for a closed door on its route, and waits for it.

use crate::agents::Body;
use crate::base::ids::FixtureId;
use crate::environment::Environment;
use crate::planning::Navigator;

/// How far ahead a guard asks for a door to be opened, in metres.
const DOOR_NOTICE: f32 = 1.5;
/// A guard waits with this many metres between its body and a closed door.
const DOOR_GAP: f32 = 0.25;
/// After waiting for this many seconds a guard walks on, in case the door gives way when pushed. If
/// it does not, the guard is stuck, and looks for another way.
const DOOR_PATIENCE: f64 = 8.0;

/// The closed door, if any, that the guard should ask for.
pub(super) fn door_to_open(
    environment: &Environment,
    body: &Body,
    navigator: &Navigator,
) -> FixtureId {
    let notice = DOOR_NOTICE.max(body.def.radius + DOOR_GAP);
    door_within(environment, body, navigator, notice).unwrap_or(FixtureId::NONE)
}

/// Whether the guard should stand still until a door opens.
pub(super) fn waits_for_door(
    environment: &Environment,
    body: &Body,
    navigator: &mut Navigator,
    now: f64,
) -> bool {
    let door = door_within(environment, body, navigator, body.def.radius + DOOR_GAP);
    let since = &mut navigator.manner.at_door_since;
    *since = door.map(|_| since.unwrap_or(now));
    since.is_some_and(|since| now - since < DOOR_PATIENCE)
}

/// The closed door, if any, in the next `metres` of the route.
fn door_within(
    environment: &Environment,
    body: &Body,
    navigator: &Navigator,
    metres: f32,
) -> Option<FixtureId> {
    if !environment.has_shut_door_near(body.position, metres) {
        return None;
    }
    let mut legs = navigator.route.legs_within(body.position, metres);
    legs.find_map(|(from, to)| environment.closed_door_on(from, to, body.def.keys))
}
