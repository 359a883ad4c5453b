//! The work in progress in a save: plans, routes, the legs of runs, the shadows of lamps, the latest
//! cues and the game's unanswered rays.
//!
//! It holds private types as they are, so its layout may change in any release. A save opens
//! without it, but needs it to go on bit for bit.

use serde::{Deserialize, Serialize};

use super::records::WorldRecord;
use crate::agents::Subject;
use crate::base::ids::SquadId;
use crate::belief::{FlightJob, RunProgress};
use crate::environment::SavedTracing;
use crate::hunts::{SavedSweeps, Speech};
use crate::planning::{Navigator, PlanInProgress};
use crate::senses::Sightlines;
use crate::simulation::Simulation;

/// Raise this when the meaning of anything in [`Work`] changes, so that older work is left out.
pub(super) const REVISION: u32 = 5;

#[derive(Serialize, Deserialize)]
pub(super) struct Work<'a> {
    /// One for each guard, in order of id.
    sightlines: Vec<Sightlines>,
    navigators: Vec<Navigator>,
    /// The slot of the next squad to hear the oldest sound.
    next_listeners: usize,
    /// One for each hunt, squad by squad.
    #[serde(borrow)]
    runs: Vec<RunProgress<'a>>,
    sweeps: Vec<SavedSweeps>,
    /// One for each squad, in order of id.
    speeches: Vec<Speech>,
    flight: Option<(SquadId, Subject, FlightJob)>,
    #[serde(borrow)]
    plans: [Option<PlanInProgress<'a>>; 2],
    /// One for each lamp, in order of slot.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lamps: Vec<SavedTracing>,
}

impl<'a> Work<'a> {
    pub fn of(simulation: &'a Simulation) -> Self {
        let Simulation {
            environment,
            agents,
            senses,
            hunts,
            scheduler,
            ..
        } = simulation;
        Self {
            sightlines: senses
                .rays
                .sightlines
                .iter()
                .map(|(_, lines)| lines.clone())
                .collect(),
            navigators: scheduler
                .navigators
                .iter()
                .map(|(_, navigator)| navigator.clone())
                .collect(),
            next_listeners: senses.noises.next_squad,
            runs: hunts.all().map(|hunt| hunt.belief.run.progress()).collect(),
            sweeps: hunts.all().map(|hunt| hunt.swept.save()).collect(),
            flight: hunts.flights.job(),
            plans: scheduler.plans_in_progress(environment, agents),
            lamps: environment.save_tracing(),
            speeches: Vec::from_iter(agents.squads.iter().map(|(id, _)| hunts.speech(id).clone())),
        }
    }

    /// Whether its ids and nodes all name something in the records.
    pub fn fits(&self, records: &WorldRecord) -> bool {
        let (state, node_count) = (&records.state, records.node_count());
        let hunt_count: usize = state
            .squads
            .iter()
            .map(|(_, squad)| squad.hunts.len())
            .sum();
        let is_hunt = |&(squad, Subject { target, number }, ref job): &(_, _, FlightJob)| {
            let squad = state.squads.get(squad);
            job.fits(node_count)
                && squad.is_ok_and(|squad| {
                    squad
                        .hunts
                        .iter()
                        .any(|hunt| (hunt.subject, hunt.number) == (target, number))
                })
        };
        [self.sightlines.len(), self.navigators.len()] == [state.guards.len(); 2]
            && self
                .navigators
                .iter()
                .all(|navigator| navigator.fits(node_count))
            && [self.runs.len(), self.sweeps.len()] == [hunt_count; 2]
            && self.sweeps.iter().all(|sweeps| sweeps.fits(node_count))
            && self.runs.iter().all(|run| run.fits(node_count))
            && self.lamps.iter().all(|lamp| lamp.fits(node_count))
            && self.flight.as_ref().is_none_or(is_hunt)
            && self
                .plans
                .iter()
                .flatten()
                .all(|plan| state.guards.contains(plan.guard) && plan.fits(node_count))
    }

    /// Restores the work that refers to no nodes, and so is valid on any level.
    pub fn resume_on_any_level(&mut self, simulation: &mut Simulation) {
        let own = simulation.senses.rays.sightlines.iter_mut();
        own.zip(self.sightlines.drain(..))
            .for_each(|((_, own), saved)| *own = saved);
        simulation.senses.noises.next_squad = self.next_listeners;
    }

    /// Restores the rest of the work, which is valid only on the level that it was saved on.
    pub fn resume(self, simulation: &mut Simulation) {
        let Simulation {
            environment,
            agents,
            hunts,
            scheduler,
            ..
        } = simulation;
        environment.resume_tracing(self.lamps);
        for ((_, own), saved) in scheduler.navigators.iter_mut().zip(self.navigators) {
            *own = saved;
            own.reserve();
        }
        for (hunt, progress) in hunts.all_mut().zip(self.runs) {
            hunt.belief.run.resume(progress);
        }
        for (hunt, sweeps) in hunts.all_mut().zip(self.sweeps) {
            hunt.swept.resume(sweeps);
        }
        for ((squad, _), speech) in agents.squads.iter().zip(self.speeches) {
            *hunts.speech_mut(squad) = speech;
        }
        if let Some(flight) = self.flight {
            hunts.begin_flight(environment, flight);
        }
        scheduler.resume(environment, agents, self.plans);
    }
}
