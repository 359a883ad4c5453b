//! Plays the benchmark's game in Godot, and times the overlay and the scene's lights.

use std::path::Path;

use anyhow::Result;
use xshell::Shell;

use super::engine::{Display, Project};
use super::{copy_project, suite};
use crate::bench::Timing;

pub struct Speed<'a>(Project<'a>);

impl<'a> Speed<'a> {
    pub fn build(shell: &'a Shell) -> Result<Self> {
        copy_project(shell, "release").map(Self)
    }

    /// `game` is the folder of the level and the script.
    pub fn time(&self, shell: &Shell, game: &Path) -> Result<Vec<Timing>> {
        time(shell, &self.0, game)
    }

    pub fn time_overlay_and_lights(&self) -> Result<()> {
        time_overlay_and_lights(&self.0)
    }
}

pub(super) fn time(shell: &Shell, project: &Project, game: &Path) -> Result<Vec<Timing>> {
    for file in shell.read_dir(game)? {
        shell.copy_file(file, project.folder.join(".godot"))?;
    }
    let has_frames = !shell
        .read_binary_file(game.join("frame.script"))?
        .is_empty();
    let has_features = !shell.read_file(game.join("frame.batches"))?.is_empty();
    let tests = [
        has_frames.then_some("frame_speed:the_frame"),
        has_features.then_some("frame_speed:the_features"),
    ];
    let tests = Vec::from_iter(tests.into_iter().flatten());
    Timing::read("Godot", &suite::run(project, Display::Headless, &tests)?)
}

pub(super) fn time_overlay_and_lights(project: &Project) -> Result<()> {
    suite::run(project, Display::Headless, &["light_speed"])?;
    suite::run(project, Display::Virtual, &["overlay_speed"]).map(drop)
}
