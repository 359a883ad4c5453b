//! Whoever is hunted.

use godot::prelude::*;
use hunch::{Stance, TargetDef, TargetId, Vec3};

use super::{Lines, Moment, Part, body, lacks_world, shapes};
use crate::constants::Choice;
use crate::failure::Outcome;
use crate::space::{Space, Spatial};
use crate::stage::{self, Member, Role, Seat, Sent, Stage, with_id};

macro_rules! target {
    ($Class:ident, $Base:ident) => {
        /// Someone whom guards hunt, such as the player.
        ///
        /// Make it a child of the body, at the feet. Its footsteps follow from how fast it moves.
        /// Only the guards' senses ever read where it is.
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Class {
            /// How it holds itself: one of `Hunch.STANCE_*`. Crouching makes it lower, half as
            /// noticeable and almost silent. Hidden puts it in a hiding spot within 1.5 m.
            #[export(enum = (Standing, Crouching, Hidden))]
            stance: i32,
            /// The height of its eyes when standing, from 0.1 to 50 m. Raise it and less cover
            /// hides it.
            #[export(range = (0.1, 50.0, 0.01, suffix = "m"))]
            #[init(val = TargetDef::default().eye_height)]
            eye_height: f32,
            /// How suspicious it looks, from 0 (a perfect disguise) to 1. Raise it and guards react
            /// sooner to the sight and sound of it.
            #[export(range = (0.0, 1.0, 0.01))]
            #[init(val = TargetDef::default().suspicion)]
            suspicion: f32,
            /// The range of its footsteps at 4 m/s, from 0 (to make your own) to 100 m. Raise it
            /// and the player has to go more slowly.
            #[export(range = (0.0, 100.0, 0.1, suffix = "m"))]
            #[init(val = TargetDef::default().footstep_range)]
            footstep_range: f32,
            /// The light on it from 0 to 1, if your game works that out, or -1 to take it from the
            /// light volumes. Raise it and it is seen sooner and from farther away.
            #[var(usage_flags = [NONE])]
            #[init(val = TargetDef::default().light)]
            light: f32,
            body_radius: Option<f32>,
            sent_def: Sent<TargetDef>,
            seat: Seat,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            /// A guard or a camera is alert, and sees it.
            #[signal]
            fn spotted(guard: Gd<$Base>);
            /// An alert guard has reached it.
            #[signal]
            fn caught(guard: Gd<$Base>);

            /// Its id in the world's [HunchWorld], or 0 if it is in none.
            #[func]
            fn get_id(&mut self) -> i64 {
                with_id(self, |_, id: u64| Ok(id as i64)).unwrap_or(0)
            }
        }

        #[godot_dyn]
        impl Member for $Class {
            fn seat(&mut self) -> &mut Seat {
                &mut self.seat
            }

            fn role(&self) -> Role {
                Role::Target
            }

            fn retire(&mut self) {
                self.body_radius = None;
            }

            fn send(&mut self, stage: &mut Stage) -> Outcome {
                let measure = || body::radius(self.seat.spatial(), &stage.space);
                let radius = *self.body_radius.get_or_insert_with(measure);
                if self.seat.id == 0 {
                    let id = stage.with(|world| world.add_target(&TargetDef::default()))?;
                    self.seat.take_id(stage, id);
                    self.sent_def = Sent::default();
                }
                let Self {
                    eye_height,
                    suspicion,
                    light,
                    footstep_range,
                    ..
                } = *self;
                let def = TargetDef {
                    eye_height,
                    suspicion,
                    light,
                    footstep_range,
                    radius: radius.max(TargetDef::default().radius),
                    ..TargetDef::default()
                };
                let (id, position) = (
                    TargetId::from(self.seat.id),
                    stage.space.pose_of(self.seat.spatial()).0,
                );
                let stance = Stance::choose("stance", self.stance)?;
                let posed = stage.with(|world| world.set_target_pose(id, position, stance));
                let send = |def: &TargetDef| stage.with(|world| world.set_target_def(id, def));
                posed.and(self.sent_def.update(def, send))
            }

            fn resume(&mut self, _: &mut Stage, id: u64) {
                (self.seat.id, self.sent_def) = (id, Sent::default());
            }
        }

        #[godot_dyn]
        impl Part for $Class {
            fn notice(&mut self, this: Gd<Node>, moment: Moment) {
                stage::notice(self, this, moment);
            }

            fn outline(&self, node: &Spatial, space: &Space) -> (Color, Lines) {
                let feet = space.pose_of(node).0;
                let eyes = feet + Vec3::Y * self.eye_height;
                let lines = [
                    shapes::ring(feet, 0.4, 12),
                    shapes::ring(eyes, 0.15, 8),
                    vec![[feet, eyes]],
                ];
                (Color::from_rgb(0.4, 1.0, 0.55), lines.concat())
            }

            fn warnings(&self, node: &Spatial) -> Vec<String> {
                [lacks_world(node), body::hovers(node)]
                    .into_iter()
                    .flatten()
                    .collect()
            }
        }

        lifecycle!($Class, $Base);
    };
}

target!(HunchTarget2D, Node2D);
target!(HunchTarget3D, Node3D);
