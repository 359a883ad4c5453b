//! The lock that a world is kept behind, which also stops its panics.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use godot::global::Error;
use godot::prelude::GString;
use hunch::World;

use crate::failure::{Failure, Outcome};
use crate::files;

struct Slot {
    world: World,
    /// A panic may have left the world half changed, so it is kept only for its recording.
    is_poisoned: bool,
}

/// The library's world, shared by a `HunchWorld` and any stage that runs it. Taking this costs a
/// small part of what binding an object does.
#[derive(Clone)]
pub struct WorldLock(Arc<Mutex<Slot>>);

impl WorldLock {
    pub fn new(world: World) -> Self {
        Self(Arc::new(Mutex::new(Slot {
            world,
            is_poisoned: false,
        })))
    }

    fn lock(&self) -> MutexGuard<'_, Slot> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `work` must not come back here, nor run a script. A panic logs its own cause.
    pub fn with<T>(&self, work: impl FnOnce(&mut World) -> Outcome<T>) -> Outcome<T> {
        let slot = &mut *self.lock();
        if slot.is_poisoned {
            return Err(poisoned());
        }
        catch_unwind(AssertUnwindSafe(|| work(&mut slot.world))).unwrap_or_else(|_| {
            slot.is_poisoned = true;
            Err(poisoned())
        })
    }

    pub fn is_poisoned(&self) -> bool {
        self.lock().is_poisoned
    }

    /// The one call that a poisoned world still takes.
    pub fn save_recording(&self, path: &GString) -> Outcome {
        let bytes = catch_unwind(|| self.lock().world.save_recording()).map_err(|_| poisoned())?;
        files::write(path, &bytes?)
    }
}

fn poisoned() -> Failure {
    Failure::new(Error::ERR_BUG, "world: poisoned by a bug in Hunch")
}
