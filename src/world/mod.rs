//! All that changes in one running game on one level.
//!
//! The other modules know nothing of ids or of each other's turns. This one owns the people, and
//! passes data down the stages in `step`.

mod call;
mod commands;
mod drawing;
mod duties;
mod events;
mod fixtures;
mod guard;
mod hunts;
#[cfg(feature = "internals")]
pub mod internals;
mod listening;
mod orders;
mod patrol;
mod people;
mod planning;
mod rays;
mod recording;
mod replay;
mod reports;
mod saving;
mod soundness;
mod squad;
mod steering;
mod step;
mod watching;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use call::Call;
pub use drawing::{Line, LineKind};
pub use events::{Cause, Event, EventKind};
pub use guard::Stop;
pub use orders::{Activity, Order};
pub(crate) use replay::Hindsight;
pub use replay::{Replay, ReplayedGuard};
pub use step::MAX_STEP;

use crate::base::error::Result;
use crate::base::ids::{GuardId, SquadId, Table, TargetId};
use crate::base::lanes::LANES;
use crate::base::node_set::{NodeMask, NodeSet};
use crate::belief::{FlightPlanner, MotionModel, Scratch};
use crate::environment::{Environment, Fixtures};
use crate::level::Level;
use crate::planning::{Gaze, Planner, Viewpoints};
use crate::senses::{Acoustics, Look, Target};
use crate::settings::WorldDef;
use guard::Guard;
use squad::Squad;

/// Room for this many events, and noises, is set aside at the start.
const USUAL_EVENTS: usize = 256;

/// What a saved world holds, besides its fixtures and its work in hand.
#[derive(Clone, Default, Serialize, Deserialize)]
struct State {
    /// Seconds stepped so far, and the ticks run in them.
    time: f64,
    ticks: u64,
    squads: Table<SquadId, Squad>,
    guards: Table<GuardId, Guard>,
    targets: Table<TargetId, Target>,
    /// Noises for the next tick.
    sounds: Vec<listening::Sound>,
    /// The last step's events, and those for the next.
    events: Vec<Event>,
    untold: Vec<Event>,
    /// The squad and hunt that `World::destinations` is working for.
    fleeing: Option<(SquadId, TargetId)>,
    /// How often a change of fixtures has made that work begin again.
    run_restarts: u32,
    /// The guard that each of `World::planners` is working for.
    planning: [Option<GuardId>; 2],
    last_ticket: u32,
}

/// All that changes in one running game on one level.
///
/// Each frame, give it the poses of guards and targets and any noises, [`step`](Self::step) it, and
/// read each guard's [`order`](Self::order) and the [`events`](Self::events). The same calls give
/// the same results, bit for bit, on every CPU.
pub struct World {
    environment: Environment,
    model: MotionModel,
    state: State,
    /// One set for each sight range. They are dropped when a door or a blocker comes or goes.
    viewpoints: Vec<Viewpoints>,
    destinations: FlightPlanner,
    /// One for guards who hunt and one for the rest, so that a hunt cannot change when calm guards
    /// get their plans.
    planners: [Planner; 2],
    /// The latest noises that were heard, for drawing.
    echoes: std::collections::VecDeque<listening::Echo>,
    recorder: Option<recording::Recorder>,

    // Working memory. Nothing in it outlasts a call.
    scratch: Scratch,
    seen: NodeSet,
    look: Look,
    view: Vec<NodeMask>,
    gaze: Gaze,
    acoustics: Acoustics,
    listeners: Vec<(GuardId, crate::senses::Heard)>,
    roster: duties::Roster,
    askers: Vec<(std::cmp::Reverse<u32>, u64, usize)>,
}

impl World {
    /// An empty world on `level`.
    pub fn new(level: Arc<Level>, def: &WorldDef) -> Result<Self> {
        def.check()?;
        Ok(Self::assemble(
            level,
            def,
            Fixtures::default(),
            State::default(),
        ))
    }

    fn assemble(level: Arc<Level>, def: &WorldDef, fixtures: Fixtures, mut state: State) -> Self {
        let count = level.node_count();
        let mut model = MotionModel::new(&level, def);
        let environment = Environment::new(level, def.ambient_light, fixtures);
        model.bar_links(&environment);
        state.events.reserve(USUAL_EVENTS);
        state.untold.reserve(USUAL_EVENTS);
        state.sounds.reserve(USUAL_EVENTS);
        Self {
            viewpoints: Vec::new(),
            destinations: FlightPlanner::new(&environment),
            planners: [Planner::new(&environment), Planner::new(&environment)],
            echoes: std::collections::VecDeque::with_capacity(listening::MAX_ECHOES),
            recorder: None,
            scratch: Scratch::new(&environment),
            seen: NodeSet::new(count),
            look: Look::new(count),
            view: Vec::with_capacity(count.div_ceil(LANES)),
            gaze: Gaze::new(count),
            acoustics: Acoustics::new(&environment),
            listeners: Vec::with_capacity(USUAL_EVENTS),
            roster: duties::Roster::new(USUAL_EVENTS),
            askers: Vec::new(),
            environment,
            model,
            state,
        }
    }

    /// The level that it is played on.
    pub fn level(&self) -> &Arc<Level> {
        &self.environment.level
    }

    /// Does `work` for each guard in turn, with the whole world to hand.
    fn each_guard(&mut self, mut work: impl FnMut(&mut Self, GuardId)) {
        for index in 0..self.state.guards.capacity() {
            if let Some(guard) = self.state.guards.id_at(index) {
                work(self, guard);
            }
        }
    }

    fn each_squad(&mut self, mut work: impl FnMut(&mut Self, SquadId)) {
        for index in 0..self.state.squads.capacity() {
            if let Some(squad) = self.state.squads.id_at(index) {
                work(self, squad);
            }
        }
    }

    fn each_guard_of(&mut self, squad: SquadId, mut work: impl FnMut(&mut Self, GuardId)) {
        for index in 0..self.state.squads[squad].guards.len() {
            work(self, self.state.squads[squad].guards[index]);
        }
    }
}
