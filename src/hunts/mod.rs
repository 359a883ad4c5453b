//! Each squad's hunts, and how stimuli start, feed and end them.
//!
//! A squad has a hunt for each target that it knows of, and a few for *strangers*, whom it has not
//! seen. A hunt's *lead* is the last good evidence of where its subject was.

mod awareness;
mod carry;
mod clues;
mod distractions;
mod ending;
mod flights;
mod hunt;
mod leads;
mod lures;
mod memory;
mod moving;
mod phases;
mod reaction;
mod rooms;
mod ruling_out;
mod spares;
mod speech;
mod swept;
mod witnesses;

use awareness::rouse;
pub(crate) use awareness::{brief_newcomer, calm_down, change_meter};
pub(crate) use ending::{call_off, close_cold_lead, end_hunts, end_hunts_for};
pub(crate) use hunt::{Hunt, USUAL_STRENGTH};
pub use memory::{Habit, HabitKind};
pub(crate) use memory::{
    MAX_MEMORIES, MAX_TRIED, Mark, Marks, Memories, Memory, RECALL_TICKS, Sighting, Style, Track,
};
pub(crate) use phases::review_phase;
pub(crate) use reaction::react;
pub(crate) use speech::{Cue, Speech};
pub(crate) use swept::{SavedSweeps, Swept};
pub(crate) use witnesses::calm_civilian;

use crate::agents::{Guard, Subject};
use crate::base::ids::{SquadId, Table, TargetId};
use crate::base::lanes::LANES;
use crate::base::node_set::{NodeMask, NodeSet};
use crate::belief::{Belief, BeliefContext, MotionModel, Scratch};
use crate::environment::Environment;
use crate::senses::Look;
use crate::settings::WorldDef;
use flights::Flights;
pub(crate) use ruling_out::LOOK_PARTS;
use spares::USUAL_HUNTS;

/// The most strangers that a squad hunts at once.
const MAX_STRANGERS: u8 = 3;

struct SquadHunts {
    active: Vec<Hunt>,
    /// Hunts that have ended. Their memory is reused, so that starting a hunt need not allocate.
    spare: Vec<Hunt>,
    memories: Memories,
    speech: Speech,
}

pub(crate) struct Hunts {
    pub model: MotionModel,
    squads: Table<SquadId, SquadHunts>,
    pub flights: Flights,
    /// Memory for the next squad that needs more hunts than it has ever had at once.
    reserve: Option<Hunt>,
    /// Whether the reserve or any spare hunt may not be fully prepared.
    has_unprepared: bool,
    /// Whether a hunt could not start for want of memory. It is false between calls on the world.
    lacks_memory: bool,

    // Working memory. Nothing in it outlasts a call.
    scratch: Scratch,
    look: Look,
    reported: NodeSet,
    view: Vec<NodeMask>,
    waiting: Vec<(f64, SquadId, usize)>,
}

impl Hunts {
    pub fn new(environment: &Environment, def: &WorldDef) -> Self {
        let node_count = environment.level.node_count();
        let mut model = MotionModel::new(&environment.level, def);
        let ends =
            (0..node_count.div_ceil(LANES)).map(|slice| environment.blocked_edge_ends(slice));
        model.patch_blocked_links(environment, &Vec::from_iter(ends.flat_map(NodeMask::nodes)));
        Self {
            squads: Table::default(),
            flights: Flights::new(environment),
            reserve: Hunt::new(node_count, model.is_flight(), 0.0).ok(),
            has_unprepared: true,
            lacks_memory: false,
            model,
            scratch: Scratch::new(environment),
            look: Look::new(node_count),
            reported: NodeSet::new(node_count),
            waiting: Vec::with_capacity(USUAL_HUNTS * USUAL_HUNTS),
            view: Vec::with_capacity(node_count.div_ceil(LANES)),
        }
    }

    /// Takes up a def that has the same motion model.
    pub fn set_def(&mut self, def: &WorldDef, now: f64) {
        // A restored world would redo the flight in progress with the new distance.
        if def.run_distance != self.model.def.run_distance {
            self.flights.hunt = None;
        }
        let old_rate = self.model.hops_per_second;
        self.model.set_def(def);
        let ratio = old_rate / self.model.hops_per_second;
        if ratio != 1.0 {
            self.all_mut()
                .for_each(|hunt| hunt.belief.stretch_hops(ratio, now));
        }
    }

