//! One guard's decision: its detour and speed, and whether it waits or settles.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::crowd::{Kind, Neighbour, Person, is_same_storey};
use super::detour::{self, ARMS_LENGTH, Choice, Traffic};
use super::track::walks_into;
use super::{INTERVAL, MAX_LAG, Navigator, Scene};
use crate::base::ids::GuardId;
use crate::base::math;

/// A guard looks along its course for as far as it walks in its `avoidance_time`, plus the first of
/// these, and at most the second. Metres.
const LOOK_AHEAD: (f32, f32) = (1.2, 6.0);

/// A guard goes no faster than would bring it to someone in this many seconds.
const HEADWAY: f32 = 0.4;
/// A guard who has had to slow down gains at most this many metres a second at each decision.
const SPEEDING_UP: f32 = 0.8;
/// A guard stops once it is within `STOP` metres of touching someone. It then stands for at least
/// `LEAST_WAIT` seconds, and until it has `GO` metres free, so that it does not stutter.
const STOP: f32 = 0.15;
const GO: f32 = 0.55;
const LEAST_WAIT: f64 = 0.3;
/// Behind someone who draws away at this many metres a second, a guard slows rather than stops.
const CREEPING: f32 = 0.15;

/// A guard needs the way cleared once it is this many metres from touching someone whom it cannot get
/// round, or as soon as it has to slow down.
const BLOCKED: f32 = 0.9;

/// How long after a detour a guard goes on testing the way back to its route, in seconds.
const ASTRAY_TIME: f64 = 1.0;

/// A wait for a mate is left out of the stuck check for this many seconds.
const EXCUSED_WAIT: f32 = 8.0;
/// A guard who has waited this many seconds in all for a guard who cannot give way squeezes past. By
/// then the stuck check has sent it round by another way, if there is one.
const SQUEEZE_AFTER: f32 = 3.0;
/// A wait is over once the guard is this many metres from where it began.
const MOVED_ON: f32 = 1.5;

/// A standing guard moves away from anyone who stands inside it by more than this many metres.
pub(super) const OVERLAP: f32 = 0.05;

/// A guard's wait for someone in its way.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Wait {
    /// The guard who is in its way now, if any.
    pub blocker: GuardId,
    /// When it stopped, if it is standing.
    pub stopped_at: Option<f64>,
    /// The earliest time at which it may next look for a refuge.
    pub ask_at: f64,
    /// Whether the last search found no refuge for either guard.
    pub is_hopeless: bool,
    /// The last guard who could not give way to it, and for how many seconds it has waited for that one.
    obstacle: (GuardId, f32),
    /// Where it was first held up, and for how many seconds it has stood since.
    place: Vec3,
    seconds: f32,
    is_for_mate: bool,
}

impl Wait {
    /// Whether the guard has stopped avoiding `other`, as a last resort.
    pub fn squeezes_past(&self, other: GuardId) -> bool {
        self.obstacle.0 == other && self.obstacle.1 > SQUEEZE_AFTER
    }

    /// Whether the guard is standing for a reason that should soon pass.
    pub fn is_excused(&self) -> bool {
        self.stopped_at.is_some() && self.is_for_mate && self.seconds < EXCUSED_WAIT
    }
}

