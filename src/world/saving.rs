//! Saved worlds, and moving a world to a changed level. `docs/saving.md` has the format.
//!
//! Fields are saved by name, so the names of everything in here are part of the format. A new field
//! needs a `#[serde(default)]`, and any other change needs a new version and a migration.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::guard::Routine;
use super::planning::viewpoints_for;
use super::squad::Hunt;
use super::{State, World, patrol};
use crate::belief::{Errand, Watch};
use crate::defs::{Motion, WorldDef};
use crate::envelope::Envelope;
use crate::error::Result;
use crate::level::Level;
use crate::octet::LANES;
use crate::search::{Job, Searcher, Worth};
use crate::site::Fixtures;

const ENVELOPE: Envelope = Envelope {
    magic: b"HUNCHSAV",
    version: 1,
    name: "saved world",
};

/// A job that makes straight for a place has no worth.
type SavedPlan = (Job, Option<Worth>);

#[derive(Serialize, Deserialize)]
struct Saved {
    /// The level is not saved, only enough to tell whether it is the same one and to carry things
    /// over if not.
    level_fingerprint: u32,
    positions: Vec<Vec3>,
    def: WorldDef,
    fixtures: Fixtures,
    state: State,
    errand: Errand,
    plans: [Option<SavedPlan>; 2],
}

impl World {
    /// The whole world but its level, as versioned and checksummed bytes.
    pub fn save(&self) -> Vec<u8> {
        let body = minicbor_serde::to_vec(self.snapshot())
            .expect("every part of a world can be written to memory");
        ENVELOPE.seal(&body)
    }

    /// A checksum of all that [`save`](Self::save) would give, and as slow. Worlds that have had
    /// the same calls have the same one, on any platform. Its top bit is clear.
    pub fn state_hash(&self) -> u64 {
        // FNV-1a.
        let add = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.save().iter().fold(0xcbf2_9ce4_8422_2325, add) >> 1
    }

    /// Replaces all that is in this world with a saved one, whose ids all work again.
    ///
    /// On the level that it was saved on, it goes on bit for bit as it would have. On any other it
    /// is carried over as by [`set_level`](Self::set_level). Bytes that are damaged or newer are
    /// refused, and change nothing.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let saved: Saved = minicbor_serde::from_slice(ENVELOPE.open(bytes)?)
            .map_err(|error| ENVELOPE.damaged(error))?;
        if !saved.is_consistent() {
            return Err(ENVELOPE.damaged("its parts do not fit together"));
        }
        *self = Self::revive(saved, self.level().clone(), true);
        Ok(())
    }

    /// Moves the world to another level, such as a patched one or one with a wing streamed in.
    ///
    /// Guards, targets, fixtures and awareness stay as they are, belief moves to the nearest nodes,
    /// and guards make new plans. Every id keeps working.
    pub fn set_level(&mut self, level: Arc<Level>) {
        *self = Self::revive(self.snapshot(), level, true);
    }

    /// Changes the world's light and sound, or what its guards assume. Hunts are carried over as by
    /// [`set_level`](Self::set_level), and it costs as much, so it is not for every frame.
    pub fn set_def(&mut self, def: &WorldDef) -> Result<()> {
        def.check()?;
        if *def != self.model.def {
            let saved = Saved {
                def: *def,
                ..self.snapshot()
            };
            *self = Self::revive(saved, self.level().clone(), false);
        }
        Ok(())
    }

    /// Its settings.
    pub fn def(&self) -> &WorldDef {
        &self.model.def
    }

    fn snapshot(&self) -> Saved {
        let plan = |index: usize| {
            let planner = &self.planners[index];
            self.state.planning[index]
                .and(planner.job())
                .map(|job| (job, job.is_search().then(|| planner.worth.clone())))
        };
        Saved {
            level_fingerprint: self.site.fingerprint(),
            positions: self.site.positions().to_vec(),
            def: self.model.def,
            fixtures: self.site.fixtures().clone(),
            state: self.state.clone(),
            errand: self
                .state
                .fleeing
                .map_or_else(Errand::default, |_| self.destinations.errand()),
            plans: [plan(0), plan(1)],
        }
    }

    fn revive(saved: Saved, level: Arc<Level>, is_same_def: bool) -> Self {
        let is_same_level =
            saved.level_fingerprint == level.fingerprint() && saved.positions == level.positions();
        let mut world = Self::assemble(level, &saved.def, saved.fixtures, saved.state);
        world.each_guard(Self::prepare_viewpoints);
        for (_, squad) in world.state.squads.iter_mut() {
            squad.spare = Vec::from_iter(
                squad
                    .hunts
                    .is_empty()
                    .then(|| Hunt::new(&world.site, &world.model)),
            );
        }
        if is_same_level && is_same_def {
            world.resume(saved.errand, saved.plans);
        } else {
            world.carry_over(&saved.positions);
        }
        world
    }

    /// Does again the work that was in hand.
    fn resume(&mut self, errand: Errand, plans: [Option<SavedPlan>; 2]) {
        if let Some((squad, subject)) = self.state.fleeing {
            for hunt in self.state.squads[squad]
                .hunts
                .iter_mut()
                .filter(|hunt| hunt.subject == subject)
            {
                self.destinations
                    .begin(&self.site, &self.model, &mut hunt.belief, errand);
            }
        }
        for ((planner, planning), plan) in self
            .planners
            .iter_mut()
            .zip(&mut self.state.planning)
            .zip(plans)
        {
            let viewpoints = planning.and_then(|guard| {
                viewpoints_for(&self.viewpoints, &self.site, &self.state.guards[guard])
            });
            match plan.zip(viewpoints) {
                Some(((job, worth), viewpoints)) => {
                    planner.worth = worth.unwrap_or_else(|| Worth::new(self.site.node_count()));
                    planner.begin(&self.site, viewpoints, job);
                }
                None => *planning = None,
            }
        }
    }

    fn carry_over(&mut self, old_positions: &[Vec3]) {
        let (site, now) = (&self.site, self.state.time);
        let moves: Vec<u32> = old_positions
            .iter()
            .map(|&position| site.locate(position))
            .collect();
        (self.state.fleeing, self.state.planning) = (None, [None; 2]);
        for (_, squad) in self.state.squads.iter_mut() {
            for hunt in &mut squad.hunts {
                hunt.belief = hunt.belief.carry_over(site, &self.model, &moves, now);
                hunt.watch = Watch::new(site.node_count());
            }
            if !squad.viewed.is_empty() {
                let mut viewed = patrol::never_viewed(site, now);
                for (&node, &time) in moves.iter().zip(squad.viewed.as_flattened()) {
                    viewed.as_flattened_mut()[node as usize] = time;
                }
                squad.viewed = viewed;
            }
        }
        for (id, guard) in self.state.guards.iter_mut() {
            (guard.body.node, guard.searcher, guard.aim) = (
                site.locate(guard.body.position),
                Searcher::new(id.into()),
                None,
            );
        }
    }
}

