//! The scripted targets.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use fastrand::Rng;

use super::HEAD_START;
use super::board::{Board, Field, SIGHT_RANGE, Walker};

pub const RUN_SPEED: f32 = 4.0;
const STROLL_SPEED: f32 = 1.5;

/// A doubler turns back this many seconds after it was last seen.
const DOUBLING_TIME: f32 = 9.0;

/// To a target that steers around guards, floor within this many metres of one costs this many
/// times as much.
const DANGER_DISTANCE: f32 = 8.0;
const DANGER_TOLL: f32 = 6.0;

/// The least distance from a target's first goal to any guard.
const FIRST_GOAL_CLEARANCE: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Script {
    /// Gets away, then strolls about
    Wanderer,
    /// Keeps running, around the guards
    Runner,
    /// Runs to cover and stays there
    Hider,
    /// Hides, and moves off when a guard comes near
    Evader,
    /// Stays close, and changes cover every ten seconds
    Lurker,
    /// Gets away, then circles back to where it was last seen
    Doubler,
    /// Waits in cover, and slips round the nearest corner when a guard comes close
    Dodger,
    /// Follows the nearest guard, through the places that it has just cleared
    Shadow,
    /// Creeps away from the guards all the time, along walls
    Creeper,
    /// Runs as far from the guards as it can, and stays there
    Camper,
}

impl Script {
    /// The targets that play unless others are asked for.
    pub const USUAL: [Self; 5] = [
        Self::Wanderer,
        Self::Runner,
        Self::Hider,
        Self::Evader,
        Self::Lurker,
    ];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

pub struct Target {
    pub walker: Walker,
    /// The multiple of its usual speeds at which it moves.
    pub pace: f32,
    script: Script,
    last_seen: u32,
    random: Rng,
    /// The seconds since the target was last seen, and when it next picks a goal.
    time: f32,
    think_at: f32,
    from_guards: Field,
    from_here: Field,
}

impl Target {
    pub fn new(board: &Board, script: Script, node: u32, guards: &[u32], random: Rng) -> Self {
        let (from_guards, from_here) = (Field::new(board), Field::new(board));
        let mut target = Self {
            walker: Walker::at(node),
            pace: 1.0,
            script,
            last_seen: node,
            random,
            time: 0.0,
            think_at: 0.0,
            from_guards,
            from_here,
        };
        let (range, tries) = match script {
            Script::Lurker => return target,
            Script::Wanderer => (15.0..=25.0, 1),
            Script::Doubler | Script::Dodger | Script::Shadow | Script::Creeper => (15.0..=30.0, 5),
            Script::Camper => (60.0..=120.0, 5),
            Script::Runner => (15.0..=60.0, 1),
            Script::Hider | Script::Evader => (15.0..=60.0, 5),
        };
        target.steer(board, guards, FIRST_GOAL_CLEARANCE, *range.end());
        let spots = target.from_here.spots(range, |node| {
            target.from_guards.distance(node) > FIRST_GOAL_CLEARANCE
        });
        target.go_to_best(&spots, tries, |node| board.exposures[node as usize]);
        target
    }

    /// Makes it run to whichever of `places` costs least to reach, steering around the guards.
    pub fn run_to_nearest(&mut self, board: &Board, guards: &[u32], places: &[u32]) {
        self.steer(board, guards, DANGER_DISTANCE, f32::INFINITY);
        if let Some(&place) = self.from_here.reached.iter().find(|it| places.contains(it)) {
            self.walker.path = self.from_here.path_to(place);
        }
    }

    pub fn advance(&mut self, board: &Board, guards: &[u32], seconds: f32) {
        let arrived = self.walker.path.is_empty();
        let due = self.time + 1e-3 >= self.think_at;
        match self.script {
            Script::Wanderer if arrived => self.stroll(board, 0.0..=12.0, 1, |_| 0.0),
            Script::Runner if arrived => {
                self.steer(board, guards, DANGER_DISTANCE, 80.0);
                self.go_to_best(&self.from_here.spots(20.0..=80.0, |_| true), 1, |_| 0.0);
            }
            Script::Evader if due => {
                self.think_at = self.time + 1.0;
                self.evade(board, guards);
            }
            Script::Lurker if due => {
                self.think_at = self.time + 10.0;
                self.stroll(board, 3.0..=16.0, 8, |node| {
                    let in_line = is_in_line(board, node, guards);
                    board.exposures[node as usize] + if in_line { 1e6 } else { 0.0 }
                });
            }
            Script::Doubler if due && self.time >= DOUBLING_TIME => {
                self.think_at = self.time + 2.0;
                self.double_back(board, guards);
            }
            Script::Dodger if due && self.time >= HEAD_START => {
                self.think_at = self.time + 0.5;
                self.dodge(board, guards);
            }
            Script::Shadow if due && self.time >= HEAD_START => {
                self.think_at = self.time + 1.0;
                self.shadow(board, guards);
            }
            Script::Creeper if due && self.time >= HEAD_START => {
                self.think_at = self.time + 3.0;
                self.creep(board, guards);
            }
            _ => {}
        }
        let strolling = matches!(self.script, Script::Wanderer | Script::Creeper)
            && self.time + 1e-3 >= HEAD_START;
        self.walker.walk(
            board,
            seconds * self.pace * if strolling { STROLL_SPEED } else { RUN_SPEED },
        );
        self.time += seconds;
    }

