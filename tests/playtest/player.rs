//! A player who sneaks, runs, hides, loiters, throws things and shuts doors.

use glam::{Vec3, Vec3Swizzles};
use hunch::{DoorState, Event, EventKind, NoiseKind, Stance};

use crate::bodies::{STRIDE, TOUCHING, fall, landing};
use crate::dice::Dice;
use crate::game::{Act, Hand};
use crate::guards::Guard;
use crate::site::{Material, Site, lift};
use crate::ways::Ways;

pub const RUN: f32 = 4.0;

/// Half the width of the player's shoulders, in metres.
pub const SHOULDER: f32 = 0.2;

/// Where the player waits while out of the game.
const AWAY: Vec3 = Vec3::splat(5000.0);

/// The player shuts a door only if nobody is within this many metres of its middle.
const DOOR_SWING: f32 = 1.0;

/// What the player can see and do in one frame.
pub struct Turn<'a> {
    pub site: &'a Site,
    pub ways: &'a Ways,
    pub guards: &'a [Guard],
    pub events: &'a [Event],
    pub time: f32,
    pub seconds: f32,
    pub acts: &'a mut Vec<Act>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    Sneak,
    Walk,
    Run,
    Flee,
    /// Goes to a locker, and hides in it.
    Hide,
    /// Goes up to a guard.
    Approach,
    /// Goes somewhere, and stays for long enough that a hunt can run its course.
    Loiter,
    /// Goes right up to a window or a locked door, and stands there.
    Peek,
    Held,
    Away,
}

pub struct Player {
    dice: Dice,
    pub position: Vec3,
    pub stance: Stance,
    /// How fast it moved in the last frame.
    pub speed: f32,
    pub errand: Errand,
    pace: f32,
    /// The waypoint that it last passed, and those to come, the next one last.
    passed: usize,
    path: Vec<usize>,
    /// The seconds that it will wait at the end of the path.
    rest: f32,
    blocked_for: f32,
    /// Whether it has been caught, and is to be held as soon as it is on a floor.
    is_caught: bool,
    door_to_shut: Option<usize>,
    started_at: f32,
    throws_at: f32,
}

fn is_told(turn: &Turn, kind: EventKind) -> bool {
    turn.events.iter().any(|event| event.kind == kind)
}

impl Player {
    pub fn new(mut dice: Dice) -> Self {
        Self {
            position: AWAY,
            stance: Stance::Standing,
            speed: 0.0,
            errand: Errand::Away,
            pace: 0.0,
            passed: 0,
            path: Vec::new(),
            rest: dice.between(0.0, 10.0),
            blocked_for: 0.0,
            is_caught: false,
            door_to_shut: None,
            started_at: 0.0,
            throws_at: 0.0,
            dice,
        }
    }

    /// Whether it is in the level, and not in a locker.
    pub fn is_about(&self) -> bool {
        self.errand != Errand::Away && self.stance != Stance::Hidden
    }

    pub fn leave(&mut self, seconds: f32, acts: &mut Vec<Act>) {
        (self.position, self.stance, self.speed) = (AWAY, Stance::Standing, 0.0);
        self.stop(Errand::Away, seconds, acts);
    }

    fn stop(&mut self, errand: Errand, seconds: f32, acts: &mut Vec<Act>) {
        (self.errand, self.rest, self.door_to_shut) = (errand, seconds, None);
        self.path.clear();
        acts.push(Act::Errand(errand));
    }

    pub fn play(&mut self, turn: &mut Turn) {
        let before = self.position;
        self.is_caught |= is_told(turn, EventKind::Caught);
        if !matches!(self.errand, Errand::Held | Errand::Away) && !self.is_jumping(turn) {
            self.react(turn);
        }
        if self.path.is_empty() {
            self.wait(turn);
            self.speed = 0.0;
        } else {
            self.walk(turn);
            self.speed = before.xz().distance(self.position.xz()) / turn.seconds;
        }
    }

    fn is_jumping(&self, turn: &Turn) -> bool {
        let from = turn.ways.points[self.passed];
        self.path.last().is_some_and(|&next| {
            let to = turn.ways.points[next];
            from.y > to.y && !turn.site.plan.is_on_ramp(turn.site.on_plan(to))
        })
    }

