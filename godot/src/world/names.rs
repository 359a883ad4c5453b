//! The game's own names for things, by which it finds their ids again after loading a save.

use godot::global::Error;
use godot::prelude::*;

use super::HunchWorld;
use crate::records::{to_id, to_int};

#[godot_api(secondary)]
impl HunchWorld {
    /// Names a squad, guard, target or fixture, or with an empty name removes its name. No two
    /// things may have the same one. Names are saved, so [method find_id] works after
    /// [method restore].
    #[func]
    fn set_name(&self, id: i64, name: GString) -> Error {
        self.run(|world| world.set_name(to_id::<u64>(id), &name.to_string()))
    }

    /// The name of a squad, guard, target or fixture, which is empty if it has none.
    #[func]
    fn get_name(&self, id: i64) -> GString {
        self.read(|world| world.name(to_id::<u64>(id)).map(GString::from))
            .unwrap_or_default()
    }

    /// The id of whatever has a name, or 0 if nothing has.
    #[func]
    fn find_id(&self, name: GString) -> i64 {
        let id = self.read(|world| Ok(world.find(&name.to_string())));
        id.flatten().map_or(0, to_int)
    }

    /// The id of every squad.
    #[func]
    fn get_squads(&self) -> PackedInt64Array {
        self.read(|world| Ok(world.squads().map(to_int).collect()))
            .unwrap_or_default()
    }
}
