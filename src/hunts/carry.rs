//! Moves hunts to another level, or to another motion model.

use super::{Hunts, Swept};
use crate::belief::{Belief, LocationEvidence, Watch};
use crate::environment::Environment;

impl Hunts {
    /// Moves each old node's belief to the new node that `moves` gives for it.
    pub fn carry_over(&mut self, environment: &Environment, moves: &[u32], now: f64) {
        for hunt in self
            .squads
            .iter_mut()
            .flat_map(|(_, hunts)| &mut hunts.active)
        {
            hunt.belief = hunt.belief.carry_over(environment, &self.model, moves, now);
            hunt.watch = Watch::new(environment.level.node_count());
            hunt.swept = Swept::new(environment.level.node_count());
        }
    }

    /// Starts each belief again from its lead. Hunts that began before the world had a level need
    /// this, because there were no nodes to put their belief on.
    pub fn start_from_leads(&mut self, environment: &Environment, now: f64) {
        let (node_count, mut cursor) = (environment.level.node_count(), 0);
        while let Some(squad) = self.squads.next_id(&mut cursor) {
            for index in 0..self.of(squad).len() {
                let hunt = &mut self.squads[squad].active[index];
                let lead = hunt.belief.lead;
                hunt.belief = Belief::new(node_count, self.model.is_flight(), now);
                hunt.watch = Watch::new(node_count);
                hunt.swept = Swept::new(node_count);
                let (belief, mut context) = self.belief_mut(environment, squad, index, now);
                if lead.seen {
                    belief.sight(&context, lead.position, lead.velocity);
                } else {
                    let location =
                        LocationEvidence::new(environment, lead.position, lead.radius, 1.0);
                    context.scratch.weigh(environment, &location);
                    belief.hear(&mut context, &location);
                    belief.set_lead(&location, now);
                }
            }
        }
    }
}
