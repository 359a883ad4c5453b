//! Repeated hunts for one target by one squad, which show what Hunch gains by its memory.

use anyhow::Result;
use clap::ValueEnum;
use fastrand::Rng;
use glam::Vec3;
use hunch::Pathfinder;
use rayon::prelude::*;
use serde_json::json;

use super::board::{Board, Field};
use super::entrant::Hunch;
use super::estimate::estimate;
use super::target::{Script, Target};
use super::{
    CUT_OFF, Guard, HEAD_START, Options, Squad, TICK, advance_guards, games, nodes, pick, rivals,
    start,
};
use crate::progress::Progress;

/// A series begins with this many hunts. Then come `TESTS` hunts, each of which starts from what the
/// squad knew after those.
const LESSONS: usize = 5;
const TESTS: usize = 5;

/// The seconds between two hunts.
const REST: f32 = 30.0;

/// A target prefers the favourite places that are this many metres from itself and from every guard.
const CLEARANCE: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Player {
    /// Runs to any of its favourite places
    AnyFavourite,
    /// Runs to the nearest of its favourite places
    NearestFavourite,
    /// Plays as another of the five usual targets each time
    NoHabits,
    /// Always hides, but anywhere
    Hider,
    /// Always runs
    Runner,
    /// Always evades
    Evader,
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Forgetful,
    Hunch,
    AllKnowing,
}

const SIDES: [(&str, Side); 3] = [
    ("no_memory", Side::Forgetful),
    ("hunch", Side::Hunch),
    ("all_knowing", Side::AllKnowing),
];

/// A series' mean seconds in the hunts after one to four finds, and in those after five.
type Means = [f64; 2];
const STAGES: [&str; 2] = ["after_1_to_4", "after_5"];

/// Each is the least exposed of five random spots, as a hider's goal is.
fn favourites(board: &Board, count: u32, random: &mut Rng) -> Vec<u32> {
    let exposure = |&node: &u32| board.exposures[node as usize].to_bits();
    let mut favourite = |_| {
        (0..5)
            .map(|_| pick(random, &board.playable))
            .min_by_key(exposure)
    };
    (0..count).filter_map(&mut favourite).collect()
}

fn target(
    board: &Board,
    (player, favourites): (Player, &[u32]),
    (node, guards): (u32, &[u32]),
    random: &mut Rng,
) -> Target {
    let script = match player {
        Player::NoHabits => Script::USUAL[random.u32(..Script::USUAL.len() as u32) as usize],
        Player::Runner => Script::Runner,
        Player::Evader => Script::Evader,
        _ => Script::Hider,
    };
    let mut target = Target::new(board, script, node, guards, random.fork());
    if matches!(player, Player::AnyFavourite | Player::NearestFavourite) {
        let mut near = Field::new(board);
        near.spread(
            board,
            guards.iter().copied().chain([node]),
            CLEARANCE,
            |_| 1.0,
        );
        let mut clear = favourites.to_vec();
        clear.retain(|&place| near.distance(place).is_infinite());
        let places = if clear.is_empty() { favourites } else { &clear };
        match player {
            Player::AnyFavourite => target.run_to_nearest(board, guards, &[pick(random, places)]),
            _ => target.run_to_nearest(board, guards, places),
        }
    }
    target
}

/// Plays one hunt by the arena's usual rules, and returns its score. With no squad, the guards know
/// where the target is.
fn hunt(
    board: &Board,
    mut squad: Option<&mut Hunch>,
    mut guards: Vec<Guard>,
    mut target: Target,
) -> Result<f32> {
    let (mut pathfinder, mut seen) = (Pathfinder::new(&board.level), Vec::new());
    for tick in 1..=((HEAD_START + CUT_OFF) / TICK) as u32 {
        let (seconds, before) = (
            tick as f32 * TICK - HEAD_START,
            target.walker.position(board),
        );
        target.advance(board, &nodes(&guards), TICK);
        squad.iter_mut().try_for_each(|squad| squad.wait(board))?;
        if seconds <= 0.0 {
            continue;
        }
        let node = target.walker.node;
        match &mut squad {
            Some(squad) => squad.direct(board, &mut guards)?,
            None => rivals::close_in(board, &mut pathfinder, &mut guards, node)?,
        }
        advance_guards(board, &mut guards, &mut seen);
        if seen.contains(&node) {
            let velocity: Vec3 = (target.walker.position(board) - before) / TICK;
            (squad.iter_mut()).try_for_each(|squad| squad.see(board.position(node), velocity))?;
            return Ok(seconds);
        }
        (squad.iter_mut()).try_for_each(|squad| squad.observe(board, &guards, &seen))?;
    }
    Ok(CUT_OFF)
}

