//! Points that name rooms and openings, or mark exits, prizes and alarms.

use godot::prelude::*;
use hunch::{MarkerKind, MarkerSetup};

use super::{Lines, Moment, Part, shapes};
use crate::constants::Choice;
use crate::failure::Outcome;
use crate::space::{Space, Spatial};
use crate::stage::{self, Member, Membership, Stage};

macro_rules! marker {
    ($Class:ident, $Base:ident) => {
        /// A point that names a room or an opening, or marks an exit, a prize or an alarm.
        ///
        /// Put it on the floor or above it. It holds after a new bake, since it goes by its place.
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Class {
            /// One of `Hunch.MARKER_*`. It names its room, or that room's nearest opening. Or guards
            /// expect a target to make for it, and hold the way if it is an exit. Or civilians run to
            /// it to sound the alarm.
            #[export(enum = (Room, Opening, Exit, Prize, Alarm))]
            #[var(set)]
            kind: i32,
            /// The name that it gives, such as "the hall". Several markers may share one.
            #[export]
            #[var(set)]
            label: GString,
            /// Whether it has any effect. Switch a prize off once it has been taken.
            #[export]
            #[var(set)]
            #[init(val = true)]
            enabled: bool,
            /// Whether guards notice that a prize has gone, once this is disabled or freed.
            #[export]
            #[var(set)]
            watched: bool,
            membership: Membership,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// It is a [member watched] prize, and a guard has seen that it has gone.
            #[signal]
            fn noticed(guard: Gd<$Base>);
            /// It is an alarm, and a civilian has sounded it.
            #[signal]
            fn sounded(civilian: Gd<$Base>);

            #[func]
            fn set_watched(&mut self, watched: bool) {
                self.watched = watched;
                self.membership.touch();
            }

            #[func]
            fn set_kind(&mut self, kind: i32) {
                self.kind = kind;
                self.membership.touch();
            }

            #[func]
            fn set_label(&mut self, label: GString) {
                self.label = label;
                self.membership.touch();
            }

            #[func]
            fn set_enabled(&mut self, enabled: bool) {
                self.enabled = enabled;
                self.membership.touch();
            }
        }

        #[godot_dyn]
        impl Member for $Class {
            fn membership(&mut self) -> &mut Membership {
                &mut self.membership
            }

            fn sync(&mut self, stage: &mut Stage) -> Outcome {
                let node = self.membership.spatial();
                node.follow_moves();
                let setup = MarkerSetup {
                    kind: MarkerKind::choose("kind", self.kind)?,
                    position: stage.settings.space.pose_of(node).0,
                    is_disabled: (!self.enabled).into(),
                    is_watched: self.watched.into(),
                    ..MarkerSetup::default()
                };
                let (key, name) = (self.membership.key, self.label.to_string());
                stage.sync(|members, world| {
                    (members.sync_marker(world, key, &setup, &name)).map(drop)
                })
            }
        }

        #[godot_dyn]
        impl Part for $Class {
            fn notice(&mut self, this: Gd<Node>, moment: Moment) {
                stage::notice(self, this, moment);
            }

            fn outline(&self, node: &Spatial, space: &Space) -> (Color, Lines) {
                let lines = shapes::marker(space.pose_of(node).0, 0.35);
                (Color::from_rgb(0.5, 0.9, 0.6), lines)
            }
        }

        lifecycle!($Class, $Base);
    };
}

marker!(HunchMarker2D, Node2D);
marker!(HunchMarker3D, Node3D);
