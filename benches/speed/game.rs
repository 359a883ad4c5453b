//! Plays a script at 60 Hz through the C ABI, and times each frame's calls.

#![allow(unsafe_code, reason = "the frame is timed through the C ABI")]

use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};
use std::sync::Arc;
use std::time::Instant;

use hunch::internals::{self, *};
use hunch::*;

use crate::common::{Actor, FRAME};
use crate::script::{Frame, NOISE_RANGE, Script};

pub struct Game {
    pub world: *mut WorldHandle,
    pub target: TargetId,
    pub squads: Vec<SquadId>,
    actors: Vec<Actor>,
    doors: Vec<FixtureId>,
    orders: Vec<Order>,
    events: Vec<Event>,
    /// Whether the guards only patrol, with the target hidden and no noises.
    is_calm: bool,
}

impl Game {
    pub fn new(level: &Arc<Level>, script: &Script, is_calm: bool) -> Self {
        let mut world = World::new(level.clone(), &WorldDef::default()).unwrap();
        let doors = script.doors.iter();
        let doors = (doors.map(|door| world.add_door(door, DoorState::Closed).unwrap())).collect();
        let target = world.add_target(&TargetDef::default()).unwrap();
        (world.set_target_pose(target, script.frames[0].target, Stance::Hidden)).unwrap();
        let squad_def = SquadDef {
            cunning: 1.0,
            max_searchers: script.guards_per_squad as u32,
            ..SquadDef::default()
        };
        let guard_def = GuardDef {
            search_time: FOREVER,
            ..GuardDef::default()
        };
        let (mut squads, mut actors) = (Vec::new(), Vec::new());
        for (&lead, places) in
            (script.leads.iter()).zip(script.guards.chunks(script.guards_per_squad))
        {
            let squad = world.add_squad(&squad_def).unwrap();
            for &place in places {
                let actor = Actor::add(&mut world, squad, place, &guard_def);
                if is_calm {
                    world.set_guard_patrol(actor.id, &[]).unwrap();
                }
                actors.push(actor);
            }
            if !is_calm {
                (world.report_sighting(squad, target, lead, Vec3::ZERO)).unwrap();
            }
            squads.push(squad);
        }
        Self {
            orders: (actors.iter().map(|actor| world.order(actor.id).unwrap())).collect(),
            events: Vec::with_capacity(16 * actors.len()),
            world: internals::hand_over(world),
            target,
            squads,
            actors,
            doors,
            is_calm,
        }
    }

    /// The seconds that the frame spends in Hunch.
    pub fn play(&mut self, frame: &Frame) -> f64 {
        let start = Instant::now();
        self.play_by(|| start.elapsed().as_secs_f64(), frame)
    }

    /// The same, by a clock that gives seconds.
    pub fn play_by(&mut self, clock: impl Fn() -> f64, frame: &Frame) -> f64 {
        let began = clock();
        self.call(frame);
        let took = clock() - began;
        for (actor, order) in self.actors.iter_mut().zip(&self.orders) {
            actor.obey(order, FRAME);
        }
        took
    }

    fn call(&mut self, frame: &Frame) {
        let (world, error) = (self.world, null_mut());
        let check = |status| assert_eq!(status, Status::Ok);
        let stance = [Stance::Standing, Stance::Hidden][usize::from(self.is_calm)];
        // SAFETY: the world is alive, and every other pointer is null or comes from a reference.
        unsafe {
            let set_door =
                |door, state| hunch_set_door(world, door, MaybeUninit::new(state), error);
            for (actor, order) in self.actors.iter().zip(&self.orders) {
                check(hunch_set_guard_pose(
                    world,
                    actor.id,
                    &actor.position,
                    &actor.facing,
                    error,
                ));
                if order.door != FixtureId::NONE {
                    check(set_door(order.door, DoorState::Open));
                }
            }
            check(hunch_set_target_pose(
                world,
                self.target,
                &frame.target,
                MaybeUninit::new(stance),
                error,
            ));
            if let Some(squad) = frame.told.filter(|_| !self.is_calm) {
                let squad = self.squads[squad];
                check(hunch_report_sighting(
                    world,
                    squad,
                    self.target,
                    &frame.target,
                    null(),
                    error,
                ));
            }
            if let Some(place) = frame.noise.filter(|_| !self.is_calm) {
                let kind = MaybeUninit::new(NoiseKind::Distraction);
                check(hunch_make_noise(world, &place, NOISE_RANGE, kind, 0, error));
            }
            if let Some((door, state)) = frame.door {
                check(set_door(self.doors[door], state));
            }
            check(hunch_step(world, FRAME, error));
            for (actor, order) in self.actors.iter().zip(&mut self.orders) {
                check(hunch_get_order(
                    world,
                    actor.id,
                    order,
                    size_of::<Order>() as u32,
                    error,
                ));
            }
            let (events, room) = (self.events.as_mut_ptr(), self.events.capacity() as u32);
            check(hunch_get_events(world, events, room, &mut 0, error));
        }
    }

    pub fn guards(&self) -> impl Iterator<Item = GuardId> {
        self.actors.iter().map(|actor| actor.id)
    }

    pub fn inspect<T>(&self, work: impl FnOnce(&World) -> T) -> T {
        // SAFETY: the world is alive until this is dropped.
        internals::inspect(unsafe { &*self.world }, work)
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the world.
        unsafe { hunch_world_destroy(self.world) }
    }
}

/// The seconds that each frame spent in Hunch. Every run does the same work, so the least time for
/// each frame leaves out the machine's interruptions.
pub struct Times(Vec<f64>);

impl Times {
    pub fn new(script: &Script) -> Self {
        Self(vec![f64::MAX; script.frames.len()])
    }

    /// Plays the script once, and returns the game as it ended.
    pub fn run(&mut self, level: &Arc<Level>, script: &Script, is_calm: bool) -> Game {
        let mut game = Game::new(level, script, is_calm);
        for (least, frame) in self.0.iter_mut().zip(&script.frames) {
            *least = least.min(game.play(frame));
        }
        game
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    pub fn quantile(&self, share: f64) -> f64 {
        let mut times = self.0.clone();
        times.sort_by(f64::total_cmp);
        times[((times.len() - 1) as f64 * share).ceil() as usize]
    }
}
