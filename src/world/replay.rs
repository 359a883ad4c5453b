//! Plays a recording again, a call at a time, and shows what a game would have to remember to draw
//! and explain it.

use glam::Vec3;
use serde::Deserialize;

use super::recording::{ENVELOPE, Opening};
use super::{Call, Stop, World};
use crate::base::error::{Error, Result};
use crate::base::ids::{GuardId, MAX_GUARDS, SquadId, TargetId};
use crate::base::ray::Ray;
use crate::level::Level;
use crate::senses::{self, Clues};
use crate::settings::{GuardDef, WorldDef};

/// Only a replay can make one, and only with one can a target's true place be read.
pub(crate) struct Hindsight(());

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
    calls: minicbor_serde::Deserializer<'a>,
    release: &'a str,
    end_hash: u64,
    strayed_at: Option<f64>,
}

impl<'a> Replay<'a> {
    /// Opens what [`World::save_recording`] gave. Bytes that are damaged or newer are refused.
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        let mut calls = minicbor_serde::Deserializer::new(ENVELOPE.open(bytes)?);
        let opening = Opening::deserialize(&mut calls).map_err(|error| ENVELOPE.damaged(error))?;
        let level = Level::from_bytes(opening.level)?;
        let mut world = World::new(level.into(), &WorldDef::default())?;
        world.restore(opening.world)?;
        Ok(Self {
            world,
            calls,
            release: opening.release,
            end_hash: opening.end_hash,
            strayed_at: None,
        })
    }

    /// Makes the next call, and gives it with the reason if it was refused. None at the end.
    pub fn advance(&mut self) -> Result<Option<(Call, Option<Error>)>> {
        let Some(call) = self.read::<Call>()? else {
            self.compare(self.world.state_hash() == self.end_hash);
            return Ok(None);
        };
        let refusal = make(&mut self.world, &call).err();
        if let (Call::Step(_), None) = (&call, &refusal) {
            let checksum = self.read::<u32>()?;
            self.compare(checksum == Some(self.world.step_checksum()));
        }
        Ok(Some((call, refusal)))
    }

    fn read<T: Deserialize<'a>>(&mut self) -> Result<Option<T>> {
        let decoder = self.calls.decoder();
        (decoder.position() < decoder.input().len())
            .then(|| T::deserialize(&mut self.calls).map_err(|error| ENVELOPE.damaged(error)))
            .transpose()
    }

    fn compare(&mut self, is_same: bool) {
        self.strayed_at = self.strayed_at.or((!is_same).then_some(self.time()));
    }

    /// When it first differed from the run that was recorded, if it has. Each step's orders and
    /// events are compared, and at the end the whole state.
    pub fn strayed_at(&self) -> Option<f64> {
        self.strayed_at
    }

    /// The version of the library that recorded it. Another may well stray.
    pub fn release(&self) -> &str {
        self.release
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The seconds that the world has been stepped, counting those before the recording began.
    pub fn time(&self) -> f64 {
        self.world.state.time
    }

    /// Every guard.
    pub fn guards(&self) -> impl Iterator<Item = ReplayedGuard> {
        self.world.state.guards.iter().map(|(id, guard)| {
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
        let targets = self.world.state.targets.iter();
        targets.map(|(id, target)| (id, target.true_position(&Hindsight(()))))
    }

    /// Whether a wall, a floor or a shut door lies between two points.
    pub fn is_hidden(&self, from: Vec3, to: Vec3) -> bool {
        (from + to).is_finite() && self.world.environment.is_occluded(from, to)
    }

    /// What gives a target away to a guard, if it has the target in sight.
    pub fn clues(&self, guard: GuardId, target: TargetId) -> Option<Clues> {
        let World {
            environment, state, ..
        } = &self.world;
        let (guard, target) = (
            state.guards.get(guard).ok()?,
            state.targets.get(target).ok()?,
        );
        senses::perceive(environment, &guard.body, target, guard.opened)?.clues
    }
}

fn make(world: &mut World, call: &Call) -> Result<()> {
    use Call::*;
    match *call {
        SetDef(ref def) => world.set_def(def),
        SetLevel(ref bytes) => Level::from_bytes(bytes).map(|level| world.set_level(level.into())),
        Restore(ref bytes) => world.restore(bytes),

        AddSquad(ref def) => world.add_squad(def).map(drop),
        SetSquadDef(squad, ref def) => world.set_squad_def(squad, def),
        RemoveSquad(squad) => world.remove_squad(squad),
        AddGuard(squad, at, facing, ref def) => world.add_guard(squad, at, facing, def).map(drop),
        SetGuardDef(guard, ref def) => world.set_guard_def(guard, def),
        RemoveGuard(guard) => world.remove_guard(guard),
        AddTarget(ref def) => world.add_target(def).map(drop),
        SetTargetDef(target, ref def) => world.set_target_def(target, def),
        RemoveTarget(target) => world.remove_target(target),

        AddDoor(ref volume, state) => world.add_door(volume, state).map(drop),
        AddBlocker(ref volume) => world.add_blocker(volume).map(drop),
        AddLight(ref volume, brightness) => world.add_light(volume, brightness).map(drop),
        AddArea(ref volume, kind) => world.add_area(volume, kind).map(drop),
        AddHidingSpot(at) => world.add_hiding_spot(at).map(drop),
        AddEvidence(at, tag) => world.add_evidence(at, tag).map(drop),
        SetDoor(door, state) => world.set_door(door, state),
        SetLight(light, brightness) => world.set_light(light, brightness),
        SetFixtureEnabled(fixture, enabled) => world.set_fixture_enabled(fixture, enabled),
        MoveFixture(fixture, ref volume) => world.move_fixture(fixture, volume),
        RemoveFixture(fixture) => world.remove_fixture(fixture),

        SetGuardPose(guard, at, facing) => world.set_guard_pose(guard, at, facing),
        SetTargetPose(target, at, stance) => world.set_target_pose(target, at, stance),
        MakeNoise(at, range, kind, tag) => world.make_noise(at, range, kind, tag),
        Step(seconds) => world.step(seconds),
        TakeRays(count) => {
            // No more are ever wanted than this, unless every guard has many targets in view.
            let most = (16 * MAX_GUARDS).min(world.def().max_rays as usize);
            world.take_rays(&mut vec![Ray::default(); most.min(count as usize)]);
            Ok(())
        }
        AnswerRays(ref answers) => {
            world.answer_rays(answers);
            Ok(())
        }

        SetGuardPost(guard, at, facing) => world.set_guard_post(guard, at, facing),
        SetGuardPatrol(guard, ref stops) => world.set_guard_patrol(guard, stops),
        SetGuardBounds(guard, area) => world.set_guard_bounds(guard, area),
        RaiseAlarm(squad, at) => world.raise_alarm(squad, at),
        CallOff(squad) => world.call_off(squad),
        SetAwareness(guard, target, level, at) => world.set_awareness(guard, target, level, at),
        Stun(guard, seconds) => world.stun(guard, seconds),
        TakeOver(guard, taken_over) => world.take_over(guard, taken_over),
        ReportUnreachable(guard) => world.report_unreachable(guard),

        ReportSighting(squad, target, at, pace) => world.report_sighting(squad, target, at, pace),
        ReportHeard(squad, at, radius, trust) => world.report_heard(squad, at, radius, trust),
        ReportEmpty(squad, ref nodes, chance) => world.report_empty(squad, nodes, chance),
        ReportViewEmpty(guard, chance) => world.report_view_empty(guard, chance),
    }
}
