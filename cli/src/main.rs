//! Plays, draws and scores hunts with Hunch's guards.

mod arena;
mod hunt;
mod map;
mod preset;
mod progress;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

/// Stealth-game guards who infer where the player went
#[derive(Parser)]
#[command(name = "hunch", version)]
enum Command {
    Hunt(hunt::Options),
    Arena(arena::Options),
}

fn main() -> ExitCode {
    let report = match Command::parse() {
        Command::Hunt(options) => hunt::run(&options),
        Command::Arena(options) => arena::run(&options),
    };
    match report.and_then(|report| Ok(writeln!(std::io::stdout(), "{report}")?)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
