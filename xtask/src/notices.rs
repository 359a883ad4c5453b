//! The licences of the crates that a binary is made from.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::{Shell, cmd};

/// Puts Hunch's licences in a folder, with the notices for a package's binaries.
pub fn add(shell: &Shell, package: &str, folder: &Path) -> Result<()> {
    shell.write_file(folder.join("THIRD-PARTY-NOTICES.md"), of(shell, package)?)?;
    for file in ["LICENSE-MIT", "LICENSE-APACHE"] {
        shell.copy_file(file, folder)?;
    }
    Ok(())
}

/// Markdown that names each crate that is linked into a package, and gives each licence text once.
pub fn of(shell: &Shell, package: &str) -> Result<String> {
    let only = [
        "--edges",
        "normal,no-proc-macro",
        "--target",
        "all",
        "--prefix",
        "none",
        // The Godot addon has a library with the checker, as well as one without.
        "--all-features",
    ];
    let tree = cmd!(shell, "cargo tree --locked --package {package} {only...}")
        .quiet()
        .read()?;
    let metadata: Value = serde_json::from_str(
        &cmd!(shell, "cargo metadata --locked --format-version 1")
            .quiet()
            .read()?,
    )?;
    let mut page = String::from(
        "# Third-party notices\n\nHunch's binaries hold Rust's standard library (MIT OR Apache-2.0) and these \
         crates, unchanged.\nThe source of each is at its link. Those under the Mozilla Public License are \
         covered by <https://mozilla.org/MPL/2.0/>.\n\n| Crate | Licence |\n|---|---|\n",
    );
    let mut texts = BTreeMap::<String, Vec<&str>>::new();
    for found in metadata["packages"]
        .as_array()
        .context("cargo listed no packages")?
    {
        let field = |name: &str| found[name].as_str().unwrap_or_default();
        let (name, version) = (field("name"), field("version"));
        let is_linked = tree
            .lines()
            .any(|line| line.split(' ').take(2).eq([name, &format!("v{version}")]));
        if !is_linked || found["source"].is_null() {
            continue;
        }
        writeln!(
            page,
            "| [{name} {version}]({}) | {} |",
            field("repository"),
            field("license")
        )?;
        for text in self::texts(shell, &Path::new(field("manifest_path")).with_file_name(""))? {
            texts.entry(text).or_default().push(name);
        }
    }
    for (text, names) in texts {
        write!(page, "\n## {}\n\n```text\n{text}\n```\n", names.join(", "))?;
    }
    Ok(page)
}

/// The text of each licence and notice in a package's folder.
pub fn texts(shell: &Shell, folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for file in shell.read_dir(folder)? {
        let title = file
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_uppercase();
        if file.is_file()
            && ["LICEN", "COPYING", "NOTICE"]
                .iter()
                .any(|start| title.starts_with(start))
        {
            texts.push(shell.read_file(file)?.replace('\r', "").trim().into());
        }
    }
    Ok(texts)
}
