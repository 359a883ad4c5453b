//! Lamps: adding, changing and moving them, and handing them to guards.

use glam::Vec3;

use super::fixtures::wrong_kind;
use super::{Call, World};
use crate::base::error::{Result, check_vector};
use crate::base::ids::{FixtureId, GuardId};
use crate::environment::{Fixture, Kind, Lamp, Shape};
use crate::settings::LampDef;

fn as_lamp(fixture: &Fixture) -> Result<Lamp> {
    (fixture.lamp()).ok_or_else(|| wrong_kind("lamp"))
}

impl World {
    /// Adds a point or spot light. Its light adds to the rest, and is stopped by walls and shut
    /// doors and dimmed by screens. A `direction` of zero points straight down.
    pub fn add_lamp(
        &mut self,
        position: Vec3,
        direction: Vec3,
        def: &LampDef,
    ) -> Result<FixtureId> {
        self.record_call(|| Call::AddLamp(position, direction, *def));
        check_vector("position", position)?;
        check_vector("direction", direction)?;
        def.check()?;
        self.add_fixture(
            Kind::Lamp(Lamp::new(def, direction)),
            Shape::point(position),
        )
    }

    /// Changes a lamp's range, brightness or cone.
    pub fn set_lamp_def(&mut self, lamp: FixtureId, def: &LampDef) -> Result<()> {
        self.edit_fixture(lamp, Call::SetLampDef(lamp, *def), |old| {
            let (lamp, def) = (as_lamp(&old)?, def.normalised());
            def.check()?;
            let kind = Kind::Lamp(Lamp { def, ..lamp });
            Ok(Fixture { kind, ..old })
        })
    }

    /// Moves and turns a lamp, which is cheap enough for every frame. A `direction` of zero keeps
    /// the last one. A lamp that a guard carries stays with the guard.
    pub fn set_lamp_pose(
        &mut self,
        lamp: FixtureId,
        position: Vec3,
        direction: Vec3,
    ) -> Result<()> {
        self.edit_fixture(lamp, Call::SetLampPose(lamp, position, direction), |old| {
            let lamp = as_lamp(&old)?;
            check_vector("position", position)?;
            check_vector("direction", direction)?;
            if lamp.carrier != GuardId::NONE {
                return Ok(old);
            }
            let kind = Kind::Lamp(lamp.turned(direction));
            Ok(Fixture { kind, ..old }.moved_to(Shape::point(position)))
        })
    }

    /// Has a guard or a camera carry a lamp, which then shines from its eyes the way that it faces.
    /// With `GuardId::NONE`, or when the guard is removed, the lamp stays where it last was.
    pub fn set_lamp_carrier(&mut self, lamp: FixtureId, guard: GuardId) -> Result<()> {
        let exists = self.simulation.agents.guards.check_or_none(guard);
        self.edit_fixture(lamp, Call::SetLampCarrier(lamp, guard), |old| {
            exists?;
            let kind = Kind::Lamp(Lamp {
                carrier: guard,
                ..as_lamp(&old)?
            });
            Ok(Fixture { kind, ..old })
        })?;
        if guard != GuardId::NONE {
            self.simulation.move_lamps_with(guard);
        }
        Ok(())
    }
}
