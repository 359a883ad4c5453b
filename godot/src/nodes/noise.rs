//! Sources of noise.

use godot::global::Error;
use godot::prelude::*;
use hunch::{NoiseKind, Vec3};

use super::{Lines, Moment, Part, shapes};
use crate::constants::Choice;
use crate::failure::Report;
use crate::space::{Space, Spatial};
use crate::stage::{self, Member, Membership, with_id};

macro_rules! noise {
    ($Class:ident, $Base:ident) => {
        /// A source of noise for guards to hear. It plays no sound.
        ///
        /// Call [method make_noise] when the bottle lands or the gun fires. Targets' footsteps and
        /// guards' shouts are made for you.
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Class {
            /// How far off a default guard just hears it in the open, from 0 to 1000 m: about 15
            /// for a bottle and 100 for a shot. Raise it and more guards hear it, more clearly.
            #[export(range = (0.0, 1000.0, 0.1, exp, suffix = "m"))]
            #[init(val = 15.0)]
            range: f32,
            /// One of `Hunch.NOISE_*`. A distraction only makes guards suspicious. Violence and
            /// shouts always alert them, and footsteps do if they are loud.
            #[export(enum = (Footstep, Distraction, Violence, Shout))]
            #[init(val = NoiseKind::Distraction as i32)]
            kind: i32,
            /// Any number of yours. It comes back in the guard's `heard` signal.
            #[export]
            tag: u32,
            membership: Membership,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// Makes the noise once, where the node is now.
            #[func]
            fn make_noise(&mut self) -> Error {
                let (range, kind, tag) = (self.range, self.kind, self.tag);
                let node = self.membership.node.clone();
                with_id(self, |stage, _: u64| {
                    let kind = NoiseKind::choose("kind", kind)?;
                    let place =
                        node.map_or(Vec3::ZERO, |node| stage.settings.space.pose_of(&node).0);
                    stage
                        .world
                        .write(|world| world.make_noise(place, range, kind, tag))
                })
                .status()
            }
        }

        #[godot_dyn]
        impl Member for $Class {
            fn membership(&mut self) -> &mut Membership {
                &mut self.membership
            }
        }

        #[godot_dyn]
        impl Part for $Class {
            fn notice(&mut self, this: Gd<Node>, moment: Moment) {
                stage::notice(self, this, moment);
            }

            fn outline(&self, node: &Spatial, space: &Space) -> (Color, Lines) {
                let place = space.pose_of(node).0;
                (
                    Color::from_rgb(0.4, 0.9, 0.9),
                    [
                        shapes::marker(place, 0.2),
                        shapes::ring(place, self.range, 48),
                    ]
                    .concat(),
                )
            }
        }

        lifecycle!($Class, $Base);
    };
}

noise!(HunchNoise2D, Node2D);
noise!(HunchNoise3D, Node3D);
