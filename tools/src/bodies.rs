//! Plays the game's part for guards who do just as they are told.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::{Chore, DoorState, FixtureId, InspectedGuard, Order, Result, World};

/// Moves and turns every guard by its order for `seconds`, opens the doors that they ask for, and does
/// their chores. The world holds all the state, so a restored one plays on alike.
pub fn obey_orders(world: &mut World, seconds: f32) -> Result<()> {
    for guard in Vec::from_iter(world.inspect().guards()) {
        let order = world.order(guard.id)?;
        let position = (guard.position).move_towards(order.next, order.speed * seconds);
        world.set_guard_pose(
            guard.id,
            position,
            turned(&guard, order.look_at - position, seconds),
        )?;
        do_chores(world, &order)?;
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

fn do_chores(world: &mut World, order: &Order) -> Result<()> {
    if order.door != FixtureId::NONE {
        world.set_door(order.door, DoorState::Open)?;
    }
    match order.chore {
        Chore::ShutDoor => world.set_door(order.chore_fixture, DoorState::Closed),
        Chore::LockDoor => world.set_door(order.chore_fixture, DoorState::Locked),
        Chore::OpenDoor => world.set_door(order.chore_fixture, DoorState::Open),
        Chore::LightLamp => world.set_fixture_enabled(order.chore_fixture, true),
        Chore::WakeMate => world.stun(order.chore_guard, 0.0),
        _ => Ok(()),
    }
}
