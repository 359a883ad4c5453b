//! The table of every call that can change a world. A recording is a list of these.
//!
//! The names of the calls and the order of their arguments are part of the format of recordings.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::World;
use crate::{
    Answer, AreaKind, Awareness, DoorState, FixtureId, GuardDef, GuardId, LampDef, Level,
    MAX_GUARDS, MarkerKind, NoiseKind, Ray, Result, ScreenDef, SquadDef, SquadId, Stance, Stop,
    TargetDef, TargetId, Volume, WorldDef,
};

/// Declares `Call`, with a variant for each row, and the method that makes a call again.
macro_rules! calls {
    ($world:ident; $($Name:ident($($(#[$attribute:meta])* $argument:ident: $Type:ty),*) => $replay:expr;)*) => {
        /// A call that a game made: the [`World`] method of that name, with its arguments.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each method has them")]
        pub enum Call {
            $($Name($($(#[$attribute])* $Type),*),)*
        }

        impl Call {
            pub(super) fn apply(self, $world: &mut World) -> Result<()> {
                match self {
                    $(Self::$Name($($argument),*) => { $replay; })*
                }
                Ok(())
            }
        }
    };
}

calls! { world;
    SetDef(def: WorldDef) => world.set_def(&def)?;
    SetLevel(#[serde(with = "serde_bytes")] bytes: Vec<u8>) => world.set_level(Level::from_bytes(&bytes)?.into())?;
    Restore(#[serde(with = "serde_bytes")] bytes: Vec<u8>) => world.restore(&bytes)?;
    SetName(id: u64, name: String) => world.set_name(id, &name)?;

    AddSquad(def: SquadDef) => world.add_squad(&def)?;
    SetSquadDef(squad: SquadId, def: SquadDef) => world.set_squad_def(squad, &def)?;
    RemoveSquad(squad: SquadId) => world.remove_squad(squad)?;
    AddGuard(squad: SquadId, at: Vec3, facing: Vec3, def: GuardDef) => world.add_guard(squad, at, facing, &def)?;
    SetGuardDef(guard: GuardId, def: GuardDef) => world.set_guard_def(guard, &def)?;
    RemoveGuard(guard: GuardId) => world.remove_guard(guard)?;
    AddTarget(def: TargetDef) => world.add_target(&def)?;
    SetTargetDef(target: TargetId, def: TargetDef) => world.set_target_def(target, &def)?;
    RemoveTarget(target: TargetId) => world.remove_target(target)?;

    AddDoor(volume: Volume, state: DoorState) => world.add_door(&volume, state)?;
    AddBlocker(volume: Volume) => world.add_blocker(&volume)?;
    AddLight(volume: Volume, brightness: f32) => world.add_light(&volume, brightness)?;
    AddArea(volume: Volume, kind: AreaKind) => world.add_area(&volume, kind)?;
    AddHidingSpot(at: Vec3) => world.add_hiding_spot(at)?;
    AddEvidence(at: Vec3, tag: u32) => world.add_evidence(at, tag)?;
    SetDoor(door: FixtureId, state: DoorState) => world.set_door(door, state)?;
    SetDoorKeys(door: FixtureId, keys: u32) => world.set_door_keys(door, keys)?;
    SetFixtureWatched(fixture: FixtureId, is_watched: bool) => world.set_fixture_watched(fixture, is_watched)?;
    SetLight(light: FixtureId, brightness: f32) => world.set_light(light, brightness)?;
    SetFixtureEnabled(fixture: FixtureId, enabled: bool) => world.set_fixture_enabled(fixture, enabled)?;
    MoveFixture(fixture: FixtureId, volume: Volume) => world.move_fixture(fixture, &volume)?;
    RemoveFixture(fixture: FixtureId) => world.remove_fixture(fixture)?;
    AddLamp(at: Vec3, direction: Vec3, def: LampDef) => world.add_lamp(at, direction, &def)?;
    SetLampDef(lamp: FixtureId, def: LampDef) => world.set_lamp_def(lamp, &def)?;
    SetLampPose(lamp: FixtureId, at: Vec3, direction: Vec3) => world.set_lamp_pose(lamp, at, direction)?;
    SetLampCarrier(lamp: FixtureId, guard: GuardId) => world.set_lamp_carrier(lamp, guard)?;
    AddScreen(volume: Volume, def: ScreenDef) => world.add_screen(&volume, &def)?;
    SetScreenDef(screen: FixtureId, def: ScreenDef) => world.set_screen_def(screen, &def)?;
    AddMarker(at: Vec3, kind: MarkerKind, name: String) => world.add_marker(at, kind, &name)?;
    SetMarkerName(marker: FixtureId, name: String) => world.set_marker_name(marker, &name)?;

    SetGuardPose(guard: GuardId, at: Vec3, facing: Vec3) => world.set_guard_pose(guard, at, facing)?;
    SetTargetPose(target: TargetId, at: Vec3, stance: Stance) => world.set_target_pose(target, at, stance)?;
    MakeNoise(at: Vec3, range: f32, kind: NoiseKind, tag: u32) => world.make_noise(at, range, kind, tag)?;
    Step(seconds: f32) => world.step(seconds)?;
    TakeRays(count: u32) => world.take_rays(&mut room_for_rays(count.min(world.def().max_rays)));
    AnswerRays(answers: Vec<Answer>) => world.answer_rays(&answers);

    SetGuardPost(guard: GuardId, at: Vec3, facing: Vec3) => world.set_guard_post(guard, at, facing)?;
    SetGuardPatrol(guard: GuardId, stops: Vec<Stop>) => world.set_guard_patrol(guard, &stops)?;
    SetGuardBounds(guard: GuardId, area: FixtureId) => world.set_guard_bounds(guard, area)?;
    RaiseAlarm(squad: SquadId, at: Vec3) => world.raise_alarm(squad, at)?;
    CallOff(squad: SquadId) => world.call_off(squad)?;
    ForgetHabits(squad: SquadId, target: TargetId) => world.forget_habits(squad, target)?;
    SetAwareness(guard: GuardId, target: TargetId, level: Awareness, at: Vec3) => world.set_awareness(guard, target, level, at)?;
    Stun(guard: GuardId, seconds: f32) => world.stun(guard, seconds)?;
    TakeOver(guard: GuardId, taken_over: bool) => world.take_over(guard, taken_over)?;
    SendGuard(guard: GuardId, at: Vec3, is_running: bool) => world.send_guard(guard, at, is_running)?;
    DriveGuard(guard: GuardId) => world.drive_guard(guard)?;
    ReleaseGuard(guard: GuardId) => world.release_guard(guard)?;
    ReportUnreachable(guard: GuardId) => world.report_unreachable(guard)?;

    ReportSighting(squad: SquadId, target: TargetId, at: Vec3, velocity: Vec3) => world.report_sighting(squad, target, at, velocity)?;
    ReportHeard(squad: SquadId, at: Vec3, radius: f32, trust: f32) => world.report_heard(squad, at, radius, trust)?;
    ReportEmpty(squad: SquadId, nodes: Vec<u32>, chance: f32) => world.report_empty(squad, &nodes, chance)?;
    ReportViewEmpty(guard: GuardId, chance: f32) => world.report_view_empty(guard, chance)?;
}

/// A buffer for replaying `take_rays`. Its size is capped so that an edited recording cannot ask
/// for gigabytes. A world wants more rays only if every guard has over 16 targets in view.
fn room_for_rays(count: u32) -> Vec<Ray> {
    vec![Ray::default(); (count as usize).min(16 * MAX_GUARDS)]
}
