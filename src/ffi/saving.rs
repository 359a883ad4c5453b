//! Exports that save and restore a world.

use super::call::{ErrorReport, LevelHandle, Status, WorldHandle, with_world};
use super::pointers::{Buffer, required, write};

/// # 7. Saving
///
/// Copies the whole world but its level, as versioned and checksummed bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_save(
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
    unsafe { with_world(world, error, |world| buffer.fill(&world.save())) }
}

/// A checksum of all that hunch_save would give, and as slow. Worlds that have had the same calls
/// have the same one, on any platform. It fits an int64_t.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_state_hash(
    world: *const WorldHandle,
    hash: *mut u64,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            write("hash", hash, || Ok(world.state_hash()))
        })
    }
}

/// Replaces all that is in a world with a saved one, whose ids all work again.
///
/// On the level that it was saved on, it goes on bit for bit as it would have. On any other it is
/// carried over as by hunch_set_level. Bytes that are damaged or newer are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_restore(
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

/// Moves a world to another level, such as a patched one or one with a wing streamed in.
///
/// Guards, targets, fixtures and awareness stay as they are, belief moves to the nearest nodes, and
/// guards make new plans. Every id keeps working.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_level(
    world: *mut WorldHandle,
    level: *const LevelHandle,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            world.set_level(required("level", level)?.0.clone());
            Ok(())
        })
    }
}
