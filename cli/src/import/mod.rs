//! Reads the supported file formats, and turns them into levels.

mod edges;
mod geometry;
mod gltf;
mod obj;
mod passages;
mod quake;
mod recast;
mod scene;
mod units;

use std::fs::File;
use std::io::Read;
use std::panic::{self, UnwindSafe};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use hunch::{Bake, Builder, Level, LevelDef};
use hunch_tools::Map;
use hunch_tools::scene::Ground;
use hunch_tools::text::decode;

use crate::progress::Progress;
use geometry::{Geometry, Space, Up};
use scene::Scene;

/// The largest file that is read, in bytes.
const MAX_FILE_SIZE: u64 = 1 << 30;

/// How to make a level of a file.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// Metres between nodes [default: 1]
    #[arg(long, value_name = "METRES")]
    pub spacing: Option<f32>,
    /// Geometry: the most metres between nodes on open ground [default: 4]
    #[arg(long, value_name = "METRES")]
    open_spacing: Option<f32>,
    /// How far each node's view is worked out [default: 20]
    #[arg(long, value_name = "METRES")]
    pub sight_range: Option<f32>,
    /// Geometry: metres in one of its units, such as 0.01 for centimetres [default: 1, or 1/32 for Quake]
    #[arg(long)]
    scale: Option<f32>,
    /// Geometry: its up axis [default: y, or z for Quake]
    #[arg(long, value_enum, ignore_case = true)]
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

/// Runs a third-party parser, and turns a panic into an error without printing it. Those parsers
/// panic on some damaged files.
fn guarded<T>(parse: impl FnOnce() -> Result<T> + UnwindSafe) -> Result<T> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let outcome = panic::catch_unwind(parse);
    panic::set_hook(hook);
    outcome.unwrap_or_else(|_| bail!("it is damaged"))
}

/// The scene in a file, in metres with Y up, or `None` if its name says that it is something else.
pub fn scene(path: &Path, bytes: &[u8], settings: &Settings) -> Result<Option<Scene>> {
    type Reader = fn(&Path, &[u8]) -> Result<Scene>;
    let (reader, usual): (Reader, _) = match extension(path).as_str() {
        "obj" => (|_, bytes| obj::read(bytes).map(Scene::from), Space::HUNCH),
        "gltf" | "glb" => (
            |path, bytes| gltf::read(path, bytes).map(Scene::from),
            Space::HUNCH,
        ),
        "bsp" => (|_, bytes| quake::read(bytes), quake::SPACE),
        _ => return Ok(None),
    };
    let (scale, up) = (
        settings.scale.unwrap_or(usual.scale),
        settings.up.unwrap_or(usual.up),
    );
    ensure!(scale > 0.0, "--scale must be above 0, but is {scale}");
    let scene = guarded(|| reader(path, bytes))?;
    scene.convert(Space { scale, up }).map(Some)
}

/// A file that has been read and has passed the checks, with the slow work still to do.
pub struct Source<'a> {
    path: &'a Path,
    work: Work,
}

#[allow(clippy::large_enum_variant, reason = "there is one for each file")]
enum Work {
    None(Level),
    Sight(Bake),
    NavmeshAndSight(Scene, recast::Tiles, LevelDef),
}

impl<'a> Source<'a> {
    pub fn open(path: &'a Path, settings: &Settings) -> Result<Self> {
        let bytes = read(path).with_context(|| path.display().to_string())?;
        Self::new(path, &bytes, settings)
    }

    /// The same for a file whose bytes are to hand.
    pub fn new(path: &'a Path, bytes: &[u8], settings: &Settings) -> Result<Self> {
        let work = Work::new(path, bytes, settings).with_context(|| path.display().to_string())?;
        Ok(Self { path, work })
    }

    pub fn level(self) -> Result<Level> {
        (self.work.run()).with_context(|| self.path.display().to_string())
    }
}

