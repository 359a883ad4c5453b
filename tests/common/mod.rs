//! Small levels, and a game to play on them. The tests and the benchmark share these.

#![allow(
    dead_code,
    unused_imports,
    reason = "each test program uses its own part"
)]

mod game;
mod published;
mod sketch;
mod soup;

use hunch::Vec3;

pub use game::*;
pub use published::*;
pub use sketch::*;
pub use soup::*;

pub const FRAME: f32 = 1.0 / 60.0;

pub fn point(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// The share of a belief that is on some nodes.
pub fn total(belief: &[f32], nodes: &[u32]) -> f32 {
    nodes.iter().map(|&node| belief[node as usize]).sum()
}
