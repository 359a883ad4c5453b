//! Reads the manual's pages and snippets, and packs it.

mod suite;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use regex_lite::Regex;
use xshell::{Shell, cmd};

use crate::{build_folder, files};
pub use suite::{requote, test};

/// The names of the pages in `docs`.
fn pages(shell: &Shell) -> Result<Vec<String>> {
    let files = files::list(&shell.current_dir().join("docs"))?;
    let names = files.iter().map(|file| file.display().to_string());
    Ok(names.filter(|name| name.ends_with(".md")).collect())
}

/// Each fenced block of a page: its language and its code.
pub fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.split_once('\n'))
}

/// The one snippet in a language that a page has.
pub fn snippet(shell: &Shell, page: &str, language: &str) -> Result<String> {
    let text = shell.read_file(page)?;
    match Vec::from_iter(blocks(&text).filter(|block| block.0 == language))[..] {
        [(_, code)] => Ok(code.into()),
        _ => bail!("{page} should have just one snippet of {language}"),
    }
}

/// Copies every page to a folder of a package, where the pictures and the source will not be.
pub fn pack(shell: &Shell, folder: &Path) -> Result<()> {
    let outside = Regex::new(r"!\[.*\n|\[([^\]]*)\]\(\.\./[^)]*\)")?;
    for page in pages(shell)? {
        let text = shell.read_file(format!("docs/{page}"))?;
        shell.write_file(folder.join(page), &*outside.replace_all(&text, "$1"))?;
    }
    Ok(())
}

/// The same in `docs` under a package's root, with a README that leads to `page`.
pub fn pack_with_readme(shell: &Shell, root: &Path, page: &str) -> Result<()> {
    let text = format!("# Hunch\n\nStart with [docs/{page}](docs/{page}).\n");
    shell.write_file(root.join("README.md"), text)?;
    pack(shell, &root.join("docs"))
}

/// Builds the command line, and gives its path.
pub fn command_line(shell: &Shell) -> Result<PathBuf> {
    // `cargo build` leaves out the features that the tests' dependencies turn on, so it could not
    // share the build of the command line's own suite.
    cmd!(
        shell,
        "cargo test --locked --package hunch-cli --package hunch-tools --package hunch-check --test commands --no-run"
    )
    .run()?;
    Ok(build_folder(shell).join("debug/hunch"))
}
