//! Every call that can change a world, as data. A recording is a list of these.
//!
//! The names and the order of the arguments are part of the format of recordings.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{
    Answer, AreaKind, Awareness, DoorState, FixtureId, GuardDef, GuardId, NoiseKind, SquadDef,
    SquadId, Stance, Stop, TargetDef, TargetId, Volume, WorldDef,
};

/// A call that a game made: the [`World`](crate::World) method of that name, with its arguments.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each method has them")]
pub enum Call {
    SetDef(WorldDef),
    SetLevel(#[serde(with = "serde_bytes")] Vec<u8>),
    Restore(#[serde(with = "serde_bytes")] Vec<u8>),

    AddSquad(SquadDef),
    SetSquadDef(SquadId, SquadDef),
    RemoveSquad(SquadId),
    AddGuard(SquadId, Vec3, Vec3, GuardDef),
    SetGuardDef(GuardId, GuardDef),
    RemoveGuard(GuardId),
    AddTarget(TargetDef),
    SetTargetDef(TargetId, TargetDef),
    RemoveTarget(TargetId),

    AddDoor(Volume, DoorState),
    AddBlocker(Volume),
    AddLight(Volume, f32),
    AddArea(Volume, AreaKind),
    AddHidingSpot(Vec3),
    AddEvidence(Vec3, u32),
    SetDoor(FixtureId, DoorState),
    SetLight(FixtureId, f32),
    SetFixtureEnabled(FixtureId, bool),
    MoveFixture(FixtureId, Volume),
    RemoveFixture(FixtureId),

    SetGuardPose(GuardId, Vec3, Vec3),
    SetTargetPose(TargetId, Vec3, Stance),
    MakeNoise(Vec3, f32, NoiseKind, u32),
    Step(f32),
    TakeRays(u32),
    AnswerRays(Vec<Answer>),

    SetGuardPost(GuardId, Vec3, Vec3),
    SetGuardPatrol(GuardId, Vec<Stop>),
    SetGuardBounds(GuardId, FixtureId),
    RaiseAlarm(SquadId, Vec3),
    CallOff(SquadId),
    SetAwareness(GuardId, TargetId, Awareness, Vec3),
    Stun(GuardId, f32),
    TakeOver(GuardId, bool),
    ReportUnreachable(GuardId),

    ReportSighting(SquadId, TargetId, Vec3, Vec3),
    ReportHeard(SquadId, Vec3, f32, f32),
    ReportEmpty(SquadId, Vec<u32>, f32),
    ReportViewEmpty(GuardId, f32),
}
