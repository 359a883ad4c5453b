//! Markers, the names of rooms and openings, and belief by room.

use godot::global::Error;
use godot::prelude::*;
use hunch::MarkerKind;

use super::HunchWorld;
use crate::constants::Choice;
use crate::failure::Report;
use crate::records::to_id;
use crate::space::convert;

#[godot_api(secondary)]
impl HunchWorld {
    /// Adds a point that names a room or an opening, or marks an exit, a prize or an alarm. `kind` is
    /// one of `Hunch.MARKER_*`.
    #[func]
    fn add_marker(&self, position: Vector3, kind: i32, #[opt(default = "")] name: GString) -> i64 {
        let kind = MarkerKind::choose("kind", kind).logged();
        kind.map_or(0, |kind| {
            self.add(|world| world.add_marker(convert(position), kind, &name.to_string()))
        })
    }

    /// Changes the name that a marker gives.
    #[func]
    fn set_marker_name(&self, marker: i64, name: GString) -> Error {
        self.run(|world| world.set_marker_name(to_id(marker), &name.to_string()))
    }

    /// The index in [method HunchLevel.get_rooms] of the room that holds a place, or -1 on an error.
    #[func]
    fn get_room_at(&self, position: Vector3) -> i64 {
        self.read(|world| world.level().room_at(convert(position)))
            .map_or(-1, i64::from)
    }

    /// The name that a marker gives to a room, which is empty if there is none.
    #[func]
    fn get_room_name(&self, room: u32) -> GString {
        self.read(|world| world.room_name(room).map(GString::from))
            .unwrap_or_default()
    }

    /// The name that a marker gives to one of [method HunchLevel.get_openings], which is empty if
    /// there is none.
    #[func]
    fn get_opening_name(&self, opening: u32) -> GString {
        self.read(|world| world.opening_name(opening).map(GString::from))
            .unwrap_or_default()
    }

    /// [method get_belief] with a value for each room, and not for each node.
    #[func]
    fn get_room_belief(
        &self,
        squad: i64,
        #[opt(default = 0_i64)] target: i64,
    ) -> PackedFloat32Array {
        self.read(|world| world.room_belief(to_id(squad), to_id(target)))
            .unwrap_or_default()
            .into()
    }

    /// A squad's probability that a target is in the room, or the rooms, with this name.
    #[func]
    fn get_belief_in_room(
        &self,
        squad: i64,
        name: GString,
        #[opt(default = 0_i64)] target: i64,
    ) -> f32 {
        self.read(|world| world.belief_in_room(to_id(squad), to_id(target), &name.to_string()))
            .unwrap_or(0.0)
    }
}