impl Work {
    fn new(path: &Path, bytes: &[u8], settings: &Settings) -> Result<Self> {
        if bytes.starts_with(b"HUNCH") {
            ensure!(
                *settings == Settings::default(),
                "it is baked already, so no setting can change it; bake its source instead"
            );
            return Ok(Self::None(Level::from_bytes(bytes)?));
        }
        if extension(path) == "hunchscene" || hunch_tools::Scene::is_meant(bytes) {
            ensure!(
                *settings == Settings::default(),
                "it is a scene, whose guards and fixtures fit its level as it is, so no setting can change it"
            );
            return Ok(match hunch_tools::Scene::parse(bytes)?.ground {
                Ground::Grid(map) => Self::Sight(map.bake(&LevelDef::default())?),
                baked => Self::None(baked.level()?),
            });
        }
        let defaults = LevelDef::default();
        let def = LevelDef {
            spacing: settings.spacing.unwrap_or(defaults.spacing),
            sight_range: settings.sight_range.unwrap_or(defaults.sight_range),
            open_spacing: settings.open_spacing.unwrap_or(defaults.open_spacing),
            ..defaults
        };
        // A level of one cell has the def checked now, and not after the navmesh is built.
        Level::from_grid(&[1], 1, &def)?;
        if let Some(scene) = scene(path, bytes, settings)? {
            return Self::for_scene(scene, extension(path) == "bsp", settings, def);
        }
        let plain = Settings {
            spacing: settings.spacing,
            sight_range: settings.sight_range,
            ..Settings::default()
        };
        ensure!(
            *settings == plain,
            "--scale, --up, --navmesh, --open-spacing, --radius, --height and --climb are only for geometry: .obj, .gltf, .glb or .bsp"
        );
        Ok(Self::Sight(match extension(path).as_str() {
            "json" if settings.spacing.is_some() => bail!("--spacing is not for a waypoint graph"),
            "json" => Builder::from_json(&decode(bytes)?)?.bake(&def)?,
            "edges" => bail!("it has no coordinates, so only `hunch graph-arena` can play it"),
            _ => Map::parse(&decode(bytes)?)?.bake(&def)?,
        }))
    }

    fn for_scene(scene: Scene, is_quake: bool, settings: &Settings, def: LevelDef) -> Result<Self> {
        let usual_climb = if is_quake { quake::CLIMB } else { 0.9 };
        let climb = settings.walker.climb.unwrap_or(usual_climb);
        let def = LevelDef {
            step_height: climb,
            ..def
        };
        if let Some(path) = &settings.navmesh {
            let navmesh = || {
                let navmesh = self::scene(path, &read(path)?, settings)?
                    .context("a navmesh must be .obj, .gltf or .glb")?;
                units::check(&navmesh.solid, settings)?;
                anyhow::Ok(navmesh)
            };
            let navmesh = navmesh().with_context(|| path.display().to_string())?;
            return scene.bake(&navmesh.solid, &def).map(Self::Sight);
        }
        if !is_quake {
            units::check(&scene.solid, settings)?;
        }
        let tiles = recast::Tiles::new(&scene.solid, &settings.walker, climb)?;
        Ok(Self::NavmeshAndSight(scene, tiles, def))
    }

    fn run(self) -> Result<Level> {
        const NODES_PER_SLICE: u32 = 256;
        let mut bake = match self {
            Self::None(level) => return Ok(level),
            Self::Sight(bake) => bake,
            Self::NavmeshAndSight(scene, tiles, def) => {
                scene.bake(&tiles.navmesh(|place| scene.is_in_play(place))?, &def)?
            }
        };
        let progress = Progress::new("Working out sight", 100);
        while bake.progress() < 1.0 {
            progress.reach((100.0 * bake.advance(NODES_PER_SLICE)?) as usize);
        }
        Ok(bake.finish()?)
    }
}

/// Each node's neighbours in an `.edges` file.
pub fn edges(path: &Path) -> Result<Vec<Vec<usize>>> {
    edges::parse(&decode(&read(path)?)?)
}
