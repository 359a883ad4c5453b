//! Builds the Godot addon, and plays its demos.

mod engine;
mod log;
mod odds;
mod package;
mod speed;
mod suite;
mod tutorial;

use std::env::consts::{ARCH, DLL_EXTENSION, DLL_PREFIX, OS};
use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

pub use engine::template;
pub use odds::odds;
pub use package::pack;
pub use speed::Speed;
pub use suite::test;

use crate::platforms::build::Loader;
use crate::{build_folder, files};
use engine::Project;

const ADDON: &str = "godot/addons/hunch";

/// Builds the editor's library with a cargo profile, and puts it in a copy of the addon.
fn build(shell: &Shell, profile: &str, addon: &Path) -> Result<()> {
    let package = Loader::Editor.package();
    cmd!(
        shell,
        "cargo build --locked --profile {profile} --package {package...}"
    )
    .run()?;
    let built = build_folder(shell).join(if profile == "test" { "debug" } else { profile });
    let library = shell
        .create_dir(addon.join("bin"))?
        .join(Loader::Editor.library_name(OS, ARCH));
    // Writing over a library would crash an editor that has it loaded.
    shell.remove_path(&library)?;
    Ok(shell.copy_file(
        built.join(format!("{DLL_PREFIX}hunch_godot.{DLL_EXTENSION}")),
        library,
    )?)
}

/// A fresh copy of the demos' project, which Godot is free to change.
fn copy_project<'a>(shell: &'a Shell, profile: &str) -> Result<Project<'a>> {
    let folder = build_folder(shell).join("godot-project");
    shell.remove_path(&folder)?;
    for part in ["addons", "demos", "tests", "project.godot"] {
        files::copy(shell, format!("godot/{part}"), folder.join(part))?;
    }
    shell.copy_file("tests/hunt.hash", folder.join("tests"))?;
    build(shell, profile, &folder.join("addons/hunch"))?;
    Project::open(shell, folder)?.import()
}

pub fn play(shell: &Shell, name: &str) -> Result<()> {
    build(shell, "release", Path::new(ADDON))?;
    let project = Project::open(shell, shell.current_dir().join("godot"))?;
    project.play(&format!("res://demos/{name}/{name}.tscn"))
}
