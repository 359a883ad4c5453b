//! Runs `hunch check` on the files that an engine's tests have written.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::manual;

/// The report gives the node that is nearest to the start, which is within this many metres.
const SLACK: f64 = 0.75;

/// Runs `tests`, which must put a player in a guard's view, and write two files to the folder in
/// `HUNCH_CHECK_FOLDER`: the command that the engine logs, and where the player should be in metres.
pub fn around(shell: &Shell, tests: impl FnOnce() -> Result<()>) -> Result<()> {
    let folder = shell.create_temp_dir()?;
    let _folder = shell.push_env("HUNCH_CHECK_FOLDER", folder.path());
    tests()?;
    let (program, command) = (
        manual::command_line(shell)?,
        shell.read_file(folder.path().join("command.sh"))?,
    );
    // A real shell reads the command, so its quotes are tested too.
    let script = format!("hunch() {{ \"$0\" \"$@\" --json --games 1 --seconds 10; }}; {command}");
    let report: Value = serde_json::from_str(&cmd!(shell, "sh -c {script} {program}").read()?)?;
    let start: [f64; 3] =
        serde_json::from_str(&shell.read_file(folder.path().join("start.json"))?)?;
    let mistake = &report["mistakes"][0];
    let found: [f64; 3] = serde_json::from_value(mistake["position"].clone())
        .context("the check found no mistake")?;
    ensure!(
        mistake["kind"] == "start_in_view"
            && (0..3).all(|it| (found[it] - start[it]).abs() < SLACK),
        "the start at {start:?} is in view, but the check found {mistake}"
    );
    Ok(())
}
