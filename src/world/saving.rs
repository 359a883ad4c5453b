//! Saved worlds, and moving a world to a changed level. `docs/formats.md` has the format.
//!
//! Fields are saved by name, so the names of everything in here are part of the format. A new field
//! needs a `#[serde(default)]`, and any other change needs a new version and a migration.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::planning::viewpoints_for;
use super::squad::Hunt;
use super::{Call, State, World, patrol, soundness};
use crate::base::envelope::Envelope;
use crate::base::error::Result;
use crate::belief::{FlightJob, Watch};
use crate::environment::Fixtures;
use crate::level::Level;
use crate::planning::{Navigator, PlanRequest, Worth};
use crate::settings::WorldDef;

const ENVELOPE: Envelope = Envelope {
    magic: b"HUNCHSAV",
    version: 1,
    name: "saved world",
};

/// A job that makes straight for a place has no worth.
type SavedPlan = (PlanRequest, Option<Worth>);

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    /// The level is not saved, only enough to tell whether it is the same one and to carry things
    /// over if not.
    level_fingerprint: u32,
    pub positions: Vec<Vec3>,
    pub def: WorldDef,
    pub fixtures: Fixtures,
    pub state: State,
    errand: FlightJob,
    pub plans: [Option<SavedPlan>; 2],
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
        self.note(|| Call::Restore(bytes.to_vec()));
        let body = ENVELOPE.open(bytes)?;
        let saved: Saved =
            minicbor_serde::from_slice(body).map_err(|error| ENVELOPE.damaged(error))?;
        if !(soundness::has_sound_numbers(body) && saved.is_consistent()) {
            return Err(ENVELOPE.damaged("its parts do not fit together"));
        }
        self.revive(saved, self.level().clone(), true);
        Ok(())
    }

    /// Moves the world to another level, such as a patched one or one with a wing streamed in.
    ///
    /// Guards, targets, fixtures and awareness stay as they are, belief moves to the nearest nodes,
    /// and guards make new plans. Every id keeps working.
    pub fn set_level(&mut self, level: Arc<Level>) {
        self.note(|| Call::SetLevel(level.to_bytes()));
        self.revive(self.snapshot(), level, true);
    }

    /// Changes the world's light and sound, or what its guards assume. Hunts are carried over as by
    /// [`set_level`](Self::set_level), and it costs as much, so it is not for every frame.
    pub fn set_def(&mut self, def: &WorldDef) -> Result<()> {
        self.note(|| Call::SetDef(*def));
        def.check()?;
        if *def != self.model.def {
            let saved = Saved {
                def: *def,
                ..self.snapshot()
            };
            self.revive(saved, self.level().clone(), false);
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
                .and(planner.request())
                .map(|job| (job, job.is_search().then(|| planner.worth.clone())))
        };
        Saved {
            level_fingerprint: self.environment.level.fingerprint(),
            positions: self.environment.level.positions().to_vec(),
            def: self.model.def,
            fixtures: self.environment.fixtures().clone(),
            state: self.state.clone(),
            errand: self
                .state
                .fleeing
                .map_or_else(FlightJob::default, |_| self.destinations.job()),
            plans: [plan(0), plan(1)],
        }
    }

    fn revive(&mut self, saved: Saved, level: Arc<Level>, is_same_def: bool) {
        let is_same_level =
            saved.level_fingerprint == level.fingerprint() && saved.positions == level.positions();
        let mut world = Self::assemble(level, &saved.def, saved.fixtures, saved.state);
        for (_, guard) in world.state.guards.iter_mut() {
            guard.body.set_def(&{ guard.body.def });
        }
        world.each_guard(Self::prepare_viewpoints);
        for (_, squad) in world.state.squads.iter_mut() {
            squad.spare = Vec::from_iter(
                squad
                    .hunts
                    .is_empty()
                    .then(|| Hunt::new(&world.environment, &world.model)),
            );
        }
        if is_same_level && is_same_def {
            world.resume(saved.errand, saved.plans);
        } else {
            world.carry_over(&saved.positions);
        }
        world.recorder = self.recorder.take();
        *self = world;
    }

    /// Does again the work that was in hand.
    fn resume(&mut self, errand: FlightJob, plans: [Option<SavedPlan>; 2]) {
        if let Some((squad, subject)) = self.state.fleeing {
            for hunt in self.state.squads[squad]
                .hunts
                .iter_mut()
                .filter(|hunt| hunt.subject == subject)
            {
                self.destinations
                    .begin(&self.environment, &self.model, &mut hunt.belief, errand);
            }
        }
        for ((planner, planning), plan) in self
            .planners
            .iter_mut()
            .zip(&mut self.state.planning)
            .zip(plans)
        {
            let viewpoints = planning.and_then(|guard| {
                viewpoints_for(
                    &self.viewpoints,
                    &self.environment,
                    &self.state.guards[guard],
                )
            });
            match plan.zip(viewpoints) {
                Some(((mut job, worth), viewpoints)) => {
                    job.revive();
                    planner.worth =
                        worth.unwrap_or_else(|| Worth::new(self.environment.level.node_count()));
                    planner.begin(&self.environment, viewpoints, job);
                }
                None => *planning = None,
            }
        }
    }

    fn carry_over(&mut self, old_positions: &[Vec3]) {
        let (environment, now) = (&self.environment, self.state.time);
        let moves: Vec<u32> = old_positions
            .iter()
            .map(|&position| environment.locate(position))
            .collect();
        (self.state.fleeing, self.state.planning) = (None, [None; 2]);
        for (_, squad) in self.state.squads.iter_mut() {
            for hunt in &mut squad.hunts {
                hunt.belief = hunt
                    .belief
                    .carry_over(environment, &self.model, &moves, now);
                hunt.watch = Watch::new(environment.level.node_count());
            }
            if !squad.viewed.is_empty() {
                let mut viewed = patrol::never_viewed(environment, now);
                for (&node, &time) in moves.iter().zip(squad.viewed.as_flattened()) {
                    viewed.as_flattened_mut()[node as usize] = time;
                }
                squad.viewed = viewed;
            }
        }
        for (id, guard) in self.state.guards.iter_mut() {
            (guard.body.node, guard.navigator, guard.aim) = (
                environment.locate(guard.body.position),
                Navigator::new(id.into()),
                None,
            );
        }
    }
}
