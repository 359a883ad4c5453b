//! Measures how long squads take to find a target that they have lost.

use anyhow::Result;
use fastrand::Rng;
use hunch::Pathfinder;
use rayon::prelude::*;

use super::board::Board;
use super::honesty::Honesty;
use super::purpose::Purpose;
use super::target::{Script, Target};
use super::{
    CUT_OFF, Contender, HEAD_START, Options, Squad, TICK, advance_guards, chosen, entrant, games,
    nodes, positions, rivals, start, table,
};
use crate::progress::Progress;

fn play(
    board: &Board,
    contender: Contender,
    script: Script,
    options: &Options,
    mut random: Rng,
) -> Result<table::Outcome> {
    let (last_seen, mut guards) = start(board, options.guards, &mut random);
    let mut target = Target::new(board, script, last_seen, &nodes(&guards), random.fork());
    target.pace = options.target_speed;
    let mut squad: Option<Box<dyn Squad>> = match contender {
        Contender::LastKnown => Some(Box::new(rivals::LastKnown::new(board, last_seen, random))),
        Contender::Likeliest => Some(Box::new(rivals::Likeliest::new(board, last_seen)?)),
        Contender::Flood => Some(Box::new(rivals::Flood::new(board, last_seen))),
        Contender::FloodGaze => Some(Box::new(rivals::FloodGaze(rivals::Flood::new(
            board, last_seen,
        )))),
        Contender::Hunch => Some(Box::new(entrant::Hunch::new(
            board, last_seen, &guards, options,
        )?)),
        Contender::AllKnowing => None,
    };
    let mut pathfinder = Pathfinder::new(&board.level);
    let mut honesty = (options.honesty && contender == Contender::Hunch)
        .then(|| Honesty::new(board, last_seen))
        .transpose()?;
    let mut purpose = Purpose::new(&positions(board, &guards));
    let (mut seen, mut found_after) = (Vec::new(), None);
    for tick in 1..=((HEAD_START + CUT_OFF) / TICK) as u32 {
        let seconds = tick as f32 * TICK - HEAD_START;
        target.advance(board, &nodes(&guards), TICK);
        squad.iter_mut().try_for_each(|squad| squad.wait(board))?;
        honesty
            .iter_mut()
            .try_for_each(|honesty| honesty.wait(board))?;
        if seconds <= 0.0 {
            continue;
        }
        if squad.as_ref().is_some_and(|squad| squad.has_given_up()) {
            break;
        }
        if let Some((honesty, squad)) = honesty.as_mut().zip(squad.as_deref()) {
            honesty.score(squad, target.walker.node)?;
        }
        match &mut squad {
            Some(squad) => squad.direct(board, &mut guards)?,
            None => rivals::close_in(board, &mut pathfinder, &mut guards, target.walker.node)?,
        }
        advance_guards(board, &mut guards, &mut seen);
        purpose.record(&positions(board, &guards));
        if seen.contains(&target.walker.node) {
            found_after = Some(seconds);
            break;
        }
        squad
            .iter_mut()
            .try_for_each(|squad| squad.observe(board, &guards, &seen))?;
        honesty
            .iter_mut()
            .try_for_each(|honesty| honesty.observe(board, &guards, &seen))?;
    }
    Ok(table::Outcome {
        script,
        found_after,
        purpose: purpose.tally,
        log_beliefs: honesty.map(|honesty| honesty.means()),
    })
}

pub fn run(boards: &[Board], options: &Options) -> Result<String> {
    let contenders = chosen(&options.squads);
    let hunts = games(boards, &options.scripts(), options.seed);
    let progress = Progress::new("Hunting", hunts.len() * contenders.len());
    let row = |(name, contender)| {
        let outcomes = hunts.par_iter().map(|(board, script, random)| {
            let outcome = play(board, contender, *script, options, random.clone())?;
            progress.advance();
            Ok(outcome)
        });
        Ok(table::Row {
            name,
            outcomes: outcomes.collect::<Result<_>>()?,
        })
    };
    let rows = contenders
        .into_iter()
        .map(row)
        .collect::<Result<Vec<_>>>()?;
    Ok(if options.json {
        table::json(&rows)
    } else {
        table::text(&rows)
    })
}
