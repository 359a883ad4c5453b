//! Adding, changing and removing fixtures. The calls that only lamps have are in `lamps.rs`.

use glam::Vec3;

use super::{Call, World};
use crate::agents::Item;
use crate::base::error::{Error, Result, check_count, check_range, check_vector, invalid};
use crate::base::ids::FixtureId;
use crate::base::names::MAX_NAME;
use crate::environment::{AreaKind, DoorState, Fixture, Kind, MarkerKind, Shape, Volume};
use crate::settings::{ALL_BITS, MAX_LAMP_BRIGHTNESS, ScreenDef};
use crate::simulation::Simulation;

pub(super) fn wrong_kind(argument: &str) -> Error {
    invalid(argument, "is a fixture of another kind")
}

impl World {
    /// Adds a door, as a box that fills its doorway. Hunch finds the links and sight lines that
    /// cross the box.
    pub fn add_door(&mut self, volume: &Volume, state: DoorState) -> Result<FixtureId> {
        self.record_call(|| Call::AddDoor(*volume, state));
        self.add_fixture(Kind::Door(state), Shape::new(volume)?)
    }

    /// Adds a box that nobody can walk into while it is enabled. It stops neither sight nor sound.
    pub fn add_blocker(&mut self, volume: &Volume) -> Result<FixtureId> {
        self.record_call(|| Call::AddBlocker(*volume));
        self.add_fixture(Kind::Blocker, Shape::new(volume)?)
    }

    /// Adds a box of light or shadow, from 0 (pitch dark) to 1. Where enabled ones overlap, the
    /// smallest counts.
    pub fn add_light(&mut self, volume: &Volume, brightness: f32) -> Result<FixtureId> {
        self.record_call(|| Call::AddLight(*volume, brightness));
        check_range("brightness", brightness, 0.0..=1.0)?;
        self.add_fixture(Kind::Light { brightness }, Shape::new(volume)?)
    }

    /// Adds a box that dims sight and lamplight, and may stop walkers and muffle sound: smoke, tall
    /// grass, glass, or a wall that can be blown up.
    pub fn add_screen(&mut self, volume: &Volume, def: &ScreenDef) -> Result<FixtureId> {
        self.record_call(|| Call::AddScreen(*volume, *def));
        def.check()?;
        self.add_fixture(Kind::Screen(def.normalised()), Shape::new(volume)?)
    }

    /// Changes what a screen does to sight, walkers and sound.
    pub fn set_screen_def(&mut self, screen: FixtureId, def: &ScreenDef) -> Result<()> {
        self.edit_fixture(screen, Call::SetScreenDef(screen, *def), |old| {
            if !matches!(old.kind, Kind::Screen(_)) {
                return Err(wrong_kind("screen"));
            }
            def.check()?;
            let kind = Kind::Screen(def.normalised());
            Ok(Fixture { kind, ..old })
        })
    }

    /// Adds a box that sets where a guard may go, where a target is safe, or where it trespasses.
    pub fn add_area(&mut self, volume: &Volume, kind: AreaKind) -> Result<FixtureId> {
        self.record_call(|| Call::AddArea(*volume, kind));
        self.add_fixture(Kind::Area(kind), Shape::new(volume)?)
    }

    /// Adds a locker or the like, which guards check from the nearest node. A target counts as
    /// inside if its stance is hidden and it is within 1.5 m.
    pub fn add_hiding_spot(&mut self, position: Vec3) -> Result<FixtureId> {
        self.record_call(|| Call::AddHidingSpot(position));
        check_vector("position", position)?;
        self.add_fixture(Kind::HidingSpot, Shape::point(position))
    }

    /// Adds evidence, such as a body. The first guard of each squad to see it starts a search from
    /// there. `tag` comes back in that guard's event.
    pub fn add_evidence(&mut self, position: Vec3, tag: u32) -> Result<FixtureId> {
        self.record_call(|| Call::AddEvidence(position, tag));
        check_vector("position", position)?;
        self.add_fixture(Kind::Evidence { tag }, Shape::point(position))
    }

    /// Adds a point that names a room or an opening, or marks an exit, a prize or an alarm. `name` may be empty,
    /// and several markers may share one.
    pub fn add_marker(
        &mut self,
        position: Vec3,
        kind: MarkerKind,
        name: &str,
    ) -> Result<FixtureId> {
        self.record_call(|| Call::AddMarker(position, kind, name.into()));
        check_vector("position", position)?;
        check_count("name", name.len(), MAX_NAME)?;
        let marker = self.add_fixture(Kind::Marker(kind), Shape::point(position))?;
        self.simulation.environment.name_marker(marker, name);
        Ok(marker)
    }

    /// Changes the name that a marker gives.
    pub fn set_marker_name(&mut self, marker: FixtureId, name: &str) -> Result<()> {
        self.record_call(|| Call::SetMarkerName(marker, name.into()));
        self.marker_name(marker)?;
        check_count("name", name.len(), MAX_NAME)?;
        self.simulation.environment.name_marker(marker, name);
        Ok(())
    }

    /// The name that a marker gives.
    pub fn marker_name(&self, marker: FixtureId) -> Result<&str> {
        let environment = &self.simulation.environment;
        environment.fixtures().get(marker)?;
        let marker = environment.marker(marker);
        Ok(&(marker.ok_or_else(|| wrong_kind("marker"))?).name)
    }

