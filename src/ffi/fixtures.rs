//! Exports that put things in a level, and change them.

use std::mem::MaybeUninit;

use glam::Vec3;

use super::call::{ErrorReport, Status, WorldHandle, call, read_world, with_world};
use super::pointers::{choice, optional, read_def, required, write, write_sized};
use crate::{AreaKind, DoorState, FixtureId, GuardId, LampDef, ScreenDef, Volume};

/// # 3. Fixtures: doors, lights and the rest
///
/// Adds a door, as a box that fills its doorway. Hunch finds the links and sight lines that cross
/// the box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_add_door(
    world: *mut WorldHandle,
    volume: *const Volume,
    state: MaybeUninit<DoorState>,
    fixture: *mut FixtureId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            write("fixture", fixture, || {
                Ok(world.add_door(required("volume", volume)?, choice("state", state)?)?)
            })
        })
    }
}

/// Adds a box that nobody can walk into while it is enabled. It stops neither sight nor sound.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_add_blocker(
    world: *mut WorldHandle,
    volume: *const Volume,
    fixture: *mut FixtureId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            write("fixture", fixture, || {
                Ok(world.add_blocker(required("volume", volume)?)?)
            })
        })
    }
}

/// Adds a box of light or shadow, from 0 (pitch dark) to 1. Where enabled ones overlap, the
/// smallest counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_add_light(
    world: *mut WorldHandle,
    volume: *const Volume,
    brightness: f32,
    fixture: *mut FixtureId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            write("fixture", fixture, || {
                Ok(world.add_light(required("volume", volume)?, brightness)?)
            })
        })
    }
}

/// Fills `def` with the defaults. `size` is sizeof(HunchLampDef).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_lamp_def_init(
    def: *mut LampDef,
    size: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe { call(error, || write_sized("def", def, size, &LampDef::default())) }
}

/// Adds a point or spot light. Its light adds to the rest, and is stopped by walls and shut doors
/// and dimmed by screens. A `direction` of zero or NULL points straight down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_add_lamp(
    world: *mut WorldHandle,
    position: *const Vec3,
    direction: *const Vec3,
    def: *const LampDef,
    fixture: *mut FixtureId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            let (position, def) = (*required("position", position)?, read_def(def)?);
            write("fixture", fixture, || {
                Ok(world.add_lamp(position, optional("direction", direction)?, &def)?)
            })
        })
    }
}

/// Changes a lamp's range, brightness or cone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_lamp_def(
    world: *mut WorldHandle,
    lamp: FixtureId,
    def: *const LampDef,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.set_lamp_def(lamp, &read_def(def)?)?)
        })
    }
}

/// Moves and turns a lamp, which is cheap enough for every frame. A `direction` of zero or NULL
/// keeps the last one. A lamp that a guard carries stays with the guard.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_lamp_pose(
    world: *mut WorldHandle,
    lamp: FixtureId,
    position: *const Vec3,
    direction: *const Vec3,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            let position = *required("position", position)?;
            Ok(world.set_lamp_pose(lamp, position, optional("direction", direction)?)?)
        })
    }
}

/// Has a guard or a camera carry a lamp, which then shines from its eyes the way that it faces. With
/// a `guard` of 0, or when the guard is removed, the lamp stays where it last was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_lamp_carrier(
    world: *mut WorldHandle,
    lamp: FixtureId,
    guard: GuardId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.set_lamp_carrier(lamp, guard)?)
        })
    }
}

/// Fills `def` with the defaults. `size` is sizeof(HunchScreenDef).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_screen_def_init(
    def: *mut ScreenDef,
    size: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            write_sized("def", def, size, &ScreenDef::default())
        })
    }
}

/// Adds a box that dims sight and lamplight, and may stop walkers and muffle sound: smoke, tall
/// grass, glass, or a wall that can be blown up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_add_screen(
    world: *mut WorldHandle,
    volume: *const Volume,
    def: *const ScreenDef,
    fixture: *mut FixtureId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            let (volume, def) = (required("volume", volume)?, read_def(def)?);
            write("fixture", fixture, || Ok(world.add_screen(volume, &def)?))
        })
    }
}

