//! Measures what a clue's timing is worth: how soon Hunch finds a thief when it knows when the prize was
//! last seen in place, and when it takes the theft for fresh.

use anyhow::Result;
use fastrand::Rng;
use rayon::prelude::*;
use serde_json::json;

use super::board::{Board, Walker};
use super::entrant::Hunch;
use super::estimate::estimate;
use super::target::{Script, Target};
use super::{CUT_OFF, Options, Squad, TICK, advance_guards, games, nodes, start};
use crate::progress::Progress;

/// The seconds until the thief is found, in a hunt whose prize went unseen for `unseen` seconds.
fn play(
    board: &Board,
    script: Script,
    (unseen, is_timed): (f32, bool),
    options: &Options,
    mut random: Rng,
) -> Result<f64> {
    let (prize, mut guards) = start(board, options.guards, &mut random);
    let mut target = Target::new(board, script, prize, &nodes(&guards), random.fork());
    target.pace = options.target_speed;
    for _ in 0..(unseen * random.f32() / TICK) as u32 {
        target.advance(board, &nodes(&guards), TICK);
    }
    guards[0].walker = Walker::at(prize);
    let mut squad = Hunch::calm(board, &guards, options)?;
    squad.miss_prize(board.position(prize), if is_timed { unseen } else { 0.0 })?;
    let mut seen = Vec::new();
    for tick in 1..=(CUT_OFF / TICK) as u32 {
        target.advance(board, &nodes(&guards), TICK);
        squad.wait(board)?;
        if squad.has_given_up() {
            break;
        }
        squad.direct(board, &mut guards)?;
        advance_guards(board, &mut guards, &mut seen);
        if seen.contains(&target.walker.node) {
            return Ok((tick as f32 * TICK).into());
        }
        squad.observe(board, &guards, &seen)?;
    }
    Ok(CUT_OFF.into())
}

pub fn run(boards: &[Board], unseen: f32, options: &Options) -> Result<String> {
    let hunts = games(boards, &options.scripts(), options.seed);
    let progress = Progress::new("Hunting", hunts.len());
    let pairs = hunts.par_iter().map(|(board, script, random)| {
        let time = |is_timed| play(board, *script, (unseen, is_timed), options, random.clone());
        progress.advance();
        Ok((time(false)?, time(true)?))
    });
    let pairs = pairs.collect::<Result<Vec<_>>>()?;
    let rows = [
        ("taken_for_fresh", estimate(pairs.iter().map(|it| it.0))),
        ("timed", estimate(pairs.iter().map(|it| it.1))),
        ("gain", estimate(pairs.iter().map(|it| it.0 - it.1))),
    ];
    let mut text = format!(
        "Mean seconds to find a thief, ± standard error, over {} hunts\n",
        hunts.len()
    );
    let mut report = json!({ "hunts": hunts.len() });
    for (name, (mean, error)) in rows {
        text += &format!("\n{name:16}{mean:8.1} ±{error:4.1}");
        report[name] = json!({ "mean_seconds": mean, "standard_error": error });
    }
    Ok(if options.json {
        format!("{report:#}")
    } else {
        text
    })
}
