//! Writes each engine's reference page, from the declarations and comments in its wrapper.
//!
//! The sources are read as text, so that no engine has to be built or run.

mod declarations;
mod godot;
mod macros;
mod page;
mod unity;
mod unreal;

use anyhow::{Context, Result};
use xshell::Shell;

use super::settings::Def;
use crate::files;

/// The text of each file below a folder that has an extension, in the order of their paths.
fn sources(shell: &Shell, folder: &str, extension: &str) -> Result<Vec<String>> {
    let files = files::with_extension(&shell.current_dir().join(folder), extension)?;
    files
        .iter()
        .map(|file| Ok(shell.read_file(file)?))
        .collect()
}

/// The path and the text of each page.
pub fn generate(shell: &Shell, defs: &[Def]) -> Result<[(&'static str, String); 3]> {
    let godot = godot::classes(&sources(shell, "godot/src", "rs")?, defs);
    let unity = unity::classes(
        &sources(shell, "unity/Runtime", "cs")?,
        &sources(shell, "unity/Core", "cs")?,
    );
    let unreal = unreal::classes(&sources(shell, "bindings/unreal/Hunch/Source", "h")?);
    Ok([
        (
            "docs/godot-reference.md",
            godot::STYLE.page(&godot.context("reading godot/src")?),
        ),
        (
            "docs/unity-reference.md",
            unity::STYLE.page(&unity.context("reading unity/Runtime")?),
        ),
        (
            "docs/unreal-reference.md",
            unreal::STYLE.page(&unreal.context("reading the Unreal plugin's headers")?),
        ),
    ])
}
