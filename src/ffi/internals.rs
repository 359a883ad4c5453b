//! The C ABI as Rust functions, and what lies behind its handles.

use std::sync::Arc;

use super::call::MESSAGE_SIZE;
pub use super::call::{BakeHandle, BuilderHandle, ErrorReport, LevelHandle, Status, WorldHandle};
pub use super::hunch_abi_version;
pub use super::pointers::RawMesh;
pub use super::{
    bake::*, builder::*, commands::*, fixtures::*, frame::*, level::*, members::*, reports::*,
    rooms::*, saving::*, world::*,
};
use crate::{Builder, Level, World};

impl Default for ErrorReport {
    fn default() -> Self {
        Self {
            status: Status::Ok,
            message: [0; MESSAGE_SIZE],
        }
    }
}

/// A handle for a world that was set up in Rust.
pub fn hand_over(world: World) -> *mut WorldHandle {
    WorldHandle::hand_over(world)
}

/// Reads the world behind a handle.
pub fn inspect<T>(handle: &WorldHandle, work: impl FnOnce(&World) -> T) -> T {
    handle.0.salvage(|(world, _)| work(world))
}

/// The level behind a handle.
pub fn inspect_level(handle: &LevelHandle) -> &Arc<Level> {
    &handle.0
}

/// A copy of the builder behind a handle.
pub fn inspect_builder(handle: &BuilderHandle) -> Builder {
    handle.0.salvage(Builder::clone)
}

/// Breaks a world as a bug might, so that its next step panics.
pub fn sabotage(handle: &WorldHandle) {
    let _ = handle.0.with("world", |(world, _)| {
        crate::world::internals::lose_squads(world);
        Ok(())
    });
}
