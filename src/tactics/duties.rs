//! Chooses which of a squad's guards hunt, which follow a mate, and which keep to their routines.

use super::following;
use super::stations::review_stations;
use crate::agents::{Agents, Awareness, Duty, Guard};
use crate::base::ids::{GuardId, SquadId};
use crate::environment::Environment;
use crate::events::Events;
use crate::hunts::{Hunt, Hunts};
use crate::planning::Scheduler;

/// A roster has room for this many guards before a step has to allocate.
const USUAL_GUARDS: usize = 256;

/// The time that a hunt's scout, or another of its guards, needs to get to the lead counts for only
/// this share, so that duties do not swap back and forth.
const SCOUT_SHARE: f32 = 0.65;
const HUNTER_SHARE: f32 = 0.75;
/// Added to every distance, in metres, so that those shares also hold beside the lead.
const SETTING_OFF: f32 = 1.0;
/// Once a lead has been visited, it counts as this many metres farther for a guard who is not on its
/// hunt. Searchers move away from the lead, and must not lose their places for that.
const LATECOMER: f32 = 200.0;
/// A lead that a guard cannot get to counts as this many metres farther than it is.
const OUT_OF_REACH: f32 = 1e4;

/// A chase counts as going on for this many seconds after the last sighting.
const PURSUIT_TIME: f64 = 3.0;

/// How much a hunt calls for a guard, whatever the distance. The lowest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    cannot_see: bool,
    is_cold: bool,
    /// Whether the hunt or the guard has never been more than suspicious.
    is_minor: bool,
}

/// A guard who could take up a hunt. Candidates sort by who should go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    rank: Rank,
    cost_bits: u32,
    /// Indices into the squad's guards and its hunts.
    guard: usize,
    hunt: usize,
    /// Whether the cost is by path. Until then it is by straight line, which is never more.
    is_measured: bool,
    /// Whether the guard has another hunt of the same rank to choose from.
    has_choice: bool,
}

/// How many walking guards a hunt has been given, and how many are candidates for it.
#[derive(Clone, Copy, Default)]
struct Walkers {
    sent: u32,
    candidates: u32,
}

/// Working memory for choosing one squad's hunters.
pub(crate) struct Roster {
    candidates: Vec<Candidate>,
    /// For each guard, the hunt that it has been given.
    duties: Vec<Option<Duty>>,
    walkers: Vec<Walkers>,
}

/// Measuring paths takes from `effort`. If that runs out, the squad does this again in the next tick.
pub(crate) fn hand_out_duties(
    (roster, scheduler): (&mut Roster, &mut Scheduler),
    agents: &mut Agents,
    events: &mut Events,
    environment: &Environment,
    hunts: &Hunts,
    (squad, effort): (SquadId, &mut i32),
    now: f64,
) {
    let mut is_settled = true;
    roster.list_candidates(agents, hunts.of(squad), squad, now);
    roster.choose_hunters(agents, hunts.of(squad), squad, now, |guard, hunt| {
        let lead = (hunt.subject, &hunt.belief.lead);
        let (metres, is_sure) = scheduler.distance_to_lead(environment, guard, lead, effort, now);
        is_settled &= is_sure;
        metres
    });
    for (index, hunt) in roster.duties.iter().enumerate() {
        let guard = agents.squads[squad].guards[index];
        let errand = agents.guards[guard].errand().map(Duty::Errand);
        let flight = agents.guards[guard].fright.map(|_| Duty::Flee);
        let duty = errand
            .or(flight)
            .or(*hunt)
            .or_else(|| following::duty_to_follow(environment, agents, guard, now));
        agents.assign(guard, duty.unwrap_or(Duty::Routine));
    }
    review_stations(agents, hunts, squad, now);
    agents.squads[squad].needs_duties = !is_settled;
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

    /// Pairs each guard with each hunt that it could take up, best first.
    fn list_candidates(&mut self, agents: &Agents, hunts: &[Hunt], squad: SquadId, now: f64) {
        self.candidates.clear();
        self.walkers.clear();
        self.walkers.resize(hunts.len(), Walkers::default());
        let guards = agents.everyone(squad).map(|(_, guard)| guard).enumerate();
        let is_free = |guard: &Guard| {
            guard.is_active(now) && guard.errand().is_none() && !guard.is_civilian()
        };
        for (guard_index, guard) in guards.filter(|(_, guard)| is_free(guard)) {
            let first = self.candidates.len();
            for (hunt_index, hunt) in hunts.iter().enumerate() {
                let Some(rank) = rank(guard, hunt, hunts, now) else {
                    continue;
                };
                let rivals = self.candidates[first..].iter_mut();
                let mut has_choice = false;
                for rival in rivals.filter(|rival| rival.rank == rank) {
                    (rival.has_choice, has_choice) = (true, true);
                }
                let straight = guard.body.position.distance(hunt.belief.lead.position);
                self.walkers[hunt_index].candidates += u32::from(guard.body.can_walk());
                self.candidates.push(Candidate {
                    rank,
                    cost_bits: cost(guard, hunt, straight, now).to_bits(),
                    guard: guard_index,
                    hunt: hunt_index,
                    is_measured: !guard.body.can_walk(),
                    has_choice,
                });
            }
        }
        self.candidates.sort_unstable();
    }

    /// Gives candidates their hunts. Every hunt gets one guard before any gets two. `max_searchers`
    /// and `max_investigators` do not hold back cameras, or guards who saw their target.
    ///
    /// `measure` gives the length of a guard's path to a lead, if it has one. That is slow, so it is
    /// asked only for the next candidate, and only where the order of candidates matters.
    fn choose_hunters(
        &mut self,
        agents: &Agents,
        hunts: &[Hunt],
        squad: SquadId,
        now: f64,
        mut measure: impl FnMut((GuardId, &Guard), &Hunt) -> Option<f32>,
    ) {
        let squad = &agents.squads[squad];
        self.duties.clear();
        self.duties.resize(squad.guards.len(), None);
        for most in [1, u32::MAX] {
            let mut index = 0;
            while let Some(&candidate) = self.candidates.get(index) {
                let (guard, hunt) = (
                    &agents.guards[squad.guards[candidate.guard]],
                    &hunts[candidate.hunt],
                );
                let (walks, walkers) = (guard.body.can_walk(), &mut self.walkers[candidate.hunt]);
                let is_free = !candidate.rank.cannot_see || !walks || is_witness(guard, hunt, now);
                let limit = match candidate.rank {
                    _ if is_free => u32::MAX,
                    Rank { is_minor: true, .. } => squad.def.max_investigators,
                    _ => squad.def.max_searchers,
                };
                let has_room = is_free || walkers.sent < limit.min(most);
                if self.duties[candidate.guard].is_some() || !has_room {
                    index += 1;
                    continue;
                }
                let is_scout = walks && walkers.sent == 0;
                let has_rival_scouts = is_scout
                    && walkers.candidates > 1
                    && !hunt.in_sight(now)
                    && (hunt.awaits_a_visit(now) || hunts.len() > 1);
                if !candidate.is_measured
                    && (candidate.has_choice || has_rival_scouts || walkers.candidates > limit)
                {
                    let straight = guard.body.position.distance(hunt.belief.lead.position);
                    let metres = measure((squad.guards[candidate.guard], guard), hunt)
                        .unwrap_or(OUT_OF_REACH + straight);
                    self.put_back(index, cost(guard, hunt, metres, now));
                    continue;
                }
                self.duties[candidate.guard] = Some(Duty::Hunt {
                    subject: hunt.subject,
                    scout: is_scout,
                });
                walkers.sent += u32::from(walks);
                index += 1;
            }
        }
    }

    /// Gives a candidate its cost by path, and moves it back to its place in the order.
    fn put_back(&mut self, index: usize, cost: f32) {
        let rest = &mut self.candidates[index..];
        rest[0].cost_bits = rest[0].cost_bits.max(cost.to_bits());
        rest[0].is_measured = true;
        let ahead = rest[1..].partition_point(|other| *other < rest[0]);
        rest[..=ahead].rotate_left(1);
    }
}

