//! Exports that step a world and read its answers.

use glam::Vec3;

use super::call::{ErrorReport, Status, WorldHandle, with_world};
use super::pointers::{Buffer, write_sized};
use crate::{GuardId, Order, SquadId, TargetId};

/// # 4. Step, and read the orders
///
/// Lets `seconds` pass, up to HUNCH_MAX_STEP: beliefs spread, and guards get new orders.
///
/// The world runs at 60 ticks a second whatever the frame rate. A step allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_step(
    world: *mut WorldHandle,
    seconds: f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.step(seconds)?)) }
}

/// Gives what a guard should do now. `size` is sizeof(HunchOrder).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_order(
    world: *const WorldHandle,
    guard: GuardId,
    order: *mut Order,
    size: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            write_sized("order", order, size, &world.order(guard)?)
        })
    }
}

/// Copies the corners that a guard has yet to pass, at most HUNCH_MAX_CORNERS. It can walk straight
/// from each to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_route(
    world: *const WorldHandle,
    guard: GuardId,
    corners: *mut Vec3,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "corners",
        start: corners,
        capacity,
        count,
    };
    unsafe { with_world(world, error, |world| buffer.fill(world.route(guard)?)) }
}

/// Copies the squad's probability for each node, that `target` is there. They sum to 1.
///
/// With a `target` of 0 it is the mean over all that the squad hunts, heard or seen. If there is no
/// such hunt the squad knows nothing, and the values follow the floor area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_belief(
    world: *const WorldHandle,
    squad: SquadId,
    target: TargetId,
    belief: *mut f32,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "belief",
        start: belief,
        capacity,
        count,
    };
    let target = Some(target).filter(|&target| u64::from(target) != 0);
    unsafe {
        with_world(world, error, |world| {
            world.check_hunt(squad, target)?;
            let room = buffer.claim(world.level().node_count())?;
            Ok(room.map_or(Ok(()), |room| world.read_belief(squad, target, room))?)
        })
    }
}
