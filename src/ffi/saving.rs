//! Exports that save, restore and record a world.

use super::call::{ErrorReport, Status, WorldHandle, call, read_world, with_world};
use super::pointers::{Buffer, required, text, write};

/// # 7. Saving and recording
///
/// Copies the whole world except its level, as versioned and checksummed bytes.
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
    unsafe {
        read_world(world, error, |world| {
            let snapshot = world.snapshot();
            if let Some(room) = buffer.claim(snapshot.size())? {
                snapshot.write_to(room);
            }
            Ok(())
        })
    }
}

/// A checksum of all that hunch_world_save would give. It takes as long as a save. Worlds that have
/// had the same calls have the same checksum, on any platform. It fits an int64_t.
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
/// With the same level and the same release of Hunch, the world goes on bit for bit as the saved
/// one would have. On any other level it is carried over as by hunch_world_set_level. Bytes that
/// are damaged or come from a newer release are refused.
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

/// Names a squad, guard, target or fixture, in UTF-8, or with an empty name removes its name. Names
/// are saved, so hunch_find_id gives the id again after a restore.
///
/// The id 0 stands for the world itself, whose name could say, for example, which level a save
/// belongs to. No two things may have the same name, and none may be longer than HUNCH_MAX_NAME
/// bytes.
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

/// Copies the name of a squad, guard, target or fixture, or with 0 of the world. It has no closing
/// zero.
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
/// HUNCH_FOREVER). 0 stops, and forgets the recording. A world with no level begins to record once
/// it has one.
///
/// A recording grows by about 3 KB a second for each guard, and keeps at most two stretches of
/// 128 MB. Starting to record takes as long as a save. Steps then allocate memory, and each time that
/// `seconds` have passed, one call copies the world's beliefs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_world_record(
    world: *mut WorldHandle,
    seconds: f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.record(seconds)?)) }
}

/// Copies the recording so far, with its level, as a file for the `replay` command. Recording goes
/// on. This still works after HUNCH_STATUS_PANIC, so send the file with your bug report.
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
