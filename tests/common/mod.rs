//! Text levels, and a small game to play on them. The tests and the benchmark share these.

#![allow(dead_code, reason = "each test program uses its own part")]

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};
use hunch::*;

pub const FRAME: f32 = 1.0 / 60.0;

/// A file from the folder of other people's levels, if `HUNCH_DATA` names one.
pub fn data(name: &str) -> Option<String> {
    let Some(folder) = std::env::var_os("HUNCH_DATA") else {
        eprintln!("HUNCH_DATA is not set: leaving out {name}");
        return None;
    };
    Some(std::fs::read_to_string(std::path::Path::new(&folder).join(name)).expect(name))
}

/// A line of a Moving AI `.scen` file.
#[derive(Clone, Copy, Debug)]
pub struct Scenario {
    pub from: u32,
    pub to: u32,
    pub length: f64,
}

impl Scenario {
    /// The files give six significant digits.
    pub fn has_length(&self, length: f64) -> bool {
        (length - self.length).abs() <= 5.1e-6 * self.length
    }
}

pub fn scenarios(level: &Level, file: &str) -> Vec<Scenario> {
    let scenario = |line: &str| {
        let fields = line.split_whitespace().skip(4);
        let fields: Vec<f64> = fields.map(|field| field.parse().unwrap()).collect();
        let centre = |at: usize| point(fields[at] as f32 + 0.5, fields[at + 1] as f32 + 0.5);
        let [from, to] = [0, 2].map(|at| level.nearest_node(centre(at)).unwrap());
        Scenario {
            from,
            to,
            length: fields[4],
        }
    };
    file.trim().lines().skip(1).map(scenario).collect()
}

