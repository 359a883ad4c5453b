//! Which of two guards gives way when they cannot pass, and for how long.
//!
//! The one with the nearer refuge gives way. From then on both share a *claim*, which passes to
//! anyone who must move for either of them, and the older of two claims wins. So a whole file backs
//! out of a passage, and no two files push each other to and fro. This is priority inheritance, as
//! in Okumura, Machida, Défago and Tamura's PIBT (2019).

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::crowd::{Kind, Neighbour, Person};
use super::detour::ARMS_LENGTH;
use super::refuge::{self, Lane, Refuge, Refuges};
use super::{MAX_LAG, Navigator, Navigators, Scene, Trail};
use crate::base::ids::GuardId;
use crate::base::math;

/// How long a guard waits for a mate who is held up by something else, in seconds.
const PATIENCE: f64 = 1.5;
/// The most guards in a ring of waits that is recognised as one.
const MAX_RING: usize = 8;
/// Seconds between a guard's searches for a refuge.
const ASK_INTERVAL: f64 = 0.4;
/// A claim lapses this many seconds after anyone last gave way to it.
const CLAIM_TIME: f64 = 1.5;

/// A guard who has stood aside for as long as it will gets its turn, as a claim of this age in
/// seconds.
const TURN_SENIORITY: f64 = 60.0;
/// The guard with the older claim gives way only if its refuge is this many metres nearer.
const SENIORITY: f32 = 4.0;

/// A guard gives way for at least `LEAST_TIME` seconds, and stands in its refuge for at most
/// `MOST_TIME`. If it must give way again within `AGAIN_TIME`, it stays for that long, so that it
/// does not bob in and out of a busy way.
const LEAST_TIME: f64 = 0.5;
const AGAIN_TIME: f64 = 3.0;
const MOST_TIME: f64 = 5.0;
/// A guard who could not get to its refuge leaves it to others to give way for this many seconds.
const WEDGED_TIME: f64 = 3.0;
/// So does one who is stepping out of a target, for this many.
const BACKING_OFF_TIME: f64 = 1.0;
/// The least pace of a side trip, in metres a second.
const SLOWEST: f32 = 0.5;
/// A mate whose course stays this many metres from a guard's body no longer needs it to give way.
const CLEAR: f32 = 1.5;
/// A guard who has given way also waits for those within this many metres who follow on behind.
const FILE_RANGE: f32 = 3.5;

/// A guard who cannot get past a standing mate settles, if its goal is within this many metres.
const NEAR_ENOUGH: f32 = 2.0;

/// A right of way.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Claim {
    since: f64,
    until: f64,
}

/// A walk that comes before the guard's route: to a refuge, or back from one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SideTrip {
    pub trail: Trail,
    pub pace: f32,
    /// The guard who asked it to move, and the one for whom the way is being cleared. They may be
    /// the same. Both are `GuardId::NONE` if it is walking for its own sake.
    makes_way_for: [GuardId; 2],
    /// The earliest and the latest times at which the side trip ends.
    not_before: f64,
    until: f64,
    /// Where it stood, if it should go back there.
    home: Option<Vec3>,
    /// Where it stood, if it had nowhere to go.
    idle_at: Option<Vec3>,
}

impl SideTrip {
    /// A short walk for the guard's own sake.
    fn stroll(scene: Scene, person: &Person, place: Vec3, home: Option<Vec3>) -> Self {
        let def = &scene.agents.guards[person.id].body.def;
        Self {
            trail: Trail::from_slice(&[place]),
            pace: def.walk_speed.max(SLOWEST).min(def.run_speed),
            makes_way_for: [GuardId::NONE; 2],
            not_before: scene.now,
            until: scene.now + MOST_TIME,
            home,
            idle_at: None,
        }
    }

    /// As [`Route::cut_to`](crate::planning::route::Route::cut_to).
    pub fn cut_to(&mut self, corners: usize, point: Vec3) {
        let kept = usize::from(self.trail[corners] != point);
        self.trail.drain(..corners - kept);
        self.trail[0] = point;
    }
}

