//! The shape of every export: catch panics, do the work, and turn a failure into a status and a
//! message.

#[cfg(not(any(unix, windows)))]
use std::ffi::c_char;
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

#[cfg(any(unix, windows))]
use libc::c_char;

use super::lock::Guarded;
use super::pointers::required;
use crate::base::error::invalid;
use crate::base::memory::with_capacity;
use crate::{Bake, Builder, Error, Level, Members, World};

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
    /// Input past a limit on size, such as the most nodes in a level.
    TooLarge = 3,
    /// The buffer cannot hold the result. The count says how much room it needs.
    BufferTooSmall = 4,
    /// The header is newer than the library.
    WrongVersion = 5,
    /// The bytes are not the expected kind of file, are damaged, or come from a newer release.
    BadFile = 6,
    /// A bug in Hunch. The world that it happened in refuses every later call, but can still
    /// give its recording, and be destroyed.
    Panic = 7,
    /// The memory for a world, a squad, a guard, a hunt or a free patrol could not be had. The
    /// world is still sound.
    OutOfMemory = 8,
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
pub struct WorldHandle(pub(super) Guarded<Scene>);

pub(super) type Scene = (World, Members);

impl WorldHandle {
    pub(super) fn hand_over(world: World) -> *mut Self {
        hand_over(Self(Guarded::new((world, Members::default()))))
    }
}

/// A waypoint graph that is being edited.
pub struct BuilderHandle(pub(super) Guarded<Builder>);

/// A level that is being built.
pub struct BakeHandle(pub(super) Guarded<Option<Bake>>);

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
            // The message needs memory too, so it is left out if even that cannot be had.
            Error::OutOfMemory if black_box(with_capacity::<u8>(MESSAGE_SIZE)).is_err() => {
                return Self(Status::OutOfMemory, String::new());
            }
            Error::OutOfMemory => Status::OutOfMemory,
        };
        Self(status, error.to_string())
    }
}

/// Turns a panic in `work` into a failure.
#[inline]
pub(super) fn catch(work: impl FnOnce() -> Outcome) -> Outcome {
    let mut work = Some(work);
    catch_dyn(&mut || work.take().map_or(Ok(()), |work| work()))
}

