//! Checked reads and writes through the caller's pointers.
//!
//! Each function is safe to call if its pointers are null, or valid for as much as the caller says
//! they are.

use std::borrow::Cow;
use std::mem::{MaybeUninit, offset_of};
use std::ops::Range;
use std::ptr::NonNull;

use super::call::{Failure, Outcome, Status};
use crate::base::error::{check_count, invalid};
use crate::{
    Access, Answer, AreaKind, Awareness, CameraDef, CameraSetup, DoorState, FixtureKind,
    FixtureSetup, GuardDef, GuardSetup, LampDef, LampSetup, LevelDef, Link, MAX_CELLS,
    MAX_TRIANGLES, MarkerKind, MarkerSetup, Mesh, Motion, NavLink, Node, NoiseKind, Preset, Role,
    RoutineKind, ScreenDef, SquadDef, Stance, Stop, TargetDef, TargetSetup, Wall, WorldDef,
};

/// A struct larger than this was never initialised.
const MAX_STRUCT_SIZE: usize = 4096;

/// A type that C may hand over.
///
/// # Safety
/// It has no padding, and any bytes make a valid value so long as its enums are in range.
pub(super) unsafe trait Plain: Copy {
    /// The name, offset and highest value of each field that is an enum.
    const ENUMS: &[(&str, usize, u32)] = &[];
}

// SAFETY: each is `repr(C)` and made of 4-byte numbers, or is a number itself.
unsafe impl Plain for u8 {}
unsafe impl Plain for u32 {}
unsafe impl Plain for u64 {}
unsafe impl Plain for CameraDef {}
unsafe impl Plain for LampDef {}
unsafe impl Plain for LampSetup {}
unsafe impl Plain for ScreenDef {}
unsafe impl Plain for glam::Vec3 {}
unsafe impl Plain for Node {}
unsafe impl Plain for Wall {}
unsafe impl Plain for LevelDef {}
unsafe impl Plain for SquadDef {}
unsafe impl Plain for TargetDef {}
unsafe impl Plain for Stop {}
unsafe impl Plain for Answer {}

/// Implements `Plain` for structs that hold enums, given those fields and their types.
macro_rules! plain_with_enums {
    ($($Struct:ident { $($field:ident: $Enum:ident),* })*) => {$(
        // SAFETY: each is `repr(C)` and made of 4-byte numbers, and all its enums are listed.
        unsafe impl Plain for $Struct {
            const ENUMS: &[(&str, usize, u32)] = &[$((stringify!($field), offset_of!($Struct, $field), $Enum::HIGHEST)),*];
        }
    )*};
}

plain_with_enums! {
    NavLink { access: Access }
    Link { access: Access }
    WorldDef { motion: Motion }
    GuardDef { role: Role }
    GuardSetup { routine: RoutineKind }
    CameraSetup { difficulty: Preset }
    TargetSetup { stance: Stance }
    FixtureSetup { kind: FixtureKind, door_state: DoorState, area_kind: AreaKind }
    MarkerSetup { kind: MarkerKind }
}

/// An enum that C may choose from. Exports take it as a `MaybeUninit`, since it may hold any
/// number, and the header shows that as the enum itself.
///
/// # Safety
/// It is `repr(u32)`, and has every value from 0 to `HIGHEST`.
pub(super) unsafe trait Numbered: Copy {
    const HIGHEST: u32;
}

macro_rules! numbered {
    ($($name:ident: $highest:ident),*) => {$(
        // SAFETY: each is declared so, and this is its last value.
        unsafe impl Numbered for $name {
            const HIGHEST: u32 = $name::$highest as u32;
        }
    )*};
}

numbered!(Preset: Hard, Stance: Hidden, NoiseKind: Shout, Awareness: Alert, DoorState: Locked, AreaKind: Trespass);
numbered!(Access: GuardsTeleporter, Motion: EqualSplit, RoutineKind: Post, FixtureKind: Screen, MarkerKind: Alarm, Role: Civilian);

pub(super) fn choice<T: Numbered>(name: &str, choice: MaybeUninit<T>) -> Outcome<T> {
    // SAFETY: C passed a `uint32_t`, and it is a valid `T` once it has been checked.
    unsafe {
        check_choice(name, choice.as_ptr().cast::<u32>().read(), T::HIGHEST)?;
        Ok(choice.assume_init())
    }
}

fn check_choice(name: impl std::fmt::Display, value: u32, highest: u32) -> Outcome {
    if value > highest {
        return Err(invalid(
            name,
            format_args!("must be from 0 to {highest}, but is {value}"),
        )
        .into());
    }
    Ok(())
}

fn check_pointer<T>(name: &str, pointer: *const T) -> Outcome<NonNull<T>> {
    let pointer =
        NonNull::new(pointer.cast_mut()).ok_or_else(|| invalid(name, "must not be null"))?;
    if !pointer.is_aligned() {
        return Err(invalid(name, "is not aligned for its type").into());
    }
    Ok(pointer)
}

