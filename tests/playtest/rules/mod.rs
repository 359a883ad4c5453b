//! The rules that guards must always keep, judged from what a watching player could see.

mod household;
mod minds;
mod movement;
mod senses;
mod squads;

use std::collections::VecDeque;

use glam::Vec3;

use crate::game::Game;
use crate::guards::Guard;

/// Watches one guard for one kind of fault.
trait Rule {
    /// Looks at the frame that has just been played, and says what is wrong, if anything.
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String>;
}

type NewRule = fn() -> Box<dyn Rule>;

fn new<R: Rule + Default + 'static>() -> Box<dyn Rule> {
    Box::<R>::default()
}

/// The rule that is broken by a panic, a refused call or an order that is not a number.
pub const BREAKS: &str = "breaks";

const RULES: [(&str, NewRule); 21] = [
    (BREAKS, new::<Breaks>),
    ("crosses-wall", new::<movement::CrossesWall>),
    ("overlaps", new::<movement::Overlaps>),
    ("dithers", new::<movement::Dithers>),
    ("runs-on-spot", new::<movement::RunsOnSpot>),
    ("stalls", new::<movement::Stalls>),
    ("leaves-bounds", new::<movement::LeavesBounds>),
    ("twitches", new::<movement::Twitches>),
    ("ignores-noise", new::<senses::IgnoresNoise>),
    ("ignores-player", new::<senses::IgnoresPlayer>),
    ("sees-through", new::<senses::SeesThrough>),
    ("catches-through", new::<senses::CatchesThrough>),
    ("restarts", new::<minds::Restarts>),
    ("never-calms", new::<minds::NeverCalms>),
    ("stranded", new::<minds::Stranded>),
    ("false-clue", new::<household::FalseClue>),
    ("picks-lock", new::<household::PicksLock>),
    ("civilian-hunts", new::<household::CivilianHunts>),
    ("unmasks", new::<household::Unmasks>),
    ("chatters", new::<squads::Chatters>),
    ("stuck-phase", new::<squads::StuckPhase>),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    RULES.iter().map(|rule| rule.0)
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub rule: &'static str,
    /// The guard's index.
    pub guard: usize,
    pub time: f32,
    pub place: Vec3,
    pub detail: String,
}

pub struct Judge {
    /// The rules that have held so far, each with a watcher for every guard.
    unbroken: Vec<(&'static str, Vec<Box<dyn Rule>>)>,
}

impl Judge {
    /// A judge of every rule, or of `only` one.
    pub fn new(game: &Game, only: Option<&str>) -> Self {
        let rules = RULES
            .iter()
            .filter(|rule| only.is_none_or(|only| only == rule.0));
        let watchers =
            |&(name, new): &(_, NewRule)| (name, game.guards.iter().map(|_| new()).collect());
        Self {
            unbroken: rules.map(watchers).collect(),
        }
    }

    pub fn has_rules_left(&self) -> bool {
        !self.unbroken.is_empty()
    }

    /// Adds the first breach of each rule to `failures`.
    pub fn watch(&mut self, game: &Game, failures: &mut Vec<Failure>) {
        self.unbroken.retain_mut(|(rule, watchers)| {
            for (index, (watcher, guard)) in watchers.iter_mut().zip(&game.guards).enumerate() {
                if let Some(detail) = watcher.check(game, guard) {
                    failures.push(Failure {
                        rule,
                        guard: index,
                        time: game.time,
                        place: guard.position,
                        detail,
                    });
                    return false;
                }
            }
            true
        });
    }
}

/// How long something has been true without a break.
#[derive(Default)]
struct Spell(f32);

impl Spell {
    fn lasts(&mut self, holds: bool, game: &Game) -> f32 {
        self.0 = if holds { self.0 + game.seconds } else { 0.0 };
        self.0
    }
}

/// The times at which something has lately happened.
#[derive(Default)]
struct Tally(VecDeque<f32>);

impl Tally {
    /// Counts it once more, and gives the count for the last `seconds`.
    fn add(&mut self, game: &Game, seconds: f32) -> usize {
        self.0.retain(|&time| time > game.time - seconds);
        self.0.push_back(game.time);
        self.0.len()
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

#[derive(Default)]
struct Breaks;

impl Rule for Breaks {
    fn check(&mut self, _: &Game, guard: &Guard) -> Option<String> {
        let order = &guard.order;
        let sum = (order.goal + order.next + order.look_at).element_sum() + order.meter;
        let is_sound = sum.is_finite() && (0.0..=guard.def.run_speed + 1e-3).contains(&order.speed);
        (!is_sound).then(|| format!("is given {order:?}"))
    }
}
