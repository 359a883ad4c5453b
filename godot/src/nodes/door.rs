//! Doors.

use godot::prelude::*;
use hunch::{DoorState, FixtureKind, FixtureSetup, Volume};

use super::fixtures::{has_no_size, sync_fixture};
use super::{Lines, Moment, Part, lacks_world, shapes};
use crate::constants::Choice;
use crate::failure::{Outcome, Report};
use crate::space::{Point, Space, Spatial};
use crate::stage::{self, Deferred, Member, Membership, Stage};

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

/// Tells a closed door that a guard is about to walk through. It then opens, unless a handler has
/// locked it or `opens_for_guards` is off.
pub fn request_opening(mut door: Gd<Node>, guard: Gd<Node>, deferred: &mut Deferred) {
    deferred.signal(&door, "open_requested", vslice![guard]);
    deferred.call(vec![door.clone()], move || {
        let is_closed = door.get("state") == (DoorState::Closed as i32).to_variant();
        if is_closed && door.get("opens_for_guards").booleanize() {
            door.set("state", &(DoorState::Open as i32).to_variant());
        }
    });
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
            /// One of `Hunch.DOOR_*`. Closed, it stops sight and halves sound. Locked, nobody can
            /// pass.
            #[export(enum = (Open, Closed, Locked))]
            #[var(set)]
            #[init(val = DoorState::Closed as i32)]
            state: i32,
            /// Whether it opens by itself for a guard who is about to walk through.
            #[export]
            #[init(val = true)]
            opens_for_guards: bool,
            membership: Membership,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// [member state] has changed. This comes at the end of the frame.
            #[signal]
            fn state_changed(state: i32);
            /// It is closed, and a guard is about to walk through. This comes every physics frame
            /// until it opens.
            #[signal]
            fn open_requested(guard: Gd<$Base>);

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
