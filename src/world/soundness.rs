//! Whether a saved world is one that could have been played. A checksum finds accidents, but not a
//! file that was edited, and nothing later may be out of range or endless.

use minicbor::data::Type;

use super::guard::{Guard, Routine};
use super::saving::Saved;
use super::squad::Squad;
use super::step::TICKS_PER_SECOND;
use crate::base::error::check_vector;
use crate::base::ids::{GuardId, SquadId};
use crate::base::lanes::LANES;
use crate::settings::Motion;

/// Larger than any number in a world, and small enough that its square is finite.
const LARGEST: f64 = 1e15;

/// Whether every float in some CBOR is a number of a sane size. That covers every field, with no
/// list of them to keep up.
pub(super) fn has_sound_numbers(cbor: &[u8]) -> bool {
    let mut decoder = minicbor::Decoder::new(cbor);
    while let Ok(kind) = decoder.datatype() {
        let is_sound = match kind {
            Type::F32 | Type::F64 => decoder.f64().is_ok_and(|number| number.abs() <= LARGEST),
            Type::Array => decoder.array().is_ok(),
            Type::Map => decoder.map().is_ok(),
            // A save has none, and skipping one would pass over its numbers.
            Type::ArrayIndef | Type::MapIndef | Type::Tag => false,
            _ => decoder.skip().is_ok(),
        };
        if !is_sound {
            return false;
        }
    }
    true
}

impl Saved {
    /// Whether its ids and nodes name something, and its numbers are within their ranges.
    pub(super) fn is_consistent(&self) -> bool {
        let (state, count) = (&self.state, self.positions.len());
        let is_hunted = |(squad, subject)| {
            (state.squads.get(squad)).is_ok_and(|squad| squad.hunt(subject).is_some())
        };
        let mut plans = self.plans.iter().flatten();
        self.def.check().is_ok()
            && (self.positions.iter()).all(|&position| check_vector("", position).is_ok())
            && (state.time * TICKS_PER_SECOND - state.ticks as f64).abs() < 2.0
            && (state.squads.iter()).all(|(id, squad)| self.fits_squad(id, squad))
            && (state.guards.iter()).all(|(id, guard)| self.fits_guard(id, guard))
            && (state.targets.iter()).all(|(_, target)| target.def.check().is_ok())
            && self.fixtures.iter().all(|(_, fixture)| fixture.is_sound())
            && state.fleeing.is_none_or(is_hunted)
            && (state.planning.iter().flatten()).all(|&guard| state.guards.contains(guard))
            && plans.all(|(job, worth)| job.fits(count) && worth.iter().all(|it| it.fits(count)))
    }

    fn fits_squad(&self, id: SquadId, squad: &Squad) -> bool {
        let (count, flight) = (self.positions.len(), self.def.motion == Motion::Flight);
        let is_member = |&guard| self.state.guards.get(guard).is_ok_and(|it| it.squad == id);
        squad.def.check().is_ok()
            && squad.guards.iter().all(is_member)
            && [0, count.div_ceil(LANES)].contains(&squad.viewed.len())
            && squad.hunts.iter().enumerate().all(|(index, hunt)| {
                squad.hunt_index(hunt.subject) == Some(index)
                    && hunt.belief.fits(count, flight)
                    && hunt.watch.nodes().fits(count)
            })
    }

    fn fits_guard(&self, id: GuardId, guard: &Guard) -> bool {
        let (Ok(squad), count) = (self.state.squads.get(guard.squad), self.positions.len()) else {
            return false;
        };
        squad.guards.contains(&id)
            && guard.body.fits(count)
            && guard.aim.is_none_or(|aim| aim.fits(count))
            && guard.navigator.fits(count)
            && match guard.routine {
                Routine::FreePatrol => !squad.viewed.is_empty(),
                _ => guard.routine.stop().is_some(),
            }
    }
}
