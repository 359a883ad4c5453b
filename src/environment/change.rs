//! Adding, editing and removing fixtures. Each edit reports a [`Change`], which tells the later
//! stages what they must compute again.

use glam::Vec3;

use super::{Environment, Fixture, Kind};
use crate::base::error::Result;
use crate::base::ids::FixtureId;

/// What a fixture edit means for beliefs and plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// A door or a blocker was added, moved or removed, so viewpoints and plans are out of date.
    Layout,
    /// A door or a blocker became impassable or, if `opened`, passable.
    Access { opened: bool },
    /// Light, areas, hiding spots or evidence changed. Every route is still good.
    Cover,
}

impl Change {
    fn of_adding_or_removing(fixture: &Fixture) -> Self {
        if fixture.is_gate() {
            Self::Layout
        } else {
            Self::Cover
        }
    }
}

impl Environment {
    pub fn add(&mut self, fixture: Fixture) -> Result<(FixtureId, Change)> {
        let id = self.fixtures.insert(|_| fixture)?;
        if fixture.is_gate() {
            self.gates.add(&self.level, id, &fixture);
        }
        self.refresh(&fixture);
        Ok((id, Change::of_adding_or_removing(&fixture)))
    }

    pub fn remove(&mut self, id: FixtureId) -> Result<Change> {
        let old = self.fixtures.remove(id)?;
        if old.is_gate() {
            self.gates.remove(&self.level, id);
        }
        self.refresh(&old);
        Ok(Change::of_adding_or_removing(&old))
    }

    /// Replaces a fixture that exists. Opening or closing a door reports no change, because plans
    /// already allow for any door being shut.
    pub fn replace(&mut self, id: FixtureId, new: Fixture) -> Option<Change> {
        let old = std::mem::replace(&mut self.fixtures[id], new);
        let has_moved = new.shape != old.shape;
        if has_moved {
            if new.is_gate() {
                self.gates.remove(&self.level, id);
                self.gates.add(&self.level, id, &new);
            }
            self.refresh(&new);
        }
        self.refresh(&old);
        if !old.is_gate() {
            Some(Change::Cover)
        } else if has_moved {
            Some(Change::Layout)
        } else {
            (old.is_impassable() != new.is_impassable()).then_some(Change::Access {
                opened: old.is_impassable(),
            })
        }
    }

    /// Updates the per-node data that depends on a fixture.
    fn refresh(&mut self, changed: &Fixture) {
        let shape = changed.shape;
        match changed.kind {
            Kind::Door(_) | Kind::Blocker => {
                self.gates.refresh(&self.level, &self.fixtures);
                if self.has_hiding_spot_near(&shape) {
                    self.place_hiding_spots();
                }
            }
            Kind::HidingSpot => self.place_hiding_spots(),
            Kind::Light { .. } | Kind::Area(_) => {
                self.refresh_cover(shape.centre, shape.reach() + Vec3::Y)
            }
            Kind::Evidence { .. } => {}
        }
    }
}
