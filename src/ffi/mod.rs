//! The C ABI. It only validates and translates, and holds all the library's unsafe code.
//!
//! The doc comments here become `include/hunch.h`, whose opening (in `xtask/cbindgen.toml`) states
//! the rules that every call follows. Those rules are also the safety contract of every export.

#![allow(unsafe_code, clippy::missing_safety_doc)]

mod call;
mod lock;
mod pointers;

// The header lists the calls in this order, which the blank lines keep rustfmt from sorting.
mod level;

mod world;

mod fixtures;

mod rooms;

mod frame;

mod commands;

mod reports;

mod saving;

mod builder;

mod bake;

mod members;

/// cbindgen:ignore
#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
mod wasm;

/// cbindgen:ignore
#[cfg(feature = "internals")]
pub mod internals;

/// The version of the ABI that this header describes. It rises when calls or fields are added.
// `cargo xtask header` sets this from `tests/abi.txt`.
pub const ABI_VERSION: u32 = 2;

/// A point or a direction, with Y up.
#[repr(C)]
#[allow(dead_code, reason = "it declares glam's type for the header")]
pub struct Vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

const _: () = assert!(
    size_of::<Vec3>() == size_of::<glam::Vec3>() && align_of::<Vec3>() == align_of::<glam::Vec3>()
);

/// The ABI version of the loaded library. It serves any header of that version or an older one.
#[unsafe(no_mangle)]
pub extern "C" fn hunch_abi_version() -> u32 {
    ABI_VERSION
}
