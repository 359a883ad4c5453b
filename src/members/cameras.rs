//! Members that are security cameras. To the world, a camera is a guard who cannot walk, and its
//! sweep is a patrol of two stops that face different ways.

use std::f32::consts::TAU;

use glam::{Vec3, Vec3Swizzles};

use super::guards::{add_guard, send_body};
use super::{Members, Variety, send_if_changed};
use crate::agents::Stop;
use crate::base::error::{Result, is_in_range};
use crate::base::ids::{GuardId, SquadId};
use crate::base::math;
use crate::settings::{CameraDef, GuardDef, Preset, Zone};
use crate::world::World;

/// The highest that a guard's eyes may be above its floor, in metres.
const MAX_HEIGHT: f32 = 50.0;

/// How an engine's object describes a camera, apart from its def.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct CameraSetup {
    /// The size of this struct in bytes.
    pub size: u32,
    /// Where its lens is.
    pub position: Vec3,
    /// Which way it looks now. The first facing that a camera is given becomes the middle of its
    /// sweep.
    pub facing: Vec3,
    /// The camera stays alert for as long as a guard of this preset would.
    pub difficulty: Preset,
    /// 1 in a game that is seen from above, where nothing is too high or low to see. Otherwise 0.
    pub is_flat: u32,
}

impl Default for CameraSetup {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            position: Vec3::ZERO,
            facing: Vec3::ZERO,
            difficulty: Preset::Normal,
            is_flat: 0,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sweep {
    angle: f32,
    /// The seconds from starting to turn towards one end of the sweep until starting to turn back.
    wait: f32,
}

impl Sweep {
    fn stops(self, position: Vec3, heading: Vec3) -> [Stop; 2] {
        [-0.5, 0.5].map(|side| {
            let turned = heading.xz().rotate(math::direction(side * self.angle));
            Stop {
                position,
                facing: math::from_xz(turned).with_y(heading.y),
                wait: self.wait,
            }
        })
    }
}

impl Members {
    /// Describes a security camera, and gives its id as a guard. The engine turns it towards its
    /// order's `look_at`, no faster than the def's `turn_rate`.
    pub fn sync_camera(
        &mut self,
        world: &mut World,
        key: u64,
        squad: SquadId,
        setup: &CameraSetup,
        def: &CameraDef,
    ) -> Result<GuardId> {
        // A camera whose def is wrong works with the defaults meanwhile.
        let checked = def.check();
        let def = if checked.is_ok() {
            *def
        } else {
            CameraDef::default()
        };
        let (position, guard_def) = as_guard(world, setup, &def);
        let pose = (position, setup.facing);
        let add = |world: &mut World| add_guard(world, squad, pose, &guard_def);
        self.sync(
            world,
            (key, Variety::Camera(squad)),
            add,
            |world, member| {
                send_body(world, member, pose, guard_def)?;
                let guard = member.id.into();
                // A facing of zero is no direction, so the sweep then takes the one that the world assumes.
                let facing = match setup.facing {
                    Vec3::ZERO => math::from_xz(world.guard(guard)?.body.facing),
                    facing => facing,
                };
                let heading = *member.heading.get_or_insert(facing);
                let sweep = Sweep {
                    angle: def.sweep_angle,
                    wait: def.sweep_angle / def.turn_rate + def.sweep_pause,
                };
                send_if_changed(&mut member.sent.sweep, sweep, |sweep| {
                    world.set_guard_patrol(guard, &sweep.stops(position, heading))
                })?;
                checked
            },
        )
    }
}

/// The position and def of the guard that represents a camera in the world. That guard stands on
/// the floor below the lens, with its eyes at the lens.
fn as_guard(world: &World, setup: &CameraSetup, def: &CameraDef) -> (Vec3, GuardDef) {
    let (lens, preset, is_flat) = (
        setup.position,
        GuardDef::preset(setup.difficulty),
        setup.is_flat != 0,
    );
    let has_floor = world.has_level() && !is_flat && is_in_range(lens);
    let (position, eye_height) = match has_floor.then(|| world.level().floor_under(lens).node) {
        Some(node) => {
            let floor = world.level().position(node).y.min(lens.y);
            (lens.with_y(floor), (lens.y - floor).min(MAX_HEIGHT))
        }
        None => (lens, preset.eye_height),
    };
    let zone = Zone {
        range: def.range,
        yaw: 0.0,
        width: def.field_of_view,
        height: if is_flat { TAU } else { def.field_of_view },
        notice_time: def.notice_time,
    };
    let guard = GuardDef {
        walk_speed: 0.0,
        run_speed: 0.0,
        reach: 0.0,
        turn_rate: def.turn_rate,
        shout_range: def.alarm_range,
        eye_height,
        ..preset
    };
    (position, guard.with_zones(&[zone]))
}