impl Saved {
    /// Whether every id and node in it names something, so that nothing later can be out of range.
    fn is_consistent(&self) -> bool {
        let (state, count) = (&self.state, self.positions.len());
        let flight = self.def.motion == Motion::Flight;
        let squads_fit = state.squads.iter().all(|(id, squad)| {
            squad.def.check().is_ok()
                && squad
                    .guards
                    .iter()
                    .all(|&guard| state.guards.get(guard).is_ok_and(|guard| guard.squad == id))
                && squad
                    .hunts
                    .iter()
                    .all(|hunt| hunt.belief.fits(count, flight) && hunt.watch.nodes().fits(count))
                && [0, count.div_ceil(LANES)].contains(&squad.viewed.len())
        });
        let guards_fit = state.guards.iter().all(|(id, guard)| {
            let Ok(squad) = state.squads.get(guard.squad) else {
                return false;
            };
            squad.guards.contains(&id)
                && guard.body.def.check().is_ok()
                && guard.body.position.is_finite()
                && (guard.body.node.max(guard.aim.map_or(0, |aim| aim.node)) as usize) < count
                && guard.searcher.fits(count)
                && match guard.routine {
                    Routine::FreePatrol => !squad.viewed.is_empty(),
                    _ => guard.routine.stop().is_some(),
                }
        });
        squads_fit
            && guards_fit
            && self.def.check().is_ok()
            && self.positions.iter().all(|position| position.is_finite())
            && (state.time * super::step::TICKS_PER_SECOND - state.ticks as f64).abs() < 2.0
            && state.fleeing.is_none_or(|(squad, subject)| {
                state
                    .squads
                    .get(squad)
                    .is_ok_and(|squad| squad.hunt(subject).is_some())
            })
            && state
                .planning
                .iter()
                .flatten()
                .all(|&guard| state.guards.contains(guard))
            && self
                .plans
                .iter()
                .flatten()
                .all(|(job, worth)| job.fits(count) && worth.iter().all(|worth| worth.fits(count)))
    }
}
