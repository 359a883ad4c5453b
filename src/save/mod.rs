//! Saved worlds. `docs/formats.md` has the format.
//!
//! A save has two parts. The *records* hold all that must last, and every later release reads them.
//! The *work in progress* holds plans and routes, and only a release with the same `work::REVISION`
//! reads that. With the work a restored world goes on bit for bit, and without it guards make new
//! plans.

mod capture;
mod checks;
mod engine_states;
mod memories;
mod positions;
mod rebuild;
mod records;
mod slots;
mod snapshot;
mod work;

use std::sync::Arc;

use serde::Deserialize;

use crate::base::cbor::Reader;
use crate::base::envelope::Envelope;
use crate::base::error::{Error, Result, invalid};
use crate::base::memory;
use crate::level::Level;
use crate::settings::WorldDef;
use crate::simulation::Simulation;
use positions::Positions;
use records::WorldRecord;
pub(crate) use snapshot::{Snapshot, size_of_arrays};
use work::Work;

/// The prefix of every member's name. It sets members, which stand for an engine's objects, apart
/// from the things that a game has named itself.
pub(crate) const MEMBER_PREFIX: &str = "member:";
/// The name of the squad that an engine calls by an empty name.
pub(crate) const UNNAMED_SQUAD: &str = "unnamed";

const ENVELOPE: Envelope = Envelope {
    magic: b"HUNCHSAV",
    version: 2,
    name: "saved world",
};

/// The most memory that one CBOR item of a save takes once it is read, in bytes.
const ITEM_SIZE: usize = 64;

/// A whole save, from what [`Snapshot::write_body`] wrote.
pub(crate) fn seal(body: &[u8]) -> Vec<u8> {
    ENVELOPE.seal(body)
}

/// A hash of the save, with its top bit cleared for languages that have only signed integers. It is
/// FNV-1a on eight bytes at a time, with a rotation that lets high bits affect low ones.
pub(crate) fn state_hash(simulation: &Simulation) -> u64 {
    let add = |hash: u64, bytes: &[u8]| {
        let word = (bytes.iter()).rfold(0, |word, &byte| word << 8 | u64::from(byte));
        (hash ^ word).wrapping_mul(0x100_0000_01b3).rotate_left(29)
    };
    let save = Snapshot::of(simulation).to_bytes();
    let (words, rest) = save.as_chunks::<8>();
    let hash = (words.iter()).fold(0xcbf2_9ce4_8422_2325, |hash, word| add(hash, word));
    add(hash, rest) >> 1
}

/// Opens a saved world, or an engine's saved state, on `level`.
pub(crate) fn from_bytes(bytes: &[u8], level: Option<Arc<Level>>) -> Result<Simulation> {
    let (records, work) = engine_states::read(bytes).unwrap_or_else(|| read(bytes))?;
    if level.is_none() && !records.lacks_level {
        return Err(invalid(
            "world",
            "has no level yet, so finish its bake before restoring",
        ));
    }
    rebuild::simulation(records, work, level).map_err(|error| match error {
        Error::OutOfMemory => error,
        _ => ENVELOPE.damaged(error),
    })
}

/// Whether a save has this release's version of the format.
pub(crate) fn is_current(bytes: &[u8]) -> bool {
    ENVELOPE.is_current(bytes)
}

fn read(bytes: &[u8]) -> Result<(WorldRecord<'_>, Option<Work<'_>>)> {
    let body = ENVELOPE.open(bytes)?;
    let misfit = || ENVELOPE.damaged("its parts do not fit together");
    let item_count = checks::count_sound_items(body).ok_or_else(misfit)?;
    memory::check_room(ITEM_SIZE.saturating_mul(item_count))?;
    let mut reader = Reader::new(body);
    let records = WorldRecord::deserialize(&mut reader).map_err(|error| ENVELOPE.damaged(error))?;
    // A save of version 1 has only the records. Work that this release cannot parse is left out,
    // and never spoils the save.
    let is_usable = u32::deserialize(&mut reader).is_ok_and(|revision| revision == work::REVISION);
    let work = is_usable
        .then(|| Work::deserialize(&mut reader).ok())
        .flatten();
    let is_sound = records.is_consistent() && work.as_ref().is_none_or(|work| work.fits(&records));
    is_sound.then_some((records, work)).ok_or_else(misfit)
}

/// The same world on another level or with another def.
pub(crate) fn convert(
    simulation: &Simulation,
    level: Option<Arc<Level>>,
    def: &WorldDef,
) -> Result<Simulation> {
    let Snapshot { mut records, work } = Snapshot::try_of(simulation)?;
    // Free patrols keep what they have viewed, even if there is no hunt that needs the positions.
    records.positions = Positions::new(simulation.environment.level.positions());
    if *def != simulation.def {
        // Inverting the fingerprint makes the level look changed, so that the rebuild carries the
        // hunts over and drops the plans that were made with the old def.
        (records.def, records.level_fingerprint) = (*def, !records.level_fingerprint);
    }
    rebuild::simulation(records, Some(work), level)
}
