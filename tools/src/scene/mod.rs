//! The playground's file: a level with its guards, fixtures and settings. `docs/formats.md` describes it.

mod file;
mod ground;
pub mod link;
mod settings;
mod world;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

pub use file::{MAX_BYTES, MAX_NAME};
pub use ground::{Ground, MAX_GRID_CELLS};
pub use settings::{Changes, Defs, Preset, Settings};
pub use world::Ids;

/// Positions are on the floor, in metres. Angles are in degrees, from +X towards +Z.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    #[serde(rename = "format")]
    _format: file::Checked,
    #[serde(rename = "version")]
    _version: file::Checked,
    #[serde(default)]
    pub name: String,
    #[serde(rename = "level")]
    pub ground: Ground,
    /// Where the player begins.
    pub start: Vec3,
    #[serde(default)]
    pub guards: Vec<Guard>,
    #[serde(default)]
    pub doors: Vec<Door>,
    #[serde(default)]
    pub lamps: Vec<Lamp>,
    #[serde(default)]
    pub lockers: Vec<Vec3>,
    #[serde(default)]
    pub prizes: Vec<Vec3>,
    #[serde(default)]
    pub exits: Vec<Vec3>,
    #[serde(default)]
    pub rooms: Vec<RoomName>,
    #[serde(default, deserialize_with = "file::any_case")]
    pub preset: Preset,
    #[serde(default)]
    pub settings: Settings,
}

impl Scene {
    /// A scene with nothing in it but the player.
    pub fn new(ground: Ground, start: Vec3) -> Self {
        Self {
            _format: file::Checked,
            _version: file::Checked,
            name: String::new(),
            ground,
            start,
            guards: Vec::new(),
            doors: Vec::new(),
            lamps: Vec::new(),
            lockers: Vec::new(),
            prizes: Vec::new(),
            exits: Vec::new(),
            rooms: Vec::new(),
            preset: Preset::Normal,
            settings: Settings::default(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guard {
    pub at: Vec3,
    #[serde(default)]
    pub facing: f32,
    /// The stops of its patrol. With none, it stands where it is unless it roams.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub route: Vec<Stop>,
    /// Whether it patrols freely when it has no route.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub roams: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stop {
    pub at: Vec3,
    /// Seconds.
    #[serde(default)]
    pub wait: f32,
    /// Which way to look while waiting, or `None` for straight on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Door {
    /// The middle of the doorway.
    pub at: Vec3,
    pub width: f32,
    /// The direction from one jamb to the other.
    #[serde(default)]
    pub angle: f32,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub open: bool,
}

impl Door {
    pub fn jambs(&self) -> [Vec3; 2] {
        [-0.5, 0.5].map(|side| self.at + direction(self.angle) * side * self.width)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lamp {
    /// The floor under it.
    pub at: Vec3,
    pub range: f32,
}

impl Lamp {
    /// Where it hangs.
    pub fn bulb(&self) -> Vec3 {
        self.at + Vec3::Y * 1.9
    }
}

/// The name of the room that holds a point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomName {
    pub at: Vec3,
    pub name: String,
}

/// The horizontal unit vector for one of a scene's angles.
pub fn direction(degrees: f32) -> Vec3 {
    // The standard library's sine differs between platforms, and a scene should play alike on all.
    let way = Vec2::from(libm::sincosf(degrees.to_radians()));
    Vec3::new(way.y, 0.0, way.x)
}
