//! The test suites.

use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Args, Parser, ValueEnum};
use xshell::{Shell, cmd};

use crate::generate::{self, Action};
use crate::needs::{self, LeftOut};
use crate::{Task, bench, c, cpp, crates, cross, csharp, godot, manual, tools, unity, unreal, web};

/// The suites, in the order in which they run. Cargo keeps one build of the library, and redoes it
/// when its features or its dependencies' change, so suites that can share a build are neighbours:
/// `Core` to `Bench`, `Cli` and `Manual`, and `Readers` and `Godot`.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Suite {
    /// rustfmt, clippy and rustdoc, with warnings denied
    Lint,
    /// actionlint, on the release workflows
    Workflows,
    /// include/hunch.h and all other generated code match the source, and keep the promises of tests/abi.txt
    Header,
    /// The library: levels, paths, belief, search, its structure, and the samples of each format
    Core,
    /// The scenes that guards must get right
    Scenes,
    /// A few seeded games keep the playtest's rules, and each rule catches a planted fault
    Playtest,
    /// Frames allocate nothing, long play is steady, and input past a limit is refused in little memory
    Memory,
    /// Random sequences of every C call, with bad arguments
    Misuse,
    /// The benchmark builds, and agrees with Eigen. It leaves the files for the wrappers' benchmarks
    Bench,
    /// The C ABI, from C99 and C++17: under Valgrind, from threads, and loaded a thousand times
    C,
    /// The C++ wrapper, through the installed CMake and pkg-config packages
    Cpp,
    /// The C# layer, on Mono, Mono with full AOT, and .NET 8
    Csharp,
    /// The Unity package compiles, and its files are in order
    Unity,
    /// The Unreal plugin's engine-free parts, and its files
    Unreal,
    /// The JavaScript package, installed from its tarball, in Node and in Chromium, and the playground in Chromium
    Web,
    /// The command line, what it shares with the playground, the level checker and the arena's results
    Cli,
    /// The manual's commands, links and limits
    Manual,
    /// Seeded edits to a sample of each file and of geometry
    Readers,
    /// The Godot addon and its demos, in real Godot
    Godot,
    /// The same hunt on Windows under Wine, on Arm under qemu, on old and new x86, and by Emscripten. Only if
    /// named
    Cross,
    /// The crates work from their packages and from git, outside the checkout. Only if named
    Crates,
}

/// Runs some of the library's tests. All have the same features, so that they and the benchmark
/// share one build.
fn library(shell: &Shell, tests: &[&str]) -> Result<()> {
    Ok(cmd!(
        shell,
        "cargo test --locked --package hunch-ai --features internals {tests...}"
    )
    .run()?)
}

/// Has the test of the shared hunt write its hash, rather than compare it.
pub fn pin_hash(shell: &Shell) -> Result<()> {
    let _pinning = shell.push_env("HUNCH_PIN", "1");
    library(shell, &["--test=core", "gives_the_pinned_hash"])
}

#[derive(Args)]
pub struct Playtest {
    /// The games to play, or one seed. The default is a little over 200 hours of play
    #[arg(long, default_value = "0..2700", value_name = "FIRST..END")]
    seeds: String,
    /// Judge only this rule
    #[arg(long)]
    rule: Option<String>,
    /// Print and draw the seconds before each game's first failure
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, default_missing_value = "6")]
    trace: Option<f32>,
    /// Trace up to this time instead
    #[arg(long, value_name = "SECONDS", requires = "trace")]
    at: Option<f32>,
}

impl Playtest {
    pub fn run(self, shell: &Shell) -> Result<()> {
        for (name, value) in [
            ("HUNCH_SEEDS", Some(self.seeds)),
            ("HUNCH_RULE", self.rule),
            ("HUNCH_TRACE", self.trace.map(|seconds| seconds.to_string())),
            ("HUNCH_AT", self.at.map(|seconds| seconds.to_string())),
        ] {
            if let Some(value) = value {
                shell.set_var(name, value);
            }
        }
        let test = "guards_keep_every_rule";
        library(
            shell,
            &["--test=playtest", "--", "--nocapture", "--quiet", test],
        )
    }
}

