//! Keeps a guard from running to and fro. One who keeps turning back pauses first, and for longer
//! each time, so that it looks before it runs.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::math;

/// A change of heading whose cosine is under this is an about-turn.
const ABOUT_TURN: f32 = -0.3;
/// The direction in which a guard has been going is measured over this many metres.
const STRIDE: f32 = 0.5;
/// About-turns are in a row while each is within this many metres and seconds of the last.
const TURNING_DISTANCE: f32 = 3.0;
const TURNING_TIME: f64 = 8.0;
/// Before an about-turn, a guard stops for this many seconds for each earlier one in the row, up to
/// the second figure.
const HESITATION: (f64, f64) = (0.7, 1.8);
/// In a chase the first about-turns are free, and a pause lasts for only this share of that time.
const FREE_TURNS: u8 = 2;
const CHASE_SHARE: f64 = 0.3;

/// The direction in which a guard is about to walk, and the node of its goal.
pub(crate) type Course = (Vec2, u32);

/// What a guard does about its next step.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Step {
    Walks,
    /// It turns back without stopping.
    TurnsBack,
    /// It has just stopped, because it keeps turning back.
    Stops,
    Waits,
    /// It has waited for long enough.
    SetsOff,
}

/// A guard's latest about-turns.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Turns {
    /// The direction in which the guard last walked.
    heading: Vec2,
    /// Where its last stride ended, and the direction of that stride.
    #[serde(default)]
    stride: (Vec3, Vec2),
    /// The node of the goal that it last walked towards.
    #[serde(default)]
    goal: u32,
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

    /// Whether the guard has turned back twice in a row, the second time within the last `seconds`.
    pub fn has_wavered(&self, position: Vec3, seconds: f64, now: f64) -> bool {
        self.in_a_row(position, now) >= 2 && now - self.last.1 < seconds
    }

    /// A new goal that comes just after a corner can turn a guard back by two right angles.
    fn is_about_turn(&self, (heading, goal): Course) -> bool {
        heading.dot(self.heading) < ABOUT_TURN
            || goal != self.goal && heading.dot(self.stride.1) < ABOUT_TURN
    }

    /// Whether a searcher would stop before it took `course`.
    pub(super) fn would_stop(&self, position: Vec3, course: Course, now: f64) -> bool {
        self.is_about_turn(course) && self.in_a_row(position, now) > 0
    }

    /// Call when the guard is about to take `course`.
    pub fn step(&mut self, position: Vec3, course: Course, is_chasing: bool, now: f64) -> Step {
        let (count, is_about_turn) = (self.in_a_row(position, now), self.is_about_turn(course));
        let pause = match (HESITATION.0 * f64::from(count)).min(HESITATION.1) {
            _ if is_chasing && count < FREE_TURNS => 0.0,
            pause if is_chasing => CHASE_SHARE * pause,
            pause => pause,
        };
        let step = match self.stopped_at {
            Some(since) if now - since < pause => return Step::Waits,
            Some(_) => Step::SetsOff,
            None if pause > 0.0 && is_about_turn => {
                self.stopped_at = Some(now);
                return Step::Stops;
            }
            None if is_about_turn => Step::TurnsBack,
            None => Step::Walks,
        };
        if is_about_turn {
            (self.count, self.last) = (count.saturating_add(1), (position, now));
            self.stride = (position, course.0);
        } else if self.stride.0.distance_squared(position) > STRIDE * STRIDE {
            self.stride = (position, math::towards(self.stride.0, position));
        }
        ((self.heading, self.goal), self.stopped_at) = (course, None);
        step
    }
}
