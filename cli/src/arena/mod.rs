//! The arena's options, and the guards and starts that its contests share. `docs/arena.md` has the
//! rules.
//!
//! The arena itself moves everyone and decides what is seen, so no squad can cheat.

pub mod board;
mod chase;
mod clues;
mod entrant;
mod estimate;
mod exits;
mod gaze;
mod honesty;
mod purpose;
mod rematch;
mod rivals;
mod search;
mod table;
pub mod target;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use fastrand::Rng;
use glam::{Vec2, Vec3};

use crate::import;
use crate::preset::Preset;
use board::{Board, Field, GUARD_SPEED, Walker, direction, turn};
use target::Script;

/// Seconds.
const TICK: f32 = 0.25;
const HEAD_START: f32 = 4.0;
pub const CUT_OFF: f32 = 180.0;

/// A guard's heading points this many nodes ahead on its route.
const HEADING_NODES: usize = 3;

/// Scores Hunch and its rivals by how soon they find a lost target
#[derive(clap::Args)]
pub struct Options {
    /// Baked levels, Moving AI .map files, text maps, or anything else that can be baked
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// Hunts per map and target
    #[arg(long, default_value_t = 200, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    hunts: u32,
    /// Guards per squad
    #[arg(long, default_value_t = 3, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=64))]
    guards: u32,
    /// Hunch's cunning, from 0 to 1
    #[arg(long, default_value_t = 1.0)]
    cunning: f32,
    /// Give Hunch a preset's cunning, and let it give up
    #[arg(long, value_enum, conflicts_with = "cunning")]
    preset: Option<Preset>,
    /// How many times its usual speeds the target moves at, from 0.1 to 4. No squad is told
    #[arg(
        long,
        default_value_t = 1.0,
        value_name = "FACTOR",
        allow_negative_numbers = true
    )]
    target_speed: f32,
    /// Also score how well Hunch's belief, and its rivals', fit the truth
    #[arg(long)]
    honesty: bool,
    /// Score how soon squads catch a runner whom they always see, instead
    #[arg(long, conflicts_with = "honesty")]
    chase: bool,
    /// Score how often a target gets out by one of this many exits, instead
    #[arg(long, value_name = "N", conflicts_with_all = ["honesty", "squads", "chase", "rematch"], value_parser = clap::value_parser!(u32).range(1..=8))]
    exits: Option<u32>,
    /// Score how soon a thief is found when its prize went unseen for this many seconds, instead
    #[arg(long, value_name = "SECONDS", conflicts_with_all = ["honesty", "squads", "chase", "rematch", "exits"], value_parser = clap::value_parser!(u16).range(1..=600))]
    clues: Option<u16>,
    /// Play only these squads
    #[arg(long, value_enum, value_delimiter = ',', value_name = "SQUAD,...")]
    squads: Vec<Contender>,
    /// Play against these targets, instead of the first five
    #[arg(long, value_enum, value_delimiter = ',', value_name = "TARGET,...", default_values_t = Script::USUAL, hide_default_value = true)]
    targets: Vec<Script>,
    /// Measure Hunch's memory, by repeated hunts for these targets, or for all
    #[arg(long, value_enum, num_args = 0..=1, require_equals = true, value_delimiter = ',', value_name = "TARGET,...", conflicts_with_all = ["chase", "targets", "squads", "honesty", "preset"])]
    rematch: Option<Vec<rematch::Player>>,
    /// How many favourite places a target has in a rematch
    #[arg(long, default_value_t = 3, value_name = "N", requires = "rematch", value_parser = clap::value_parser!(u32).range(1..=100))]
    favourites: u32,
    /// Picks the starts
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

