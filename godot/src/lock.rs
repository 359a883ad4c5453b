//! The lock that a world is kept behind. It also catches the world's panics, so that a bug in Hunch
//! stops one world and not the game.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::global::Error;
use godot::prelude::GString;
use hunch::World;
use parking_lot::RwLock;

use crate::failure::{Failure, Outcome};
use crate::files;

struct Guarded {
    world: RwLock<World>,
    /// A panic may have left the world half changed, so afterwards it is kept only for its
    /// recording.
    is_poisoned: AtomicBool,
}

/// The library's world, shared by a `HunchWorld` and any stage that runs it. Calls that only read
/// it can run side by side on several threads.
///
/// The lock is not re-entrant, so work that holds it must not take it again or run a script.
#[derive(Clone)]
pub struct WorldLock(Arc<Guarded>);

impl WorldLock {
    pub fn new(world: World) -> Self {
        Self(Arc::new(Guarded {
            world: RwLock::new(world),
            is_poisoned: AtomicBool::new(false),
        }))
    }

    pub fn read<T>(&self, work: impl FnOnce(&World) -> hunch::Result<T>) -> Outcome<T> {
        let world = self.0.world.read();
        self.catch_panic(|| work(&world))
    }

    pub fn write<T>(&self, work: impl FnOnce(&mut World) -> hunch::Result<T>) -> Outcome<T> {
        let mut world = self.0.world.write();
        self.catch_panic(|| work(&mut world))
    }

    /// Call this with the lock held, so that no other thread sees a half-changed world before it is
    /// marked as poisoned. The panic logs its own cause.
    fn catch_panic<T>(&self, work: impl FnOnce() -> hunch::Result<T>) -> Outcome<T> {
        if self.is_poisoned() {
            return Err(poisoned());
        }
        let outcome = catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
            self.0.is_poisoned.store(true, Ordering::Relaxed);
            poisoned()
        })?;
        Ok(outcome?)
    }

    pub fn is_poisoned(&self) -> bool {
        self.0.is_poisoned.load(Ordering::Relaxed)
    }

    /// Writes the recording to a file. This is the one call that a poisoned world still takes.
    pub fn save_recording(&self, path: &GString) -> Outcome {
        let save = AssertUnwindSafe(|| self.0.world.read().save_recording());
        files::write(path, &catch_unwind(save).map_err(|_| poisoned())??)
    }
}

fn poisoned() -> Failure {
    Failure::new(Error::ERR_BUG, "world: poisoned by a bug in Hunch")
}
