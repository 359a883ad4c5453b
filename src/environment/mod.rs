//! The current state of a level in one world, with its doors, lights, hiding spots and other
//! fixtures.
//!
//! For anything that a fixture can change, ask the environment and not its level: which links are
//! open, what blocks sight, and which node someone is at.

mod areas;
mod bypasses;
mod change;
mod clearance;
mod corners;
mod cover;
mod crossings;
mod fixture;
mod gate;
mod gates;
mod hiding_spots;
mod index;
mod lamp;
mod lamplight;
mod lamps;
mod light_boxes;
mod markers;
mod moves;
mod obstruction;
mod screens;
mod slices;
mod stepping;
mod viewpoints;
mod views;
mod volume;

use std::sync::Arc;

pub(crate) use change::{Change, GateChange};
pub(crate) use corners::{Corner, CornerSearch, Leg};
pub use fixture::{AreaKind, DoorState};
pub(crate) use fixture::{Fixture, Kind};
pub(crate) use gate::Gate;
pub(crate) use gates::GateState;
pub(crate) use index::{Extent, FixtureIndex};
pub(crate) use lamp::Lamp;
pub(crate) use lamps::SavedTracing;
pub(crate) use markers::Marker;
pub use markers::MarkerKind;
pub(crate) use moves::Moves;
pub(crate) use screens::{FAINT_CLARITY, LEAST_CLARITY, PLAIN_CLARITY};
pub(crate) use views::PLANNED_DOOR_RANGE;
pub(crate) use volume::Shape;
pub use volume::Volume;

use crate::base::ids::{FixtureId, Table};
use crate::level::Level;
use areas::Areas;
use cover::Cover;
use gates::Gates;
use hiding_spots::HidingSpots;
use lamps::Lamps;
use light_boxes::LightBoxes;
use screens::Screens;
use slices::SliceBounds;

/// In less light than this, one look is not enough to rule a node out.
pub(crate) const PLAIN_LIGHT: f32 = 0.6;

pub(crate) type Fixtures = Table<FixtureId, Fixture>;

pub(crate) struct Environment {
    pub level: Arc<Level>,
    fixtures: Fixtures,
    slices: SliceBounds,
    gates: Gates,
    light_boxes: LightBoxes,
    lamps: Lamps,
    screens: Screens,
    areas: Areas,
    spots: HidingSpots,
    markers: Vec<Marker>,
    cover: Cover,
}

impl Environment {
    pub fn new(level: Arc<Level>, ambient_light: f32, fixtures: Fixtures) -> Self {
        let mut environment = Self {
            slices: SliceBounds::new(&level),
            gates: Gates::new(&level, &fixtures),
            light_boxes: LightBoxes::new(&level, ambient_light),
            lamps: Lamps::new(&level),
            screens: Screens::new(&level),
            areas: Areas::new(&level),
            spots: HidingSpots::new(&level),
            markers: Vec::new(),
            cover: Cover::new(level.node_count()),
            level,
            fixtures,
        };
        environment.build_cover();
        environment
    }

    pub fn fixtures(&self) -> &Fixtures {
        &self.fixtures
    }
}
