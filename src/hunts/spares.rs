//! The memory for hunts that have yet to start. It is allocated ahead of need, and zeroed a little in
//! each step, so that neither adding a squad nor starting a hunt makes a slow frame.

use super::{Hunt, Hunts, Memories, SquadHunts};
use crate::base::error::{Error, Result};
use crate::base::ids::SquadId;
use crate::environment::Environment;

/// A squad has room for this many hunts before a step has to allocate.
pub(super) const USUAL_HUNTS: usize = 8;
/// How many slices of a spare belief each step zeroes.
const SLICES_PER_STEP: usize = 512;

impl Hunts {
    /// The memory for one more hunt, which has yet to be prepared.
    pub fn new_spare(&self, environment: &Environment) -> Result<Hunt> {
        Hunt::new(environment.level.node_count(), self.model.is_flight(), 0.0)
    }

    /// A hunt with an empty belief, to fill from a save.
    pub fn new_hunt(&self, environment: &Environment, now: f64) -> Result<Hunt> {
        let (node_count, is_flight) = (environment.level.node_count(), self.model.is_flight());
        let mut hunt = Hunt::new(node_count, is_flight, now)?;
        hunt.belief.prepare(node_count, is_flight, usize::MAX);
        Ok(hunt)
    }

    /// Adds a squad. `active` holds its hunts from a save. A squad with none needs a `spare`, so that
    /// its first hunt can always start.
    pub fn add_squad(&mut self, squad: SquadId, mut active: Vec<Hunt>, spare: Option<Hunt>) {
        let mut spare = Vec::from_iter(spare);
        active.reserve(USUAL_HUNTS);
        spare.reserve(USUAL_HUNTS);
        let memories = Memories::new();
        self.squads.insert_as(
            squad,
            SquadHunts {
                active,
                spare,
                memories,
                speech: Default::default(),
            },
        );
        self.has_unprepared = true;
    }

    /// Makes sure that the squad can start one more hunt.
    pub fn ensure_spare(&mut self, environment: &Environment, squad: SquadId) -> Result<()> {
        if self.squads[squad].spare.is_empty() {
            let new = self.new_spare(environment)?;
            let ready = match &mut self.reserve {
                Some(reserve) => std::mem::replace(reserve, new),
                None => new,
            };
            self.squads[squad].spare.push(ready);
            self.has_unprepared = true;
        }
        Ok(())
    }

    /// Prepares a little more of the first spare hunt that needs it.
    #[inline]
    pub fn prepare_spares(&mut self, environment: &Environment) {
        if self.has_unprepared {
            let (node_count, is_flight) = (environment.level.node_count(), self.model.is_flight());
            let spares = self
                .squads
                .iter_mut()
                .flat_map(|(_, hunts)| &mut hunts.spare);
            self.has_unprepared = (spares.chain(&mut self.reserve))
                .any(|hunt| hunt.belief.prepare(node_count, is_flight, SLICES_PER_STEP));
        }
    }

    /// Fails if a hunt could not start since this was last called.
    pub fn take_shortage(&mut self) -> Result<()> {
        match std::mem::take(&mut self.lacks_memory) {
            true => Err(Error::OutOfMemory),
            false => Ok(()),
        }
    }
}
