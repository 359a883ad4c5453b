//! Measures how fair the heist is, by how often each of its bots wins.

use anyhow::{Context, Result, ensure};
use xshell::Shell;

use super::engine::Display;
use super::{copy_project, suite};

/// Few enough games that one run of Godot ends well within its time limit.
const GAMES_PER_RUN: u32 = 4;

/// `seeds` reads `FIRST..END`.
pub fn odds(shell: &Shell, seeds: &str) -> Result<()> {
    let (first, end) = seeds.split_once("..").context("give FIRST..END")?;
    let (first, end): (u32, u32) = (first.parse()?, end.parse()?);
    ensure!(first > 0, "the seed 0 gives a different game each time");
    let project = copy_project(shell, "test")?;
    let mut totals = Vec::new();
    for bot in ["careful", "careless"] {
        let _bot = shell.push_env("HEIST_BOT", bot);
        let mut wins = 0;
        for start in (first..end).step_by(GAMES_PER_RUN as usize) {
            let stop = end.min(start.saturating_add(GAMES_PER_RUN));
            let _seeds = shell.push_env("HEIST_SEEDS", format!("{start}..{stop}"));
            let log = suite::run(&project, Display::Headless, &["heist_odds"])?;
            for game in log.lines().filter(|line| line.starts_with("GAME ")) {
                println!("{game}");
                wins += u32::from(game.contains(" bot won "));
            }
        }
        let games = (first..end).len();
        totals.push(format!("The {bot} bot won {wins} of {games} games."));
    }
    println!("{}", totals.join("\n"));
    Ok(())
}
