//! The project's chores: testing, benchmarking, packing and generating.

mod abi;
mod bench;
mod c;
mod chart;
mod cpp;
mod crates;
mod cross;
mod csharp;
mod dist;
mod engine_check;
mod files;
mod frozen;
mod fuzz;
mod generate;
mod godot;
mod manual;
mod needs;
mod notices;
mod overhead;
mod platforms;
mod suites;
mod tools;
mod unity;
mod unreal;
mod web;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Parser, ValueEnum};
use xshell::Shell;

use generate::Action;

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the tests and lints, or the named suites. Installs the tools that they need, and outside CI leaves out a suite whose tools cannot be had
    Test {
        #[arg(value_enum)]
        suites: Vec<suites::Suite>,
    },
    /// Time the belief step, a whole frame, crowds, paths, baking and each call in play
    Bench {
        #[command(flatten)]
        options: bench::Options,
        /// Time the frame from C# instead, beside the C ABI's
        #[arg(long, conflicts_with_all = ["parts", "json"])]
        csharp: bool,
        /// Time the frame in Godot instead, beside the C ABI's, and the overlay
        #[arg(long, conflicts_with_all = ["parts", "json"])]
        godot: bool,
        /// Time the frame from JavaScript in Node instead, beside the C ABI's
        #[arg(long, conflicts_with_all = ["parts", "json"])]
        js: bool,
    },
    /// Fuzz the readers of files and links, and the importers of geometry
    Fuzz(fuzz::Options),
    /// Play a long game, and print its memory and its catches hour by hour
    Soak {
        #[arg(long, default_value_t = 24)]
        hours: u32,
    },
    /// Run the misuse test on more sequences of calls
    Misuse {
        #[arg(long, default_value = "0..5000", value_name = "FIRST..END")]
        seeds: String,
    },
    /// Play seeded games on generated levels, and check the rules that guards must always keep
    Playtest(suites::Playtest),
    /// Serve the playground, or build the Godot addon and start one of its demos
    Play {
        #[arg(value_enum)]
        demo: Demo,
    },
    /// Have the heist's careful and careless bots play it, and print how often each wins
    Odds {
        #[arg(long, default_value = "1001..1061", value_name = "FIRST..END")]
        seeds: String,
    },
    /// Pack the C and C++ SDK, the Godot, Unity, Unreal and JavaScript packages and the playground into target/dist
    Dist(dist::Options),
    /// Commit a packed Unity package to the branch `upm`, from which Unity installs it by a Git URL
    Upm {
        /// The .tgz that `dist` wrote
        archive: PathBuf,
    },
    /// Generate include/hunch.h, the wrappers' calls, enums and settings, and the engines' references, and add what is new to tests/abi.txt
    Header,
    /// Write the state hash that this build gives to tests/hunt.hash, after a change to what is saved
    Pin,
    /// Redraw the chart in docs/figures.md from its tables
    Chart,
    /// Redraw docs/hunt.gif and rewrite the output that docs/replay.md quotes, after a change of behaviour
    Quotes,
}

#[derive(Clone, Copy, ValueEnum)]
enum Demo {
    /// Play, edit, tune and replay in a browser
    Web,
    /// Steal three treasures from a guarded house, in 3D
    Heist,
    /// Hide from guards who never give up, and watch their belief, in 2D
    HideAndSeek,
}

/// Where cargo builds, and so where everything else is built too.
fn build_folder(shell: &Shell) -> PathBuf {
    shell
        .current_dir()
        .join(shell.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    if let Some(data) = shell.var_os("HUNCH_DATA") {
        // Tests run in their own package's folder.
        shell.set_var("HUNCH_DATA", std::path::absolute(data)?);
    }
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(""));
    if let Some(paths) = shell.var_os("LD_LIBRARY_PATH") {
        // Cargo adds its own folders, whose libhunch.so would be loaded in place of the one tested.
        let own = build_folder(&shell);
        let others = std::env::split_paths(&paths).filter(|path| !path.starts_with(&own));
        shell.set_var("LD_LIBRARY_PATH", std::env::join_paths(others)?);
    }
    match Task::parse() {
        Task::Test { suites } => suites::run(&shell, &suites),
        Task::Bench {
            options,
            csharp,
            godot,
            js,
        } if csharp || godot || js => overhead::run(&shell, options, [csharp, godot, js]),
        Task::Bench { options, .. } => bench::run(&shell, "bench", &options),
        Task::Fuzz(options) => fuzz::run(&shell, &options),
        Task::Soak { hours } => {
            shell.set_var("HUNCH_HOURS", hours.to_string());
            suites::run(&shell, &[suites::Suite::Memory])
        }
        Task::Misuse { seeds } => {
            shell.set_var("HUNCH_SEEDS", seeds);
            suites::run(&shell, &[suites::Suite::Misuse])
        }
        Task::Playtest(options) => options.run(&shell),
        Task::Play { demo } => match demo {
            Demo::Web => web::playground::play(&shell),
            Demo::Heist => godot::play(&shell, "heist"),
            Demo::HideAndSeek => godot::play(&shell, "hide_and_seek"),
        },
        Task::Odds { seeds } => godot::odds(&shell, &seeds),
        Task::Dist(options) => dist::run(&shell, &options),
        Task::Upm { archive } => unity::upm::commit(&shell, &std::path::absolute(archive)?),
        Task::Pin => suites::pin_hash(&shell),
        Task::Chart => generate::chart(&shell, Action::Write),
        Task::Quotes => manual::requote(&shell),
        Task::Header => generate::header(&shell, Action::Write),
    }
}
