//! A world with no scene nodes: the library's calls, by id.

use std::sync::Arc;

use godot::global::Error;
use godot::prelude::*;
use hunch::{
    AreaKind, Awareness, DoorState, NoiseKind, Preset, Stance, Stop, TargetDef, Volume, World,
};

use crate::constants::{Choice, Hunch};
use crate::failure::{Failure, Outcome, Report};
use crate::level::HunchLevel;
use crate::lock::WorldLock;
use crate::profiles::{HunchGuardProfile, HunchSquadProfile, HunchWorldProfile};
use crate::profiles::{guard_def, squad_def, world_def};
use crate::records::{HunchEvent, HunchOrder, to_id, to_int};
use crate::space::convert;

/// A world that needs no scene nodes: add guards, step it, and read their orders.
///
/// Most games use [HunchWorld3D] or [HunchWorld2D] instead. Here positions are at the feet, in
/// metres with Y up, and everything is named by an integer id. A call that is refused logs why,
/// changes nothing, and gives an error, 0, null or an empty array.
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

    fn with<T>(&mut self, work: impl FnOnce(&mut World) -> Outcome<T>) -> Outcome<T> {
        self.world.with(work)
    }

    fn run(&mut self, work: impl FnOnce(&mut World) -> hunch::Result<()>) -> Error {
        self.with(|world| Ok(work(world)?)).status()
    }

    fn read<T>(&mut self, work: impl FnOnce(&mut World) -> hunch::Result<T>) -> Option<T> {
        self.with(|world| Ok(work(world)?)).logged()
    }

    fn add<I: Into<u64>>(&mut self, work: impl FnOnce(&mut World) -> Outcome<I>) -> i64 {
        self.with(work).logged().map_or(0, to_int)
    }
}

fn baked(level: Option<Gd<HunchLevel>>) -> Outcome<Arc<hunch::Level>> {
    level
        .ok_or_else(|| Failure::invalid("level: is null"))?
        .bind()
        .baked()
        .cloned()
}

fn volume(centre: Vector3, size: Vector3, yaw: f32) -> Volume {
    // Godot turns the other way about Y. Subtracting keeps a zero positive, and so a state's hash
    // the same.
    Volume {
        centre: convert(centre),
        size: convert(size),
        yaw: 0.0 - yaw,
    }
}

