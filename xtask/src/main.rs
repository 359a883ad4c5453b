//! The project's chores: `cargo xtask test`, `bench`, `play`, `dist`, `header` and `chart`.

mod bench;
mod c;
mod chart;
mod cpp;
mod crates;
mod cross;
mod csharp;
mod dist;
mod files;
mod godot;
mod header;
mod notices;
mod overhead;
mod platforms;
mod suites;
mod tools;
mod unity;
mod unreal;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Run the tests and lints, or the named suites. Installs the tools that they need
    Test {
        #[arg(value_enum)]
        suites: Vec<suites::Suite>,
    },
    /// Time the belief step, a whole frame, crowds, paths and baking
    Bench {
        /// Run only these
        #[arg(value_enum)]
        parts: Vec<bench::Part>,
        /// Print JSON instead of a table
        #[arg(long)]
        json: bool,
        /// Time the frame from C# instead, beside the C ABI's
        #[arg(long, conflicts_with_all = ["json", "parts"])]
        csharp: bool,
        /// Time the frame in Godot instead, beside the C ABI's, and the overlay
        #[arg(long, conflicts_with_all = ["json", "parts"])]
        godot: bool,
    },
    /// Build the Godot addon, and start one of its demos
    Play {
        #[arg(value_enum)]
        demo: godot::Demo,
    },
    /// Pack the C and C++ SDK and the Godot, Unity and Unreal packages into target/dist
    Dist(dist::Options),
    /// Generate include/hunch.h and the C# imports
    Header,
    /// Redraw the chart in docs/figures.md from its tables
    Chart,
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
    match Task::parse() {
        Task::Test { suites } => suites::run(&shell, &suites),
        Task::Bench { csharp, godot, .. } if csharp || godot => {
            overhead::run(&shell, csharp, godot)
        }
        Task::Bench { json, parts, .. } => bench::run(&shell, "bench", json, &parts),
        Task::Play { demo } => godot::play(&shell, demo),
        Task::Dist(options) => dist::run(&shell, &options),
        Task::Chart => chart::write(&shell),
        Task::Header => header::write(&shell).and_then(|()| csharp::write_imports(&shell)),
    }
}
