//! The settings of a screen.

use serde::{Deserialize, Serialize};

use super::Preset;
use super::table::{Flag, number, table};
use crate::base::error::Result;

/// What a box of smoke, grass, glass or the like does to sight, walkers and sound.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[repr(C)]
pub struct ScreenDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    #[serde(skip)]
    pub size: u32,
    /// The share of sight and lamplight that each metre of it stops. 0 (clear) to 1 (opaque however
    /// thin), default 0.5. Raise it and guards must come closer to see the player through it.
    pub opacity: f32,
    /// Anything but 0 (the default) keeps everyone from walking into it or reaching through it.
    pub is_solid: u32,
    /// Anything but 0 (the default) halves each sound that passes through it, as a wall does.
    pub is_muffling: u32,
}

table! {
    ScreenDef with size:
    "Screen" {
        opacity: number(0.0, 1.0), default 0.5;
        is_solid: Flag, default 0;
        is_muffling: Flag, default 0;
    }
}

impl Default for ScreenDef {
    fn default() -> Self {
        Self::from_table(Preset::Normal)
    }
}

impl ScreenDef {
    pub(crate) fn check(&self) -> Result<()> {
        self.check_table(&"def")
    }

    /// The same settings with this release's `size` and flags of 0 or 1, so that equal settings
    /// compare equal.
    pub(crate) fn normalised(&self) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            is_solid: self.is_solid.min(1),
            is_muffling: self.is_muffling.min(1),
            ..*self
        }
    }
}
