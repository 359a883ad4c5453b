//! Sends spare hunters to hold the ways out, while their mates search.
//!
//! A *holder* stands at an exit, or at an opening on the way to one. Each review of a hunt either
//! reconsiders one holder or looks for a new one, and takes the others' places as closed. So a second
//! holder goes where the target would turn on meeting the first.

use super::holding_places::{closes, stand_at, watch_from};
use super::hunters::hunters;
use super::outflow::{Branch, Outflow};
use crate::agents::{Agents, Awareness, Duty, Guard, Purpose, Station};
use crate::base::ids::{FixtureId, GuardId, SquadId};
use crate::environment::{Environment, Marker, MarkerKind};
use crate::events::{Cause, EventKind, Events};
use crate::graph::{ExactSearch, NO_NODE};
use crate::hunts::{Hunt, Hunts};
use crate::planning::Scheduler;

/// Each squad reviews its holders once in this many ticks.
pub(crate) const TICKS_PER_HOLDING: u64 = 20;

/// At full cunning, this share of a hunt's guards may hold, up to `MAX_HOLDERS`. Only whole guards
/// count, so a lone guard or a pair always searches.
const HOLDING_SHARE: f32 = 0.45;
const MAX_HOLDERS: usize = 6;

/// Nobody sets out to hold until the target has been out of sight for this many seconds.
const DELAY: f64 = 1.0;
/// A station lapses after this many seconds, unless a review renews it.
const LEASE: f64 = 8.0;

/// A holder stays for this many seconds after its place was last worth holding, so that a place on the margin
/// does not send it to and fro.
const LEAST_STAY: f64 = 4.0;

/// A place is held only if it is worth this much. Its worth is at most the flow through it.
const LEAST_WORTH: f32 = 0.05;
/// A holder's own place counts for this many times its worth, so that it does not go back and forth.
const LOYALTY: f32 = 2.0;
/// A place's worth halves if it is `BYPASS_DISTANCE` metres short of the exit, since there may be a
/// way round it. It also halves if its guard would get there `LATE_TIME` seconds after the target.
const BYPASS_DISTANCE: f32 = 40.0;
const LATE_TIME: f32 = 5.0;

/// If most of the flow through the best place would find another way out, this many of the next best
/// openings are tried as well. Each must be worth `RIVAL_SHARE` as much.
const RIVALS: usize = 2;
const RIVAL_SHARE: f32 = 0.3;

/// The search for the nearest guard stops at this many viewpoints.
const MAX_VIEWPOINTS: i32 = 600;

fn held_station(guard: &Guard) -> Option<Station> {
    (guard.station).filter(|station| station.purpose == Purpose::Hold)
}

/// A place that a guard could hold.
#[derive(Clone, Copy)]
struct Choice {
    guard: GuardId,
    station: Station,
    /// The exit that the way through it leads to.
    exit: FixtureId,
    flow: f32,
}

/// One review of one hunt.
struct Review<'a> {
    environment: &'a Environment,
    agents: &'a Agents,
    squad: SquadId,
    hunt: &'a Hunt,
    target_speed: f32,
    now: f64,
}

/// Reviews the holders of a squad's hunts. `turn` counts the reviews. Returns the effort.
pub(crate) fn review_holders(
    (outflow, scheduler): (&mut Outflow, &mut Scheduler),
    agents: &mut Agents,
    events: &mut Events,
    environment: &Environment,
    hunts: &Hunts,
    (squad, turn): (SquadId, u64),
    now: f64,
) -> i32 {
    let mut effort = 0;
    for hunt in hunts.of(squad) {
        let review = Review {
            environment,
            agents,
            squad,
            hunt,
            target_speed: hunts.model.def.target_speed,
            now,
        };
        let Some((id, choice)) = review.decide(outflow, &mut scheduler.search, turn, &mut effort)
        else {
            continue;
        };
        let old = std::mem::replace(&mut agents.guards[id].station, choice.map(|it| it.station));
        if let Some(Choice { station, exit, .. }) = choice
            && old.is_none_or(|old| old.node != station.node)
        {
            let (kind, target) = (EventKind::Holding, hunt.subject.target);
            (events.emit(agents, kind, id, target, Cause::Ally, station.place)).fixture = exit;
        }
    }
    effort
}

