//! Exports that save, restore and record a world.

use super::call::{ErrorReport, Status, WorldHandle, call, read_world, with_world};
use super::pointers::{Buffer, required, text, write};

/// # 7. Saving and recording
///
/// Copies the whole world but its level, as versioned and checksummed bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_world_save(
    world: *const WorldHandle,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "bytes",
        start: bytes,
        capacity,
        count,
    };
    unsafe { read_world(world, error, |world| buffer.fill(&world.save())) }
}

/// A checksum of all that hunch_world_save would give, and as slow. Worlds that have had the same calls
/// have the same one, on any platform. It fits an int64_t.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_world_state_hash(
    world: *const WorldHandle,
    hash: *mut u64,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        read_world(world, error, |world| {
            write("hash", hash, || Ok(world.state_hash()))
        })
    }
}

/// Replaces all that is in a world with a saved one, whose ids and names all work again.
///
/// On the level and in the release that it was saved on, it goes on bit for bit as it would have. On any
/// other level it is carried over as by hunch_world_set_level. Bytes that are damaged or newer are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_world_restore(
    world: *mut WorldHandle,
    bytes: *const u8,
    byte_count: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            let bytes = super::pointers::bytes(bytes, byte_count)?;
            Ok(world.restore(bytes)?)
        })
    }
}

/// Names a squad, guard, target or fixture, in UTF-8, or with an empty name removes its name. Names are
/// saved, so hunch_find_id gives the id again after a restore.
///
/// The id 0 names the world itself, for example after the level that a save belongs to.
/// No two things may have the same name, and none may be longer than HUNCH_MAX_NAME bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_name(
    world: *mut WorldHandle,
    id: u64,
    name: *const u8,
    name_length: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.set_name(id, text("name", name, name_length)?)?)
        })
    }
}

/// Copies the name of a squad, guard, target or fixture, or with 0 of the world. It has no closing zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_name(
    world: *const WorldHandle,
    id: u64,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "bytes",
        start: bytes,
        capacity,
        count,
    };
    unsafe {
        read_world(world, error, |world| {
            buffer.fill(world.name(id)?.as_bytes())
        })
    }
}

/// Gives the id that has a name, or 0 if none has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_find_id(
    world: *const WorldHandle,
    name: *const u8,
    name_length: u32,
    id: *mut u64,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        read_world(world, error, |world| {
            let name = text("name", name, name_length)?;
            write("id", id, || Ok(world.find(name).unwrap_or(0)))
        })
    }
}

/// Records every call on a world from now on, and keeps at least the last `seconds` of play (0 to
/// HUNCH_FOREVER). 0 stops, and forgets the recording. A world with no level begins once it has one.
///
/// It takes about 3 KB a second for each guard, and keeps no more than twice 128 MB. Steps allocate
/// meanwhile, and once in every `seconds` a call costs as much as a save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_world_record(
    world: *mut WorldHandle,
    seconds: f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.record(seconds)?)) }
}

/// Copies the recording so far, with its level, as a file for the `replay` command. Recording goes
/// on. After HUNCH_STATUS_PANIC, this is the bug report.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_world_save_recording(
    world: *const WorldHandle,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "bytes",
        start: bytes,
        capacity,
        count,
    };
    unsafe {
        call(error, || {
            let world = &required("world", world)?.0;
            buffer.fill(&world.salvage(|(world, _)| world.save_recording())?)
        })
    }
}
