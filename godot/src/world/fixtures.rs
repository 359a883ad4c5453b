//! Doors, lights, lamps, screens, areas, hiding spots and evidence, by id.

use godot::global::Error;
use godot::prelude::*;
use hunch::{AreaKind, DoorState, LampDef, ScreenDef, Volume};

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

fn lamp_def(range: f32, brightness: f32, cone_angle: f32, softness: f32) -> LampDef {
    LampDef {
        range,
        brightness,
        cone_angle,
        softness,
        ..LampDef::default()
    }
}

fn screen_def(opacity: f32, solid: bool, muffling: bool) -> ScreenDef {
    ScreenDef {
        opacity,
        is_solid: solid.into(),
        is_muffling: muffling.into(),
        ..ScreenDef::default()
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

    /// Adds a point light, or with a `cone_angle` under a whole turn a spot light. The settings are
    /// those of [HunchLamp3D]. A `direction` of zero points straight down.
    #[func]
    fn add_lamp(
        &self,
        position: Vector3,
        #[opt(default = Vector3::ZERO)] direction: Vector3,
        #[opt(default = LampDef::default().range)] range: f32,
        #[opt(default = LampDef::default().brightness)] brightness: f32,
        #[opt(default = LampDef::default().cone_angle)] cone_angle: f32,
        #[opt(default = LampDef::default().softness)] softness: f32,
    ) -> i64 {
        let def = lamp_def(range, brightness, cone_angle, softness);
        self.add(|world| world.add_lamp(convert(position), convert(direction), &def))
    }

    /// Gives a lamp new settings.
    #[func]
    fn set_lamp_def(
        &self,
        lamp: i64,
        #[opt(default = LampDef::default().range)] range: f32,
        #[opt(default = LampDef::default().brightness)] brightness: f32,
        #[opt(default = LampDef::default().cone_angle)] cone_angle: f32,
        #[opt(default = LampDef::default().softness)] softness: f32,
    ) -> Error {
        let def = lamp_def(range, brightness, cone_angle, softness);
        self.run(|world| world.set_lamp_def(to_id(lamp), &def))
    }

    /// Moves and turns a lamp. A `direction` of zero keeps the last one.
    #[func]
    fn set_lamp_pose(
        &self,
        lamp: i64,
        position: Vector3,
        #[opt(default = Vector3::ZERO)] direction: Vector3,
    ) -> Error {
        self.run(|world| world.set_lamp_pose(to_id(lamp), convert(position), convert(direction)))
    }

    /// Has a guard carry a lamp, which then shines from its eyes the way that it faces. With a
    /// `guard` of 0 the lamp stays where it last was.
    #[func]
    fn set_lamp_carrier(&self, lamp: i64, guard: i64) -> Error {
        self.run(|world| world.set_lamp_carrier(to_id(lamp), to_id(guard)))
    }

    /// Adds a box of smoke, grass, glass or the like. The settings are those of [HunchScreen3D].
    #[func]
    fn add_screen(
        &self,
        centre: Vector3,
        size: Vector3,
        yaw: f32,
        opacity: f32,
        #[opt(default = false)] solid: bool,
        #[opt(default = false)] muffling: bool,
    ) -> i64 {
        let def = screen_def(opacity, solid, muffling);
        self.add(|world| world.add_screen(&volume(centre, size, yaw), &def))
    }

    /// Gives a screen new settings.
    #[func]
    fn set_screen_def(
        &self,
        screen: i64,
        opacity: f32,
        #[opt(default = false)] solid: bool,
        #[opt(default = false)] muffling: bool,
    ) -> Error {
        self.run(|world| world.set_screen_def(to_id(screen), &screen_def(opacity, solid, muffling)))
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

    /// Says which keys fit a door, as bits from 0 to 65535. While it is locked, it admits the guards
    /// whose profile's `keys` have any of them.
    #[func]
    fn set_door_keys(&self, door: i64, keys: u32) -> Error {
        self.run(|world| world.set_door_keys(to_id(door), keys))
    }

    /// Has guards notice when a door is not as it is now, a lamp or a light box is out, or a prize's
    /// marker is switched off or removed. Their orders then ask for a door or a light to be put right.
    #[func]
    fn set_fixture_watched(&self, fixture: i64, watched: bool) -> Error {
        self.run(|world| world.set_fixture_watched(to_id(fixture), watched))
    }

    /// Dims or brightens a light box or a lamp.
    #[func]
    fn set_light(&self, light: i64, brightness: f32) -> Error {
        self.run(|world| world.set_light(to_id(light), brightness))
    }

    /// Switches a door, a lamp or any other fixture on or off.
    #[func]
    fn set_fixture_enabled(&self, fixture: i64, enabled: bool) -> Error {
        self.run(|world| world.set_fixture_enabled(to_id(fixture), enabled))
    }

    /// Gives a fixture a new box. A hiding spot, a lamp or evidence takes only its centre.
    #[func]
    fn move_fixture(&self, fixture: i64, centre: Vector3, size: Vector3, yaw: f32) -> Error {
        self.run(|world| world.move_fixture(to_id(fixture), &volume(centre, size, yaw)))
    }

    /// Removes a fixture.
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
