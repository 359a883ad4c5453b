//! Adding, editing and removing fixtures. Each edit reports a [`Change`], which tells the later
//! stages what they must compute again.

use super::{Environment, Extent, Fixture, GateState};
use crate::base::error::Result;
use crate::base::ids::FixtureId;

/// What a fixture edit means for beliefs and plans.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    Gate(GateChange),
    /// Light, screens, areas, hiding spots, markers or evidence changed. Every route is still good.
    Cover,
}

/// A door or a blocker was added, moved, switched or removed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GateChange {
    pub id: FixtureId,
    pub before: Option<GateState>,
    pub after: Option<GateState>,
    /// Whether any edge may have changed. `Environment::edited_nodes` then says where.
    pub alters_edges: bool,
}

impl GateChange {
    /// Whether its box has come, gone or moved.
    pub fn has_moved(&self) -> bool {
        let place = |state: Option<GateState>| state.map(|it| (it.shape, it.is_door));
        place(self.before) != place(self.after)
    }

    /// Where it was, and where it is if that differs.
    pub fn extents(&self) -> impl Iterator<Item = Extent> {
        let after = self.after.filter(|_| self.has_moved());
        (self.before.into_iter().chain(after)).map(|state| Extent::of(&state.shape))
    }

    /// The box that nobody can now walk into, if that is new.
    pub fn closed(&self) -> Option<Extent> {
        self.impassable_only(self.after, self.before)
    }

    /// The box that has stopped being impassable, if any.
    pub fn opened(&self) -> Option<Extent> {
        self.impassable_only(self.before, self.after)
    }

    fn impassable_only(
        &self,
        state: Option<GateState>,
        other: Option<GateState>,
    ) -> Option<Extent> {
        // A door with new keys has closed to some guards, and opened to others.
        let is_same = |state: &GateState| {
            !self.has_moved() && other.is_some_and(|it| it.is_impassable && it.keys == state.keys)
        };
        let state = state.filter(|state| state.is_impassable && !is_same(state))?;
        Some(Extent::of(&state.shape))
    }
}

impl Environment {
    pub fn add(&mut self, fixture: Fixture) -> Result<(FixtureId, Change)> {
        let id = self.fixtures.insert(|_| fixture)?;
        Ok((id, self.apply(id, None, Some(fixture))))
    }

    pub fn remove(&mut self, id: FixtureId) -> Result<Change> {
        let old = self.fixtures.remove(id)?;
        Ok(self.apply(id, Some(old), None))
    }

    /// Replaces a fixture that exists.
    pub fn replace(&mut self, id: FixtureId, new: Fixture) -> Change {
        let old = std::mem::replace(&mut self.fixtures[id], new);
        self.apply(id, Some(old), Some(new))
    }

    /// Updates all that depends on a fixture, which is already as it should be in the table.
    fn apply(&mut self, id: FixtureId, old: Option<Fixture>, new: Option<Fixture>) -> Change {
        let change = match old.iter().chain(&new).any(Fixture::is_gate) {
            true => Change::Gate(self.set_gate(id, new.as_ref().and_then(GateState::of))),
            false => Change::Cover,
        };
        self.update_cover(id, old.as_ref(), new.as_ref());
        change
    }
}