impl Options {
    /// The target of each hunt on one map.
    fn scripts(&self) -> Vec<Script> {
        self.targets.repeat(self.hunts as usize)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Contender {
    LastKnown,
    Likeliest,
    Flood,
    FloodGaze,
    Hunch,
    #[value(alias = "straight")]
    AllKnowing,
}

#[derive(Clone, Debug)]
struct Guard {
    walker: Walker,
    facing: Vec2,
    /// A point to look at, or `None` to look where the guard walks.
    look_at: Option<Vec3>,
}

/// A search method. It learns where the target was last seen, its guards' poses and the nodes that
/// they see to be empty.
trait Squad {
    /// Lets one tick pass.
    fn wait(&mut self, _board: &Board) -> Result<()> {
        Ok(())
    }

    /// The probability that the squad gives `node`, or 0 if it keeps no belief.
    fn belief_at(&self, _node: u32) -> Result<f32> {
        Ok(0.0)
    }

    fn has_given_up(&self) -> bool {
        false
    }

    /// Sets each guard's path and gaze.
    fn direct(&mut self, board: &Board, guards: &mut [Guard]) -> Result<()>;

    /// Tells the squad which nodes its guards see to be empty, in rising order.
    fn observe(&mut self, _board: &Board, _guards: &[Guard], _seen: &[u32]) -> Result<()> {
        Ok(())
    }
}

/// Picks a random node. Unlike `Rng::choice`, it picks the same on 32-bit and 64-bit machines.
pub fn pick(random: &mut Rng, nodes: &[u32]) -> u32 {
    nodes[random.u32(..nodes.len() as u32) as usize]
}

/// The `wanted` squads with their names, in the table's order, or all if none is wanted.
pub fn chosen<T: ValueEnum + PartialEq>(wanted: &[T]) -> Vec<(String, T)> {
    (T::value_variants().iter())
        .filter(|squad| wanted.is_empty() || wanted.contains(squad))
        .filter_map(|squad| Some((squad.to_possible_value()?.get_name().into(), squad.clone())))
        .collect()
}

/// A game of each of `kinds` on each board, with its own generator. The seeding starts again for each
/// board, so that its games do not depend on which other maps are played.
fn games<'a, Kind: Copy>(
    boards: &'a [Board],
    kinds: &[Kind],
    seed: u64,
) -> Vec<(&'a Board, Kind, Rng)> {
    let on_board = |board| {
        let mut random = Rng::with_seed(seed);
        kinds.iter().map(move |&kind| (board, kind, random.fork()))
    };
    boards.iter().flat_map(on_board).collect()
}

/// The target's node and the guards, the first of whom has just seen it.
fn start(board: &Board, guard_count: u32, random: &mut Rng) -> (u32, Vec<Guard>) {
    const TRIES: usize = 100;
    let mut field = Field::new(board);
    let (mut target, mut witnesses) = (0, Vec::new());
    for _ in 0..TRIES {
        target = pick(random, &board.playable);
        field.spread(board, [target], 60.0, |_| 1.0);
        let in_sight = board.in_sight(target);
        witnesses = field.spots(8.0..=12.0, |node| in_sight.binary_search(&node).is_ok());
        if field.distance(witnesses[0]) >= 8.0 {
            break;
        }
    }
    let posts = field.spots(20.0..=60.0, |_| true);
    let guard = |index| {
        let node = pick(random, if index == 0 { &witnesses } else { &posts });
        let anywhere = Vec2::from_angle(random.f32() * std::f32::consts::TAU);
        let at_target =
            direction(board.position(node), board.position(target)).filter(|_| index == 0);
        Guard {
            walker: Walker::at(node),
            facing: at_target.unwrap_or(anywhere),
            look_at: None,
        }
    };
    (target, (0..guard_count).map(guard).collect())
}

/// Moves the guards on by a tick, and sets `seen` to the nodes that they then see, in rising order.
fn advance_guards(board: &Board, guards: &mut [Guard], seen: &mut Vec<u32>) {
    seen.clear();
    for guard in guards {
        guard.advance(board);
        seen.extend(board.view(guard.walker.node, guard.facing));
    }
    // Each view is in order already, and the stable sort only has to merge them.
    seen.sort();
}

fn nodes(guards: &[Guard]) -> Vec<u32> {
    guards.iter().map(|guard| guard.walker.node).collect()
}

fn positions(board: &Board, guards: &[Guard]) -> Vec<Vec3> {
    Vec::from_iter(guards.iter().map(|guard| board.position(guard.walker.node)))
}

impl Guard {
    fn walk(&mut self, board: &Board) {
        self.walker.walk(board, GUARD_SPEED * TICK);
    }

    /// The direction in which the guard is walking, or `None` if it is standing.
    fn heading(&self, board: &Board) -> Option<Vec2> {
        let ahead = self.walker.path.iter().take(HEADING_NODES).next_back()?;
        direction(board.position(self.walker.node), board.position(*ahead))
    }

    fn advance(&mut self, board: &Board) {
        self.walk(board);
        let here = board.position(self.walker.node);
        self.facing = turn(
            self.facing,
            self.look_at.and_then(|point| direction(here, point)),
            self.heading(board),
            TICK,
        );
    }
}

pub fn run(options: &Options) -> Result<String> {
    ensure!(
        (0.0..=1.0).contains(&options.cunning),
        "--cunning must be from 0 to 1, but is {}",
        options.cunning
    );
    ensure!(
        (0.1..=4.0).contains(&options.target_speed),
        "--target-speed must be from 0.1 to 4, but is {}",
        options.target_speed
    );
    let has_hunch = options.squads.is_empty() || options.squads.contains(&Contender::Hunch);
    ensure!(
        has_hunch || (options.cunning == 1.0 && options.preset.is_none() && !options.honesty),
        "--cunning, --preset and --honesty are only for Hunch, which --squads leaves out"
    );
    // All are opened first, so that a fault in the last is not found after the others' bakes.
    let sources = (options.maps.iter())
        .map(|path| import::Source::open(path, &import::Settings::default()))
        .collect::<Result<Vec<_>>>()?;
    let boards = (sources.into_iter())
        .map(|source| Ok(Board::new(source.level()?)))
        .collect::<Result<Vec<_>>>()?;
    if options.chase {
        return chase::run(&boards, options);
    }
    if let Some(players) = &options.rematch {
        return rematch::run(&boards, players, options);
    }
    if let Some(count) = options.exits {
        return exits::run(&boards, count, options);
    }
    if let Some(seconds) = options.clues {
        return clues::run(&boards, seconds.into(), options);
    }
    search::run(&boards, options)
}
