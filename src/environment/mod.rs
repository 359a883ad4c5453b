//! A level as it stands now in one world: with its doors, lights, hiding spots and the rest.
//!
//! Ask the environment, not its level, whatever a fixture can change: which links are open, what hides
//! what, and which node someone is at.

mod fixture;
mod gates;
mod volume;

use std::sync::Arc;

use glam::Vec3;

pub use fixture::{AreaKind, DoorState};
pub(crate) use fixture::{Fixture, Kind};
pub(crate) use volume::Shape;
pub use volume::Volume;

use crate::base::ids::{FixtureId, Table};
use crate::base::lanes::{self, Lanes};
use crate::base::node_set::{NodeMask, NodeSet};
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

    pub fn add(&mut self, fixture: Fixture) -> crate::Result<FixtureId> {
        let id = self.fixtures.insert(|_| fixture)?;
        if fixture.is_gate() {
            self.gates.add(&self.level, id, &fixture.shape);
        }
        self.refresh(&fixture);
        Ok(id)
    }

    /// Changes a fixture that exists, or with `None` removes it.
    pub fn change(&mut self, id: FixtureId, change: Option<Fixture>) -> crate::Result<()> {
        let old = match change {
            Some(fixture) => std::mem::replace(self.fixtures.get_mut(id)?, fixture),
            None => self.fixtures.remove(id)?,
        };
        if old.is_gate() && change.is_none_or(|new| new.shape != old.shape) {
            self.gates.remove(&self.level, id);
        }
        if let Some(moved) = change.filter(|new| new.shape != old.shape) {
            if moved.is_gate() {
                self.gates.add(&self.level, id, &moved.shape);
            }
            self.refresh(&moved);
        }
        self.refresh(&old);
        Ok(())
    }

    fn refresh(&mut self, changed: &Fixture) {
        match changed.kind {
            Kind::Door(_) | Kind::Blocker => self.gates.refresh(&self.level, &self.fixtures),
            Kind::HidingSpot => self.refresh_cover(
                self.level.position(self.level.locate(changed.shape.centre)),
                Vec3::ZERO,
            ),
            Kind::Light { .. } | Kind::Area(_) => {
                self.refresh_cover(changed.shape.centre, changed.shape.reach() + Vec3::Y)
            }
            Kind::Evidence { .. } => {}
        }
    }

    /// Works out the light and cover of the nodes in a box.
    fn refresh_cover(&mut self, centre: Vec3, reach: Vec3) {
        self.hiding_spots.clear();
        for (_, spot) in self
            .fixtures
            .iter()
            .filter(|(_, fixture)| fixture.is(Kind::HidingSpot))
        {
            self.hiding_spots
                .insert(self.level.locate(spot.shape.centre));
        }
        let covers = |fixture: &Fixture| {
            matches!(
                fixture.kind,
                Kind::Light { .. } | Kind::HidingSpot | Kind::Area(AreaKind::Safe)
            )
        };
        self.has_cover = self.ambient_light < PLAIN_LIGHT
            || self.fixtures.iter().any(|(_, fixture)| covers(fixture));

        let level = self.level.clone();
        level.each_node_near(centre, reach, |node| {
            let position = level.position(node);
            let light = self.light_at(position);
            let afar = if self.hiding_spots.contains(node) {
                0.0
            } else {
                (light / PLAIN_LIGHT).min(1.0)
            };
            let searched = if self.is_in(AreaKind::Safe, position) {
                0.0
            } else {
                1.0
            };
            self.light.as_flattened_mut()[node as usize] = light;
            // Cubed, since dim light shortens the range and slows the look too. Not tiny, or
            // products go subnormal.
            let afar = if afar < 0.05 { 0.0 } else { afar * afar * afar };
            self.afar.as_flattened_mut()[node as usize] = searched * afar;
            self.close_by.as_flattened_mut()[node as usize] = searched * (1.0 - afar);
        });
    }

    /// The light on someone whose feet are at `position`. The smallest volume that holds them
    /// decides it.
    pub fn light_at(&self, position: Vec3) -> f32 {
        let lights = self
            .fixtures
            .iter()
            .filter_map(|(_, fixture)| match fixture.kind {
                Kind::Light { brightness } if fixture.enabled && fixture.shape.holds(position) => {
                    Some((fixture.shape.bulk(), brightness))
                }
                _ => None,
            });
        lights
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(self.ambient_light, |light| light.1)
    }

    #[inline]
    pub fn light_at_node(&self, node: u32) -> f32 {
        self.light.as_flattened()[node as usize]
    }

    #[inline]
    pub fn light_at_slice(&self, slice: usize) -> Lanes {
        self.light[slice]
    }

    pub fn is_in(&self, kind: AreaKind, position: Vec3) -> bool {
        self.fixtures
            .iter()
            .any(|(_, fixture)| fixture.is(Kind::Area(kind)) && fixture.shape.holds(position))
    }

    /// Those of `node_mask` that are in no safe area.
    #[inline]
    pub fn searched(&self, node_mask: NodeMask) -> NodeMask {
        let slice = node_mask.slice();
        match self.cover() {
            Some((afar, near)) => {
                node_mask.and(!lanes::below(lanes::add(afar[slice], near[slice]), 0.5))
            }
            None => node_mask,
        }
    }

    /// The nodes that have one.
    #[inline]
    pub fn hiding_spots(&self) -> &NodeSet {
        &self.hiding_spots
    }

    /// A hiding spot at `node`.
    pub fn hiding_spot_at(&self, node: u32) -> Option<(FixtureId, Vec3)> {
        let spots = self.fixtures.iter().filter(|(_, fixture)| {
            fixture.is(Kind::HidingSpot) && self.hiding_spots.contains(node)
        });
        spots
            .map(|(id, spot)| (id, spot.shape.centre))
            .find(|spot| self.level.locate(spot.1) == node)
    }

    /// For each node, the shares of a target there that can be found from afar and only from close
    /// by, unless everywhere is in plain view.
    pub fn cover(&self) -> Option<(&[Lanes], &[Lanes])> {
        self.has_cover.then_some((&self.afar, &self.close_by))
    }
}