    fn react(&mut self, turn: &mut Turn) {
        if self.is_caught {
            // An arrest takes a moment, in which the other guards gather round.
            let seconds = self.dice.between(0.0, 4.0);
            return self.stop(Errand::Held, seconds, turn.acts);
        }
        let may_flee = !matches!(
            self.errand,
            Errand::Flee | Errand::Loiter | Errand::Peek | Errand::Hide
        );
        if is_told(turn, EventKind::Spotted) && may_flee {
            let errand = self.dice.pick(&[Errand::Flee, Errand::Flee, Errand::Hide]);
            self.set_out(errand, turn);
        }
        if turn.time >= self.throws_at && self.is_about() && self.errand != Errand::Loiter {
            self.throws_at = turn.time + self.dice.between(1.0, 40.0);
            self.throw(turn);
        }
        if let Some(door) = self.door_to_shut {
            let middle = turn.site.doors[door].volume.centre.xz();
            let is_clear = |position: Vec3| position.xz().distance(middle) > DOOR_SWING;
            if is_clear(self.position) {
                self.door_to_shut = None;
                let is_free = turn.guards.iter().all(|guard| is_clear(guard.position));
                turn.acts
                    .extend(is_free.then_some(Act::Shut(door, Hand::Player)));
            }
        }
    }

    /// Fires a shot, or throws a bottle, which lands beside a guard as often as not.
    fn throw(&mut self, turn: &mut Turn) {
        let (mut place, mut range, mut kind) = (self.position, 60.0, NoiseKind::Violence);
        if self.dice.chance(0.9) {
            let guard = &turn.guards[self.dice.below(turn.guards.len())];
            let (centre, spread) = self
                .dice
                .pick(&[(guard.position, 4.0), (self.position, 10.0)]);
            let offset = self.dice.direction() * self.dice.between(1.0, spread);
            place = turn.site.settle(centre, centre.xz() + offset);
            (range, kind) = (self.dice.pick(&[8.0, 15.0, 20.0]), NoiseKind::Distraction);
        }
        if turn.site.has_room(place, 0.15) {
            turn.acts.push(Act::Noise { place, range, kind });
        } else {
            self.throws_at = turn.time;
        }
    }

    fn wait(&mut self, turn: &mut Turn) {
        if self.errand == Errand::Hide && self.passed < turn.site.lockers.len() {
            self.stance = Stance::Hidden;
        }
        self.rest -= turn.seconds;
        if self.rest > 0.0 {
            return;
        }
        let is_shut_in = turn.site.is_in_vault(self.position) && turn.time > self.started_at + 40.0;
        if self.errand == Errand::Held || is_shut_in {
            // Now and then it stays away for long enough that the guards give up.
            let seconds = self.dice.pick(&[2.0, 3.0, 5.0, 8.0, 30.0]);
            return self.leave(seconds, turn.acts);
        }
        if self.errand == Errand::Away {
            let start = self.dice.below(turn.ways.points.len());
            let place = turn.ways.points[start];
            if turn
                .guards
                .iter()
                .any(|guard| guard.position.distance(place) < 4.0)
            {
                return;
            }
            (self.passed, self.position, self.started_at) = (start, place, turn.time);
            self.throws_at = turn.time + self.dice.between(1.0, 20.0);
            self.is_caught = false;
        }
        let is_in_the_way = |guard: &Guard| guard.position.distance(self.position) < TOUCHING;
        if self.stance == Stance::Hidden && turn.guards.iter().any(is_in_the_way) {
            return;
        }
        use Errand::*;
        let errand = self.dice.pick(&[
            Sneak, Sneak, Sneak, Walk, Walk, Run, Run, Hide, Approach, Loiter, Peek,
        ]);
        self.set_out(errand, turn);
    }

