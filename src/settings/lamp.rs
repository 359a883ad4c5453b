//! The settings of a lamp.

use serde::{Deserialize, Serialize};

use super::Preset;
use super::table::{degrees, metres, number, radians, table};
use crate::base::error::Result;

pub(crate) const MAX_LAMP_BRIGHTNESS: f32 = 10.0;

/// How a point or spot light shines. At a distance d along its direction, it adds a light of
/// brightness × (1 - (d / range)²)².
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[repr(C)]
pub struct LampDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    #[serde(skip)]
    pub size: u32,
    /// The distance at which its light has faded to nothing. Metres, 0 to 100, default 10. Raise it
    /// and the player has fewer shadows to keep to.
    pub range: f32,
    /// The light right beside it, where 1 is full light. 0 to 10, default 1. Raise it and more of
    /// its range is fully lit.
    pub brightness: f32,
    /// The angle of its cone, from edge to edge. A whole turn makes it a point light. Radians, 0 to
    /// 2π, default 6.28 (360°). Raise it and its beam is harder to step out of.
    pub cone_angle: f32,
    /// The share of the cone's angle over which its light fades towards the edge. 0 (a sharp edge)
    /// to 1, default 0.25. Raise it and the player can stand farther into the beam unnoticed.
    pub softness: f32,
}

table! {
    LampDef with size:
    "Lamp" {
        range: metres(0.0, 100.0), default 10.0;
        brightness: number(0.0, MAX_LAMP_BRIGHTNESS), default 1.0;
        cone_angle: radians(0.0, degrees(360.0)), default degrees(360.0);
        softness: number(0.0, 1.0), default 0.25;
    }
}

impl Default for LampDef {
    fn default() -> Self {
        Self::from_table(Preset::Normal)
    }
}

impl LampDef {
    pub(crate) fn check(&self) -> Result<()> {
        self.check_table(&"def")
    }

    /// The same settings with this release's `size`, so that equal settings compare equal.
    pub(crate) fn normalised(&self) -> Self {
        let size = size_of::<Self>() as u32;
        Self { size, ..*self }
    }
}
