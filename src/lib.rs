//! Stealth-game guards who infer where the player went.
//!
//! Build a [`Level`], make a [`World`] on it, and add a squad, its guards and a target. Then each
//! frame give it everyone's poses and any noises, [`step`](World::step) it, move each guard as its
//! [`Order`] says, and react to the [`Event`]s. The README has a whole example.
//!
//! Units are metres, seconds and radians, with Y up, and positions are at the feet. A call that
//! returns an [`Error`] has changed nothing, except for a step that runs out of memory.
//!
//! Later releases may add values to enums and fields to defs. So end each `match` with `_`, and
//! each def with `..Default::default()`.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

// Each module imports only those above it. The blank lines keep rustfmt from sorting them.
mod base;

mod graph;

mod settings;

mod level;

mod environment;

mod agents;

mod senses;

mod belief;

mod events;

mod hunts;

mod planning;

mod tactics;

mod simulation;

mod save;

mod world;

mod members;

mod ffi;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

pub use glam::Vec3;

pub use agents::{Awareness, Chore, ClueKind, Phase, Stop};
pub use base::envelope::Envelope;
pub use base::error::{Error, MAX_COORDINATE, Result};
pub use base::ids::{FixtureId, GuardId, MAX_GUARDS, SquadId, TargetId};
pub use base::names::MAX_NAME;
pub use base::ray::{Answer, Ray};
pub use environment::{AreaKind, DoorState, MarkerKind, Volume};
pub use events::{Cause, CueKind, Event, EventKind};
pub use hunts::{Habit, HabitKind};
pub use level::{
    Access, Bake, Builder, GAP_CELL, Level, LevelSummary, Link, MAX_CELLS, MAX_LINKS,
    MAX_LINKS_PER_NODE, MAX_NODES, MAX_TRIANGLES, MAX_WALLS, Mesh, NavLink, Node, Note, NoteKind,
    Opening, Path, Pathfinder, Room, RoomKind, Wall, WallSource, grid_fingerprint,
    navmesh_fingerprint,
};
pub use members::{
    CameraSetup, FixtureKind, FixtureSetup, GuardSetup, LampSetup, MarkerSetup, Members,
    RoutineKind, TargetSetup,
};
pub use planning::MAX_CORNERS;
pub use senses::{Clues, ConeVertex, NoiseKind, Stance};
pub use settings::{
    CameraDef, FOREVER, GuardDef, LampDef, LevelDef, MAX_ZONES, Motion, Preset, Role, ScreenDef,
    SquadDef, TargetDef, WorldDef, Zone,
};
pub use simulation::MAX_STEP;
pub use tactics::{Activity, Order, Posture};
pub use world::{Call, InspectedGuard, Inspection, Landmark, Line, LineKind, Replay, World};
