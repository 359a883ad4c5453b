//! Gathers the lures that act on a hunt's belief.

use super::{Hunt, Hunts, RECALL_TICKS};
use crate::base::clock::TICK;
use crate::base::ids::SquadId;
use crate::belief::Lures;
use crate::environment::Environment;
use crate::settings::SquadDef;

impl Hunts {
    /// The places and ways that the squad thinks its hunt's target is drawn to.
    pub(super) fn lures(
        &self,
        environment: &Environment,
        (squad, def): (SquadId, &SquadDef),
        hunt: &Hunt,
    ) -> Lures {
        let mut lures = Lures::default();
        (self.memories(squad)).add_lures(environment, def, hunt, &mut lures);
        lures
    }

    /// Gives each lure of a squad's hunts its late belief. Call it once in `RECALL_TICKS`.
    pub fn follow_lures(
        &mut self,
        environment: &Environment,
        (squad, def): (SquadId, &SquadDef),
        now: f64,
    ) {
        for index in 0..self.of(squad).len() {
            let hunt = &self.of(squad)[index];
            if !hunt.in_sight(now) {
                let lures = self.lures(environment, (squad, def), hunt);
                let (belief, mut context) = self.belief_mut(environment, squad, index, now);
                belief.arrive_late(&mut context, &lures, (RECALL_TICKS as f64 * TICK) as f32);
            }
        }
    }
}
