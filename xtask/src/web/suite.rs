//! Tests the package as a user gets it: installed from its tarball, outside the checkout.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, TempDir, cmd};

use super::FOLDER;
use crate::bench::{self, Timing};
use crate::{files, manual};

/// A project that has installed the package, and holds a copy of the tests.
pub struct Project(TempDir);

impl Project {
    pub fn new(shell: &Shell) -> Result<Self> {
        let project = shell.create_temp_dir()?;
        let (root, archive) = (project.path(), project.path().join("hunch.tgz"));
        super::pack(shell, &archive)?;
        files::copy(shell, format!("{FOLDER}/tests"), root)?;
        shell.write_file(root.join("package.json"), r#"{ "type": "module" }"#)?;
        cmd!(
            shell,
            "npm --prefix {root} install --silent --offline --no-audit {archive}"
        )
        .run()?;
        Ok(Self(project))
    }

    /// `game` is the folder of the benchmark's level and script.
    pub fn time(&self, shell: &Shell, game: &Path) -> Result<Vec<Timing>> {
        let program = self.0.path().join("speed.js");
        Timing::read("Node", &cmd!(shell, "node {program} {game}").read()?)
    }
}

pub fn test(shell: &Shell) -> Result<()> {
    let (checkout, project) = (shell.current_dir(), Project::new(shell)?);
    let (root, tools) = (project.0.path(), checkout.join(FOLDER).join("node_modules"));
    shell.write_file(
        root.join("manual.js"),
        manual::snippet(shell, "docs/javascript.md", "js")?,
    )?;
    {
        let _in_package = shell.push_dir(FOLDER);
        cmd!(shell, "node {tools}/eslint/bin/eslint.js --max-warnings 0").run()?;
    }
    let in_project = shell.push_dir(root);
    // The manual's snippet is checked against the packed types, as a user's editor would check it.
    let strictly = [
        "--noEmit",
        "--strict",
        "--checkJs",
        "--module",
        "nodenext",
        "--target",
        "es2022",
    ];
    cmd!(
        shell,
        "node {tools}/typescript/bin/tsc {strictly...} manual.js types.ts"
    )
    .run()?;
    let film = checkout.join("cli/src/check/film.js");
    cmd!(
        shell,
        "node {tools}/typescript/bin/tsc {strictly...} {film}"
    )
    .run()?;
    cmd!(shell, "node manual.js").run()?;
    // On a busy machine, V8's background compiler may not have finished when garbage is counted.
    cmd!(
        shell,
        "node --no-concurrent-recompilation --test library.test.js garbage.test.js browser.test.js"
    )
    .env("HUNCH_CHECKOUT", checkout)
    .run()?;
    drop(in_project);
    // This checks each batch's hash, and no time.
    for game in bench::tiny_games(shell)? {
        project.time(shell, &game)?;
    }
    super::playground::test(shell, root)
}
