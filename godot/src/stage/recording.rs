//! Has the world record as its node says. Bakes and restored states change that world and never
//! replace it, so a recording runs on through them.

use godot::prelude::*;

use super::Stage;
use crate::failure::Outcome;

impl Stage {
    /// Waits for a level, so that a replay does not open on the single cell that stands in for one.
    pub(super) fn send_record_seconds(&mut self) -> Outcome {
        if self.level.is_none() {
            return Ok(());
        }
        let record = |&seconds: &f32| self.world.with(|world| Ok(world.record(seconds)?));
        (self
            .record_seconds
            .update(self.settings.record_seconds, record))
        .map_err(|failure| failure.about("record_seconds"))
    }

    pub fn save_recording(&mut self, path: &GString) -> Outcome {
        // The next frame logs a wrong value, which must not cost the recording so far.
        drop(self.send_record_seconds());
        self.world.save_recording(path)
    }
}
