//! Builds, packs and tests the JavaScript package.

mod package;
mod suite;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::tools::{self, Missing};
pub use package::pack;
pub use suite::{Project, test};

const FOLDER: &str = "bindings/js";

/// Installs Node's packages, unless those of the present lock file are there.
pub fn install(shell: &Shell) -> Result<()> {
    tools::debian(shell, "npm", || cmd!(shell, "npm --version"))?;
    let _in_package = shell.push_dir(FOLDER);
    let (lock, done) = (
        shell.read_file("package-lock.json")?,
        "node_modules/.installed",
    );
    if shell.read_file(done).ok().as_ref() != Some(&lock) {
        let advice = "check that `npm ci` works in bindings/js, with Node 20.19 or newer";
        cmd!(shell, "npm ci --silent --engine-strict")
            .run()
            .context(Missing::new("TypeScript", advice))?;
        shell.write_file(done, lock)?;
    }
    Ok(())
}
