//! A saved world, with the node that each of its ids belongs to. `docs/formats.md` has the format.

use std::collections::BTreeMap;

use godot::global::Error;
use godot::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Member, Roll, Sent, Sitter, Stage, seat};
use crate::failure::{Failure, Outcome};

const MAGIC: &[u8; 8] = b"HUNCHGDS";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Names {
    members: BTreeMap<String, u64>,
    squads: BTreeMap<String, u64>,
}

fn bad_file(problem: impl std::fmt::Display) -> Failure {
    Failure::new(Error::ERR_FILE_CORRUPT, format_args!("bytes: {problem}"))
}

/// The names, and the library's own bytes after them.
fn open(bytes: &[u8]) -> Outcome<(Names, &[u8])> {
    let rest = bytes
        .strip_prefix(MAGIC)
        .ok_or_else(|| bad_file("this is not the saved state of a world's node"))?;
    let damaged = || bad_file("the saved state is damaged");
    let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
    let (checksum, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
    let version = u32::from_le_bytes(*version);
    if !(1..=VERSION).contains(&version) {
        return Err(bad_file(format_args!(
            "the saved state has version {version}, and this release reads up to {VERSION}"
        )));
    }
    if crc32fast::hash(rest) != u32::from_le_bytes(*checksum) {
        return Err(damaged());
    }
    let mut reader = minicbor_serde::Deserializer::new(rest);
    let names = Names::deserialize(&mut reader).map_err(|_| damaged())?;
    Ok((names, &rest[reader.decoder().position()..]))
}

impl Stage {
    fn name_of(&self, member: &DynGd<Node, dyn Member>) -> String {
        let (path, variety) = (
            self.node.node().get_path_to(&**member),
            member.dyn_bind().variety(),
        );
        format!("{path}:{}:{variety}", member.get_class())
    }

    pub fn save(&mut self) -> Outcome<Vec<u8>> {
        self.send_all();
        let named = |(id, member)| (self.name_of(member), id);
        let names = Names {
            members: self.roll.iter().map(named).collect(),
            squads: self
                .squads
                .iter()
                .map(|(name, squad)| (name.clone(), squad.0.into()))
                .collect(),
        };
        let mut body = minicbor_serde::to_vec(&names).expect("names can be written to memory");
        body.extend(self.with(|world| Ok(world.save()))?);
        Ok([
            MAGIC,
            &VERSION.to_le_bytes()[..],
            &crc32fast::hash(&body).to_le_bytes(),
            &body,
        ]
        .concat())
    }

    /// Nodes that the save does not know begin afresh, and whatever has lost its node is removed.
    pub fn restore(&mut self, bytes: &[u8]) -> Outcome {
        let (mut names, world) = open(bytes)?;
        if self.level.is_none() {
            return Err(Failure::unconfigured("the world has no level"));
        }
        self.with(|own| own.restore(world))?;
        self.squads = (names.squads.into_iter())
            .map(|(name, id)| (name, (id.into(), Sent::default())))
            .collect();
        self.roll = Roll::default();
        let members = self.members.clone();
        for Sitter { member, .. } in members.borrow().iter() {
            if let Some(id) = names.members.remove(&self.name_of(member)) {
                self.roll.insert(id, member.clone());
            }
        }
        for Sitter { member, .. } in members.borrow_mut().iter_mut() {
            let id = self.id_of(member.instance_id());
            member.dyn_bind_mut().resume(self, id);
        }
        for id in names.members.into_values() {
            self.with(|world| Ok(seat::remove(world, id)))?;
        }
        Ok(())
    }
}
