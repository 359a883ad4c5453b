//! Files that are generated and committed.

use anyhow::{Result, ensure};
use xshell::Shell;

use crate::abi::Abi;
use crate::{chart, csharp, frozen, header};

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Write,
    Check,
}

impl Action {
    fn apply(self, shell: &Shell, task: &str, path: &str, text: &str) -> Result<()> {
        if self == Self::Write {
            shell.write_file(path, text)?;
        }
        ensure!(
            shell.read_file(path)? == text,
            "{path} is out of date: run `cargo xtask {task}`"
        );
        Ok(())
    }
}

/// The header, and all that follows from it.
pub fn header(shell: &Shell, action: Action) -> Result<()> {
    action.apply(shell, "header", header::HEADER, &header::generate(shell)?)?;
    let abi = Abi::read(shell)?;
    for (path, text) in csharp::generate(&abi)? {
        action.apply(shell, "header", &path, &text)?;
    }
    action.apply(
        shell,
        "header",
        frozen::RECORD,
        &frozen::generate(shell, &abi)?,
    )
}

pub fn chart(shell: &Shell, action: Action) -> Result<()> {
    action.apply(shell, "chart", chart::PICTURE, &chart::draw(shell)?)
}
