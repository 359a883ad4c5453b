//! Carries a belief over from a save, or to a level that has changed.

use super::{Belief, MotionModel, RunPhase, round_tiny_up};
use crate::base::lanes::{self, LANES, Lanes};
use crate::environment::Environment;

impl Belief {
    /// Replaces the roaming and hiding parts with saved ones.
    pub fn load_parts(&mut self, roaming: Vec<Lanes>, hiding: Vec<Lanes>) {
        (self.roaming, self.hiding, self.compact) = (roaming, hiding, false);
    }

    /// Ends a run whose legs were not saved. What was running stays where it is, and roams.
    pub fn abandon_run(&mut self) {
        if self.run.phase == RunPhase::Running {
            for (slice, values) in self.run.fronts.iter().flat_map(|front| front.slices()) {
                self.roaming[slice] = lanes::add(self.roaming[slice], values);
            }
            self.run.end();
        }
    }

    /// The same belief on another level or under another model, where `moves` gives each old node's
    /// new one. What was running now roams.
    pub fn carry_over(
        &self,
        environment: &Environment,
        model: &MotionModel,
        moves: &[u32],
        now: f64,
    ) -> Self {
        let mut new = Self::new(environment.level.node_count(), model.is_flight(), now);
        for (slice, values, is_hiding) in self.slices() {
            let into = if is_hiding && model.is_flight() {
                &mut new.hiding
            } else {
                &mut new.roaming
            };
            for (value, &node) in values.iter().zip(&moves[slice * LANES..]) {
                into.as_flattened_mut()[node as usize] += round_tiny_up(value / self.total as f32);
            }
        }
        new.lead = self.lead;
        new.lead.node = environment.locate(self.lead.position);
        Self {
            total: new.sum_parts(),
            compact: false,
            focus: self.focus,
            survival: self.survival,
            ..new
        }
    }
}
