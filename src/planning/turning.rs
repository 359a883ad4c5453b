//! Keeps a guard from running to and fro. One who keeps turning back pauses first, and for longer
//! each time, so that it looks before it runs.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// A change of heading whose cosine is under this is an about-turn.
const ABOUT_TURN: f32 = -0.3;
/// About-turns are in a row while each is within this many metres and seconds of the last.
const TURNING_DISTANCE: f32 = 3.0;
const TURNING_TIME: f64 = 8.0;
/// Before an about-turn, a guard stops for this many seconds for each earlier one in the row, up to
/// the second figure.
const HESITATION: (f64, f64) = (0.7, 1.8);
/// In a chase the first about-turns are free, and a pause lasts for only this share of that time.
const FREE_TURNS: u8 = 2;
const CHASE_SHARE: f64 = 0.3;

/// What a guard does about its next step.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    Walks,
    /// It has just stopped, after this many about-turns in a row.
    Stops(u8),
    Waits,
    /// It has waited for long enough.
    SetsOff,
}

/// A guard's latest about-turns.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Turns {
    /// The direction in which the guard last walked.
    heading: Vec2,
    /// How many there have been in a row, and the place and time of the last.
    count: u8,
    last: (Vec3, f64),
    /// When the guard stopped to look, if it is still standing.
    stopped_at: Option<f64>,
}

impl Turns {
    /// How many about-turns the guard has just made near `position`.
    pub fn in_a_row(&self, position: Vec3, now: f64) -> u8 {
        let (place, time) = self.last;
        let is_recent = place.distance(position) <= TURNING_DISTANCE && now - time <= TURNING_TIME;
        self.count * u8::from(is_recent)
    }

    fn is_about_turn(&self, heading: Vec2) -> bool {
        heading.dot(self.heading) < ABOUT_TURN
    }

    /// Whether a searcher would stop before it walked along `heading`.
    pub(super) fn would_stop(&self, position: Vec3, heading: Vec2, now: f64) -> bool {
        self.is_about_turn(heading) && self.in_a_row(position, now) > 0
    }

    /// Call when the guard is about to walk along `heading`.
    pub fn step(&mut self, position: Vec3, heading: Vec2, is_chasing: bool, now: f64) -> Step {
        let count = self.in_a_row(position, now);
        let pause = match (HESITATION.0 * f64::from(count)).min(HESITATION.1) {
            _ if is_chasing && count < FREE_TURNS => 0.0,
            pause if is_chasing => CHASE_SHARE * pause,
            pause => pause,
        };
        let step = match self.stopped_at {
            Some(since) if now - since < pause => return Step::Waits,
            Some(_) => Step::SetsOff,
            None if pause > 0.0 && self.is_about_turn(heading) => {
                self.stopped_at = Some(now);
                return Step::Stops(count);
            }
            None => Step::Walks,
        };
        if self.is_about_turn(heading) {
            (self.count, self.last) = (count.saturating_add(1), (position, now));
        }
        (self.heading, self.stopped_at) = (heading, None);
        step
    }
}
