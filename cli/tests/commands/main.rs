//! The commands, run as a user would.

mod arena;
mod bake;
mod check;
mod exporters;
mod graph_arena;
mod hunts;
mod quake;
mod real_levels;
mod replays;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

fn own_level(name: &str) -> String {
    format!("{}/../levels/{name}.txt", env!("CARGO_MANIFEST_DIR"))
}

fn hunch(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_hunch"))
        .current_dir(folder)
        .args(arguments)
        .output()
        .unwrap()
}

/// What a command prints. It must succeed.
#[track_caller]
fn printed(folder: &Path, arguments: &[&str]) -> String {
    let output = hunch(folder, arguments);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// What a command prints as errors. It must fail.
#[track_caller]
fn errors(folder: &Path, arguments: &[&str]) -> String {
    let output = hunch(folder, arguments);
    assert!(!output.status.success(), "{arguments:?} worked");
    String::from_utf8(output.stderr).unwrap()
}

#[track_caller]
fn json(folder: &Path, arguments: &[&str]) -> Value {
    serde_json::from_str(&printed(folder, &[arguments, &["--json"]].concat())).unwrap()
}

fn mean(report: &Value, squad: &str) -> f64 {
    report["squads"][squad]["mean_seconds"].as_f64().unwrap()
}

/// The folder of other people's levels, if `HUNCH_DATA` names one.
fn data() -> Option<PathBuf> {
    let folder = std::env::var_os("HUNCH_DATA").map(PathBuf::from);
    if folder.is_none() {
        eprintln!("HUNCH_DATA is not set: leaving out other people's levels");
    }
    folder
}