    pub fn remove_squad(&mut self, squad: SquadId) {
        self.flights.hunt.take_if(|hunt| hunt.0 == squad);
        self.squads.discard(squad);
    }

    /// The hunts of one squad.
    pub fn of(&self, squad: SquadId) -> &[Hunt] {
        &self.squads[squad].active
    }

    pub fn of_mut(&mut self, squad: SquadId) -> &mut [Hunt] {
        &mut self.squads[squad].active
    }

    /// The hunts of every squad.
    pub fn all(&self) -> impl Iterator<Item = &Hunt> {
        self.squads.iter().flat_map(|(_, hunts)| &hunts.active)
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Hunt> {
        self.squads
            .iter_mut()
            .flat_map(|(_, hunts)| &mut hunts.active)
    }

    /// The hunt for `target`, or for the first stranger if that is `TargetId::NONE`.
    pub fn first_for(&self, squad: SquadId, target: TargetId) -> Option<&Hunt> {
        (self.of(squad).iter()).find(|hunt| hunt.subject.target == target)
    }

    /// Records that the hunt for `subject` has alerted a guard.
    fn mark_grave(&mut self, squad: SquadId, subject: Subject) {
        if let Some(index) = self.index_of(squad, subject) {
            self.of_mut(squad)[index].is_grave = true;
        }
    }

    /// Call when a target gets its first pose. Until then the game might have had its own
    /// perception, so the hunts that began earlier do not rule out what guards see.
    pub fn begin_to_sense(&mut self, target: TargetId) {
        for hunt in self.all_mut() {
            hunt.uses_senses |= hunt.subject.is_stranger() || hunt.subject.target == target;
        }
    }

    #[inline]
    pub fn find(&self, squad: SquadId, subject: Subject) -> Option<&Hunt> {
        self.of(squad).iter().find(|hunt| hunt.subject == subject)
    }

    /// The hunt that a guard is on.
    #[inline]
    pub fn of_guard(&self, guard: &Guard) -> Option<&Hunt> {
        self.find(guard.squad, guard.hunted()?)
    }

    fn index_of(&self, squad: SquadId, subject: Subject) -> Option<usize> {
        self.of(squad)
            .iter()
            .position(|hunt| hunt.subject == subject)
    }

    /// Adds a hunt and returns its index. Its belief is empty, so the caller must feed it at once.
    /// If its memory cannot be had, this notes the shortage and changes nothing else.
    fn start(
        &mut self,
        environment: &Environment,
        squad: SquadId,
        subject: Subject,
        now: f64,
    ) -> Option<usize> {
        self.lacks_memory |= self.ensure_spare(environment, squad).is_err();
        let SquadHunts { active, spare, .. } = &mut self.squads[squad];
        let mut hunt = spare.pop()?;
        let (node_count, is_flight) = (environment.level.node_count(), self.model.is_flight());
        hunt.belief.prepare(node_count, is_flight, usize::MAX);
        let hunt = hunt.recycled(now);
        active.push(Hunt { subject, ..hunt });
        Some(active.len() - 1)
    }

    /// One of a squad's beliefs, with the context that its updates need.
    fn belief_mut<'a>(
        &'a mut self,
        environment: &'a Environment,
        squad: SquadId,
        index: usize,
        now: f64,
    ) -> (&'a mut Belief, BeliefContext<'a>) {
        let Hunt { belief, watch, .. } = &mut self.squads[squad].active[index];
        let context = BeliefContext {
            environment,
            model: &self.model,
            watched: &watch.nodes,
            scratch: &mut self.scratch,
            now,
        };
        (belief, context)
    }

    /// Writes the mean of a squad's beliefs about `target` to `out`, which has a value for each
    /// node. `TargetId::NONE` means all the squad's hunts. If there is no such hunt, each value is
    /// its node's share of the floor area.
    pub fn read_belief(
        &self,
        environment: &Environment,
        squad: SquadId,
        target: TargetId,
        out: &mut [f32],
    ) {
        let hunts = self.of(squad).iter();
        let hunts = hunts.filter(|hunt| target == TargetId::NONE || hunt.subject.target == target);
        let (count, level) = (hunts.clone().count(), &environment.level);
        if count == 0 {
            let values = out.iter_mut().zip(level.areas());
            return values.for_each(|(out, area)| *out = area / level.floor_area());
        }
        out.fill(0.0);
        hunts.for_each(|hunt| hunt.belief.read(1.0 / count as f32, out));
    }
}