pub fn point(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// A grid of 1 m cells. `#`, `@` and `T` are wall, and anything else is floor that its character
/// marks.
pub struct Sketch {
    pub rows: Vec<Vec<u8>>,
    pub level: Arc<Level>,
}

impl Sketch {
    pub fn new(text: &str) -> Self {
        Self::scaled(text, 1.0, 1)
    }

    /// An empty room, `width` metres along X and `depth` along Z.
    pub fn hall(width: usize, depth: usize) -> Self {
        Self::new(&format!("{}\n", ".".repeat(width)).repeat(depth))
    }

    /// Each character is `metres` wide, and that is split into `cells` cells.
    pub fn scaled(text: &str, metres: f32, cells: usize) -> Self {
        let text = text
            .split_once("\nmap\n")
            .map_or(text, |(_header, rows)| rows);
        let rows: Vec<Vec<u8>> = text
            .split_whitespace()
            .map(|row| row.bytes().collect())
            .collect();
        let widen = |row: &Vec<u8>| {
            row.iter()
                .flat_map(|cell| vec![u8::from(!b"#@T".contains(cell)); cells])
                .collect::<Vec<_>>()
        };
        let grid: Vec<u8> = rows
            .iter()
            .flat_map(|row| widen(row).repeat(cells))
            .collect();
        let def = LevelDef {
            spacing: metres / cells as f32,
            ..LevelDef::default()
        };
        Self {
            level: Arc::new(Level::from_grid(&grid, rows[0].len() * cells, &def).unwrap()),
            rows,
        }
    }

    pub fn mark_at(&self, position: Vec3) -> char {
        char::from(self.rows[position.z as usize][position.x as usize])
    }

    pub fn nodes(&self, marks: &str) -> Vec<u32> {
        let marked =
            |&node: &u32| marks.contains(self.mark_at(self.level.positions()[node as usize]));
        (0..self.level.node_count() as u32).filter(marked).collect()
    }

    pub fn place(&self, mark: char) -> Vec3 {
        self.level.positions()[self.nodes(&mark.to_string())[0] as usize]
    }
}

/// A level with walls at random, `density` of its cells.
pub fn random_sketch(
    random: &mut fastrand::Rng,
    width: usize,
    height: usize,
    density: f32,
) -> Sketch {
    let mut cell = |index| {
        if index > 0 && random.f32() < density {
            '#'
        } else {
            '.'
        }
    };
    Sketch::new(
        &(0..height)
            .map(|y| {
                (0..width)
                    .map(|x| cell(x + y))
                    .chain(['\n'])
                    .collect::<String>()
            })
            .collect::<String>(),
    )
}

/// Polygons that share no vertices, as some engines give them.
#[derive(Clone, Debug, Default)]
pub struct Soup {
    pub vertices: Vec<Vec3>,
    pub indices: Vec<u32>,
    pub sizes: Vec<u32>,
}

impl Soup {
    pub fn polygon(mut self, corners: &[Vec3]) -> Self {
        self.indices
            .extend((self.vertices.len() as u32..).take(corners.len()));
        self.vertices.extend(corners);
        self.sizes.push(corners.len() as u32);
        self
    }

    /// A rectangle whose height changes along X.
    pub fn floor(self, from: [f32; 3], to: [f32; 3]) -> Self {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        self.polygon(&[from, to.with_z(from.z), to, from.with_z(to.z)])
    }

    /// An upright rectangle.
    pub fn wall(self, from: [f32; 3], to: [f32; 3]) -> Self {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        self.polygon(&[from, to.with_y(from.y), to, from.with_y(to.y)])
    }

    /// A box between two opposite corners, the lower first.
    pub fn block(self, [x, y, z]: [f32; 3], [i, j, k]: [f32; 3]) -> Self {
        (self.floor([x, y, z], [i, y, k]).floor([x, j, z], [i, j, k]))
            .wall([x, y, z], [i, j, z])
            .wall([x, y, k], [i, j, k])
            .wall([x, y, z], [x, j, k])
            .wall([i, y, z], [i, j, k])
    }

    pub fn mesh(&self) -> Mesh<'_> {
        Mesh {
            vertices: &self.vertices,
            indices: &self.indices,
            polygon_sizes: &self.sizes,
        }
    }

    /// The level whose navmesh this is.
    pub fn level(&self, occluders: &Self, spacing: f32) -> Arc<Level> {
        let def = LevelDef {
            spacing,
            ..LevelDef::default()
        };
        Arc::new(Level::from_navmesh(&self.mesh(), &[], &occluders.mesh(), &def).unwrap())
    }

    /// The navmesh and the occluders of rolling ground in quads of 2 m, with a rock 2 m high on
    /// each quad for whose lowest corner `is_rock` holds.
    pub fn hills(size: u32, mut is_rock: impl FnMut(u32, u32) -> bool) -> (Self, Self) {
        let (mut navmesh, mut solid) = (Self::default(), Self::default());
        for (x, z) in (0..size / 2).flat_map(|z| (0..size / 2).map(move |x| (2 * x, 2 * z))) {
            let corners = [(x, z), (x, z + 2), (x + 2, z + 2), (x + 2, z)];
            let corners = corners.map(|(x, z)| on_hills(x as f32, z as f32));
            solid = solid.polygon(&corners);
            if !is_rock(x, z) {
                navmesh = navmesh.polygon(&corners);
                continue;
            }
            for (from, to) in (0..4).map(|side| (corners[side], corners[(side + 1) % 4])) {
                solid = solid.polygon(&[from, to, to + Vec3::Y * 2.0, from + Vec3::Y * 2.0]);
            }
        }
        (navmesh, solid)
    }

    /// A navmesh with a polygon for each stretch of floor in each row of a text map, and the map's
    /// walls.
    pub fn from_map(text: &str) -> (Self, Self) {
        let (mut navmesh, mut walls) = (Self::default(), Self::default());
        for (row, z) in text.split_whitespace().zip((0..).map(|z| z as f32)) {
            let mut x = 0.0;
            for run in row.as_bytes().chunk_by(|a, b| a == b) {
                let end = x + run.len() as f32;
                if run[0] == b'#' {
                    let corners = [(x, z), (end, z), (end, z + 1.0), (x, z + 1.0), (x, z)];
                    walls = corners.windows(2).fold(walls, |walls, side| {
                        walls.wall([side[0].0, 0.0, side[0].1], [side[1].0, 3.0, side[1].1])
                    });
                } else {
                    navmesh = navmesh.floor([x, 0.0, z], [end, 0.0, z + 1.0]);
                }
                x = end;
            }
        }
        (navmesh, walls)
    }
}

