//! Turns each guard's route and pace into the step that its order gives.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Navigator, Scheduler};
use crate::agents::{Agents, Body};
use crate::environment::Environment;
use crate::hunts::Hunts;
use crate::senses::Senses;

/// What one guard does to keep clear of other bodies.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Sidestep {}

/// Working memory. Nothing in it outlasts a call.
pub(super) struct Avoidance {}

impl Avoidance {
    pub fn new(_: &Environment) -> Self {
        Self {}
    }
}

impl Scheduler {
    /// Runs at the end of each step, which lasted `seconds`.
    pub fn avoid_bodies(
        &mut self,
        _: &Environment,
        _: &Agents,
        _: &Senses,
        _: &Hunts,
        (_now, _seconds): (f64, f64),
    ) {
    }
}

impl Navigator {
    /// The point that the guard should walk straight towards, and its speed.
    pub fn next_step(&self, body: &Body) -> (Vec3, f32) {
        let next = self.route.points().first();
        next.map_or((body.position, 0.0), |&next| (next, self.pace))
    }
}
