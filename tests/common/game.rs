//! A small game whose guards do as they are told.

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};
use hunch::*;

use super::{FRAME, point};

/// The game's side of a guard: a body that does as it is told.
#[derive(Clone, Debug)]
pub struct Actor {
    pub id: GuardId,
    pub def: GuardDef,
    pub position: Vec3,
    pub facing: Vec3,
}

impl Actor {
    pub fn add(world: &mut World, squad: SquadId, position: Vec3, def: &GuardDef) -> Self {
        Self {
            id: world.add_guard(squad, position, Vec3::X, def).unwrap(),
            def: *def,
            position,
            facing: Vec3::X,
        }
    }

    pub fn obey(&mut self, order: &Order, seconds: f32) {
        self.position = match order.teleports {
            0 => (self.position).move_towards(order.next, order.speed * seconds),
            _ => order.next,
        };
        let (facing, wanted) = (self.facing.xz(), (order.look_at - self.position).xz());
        // By libm, so that a scripted hunt is the same on every platform.
        let limit = self.def.turn_rate * seconds;
        let (sin, cos) = libm::sincosf(
            libm::atan2f(facing.perp_dot(wanted), facing.dot(wanted)).clamp(-limit, limit),
        );
        let turned = Vec2::new(cos, sin).rotate(facing).normalize();
        self.facing = point(turned.x, turned.y);
    }
}

/// One squad with default settings. Until the target is given a place, the game does its own
/// perception, and its guards never find anyone.
pub struct Game {
    pub world: World,
    pub squad: SquadId,
    pub target: TargetId,
    pub actors: Vec<Actor>,
    pub time: f32,
    /// Where the target is, once Hunch's senses are in use.
    pub intruder: Option<Vec3>,
    /// Every event so far, with its time.
    pub events: Vec<(f32, Event)>,
}

impl Game {
    pub fn new(level: &Arc<Level>, guards: &[Vec3]) -> Self {
        Self::with(level, &WorldDef::default(), guards)
    }

    pub fn with(level: &Arc<Level>, def: &WorldDef, guards: &[Vec3]) -> Self {
        let mut world = World::new(level.clone(), def).unwrap();
        let (squad, target) = (
            world.add_squad(&SquadDef::default()).unwrap(),
            world.add_target(&TargetDef::default()).unwrap(),
        );
        let actors = guards
            .iter()
            .map(|&position| Actor::add(&mut world, squad, position, &GuardDef::default()))
            .collect();
        Self {
            world,
            squad,
            target,
            actors,
            time: 0.0,
            intruder: None,
            events: Vec::with_capacity(4096),
        }
    }

    /// A game on Hunch's own senses, whose guards face `facing`. The target is far outside the
    /// level.
    pub fn sensing(level: &Arc<Level>, guards: &[Vec3], facing: Vec3) -> Self {
        let mut game = Self::new(level, guards);
        for actor in &mut game.actors {
            actor.facing = facing;
            game.world
                .set_guard_post(actor.id, actor.position, facing)
                .unwrap();
        }
        game.vanish();
        game
    }

    pub fn place(&mut self, position: Vec3, stance: Stance) {
        self.intruder = Some(position);
        self.world
            .set_target_pose(self.target, position, stance)
            .unwrap();
    }

    pub fn vanish(&mut self) {
        self.place(Vec3::splat(5000.0), Stance::Standing);
    }

    /// Plays while the target goes straight to `place`.
    pub fn go(&mut self, place: Vec3, speed: f32, stance: Stance) {
        while let Some(position) = self.intruder.filter(|&position| position != place) {
            self.place(position.move_towards(place, speed * FRAME), stance);
            self.frame();
        }
    }

    pub fn change_guards(&mut self, change: impl Fn(&mut GuardDef)) {
        (0..self.actors.len()).for_each(|guard| self.change_guard(guard, &change));
    }

    /// Gives the squad the default settings, with a change.
    pub fn change_squad(&mut self, change: impl Fn(&mut SquadDef)) {
        let mut def = SquadDef::default();
        change(&mut def);
        self.world.set_squad_def(self.squad, &def).unwrap();
    }

