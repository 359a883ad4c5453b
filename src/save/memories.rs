//! The records of what squads remember, and their conversions. As in `records.rs`, the names of these
//! fields are the format.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::ids::{FixtureId, TargetId};
use crate::base::math::is_share;
use crate::hunts::{
    MAX_MEMORIES, MAX_TRIED, Mark, Marks, Memories, Memory, Sighting, Style, Track,
};

#[derive(Serialize, Deserialize)]
pub(super) struct MemoriesRecord {
    targets: Vec<MemoryRecord>,
    faded_at: f64,
}

#[derive(Serialize, Deserialize)]
struct MemoryRecord {
    target: TargetId,
    places: MarksRecord,
    ways: MarksRecord,
    /// The probability of each style, and the count of finds.
    style: ([f32; 4], f32),
    tried: Vec<(FixtureId, f32)>,
}

#[derive(Serialize, Deserialize)]
struct MarksRecord {
    marks: Vec<MarkRecord>,
    trust: [f32; 3],
}

#[derive(Serialize, Deserialize)]
struct MarkRecord {
    position: Vec3,
    node: Option<u32>,
    direction: Vec2,
    origin: Vec3,
    spot: FixtureId,
    count: f32,
    recalled_at: Option<f64>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct TrackRecord {
    /// The position, the velocity and the time.
    sighting: Option<(Vec3, Vec3, f64)>,
    milestone: Vec3,
    came_from: Option<Vec3>,
    found_at: Option<Vec3>,
    opened: Vec<FixtureId>,
    conviction: f32,
}

impl MemoriesRecord {
    /// `None` if the squad remembers nothing.
    pub fn of(memories: &Memories) -> Option<Self> {
        let record = |memory: &Memory| MemoryRecord {
            target: memory.target,
            places: MarksRecord::of(&memory.places),
            ways: MarksRecord::of(&memory.ways),
            style: (memory.style.chances, memory.style.count),
            tried: memory.tried.to_vec(),
        };
        (!memories.list.is_empty()).then(|| Self {
            targets: memories.list.iter().map(record).collect(),
            faded_at: memories.faded_at,
        })
    }

    pub fn fill(&self, memories: &mut Memories) {
        memories.faded_at = self.faded_at;
        memories.list.extend(self.targets.iter().map(|it| Memory {
            target: it.target,
            places: it.places.marks(),
            ways: it.ways.marks(),
            style: it.style(),
            tried: it.tried.as_slice().into(),
        }));
    }

    pub fn fits(&self, node_count: usize) -> bool {
        self.targets.len() <= MAX_MEMORIES
            && self.targets.iter().all(|memory| {
                memory.places.marks().fit(node_count)
                    && memory.ways.marks().fit(node_count)
                    && memory.style().fits()
                    && memory.tried.len() <= MAX_TRIED
                    && memory.tried.iter().all(|&(_, count)| count >= 0.0)
            })
    }
}

impl MemoryRecord {
    fn style(&self) -> Style {
        let (chances, count) = self.style;
        Style { chances, count }
    }
}

impl MarksRecord {
    fn of(marks: &Marks) -> Self {
        let record = |mark: &Mark| MarkRecord {
            position: mark.position,
            node: mark.node,
            direction: mark.direction,
            origin: mark.origin,
            spot: mark.spot,
            count: mark.count,
            recalled_at: mark.recalled_at,
        };
        Self {
            marks: marks.list.iter().map(record).collect(),
            trust: marks.trust,
        }
    }

    fn marks(&self) -> Marks {
        let mark = |record: &MarkRecord| Mark {
            position: record.position,
            node: record.node,
            direction: record.direction,
            origin: record.origin,
            spot: record.spot,
            count: record.count,
            recalled_at: record.recalled_at,
        };
        Marks {
            list: self.marks.iter().map(mark).collect(),
            trust: self.trust,
        }
    }
}

impl TrackRecord {
    pub fn of(track: &Track) -> Self {
        Self {
            sighting: (track.sighting).map(|it| (it.position, it.velocity, it.time)),
            milestone: track.milestone,
            came_from: track.came_from,
            found_at: track.found_at,
            opened: track.opened.to_vec(),
            conviction: track.conviction,
        }
    }

    pub fn track(&self) -> Track {
        Track {
            sighting: self.sighting.map(|(position, velocity, time)| Sighting {
                position,
                velocity,
                time,
            }),
            milestone: self.milestone,
            came_from: self.came_from,
            found_at: self.found_at,
            opened: self.opened.as_slice().into(),
            conviction: self.conviction,
        }
    }

    pub fn fits(&self) -> bool {
        self.opened.len() <= MAX_TRIED && is_share(self.conviction)
    }
}
