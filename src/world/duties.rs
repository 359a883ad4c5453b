//! Calming down, and who does what in a squad: hunt, follow or keep to the routine.

use super::guard::Duty;
use super::step::TICK;
use super::{Cause, EventKind, World};
use crate::agents::Awareness;
use crate::base::ids::{GuardId, SquadId};

/// A target is lost once it has been out of a guard's sight for this many seconds.
const LOST_AFTER: f64 = 0.5;

/// How long a guard tags along before it is told what is going on, in seconds.
const FOLLOW_TIME: f64 = 2.0;

/// A follower who falls this many metres behind goes back.
const LEFT_BEHIND: f32 = 20.0;

/// A guard who could take up a hunt. They sort by who should go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cannot_see: bool,
    is_not_alert: bool,
    distance_bits: u32,
    /// Places in the squad's lists.
    guard: usize,
    hunt: usize,
}

/// Working memory for choosing one squad's hunters.
pub(super) struct Roster {
    candidates: Vec<Candidate>,
    /// For each guard, the hunt that it is given, and for each hunt, how many walkers it has.
    duties: Vec<Option<Duty>>,
    walkers: Vec<u32>,
}

impl Roster {
    pub fn new(room: usize) -> Self {
        Self {
            candidates: Vec::with_capacity(room),
            duties: Vec::with_capacity(room),
            walkers: Vec::with_capacity(room),
        }
    }
}

impl World {
    pub(super) fn calm_down(&mut self, id: GuardId, now: f64) {
        for index in 0..self.state.guards[id].mind.meters.len() {
            let guard = &self.state.guards[id];
            let (meter, position) = (guard.mind.meters[index], guard.body.position);
            let patience = (guard.body.def.investigate_time, guard.body.def.search_time);
            let (subject, is_hunting) = (meter.subject, guard.hunted() == Some(meter.subject));
            let hunt = self.state.squads[guard.squad].hunt(subject);
            let on_its_way = is_hunting && hunt.is_some_and(|hunt| hunt.awaits_a_visit(now));
            if meter.seen_at.is_some_and(|time| now - time > LOST_AFTER) {
                let last_seen = guard.attention.map_or(position, |attention| attention.0);
                let meter = &mut self.state.guards[id].mind.meters[index];
                (meter.seen_at, meter.caught) = (None, false);
                if meter.level == Awareness::Alert {
                    self.tell(EventKind::Lost, id, subject, Cause::Sight, last_seen);
                }
            }
            self.change_meter(id, subject, Cause::Time, position, |meter| {
                meter.decay(patience, on_its_way, TICK)
            });
            if is_hunting
                && meter.level > Awareness::Unaware
                && self.state.guards[id].mind.level_for(subject) == Awareness::Unaware
            {
                self.tell(EventKind::GaveUp, id, subject, Cause::Time, position);
            }
        }
        let guard = &mut self.state.guards[id];
        guard.mind.settle(&guard.body.def, TICK);
        guard.sightlines.retain(|line| !line.is_forgotten(now));
    }

    pub(super) fn hand_out_duties(&mut self, id: SquadId, now: f64) {
        self.close_cold_lead(id, now);
        self.review_hunts(id, now);
        self.choose_hunters(id, now);
        for index in 0..self.state.squads[id].guards.len() {
            let guard = self.state.squads[id].guards[index];
            let duty = self.roster.duties[index].or_else(|| self.leader_for(guard, now));
            self.assign(guard, duty.unwrap_or(Duty::Routine));
        }
        self.state.squads[id].unsettled = false;
        self.each_guard_of(id, |world, guard| world.peel_off(guard, now));
    }

    pub(super) fn assign(&mut self, id: GuardId, duty: Duty) {
        let guard = &mut self.state.guards[id];
        let (hunted, before) = (guard.hunted(), std::mem::replace(&mut guard.duty, duty));
        if before != duty && (hunted.is_none() || hunted != guard.hunted()) {
            guard.returning = duty == Duty::Routine;
            guard.navigator.stop();
            self.drop_plan(id);
        }
    }

    /// Notes which leads have been visited, tells of bafflement, and ends the hunts that everyone
    /// has given up.
    fn review_hunts(&mut self, id: SquadId, now: f64) {
        for index in (0..self.state.squads[id].hunts.len()).rev() {
            let squad = &mut self.state.squads[id];
            let hunt = &mut squad.hunts[index];
            let (subject, lead) = (hunt.subject, hunt.belief.lead().position);
            let guards = squad.guards.iter().map(|&id| (id, &self.state.guards[id]));
            let aware =
                guards.filter(|(_, guard)| guard.mind.level_for(subject) > Awareness::Unaware);
            // One that cannot get there has done all it can once it stands still.
            hunt.reached |= aware.clone().any(|(_, guard)| {
                let is_scout = guard.duty
                    == Duty::Hunt {
                        subject,
                        scout: true,
                    };
                is_scout
                    && (guard.body.position.distance(lead) < 1.5
                        || guard
                            .navigator
                            .time_at_goal(now)
                            .is_some_and(|time| time > 1.0))
            });
            let nearest = aware
                .min_by_key(|(_, guard)| guard.body.position.distance(lead).to_bits())
                .map(|(id, _)| id);
            hunt.manned |= nearest.is_some();
            let (is_baffled, is_manned) = (
                hunt.belief.take_baffled() && !hunt.in_sight(now),
                hunt.manned,
            );
            match nearest {
                Some(guard) if is_baffled => {
                    self.tell(EventKind::Baffled, guard, subject, Cause::Sight, lead);
                }
                None if is_manned => self.end_hunt(id, subject),
                _ => {}
            }
        }
    }

