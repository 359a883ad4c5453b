//! Writes a world as a save. Large arrays go straight from the world to wherever the bytes are wanted.

use super::records::WorldRecord;
use super::work::{self, Work};
use super::{ENVELOPE, capture};
use crate::base::envelope::Envelope;
use crate::base::error::Result;
use crate::base::{cbor, memory};
use crate::belief::RunPhase;
use crate::simulation::{Simulation, room};

/// A world's records and work in progress, which borrow its large arrays.
pub(crate) struct Snapshot<'a> {
    pub(super) records: WorldRecord<'a>,
    pub(super) work: Work<'a>,
}

impl<'a> Snapshot<'a> {
    pub fn of(simulation: &'a Simulation) -> Self {
        Self {
            records: capture::records(simulation),
            work: Work::of(simulation),
        }
    }

    /// [`Self::of`], unless memory is short.
    pub(super) fn try_of(simulation: &'a Simulation) -> Result<Self> {
        room::check_for_records(&simulation.agents, simulation.environment.fixtures())?;
        memory::check_room(size_of_arrays(simulation))?;
        Ok(Self::of(simulation))
    }

    /// Writes all that follows the header.
    pub fn write_body(&self, write: &mut dyn FnMut(&[u8])) {
        cbor::write(&self.records, write);
        cbor::write(&work::REVISION, write);
        cbor::write(&self.work, write);
    }

    /// The size of the save, in bytes.
    pub fn size(&self) -> usize {
        let mut size = Envelope::SIZE;
        self.write_body(&mut |bytes| size += bytes.len());
        size
    }

    /// Fills `file`, which must have just the [`size`](Self::size) of the save.
    pub fn write_to(&self, file: &mut [u8]) {
        let mut end = Envelope::SIZE;
        self.write_body(&mut |bytes| {
            file[end..end + bytes.len()].copy_from_slice(bytes);
            end += bytes.len();
        });
        ENVELOPE.seal_in_place(file);
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = vec![0; self.size()];
        self.write_to(&mut file);
        file
    }
}

/// About the most bytes that a save of the world could hold in arrays. A run's fronts are left out,
/// because they are thin.
pub(crate) fn size_of_arrays(simulation: &Simulation) -> usize {
    let beliefs = simulation.hunts.all().map(|hunt| {
        let (belief, run) = (&hunt.belief, &hunt.belief.run);
        let legs = size_of_val(&run.legs[..]) * usize::from(run.phase == RunPhase::Running);
        size_of_val(&belief.roaming[..]) + 2 * size_of_val(&belief.hiding[..]) + legs
    });
    // Each node has a position, and two worths for a hunter's plan.
    let rest = (12 + 8) * simulation.environment.level.node_count();
    beliefs.reduce(|a, b| a + b).map_or(0, |size| size + rest)
}
