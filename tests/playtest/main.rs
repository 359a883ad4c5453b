//! Seeded games on generated levels, judged by rules that guards must always keep.
//!
//! `cargo xtask playtest` passes its options in `HUNCH_SEEDS`, `HUNCH_RULE`, `HUNCH_TRACE` and
//! `HUNCH_AT`.

#[path = "../common/mod.rs"]
mod common;

mod bodies;
mod dice;
mod game;
mod guards;
mod household;
mod level;
mod picture;
mod plan;
mod planted;
mod player;
mod report;
mod rules;
mod site;
mod trace;
mod ways;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::time::Instant;

use hunch::Vec3;

use game::Game;
use planted::Fault;
use rules::{Failure, Judge};

struct Outcome {
    seed: u64,
    /// The game as it ended, unless it could not be set up.
    game: Option<Game>,
    /// The first breach of each rule, the earliest first.
    failures: Vec<Failure>,
}

/// Plays a seed under every rule, or `only` one. `goes_on` is shown the game before each frame, and
/// can stop it.
fn play(
    seed: u64,
    only: Option<&str>,
    fault: Option<Fault>,
    mut goes_on: impl FnMut(&mut Game) -> bool,
) -> Outcome {
    let (mut game, mut failures) = (None, Vec::new());
    let ending = catch_unwind(AssertUnwindSafe(|| -> hunch::Result<()> {
        let game = game.insert(Game::new(seed)?);
        game.fault = fault;
        let mut judge = Judge::new(game, only);
        while goes_on(game) && !game.is_over() && judge.has_rules_left() {
            game.frame()?;
            judge.watch(game, &mut failures);
        }
        Ok(())
    }));
    let detail = match ending {
        Ok(result) => result
            .err()
            .map(|error| format!("a call is refused: {error}")),
        Err(_) => Some("a panic, whose message is above".into()),
    };
    failures.extend(detail.map(|detail| Failure {
        rule: rules::BREAKS,
        guard: 0,
        time: game.as_ref().map_or(0.0, |game| game.time),
        place: Vec3::ZERO,
        detail,
    }));
    Outcome {
        seed,
        game,
        failures,
    }
}

#[test]
fn guards_keep_every_rule() -> Result<(), &'static str> {
    let option = |name| std::env::var(name).ok();
    let seconds = |name| option(name).map(|text| text.parse::<f32>().expect(name));
    let seeds = option("HUNCH_SEEDS").unwrap_or("0..24".into());
    let number = |text: &str| text.parse::<u64>().expect("FIRST..END, or one seed");
    let seeds = match seeds.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => number(&seeds)..number(&seeds) + 1,
    };
    assert!(!seeds.is_empty(), "there are no seeds in {seeds:?}");
    let only = option("HUNCH_RULE");
    let only = only.as_deref();
    let names: Vec<_> = rules::names().collect();
    assert!(
        only.is_none_or(|only| names.contains(&only)),
        "the rules are {names:?}"
    );

    let (start, queue) = (Instant::now(), Mutex::new(seeds));
    let report = Mutex::new(report::Report::default());
    let next_seed = || queue.lock().unwrap().next();
    let work = || {
        while let Some(seed) = next_seed() {
            let outcome = play(seed, only, None, |_| true);
            report.lock().unwrap().add(&outcome);
            if let Some(span) = seconds("HUNCH_TRACE") {
                trace::show(&outcome, seconds("HUNCH_AT"), span);
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    let is_clean = report.into_inner().unwrap().finish(start.elapsed());
    is_clean
        .then_some(())
        .ok_or("guards broke the rules: see above")
}

/// A failure is recorded by playing its seed again, so that must give the same game.
#[test]
fn a_recording_shows_the_game_that_was_judged() {
    let judged = play(1, None, None, |game| game.time < 40.0).game.unwrap();
    let recording = report::recording(1, 40.0).unwrap();
    let mut replay = hunch::Replay::new(&recording).unwrap();
    while replay.advance().unwrap().is_some() {}
    assert_eq!(replay.strayed_at(), None);
    assert_eq!(replay.world().state_hash(), judged.world.state_hash());
}
