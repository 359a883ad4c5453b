//! The library's main public type. Each method of `World` records its call, checks its arguments,
//! and hands the work to the owners in `Simulation`.
//!
//! A setter that would change nothing returns before it records, so a game may call it in every
//! frame without filling its recording.

mod call;
mod commands;
mod drawing;
mod fixtures;
mod inspection;
#[cfg(feature = "internals")]
pub mod internals;
mod lamps;
mod people;
mod perception;
mod queries;
mod recorder;
mod replay;
mod saving;
mod tape;

use std::sync::Arc;

pub use call::Call;
pub use drawing::{Line, LineKind};
pub use inspection::{InspectedGuard, Inspection, Landmark};
pub use replay::Replay;

use crate::base::error::{Result, check_range};
use crate::environment::Fixtures;
use crate::level::Level;
use crate::save;
use crate::senses::Stimulus;
use crate::settings::WorldDef;
use crate::simulation::{Simulation, room};
use recorder::Recorder;

/// All that changes in one running game on one level.
///
/// Each frame, give it the poses of guards and targets and any noises, [`step`](Self::step) it, and
/// read each guard's [`order`](Self::order) and the [`events`](Self::events). The same calls give
/// the same results, bit for bit, on every CPU.
pub struct World {
    simulation: Simulation,
    recorder: Recorder,
}

impl World {
    /// An empty world on `level`.
    pub fn new(level: Arc<Level>, def: &WorldDef) -> Result<Self> {
        Self::create(Some(level), def)
    }

    /// An empty world whose level is still being baked. It accepts guards, fixtures and commands at
    /// once, but steps do nothing until [`set_level`](Self::set_level). A hunt that began meanwhile
    /// then starts from the place of its latest alarm or report.
    pub fn without_level(def: &WorldDef) -> Result<Self> {
        Self::create(None, def)
    }

    fn create(level: Option<Arc<Level>>, def: &WorldDef) -> Result<Self> {
        def.check()?;
        room::check_for_world(level.as_deref(), &Fixtures::default())?;
        Ok(Self {
            simulation: Simulation::new(level, def, Fixtures::default()),
            recorder: Recorder::default(),
        })
    }

    /// The level that it is played on. Until it has one, this is a single cell.
    pub fn level(&self) -> &Arc<Level> {
        &self.simulation.environment.level
    }

    /// Whether it has a level, which only a world made [`without_level`](Self::without_level)
    /// lacks.
    pub fn has_level(&self) -> bool {
        self.simulation.has_level
    }

    /// Moves the world to another level, such as a patched one or one with a wing streamed in.
    ///
    /// Guards, targets, fixtures and awareness stay as they are, and guards make new plans. Belief
    /// stays where it is, and any whose floor is gone is spread over the new level. Every id keeps
    /// working. It fails only for want of memory.
    pub fn set_level(&mut self, level: Arc<Level>) -> Result<()> {
        if self.has_level() && Arc::ptr_eq(&level, self.level()) {
            return Ok(());
        }
        self.recorder.write_set_level(&self.simulation, &level);
        self.simulation = save::convert(&self.simulation, Some(level), self.def())?;
        self.recorder.start_or_stop(&self.simulation);
        Ok(())
    }

    /// The world's settings.
    pub fn def(&self) -> &WorldDef {
        &self.simulation.def
    }

    /// Changes the world's light and sound, or what its guards assume. That is cheap enough for every
    /// frame, except that a new `motion` is as slow as [`set_level`](Self::set_level).
    pub fn set_def(&mut self, def: &WorldDef) -> Result<()> {
        let def = def.normalised();
        if def != *self.def() {
            self.record_call(|| Call::SetDef(def));
            def.check()?;
            if def.motion == self.def().motion {
                self.simulation.set_def(&def);
            } else {
                self.simulation = save::convert(&self.simulation, self.simulation.level(), &def)?;
            }
        }
        Ok(())
    }

    /// Lets `seconds` pass: guards perceive, beliefs spread, and there are new orders and events.
    ///
    /// The world runs at 60 ticks a second whatever the frame rate. Once warmed up, a step
    /// allocates nothing.
    ///
    /// [`Error::OutOfMemory`](crate::Error::OutOfMemory) means that a squad could not start one more
    /// hunt. Unlike any other failed call, the step has then still run, with its orders and events.
    pub fn step(&mut self, seconds: f32) -> Result<()> {
        self.record_call(|| Call::Step(seconds));
        check_range("seconds", seconds, 0.0..=f32::MAX)?;
        if self.has_level() {
            let passed = self.simulation.step(seconds);
            self.recorder.end_step(&self.simulation, passed);
        }
        self.simulation.hunts.take_shortage()
    }

    /// Has a squad react to a command or a report from the game.
    fn react(&mut self, stimulus: &Stimulus) -> Result<()> {
        self.simulation.react(stimulus, self.now());
        self.simulation.hunts.take_shortage()
    }

    /// Adds a call to the recording, if there is one. Every public method that changes a world
    /// calls this before it does so.
    #[inline]
    fn record_call(&mut self, call: impl FnOnce() -> Call) {
        if self.recorder.is_recording() {
            self.recorder.write_call(&self.simulation, &call());
        }
    }

    fn now(&self) -> f64 {
        self.simulation.clock.time
    }
}
