//! Keeps the latest calls on a world, and the state before them, so that they can be played again.
//! `docs/formats.md` has the format.
//!
//! A call is written before it runs, so one that is refused or panics is in the recording too.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Call;
use super::tape::{Spares, Tape};
use crate::base::cbor;
use crate::base::envelope::Envelope;
use crate::base::error::{Result, invalid};
use crate::level::Level;
use crate::save::{self, Snapshot};
use crate::simulation::Simulation;

pub(super) const ENVELOPE: Envelope = Envelope {
    magic: b"HUNCHREC",
    version: 1,
    name: "recording",
};

/// A segment ends once its calls take this many bytes, however few seconds they cover.
const MAX_SEGMENT: usize = 1 << 27;
/// A level that a segment keeps alive counts as this many bytes for each node.
const LEVEL_SIZE: usize = 400;
/// A world whose arrays take more bytes than this cannot be copied within a frame. Its segment then
/// runs on, until some hunts have ended or the segment is nearly full.
const MAX_QUICK_COPY: usize = 7 << 20;
const NEARLY_FULL: usize = MAX_SEGMENT / 16 * 15;
/// The most memory that one step makes ready for the next copy, in bytes.
const GROWTH_PER_STEP: usize = 1 << 18;

/// The first item of a recording, which comes before its calls.
#[derive(Serialize, Deserialize)]
pub(super) struct Preamble<'a> {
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
    /// The saved world's body, which is given its header only if the recording is asked for.
    world: Tape,
    calls: Tape,
    /// Each level that the world was moved to, with that call's place in `calls`. Turning a level
    /// into bytes is slow, so it also waits until the recording is asked for.
    later_levels: Vec<(usize, Arc<Level>)>,
    levels_size: usize,
    seconds: f64,
}

impl Segment {
    fn new(simulation: &Simulation, spares: &mut Spares) -> Self {
        let mut world = Tape::default();
        Snapshot::of(simulation).write_body(&mut |bytes| world.write(spares, bytes));
        Self {
            level: simulation.environment.level.clone(),
            world,
            calls: Tape::default(),
            later_levels: Vec::new(),
            levels_size: 0,
            seconds: 0.0,
        }
    }

    fn write(&mut self, spares: &mut Spares, item: &impl Serialize) {
        cbor::write(item, &mut |bytes| self.calls.write(spares, bytes));
    }

    fn size(&self) -> usize {
        self.calls.len() + self.levels_size
    }

    fn copy_calls(&self, body: &mut Vec<u8>) {
        let (calls, mut start) = (self.calls.to_vec(), 0);
        for (end, level) in &self.later_levels {
            body.extend(&calls[start..*end]);
            let call = Call::SetLevel(level.to_bytes());
            cbor::write(&call, &mut |bytes| body.extend(bytes));
            start = *end;
        }
        body.extend(&calls[start..]);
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
    spares: Spares,
    /// Whether the last step found that a new segment should begin, and that its memory is ready.
    is_due: bool,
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
            (self.present).get_or_insert_with(|| Segment::new(simulation, &mut self.spares));
        }
    }

    /// Begins a new segment, if one is due.
    fn turn_over(&mut self, simulation: &Simulation) {
        let is_due = std::mem::take(&mut self.is_due);
        if let Some(ended) = self
            .present
            .take_if(|it| is_due || it.size() >= MAX_SEGMENT)
        {
            if let Some(dropped) = self.previous.replace(ended) {
                self.spares.reclaim(dropped.world);
                self.spares.reclaim(dropped.calls);
            }
            self.present = Some(Segment::new(simulation, &mut self.spares));
        }
    }

    #[cold]
    pub fn write_call(&mut self, simulation: &Simulation, call: &Call) {
        self.turn_over(simulation);
        if let Some(present) = &mut self.present {
            present.write(&mut self.spares, call);
        }
    }

    pub fn write_set_level(&mut self, simulation: &Simulation, level: &Arc<Level>) {
        self.turn_over(simulation);
        if let Some(present) = &mut self.present {
            (present.later_levels).push((present.calls.len(), level.clone()));
            present.levels_size += LEVEL_SIZE * level.node_count();
        }
    }

    /// Follows a step with its checksum, so that a replay can tell at which step it first differs.
    /// It also makes ready some of the memory that the next segment's copy of the world will need.
    pub fn end_step(&mut self, simulation: &Simulation, seconds: f64) {
        let Some(present) = &mut self.present else {
            return;
        };
        present.seconds += seconds;
        present.write(&mut self.spares, &step_checksum(simulation));
        let is_nearly_full = present.size() >= NEARLY_FULL;
        if is_nearly_full || present.seconds >= f64::from(self.seconds) {
            let needed = save::size_of_arrays(simulation);
            let freed = (self.previous.as_ref()).map_or(0, |it| it.world.len() + it.calls.len());
            let lacking = needed.saturating_sub(self.spares.room() + freed);
            if is_nearly_full || needed <= MAX_QUICK_COPY {
                self.spares.grow(lacking.min(GROWTH_PER_STEP));
                self.is_due = lacking <= GROWTH_PER_STEP;
            }
        }
    }

    pub fn to_bytes(&self, simulation: &Simulation) -> Result<Vec<u8>> {
        let segments = self.previous.iter().chain(&self.present);
        let first = segments
            .clone()
            .next()
            .ok_or_else(|| invalid("world", "is not recording"))?;
        let preamble = Preamble {
            release: env!("CARGO_PKG_VERSION"),
            level: &first.level.to_bytes(),
            world: &save::seal(&first.world.to_vec()),
            end_hash: save::state_hash(simulation),
        };
        let calls: usize = segments.clone().map(|it| it.calls.len()).sum();
        // The preamble's own framing takes under 256 bytes.
        let mut file =
            Vec::with_capacity(preamble.level.len() + preamble.world.len() + calls + 256);
        file.resize(Envelope::SIZE, 0);
        cbor::write(&preamble, &mut |bytes| file.extend(bytes));
        segments.for_each(|segment| segment.copy_calls(&mut file));
        ENVELOPE.seal_in_place(&mut file);
        Ok(file)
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
