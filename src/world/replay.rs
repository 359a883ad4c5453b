//! Plays a recording again, a call at a time.

use serde::Deserialize;

use super::recorder::{ENVELOPE, Preamble, step_checksum};
use super::{Call, World};
use crate::base::cbor::Reader;
use crate::base::error::{Error, Result};
use crate::level::Level;
use crate::save;
use crate::settings::WorldDef;

/// A recording that is being played.
pub struct Replay<'a> {
    world: World,
    calls: Reader<'a>,
    release: &'a str,
    /// None if the recording has an older format of saves, whose state hashes cannot be compared.
    end_hash: Option<u64>,
    strayed_at: Option<f64>,
}

impl<'a> Replay<'a> {
    /// Opens what [`World::save_recording`] gave. Bytes that are damaged or come from a newer
    /// release are refused.
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        let mut calls = Reader::new(ENVELOPE.open(bytes)?);
        let preamble =
            Preamble::deserialize(&mut calls).map_err(|error| ENVELOPE.damaged(error))?;
        let level = Level::from_bytes(preamble.level)?;
        let mut world = World::new(level.into(), &WorldDef::default())?;
        world.restore(preamble.world)?;
        Ok(Self {
            world,
            calls,
            release: preamble.release,
            end_hash: save::is_current(preamble.world).then_some(preamble.end_hash),
            strayed_at: None,
        })
    }

    /// Makes the next recorded call. Returns that call, with its error if the world refused it, or
    /// `None` at the end of the recording.
    pub fn advance(&mut self) -> Result<Option<(Call, Option<Error>)>> {
        let Some(call) = self.read::<Call>()? else {
            self.compare(
                self.end_hash
                    .is_none_or(|hash| hash == self.world.state_hash()),
            );
            return Ok(None);
        };
        let refusal = call.clone().apply(&mut self.world).err();
        if refusal == Some(Error::OutOfMemory) {
            return Err(Error::OutOfMemory);
        }
        if let (Call::Step(_), None) = (&call, &refusal) {
            let checksum = self.read::<u32>()?;
            self.compare(checksum == Some(step_checksum(&self.world.simulation)));
        }
        Ok(Some((call, refusal)))
    }

    fn read<T: Deserialize<'a>>(&mut self) -> Result<Option<T>> {
        (!self.calls.rest().is_empty())
            .then(|| T::deserialize(&mut self.calls).map_err(|error| ENVELOPE.damaged(error)))
            .transpose()
    }

    fn compare(&mut self, is_same: bool) {
        self.strayed_at = self.strayed_at.or((!is_same).then_some(self.time()));
    }

    /// The time at which the replay first differed from the run that was recorded, if it has. Each
    /// step's orders and events are compared, and at the end the whole state.
    pub fn strayed_at(&self) -> Option<f64> {
        self.strayed_at
    }

    /// The version of the library that made the recording. In another version, the replay may
    /// differ.
    pub fn release(&self) -> &str {
        self.release
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The seconds that the world has been stepped, counting those before the recording began.
    pub fn time(&self) -> f64 {
        self.world.now()
    }
}