    /// Measures the guards' distances out to `awareness`, and the cost of getting around them out
    /// to `limit`.
    fn steer(&mut self, board: &Board, guards: &[u32], awareness: f32, limit: f32) {
        self.from_guards
            .spread(board, guards.iter().copied(), awareness, |_| 1.0);
        let toll = |node| {
            if self.from_guards.distance(node) <= DANGER_DISTANCE {
                DANGER_TOLL
            } else {
                1.0
            }
        };
        self.from_here
            .spread(board, [self.walker.node], limit, toll);
    }

    fn stroll(
        &mut self,
        board: &Board,
        range: RangeInclusive<f32>,
        tries: usize,
        badness: impl Fn(u32) -> f32,
    ) {
        self.from_here
            .spread(board, [self.walker.node], *range.end(), |_| 1.0);
        self.go_to_best(&self.from_here.spots(range, |_| true), tries, badness);
    }

    fn evade(&mut self, board: &Board, guards: &[u32]) {
        const ALARM_DISTANCE: f32 = 20.0;
        if guards
            .iter()
            .all(|&guard| board.straight(guard, self.walker.node) > ALARM_DISTANCE)
        {
            return;
        }
        self.steer(board, guards, 40.0, 30.0);
        if self.from_guards.distance(self.walker.node) <= ALARM_DISTANCE {
            let merit = |&node: &u32| {
                self.from_guards.distance(node).min(40.0)
                    - 0.3 * self.from_here.distance(node)
                    - 0.02 * board.exposures[node as usize]
            };
            self.walker.path = self.way_to_best(merit);
        }
    }

    fn double_back(&mut self, board: &Board, guards: &[u32]) {
        self.steer_out_of_sight(board, guards, 120.0);
        self.walker.path = self.way_to_best(|&node| {
            let from_start = board.straight(node, self.last_seen).max(8.0);
            let exposure = board.exposures[node as usize];
            -from_start - 0.1 * self.from_here.distance(node) - 0.02 * exposure
        });
    }

    fn dodge(&mut self, board: &Board, guards: &[u32]) {
        let here = self.walker.node;
        if (guards.iter()).all(|&guard| board.straight(guard, here) > 16.0) {
            return;
        }
        self.steer_out_of_sight(board, guards, 15.0);
        self.walker.path = self.way_to_best(|&node| {
            let in_view = is_in_sight(board, node, guards);
            self.from_guards.distance(node).min(14.0)
                - 0.4 * self.from_here.distance(node)
                - 20.0 * f32::from(in_view)
        });
    }

    fn shadow(&mut self, board: &Board, guards: &[u32]) {
        self.steer_out_of_sight(board, guards, 40.0);
        self.walker.path = self.way_to_best(|&node| {
            let gap = self.from_guards.distance(node).min(40.0);
            let in_view = is_in_sight(board, node, guards);
            -(gap - 15.0).abs() - 0.15 * self.from_here.distance(node) - 20.0 * f32::from(in_view)
        });
    }

    fn creep(&mut self, board: &Board, guards: &[u32]) {
        (self.from_guards).spread(board, guards.iter().copied(), 60.0, |_| 1.0);
        let toll = |node: u32| 1.0 + board.exposures[node as usize] / 200.0;
        (self.from_here).spread(board, [self.walker.node], 16.0, toll);
        self.walker.path = self.way_to_best(|&node| {
            self.from_guards.distance(node).min(60.0) - 0.03 * board.exposures[node as usize]
        });
    }

    /// Like `steer`, but what it avoids is the floor that a guard could see by turning.
    fn steer_out_of_sight(&mut self, board: &Board, guards: &[u32], limit: f32) {
        (self.from_guards).spread(board, guards.iter().copied(), 40.0, |_| 1.0);
        let toll = |node| match is_in_sight(board, node, guards) {
            true => DANGER_TOLL,
            false => 1.0,
        };
        (self.from_here).spread(board, [self.walker.node], limit, toll);
    }

    /// The way to the node of `from_here` that has the most `merit`.
    fn way_to_best(&self, merit: impl Fn(&u32) -> f32) -> VecDeque<u32> {
        let nodes = self.from_here.reached.iter();
        let best = (nodes.map(|node| (*node, merit(node)))).max_by(|a, b| a.1.total_cmp(&b.1));
        (self.from_here).path_to(best.map_or(self.walker.node, |best| best.0))
    }

    fn go_to_best(&mut self, spots: &[u32], tries: usize, badness: impl Fn(u32) -> f32) {
        let tried = (0..tries).map(|_| super::pick(&mut self.random, spots));
        let best = tried.min_by(|&a, &b| badness(a).total_cmp(&badness(b)));
        self.walker.path = self.from_here.path_to(best.unwrap_or(self.walker.node));
    }
}

/// Whether any guard has a clear line to `node`, however long.
fn is_in_line(board: &Board, node: u32, guards: &[u32]) -> bool {
    (board.in_range(node, f32::INFINITY)).any(|other| guards.contains(&other))
}

/// Whether any guard could see `node` by turning.
fn is_in_sight(board: &Board, node: u32, guards: &[u32]) -> bool {
    guards.iter().any(|&guard| {
        board.straight(guard, node) <= SIGHT_RANGE
            && board.in_sight(guard).binary_search(&node).is_ok()
    })
}
