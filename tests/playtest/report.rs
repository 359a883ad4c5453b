//! What a run prints, and the recordings that it leaves.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::game::Game;
use crate::{Outcome, play, rules};

/// A recording holds at least this many seconds before its failure, and this many after.
const RECORDED_BEFORE: f32 = 30.0;
const RECORDED_AFTER: f32 = 2.0;

/// Only this many failures are recorded, because each takes a second game and a few megabytes.
const MOST_RECORDINGS: usize = 10;

#[derive(Default)]
pub struct Report {
    games: usize,
    seconds: f64,
    arrests: usize,
    jumps: usize,
    /// For each failing seed, the time of its first failure and its line.
    failed: BTreeMap<u64, (f32, String)>,
    /// For each rule, the seeds that break it.
    breaches: BTreeMap<&'static str, Vec<u64>>,
}

impl Report {
    pub fn add(&mut self, outcome: &Outcome) {
        self.games += 1;
        if let Some(game) = &outcome.game {
            self.seconds += f64::from(game.time);
            self.arrests += game.arrests;
            self.jumps += game.jumps;
        }
        for failure in &outcome.failures {
            self.breaches
                .entry(failure.rule)
                .or_default()
                .push(outcome.seed);
        }
        if let Some(first) = outcome.failures.first() {
            self.failed
                .insert(outcome.seed, (first.time, line(outcome)));
        }
    }

    /// Prints the failures and the totals, and returns whether every rule held.
    pub fn finish(mut self, elapsed: Duration) -> bool {
        self.failed
            .values()
            .for_each(|(_, line)| println!("{line}"));
        for rule in rules::names() {
            let seeds = self.breaches.entry(rule).or_default();
            seeds.sort_unstable();
            let first: String = seeds
                .iter()
                .take(8)
                .map(|seed| format!(" {seed}"))
                .collect();
            let list = if first.is_empty() { "" } else { "  seeds" };
            println!("{rule:>16} {:5}{list}{first}", seeds.len());
        }
        println!(
            "{} of {} games failed. {:.1} hours of play, with {} arrests and {} jumps, took {:.1} s.",
            self.failed.len(),
            self.games,
            self.seconds / 3600.0,
            self.arrests,
            self.jumps,
            elapsed.as_secs_f32()
        );
        for (&seed, (time, _)) in self.failed.iter().take(MOST_RECORDINGS) {
            if let Some(bytes) = recording(seed, time + RECORDED_AFTER) {
                println!(
                    "Recorded {}",
                    write(seed, "hunchrecording", &bytes).display()
                );
            }
        }
        self.failed.is_empty()
    }
}

/// The first failure in full, and the names of the other rules that were broken.
fn line(outcome: &Outcome) -> String {
    let (first, others) = outcome.failures.split_first().unwrap();
    let others: String = others
        .iter()
        .map(|other| format!(" +{}", other.rule))
        .collect();
    format!(
        "seed {} ({}): {}: guard {} at {:.1} s, {:.1}: {}{others}",
        outcome.seed,
        outcome.game.as_ref().map_or("not set up".into(), setting),
        first.rule,
        first.guard + 1,
        first.time,
        first.place,
        first.detail
    )
}

pub fn setting(game: &Game) -> String {
    let bodies = if game.is_solid { "solid" } else { "not solid" };
    format!("{:?}, {bodies}", game.site.plan.kind).to_lowercase()
}

/// Plays a seed again, and records the stretch that ends at `end` seconds.
pub fn recording(seed: u64, end: f32) -> Option<Vec<u8>> {
    let mut is_recording = false;
    let outcome = play(seed, Some(rules::BREAKS), None, |game| {
        if !is_recording && game.time >= end - RECORDED_AFTER - RECORDED_BEFORE {
            is_recording = game.world.record(hunch::FOREVER).is_ok();
        }
        game.time < end
    });
    outcome.game?.world.save_recording().ok()
}

/// Writes one of a seed's files to `target/playtest`.
pub fn write(seed: u64, extension: &str, bytes: &[u8]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("playtest");
    let path = folder.join(format!("{seed}.{extension}"));
    std::fs::create_dir_all(folder).unwrap();
    std::fs::write(&path, bytes).unwrap();
    path
}
