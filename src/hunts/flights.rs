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
/// The most times that restarts double the budget. That is enough for one tick to finish a flight
/// on the largest level.
const MAX_DOUBLINGS: u32 = 12;

pub(crate) struct Flights {
    planner: FlightPlanner,
    /// The squad and subject of the hunt that the planner is working for.
    pub(super) hunt: Option<(SquadId, Subject)>,
    /// How often fixture changes have restarted that work.
    pub restarts: u32,
}

impl Flights {
    pub(super) fn new(environment: &Environment) -> Self {
        Self {
            planner: FlightPlanner::new(environment),
            hunt: None,
            restarts: 0,
        }
    }

    /// Drops the work so far, after a fixture has changed. A restored world redoes this work with
    /// the new fixtures, so keeping work that used the old ones would make the two worlds differ.
    pub(super) fn restart(&mut self) {
        let was_working = self.hunt.take().is_some();
        self.restarts = self.restarts.saturating_add(was_working.into());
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
        let effort = ((FLIGHT_EFFORT * waiting.count()) as i32).min(budget);
        // A fixture change restarts the flight calculation. Repeated restarts double its budget, so
        // that it finishes even if a light changes every frame.
        let doublings = self.flights.restarts.saturating_sub(1).min(MAX_DOUBLINGS);
        let mut effort = effort.saturating_mul(1 << doublings);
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
                (self.flights.hunt, self.flights.restarts) = (None, 0);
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
        let job = FlightJob::new(&hunt.belief, threats.map(|(_, guard)| guard.body.position));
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
