//! Rays for the game to cast, and its answers.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A question for the game: is there anything solid between two points? Guards and targets do not
/// count as solid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Ray {
    /// The number to give back with the answer. It is never 0.
    pub ticket: u32,
    /// The position of an eye.
    pub from: Vec3,
    /// The point that the eye may be able to see.
    pub to: Vec3,
}

/// The game's answer to a ray.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(C)]
pub struct Answer {
    /// The ray's ticket.
    pub ticket: u32,
    /// 0 if the way is clear, and anything else if not.
    pub blocked: u32,
}
