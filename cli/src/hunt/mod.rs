//! Plays one hunt as a game would, tells what the guards did, and draws it.

mod play;

use std::path::PathBuf;

use anyhow::Result;
use hunch_tools::Map;
use hunch_tools::replay::Viewing;
use serde_json::json;

use crate::arena::board::Board;
use crate::arena::target::Script;
use crate::import;
use crate::output;
use crate::preset::Preset;
use crate::replay::film;

const BUILT_IN_LEVEL: &str = include_str!("../../../levels/manor.txt");

/// Plays a hunt, prints what the guards did, and draws it as an animated GIF
#[derive(clap::Args)]
pub struct Options {
    /// A baked level, a scene, a Moving AI .map file, or a text map with # for wall and . for floor
    /// [default: a built-in manor]
    level: Option<PathBuf>,
    /// Picks the start
    #[arg(long, default_value_t = 13, value_name = "N")]
    seed: u64,
    /// Where to write the GIF
    #[arg(long, default_value = "hunt.gif", value_name = "FILE")]
    out: PathBuf,
    /// Also write the hunt's recording, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// How the intruder behaves once spotted
    #[arg(long, value_enum, default_value = "hider")]
    target: Script,
    /// How many guards hunt it
    #[arg(long, default_value_t = 3, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=64))]
    guards: u32,
    /// How hard they are to get away from
    #[arg(long, value_enum, default_value = "normal")]
    preset: Preset,
    /// Print JSON instead of the story
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<String> {
    output::check(&options.out)?;
    options.record.as_deref().map_or(Ok(()), output::check)?;
    let board = Board::new(match &options.level {
        Some(path) => import::Source::open(path, &import::Settings::default())?.level()?,
        None => Map::parse(BUILT_IN_LEVEL)?
            .bake(&Default::default())?
            .finish()?,
    });
    let outcome = play::play(&board, options)?;
    let mut viewing = Viewing::new(&outcome.recording, 0.0..=f64::INFINITY, film::SAMPLING)?;
    for (seconds, text) in outcome.remarks {
        viewing.story.remark(seconds, text);
    }
    output::write(&options.out, &film::encode(&viewing)?)?;
    if let Some(path) = &options.record {
        output::write(path, &outcome.recording)?;
    }

    let (nodes, story) = (board.level.node_count(), viewing.story);
    if options.json {
        let report = json!({ "nodes": nodes, "found_after_seconds": outcome.found_after, "seed": options.seed, "story": story.json() });
        return Ok(format!("{report:#}"));
    }
    Ok(format!(
        "{nodes} nodes. {}\n\nDrawn in {}",
        story.text(),
        options.out.display()
    ))
}