impl Suite {
    fn run(self, shell: &Shell) -> Result<()> {
        match self {
            Self::Lint => {
                cmd!(shell, "cargo fmt --all --check").run()?;
                cmd!(
                    shell,
                    "cargo clippy --locked --workspace --all-targets --all-features -- -D warnings"
                )
                .run()?;
                // The Godot extension again, as games have it.
                cmd!(
                    shell,
                    "cargo clippy --locked --workspace --all-targets --features hunch-ai/internals -- -D warnings"
                )
                .run()?;
                cmd!(shell, "cargo doc --locked --package hunch-ai --no-deps")
                    .env("RUSTDOCFLAGS", "-D warnings")
                    .run()?;
            }
            Self::Workflows => {
                let (actionlint, files) = (
                    tools::actionlint(shell)?,
                    shell.read_dir(".github/workflows")?,
                );
                cmd!(shell, "{actionlint} {files...}").run()?;
            }
            Self::Header => {
                generate::header(shell, Action::Check)?;
                generate::chart(shell, Action::Check)?;
                cmd!(shell, "cargo test --locked --profile dev --package xtask").run()?;
            }
            Self::Core => {
                library(shell, &["--lib", "--test=core", "--test=formats"])?;
                library(shell, &["--doc"])?;
            }
            Self::Scenes => library(shell, &["--test=scenes"])?,
            Self::Playtest => library(shell, &["--test=playtest"])?,
            Self::Memory => library(shell, &["--test=memory", "--", "--show-output"])?,
            Self::Misuse => library(shell, &["--test=misuse"])?,
            Self::Readers => cmd!(
                shell,
                "cargo test --locked --package hunch-fuzz --test readers"
            )
            .run()?,
            Self::Manual => manual::test(shell, |words| Task::try_parse_from(words).is_ok())?,
            Self::C => c::test(shell)?,
            Self::Cpp => cpp::test(shell)?,
            Self::Csharp => csharp::test(shell)?,
            Self::Unity => unity::test(shell)?,
            Self::Unreal => unreal::test(shell)?,
            Self::Web => web::test(shell)?,
            Self::Cli => cmd!(
                shell,
                "cargo test --locked --package hunch-cli --package hunch-tools --package hunch-check"
            )
            .run()?,
            Self::Godot => godot::test(shell)?,
            Self::Cross => cross::test(shell)?,
            Self::Crates => crates::test(shell)?,
            Self::Bench => bench::test(shell, &[])?,
        }
        Ok(())
    }
}

pub fn run(shell: &Shell, suites: &[Suite]) -> Result<()> {
    let suites = if suites.is_empty() {
        // The last two would take as long as all the others.
        &Suite::value_variants()[..Suite::Cross as usize]
    } else {
        suites
    };
    let mut left_out = LeftOut::new(shell.var("CI").ok().as_deref());
    let mut passed = 0;
    for &suite in suites {
        let mut errors = needs::install(shell, suite);
        let start = Instant::now();
        if errors.is_empty() {
            errors.extend(suite.run(shell).err());
        }
        if errors.is_empty() {
            let seconds = start.elapsed().as_secs_f32();
            println!("The {suite:?} suite passed in {seconds:.0} s.\n");
            passed += 1;
            continue;
        }
        for error in errors {
            left_out
                .excuse(suite, error)
                .with_context(|| format!("the {suite:?} suite failed"))?;
        }
        println!("The {suite:?} suite was left out, because a tool is missing.\n");
    }
    if shell.var_os("HUNCH_DATA").is_none() {
        println!(
            "HUNCH_DATA is not set, so the checks on other people's levels were left out: see docs/testing.md."
        );
    }
    print!("{left_out}");
    match suites.len() - passed {
        0 => println!("{passed} passed, 0 failed"),
        count => println!("{passed} passed, 0 failed, {count} left out"),
    }
    Ok(())
}
