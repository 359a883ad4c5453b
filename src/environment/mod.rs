//! A level as it stands now in one world: with its doors, lights, hiding spots and the rest.
//!
//! Ask the environment, not its level, whatever a fixture can change: which links are open, what hides
//! what, and which node someone is at.

mod change;
mod cover;
mod fixture;
mod gates;
mod volume;

use std::sync::Arc;

use glam::Vec3;

pub(crate) use change::Change;
pub use fixture::{AreaKind, DoorState};
pub(crate) use fixture::{Fixture, Kind};
pub(crate) use volume::Shape;
pub use volume::Volume;

use crate::base::ids::{FixtureId, Table};
use crate::base::lanes::{self, Lanes};
use crate::base::node_set::NodeSet;
use crate::level::Level;
use gates::Gates;

/// In less light than this, a look does not settle that nobody is there.
pub(crate) const PLAIN_LIGHT: f32 = 0.6;

pub(crate) type Fixtures = Table<FixtureId, Fixture>;

pub(crate) struct Environment {
    pub level: Arc<Level>,
    fixtures: Fixtures,
    ambient_light: f32,
    gates: Gates,
    light: Vec<Lanes>,
    hiding_spots: NodeSet,
    /// For each node, how much of a target there can be found from afar, and how much only from
    /// close by.
    afar: Vec<Lanes>,
    close_by: Vec<Lanes>,
    /// Whether those are anything but all and nothing.
    has_cover: bool,
}

impl Environment {
    pub fn new(level: Arc<Level>, ambient_light: f32, fixtures: Fixtures) -> Self {
        let count = level.node_count();
        let mut environment = Self {
            gates: Gates::new(&level),
            light: lanes::zeros(count),
            hiding_spots: NodeSet::new(count),
            afar: lanes::zeros(count),
            close_by: lanes::zeros(count),
            has_cover: false,
            level,
            fixtures,
            ambient_light,
        };
        for (id, fixture) in environment
            .fixtures
            .iter()
            .filter(|(_, fixture)| fixture.is_gate())
        {
            environment
                .gates
                .add(&environment.level, id, &fixture.shape);
        }
        environment
            .gates
            .refresh(&environment.level, &environment.fixtures);
        environment.refresh_cover(Vec3::ZERO, Vec3::splat(f32::MAX));
        environment
    }

    pub fn fixtures(&self) -> &Fixtures {
        &self.fixtures
    }
}
