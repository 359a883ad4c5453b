//! Gathers the lures that act on a hunt's belief.

use super::{Hunt, Hunts, RECALL_TICKS};
use crate::base::clock::TICK;
use crate::base::ids::SquadId;
use crate::belief::{Lure, LureKind, Lures};
use crate::environment::{Environment, MarkerKind};
use crate::settings::SquadDef;

/// At full cunning, the odds that a target makes for an exit, and those that it makes for a prize. The
/// markers of a kind share them, and each draws belief to within `MARKER_RADIUS` metres.
const EXIT_ODDS: f32 = 0.5;
const PRIZE_ODDS: f32 = 0.5;
const MARKER_RADIUS: f32 = 2.0;

fn add_markers(environment: &Environment, def: &SquadDef, hunt: &Hunt, lures: &mut Lures) {
    for (kind, odds) in [
        (MarkerKind::Exit, EXIT_ODDS),
        (MarkerKind::Prize, PRIZE_ODDS),
    ] {
        let markers = environment.markers_near(kind, hunt.belief.lead.position);
        let markers = markers.iter().flatten().filter(|_| def.cunning > 0.0);
        let count = markers.clone().count() as f32;
        for marker in markers {
            lures.add(Lure {
                node: marker.node,
                radius: MARKER_RADIUS,
                odds: odds * def.cunning / count,
                kind: LureKind::Place,
            });
        }
    }
}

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
        add_markers(environment, def, hunt, &mut lures);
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
                let mut lures = Lures::default();
                (self.memories(squad)).add_lures(environment, def, hunt, &mut lures);
                // After a sighting the run takes belief to the markers. Late belief would get there past
                // the guards who hold the way, and draw them off it.
                if !hunt.belief.lead.seen {
                    add_markers(environment, def, hunt, &mut lures);
                }
                let (belief, mut context) = self.belief_mut(environment, squad, index, now);
                belief.arrive_late(&mut context, &lures, (RECALL_TICKS as f64 * TICK) as f32);
            }
        }
    }
}
