//! The current state of a level in one world, with its doors, lights, hiding spots and other
//! fixtures.
//!
//! For anything that a fixture can change, ask the environment and not its level: which links are
//! open, what blocks sight, and which node someone is at.

mod change;
mod cover;
mod fixture;
mod gate;
mod gates;
mod index;
mod moves;
mod obstruction;
mod stepping;
mod viewpoints;
mod volume;

use std::sync::Arc;

use glam::Vec3;

pub(crate) use change::{Change, GateChange};
pub use fixture::{AreaKind, DoorState};
pub(crate) use fixture::{Fixture, Kind};
pub(crate) use gate::Gate;
pub(crate) use gates::GateState;
pub(crate) use index::{Extent, FixtureIndex};
pub(crate) use moves::Moves;
pub(crate) use obstruction::PLANNED_DOOR_RANGE;
pub(crate) use viewpoints::Viewpoints;
pub(crate) use volume::Shape;
pub use volume::Volume;

use crate::base::ids::{FixtureId, Table};
use crate::base::lanes::{self, Lanes};
use crate::base::node_set::NodeSet;
use crate::level::Level;
use gates::Gates;

/// In less light than this, one look is not enough to rule a node out.
pub(crate) const PLAIN_LIGHT: f32 = 0.6;

pub(crate) type Fixtures = Table<FixtureId, Fixture>;

pub(crate) struct Environment {
    pub level: Arc<Level>,
    fixtures: Fixtures,
    ambient_light: f32,
    gates: Gates,
    light: Vec<Lanes>,
    hiding_spots: NodeSet,
    /// Each hiding spot that is switched on, with its node.
    spot_nodes: Vec<(FixtureId, u32)>,
    /// For each node, the share of its belief that a look from afar can rule out, and the share
    /// that needs a visit. Both are 0 in a safe area.
    afar: Vec<Lanes>,
    close_by: Vec<Lanes>,
    /// False if `afar` is 1 and `close_by` is 0 at every node, so that both can be ignored.
    has_cover: bool,
}

impl Environment {
    pub fn new(level: Arc<Level>, ambient_light: f32, fixtures: Fixtures) -> Self {
        let count = level.node_count();
        let mut environment = Self {
            gates: Gates::new(&level, &fixtures),
            light: lanes::zeros(count),
            hiding_spots: NodeSet::new(count),
            spot_nodes: Vec::new(),
            afar: lanes::zeros(count),
            close_by: lanes::zeros(count),
            has_cover: false,
            level,
            fixtures,
            ambient_light,
        };
        environment.place_hiding_spots();
        environment.refresh_cover(Vec3::ZERO, Vec3::splat(f32::MAX));
        environment
    }

    pub fn fixtures(&self) -> &Fixtures {
        &self.fixtures
    }
}
