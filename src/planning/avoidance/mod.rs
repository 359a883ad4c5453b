//! Turns each guard's route and pace into a step that keeps it clear of other bodies.
//!
//! Ten times a second each guard *decides*, one after another, so that it sees what the others have
//! just chosen and no two dodge the same way. Each measure takes over where the one before fails:
//!
//! 1. It takes the best *detour* round the people ahead, and slows for those that it cannot get
//!    round (`detour`).
//! 2. If they stand on its goal, it *settles* beside them (`walking`).
//! 3. Otherwise one of the two *gives way* (`right_of_way`), by walking to a *refuge* (`refuge`).
//!
//! In every step, a brake also keeps bodies from touching between decisions (`brake`).
//!
//! A guard's *course* is its route, or the way to its refuge while it gives way.
//!
//! The usual method is ORCA, as in the `dodgy_2d` crate. That crate allocates in every call, parts
//! coincident agents at random and needs walls as polygons, which a waypoint graph lacks. ORCA also
//! has nobody give way, so it deadlocks where only one can pass.

mod brake;
mod crowd;
mod detour;
mod encounters;
mod lines_of_fire;
mod refuge;
mod right_of_way;
mod track;
mod walking;

use std::cell::Cell;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::scheduler::TELEPORT;
use super::{Aim, Navigator, Objective, Scheduler};
use crate::agents::{Agents, Body};
use crate::base::ids::{GuardId, Table};
use crate::base::math;
use crate::environment::{Environment, Shape};
use crate::hunts::Hunts;
use crate::senses::Senses;
use crowd::{Crowd, Neighbour, Person};
pub(crate) use lines_of_fire::is_in_line;
use refuge::Refuges;
use right_of_way::{Claim, SideTrip};
use walking::Wait;

/// Seconds between a guard's decisions. One with nobody near decides half as often.
const INTERVAL: f64 = 0.1;

/// Once a step's decisions have tested this many walks, and `WALKS_PER_GUARD` more for each guard, the
/// rest wait for the next step. None waits longer than `INTERVAL`, and the brake acts meanwhile.
const WALKS_PER_STEP: usize = 60;
const WALKS_PER_GUARD: usize = 1;

/// A guard decides at once when the next corner of its course moves by this many metres.
const NEW_CORNER: f32 = 0.5;

/// How near a guard is to its aim's place when it is arriving, in metres.
const ARRIVING: f32 = 2.0;

/// How near counts as being at a point of a detour or a side trip, in metres.
const REACHED: f32 = 0.01;

/// A guard who has not obeyed its order to move for this many seconds counts as standing.
const MAX_LAG: f32 = 0.35;

/// A guard heads this many metres past where it should stop, so that the brake and not rounding ends
/// its approach.
const OVERRUN: f32 = 0.05;

/// A guard has company when another body is within this many metres of its own.
const COMPANY: f32 = 2.5;

/// A few points to walk through. It never holds more than fit inline, so it never allocates.
type Trail = SmallVec<[Vec3; 6]>;

type Navigators = Table<GuardId, Navigator>;

/// What one guard does to keep clear of other bodies.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Sidestep {
    decide_at: f64,
    /// The corner that it was making for when it last decided.
    corner: Option<Vec3>,
    /// The points to walk through before going on with the course.
    detour: Trail,
    /// Until this time it may be off its route, so the way back must be tested.
    astray_until: f64,
    /// Whether it has found no way back, and is waiting for a new route.
    is_lost: bool,
    /// The most speed that its last decision allows, and that the brake allows in this step.
    limit: Option<f32>,
    brake: Option<f32>,
    /// How many metres short of its route's end it will stop, because its quarry is there.
    stops_short: f32,
    is_quarry_still: bool,
    /// How many metres lay between its body and the nearest other at its last decision.
    nearest_gap: Option<f32>,
    /// Whether it could touch someone before its next decision.
    is_close: bool,
    wait: Wait,
    /// The occupied goal that it has settled beside.
    settled: Option<Vec3>,
    side_trip: Option<SideTrip>,
    /// When it last finished giving way.
    gave_way_at: Option<f64>,
    claim: Option<Claim>,
    /// Until when it is not asked to give way, because something solid kept it from its last refuge,
    /// or because it is stepping out of a target.
    wedged_until: f64,
    motion: Motion,
}

