//! Lights, areas, hiding spots and evidence. Each follows its node.

use godot::prelude::*;
use hunch::{FixtureId, Vec3, Volume, World};

use super::{Lines, Moment, Part, lacks_world, shapes};
use crate::failure::Outcome;
use crate::space::{Point, Space, Spatial};
use crate::stage::{self, Member, Seat, Sent, Stage};
use crate::world::add_area;

/// A move of less than this is rounding, as when a whole level shifts, in metres or radians.
const STILL: f32 = 0.005;

/// A fixture, and the `State` that the world has for it.
pub struct Fixture<State> {
    pub seat: Seat,
    size: Vec3,
    volume: Option<Volume>,
    state: Sent<State>,
}

impl<State> Default for Fixture<State> {
    fn default() -> Self {
        Self {
            seat: Seat::default(),
            size: Vec3::ZERO,
            volume: None,
            state: Sent::default(),
        }
    }
}

impl<State: PartialEq> Fixture<State> {
    /// Adds it, or moves it if its node has moved.
    pub fn place(
        &mut self,
        stage: &mut Stage,
        size: Vec3,
        add: impl FnOnce(&mut World, &Volume) -> Outcome<FixtureId>,
    ) -> Outcome {
        if self.seat.id != 0 && !self.seat.has_moved && size == self.size {
            return Ok(());
        }
        let new = stage.space.volume_of(self.seat.spatial(), size);
        let is_still = |old: Volume| {
            old.centre.abs_diff_eq(new.centre, STILL)
                && old.size.abs_diff_eq(new.size, STILL)
                && (old.yaw - new.yaw).abs() < STILL
        };
        if self.seat.id == 0 {
            let id = stage.world.with(|world| add(world, &new))?;
            self.seat.take_id(stage, id);
            self.seat.spatial().follow_moves();
            (self.volume, self.state) = (Some(new), Sent::default());
        } else if !self.volume.is_some_and(is_still) {
            stage.with(|world| world.move_fixture(self.seat.id.into(), &new))?;
            self.volume = Some(new);
        }
        (self.size, self.seat.has_moved) = (size, false);
        Ok(())
    }

    pub fn set(
        &mut self,
        stage: &Stage,
        state: State,
        send: impl FnOnce(&mut World, FixtureId) -> hunch::Result<()>,
    ) -> Outcome {
        self.state.update(state, |_| {
            stage.with(|world| send(world, self.seat.id.into()))
        })
    }

    pub fn resume(&mut self, id: u64) {
        self.seat.spatial().follow_moves();
        self.seat.touch();
        (self.seat.id, self.seat.has_moved, self.volume, self.state) =
            (id, true, None, Sent::default());
    }
}

pub fn has_no_size(size: Vec3, node: &Spatial) -> Option<String> {
    let least = if node.is_flat() {
        size.x.min(size.z)
    } else {
        size.min_element()
    };
    (least <= 0.0).then(|| "Its size must be more than zero each way.".into())
}

