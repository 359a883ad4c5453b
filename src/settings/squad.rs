//! The settings of a squad.

use serde::{Deserialize, Serialize};

use super::table::{count, number, seconds, table};
use super::{FOREVER, Preset};
use crate::base::error::Result;

/// How a squad searches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[repr(C)]
pub struct SquadDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    #[serde(skip)]
    pub size: u32,
    /// How well it searches. 0 to 1, default 0.7. At 0 guards go to the last known position and
    /// poke about at random. Raise it and they follow the belief, split up and glance into side
    /// rooms.
    pub cunning: f32,
    /// How many guards search for one target; the nearest go. A count, default 64. Raise it and an
    /// alarm leaves fewer posts manned. A guard who sees the target gives chase regardless.
    pub max_searchers: u32,
    /// How many guards go to look into something suspicious; the nearest go. A count, default 1.
    /// Raise it and a thrown bottle draws a crowd.
    pub max_investigators: u32,
    /// How long the squad takes to forget half of what it has learnt of a target's habits. Seconds, 0
    /// (it learns nothing, even from repeated lures) to 1e9, default 900. Raise it and a hiding place
    /// that guards have found stays unsafe for longer.
    pub memory_time: f32,
    /// The least time between two of its cues, which should be as long as the longest line that the game
    /// speaks. Seconds, 0 to 1e9, default 3. Raise it and guards say less of what they think.
    pub cue_gap: f32,
    /// How long it stays cautious after it gives up a search. Seconds, 0 to 1e9, default 90. Raise it and
    /// patrols stay brisk and watchful for longer.
    pub caution_time: f32,
}

table! {
    SquadDef with size:
    "Search" {
        cunning: number(0.0, 1.0), default 0.7, easy 0.45, hard 1.0;
        max_searchers: count(0, u32::MAX), default 64;
        max_investigators: count(0, u32::MAX), default 1;
        memory_time: seconds(0.0, FOREVER), default 900.0, easy 300.0, hard 1800.0;
        cue_gap: seconds(0.0, FOREVER), default 3.0;
        caution_time: seconds(0.0, FOREVER), default 90.0;
    }
}

impl Default for SquadDef {
    fn default() -> Self {
        Self::from_table(Preset::Normal)
    }
}

impl SquadDef {
    /// The defaults for a difficulty.
    pub fn preset(preset: Preset) -> Self {
        Self::from_table(preset)
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.check_table(&"def")
    }

    /// The same settings with this release's `size`, so that equal settings compare equal.
    pub(crate) fn normalised(&self) -> Self {
        let size = size_of::<Self>() as u32;
        Self { size, ..*self }
    }
}
