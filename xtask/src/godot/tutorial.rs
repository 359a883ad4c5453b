//! Builds the tutorial's level from the tables and scripts on its page, and plays it.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::engine::{Display, Project};
use super::suite::{FAST, finished};
use crate::{files, manual, tools};

/// `tests` is a project that has the addon.
pub fn test(shell: &Shell, tests: &Project) -> Result<()> {
    let outside = shell.create_temp_dir()?;
    let folder = outside.path();
    files::copy(shell, "tests/godot_tutorial", folder)?;
    let page = shell.read_file("docs/tutorial.md")?;
    for (_, script) in manual::blocks(&page) {
        let name = (script.lines().next())
            .and_then(|line| line.strip_prefix("# "))
            .context("each script in the tutorial should begin with its file's name")?;
        shell.write_file(folder.join(name), script)?;
    }
    shell.write_file(folder.join("tutorial.md"), &page)?;
    let gdlint = tools::gdlint(shell)?;
    cmd!(shell, "{gdlint} {folder}").run()?;

    files::copy(shell, tests.folder.join("addons"), folder.join("addons"))?;
    shell.copy_file("godot/tests/type_check.cfg", folder.join("override.cfg"))?;
    finished(&Project::open(shell, folder.into())?.run(
        Display::Headless,
        &[&FAST[..], &["--script", "res://play.gd"]].concat(),
    )?)
}
