//! Measures how often a target gets out unseen, when Hunch is told of the exits and when it is not.

use anyhow::Result;
use fastrand::Rng;
use rayon::prelude::*;
use serde_json::json;

use super::board::{Board, Field};
use super::entrant::Hunch;
use super::estimate::estimate;
use super::target::{RUN_SPEED, Script, Target};
use super::{CUT_OFF, HEAD_START, Options, Squad, TICK, advance_guards, games, nodes, pick, start};
use crate::progress::Progress;

/// The exits are this far from where the target was last seen, and `EXIT_GAP` from each other, in metres.
const EXIT_DISTANCE: std::ops::RangeInclusive<f32> = 40.0..=100.0;
const EXIT_GAP: f32 = 30.0;

/// Half the leavers lie low for up to this many seconds before they set out.
const LONGEST_WAIT: f32 = 20.0;
/// To a leaver, floor within `WARY_DISTANCE` metres of a guard costs `TOLL` times as much. It takes
/// no way that passes within `SAFE_DISTANCE` metres of one.
const WARY_DISTANCE: f32 = 12.0;
const TOLL: f32 = 6.0;
const SAFE_DISTANCE: f32 = 5.0;

const SQUADS: [(&str, bool); 2] = [("told_nothing", false), ("told_of_exits", true)];

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    /// It was seen after this many seconds.
    Found(f32),
    GotOut,
    StillHidden,
}

/// A target who makes for an exit whenever a way is clear, and otherwise evades the guards.
struct Leaver {
    /// The seconds until it next looks for a way out.
    wait: f32,
    is_leaving: bool,
    from_guards: Field,
    from_here: Field,
}

impl Leaver {
    fn advance(&mut self, board: &Board, target: &mut Target, guards: &[u32], exits: &[u32]) {
        if self.wait <= 0.0 {
            self.wait = 1.0;
            (self.from_guards).spread(board, guards.iter().copied(), WARY_DISTANCE, |_| 1.0);
            let toll = |node| match self.from_guards.distance(node) {
                ..SAFE_DISTANCE => f32::INFINITY,
                ..=WARY_DISTANCE => TOLL,
                _ => 1.0,
            };
            (self.from_here).spread(board, [target.walker.node], f32::MAX, toll);
            let exit = self
                .from_here
                .reached
                .iter()
                .find(|node| exits.contains(node));
            if exit.is_some() || self.is_leaving {
                let goal = *exit.unwrap_or(&target.walker.node);
                target.walker.path = self.from_here.path_to(goal);
            }
            self.is_leaving = exit.is_some();
        }
        self.wait -= TICK;
        match self.is_leaving {
            true => target.walker.walk(board, TICK * target.pace * RUN_SPEED),
            false => target.advance(board, guards, TICK),
        }
    }
}

fn place_exits(board: &Board, last_seen: u32, count: u32, random: &mut Rng) -> Vec<u32> {
    let (mut from_start, mut from_exits) = (Field::new(board), Field::new(board));
    from_start.spread(board, [last_seen], *EXIT_DISTANCE.end(), |_| 1.0);
    let mut exits = Vec::new();
    for _ in 0..count {
        from_exits.spread(board, exits.iter().copied(), EXIT_GAP, |_| 1.0);
        let spots = from_start.spots(EXIT_DISTANCE, |node| from_exits.distance(node) >= EXIT_GAP);
        exits.push(pick(random, &spots));
    }
    exits
}

/// One hunt, of a leaver or else of a `script` that ignores the exits.
fn play(
    board: &Board,
    script: Option<Script>,
    (exit_count, is_told): (u32, bool),
    options: &Options,
    mut random: Rng,
) -> Result<Outcome> {
    let (last_seen, mut guards) = start(board, options.guards, &mut random);
    let exits = place_exits(board, last_seen, exit_count, &mut random);
    let habit = script.unwrap_or(Script::Evader);
    let mut target = Target::new(board, habit, last_seen, &nodes(&guards), random.fork());
    target.pace = options.target_speed;
    let mut leaver = script.is_none().then(|| Leaver {
        wait: LONGEST_WAIT * (2.0 * random.f32() - 1.0),
        is_leaving: false,
        from_guards: Field::new(board),
        from_here: Field::new(board),
    });
    let mut squad = Hunch::new(board, last_seen, &guards, options)?;
    for &exit in exits.iter().filter(|_| is_told) {
        squad.mark_exit(board.position(exit))?;
    }
    let mut seen = Vec::new();
    for tick in 1..=((HEAD_START + CUT_OFF) / TICK) as u32 {
        let seconds = tick as f32 * TICK - HEAD_START;
        match &mut leaver {
            Some(leaver) => leaver.advance(board, &mut target, &nodes(&guards), &exits),
            None => target.advance(board, &nodes(&guards), TICK),
        }
        squad.wait(board)?;
        if seconds <= 0.0 {
            continue;
        }
        seen.clear();
        if !squad.has_given_up() {
            squad.direct(board, &mut guards)?;
            advance_guards(board, &mut guards, &mut seen);
        }
        if seen.contains(&target.walker.node) {
            return Ok(Outcome::Found(seconds));
        }
        if leaver.is_some() && exits.contains(&target.walker.node) {
            return Ok(Outcome::GotOut);
        }
        squad.observe(board, &guards, &seen)?;
    }
    Ok(Outcome::StillHidden)
}

pub fn run(boards: &[Board], exit_count: u32, options: &Options) -> Result<String> {
    let stayers = options.targets.iter().cycle().take(options.hunts as usize);
    let scripts = Vec::from_iter(stayers.flat_map(|&script| [None, Some(script)]));
    let hunts = games(boards, &scripts, options.seed);
    let progress = Progress::new("Hunting", hunts.len() * SQUADS.len());
    let mut lines = vec![
        format!(
            "Leavers who get out unseen, and mean seconds to find targets who stay, ± standard \
             error, over {} hunts of each\n",
            hunts.len() / 2
        ),
        format!("{:14}{:>14}{:>14}", "squad", "get out", "seconds"),
    ];
    let mut squads = json!({});
    for (name, is_told) in SQUADS {
        let outcomes = hunts.par_iter().map(|(board, script, random)| {
            let outcome = play(
                board,
                *script,
                (exit_count, is_told),
                options,
                random.clone(),
            )?;
            progress.advance();
            Ok((script.is_none(), outcome))
        });
        let outcomes = outcomes.collect::<Result<Vec<_>>>()?;
        let of = |leaves: bool| {
            outcomes
                .iter()
                .filter(move |it| it.0 == leaves)
                .map(|it| it.1)
        };
        let got_out = estimate(of(true).map(|it| f64::from(it == Outcome::GotOut)));
        let seconds = estimate(of(false).map(|outcome| match outcome {
            Outcome::Found(seconds) => f64::from(seconds),
            _ => f64::from(CUT_OFF),
        }));
        lines.push(format!(
            "{name:14}{:7.1}% ±{:4.1}{:8.1} ±{:4.1}",
            100.0 * got_out.0,
            100.0 * got_out.1,
            seconds.0,
            seconds.1
        ));
        squads[name] = json!({
            "got_out": { "share": got_out.0, "standard_error": got_out.1 },
            "stayers": { "mean_seconds": seconds.0, "standard_error": seconds.1 },
        });
    }
    Ok(match options.json {
        true => format!(
            "{:#}",
            json!({ "hunts": hunts.len() / 2, "squads": squads })
        ),
        false => lines.join("\n"),
    })
}