/// How the game really moves a guard, whatever its orders say.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Motion {
    position: Vec3,
    time: f64,
    velocity: Vec2,
    /// For how many seconds it has been told to move and has not.
    lag: f32,
}

impl Motion {
    fn was_teleported(&self, position: Vec3, ordered_speed: f32, now: f64) -> bool {
        self.position.distance(position) > TELEPORT + ordered_speed * (now - self.time) as f32
    }

    fn measure(&mut self, position: Vec3, ordered_speed: f32, now: f64) {
        let seconds = (now - self.time) as f32;
        if seconds < 0.5 * INTERVAL as f32 {
            return;
        }
        let velocity = ((position - self.position).xz() / seconds).clamp_length_max(10.0);
        let lags = velocity.length() < 0.1 * ordered_speed;
        *self = Self {
            position,
            time: now,
            velocity,
            lag: if lags { self.lag + seconds } else { 0.0 },
        };
    }
}

/// What avoidance reads in one step.
#[derive(Clone, Copy)]
struct Scene<'a> {
    environment: &'a Environment,
    agents: &'a Agents,
    senses: &'a Senses,
    hunts: &'a Hunts,
    crowd: &'a Crowd,
    now: f64,
    /// The length of this step, which is the best guess at that of the next.
    seconds: f32,
    /// How many more walks this step's decisions may test.
    walks_left: &'a Cell<usize>,
}

impl Scene<'_> {
    fn count_walks(&self, count: usize) {
        self.walks_left.update(|left| left.saturating_sub(count));
    }

    /// The area that a guard's steps must stay in. One who has drifted just outside its bounds may go
    /// little farther, and one who is well outside is on its way back.
    fn bounds(&self, person: &Person) -> Option<Shape> {
        /// Metres.
        const DRIFT: f32 = 0.4;
        let area = self.agents.guards[person.id].bounds(self.environment)?;
        [area, area.widened(DRIFT)]
            .into_iter()
            .find(|shape| shape.holds(person.position))
    }
}

/// Working memory. Nothing in it outlasts a call.
pub(super) struct Avoidance {
    crowd: Crowd,
    neighbours: Vec<Neighbour>,
    refuges: Refuges,
}

impl Avoidance {
    pub fn new(environment: &Environment) -> Self {
        Self {
            crowd: Crowd::default(),
            neighbours: Vec::with_capacity(crowd::MAX_NEIGHBOURS),
            refuges: Refuges::new(environment),
        }
    }

    /// Makes room for this many guards, so that a step need not allocate.
    pub fn reserve(&mut self, guards: usize) {
        self.crowd.reserve(guards);
    }
}

impl Scheduler {
    /// Runs at the end of each step, which lasted `seconds`.
    pub fn avoid_bodies(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        senses: &Senses,
        hunts: &Hunts,
        (now, seconds): (f64, f64),
    ) {
        let Avoidance {
            crowd,
            neighbours,
            refuges,
        } = &mut self.avoidance;
        let navigators = &mut self.navigators;

        crowd.gather(agents, now);
        lines_of_fire::note_clear_shots(crowd, agents, navigators, now);
        let walks_left = Cell::new(WALKS_PER_STEP + WALKS_PER_GUARD * agents.guards.len());
        let scene = Scene {
            walks_left: &walks_left,
            environment,
            agents,
            senses,
            hunts,
            crowd,
            now,
            seconds: seconds as f32,
        };
        for person in crowd.people() {
            if navigators[person.id].advance(person, scene)
                && let Some(blocker) = decide(scene, navigators, neighbours, person)
            {
                right_of_way::resolve(scene, navigators, refuges, person, &blocker);
            }
        }
        for person in crowd.people() {
            // A guard who has been given a side trip since its turn decides again.
            if now >= navigators[person.id].sidestep.decide_at {
                decide(scene, navigators, neighbours, person);
            }
            if navigators[person.id].may_touch(person) {
                navigators[person.id].sidestep.brake = brake::top_speed(scene, navigators, person);
            }
        }
    }
}