/// An enum with an unknown value is undefined behaviour in Rust, so this reads each as a number
/// first.
unsafe fn check_enums<T: Plain>(name: impl std::fmt::Display, item: *const T) -> Outcome {
    for &(field, offset, highest) in T::ENUMS {
        let value = unsafe { item.byte_add(offset).cast::<u32>().read() };
        check_choice(format_args!("{name}.{field}"), value, highest)?;
    }
    Ok(())
}

pub(super) unsafe fn required<'a, T>(name: &str, pointer: *const T) -> Outcome<&'a T> {
    Ok(unsafe { check_pointer(name, pointer)?.as_ref() })
}

/// A vector that may be left out, and is then zero.
pub(super) unsafe fn optional(name: &str, pointer: *const glam::Vec3) -> Outcome<glam::Vec3> {
    if pointer.is_null() {
        Ok(glam::Vec3::ZERO)
    } else {
        unsafe { required(name, pointer).copied() }
    }
}

/// A count past `limit` is refused before anything is read.
pub(super) unsafe fn array<'a, T: Plain>(
    name: &'static str,
    pointer: *const T,
    count: usize,
    limit: usize,
) -> Outcome<&'a [T]> {
    check_count(name, count, limit)?;
    if count == 0 {
        return Ok(&[]);
    }
    check_pointer(name, pointer)?;
    for index in 0..count {
        unsafe { check_enums(format_args!("{name}[{index}]"), pointer.add(index))? };
    }
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// Polygons of either winding.
#[repr(C)]
pub struct RawMesh {
    /// The polygons' corners. The same position may appear more than once.
    pub vertices: *const glam::Vec3,
    /// Each polygon's corners in turn, as indices into the vertices.
    pub indices: *const u32,
    /// The number of corners of each polygon, or NULL if they are all triangles.
    pub polygon_sizes: *const u32,
    /// The length of `vertices`.
    pub vertex_count: u32,
    /// The length of `indices`.
    pub index_count: u32,
    /// The length of `polygon_sizes`, so 0 for triangles.
    pub polygon_count: u32,
}

/// Null is an empty mesh.
pub(super) unsafe fn mesh<'a>(name: &'static str, pointer: *const RawMesh) -> Outcome<Mesh<'a>> {
    if pointer.is_null() {
        return Ok(Mesh::default());
    }
    unsafe {
        let raw = required(name, pointer)?;
        Ok(Mesh {
            vertices: array(name, raw.vertices, raw.vertex_count as usize, MAX_TRIANGLES)?,
            indices: array(
                name,
                raw.indices,
                raw.index_count as usize,
                3 * MAX_TRIANGLES,
            )?,
            polygon_sizes: array(
                name,
                raw.polygon_sizes,
                raw.polygon_count as usize,
                MAX_TRIANGLES,
            )?,
        })
    }
}

/// A grid's cells, row by row.
pub(super) unsafe fn grid<'a>(cells: *const u8, width: u32, height: u32) -> Outcome<&'a [u8]> {
    let count = (width as usize).saturating_mul(height as usize);
    unsafe { array("cells", cells, count, MAX_CELLS) }
}

/// A file's bytes.
pub(super) unsafe fn bytes<'a>(pointer: *const u8, count: u32) -> Outcome<&'a [u8]> {
    unsafe { array("bytes", pointer, count as usize, i32::MAX as usize) }
}

/// UTF-8 text with no closing zero.
pub(super) unsafe fn text<'a>(
    name: &'static str,
    pointer: *const u8,
    length: u32,
) -> Outcome<&'a str> {
    let bytes = unsafe { array(name, pointer, length as usize, i32::MAX as usize)? };
    Ok(std::str::from_utf8(bytes).map_err(|_| invalid(name, "is not UTF-8"))?)
}

/// An array whose items have `size` bytes in the caller's header. Fields that those lack take their
/// defaults, and fields that this release lacks are ignored.
pub(super) unsafe fn sized_array<'a, T: Plain + Default>(
    name: &'static str,
    pointer: *const T,
    (count, size): (u32, u32),
    limit: usize,
) -> Outcome<Cow<'a, [T]>> {
    let count = count as usize;
    if count == 0 || size as usize == size_of::<T>() {
        return unsafe { array(name, pointer, count, limit).map(Cow::Borrowed) };
    }
    check_count(name, count, limit)?;
    check_pointer(name, pointer)?;
    let size = check_size(format_args!("{name}.size"), size)?;
    let item = |index| unsafe { read_over_default(name, pointer.byte_add(index * size), 0..size) };
    (0..count).map(item).collect()
}

