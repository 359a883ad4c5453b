//! The settings of a whole world.

use serde::{Deserialize, Serialize};

use super::Preset;
use super::table::{Any, count, metres, metres_a_second, number, per_second, seconds, table};
use crate::base::error::Result;

pub(crate) const MAX_HOPS_PER_SECOND: f32 = 120.0;

/// The motion model: how guards assume that an unseen target moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum Motion {
    /// The target runs for cover along shortest paths, then hides or roams. The spacing of nodes
    /// does not matter.
    #[default]
    Flight = 0,
    /// At regular intervals, called hops, each node shares its belief equally among itself and its
    /// neighbours. This is simple, but it lags far behind anyone who runs.
    EqualSplit = 1,
}

/// A world's light and sound, and what its guards assume about their targets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[repr(C)]
pub struct WorldDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    #[serde(skip)]
    pub size: u32,
    /// The light outside every light box, to which lamps add. 0 (pitch dark) to 1, default 1. Raise it and guards
    /// see the player sooner and from farther away.
    pub ambient_light: f32,
    /// The share of its loudness that a noise keeps when it travels round corners and up stairs. 0
    /// (sound only goes straight) to 1, default 1. Raise it and walls hide less noise.
    pub sound_carry: f32,
    /// How many rays the game will cast at a time, for cover that moves. A count, default 0 (none:
    /// the level's own occluders decide). Raise it and a crowd of guards notices the player sooner.
    pub max_rays: u32,
    /// The motion model: how guards assume that an unseen target moves. Default Flight.
    pub motion: Motion,
    /// For the Flight model: how fast a fleeing target runs. Metres a second, 0.1 to 50, default 4.
    /// Set it to the player's sprint. Raise it and guards look farther afield sooner.
    pub target_speed: f32,
    /// For the Flight model: how far the target goes on a long run. Metres, 1 to 500, default 45.
    /// Raise it and guards give less time to the rooms next door and more to distant ones.
    pub run_distance: f32,
    /// For the Flight model: the share of runs that end in hiding rather than roaming. 0 to 1,
    /// default 0.4. Raise it and guards check more corners and come back less to what they have
    /// cleared.
    pub hide_share: f32,
    /// For the Flight model: how long a target stays hidden before it moves on. Seconds, 1 to
    /// 10000, default 100. Raise it and guards trust a cleared room for longer.
    pub hide_time: f32,
    /// For the Flight model: how fast a target moves once it has stopped running. Metres a second,
    /// 0.1 to 10, default 1.5. Raise it and guards doubt a cleared room sooner.
    pub roam_speed: f32,
    /// For the equal split model: how often belief hops along the links. Per second, 0.1 to 120,
    /// default 16. Raise it and guards look farther afield sooner.
    pub hops_per_second: f32,
}

table! {
    WorldDef with size:
    "Senses" {
        ambient_light: number(0.0, 1.0), default 1.0;
        sound_carry: number(0.0, 1.0), default 1.0;
        max_rays: count(0, u32::MAX), default 0;
    }
    "Belief" {
        motion: Any, default Motion::Flight;
        target_speed: metres_a_second(0.1, 50.0), default 4.0;
        run_distance: metres(1.0, 500.0), default 45.0;
        hide_share: number(0.0, 1.0), default 0.4;
        hide_time: seconds(1.0, 10000.0), default 100.0;
        roam_speed: metres_a_second(0.1, 10.0), default 1.5;
        hops_per_second: per_second(0.1, MAX_HOPS_PER_SECOND), default 16.0;
    }
}

impl Default for WorldDef {
    fn default() -> Self {
        Self::from_table(Preset::Normal)
    }
}

impl WorldDef {
    pub(crate) fn check(&self) -> Result<()> {
        self.check_table(&"def")
    }

    /// The same settings with this release's `size`, so that equal settings compare equal.
    pub(crate) fn normalised(&self) -> Self {
        let size = size_of::<Self>() as u32;
        Self { size, ..*self }
    }
}
