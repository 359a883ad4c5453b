//! The settings of a target.

use serde::{Deserialize, Serialize};

use super::table::{bits, metres, number, table};
use super::{ALL_BITS, Preset};
use crate::base::error::Result;

/// How a target looks and sounds to guards. Change it during play as often as you like.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[repr(C)]
pub struct TargetDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    #[serde(skip)]
    pub size: u32,
    /// The height of its eyes when standing. Crouching lowers them to 0.56 of that. Metres, 0.1 to
    /// 50, default 1.6. Raise it and less cover hides it.
    pub eye_height: f32,
    /// How suspicious it looks, outside areas where it trespasses. 0 (a perfect disguise) to 1,
    /// default 1. Raise it and guards react sooner to the sight and sound of it.
    pub suspicion: f32,
    /// The light on it, if the game works that out. 0 to 1, default -1, which takes it from the
    /// lamps and light boxes. Raise it and it is seen sooner and from farther away.
    pub light: f32,
    /// The range of its footsteps at 4 m/s. The range is in proportion to its speed, and crouching
    /// cuts it to a tenth. Metres, 0 (to make your own) to 100, default 8. Raise it and the player
    /// has to go more slowly.
    pub footstep_range: f32,
    /// Half its width. Metres, 0 to 5, default 0.3. Raise it and guards catch it from farther off.
    pub radius: f32,
    /// Which disguise it wears while its `suspicion` is under 1. That does not fool a guard whose
    /// `sees_through` has any of the same bits. Bits, 0 to 65535, default 1. Give it more and more guards
    /// know it for an intruder.
    pub disguise: u32,
}

table! {
    TargetDef with size:
    "Target" {
        eye_height: metres(0.1, 50.0), default 1.6;
        suspicion: number(0.0, 1.0), default 1.0;
        disguise: bits(0, ALL_BITS), default 1;
        light: number(0.0, 1.0).or(-1.0), default -1.0;
        radius: metres(0.0, 5.0), default 0.3;
        footstep_range: metres(0.0, 100.0), default 8.0;
    }
}

impl Default for TargetDef {
    fn default() -> Self {
        Self::from_table(Preset::Normal)
    }
}

impl TargetDef {
    pub(crate) fn check(&self) -> Result<()> {
        self.check_table(&"def")
    }

    /// The same settings with this release's `size`, so that equal settings compare equal.
    pub(crate) fn normalised(&self) -> Self {
        let size = size_of::<Self>() as u32;
        Self { size, ..*self }
    }
}
