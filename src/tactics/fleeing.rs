//! A frightened civilian runs to the nearest *help*, which is a guard or an alarm, and tells its news. With
//! no help in reach, or nothing left to tell, it only keeps away from what it saw.

use glam::Vec3;

use crate::agents::{Agents, Awareness, Fright, Guard, News};
use crate::base::ids::{FixtureId, GuardId};
use crate::base::math;
use crate::environment::{Environment, MarkerKind};
use crate::events::{Cause, EventKind, Events};
use crate::graph::NO_NODE;
use crate::planning::Scheduler;

/// A frightened civilian looks for help once in this many ticks, and thinks again about where to run once
/// in `REVIEW_TIME` seconds.
pub(crate) const TICKS_PER_FLIGHT_CHECK: u64 = 10;
const REVIEW_TIME: f64 = 2.0;
/// Once a tick has spent this much effort on choosing help, other civilians wait for their next turn.
const MOST_EFFORT: i32 = 600;
/// It can tell a guard who is in sight within this many metres.
const TELLING_DISTANCE: f32 = 3.0;
/// It sounds an alarm after `SOUNDING_TIME` seconds within this many metres of it.
const AT_ALARM: f32 = 1.0;
const SOUNDING_TIME: f64 = 1.0;
/// It measures the way to this many of the nearest guards and alarms.
const NEAREST_HELP: usize = 6;
/// The way to its present help counts for only this share, so that it does not run back and forth.
const LOYALTY: f32 = 0.6;
/// A way that passes the intruder, because it would be under `PASSING` metres longer through there, counts
/// as `DREAD` metres longer. It is no way at all until the intruder has been out of sight for `SHOCK` seconds.
const PASSING: f32 = 3.0;
const DREAD: f32 = 50.0;
const SHOCK: f64 = 6.0;
/// It runs from an intruder within this many metres, to the farthest of `ESCAPES` viewpoints.
const SAFE_DISTANCE: f32 = 12.0;
const ESCAPES: usize = 60;
/// On its way there it keeps at least this share of its distance from the intruder.
const LEAST_BERTH: f32 = 0.7;

/// News that a civilian has told to a guard, or to everyone if that is `GuardId::NONE`.
pub(crate) struct Telling {
    pub news: News,
    pub hearer: GuardId,
}

/// Moves a civilian's flight on, and adds what that took to `effort`. Returns its news if it has just told it.
pub(crate) fn flee(
    (scheduler, effort): (&mut Scheduler, &mut i32),
    agents: &mut Agents,
    events: &mut Events,
    environment: &Environment,
    id: GuardId,
    now: f64,
) -> Option<Telling> {
    let civilian = &agents.guards[id];
    let (mut fright, squad) = (civilian.fright?, civilian.squad);
    if !civilian.is_civilian() || civilian.mind.highest_meter().level < Awareness::Alert {
        (agents.guards[id].fright, agents.squads[squad].needs_duties) = (None, true);
        return None;
    }
    if !civilian.is_active(now) {
        return None;
    }
    let helper = agents.guards.get(fright.help.into()).ok();
    let is_due = now >= fright.review_at || helper.is_some_and(|guard| !guard.is_able_guard(now));
    if is_due && *effort < MOST_EFFORT {
        let help = fright.told_at.is_none().then(|| {
            choose_help(
                (scheduler, effort),
                agents,
                environment,
                civilian,
                &fright,
                now,
            )
        });
        (fright.help, fright.refuge) = match help.flatten() {
            Some((help, place)) => (help, Some(place)),
            None => (0, place_away(scheduler, environment, civilian, &fright)),
        };
        fright.review_at = now + REVIEW_TIME;
    } else if let Some(guard) = helper {
        fright.refuge = Some(guard.body.position);
    }
    let told = fright
        .told_at
        .is_none()
        .then(|| try_to_tell(agents, environment, civilian, &mut fright, now));
    let Some((hearer, alarm)) = told.flatten() else {
        agents.guards[id].fright = Some(fright);
        return None;
    };
    let (news, told_at) = (fright.news, Some(now));
    agents.guards[id].fright = Some(Fright {
        told_at,
        ..Fright::new(news)
    });
    if let Some(source) = news.source {
        agents.mark_found(source, squad);
    }
    (events.emit(
        agents,
        EventKind::Reported,
        id,
        news.target,
        Cause::Witness,
        news.place,
    ))
    .fixture = alarm;
    Some(Telling { news, hearer })
}

