//! Moves hunts to another level, or to another motion model.

use super::{Hunt, Hunts};
use crate::belief::{LocationEvidence, MotionModel, SavedParts};
use crate::environment::{Environment, Moves};

impl Hunt {
    /// Fills an empty belief with one that was saved on another level. Nobody is sent to a lead
    /// whose floor is gone, since they would only go to the edge of the level.
    pub fn carry_over(
        &mut self,
        environment: &Environment,
        model: &MotionModel,
        saved: &SavedParts,
        moves: &mut Moves,
    ) {
        self.belief.carry_over(environment, model, saved, moves);
        let had_floor = |&old: &_| moves.node_for(old).is_some();
        let lead = moves.old_positions().get(self.belief.lead.node as usize);
        self.lead_visited |= !lead.is_some_and(had_floor);
        self.belief.lead.node = environment.locate(self.belief.lead.position);
    }
}

impl Hunts {
    /// Fills each empty belief from its lead. Hunts that began before the world had a level need
    /// this, because there were no nodes to put their belief on.
    pub fn start_from_leads(&mut self, environment: &Environment, now: f64) {
        let mut cursor = 0;
        while let Some(squad) = self.squads.next_id(&mut cursor) {
            for index in 0..self.of(squad).len() {
                let (belief, mut context) = self.belief_mut(environment, squad, index, now);
                let lead = belief.lead;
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