impl Review<'_> {
    /// The hunt's guards who could hold a place.
    fn hunters(&self) -> impl Iterator<Item = (GuardId, &Guard)> + Clone {
        hunters(self.agents, self.squad, self.hunt, self.now)
    }

    fn holders(&self) -> impl Iterator<Item = (GuardId, &Guard)> {
        (self.hunters()).filter(|(_, guard)| held_station(guard).is_some())
    }

    fn is_spare(&self, guard: &Guard) -> bool {
        let is_scout = matches!(guard.duty, Duty::Hunt { scout: true, .. });
        guard.station.is_none()
            && guard.mind.level_for(self.hunt.subject.target) == Awareness::Alert
            && !(is_scout && self.hunt.awaits_a_visit(self.now))
    }

    /// The guard whose station changes or is renewed, and the place that it is to hold, if any.
    fn decide(
        &self,
        outflow: &mut Outflow,
        search: &mut ExactSearch,
        turn: u64,
        effort: &mut i32,
    ) -> Option<(GuardId, Option<Choice>)> {
        let (environment, lead) = (self.environment, self.hunt.belief.lead);
        let exits = environment.markers_near(MarkerKind::Exit, lead.position);
        let cunning = self.agents.squads[self.squad].def.cunning;
        let most = match exits[0].is_some() && self.hunt.is_grave {
            true => (HOLDING_SHARE * cunning * self.hunters().count() as f32) as usize,
            false => 0,
        };
        let (count, most) = (self.holders().count(), most.min(MAX_HOLDERS));
        if count > most {
            return self.holders().last().map(|(id, _)| (id, None));
        }
        if most == 0 || self.now - lead.time < DELAY && count == 0 {
            return None;
        }
        let turns = count + usize::from(count < most);
        let holder = self.holders().nth((turn % turns as u64) as usize);
        let mut others = [None; MAX_HOLDERS];
        for (other, (id, guard)) in others.iter_mut().zip(self.holders()) {
            *other = (guard.station).filter(|_| holder.is_none_or(|holder| holder.0 != id));
        }
        // The belief that can get out past the other holders, and perhaps one more.
        let mut find_flow =
            |outflow: &mut Outflow, search: &mut ExactSearch, more: Option<Station>| {
                let stations = || others.iter().chain([&more]).flatten();
                let is_held = |viewpoint| stations().any(|it| closes(environment, it, viewpoint));
                let nodes = exits.iter().flatten().map(|exit| exit.node);
                outflow.find(
                    environment,
                    search,
                    &self.hunt.belief,
                    nodes,
                    is_held,
                    effort,
                )
            };
        let may_leave = |guard: &Guard| {
            held_station(guard).is_some_and(|it| self.now >= it.until - LEASE + LEAST_STAY)
        };
        let freed = (holder.filter(|it| may_leave(it.1))).map(|(id, _)| (id, None));
        let whole = find_flow(outflow, search, None);
        if whole * LOYALTY < LEAST_WORTH {
            return freed;
        }
        let guards = self.hunters().filter(|&(id, guard)| match holder {
            Some((holder, _)) => id == holder,
            None => self.is_spare(guard),
        });
        let spent = self.measure_walks(search, guards.clone().map(|(_, guard)| guard));
        let choices = self.best_choices(outflow, search, guards, &exits);
        let mut seals = |choice: &Choice| {
            whole - find_flow(outflow, search, Some(choice.station)) > choice.flow / 2.0
        };
        let sealing = choices[1].and_then(|_| choices.into_iter().flatten().find(&mut seals));
        *effort += spent;
        let choice = sealing.or(choices[0]);
        choice.map(|it| (it.guard, Some(it))).or(freed)
    }

    /// The place that is worth most, and then its rivals. `search` has the walks of `guards`.
    fn best_choices<'a>(
        &self,
        outflow: &Outflow,
        search: &ExactSearch,
        guards: impl Iterator<Item = (GuardId, &'a Guard)> + Clone,
        exits: &[Option<&Marker>],
    ) -> [Option<Choice>; 1 + RIVALS] {
        let sector = |node: u32| self.environment.viewpoints().sector(node);
        let mut best = [None::<(f32, &Branch, GuardId)>; 1 + RIVALS];
        for branch in &outflow.branches {
            let metres = search.cost(branch.viewpoint) as f32;
            if branch.flow * LOYALTY < LEAST_WORTH || metres.is_infinite() {
                continue;
            }
            let start = search.trail(branch.viewpoint).last();
            let nearest =
                (guards.clone()).find(|(_, guard)| Some(sector(guard.body.node)) == start);
            if let Some((id, guard)) = nearest
                && let worth @ LEAST_WORTH.. = self.worth(outflow, branch, guard, metres)
                && let Some(index) = best.iter().position(|it| it.is_none_or(|it| it.0 < worth))
            {
                best[index..].rotate_right(1);
                best[index] = Some((worth, branch, id));
            }
        }
        let least = best[0].map_or(0.0, |first| RIVAL_SHARE * first.0);
        best.map(|entry| {
            let (_, branch, guard) = entry.filter(|it| it.0 >= least)?;
            let last = std::iter::successors(Some(branch), |it| outflow.onward(it)).last()?;
            let exit = (exits.iter().flatten()).find(|exit| sector(exit.node) == last.viewpoint)?;
            let own = self.agents.guards[guard].station;
            let node = stand_at(self.environment, outflow, branch, own, exit.node);
            Some(Choice {
                guard,
                station: Station {
                    purpose: Purpose::Hold,
                    place: self.environment.level.position(node),
                    node,
                    watched: watch_from(self.environment, outflow, branch, node, self.now),
                    until: self.now + LEASE,
                },
                exit: exit.id,
                flow: branch.flow,
            })
        })
    }

    /// Has `search` find each viewpoint's walk from the nearest of `guards`. Returns the effort.
    fn measure_walks<'a>(
        &self,
        search: &mut ExactSearch,
        guards: impl Iterator<Item = &'a Guard>,
    ) -> i32 {
        let (viewpoints, mut count) = (self.environment.viewpoints(), 0);
        search.clear();
        let mut shared_keys = u32::MAX;
        for guard in guards {
            shared_keys &= guard.body.def.keys;
            search.offer(viewpoints.sector(guard.body.node), NO_NODE, 0.0);
        }
        while count < MAX_VIEWPOINTS
            && let Some((viewpoint, metres)) = search.settle()
        {
            count += 1;
            for passage in self.environment.open_passages(viewpoint, shared_keys) {
                search.offer(passage.to, viewpoint, metres + f64::from(passage.length));
            }
        }
        count
    }

    /// What it is worth for a guard, who is `metres` away, to hold the way out at `branch`. It is 0
    /// unless that is an exit, lies just past an opening, or is where the guard already holds.
    fn worth(&self, outflow: &Outflow, branch: &Branch, guard: &Guard, metres: f32) -> f32 {
        let environment = self.environment;
        let is_closed = |branch: &Branch| {
            (guard.station).is_some_and(|it| closes(environment, &it, branch.viewpoint))
        };
        // A station closes several viewpoints along the way out, and the last stands for them all.
        if is_closed(branch) && outflow.onward(branch).is_some_and(is_closed) {
            return 0.0;
        }
        let is_own = is_closed(branch);
        let is_past_opening = (outflow.inward(branch))
            .is_some_and(|inward| inward.room(environment) != branch.room(environment));
        let place = environment.viewpoint_position(branch.viewpoint);
        if !is_own && !is_past_opening && outflow.onward(branch).is_some()
            || (guard.bounds(environment)).is_some_and(|bounds| !bounds.holds(place))
        {
            return 0.0;
        }
        let seconds = metres / guard.body.def.run_speed;
        let lateness = (seconds - branch.metres_to_come() / self.target_speed).max(0.0);
        let cost = (1.0 + branch.metres_left / BYPASS_DISTANCE) * (1.0 + lateness / LATE_TIME);
        branch.flow / cost * if is_own { LOYALTY } else { 1.0 }
    }
}
