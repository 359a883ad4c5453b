//! Light boxes, screens, areas, hiding spots and evidence. Each follows its node.

use godot::prelude::*;
use hunch::{FixtureKind, FixtureSetup, Vec3};

use super::{Lines, Moment, Part, lacks_world, shapes};
use crate::failure::Outcome;
use crate::space::{Point, Space, Spatial};
use crate::stage::{self, Member, Membership, Stage};
use crate::world::area_kind;

/// Describes a fixture whose box of `size` lies around its node. `setup` has all but the box.
pub fn sync_fixture(
    stage: &mut Stage,
    membership: &Membership,
    size: Vec3,
    mut setup: FixtureSetup,
) -> Outcome {
    membership.spatial().follow_moves();
    setup.volume = stage.settings.space.volume_of(membership.spatial(), size);
    stage.sync(|members, world| {
        members
            .sync_fixture(world, membership.key, &setup)
            .map(drop)
    })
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
    ($Light:ident, $Screen:ident, $Area:ident, $Base:ident, $Vector:ident, $size:expr, $unit:literal) => {
        /// A box of light or shadow, as guards see it. It lights nothing on screen.
        ///
        /// It takes the place of the world profile's `ambient_light`, and lamps add to it. Where boxes
        /// overlap, the smallest counts. A box holds whoever has the point 0.5 m above their feet
        /// inside it. It has no effect while it is hidden.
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
            /// Whether guards notice when it is out, and go to light it.
            #[export]
            #[var(set)]
            watched: bool,
            /// Whether it is enabled and shown again when a guard lights it. Turn this off for one
            /// that is broken.
            #[export]
            #[init(val = true)]
            lights_for_guards: bool,
            membership: Membership,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Light {
            /// It is [member watched], and a guard has seen that it is out.
            #[signal]
            fn noticed(guard: Gd<$Base>);
            /// A guard is reaching out to light it. This comes every physics frame until it is lit,
            /// or the guard gives up.
            #[signal]
            fn light_requested(guard: Gd<$Base>);

            #[func]
            fn set_watched(&mut self, watched: bool) {
                self.watched = watched;
                self.membership.touch();
            }

            #[func]
            fn set_size(&mut self, size: $Vector) {
                self.size = size;
                self.membership.touch();
            }

            #[func]
            fn set_brightness(&mut self, brightness: f32) {
                self.brightness = brightness;
                self.membership.touch();
            }

            #[func]
            fn set_enabled(&mut self, enabled: bool) {
                self.enabled = enabled;
                self.membership.touch();
            }
        }

        #[godot_dyn]
        impl Member for $Light {
            fn membership(&mut self) -> &mut Membership {
                &mut self.membership
            }

            fn sync(&mut self, stage: &mut Stage) -> Outcome {
                let is_on = self.enabled && self.membership.spatial().is_visible();
                let setup = FixtureSetup {
                    kind: FixtureKind::Light,
                    is_disabled: (!is_on).into(),
                    brightness: self.brightness,
                    is_watched: self.watched.into(),
                    ..FixtureSetup::default()
                };
                sync_fixture(stage, &self.membership, self.size.to_vec3(), setup)
            }
        }

        volume_part!($Light, $Base, Color::from_rgb(1.0, 0.95, 0.6));

        /// A box that dims sight and lamplight: smoke, tall grass, glass, bars, water, or a wall that
        /// can be blown up. It shows nothing on screen.
        ///
        /// Keep whatever it stands for out of the bake's collision mask and out of the navigation
        /// mesh's obstacles, or the baked level will stop sight there for good.
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Screen {
            /// The whole extent of its box, around its origin.
            #[export]
            #[var(set, hint = NONE, hint_string = $unit)]
            #[init(val = $size)]
            size: $Vector,
            // Generated by `cargo xtask header`: screen watched properties, except is_solid, is_muffling
            /// The share of sight and lamplight that each metre of it stops. 0 (clear) to 1 (opaque
            /// however thin), default 0.5. Raise it and guards must come closer to see the player
            /// through it.
            #[export(range = (0.0, 1.0, 0.01))]
            #[var(set)]
            #[init(val = 0.5)]
            opacity: f32,
            // End of generated code.
            /// Whether it keeps everyone from walking into it or reaching through it.
            #[export]
            #[var(set)]
            solid: bool,
            /// Whether it halves each sound that passes through it, as a wall does.
            #[export]
            #[var(set)]
            muffling: bool,
            /// Whether it has any effect.
            #[export]
            #[var(set)]
            #[init(val = true)]
            enabled: bool,
            membership: Membership,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Screen {
            #[func]
            fn set_size(&mut self, size: $Vector) {
                self.size = size;
                self.membership.touch();
            }

            #[func]
            fn set_opacity(&mut self, opacity: f32) {
                self.opacity = opacity;
                self.membership.touch();
            }

            #[func]
            fn set_solid(&mut self, solid: bool) {
                self.solid = solid;
                self.membership.touch();
            }

            #[func]
            fn set_muffling(&mut self, muffling: bool) {
                self.muffling = muffling;
                self.membership.touch();
            }

            #[func]
            fn set_enabled(&mut self, enabled: bool) {
                self.enabled = enabled;
                self.membership.touch();
            }
        }

        #[godot_dyn]
        impl Member for $Screen {
            fn membership(&mut self) -> &mut Membership {
                &mut self.membership
            }

            fn sync(&mut self, stage: &mut Stage) -> Outcome {
                let setup = FixtureSetup {
                    kind: FixtureKind::Screen,
                    is_disabled: (!self.enabled).into(),
                    opacity: self.opacity,
                    is_solid: self.solid.into(),
                    is_muffling: self.muffling.into(),
                    ..FixtureSetup::default()
                };
                sync_fixture(stage, &self.membership, self.size.to_vec3(), setup)
            }
        }

        volume_part!($Screen, $Base, Color::from_rgb(0.7, 0.85, 0.7));

        /// A box that sets where guards may go, where a target is safe, or where it trespasses.
        ///
        /// It holds whoever has the point 0.5 m above their feet inside it.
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
            membership: Membership,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Area {
            #[func]
            fn set_size(&mut self, size: $Vector) {
                self.size = size;
                self.membership.touch();
            }

            #[func]
            fn set_kind(&mut self, kind: i32) {
                self.kind = kind;
                self.membership.touch();
            }

            #[func]
            fn set_enabled(&mut self, enabled: bool) {
                self.enabled = enabled;
                self.membership.touch();
            }
        }

        #[godot_dyn]
        impl Member for $Area {
            fn membership(&mut self) -> &mut Membership {
                &mut self.membership
            }

            fn sync(&mut self, stage: &mut Stage) -> Outcome {
                let area_kind = area_kind(self.kind)?;
                let setup = FixtureSetup {
                    kind: area_kind.map_or(FixtureKind::Blocker, |_| FixtureKind::Area),
                    is_disabled: (!self.enabled).into(),
                    area_kind: area_kind.unwrap_or(hunch::AreaKind::Bounds),
                    ..FixtureSetup::default()
                };
                sync_fixture(stage, &self.membership, self.size.to_vec3(), setup)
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
    HunchScreen2D,
    HunchArea2D,
    Node2D,
    Vector2,
    Vector2::splat(128.0),
    "suffix:px"
);
volumes!(
    HunchLight3D,
    HunchScreen3D,
    HunchArea3D,
    Node3D,
    Vector3,
    Vector3::new(4.0, 3.0, 4.0),
    "suffix:m"
);

/// Declares a fixture that is only a place, and has one signal.
macro_rules! point {
    (
        $(#[$($doc:tt)*])* $Class:ident: $Base:ident, $kind:expr, $colour:expr,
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
            membership: Membership,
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
                self.membership.touch();
            }
        }

        #[godot_dyn]
        impl Member for $Class {
            fn membership(&mut self) -> &mut Membership {
                &mut self.membership
            }

            fn sync(&mut self, stage: &mut Stage) -> Outcome {
                let setup = FixtureSetup {
                    kind: $kind,
                    is_disabled: (!self.enabled).into(),
                    ..FixtureSetup::default()
                };
                sync_fixture(stage, &self.membership, Vec3::ZERO, setup)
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

macro_rules! points {
    ($HidingSpot:ident, $Evidence:ident, $Base:ident) => {
        point! {
            /// A locker or the like, which guards must walk up to and check.
            ///
            /// Put it on the floor. A target is inside while its stance is Hidden and it is within
            /// 1.5 m.
            $HidingSpot: $Base, FixtureKind::HidingSpot, Color::from_rgb(0.75, 0.55, 1.0),
            /// A guard has checked it, and found nobody.
            cleared
        }
        point! {
            /// A body, an empty plinth or the like.
            ///
            /// Put it on the floor. The first guard of each squad to see it is alerted, shouts, and
            /// searches from there.
            $Evidence: $Base, FixtureKind::Evidence, Color::from_rgb(1.0, 0.4, 0.4),
            /// A guard has found it.
            found
        }
    };
}

points!(HunchHidingSpot2D, HunchEvidence2D, Node2D);
points!(HunchHidingSpot3D, HunchEvidence3D, Node3D);
