//! The settings of a security camera.

use serde::{Deserialize, Serialize};

use super::Preset;
use super::table::{degrees, metres, radians, radians_a_second, seconds, table};
use crate::base::error::Result;

/// What a security camera sees, and how it sweeps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[repr(C)]
pub struct CameraDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    #[serde(skip)]
    pub size: u32,
    /// How far it sees in full light. Metres, 0 to 200, default 12. Raise it and the player is seen
    /// from farther away.
    pub range: f32,
    /// The angle that it sees, from side to side and from top to bottom. Radians, 0 to 2π, default
    /// 1.05 (60°). Raise it and the camera is harder to slip past.
    pub field_of_view: f32,
    /// How long a lit, standing, still target takes to alert it. Seconds, 0 to 600, default 1.
    /// Raise it and the player has longer to duck back.
    pub notice_time: f32,
    /// The range of its siren. Metres, 0 to 200, default 40. Raise it and more guards come running.
    pub alarm_range: f32,
    /// The angle that it sweeps, centred on the way that it first faces. Radians, 0 to π, default
    /// 1.57 (90°). Raise it and the camera covers more places, and each less often.
    pub sweep_angle: f32,
    /// How long it rests at each end of its sweep. Seconds, 0 to 600, default 2. Raise it and the
    /// player has longer to cross.
    pub sweep_pause: f32,
    /// How fast it turns. Radians a second, 0.01 to 100, default 0.52 (30°). Raise it and the
    /// camera is harder to stay ahead of.
    pub turn_rate: f32,
}

table! {
    CameraDef with size:
    "Camera" {
        range: metres(0.0, 200.0), default 12.0;
        field_of_view: radians(0.0, degrees(360.0)), default degrees(60.0);
        notice_time: seconds(0.0, 600.0), default 1.0;
        alarm_range: metres(0.0, 200.0), default 40.0;
        sweep_angle: radians(0.0, degrees(180.0)), default degrees(90.0);
        sweep_pause: seconds(0.0, 600.0), default 2.0;
        turn_rate: radians_a_second(0.01, 100.0), default degrees(30.0);
    }
}

impl Default for CameraDef {
    fn default() -> Self {
        Self::from_table(Preset::Normal)
    }
}

impl CameraDef {
    pub(crate) fn check(&self) -> Result<()> {
        self.check_table(&"def")
    }
}
