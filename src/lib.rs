//! Stealth-game guards who infer where the player went.
//!
//! Build a [`Level`], make a [`World`] on it, and add a squad, its guards and a target. Then each
//! frame say where the guards are and what they observed, [`step`](World::step) the world, and move
//! each guard as its [`Order`] says. The README has a whole example.
//!
//! Units are metres, seconds and radians, with Y up, and positions are at the feet. A call that
//! returns an [`Error`] has changed nothing.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod belief;
mod error;
mod ffi;
mod frontier;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod level;
mod math;
mod octet;
mod rows;
mod search;
mod simd;
mod world;

pub use glam::Vec3;

pub use belief::{Motion, WorldDef};
pub use error::{Error, MAX_COORDINATE, Result};
pub use level::{
    Access, Level, LevelDef, Link, MAX_CELLS, MAX_LINKS, MAX_NODES, MAX_WALLS, Node, Path,
    Pathfinder, Wall,
};
pub use search::{GuardDef, MAX_CORNERS};
pub use world::{
    Activity, GuardId, MAX_GUARDS, MAX_STEP, Order, SquadDef, SquadId, TargetId, World,
};
