//! In a chase, the nearest guard follows the target, and the others head off its escapes.
//!
//! Guards choose one at a time, each from where its mates are now, so no choice is ever half made.

use glam::Vec3;

use super::escapes::Escapes;
use super::hunters::{has_fresh_lead, hunters};
use crate::agents::{Agents, Awareness, Guard, Purpose, Station};
use crate::base::ids::{GuardId, SquadId};
use crate::base::math;
use crate::environment::Environment;
use crate::events::{Cause, EventKind, Events};
use crate::hunts::{Hunt, Hunts};
use crate::planning::{Navigator, Pursuit, Scheduler};

/// Seconds between one guard's choices.
const INTERVAL: f64 = 0.29;
/// A guard who has turned back twice in a row keeps to its choice for this many seconds instead.
const RESOLVE: f64 = 2.0;
/// A guard keeps to its cut-off for this many seconds with no news, so that losing sight of the target
/// at a corner does not turn it back.
const PATIENCE: f64 = 4.0;
/// A guard says that it is cutting off only if it has not been doing so for this many seconds.
const QUIET_TIME: f64 = 5.0;

/// How many chasers work together. Any who are farther from the target run straight at it.
const TEAM: usize = 6;

/// How far along a target's paths a squad of full cunning thinks ahead, in metres. The range falls with
/// the square of its cunning.
const FORESIGHT: f32 = 120.0;

/// A guard sets out to cut off a target who runs at the first share of its own speed or more, and keeps
/// at it down to the second. A slower target is simply run down.
const LEAST_SPEED: (f32, f32) = (0.8, 0.5);

/// The chasers of one hunt who are nearest to its target, by their positions.
type Team = [Option<Vec3>; TEAM];

/// Has the chaser who has waited longest choose whether to cut its target off. Returns the effort.
pub(crate) fn choose_cut_off(
    (escapes, scheduler): (&mut Escapes, &mut Scheduler),
    agents: &mut Agents,
    events: &mut Events,
    environment: &Environment,
    hunts: &Hunts,
    now: f64,
) -> i32 {
    let Some((id, hunt, team)) = most_overdue(scheduler, agents, hunts, now) else {
        return 0;
    };
    let lead = &hunt.belief.lead;
    let mut pursuit = (scheduler.navigators[id].pursuit).unwrap_or(Pursuit::new(lead));
    pursuit.measure_speed(lead);
    let turns = (scheduler.navigators[id].turns).in_a_row(agents.guards[id].body.position, now);
    pursuit.due = now + if turns < 2 { INTERVAL } else { RESOLVE };
    let chase = (hunt, &team, pursuit.target_speed);
    let viewpoint = find_cut_off((escapes, scheduler), agents, environment, id, chase, now);
    let station = viewpoint.map(|viewpoint| Station {
        purpose: Purpose::CutOff,
        place: environment.viewpoint_position(viewpoint),
        node: environment.viewpoints().node(viewpoint),
        watched: lead.position,
        until: now + PATIENCE,
    });
    agents.guards[id].station = station;
    if let Some(Station { place, .. }) = station
        && (pursuit.cut_off_at.replace(now)).is_none_or(|last| now - last > QUIET_TIME)
    {
        let (kind, target) = (EventKind::CuttingOff, hunt.subject.target);
        events.emit(agents, kind, id, target, Cause::Ally, place);
    }
    scheduler.navigators[id].pursuit = Some(pursuit);
    std::mem::take(&mut escapes.effort)
}

/// The guards who are running after the hunt's target.
fn chasers<'a>(
    agents: &'a Agents,
    squad: SquadId,
    hunt: &Hunt,
    now: f64,
) -> impl Iterator<Item = (GuardId, &'a Guard)> + Clone + use<'a> {
    let target = hunt.subject.target;
    hunters(agents, squad, hunt, now).filter(move |(_, guard)| {
        !guard.is_armed() && guard.mind.level_for(target) == Awareness::Alert
    })
}

/// The chaser whose choice is most overdue, its hunt and its team. A cut-off begins only with a
/// sighting, but footsteps keep it up to date.
fn most_overdue<'a>(
    scheduler: &Scheduler,
    agents: &Agents,
    hunts: &'a Hunts,
    now: f64,
) -> Option<(GuardId, &'a Hunt, Team)> {
    let chases = agents.squads.iter().flat_map(|(id, squad)| {
        let is_chase = |hunt: &&Hunt| {
            has_fresh_lead(hunt, now)
                && !hunt.subject.is_stranger()
                && squad.guards.len() > 1
                && squad.def.cunning > 0.0
        };
        (hunts.of(id).iter().filter(is_chase)).map(move |hunt| (id, hunt))
    });
    let choosers = chases.flat_map(|(squad, hunt)| {
        let chasers = chasers(agents, squad, hunt, now);
        let places = chasers.clone().map(|(_, guard)| guard.body.position);
        let team: Team = math::nearest(hunt.belief.lead.position, places);
        let may_choose = move |(_, guard): &(GuardId, &Guard)| {
            let is_in_team = || hunt.belief.lead.seen && team.contains(&Some(guard.body.position));
            guard.is_cutting_off() || is_in_team()
        };
        (chasers.filter(may_choose)).map(move |(id, _)| (id, hunt, team))
    });
    let due = |id: GuardId| (scheduler.navigators[id].pursuit).map_or(now, |it| it.due);
    let overdue = choosers.filter(|&(id, ..)| due(id) <= now);
    overdue.min_by(|a, b| due(a.0).total_cmp(&due(b.0)))
}

/// Whether nothing that the guard knows of keeps it from the target.
fn can_close_in(
    environment: &Environment,
    guard: &Guard,
    navigator: &Navigator,
    hunt: &Hunt,
) -> bool {
    let bounds = guard.bounds(environment);
    bounds.is_none_or(|bounds| bounds.holds(hunt.belief.lead.position))
        && !navigator.has_settled_for_view()
}

/// The viewpoint at which a guard should head off a target who runs at `speed`, if it should.
fn find_cut_off(
    (escapes, scheduler): (&mut Escapes, &Scheduler),
    agents: &Agents,
    environment: &Environment,
    id: GuardId,
    (hunt, team, speed): (&Hunt, &Team, f32),
    now: f64,
) -> Option<u32> {
    let (guard, lead) = (&agents.guards[id], &hunt.belief.lead);
    let is_able = |id: GuardId, guard: &Guard| {
        team.contains(&Some(guard.body.position))
            && can_close_in(environment, guard, &scheduler.navigators[id], hunt)
    };
    let share = match guard.is_cutting_off() {
        false => LEAST_SPEED.0,
        true => LEAST_SPEED.1,
    };
    let is_slow = speed < share * guard.body.def.run_speed;
    let mates = chasers(agents, guard.squad, hunt, now)
        .filter(|&(mate, it)| mate != id && is_able(mate, it));
    let mates = mates.map(|(_, mate)| &mate.body).take(TEAM - 1);
    if is_slow || !is_able(id, guard) || mates.clone().next().is_none() {
        return None;
    }

    let cunning = agents.squads[guard.squad].def.cunning;
    escapes.trace(environment, lead, FORESIGHT * cunning * cunning);
    let gap = escapes.gap(environment, lead, &guard.body)?;
    let is_nearer = |mate| (escapes.gap(environment, lead, mate)).is_some_and(|it| it < gap);
    if !mates.clone().any(is_nearer) {
        return None;
    }
    escapes.cut_off(environment, lead, guard, mates)
}
