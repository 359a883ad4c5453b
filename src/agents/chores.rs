//! The small jobs that a guard has the game carry out: shutting a door, lighting a lamp, waking a mate.
//!
//! The names of the fields here are part of the format of saves.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::ItemId;
use crate::base::ids::FixtureId;

/// Something that a guard is reaching out to do. The game does it, and tells Hunch as it always would.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum Chore {
    /// Nothing.
    #[default]
    None = 0,
    /// Close the door.
    ShutDoor = 1,
    /// Close the door and lock it.
    LockDoor = 2,
    /// Open the door, and leave it open.
    OpenDoor = 3,
    /// Switch the lamp or the light box on again.
    LightLamp = 4,
    /// End the mate's stun, unless it is dead.
    WakeMate = 5,
}

impl Chore {
    pub(crate) fn shuts_door(self) -> bool {
        matches!(self, Self::ShutDoor | Self::LockDoor)
    }
}

/// An item that a guard has taken on to put right.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Task {
    pub item: ItemId,
    /// Where the item is.
    pub object: Vec3,
    /// Where the guard is going to stand. It is `None` while the guard's duty comes first.
    pub stand: Option<Vec3>,
    /// When the guard got there, and what it then set out to do.
    pub at_work: Option<(f64, Chore)>,
}

impl Task {
    pub fn new(item: ItemId, object: Vec3) -> Self {
        Self {
            item,
            object,
            stand: None,
            at_work: None,
        }
    }
}

/// A door that was opened for a guard, who should shut it behind itself.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct OpenedDoor {
    pub door: FixtureId,
    pub was_locked: bool,
    /// What the guard asks for, once it is through and the doorway is clear.
    pub chore: Chore,
}
