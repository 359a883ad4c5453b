//! The results of the game's ray casts from one guard to one target.
//!
//! A sight line waits for one ray at a time. After a blocked ray it aims at the next point of the
//! target's body, and after a clear ray it keeps to the same point.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Percept;
use super::sight::BODY_POINTS;
use crate::base::ids::TargetId;
use crate::base::ray::Ray;

/// A ray with no answer after this many seconds is assumed lost, and is asked again.
const ANSWER_TIMEOUT: f64 = 0.25;

/// A sight line is forgotten once the target has been out of the guard's view for this many
/// seconds.
const MEMORY: f64 = 0.25;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Sightline {
    pub target: TargetId,
    line: (Vec3, Vec3),
    point: usize,
    is_clear: bool,
    /// When the level's own geometry last left the target in view.
    wanted_at: f64,
    /// When the last ray was handed out, or the sight line was made.
    waiting_since: f64,
    /// The factor by which the time spent waiting raises the priority.
    urgency: f32,
    /// The tickets of the last two rays, the newer first, until they are answered.
    tickets: [u32; 2],
}

impl Sightline {
    pub fn new(target: TargetId, now: f64) -> Self {
        let line = (Vec3::ZERO, Vec3::ZERO);
        Self {
            target,
            line,
            point: 0,
            is_clear: false,
            wanted_at: now,
            waiting_since: now,
            urgency: 1.0,
            tickets: [0; 2],
        }
    }

    /// Whether the game's rays confirm the percept, which is based on the level's geometry alone.
    /// It also aims the next ray from `eye` at a visible point of the target.
    pub fn confirms(&mut self, eye: Vec3, percept: &Percept, now: f64) -> bool {
        let mut points =
            (0..BODY_POINTS).map(|turn| (self.point % BODY_POINTS + turn) % BODY_POINTS);
        let Some((point, end)) = points.find_map(|point| Some((point, percept.points[point]?)))
        else {
            return true;
        };
        // A target that would be noticed quickly gets its ray sooner. The factor is small, so that
        // no other sight line waits for long.
        self.urgency = 1.0 + percept.rate.min(2.0) + f32::from(!self.is_clear);
        (self.line, self.point, self.wanted_at) = ((eye, end), point, now);
        self.is_clear
    }

    pub fn is_forgotten(&self, now: f64) -> bool {
        now - self.wanted_at > MEMORY
    }

    /// The priority of this line's next ray, or `None` while it is waiting for an answer.
    pub fn priority(&self, now: f64) -> Option<f32> {
        let wait = now - self.waiting_since;
        (self.tickets[0] == 0 || wait >= ANSWER_TIMEOUT)
            .then_some((wait.max(0.0) as f32 + 0.01) * self.urgency)
    }

    pub fn ask(&mut self, ticket: u32, now: f64) -> Ray {
        (self.tickets, self.waiting_since) = ([ticket, self.tickets[0]], now);
        Ray {
            ticket,
            from: self.line.0,
            to: self.line.1,
        }
    }

    /// Records an answer. Returns false if the ticket is not one of this line's.
    pub fn answer(&mut self, ticket: u32, is_blocked: bool) -> bool {
        let Some(age) = self
            .tickets
            .iter()
            .position(|&own| own == ticket && own != 0)
        else {
            return false;
        };
        self.tickets[age..].fill(0);
        self.is_clear = !is_blocked;
        self.point = (self.point % BODY_POINTS + usize::from(is_blocked)) % BODY_POINTS;
        true
    }
}
