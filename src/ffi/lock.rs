//! The lock around whatever a handle points to.
//!
//! Calls that only read run side by side, and a call that changes something runs alone. A panic may
//! have left the value half changed, so it poisons the lock, and every later call is refused.

use std::sync::OnceLock;

use parking_lot::RwLock;

use super::call::{Failure, Outcome, Status, catch};

pub(super) struct Guarded<T> {
    value: RwLock<T>,
    /// The message of the panic that poisoned it.
    poison: OnceLock<String>,
}

impl<T> Guarded<T> {
    pub fn new(value: T) -> Self {
        Self {
            value: RwLock::new(value),
            poison: OnceLock::new(),
        }
    }

    /// Runs `work` alone. `name` is that of the handle's argument, for messages.
    pub fn with(&self, name: &str, work: impl FnOnce(&mut T) -> Outcome) -> Outcome {
        let mut value = self.value.write();
        self.run(name, || work(&mut value))
    }

    /// Runs `work` beside any other readers.
    pub fn read(&self, name: &str, work: impl FnOnce(&T) -> Outcome) -> Outcome {
        let value = self.value.read();
        self.run(name, || work(&value))
    }

    /// Reads the value even if it is poisoned.
    pub fn salvage<R>(&self, read: impl FnOnce(&T) -> R) -> R {
        read(&self.value.read())
    }

    #[inline]
    fn run(&self, name: &str, work: impl FnOnce() -> Outcome) -> Outcome {
        if let Some(cause) = self.poison.get() {
            return Err(poisoned(name, cause));
        }
        let outcome = catch(work);
        if let Err(Failure(Status::Panic, cause)) = &outcome {
            self.poison.get_or_init(|| cause.clone());
        }
        outcome
    }
}

#[cold]
fn poisoned(name: &str, cause: &str) -> Failure {
    Failure(Status::Panic, format!("{name}: poisoned by {cause}"))
}
