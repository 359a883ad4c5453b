//! Exports that keep a world in step with an engine's objects.

use super::call::{ErrorReport, Failure, Status, WorldHandle, call, read_scene, with_scene};
use super::pointers::{array, read_def, read_sized, sized_array, text, write, write_sized};
use crate::base::error::invalid;
use crate::{
    CameraDef, CameraSetup, FixtureId, FixtureSetup, GuardDef, GuardId, GuardSetup, LampDef,
    LampSetup, MAX_NODES, MarkerSetup, SquadDef, SquadId, Stop, TargetDef, TargetId, TargetSetup,
    WorldDef,
};

/// # 10. Members: keeping a world in step with an engine's objects
///
/// Describes the world itself: its def, and the seconds of play to record.
///
/// The hunch_sync calls are an alternative to adding and changing things by id. A member is a
/// guard, camera, target or fixture that you know by a key of your own, which is any number but 0.
/// Describe it as often as you like. The first description adds it, and later ones apply only what
/// has changed. A wrong property does not fail the call or stop the rest: hunch_take_problem
/// reports it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_sync_world(
    world: *mut WorldHandle,
    def: *const WorldDef,
    record_seconds: f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_scene(world, error, |world, members| {
            members.sync_world(world, &read_def(def)?, record_seconds);
            Ok(())
        })
    }
}

/// Describes the squad called `name`, in UTF-8, and gives its id. The squad is added if it does not
/// exist.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_sync_squad(
    world: *mut WorldHandle,
    name: *const u8,
    name_length: u32,
    def: *const SquadDef,
    squad: *mut SquadId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_scene(world, error, |world, members| {
            let (name, def) = (text("name", name, name_length)?, read_def(def)?);
            write(
                "squad",
                squad,
                || Ok(members.sync_squad(world, name, &def)?),
            )
        })
    }
}

/// Describes a fixture. Like the calls that describe targets, guards and cameras, it gives the
/// member's id, or 0 if it could not be added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_sync_fixture(
    world: *mut WorldHandle,
    key: u64,
    setup: *const FixtureSetup,
    fixture: *mut FixtureId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_scene(world, error, |world, members| {
            let setup = read_sized("setup", setup)?;
            write("fixture", fixture, || {
                Ok(members.sync_fixture(world, key, &setup)?)
            })
        })
    }
}

/// Describes a lamp. `carrier` is the key of the guard or camera that carries it, or 0. That member
/// may be described before the lamp or after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_sync_lamp(
    world: *mut WorldHandle,
    key: u64,
    carrier: u64,
    setup: *const LampSetup,
    def: *const LampDef,
    fixture: *mut FixtureId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_scene(world, error, |world, members| {
            let (setup, def) = (read_sized("setup", setup)?, read_def(def)?);
            write("fixture", fixture, || {
                Ok(members.sync_lamp(world, key, carrier, &setup, &def)?)
            })
        })
    }
}

/// Describes a marker. `name` is the name that it gives, in UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_sync_marker(
    world: *mut WorldHandle,
    key: u64,
    setup: *const MarkerSetup,
    name: *const u8,
    name_length: u32,
    fixture: *mut FixtureId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_scene(world, error, |world, members| {
            let (setup, name) = (
                read_sized("setup", setup)?,
                text("name", name, name_length)?,
            );
            write("fixture", fixture, || {
                Ok(members.sync_marker(world, key, &setup, name)?)
            })
        })
    }
}

/// Describes a target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_sync_target(
    world: *mut WorldHandle,
    key: u64,
    setup: *const TargetSetup,
    def: *const TargetDef,
    target: *mut TargetId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_scene(world, error, |world, members| {
            let (setup, def) = (read_sized("setup", setup)?, read_def(def)?);
            write("target", target, || {
                Ok(members.sync_target(world, key, &setup, &def)?)
            })
        })
    }
}

