//! A saved world, with the node that each of its ids belongs to. `docs/formats.md` has the format.

use std::collections::BTreeMap;

use godot::prelude::*;
use hunch::Envelope;
use serde::{Deserialize, Serialize};

use super::{Member, Roll, Sent, Sitter, Stage, seat};
use crate::failure::{Failure, Outcome};

const STATE: Envelope = Envelope {
    magic: b"HUNCHGDS",
    version: 1,
    name: "saved state of a world's node",
};

#[derive(Serialize, Deserialize)]
struct Names {
    members: BTreeMap<String, u64>,
    squads: BTreeMap<String, u64>,
}

/// The names, and the library's own bytes after them.
fn open(bytes: &[u8]) -> Outcome<(Names, &[u8])> {
    let body = STATE.open(bytes)?;
    let mut reader = minicbor_serde::Deserializer::new(body);
    let names = Names::deserialize(&mut reader).map_err(|error| STATE.damaged(error))?;
    Ok((names, &body[reader.decoder().position()..]))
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
        Ok(STATE.seal(&body))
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
