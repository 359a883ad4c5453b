//! Exports that tell a world what happened.

use glam::Vec3;

use super::call::{ErrorReport, Status, WorldHandle, with_world};
use super::pointers::{array, optional, required};
use crate::{GuardId, MAX_CELLS, SquadId, TargetId};

/// # 3. Each frame, say what happened
///
/// Says where a guard's feet are and which way it looks. A `facing` of NULL or zero keeps the last
/// one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_guard_pose(
    world: *mut WorldHandle,
    guard: GuardId,
    position: *const Vec3,
    facing: *const Vec3,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.set_guard_pose(
                guard,
                *required("position", position)?,
                optional("facing", facing)?,
            )?)
        })
    }
}

/// The squad sees `target` at `position`, moving at `velocity` (NULL if unknown). The belief
/// collapses there.
///
/// Report it every frame while the target is in view. The search begins when the reports stop.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_report_sighting(
    world: *mut WorldHandle,
    squad: SquadId,
    target: TargetId,
    position: *const Vec3,
    velocity: *const Vec3,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.report_sighting(
                squad,
                target,
                *required("position", position)?,
                optional("velocity", velocity)?,
            )?)
        })
    }
}

/// The squad looked at `nodes` and saw nobody, though it had `chance` (0 to 1) of seeing anyone who
/// was there.
///
/// At a chance of 1 the nodes are also watched: belief cannot pass through them until the reports
/// of a later frame replace these, or for half a second. So report all of a squad's looks in the
/// same frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_report_empty(
    world: *mut WorldHandle,
    squad: SquadId,
    nodes: *const u32,
    node_count: u32,
    chance: f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.report_empty(
                squad,
                array("nodes", nodes, node_count as usize, MAX_CELLS)?,
                chance,
            )?)
        })
    }
}

/// hunch_report_empty for every node in a guard's view, from its last pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_report_view_empty(
    world: *mut WorldHandle,
    guard: GuardId,
    chance: f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.report_view_empty(guard, chance)?)
        })
    }
}

/// The squad heard something at `position`, give or take `radius` metres (0 to 100) along the
/// floor.
///
/// `trust` (0 to 1) is the chance that a target made it, and is the share of the belief that moves
/// there. The noise goes to the hunt that best explains it, or starts one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_report_noise(
    world: *mut WorldHandle,
    squad: SquadId,
    position: *const Vec3,
    radius: f32,
    trust: f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.report_noise(squad, *required("position", position)?, radius, trust)?)
        })
    }
}

/// The guard cannot get to its goal. It stops, and takes another that is not near this one.
///
/// A guard that makes no headway for two seconds does the same by itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_report_unreachable(
    world: *mut WorldHandle,
    guard: GuardId,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.report_unreachable(guard)?)) }
}

/// Ends all of a squad's hunts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_call_off(
    world: *mut WorldHandle,
    squad: SquadId,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.call_off(squad)?)) }
}
