//! Installs the programs and libraries that tests need, where they are missing.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::build_folder;

fn works(probe: Cmd) -> bool {
    probe.quiet().ignore_stdout().ignore_stderr().run().is_ok()
}

/// Installs a Debian package unless `probe` succeeds.
pub fn debian<'a>(shell: &'a Shell, package: &str, probe: impl Fn() -> Cmd<'a>) -> Result<()> {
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

pub fn patchelf(shell: &Shell) -> Result<()> {
    debian(shell, "patchelf", || cmd!(shell, "patchelf --version"))
}

pub fn virtual_screen(shell: &Shell) -> Result<()> {
    debian(shell, "xauth", || cmd!(shell, "xauth -V"))?;
    debian(shell, "xvfb", || cmd!(shell, "xvfb-run --help"))
}

/// A program from PyPI, installed in the build folder.
pub fn python(shell: &Shell, package: &str, program: &str) -> Result<PathBuf> {
    let home = build_folder(shell).join("tools/python");
    let (path, done) = (home.join("bin").join(program), home.join(package));
    if !done.exists() {
        debian(shell, "python3-venv", || {
            cmd!(shell, "python3 -c 'import ensurepip'")
        })?;
        cmd!(shell, "python3 -m venv {home}").run()?;
        // Not bin/pip, which in a copied build folder would install into the original.
        cmd!(
            shell,
            "{home}/bin/python -m pip install --quiet --disable-pip-version-check {package}"
        )
        .run()?;
        shell.write_file(done, "")?;
    }
    Ok(path)
}

pub fn gdlint(shell: &Shell) -> Result<PathBuf> {
    python(shell, "gdtoolkit==4.5.0", "gdlint")
}

/// Packages from conda-forge, installed in a folder of that name in the build folder.
pub fn conda(shell: &Shell, name: &str, packages: &[&str]) -> Result<PathBuf> {
    let home = build_folder(shell).join("tools").join(name);
    let done = home.join(".installed");
    if shell.read_file(&done).ok() != Some(packages.join(" ")) {
        shell.remove_path(&home)?;
        cmd!(shell, "micromamba create --yes --quiet --prefix {home} --override-channels --channel conda-forge {packages...}")
            .run()
            .context("this needs micromamba, from https://mamba.readthedocs.io")?;
        shell.write_file(done, packages.join(" "))?;
    }
    Ok(home)
}

/// The program of a crate, installed in the build folder. Cargo leaves it alone if it is there.
pub fn from_crate(shell: &Shell, name: &str, version: &str) -> Result<PathBuf> {
    let home = build_folder(shell).join("tools");
    cmd!(
        shell,
        "cargo install --quiet --locked {name}@{version} --root {home}"
    )
    .run()?;
    Ok(home.join("bin").join(name))
}

/// A command that runs a program, and fails if it misuses or leaks any memory.
pub fn valgrind<'a>(shell: &'a Shell, program: &Path) -> Result<Cmd<'a>> {
    debian(shell, "valgrind", || cmd!(shell, "valgrind --version"))?;
    Ok(cmd!(
        shell,
        "valgrind --quiet --error-exitcode=9 --leak-check=full {program}"
    ))
}