impl Navigator {
    /// When its claim began, or the end of time if it has none.
    fn seniority(&self, now: f64) -> f64 {
        let claim = self.sidestep.claim.filter(|claim| now < claim.until);
        claim.map_or(f64::MAX, |claim| claim.since)
    }

    fn makes_way_for(&self, guard: GuardId) -> bool {
        let mut side_trip = self.sidestep.side_trip.iter();
        side_trip.any(|side_trip| side_trip.makes_way_for.contains(&guard))
    }

    fn is_bound_for(&self, refuge: &Refuge, asker: GuardId) -> bool {
        self.makes_way_for(asker) && self.course().last() == refuge.trail.last()
    }

    fn begin_side_trip(&mut self, side_trip: Option<SideTrip>, now: f64) {
        let sidestep = &mut self.sidestep;
        sidestep.detour.clear();
        (sidestep.side_trip, sidestep.settled) = (side_trip, None);
        (sidestep.decide_at, sidestep.astray_until) = (now, now + 1.0);
        sidestep.wait.stopped_at = None;
    }
}

/// Has the guard or the `blocker` in its way make room, unless waiting will do.
pub(super) fn resolve(
    scene: Scene,
    navigators: &mut Navigators,
    refuges: &mut Refuges,
    person: &Person,
    blocker: &Neighbour,
) {
    let (now, ids) = (scene.now, [person.id, blocker.id]);
    if blocker.id == GuardId::NONE
        || blocker.kind == Kind::Obstacle && navigators[person.id].sidestep.motion.lag > MAX_LAG
    {
        return back_off(scene, &mut navigators[person.id], person, blocker);
    }
    let [own, other] = ids.map(|id| &navigators[id]);
    if now < own.sidestep.wait.ask_at || !must_ask(scene, navigators, person, blocker) {
        return;
    }
    let [own_since, other_since] = [own, other].map(|navigator| navigator.seniority(now));
    let has_waited = (own.sidestep.wait.stopped_at).is_some_and(|since| now - since > PATIENCE);
    let mut find = |yields: usize, within: f32| {
        let refuge = find_refuge(
            scene,
            navigators,
            refuges,
            [ids[yields], ids[1 - yields]],
            within,
        );
        // A refuge that has not cleared the way by now never will.
        let is_futile = |refuge: &Refuge| {
            has_waited && navigators[ids[yields]].is_bound_for(refuge, ids[1 - yields])
        };
        refuge
            .filter(|refuge| !is_futile(refuge))
            .map(|refuge| (yields, refuge))
    };
    let refuge_is_taken = own.sidestep.side_trip.is_some()
        && blocker.is_standing()
        && (own.course().last())
            .is_some_and(|&end| math::ground_distance(end, blocker.position) < blocker.touch);
    let is_other_idle = other.course().is_empty() && other.route.points().is_empty();
    let found = if own.course().is_empty() || own.makes_way_for(blocker.id) || refuge_is_taken {
        find(0, f32::MAX).or_else(|| find(1, f32::MAX))
    } else if is_other_idle {
        find(1, f32::MAX)
    } else if other.makes_way_for(person.id) {
        find(1, f32::MAX).or_else(|| find(0, f32::MAX))
    } else {
        let junior = usize::from(own_since < other_since);
        let handicap = SENIORITY * f32::from(own_since != other_since);
        let first = find(junior, f32::MAX);
        let to_beat = first
            .as_ref()
            .map_or(f32::MAX, |first| first.1.cost - handicap);
        find(1 - junior, to_beat).or(first)
    };

    let navigator = &mut navigators[person.id];
    let wait = &mut navigator.sidestep.wait;
    (wait.ask_at, wait.is_hopeless) = (now + ASK_INTERVAL, found.is_none());
    match (found, navigator.route.points().last()) {
        (Some((yields, refuge)), _) => {
            // An upset makes the claim older still, so that it is not overturned straight back.
            let is_upset = [own_since < other_since, other_since < own_since][yields];
            let since = own_since.min(other_since).min(now) - 1e-3 * f64::from(is_upset);
            give_way(
                scene,
                navigators,
                [ids[yields], ids[1 - yields]],
                refuge,
                since,
            );
        }
        (None, Some(&goal)) if is_other_idle && navigator.sidestep.side_trip.is_none() => {
            let is_near = navigator.route.ahead(person.position, NEAR_ENOUGH) == goal;
            if is_near && navigator.sidestep.wait.stopped_at.is_some() {
                navigator.settle(goal);
            }
        }
        _ => {}
    }
}