    /// Fills the roster.
    fn choose_hunters(&mut self, squad: SquadId, now: f64) {
        let (squad, guards) = (&self.state.squads[squad], &self.state.guards);
        let Roster {
            candidates,
            duties,
            walkers,
        } = &mut self.roster;
        candidates.clear();
        duties.clear();
        duties.resize(squad.guards.len(), None);
        walkers.clear();
        walkers.resize(squad.hunts.len(), 0);
        for (index, guard) in squad
            .guards
            .iter()
            .map(|&id| &guards[id])
            .enumerate()
            .filter(|(_, guard)| guard.is_active(now))
        {
            for (hunt_index, hunt) in squad.hunts.iter().enumerate() {
                let Some(meter) = guard
                    .mind
                    .meter(hunt.subject)
                    .filter(|meter| meter.level > Awareness::Unaware)
                else {
                    continue;
                };
                // Another storey is farther than it looks, and whoever is on the job already tends
                // to keep it.
                let offset = (guard.body.position - hunt.belief.lead().position)
                    * glam::Vec3::new(1.0, 4.0, 1.0);
                let distance = if guard.hunted() == Some(hunt.subject) {
                    0.5 * offset.length()
                } else {
                    offset.length() + 2.0
                };
                candidates.push(Candidate {
                    cannot_see: meter.seen_at.is_none(),
                    is_not_alert: !meter.was_alert,
                    distance_bits: distance.to_bits(),
                    guard: index,
                    hunt: hunt_index,
                });
            }
        }
        candidates.sort_unstable();

        // Every hunt gets one guard before any gets two. Cameras, and those who see their target,
        // are never held back.
        for most in [1, u32::MAX] {
            for candidate in candidates.iter() {
                let walks = guards[squad.guards[candidate.guard]].body.can_walk();
                let walkers = &mut walkers[candidate.hunt];
                let cap = if candidate.is_not_alert {
                    squad.def.max_investigators
                } else {
                    squad.def.max_searchers
                };
                if duties[candidate.guard].is_none()
                    && (!candidate.cannot_see || !walks || *walkers < cap.min(most))
                {
                    duties[candidate.guard] = Some(Duty::Hunt {
                        subject: squad.hunts[candidate.hunt].subject,
                        scout: walks && *walkers == 0,
                    });
                    *walkers += u32::from(walks);
                }
            }
        }
    }

    /// The duty to follow an alert mate, for a guard who is less aware and has one near.
    fn leader_for(&self, id: GuardId, now: f64) -> Option<Duty> {
        let guards = &self.state.guards;
        let guard = &guards[id];
        if !guard.is_active(now)
            || !guard.body.can_walk()
            || guard.mind.foremost().level == Awareness::Alert
        {
            return None;
        }
        let distance = |mate: GuardId| guards[mate].body.position.distance(guard.body.position);
        let leads = |&mate: &GuardId| {
            let is_alert = |subject| guards[mate].mind.level_for(subject) == Awareness::Alert;
            guards.contains(mate)
                && guards[mate].is_active(now)
                && guards[mate].body.can_walk()
                && guards[mate].hunted().is_some_and(is_alert)
        };
        if let Duty::Follow { leader, .. } = guard.duty
            && leads(&leader)
            && distance(leader) < LEFT_BEHIND
        {
            return Some(guard.duty);
        }
        let near = self.state.squads[guard.squad]
            .guards
            .iter()
            .copied()
            .filter(|&mate| distance(mate) <= guard.body.def.follow_range);
        let in_view = near.filter(leads).filter(|&mate| {
            !self
                .environment
                .is_occluded(guard.body.eye(), guards[mate].body.eye())
        });
        in_view
            .min_by_key(|&mate| distance(mate).to_bits())
            .map(|leader| Duty::Follow { leader, since: now })
    }

    /// A follower joins the search once there is ground to cover, and room in it.
    fn peel_off(&mut self, id: GuardId, now: f64) {
        let Duty::Follow { leader, since } = self.state.guards[id].duty else {
            return;
        };
        let leader = &self.state.guards[leader];
        let squad = &self.state.squads[leader.squad];
        let Some((hunt, &meter)) = leader
            .hunted()
            .and_then(|subject| squad.hunt(subject).zip(leader.mind.meter(subject)))
        else {
            return;
        };
        let is_alert = |&&mate: &&GuardId| {
            self.state.guards[mate].body.can_walk()
                && self.state.guards[mate].mind.level_for(hunt.subject) == Awareness::Alert
        };
        let has_room =
            (squad.guards.iter().filter(is_alert).count() as u32) < squad.def.max_searchers;
        if now - since >= FOLLOW_TIME && has_room && !hunt.in_sight(now) {
            self.change_meter(id, hunt.subject, Cause::Ally, leader.body.position, |own| {
                own.join(meter.level, meter.value)
            });
        }
    }
}