fn series(
    board: &Board,
    side: Side,
    player: Player,
    options: &Options,
    mut random: Rng,
) -> Result<Means> {
    let favourites = favourites(board, options.favourites, &mut random);
    let (mut squad, mut learnt, mut scores) = (None::<Hunch>, Vec::new(), Vec::new());
    for round in 0..LESSONS + TESTS {
        let (node, guards) = start(board, options.guards, &mut random);
        let mut target = target(
            board,
            (player, &favourites),
            (node, &nodes(&guards)),
            &mut random,
        );
        target.pace = options.target_speed;
        if let Some(squad) = &mut squad {
            match round {
                LESSONS => learnt = squad.save(),
                _ if round > LESSONS => squad.restore(&learnt)?,
                _ => {}
            }
            if side == Side::Forgetful {
                squad.forget()?;
            }
            squad.begin_again(board, node, &guards, REST)?;
        } else if side != Side::AllKnowing {
            squad = Some(Hunch::new(board, node, &guards, options)?);
        }
        scores.push(f64::from(hunt(board, squad.as_mut(), guards, target)?));
    }
    let mean = |scores: &[f64]| scores.iter().sum::<f64>() / scores.len() as f64;
    Ok([mean(&scores[1..LESSONS]), mean(&scores[LESSONS..])])
}

pub fn run(boards: &[Board], wanted: &[Player], options: &Options) -> Result<String> {
    let count = (options.hunts as usize).div_ceil(TESTS);
    let starts = games(boards, &vec![(); count], options.seed);
    let players = super::chosen(wanted);
    let progress = Progress::new("Hunting", starts.len() * players.len() * SIDES.len());
    let mut lines = vec![
        format!(
            "Mean seconds to find the target, over {} series of hunts\n",
            starts.len()
        ),
        format!(
            "{:19}{:>7}{:>11}{:>8}{:>13}{:>17}{:>12}",
            "target", "finds", SIDES[0].0, SIDES[1].0, SIDES[2].0, "change", "gap closed"
        ),
    ];
    let mut report = json!({ "series": starts.len(), "targets": {} });
    for (name, player) in players {
        let play = |(_, side): (_, Side)| -> Result<Vec<Means>> {
            let means = starts.par_iter().map(|(board, (), random)| {
                let means = series(board, side, player, options, random.clone());
                progress.advance();
                means
            });
            means.collect()
        };
        let sides = SIDES.into_iter().map(play).collect::<Result<Vec<_>>>()?;
        for (stage, finds) in ["1 to 4", "5"].into_iter().enumerate() {
            let scores = |side: usize| sides[side].iter().map(move |means| means[stage]);
            let [forgetful, hunch, all_knowing] = [0, 1, 2].map(|side| estimate(scores(side)).0);
            // Both squads play the same starts, so the error is that of their differences.
            let (change, error) = estimate(scores(1).zip(scores(0)).map(|(new, old)| new - old));
            let closed = -change / (forgetful - all_knowing).max(f64::from(TICK));
            lines.push(format!(
                "{name:19}{finds:>7}{forgetful:11.1}{hunch:8.1}{all_knowing:13.1}{:+9.1}% ±{:4.1}%{:11.0}%",
                100.0 * change / forgetful,
                100.0 * error / forgetful,
                100.0 * closed
            ));
            report["targets"][&name][STAGES[stage]] = json!({
                SIDES[0].0: forgetful,
                SIDES[1].0: hunch,
                SIDES[2].0: all_knowing,
                "standard_error_of_change": error,
                "gap_closed": closed,
            });
        }
    }
    Ok(match options.json {
        true => format!("{report:#}"),
        false => lines.join("\n"),
    })
}
