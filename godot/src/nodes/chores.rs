//! Carries out what guards' orders ask of Hunch's own nodes: doors, lamps and stunned mates.
//!
//! Each request goes to the node as a signal first, so that a handler can refuse it by turning off the
//! node's switch, or do the work itself.

use godot::prelude::*;
use hunch::{Chore, DoorState, Order};

use crate::stage::{Deferred, Stage};

/// The door, the light or the mate of an order's chore.
fn subject(stage: &Stage, order: &Order) -> Option<Gd<Node>> {
    (stage.node_of(order.chore_fixture)).or_else(|| stage.node_of(order.chore_guard))
}

/// Queues all that an order asks for. `before` is the guard's order of the last frame.
pub fn request(
    stage: &Stage,
    guard: &Gd<Node>,
    (before, order): (Option<Order>, Order),
    deferred: &mut Deferred,
) {
    if let Some(door) = stage.node_of(order.door) {
        open(door, guard, deferred);
    }
    if order.chore == Chore::None {
        return;
    }
    let subject = subject(stage, &order);
    let job = |order: Order| (order.chore, order.chore_fixture, order.chore_guard);
    if before.map(job) != Some(job(order)) {
        let arguments = vslice![order.chore as i32, subject];
        deferred.signal(guard, "chore_started", arguments);
    }
    match (order.chore, subject) {
        (Chore::OpenDoor, Some(door)) => open(door, guard, deferred),
        (Chore::ShutDoor, Some(door)) => shut(door, guard, DoorState::Closed, deferred),
        (Chore::LockDoor, Some(door)) => shut(door, guard, DoorState::Locked, deferred),
        (Chore::LightLamp, Some(lamp)) => light(lamp, guard, deferred),
        (Chore::WakeMate, Some(mate)) => wake(mate, deferred),
        _ => {}
    }
}

fn is_on(node: &Gd<Node>, switch: &str) -> bool {
    node.get(switch).booleanize()
}

/// Gives a door a state if all its `switches` are on, unless a handler has changed its state.
fn swing(
    mut door: Gd<Node>,
    state: DoorState,
    switches: &'static [&'static str],
    deferred: &mut Deferred,
) {
    let before = door.get("state");
    deferred.call(vec![door.clone()], move || {
        if door.get("state") == before && switches.iter().all(|switch| is_on(&door, switch)) {
            door.set("state", &(state as i32).to_variant());
        }
    });
}

fn open(door: Gd<Node>, guard: &Gd<Node>, deferred: &mut Deferred) {
    deferred.signal(&door, "open_requested", vslice![*guard]);
    swing(door, DoorState::Open, &["opens_for_guards"], deferred);
}

fn shut(door: Gd<Node>, guard: &Gd<Node>, state: DoorState, deferred: &mut Deferred) {
    deferred.signal(&door, "shut_requested", vslice![*guard, state as i32]);
    // A door that a script opens has a leaf that only the script can bring back.
    let switches = &["opens_for_guards", "shuts_for_guards"];
    swing(door, state, switches, deferred);
}

fn light(mut lamp: Gd<Node>, guard: &Gd<Node>, deferred: &mut Deferred) {
    deferred.signal(&lamp, "light_requested", vslice![*guard]);
    deferred.call(vec![lamp.clone()], move || {
        if !is_on(&lamp, "lights_for_guards") {
            return;
        }
        lamp.set("enabled", &true.to_variant());
        // A game may have put it out by hiding it, or the Godot light that it stands for.
        let is_light = |node: &Gd<Node>| node.is_class("Light3D") || node.is_class("Light2D");
        for mut node in lamp.get_parent().filter(is_light).into_iter().chain([lamp]) {
            node.set("visible", &true.to_variant());
        }
    });
}

fn wake(mut mate: Gd<Node>, deferred: &mut Deferred) {
    deferred.call(vec![mate.clone()], move || {
        if is_on(&mate, "wakes_for_guards") {
            mate.call("stun", vslice![0.0]);
        }
    });
}
