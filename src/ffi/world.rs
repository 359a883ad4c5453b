//! Exports that make a world and the people in it.

use std::mem::MaybeUninit;

use glam::Vec3;

use super::ABI_VERSION;
use super::call::{
    ErrorReport, Failure, LevelHandle, Outcome, Status, WorldHandle, call, destroy, read_world,
    with_level, with_world,
};
use super::pointers::{Buffer, choice, optional, read_def, required, write, write_sized};
use crate::{GuardDef, GuardId, Preset, SquadDef, SquadId, TargetDef, TargetId, World, WorldDef};

/// # 2. Worlds, and who is in them
///
/// Fills `def` with the defaults. `size` is sizeof(HunchWorldDef).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_world_def_init(
    def: *mut WorldDef,
    size: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            write_sized("def", def, size, &WorldDef::default())
        })
    }
}

/// Makes an empty world on `level`. Pass HUNCH_ABI_VERSION as `abi_version`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_world_create(
    abi_version: u32,
    level: *const LevelHandle,
    def: *const WorldDef,
    world: *mut *mut WorldHandle,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_level(level, error, |level| {
            check_version(abi_version)?;
            write("world", world, || {
                Ok(WorldHandle::hand_over(World::new(
                    level.clone(),
                    &read_def(def)?,
                )?))
            })
        })
    }
}

/// Makes an empty world whose level is still being baked. It accepts guards, fixtures and commands
/// at once, but steps do nothing until hunch_world_set_level. A hunt that began meanwhile then
/// starts from the place of its latest alarm or report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_world_create_without_level(
    abi_version: u32,
    def: *const WorldDef,
    world: *mut *mut WorldHandle,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            check_version(abi_version)?;
            write("world", world, || {
                Ok(WorldHandle::hand_over(World::without_level(&read_def(
                    def,
                )?)?))
            })
        })
    }
}

fn check_version(abi_version: u32) -> Outcome {
    if (1..=ABI_VERSION).contains(&abi_version) {
        return Ok(());
    }
    let message =
        format!("abi_version: is {abi_version}, but the loaded library has version {ABI_VERSION}");
    Err(Failure(Status::WrongVersion, message))
}

/// Moves a world to another level, such as a patched one or one with a wing streamed in.
///
/// Guards, targets, fixtures and awareness stay as they are, and guards make new plans. Belief
/// stays where it is, and any whose floor is gone is spread over the new level. Every id keeps
/// working, but nodes are numbered anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_world_set_level(
    world: *mut WorldHandle,
    level: *const LevelHandle,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.set_level(required("level", level)?.0.clone())?)
        })
    }
}

/// Changes a world's light and sound, or what its guards assume. That is cheap enough for every
/// frame, except that a new `motion` is as slow as hunch_world_set_level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_world_set_def(
    world: *mut WorldHandle,
    def: *const WorldDef,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.set_def(&read_def(def)?)?)) }
}

/// Frees a world and all that is in it. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_world_destroy(world: *mut WorldHandle) {
    unsafe { destroy(world) }
}

/// Fills `def` with the defaults for a difficulty. `size` is sizeof(HunchSquadDef).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_squad_def_init(
    def: *mut SquadDef,
    size: u32,
    preset: MaybeUninit<Preset>,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            write_sized(
                "def",
                def,
                size,
                &SquadDef::preset(choice("preset", preset)?),
            )
        })
    }
}

/// Adds a squad: guards who, while they are aware, pool what they perceive as if by radio.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_add_squad(
    world: *mut WorldHandle,
    def: *const SquadDef,
    squad: *mut SquadId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            write("squad", squad, || Ok(world.add_squad(&read_def(def)?)?))
        })
    }
}

/// Changes how a squad searches.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_squad_def(
    world: *mut WorldHandle,
    squad: SquadId,
    def: *const SquadDef,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.set_squad_def(squad, &read_def(def)?)?)
        })
    }
}

/// Copies the id of every squad.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_squads(
    world: *const WorldHandle,
    squads: *mut SquadId,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "squads",
        start: squads,
        capacity,
        count,
    };
    unsafe {
        read_world(world, error, |world| {
            buffer.fill(&Vec::from_iter(world.squads()))
        })
    }
}

/// Removes a squad, and its guards with it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_remove_squad(
    world: *mut WorldHandle,
    squad: SquadId,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.remove_squad(squad)?)) }
}

/// Fills `def` with the defaults for a difficulty. `size` is sizeof(HunchGuardDef).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_guard_def_init(
    def: *mut GuardDef,
    size: u32,
    preset: MaybeUninit<Preset>,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            write_sized(
                "def",
                def,
                size,
                &GuardDef::preset(choice("preset", preset)?),
            )
        })
    }
}

/// Adds a guard to a squad. Where it stands and which way it faces (NULL for +X) are also its post.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_add_guard(
    world: *mut WorldHandle,
    squad: SquadId,
    position: *const Vec3,
    facing: *const Vec3,
    def: *const GuardDef,
    guard: *mut GuardId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            let (position, facing) = (
                *required("position", position)?,
                optional("facing", facing)?,
            );
            write("guard", guard, || {
                Ok(world.add_guard(squad, position, facing, &read_def(def)?)?)
            })
        })
    }
}

/// Changes a guard's body, senses or temper.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_guard_def(
    world: *mut WorldHandle,
    guard: GuardId,
    def: *const GuardDef,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.set_guard_def(guard, &read_def(def)?)?)
        })
    }
}

/// Removes a guard. If it was on its post, its mates will miss it, unless it was taken over first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_remove_guard(
    world: *mut WorldHandle,
    guard: GuardId,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.remove_guard(guard)?)) }
}

/// Fills `def` with the defaults. `size` is sizeof(HunchTargetDef).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_target_def_init(
    def: *mut TargetDef,
    size: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            write_sized("def", def, size, &TargetDef::default())
        })
    }
}

/// Adds someone who can be hunted. Guards cannot perceive it until it has a pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_add_target(
    world: *mut WorldHandle,
    def: *const TargetDef,
    target: *mut TargetId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            write("target", target, || Ok(world.add_target(&read_def(def)?)?))
        })
    }
}

/// Changes how a target looks and sounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_target_def(
    world: *mut WorldHandle,
    target: TargetId,
    def: *const TargetDef,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.set_target_def(target, &read_def(def)?)?)
        })
    }
}

/// Removes a target, which ends every hunt for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_remove_target(
    world: *mut WorldHandle,
    target: TargetId,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.remove_target(target)?)) }
}
