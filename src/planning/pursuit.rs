//! What a guard in a chase remembers from one choice of a cut-off to the next.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::belief::Lead;

/// The shortest and the longest time over which a target's speed is measured, in seconds. A few quick
/// steps are not a run, and a shorter measure would depend on the game's frame rate.
const SPAN: (f64, f64) = (0.45, 4.0);
/// The share of its speed that a target is still credited with after a second. One who turns back or
/// rounds a corner has not stopped running.
const SPEED_MEMORY: f32 = 0.7;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pursuit {
    /// When the guard next chooses whether to cut the target off.
    pub due: f64,
    /// When it last chose to.
    pub cut_off_at: Option<f64>,
    /// How fast the target runs, in metres a second. It is measured from lead to lead, since a game
    /// need not report a velocity.
    pub target_speed: f32,
    /// The place and the time of the lead from which that speed is next measured.
    last_lead: (Vec3, f64),
}

impl Pursuit {
    pub fn new(lead: &Lead) -> Self {
        Self {
            due: lead.time,
            cut_off_at: None,
            target_speed: 0.0,
            last_lead: (lead.position, lead.time),
        }
    }

    pub fn measure_speed(&mut self, lead: &Lead) {
        let (place, seconds) = (self.last_lead.0, lead.time - self.last_lead.1);
        if seconds < SPAN.0 {
            return;
        }
        let speed = place.distance(lead.position) / seconds as f32;
        let remembered = self.target_speed * libm::powf(SPEED_MEMORY, seconds as f32);
        self.target_speed = speed.max(remembered) * f32::from(seconds <= SPAN.1);
        self.last_lead = (lead.position, lead.time);
    }
}
