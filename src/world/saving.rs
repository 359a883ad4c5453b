//! Saving, restoring and recording a world, and the names by which a game finds its ids again.

use super::{Call, World};
use crate::base::error::{Error, Result, check_range};
use crate::save;
use crate::settings::FOREVER;
use crate::simulation::Simulation;

impl World {
    /// The whole world except its level, as versioned and checksummed bytes.
    pub fn save(&self) -> Vec<u8> {
        self.snapshot().to_bytes()
    }

    pub(crate) fn snapshot(&self) -> save::Snapshot<'_> {
        save::Snapshot::of(&self.simulation)
    }

    /// A checksum of all that [`save`](Self::save) would give. It takes as long as a save. Worlds
    /// that have had the same calls have the same checksum, on any platform. Its top bit is clear.
    pub fn state_hash(&self) -> u64 {
        save::state_hash(&self.simulation)
    }

    /// Replaces all that is in this world with a saved one, whose ids and names all work again.
    ///
    /// With the same level and the same release of Hunch, the world goes on bit for bit as the
    /// saved one would have. On any other level it is carried over as by
    /// [`set_level`](Self::set_level). Bytes that are damaged or come from a newer release are
    /// refused, and change nothing.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        self.record_call(|| Call::Restore(bytes.to_vec()));
        self.simulation = save::from_bytes(bytes, self.simulation.level())?;
        Ok(())
    }

    /// Names a squad, guard, target or fixture, or with an empty name removes its name. Names are
    /// saved, so [`find`](Self::find) gives the id again after a restore.
    ///
    /// The id 0 stands for the world itself, whose name could say, for example, which level a save
    /// belongs to. No two things may have the same name, and none may be longer than
    /// [`MAX_NAME`](crate::MAX_NAME) bytes.
    pub fn set_name(&mut self, id: impl Into<u64>, name: &str) -> Result<()> {
        let id = id.into();
        if self.name(id) != Ok(name) {
            self.record_call(|| Call::SetName(id, name.into()));
            self.name(id)?;
            self.simulation.names.set(id, name)?;
        }
        Ok(())
    }

    /// The name of a squad, guard, target or fixture, or with 0 of the world. It is empty if none
    /// was given.
    pub fn name(&self, id: impl Into<u64>) -> Result<&str> {
        let id = id.into();
        match id == 0 || self.contains(id) {
            true => Ok(self.simulation.names.name(id)),
            false => Err(Error::StaleId { argument: "id", id }),
        }
    }

    /// The id of whatever is called `name`. Use `into()` to convert it to a `GuardId` or another
    /// kind of id.
    pub fn find(&self, name: &str) -> Option<u64> {
        self.simulation.names.find(name)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = (u64, &str)> {
        self.simulation.names.iter()
    }

    /// Whether `id` names a squad, a guard, a target or a fixture.
    pub(crate) fn contains(&self, id: u64) -> bool {
        let Simulation {
            environment,
            agents,
            senses,
            ..
        } = &self.simulation;
        agents.guards.contains(id.into())
            || agents.squads.contains(id.into())
            || senses.targets.contains(id.into())
            || environment.fixtures().contains(id.into())
    }

    /// Records every call from now on, and keeps at least the last `seconds` of play (0 to
    /// [`FOREVER`]). 0 stops, and forgets the recording. A world with no level begins to record
    /// once it has one.
    ///
    /// A recording grows by about 3 KB a second for each guard, and keeps at most two stretches of
    /// 128 MB. Starting to record takes as long as a save. Steps then allocate memory, and each time
    /// that `seconds` have passed, one call copies the world's beliefs.
    pub fn record(&mut self, seconds: f32) -> Result<()> {
        check_range("seconds", seconds, 0.0..=FOREVER)?;
        self.recorder.seconds = seconds;
        self.recorder.start_or_stop(&self.simulation);
        Ok(())
    }

    /// The recording so far, with its level, as bytes for a [`Replay`](super::Replay) or the
    /// `replay` command. Recording goes on.
    pub fn save_recording(&self) -> Result<Vec<u8>> {
        self.recorder.to_bytes(&self.simulation)
    }
}
