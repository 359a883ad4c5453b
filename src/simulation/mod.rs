//! Holds the *owners*, such as `Agents` and `Hunts`, which each keep one part of a world's state.
//! It also runs the *stages* of a tick in order: the functions that sense, react, hand out duties
//! and plan.
//!
//! No stage is ever handed the whole `Simulation`. This module lends each one only the owners that
//! it needs.

pub(crate) mod room;
mod step;

pub use step::MAX_STEP;

use std::sync::Arc;

use crate::agents::Agents;
use crate::base::clock::Clock;
use crate::base::ids::{FixtureId, GuardId};
use crate::base::names::Names;
use crate::environment::{Change, Environment, Fixture, Fixtures};
use crate::events::Events;
use crate::hunts::{self, Hunts};
use crate::level::Level;
use crate::planning::Scheduler;
use crate::senses::{Senses, Stimulus};
use crate::settings::{LevelDef, WorldDef};
use crate::tactics::{self, Escapes, Order, Outflow, RoomShares, Roster};

pub(crate) struct Simulation {
    pub def: WorldDef,
    /// Until this is true, the environment's level is a single cell and time stands still.
    pub has_level: bool,
    pub clock: Clock,
    pub names: Names,
    pub environment: Environment,
    pub agents: Agents,
    pub senses: Senses,
    pub events: Events,
    pub hunts: Hunts,
    pub scheduler: Scheduler,
    roster: Roster,
    escapes: Escapes,
    outflow: Outflow,
    room_shares: RoomShares,
}

impl Simulation {
    /// A world with nobody in it.
    pub fn new(level: Option<Arc<Level>>, def: &WorldDef, fixtures: Fixtures) -> Self {
        let has_level = level.is_some();
        let one_cell = || {
            Level::from_grid(&[1], 1, &LevelDef::default())
                .expect("a cell is a level")
                .into()
        };
        let environment =
            Environment::new(level.unwrap_or_else(one_cell), def.ambient_light, fixtures);
        Self {
            def: def.normalised(),
            has_level,
            clock: Clock::default(),
            names: Names::default(),
            agents: Agents::default(),
            senses: Senses::new(&environment, def),
            events: Events::new(Vec::new(), Vec::new()),
            hunts: Hunts::new(&environment, def),
            scheduler: Scheduler::new(&environment),
            roster: Roster::new(),
            escapes: Escapes::new(&environment),
            outflow: Outflow::new(&environment),
            room_shares: RoomShares::new(&environment),
            environment,
        }
    }

    /// The level, unless the world has yet to be given one.
    pub fn level(&self) -> Option<Arc<Level>> {
        self.has_level.then(|| self.environment.level.clone())
    }

    /// Takes up a def that has the same motion model.
    pub fn set_def(&mut self, def: &WorldDef) {
        if def.ambient_light != self.def.ambient_light {
            self.environment.set_ambient_light(def.ambient_light);
        }
        self.senses.noises.sound_carry = def.sound_carry;
        self.senses.rays.max_rays = def.max_rays;
        self.hunts.set_def(def, self.clock.time);
        self.def = *def;
    }

    /// A guard's order. The caller must have checked the id.
    pub fn order(&self, id: GuardId) -> Order {
        let (guard, navigator) = (&self.agents.guards[id], &self.scheduler.navigators[id]);
        tactics::order(
            &self.environment,
            (&self.agents, &self.hunts),
            guard,
            navigator,
            self.clock.time,
        )
    }

    /// Has a squad react to a stimulus, queues any shout that results, and passes on the requests
    /// for new plans.
    pub fn react(&mut self, stimulus: &Stimulus, now: f64) {
        let Self {
            environment,
            agents,
            events,
            hunts,
            ..
        } = self;
        let shout = hunts::react(hunts, agents, events, environment, stimulus, now);
        self.senses.noises.pending.extend(shout);
        self.scheduler.take_replans(agents);
    }

    /// Call when a guard's eyes may have moved or turned.
    #[inline]
    pub fn move_lamps_with(&mut self, guard: GuardId) {
        let body = &self.agents.guards[guard].body;
        (self.environment).move_carried_lamps(guard, body.eye(), body.direction());
    }

    /// Has a guard react to coming round from a stun. A camera just starts working again.
    pub fn come_round(&mut self, id: GuardId, now: f64) {
        self.agents.watchlist.guard_came_round(id);
        self.agents.guards[id].seen_well_at = now;
        let guard = &self.agents.guards[id];
        if guard.body.can_walk() {
            let stimulus = Stimulus {
                uses_senses: self.senses.are_in_use(),
                ..Stimulus::recovery(guard.squad, id, guard.body.position)
            };
            self.react(&stimulus, now);
        }
        self.agents.squads[self.agents.guards[id].squad].needs_duties = true;
    }

    /// Replaces a fixture that exists.
    pub fn replace_fixture(&mut self, id: FixtureId, new: Fixture) {
        let (old, now) = (self.environment.fixtures()[id], self.clock.time);
        let is_guards_doing =
            tactics::note_opener(&self.scheduler, &mut self.agents, (id, &old, &new), now);
        let change = self.environment.replace(id, new);
        (self.agents.watchlist).fixture_changed(&self.environment, (id, &old), is_guards_doing);
        self.propagate(change);
    }

    /// Tells the guards, the hunts and the scheduler that a fixture has changed.
    pub fn propagate(&mut self, change: Change) {
        let (Change::Gate(change), environment) = (change, &self.environment) else {
            return;
        };
        let barriers = [change.opened(), change.closed()];
        for extent in barriers.into_iter().flatten() {
            self.agents.relocate_near(environment, extent);
        }
        if change.alters_edges && (barriers != [None; 2] || change.has_moved()) {
            (self.hunts.model).patch_blocked_links(environment, environment.edited_nodes());
        }
        (self.scheduler).gate_changed(environment, &self.agents, &change, self.clock.time);
    }
}