/// Has a guard step back to arm's length from someone who cannot be asked to move. Mates make room for
/// that, and do not ask it to give way meanwhile.
fn back_off(scene: Scene, navigator: &mut Navigator, person: &Person, target: &Neighbour) {
    if let Some(place) = refuge::step_back(scene, person, target) {
        let stroll = SideTrip::stroll(scene, person, place, None);
        navigator.begin_side_trip(Some(stroll), scene.now);
        if target.id == GuardId::NONE {
            navigator.sidestep.wedged_until = scene.now + BACKING_OFF_TIME;
        }
    }
}

/// Whether the way will stay blocked unless someone makes room.
fn must_ask(scene: Scene, navigators: &Navigators, person: &Person, blocker: &Neighbour) -> bool {
    let [own, other] = [person.id, blocker.id].map(|id| &navigators[id]);
    let [own_since, other_since] = [own, other].map(|navigator| navigator.seniority(scene.now));
    let waited = scene.now - own.sidestep.wait.stopped_at.unwrap_or(scene.now);
    if own.sidestep.motion.lag > MAX_LAG && blocker.gap < ARMS_LENGTH {
        return true;
    }
    if other.course().is_empty() {
        // A mate who is giving way to someone else will soon be free to move.
        return other.sidestep.side_trip.is_none()
            || waited > PATIENCE
            || waited > 0.0 && own_since <= other_since;
    }
    let heading =
        (own.course().first()).map_or(Vec2::ZERO, |&next| math::towards(person.position, next));
    let alignment = heading.dot(blocker.heading);
    let is_mutual = other.sidestep.wait.blocker == person.id;
    // A ring of guards who each wait for the next never clears by itself.
    let blocker_of = |&id: &GuardId| {
        let wait = &navigators.get(id).ok()?.sidestep.wait;
        wait.stopped_at.map(|_| wait.blocker)
    };
    let mut waits_for = std::iter::successors(Some(blocker.id), blocker_of).take(MAX_RING);
    let is_deadlocked = waited > 0.0 && waits_for.any(|id| id == person.id);
    if other.makes_way_for(person.id) {
        is_deadlocked && waited > PATIENCE
    } else if alignment > 0.5 {
        // It is a queue, unless the two have come abreast where only one fits.
        is_deadlocked && (is_mutual || waited > PATIENCE)
    } else {
        let is_stuck = alignment < -0.5 || waited > 0.0;
        is_stuck && (is_mutual || own_since < other_since) || is_deadlocked || waited > PATIENCE
    }
}

/// The guards whose ways `yielder` must clear for `asker`.
fn beneficiaries(navigators: &Navigators, [yielder, asker]: [GuardId; 2]) -> [GuardId; 2] {
    let first_in = |id: GuardId| Some(navigators[id].sidestep.side_trip.as_ref()?.makes_way_for[1]);
    let firsts = [
        first_in(asker),
        first_in(yielder).filter(|_| navigators[asker].course().is_empty()),
    ];
    let mut firsts = firsts.into_iter().flatten();
    let first = firsts.find(|&first| first != yielder && navigators.contains(first));
    [asker, first.unwrap_or(asker)]
}

fn find_refuge(
    scene: Scene,
    navigators: &Navigators,
    refuges: &mut Refuges,
    [yielder, asker]: [GuardId; 2],
    within: f32,
) -> Option<Refuge> {
    let (guard, navigator) = (&scene.agents.guards[yielder], &navigators[yielder]);
    if scene.now < navigator.sidestep.wedged_until {
        return None;
    }
    // A mate who has stopped on a detour needs that cleared too.
    let mate = &navigators[asker];
    let is_held_up = mate.sidestep.wait.stopped_at.is_some() && !mate.sidestep.detour.is_empty();
    let mut way_round = Trail::new();
    way_round.extend(mate.points_ahead().take(way_round.inline_size()));
    let lanes = beneficiaries(navigators, [yielder, asker]).map(|id| {
        let (body, other) = (&scene.agents.guards[id].body, &navigators[id]);
        Lane {
            start: body.position,
            corners: if other.makes_way_for(yielder) {
                other.route.points()
            } else if id == asker && is_held_up {
                &way_round
            } else {
                other.course()
            },
            touch: body.def.radius + guard.body.def.radius,
            // A mate who has failed to get past a refuge needs its whole lane.
            may_swerve: !(navigator.makes_way_for(id) && navigator.course().is_empty()),
        }
    });
    let person = scene.crowd.person(yielder, guard.body.position)?;

    refuges.find(scene, navigators, person, &lanes, within)
}