/// How much `hunt` calls for a guard, or `None` if the guard is no candidate for it. A guard must
/// be aware of the subject, and does not leave a chase for a minor noise, or for any noise if it
/// has just seen the target itself.
fn rank(guard: &Guard, hunt: &Hunt, hunts: &[Hunt], now: f64) -> Option<Rank> {
    let meter = guard.mind.meter(hunt.subject.target)?;
    let is_chased = |other: &Hunt| {
        let lead = other.belief.lead;
        lead.seen
            && now - lead.time < PURSUIT_TIME
            && guard.mind.level_for(other.subject.target) == Awareness::Alert
    };
    let is_minor_noise = hunt.subject.is_stranger() && !hunt.is_grave;
    let is_own_chase = |other: &Hunt| is_chased(other) && other.was_seen_by(guard);
    let is_beneath_it = is_minor_noise && hunts.iter().any(is_chased)
        || hunt.subject.is_stranger() && hunts.iter().any(is_own_chase);
    (meter.level > Awareness::Unaware && !is_beneath_it).then(|| Rank {
        cannot_see: meter.seen_at.is_none(),
        is_cold: hunt.is_cold(now),
        is_minor: !meter.was_alert || is_minor_noise,
    })
}

/// Whether the guard is on its way to where it saw the subject itself, or has left its view of the
/// subject to cut it off or to keep its range. Sending it back would only bring the subject into its view again.
fn is_witness(guard: &Guard, hunt: &Hunt, now: f64) -> bool {
    guard.hunted() == Some(hunt.subject)
        && (hunt.awaits_a_visit(now) && hunt.was_seen_by(guard)
            || guard.is_cutting_off()
            || guard.firing_place().is_some())
}

/// The seconds that a guard needs for `metres`, divided by the strength of the lead. So a nearer or
/// louder lead costs less.
fn cost(guard: &Guard, hunt: &Hunt, mut metres: f32, now: f64) -> f32 {
    let share = match guard.duty {
        Duty::Hunt { subject, scout } if subject == hunt.subject => match scout {
            true => SCOUT_SHARE,
            false => HUNTER_SHARE,
        },
        _ if hunt.in_sight(now) || hunt.awaits_a_visit(now) => 1.0,
        _ => {
            metres += LATECOMER;
            1.0
        }
    };
    let speed = guard.body.def.run_speed.max(0.1);
    share * (metres + SETTING_OFF) / (speed * hunt.strength)
}
