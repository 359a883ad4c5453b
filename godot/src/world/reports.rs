//! What a game with its own perception tells a squad.

use godot::global::Error;
use godot::prelude::*;

use super::HunchWorld;
use crate::records::to_id;
use crate::space::convert;

#[godot_api(secondary)]
impl HunchWorld {
    /// The squad sees a target. Report it every frame while it is in view: the search begins when
    /// the reports stop.
    #[func]
    fn report_sighting(
        &self,
        squad: i64,
        target: i64,
        position: Vector3,
        #[opt(default = Vector3::ZERO)] velocity: Vector3,
    ) -> Error {
        self.run(|world| {
            world.report_sighting(
                to_id(squad),
                to_id(target),
                convert(position),
                convert(velocity),
            )
        })
    }

    /// The squad heard something, give or take `radius` metres. `trust`, from 0 to 1, is the chance
    /// that a target made it.
    #[func]
    fn report_heard(&self, squad: i64, position: Vector3, radius: f32, trust: f32) -> Error {
        self.run(|world| world.report_heard(to_id(squad), convert(position), radius, trust))
    }

    /// The squad looked at some of the level's nodes and saw nobody, though it had `chance` of
    /// seeing anyone who was there.
    #[func]
    fn report_empty(
        &self,
        squad: i64,
        nodes: PackedInt32Array,
        #[opt(default = 1.0)] chance: f32,
    ) -> Error {
        let nodes: Vec<u32> = nodes.as_slice().iter().map(|&node| node as u32).collect();
        self.run(|world| world.report_empty(to_id(squad), &nodes, chance))
    }

    /// [method report_empty] for every node in a guard's zones.
    #[func]
    fn report_view_empty(&self, guard: i64, #[opt(default = 1.0)] chance: f32) -> Error {
        self.run(|world| world.report_view_empty(to_id(guard), chance))
    }
}
