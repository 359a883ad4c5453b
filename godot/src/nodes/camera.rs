//! Security cameras: guards who cannot walk.

use godot::global::Error;
use godot::prelude::*;
use hunch::{Awareness, GuardDef, Order, SquadId, Stop, TargetId, Vec3, Zone};

use super::fixtures::{HunchEvidence2D, HunchEvidence3D};
use super::target::{HunchTarget2D, HunchTarget3D};
use super::watcher::{COLOUR, Watcher, watcher};
use super::{Lines, Moment, Part, shapes};
use crate::constants::Choice;
use crate::failure::{Outcome, Report};
use crate::space::{Space, Spatial};
use crate::stage::{self, Cues, Member, Role, Seat, Sent, Stage, with_id};

/// The floor under a camera, and how high above that it hangs. In 2D that is a guard's height.
fn footing(stage: &Stage, lens: Vec3) -> Outcome<(Vec3, f32)> {
    let Some(level) = stage.level.as_ref().filter(|_| !stage.space.is_flat) else {
        return Ok((lens, GuardDef::default().eye_height));
    };
    let floor = level.positions()[level.nearest_node(lens)? as usize]
        .y
        .min(lens.y);
    Ok((lens.with_y(floor), (lens.y - floor).min(50.0)))
}

/// The two ends of a sweep. The wait at each includes the turn to it.
fn sweep(position: Vec3, facing: Vec3, angle: f32, wait: f32) -> [Stop; 2] {
    [-0.5, 0.5].map(|side| Stop {
        position,
        facing: shapes::turned(facing, side * angle),
        wait,
    })
}

macro_rules! camera {
    ($Class:ident, $Base:ident, $Vector:ident, $Target:ident, $Evidence:ident) => {
        watcher! {
            /// A security camera. It sweeps, follows what it sees, and calls its squad.
            ///
            /// Put it at the lens, clear of the wall, and tilt it down. It looks along its own -Z
            /// in 3D, and +X in 2D. It turns itself, and so any model that is its child.
            $Class: $Base, $Vector, $Target, $Evidence
            {
                /// How far it sees in full light, from 0 to 200 m. Raise it and the player is seen
                /// from farther away.
                #[export(range = (0.0, 200.0, 0.1, suffix = "m"))]
                #[init(val = 12.0)]
                range: f32,
                /// The angle that it sees, both ways, in radians up to TAU. Raise it and it is
                /// harder to slip past.
                #[export(range = (0.0, 360.0, 1.0, radians_as_degrees))]
                #[init(val = 60_f32.to_radians())]
                field_of_view: f32,
                /// How long a lit, standing, still target takes to alert it, from 0 to 600 s. Raise
                /// it and the player has longer to duck back.
                #[export(range = (0.0, 600.0, 0.05, exp, suffix = "s"))]
                #[init(val = 1.0)]
                notice_time: f32,
                /// The range of its siren, from 0 to 200 m. Raise it and more guards come running.
                #[export(range = (0.0, 200.0, 0.1, suffix = "m"))]
                #[init(val = 40.0)]
                alarm_range: f32,
                /// The angle that it sweeps, about the way that it first faces, in radians under
                /// PI. Raise it and it covers more, and each place less often.
                #[export(range = (0.0, 179.0, 1.0, radians_as_degrees))]
                #[init(val = 90_f32.to_radians())]
                sweep_angle: f32,
                /// How long it rests at each end, from 0 to 600 s. Raise it and the player has
                /// longer to cross.
                #[export(range = (0.0, 600.0, 0.1, exp, suffix = "s"))]
                #[init(val = 2.0)]
                sweep_pause: f32,
                /// How fast it turns, from 0.01 to 100 radians a second. Raise it and it is harder
                /// to stay ahead of.
                #[export(range = (1.0, 5700.0, 1.0, radians_as_degrees, suffix = "°/s"))]
                #[init(val = 30_f32.to_radians())]
                turn_rate: f32,
                /// The middle of its sweep.
                heading: Option<Vec3>,
                sent_sweep: Sent<(f32, f32)>,
            }
            {}
        }

        impl $Class {
            fn zone(&self) -> Zone {
                let (width, height) = (self.field_of_view, self.field_of_view);
                Zone {
                    range: self.range,
                    yaw: 0.0,
                    width,
                    height,
                    notice_time: self.notice_time,
                }
            }

            fn timing(&self) -> (f32, f32) {
                (
                    self.sweep_angle,
                    self.sweep_angle / self.turn_rate + self.sweep_pause,
                )
            }
        }

        #[godot_dyn]
        impl Member for $Class {
            fn seat(&mut self) -> &mut Seat {
                &mut self.watcher.seat
            }

            fn role(&self) -> Role {
                Role::Watcher
            }

            fn send(&mut self, stage: &mut Stage) -> Outcome {
                let (lens, facing) = stage.space.pose_of(self.watcher.seat.spatial());
                let (position, eye_height) = footing(stage, lens)?;
                let def = GuardDef {
                    walk_speed: 0.0,
                    run_speed: 0.0,
                    reach: 0.0,
                    turn_rate: self.turn_rate,
                    shout_range: self.alarm_range,
                    eye_height,
                    ..GuardDef::preset(stage.settings.difficulty)
                };
                // From above there is no up or down to miss.
                let height = if stage.space.is_flat {
                    std::f32::consts::TAU
                } else {
                    self.field_of_view
                };
                let def = def.with_zones(&[Zone {
                    height,
                    ..self.zone()
                }]);
                if self
                    .watcher
                    .send(stage, &self.squad, def, (position, facing))?
                {
                    self.sent_sweep = Sent::default();
                }
                let (id, heading) = (self.watcher.id(), *self.heading.get_or_insert(facing));
                self.sent_sweep.update(self.timing(), |&(angle, wait)| {
                    stage.with(|world| {
                        world.set_guard_patrol(id, &sweep(position, heading, angle, wait))
                    })
                })
            }

            fn receive(&mut self, stage: &Stage, seconds: f32, cues: &mut Cues) {
                if let Some(order) = self.watcher.receive(stage, cues) {
                    let node = self.watcher.seat.spatial().clone();
                    let look_point = stage.space.outward(order.look_at);
                    let angle = node.angle_to(look_point, self.turn_rate * seconds);
                    cues.later(vec![node.node()], move || node.turn(angle));
                }
            }

            fn retire(&mut self) {
                self.heading = None;
            }

            fn order(&self) -> Option<(SquadId, Order)> {
                self.watcher.order()
            }

            fn variety(&self) -> String {
                self.squad.to_string()
            }

            fn resume(&mut self, stage: &mut Stage, id: u64) {
                self.watcher.resume(stage, &self.squad, id);
                self.sent_sweep = Sent::of(self.timing());
            }
        }

        #[godot_dyn]
        impl Part for $Class {
            fn notice(&mut self, this: Gd<Node>, moment: Moment) {
                stage::notice(self, this, moment);
            }

            fn outline(&self, node: &Spatial, space: &Space) -> (Color, Lines) {
                let (lens, facing) = space.pose_of(node);
                let swept = Zone {
                    width: self.sweep_angle + self.field_of_view,
                    ..self.zone()
                };
                (
                    COLOUR,
                    [self.zone(), swept]
                        .iter()
                        .flat_map(|zone| shapes::zone(lens, facing, zone))
                        .collect(),
                )
            }
        }
    };
}

camera!(
    HunchCamera2D,
    Node2D,
    Vector2,
    HunchTarget2D,
    HunchEvidence2D
);
camera!(
    HunchCamera3D,
    Node3D,
    Vector3,
    HunchTarget3D,
    HunchEvidence3D
);
