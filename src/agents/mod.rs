//! Guards and squads: their bodies, awareness, routines and duties.

mod awareness;
mod body;
mod chores;
mod distractions;
mod fright;
mod guard;
mod phase;
mod routine;
mod station;
pub(crate) mod temperament;
mod unease;
mod watchlist;

pub use awareness::Awareness;
pub(crate) use awareness::{GLIMPSE, Meter, Mind};
pub(crate) use body::Body;
pub use chores::Chore;
pub(crate) use chores::{OpenedDoor, Task};
pub(crate) use distractions::{Distractions, Verdict};
pub(crate) use fright::{Fright, News};
pub(crate) use guard::{Duty, Errand, Guard, Subject};
pub use phase::Phase;
pub(crate) use routine::Routine;
pub use routine::Stop;
pub(crate) use station::{Purpose, Station};
pub(crate) use unease::Unease;
pub use watchlist::ClueKind;
pub(crate) use watchlist::{Item, ItemId, Watchlist};

use glam::Vec3;

use crate::base::error::Result;
use crate::base::ids::{FixtureId, GuardId, SquadId, Table};
use crate::environment::{Environment, Extent};
use crate::settings::SquadDef;

/// A squad can find this many pieces of evidence before a step has to allocate.
const USUAL_EVIDENCE: usize = 64;

/// Guards who pool what they know.
pub(crate) struct Squad {
    pub def: SquadDef,
    pub guards: Vec<GuardId>,
    /// The evidence that one of its guards has found, which the others then ignore.
    pub found_evidence: Vec<FixtureId>,
    /// Whether its duties must be handed out again at the next tick.
    pub needs_duties: bool,
    /// The phase that the game was last told of, and the time at which its caution ends.
    pub phase: Phase,
    pub cautious_until: f64,
    pub distractions: Distractions,
    pub unease: Unease,
}

impl Squad {
    pub fn new(def: &SquadDef) -> Self {
        Self {
            def: def.normalised(),
            guards: Vec::new(),
            found_evidence: Vec::with_capacity(USUAL_EVIDENCE),
            needs_duties: false,
            phase: Phase::Calm,
            cautious_until: 0.0,
            distractions: Distractions::default(),
            unease: Unease::default(),
        }
    }
}

/// Why a guard needs a new plan. Plans belong to the scheduler, which comes later in the frame, so
/// earlier stages queue these requests in `Agents::replans`.
#[derive(Clone, Copy)]
pub(crate) enum Replan {
    /// The guard has a new duty, and should stand still until it has a plan for that.
    NewDuty,
    /// The guard's hunt had news of this place at this time.
    News(Vec3, f64),
}

#[derive(Default)]
pub(crate) struct Agents {
    pub guards: Table<GuardId, Guard>,
    pub squads: Table<SquadId, Squad>,
    pub watchlist: Watchlist,
    /// Requests that the scheduler has yet to take. It is empty between calls on the world.
    pub replans: Vec<(GuardId, Replan)>,
}

impl Agents {
    pub fn new(guards: Table<GuardId, Guard>, squads: Table<SquadId, Squad>) -> Self {
        let mut agents = Self {
            guards,
            squads,
            watchlist: Watchlist::default(),
            replans: Vec::new(),
        };
        agents.reserve_replans();
        agents
    }

    /// Makes room for two requests for each guard, since it can lose one duty and take another
    /// before the scheduler next reads them.
    fn reserve_replans(&mut self) {
        self.replans.reserve(2 * self.guards.len());
    }

    pub fn add_guard(&mut self, guard: Guard) -> Result<GuardId> {
        let squad = guard.squad;
        let id = self.guards.insert(|_| guard)?;
        self.squads[squad].guards.push(id);
        self.watchlist.guard_added(self.guards[id].body.position);
        self.reserve_replans();
        Ok(id)
    }

    pub fn remove_guard(&mut self, id: GuardId) -> Result<()> {
        let guard = self.guards.remove(id)?;
        let squad = &mut self.squads[guard.squad];
        squad.guards.retain(|&mate| mate != id);
        squad.needs_duties = true;
        self.watchlist.guard_removed(id, &guard);
        Ok(())
    }

    /// The guards of a squad who pool what they know, which its civilians do not.
    pub fn members(&self, squad: SquadId) -> impl Iterator<Item = (GuardId, &Guard)> + Clone {
        self.everyone(squad).filter(|it| !it.1.is_civilian())
    }

    /// The guards of a squad, with its civilians.
    pub fn everyone(&self, squad: SquadId) -> impl Iterator<Item = (GuardId, &Guard)> + Clone {
        self.squads[squad]
            .guards
            .iter()
            .map(|&id| (id, &self.guards[id]))
    }

    /// Gives a guard a duty. It keeps its plan and its station if it is still hunting the same subject.
    pub fn assign(&mut self, id: GuardId, duty: Duty) {
        let guard = &mut self.guards[id];
        let (hunted, before) = (guard.hunted(), std::mem::replace(&mut guard.duty, duty));
        if before != duty && (hunted.is_none() || hunted != guard.hunted()) {
            (guard.returning, guard.station) = (duty == Duty::Routine, None);
            self.replans.push((id, Replan::NewDuty));
        }
    }

    /// Finds each guard's node again, after the level or the obstacles in it have changed.
    pub fn relocate(&mut self, environment: &Environment) {
        self.watchlist.relocate(environment);
        for (_, guard) in self.guards.iter_mut() {
            guard.body.node = environment.locate(guard.body.position);
            if let Some(station) = &mut guard.station {
                station.node = environment.locate(station.place);
            }
        }
    }

    /// [`Self::relocate`] for the guards whose node a gate in `extent` could decide.
    pub fn relocate_near(&mut self, environment: &Environment, extent: Extent) {
        let beyond = 2.0 * environment.level.longest_way_round();
        for (_, Guard { body, .. }) in self.guards.iter_mut() {
            let home = environment.level.position(body.node);
            let reach = Vec3::splat(body.position.distance(home) + beyond);
            if Extent::around(body.position, reach).overlaps(&extent) {
                body.node = environment.locate(body.position);
            }
        }
    }

    /// Records that a squad knows of an item that is amiss, or of a piece of evidence.
    pub fn mark_found(&mut self, source: ItemId, squad: SquadId) {
        let found = &mut self.squads[squad].found_evidence;
        match self.watchlist.get(source) {
            Some(_) => self.watchlist.mark_noticed(source, squad),
            None if found.contains(&source.id.into()) => {}
            None => found.push(source.id.into()),
        }
    }

    /// Forgets a fixture that has been removed.
    pub fn forget_fixture(&mut self, fixture: FixtureId) {
        self.watchlist.fixture_removed(fixture);
        for (_, squad) in self.squads.iter_mut() {
            squad.found_evidence.retain(|&found| found != fixture);
        }
    }
}