/// Work is passed by reference, so that all the exports share one copy of the code that catches.
#[inline(never)]
fn catch_dyn(work: &mut dyn FnMut() -> Outcome) -> Outcome {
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

pub(super) unsafe fn call(error: *mut ErrorReport, work: impl FnOnce() -> Outcome) -> Status {
    // SAFETY: the caller's pointer is null or valid.
    unsafe { report(error, catch(work)) }
}

#[inline]
unsafe fn report(error: *mut ErrorReport, outcome: Outcome) -> Status {
    // SAFETY: the caller's pointer is null or valid.
    outcome.map_or_else(|failure| unsafe { fail(error, failure) }, |()| Status::Ok)
}

#[cold]
#[inline(never)]
unsafe fn fail(error: *mut ErrorReport, failure: Failure) -> Status {
    let status = failure.0;
    if !error.is_null() {
        // SAFETY: the caller's pointer is null or valid for a write.
        unsafe { error.write_unaligned(failure.into()) };
    }
    status
}

impl From<Failure> for ErrorReport {
    fn from(Failure(status, text): Failure) -> Self {
        let mut message = [0; MESSAGE_SIZE];
        let text = &text.as_bytes()[..text.floor_char_boundary(MESSAGE_SIZE - 1)];
        for (slot, &byte) in message.iter_mut().zip(text) {
            *slot = byte as c_char;
        }
        Self { status, message }
    }
}

pub(super) unsafe fn with_level(
    level: *const LevelHandle,
    error: *mut ErrorReport,
    work: impl FnOnce(&Arc<Level>) -> Outcome,
) -> Status {
    // SAFETY: the caller's pointers are null or valid.
    unsafe { call(error, || work(&required("level", level)?.0)) }
}

/// For a call that changes a world or its members.
pub(super) unsafe fn with_scene(
    world: *const WorldHandle,
    error: *mut ErrorReport,
    work: impl FnOnce(&mut World, &mut Members) -> Outcome,
) -> Status {
    let mut work = Some(work);
    let mut once =
        |(world, members): &mut Scene| work.take().map_or(Ok(()), |work| work(world, members));
    // SAFETY: the caller's pointers are null or valid.
    unsafe { lock_to_write(world, error, &mut once) }
}

/// Work is passed by reference, so that all the exports share one copy of the code that locks.
#[inline(never)]
unsafe fn lock_to_write(
    world: *const WorldHandle,
    error: *mut ErrorReport,
    work: &mut dyn FnMut(&mut Scene) -> Outcome,
) -> Status {
    let locked = |handle: &WorldHandle| handle.0.with("world", work);
    // SAFETY: the caller's pointers are null or valid.
    unsafe { report(error, required("world", world).and_then(locked)) }
}

/// For a call that only reads them, and so may run beside others.
pub(super) unsafe fn read_scene(
    world: *const WorldHandle,
    error: *mut ErrorReport,
    work: impl FnOnce(&World, &Members) -> Outcome,
) -> Status {
    let mut work = Some(work);
    let mut once =
        |(world, members): &Scene| work.take().map_or(Ok(()), |work| work(world, members));
    // SAFETY: the caller's pointers are null or valid.
    unsafe { lock_to_read(world, error, &mut once) }
}

#[inline(never)]
unsafe fn lock_to_read(
    world: *const WorldHandle,
    error: *mut ErrorReport,
    work: &mut dyn FnMut(&Scene) -> Outcome,
) -> Status {
    let locked = |handle: &WorldHandle| handle.0.read("world", work);
    // SAFETY: the caller's pointers are null or valid.
    unsafe { report(error, required("world", world).and_then(locked)) }
}

pub(super) unsafe fn with_world(
    world: *const WorldHandle,
    error: *mut ErrorReport,
    work: impl FnOnce(&mut World) -> Outcome,
) -> Status {
    // SAFETY: the caller's pointers are null or valid.
    unsafe { with_scene(world, error, |world, _| work(world)) }
}

pub(super) unsafe fn read_world(
    world: *const WorldHandle,
    error: *mut ErrorReport,
    work: impl FnOnce(&World) -> Outcome,
) -> Status {
    // SAFETY: the caller's pointers are null or valid.
    unsafe { read_scene(world, error, |world, _| work(world)) }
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
    fn calls_that_only_read_a_world_run_side_by_side() {
        let world = WorldHandle::hand_over(World::without_level(&WorldDef::default()).unwrap());
        let (handle, (inside, others)) = (unsafe { &*world }, std::sync::mpsc::channel());
        // The first reader holds the lock until the second has got in too. If that never happens, a
        // panic would wait for ever to join the blocked thread, so the test aborts.
        let wait_for_another = |_: &World| {
            std::thread::scope(|scope| {
                scope.spawn(|| unsafe {
                    read_world(handle, std::ptr::null_mut(), |_| {
                        inside.send(()).unwrap();
                        Ok(())
                    })
                });
                others
                    .recv_timeout(std::time::Duration::from_secs(60))
                    .unwrap_or_else(|_| std::process::abort());
            });
            Ok(())
        };
        unsafe {
            assert_eq!(
                read_world(world, std::ptr::null_mut(), wait_for_another),
                Status::Ok
            );
            destroy(world);
        }
    }

    #[test]
    fn a_panic_comes_back_as_a_status_and_poisons_only_its_world() {
        let level = Arc::new(Level::from_grid(&[1, 1], 2, &LevelDef::default()).unwrap());
        let new_world =
            || WorldHandle::hand_over(World::new(level.clone(), &WorldDef::default()).unwrap());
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
