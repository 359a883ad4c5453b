//! Plays a recording again, a call at a time. It also exposes state that `World` hides, such as
//! where targets really are, so that a tool can draw and explain the recording.

use glam::Vec3;
use serde::Deserialize;

use super::recorder::{ENVELOPE, Opening, step_checksum};
use super::{Call, World};
use crate::agents::Stop;
use crate::base::cbor::Reader;
use crate::base::error::{Error, Result};
use crate::base::ids::{GuardId, SquadId, TargetId};
use crate::level::Level;
use crate::save;
use crate::senses::{Clues, Hindsight};
use crate::settings::{GuardDef, WorldDef};

/// A guard, as its game last described it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ReplayedGuard {
    /// Its id.
    pub id: GuardId,
    /// Its squad.
    pub squad: SquadId,
    /// Where its feet are.
    pub position: Vec3,
    /// Which way it looks, on the floor plane.
    pub facing: Vec3,
    /// Its body, senses and temper.
    pub def: GuardDef,
    /// The post or the stop of its route that it keeps to when calm. None on a free patrol.
    pub stop: Option<Stop>,
}

/// A recording that is being played.
pub struct Replay<'a> {
    world: World,
    calls: Reader<'a>,
    release: &'a str,
    /// None if the recording has an older format of saves, whose state hashes cannot be compared.
    end_hash: Option<u64>,
    strayed_at: Option<f64>,
}

impl<'a> Replay<'a> {
    /// Opens what [`World::save_recording`] gave. Bytes that are damaged or come from a newer
    /// release are refused.
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        let mut calls = Reader::new(ENVELOPE.open(bytes)?);
        let opening = Opening::deserialize(&mut calls).map_err(|error| ENVELOPE.damaged(error))?;
        let level = Level::from_bytes(opening.level)?;
        let mut world = World::new(level.into(), &WorldDef::default())?;
        world.restore(opening.world)?;
        Ok(Self {
            world,
            calls,
            release: opening.release,
            end_hash: save::is_current(opening.world).then_some(opening.end_hash),
            strayed_at: None,
        })
    }

    /// Makes the next recorded call. Returns that call, with its error if the world refused it, or
    /// `None` at the end of the recording.
    pub fn advance(&mut self) -> Result<Option<(Call, Option<Error>)>> {
        let Some(call) = self.read::<Call>()? else {
            self.compare(
                self.end_hash
                    .is_none_or(|hash| hash == self.world.state_hash()),
            );
            return Ok(None);
        };
        let refusal = call.clone().apply(&mut self.world).err();
        if refusal == Some(Error::OutOfMemory) {
            return Err(Error::OutOfMemory);
        }
        if let (Call::Step(_), None) = (&call, &refusal) {
            let checksum = self.read::<u32>()?;
            self.compare(checksum == Some(step_checksum(&self.world.simulation)));
        }
        Ok(Some((call, refusal)))
    }

    fn read<T: Deserialize<'a>>(&mut self) -> Result<Option<T>> {
        (!self.calls.rest().is_empty())
            .then(|| T::deserialize(&mut self.calls).map_err(|error| ENVELOPE.damaged(error)))
            .transpose()
    }

    fn compare(&mut self, is_same: bool) {
        self.strayed_at = self.strayed_at.or((!is_same).then_some(self.time()));
    }

    /// The time at which the replay first differed from the run that was recorded, if it has. Each
    /// step's orders and events are compared, and at the end the whole state.
    pub fn strayed_at(&self) -> Option<f64> {
        self.strayed_at
    }

    /// The version of the library that made the recording. In another version, the replay may
    /// differ.
    pub fn release(&self) -> &str {
        self.release
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The seconds that the world has been stepped, counting those before the recording began.
    pub fn time(&self) -> f64 {
        self.world.now()
    }

    /// Every guard.
    pub fn guards(&self) -> impl Iterator<Item = ReplayedGuard> {
        self.world
            .simulation
            .agents
            .guards
            .iter()
            .map(|(id, guard)| {
                let body = &guard.body;
                ReplayedGuard {
                    id,
                    squad: guard.squad,
                    position: body.position,
                    facing: crate::base::math::from_xz(body.facing),
                    def: body.def,
                    stop: guard.routine.stop().copied(),
                }
            })
    }

    /// Every target, with where it really is if the game has said.
    pub fn targets(&self) -> impl Iterator<Item = (TargetId, Option<Vec3>)> {
        let targets = self.world.simulation.senses.targets.iter();
        targets.map(|(id, target)| (id, target.true_pose(Hindsight).map(|pose| pose.position)))
    }

    /// Whether a wall, a floor or a shut door lies between two points.
    pub fn is_hidden(&self, from: Vec3, to: Vec3) -> bool {
        (from + to).is_finite() && self.world.simulation.environment.is_hidden(from, to)
    }

    /// What gives a target away to a guard, if it has the target in sight.
    pub fn clues(&self, guard: GuardId, target: TargetId) -> Option<Clues> {
        let (simulation, guard) = (&self.world.simulation, self.world.guard(guard).ok()?);
        simulation.senses.targets.check(target).ok()?;
        simulation
            .senses
            .percept(&simulation.environment, guard, target)?
            .clues
    }
}
