//! A world with no scene nodes: the library's calls, by id.

mod commands;
mod fixtures;
mod names;
mod reports;
mod rooms;
mod views;

use std::sync::Arc;

use godot::global::Error;
use godot::prelude::*;
use hunch::{NoiseKind, Preset, Stance, TargetDef, World};

pub use fixtures::area_kind;

use crate::constants::Choice;
use crate::failure::{Failure, Outcome, Report};
use crate::level::HunchLevel;
use crate::lock::WorldLock;
use crate::profiles::{
    HunchGuardProfile, HunchSquadProfile, HunchTargetProfile, HunchWorldProfile,
};
use crate::profiles::{guard_def, squad_def, target_def, world_def};
use crate::records::{HunchEvent, HunchOrder, to_id, to_int};
use crate::space::convert;

/// A world that needs no scene nodes: add guards, step it, and read their orders.
///
/// Most games use [HunchWorld3D] or [HunchWorld2D] instead. Here positions are at the feet, in
/// metres with Y up, and everything is named by an integer id. A call that is refused logs why,
/// changes nothing, and gives an error, 0, null or an empty array.
///
/// Any thread may call it. Calls that only read, such as [method get_order] and
/// [method get_belief], run side by side, and a call that changes the world waits for them.
///
/// ```gdscript
/// var world := HunchWorld.create(graph.bake())
/// var squad := world.add_squad()
/// var guard := world.add_guard(squad, Vector3.ZERO, Vector3.FORWARD)
/// world.report_sighting(squad, world.add_target(), Vector3(5, 0, 0))
/// world.step(0.5)
/// print(world.get_order(guard).goal)
/// ```
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct HunchWorld {
    world: WorldLock,
}

impl HunchWorld {
    pub fn of(world: WorldLock) -> Gd<Self> {
        Gd::from_object(Self { world })
    }

    fn run(&self, work: impl FnOnce(&mut World) -> hunch::Result<()>) -> Error {
        self.world.write(work).status()
    }

    /// Runs a command with an argument whose conversion may have failed.
    fn run_with<A>(
        &self,
        argument: Outcome<A>,
        work: impl FnOnce(&mut World, A) -> hunch::Result<()>,
    ) -> Error {
        argument.map_or_else(Failure::log, |argument| {
            self.run(|world| work(world, argument))
        })
    }

    fn read<T>(&self, work: impl FnOnce(&World) -> hunch::Result<T>) -> Option<T> {
        self.world.read(work).logged()
    }

    fn add<I: Into<u64>>(&self, work: impl FnOnce(&mut World) -> hunch::Result<I>) -> i64 {
        self.world.write(work).logged().map_or(0, to_int)
    }
}

fn baked(level: Option<Gd<HunchLevel>>) -> Outcome<Arc<hunch::Level>> {
    level
        .ok_or_else(|| Failure::invalid("level: is null"))?
        .bind()
        .baked()
        .cloned()
}

#[godot_api]
impl HunchWorld {
    /// An empty world on a level, or null.
    #[func]
    fn create(level: Option<Gd<HunchLevel>>) -> Option<Gd<Self>> {
        let world = baked(level).and_then(|level| Ok(World::new(level, &Default::default())?));
        world.logged().map(WorldLock::new).map(Self::of)
    }

    /// Changes its light and sound, or what its guards assume.
    #[func]
    fn set_def(&self, profile: Option<Gd<HunchWorldProfile>>) -> Error {
        self.run_with(world_def(profile.as_ref()), |world, def| {
            world.set_def(&def)
        })
    }

    /// Moves it to another level. Every id keeps working, and belief stays where it is.
    #[func]
    fn set_level(&self, level: Option<Gd<HunchLevel>>) -> Error {
        self.run_with(baked(level), |world, level| world.set_level(level))
    }

    /// Adds a squad: guards who, while they are aware, pool what they perceive as if by radio.
    #[func]
    fn add_squad(&self) -> i64 {
        self.add(|world| world.add_squad(&Default::default()))
    }

    /// Changes how a squad searches.
    #[func]
    fn set_squad_def(&self, squad: i64, profile: Option<Gd<HunchSquadProfile>>) -> Error {
        self.run(|world| {
            world.set_squad_def(to_id(squad), &squad_def(profile.as_ref(), Preset::Normal))
        })
    }

    /// Removes a squad, and its guards with it.
    #[func]
    fn remove_squad(&self, squad: i64) -> Error {
        self.run(|world| world.remove_squad(to_id(squad)))
    }

    /// Adds a guard to a squad. Where it stands and which way it faces are also its post.
    #[func]
    fn add_guard(&self, squad: i64, position: Vector3, facing: Vector3) -> i64 {
        let def = Default::default();
        self.add(|world| world.add_guard(to_id(squad), convert(position), convert(facing), &def))
    }

    /// Changes a guard's body, senses or temper.
    #[func]
    fn set_guard_def(&self, guard: i64, profile: Option<Gd<HunchGuardProfile>>) -> Error {
        self.run(|world| {
            world.set_guard_def(to_id(guard), &guard_def(profile.as_ref(), Preset::Normal))
        })
    }

    /// Removes a guard.
    #[func]
    fn remove_guard(&self, guard: i64) -> Error {
        self.run(|world| world.remove_guard(to_id(guard)))
    }

    /// Adds someone who can be hunted. Guards cannot perceive it until it has a pose.
    #[func]
    fn add_target(&self) -> i64 {
        self.add(|world| world.add_target(&TargetDef::default()))
    }

