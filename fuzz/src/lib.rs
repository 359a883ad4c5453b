//! The fuzz targets: each reader of files and geometry, with valid samples and a way to mutate
//! them.
//!
//! Binary inputs come without their headers. The header is added here, so that the checksum is
//! always right and the input reaches the parser.

pub mod edits;
#[cfg(feature = "libfuzzer")]
mod geometry;
mod navmesh;
mod play;
pub mod samples;

/// The command line's reader of graphs, included by path because the rest of that crate is slow to
/// build.
#[path = "../../cli/src/import/edges.rs"]
mod edges;

use fastrand::Rng;
use hunch::{Builder, Envelope, Level, LevelDef, World, WorldDef};
use hunch_tools::replay::{Sampling, Viewing};
use hunch_tools::scene::link;
use hunch_tools::{Map, Scene};

pub struct Reader {
    pub name: &'static str,
    /// Returns whether the input was accepted. It panics if an accepted input turns out to be
    /// invalid.
    pub read: fn(&[u8]) -> bool,
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Changes one value and keeps the file well formed, which random changes to bytes seldom do.
    pub edit: fn(&[u8], &mut Rng) -> Vec<u8>,
}

pub const READERS: &[Reader] = &[
    Reader {
        name: "level",
        read: level,
        samples: samples::levels,
        edit: edits::word,
    },
    Reader {
        name: "save",
        read: save,
        samples: samples::saves,
        edit: edits::cbor,
    },
    Reader {
        name: "state",
        read: engine_state,
        samples: samples::engine_states,
        edit: edits::name_byte,
    },
    Reader {
        name: "recording",
        read: recording,
        samples: samples::recordings,
        edit: edits::cbor,
    },
    Reader {
        name: "graph",
        read: graph,
        samples: samples::graphs,
        edit: edits::number,
    },
    Reader {
        name: "map",
        read: map,
        samples: samples::maps,
        edit: edits::number,
    },
    Reader {
        name: "scene",
        read: scene,
        samples: samples::scenes,
        edit: edits::number,
    },
    Reader {
        name: "link",
        read: shared_link,
        samples: samples::links,
        edit: edits::link,
    },
    Reader {
        name: "navmesh",
        read: navmesh::read,
        samples: navmesh::samples,
        edit: edits::word,
    },
    #[cfg(feature = "libfuzzer")]
    Reader {
        name: "obj",
        read: |bytes| geometry::read("obj", bytes),
        samples: || samples::files("fuzz/samples", &["obj"]),
        edit: edits::number,
    },
    #[cfg(feature = "libfuzzer")]
    Reader {
        name: "gltf",
        read: |bytes| geometry::read("gltf", bytes),
        samples: || samples::files("fuzz/samples", &["gltf", "glb"]),
        edit: edits::number,
    },
    #[cfg(feature = "libfuzzer")]
    Reader {
        name: "quake",
        read: |bytes| geometry::read("bsp", bytes),
        samples: || samples::files("fuzz/samples", &["bsp"]),
        edit: edits::word,
    },
];

pub const HEADER: usize = 16;

fn seal(magic: &'static [u8; 8], version: u32, body: &[u8]) -> Vec<u8> {
    let name = "file";
    Envelope {
        magic,
        version,
        name,
    }
    .seal(body)
}

fn level(body: &[u8]) -> bool {
    let opens = |version| {
        let level = Level::from_bytes(&seal(b"HUNCHLVL", version, body));
        level.map(play::on_level).is_ok()
    };
    [1, 2].into_iter().any(opens)
}

pub fn save(body: &[u8]) -> bool {
    restores(&seal(b"HUNCHSAV", 2, body))
}

/// A state that Godot or Unity saved in format 1.
fn engine_state(body: &[u8]) -> bool {
    restores(&seal(b"HUNCHGDS", 1, body)) || restores(&seal(b"HUNCHUNS", 1, body))
}

fn restores(bytes: &[u8]) -> bool {
    // A save is resumed on its own level and carried over to any other, so each is tried.
    samples::LEVELS.iter().all(|level| {
        let mut world = World::new(level.clone(), &WorldDef::default()).unwrap();
        world.restore(bytes).map(|()| play::on(&mut world)).is_ok()
    })
}

/// Plays it, tells its story and keeps one frame, as `hunch replay` does.
fn recording(body: &[u8]) -> bool {
    let sampling = Sampling {
        interval: f64::INFINITY,
        max_frames: 2,
    };
    let viewing = Viewing::new(&seal(b"HUNCHREC", 1, body), f64::MIN..=f64::MAX, sampling);
    viewing.map(|it| assert_eq!(it.panic, None)).is_ok()
}

fn graph(bytes: &[u8]) -> bool {
    let Ok(mut builder) = Builder::from_json(&String::from_utf8_lossy(bytes)) else {
        return false;
    };
    assert_eq!(
        Builder::from_json(&builder.to_json()).as_ref(),
        Ok(&builder)
    );
    if bytes.len().is_multiple_of(2) {
        builder.link_where_clear(30.0, 0.3).unwrap();
    }
    let level = builder.build(&LevelDef::default());
    level.map(play::on_built_level).is_ok()
}

fn map(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let build = |map: Map| Ok(map.bake(&LevelDef::default())?.finish()?);
    let level = Map::parse(&text).and_then(build);
    level.map(play::on_built_level).is_ok() || edges::parse(&text).is_ok()
}

fn scene(bytes: &[u8]) -> bool {
    let Ok((scene, level)) = Scene::parse(bytes).and_then(|it| Ok((it.clone(), it.level()?)))
    else {
        return false;
    };
    let mut again = Scene::parse(scene.to_json().unwrap().as_bytes()).unwrap();
    // Settings are held as doubles, whose last bit may change in text. The floats of the defs may not.
    assert_eq!(again.defs().unwrap(), scene.defs().unwrap());
    again.settings = scene.settings.clone();
    assert_eq!(again, scene);
    play::on(&mut scene.world(level.into()).unwrap().0);
    true
}

fn shared_link(bytes: &[u8]) -> bool {
    let Ok(scene) = link::open(&String::from_utf8_lossy(bytes)) else {
        return false;
    };
    let again = link::open(&link::make(&scene).unwrap()).unwrap();
    assert_eq!((again.ground, again.guards), (scene.ground, scene.guards));
    true
}
