//! The test suites.

use std::time::Instant;

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::{bench, c, godot, header, tools};

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Suite {
    /// rustfmt, clippy and rustdoc, with warnings denied
    Lint,
    /// include/hunch.h matches the source
    Header,
    /// The library: levels, paths, belief and search
    Core,
    /// The scenes that guards must get right
    Scenes,
    /// The C ABI, from C99 and C++17
    C,
    /// The command line, and the arena's results
    Cli,
    /// The Godot addon and its demos, in real Godot
    Godot,
    /// The benchmark builds, and agrees with Eigen
    Bench,
}

impl Suite {
    fn run(self, shell: &Shell) -> Result<()> {
        match self {
            Self::Lint => {
                tools::rust_component(shell, "fmt", "rustfmt")?;
                tools::rust_component(shell, "clippy", "clippy")?;
                cmd!(shell, "cargo fmt --all --check").run()?;
                cmd!(
                    shell,
                    "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings"
                )
                .run()?;
                cmd!(shell, "cargo doc --locked --package hunch-ai --no-deps")
                    .env("RUSTDOCFLAGS", "-D warnings")
                    .run()?;
            }
            Self::Header => header::check(shell)?,
            Self::Core => {
                cmd!(
                    shell,
                    "cargo test --locked --package hunch-ai --lib --test core --test allocation"
                )
                .run()?;
                cmd!(shell, "cargo test --locked --package hunch-ai --doc").run()?;
            }
            Self::Scenes => cmd!(
                shell,
                "cargo test --locked --package hunch-ai --test scenes"
            )
            .run()?,
            Self::C => c::test(shell)?,
            Self::Cli => cmd!(shell, "cargo test --locked --package hunch-cli").run()?,
            Self::Godot => godot::test(shell)?,
            Self::Bench => bench::run(shell, false)?,
        }
        Ok(())
    }
}

pub fn run(shell: &Shell, suites: &[Suite]) -> Result<()> {
    let suites = if suites.is_empty() {
        Suite::value_variants()
    } else {
        suites
    };
    for suite in suites {
        let start = Instant::now();
        suite
            .run(shell)
            .with_context(|| format!("the {suite:?} suite failed"))?;
        println!(
            "The {suite:?} suite passed in {:.0} s.\n",
            start.elapsed().as_secs_f32()
        );
    }
    if shell.var_os("HUNCH_DATA").is_none() {
        println!(
            "HUNCH_DATA is not set, so the checks on other people's levels were left out: see docs/testing.md."
        );
    }
    println!("{} passed, 0 failed", suites.len());
    Ok(())
}
