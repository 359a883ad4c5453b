//! Keeps the latest calls on a world, and the state before them, so that they can be played again.
//! `docs/formats.md` has the format.
//!
//! A call is noted before it runs, so one that is refused or panics is in the recording too.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Call, World};
use crate::base::envelope::Envelope;
use crate::base::error::{Result, check_range, invalid};
use crate::level::Level;
use crate::settings::FOREVER;

pub(super) const ENVELOPE: Envelope = Envelope {
    magic: b"HUNCHREC",
    version: 1,
    name: "recording",
};

/// A reel ends once its calls take this many bytes, however few seconds they cover.
const MAX_REEL: usize = 1 << 27;

/// What comes before the calls.
#[derive(Serialize, Deserialize)]
pub(super) struct Opening<'a> {
    /// The version of the library that made it.
    pub release: &'a str,
    #[serde(with = "serde_bytes")]
    pub level: &'a [u8],
    #[serde(with = "serde_bytes")]
    pub world: &'a [u8],
    /// The state hash after the last call.
    pub end_hash: u64,
}

/// A stretch of play that can be played by itself.
struct Reel {
    level: Arc<Level>,
    world: Vec<u8>,
    calls: Vec<u8>,
    seconds: f64,
}

impl Reel {
    fn new(world: &World) -> Self {
        Self {
            level: world.level().clone(),
            world: world.save(),
            calls: Vec::new(),
            seconds: 0.0,
        }
    }

    fn write(&mut self, item: &impl Serialize) {
        item.serialize(&mut minicbor_serde::Serializer::new(&mut self.calls))
            .expect("a call can be written to memory");
    }
}

/// Old calls cannot be dropped one by one, since the state after them is not kept. So it fills one
/// reel while it holds the last.
pub(super) struct Recorder {
    seconds: f32,
    last: Option<Reel>,
    present: Reel,
}

impl World {
    /// Records every call from now on, and keeps at least the last `seconds` of play (0 to
    /// [`FOREVER`]). 0 stops, and forgets the recording.
    ///
    /// It takes about 3 KB a second for each guard, and keeps no more than twice 128 MB. Steps
    /// allocate meanwhile, and once in every `seconds` a call costs as much as a save.
    pub fn record(&mut self, seconds: f32) -> Result<()> {
        check_range("seconds", seconds, 0.0..=FOREVER)?;
        self.recorder = match self.recorder.take() {
            _ if seconds == 0.0 => None,
            Some(recorder) => Some(Recorder {
                seconds,
                ..recorder
            }),
            None => Some(Recorder {
                seconds,
                last: None,
                present: Reel::new(self),
            }),
        };
        Ok(())
    }

    /// The recording so far, with its level, as bytes for a [`Replay`](super::Replay) or the
    /// `replay` command. Recording goes on.
    pub fn save_recording(&self) -> Result<Vec<u8>> {
        let recorder =
            (self.recorder.as_ref()).ok_or_else(|| invalid("world", "is not recording"))?;
        let first = recorder.last.as_ref().unwrap_or(&recorder.present);
        let mut body = minicbor_serde::to_vec(Opening {
            release: env!("CARGO_PKG_VERSION"),
            level: &first.level.to_bytes(),
            world: &first.world,
            end_hash: self.state_hash(),
        })
        .expect("an opening can be written to memory");
        for reel in recorder.last.iter().chain([&recorder.present]) {
            body.extend(&reel.calls);
        }
        Ok(ENVELOPE.seal(&body))
    }

    /// Every public method that can change a world begins with this.
    #[inline]
    pub(super) fn note(&mut self, call: impl FnOnce() -> Call) {
        if self.recorder.is_some() {
            self.write_call(&call());
        }
    }

    #[cold]
    fn write_call(&mut self, call: &Call) {
        let is_full = |recorder: &&Recorder| {
            let Reel { seconds, calls, .. } = &recorder.present;
            *seconds >= f64::from(recorder.seconds) || calls.len() >= MAX_REEL
        };
        let next = (self.recorder.as_ref().filter(is_full)).map(|_| Reel::new(self));
        if let Some(recorder) = &mut self.recorder {
            if let Some(next) = next {
                recorder.last = Some(std::mem::replace(&mut recorder.present, next));
            }
            recorder.present.write(call);
        }
    }

    /// Follows a step with its checksum, so that a replay can tell just when it strays.
    pub(super) fn note_step(&mut self, seconds: f64) {
        let checksum = self.recorder.as_ref().map(|_| self.step_checksum());
        if let Some((recorder, checksum)) = self.recorder.as_mut().zip(checksum) {
            recorder.present.seconds += seconds;
            recorder.present.write(&checksum);
        }
    }

    /// Covers what a game reads after a step. The state hash would take far longer than the step.
    pub(super) fn step_checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        let mut add = |bits: u32| hasher.update(&bits.to_le_bytes());
        for (_, guard) in self.state.guards.iter() {
            let order = self.order_of(guard);
            let points = [order.goal, order.next, order.look_at].map(|point| point.to_array());
            let numbers = [order.meter, order.focus, order.speed];
            for number in points.as_flattened().iter().chain(&numbers) {
                add(number.to_bits());
            }
            add(order.activity as u32);
        }
        self.events()
            .iter()
            .for_each(|event| add(event.kind as u32));
        hasher.finalize()
    }
}