/// Makes one guard's decision. Returns whoever is in its way, if someone may have to make room.
fn decide(
    scene: Scene,
    navigators: &mut Navigators,
    neighbours: &mut Vec<Neighbour>,
    person: &Person,
) -> Option<Neighbour> {
    let navigator = &mut navigators[person.id];
    let (speed, sidestep) = (navigator.speed(), &mut navigator.sidestep);
    if scene.walks_left.get() == 0 && scene.now < sidestep.decide_at + INTERVAL {
        (sidestep.decide_at, sidestep.is_close) =
            (sidestep.decide_at.min(scene.now), person.avoids);
        return None;
    }

    (navigator.sidestep.motion).measure(person.position, speed, scene.now);
    neighbours.clear();
    let mut blocker = None;
    if person.avoids {
        right_of_way::review_side_trip(scene, navigators, person);
        crowd::find_neighbours(scene, navigators, person, neighbours);
        blocker = walking::decide(scene, &mut navigators[person.id], person, neighbours);
    }
    let navigator = &mut navigators[person.id];
    let interval = INTERVAL * if neighbours.is_empty() { 2.0 } else { 1.0 };
    // Each guard keeps to its own phase, so that a crowd does not all decide in one step.
    let phase = (u64::from(person.id) % 12) as f64 / 12.0;
    let turns = (scene.now / interval + phase) as u64 as f64;
    navigator.sidestep.decide_at = (turns + 1.0 - phase) * interval;
    navigator.sidestep.corner = navigator.corner();

    blocker
}

impl Navigator {
    /// The point that the guard should walk straight towards, and its speed.
    pub fn next_step(&self, body: &Body) -> (Vec3, f32) {
        let brake = self.sidestep.brake.unwrap_or(f32::MAX);
        let mut points = self.points_ahead();
        let Some(mut next) = points.next().filter(|_| body.can_walk()) else {
            return (body.position, 0.0);
        };
        // Without this, one long frame would carry a guard into a target who stands on its goal.
        let Sidestep {
            stops_short,
            is_quarry_still,
            ..
        } = self.sidestep;
        if stops_short > 0.0 && is_quarry_still && points.next().is_none() {
            let distance = (body.position.distance(next) - stops_short).max(0.0);
            next = body.position.move_towards(next, distance + OVERRUN);
        }
        (next, self.speed().min(brake))
    }

    /// The exit of the teleporter that the guard is taking now.
    pub fn teleport(&self, body: &Body) -> Option<Vec3> {
        let exit = self.route.teleport(body.position)?;
        (self.pace > 0.0 && !self.is_giving_way() && body.can_walk()).then_some(exit)
    }

    /// Whether the guard's body is inside someone else's, so that it must not stop there.
    pub fn is_overlapping(&self) -> bool {
        (self.sidestep.nearest_gap).is_some_and(|gap| gap < -walking::OVERLAP)
    }

    /// Whether someone is so near that the guard would be in their way if it stopped.
    pub fn has_company(&self) -> bool {
        (self.sidestep.nearest_gap).is_some_and(|gap| gap < COMPANY)
    }

    /// Finishes a new route at once if the guard has already settled beside its end, so that
    /// planning again does not undo its arrival.
    pub(super) fn keep_place(&mut self) {
        /// A goal that moves this many metres may have left the guard's reach.
        const SAME_GOAL: f32 = 0.02;
        if let Some((settled, &end)) = self.sidestep.settled.zip(self.route.points().last()) {
            if settled.distance(end) <= SAME_GOAL {
                self.route.finish();
            } else {
                self.sidestep.settled = None;
            }
        }
    }