/// Sets the guard's detour and speed. Returns whoever is in its way, if someone must make room.
pub(super) fn decide(
    scene: Scene,
    navigator: &mut Navigator,
    person: &Person,
    neighbours: &mut Vec<Neighbour>,
) -> Option<Neighbour> {
    let next = navigator.points_ahead().next().unwrap_or(person.position);
    let is_moving = navigator.sidestep.motion.velocity != Vec2::ZERO;
    let velocity = math::towards(person.position, next) * navigator.speed() * f32::from(is_moving);
    let (speed, sidestep) = (navigator.wanted_speed(), &mut navigator.sidestep);
    sidestep.nearest_gap = neighbours.iter().map(|other| other.gap).reduce(f32::min);
    let wait = &mut sidestep.wait;
    if wait.place.distance(person.position) > MOVED_ON {
        *wait = Wait {
            place: person.position,
            ask_at: wait.ask_at,
            obstacle: wait.obstacle,
            ..Wait::default()
        };
    }
    if wait.obstacle.1 > SQUEEZE_AFTER {
        // A guard must not start through a body if someone beyond would stop it halfway.
        let has_room_beyond = |body: &Neighbour| {
            let is_beyond = |other: &Neighbour| {
                let offset = other.position - body.position;
                offset.length() < other.touch + BLOCKED
                    && offset.dot(body.position - person.position) > 0.0
            };
            body.gap < -OVERLAP || !neighbours.iter().any(is_beyond)
        };
        let is_obstacle = |other: &Neighbour| other.id == wait.obstacle.0 && other.gap < BLOCKED;
        match (neighbours.iter()).position(|other| is_obstacle(other) && has_room_beyond(other)) {
            // Where the game's bodies are solid, squeezing gets the guard nowhere.
            Some(index) if speed > 0.0 && sidestep.motion.lag <= MAX_LAG => {
                _ = neighbours.swap_remove(index)
            }
            _ => wait.obstacle.1 = 0.0,
        }
    }
    let travel = |other: &Neighbour| {
        let closing = speed + other.track.velocity().length() + 2.0;
        closing * (INTERVAL as f32 + scene.seconds)
    };
    sidestep.is_close = neighbours.iter().any(|other| other.gap < travel(other));
    (sidestep.stops_short, wait.blocker) = (0.0, GuardId::NONE);
    sidestep.limit = sidestep
        .limit
        .map(|limit| limit + SPEEDING_UP)
        .filter(|&limit| limit < speed);
    if speed <= 0.0 {
        wait.stopped_at.take_if(|_| sidestep.settled.is_none());
        return stand(scene, navigator, person, neighbours);
    }
    let is_held_up = wait.stopped_at.take_if(|&mut since| {
        scene.now - since > LEAST_WAIT && neighbours.iter().any(is_inside_target)
    });
    let is_run_into = |other: &&Neighbour| {
        let is_ahead = (other.position - person.position).dot(next - person.position) > 0.0;
        is_inside_target(other)
            && (is_held_up.is_some() || is_ahead && sidestep.side_trip.is_none())
    };
    if let Some(target) = neighbours.iter().find(is_run_into) {
        return Some(*target);
    }
    if neighbours.is_empty() && scene.now >= sidestep.astray_until {
        wait.stopped_at = None;
        sidestep.detour.clear();
        return None;
    }
    walk(scene, navigator, person, neighbours, velocity)
}

fn is_inside_target(other: &Neighbour) -> bool {
    other.id == GuardId::NONE && other.gap < -OVERLAP && other.is_standing()
}

fn stand(
    scene: Scene,
    navigator: &mut Navigator,
    person: &Person,
    neighbours: &[Neighbour],
) -> Option<Neighbour> {
    let is_idle = navigator.course().is_empty();
    let sidestep = &mut navigator.sidestep;
    if is_idle {
        sidestep.detour.clear();
    } else if scene.now < sidestep.astray_until {
        // The way back must still be tested when the pause is over.
        sidestep.astray_until = scene.now + ASTRAY_TIME;
    }
    sidestep.settled.take_if(|&mut goal| {
        let keeps_out = |other: &Neighbour| match other.kind {
            Kind::Quarry => other.gap <= 1.4 * ARMS_LENGTH,
            _ => other.gap <= GO + STOP && crowds_goal(other, person, goal),
        };
        !neighbours.iter().any(keeps_out)
    });
    let overlaps = |other: &&Neighbour| other.gap < -OVERLAP && other.is_standing();
    neighbours
        .iter()
        .find(overlaps)
        .copied()
        .filter(|_| is_idle)
}

