//! Reads the saved states that Godot and Unity wrote in release 0.1.0. Each is a list of names and
//! then a saved world. `docs/formats.md` has their layouts.
//!
//! The names become the world's own, in the form that `members/saving.rs` gives them.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::records::{KindRecord, WorldRecord};
use super::work::Work;
use super::{MEMBER_PREFIX, UNNAMED_SQUAD};
use crate::base::cbor::Reader;
use crate::base::envelope::Envelope;
use crate::base::error::Result;

const GODOT: Envelope = Envelope {
    magic: b"HUNCHGDS",
    version: 1,
    name: "saved state of a world's node",
};
const UNITY: Envelope = Envelope {
    magic: b"HUNCHUNS",
    version: 1,
    name: "saved state of a HunchWorld",
};

/// Reads a Godot or Unity state, or returns `None` if the bytes are neither.
pub(super) fn read(bytes: &[u8]) -> Option<Result<(WorldRecord<'_>, Option<Work<'_>>)>> {
    let read_records = match bytes.first_chunk()? {
        magic if magic == GODOT.magic => read_godot,
        magic if magic == UNITY.magic => read_unity,
        _ => return None,
    };
    Some(read_records(bytes).map(|mut records| {
        // A script may have removed by its id something that the engine still had a name for.
        let names = std::mem::take(&mut records.names);
        records.names = names
            .into_iter()
            .filter(|&(id, _)| records.has(id))
            .collect();
        (records, None)
    }))
}

fn squad_name(name: &str) -> &str {
    if name.is_empty() { UNNAMED_SQUAD } else { name }
}

#[derive(Deserialize)]
struct GodotNames {
    members: BTreeMap<String, u64>,
    squads: BTreeMap<String, u64>,
}

fn read_godot(bytes: &[u8]) -> Result<WorldRecord<'_>> {
    let body = GODOT.open(bytes)?;
    let mut reader = Reader::new(body);
    let names = GodotNames::deserialize(&mut reader).map_err(|error| GODOT.damaged(error))?;
    let (mut records, _) = super::read(reader.rest())?;
    for (name, id) in names.squads {
        records.names.push((id, squad_name(&name).into()));
    }
    for (name, id) in names.members {
        // A node's path cannot hold a colon, but a squad's name can.
        let [path, class, squad] = name.splitn(3, ':').collect::<Vec<_>>()[..] else {
            return Err(GODOT.damaged(format_args!("{name:?} is not the name of a node")));
        };
        let variety = match records.fixtures.get(id.into()).map(|fixture| &fixture.kind) {
            Ok(KindRecord::Door(_)) => "Door:0".into(),
            Ok(KindRecord::Blocker) => "Blocker:0".into(),
            Ok(KindRecord::Light { .. }) => "Light:0".into(),
            Ok(KindRecord::Area(kind)) => format!("Area:{kind:?}"),
            Ok(KindRecord::HidingSpot) => "HidingSpot:0".into(),
            Ok(KindRecord::Evidence { tag }) => format!("Evidence:{tag}"),
            Ok(KindRecord::Lamp { .. }) => "Lamp:0".into(),
            Ok(KindRecord::Screen(_)) => "Screen:0".into(),
            Ok(KindRecord::Marker { kind, .. }) => format!("Marker:{kind:?}"),
            Err(_) if class.starts_with("HunchGuard") => format!("Guard:{}", squad_name(squad)),
            Err(_) if class.starts_with("HunchCamera") => format!("Camera:{}", squad_name(squad)),
            Err(_) => "Target".into(),
        };
        records
            .names
            .push((id, format!("{MEMBER_PREFIX}{path}:{variety}:0")));
    }
    Ok(records)
}

fn read_unity(bytes: &[u8]) -> Result<WorldRecord<'_>> {
    let mut rest = UNITY.open(bytes)?;
    let names =
        unity_names(&mut rest).ok_or_else(|| UNITY.damaged("its list of names cannot be read"))?;
    Ok(WorldRecord {
        names,
        ..super::read(rest)?.0
    })
}

/// Takes the list of names off the front of `rest`.
fn unity_names(rest: &mut &[u8]) -> Option<Vec<(u64, String)>> {
    const SQUAD: u8 = 0;
    const LAST_KIND: u8 = 3;
    let count = u32::from_le_bytes(*rest.split_off(..4)?.first_chunk()?);
    let entry = |_| {
        let kind = *rest.split_off_first().filter(|&&kind| kind <= LAST_KIND)?;
        let id = u64::from_le_bytes(*rest.split_off(..8)?.first_chunk()?);
        // .NET writes a length in groups of seven bits, lowest first, with the top bit set on all
        // but the last.
        let groups = rest.split_off(..=rest.iter().take(4).position(|byte| byte & 0x80 == 0)?)?;
        let length = groups
            .iter()
            .rfold(0, |length, byte| length << 7 | usize::from(byte & 0x7f));
        let name = String::from_utf8_lossy(rest.split_off(..length)?);
        let prefix = if kind == SQUAD { "" } else { MEMBER_PREFIX };
        Some((id, format!("{prefix}{name}")))
    };
    (0..count).map(entry).collect()
}