    /// Gives the target the default settings, with a change.
    pub fn change_target(&mut self, change: impl Fn(&mut TargetDef)) {
        let mut def = TargetDef::default();
        change(&mut def);
        self.world.set_target_def(self.target, &def).unwrap();
    }

    pub fn told(&self, kind: EventKind) -> Vec<Event> {
        self.events
            .iter()
            .map(|event| event.1)
            .filter(|event| event.kind == kind)
            .collect()
    }

    pub fn has_told(&self, kind: EventKind) -> bool {
        !self.told(kind).is_empty()
    }

    /// Whether the last step gave an event of this kind. It also knows of steps that were not frames.
    pub fn has_just_told(&self, kind: EventKind) -> bool {
        self.world.events().iter().any(|event| event.kind == kind)
    }

    pub fn is_calm(&self) -> bool {
        (0..self.actors.len()).all(|guard| self.order(guard).awareness == Awareness::Unaware)
    }

    pub fn sight(&mut self, position: Vec3, velocity: Vec3) {
        self.world
            .report_sighting(self.squad, self.target, position, velocity)
            .unwrap();
    }

    pub fn raise_alarm(&mut self, place: Vec3) {
        self.world.raise_alarm(self.squad, place).unwrap();
    }

    pub fn make_noise(&mut self, place: Vec3, range: f32, kind: NoiseKind) {
        self.world.make_noise(place, range, kind, 0).unwrap();
    }

    pub fn report_heard(&mut self, place: Vec3, radius: f32, trust: f32) {
        self.world
            .report_heard(self.squad, place, radius, trust)
            .unwrap();
    }

    pub fn belief(&self) -> Vec<f32> {
        self.world.belief(self.squad, TargetId::NONE).unwrap()
    }

    /// The share of the belief that is on nodes at whose position `holds` is true.
    pub fn belief_where(&self, holds: impl Fn(Vec3) -> bool) -> f32 {
        let nodes = self.world.level().positions().iter().zip(self.belief());
        nodes.filter(|node| holds(*node.0)).map(|node| node.1).sum()
    }

    /// The mean distance of the belief from a place, in metres.
    pub fn belief_spread(&self, from: Vec3) -> f32 {
        let nodes = self.world.level().positions().iter().zip(self.belief());
        nodes
            .map(|(place, belief)| place.distance(from) * belief)
            .sum()
    }

    pub fn order(&self, guard: usize) -> Order {
        self.world.order(self.actors[guard].id).unwrap()
    }

    /// The guards look, think and move.
    pub fn frame(&mut self) {
        for actor in &self.actors {
            self.world
                .set_guard_pose(actor.id, actor.position, actor.facing)
                .unwrap();
            if self.intruder.is_none() {
                self.world.report_view_empty(actor.id, 1.0).unwrap();
            }
        }
        self.world.step(FRAME).unwrap();
        for actor in &mut self.actors {
            actor.obey(&self.world.order(actor.id).unwrap(), FRAME);
        }
        self.time += FRAME;
        self.events
            .extend(self.world.events().iter().map(|&event| (self.time, event)));
    }

    pub fn play(&mut self, seconds: f32) {
        (0..(seconds / FRAME).round() as u32).for_each(|_| self.frame());
    }

    /// A frame in which the game opens the doors and does the chores that orders ask for. Returns the chores.
    pub fn obliging_frame(&mut self) -> Vec<Chore> {
        self.frame();
        let orders = Vec::from_iter((0..self.actors.len()).map(|guard| self.order(guard)));
        orders.iter().for_each(|it| oblige(&mut self.world, it));
        let chores = orders.iter().map(|order| order.chore);
        chores.filter(|&chore| chore != Chore::None).collect()
    }

    /// [`Self::obliging_frame`] for `seconds`.
    pub fn oblige(&mut self, seconds: f32) -> Vec<Chore> {
        let frames = 0..(seconds / FRAME).round() as u32;
        frames.flat_map(|_| self.obliging_frame()).collect()
    }

