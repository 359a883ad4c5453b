//! The lock that a world is kept behind, which also stops its panics.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use godot::global::Error;
use hunch::World;

use crate::failure::{Failure, Outcome};

/// The library's world, shared by a `HunchWorld` and any stage that runs it. Taking this costs a
/// small part of what binding an object does.
#[derive(Clone)]
pub struct WorldLock(Arc<Mutex<Option<World>>>);

impl WorldLock {
    pub fn new(world: World) -> Self {
        Self(Arc::new(Mutex::new(Some(world))))
    }

    /// A panic may have left the world half changed, so that drops it. The panic logs its own
    /// cause. `work` must not come back here, nor run a script.
    pub fn with<T>(&self, work: impl FnOnce(&mut World) -> Outcome<T>) -> Outcome<T> {
        let poisoned = || Failure::new(Error::ERR_BUG, "world: poisoned by a bug in Hunch");
        let mut slot = self.0.lock().map_err(|_| poisoned())?;
        let world = slot.as_mut().ok_or_else(poisoned)?;
        catch_unwind(AssertUnwindSafe(|| work(world))).unwrap_or_else(|_| {
            *slot = None;
            Err(poisoned())
        })
    }

    pub fn is_poisoned(&self) -> bool {
        self.with(|_| Ok(())).is_err()
    }
}
