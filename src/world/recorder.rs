//! Keeps the latest calls on a world, and the state before them, so that they can be played again.
//! `docs/formats.md` has the format.
//!
//! A call is written before it runs, so one that is refused or panics is in the recording too.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Call;
use crate::base::envelope::Envelope;
use crate::base::error::{Result, invalid};
use crate::level::Level;
use crate::save;
use crate::simulation::Simulation;

pub(super) const ENVELOPE: Envelope = Envelope {
    magic: b"HUNCHREC",
    version: 1,
    name: "recording",
};

/// A segment ends once its calls take this many bytes, however few seconds they cover.
const MAX_SEGMENT: usize = 1 << 27;

/// The first item of a recording, which comes before its calls.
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

/// A stretch of play that can be played by itself: a saved world, and the calls since.
struct Segment {
    level: Arc<Level>,
    world: Vec<u8>,
    calls: Vec<u8>,
    seconds: f64,
}

impl Segment {
    fn new(simulation: &Simulation) -> Self {
        Self {
            level: simulation.environment.level.clone(),
            world: save::to_bytes(simulation),
            calls: Vec::new(),
            seconds: 0.0,
        }
    }

    fn write(&mut self, item: &impl Serialize) {
        item.serialize(&mut minicbor_serde::Serializer::new(&mut self.calls))
            .expect("a call can be written to memory");
    }
}

/// Old calls cannot be dropped one by one, since the state after each is not kept. So the recorder
/// fills one segment while it holds the one before, and drops a whole segment at a time.
#[derive(Default)]
pub(super) struct Recorder {
    /// How many seconds of play a segment holds, or 0 to record nothing.
    pub seconds: f32,
    previous: Option<Segment>,
    present: Option<Segment>,
}

impl Recorder {
    #[inline]
    pub fn is_recording(&self) -> bool {
        self.present.is_some()
    }

    /// Call this when `seconds` has changed, or the world has been given a level.
    pub fn start_or_stop(&mut self, simulation: &Simulation) {
        if self.seconds == 0.0 {
            *self = Self::default();
        } else if simulation.has_level {
            self.present.get_or_insert_with(|| Segment::new(simulation));
        }
    }

    #[cold]
    pub fn write_call(&mut self, simulation: &Simulation, call: &Call) {
        let Some(present) = &mut self.present else {
            return;
        };
        if present.seconds >= f64::from(self.seconds) || present.calls.len() >= MAX_SEGMENT {
            self.previous = Some(std::mem::replace(present, Segment::new(simulation)));
        }
        present.write(call);
    }

    /// Follows a step with its checksum, so that a replay can tell at which step it first differs.
    pub fn end_step(&mut self, simulation: &Simulation, seconds: f64) {
        if let Some(present) = &mut self.present {
            present.seconds += seconds;
            present.write(&step_checksum(simulation));
        }
    }

    pub fn to_bytes(&self, simulation: &Simulation) -> Result<Vec<u8>> {
        let segments = self.previous.iter().chain(&self.present);
        let first = segments
            .clone()
            .next()
            .ok_or_else(|| invalid("world", "is not recording"))?;
        let mut body = minicbor_serde::to_vec(Opening {
            release: env!("CARGO_PKG_VERSION"),
            level: &first.level.to_bytes(),
            world: &first.world,
            end_hash: save::state_hash(simulation),
        })
        .expect("an opening can be written to memory");
        segments.for_each(|segment| body.extend(&segment.calls));
        Ok(ENVELOPE.seal(&body))
    }
}

/// A checksum of the orders and events that a game reads after a step. The state hash would cover
/// more, but takes far longer than the step itself.
pub(super) fn step_checksum(simulation: &Simulation) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    let mut add = |bits: u32| hasher.update(&bits.to_le_bytes());
    for (guard, _) in simulation.agents.guards.iter() {
        let order = simulation.order(guard);
        let points = [order.goal, order.next, order.look_at].map(|point| point.to_array());
        let numbers = [order.meter, order.focus, order.speed];
        for number in points.as_flattened().iter().chain(&numbers) {
            add(number.to_bits());
        }
        add(order.activity as u32);
    }
    simulation
        .events
        .published
        .iter()
        .for_each(|event| add(event.kind as u32));
    hasher.finalize()
}