/// A default value, with the bytes in `range` copied over it from `pointer` as far as it has them.
unsafe fn read_over_default<T: Plain + Default>(
    name: &str,
    pointer: *const T,
    range: Range<usize>,
) -> Outcome<T> {
    let mut value = MaybeUninit::new(T::default());
    let length = range.end.min(size_of::<T>()) - range.start;
    unsafe {
        let into = value.as_mut_ptr().cast::<u8>().add(range.start);
        into.copy_from_nonoverlapping(pointer.cast::<u8>().add(range.start), length);
        check_enums(name, value.as_ptr())?;
        Ok(value.assume_init())
    }
}

fn check_size(name: impl std::fmt::Display, size: u32) -> Outcome<usize> {
    if (4..=MAX_STRUCT_SIZE).contains(&(size as usize)) && size.is_multiple_of(4) {
        return Ok(size as usize);
    }
    Err(invalid(
        name,
        format_args!("is {size}, which is not the size of this struct"),
    )
    .into())
}

/// Reads a struct that begins with its size. Any field that the caller's header lacks has its
/// default.
pub(super) unsafe fn read_sized<T: Plain + Default>(name: &str, pointer: *const T) -> Outcome<T> {
    let size = unsafe { check_pointer(name, pointer)?.cast::<u32>().read() };
    // Engines send whole structs for every member in every frame, so those skip the defaults.
    if size as usize == size_of::<T>() {
        return unsafe { check_enums(name, pointer).map(|()| pointer.read()) };
    }
    let size = check_size(format_args!("{name}.size"), size)?;
    unsafe { read_over_default(name, pointer, size_of::<u32>()..size) }
}

/// Reads a def, for which null means the defaults.
pub(super) unsafe fn read_def<T: Plain + Default>(pointer: *const T) -> Outcome<T> {
    if pointer.is_null() {
        return Ok(T::default());
    }
    unsafe { read_sized("def", pointer) }
}

/// Writes a struct that begins with its size into one of `size` bytes, and zeroes any fields that
/// it lacks.
pub(super) unsafe fn write_sized<T>(name: &str, pointer: *mut T, size: u32, value: &T) -> Outcome {
    let start = check_pointer(name, pointer)?.cast::<u8>().as_ptr();
    let room = check_size("size", size)?;
    let known = room.min(size_of::<T>());
    unsafe {
        start.copy_from_nonoverlapping(std::ptr::from_ref(value).cast(), known);
        start.add(known).write_bytes(0, room - known);
        start.cast::<u32>().write(size);
    }
    Ok(())
}

/// Checks the pointer first, so that `make` changes nothing if it is bad.
pub(super) unsafe fn write<T>(
    name: &str,
    pointer: *mut T,
    make: impl FnOnce() -> Outcome<T>,
) -> Outcome {
    let pointer = check_pointer(name, pointer)?;
    unsafe { pointer.write(make()?) };
    Ok(())
}

/// A caller's buffer, and where to say how much of it was needed.
pub(super) struct Buffer<T> {
    pub name: &'static str,
    pub start: *mut T,
    pub capacity: u32,
    pub count: *mut u32,
}

impl<T: Copy + Default> Buffer<T> {
    /// Room for `needed` items, or none if the caller only asked for the count.
    pub unsafe fn claim<'a>(self, needed: usize) -> Outcome<Option<&'a mut [T]>> {
        let only_counting = self.capacity == 0 && !self.count.is_null();
        if !only_counting {
            check_pointer(self.name, self.start)?;
        }
        if !self.count.is_null() {
            unsafe { write("count", self.count, || Ok(needed as u32))? };
        }
        if only_counting && self.start.is_null() || needed == 0 {
            return Ok(None);
        }
        if needed > self.capacity as usize {
            let message = format!(
                "capacity: is {}, but {} needs room for {needed}",
                self.capacity, self.name
            );
            return Err(Failure(Status::BufferTooSmall, message));
        }
        // C may hand over memory that was never written, which a Rust slice must not be.
        (0..needed).for_each(|index| unsafe { self.start.add(index).write(T::default()) });
        Ok(Some(unsafe {
            std::slice::from_raw_parts_mut(self.start, needed)
        }))
    }

    /// Lets `write` fill as much of it as it likes, and gives the caller the count that it returns.
    pub unsafe fn offer(self, write_some: impl FnOnce(&mut [T]) -> usize) -> Outcome {
        let (count, capacity) = (self.count, self.capacity as usize);
        let whole = Self {
            count: std::ptr::null_mut(),
            ..self
        };
        unsafe {
            write("count", count, || {
                Ok(if capacity == 0 {
                    0
                } else {
                    whole.claim(capacity)?.map_or(0, write_some) as u32
                })
            })
        }
    }

    pub unsafe fn fill(self, items: &[T]) -> Outcome {
        if let Some(room) = unsafe { self.claim(items.len())? } {
            room.copy_from_slice(items);
        }
        Ok(())
    }
}
