//! A game that obeys its orders, and times what it asks of Hunch.

use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use fastrand::Rng;
use hunch::internals::{self, WorldHandle};
use hunch::*;

use super::baking::Baked;
use super::sites::{Plan, Site};
use super::table::Column;
use crate::clock;
use crate::common::{Actor, FRAME};

const SQUADS: usize = 4;
const GUARDS: usize = 32;

/// There is a door, a hiding spot and two light boxes for each so many nodes.
const NODES_PER_DOOR: usize = 400;

pub struct Game<'a> {
    pub world: *mut WorldHandle,
    pub column: &'a mut Column,
    pub nodes: &'a [Vec3],
    pub guard_def: GuardDef,
    pub squads: Vec<SquadId>,
    pub actors: Vec<Actor>,
    pub targets: Vec<TargetId>,
    pub doors: Vec<FixtureId>,
    pub lights: Vec<FixtureId>,
    orders: Vec<MaybeUninit<Order>>,
    events: Vec<Event>,
    random: Rng,
}

/// A box that stands on the floor at `feet`.
pub fn block(feet: Vec3, width: f32, height: f32) -> Volume {
    Volume::new(
        feet + Vec3::Y * height / 2.0,
        Vec3::new(width, height, width),
    )
}

impl<'a> Game<'a> {
    pub fn new(site: &Site, plan: &Plan, level: &'a Baked, column: &'a mut Column) -> Self {
        let (mut world, mut guard_def) = (null_mut(), GuardDef::default());
        let create = || {
            call!(hunch_world_create(
                internals::hunch_abi_version(),
                level.0,
                null(),
                &mut world
            ))
        };
        column.time("Create a world", clock::time(create));
        guard_def.zones[1].range = site.sight_range.unwrap_or(guard_def.zones[1].range);
        let mut game = Self {
            world,
            column,
            nodes: level.level().positions(),
            guard_def,
            squads: vec![SquadId::NONE; SQUADS],
            actors: Vec::new(),
            targets: Vec::new(),
            doors: Vec::new(),
            lights: Vec::new(),
            orders: Vec::new(),
            events: Vec::with_capacity(1 << 16),
            random: Rng::with_seed(1),
        };
        game.furnish(&plan.doorways);
        for squad in &mut game.squads {
            call!(hunch_add_squad(world, null(), squad));
        }
        (0..GUARDS).for_each(|_| game.add_guard());
        game.add_target();
        game
    }

    fn furnish(&mut self, doorways: &[Volume]) {
        let (world, count) = (self.world, self.nodes.len() / NODES_PER_DOOR + 1);
        let mut id = FixtureId::NONE;
        for index in 0..count {
            let door = doorways.get(index * doorways.len() / count).copied();
            let door = door.unwrap_or_else(|| block(self.anywhere(), 1.0, 2.2));
            call!(hunch_add_door(
                world,
                &door,
                MaybeUninit::new(DoorState::Closed),
                &mut id
            ));
            self.doors.push(id);
            call!(hunch_add_hiding_spot(world, &self.anywhere(), &mut id));
            for _ in 0..2 {
                call!(hunch_add_light(
                    world,
                    &block(self.anywhere(), 6.0, 2.5),
                    0.7,
                    &mut id
                ));
                self.lights.push(id);
            }
        }
    }

    pub fn anywhere(&mut self) -> Vec3 {
        self.nodes[self.random.u32(..self.nodes.len() as u32) as usize]
    }

    pub fn add_guard(&mut self) {
        let mut actor = Actor {
            id: GuardId::NONE,
            def: self.guard_def,
            position: self.anywhere(),
            facing: Vec3::X,
        };
        let (world, squad) = (self.world, self.squads[self.actors.len() % SQUADS]);
        call!(hunch_add_guard(
            world,
            squad,
            &actor.position,
            &actor.facing,
            &actor.def,
            &mut actor.id
        ));
        call!(hunch_set_guard_patrol(world, actor.id, null(), 0));
        self.actors.push(actor);
    }

    pub fn add_target(&mut self) {
        let mut target = TargetId::NONE;
        call!(hunch_add_target(self.world, null(), &mut target));
        self.targets.push(target);
    }

    /// Puts each target just ahead of a guard of its own.
    pub fn show_targets(&self) {
        for (&target, actor) in self.targets.iter().zip(&self.actors) {
            let (place, stance) = (actor.position + actor.facing * 0.5, Stance::Standing);
            call!(hunch_set_target_pose(
                self.world,
                target,
                &place,
                MaybeUninit::new(stance)
            ));
        }
    }

    pub fn hide_targets(&self) {
        for &target in &self.targets {
            call!(hunch_set_target_pose(
                self.world,
                target,
                &self.nodes[0],
                MaybeUninit::new(Stance::Hidden)
            ));
        }
    }

    pub fn raise_alarm(&self) {
        for &squad in &self.squads {
            call!(hunch_raise_alarm(
                self.world,
                squad,
                &self.actors[0].position
            ));
        }
    }

    /// Has every squad hunt targets that have just been lost, which is when guards plan most.
    pub fn start_search(&mut self) {
        self.raise_alarm();
        for _ in 0..30 {
            self.show_targets();
            self.frame();
        }
        self.hide_targets();
    }

    /// Times `count` frames, each together with the calls that `before` makes. That is given the
    /// frame's number.
    pub fn play(
        &mut self,
        row: &'static str,
        count: usize,
        mut before: impl FnMut(&mut Self, usize),
    ) {
        for index in 0..count {
            let seconds = clock::time(|| before(self, index)) + self.frame();
            self.column.time(row, seconds);
        }
    }

    /// Times one call with the frame after it, and then the frames to which it may put off work.
    pub fn once(&mut self, row: &'static str, call: impl FnOnce(&mut Self)) {
        const FRAMES_AFTER: usize = 10;
        let mut call = Some(call);
        self.play(row, 1 + FRAMES_AFTER, |game, _| {
            if let Some(call) = call.take() {
                call(game);
            }
        });
    }

    /// Plays a frame, and returns the seconds that it spent in Hunch.
    fn frame(&mut self) -> f64 {
        let world = self.world;
        self.orders.resize(self.actors.len(), MaybeUninit::uninit());
        // SAFETY: it is only given an order that `hunch_get_order` has just written.
        let written = |order: &MaybeUninit<Order>| unsafe { order.assume_init() };
        let seconds = clock::time(|| {
            for actor in &self.actors {
                call!(hunch_set_guard_pose(
                    world,
                    actor.id,
                    &actor.position,
                    &actor.facing
                ));
            }
            call!(hunch_step(world, FRAME));
            for (actor, order) in self.actors.iter().zip(&mut self.orders) {
                call!(hunch_get_order(
                    world,
                    actor.id,
                    order.as_mut_ptr(),
                    size_of::<Order>() as u32
                ));
                let door = written(order).door;
                if door != FixtureId::NONE {
                    call!(hunch_set_door(
                        world,
                        door,
                        MaybeUninit::new(DoorState::Open)
                    ));
                }
            }
            let (events, room) = (self.events.as_mut_ptr(), self.events.capacity() as u32);
            call!(hunch_get_events(world, events, room, &mut 0));
        });
        for (actor, order) in self.actors.iter_mut().zip(&self.orders) {
            actor.obey(&written(order), FRAME);
        }
        seconds
    }
}

impl Drop for Game<'_> {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the world.
        unsafe { internals::hunch_world_destroy(self.world) }
    }
}