    /// Adds a door that fills the cell at `place`, in a wall that runs along Z.
    pub fn add_door(&mut self, place: Vec3, state: DoorState) -> FixtureId {
        let volume = Volume::new(place + Vec3::Y, Vec3::new(0.2, 2.0, 1.0));
        self.world.add_door(&volume, state).unwrap()
    }

    /// Adds a guard with default settings, who faces +X.
    pub fn add_guard(&mut self, squad: SquadId, place: Vec3) {
        let actor = Actor::add(&mut self.world, squad, place, &GuardDef::default());
        self.actors.push(actor);
    }

    /// Gives a guard a post, at which it faces +X.
    pub fn post(&mut self, guard: usize, place: Vec3) {
        let id = self.actors[guard].id;
        self.world.set_guard_post(id, place, Vec3::X).unwrap();
    }

    pub fn patrol_freely(&mut self, guard: usize) {
        self.patrol(guard, &[], 0.0);
    }

    /// Sends a guard round some places, where it waits for `wait` seconds.
    pub fn patrol(&mut self, guard: usize, places: &[Vec3], wait: f32) {
        let stops = places.iter().map(|&position| Stop {
            position,
            wait,
            ..Stop::default()
        });
        let (id, stops) = (self.actors[guard].id, Vec::from_iter(stops));
        self.world.set_guard_patrol(id, &stops).unwrap();
    }

    pub fn change_guard(&mut self, guard: usize, change: impl Fn(&mut GuardDef)) {
        let actor = &mut self.actors[guard];
        change(&mut actor.def);
        self.world.set_guard_def(actor.id, &actor.def).unwrap();
    }

    /// Plays until `done`, and fails if that takes more than `seconds`.
    #[track_caller]
    pub fn play_until(&mut self, seconds: f32, mut done: impl FnMut(&Self) -> bool) {
        let deadline = self.time + seconds;
        while !done(self) {
            assert!(
                self.time < deadline,
                "not done after {seconds} s: {:?}",
                self.actors
            );
            self.frame();
        }
    }

    /// Checks that a save of the world goes on as the world does, for half a second in which nobody moves.
    #[track_caller]
    pub fn assert_restores_exactly(&mut self) {
        let mut copy = World::new(self.world.level().clone(), &WorldDef::default()).unwrap();
        copy.restore(&self.world.save()).unwrap();
        for _ in 0..30 {
            copy.step(FRAME).unwrap();
            self.world.step(FRAME).unwrap();
            assert_eq!(copy.events(), self.world.events());
        }
        assert_eq!(copy.state_hash(), self.world.state_hash());
    }

    /// The nodes in a guard's view.
    pub fn view(&self, guard: usize) -> Vec<u32> {
        let (actor, level) = (&self.actors[guard], self.world.level());
        let in_cone = |&node: &u32| {
            let offset = level.positions()[node as usize] - actor.position;
            let yaw = actor.facing.xz().angle_to(offset.xz());
            let holds = |zone: &Zone| {
                offset.length() <= zone.range + 1e-3
                    && (yaw - zone.yaw).abs() <= zone.width / 2.0 + 1e-3
            };
            offset.length() <= actor.def.reach || actor.def.zones().iter().any(holds)
        };
        level
            .visible_nodes(level.nearest_node(actor.position).unwrap())
            .unwrap()
            .filter(in_cone)
            .collect()
    }
}

/// Opens the door and does the chore that an order asks for.
pub fn oblige(world: &mut World, order: &Order) {
    if order.door != FixtureId::NONE {
        world.set_door(order.door, DoorState::Open).unwrap();
    }
    let fixture = order.chore_fixture;
    match order.chore {
        Chore::ShutDoor => world.set_door(fixture, DoorState::Closed),
        Chore::LockDoor => world.set_door(fixture, DoorState::Locked),
        Chore::OpenDoor => world.set_door(fixture, DoorState::Open),
        Chore::LightLamp => world.set_fixture_enabled(fixture, true),
        Chore::WakeMate => world.stun(order.chore_guard, 0.0),
        _ => Ok(()),
    }
    .unwrap();
}
