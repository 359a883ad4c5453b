//! Checks a loaded belief against its level, and carries one over to a level that has changed.

use super::run::RunPhase;
use super::{Belief, MotionModel, keep};
use crate::base::lanes::{LANES, Lanes};
use crate::base::math::is_share;
use crate::environment::Environment;

impl Belief {
    /// Whether it could be a belief over `node_count` nodes.
    pub fn fits(&self, node_count: usize, flight: bool) -> bool {
        let is_part = |part: &[Lanes], present: bool| {
            let count = if present { node_count } else { 0 };
            let values = part.as_flattened();
            part.len() == count.div_ceil(LANES)
                && values[..count].iter().all(|&value| value >= 0.0)
                && values[count..].iter().all(|&padding| padding == 0.0)
        };
        let run = &self.run;
        let legs = run
            .legs
            .iter()
            .flat_map(|leg| [leg.node, leg.from[0].0, leg.from[1].0]);
        let mut nodes = legs
            .chain(run.sources.iter().chain(&self.touched).copied())
            .chain([self.lead.node]);
        let mut shares = (run.legs.iter().filter(|_| run.phase == RunPhase::Running))
            .flat_map(|leg| [leg.stop, leg.from[0].1, leg.from[1].1])
            .chain([self.focus]);
        let playable = if run.phase == RunPhase::Waiting {
            0
        } else {
            run.legs.len()
        };
        is_part(&self.roaming, true)
            && is_part(&self.hiding, flight)
            && run.fronts.iter().all(|front| {
                let values = front.checked(if flight { node_count } else { 0 });
                values.is_some_and(|values| is_part(values, flight))
            })
            && (flight || run.phase == RunPhase::Over)
            && nodes.all(|node| (node as usize) < node_count)
            && run.played.iter().all(|&played| played <= playable)
            && shares.all(is_share)
            && [self.total, self.count()]
                .iter()
                .all(|total| (1e-3..1e10).contains(total))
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
        let mut new = Self::new(environment, model, now);
        for (slice, values, is_hiding) in self.slices() {
            let into = if is_hiding && model.is_flight() {
                &mut new.hiding
            } else {
                &mut new.roaming
            };
            for (value, &node) in values.iter().zip(&moves[slice * LANES..]) {
                into.as_flattened_mut()[node as usize] += keep(value / self.total as f32);
            }
        }
        new.lead = self.lead;
        new.lead.node = environment.locate(self.lead.position);
        Self {
            total: new.count(),
            compact: false,
            focus: self.focus,
            survival: self.survival,
            ..new
        }
    }
}