/// Scripts see a blocker as one more kind of area.
pub fn add_area(world: &mut World, volume: &Volume, kind: i32) -> Outcome<hunch::FixtureId> {
    Ok(match kind {
        Hunch::AREA_BLOCKER => world.add_blocker(volume)?,
        _ => world.add_area(volume, AreaKind::choose("kind", kind)?)?,
    })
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
    fn set_profile(&mut self, profile: Option<Gd<HunchWorldProfile>>) -> Error {
        self.with(|world| Ok(world.set_def(&world_def(profile.as_ref())?)?))
            .status()
    }

    /// Moves it to another level. Every id keeps working, and belief goes to the nearest nodes.
    #[func]
    fn set_level(&mut self, level: Option<Gd<HunchLevel>>) -> Error {
        self.with(|world| baked(level).map(|level| world.set_level(level)))
            .status()
    }

    /// Adds a squad: guards who, while they are aware, pool what they perceive as if by radio.
    #[func]
    fn add_squad(&mut self) -> i64 {
        self.add(|world| Ok(world.add_squad(&Default::default())?))
    }

    /// Changes how a squad searches.
    #[func]
    fn set_squad_def(&mut self, squad: i64, profile: Option<Gd<HunchSquadProfile>>) -> Error {
        self.run(|world| {
            world.set_squad_def(to_id(squad), &squad_def(profile.as_ref(), Preset::Normal))
        })
    }

    /// Removes a squad, and its guards with it.
    #[func]
    fn remove_squad(&mut self, squad: i64) -> Error {
        self.run(|world| world.remove_squad(to_id(squad)))
    }

    /// Adds a guard to a squad. Where it stands and which way it faces are also its post.
    #[func]
    fn add_guard(&mut self, squad: i64, position: Vector3, facing: Vector3) -> i64 {
        let def = Default::default();
        self.add(|world| {
            Ok(world.add_guard(to_id(squad), convert(position), convert(facing), &def)?)
        })
    }

    /// Changes a guard's body, senses or temper.
    #[func]
    fn set_guard_def(&mut self, guard: i64, profile: Option<Gd<HunchGuardProfile>>) -> Error {
        self.run(|world| {
            world.set_guard_def(to_id(guard), &guard_def(profile.as_ref(), Preset::Normal))
        })
    }

    /// Removes a guard.
    #[func]
    fn remove_guard(&mut self, guard: i64) -> Error {
        self.run(|world| world.remove_guard(to_id(guard)))
    }

    /// Adds someone who can be hunted. Guards cannot perceive it until it has a pose.
    #[func]
    fn add_target(&mut self) -> i64 {
        self.add(|world| Ok(world.add_target(&TargetDef::default())?))
    }

    /// Changes how a target looks and sounds. The values are those of a [HunchTarget3D], and half
    /// its width.
    #[func]
    fn set_target_def(
        &mut self,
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

    /// Removes a target, which ends every hunt for it.
    #[func]
    fn remove_target(&mut self, target: i64) -> Error {
        self.run(|world| world.remove_target(to_id(target)))
    }

    /// Adds a door, as a box that fills its doorway, turned `yaw` radians about Y. `state` is one
    /// of `Hunch.DOOR_*`.
    #[func]
    fn add_door(&mut self, centre: Vector3, size: Vector3, yaw: f32, state: i32) -> i64 {
        let volume = volume(centre, size, yaw);
        self.add(|world| Ok(world.add_door(&volume, DoorState::choose("state", state)?)?))
    }

    /// Adds a box of light or shadow, from 0 (pitch dark) to 1.
    #[func]
    fn add_light(&mut self, centre: Vector3, size: Vector3, yaw: f32, brightness: f32) -> i64 {
        self.add(|world| Ok(world.add_light(&volume(centre, size, yaw), brightness)?))
    }

    /// Adds a box of one of the kinds `Hunch.AREA_*`.
    #[func]
    fn add_area(&mut self, centre: Vector3, size: Vector3, yaw: f32, kind: i32) -> i64 {
        self.add(|world| add_area(world, &volume(centre, size, yaw), kind))
    }

    /// Adds a locker or the like.
    #[func]
    fn add_hiding_spot(&mut self, position: Vector3) -> i64 {
        self.add(|world| Ok(world.add_hiding_spot(convert(position))?))
    }

    /// Adds a body or the like. `tag` comes back in the event.
    #[func]
    fn add_evidence(&mut self, position: Vector3, #[opt(default = 0_u32)] tag: u32) -> i64 {
        self.add(|world| Ok(world.add_evidence(convert(position), tag)?))
    }

    /// Gives a door one of the states `Hunch.DOOR_*`.
    #[func]
    fn set_door(&mut self, door: i64, state: i32) -> Error {
        self.with(|world| Ok(world.set_door(to_id(door), DoorState::choose("state", state)?)?))
            .status()
    }

    /// Dims or brightens a light.
    #[func]
    fn set_light(&mut self, light: i64, brightness: f32) -> Error {
        self.run(|world| world.set_light(to_id(light), brightness))
    }

    /// Switches a door, light, area, hiding spot or piece of evidence on or off.
    #[func]
    fn set_fixture_enabled(&mut self, fixture: i64, enabled: bool) -> Error {
        self.run(|world| world.set_fixture_enabled(to_id(fixture), enabled))
    }

    /// Gives one of those a new box. A hiding spot or a piece of evidence takes only its centre.
    #[func]
    fn move_fixture(&mut self, fixture: i64, centre: Vector3, size: Vector3, yaw: f32) -> Error {
        self.run(|world| world.move_fixture(to_id(fixture), &volume(centre, size, yaw)))
    }

    /// Removes one of those.
    #[func]
    fn remove_fixture(&mut self, fixture: i64) -> Error {
        self.run(|world| world.remove_fixture(to_id(fixture)))
    }

    /// Says where a guard's feet are and which way it looks.
    #[func]
    fn set_guard_pose(&mut self, guard: i64, position: Vector3, facing: Vector3) -> Error {
        self.run(|world| world.set_guard_pose(to_id(guard), convert(position), convert(facing)))
    }

    /// Says where a target's feet are, and gives it one of `Hunch.STANCE_*`. A game with its own
    /// perception never calls this, and reports instead.
    #[func]
    fn set_target_pose(
        &mut self,
        target: i64,
        position: Vector3,
        #[opt(default = 0)] stance: i32,
    ) -> Error {
        self.with(|world| {
            let stance = Stance::choose("stance", stance)?;
            Ok(world.set_target_pose(to_id(target), convert(position), stance)?)
        })
        .status()
    }

    /// Makes a noise of one of the kinds `Hunch.NOISE_*`, which a default guard just hears from
    /// `range` metres. `tag` comes back in the event.
    #[func]
    fn make_noise(
        &mut self,
        position: Vector3,
        range: f32,
        #[opt(default = 1)] kind: i32,
        #[opt(default = 0_u32)] tag: u32,
    ) -> Error {
        self.with(|world| {
            Ok(world.make_noise(
                convert(position),
                range,
                NoiseKind::choose("kind", kind)?,
                tag,
            )?)
        })
        .status()
    }

    /// Lets time pass: guards perceive, beliefs spread, and there are new orders and events.
    #[func]
    fn step(&mut self, seconds: f32) -> Error {
        self.run(|world| world.step(seconds))
    }

    /// What a guard should do now.
    #[func]
    fn get_order(&mut self, guard: i64) -> Option<Gd<HunchOrder>> {
        self.read(|world| world.order(to_id(guard)))
            .as_ref()
            .map(HunchOrder::of)
    }

    /// The corners that a guard has yet to pass on the way to its goal.
    #[func]
    fn get_route(&mut self, guard: i64) -> PackedVector3Array {
        let route = self.read(|world| world.route(to_id(guard)).map(<[_]>::to_vec));
        route
            .into_iter()
            .flatten()
            .map(convert::<Vector3>)
            .collect()
    }

    /// What happened in the last step, in order.
    #[func]
    fn get_events(&mut self) -> Array<Gd<HunchEvent>> {
        let events = self.read(|world| Ok(world.events().iter().map(HunchEvent::of).collect()));
        events.unwrap_or_default()
    }

    /// A squad's probability, for each of the level's nodes, that a target is there. With no target
    /// it is the mean over all that the squad hunts.
    #[func]
    fn get_belief(
        &mut self,
        squad: i64,
        #[opt(default = 0_i64)] target: i64,
    ) -> PackedFloat32Array {
        self.read(|world| world.belief(to_id(squad), to_id(target)))
            .unwrap_or_default()
            .into()
    }

    /// The light, from 0 to 1, on someone whose feet are at a place.
    #[func]
    fn get_light_at(&mut self, position: Vector3) -> f32 {
        self.read(|world| world.light_at(convert(position)))
            .unwrap_or(0.0)
    }

    /// The squad sees a target. Report it every frame while it is in view: the search begins when
    /// the reports stop.
    #[func]
    fn report_sighting(
        &mut self,
        squad: i64,
        target: i64,
        position: Vector3,
        #[opt(default = Vector3::ZERO)] velocity: Vector3,
    ) -> Error {
        self.run(|world| {
            world.report_sighting(
                to_id(squad),
                to_id(target),
                convert(position),
                convert(velocity),
            )
        })
    }

    /// The squad heard something, give or take `radius` metres. `trust`, from 0 to 1, is the chance
    /// that a target made it.
    #[func]
    fn report_heard(&mut self, squad: i64, position: Vector3, radius: f32, trust: f32) -> Error {
        self.run(|world| world.report_heard(to_id(squad), convert(position), radius, trust))
    }

    /// The squad looked at some of the level's nodes and saw nobody, though it had `chance` of
    /// seeing anyone who was there.
    #[func]
    fn report_empty(
        &mut self,
        squad: i64,
        nodes: PackedInt32Array,
        #[opt(default = 1.0)] chance: f32,
    ) -> Error {
        let nodes: Vec<u32> = nodes.as_slice().iter().map(|&node| node as u32).collect();
        self.run(|world| world.report_empty(to_id(squad), &nodes, chance))
    }

    /// The same for every node in a guard's zones.
    #[func]
    fn report_view_empty(&mut self, guard: i64, #[opt(default = 1.0)] chance: f32) -> Error {
        self.run(|world| world.report_view_empty(to_id(guard), chance))
    }

    /// A guard cannot get to its goal, and should take another.
    #[func]
    fn report_unreachable(&mut self, guard: i64) -> Error {
        self.run(|world| world.report_unreachable(to_id(guard)))
    }

    /// Has a calm guard stand at a place.
    #[func]
    fn set_guard_post(&mut self, guard: i64, position: Vector3, facing: Vector3) -> Error {
        self.run(|world| world.set_guard_post(to_id(guard), convert(position), convert(facing)))
    }

    /// Has a calm guard walk from stop to stop, waiting `wait` seconds at each. With no stops it
    /// goes to whatever has been unwatched longest.
    #[func]
    fn set_guard_patrol(
        &mut self,
        guard: i64,
        stops: PackedVector3Array,
        #[opt(default = 0.0)] wait: f32,
    ) -> Error {
        let stop = |&position: &Vector3| Stop {
            position: convert(position),
            wait,
            ..Stop::default()
        };
        let stops: Vec<Stop> = stops.as_slice().iter().map(stop).collect();
        self.run(|world| world.set_guard_patrol(to_id(guard), &stops))
    }

    /// Keeps a guard within an area of the kind `Hunch.AREA_BOUNDS`, or with 0 lets it go anywhere.
    #[func]
    fn set_guard_bounds(&mut self, guard: i64, area: i64) -> Error {
        self.run(|world| world.set_guard_bounds(to_id(guard), to_id(area)))
    }

    /// Gives a guard one of `Hunch.AWARENESS_*` of a target, or with 0 of an unknown intruder. If
    /// its squad has no such hunt, one begins around `position`.
    #[func]
    fn set_awareness(
        &mut self,
        guard: i64,
        target: i64,
        awareness: i32,
        position: Vector3,
    ) -> Error {
        self.with(|world| {
            let awareness = Awareness::choose("awareness", awareness)?;
            Ok(world.set_awareness(to_id(guard), to_id(target), awareness, convert(position))?)
        })
        .status()
    }

    /// Alerts every guard of a squad to an intruder near a place.
    #[func]
    fn raise_alarm(&mut self, squad: i64, position: Vector3) -> Error {
        self.run(|world| world.raise_alarm(to_id(squad), convert(position)))
    }

    /// Ends all of a squad's hunts, and makes its guards unaware.
    #[func]
    fn call_off(&mut self, squad: i64) -> Error {
        self.run(|world| world.call_off(to_id(squad)))
    }

    /// For a time, a guard perceives nothing and stands still.
    #[func]
    fn stun(&mut self, guard: i64, seconds: f32) -> Error {
        self.run(|world| world.stun(to_id(guard), seconds))
    }

    /// Takes a guard over for a cutscene, or gives it back.
    #[func]
    fn take_over(&mut self, guard: i64, taken_over: bool) -> Error {
        self.run(|world| world.take_over(to_id(guard), taken_over))
    }

    /// The whole world but its level, as bytes.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        self.read(|world| Ok(world.save()))
            .unwrap_or_default()
            .into()
    }

    /// A checksum of all that [method save] would give. Worlds that have had the same calls have
    /// the same one, on any platform.
    #[func]
    fn get_state_hash(&mut self) -> i64 {
        self.read(|world| Ok(world.state_hash())).map_or(0, to_int)
    }

    /// Replaces all that is in this world with a saved one, whose ids all work again.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> Error {
        self.run(|world| world.restore(bytes.as_slice()))
    }

    /// Whether a bug in Hunch has stopped this world. Then every call gives [constant ERR_BUG], and
    /// the game and other worlds carry on.
    #[func]
    fn is_poisoned(&self) -> bool {
        self.world.is_poisoned()
    }

    /// Acts as a bug in Hunch would, so that you can test how your game copes.
    #[func]
    fn force_panic(&mut self) -> Error {
        self.run(|_| panic!("the game asked for a panic"))
    }
}