/// Changes what a screen does to sight, walkers and sound.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_screen_def(
    world: *mut WorldHandle,
    screen: FixtureId,
    def: *const ScreenDef,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.set_screen_def(screen, &read_def(def)?)?)
        })
    }
}

/// Adds a box that sets where a guard may go, where a target is safe, or where it trespasses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_add_area(
    world: *mut WorldHandle,
    volume: *const Volume,
    kind: MaybeUninit<AreaKind>,
    fixture: *mut FixtureId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            write("fixture", fixture, || {
                Ok(world.add_area(required("volume", volume)?, choice("kind", kind)?)?)
            })
        })
    }
}

/// Adds a locker or the like, which guards check from the nearest node. A target counts as inside
/// if its stance is hidden and it is within 1.5 m.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_add_hiding_spot(
    world: *mut WorldHandle,
    position: *const Vec3,
    fixture: *mut FixtureId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            write("fixture", fixture, || {
                Ok(world.add_hiding_spot(*required("position", position)?)?)
            })
        })
    }
}

/// Adds evidence, such as a body. The first guard of each squad to see it starts a search from
/// there. `tag` comes back in that guard's event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_add_evidence(
    world: *mut WorldHandle,
    position: *const Vec3,
    tag: u32,
    fixture: *mut FixtureId,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            write("fixture", fixture, || {
                Ok(world.add_evidence(*required("position", position)?, tag)?)
            })
        })
    }
}

/// Opens, closes or locks a door.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_door(
    world: *mut WorldHandle,
    door: FixtureId,
    state: MaybeUninit<DoorState>,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.set_door(door, choice("state", state)?)?)
        })
    }
}

/// Says which keys fit a door, as bits from 0 to 65535. While it is locked, it admits the guards whose
/// `keys` have any of them, and their orders ask for it as for a closed door.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_door_keys(
    world: *mut WorldHandle,
    door: FixtureId,
    keys: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.set_door_keys(door, keys)?)) }
}

/// Has guards keep an eye on a door, a lamp, a light box or a prize's marker, or with 0 stops that.
///
/// They then take it as a clue if the door is not as it is now, if the light is out, or if the marker is
/// switched off or removed. Their orders ask for the door or the light to be put right.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_fixture_watched(
    world: *mut WorldHandle,
    fixture: FixtureId,
    is_watched: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.set_fixture_watched(fixture, is_watched != 0)?)
        })
    }
}

/// Dims or brightens a light box, from 0 (pitch dark) to 1, or a lamp, from 0 to 10.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_light(
    world: *mut WorldHandle,
    light: FixtureId,
    brightness: f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(
            world,
            error,
            |world| Ok(world.set_light(light, brightness)?),
        )
    }
}

/// Switches a fixture on, or with 0 off. One that is off has no effect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_set_fixture_enabled(
    world: *mut WorldHandle,
    fixture: FixtureId,
    enabled: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.set_fixture_enabled(fixture, enabled != 0)?)
        })
    }
}

/// Gives a fixture a new box. A hiding spot, a lamp, a marker or evidence takes only its centre.
///
/// A move of up to 5 mm is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_move_fixture(
    world: *mut WorldHandle,
    fixture: FixtureId,
    volume: *const Volume,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_world(world, error, |world| {
            Ok(world.move_fixture(fixture, required("volume", volume)?)?)
        })
    }
}

/// Removes a fixture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_remove_fixture(
    world: *mut WorldHandle,
    fixture: FixtureId,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_world(world, error, |world| Ok(world.remove_fixture(fixture)?)) }
}

/// The light, from 0 to 1, on someone whose feet are at `position`. It suits a visibility indicator
/// on the HUD.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_get_light_at(
    world: *const WorldHandle,
    position: *const Vec3,
    light: *mut f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        read_world(world, error, |world| {
            write("light", light, || {
                Ok(world.light_at(*required("position", position)?)?)
            })
        })
    }
}
