//! Times each feature's calls alone, and leaves the files from which each wrapper makes the same calls.
//!
//! Every batch of calls begins from one saved world. A wrapper's batch must end with the same state
//! hash as C's, which shows that the two made the same changes. A batch that keeps the level that it
//! baked ends on that level, so that the hash covers it too.

use std::mem::MaybeUninit;
use std::path::Path;
use std::ptr::{null, null_mut};
use std::time::Instant;

use hunch::internals::{self, WorldHandle};
use hunch::*;
use serde_json::{Value, json};

use super::baking::Baked;
use super::sites::Site;
use super::source::Source;
use crate::common::FRAME;
use crate::game::Game;

/// Every feature has a batch in each round, so that a busy moment cannot spoil all its tries.
const ROUNDS: usize = 5;

/// The rounds that a feature is in, the tries in each batch, and the calls in each try. Tries are
/// short, so that some are not interrupted.
type Effort = [usize; 3];
const QUICK: Effort = [ROUNDS, 16, 128];
const SLOW: Effort = [ROUNDS, 3, 32];
const LARGE: Effort = [ROUNDS, 3, 1];
const HUGE: Effort = [ROUNDS, 1, 1];
const BAKE: Effort = [2, 1, 1];

/// The kinds of line that every wrapper reads: zones, routes, belief, sounds and fixtures.
const LINES: u32 = 31;

/// The rays that a world hands out in each frame. Godot's nodes cast this many.
const MAX_RAYS: usize = 16;

/// The feature whose longest call is also given, and the name under which that is.
const SLICES: [&str; 2] = ["Bake in slices", "The longest of a bake's slices"];