/// Whether someone stands on `goal`, or has settled between it and the guard.
fn crowds_goal(other: &Neighbour, person: &Person, goal: Vec3) -> bool {
    let distance = math::ground_distance(other.position, goal);
    let has_settled = other
        .settled
        .is_some_and(|own| own.distance(goal) < 2.0 * other.touch)
        && distance < math::ground_distance(person.position, goal);
    other.is_standing() && (distance < other.touch + ARMS_LENGTH || has_settled)
}

fn walk(
    scene: Scene,
    navigator: &mut Navigator,
    person: &Person,
    neighbours: &[Neighbour],
    velocity: Vec2,
) -> Option<Neighbour> {
    let (position, speed) = (person.position, navigator.wanted_speed());
    let time = scene.agents.guards[person.id].body.def.avoidance_time;
    let distance = (speed * time + LOOK_AHEAD.0).min(LOOK_AHEAD.1);
    let can_go_direct = scene.now >= navigator.sidestep.astray_until
        || rejoin(scene, navigator, person, neighbours, distance);
    let ahead = detour::stretch(position, navigator.course(), distance);
    let goal = match navigator.is_giving_way() {
        true => *navigator.course().last()?,
        false => *navigator.route.points().last()?,
    };
    let occupies_goal = |other: &&Neighbour| {
        (other.is_standing() || other.kind == Kind::Quarry)
            && other.position.xz().distance(goal.xz()) < other.touch
            && is_same_storey(other.position, goal)
    };
    let choice = Choice {
        scene,
        person,
        neighbours,
        traffic: &Traffic::new(position, ahead[0], neighbours),
        speed,
        velocity,
        occupant: (neighbours.iter().filter(occupies_goal))
            .max_by_key(|other| other.kind == Kind::Quarry)
            .filter(|_| ahead.last() == Some(&goal)),
        ahead,
        bounds: scene.bounds(person),
    };
    let outlook = choice.choose(&mut navigator.sidestep.detour, can_go_direct);
    navigator.sidestep.stops_short = choice.stops_short();
    navigator.sidestep.is_quarry_still = choice.occupant.is_some_and(Neighbour::is_standing);
    if !can_go_direct || !navigator.sidestep.detour.is_empty() {
        navigator.sidestep.astray_until = scene.now + ASTRAY_TIME;
    }
    let Some(outlook) = outlook else {
        // Only a new plan can lead the guard back.
        (navigator.sidestep.side_trip, navigator.sidestep.limit) = (None, Some(0.0));
        (navigator.route.is_outdated, navigator.sidestep.is_lost) = (true, true);
        navigator.plan_first();
        return None;
    };

    let contact = outlook
        .contact
        .map(|(index, metres)| (&neighbours[index], metres));
    let is_on_route = navigator.sidestep.side_trip.is_none();
    let wait = &mut navigator.sidestep.wait;
    let free = contact.map_or(f32::MAX, |contact| contact.1);
    let heading = math::towards(position, choice.ahead[0]);
    let is_following = contact.is_some_and(|(other, _)| other.velocity.dot(heading) > CREEPING);
    let stops = match wait.stopped_at {
        Some(since) => {
            free < if is_following { 2.0 * STOP } else { GO } || scene.now - since < LEAST_WAIT
        }
        None => free < if is_following { 0.2 * STOP } else { STOP },
    };
    wait.stopped_at = stops.then(|| wait.stopped_at.unwrap_or(scene.now));
    let limit = if stops { 0.0 } else { free / HEADWAY };
    if limit < navigator.sidestep.limit.unwrap_or(speed) {
        navigator.sidestep.limit = Some(limit);
    }

    let has_quarry = choice.occupant.is_some_and(|other| {
        other.kind == Kind::Quarry && other.is_standing() && other.gap <= 1.2 * ARMS_LENGTH
    });
    let is_kept_out =
        is_on_route && contact.is_some_and(|(other, _)| crowds_goal(other, person, goal));
    if has_quarry || is_kept_out && stops {
        navigator.settle(goal);
        return None;
    }
    // The game's physics can wedge a guard between a wall and someone whom it only brushes.
    if navigator.sidestep.motion.lag > MAX_LAG && contact.is_none() {
        let is_touching = |other: &&Neighbour| other.kind != Kind::Quarry && other.gap < OVERLAP;
        return neighbours.iter().find(is_touching).copied();
    }
    let (blocker, _) = contact.filter(|_| free < BLOCKED.max(speed * HEADWAY) && !is_kept_out)?;
    wait.blocker = blocker.id;
    wait.is_for_mate =
        blocker.kind == Kind::Mate && !wait.is_hopeless || blocker.track.velocity() != Vec2::ZERO;
    wait.seconds += INTERVAL as f32 * f32::from(stops);
    if stops && !wait.is_for_mate && blocker.id != GuardId::NONE {
        let so_far = wait.obstacle.1 * f32::from(wait.obstacle.0 == blocker.id);
        // A mate who has no refuge now may well have one once others have moved.
        let share = if blocker.kind == Kind::Mate { 0.5 } else { 1.0 };
        wait.obstacle = (blocker.id, so_far + share * INTERVAL as f32);
    } else if wait.obstacle.0 == blocker.id && blocker.track.velocity() != Vec2::ZERO {
        wait.obstacle.1 = 0.0;
    }
    // Of two who are closing in on a target, neither needs the other's place.
    let is_rival = blocker.is_closing_in && choice.stops_short() > 0.0;
    (blocker.kind == Kind::Mate && !is_rival).then_some(*blocker)
}

