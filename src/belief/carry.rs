//! Carries a belief over from a save, or to a level that has changed.

use super::{Belief, MotionModel, RunPhase, round_tiny_up};
use crate::base::lanes::{self, LANES, Lanes};
use crate::environment::Environment;

impl Belief {
    /// Replaces the roaming and hiding parts with those from a save.
    pub fn load_parts(&mut self, roaming: Vec<Lanes>, hiding: Vec<Lanes>) {
        (self.roaming, self.hiding, self.compact) = (roaming, hiding, false);
    }

    /// Ends a run whose legs were not saved. The belief in its fronts stays on the same nodes and
    /// becomes roaming belief.
    pub fn abandon_run(&mut self) {
        if self.run.phase == RunPhase::Running {
            for (slice, values) in self.run.fronts.iter().flat_map(|front| front.slices()) {
                self.roaming[slice] = lanes::add(self.roaming[slice], values);
            }
            self.run.end();
        }
    }

    /// A copy of this belief for another level or motion model. `moves` gives the new node for each
    /// old one. Running belief becomes roaming belief, because the run's legs no longer apply.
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
