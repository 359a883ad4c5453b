//! Builds, packs and tests the JavaScript package and the playground.

mod package;
pub mod playground;
mod suite;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools::{self, Missing};
pub use package::pack;
pub use suite::{Project, test};

const FOLDER: &str = "bindings/js";
const PAGE: &str = "playground/page";

/// Installs what the suite needs from npm.
pub fn install(shell: &Shell) -> Result<()> {
    install_packages(shell, FOLDER)?;
    install_packages(shell, PAGE)
}

/// Installs a folder's packages, unless those of its present lock file are there.
fn install_packages(shell: &Shell, folder: &str) -> Result<()> {
    tools::debian(shell, "npm", || cmd!(shell, "npm --version"))?;
    let _in_package = shell.push_dir(folder);
    let (lock, done) = (
        shell.read_file("package-lock.json")?,
        "node_modules/.installed",
    );
    if shell.read_file(done).ok().as_ref() != Some(&lock) {
        let advice = format!("check that `npm ci` works in {folder}, with Node 20.19 or newer");
        cmd!(shell, "npm ci --silent --engine-strict")
            .run()
            .context(Missing::new("TypeScript", advice))?;
        shell.write_file(done, lock)?;
    }
    Ok(())
}
