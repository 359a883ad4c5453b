//! Which member has which id, both ways, without binding any of them.

use std::collections::BTreeMap;

use godot::prelude::*;

use super::Member;

#[derive(Default)]
pub struct Roll {
    members: BTreeMap<u64, DynGd<Node, dyn Member>>,
    ids: BTreeMap<InstanceId, u64>,
}

impl Roll {
    pub fn insert(&mut self, id: u64, member: DynGd<Node, dyn Member>) {
        self.ids.insert(member.instance_id_unchecked(), id);
        self.members.insert(id, member);
    }

    /// Says whether it was there.
    pub fn remove(&mut self, id: u64) -> bool {
        (self.members.remove(&id))
            .and_then(|member| self.ids.remove(&member.instance_id_unchecked()))
            .is_some()
    }

    pub fn member(&self, id: u64) -> Option<&DynGd<Node, dyn Member>> {
        self.members.get(&id)
    }

    /// 0 if it has none.
    pub fn id(&self, node: InstanceId) -> u64 {
        self.ids.get(&node).copied().unwrap_or(0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, &DynGd<Node, dyn Member>)> {
        self.members.iter().map(|(&id, member)| (id, member))
    }
}
