//! The calls of a frame, opened to the benchmark.

use super::call::Guarded;
pub use super::call::{Status, WorldHandle};
pub use super::fixtures::hunch_set_door;
pub use super::frame::{
    hunch_events, hunch_make_noise, hunch_order, hunch_set_guard_pose, hunch_set_target_pose,
    hunch_step,
};
pub use super::reports::hunch_report_sighting;
pub use super::world::hunch_world_destroy;
use crate::World;

/// A handle for a world that was set up in Rust.
pub fn hand_over(world: World) -> *mut WorldHandle {
    super::call::hand_over(WorldHandle(Guarded::new(world)))
}

/// Reads the world behind a handle.
pub fn inspect<T>(handle: &WorldHandle, work: impl FnOnce(&World) -> T) -> T {
    let mut result = None;
    let _ = handle.0.with("world", |world| {
        result = Some(work(world));
        Ok(())
    });
    result.expect("the world has not panicked")
}
