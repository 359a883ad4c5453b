//! Checks that records describe a world that could have been played. The checksum finds accidental
//! damage, but an edited file could still cause an index out of range or an endless loop.

use minicbor::data::Type;

use super::rebuild;
use super::records::*;
use crate::base::clock::TICKS_PER_SECOND;
use crate::base::error::is_in_range;
use crate::base::ids::{GuardId, SquadId};
use crate::base::lanes::LANES;
use crate::base::math::is_share;
use crate::base::names::MAX_NAME;
use crate::base::node_values::{LARGEST, NodeValues};
use crate::level::MAX_NODES;
use crate::settings::Motion;

/// The number of items in some CBOR, or `None` if any float in it is NaN or past `LARGEST`. Checking
/// the raw CBOR covers every field, with no list of fields to maintain. Arrays that are held as bytes
/// have their own checks.
pub(super) fn count_sound_items(cbor: &[u8]) -> Option<usize> {
    let (mut decoder, mut count) = (minicbor::Decoder::new(cbor), 0);
    while let Ok(kind) = decoder.datatype() {
        let is_sound = match kind {
            Type::F32 | Type::F64 => decoder.f64().is_ok_and(|it| it.abs() <= LARGEST.into()),
            // Most items are short keys, and `skip` would take time to check their UTF-8.
            Type::String if let head @ 0x60..0x78 = cbor[decoder.position()] => {
                decoder.set_position(decoder.position() + 1 + usize::from(head - 0x60));
                true
            }
            Type::Array => decoder.array().is_ok(),
            Type::Map => decoder.map().is_ok(),
            // Hunch never writes these, and skipping one would leave its numbers unchecked.
            Type::ArrayIndef | Type::MapIndef | Type::Tag => false,
            _ => decoder.skip().is_ok(),
        };
        count += is_sound.then_some(1)?;
    }
    Some(count)
}

impl WorldRecord<'_> {
    /// Whether its ids and nodes all name something, and its numbers are within their ranges.
    pub(super) fn is_consistent(&self) -> bool {
        let state = &self.state;
        self.def.check().is_ok()
            && (1..=MAX_NODES).contains(&self.node_count())
            && [0, self.node_count()].contains(&self.positions.len())
            && self.positions.iter().all(is_in_range)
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
                .all(|(_, fixture)| self.fits_fixture(fixture))
            && state.watchlist.is_valid()
            && self.names.iter().all(|&(id, _)| id == 0 || self.has(id))
    }

    /// Whether `id` names a squad, a guard, a target or a fixture.
    pub(super) fn has(&self, id: u64) -> bool {
        self.state.squads.contains(id.into())
            || self.state.guards.contains(id.into())
            || self.state.targets.contains(id.into())
            || self.fixtures.contains(id.into())
    }

    fn fits_fixture(&self, record: &FixtureRecord) -> bool {
        let fixture = rebuild::fixture(record);
        let carrier = fixture.lamp().map_or(GuardId::NONE, |lamp| lamp.carrier);
        let is_too_long =
            matches!(&record.kind, KindRecord::Marker { name, .. } if name.len() > MAX_NAME);
        fixture.is_valid() && !is_too_long && self.state.guards.check_or_none(carrier).is_ok()
    }

    fn fits_squad(&self, id: SquadId, squad: &SquadRecord) -> bool {
        let slice_count = self.node_count().div_ceil(LANES);
        let is_member = |&guard| self.state.guards.get(guard).is_ok_and(|it| it.squad == id);
        squad.def.check().is_ok()
            && squad.guards.iter().all(is_member)
            && rebuild::views(squad).fits(self.node_count())
            && (squad.memories.iter()).all(|memories| memories.fits(self.node_count()))
            && (squad.hunts.is_empty() || self.positions.len() > 0)
            && squad.hunts.iter().enumerate().all(|(index, hunt)| {
                let watched = &hunt.watch.nodes;
                squad.hunts[..index]
                    .iter()
                    .all(|other| (other.subject, other.number) != (hunt.subject, hunt.number))
                    && hunt.strength.is_none_or(|strength| strength >= 1.0)
                    && hunt.track.fits()
                    && self.fits_belief(&hunt.belief)
                    && (watched.slices()).all(|(slice, mask)| slice < slice_count && mask.is_some())
            })
    }

    fn fits_belief(&self, belief: &BeliefRecord) -> bool {
        let (run, node_count) = (&belief.run, self.node_count());
        let is_flight = self.def.motion == Motion::Flight;
        let flight_nodes = if is_flight { node_count } else { 0 };
        let fronts = run.fronts.iter().map(|front| (&front.values, flight_nodes));
        let parts = fronts.chain([
            (&belief.roaming, node_count),
            (&belief.hiding, flight_nodes),
            (
                &belief.evading,
                flight_nodes * belief.evading.slice_count().min(1),
            ),
        ]);
        let sum: f64 = parts.clone().map(|(values, _)| values.total()).sum();
        parts
            .clone()
            .all(|(values, count)| is_belief_over(values, count))
            && (is_flight || run.stage == RunPhaseRecord::Over)
            && run
                .sources
                .iter()
                .chain([&belief.lead.node])
                .all(|&node| (node as usize) < node_count)
            && (belief.tendencies.iter().flatten()).all(|factor| (1e-3..1e3).contains(factor))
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
            && rebuild::body(&guard.body).fits(self.node_count())
            && (guard.station.iter()).all(|station| (station.node as usize) < self.node_count())
            && match &guard.routine {
                RoutineRecord::Post(_) => true,
                RoutineRecord::Route { stops, next, .. } => *next < stops.len(),
                RoutineRecord::FreePatrol => squad.viewed.slice_count() > 0,
            }
    }
}

/// Whether there is one value for each node, none of them negative, and then only zeros.
fn is_belief_over(values: &NodeValues, node_count: usize) -> bool {
    let is_padded = |last: [f32; LANES]| {
        let mut padding = last
            .iter()
            .rev()
            .take(node_count.next_multiple_of(LANES) - node_count);
        padding.all(|&value| value == 0.0)
    };
    values.slice_count() == node_count.div_ceil(LANES)
        && values.is_at_least(0.0)
        && values.last().is_none_or(is_padded)
}
