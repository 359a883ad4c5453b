//! Doors, blockers, lights, areas, hiding spots and evidence: adding them, and what follows when
//! they change.

use glam::Vec3;

use super::{Call, World};
use crate::base::error::{Result, check_range, check_vector, invalid};
use crate::base::ids::FixtureId;
use crate::environment::{AreaKind, DoorState, Fixture, Kind, Shape, Volume};

impl World {
    /// Adds a door, as a box that fills its doorway. It finds the links and sight lines that it
    /// cuts.
    pub fn add_door(&mut self, volume: &Volume, state: DoorState) -> Result<FixtureId> {
        self.note(|| Call::AddDoor(*volume, state));
        self.add_fixture(Kind::Door(state), Shape::new(volume)?)
    }

    /// Adds a box that nobody can walk into while it is enabled. It stops neither sight nor sound.
    pub fn add_blocker(&mut self, volume: &Volume) -> Result<FixtureId> {
        self.note(|| Call::AddBlocker(*volume));
        self.add_fixture(Kind::Blocker, Shape::new(volume)?)
    }

    /// Adds a box of light or shadow, from 0 (pitch dark) to 1. Where enabled ones overlap, the
    /// smallest counts.
    pub fn add_light(&mut self, volume: &Volume, brightness: f32) -> Result<FixtureId> {
        self.note(|| Call::AddLight(*volume, brightness));
        check_range("brightness", brightness, 0.0..=1.0)?;
        self.add_fixture(Kind::Light { brightness }, Shape::new(volume)?)
    }

    /// Adds a box that sets where a guard may go, where a target is safe, or where it trespasses.
    pub fn add_area(&mut self, volume: &Volume, kind: AreaKind) -> Result<FixtureId> {
        self.note(|| Call::AddArea(*volume, kind));
        self.add_fixture(Kind::Area(kind), Shape::new(volume)?)
    }

    /// Adds a locker or the like, which guards check from the nearest node. Put it within 1.5 m of
    /// a target inside.
    pub fn add_hiding_spot(&mut self, position: Vec3) -> Result<FixtureId> {
        self.note(|| Call::AddHidingSpot(position));
        check_vector("position", position)?;
        self.add_fixture(Kind::HidingSpot, Shape::point(position))
    }

    /// Adds a body or the like. The first guard of each squad to see it raises a search from there.
    pub fn add_evidence(&mut self, position: Vec3, tag: u32) -> Result<FixtureId> {
        self.note(|| Call::AddEvidence(position, tag));
        check_vector("position", position)?;
        self.add_fixture(Kind::Evidence { tag }, Shape::point(position))
    }

    /// Opens, closes or locks a door.
    pub fn set_door(&mut self, door: FixtureId, state: DoorState) -> Result<()> {
        self.note(|| Call::SetDoor(door, state));
        let old = *self.environment.fixtures().get(door)?;
        if !matches!(old.kind, Kind::Door(_)) {
            return Err(invalid("door", "is a fixture of another kind"));
        }
        self.change_fixture(
            door,
            old,
            Fixture {
                kind: Kind::Door(state),
                ..old
            },
        )
    }

    /// Dims or brightens a light, from 0 (pitch dark) to 1.
    pub fn set_light(&mut self, light: FixtureId, brightness: f32) -> Result<()> {
        self.note(|| Call::SetLight(light, brightness));
        let old = *self.environment.fixtures().get(light)?;
        if !matches!(old.kind, Kind::Light { .. }) {
            return Err(invalid("light", "is a fixture of another kind"));
        }
        check_range("brightness", brightness, 0.0..=1.0)?;
        let kind = Kind::Light { brightness };
        self.change_fixture(light, old, Fixture { kind, ..old })
    }

    /// Switches a fixture on or off. One that is off has no effect.
    pub fn set_fixture_enabled(&mut self, fixture: FixtureId, enabled: bool) -> Result<()> {
        self.note(|| Call::SetFixtureEnabled(fixture, enabled));
        let old = *self.environment.fixtures().get(fixture)?;
        self.change_fixture(fixture, old, Fixture { enabled, ..old })
    }

    /// Gives a fixture a new box. A hiding spot or a piece of evidence takes only its centre.
    ///
    /// Moving a door or a blocker costs as much as adding one.
    pub fn move_fixture(&mut self, fixture: FixtureId, volume: &Volume) -> Result<()> {
        self.note(|| Call::MoveFixture(fixture, *volume));
        let old = *self.environment.fixtures().get(fixture)?;
        let shape = match (old.kind, Shape::new(volume)?) {
            (Kind::HidingSpot | Kind::Evidence { .. }, shape) => Shape::point(shape.centre),
            (_, shape) => shape,
        };
        self.change_fixture(fixture, old, Fixture { shape, ..old })
    }

    /// Removes a fixture.
    pub fn remove_fixture(&mut self, fixture: FixtureId) -> Result<()> {
        self.note(|| Call::RemoveFixture(fixture));
        let old = *self.environment.fixtures().get(fixture)?;
        self.environment.change(fixture, None)?;
        for (_, squad) in self.state.squads.iter_mut() {
            squad.found_evidence.retain(|&found| found != fixture);
        }
        if old.is_gate() {
            self.gates_came_or_went();
        }
        self.restart_run();
        Ok(())
    }

    /// The light, from 0 to 1, on someone whose feet are at `position`: for a light gem.
    pub fn light_at(&self, position: Vec3) -> Result<f32> {
        check_vector("position", position)?;
        Ok(self.environment.light_at(position))
    }

    fn add_fixture(&mut self, kind: Kind, shape: Shape) -> Result<FixtureId> {
        let fixture = Fixture {
            kind,
            shape,
            enabled: true,
        };
        let id = self.environment.add(fixture)?;
        if fixture.is_gate() {
            self.gates_came_or_went();
        }
        self.restart_run();
        Ok(id)
    }

    fn change_fixture(&mut self, id: FixtureId, old: Fixture, new: Fixture) -> Result<()> {
        if old == new {
            return Ok(());
        }
        self.environment.change(id, Some(new))?;
        if old.is_gate() && old.shape != new.shape {
            self.gates_came_or_went();
        } else if old.bars() != new.bars() {
            self.bars_changed(old.bars());
        } else if !old.is_gate() {
            self.restart_run();
        }
        Ok(())
    }

    /// Work on a run reads the fixtures as it goes, and must come out the same if a save has it
    /// done again.
    fn restart_run(&mut self) {
        let again = u32::from(self.state.fleeing.take().is_some());
        self.state.run_restarts = self.state.run_restarts.saturating_add(again);
    }

    fn gates_came_or_went(&mut self) {
        self.viewpoints.clear();
        self.each_guard(Self::drop_plan);
        self.bars_changed(true);
    }

    fn bars_changed(&mut self, has_opened: bool) {
        self.model.bar_links(&self.environment);
        self.restart_run();
        let now = self.state.time;
        for planning in &mut self.state.planning {
            if let Some(guard) = planning.take() {
                self.state.guards[guard].navigator.plan_first();
            }
        }
        for (_, guard) in self.state.guards.iter_mut() {
            guard.body.node = self.environment.locate(guard.body.position);
            if guard
                .navigator
                .route
                .legs(guard.body.position)
                .any(|(from, to)| self.environment.bars_walk(from, to))
            {
                guard.navigator.drop_plan();
            }
            if has_opened {
                guard.navigator.route.is_outdated = true;
                // A search takes the new way with its next plan.
                if guard.navigator.plan.direct {
                    guard.navigator.due = guard.navigator.due.min(now);
                }
            }
        }
    }
}
