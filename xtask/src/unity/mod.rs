//! Packs the Unity package, and checks all that can be checked of it without Unity.

mod metas;
mod scripts;
pub mod upm;

use std::path::Path;

use anyhow::{Result, ensure};
use regex_lite::Regex;
use serde_json::Value;
use xshell::Shell;

use crate::platforms::{Library, Platform};
use crate::{build_folder, files, notices};

/// Writes the package, with those of the libraries that Unity has a player for.
pub fn pack(shell: &Shell, libraries: &[Library], archive: &Path) -> Result<()> {
    let folder = build_folder(shell).join("unity/staging");
    shell.remove_path(&folder)?;
    files::copy(shell, "unity", &folder)?;
    for library in libraries {
        for plugin in metas::PLUGINS
            .iter()
            .filter(|it| it.platform == library.platform)
        {
            files::copy(
                shell,
                library.folder.join(plugin.file()),
                folder.join(plugin.path()),
            )?;
        }
    }
    let pages = folder.join("Documentation~");
    crate::manual::pack(shell, &pages)?;
    shell.copy_file(pages.join("unity.md"), pages.join("index.md"))?;
    notices::add(shell, "hunch-ai", &folder)?;
    // The name that the package manager looks for.
    std::fs::rename(
        folder.join("THIRD-PARTY-NOTICES.md"),
        folder.join("Third Party Notices.md"),
    )?;
    metas::complete(shell, &folder)?;
    files::tarball(&folder, &shell.current_dir().join(archive))
}

/// Checks that each player and editor is given exactly one library, and the right one. Each file
/// here holds only its platform's name.
fn check_plugins(shell: &Shell, package: &Path) -> Result<()> {
    let enabled =
        Regex::new(r"(\w+)\n    second:\n      enabled: 1\n      settings:((?:\n {8}.*)*)")?;
    let allowed = Regex::new(r"Exclude (\w+): 0")?;
    let mut found = Vec::new();
    for file in files::list(&package.join("Plugins"))? {
        let path = package.join("Plugins").join(&file);
        if file.extension().is_some_and(|it| it == "meta") {
            continue;
        }
        let (platform, meta) = (
            shell.read_file(&path)?,
            shell.read_file(format!("{}.meta", path.display()))?,
        );
        let mut targets: Vec<_> = allowed
            .captures_iter(&meta)
            .map(|it| it[1].to_owned())
            .collect();
        for entry in enabled.captures_iter(&meta) {
            ensure!(
                targets.iter().any(|it| *it == entry[1]),
                "{platform} excludes {}",
                &entry[1]
            );
            targets.retain(|it| *it != entry[1]);
            let values = entry[2]
                .lines()
                .filter(|line| line.contains("CPU") || line.contains("OS"));
            let values: Vec<_> = values.filter_map(|line| line.split(": ").nth(1)).collect();
            found.push(format!("{} {}: {platform}", &entry[1], values.join(" ")));
        }
        ensure!(
            targets.is_empty(),
            "{platform} does not exclude {targets:?}"
        );
    }
    found.sort();
    let wanted = [
        "Android ARM64: android-arm64",
        "Editor AnyCPU OSX: macos",
        "Editor x86_64 Linux: linux-x86_64",
        "Editor x86_64 Windows: windows-x86_64",
        "Linux64 x86_64: linux-x86_64",
        "OSXUniversal AnyCPU: macos",
        "WebGL AnyCPU: emscripten",
        "Win64 x86_64: windows-x86_64",
        "iOS ARM64: ios",
    ];
    ensure!(found == wanted, "the plugins' settings are {found:#?}");
    Ok(())
}

fn check_manifest(shell: &Shell, package: &Path) -> Result<()> {
    let manifest: Value = serde_json::from_str(&shell.read_file(package.join("package.json"))?)?;
    ensure!(
        manifest["version"] == crate::VERSION,
        "unity/package.json and Cargo.toml have different versions"
    );
    let samples = manifest["samples"].as_array().into_iter().flatten();
    let samples = samples.map(|sample| sample["path"].as_str().unwrap_or("a sample's path"));
    for path in samples.chain([
        "LICENSE.md",
        "LICENSE-MIT",
        "LICENSE-APACHE",
        "Third Party Notices.md",
    ]) {
        ensure!(package.join(path).exists(), "the package lacks {path}");
    }
    Ok(())
}

pub fn test(shell: &Shell) -> Result<()> {
    let added = metas::complete(shell, &shell.current_dir().join("unity"))?;
    ensure!(
        added.is_empty(),
        "these had no .meta file, and now have one to commit: {added:?}"
    );

    let folder = build_folder(shell).join("unity");
    shell.remove_path(&folder)?;
    let mut libraries = Vec::new();
    for platform in Platform::ALL {
        libraries.push(Library::stub(shell, platform, &folder)?);
    }
    let archive = folder.join("hunch.tgz");
    pack(shell, &libraries, &archive)?;
    files::untar(&archive, &folder)?;

    let package = folder.join("package");
    check_manifest(shell, &package)?;
    metas::check(shell, &package)?;
    check_plugins(shell, &package)?;
    upm::check(shell, &archive, &package)?;
    scripts::check(shell, &package)?;
    scripts::compile(shell, &package, &folder)
}
