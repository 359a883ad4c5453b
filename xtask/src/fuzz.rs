//! Runs cargo-fuzz, with AddressSanitizer, on the readers in `fuzz/`.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{build_folder, tools};

const READERS: [&str; 12] = [
    "level",
    "save",
    "state",
    "recording",
    "graph",
    "map",
    "scene",
    "link",
    "navmesh",
    "obj",
    "gltf",
    "quake",
];
/// These print the progress of every bake, so their standard error is closed. The fuzzer's own reports still show.
const TALKATIVE: [&str; 3] = ["obj", "gltf", "quake"];

#[derive(clap::Args)]
pub struct Options {
    /// Fuzz only these
    #[arg(value_parser = READERS)]
    readers: Vec<String>,
    /// How long to fuzz each
    #[arg(long, default_value_t = 10)]
    minutes: u32,
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    tools::compilers(shell)?;
    let fuzzer = tools::from_crate(shell, "cargo-fuzz", "0.13.2")?;
    let work = shell.create_dir(build_folder(shell).join("fuzz"))?;
    let asked =
        |reader: &&str| options.readers.is_empty() || options.readers.iter().any(|it| it == reader);
    let seconds = (60 * options.minutes).to_string();
    for reader in READERS.into_iter().filter(asked) {
        let corpus = shell.create_dir(work.join("corpus").join(reader))?;
        let quiet = TALKATIVE.contains(&reader).then_some("-close_fd_mask=2");
        cmd!(shell, "{fuzzer} fuzz run reader --features libfuzzer --codegen-units 8 --target-dir {work} {corpus} -- {quiet...} -max_total_time={seconds} -timeout=30 -rss_limit_mb=2048 -print_final_stats=1 -artifact_prefix={work}/{reader}-")
            .env("HUNCH_READER", reader)
            .env("HUNCH_CORPUS", &corpus)
            // The sanitizer's flag is unstable.
            .env("RUSTC_BOOTSTRAP", "1")
            .env("CARGO_PROFILE_RELEASE_LTO", "off")
            .run()?;
    }
    Ok(())
}
