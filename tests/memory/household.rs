//! The lamps, markers and other things that come and go in the soak's manor.

use fastrand::Rng;
use hunch::*;

/// The manor holds at most this many of those things at once.
const MAX_FIXTURES: usize = 16;

struct Thing {
    id: FixtureId,
    place: Vec3,
    is_watched: bool,
    is_exit: bool,
}

#[derive(Default)]
pub struct Household {
    /// The oldest first.
    fixtures: Vec<Thing>,
}

impl Household {
    /// Adds a thing of some kind at `place`, and switches off the last one if that is watched.
    pub fn change(&mut self, world: &mut World, random: &mut Rng, place: Vec3) -> Result<()> {
        if let Some(last) = self.fixtures.last().filter(|it| it.is_watched) {
            world.set_fixture_enabled(last.id, false)?;
        }
        if self.fixtures.len() == MAX_FIXTURES {
            remove(world, self.fixtures.remove(0))?;
        }
        let (volume, kind) = (
            Volume::new(place + Vec3::Y, Vec3::splat(4.0)),
            random.u8(..9),
        );
        let id = match kind {
            0 | 1 => world.add_lamp(place + 2.0 * Vec3::Y, Vec3::X, &LampDef::default())?,
            2 => world.add_marker(place, MarkerKind::Prize, "the ring")?,
            3 => world.add_marker(place, MarkerKind::Exit, "")?,
            4 => world.add_marker(place, MarkerKind::Alarm, "")?,
            5 => world.add_hiding_spot(place)?,
            6 => world.add_evidence(place, 0)?,
            7 => world.add_screen(&volume, &ScreenDef::default())?,
            _ => world.add_light(&volume, 0.2)?,
        };
        let (is_watched, is_exit) = (kind <= 2, kind == 3);
        if is_watched {
            world.set_fixture_watched(id, true)?;
        }
        self.fixtures.push(Thing {
            id,
            place,
            is_watched,
            is_exit,
        });
        Ok(())
    }

    pub fn has_exit_at(&self, place: Vec3) -> bool {
        (self.fixtures.iter()).any(|it| it.is_exit && it.place.distance(place) < 1.0)
    }

    pub fn clear(self, world: &mut World) -> Result<()> {
        (self.fixtures.into_iter()).try_for_each(|fixture| remove(world, fixture))
    }
}

/// A prize that was removed while it was watched would be missed for ever, so clues would pile up.
fn remove(world: &mut World, thing: Thing) -> Result<()> {
    if thing.is_watched {
        world.set_fixture_watched(thing.id, false)?;
    }
    world.remove_fixture(thing.id)
}
