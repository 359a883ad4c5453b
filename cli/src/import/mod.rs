//! Reads the supported file formats, and turns them into levels.

mod bsp;
mod edges;
mod geometry;
mod gltf;
mod lines;
mod map;
mod obj;
mod recast;

use std::fs::File;
use std::io::Read;
use std::panic::{self, UnwindSafe};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use hunch::{Bake, Builder, Level, LevelDef};

use crate::progress::Progress;
use geometry::{Geometry, Up};
pub use map::Map;

/// The largest file that is read, in bytes.
const MAX_FILE_SIZE: u64 = 1 << 30;

/// How to make a level of a file.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// Metres between nodes [default: 1]
    #[arg(long, value_name = "METRES")]
    spacing: Option<f32>,
    /// How far each node's view is worked out [default: 20]
    #[arg(long, value_name = "METRES")]
    sight_range: Option<f32>,
    /// Geometry: metres in one of its units [default: 1, or 1/32 for Quake]
    #[arg(long)]
    scale: Option<f32>,
    /// Geometry: its up axis [default: y, or z for Quake]
    #[arg(long, value_enum)]
    up: Option<Up>,
    /// Geometry: a ready-made navmesh (OBJ or glTF), in place of one baked with Recast
    #[arg(long, value_name = "FILE", conflicts_with_all = ["radius", "height"])]
    navmesh: Option<PathBuf>,
    #[command(flatten)]
    walker: recast::Walker,
}

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    let mut size = file.metadata()?.len();
    // A pipe or a device reports a size of 0, so the read itself is limited too.
    if size <= MAX_FILE_SIZE {
        size = file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)? as u64;
    }
    ensure!(
        size <= MAX_FILE_SIZE,
        "it has more than the limit of {MAX_FILE_SIZE} bytes"
    );
    Ok(bytes)
}

fn text(bytes: &[u8]) -> Result<&str> {
    std::str::from_utf8(bytes).context("it is not UTF-8 text")
}

/// Runs a third-party parser, and turns a panic into an error without printing it. Those parsers
/// panic on some damaged files.
fn guarded<T>(parse: impl FnOnce() -> Result<T> + UnwindSafe) -> Result<T> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let outcome = panic::catch_unwind(parse);
    panic::set_hook(hook);
    outcome.unwrap_or_else(|_| bail!("it is damaged"))
}

/// The geometry in a file, in metres with Y up, or `None` if its name says that it is something
/// else.
fn geometry(path: &Path, bytes: &[u8], settings: &Settings) -> Result<Option<Geometry>> {
    type Reader = fn(&Path, &[u8]) -> Result<Geometry>;
    let (reader, scale, up): (Reader, _, _) = match extension(path).as_str() {
        // Names and comments are not read, so their encoding does not matter.
        "obj" => (
            |_, bytes| obj::read(&String::from_utf8_lossy(bytes)),
            1.0,
            Up::Y,
        ),
        "gltf" | "glb" => (gltf::read, 1.0, Up::Y),
        "bsp" => (|_, bytes| bsp::read(bytes), bsp::METRES_PER_UNIT, Up::Z),
        _ => return Ok(None),
    };
    guarded(|| reader(path, bytes))?
        .convert(settings.scale.unwrap_or(scale), settings.up.unwrap_or(up))
        .map(Some)
}

fn begin(path: &Path, bytes: &[u8], settings: &Settings) -> Result<Bake> {
    let defaults = LevelDef::default();
    let (spacing, sight_range) = (
        settings.spacing.unwrap_or(defaults.spacing),
        settings.sight_range.unwrap_or(defaults.sight_range),
    );
    let def = LevelDef {
        spacing,
        sight_range,
        ..defaults
    };
    let Some(solid) = geometry(path, bytes, settings)? else {
        let plain = Settings {
            spacing: settings.spacing,
            sight_range: settings.sight_range,
            ..Settings::default()
        };
        ensure!(
            *settings == plain,
            "--scale, --up, --navmesh, --radius, --height and --climb are only for geometry: .obj, .gltf, .glb or .bsp"
        );
        return match extension(path).as_str() {
            "json" if settings.spacing.is_some() => bail!("--spacing is not for a waypoint graph"),
            "json" => Ok(Builder::from_json(text(bytes)?)?.bake(&def)?),
            "edges" => bail!("it has no coordinates, so only `hunch graph-arena` can play it"),
            _ => Map::parse(text(bytes)?)?.bake(&def),
        };
    };
    let climb = settings
        .walker
        .climb
        .unwrap_or(if extension(path) == "bsp" {
            bsp::CLIMB
        } else {
            0.9
        });
    let navmesh = match &settings.navmesh {
        None => recast::navmesh(&solid, &settings.walker, climb)?,
        Some(path) => {
            let navmesh = || {
                geometry(path, &read(path)?, settings)?
                    .context("a navmesh must be .obj, .gltf or .glb")
            };
            navmesh().with_context(|| path.display().to_string())?
        }
    };
    let def = LevelDef {
        step_height: climb,
        ..def
    };
    Ok(Bake::from_navmesh(
        &navmesh.mesh(),
        &[],
        &solid.mesh(),
        &def,
    )?)
}

/// Each node's neighbours in an `.edges` file.
pub fn edges(path: &Path) -> Result<Vec<Vec<usize>>> {
    edges::parse(text(&read(path)?)?)
}

/// Loads a baked level, or bakes anything else.
pub fn level(path: &Path, settings: &Settings) -> Result<Level> {
    const NODES_PER_SLICE: u32 = 256;
    let level = || {
        let bytes = read(path)?;
        if bytes.starts_with(b"HUNCH") {
            ensure!(
                *settings == Settings::default(),
                "it is baked already, so no setting can change it; bake its source instead"
            );
            return Ok(Level::from_bytes(&bytes)?);
        }
        let mut bake = begin(path, &bytes, settings)?;
        let progress = Progress::new("Working out sight", 100);
        while bake.progress() < 1.0 {
            progress.reach((100.0 * bake.advance(NODES_PER_SLICE)?) as usize);
        }
        anyhow::Ok(bake.finish()?)
    };
    level().with_context(|| path.display().to_string())
}