macro_rules! volumes {
    ($Light:ident, $Area:ident, $Base:ident, $Vector:ident, $size:expr, $unit:literal) => {
        /// A box of light or shadow, as guards see it. It lights nothing on screen.
        ///
        /// Outside every such box the light is the world profile's `ambient_light`. Where boxes
        /// overlap, the smallest counts. A box holds whoever has the point 0.5 m above their feet
        /// inside it.
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Light {
            /// The whole extent of its box, around its origin.
            #[export]
            #[var(set, hint = NONE, hint_string = $unit)]
            #[init(val = $size)]
            size: $Vector,
            /// The light inside it, from 0 (pitch dark) to 1. Raise it and the player is seen
            /// sooner and from farther away.
            #[export(range = (0.0, 1.0, 0.01))]
            #[var(set)]
            #[init(val = 1.0)]
            brightness: f32,
            /// Whether it has any effect.
            #[export]
            #[var(set)]
            #[init(val = true)]
            enabled: bool,
            fixture: Fixture<(f32, bool)>,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Light {
            #[func]
            fn set_size(&mut self, size: $Vector) {
                self.size = size;
                self.fixture.seat.touch();
            }

            #[func]
            fn set_brightness(&mut self, brightness: f32) {
                self.brightness = brightness;
                self.fixture.seat.touch();
            }

            #[func]
            fn set_enabled(&mut self, enabled: bool) {
                self.enabled = enabled;
                self.fixture.seat.touch();
            }
        }

        #[godot_dyn]
        impl Member for $Light {
            fn seat(&mut self) -> &mut Seat {
                &mut self.fixture.seat
            }

            fn send(&mut self, stage: &mut Stage) -> Outcome {
                let Self {
                    brightness,
                    enabled,
                    ..
                } = *self;
                self.fixture
                    .place(stage, self.size.to_vec3(), |world, volume| {
                        Ok(world.add_light(volume, brightness)?)
                    })?;
                self.fixture.set(stage, (brightness, enabled), |world, id| {
                    world
                        .set_light(id, brightness)
                        .and(world.set_fixture_enabled(id, enabled))
                })
            }

            fn resume(&mut self, _: &mut Stage, id: u64) {
                self.fixture.resume(id);
            }
        }

        volume_part!($Light, $Base, Color::from_rgb(1.0, 0.95, 0.6));

        /// A box that sets where guards may go, where a target is safe, or where it trespasses.
        ///
        /// It holds whoever has the point 0.5 m above their feet inside it. Adding or moving a
        /// blocker is slow, since guards then work out their viewpoints again, but switching one is
        /// not.
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Area {
            /// The whole extent of its box, around its origin.
            #[export]
            #[var(set, hint = NONE, hint_string = $unit)]
            #[init(val = $size)]
            size: $Vector,
            /// One of `Hunch.AREA_*`. Bounds confine the guards whose `bounds_path` leads here. A
            /// safe area hides a target from every sense. Trespass defeats a disguise. Nobody can
            /// walk into a blocker.
            #[export(enum = (Bounds, Safe, Trespass, Blocker))]
            #[var(set)]
            kind: i32,
            /// Whether it has any effect.
            #[export]
            #[var(set)]
            #[init(val = true)]
            enabled: bool,
            added_kind: i32,
            fixture: Fixture<bool>,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Area {
            #[func]
            fn set_size(&mut self, size: $Vector) {
                self.size = size;
                self.fixture.seat.touch();
            }

            #[func]
            fn set_kind(&mut self, kind: i32) {
                self.kind = kind;
                self.fixture.seat.touch();
            }

            #[func]
            fn set_enabled(&mut self, enabled: bool) {
                self.enabled = enabled;
                self.fixture.seat.touch();
            }
        }

        #[godot_dyn]
        impl Member for $Area {
            fn seat(&mut self) -> &mut Seat {
                &mut self.fixture.seat
            }

            fn send(&mut self, stage: &mut Stage) -> Outcome {
                let Self { kind, enabled, .. } = *self;
                if std::mem::replace(&mut self.added_kind, kind) != kind {
                    self.fixture.seat.give_up_id(stage);
                }
                self.fixture
                    .place(stage, self.size.to_vec3(), |world, volume| {
                        add_area(world, volume, kind)
                    })?;
                self.fixture.set(stage, enabled, |world, id| {
                    world.set_fixture_enabled(id, enabled)
                })
            }

            fn variety(&self) -> String {
                self.kind.to_string()
            }

            fn resume(&mut self, _: &mut Stage, id: u64) {
                self.added_kind = self.kind;
                self.fixture.resume(id);
            }
        }

        volume_part!($Area, $Base, Color::from_rgb(0.45, 0.8, 1.0));
    };
}

macro_rules! volume_part {
    ($Class:ident, $Base:ident, $colour:expr) => {
        #[godot_dyn]
        impl Part for $Class {
            fn notice(&mut self, this: Gd<Node>, moment: Moment) {
                stage::notice(self, this, moment);
            }

            fn outline(&self, node: &Spatial, space: &Space) -> (Color, Lines) {
                (
                    $colour,
                    shapes::cuboid(&space.volume_of(node, self.size.to_vec3())),
                )
            }

            fn warnings(&self, node: &Spatial) -> Vec<String> {
                [lacks_world(node), has_no_size(self.size.to_vec3(), node)]
                    .into_iter()
                    .flatten()
                    .collect()
            }
        }

        lifecycle!($Class, $Base);
    };
}

volumes!(
    HunchLight2D,
    HunchArea2D,
    Node2D,
    Vector2,
    Vector2::splat(128.0),
    "suffix:px"
);
volumes!(
    HunchLight3D,
    HunchArea3D,
    Node3D,
    Vector3,
    Vector3::new(4.0, 3.0, 4.0),
    "suffix:m"
);

/// Declares a fixture that is only a place, and has one signal.
macro_rules! point {
    (
        $(#[$($doc:tt)*])* $Class:ident: $Base:ident, $add:expr, $colour:expr,
        $(#[$($signal_doc:tt)*])* $signal:ident
    ) => {
        $(#[$($doc)*])*
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Class {
            /// Whether it has any effect.
            #[export]
            #[var(set)]
            #[init(val = true)]
            enabled: bool,
            fixture: Fixture<bool>,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Class {
            $(#[$($signal_doc)*])*
            #[signal]
            fn $signal(guard: Gd<$Base>);

            #[func]
            fn set_enabled(&mut self, enabled: bool) {
                self.enabled = enabled;
                self.fixture.seat.touch();
            }
        }

        #[godot_dyn]
        impl Member for $Class {
            fn seat(&mut self) -> &mut Seat {
                &mut self.fixture.seat
            }

            fn send(&mut self, stage: &mut Stage) -> Outcome {
                let enabled = self.enabled;
                self.fixture.place(stage, Vec3::ZERO, |world, volume| {
                    Ok($add(world, volume.centre)?)
                })?;
                self.fixture.set(stage, enabled, |world, id| {
                    world.set_fixture_enabled(id, enabled)
                })
            }

            fn resume(&mut self, _: &mut Stage, id: u64) {
                self.fixture.resume(id);
            }
        }

        #[godot_dyn]
        impl Part for $Class {
            fn notice(&mut self, this: Gd<Node>, moment: Moment) {
                stage::notice(self, this, moment);
            }

            fn outline(&self, node: &Spatial, space: &Space) -> (Color, Lines) {
                ($colour, shapes::marker(space.pose_of(node).0, 0.35))
            }
        }

        lifecycle!($Class, $Base);
    };
}

fn add_evidence(world: &mut World, position: Vec3) -> hunch::Result<FixtureId> {
    // The signal gives the node, so it needs no tag.
    world.add_evidence(position, 0)
}

macro_rules! points {
    ($HidingSpot:ident, $Evidence:ident, $Base:ident) => {
        point! {
            /// A locker or the like, which guards must walk up to and check.
            ///
            /// Put it on the floor. A target is inside while its stance is Hidden and it is within
            /// 1.5 m.
            $HidingSpot: $Base, World::add_hiding_spot, Color::from_rgb(0.75, 0.55, 1.0),
            /// A guard has checked it, and found nobody.
            cleared
        }
        point! {
            /// A body, an empty plinth or the like.
            ///
            /// Put it on the floor. The first guard of each squad to see it is alerted, shouts, and
            /// searches from there.
            $Evidence: $Base, add_evidence, Color::from_rgb(1.0, 0.4, 0.4),
            /// A guard has found it.
            found
        }
    };
}

points!(HunchHidingSpot2D, HunchEvidence2D, Node2D);
points!(HunchHidingSpot3D, HunchEvidence3D, Node3D);