    /// Whether the guard has left its place or its route to let others past.
    pub fn is_giving_way(&self) -> bool {
        self.sidestep.side_trip.is_some()
    }

    #[inline]
    fn course(&self) -> &[Vec3] {
        match &self.sidestep.side_trip {
            Some(side_trip) => &side_trip.trail,
            None => self.route.on_foot(),
        }
    }

    /// The next corner of the course, unless the guard is pausing.
    fn corner(&self) -> Option<Vec3> {
        (self.course().first().copied()).filter(|_| self.wanted_speed() > 0.0)
    }

    /// The detour and then the course.
    fn points_ahead(&self) -> impl Iterator<Item = Vec3> {
        let course = self.course();
        let detour = self.sidestep.detour.iter().filter(|_| !course.is_empty());
        detour.chain(course).copied()
    }

    /// How fast the guard would follow its course with nobody in the way.
    fn wanted_speed(&self) -> f32 {
        match &self.sidestep.side_trip {
            _ if self.course().is_empty() => 0.0,
            Some(side_trip) => side_trip.pace,
            None => self.pace,
        }
    }

    /// Its speed before the brake.
    fn speed(&self) -> f32 {
        let limit = self.sidestep.limit.unwrap_or(f32::MAX);
        self.wanted_speed().min(limit)
    }

    /// Whether the guard needs the brake. One who is near the place that it is going to may find a
    /// target there between decisions.
    fn may_touch(&self, person: &Person) -> bool {
        let is_arriving = |aim: &Aim| {
            aim.objective == Objective::Reach
                && aim.place.distance_squared(person.position) < ARRIVING * ARRIVING
        };
        self.sidestep.is_close || self.aim.as_ref().is_some_and(is_arriving)
    }

    /// Drops the points that the guard has reached, and says whether it should decide now.
    fn advance(&mut self, person: &Person, scene: Scene) -> bool {
        let sidestep = &mut self.sidestep;
        sidestep.brake = None;
        if !person.avoids {
            *sidestep = Sidestep {
                decide_at: sidestep.decide_at,
                motion: sidestep.motion,
                ..Sidestep::default()
            };
            return scene.now >= sidestep.decide_at;
        }
        self.keep_place();
        // A game that moves its guards by velocity overshoots a point by up to a step.
        let near = (0.5 * self.speed() * scene.seconds).min(0.2);
        let has_reached = |points: &mut dyn Iterator<Item = Vec3>| {
            let distance = points.next().map_or(f32::MAX, |next| {
                math::ground_distance(next, person.position)
            });
            let can_turn = |after| {
                scene
                    .environment
                    .can_cross(person.position, after, person.radius)
            };
            distance <= REACHED || distance <= near && points.next().is_none_or(can_turn)
        };
        let has_passed = !self.sidestep.detour.is_empty() && has_reached(&mut self.points_ahead());
        if has_passed {
            self.sidestep.detour.remove(0);
        }
        if let Some(side_trip) = &mut self.sidestep.side_trip
            && has_reached(&mut side_trip.trail.iter().copied())
        {
            side_trip.trail.remove(0);
        }
        let wait = &self.sidestep.wait;
        if self.sidestep.side_trip.is_some() && wait.stopped_at.is_none() || wait.is_excused() {
            self.delay_stuck_check(f64::from(scene.seconds));
        }
        if self.sidestep.side_trip.is_some()
            && (self.sidestep.motion).was_teleported(person.position, self.speed(), scene.now)
        {
            self.sidestep.side_trip = None;
        }
        let has_new_corner = match (self.sidestep.corner, self.corner()) {
            (Some(old), Some(new)) => old.distance_squared(new) > NEW_CORNER * NEW_CORNER,
            (old, new) => old.is_some() != new.is_some(),
        };
        has_passed || has_new_corner || scene.now >= self.sidestep.decide_at
    }
}
