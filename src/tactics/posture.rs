//! Shares the turning that an order asks for between a guard's head and its body.
//!
//! The eyes turn towards the order's look point just as those of a guard without a head do, so
//! having one does not change what a guard notices.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::routines::is_at_stop;
use super::{Activity, Order};
use crate::agents::{Duty, Guard};
use crate::base::math;

/// A guard who stands turns its body once its head is this many radians round: 50°, which is more
/// than a sentry's glance.
const COMFORTABLE_YAW: f32 = 0.87;
/// The most that the eyes tilt up or down, in radians.
const MAX_PITCH: f32 = FRAC_PI_4;
/// A body within this many radians of a direction has finished turning to it.
const ALIGNED: f32 = 0.01;

/// How a guard should hold its body and its head in this frame, for an animation graph.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Posture {
    /// The size of this struct in bytes.
    pub size: u32,
    /// Which way its body faces, as a horizontal unit vector.
    pub heading: Vec3,
    /// Which way its eyes look, as a unit vector. Give this back as the guard's facing.
    pub facing: Vec3,
    /// How far the facing is turned from the heading, from +X towards +Z. Radians.
    pub head_yaw: f32,
    /// How far the facing is tilted upwards. Radians.
    pub head_pitch: f32,
    /// How fast the body is turning, from +X towards +Z. Radians a second.
    pub turn_speed: f32,
    /// How fast it should go, in metres a second, as in its order.
    pub speed: f32,
    /// How far the way that it goes is turned from the heading, from +X towards +Z, or 0 while it
    /// stands. Radians.
    pub move_yaw: f32,
}

/// The signed angle from one direction to another, which is 0 if either is zero.
fn angle(from: Vec2, to: Vec2) -> f32 {
    // Adding zero takes the sign off -0, whose bearing would be a half turn.
    math::bearing(Vec2::new(from.dot(to) + 0.0, from.perp_dot(to)))
}

fn turned(direction: Vec2, by: f32) -> Vec2 {
    direction.rotate(math::direction(by)).normalize()
}

/// The posture `seconds` on, for a body that has `heading` and was turning at `turn_speed`.
pub(crate) fn posture(
    guard: &Guard,
    order: &Order,
    (heading, turn_speed): (Vec3, f32),
    seconds: f32,
) -> Posture {
    let body = &guard.body;
    let heading = math::unit(heading.xz()).unwrap_or(body.facing);
    let most = body.def.turn_rate * seconds;
    let neck = body.def.look_angle.max(FRAC_PI_2);
    let look = match order.activity {
        Activity::TakenOver => math::from_xz(heading),
        // The game turns a driven guard's body, and its head follows a target as far as it can.
        Activity::Driven => {
            let yaw = angle(heading, (order.look_at - body.position).xz());
            let yaw = yaw.clamp(-neck, neck) * order.sees_target as f32;
            math::from_xz(turned(heading, yaw))
        }
        _ => order.look_at - body.position,
    };
    let facing = turned(
        body.facing,
        angle(body.facing, look.xz()).clamp(-most, most),
    );
    let (pitch, wanted_pitch) = (
        math::bearing(body.pitch),
        math::bearing(Vec2::new(look.xz().length(), look.y)),
    );
    // A camera may be mounted at any angle.
    let steepest = if body.can_walk() {
        MAX_PITCH
    } else {
        FRAC_PI_2
    };
    let head_pitch = pitch + (wanted_pitch.clamp(-steepest, steepest) - pitch).clamp(-most, most);

    let way = math::towards(body.position, order.next) * f32::from(order.speed > 0.0);
    let is_free =
        body.can_walk() && order.activity != Activity::Stunned && !guard.is_moved_by_game();
    let mut turn = 0.0;
    if is_free {
        let [yaw, wanted_yaw] = [facing, look.xz()].map(|it| angle(heading, it));
        let stop =
            (guard.routine.stop()).filter(|_| guard.duty == Duty::Routine && is_at_stop(guard));
        // A sentry's body keeps to its post's facing while its head glances about.
        let stand_facing = stop
            .and_then(|stop| math::unit(stop.facing.xz()))
            .filter(|&it| angle(it, look.xz()).abs() <= COMFORTABLE_YAW);
        let is_following = turn_speed * wanted_yaw > 0.0 && wanted_yaw.abs() > ALIGNED;
        let goal = match stand_facing {
            _ if way != Vec2::ZERO => way,
            Some(facing) => facing,
            None if is_following || yaw.abs() > COMFORTABLE_YAW => facing,
            None => heading,
        };
        // The body goes round by way of the head, and never farther from it than a neck allows.
        turn = (yaw + angle(facing, goal).clamp(-neck, neck)).clamp(-most, most);
        turn *= f32::from(goal != heading || yaw.abs() > neck);
    }
    let heading = if turn == 0.0 {
        heading
    } else {
        turned(heading, turn)
    };
    let tilt = math::direction(head_pitch);
    Posture {
        size: size_of::<Posture>() as u32,
        heading: math::from_xz(heading),
        facing: math::from_xz(facing * tilt.x).with_y(tilt.y),
        head_yaw: angle(heading, facing),
        head_pitch,
        turn_speed: if seconds > 0.0 {
            turn / seconds
        } else {
            turn_speed
        },
        speed: order.speed,
        move_yaw: angle(heading, way),
    }
}
