//! Reads the compiled levels of Quake, Quake 2 and Quake 3.

mod brushes;
mod entities;
mod faces;
mod patches;
mod quake3;

use anyhow::{Result, bail};

use super::{Scene, Space, Up};

/// A player is 56 units tall, which this scale makes 1.75 m.
pub const SPACE: Space = Space {
    scale: 1.0 / 32.0,
    up: Up::Z,
};

/// A little over the 18 units that a player can step up, in metres.
pub const CLIMB: f32 = 0.6;

/// Whose rules a level's entities follow.
#[derive(Clone, Copy, PartialEq)]
enum Game {
    Quake1Or2,
    Quake3,
}

pub fn read(bytes: &[u8]) -> Result<Scene> {
    match bytes.strip_prefix(b"IBSP").and_then(<[u8]>::first_chunk) {
        Some([46, 0, 0, 0]) => quake3::read(bytes),
        Some([38, 0, 0, 0]) | None => faces::read(bytes),
        Some(&version) => bail!(
            "it is version {} of IBSP, and only 38 (Quake 2) and 46 (Quake 3) are read",
            u32::from_le_bytes(version)
        ),
    }
}
