//! Installs the programs and libraries that tests need, where they are missing.

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

fn works(probe: Cmd) -> bool {
    probe.quiet().ignore_stdout().ignore_stderr().run().is_ok()
}

/// Installs a Debian package unless `probe` succeeds.
fn debian<'a>(shell: &'a Shell, package: &str, probe: impl Fn() -> Cmd<'a>) -> Result<()> {
    if works(probe()) {
        return Ok(());
    }
    let advice =
        || format!("install your system's equivalent of Debian's {package}, and try again");
    let is_root = cmd!(shell, "id -u")
        .quiet()
        .read()
        .is_ok_and(|id| id == "0");
    let launcher = if is_root { "env" } else { "sudo" };
    for action in [
        &["update"][..],
        &["install", "--yes", "--no-install-recommends", package],
    ] {
        // Standard output is kept for the task's own results.
        eprintln!(
            "{}",
            cmd!(shell, "{launcher} apt-get -qq {action...}")
                .read()
                .with_context(advice)?
        );
    }
    ensure!(works(probe()), advice());
    Ok(())
}

pub fn rust_component(shell: &Shell, subcommand: &str, component: &str) -> Result<()> {
    if !works(cmd!(shell, "cargo {subcommand} --version")) {
        cmd!(shell, "rustup component add {component}").run()?;
    }
    Ok(())
}

pub fn compilers(shell: &Shell) -> Result<()> {
    debian(shell, "gcc", || cmd!(shell, "cc --version"))?;
    debian(shell, "g++", || cmd!(shell, "c++ --version"))
}

/// The flags that find Eigen's headers, as system headers so that their warnings are not ours.
pub fn eigen(shell: &Shell) -> Result<Vec<String>> {
    compilers(shell)?;
    debian(shell, "pkg-config", || cmd!(shell, "pkg-config --version"))?;
    debian(shell, "libeigen3-dev", || {
        cmd!(shell, "pkg-config --exists eigen3")
    })?;
    let flags = cmd!(shell, "pkg-config --cflags-only-I eigen3")
        .quiet()
        .read()?;
    Ok(flags
        .split_whitespace()
        .map(|flag| flag.replacen("-I", "-isystem", 1))
        .collect())
}
