//! Works out how fast a target moves from the positions that the game gives.
//!
//! Speed is measured over *windows* of time. A window ends with a move, so a body that moves in fits
//! and starts gets its true speed. A speed is believed only as far as the window before bears it
//! out, because a teleport or a late pose inflates just one window.

use glam::Vec3;

use super::Pose;

/// The shortest window, in seconds.
const WINDOW: f64 = 0.14;

/// A target has stopped if its window lasts this many seconds with no move to end it.
const STOPPED_AFTER: f64 = 0.35;

/// Nobody runs faster than this many metres a second.
const MAX_SPEED: f32 = 50.0;

/// A target has been teleported if it is this many metres farther on than twice its speed explains.
const LEAP: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gait {
    /// Whether the game has moved the target since the last step.
    pub has_moved: bool,
    /// The speed over the last window, whether or not it was believed.
    pub last_speed: f32,
}

impl Pose {
    /// Call once in each step, with the time at the step's end.
    pub(super) fn measure_velocity(&mut self, now: f64) {
        let (offset, elapsed) = (self.position - self.measured.0, now - self.measured.1);
        let (seconds, last_speed) = (elapsed.max(WINDOW) as f32, self.gait.last_speed);
        let has_moved = std::mem::take(&mut self.gait.has_moved);
        let has_leapt = offset.length() > LEAP + 2.0 * last_speed * seconds;
        let velocity = match has_moved {
            true if has_leapt || elapsed >= WINDOW => offset / seconds,
            false if elapsed >= STOPPED_AFTER => Vec3::ZERO,
            _ => return,
        };
        let speed = Some(velocity.length()).filter(|&speed| speed <= MAX_SPEED);
        self.velocity = match speed {
            Some(speed) if speed > 0.0 && !has_leapt => velocity * (last_speed / speed).min(1.0),
            _ => Vec3::ZERO,
        };
        (self.measured, self.gait.last_speed) = ((self.position, now), speed.unwrap_or(0.0));
    }
}
