//! The commands, run as a user would.

mod arena;
mod bake;
mod check;
mod exporters;
mod graph_arena;
mod hunts;
mod quake;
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

fn json(folder: &Path, arguments: &[&str]) -> Value {
    let output = hunch(folder, &[arguments, &["--json"]].concat());
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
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
