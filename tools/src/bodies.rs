//! Plays the game's part for guards who do just as they are told.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::{Chore, DoorState, FixtureId, GuardId, InspectedGuard, Level, Order, Result, World};

/// What an order asks of the game, besides moving its guard.
pub enum Task {
    SetDoor(FixtureId, DoorState),
    Light(FixtureId),
    Wake(GuardId),
}

/// The door in the guard's way, and then its chore.
pub fn tasks(order: &Order) -> impl Iterator<Item = Task> + use<> {
    let in_the_way =
        (order.door != FixtureId::NONE).then_some(Task::SetDoor(order.door, DoorState::Open));
    let chore = match order.chore {
        Chore::ShutDoor => Some(Task::SetDoor(order.chore_fixture, DoorState::Closed)),
        Chore::LockDoor => Some(Task::SetDoor(order.chore_fixture, DoorState::Locked)),
        Chore::OpenDoor => Some(Task::SetDoor(order.chore_fixture, DoorState::Open)),
        Chore::LightLamp => Some(Task::Light(order.chore_fixture)),
        Chore::WakeMate => Some(Task::Wake(order.chore_guard)),
        _ => None,
    };
    in_the_way.into_iter().chain(chore)
}

/// Where a guard at `position` is after it has followed its order for `seconds`.
pub fn moved(order: &Order, position: Vec3, seconds: f32) -> Vec3 {
    match order.teleports {
        0 => position.move_towards(order.next, order.speed * seconds),
        _ => order.next,
    }
}

/// Where a target is after it has gone up to `metres` from `position` towards `next`, or through a teleporter.
pub fn walk(level: &Level, position: Vec3, next: Vec3, metres: f32) -> Vec3 {
    match metres > 0.0 && level.teleports(position, next) {
        true => next,
        false => position.move_towards(next, metres),
    }
}

/// Moves and turns every guard by its order for `seconds`, opens the doors that they ask for, and does
/// their chores. The world holds all the state, so a restored one plays on alike.
pub fn obey_orders(world: &mut World, seconds: f32) -> Result<()> {
    for guard in Vec::from_iter(world.inspect().guards()) {
        let order = world.order(guard.id)?;
        let position = moved(&order, guard.position, seconds);
        world.set_guard_pose(
            guard.id,
            position,
            turned(&guard, order.look_at - position, seconds),
        )?;
        for task in tasks(&order) {
            match task {
                Task::SetDoor(door, state) => world.set_door(door, state)?,
                Task::Light(lamp) => world.set_fixture_enabled(lamp, true)?,
                Task::Wake(mate) => world.stun(mate, 0.0)?,
            }
        }
    }
    Ok(())
}

/// The way that a guard faces after it has turned towards `wanted` for `seconds`.
fn turned(guard: &InspectedGuard, wanted: Vec3, seconds: f32) -> Vec3 {
    let (facing, wanted, limit) = (
        guard.facing.xz(),
        wanted.xz(),
        guard.def.turn_rate * seconds,
    );
    // The standard library's angles differ between platforms, and a game should play alike on all.
    let angle = libm::atan2f(facing.perp_dot(wanted), facing.dot(wanted));
    let (sine, cosine) = libm::sincosf(angle.clamp(-limit, limit));
    let turned = Vec2::new(cosine, sine).rotate(facing);
    Vec3::new(turned.x, 0.0, turned.y)
}