    /// Changes how a target looks and sounds. The values are those of a [HunchTarget3D], and half
    /// its width.
    #[func]
    fn set_target_def(
        &self,
        target: i64,
        eye_height: f32,
        suspicion: f32,
        light: f32,
        footstep_range: f32,
        #[opt(default = TargetDef::default().radius)] radius: f32,
    ) -> Error {
        let def = TargetDef {
            eye_height,
            suspicion,
            light,
            footstep_range,
            radius,
            ..TargetDef::default()
        };
        self.run(|world| world.set_target_def(to_id(target), &def))
    }

    /// [method set_target_def] with a profile, which holds every setting of a target. A null profile
    /// gives the defaults.
    #[func]
    fn set_target_profile(&self, target: i64, profile: Option<Gd<HunchTargetProfile>>) -> Error {
        self.run_with(target_def(profile.as_ref()), |world, def| {
            world.set_target_def(to_id(target), &def)
        })
    }

    /// Removes a target, which ends every hunt for it.
    #[func]
    fn remove_target(&self, target: i64) -> Error {
        self.run(|world| world.remove_target(to_id(target)))
    }

    /// Says where a guard's feet are and which way it looks.
    #[func]
    fn set_guard_pose(&self, guard: i64, position: Vector3, facing: Vector3) -> Error {
        self.run(|world| world.set_guard_pose(to_id(guard), convert(position), convert(facing)))
    }

    /// Says where a target's feet are, and gives it one of `Hunch.STANCE_*`. A game with its own
    /// perception never calls this, and reports instead.
    #[func]
    fn set_target_pose(
        &self,
        target: i64,
        position: Vector3,
        #[opt(default = 0)] stance: i32,
    ) -> Error {
        self.run_with(Stance::choose("stance", stance), |world, stance| {
            world.set_target_pose(to_id(target), convert(position), stance)
        })
    }

    /// Makes a noise of one of the kinds `Hunch.NOISE_*`, which a default guard just hears from
    /// `range` metres. `tag` comes back in the event.
    #[func]
    fn make_noise(
        &self,
        position: Vector3,
        range: f32,
        #[opt(default = 1)] kind: i32,
        #[opt(default = 0_u32)] tag: u32,
    ) -> Error {
        self.run_with(NoiseKind::choose("kind", kind), |world, kind| {
            world.make_noise(convert(position), range, kind, tag)
        })
    }

    /// Lets time pass: guards perceive, beliefs spread, and there are new orders and events.
    #[func]
    fn step(&self, seconds: f32) -> Error {
        self.run(|world| world.step(seconds))
    }

    /// What a guard should do now.
    #[func]
    fn get_order(&self, guard: i64) -> Option<Gd<HunchOrder>> {
        self.read(|world| world.order(to_id(guard)))
            .as_ref()
            .map(HunchOrder::of)
    }

    /// The corners that a guard has yet to pass on the way to its goal.
    #[func]
    fn get_route(&self, guard: i64) -> PackedVector3Array {
        let route = self.read(|world| world.route(to_id(guard)).map(<[_]>::to_vec));
        route
            .into_iter()
            .flatten()
            .map(convert::<Vector3>)
            .collect()
    }

    /// What happened in the last step, in order.
    #[func]
    fn get_events(&self) -> Array<Gd<HunchEvent>> {
        let events = self.read(|world| Ok(world.events().iter().map(HunchEvent::of).collect()));
        events.unwrap_or_default()
    }

    /// A squad's probability, for each of the level's nodes, that a target is there. With no target
    /// it is the mean over all that the squad hunts.
    #[func]
    fn get_belief(&self, squad: i64, #[opt(default = 0_i64)] target: i64) -> PackedFloat32Array {
        self.read(|world| world.belief(to_id(squad), to_id(target)))
            .unwrap_or_default()
            .into()
    }

    /// The whole world but its level, as bytes.
    #[func]
    fn save(&self) -> PackedByteArray {
        self.read(|world| Ok(world.save()))
            .unwrap_or_default()
            .into()
    }

    /// A checksum of all that [method save] would give. Worlds that have had the same calls have
    /// the same one, on any platform.
    #[func]
    fn get_state_hash(&self) -> i64 {
        self.read(|world| Ok(world.state_hash())).map_or(0, to_int)
    }

    /// Replaces all that is in this world with a saved one, whose ids all work again.
    #[func]
    fn restore(&self, bytes: PackedByteArray) -> Error {
        self.run(|world| world.restore(bytes.as_slice()))
    }

    /// Records every call from now on, and keeps at least the last `seconds` of play, from 0 to
    /// 1e9. 0 stops, and forgets the recording.
    #[func]
    fn record(&self, seconds: f32) -> Error {
        self.run(|world| world.record(seconds))
    }

    /// Writes the recording so far to a file, by convention `NAME.hunchrecording`, for the command
    /// `hunch replay`. Recording goes on.
    #[func]
    fn save_recording(&self, path: GString) -> Error {
        self.world.save_recording(&path).status()
    }

    /// Whether a bug in Hunch has stopped this world. Then it refuses every call but
    /// [method save_recording] with [constant ERR_BUG], and the game and other worlds carry on.
    #[func]
    fn is_poisoned(&self) -> bool {
        self.world.is_poisoned()
    }

    /// Acts as a bug in Hunch would, so that you can test how your game copes.
    #[func]
    fn force_panic(&self) -> Error {
        self.run(|_| panic!("the game asked for a panic"))
    }
}