fn give_way(
    scene: Scene,
    navigators: &mut Navigators,
    [yielder, asker]: [GuardId; 2],
    refuge: Refuge,
    since: f64,
) {
    let (now, body) = (scene.now, &scene.agents.guards[yielder].body);
    if navigators[asker].makes_way_for(yielder) {
        navigators[asker].begin_side_trip(None, now);
    }
    let (mut makes_way_for, haste) = (
        beneficiaries(navigators, [yielder, asker]),
        navigators[asker].wanted_speed(),
    );
    let navigator = &navigators[yielder];
    if navigator.is_bound_for(&refuge, asker) {
        return;
    }
    let mut home = match &navigator.sidestep.side_trip {
        Some(side_trip) => side_trip.home,
        None => (navigator.aim.is_none()).then_some(body.position),
    };
    // Two standing guards who overlap only need to part.
    if makes_way_for
        .iter()
        .all(|&id| navigators[id].course().is_empty() && navigators[id].route.points().is_empty())
    {
        (makes_way_for, home) = ([GuardId::NONE; 2], None);
    }
    let pace = haste
        .max(body.def.walk_speed)
        .max(SLOWEST)
        .min(body.def.run_speed);
    let is_again = (navigator.sidestep.gave_way_at).is_some_and(|time| now - time < AGAIN_TIME);
    // Moving on to another refuge does not start the wait afresh.
    let current = navigator
        .sidestep
        .side_trip
        .as_ref()
        .filter(|side_trip| side_trip.makes_way_for[1] != GuardId::NONE);
    let stands_until = current.map_or(now + MOST_TIME, |side_trip| {
        side_trip.until.max(now + PATIENCE)
    });
    let side_trip = SideTrip {
        trail: refuge.trail,
        pace,
        makes_way_for,
        not_before: now + if is_again { AGAIN_TIME } else { LEAST_TIME },
        until: stands_until + f64::from(refuge.length / pace).min(60.0),
        home,
        idle_at: match &navigator.sidestep.side_trip {
            Some(side_trip) => side_trip.idle_at.or(side_trip.home),
            None => navigator.route.points().is_empty().then_some(body.position),
        },
    };
    navigators[yielder].begin_side_trip(Some(side_trip), now);
    for id in [yielder, asker] {
        let until = now + CLAIM_TIME;
        navigators[id].sidestep.claim = Some(Claim { since, until });
    }
}

