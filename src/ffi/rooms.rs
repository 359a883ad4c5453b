//! Exports for rooms, openings and markers.

use std::mem::MaybeUninit;

use glam::Vec3;

use super::call::{
    ErrorReport, LevelHandle, Status, WorldHandle, read_world, with_level, with_world,
};
use super::pointers::{Buffer, choice, required, text, write, write_sized};
use crate::base::error::check_number;
use crate::{FixtureId, MarkerKind, Opening, Room, SquadId, TargetId};

/// Gives one of a level's rooms, which are numbered from 0 up to the summary's `room_count`. The
/// numbers may change at the next bake. `size` is sizeof(HunchRoom).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_room(
    level: *const LevelHandle,
    number: u32,
    room: *mut Room,
    size: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_level(level, error, |level| {
            check_number("room", number, level.rooms().len())?;
            write_sized("room", room, size, &level.rooms()[number as usize])
        })
    }
}

/// Gives one of the ways between a level's rooms, which are numbered from 0 up to the summary's
/// `opening_count`. `size` is sizeof(HunchOpening).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_opening(
    level: *const LevelHandle,
    number: u32,
    opening: *mut Opening,
    size: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_level(level, error, |level| {
            check_number("opening", number, level.openings().len())?;
            write_sized("opening", opening, size, &level.openings()[number as usize])
        })
    }
}

/// Copies the number of each node's room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_node_rooms(
    level: *const LevelHandle,
    rooms: *mut u32,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "rooms",
        start: rooms,
        capacity,
        count,
    };
    unsafe { with_level(level, error, |level| buffer.fill(level.node_rooms())) }
}

/// Gives the number of the room in which someone stands whose feet are at `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_room_at(
    world: *const WorldHandle,
    position: *const Vec3,
    room: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        read_world(world, error, |world| {
            write("room", room, || {
                Ok(world.level().room_at(*required("position", position)?)?)
            })
        })
    }
}

/// Adds a point that names a room or an opening, or marks an exit, a prize or an alarm. `name` is
/// UTF-8 and may be empty, and several markers may share one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_add_marker(
    world: *mut WorldHandle,
    position: *const Vec3,
    kind: MaybeUninit<MarkerKind>,
    name: *const u8,
    name_length: u32,
    fixture: *mut FixtureId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            let (kind, name) = (choice("kind", kind)?, text("name", name, name_length)?);
            write("fixture", fixture, || {
                Ok(world.add_marker(*required("position", position)?, kind, name)?)
            })
        })
    }
}

/// Changes the name that a marker gives.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_marker_name(
    world: *mut WorldHandle,
    marker: FixtureId,
    name: *const u8,
    name_length: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.set_marker_name(marker, text("name", name, name_length)?)?)
        })
    }
}

/// Copies the name that a marker gives to a room, with no closing zero. It is empty if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_room_name(
    world: *const WorldHandle,
    room: u32,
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
            buffer.fill(world.room_name(room)?.as_bytes())
        })
    }
}

/// Copies the name that a marker gives to an opening, with no closing zero. It is empty if there is
/// none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_opening_name(
    world: *const WorldHandle,
    opening: u32,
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
            buffer.fill(world.opening_name(opening)?.as_bytes())
        })
    }
}

/// Copies the squad's belief as hunch_get_belief does, but with a value for each room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_room_belief(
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
    unsafe {
        read_world(world, error, |world| {
            world.check_hunt(squad, target)?;
            let out = buffer.claim(world.level().rooms().len())?;
            Ok(out.map_or(Ok(()), |out| world.read_room_belief(squad, target, out))?)
        })
    }
}

/// Gives the probability that the squad gives to `target` being in the room that has a marker with
/// this name, or in any of them if several rooms have. It fails if none has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_belief_in_room(
    world: *const WorldHandle,
    squad: SquadId,
    target: TargetId,
    name: *const u8,
    name_length: u32,
    chance: *mut f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        read_world(world, error, |world| {
            write("chance", chance, || {
                Ok(world.belief_in_room(squad, target, text("name", name, name_length)?)?)
            })
        })
    }
}
