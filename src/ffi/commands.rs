//! Exports that tell guards what to do.

use std::mem::MaybeUninit;

use glam::Vec3;

use super::call::{ErrorReport, Status, WorldHandle, read_world, with_world};
use super::pointers::{Buffer, array, choice, optional, required, write};
use crate::{Awareness, FixtureId, GuardId, Habit, MAX_NODES, Phase, SquadId, Stop, TargetId};

/// # 5. Telling guards what to do
///
/// Gives a guard a post. While calm, it stands at `position`, looking along `facing` (NULL for any
/// way).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_guard_post(
    world: *mut WorldHandle,
    guard: GuardId,
    position: *const Vec3,
    facing: *const Vec3,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            let position = *required("position", position)?;
            Ok(world.set_guard_post(guard, position, optional("facing", facing)?)?)
        })
    }
}

/// Gives a guard a patrol route. While calm, it walks from stop to stop, and from the last to the
/// first. A camera only turns and waits. A guard who is given the route that it already has goes on
/// from where it is.
///
/// With no stops it patrols freely, and goes to whatever its squad's patrols have left unwatched
/// longest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_guard_patrol(
    world: *mut WorldHandle,
    guard: GuardId,
    stops: *const Stop,
    stop_count: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            let stops = array("stops", stops, stop_count as usize, MAX_NODES)?;
            Ok(world.set_guard_patrol(guard, stops)?)
        })
    }
}

/// Keeps a guard within an area of HUNCH_AREA_KIND_BOUNDS, or with 0 lets it go anywhere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_guard_bounds(
    world: *mut WorldHandle,
    guard: GuardId,
    area: FixtureId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.set_guard_bounds(guard, area)?)
        })
    }
}

/// Alerts every guard of a squad to an intruder near `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_raise_alarm(
    world: *mut WorldHandle,
    squad: SquadId,
    position: *const Vec3,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.raise_alarm(squad, *required("position", position)?)?)
        })
    }
}

/// Ends all of a squad's hunts and its caution, and makes its guards unaware. It keeps what it has learnt.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_call_off(
    world: *mut WorldHandle,
    squad: SquadId,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.call_off(squad)?)) }
}

/// How alarmed a squad is, or with 0 the most alarmed squad.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_phase(
    world: *const WorldHandle,
    squad: SquadId,
    phase: *mut Phase,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        read_world(world, error, |world| {
            write("phase", phase, || Ok(world.phase(squad)?))
        })
    }
}

/// The seconds until the phase of a squad, or with 0 of the most alarmed squad, would fall if there
/// were no more news. It is 0 in a calm. In a search it stands still while a guard is on its way to a lead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_phase_time_left(
    world: *const WorldHandle,
    squad: SquadId,
    seconds: *mut f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        read_world(world, error, |world| {
            write("seconds", seconds, || Ok(world.phase_time_left(squad)?))
        })
    }
}

/// Copies what a squad has learnt of `target`, or with 0 of every target: where it has found it, which
/// ways it went and how it tends to behave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_habits(
    world: *const WorldHandle,
    squad: SquadId,
    target: TargetId,
    habits: *mut Habit,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "habits",
        start: habits,
        capacity,
        count,
    };
    unsafe {
        read_world(world, error, |world| {
            buffer.fill(&world.habits(squad, target)?)
        })
    }
}

/// Makes a squad forget the habits of `target`, or with 0 of every target. Its hunts go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_forget_habits(
    world: *mut WorldHandle,
    squad: SquadId,
    target: TargetId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(
            world,
            error,
            |world| Ok(world.forget_habits(squad, target)?),
        )
    }
}

/// Sets a guard's awareness of `target`, or with 0, of an unknown intruder. The awareness then
/// rises and falls as usual.
///
/// If its squad has no such hunt, one begins around `position`. Setting the guard to unaware with a
/// `target` of 0 makes it unaware of every target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_awareness(
    world: *mut WorldHandle,
    guard: GuardId,
    target: TargetId,
    awareness: MaybeUninit<Awareness>,
    position: *const Vec3,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            let (awareness, position) = (
                choice("awareness", awareness)?,
                *required("position", position)?,
            );
            Ok(world.set_awareness(guard, target, awareness, position)?)
        })
    }
}

/// Stuns a guard for `seconds`, during which it perceives nothing and stands still. 0 ends a stun
/// at once. When it comes round it is at least suspicious, and looks about.
///
/// If the stun is for 2 s or more, guards who see it lying there are alerted, and come to wake it.
/// A civilian forgets what it saw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_stun(
    world: *mut WorldHandle,
    guard: GuardId,
    seconds: f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.stun(guard, seconds)?)) }
}

/// Takes a guard over for a cutscene, or with 0 gives it back. Meanwhile it perceives nothing, and
/// its order has a speed of 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_take_over(
    world: *mut WorldHandle,
    guard: GuardId,
    taken_over: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.take_over(guard, taken_over != 0)?)
        })
    }
}

/// Sends a guard to `position`, at a run or a walk, and keeps it there until it is released. It goes on
/// perceiving, but joins no hunt, and is never counted as stuck. It stays within its bounds.
///
/// The event HUNCH_EVENT_KIND_ARRIVED says when it is there, or as near as it can get. To have it
/// follow something, send it again as that moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_send_guard(
    world: *mut WorldHandle,
    guard: GuardId,
    position: *const Vec3,
    is_running: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            let position = *required("position", position)?;
            Ok(world.send_guard(guard, position, is_running != 0)?)
        })
    }
}

/// Lets the game move a guard until it is released. It goes on perceiving, but joins no hunt, and its
/// order has a speed of 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_drive_guard(
    world: *mut WorldHandle,
    guard: GuardId,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.drive_guard(guard)?)) }
}

/// Gives a guard that was sent somewhere, or is being driven, back to its squad.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_release_guard(
    world: *mut WorldHandle,
    guard: GuardId,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.release_guard(guard)?)) }
}

/// Reports that a guard cannot get to its goal. The guard stops, and takes another goal that is not
/// near this one.
///
/// A guard does the same by itself if it makes no headway for two seconds, or does not set off
/// within six.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_report_unreachable(
    world: *mut WorldHandle,
    guard: GuardId,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.report_unreachable(guard)?)) }
}
