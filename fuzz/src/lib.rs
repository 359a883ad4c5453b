//! Each reader of files and geometry, with good input for it and a way to spoil that.
//!
//! Binary files are given without their headers and sealed here, so that their checksums are right.

pub mod edits;
mod navmesh;
mod play;
pub mod samples;

/// The command line's readers of text. The rest of it would take long to build.
#[path = "../../cli/src/import"]
mod import {
    pub mod edges;
    mod lines;
    pub mod map;
}

use fastrand::Rng;
use hunch::{Builder, Envelope, Level, LevelDef, Replay, World, WorldDef};

pub struct Reader {
    pub name: &'static str,
    /// Says whether the input was accepted. It panics if that was a mistake.
    pub read: fn(&[u8]) -> bool,
    pub samples: fn() -> Vec<Vec<u8>>,
    /// Changes one value, which blind changes to bytes seldom manage.
    pub edit: fn(&[u8], &mut Rng) -> Vec<u8>,
}

pub const READERS: [Reader; 6] = [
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
        name: "navmesh",
        read: navmesh::read,
        samples: navmesh::samples,
        edit: edits::word,
    },
];

pub const HEADER: usize = 16;

pub fn seal(magic: &'static [u8; 8], body: &[u8]) -> Vec<u8> {
    let (version, name) = (1, "file");
    Envelope {
        magic,
        version,
        name,
    }
    .seal(body)
}

fn level(body: &[u8]) -> bool {
    let level = Level::from_bytes(&seal(b"HUNCHLVL", body));
    level.map(play::on_level).is_ok()
}

pub fn save(body: &[u8]) -> bool {
    let bytes = seal(b"HUNCHSAV", body);
    // On its own level it is resumed, and on another it is carried over.
    samples::HOUSES.iter().all(|level| {
        let mut world = World::new(level.clone(), &WorldDef::default()).unwrap();
        world.restore(&bytes).map(|()| play::on(&mut world)).is_ok()
    })
}

fn recording(body: &[u8]) -> bool {
    let bytes = seal(b"HUNCHREC", body);
    let play = |mut replay: Replay| {
        while replay.advance()?.is_some() {
            for (guard, target) in replay.guards().zip(replay.targets()) {
                replay.clues(guard.id, target.0);
            }
        }
        Ok(())
    };
    Replay::new(&bytes).and_then(play).is_ok()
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
    let build = |map: import::map::Map| Ok(map.bake(&LevelDef::default())?.finish()?);
    let level = import::map::Map::parse(&text).and_then(build);
    level.map(play::on_built_level).is_ok() || import::edges::parse(&text).is_ok()
}
