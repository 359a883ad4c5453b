//! The lamps, markers and other things that come and go in the soak's manor.

use fastrand::Rng;
use hunch::*;

/// The manor holds at most this many of those things at once.
const MAX_FIXTURES: usize = 16;

#[derive(Default)]
pub struct Household {
    /// Each with whether it is watched, the oldest first.
    fixtures: Vec<(FixtureId, bool)>,
    exits: Vec<(FixtureId, Vec3)>,
}

impl Household {
    /// Adds a thing of some kind at `place`, and switches off the last one if that is watched.
    pub fn change(&mut self, world: &mut World, random: &mut Rng, place: Vec3) -> Result<()> {
        if let Some(&(fixture, true)) = self.fixtures.last() {
            world.set_fixture_enabled(fixture, false)?;
        }
        if self.fixtures.len() == MAX_FIXTURES {
            let oldest = self.fixtures.remove(0);
            self.exits.retain(|exit| exit.0 != oldest.0);
            remove(world, oldest)?;
        }
        let (volume, kind) = (
            Volume::new(place + Vec3::Y, Vec3::splat(4.0)),
            random.u8(..9),
        );
        let fixture = match kind {
            0 | 1 => world.add_lamp(place + 2.0 * Vec3::Y, Vec3::X, &LampDef::default())?,
            2 => world.add_marker(place, MarkerKind::Prize, "the ring")?,
            3 => world.add_marker(place, MarkerKind::Exit, "")?,
            4 => world.add_marker(place, MarkerKind::Alarm, "")?,
            5 => world.add_hiding_spot(place)?,
            6 => world.add_evidence(place, 0)?,
            7 => world.add_screen(&volume, &ScreenDef::default())?,
            _ => world.add_light(&volume, 0.2)?,
        };
        self.exits.extend((kind == 3).then_some((fixture, place)));
        let is_watched = kind <= 2;
        if is_watched {
            world.set_fixture_watched(fixture, true)?;
        }
        self.fixtures.push((fixture, is_watched));
        Ok(())
    }

    pub fn has_exit_at(&self, place: Vec3) -> bool {
        self.exits.iter().any(|exit| exit.1.distance(place) < 1.0)
    }

    pub fn clear(self, world: &mut World) -> Result<()> {
        (self.fixtures.into_iter()).try_for_each(|fixture| remove(world, fixture))
    }
}

/// A prize that was removed while it was watched would be missed for ever, so clues would pile up.
fn remove(world: &mut World, (fixture, is_watched): (FixtureId, bool)) -> Result<()> {
    if is_watched {
        world.set_fixture_watched(fixture, false)?;
    }
    world.remove_fixture(fixture)
}