/// Keeps a guard's side trip going for as long as someone needs it, and then sends the guard back.
pub(super) fn review_side_trip(scene: Scene, navigators: &mut Navigators, person: &Person) {
    let (now, navigator) = (scene.now, &navigators[person.id]);
    let Some(side_trip) = &navigator.sidestep.side_trip else {
        return;
    };
    let (position, [asker, first]) = (person.position, side_trip.makes_way_for);
    let is_shut_out = side_trip.trail.first().is_some_and(|&next| {
        scene.environment.is_barred(position, next)
            || scene.environment.meets_closed_door(position, next)
    });
    // The game may have something solid where the level shows none.
    let is_stuck = navigator.sidestep.motion.lag > 2.0 * MAX_LAG && !side_trip.trail.is_empty();
    let is_over = is_shut_out || is_stuck || now >= side_trip.until;
    if first == GuardId::NONE {
        let has_route = side_trip.home.is_some() && !navigator.route.points().is_empty();
        if is_over || side_trip.trail.is_empty() || has_route {
            navigators[person.id].begin_side_trip(None, now);
        }
        return;
    }
    let is_needed_by = |id| is_coming(scene, navigators, person, id);
    let needed_by = match () {
        _ if is_over => None,
        _ if is_needed_by(first) || is_needed_by(asker) => Some([asker, first]),
        _ => next_in_file(scene, navigators, person, first)
            .map(|next| [next; 2])
            .or_else(|| lingers(scene, navigators, person, side_trip).then_some([asker, first])),
    };
    if let Some(makes_way_for) = needed_by {
        let (since, until) = (navigator.seniority(now).min(now), now + CLAIM_TIME);
        for id in [person.id, makes_way_for[1]] {
            if let Ok(navigator) = navigators.get_mut(id) {
                let since = since.min(navigator.seniority(now));
                navigator.sidestep.claim = Some(Claim { since, until });
            }
        }
        if let Some(side_trip) = &mut navigators[person.id].sidestep.side_trip {
            side_trip.makes_way_for = makes_way_for;
        }
        return;
    }

    let is_overdue = now >= side_trip.until && side_trip.idle_at.is_none();
    let home = (side_trip
        .home
        .filter(|_| navigator.route.points().is_empty()))
    .filter(|&home| scene.environment.can_cross(position, home, person.radius));
    let way_back = home.map(|home| SideTrip::stroll(scene, person, home, Some(home)));
    let navigator = &mut navigators[person.id];
    navigator.begin_side_trip(way_back, now);
    navigator.sidestep.gave_way_at = Some(now);
    if is_stuck {
        navigator.sidestep.wedged_until = now + WEDGED_TIME;
    }
    navigator.sidestep.claim = is_overdue.then_some(Claim {
        since: now - TURN_SENIORITY,
        until: now + MOST_TIME,
    });
}

/// Whether a guard stays in its refuge although nobody needs it to. One who would only go back to
/// stand where it stood waits until the traffic has died down.
fn lingers(scene: Scene, navigators: &Navigators, person: &Person, side_trip: &SideTrip) -> bool {
    let goal = navigators[person.id].route.points().last();
    let is_idle = (side_trip.idle_at)
        .is_some_and(|place| goal.is_none_or(|goal| goal.distance(place) < NEAR_ENOUGH));
    let mut is_busy = false;
    if is_idle {
        scene.crowd.each_near(person, FILE_RANGE, |other| {
            is_busy |= navigators[other.id].speed() > 0.0;
        });
    }
    is_busy || scene.now < side_trip.not_before
}

/// Whether the guard `id` has yet to get past the guard who is giving way.
fn is_coming(scene: Scene, navigators: &Navigators, person: &Person, id: GuardId) -> bool {
    let (Ok(navigator), Ok(guard)) = (navigators.get(id), scene.agents.guards.get(id)) else {
        return false;
    };
    let (start, touch) = (guard.body.position, guard.body.def.radius + person.radius);
    let Some(nearest) = refuge::nearest_on_way(start, navigator.course(), person.position) else {
        return false;
    };
    let [now, least] =
        [start, nearest.0].map(|place| math::ground_distance(place, person.position));
    let has_passed = now - least < 0.01 && now > touch + 0.3;
    !has_passed && least < touch + CLEAR && !navigator.makes_way_for(person.id)
}

/// A guard who follows in the steps of `first`, and would meet this one on its way back.
fn next_in_file(
    scene: Scene,
    navigators: &Navigators,
    person: &Person,
    first: GuardId,
) -> Option<GuardId> {
    let passed = scene.agents.guards.get(first).ok()?.body.position;
    let mut next = None;
    scene.crowd.each_near(person, FILE_RANGE, |other| {
        let navigator = &navigators[other.id];
        let follows = || {
            refuge::nearest_on_way(other.position, navigator.course(), passed).is_some_and(
                |(nearest, _)| {
                    nearest.xz().distance(passed.xz()) < CLEAR
                        && nearest.distance(other.position) > other.radius
                },
            )
        };
        if next.is_none()
            && other.id != first
            && navigator.sidestep.side_trip.is_none()
            && navigator.speed() > 0.0
            && follows()
            && is_coming(scene, navigators, person, other.id)
        {
            next = Some(other.id);
        }
    });
    next
}
