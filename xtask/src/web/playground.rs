//! Builds, serves, packs and tests the playground.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

use super::PAGE;
use crate::platforms::toolchain;
use crate::{build_folder, files, notices};

/// Builds the static site, and gives its folder.
fn build(shell: &Shell) -> Result<PathBuf> {
    let target = "wasm32-unknown-unknown";
    toolchain::standard_library(shell, target)?;
    cmd!(
        shell,
        "cargo build --locked --profile page --target {target} --package hunch-playground"
    )
    .env("RUSTFLAGS", toolchain::WASM_FLAGS)
    .run()?;
    let site = build_folder(shell).join("playground");
    shell.remove_path(&site)?;
    files::copy(shell, format!("{PAGE}/public"), &site)?;
    files::copy(shell, "playground/samples", site.join("samples"))?;
    let module = build_folder(shell)
        .join(target)
        .join("page/hunch_playground.wasm");
    shell.copy_file(module, site.join("playground.wasm"))?;
    cmd!(shell, "node {PAGE}/bundle.js {site}").run()?;
    Ok(site)
}

pub fn play(shell: &Shell) -> Result<()> {
    super::install_packages(shell, PAGE)?;
    let site = build(shell)?;
    Ok(cmd!(shell, "node {PAGE}/serve.js {site}").quiet().run()?)
}

/// Writes the site as a zip, with the licences of all that is in it.
pub fn pack(shell: &Shell, archive: &Path) -> Result<()> {
    super::install_packages(shell, PAGE)?;
    let site = build(shell)?;
    notices::add(shell, "hunch-playground", &site)?;
    let page = site.join("THIRD-PARTY-NOTICES.md");
    let mut text = shell.read_file(&page)?;
    let lock: Value = serde_json::from_str(&shell.read_file(format!("{PAGE}/package-lock.json"))?)?;
    let packages = lock["packages"]
        .as_object()
        .context("npm's lock file lists no packages")?;
    for (folder, _) in packages
        .iter()
        .filter(|it| !it.0.is_empty() && it.1["dev"].is_null())
    {
        let licence = notices::texts(shell, &Path::new(PAGE).join(folder))?.join("\n\n");
        let name = folder.trim_start_matches("node_modules/");
        text += &format!("\n## {name}, in the page\n\n```text\n{licence}\n```\n");
    }
    shell.write_file(page, text)?;
    files::zip(&site, archive)
}

/// Tests the site as a host gets it, from its zip. `project` has the JavaScript package installed.
pub fn test(shell: &Shell, project: &Path) -> Result<()> {
    let (archive, site) = (project.join("playground.zip"), project.join("playground"));
    pack(shell, &archive)?;
    files::unzip(&archive, &site)?;
    let _in_page = shell.push_dir(PAGE);
    cmd!(shell, "node node_modules/typescript/bin/tsc").run()?;
    cmd!(
        shell,
        "node node_modules/eslint/bin/eslint.js --max-warnings 0"
    )
    .run()?;
    cmd!(
        shell,
        "node node_modules/prettier/bin/prettier.cjs --check ."
    )
    .run()?;
    let mut tests = shell.read_dir("tests")?;
    tests.retain(|file| file.to_string_lossy().ends_with(".test.js"));
    cmd!(shell, "node --test --test-concurrency=1 {tests...}")
        .env("HUNCH_SITE", site)
        .env("HUNCH_PROJECT", project)
        .run()?;
    Ok(())
}
