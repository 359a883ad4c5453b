//! Bakes and checks levels, plays, draws and scores hunts on them, and explains recordings.

mod arena;
mod bake;
mod check;
mod graph_arena;
mod hunt;
mod output;
mod preset;
mod replay;
mod sheet;

use std::process::ExitCode;

use clap::Parser;
use hunch_cli::{import, progress};

/// Stealth-game guards who infer where the player went
#[derive(Parser)]
#[command(name = "hunch", version)]
enum Command {
    Hunt(hunt::Options),
    Replay(replay::Options),
    Arena(arena::Options),
    GraphArena(graph_arena::Options),
    Bake(bake::Options),
    Check(check::Options),
}

fn main() -> ExitCode {
    let report = match Command::parse() {
        Command::Hunt(options) => hunt::run(&options),
        Command::Replay(options) => replay::run(&options),
        Command::Bake(options) => bake::run(&options),
        Command::Check(options) => check::run(&options),
        Command::Arena(options) => arena::run(&options),
        Command::GraphArena(options) => graph_arena::run(&options),
    };
    match report.and_then(|report| output::print(&report)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
