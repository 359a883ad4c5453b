//! Builds the Eigen yardstick, and runs the benchmark beside it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::c::WARNINGS;
use crate::{build_folder, tools};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Part {
    /// One hop of the belief, beside Eigen
    Hop,
    /// A whole frame, hunting and calm
    Frame,
    /// The same game on each generated level
    Games,
    /// More nodes, more guards and more threads
    Scale,
    /// A*, beside the pathfinding crate
    Paths,
    /// Baking, loading and noises
    Bake,
    /// The worst of each call in play, on generated levels
    Calls,
}

#[derive(Default, clap::Args)]
pub struct Options {
    /// Run only these
    #[arg(value_enum)]
    pub parts: Vec<Part>,
    /// The levels for `games` and `calls`: names such as mesh-out-10k, or the groups tiny, small, large and
    /// far [default: small,large]
    #[arg(long, value_name = "NAME,...")]
    pub levels: Option<String>,
    /// In `games` and through the wrappers, time only the work whose name holds one of these words, such as
    /// rays or "mean frame"
    #[arg(long, value_name = "WORD,...")]
    pub only: Option<String>,
    /// Print JSON instead of a table
    #[arg(long)]
    pub json: bool,
}

/// Gives Eigen the instruction set that Hunch will choose on this CPU.
fn instruction_set() -> Option<&'static str> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        return Some("-march=x86-64-v3");
    }
    None
}

pub fn run(shell: &Shell, profile: &str, options: &Options) -> Result<()> {
    Ok(command(shell, profile, options)?.run()?)
}

/// Whether this run has left the tiny levels' files.
static HAS_TINY_GAMES: AtomicBool = AtomicBool::new(false);

/// Runs some parts, or with none all, on the tiny levels. Their times mean nothing in this profile,
/// whose dependencies are already built.
pub fn test(shell: &Shell, parts: &[Part]) -> Result<()> {
    let options = Options {
        parts: parts.into(),
        levels: Some("tiny".into()),
        ..Default::default()
    };
    run(shell, "test", &options)?;
    HAS_TINY_GAMES.store(true, Ordering::Relaxed);
    Ok(())
}

/// Where the benchmark leaves a level's files for the wrappers, under Cargo's CARGO_TARGET_TMPDIR.
pub fn game_folder(shell: &Shell, level: &str) -> PathBuf {
    build_folder(shell).join("tmp").join(level)
}

/// The folders on which a wrapper's suite runs its benchmark, for the hashes to be checked. They are
/// made only once in a run, because the library may have to be built again for that.
pub fn tiny_games(shell: &Shell) -> Result<[PathBuf; 3]> {
    if !HAS_TINY_GAMES.load(Ordering::Relaxed) {
        test(shell, &[Part::Games])?;
    }
    Ok(["grid-in-1k", "mesh-out-1k", "graph-in-1k"].map(|level| game_folder(shell, level)))
}

pub fn command<'a>(shell: &'a Shell, profile: &str, options: &Options) -> Result<Cmd<'a>> {
    let (includes, instructions) = (tools::eigen(shell)?, instruction_set());
    let eigen = shell
        .create_dir(build_folder(shell).join("bench"))?
        .join("eigen");
    cmd!(shell, "c++ -std=c++17 -O3 -DNDEBUG {instructions...} {WARNINGS...} {includes...} benches/eigen.cpp -o {eigen}").run()?;
    let json = options.json.then_some("--json");
    let levels = options.levels.as_ref().map(|it| format!("--levels={it}"));
    let only = options.only.as_ref().map(|it| format!("--only={it}"));
    let parts = options
        .parts
        .iter()
        .map(|part| format!("{part:?}").to_lowercase());
    let bench = cmd!(
        shell,
        "cargo bench --quiet --locked --profile {profile} --package hunch-ai --features internals --bench speed -- {json...} {levels...} {only...} {parts...}"
    );
    Ok(bench.env("HUNCH_EIGEN", eigen))
}

/// The time that some work takes through one interface.
pub struct Timing {
    pub interface: String,
    pub work: String,
    pub ms: f64,
}

impl Timing {
    /// Reads the lines `TIME|ms|work` that a wrapper's benchmark prints. A fourth field is added to
    /// the interface's name.
    pub fn read(interface: &str, output: &str) -> Result<Vec<Self>> {
        let lines = output.lines().filter_map(|it| it.strip_prefix("TIME|"));
        let timings = lines.map(|line| {
            let mut fields = line.split('|');
            let mut field = || fields.next().unwrap_or_default();
            Ok(Self {
                ms: field().parse()?,
                work: field().into(),
                interface: format!("{interface} {}", field()).trim_end().into(),
            })
        });
        timings.collect()
    }
}
