//! Checks a level with its guards, and reports what it finds as text, as JSON and as a page.

mod film;
mod map;
mod page;
mod text;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glam::Vec3;
use hunch::{Level, Stance, World, WorldDef};
use hunch_check::{MAX_GAMES, MAX_GUARDS, MAX_SECONDS};
use hunch_tools::Scene;

use crate::progress::Progress;
use crate::{import, output};

/// How many guards a bare level is given.
const USUAL_GUARDS: u32 = 4;

/// Finds where a level is watched, its safest route, the odds of getting away and its mistakes
#[derive(clap::Args)]
pub struct Options {
    /// A scene from the playground, a baked level, or anything else that `bake` takes
    level: PathBuf,
    /// Take the guards, the fixtures and the player's start from this saved world
    #[arg(long, value_name = "FILE")]
    world: Option<PathBuf>,
    /// Put this many guards on free patrol instead [default for a level that has none: 4]
    #[arg(long, value_name = "N", conflicts_with = "world", value_parser = clap::value_parser!(u32).range(1..=MAX_GUARDS as i64))]
    guards: Option<u32>,
    /// Places those guards, and picks where the player is seen
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// Where the player begins, in metres with Y up [default: where it is in the scene or the world]
    #[arg(long, value_name = "X,Y,Z", value_parser = place, allow_hyphen_values = true)]
    start: Option<Vec3>,
    /// How long to watch the guards for, which is also how long a route may take
    #[arg(long, default_value_t = hunch_check::Options::default().seconds, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SECONDS)))]
    seconds: u32,
    /// How many games of getting away to play for each preset [default: by the level's rooms and guards]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_GAMES as i64))]
    games: Option<u32>,
    /// Write the whole report here, as one HTML page
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Fail if there is a mistake, or a prize with no unseen route
    #[arg(long)]
    strict: bool,
    /// Print JSON instead of the summary
    #[arg(long)]
    json: bool,
}

fn place(text: &str) -> Result<Vec3> {
    let numbers: Vec<f32> =
        (text.split(',').map(|it| it.trim().parse())).collect::<Result<_, _>>()?;
    let numbers: Option<[f32; 3]> = numbers.try_into().ok();
    Ok(numbers
        .context("it must be three numbers, such as 4,0,-2.5")?
        .into())
}

fn restore(level: Arc<Level>, path: &Path) -> Result<World> {
    let mut world = World::new(level, &WorldDef::default())?;
    world.restore(&import::read(path)?)?;
    Ok(world)
}

fn load(options: &Options) -> Result<World> {
    let path = &options.level;
    // The file is read only once, because it may be a pipe.
    let bytes = import::read(path).with_context(|| path.display().to_string())?;
    let level = Arc::new(import::Source::new(path, &bytes, &import::Settings::default())?.level()?);
    if let Some(save) = &options.world {
        return restore(level, save).with_context(|| save.display().to_string());
    }
    if options.guards.is_none() && Scene::is_meant(&bytes) {
        let scene = Scene::parse(&bytes)?;
        let (mut world, ids) = scene.world(level)?;
        world.set_target_pose(ids.player, scene.start, Stance::Standing)?;
        return Ok(world);
    }
    let count = options.guards.unwrap_or(USUAL_GUARDS);
    hunch_check::place_guards(level, count as usize, options.seed)
}

pub fn run(options: &Options) -> Result<String> {
    options.out.as_deref().map_or(Ok(()), output::check)?;
    let world = load(options)?;
    ensure!(
        options.start.is_some() || world.inspect().targets().any(|it| it.1.is_some()),
        "the saved world does not say where the player is, so give --start"
    );
    let wanted = hunch_check::Options {
        start: options.start,
        seconds: options.seconds,
        games: options.games.map(|games| games as usize),
        seed: options.seed,
    };
    let progress = Progress::new("Checking", 100);
    let report = hunch_check::check(&world, &wanted, &|share| {
        progress.reach((100.0 * share) as usize)
    })?;
    drop(progress);

    let mut summary = text::summary(&report);
    if let Some(path) = &options.out {
        let title = options
            .level
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        output::write(path, page::page(&title, &world, &report).as_bytes())?;
        summary += &format!("\n\nWrote {}", path.display());
    }
    let printed = match options.json {
        true => serde_json::to_string(&report)?,
        false => summary,
    };
    if options.strict && !report.is_sound() {
        output::print(&printed)?;
        bail!("the level has {}", text::faults(&report));
    }
    Ok(printed)
}
