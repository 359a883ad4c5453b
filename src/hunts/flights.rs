//! Shares each tick's effort among *flights*. A flight is the calculation of where a target may
//! have run since it was last seen, and is spread over several ticks.

use super::{Hunt, Hunts};
use crate::agents::{Agents, Subject};
use crate::base::ids::SquadId;
use crate::belief::{FlightJob, FlightPlanner};
use crate::environment::Environment;

/// The most effort that a tick spends on each waiting belief. It is kept low because the target may
/// well be seen again, which wastes the work.
const FLIGHT_EFFORT: usize = 1400;

pub(crate) struct Flights {
    planner: FlightPlanner,
    /// The squad and subject of the hunt that the planner is working for.
    pub(super) hunt: Option<(SquadId, Subject)>,
}

impl Flights {
    pub(super) fn new(environment: &Environment) -> Self {
        Self {
            planner: FlightPlanner::new(environment),
            hunt: None,
        }
    }

    /// The work in progress, for a save.
    pub fn job(&self) -> Option<(SquadId, Subject, FlightJob)> {
        self.hunt
            .map(|(squad, subject)| (squad, subject, self.planner.job()))
    }
}

impl Hunts {
    /// Spends up to `budget` on the flights of lost targets, the longest lost first.
    pub fn plan_flights(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        budget: i32,
        now: f64,
    ) {
        let waiting = self
            .all()
            .filter(|hunt| hunt.belief.wants_destinations(now));
        let mut effort = ((FLIGHT_EFFORT * waiting.count()) as i32).min(budget);
        while effort > 0 {
            let current = self.flights.hunt;
            let next = || self.begin_next_flight(environment, agents, now);
            let Some((squad, subject)) = current.or_else(next) else {
                return;
            };
            let index = self
                .index_of(squad, subject)
                .expect("ending a hunt cancels its flight");
            let belief = &mut self.squads[squad].active[index].belief;
            if self
                .flights
                .planner
                .advance(environment, &self.model, belief, &mut effort)
            {
                self.flights.hunt = None;
            }
        }
    }

    fn begin_next_flight(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        now: f64,
    ) -> Option<(SquadId, Subject)> {
        let hunts = self
            .squads
            .iter()
            .flat_map(|(squad, hunts)| hunts.active.iter().map(move |hunt| (squad, hunt)));
        let waiting = hunts.filter(|(_, hunt): &(_, &Hunt)| hunt.belief.wants_destinations(now));
        let (squad, hunt) = waiting.min_by_key(|(_, hunt)| hunt.belief.lead.time.to_bits())?;
        // The target is assumed to avoid only the guards who are aware.
        let threats = agents
            .members(squad)
            .filter(|(_, guard)| guard.mind.is_aware());
        let lures = self.lures(environment, (squad, &agents.squads[squad].def), hunt);
        let job = FlightJob::new(
            &hunt.belief,
            threats.map(|(_, guard)| guard.body.position),
            lures,
        );
        self.begin_flight(environment, (squad, hunt.subject, job));
        self.flights.hunt
    }

    /// Starts the planner on a flight job, which is either new or from a save.
    pub fn begin_flight(
        &mut self,
        environment: &Environment,
        (squad, subject, job): (SquadId, Subject, FlightJob),
    ) {
        let index = self
            .index_of(squad, subject)
            .expect("a flight belongs to a hunt");
        let belief = &mut self.squads[squad].active[index].belief;
        self.flights
            .planner
            .begin(environment, &self.model, belief, job);
        self.flights.hunt = Some((squad, subject));
    }
}
