//! The addon's tests, in real Godot: headless, rendered, in the editor, exported, and as a new
//! user.

use std::collections::BTreeSet;
use std::env::consts::{ARCH, OS};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::copy_project;
use super::engine::{Display, Project};
use crate::frozen::FIRST_RELEASE;
use crate::platforms::build::Loader;
use crate::{bench, build_folder, files, manual, tools};

/// Frames come as fast as they can be worked out, and always cover the same time.
pub(super) const FAST: [&str; 2] = ["--fixed-fps", "60"];

const HEADLESS: &[&str] = &[
    "short_path",
    "imports",
    "grid_maps",
    "tile_maps",
    "staleness",
    "guards",
    "bodies",
    "fixtures",
    "chores",
    "lights",
    "postures",
    "lifetimes",
    "recordings",
    "saves",
    "old_states",
    "waypoints",
    "teleporters",
    "check_files",
    "games",
    "heist",
];

/// The most GDScript that the quick start may ask a user to write.
const MAX_QUICK_START_LINES: usize = 19;

/// Shows what the tests printed, and checks that they got to the end.
pub(super) fn finished(log: &str) -> Result<()> {
    let count = log.lines().filter(|line| line.starts_with("TEST ")).count();
    log.lines()
        .filter_map(|line| line.strip_prefix("NOTE "))
        .for_each(|note| println!("{note}"));
    ensure!(
        log.contains("ALL TESTS RAN"),
        "the tests stopped early:\n{log}"
    );
    println!("{count} tests passed");
    Ok(())
}

/// Runs some of the tests in `godot/tests`, and gives the log.
pub(super) fn run(project: &Project, display: Display, tests: &[&str]) -> Result<String> {
    let log = project.run(
        display,
        &[&FAST[..], &["res://tests/run.tscn", "--"], tests].concat(),
    )?;
    finished(&log).map(|()| log)
}

pub fn test(shell: &Shell) -> Result<()> {
    let gdlint = tools::gdlint(shell)?;
    {
        let _in_project = shell.push_dir("godot");
        cmd!(
            shell,
            "{gdlint} addons demos tests ../tests/godot_quick_start"
        )
        .run()?;
    }
    let games = bench::tiny_games(shell)?;
    let project = copy_project(shell, "test")?;
    type_check(shell, &project)?;
    run(&project, Display::Headless, HEADLESS)?;
    run(&project, Display::Virtual, &["pictures:picture"])?;
    // Their times mean nothing in this profile. They are run so that they keep working.
    super::speed::time_overlay_and_lights(&project)?;
    for game in games {
        super::speed::time(shell, &project, &game)?;
    }
    quick_start(shell, &project)?;
    super::tutorial::test(shell, &project)?;
    beehave(shell, &project)?;
    export(shell, &project)?;
    editor(shell, &project)?;
    println!(
        "The pictures are in {}.",
        project.folder.join(".godot/pictures").display()
    );
    Ok(())
}

fn type_check(shell: &Shell, project: &Project) -> Result<()> {
    let settings = project.folder.join("override.cfg");
    shell.copy_file("godot/tests/type_check.cfg", &settings)?;
    let log = project.run(
        Display::Headless,
        &["--script", "res://tests/type_check.gd"],
    )?;
    ensure!(
        log.contains("ALL TESTS RAN"),
        "the type check stopped early:\n{log}"
    );
    Ok(shell.remove_path(settings)?)
}

fn editor(shell: &Shell, project: &Project) -> Result<()> {
    let plugin = "[editor_plugins]\nenabled=PackedStringArray(\"res://tests/plugin.cfg\")\n";
    shell.write_file(
        project.folder.join("project.godot"),
        shell.read_file("godot/project.godot")? + plugin,
    )?;
    let window = ["--editor", "--resolution", "1600x900", "--position", "0,0"];
    // The two sets of tests run apart, because together they would come near one run's time limit.
    ["editor", "editor_check"]
        .into_iter()
        .try_for_each(|tests| {
            finished(&project.run(Display::Virtual, &[&window[..], &["--", tests]].concat())?)
        })
}

/// Gives the project a library for exports. The editor's stands in for it, since a second build
/// would take minutes, so this also checks that the real one would lack the checker.
fn add_game_library(shell: &Shell, project: &Project) -> Result<()> {
    let package = Loader::Game.package();
    let crates = cmd!(shell, "cargo tree --locked --package {package...}").read()?;
    ensure!(
        !crates.contains("hunch-check"),
        "the library that games ship has the checker"
    );
    let bin = project.folder.join("addons/hunch/bin");
    let [editor, game] = [Loader::Editor, Loader::Game].map(|it| it.library_name(OS, ARCH));
    Ok(shell.hard_link(bin.join(editor), bin.join(game))?)
}

