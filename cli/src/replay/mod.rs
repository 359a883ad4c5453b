//! Plays a recording again, tells why the guards did what they did, and draws it.

pub mod film;
mod picture;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use hunch_tools::replay::Viewing;
use serde_json::json;

/// Plays a game's recording again, says why each guard did what it did, and draws it as an
/// animated GIF
#[derive(clap::Args)]
pub struct Options {
    /// A recording, from a game or from `hunt --record`
    file: PathBuf,
    /// Where to write the GIF
    #[arg(long, default_value = "replay.gif", value_name = "FILE")]
    out: PathBuf,
    /// Tell only of this guard, by its number in the picture
    #[arg(long, value_name = "N")]
    guard: Option<usize>,
    /// Leave out what comes before this time on the world's clock
    #[arg(long, default_value_t = 0.0, value_name = "SECONDS")]
    from: f64,
    /// Leave out what comes after this time
    #[arg(long, value_name = "SECONDS")]
    to: Option<f64>,
    /// Print JSON instead of the story
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options) -> Result<String> {
    let window = options.from..=options.to.unwrap_or(f64::INFINITY);
    crate::output::check(&options.out)?;
    let watch = || Viewing::new(&crate::import::read(&options.file)?, window, film::SAMPLING);
    let mut viewing = watch().with_context(|| options.file.display().to_string())?;
    let (start, end, story) = (viewing.start, viewing.end, &mut viewing.story);
    if let Some(guard) = options.guard {
        let count = story.guard_count();
        ensure!(
            (1..=count).contains(&guard),
            "there is no guard {guard}: the recording has {count}"
        );
        story.keep_only(guard);
    }
    crate::output::write(&options.out, &film::encode(&viewing)?)?;

    if options.json {
        let report = json!({
            "from_seconds": start,
            "to_seconds": end,
            "release": viewing.release,
            "bit_for_bit": viewing.strayed_at.is_none() && viewing.panic.is_none(),
            "strayed_at_seconds": viewing.strayed_at,
            "panic": viewing.panic,
            "story": viewing.story.json(),
        });
        return Ok(format!("{report:#}"));
    }
    Ok(format!(
        "{}\n\n{}\nDrawn in {}",
        viewing.story.text(),
        viewing.verdict(),
        options.out.display()
    ))
}
