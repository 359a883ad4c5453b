//! The zones that make up a guard's field of view.

use serde::{Deserialize, Serialize};

use super::Preset;
use super::table::{degrees, metres, radians, seconds, table};
use crate::base::error::Result;

/// The most sight zones that a guard may have.
pub const MAX_ZONES: usize = 8;

/// Part of a guard's field of view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Zone {
    /// How far it reaches in full light. Metres, 0 to 200. Raise it and the player is seen from
    /// farther away.
    pub range: f32,
    /// How far its middle is turned from the guard's facing, from +X towards +Z. Radians, -π to π.
    /// Raise it and the zone lies farther round in that direction.
    pub yaw: f32,
    /// Its angle from side to side. Radians, 0 to 2π. Raise it and guards are harder to slip past.
    pub width: f32,
    /// Its angle from top to bottom. Radians, 0 to 2π. Raise it and guards notice more on ledges
    /// and in pits.
    pub height: f32,
    /// How long a lit, standing, still target takes to alert the guard; a fifth of that makes it
    /// suspicious. Seconds, 0 to 600. Raise it and the player has longer to duck back.
    pub notice_time: f32,
}

// These defaults are the front-far zone, which is also what a new zone starts as in an engine.
table! {
    Zone:
    "Zone" {
        range: metres(0.0, 200.0), default 15.0;
        yaw: radians(degrees(-180.0), degrees(180.0)), default 0.0;
        width: radians(0.0, degrees(360.0)), default degrees(100.0);
        height: radians(0.0, degrees(360.0)), default degrees(110.0);
        notice_time: seconds(0.0, 600.0), default 1.0;
    }
}

const FRONT_FAR: Zone = Zone::from_table(Preset::Normal);

/// A guard's field of view by default. `cargo xtask header` copies it into each engine's profile.
pub(super) const DEFAULT_ZONES: [Zone; 4] = [
    Zone {
        range: 5.0,
        notice_time: 0.0,
        ..FRONT_FAR
    },
    FRONT_FAR,
    Zone {
        range: 7.0,
        yaw: degrees(-70.0),
        width: degrees(40.0),
        ..FRONT_FAR
    },
    Zone {
        range: 7.0,
        yaw: degrees(70.0),
        width: degrees(40.0),
        ..FRONT_FAR
    },
];

/// A def's array of zones, with those that fit first and zeros after them.
pub(super) const fn padded(zones: &[Zone]) -> [Zone; MAX_ZONES] {
    let unused = Zone {
        range: 0.0,
        yaw: 0.0,
        width: 0.0,
        height: 0.0,
        notice_time: 0.0,
    };
    let (mut slots, mut index) = ([unused; MAX_ZONES], 0);
    while index < zones.len() && index < MAX_ZONES {
        slots[index] = zones[index];
        index += 1;
    }
    slots
}