/// The work is given the call's number within its batch.
type Feature = (&'static str, Effort, fn(&mut Scene, usize));

/// Makes a call that gives a list, into a scene's buffer. A list that did not fit would be timed short.
macro_rules! list {
    ($scene:ident, $function:ident($($argument:expr),*)) => {{
        let (items, room) = $scene.buffer();
        let count: u32 = get!($function($($argument,)* items, room));
        assert!(count <= room, stringify!($function));
    }};
}

/// Makes a call that fills a struct of the given type.
macro_rules! fill {
    ($Struct:ty, $function:ident($($argument:expr),*)) => {{
        let (mut value, size) = (MaybeUninit::<$Struct>::uninit(), size_of::<$Struct>() as u32);
        call!($function($($argument,)* value.as_mut_ptr(), size));
    }};
}

fn pick<T>(choice: T) -> MaybeUninit<T> {
    MaybeUninit::new(choice)
}

/// Alternates between two values that suit a brightness, an opacity or a chance.
fn share(i: usize) -> f32 {
    [0.25, 0.75][i % 2]
}

/// Each wrapper's benchmark has a table with the same names.
#[rustfmt::skip]
const FEATURES: &[Feature] = &[
    ("Give a guard's pose", QUICK, |s, i| call!(hunch_set_guard_pose(s.world, s.guard(i), &s.place(i), &Vec3::X))),
    ("Give a target's pose", QUICK, |s, i| call!(hunch_set_target_pose(s.world, s.target, &s.place(i), pick(Stance::Standing)))),
    ("Step", SLOW, |s, _| call!(hunch_step(s.world, FRAME))),
    ("Step with the game's rays", SLOW, |s, i| { s.want_rays(i); call!(hunch_step(s.world, FRAME)); s.answer_rays() }),
    ("Take and answer 16 rays", QUICK, |s, i| { s.want_rays(i); s.answer_rays() }),
    ("Step through teleporters", SLOW, |s, i| s.step_through_teleporters(i)),
    ("Read an order or a chore", QUICK, |s, i| fill!(Order, hunch_get_order(s.world, s.guard(i)))),
    ("Read a posture", QUICK, |s, i| fill!(Posture, hunch_get_posture(s.world, s.guard(i), &Vec3::X, 0.0, FRAME))),
    ("Read a route", QUICK, |s, i| list!(s, hunch_get_route(s.world, s.guard(i)))),
    ("Read the events and cues", QUICK, |s, _| list!(s, hunch_get_events(s.world))),

    ("Open or shut a door", QUICK, |s, i| call!(hunch_set_door(s.world, s.door, pick([DoorState::Open, DoorState::Closed][i % 2])))),
    ("Change a door's keys", QUICK, |s, i| call!(hunch_set_door_keys(s.world, s.door, i as u32 % 2))),
    ("Watch a door for clues", QUICK, |s, i| call!(hunch_set_fixture_watched(s.world, s.door, i as u32 % 2))),
    ("Add and remove a door", SLOW, |s, i| s.remove(get!(hunch_add_door(s.world, &s.volume(i), pick(DoorState::Closed))))),
    ("Move a blocker", SLOW, |s, i| call!(hunch_move_fixture(s.world, s.blocker, &s.volume(i)))),
    ("Dim a light", QUICK, |s, i| call!(hunch_set_light(s.world, s.light, share(i)))),
    ("Add and remove a lamp", SLOW, |s, i| s.remove(get!(hunch_add_lamp(s.world, &s.place(i), null(), null())))),
    ("Move a lamp", SLOW, |s, i| call!(hunch_set_lamp_pose(s.world, s.lamp, &s.place(i), null()))),
    ("Dim a lamp", QUICK, |s, i| call!(hunch_set_lamp_def(s.world, s.lamp, &LampDef { brightness: share(i), ..LampDef::default() }))),
    ("Move a screen", SLOW, |s, i| call!(hunch_move_fixture(s.world, s.screen, &s.volume(i)))),
    ("Thin a screen", QUICK, |s, i| call!(hunch_set_screen_def(s.world, s.screen, &ScreenDef { opacity: share(i), ..ScreenDef::default() }))),
    ("Add and remove an area", SLOW, |s, i| s.remove(get!(hunch_add_area(s.world, &s.volume(i), pick(AreaKind::Trespass))))),
    ("Add and remove a hiding spot", SLOW, |s, i| s.remove(get!(hunch_add_hiding_spot(s.world, &s.place(i))))),
    ("Add and remove evidence", SLOW, |s, i| s.remove(get!(hunch_add_evidence(s.world, &s.place(i), 0)))),
    ("Add and remove a prize", SLOW, |s, i| s.remove(get!(hunch_add_marker(s.world, &s.place(i), pick(MarkerKind::Prize), b"gem".as_ptr(), 3)))),

    ("Make a noise", [ROUNDS, 4, 128], |s, i| call!(hunch_make_noise(s.world, &s.place(i), 15.0, pick(NoiseKind::Distraction), 0))),
    ("Report a sighting", SLOW, |s, i| call!(hunch_report_sighting(s.world, s.squad, s.target, &s.place(i), null()))),
    ("Report a sound", SLOW, |s, i| call!(hunch_report_heard(s.world, s.squad, &s.place(i), 5.0, 0.5))),
    ("Report 64 nodes empty", SLOW, |s, _| call!(hunch_report_empty(s.world, s.squad, s.nodes.as_ptr(), 64, 0.5))),
    ("Report a view empty", SLOW, |s, i| call!(hunch_report_view_empty(s.world, s.guard(i), 0.5))),
    ("Raise an alarm and call it off", SLOW, |s, i| { call!(hunch_raise_alarm(s.world, s.squad, &s.place(i))); call!(hunch_call_off(s.world, s.squad)) }),

    ("Add and remove a guard", SLOW, |s, i| { let id = get!(hunch_add_guard(s.world, s.squad, &s.place(i), &Vec3::X, null())); call!(hunch_remove_guard(s.world, id)) }),
    ("Add and remove a target", SLOW, |s, _| { let id = get!(hunch_add_target(s.world, null())); call!(hunch_remove_target(s.world, id)) }),
    ("Add and remove a squad", SLOW, |s, _| { let id = get!(hunch_add_squad(s.world, null())); call!(hunch_remove_squad(s.world, id)) }),
    ("Give a guard a def with keys", QUICK, |s, i| call!(hunch_set_guard_def(s.world, s.guard(i), &s.keyholder))),
    ("Send a guard", QUICK, |s, i| call!(hunch_send_guard(s.world, s.guard(i), &s.place(i), 1))),
    ("Drive and release a guard", QUICK, |s, i| { call!(hunch_drive_guard(s.world, s.guard(i))); call!(hunch_release_guard(s.world, s.guard(i))) }),
    ("Stun a guard", QUICK, |s, i| call!(hunch_stun(s.world, s.guard(i), 5.0))),
    ("Give a patrol of 8 stops", QUICK, |s, i| call!(hunch_set_guard_patrol(s.world, s.guard(i), s.stops.as_ptr(), 8))),

    ("Find the nearest node", QUICK, |s, i| _ = get!(hunch_level_nearest_node(s.level.0, &s.place(i)))),
    ("Read the light at a place", QUICK, |s, i| _ = get!(hunch_get_light_at(s.world, &s.place(i)))),
    ("Name the room at a place", QUICK, |s, _| { let room = get!(hunch_get_room_at(s.world, &s.place(0))); list!(s, hunch_get_room_name(s.world, room)) }),
    ("Find an id by name", QUICK, |s, _| _ = get!(hunch_find_id(s.world, b"door".as_ptr(), 4))),
    ("Read the phase", QUICK, |s, _| _ = get!(hunch_get_phase(s.world, s.squad))),
    ("Read the habits", QUICK, |s, _| list!(s, hunch_get_habits(s.world, s.squad, s.target))),
    ("Read what a node sees", SLOW, |s, i| list!(s, hunch_level_visible_nodes(s.level.0, s.nodes[i % 64]))),
    ("Read a sight cone", SLOW, |s, i| list!(s, hunch_get_sight_cone(s.world, s.guard(i), s.target, 1.0))),
    ("Read a belief", LARGE, |s, _| list!(s, hunch_get_belief(s.world, s.squad, s.target))),
    ("Read the belief by room", LARGE, |s, _| list!(s, hunch_get_room_belief(s.world, s.squad, s.target))),
    ("Read the belief in one room", LARGE, |s, _| _ = get!(hunch_get_belief_in_room(s.world, s.squad, s.target, b"vault".as_ptr(), 5))),
    ("Read the overlay's lines", LARGE, |s, _| list!(s, hunch_get_lines(s.world, LINES))),
    ("Read every node's position", LARGE, |s, _| list!(s, hunch_level_positions(s.level.0))),

    ("Save", LARGE, |s, _| list!(s, hunch_world_save(s.world))),
    ("Restore", LARGE, |s, _| s.restore(&s.save)),
    ("Step while recording", SLOW, |s, i| { s.record(i); call!(hunch_step(s.world, FRAME)) }),
    ("Save a recording", [ROUNDS, 2, 1], |s, i| { s.record(i); list!(s, hunch_world_save_recording(s.world)) }),
    ("Change level and change back", HUGE, |s, _| for level in [&s.yard, &s.level] { call!(hunch_world_set_level(s.world, level.0)) }),
    ("Save the level", HUGE, |s, _| list!(s, hunch_level_save(s.level.0))),
    ("Load the level", HUGE, |s, _| drop(Baked::load(&s.level_file))),
    ("Build a graph", HUGE, |s, _| s.source.build_graph()),
    ("Bake", BAKE, |s, _| drop(s.source.bake(false))),
    ("Bake with teleporters", BAKE, |s, _| s.other_level = Some(s.source.bake(true))),
    ("Bake in slices", BAKE, |s, _| s.bake_in_slices(false)),
    ("Bake with the game's rays", BAKE, |s, _| s.bake_in_slices(true)),
];

/// A world, and the things in it that the features use. A wrapper finds those by their names.
struct Scene {
    world: *mut WorldHandle,
    level: Baked,
    /// A small level to change to.
    yard: Baked,
    level_file: Vec<u8>,
    save: Vec<u8>,
    /// The same world with `MAX_RAYS`, and with the target in every guard's view.
    rays_save: Vec<u8>,
    /// The level with its teleporters, or nothing if it can have none.
    teleporters_file: Vec<u8>,
    source: Source,
    /// The level on which the batch is to end, if that is not `level`.
    other_level: Option<Baked>,
    /// The milliseconds of the longest call in the last bake in slices.
    longest: f64,
    /// How often guards have teleported in this batch.
    jumps: usize,
    squad: SquadId,
    target: TargetId,
    guards: Vec<GuardId>,
    door: FixtureId,
    blocker: FixtureId,
    light: FixtureId,
    lamp: FixtureId,
    screen: FixtureId,
    /// Evenly spaced among the level's nodes.
    nodes: [u32; 64],
    places: [Vec3; 64],
    stops: [Stop; 8],
    keyholder: GuardDef,
    buffer: Vec<u64>,
}

fn box_at(place: Vec3) -> Volume {
    Volume::new(place, Vec3::new(2.0, 4.0, 2.0))
}

fn clear(Ray { ticket, .. }: Ray) -> Answer {
    Answer { ticket, blocked: 0 }
}

/// Stands the guards round the target, facing it, and has the world ask for rays. It says whether
/// every guard then wants one, which a shut door may prevent.
fn surround(world: &mut World, guards: &[GuardId], target: TargetId, node: u32) -> Result<bool> {
    let level = world.level().clone();
    let (positions, mut near) = (
        level.positions(),
        Vec::from_iter(level.visible_nodes(node)?),
    );
    let place = positions[node as usize];
    near.retain(|&other| other != node);
    near.sort_by_key(|&other| place.distance(positions[other as usize]).to_bits());
    for (&guard, &other) in guards.iter().zip(near.iter().cycle()) {
        let post = positions[other as usize];
        world.set_guard_pose(guard, post, place - post)?;
        // A chase by a crowd would cost far more than its rays.
        world.drive_guard(guard)?;
    }
    world.set_target_pose(target, place, Stance::Standing)?;
    let def = |max_rays: usize| WorldDef {
        max_rays: max_rays as u32,
        ..WorldDef::default()
    };
    world.set_def(&def(guards.len()))?;
    // That is long enough for the guards to forget any earlier place.
    (0..30).try_for_each(|_| world.step(FRAME))?;
    let mut rays = vec![Ray::default(); guards.len()];
    let count = world.take_rays(&mut rays);
    world.answer_rays(&Vec::from_iter(rays.into_iter().map(clear)));
    world.set_def(&def(MAX_RAYS))?;
    Ok(count == guards.len())
}

impl Scene {
    /// Takes up a game where it ended, with one more of each fixture.
    fn new(game: &Game, site: Option<&Site>) -> Self {
        let level_file = game.inspect(|world| world.level().to_bytes());
        let level = Baked::load(&level_file);
        let positions = level.level().positions();
        let nodes = std::array::from_fn(|i| (i * positions.len() / 64) as u32);
        let places = nodes.map(|node| positions[node as usize]);
        let (squad, target, guards) = (game.squads[0], game.target, Vec::from_iter(game.guards()));

        let mut world = World::new(level.level().clone(), &WorldDef::default()).unwrap();
        let mut furnish = || -> Result<[FixtureId; 5]> {
            world.restore(&game.inspect(World::save))?;
            let fixtures = [
                world.add_door(&box_at(places[10]), DoorState::Closed)?,
                world.add_blocker(&box_at(places[20]))?,
                world.add_light(&box_at(places[30]), 0.5)?,
                world.add_lamp(places[40], Vec3::ZERO, &LampDef::default())?,
                world.add_screen(&box_at(places[50]), &ScreenDef::default())?,
            ];
            let names = ["door", "blocker", "light", "lamp", "screen"];
            for (fixture, name) in fixtures.into_iter().zip(names) {
                world.set_name(fixture, name)?;
            }
            for (number, &guard) in guards.iter().enumerate() {
                world.set_name(guard, &format!("guard {number}"))?;
            }
            world.set_name(squad, "squad")?;
            world.set_name(target, "target")?;
            world.add_marker(places[0], MarkerKind::Room, "vault")?;
            // Each guard of the last squad then has an event to be read.
            world.call_off(game.squads[game.squads.len() - 1])?;
            world.step(FRAME)?;
            assert!(!world.events().is_empty());
            Ok(fixtures)
        };
        let [door, blocker, light, lamp, screen] = furnish().unwrap();
        let (save, cells) = (world.save(), [1; 32 * 32]);
        let is_in_view = |&node: &u32| surround(&mut world, &guards, target, node).unwrap();
        assert!(
            nodes.iter().rev().any(is_in_view),
            "no place is in full view"
        );
        let source = site.map_or_else(Source::default, |it| Source::new(it, &nodes, &places));
        let can_teleport = site.is_some() && source.plan.cells.is_empty();
        let teleporters_file = can_teleport.then(|| source.bake(true).level().to_bytes());
        Self {
            rays_save: world.save(),
            teleporters_file: teleporters_file.unwrap_or_default(),
            other_level: None,
            longest: 0.0,
            jumps: 0,
            world: internals::hand_over(world),
            yard: Baked(get!(
                hunch_level_create_grid(cells.as_ptr(), 32, 32, null()),
                null_mut()
            )),
            stops: std::array::from_fn(|i| Stop {
                position: places[i],
                ..Stop::default()
            }),
            keyholder: GuardDef {
                keys: 1,
                ..GuardDef::default()
            },
            buffer: vec![1; (level_file.len() + save.len()) / 4 + (1 << 20)],
            level,
            level_file,
            save,
            source,
            squad,
            target,
            guards,
            door,
            blocker,
            light,
            lamp,
            screen,
            nodes,
            places,
        }
    }

    fn guard(&self, i: usize) -> GuardId {
        self.guards[i % 32]
    }

    fn place(&self, i: usize) -> Vec3 {
        self.places[i % 64]
    }

    fn volume(&self, i: usize) -> Volume {
        box_at(self.place(i))
    }

    fn buffer<T>(&mut self) -> (*mut T, u32) {
        let room = size_of_val(&self.buffer[..]) / size_of::<T>();
        (self.buffer.as_mut_ptr().cast(), room as u32)
    }

    fn remove(&self, fixture: FixtureId) {
        call!(hunch_remove_fixture(self.world, fixture));
    }

    fn restore(&self, save: &[u8]) {
        let size = save.len() as u32;
        call!(hunch_world_restore(self.world, save.as_ptr(), size));
    }

    /// Begins to record in a batch's first call, so that its later tries leave that out.
    fn record(&self, i: usize) {
        if i == 0 {
            call!(hunch_world_record(self.world, 60.0));
        }
    }

    /// Turns to the world that asks for rays, in a batch's first call.
    fn want_rays(&self, i: usize) {
        if i == 0 {
            self.restore(&self.rays_save);
        }
    }

    /// Every ray is found to be clear.
    fn answer_rays(&self) {
        let (mut rays, room) = ([Ray::default(); MAX_RAYS], MAX_RAYS as u32);
        let count = get!(hunch_take_rays(self.world, rays.as_mut_ptr(), room));
        assert_eq!(count, room, "the guards want too few rays");
        let answers = rays.map(clear);
        call!(hunch_answer_rays(self.world, answers.as_ptr(), count));
    }

    /// Sends one guard from a teleporter's entrance to its exit, steps, reads every order, and moves
    /// each guard who teleports.
    fn step_through_teleporters(&mut self, i: usize) {
        let (world, guard) = (self.world, self.guard(i));
        if i == 0 {
            let level = self.other_level.insert(Baked::load(&self.teleporters_file));
            call!(hunch_world_set_level(world, level.0));
            self.jumps = 0;
        }
        call!(hunch_set_guard_pose(world, guard, &self.place(i), &Vec3::X));
        call!(hunch_send_guard(world, guard, &self.place(i + 32), 1));
        call!(hunch_step(world, FRAME));
        for &guard in &self.guards {
            let (mut order, size) = (MaybeUninit::<Order>::uninit(), size_of::<Order>() as u32);
            call!(hunch_get_order(world, guard, order.as_mut_ptr(), size));
            // SAFETY: the call has filled it.
            let order = unsafe { order.assume_init() };
            if order.teleports != 0 {
                call!(hunch_set_guard_pose(world, guard, &order.next, &Vec3::X));
                self.jumps += 1;
            }
        }
        assert!(i < 32 || self.jumps > i / 4, "too few guards teleport");
    }

    fn bake_in_slices(&mut self, has_rays: bool) {
        let (level, longest) = self.source.bake_in_slices(has_rays);
        (self.other_level, self.longest) = (Some(level), longest);
    }

    fn has(&self, feature: &str) -> bool {
        match feature {
            "Build a graph" => !self.source.plan.nodes.is_empty(),
            _ if feature.ends_with("teleporters") => !self.teleporters_file.is_empty(),
            _ => !feature.starts_with("Bake") || self.source.is_generated(),
        }
    }

    /// Ends a batch.
    fn hash(&mut self) -> u64 {
        let Some(other) = self.other_level.take() else {
            return get!(hunch_world_state_hash(self.world));
        };
        call!(hunch_world_set_level(self.world, other.0));
        let hash = self.hash();
        call!(hunch_world_set_level(self.world, self.level.0));
        hash
    }

    /// The least milliseconds of a call in one batch.
    fn time(&mut self, &(_, [_, tries, calls], work): &Feature) -> f64 {
        call!(hunch_world_record(self.world, 0.0));
        self.restore(&self.save);
        let attempt = |number| {
            // Not every wrapper can read its thread's CPU clock, so all use the wall clock.
            let began = Instant::now();
            (number * calls..(number + 1) * calls).for_each(|i| work(self, i));
            began.elapsed().as_secs_f64() * 1e3 / calls as f64
        };
        (0..tries).map(attempt).fold(f64::MAX, f64::min)
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the world.
        unsafe { internals::hunch_world_destroy(self.world) }
    }
}

/// Each feature's name and its least milliseconds, at the end of a game. This writes the wrappers'
/// files to `folder`. Each line of `frame.batches` is `name|tries|calls|hash`.
pub fn features(
    game: &Game,
    site: Option<&Site>,
    is_wanted: impl Fn(&str) -> bool,
    folder: &Path,
) -> Value {
    let mut scene = Scene::new(game, site);
    let features = (FEATURES.iter()).filter(|it| scene.has(it.0) && is_wanted(it.0));
    let features = Vec::from_iter(features);
    let (mut times, mut batches) = (Vec::<(&str, f64)>::new(), String::new());
    let mut note = |name, ms: f64| match times.iter_mut().find(|it| it.0 == name) {
        Some((_, least)) => *least = least.min(ms),
        None => times.push((name, ms)),
    };
    for round in 0..ROUNDS {
        for &feature in &features {
            let (name, [rounds, tries, calls], _) = *feature;
            if round < rounds {
                note(name, scene.time(feature));
                if name == SLICES[0] {
                    note(SLICES[1], scene.longest);
                }
                batches += &format!("{name}|{tries}|{calls}|{}\n", scene.hash());
            }
        }
    }
    let write = |name, bytes: &[u8]| std::fs::write(folder.join(name), bytes).unwrap();
    write("frame.hunchlevel", &scene.level_file);
    write("frame.hunchsave", &scene.save);
    write("rays.hunchsave", &scene.rays_save);
    write("teleporters.hunchlevel", &scene.teleporters_file);
    write("frame.source", &scene.source.to_bytes());
    write("frame.batches", batches.as_bytes());
    json!(times)
}
