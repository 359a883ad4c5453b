//! Doors, lights, areas, hiding spots and evidence, by id.

use godot::global::Error;
use godot::prelude::*;
use hunch::{AreaKind, DoorState, Volume};

use super::HunchWorld;
use crate::constants::{Choice, Hunch};
use crate::failure::{Outcome, Report};
use crate::records::to_id;
use crate::space::convert;

fn volume(centre: Vector3, size: Vector3, yaw: f32) -> Volume {
    // Godot turns the other way about Y. Negating a zero would give -0, which would change the
    // state's hash, so the yaw is subtracted from 0 instead.
    Volume {
        centre: convert(centre),
        size: convert(size),
        yaw: 0.0 - yaw,
    }
}

/// The kind of area that one of `Hunch.AREA_*` stands for. It is `None` for a blocker, which
/// scripts see as one more kind of area.
pub fn area_kind(kind: i32) -> Outcome<Option<AreaKind>> {
    match kind {
        Hunch::AREA_BLOCKER => Ok(None),
        _ => AreaKind::choose("kind", kind).map(Some),
    }
}

#[godot_api(secondary)]
impl HunchWorld {
    /// Adds a door, as a box that fills its doorway, turned `yaw` radians about Y. `state` is one
    /// of `Hunch.DOOR_*`.
    #[func]
    fn add_door(&self, centre: Vector3, size: Vector3, yaw: f32, state: i32) -> i64 {
        let volume = volume(centre, size, yaw);
        let state = DoorState::choose("state", state).logged();
        state.map_or(0, |state| self.add(|world| world.add_door(&volume, state)))
    }

    /// Adds a box of light or shadow, from 0 (pitch dark) to 1.
    #[func]
    fn add_light(&self, centre: Vector3, size: Vector3, yaw: f32, brightness: f32) -> i64 {
        self.add(|world| world.add_light(&volume(centre, size, yaw), brightness))
    }

    /// Adds a box of one of the kinds `Hunch.AREA_*`.
    #[func]
    fn add_area(&self, centre: Vector3, size: Vector3, yaw: f32, kind: i32) -> i64 {
        let volume = volume(centre, size, yaw);
        area_kind(kind).logged().map_or(0, |kind| match kind {
            Some(kind) => self.add(|world| world.add_area(&volume, kind)),
            None => self.add(|world| world.add_blocker(&volume)),
        })
    }

    /// Adds a locker or the like.
    #[func]
    fn add_hiding_spot(&self, position: Vector3) -> i64 {
        self.add(|world| world.add_hiding_spot(convert(position)))
    }

    /// Adds a body or the like. `tag` comes back in the event.
    #[func]
    fn add_evidence(&self, position: Vector3, #[opt(default = 0_u32)] tag: u32) -> i64 {
        self.add(|world| world.add_evidence(convert(position), tag))
    }

    /// Gives a door one of the states `Hunch.DOOR_*`.
    #[func]
    fn set_door(&self, door: i64, state: i32) -> Error {
        self.run_with(DoorState::choose("state", state), |world, state| {
            world.set_door(to_id(door), state)
        })
    }

    /// Dims or brightens a light.
    #[func]
    fn set_light(&self, light: i64, brightness: f32) -> Error {
        self.run(|world| world.set_light(to_id(light), brightness))
    }

    /// Switches a door, light, area, hiding spot or piece of evidence on or off.
    #[func]
    fn set_fixture_enabled(&self, fixture: i64, enabled: bool) -> Error {
        self.run(|world| world.set_fixture_enabled(to_id(fixture), enabled))
    }

    /// Gives one of those a new box. A hiding spot or a piece of evidence takes only its centre.
    #[func]
    fn move_fixture(&self, fixture: i64, centre: Vector3, size: Vector3, yaw: f32) -> Error {
        self.run(|world| world.move_fixture(to_id(fixture), &volume(centre, size, yaw)))
    }

    /// Removes one of those.
    #[func]
    fn remove_fixture(&self, fixture: i64) -> Error {
        self.run(|world| world.remove_fixture(to_id(fixture)))
    }

    /// The light, from 0 to 1, on someone whose feet are at a place.
    #[func]
    fn get_light_at(&self, position: Vector3) -> f32 {
        self.read(|world| world.light_at(convert(position)))
            .unwrap_or(0.0)
    }
}