/// The guard whom the civilian can tell now, or the alarm that it has just sounded.
fn try_to_tell(
    agents: &Agents,
    environment: &Environment,
    civilian: &Guard,
    fright: &mut Fright,
    now: f64,
) -> Option<(GuardId, FixtureId)> {
    let body = &civilian.body;
    let can_hear = |(_, guard): &(GuardId, &Guard)| {
        guard.body.position.distance(body.position) <= TELLING_DISTANCE
            && guard.is_able_guard(now)
            && !environment.is_occluded(body.eye(), guard.body.eye())
    };
    if let Some((guard, _)) = agents.guards.iter().find(can_hear) {
        return Some((guard, FixtureId::NONE));
    }
    let alarm = environment.marker(fright.help.into()).filter(|alarm| {
        alarm.is_enabled
            && environment
                .level
                .position(alarm.node)
                .distance(body.position)
                <= AT_ALARM
    });
    fright.at_alarm_since = alarm.map(|_| fright.at_alarm_since.unwrap_or(now));
    (now - fright.at_alarm_since? >= SOUNDING_TIME).then_some((GuardId::NONE, alarm?.id))
}

/// The id and the place of the help that is quickest to reach without passing the intruder.
fn choose_help(
    (scheduler, effort): (&mut Scheduler, &mut i32),
    agents: &Agents,
    environment: &Environment,
    civilian: &Guard,
    fright: &Fright,
    now: f64,
) -> Option<(u64, Vec3)> {
    let (body, danger) = (&civilian.body, fright.news.place);
    let guards = agents.guards.iter().filter(|it| it.1.is_able_guard(now));
    let guards = guards.map(|(id, guard)| (id.into(), (guard.body.position, guard.body.node)));
    let alarms = environment.markers_of(MarkerKind::Alarm);
    let alarms = alarms.map(|it| (it.id.into(), (environment.level.position(it.node), it.node)));
    let all = guards.chain(alarms);
    let nearest: [_; NEAREST_HELP] = math::nearest(body.position, all.clone().map(|it| it.1.0));
    let present = all.clone().find(|it| it.0 == fright.help);
    let nearest =
        (nearest.into_iter().flatten()).filter_map(|place| all.clone().find(|it| it.1.0 == place));
    let (here, there) = (
        (body.position, body.node),
        (danger, environment.locate(danger)),
    );
    let mut best: Option<(f32, u64, Vec3)> = None;
    for (id, end) in present.into_iter().chain(nearest) {
        // No walk is shorter than the straight line, which spares measuring most of them.
        let is_beaten = |metres: f32| best.is_some_and(|best| best.0 <= metres);
        let mut walk =
            |from| scheduler.walking_distance(environment, civilian, [from, end], effort);
        if is_beaten(body.position.distance(end.0)) {
            continue;
        }
        let Some(metres) = walk(here).filter(|&metres| !is_beaten(metres)) else {
            continue;
        };
        let is_past = |rest: f32| body.position.distance(danger) + rest < metres + PASSING;
        let passes_danger = fright.news.source.is_none()
            && is_past(danger.distance(end.0))
            && walk(there).is_some_and(is_past);
        if passes_danger && now - fright.news.times[1] < SHOCK {
            continue;
        }
        let cost = (metres + DREAD * f32::from(passes_danger))
            * if id == fright.help { LOYALTY } else { 1.0 };
        if !is_beaten(cost) {
            best = Some((cost, id, end.0));
        }
    }
    best.map(|(_, id, place)| (id, place))
}

/// A place that the civilian can get to without coming nearer to the danger, and that is far from it.
fn place_away(
    scheduler: &mut Scheduler,
    environment: &Environment,
    civilian: &Guard,
    fright: &Fright,
) -> Option<Vec3> {
    let (body, search) = (&civilian.body, &mut scheduler.search);
    let gap = |place: Vec3| place.distance(fright.news.place);
    let (own_gap, bounds) = (gap(body.position), civilian.bounds(environment));
    let goes_on = |place: &Vec3| fright.help == 0 && gap(*place) > own_gap + AT_ALARM;
    if let refuge @ Some(_) = fright.refuge.filter(goes_on) {
        return refuge;
    }
    // One who has told a guard stays by it, unless the intruder is in sight.
    if own_gap > SAFE_DISTANCE || fright.told_at.is_some() && !civilian.sees_someone() {
        return None;
    }
    search.clear();
    search.offer(environment.viewpoints().sector(body.node), NO_NODE, 0.0);
    let mut best = body.position;
    for _ in 0..ESCAPES {
        let Some((viewpoint, metres)) = search.settle() else {
            break;
        };
        let from = match metres {
            0.0 => body.position,
            _ => environment.viewpoint_position(viewpoint),
        };
        for link in environment.open_passages(viewpoint, body.def.keys) {
            let place = environment.viewpoint_position(link.to);
            let nearest = math::nearest_on_segment(fright.news.place, from, place);
            if gap(place) >= own_gap
                && gap(nearest) >= LEAST_BERTH * own_gap
                && bounds.is_none_or(|it| it.holds(place))
            {
                search.offer(link.to, viewpoint, metres + f64::from(link.length));
                best = if gap(place) > gap(best) { place } else { best };
            }
        }
    }
    Some(best).filter(|&best| gap(best) > own_gap + AT_ALARM)
}
