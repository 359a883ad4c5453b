//! Saved worlds. `docs/formats.md` has the format.
//!
//! A save has two parts. The *records* hold all that must last, and every later release reads them.
//! The *work in progress* holds plans and routes, and only a release with the same `work::REVISION`
//! reads that. With the work a restored world goes on bit for bit, and without it guards make new
//! plans.

mod capture;
mod checks;
mod engine_states;
mod rebuild;
mod records;
mod slots;
mod work;

use std::sync::Arc;

use minicbor_serde::{Deserializer, Serializer};
use serde::{Deserialize, Serialize};

use crate::base::envelope::Envelope;
use crate::base::error::{Result, invalid};
use crate::level::Level;
use crate::settings::WorldDef;
use crate::simulation::Simulation;
use records::WorldRecord;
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

pub(crate) fn to_bytes(simulation: &Simulation) -> Vec<u8> {
    let mut writer = Serializer::new(Vec::new());
    (capture::records(simulation).serialize(&mut writer))
        .and_then(|()| work::REVISION.serialize(&mut writer))
        .and_then(|()| Work::of(simulation).serialize(&mut writer))
        .expect("every part of a world can be written to memory");
    ENVELOPE.seal(writer.encoder().writer())
}

/// The FNV-1a hash of the save, with its top bit cleared for languages that have only signed
/// integers.
pub(crate) fn state_hash(simulation: &Simulation) -> u64 {
    let add = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    to_bytes(simulation).iter().fold(0xcbf2_9ce4_8422_2325, add) >> 1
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
    rebuild::simulation(records, work, level).map_err(|error| ENVELOPE.damaged(error))
}

/// Whether a save has this release's version of the format.
pub(crate) fn is_current(bytes: &[u8]) -> bool {
    ENVELOPE.is_current(bytes)
}

fn read(bytes: &[u8]) -> Result<(WorldRecord, Option<Work>)> {
    let body = ENVELOPE.open(bytes)?;
    let mut reader = Deserializer::new(body);
    let records = WorldRecord::deserialize(&mut reader).map_err(|error| ENVELOPE.damaged(error))?;
    // A save of version 1 has only the records. Work that this release cannot parse is left out,
    // and never spoils the save.
    let is_usable = u32::deserialize(&mut reader).is_ok_and(|revision| revision == work::REVISION);
    let work = is_usable
        .then(|| Work::deserialize(&mut reader).ok())
        .flatten();
    let is_sound = checks::has_sound_numbers(body)
        && records.is_consistent()
        && work.as_ref().is_none_or(|work| work.fits(&records));
    if !is_sound {
        return Err(ENVELOPE.damaged("its parts do not fit together"));
    }
    Ok((records, work))
}

/// The same world on another level or with another def.
pub(crate) fn convert(
    simulation: &Simulation,
    level: Option<Arc<Level>>,
    def: &WorldDef,
) -> Simulation {
    let mut records = capture::records(simulation);
    if *def != simulation.def {
        // Inverting the fingerprint makes the level look changed, so that the rebuild carries the
        // hunts over and drops the plans that were made with the old def.
        (records.def, records.level_fingerprint) = (*def, !records.level_fingerprint);
    }
    rebuild::simulation(records, Some(Work::of(simulation)), level)
        .expect("a live world has valid names")
}
