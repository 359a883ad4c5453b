//! A world's time, which passes in fixed ticks whatever the frame rate.

pub(crate) const TICKS_PER_SECOND: f64 = 60.0;
/// The length of a tick, in seconds.
pub(crate) const TICK: f64 = 1.0 / TICKS_PER_SECOND;
/// Added to a time before it is rounded down, in seconds. Without it, sixty steps of 1/60 s could
/// sum to just under a second and miss their last tick.
pub(crate) const TIME_SLACK: f64 = 1e-5;

#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    /// The seconds that have been stepped.
    pub time: f64,
    /// The ticks that have been run in those seconds.
    pub ticks: u64,
}

impl Clock {
    /// How many ticks should have been run by now.
    pub fn ticks_due(&self) -> u64 {
        ((self.time + TIME_SLACK) * TICKS_PER_SECOND) as u64
    }
}
