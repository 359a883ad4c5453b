//! What a squad has learnt of a target's habits, from its own sightings alone.
//!
//! A *find* is a sighting that ends a search. A target who is found still leaves a *place* in the
//! memory. One who is found or lost on the move leaves a *way*. Both become lures in later searches.
//! Every find also says something of the target's *style*.

mod habit;
mod learning;
mod marks;
mod recall;
mod style;

use smallvec::SmallVec;

pub use habit::{Habit, HabitKind};
pub(crate) use learning::{Sighting, Track};
pub(crate) use marks::{Mark, Marks};
pub(crate) use recall::RECALL_TICKS;
pub(crate) use style::Style;

use super::Hunts;
use crate::base::ids::{FixtureId, SquadId, TargetId};
use crate::environment::Moves;

/// A squad remembers this many targets, those of which it has learnt something most lately.
pub(crate) const MAX_MEMORIES: usize = 4;
/// The most hiding spots that a memory holds as tried.
pub(crate) const MAX_TRIED: usize = 16;
/// Whatever has faded to under this count is forgotten.
const LEAST_COUNT: f32 = 0.05;

/// What one squad remembers of one target.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    pub target: TargetId,
    pub places: Marks,
    pub ways: Marks,
    pub style: Style,
    /// The hiding spots that were empty in searches that failed, each with a count of those.
    pub tried: SmallVec<[(FixtureId, f32); MAX_TRIED]>,
}

impl Memory {
    /// Multiplies every count by `factor`, and returns whether anything is left.
    fn fade(&mut self, factor: f32) -> bool {
        self.places.fade(factor);
        self.ways.fade(factor);
        self.style.fade(factor);
        self.tried.retain(|(_, count)| {
            *count *= factor;
            *count >= LEAST_COUNT
        });
        self.style.count > 0.0
            || !(self.places.list.is_empty() && self.ways.list.is_empty() && self.tried.is_empty())
    }
}

/// What one squad remembers.
pub(crate) struct Memories {
    /// The one that changed most lately comes last.
    pub list: Vec<Memory>,
    /// The time up to which they have faded.
    pub faded_at: f64,
}

impl Memories {
    pub fn new() -> Self {
        Self {
            list: Vec::with_capacity(MAX_MEMORIES),
            faded_at: 0.0,
        }
    }

    /// The index of the memory of `target`. A stranger is taken for the target of the latest memory.
    fn index_for(&self, target: TargetId) -> Option<usize> {
        (self.list.iter()).rposition(|memory| [memory.target, TargetId::NONE].contains(&target))
    }

    /// The memory of `target`, to add to. It is made if there is none.
    fn open(&mut self, target: TargetId, now: f64) -> &mut Memory {
        if self.list.is_empty() {
            self.faded_at = now;
        }
        match self.index_for(target) {
            Some(index) => self.list[index..].rotate_left(1),
            None => {
                if self.list.len() == MAX_MEMORIES {
                    self.list.remove(0);
                }
                self.list.push(Memory {
                    target,
                    ..Memory::default()
                });
            }
        }
        self.list.last_mut().expect("it was just put there")
    }

    fn fade(&mut self, half_life: f32, now: f64) {
        let seconds = (now - std::mem::replace(&mut self.faded_at, now)).max(0.0) as f32;
        let factor = match half_life > 0.0 {
            true => libm::exp2f((-seconds / half_life).max(-40.0)),
            false => 0.0,
        };
        self.list.retain_mut(|memory| memory.fade(factor));
    }

    /// Forgets `target`, or with `TargetId::NONE` every target.
    fn forget(&mut self, target: TargetId) {
        (self.list).retain(|memory| ![memory.target, TargetId::NONE].contains(&target));
    }

    /// Finds each mark's node on another level. A mark whose floor is gone is kept without a node,
    /// because a game that streams its level may bring that floor back.
    pub fn carry_over(&mut self, moves: &Moves) {
        for memory in &mut self.list {
            for mark in memory.places.list.iter_mut().chain(&mut memory.ways.list) {
                mark.node = moves.node_for(mark.position);
            }
        }
    }
}

impl Hunts {
    pub fn memories(&self, squad: SquadId) -> &Memories {
        &self.squads[squad].memories
    }

    pub fn memories_mut(&mut self, squad: SquadId) -> &mut Memories {
        &mut self.squads[squad].memories
    }

    /// Makes a squad forget `target`, or with `TargetId::NONE` every target. What its hunts have seen
    /// so far is not learnt later either.
    pub fn forget(&mut self, squad: SquadId, target: TargetId) {
        self.memories_mut(squad).forget(target);
        for hunt in self.of_mut(squad) {
            if [hunt.subject.target, TargetId::NONE].contains(&target) {
                hunt.track.drop_lessons();
            }
        }
    }
}
