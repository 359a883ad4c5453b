//! The shape of every export: catch panics, do the work, and turn a failure into a status and a
//! message.

use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::pointers::required;
use crate::base::error::invalid;
use crate::{Bake, Builder, Error, Level, World};

/// The size of an error's message, with its closing zero.
pub const MESSAGE_SIZE: usize = 256;

/// How a call went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Status {
    /// It worked.
    Ok = 0,
    /// A null pointer, a NaN, or a number or index outside its range.
    InvalidArgument = 1,
    /// An id that names nothing of its kind in this world.
    StaleId = 2,
    /// Input past one of the limits above.
    TooLarge = 3,
    /// The buffer cannot hold the result. The count says how much room it needs.
    BufferTooSmall = 4,
    /// The header is newer than the library.
    WrongVersion = 5,
    /// A saved world, baked level or waypoint graph that is not one, is damaged, or comes from a
    /// newer release.
    BadFile = 6,
    /// A bug in Hunch. The world that it happened in refuses every later call, but can still
    /// give its recording, and be destroyed.
    Panic = 7,
}

/// Why a call failed. Any call that takes one also takes NULL.
#[repr(C)]
pub struct ErrorReport {
    /// What the call returned.
    pub status: Status,
    /// UTF-8, ended by a zero. It begins with the name of the argument at fault.
    pub message: [c_char; MESSAGE_SIZE],
}

/// A level: nodes, links and what each node can see. It never changes.
pub struct LevelHandle(pub(super) Arc<Level>);

/// All that changes in one running game on one level.
pub struct WorldHandle(pub(super) Guarded<World>);

/// A waypoint graph that is being edited.
pub struct BuilderHandle(pub(super) Guarded<Builder>);

/// A level that is being built.
pub struct BakeHandle(pub(super) Guarded<Option<Bake>>);

/// Something that calls take turns with. A panic may have left it half changed, so that poisons it.
///
/// The lock is the standard one, which keeps no table or thread-local that would outlast an
/// unloaded library.
pub(super) struct Guarded<T>(Mutex<(T, Option<String>)>);

impl<T> Guarded<T> {
    pub fn new(value: T) -> Self {
        Self(Mutex::new((value, None)))
    }

    pub fn with(&self, name: &str, work: impl FnOnce(&mut T) -> Outcome) -> Outcome {
        let mut work = Some(work);
        self.run(name, &mut |value| {
            work.take().map_or(Ok(()), |work| work(value))
        })
    }

    /// Reads it even if it is poisoned.
    pub fn salvage<R>(&self, read: impl FnOnce(&T) -> R) -> R {
        read(&self.lock().0)
    }

    fn lock(&self) -> MutexGuard<'_, (T, Option<String>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(never)]
    fn run(&self, name: &str, work: &mut dyn FnMut(&mut T) -> Outcome) -> Outcome {
        let (value, poison) = &mut *self.lock();
        if let Some(cause) = poison {
            let message = format!("{name}: poisoned by {cause}");
            return Err(Failure(Status::Panic, message));
        }
        let outcome = catch(&mut || work(value));
        if let Err(Failure(Status::Panic, cause)) = &outcome {
            *poison = Some(cause.clone());
        }
        outcome
    }
}

pub(super) fn hand_over<T>(handle: T) -> *mut T {
    Box::into_raw(Box::new(handle))
}

pub(super) struct Failure(pub Status, pub String);

pub(super) type Outcome<T = ()> = Result<T, Failure>;

impl From<Error> for Failure {
    #[cold]
    #[inline(never)]
    fn from(error: Error) -> Self {
        let status = match error {
            Error::InvalidArgument { .. } => Status::InvalidArgument,
            Error::StaleId { .. } => Status::StaleId,
            Error::BadFile { .. } => Status::BadFile,
            Error::TooLarge { .. } => Status::TooLarge,
        };
        Self(status, error.to_string())
    }
}

#[inline(never)]
fn catch(work: &mut dyn FnMut() -> Outcome) -> Outcome {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = panic
            .downcast_ref::<&str>()
            .copied()
            .or(panic.downcast_ref::<String>().map(String::as_str));
        Err(Failure(
            Status::Panic,
            format!("a bug in Hunch: {}", cause.unwrap_or("no message")),
        ))
    })
}

