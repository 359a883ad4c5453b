//! Measures how long squads take to catch a runner whom they always see. `docs/arena.md` has the
//! rules.

use anyhow::{Result, ensure};
use fastrand::Rng;
use glam::Vec2;
use hunch::Pathfinder;
use rayon::prelude::*;
use serde_json::json;

use super::board::{Board, Field, GUARD_SPEED, Walker, direction};
use super::estimate::estimate;
use super::purpose::{Purpose, Tally};
use super::{Contender, Guard, Options, Squad, TICK, entrant, games, pick, positions, rivals};
use crate::progress::Progress;

/// Metres a second.
const RUNNER_SPEED: f32 = 3.6;
/// A guard catches the runner within this many metres.
const REACH: f32 = 1.5;
/// A runner who is still free after this many seconds has got away.
const TIME_LIMIT: f32 = 90.0;

const SQUADS: [(&str, Contender); 2] = [
    ("straight", Contender::AllKnowing),
    ("hunch", Contender::Hunch),
];

struct Runner {
    walker: Walker,
    speed: f32,
    safe: Field,
}

impl Runner {
    /// Heads for the node that is farthest from the guards, of those that it can get to while staying
    /// out of their reach all the way.
    fn flee(&mut self, board: &Board, from_guards: &Field) {
        let pace = GUARD_SPEED / self.speed;
        let is_safe =
            |node, metres| metres == 0.0 || from_guards.distance(node) - pace * metres >= REACH;
        (self.safe).spread_where(board, [self.walker.node], is_safe, |_| 1.0);
        // `max_by_key` gives the last of equals, so this takes the nearest of them.
        let safe = self.safe.reached.iter().rev();
        let goal = safe.max_by_key(|&&node| from_guards.distance(node).to_bits());
        self.walker.path = self.safe.path_to(*goal.unwrap_or(&self.walker.node));
        self.walker.walk(board, self.speed * TICK);
    }
}

/// The runner's node, and the guards, who stand together and face it.
fn start(
    board: &Board,
    field: &mut Field,
    guard_count: u32,
    random: &mut Rng,
) -> (u32, Vec<Guard>) {
    let runner = pick(random, &board.playable);
    field.spread(board, [runner], 15.0, |_| 1.0);
    let place = pick(random, &field.spots(8.0..=15.0, |_| true));
    field.spread(board, [place], 3.0, |_| 1.0);
    let guard = |_| {
        let node = pick(random, &field.reached);
        Guard {
            walker: Walker::at(node),
            facing: direction(board.position(node), board.position(runner)).unwrap_or(Vec2::X),
            look_at: None,
        }
    };
    (runner, (0..guard_count).map(guard).collect())
}

/// The seconds until the runner is caught, if it is, and how purposeful the guards looked.
type Outcome = (Option<f32>, Tally);

fn play(
    board: &Board,
    contender: Contender,
    options: &Options,
    mut random: Rng,
) -> Result<Outcome> {
    let mut from_guards = Field::new(board);
    let (node, mut guards) = start(board, &mut from_guards, options.guards, &mut random);
    let mut runner = Runner {
        walker: Walker::at(node),
        speed: RUNNER_SPEED * options.target_speed,
        safe: Field::new(board),
    };
    let mut hunch = (contender == Contender::Hunch)
        .then(|| entrant::Hunch::new(board, node, &guards, options))
        .transpose()?;
    let mut pathfinder = Pathfinder::new(&board.level);
    let mut purpose = Purpose::new(&positions(board, &guards));
    for tick in 0..=(TIME_LIMIT / TICK) as u32 {
        let nodes = guards.iter().map(|guard| guard.walker.node);
        from_guards.spread(board, nodes, f32::INFINITY, |_| 1.0);
        if from_guards.distance(runner.walker.node) <= REACH {
            return Ok((Some(tick as f32 * TICK), purpose.tally));
        }
        runner.flee(board, &from_guards);
        let node = runner.walker.node;
        match &mut hunch {
            Some(hunch) => {
                hunch.watch(board.position(node))?;
                hunch.direct(board, &mut guards)?;
            }
            None => (guards.iter_mut())
                .try_for_each(|guard| rivals::send(board, &mut pathfinder, guard, node))?,
        }
        guards.iter_mut().for_each(|guard| guard.advance(board));
        purpose.record(&positions(board, &guards));
        (hunch.iter_mut()).try_for_each(|hunch| hunch.observe(board, &guards, &[]))?;
    }
    Ok((None, purpose.tally))
}

struct Score {
    name: &'static str,
    mean: f64,
    standard_error: f64,
    escaped: f64,
    purpose: Tally,
}

impl Score {
    /// A runner who got away counts as the time limit.
    fn new(name: &'static str, outcomes: &[Outcome]) -> Self {
        let seconds = (outcomes.iter()).map(|outcome| f64::from(outcome.0.unwrap_or(TIME_LIMIT)));
        let (count, (mean, standard_error)) = (outcomes.len() as f64, estimate(seconds));
        Self {
            name,
            mean,
            standard_error,
            escaped: outcomes.iter().filter(|it| it.0.is_none()).count() as f64 / count,
            purpose: (outcomes.iter().map(|it| it.1)).fold(Tally::default(), Tally::add),
        }
    }
}

fn text(chases: usize, scores: &[Score]) -> String {
    let row = |score: &Score| {
        format!(
            "\n{:12}{:7.1} ±{:4.1}{:9.1}%{:15.1}{:8.1}%",
            score.name,
            score.mean,
            score.standard_error,
            100.0 * score.escaped,
            score.purpose.reversals_per_minute(),
            100.0 * score.purpose.bunched_share()
        )
    };
    format!(
        "Mean seconds to catch the runner, ± standard error, over {chases} chases a squad\n\n\
         {:12}{:>13}{:>10}{:>15}{:>9}{}",
        "squad",
        "mean",
        "escaped",
        "reversals/min",
        "bunched",
        String::from_iter(scores.iter().map(row))
    )
}

fn json(chases: usize, scores: &[Score]) -> String {
    let squad = |score: &Score| {
        let figures = json!({
            "mean_seconds": score.mean,
            "standard_error": score.standard_error,
            "escaped": score.escaped,
            "reversals_per_minute": score.purpose.reversals_per_minute(),
            "bunched_share": score.purpose.bunched_share(),
        });
        (score.name, figures)
    };
    let squads = serde_json::Value::from_iter(scores.iter().map(squad));
    format!("{:#}", json!({ "chases": chases, "squads": squads }))
}

pub fn run(boards: &[Board], options: &Options) -> Result<String> {
    ensure!(
        (options.squads.iter()).all(|&wanted| SQUADS.iter().any(|squad| squad.1 == wanted)),
        "with --chase, --squads takes only straight and hunch"
    );
    let is_wanted = |squad: &(_, _)| options.squads.is_empty() || options.squads.contains(&squad.1);
    let squads = Vec::from_iter(SQUADS.into_iter().filter(is_wanted));
    let chases = games(boards, &vec![(); options.hunts as usize], options.seed);
    let progress = Progress::new("Chasing", chases.len() * squads.len());
    let score = |(name, contender)| {
        let outcomes = chases.par_iter().map(|(board, (), random)| {
            let outcome = play(board, contender, options, random.clone())?;
            progress.advance();
            Ok(outcome)
        });
        Ok(Score::new(name, &outcomes.collect::<Result<Vec<_>>>()?))
    };
    let scores = squads.into_iter().map(score).collect::<Result<Vec<_>>>()?;
    Ok(match options.json {
        true => json(chases.len(), &scores),
        false => text(chases.len(), &scores),
    })
}