    /// Opens, closes or locks a door.
    pub fn set_door(&mut self, door: FixtureId, state: DoorState) -> Result<()> {
        self.edit_fixture(door, Call::SetDoor(door, state), |old| match old.kind {
            Kind::Door(_) => Ok(Fixture {
                kind: Kind::Door(state),
                ..old
            }),
            _ => Err(wrong_kind("door")),
        })
    }

    /// Says which keys fit a door, as bits from 0 to 65535. While it is locked, it admits the guards whose
    /// `keys` have any of them, and their orders ask for it as for a closed door.
    pub fn set_door_keys(&mut self, door: FixtureId, keys: u32) -> Result<()> {
        self.edit_fixture(door, Call::SetDoorKeys(door, keys), |old| {
            let keys = u16::try_from(keys).map_err(|_| {
                invalid(
                    "keys",
                    format_args!("must be from 0 to {ALL_BITS}, but is {keys}"),
                )
            })?;
            match old.kind {
                Kind::Door(_) => Ok(Fixture { keys, ..old }),
                _ => Err(wrong_kind("door")),
            }
        })
    }

    /// Has guards keep an eye on a door, a lamp, a light box or a prize's marker, or stops that.
    ///
    /// They then take it as a clue if the door is not as it is now, if the light is out, or if the marker is
    /// switched off or removed. Their orders ask for the door or the light to be put right.
    pub fn set_fixture_watched(&mut self, fixture: FixtureId, is_watched: bool) -> Result<()> {
        let Simulation {
            environment,
            agents,
            ..
        } = &self.simulation;
        let item = environment.fixtures().get(fixture).and_then(|_| {
            let item = is_watched.then(|| Item::for_fixture(environment, fixture, self.now()));
            let refusal = || invalid("fixture", "is not a door, a lamp, a light box or a prize");
            item.map(|item| item.ok_or_else(refusal)).transpose()
        });
        if item.is_err() || agents.watchlist.get(fixture.into()).is_some() != is_watched {
            self.record_call(|| Call::SetFixtureWatched(fixture, is_watched));
            let watchlist = &mut self.simulation.agents.watchlist;
            match item? {
                Some(item) => watchlist.add(item),
                None => watchlist.remove(fixture.into()),
            }
        }
        Ok(())
    }

    /// Dims or brightens a light box, from 0 (pitch dark) to 1, or a lamp, from 0 to 10.
    pub fn set_light(&mut self, light: FixtureId, brightness: f32) -> Result<()> {
        self.edit_fixture(light, Call::SetLight(light, brightness), |old| {
            let (kind, most) = match old.kind {
                Kind::Light { .. } => (Kind::Light { brightness }, 1.0),
                Kind::Lamp(mut lamp) => {
                    lamp.def.brightness = brightness;
                    (Kind::Lamp(lamp), MAX_LAMP_BRIGHTNESS)
                }
                _ => return Err(wrong_kind("light")),
            };
            check_range("brightness", brightness, 0.0..=most)?;
            Ok(Fixture { kind, ..old })
        })
    }

    /// Switches a fixture on or off. One that is off has no effect.
    pub fn set_fixture_enabled(&mut self, fixture: FixtureId, enabled: bool) -> Result<()> {
        let call = Call::SetFixtureEnabled(fixture, enabled);
        self.edit_fixture(fixture, call, |old| Ok(Fixture { enabled, ..old }))
    }

    /// Gives a fixture a new box. A hiding spot, a lamp, a marker or evidence takes only its centre.
    ///
    /// A move of up to 5 mm is ignored.
    pub fn move_fixture(&mut self, fixture: FixtureId, volume: &Volume) -> Result<()> {
        let call = Call::MoveFixture(fixture, *volume);
        self.edit_fixture(fixture, call, |old| Ok(old.moved_to(Shape::new(volume)?)))
    }

    /// Removes a fixture.
    pub fn remove_fixture(&mut self, fixture: FixtureId) -> Result<()> {
        self.record_call(|| Call::RemoveFixture(fixture));
        let change = self.simulation.environment.remove(fixture)?;
        self.simulation.names.remove(fixture.into());
        self.simulation.agents.forget_fixture(fixture);
        self.simulation.propagate(change);
        Ok(())
    }

    /// The light, from 0 to 1, on someone whose feet are at `position`. It suits a visibility
    /// indicator on the HUD.
    pub fn light_at(&self, position: Vec3) -> Result<f32> {
        check_vector("position", position)?;
        Ok(self.simulation.environment.light_at(position))
    }

    pub(super) fn add_fixture(&mut self, kind: Kind, shape: Shape) -> Result<FixtureId> {
        let (id, change) = self.simulation.environment.add(Fixture::new(kind, shape))?;
        self.simulation.propagate(change);
        Ok(id)
    }

    /// Replaces a fixture with what `edit` makes of it, unless that is the same.
    pub(super) fn edit_fixture(
        &mut self,
        id: FixtureId,
        call: Call,
        edit: impl FnOnce(Fixture) -> Result<Fixture>,
    ) -> Result<()> {
        let old = self.simulation.environment.fixtures().get(id).copied();
        let new = old.clone().and_then(edit);
        if new.is_err() || new != old {
            self.record_call(|| call);
            self.simulation.replace_fixture(id, new?);
        }
        Ok(())
    }
}