/// Work is passed on by reference, so that all the exports share one copy of what surrounds it.
pub(super) unsafe fn call(error: *mut ErrorReport, work: impl FnOnce() -> Outcome) -> Status {
    let mut work = Some(work);
    // SAFETY: the caller's pointer is null or valid.
    unsafe {
        report(
            error,
            catch(&mut || work.take().map_or(Ok(()), |work| work())),
        )
    }
}

#[inline]
unsafe fn report(error: *mut ErrorReport, outcome: Outcome) -> Status {
    // SAFETY: the caller's pointer is null or valid.
    outcome.map_or_else(|failure| unsafe { fail(error, failure) }, |()| Status::Ok)
}

#[cold]
#[inline(never)]
unsafe fn fail(error: *mut ErrorReport, Failure(status, text): Failure) -> Status {
    if !error.is_null() {
        let mut message = [0; MESSAGE_SIZE];
        for (slot, &byte) in message
            .iter_mut()
            .zip(&text.as_bytes()[..text.floor_char_boundary(MESSAGE_SIZE - 1)])
        {
            *slot = byte as c_char;
        }
        // SAFETY: the caller's pointer is null or valid for a write.
        unsafe { error.write_unaligned(ErrorReport { status, message }) };
    }
    status
}

pub(super) unsafe fn with_level(
    level: *const LevelHandle,
    error: *mut ErrorReport,
    work: impl FnOnce(&Arc<Level>) -> Outcome,
) -> Status {
    // SAFETY: the caller's pointers are null or valid.
    unsafe { call(error, || work(&required("level", level)?.0)) }
}

pub(super) unsafe fn with_world(
    world: *const WorldHandle,
    error: *mut ErrorReport,
    work: impl FnOnce(&mut World) -> Outcome,
) -> Status {
    // SAFETY: the caller's pointers are null or valid.
    unsafe {
        // A guarded call catches its own panics.
        let world = required("world", world);
        report(error, world.and_then(|world| world.0.with("world", work)))
    }
}

pub(super) unsafe fn with_builder(
    builder: *const BuilderHandle,
    error: *mut ErrorReport,
    work: impl FnOnce(&mut Builder) -> Outcome,
) -> Status {
    // SAFETY: the caller's pointers are null or valid.
    unsafe {
        call(error, || {
            required("builder", builder)?.0.with("builder", work)
        })
    }
}

pub(super) unsafe fn with_bake(
    bake: *const BakeHandle,
    error: *mut ErrorReport,
    work: impl FnOnce(&mut Bake) -> Outcome,
) -> Status {
    let unfinished = |bake: &mut Option<Bake>| {
        work(
            bake.as_mut()
                .ok_or_else(|| invalid("bake", "has been finished"))?,
        )
    };
    // SAFETY: the caller's pointers are null or valid.
    unsafe { call(error, || required("bake", bake)?.0.with("bake", unfinished)) }
}

pub(super) unsafe fn destroy<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: a handle that is not null came from `Box::into_raw`, and the caller gives it up.
        unsafe {
            call(std::ptr::null_mut(), || {
                drop(Box::from_raw(handle));
                Ok(())
            })
        };
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;
    use crate::{LevelDef, WorldDef};

    #[test]
    fn a_panic_comes_back_as_a_status_and_poisons_only_its_world() {
        let level = Arc::new(Level::from_grid(&[1, 1], 2, &LevelDef::default()).unwrap());
        let new_world = || {
            hand_over(WorldHandle(Guarded::new(
                World::new(level.clone(), &WorldDef::default()).unwrap(),
            )))
        };
        let (world, other) = (new_world(), new_world());
        let mut error = ErrorReport {
            status: Status::Ok,
            message: [1; MESSAGE_SIZE],
        };
        let message = |error: &ErrorReport| {
            unsafe { CStr::from_ptr(error.message.as_ptr()) }
                .to_str()
                .unwrap()
                .to_owned()
        };
        unsafe {
            assert_eq!(
                with_world(world, &mut error, |_| panic!("x{}", "é".repeat(200))),
                Status::Panic
            );
            assert!(
                message(&error).starts_with("a bug in Hunch: xéé")
                    && message(&error).ends_with('é')
            );
            assert_eq!(with_world(world, &mut error, |_| Ok(())), Status::Panic);
            assert!(message(&error).starts_with("world: poisoned by a bug in Hunch"));
            assert_eq!(with_world(other, &mut error, |_| Ok(())), Status::Ok);
            destroy(world);
            destroy(other);
        }
        assert_eq!(Arc::strong_count(&level), 1);
    }
}
