//! Stealth-game guards who infer where the player went.
//!
//! Build a [`Level`], make a [`World`] on it, and add a squad, its guards and a target. Then each
//! frame give it everyone's poses and any noises, [`step`](World::step) it, move each guard as its
//! [`Order`] says, and react to the [`Event`]s. The README has a whole example.
//!
//! Units are metres, seconds and radians, with Y up, and positions are at the feet. A call that
//! returns an [`Error`] has changed nothing.
//!
//! Later releases may add values to enums and fields to defs. So end each `match` with `_`, and each
//! def with `..Default::default()`.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod awareness;
mod belief;
mod body;
mod defs;
mod envelope;
mod error;
mod ffi;
mod frontier;
mod ids;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod level;
mod math;
mod octet;
mod queue;
mod ray;
mod ripple;
mod rows;
mod search;
mod senses;
mod simd;
mod site;
mod sorting;
mod world;

pub use glam::Vec3;

pub use awareness::Awareness;
pub use defs::{FOREVER, GuardDef, MAX_ZONES, Motion, Preset, SquadDef, TargetDef, WorldDef, Zone};
pub use envelope::Envelope;
pub use error::{Error, MAX_COORDINATE, Result};
pub use ids::{FixtureId, GuardId, MAX_GUARDS, SquadId, TargetId};
pub use level::{
    Access, Bake, Builder, Level, LevelDef, Link, MAX_CELLS, MAX_LINKS, MAX_LINKS_PER_NODE,
    MAX_NODES, MAX_TRIANGLES, MAX_WALLS, Mesh, NavLink, Node, Note, NoteKind, Path, Pathfinder,
    Wall,
};
pub use ray::{Answer, Ray};
pub use search::MAX_CORNERS;
pub use senses::{Clues, NoiseKind, Stance};
pub use site::{AreaKind, DoorState, Volume};
pub use world::{
    Activity, Call, Cause, Event, EventKind, Line, LineKind, MAX_STEP, Order, Replay,
    ReplayedGuard, Stop, World,
};
