//! Plays a recording from start to end, and keeps its story and some frames.

use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use anyhow::{Result, ensure};
use hunch::{Call, Level, Replay};

use super::frame::Frame;
use super::story::Story;

/// Which moments of a recording are kept as frames.
#[derive(Clone, Copy)]
pub struct Sampling {
    /// The seconds between frames, which double whenever there are too many.
    pub interval: f64,
    pub max_frames: usize,
}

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
    pub level: Arc<Level>,
    /// The name of each of that level's rooms at the end, which may be empty.
    pub room_names: Vec<String>,
    pub frames: Vec<Frame>,
    pub sampling: Sampling,
    /// The time of the last frame.
    filmed_at: f64,
}

impl Viewing {
    /// Plays the whole recording, but keeps only what happens within `window`.
    pub fn new(recording: &[u8], window: RangeInclusive<f64>, sampling: Sampling) -> Result<Self> {
        let mut replay = Replay::new(recording)?;
        let mut viewing = Self {
            story: Story::new(&replay, window.clone()),
            start: replay.time(),
            end: replay.time(),
            release: replay.release().into(),
            strayed_at: None,
            panic: None,
            level: replay.world().level().clone(),
            room_names: Vec::new(),
            frames: Vec::new(),
            sampling,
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
        let rooms = 0..viewing.level.rooms().len() as u32;
        let names = rooms.map(|room| replay.world().room_name(room).unwrap_or_default().into());
        viewing.room_names = names.collect();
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
        if (replay.time() - self.filmed_at).abs() < 0.99 * self.sampling.interval {
            return Ok(());
        }
        self.filmed_at = replay.time();
        if !Arc::ptr_eq(&self.level, replay.world().level()) {
            self.level = replay.world().level().clone();
            self.frames.iter_mut().for_each(|frame| frame.fog.clear());
        }
        if self.frames.len() == self.sampling.max_frames {
            self.frames = self.frames.drain(..).step_by(2).collect();
            self.sampling.interval *= 2.0;
        }
        self.frames.push(Frame::new(replay, &self.story)?);
        Ok(())
    }

    /// Says whether it played as it was recorded.
    pub fn verdict(&self) -> String {
        let Self { start, end, .. } = self;
        match (&self.panic, self.strayed_at) {
            (Some(panic), _) => format!(
                "At {end:.2} s it meets a bug in Hunch: {panic}. Please report it, with this recording."
            ),
            (None, Some(time)) => format!(
                "At {time:.2} s it STRAYS from what was recorded, and the story from there on may be wrong. Release {} recorded it, and this is {}.",
                self.release,
                env!("CARGO_PKG_VERSION")
            ),
            (None, None) => {
                format!(
                    "It played from {start:.1} s to {end:.1} s, bit for bit as it was recorded."
                )
            }
        }
    }
}
