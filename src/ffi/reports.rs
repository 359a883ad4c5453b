//! Exports for games with their own perception.

use glam::Vec3;

use super::call::{ErrorReport, Status, WorldHandle, with_world};
use super::pointers::{array, optional, required};
use crate::{GuardId, MAX_CELLS, SquadId, TargetId};

/// # 6. Reports from a game that has its own perception, in place of target poses and noises
///
/// Reports that the squad sees `target` at `position`, moving at `velocity` (NULL if unknown). The
/// whole belief moves there, and all the squad's guards become alert.
///
/// Report it at least ten times a second while the target is in view. The search begins when the
/// reports stop.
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
            let (position, velocity) = (
                *required("position", position)?,
                optional("velocity", velocity)?,
            );
            Ok(world.report_sighting(squad, target, position, velocity)?)
        })
    }
}

/// Reports that the squad heard something at `position`, give or take `radius` (0 to 100) metres
/// along the floor. All its guards become alert, unless `trust` is 0.
///
/// `trust` (0 to 1) is the chance that a target made it, and is the share of the belief that moves
/// there. The noise goes to the hunt that best explains it, or starts one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_report_heard(
    world: *mut WorldHandle,
    squad: SquadId,
    position: *const Vec3,
    radius: f32,
    trust: f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.report_heard(squad, *required("position", position)?, radius, trust)?)
        })
    }
}

/// Reports that the squad looked at `nodes` and saw nobody. `chance` (0 to 1) is how likely it was
/// to see someone who was there.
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
            let nodes = array("nodes", nodes, node_count as usize, MAX_CELLS)?;
            Ok(world.report_empty(squad, nodes, chance)?)
        })
    }
}

/// Calls hunch_report_empty with every node that a guard's zones show from its last pose.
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