/// Describes a guard who walks. `bounds` is the key of the area that it must stay in, or 0;
/// describe that area first. `stop_size` is sizeof(HunchStop).
///
/// A guard who moves to another squad forgets what it knew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_sync_guard(
    world: *mut WorldHandle,
    key: u64,
    squad: SquadId,
    bounds: u64,
    setup: *const GuardSetup,
    def: *const GuardDef,
    stops: *const Stop,
    stop_count: u32,
    stop_size: u32,
    guard: *mut GuardId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_scene(world, error, |world, members| {
            let (setup, def) = (read_sized("setup", setup)?, read_def(def)?);
            let stops = sized_array("stops", stops, (stop_count, stop_size), MAX_NODES)?;
            write("guard", guard, || {
                Ok(members.sync_guard(world, key, squad, bounds, &setup, &def, &stops)?)
            })
        })
    }
}

/// Fills `def` with the defaults. `size` is sizeof(HunchCameraDef).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_camera_def_init(
    def: *mut CameraDef,
    size: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            write_sized("def", def, size, &CameraDef::default())
        })
    }
}

/// Describes a security camera, which is a guard who only turns. Turn it towards its order's
/// `look_at`, no faster than the def's `turn_rate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_sync_camera(
    world: *mut WorldHandle,
    key: u64,
    squad: SquadId,
    setup: *const CameraSetup,
    def: *const CameraDef,
    guard: *mut GuardId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_scene(world, error, |world, members| {
            let (setup, def) = (read_sized("setup", setup)?, read_def(def)?);
            write("guard", guard, || {
                Ok(members.sync_camera(world, key, squad, &setup, &def)?)
            })
        })
    }
}

/// Takes a member out of the world, and forgets it. An unknown key is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_remove_member(
    world: *mut WorldHandle,
    key: u64,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_scene(world, error, |world, members| {
            members.remove(world, key);
            Ok(())
        })
    }
}

/// Gives the key of the member that has a guard's, target's or fixture's `id`, or 0 if the id is
/// not a member's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_member_key(
    world: *const WorldHandle,
    id: u64,
    key: *mut u64,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        read_scene(world, error, |_, members| {
            write("key", key, || Ok(members.key_of(id)))
        })
    }
}

/// Gives the id of the member that has a `key`, or 0 if it is not in the world. After a restore, this
/// finds what was saved for a member before it is described again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_member_id(
    world: *const WorldHandle,
    key: u64,
    id: *mut u64,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        read_scene(world, error, |_, members| {
            write("id", id, || Ok(members.id_of(key)))
        })
    }
}

/// Takes the oldest problem that a sync call found, such as a property out of range. The status of
/// `problem` is HUNCH_STATUS_OK if there are none left. `key` gets the key of the member at fault,
/// or 0 for the world or a squad. A property that stays wrong is reported only once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_take_problem(
    world: *mut WorldHandle,
    key: *mut u64,
    problem: *mut ErrorReport,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_scene(world, error, |_, members| {
            write("key", key, || {
                let mut culprit = 0;
                write("problem", problem, || {
                    let Some((key, refusal)) = members.take_problem() else {
                        return Ok(Failure(Status::Ok, String::new()).into());
                    };
                    culprit = key;
                    Ok(Failure::from(refusal).into())
                })?;
                Ok(culprit)
            })
        })
    }
}

/// Gives each member the name by which a save will know it, such as its object's path in the scene.
/// Call it with every member before hunch_world_save and before hunch_restore_members.
///
/// `names` is UTF-8 that holds one name for each key, each ended by a zero byte. Members with the
/// same name are told apart by their order here, so use the same order in every run of the game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_name_members(
    world: *mut WorldHandle,
    keys: *const u64,
    key_count: u32,
    names: *const u8,
    names_length: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_scene(world, error, |world, members| {
            let keys = array("keys", keys, key_count as usize, MAX_NODES)?;
            let names = text("names", names, names_length)?.split_terminator('\0');
            if names.clone().count() != keys.len() {
                return Err(invalid("names", "must hold one name for each key").into());
            }
            Ok(members.set_names(world, &Vec::from_iter(keys.iter().copied().zip(names)))?)
        })
    }
}

/// Restores a world as hunch_world_restore does, and also gives each member the id that was saved
/// under its name. Describe every member again afterwards.
///
/// Members that the save does not know begin afresh, and saved members that are no longer there are
/// removed. Guards keep the routines that they were saved with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_restore_members(
    world: *mut WorldHandle,
    bytes: *const u8,
    byte_count: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_scene(world, error, |world, members| {
            Ok(members.restore(world, super::pointers::bytes(bytes, byte_count)?)?)
        })
    }
}