/// The point of [`Soup::hills`] at `x` and `z`. It takes no sines, which differ between platforms.
pub fn on_hills(x: f32, z: f32) -> Vec3 {
    let wave = |turns: f32| {
        let phase = 2.0 * turns.rem_euclid(1.0) - 1.0;
        4.0 * phase * (1.0 - phase.abs())
    };
    Vec3::new(x, 1.5 * wave(x / 100.0) * wave(z / 140.0 + 0.25), z)
}

/// Two rooms either side of a wall 0.2 m thick at X = 0, with a doorway at Z = 0. The navmesh keeps
/// 0.3 m from the wall, and the building is turned and moved at random.
pub struct Doorway {
    pub width: f32,
    yaw: f32,
    shift: Vec3,
}

impl Doorway {
    pub fn random(random: &mut fastrand::Rng) -> Self {
        Self {
            width: 0.7 + 0.6 * random.f32(),
            yaw: f32::from(random.bool()) * random.f32() * 7.0,
            shift: point(random.f32(), random.f32()) * 3.0,
        }
    }

    /// Converts from the building's coordinates to the world's.
    pub fn place(&self, local: Vec3) -> Vec3 {
        glam::Quat::from_rotation_y(-self.yaw) * local + self.shift
    }

    pub fn local(&self, place: Vec3) -> Vec3 {
        glam::Quat::from_rotation_y(self.yaw) * (place - self.shift)
    }

    pub fn door(&self, thickness: f32) -> Volume {
        Volume {
            centre: self.place(Vec3::Y * 1.05),
            size: Vec3::new(thickness, 2.1, self.width),
            yaw: self.yaw,
        }
    }

    pub fn level(&self, spacing: f32) -> Arc<Level> {
        let half = self.width / 2.0;
        let mut navmesh = Soup::default()
            .floor([-6.0, 0.0, -4.0], [-0.4, 0.0, 4.0])
            .floor([0.4, 0.0, -4.0], [6.0, 0.0, 4.0])
            .floor([-0.4, 0.0, 0.3 - half], [0.4, 0.0, half - 0.3]);
        let mut solid = Soup::default().floor([-7.0, 0.0, -5.0], [7.0, 0.0, 5.0]);
        for side in [-1.0, 1.0] {
            solid = solid
                .wall([-0.1, 0.0, side * half], [-0.1, 3.0, side * 5.0])
                .wall([0.1, 0.0, side * half], [0.1, 3.0, side * 5.0])
                .wall([-0.1, 0.0, side * half], [0.1, 3.0, side * half]);
        }
        for vertex in navmesh.vertices.iter_mut().chain(&mut solid.vertices) {
            *vertex = self.place(*vertex);
        }
        navmesh.level(&solid, spacing)
    }
}

pub fn total(belief: &[f32], nodes: &[u32]) -> f32 {
    nodes.iter().map(|&node| belief[node as usize]).sum()
}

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
        self.position = self
            .position
            .move_towards(order.next, order.speed * seconds);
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

    pub fn is_calm(&self) -> bool {
        (0..self.actors.len()).all(|guard| self.order(guard).awareness == Awareness::Unaware)
    }

    pub fn sight(&mut self, position: Vec3, velocity: Vec3) {
        self.world
            .report_sighting(self.squad, self.target, position, velocity)
            .unwrap();
    }

    pub fn belief(&self) -> Vec<f32> {
        self.world.belief(self.squad, TargetId::NONE).unwrap()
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

    /// Sends a guard round some places, where it waits for `wait` seconds.
    pub fn patrol(&mut self, guard: usize, places: &[Vec3], wait: f32) {
        let stops = places.iter().map(|&position| Stop {
            position,
            wait,
            ..Stop::default()
        });
        (self
            .world
            .set_guard_patrol(self.actors[guard].id, &Vec::from_iter(stops)))
        .unwrap();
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
