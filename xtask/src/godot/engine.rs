//! Finds or fetches Godot, and runs it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use wait_timeout::ChildExt;
use xshell::{Shell, cmd};

use super::log;
use crate::build_folder;
use crate::tools::{self, Missing};

/// A script error makes headless Godot hang rather than exit.
const TIMEOUT: Duration = Duration::from_secs(300);

pub enum Display {
    Headless,
    /// A virtual screen, with software rendering.
    Virtual,
}

pub struct Project<'a> {
    shell: &'a Shell,
    pub folder: PathBuf,
    pub godot: PathBuf,
}

/// The Godot that `GODOT` names, or the one on the path, or else Debian's, unpacked in the build
/// folder.
fn find(shell: &Shell) -> Result<PathBuf> {
    if let Some(named) = shell.var_os("GODOT") {
        return Ok(named.into());
    }
    let is_version_4 = |name: &&str| {
        let version = cmd!(shell, "{name} --headless --version")
            .quiet()
            .ignore_stderr()
            .read();
        version.is_ok_and(|version| version.starts_with("4."))
    };
    if let Some(name) = ["godot", "godot4"].into_iter().find(is_version_4) {
        return Ok(name.into());
    }
    let folder = build_folder(shell).join("godot");
    tools::program(shell, "patchelf")
        .and_then(|()| Ok(cmd!(shell, "bash xtask/get-godot {folder}").run()?))
        .context(Missing::new(
            "Godot",
            "get 4.3 or newer from https://godotengine.org, and put it on the path or set GODOT to it",
        ))?;
    Ok(folder.join("godot"))
}

/// The export template that `GODOT_TEMPLATE` names, or else the one that came with Debian's Godot.
pub fn template(shell: &Shell) -> Result<PathBuf> {
    let beside = find(shell)?.with_file_name("template");
    let template = shell.var_os("GODOT_TEMPLATE").map_or(beside, Into::into);
    ensure!(
        template.is_file(),
        Missing::new(
            "Godot's export template",
            "get your version's from https://godotengine.org, and set GODOT_TEMPLATE to its linux_release file",
        )
    );
    Ok(template)
}

impl<'a> Project<'a> {
    /// A project that has the addon.
    pub fn open(shell: &'a Shell, folder: PathBuf) -> Result<Self> {
        // A headless import that finds a new extension crashes as it quits, so it is told
        // beforehand.
        shell.write_file(
            folder.join(".godot/extension_list.cfg"),
            "res://addons/hunch/hunch.gdextension\n",
        )?;
        Ok(Self {
            shell,
            folder,
            godot: find(shell)?,
        })
    }

    pub fn import(self) -> Result<Self> {
        self.run(Display::Headless, &["--import"])?;
        Ok(self)
    }

    /// Plays a scene. Unlike a test, this ignores any warnings from the user's own Godot.
    pub fn play(&self, scene: &str) -> Result<()> {
        let Self {
            shell,
            folder,
            godot,
        } = self;
        cmd!(shell, "{godot} --headless --quiet --path {folder} --import").run()?;
        Ok(cmd!(shell, "{godot} --path {folder} {scene}").run()?)
    }

    /// Runs Godot on the project, and gives its log if that is clean.
    pub fn run(&self, display: Display, arguments: &[&str]) -> Result<String> {
        let folder = self.folder.to_string_lossy();
        self.run_program(
            &self.godot,
            display,
            &[&["--path", &folder], arguments].concat(),
        )
    }

    /// The same for an exported game.
    pub fn run_program(
        &self,
        program: &Path,
        display: Display,
        arguments: &[&str],
    ) -> Result<String> {
        let shell = self.shell;
        let command = match display {
            Display::Headless => cmd!(shell, "{program} --headless {arguments...}"),
            Display::Virtual => {
                tools::virtual_screen(shell)?;
                // Godot gets its own time limit, because stopping xvfb-run would leave it running.
                let seconds = (TIMEOUT.as_secs() - 5).to_string();
                cmd!(
                    shell,
                    "xvfb-run --auto-servernum --server-args '-screen 0 1600x900x24' timeout {seconds} {program} --audio-driver Dummy --rendering-driver opengl3 {arguments...}"
                )
            }
        };
        eprintln!("$ {command}");
        let (path, home) = (
            self.folder.join(".godot/run.log"),
            build_folder(shell).join("godot-home"),
        );
        let (file, mut command) = (File::create(&path)?, Command::from(command));
        // A separate home keeps Godot away from the user's own editor settings and saved games.
        command
            .envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"].map(|name| (name, &home)));
        let mut child = command
            .stdout(file.try_clone()?)
            .stderr(file)
            .spawn()
            .with_context(|| format!("starting {}", program.display()))?;
        let status = child.wait_timeout(TIMEOUT)?;
        child.kill()?;
        child.wait()?;

        let log = shell.read_file(&path)?;
        let problems = log::problems(&log);
        ensure!(
            problems.is_empty() && status.is_some_and(|status| status.success()),
            "Godot {}, and its log has {} problems:\n{}\nIt ends:\n{}",
            status.map_or("ran out of time".into(), |status| format!(
                "ended with {status}"
            )),
            problems.len(),
            problems.join("\n"),
            &log[log.floor_char_boundary(log.len().saturating_sub(2000))..],
        );
        Ok(log)
    }
}
