//! Plays a recording from start to end, and keeps its story and some frames.

use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use anyhow::{Result, ensure};
use hunch::{Call, Level, Replay};

use super::film::{self, MAX_FRAMES, SECONDS_PER_FRAME};
use super::frame::Frame;
use super::story::Story;

pub struct Viewing {
    pub story: Story,
    /// The first time on the world's clock, and the last.
    pub start: f64,
    pub end: f64,
    pub release: String,
    pub strayed_at: Option<f64>,
    /// The message of the panic that ended the recording, if one did.
    pub panic: Option<String>,
    /// The latest level, since a game can change its level while recording.
    level: Arc<Level>,
    frames: Vec<Frame>,
    /// `interval` is the seconds between frames, and doubles whenever there are too many.
    /// `filmed_at` is the time of the last frame.
    interval: f64,
    filmed_at: f64,
}

impl Viewing {
    /// Plays the whole recording, but keeps only what happens within `window`.
    pub fn new(recording: &[u8], window: RangeInclusive<f64>) -> Result<Self> {
        let mut replay = Replay::new(recording)?;
        let mut viewing = Self {
            story: Story::new(&replay, window.clone()),
            start: replay.time(),
            end: replay.time(),
            release: replay.release().into(),
            strayed_at: None,
            panic: None,
            level: replay.world().level().clone(),
            frames: Vec::new(),
            interval: SECONDS_PER_FRAME,
            filmed_at: f64::NEG_INFINITY,
        };
        while let Some((call, refusal)) = viewing.advance(&mut replay)? {
            viewing.story.call(&replay, &call, refusal.as_ref())?;
            if matches!(call, Call::Step(_)) && window.contains(&replay.time()) {
                viewing.shoot(&replay)?;
            }
        }
        (viewing.end, viewing.strayed_at) = (replay.time(), replay.strayed_at());
        if viewing.frames.is_empty() {
            let Self { start, end, .. } = viewing;
            ensure!(
                window.contains(&end),
                "it runs only from {start:.1} s to {end:.1} s"
            );
            viewing.shoot(&replay)?;
        }
        Ok(viewing)
    }

    /// Replays one call. It catches panics, because a recording that is sent with a bug report may
    /// well end in that bug.
    fn advance(&mut self, replay: &mut Replay) -> Result<Option<(Call, Option<hunch::Error>)>> {
        let played = catch_unwind(AssertUnwindSafe(|| replay.advance())).unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            self.panic = Some(
                text.or(panic.downcast_ref().copied())
                    .unwrap_or("a panic")
                    .into(),
            );
            Ok(None)
        });
        Ok(played?)
    }

    fn shoot(&mut self, replay: &Replay) -> Result<()> {
        // The difference can be negative, because restoring a save turns the clock back.
        if (replay.time() - self.filmed_at).abs() < 0.99 * self.interval {
            return Ok(());
        }
        self.filmed_at = replay.time();
        if !Arc::ptr_eq(&self.level, replay.world().level()) {
            self.level = replay.world().level().clone();
            self.frames.iter_mut().for_each(|frame| frame.fog.clear());
        }
        if self.frames.len() == MAX_FRAMES {
            self.frames = self.frames.drain(..).step_by(2).collect();
            self.interval *= 2.0;
        }
        self.frames
            .push(Frame::new(replay, |guard| self.story.number(guard))?);
        Ok(())
    }

    pub fn film(&self) -> Result<Vec<u8>> {
        film::encode(&self.level, &self.frames)
    }
}
