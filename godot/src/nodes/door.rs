//! Doors.

use godot::prelude::*;
use hunch::{DoorState, FixtureKind, FixtureSetup, Volume};

use super::fixtures::{has_no_size, sync_fixture};
use super::{Lines, Moment, Part, lacks_world, shapes};
use crate::constants::Choice;
use crate::failure::{Outcome, Report};
use crate::space::{Point, Space, Spatial};
use crate::stage::{self, Member, Membership, Stage};

const SWINGS: &str =
    "This would move with its parent. Leave it in the doorway, and make the leaf its child.";

/// The box of a node that is a door.
pub fn volume_of(node: &Gd<Node>, space: &Space) -> Option<Volume> {
    let size = node.get("size");
    let size = size
        .try_to()
        .map(Vector3::to_vec3)
        .or(size.try_to().map(Vector2::to_vec3));
    Some(space.volume_of(&Spatial::of(node)?, size.ok()?))
}

macro_rules! door {
    ($Class:ident, $Base:ident, $Vector:ident, $size:expr, $unit:literal) => {
        /// A door, as a box that fills its doorway.
        ///
        /// Make the leaf its child, and swing that when [signal state_changed] says so. A leaf that
        /// is its child, or stands within its box, is not baked as a wall. Bake your navmesh with
        /// the doorway open.
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Class {
            /// The whole extent of its box, around its origin.
            #[export]
            #[var(set, hint = NONE, hint_string = $unit)]
            #[init(val = $size)]
            size: $Vector,
            /// One of `Hunch.DOOR_*`. Closed, it stops sight and halves sound. Locked, only a
            /// guard who has one of its [member keys] can pass.
            #[export(enum = (Open, Closed, Locked))]
            #[var(set)]
            #[init(val = DoorState::Closed as i32)]
            state: i32,
            /// Whether it opens by itself for a guard who is about to walk through.
            #[export]
            #[init(val = true)]
            opens_for_guards: bool,
            /// Whether it shuts by itself behind a guard, and locks again if it was locked. It does
            /// so only if [member opens_for_guards] is on too.
            #[export]
            #[init(val = true)]
            shuts_for_guards: bool,
            /// Whether guards notice when it is not as it was when this was turned on, and go to put
            /// it right.
            #[export]
            #[var(set)]
            watched: bool,
            /// The keys that fit it. While it is locked, it admits the guards whose profile's `keys`
            /// have any of them.
            #[export(flags = (
                Bit1 = 1, Bit2 = 2, Bit3 = 4, Bit4 = 8, Bit5 = 16, Bit6 = 32, Bit7 = 64, Bit8 = 128,
                Bit9 = 256, Bit10 = 512, Bit11 = 1024, Bit12 = 2048, Bit13 = 4096, Bit14 = 8192,
                Bit15 = 16384, Bit16 = 32768
            ))]
            #[var(set)]
            keys: u32,
            membership: Membership,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// [member state] has changed. This comes at the end of the frame.
            #[signal]
            fn state_changed(state: i32);
            /// A guard wants it open, most often to walk through. If it is locked, that guard has a
            /// key. This comes every physics frame until it opens.
            #[signal]
            fn open_requested(guard: Gd<$Base>);
            /// A guard wants it to have `state`, which is Closed or Locked. This comes every physics
            /// frame until it has, or the guard gives up.
            #[signal]
            fn shut_requested(guard: Gd<$Base>, state: i32);
            /// It is [member watched], and a guard has seen that it is not as it should be.
            #[signal]
            fn noticed(guard: Gd<$Base>);

            #[func]
            fn set_watched(&mut self, watched: bool) {
                self.watched = watched;
                self.membership.touch();
            }

            #[func]
            fn set_keys(&mut self, keys: u32) {
                self.keys = keys;
                self.membership.touch();
            }

            #[func]
            fn set_size(&mut self, size: $Vector) {
                self.size = size;
                self.membership.touch();
            }

            #[func]
            fn set_state(&mut self, state: i32) {
                self.membership.touch();
                let is_valid = DoorState::choose("state", state).logged().is_some();
                if is_valid
                    && std::mem::replace(&mut self.state, state) != state
                    && self.base().is_inside_tree()
                {
                    // The signal is deferred because the door is bound here, and a handler could
                    // not free it.
                    self.base_mut()
                        .call_deferred("emit_signal", vslice!["state_changed", state]);
                }
            }
        }

        #[godot_dyn]
        impl Member for $Class {
            fn membership(&mut self) -> &mut Membership {
                &mut self.membership
            }

            fn sync(&mut self, stage: &mut Stage) -> Outcome {
                let setup = FixtureSetup {
                    kind: FixtureKind::Door,
                    door_state: DoorState::choose("state", self.state)?,
                    is_watched: self.watched.into(),
                    keys: self.keys,
                    ..FixtureSetup::default()
                };
                sync_fixture(stage, &self.membership, self.size.to_vec3(), setup)
            }
        }

        #[godot_dyn]
        impl Part for $Class {
            fn notice(&mut self, this: Gd<Node>, moment: Moment) {
                stage::notice(self, this, moment);
            }

            fn outline(&self, node: &Spatial, space: &Space) -> (Color, Lines) {
                (
                    Color::from_rgb(0.95, 0.55, 0.3),
                    shapes::cuboid(&space.volume_of(node, self.size.to_vec3())),
                )
            }

            fn warnings(&self, node: &Spatial) -> Vec<String> {
                let swings = node.node().get_parent().is_some_and(|parent| {
                    ["AnimatableBody", "RigidBody"]
                        .iter()
                        .any(|class| parent.is_class(&format!("{class}{}", node.suffix())))
                });
                let swings = swings.then(|| SWINGS.into());
                [
                    lacks_world(node),
                    has_no_size(self.size.to_vec3(), node),
                    swings,
                ]
                .into_iter()
                .flatten()
                .collect()
            }
        }

        lifecycle!($Class, $Base);
    };
}

door!(
    HunchDoor2D,
    Node2D,
    Vector2,
    Vector2::new(64.0, 8.0),
    "suffix:px"
);
door!(
    HunchDoor3D,
    Node3D,
    Vector3,
    Vector3::new(1.6, 2.4, 0.2),
    "suffix:m"
);
