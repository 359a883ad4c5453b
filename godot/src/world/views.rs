//! What a game needs in order to draw and animate a guard.

use godot::prelude::*;
use hunch::Stance;

use super::HunchWorld;
use crate::constants::Choice;
use crate::failure::Report;
use crate::records::{HunchPosture, to_id};
use crate::space::convert;

#[godot_api(secondary)]
impl HunchWorld {
    /// How a guard's body and head should be turned after a frame of `seconds`. `heading` is the
    /// way that its body faces now, and `turn_speed` is that of its last posture. Give the result's
    /// `facing` to the next [method set_guard_pose].
    #[func]
    fn get_posture(
        &self,
        guard: i64,
        heading: Vector3,
        turn_speed: f32,
        seconds: f32,
    ) -> Option<Gd<HunchPosture>> {
        self.read(|world| world.posture(to_id(guard), convert(heading), turn_speed, seconds))
            .map(|posture| HunchPosture::of(&posture))
    }

    /// A part of a guard's sight cone, as triangles on the floor. `Hunch.STANCE_CROUCHING` gives
    /// the part where even a crouching target is seen, and `Hunch.STANCE_STANDING` the part where
    /// crouching hides it. `light` is the light on the target, from 0 to 1.
    #[func]
    fn get_sight_cone(
        &self,
        guard: i64,
        stance: i32,
        #[opt(default = 0_i64)] target: i64,
        #[opt(default = 1.0)] light: f32,
    ) -> PackedVector3Array {
        let mut corners = PackedVector3Array::new();
        if let Some(stance) = Stance::choose("stance", stance).logged() {
            self.read(|world| {
                world.sight_cone(to_id(guard), to_id(target), light, |vertex| {
                    if vertex.stance == stance {
                        corners.push(convert::<Vector3>(vertex.position));
                    }
                })
            });
        }
        corners
    }
}