    fn set_out(&mut self, errand: Errand, turn: &mut Turn) {
        let (points, dice) = (&turn.ways.points, &mut self.dice);
        let before = turn.ways.flood(self.passed);
        let guard = turn.guards[dice.below(turn.guards.len())].position;
        let from_guards = |place: Vec3| {
            let distances = turn
                .guards
                .iter()
                .map(|guard| guard.position.distance(place));
            distances.fold(f32::MAX, f32::min)
        };
        let mut appeal = |point: usize| match errand {
            Errand::Flee => from_guards(points[point]) * dice.between(0.5, 1.0),
            Errand::Approach => -guard.distance(points[point]),
            Errand::Hide if point < turn.site.lockers.len() => dice.between(1.0, 2.0),
            Errand::Peek if turn.ways.by_panes.contains(&point) => dice.between(1.0, 2.0),
            _ => dice.between(0.0, 1.0),
        };
        let choices = (0..points.len()).filter(|&point| before[point].is_some());
        let best = choices
            .map(|point| (appeal(point), point))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let back = |&point: &usize| before[point].filter(|&previous| previous != point);
        let heading_for = self.path.last().copied();
        self.path = std::iter::successors(best.map(|best| best.1), back).collect();
        // Between two waypoints, the player either goes on or turns back.
        match heading_for {
            Some(next) if self.path.iter().rev().nth(1) == Some(&next) => {
                self.path.truncate(self.path.len() - 1)
            }
            Some(next) => self.passed = next,
            None => {}
        }
        (self.stance, self.pace) = match errand {
            Errand::Sneak => (Stance::Crouching, 1.2),
            Errand::Run | Errand::Flee | Errand::Hide => (Stance::Standing, RUN),
            Errand::Approach => (Stance::Standing, dice.pick(&[1.5, RUN])),
            _ => (Stance::Standing, 1.5),
        };
        self.rest = match errand {
            Errand::Loiter => dice.between(10.0, 90.0),
            Errand::Hide | Errand::Peek => dice.between(5.0, 40.0),
            _ => dice.between(0.5, 5.0),
        };
        (self.errand, self.blocked_for) = (errand, 0.0);
        turn.acts.push(Act::Errand(errand));
    }

    fn turn_back(&mut self, turn: &mut Turn) {
        let (behind, ahead) = (self.passed, self.path[self.path.len() - 1]);
        self.stop(Errand::Walk, 1.0, turn.acts);
        (self.path, self.passed, self.blocked_for) = (vec![behind], ahead, 0.0);
    }

    fn walk(&mut self, turn: &mut Turn) {
        let mut left = self.pace * turn.seconds;
        while left > 0.0
            && let Some(&next) = self.path.last()
        {
            let (from, mut goal) = (self.position, turn.ways.points[next]);
            if self.is_jumping(turn) {
                goal = landing(goal, turn.guards.iter().map(|guard| guard.position));
                (self.position, left) = (fall(from, goal, turn.seconds), 0.0);
            } else {
                let to = from.xz().move_towards(goal.xz(), left.min(STRIDE));
                if self.is_held_up(lift(to, from.y), goal, turn) {
                    return;
                }
                (self.position, left) = (turn.site.settle(from, to), left - STRIDE);
            }
            if self.position.distance_squared(goal) < 1e-4 {
                (self.position, self.passed) = (goal, next);
                self.path.pop();
            }
        }
    }

    /// Whether a door or a guard stops the next step. The player never pushes into anyone, so any
    /// overlap is the guard's doing.
    fn is_held_up(&mut self, to: Vec3, goal: Vec3, turn: &mut Turn) -> bool {
        let from = self.position;
        let ahead = from.xz().move_towards(goal.xz(), 0.6);
        for barrier in turn.site.near(from) {
            if let Material::Door(door) = barrier.material
                && barrier.crossing(from.xz(), ahead, 0.0).is_some()
            {
                if turn.site.doors[door].state != DoorState::Open {
                    let is_opening = turn.site.doors[door].opens_at.is_some();
                    turn.acts
                        .extend((!is_opening).then_some(Act::Open(door, Hand::Player)));
                    return true;
                }
                if barrier.crossing(from.xz(), to.xz(), 0.0).is_some() && self.dice.chance(0.6) {
                    self.door_to_shut = Some(door);
                }
            }
        }
        let is_blocked = turn.guards.iter().any(|guard| {
            guard.has_body()
                && guard.position.distance(to) < guard.position.distance(from).min(TOUCHING)
        });
        if is_blocked {
            self.blocked_for += turn.seconds;
            if self.blocked_for > 1.5 {
                self.turn_back(turn);
            }
        }
        is_blocked
    }
}