/// Puts a guard who has left its course back on it, as far along as it can walk straight. Returns
/// whether it can walk straight to the next corner.
fn rejoin(
    scene: Scene,
    navigator: &mut Navigator,
    person: &Person,
    neighbours: &[Neighbour],
    distance: f32,
) -> bool {
    let position = person.position;
    // The planner may know a way that no straight walk shows, such as a ladder.
    if navigator.sidestep.is_lost && !navigator.route.is_outdated {
        (navigator.sidestep.is_lost, navigator.sidestep.astray_until) = (false, scene.now);
        return true;
    }
    let ahead = detour::stretch(position, navigator.course(), distance);
    // Brushing a wall is better than turning back, or stopping for a new plan.
    let can_reach = |point| {
        let radii = [person.radius, 0.5 * person.radius];
        radii
            .into_iter()
            .any(|radius| scene.environment.can_cross(position, point, radius))
    };
    // The corners of a side trip may be there to lead round someone.
    let is_side_trip = navigator.sidestep.side_trip.is_some();
    let is_blocked = |point| {
        is_side_trip
            && neighbours
                .iter()
                .any(|other| walks_into(position, point, other.position, other.touch + 0.05))
    };
    let mut points = (1..ahead.len()).rev();
    if let Some(corners) =
        points.find(|&index| !is_blocked(ahead[index]) && can_reach(ahead[index]))
    {
        match &mut navigator.sidestep.side_trip {
            Some(side_trip) => side_trip.cut_to(corners, ahead[corners]),
            None => navigator.route.cut_to(position, corners, ahead[corners]),
        }
        return true;
    }

    // A long leg is tested a stretch at a time, until the guard is back on the line that was planned.
    if ahead[0] != navigator.course()[0] && !navigator.route.is_on_leg(position) {
        navigator.sidestep.astray_until = scene.now + ASTRAY_TIME;
    }
    let can_go_on = can_reach(ahead[0]);
    navigator.sidestep.is_lost &= !can_go_on;
    can_go_on
}

impl Navigator {
    /// Ends the route beside its occupied `goal`.
    pub(super) fn settle(&mut self, goal: Vec3) {
        self.route.finish();
        self.sidestep.detour.clear();
        self.sidestep.settled = Some(goal);
    }
}
