//! Chooses which of a squad's guards hunt, which follow a mate, and which keep to their routines.

use glam::Vec3;

use super::following;
use crate::agents::{Agents, Awareness, Duty, Guard};
use crate::base::ids::{GuardId, SquadId};
use crate::environment::Environment;
use crate::events::Events;
use crate::hunts::{Hunt, Hunts};
use crate::planning::Scheduler;

/// A roster has room for this many guards before a step has to allocate.
const USUAL_GUARDS: usize = 256;

/// A guard who could take up a hunt. Candidates sort by who should go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cannot_see: bool,
    is_not_alert: bool,
    distance_bits: u32,
    /// Indices into the squad's guards and its hunts.
    guard: usize,
    hunt: usize,
}

/// Working memory for choosing one squad's hunters.
pub(crate) struct Roster {
    candidates: Vec<Candidate>,
    /// For each guard, the hunt that it has been given.
    duties: Vec<Option<Duty>>,
    /// For each hunt, how many of its guards can walk.
    walkers: Vec<u32>,
}

pub(crate) fn hand_out_duties(
    roster: &mut Roster,
    agents: &mut Agents,
    events: &mut Events,
    environment: &Environment,
    hunts: &Hunts,
    squad: SquadId,
    now: f64,
) {
    roster.list_candidates(agents, hunts.of(squad), squad, now);
    roster.choose_hunters(agents, hunts.of(squad), squad);
    for (index, hunt) in roster.duties.iter().enumerate() {
        let guard = agents.squads[squad].guards[index];
        let duty = hunt.or_else(|| following::duty_to_follow(environment, agents, guard, now));
        agents.assign(guard, duty.unwrap_or(Duty::Routine));
    }
    agents.squads[squad].needs_duties = false;
    for index in 0..roster.duties.len() {
        following::join_leaders_hunt(
            agents,
            events,
            hunts,
            agents.squads[squad].guards[index],
            now,
        );
    }
}

/// Stops a guard who has been stunned, taken over or given back, and has its duty reconsidered.
pub(crate) fn interrupt(scheduler: &mut Scheduler, agents: &mut Agents, guard: GuardId) {
    scheduler.stop(guard);
    agents.squads[agents.guards[guard].squad].needs_duties = true;
}

impl Roster {
    pub fn new() -> Self {
        Self {
            candidates: Vec::with_capacity(USUAL_GUARDS),
            duties: Vec::with_capacity(USUAL_GUARDS),
            walkers: Vec::with_capacity(USUAL_GUARDS),
        }
    }

    /// Pairs each guard with each hunt whose subject it is aware of, best first.
    fn list_candidates(&mut self, agents: &Agents, hunts: &[Hunt], squad: SquadId, now: f64) {
        self.candidates.clear();
        let guards = agents.members(squad).map(|(_, guard)| guard).enumerate();
        for (guard_index, guard) in guards.filter(|(_, guard)| guard.is_active(now)) {
            for (hunt_index, hunt) in hunts.iter().enumerate() {
                let meter = guard.mind.meter(hunt.subject);
                if let Some(meter) = meter.filter(|meter| meter.level > Awareness::Unaware) {
                    self.candidates.push(Candidate {
                        cannot_see: meter.seen_at.is_none(),
                        is_not_alert: !meter.was_alert,
                        distance_bits: distance_to_lead(guard, hunt).to_bits(),
                        guard: guard_index,
                        hunt: hunt_index,
                    });
                }
            }
        }
        self.candidates.sort_unstable();
    }

    /// Gives candidates their hunts. Every hunt gets one guard before any gets two. `max_searchers`
    /// and `max_investigators` do not hold back cameras, or guards who see their target.
    fn choose_hunters(&mut self, agents: &Agents, hunts: &[Hunt], squad: SquadId) {
        let squad = &agents.squads[squad];
        self.duties.clear();
        self.duties.resize(squad.guards.len(), None);
        self.walkers.clear();
        self.walkers.resize(hunts.len(), 0);
        for most in [1, u32::MAX] {
            for candidate in &self.candidates {
                let walks = agents.guards[squad.guards[candidate.guard]].body.can_walk();
                let (duty, walkers) = (
                    &mut self.duties[candidate.guard],
                    &mut self.walkers[candidate.hunt],
                );
                let limit = if candidate.is_not_alert {
                    squad.def.max_investigators
                } else {
                    squad.def.max_searchers
                };
                if duty.is_none() && (!candidate.cannot_see || !walks || *walkers < limit.min(most))
                {
                    *duty = Some(Duty::Hunt {
                        subject: hunts[candidate.hunt].subject,
                        scout: walks && *walkers == 0,
                    });
                    *walkers += u32::from(walks);
                }
            }
        }
    }
}

/// The distance by which candidates for a hunt are ranked. Height counts four times, since another
/// storey is a long walk away. A guard who is already on the hunt counts as nearer, so that duties
/// do not swap back and forth.
fn distance_to_lead(guard: &Guard, hunt: &Hunt) -> f32 {
    let offset = (guard.body.position - hunt.belief.lead.position) * Vec3::new(1.0, 4.0, 1.0);
    if guard.hunted() == Some(hunt.subject) {
        0.5 * offset.length()
    } else {
        offset.length() + 2.0
    }
}
