//! Checks that records describe a world that could have been played. The checksum finds accidental
//! damage, but an edited file could still cause an index out of range or an endless loop.

use minicbor::data::Type;

use super::rebuild;
use super::records::*;
use crate::base::clock::TICKS_PER_SECOND;
use crate::base::error::is_in_range;
use crate::base::ids::{GuardId, SquadId};
use crate::base::lanes::{self, LANES};
use crate::base::math::is_share;
use crate::settings::Motion;

/// Larger than any number in a world, and small enough that its square is finite.
const LARGEST: f64 = 1e15;

/// Whether every float in some CBOR is at most `LARGEST` in size, and not NaN. Checking the raw
/// CBOR covers every field, with no list of fields to maintain.
pub(super) fn has_sound_numbers(cbor: &[u8]) -> bool {
    let mut decoder = minicbor::Decoder::new(cbor);
    while let Ok(kind) = decoder.datatype() {
        let is_sound = match kind {
            Type::F32 | Type::F64 => decoder.f64().is_ok_and(|number| number.abs() <= LARGEST),
            Type::Array => decoder.array().is_ok(),
            Type::Map => decoder.map().is_ok(),
            // Hunch never writes these, and skipping one would leave its numbers unchecked.
            Type::ArrayIndef | Type::MapIndef | Type::Tag => false,
            _ => decoder.skip().is_ok(),
        };
        if !is_sound {
            return false;
        }
    }
    true
}

impl WorldRecord {
    /// Whether its ids and nodes all name something, and its numbers are within their ranges.
    pub(super) fn is_consistent(&self) -> bool {
        let state = &self.state;
        self.def.check().is_ok()
            && self.positions.iter().all(|&position| is_in_range(position))
            && (state.time * TICKS_PER_SECOND - state.ticks as f64).abs() < 2.0
            && state
                .squads
                .iter()
                .all(|(id, squad)| self.fits_squad(id, squad))
            && state
                .guards
                .iter()
                .all(|(id, guard)| self.fits_guard(id, guard))
            && state
                .targets
                .iter()
                .all(|(_, target)| target.def.check().is_ok())
            && self
                .fixtures
                .iter()
                .all(|(_, fixture)| rebuild::fixture(fixture).is_valid())
            && self.names.iter().all(|&(id, _)| id == 0 || self.has(id))
    }

    /// Whether `id` names a squad, a guard, a target or a fixture.
    pub(super) fn has(&self, id: u64) -> bool {
        self.state.squads.contains(id.into())
            || self.state.guards.contains(id.into())
            || self.state.targets.contains(id.into())
            || self.fixtures.contains(id.into())
    }

    fn fits_squad(&self, id: SquadId, squad: &SquadRecord) -> bool {
        let slice_count = self.positions.len().div_ceil(LANES);
        let is_member = |&guard| self.state.guards.get(guard).is_ok_and(|it| it.squad == id);
        squad.def.check().is_ok()
            && squad.guards.iter().all(is_member)
            && [0, slice_count].contains(&squad.viewed.len())
            && squad.hunts.iter().enumerate().all(|(index, hunt)| {
                let watched = &hunt.watch.nodes;
                squad.hunts[..index]
                    .iter()
                    .all(|other| (other.subject, other.number) != (hunt.subject, hunt.number))
                    && hunt.strength.is_none_or(|strength| strength >= 1.0)
                    && self.fits_belief(&hunt.belief)
                    && watched.masks.len() == slice_count
                    && watched
                        .used
                        .iter()
                        .all(|&slice| (slice as usize) < slice_count)
            })
    }

    fn fits_belief(&self, belief: &BeliefRecord) -> bool {
        let (run, node_count) = (&belief.run, self.positions.len());
        let is_flight = self.def.motion == Motion::Flight;
        let flight_nodes = if is_flight { node_count } else { 0 };
        let fronts = run.fronts.iter().map(|front| (&front.values, flight_nodes));
        let parts = fronts.chain([
            (&belief.roaming, node_count),
            (&belief.hiding, flight_nodes),
        ]);
        let sum: f64 = parts.clone().map(|(values, _)| lanes::total(values)).sum();
        parts
            .clone()
            .all(|(values, count)| is_belief_over(values, count))
            && (is_flight || run.stage == RunPhaseRecord::Over)
            && run
                .sources
                .iter()
                .chain([&belief.lead.node])
                .all(|&node| (node as usize) < node_count)
            && is_share(belief.focus)
            && (0.0..=100.0).contains(&belief.lead.radius)
            && [belief.total, sum]
                .iter()
                .all(|total| (1e-3..1e10).contains(total))
    }

    fn fits_guard(&self, id: GuardId, guard: &GuardRecord) -> bool {
        let Ok(squad) = self.state.squads.get(guard.squad) else {
            return false;
        };
        squad.guards.contains(&id)
            && rebuild::body(&guard.body).fits(self.positions.len())
            && match &guard.routine {
                RoutineRecord::Post(_) => true,
                RoutineRecord::Route { stops, next, .. } => *next < stops.len(),
                RoutineRecord::FreePatrol => !squad.viewed.is_empty(),
            }
    }
}

/// Whether there is one value for each node, none of them negative, and then only zeros.
fn is_belief_over(values: &NodeValues, node_count: usize) -> bool {
    let flat = values.as_flattened();
    values.len() == node_count.div_ceil(LANES)
        && flat[..node_count].iter().all(|&value| value >= 0.0)
        && flat[node_count..].iter().all(|&padding| padding == 0.0)
}
