//! Installs the programs and libraries that tests need, where they are missing.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::build_folder;

/// The error for a tool that is absent and could not be installed. Outside CI, it leaves a suite
/// out instead of failing it.
#[derive(Clone, Debug, PartialEq)]
pub struct Missing {
    pub tool: String,
    /// How to get it, as an instruction with no full stop.
    pub advice: String,
}

impl Missing {
    pub fn new(tool: impl Into<String>, advice: impl Into<String>) -> Self {
        Self {
            tool: tool.into(),
            advice: advice.into(),
        }
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} is missing: {}", self.tool, self.advice)
    }
}

fn works(probe: Cmd) -> bool {
    probe.quiet().ignore_stdout().ignore_stderr().run().is_ok()
}

/// Installs a Debian package unless `probe` succeeds.
pub fn debian<'a>(shell: &'a Shell, package: &str, probe: impl Fn() -> Cmd<'a>) -> Result<()> {
    if works(probe()) {
        return Ok(());
    }
    let missing = || {
        let advice = format!("run `sudo apt-get install {package}`, or your system's equivalent");
        Missing::new(package, advice)
    };
    // Otherwise sudo would ask for a password on a system that has no apt.
    ensure!(works(cmd!(shell, "apt-get --version")), missing());
    let is_root = cmd!(shell, "id -u")
        .quiet()
        .read()
        .is_ok_and(|id| id == "0");
    let launcher = if is_root { "env" } else { "sudo" };
    for action in [
        &["update"][..],
        &["install", "--yes", "--no-install-recommends", package],
    ] {
        // A package such as tzdata would otherwise ask a question that nobody sees.
        let apt = cmd!(
            shell,
            "{launcher} env DEBIAN_FRONTEND=noninteractive apt-get -qq {action...}"
        );
        // Standard output is kept for the task's own results.
        eprintln!("{}", apt.read().with_context(missing)?);
    }
    ensure!(works(probe()), missing());
    Ok(())
}

/// Installs a program whose Debian package has the same name.
pub fn program(shell: &Shell, name: &str) -> Result<()> {
    debian(shell, name, || cmd!(shell, "{name} --version"))
}

pub fn rust_component(shell: &Shell, subcommand: &str, component: &str) -> Result<()> {
    if !works(cmd!(shell, "cargo {subcommand} --version")) {
        let advice = format!("run `rustup component add {component}`, or install your system's");
        cmd!(shell, "rustup component add {component}")
            .run()
            .context(Missing::new(component, advice))?;
    }
    Ok(())
}

pub fn c_compiler(shell: &Shell) -> Result<()> {
    debian(shell, "gcc", || cmd!(shell, "cc --version"))
}

pub fn compilers(shell: &Shell) -> Result<()> {
    c_compiler(shell)?;
    debian(shell, "g++", || cmd!(shell, "c++ --version"))
}

pub fn clang(shell: &Shell) -> Result<()> {
    debian(shell, "clang", || cmd!(shell, "clang++ --version"))
}

/// The flags that find Eigen's headers, as system headers so that their warnings are not ours.
pub fn eigen(shell: &Shell) -> Result<Vec<String>> {
    compilers(shell)?;
    program(shell, "pkg-config")?;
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
        let missing = Missing::new(package, "check that `python3 -m pip` can reach PyPI");
        cmd!(shell, "python3 -m venv {home}")
            .run()
            .context(missing.clone())?;
        // Not bin/pip, which in a copied build folder would install into the original.
        cmd!(
            shell,
            "{home}/bin/python -m pip install --quiet --disable-pip-version-check {package}"
        )
        .run()
        .context(missing)?;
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
        ensure!(
            works(cmd!(shell, "micromamba --version")),
            Missing::new(
                "micromamba",
                "install it as https://mamba.readthedocs.io describes"
            )
        );
        let advice = "check that micromamba can reach conda-forge";
        shell.remove_path(&home)?;
        cmd!(shell, "micromamba create --yes --quiet --prefix {home} --override-channels --channel conda-forge {packages...}")
            .run()
            .context(Missing::new(packages.join(" with "), advice))?;
        shell.write_file(done, packages.join(" "))?;
    }
    Ok(home)
}

pub fn actionlint(shell: &Shell) -> Result<PathBuf> {
    Ok(conda(shell, "actionlint", &["actionlint"])?.join("bin/actionlint"))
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
    self::program(shell, "valgrind")?;
    Ok(cmd!(
        shell,
        "valgrind --quiet --error-exitcode=9 --leak-check=full {program}"
    ))
}