/// Exports the project with the tests as its main scene, and plays both games in that.
fn export(shell: &Shell, project: &Project) -> Result<()> {
    add_game_library(shell, project)?;
    let template = super::template(shell)?;
    let preset = shell.read_file("godot/tests/export_presets.cfg")?;
    shell.write_file(
        project.folder.join("export_presets.cfg"),
        format!("{preset}custom_template/release={template:?}\n"),
    )?;
    let (path, settings) = (
        project.folder.join("project.godot"),
        shell.read_file("godot/project.godot")?,
    );
    shell.write_file(
        &path,
        settings.replace("demos/heist/heist.tscn", "tests/run.tscn"),
    )?;

    let folder = build_folder(shell).join("godot-export");
    shell.remove_path(&folder)?;
    let game = shell.create_dir(&folder)?.join("game.x86_64");
    project.run(
        Display::Headless,
        &["--export-release", "Linux", &game.to_string_lossy()],
    )?;
    ensure!(
        !folder.join(Loader::Editor.library_name(OS, ARCH)).exists(),
        "the exported game has the editor's library"
    );
    let tests = [
        "--",
        "games:keys",
        "heist:stands",
        "heist:mid_hunt",
        "saves:first_format",
    ];
    finished(&project.run_program(&game, Display::Headless, &[&FAST[..], &tests].concat())?)
}

/// Plays the behaviour tree's sample with the real Beehave, if `BEEHAVE` names its addon's folder.
fn beehave(shell: &Shell, tests: &Project) -> Result<()> {
    let Some(addon) = shell.var_os("BEEHAVE") else {
        println!("The Beehave sample was only linted. To play it, set BEEHAVE to addons/beehave.");
        return Ok(());
    };
    let folder = shell.create_temp_dir()?;
    let folder = folder.path();
    for part in ["addons", "tests"] {
        files::copy(shell, tests.folder.join(part), folder.join(part))?;
    }
    files::copy(shell, addon, folder.join("addons/beehave"))?;
    files::copy(
        shell,
        folder.join("addons/hunch/samples/beehave"),
        folder.join("trees"),
    )?;
    shell.remove_path(folder.join("trees/.gdignore"))?;
    // What Beehave's plugin adds when it is switched on.
    shell.write_file(
        folder.join("project.godot"),
        "[autoload]\n\
         BeehaveGlobalMetrics=\"*res://addons/beehave/metrics/beehave_global_metrics.gd\"\n\
         BeehaveGlobalDebugger=\"*res://addons/beehave/debug/global_debugger.gd\"\n",
    )?;
    let project = Project::open(shell, folder.into())?;
    // The first import reports each of Beehave's classes and icons that it has yet to reach.
    let godot = &project.godot;
    cmd!(shell, "{godot} --headless --quiet --path {folder} --import")
        .ignore_stderr()
        .run()?;
    run(&project, Display::Headless, &["beehave"]).map(drop)
}

/// Follows the quick start in an empty project, with only the packed addon and the page's own
/// script. The script of release 0.1.0 is played too, unless it is the same.
fn quick_start(shell: &Shell, tests: &Project) -> Result<()> {
    let script = manual::snippet(shell, "docs/godot.md", "gdscript")?;
    ensure!(
        script.lines().count() <= MAX_QUICK_START_LINES,
        "the quick start's script has grown too long"
    );

    let outside = shell.create_temp_dir()?;
    let (zip, folder) = (
        outside.path().join("addon.zip"),
        outside.path().join("game"),
    );
    super::pack(shell, &tests.folder.join("addons/hunch/bin"), &zip)?;
    files::unzip(&zip, &folder)?;
    files::copy(shell, "tests/godot_quick_start", &folder)?;
    let old = shell.read_file(format!("{FIRST_RELEASE}/player.gd"))?;
    for script in BTreeSet::from([script, old]) {
        shell.write_file(folder.join("player.gd"), script)?;
        finished(&Project::open(shell, folder.clone())?.import()?.run(
            Display::Headless,
            &[&FAST[..], &["--script", "res://play.gd"]].concat(),
        )?)?;
    }
    Ok(())
}
