//! Hours of play, with people and every kind of fixture coming and going. `HUNCH_HOURS` says how many.

use std::sync::Arc;

use fastrand::Rng;
use glam::DVec3;
use hunch::*;

use crate::IN_USE;
use crate::common::*;
use crate::household::Household;

/// A run is judged in this many parts.
const PARTS: u32 = 6;

/// The most seconds for which a guard may stay within 2 m of one place, unless it is stunned, at
/// its post or holding an exit. A locked door holds it up for some of that.
const LONGEST_STANDSTILL: f64 = 30.0;

struct Guard {
    actor: Actor,
    /// Where it has been since when.
    anchor: (Vec3, f64),
}

struct Target {
    id: TargetId,
    position: Vec3,
    path: Vec<u32>,
    speed: f32,
    came_at: f64,
}

#[derive(Default)]
struct Tally {
    /// The count of targets caught, and the sums of how long they lasted and of its square. A list
    /// would count as growth.
    lives: DVec3,
    longest_standstill: f64,
    most_bytes: isize,
    changes: u32,
    chores: u32,
}

impl Tally {
    /// The mean life, and its standard error.
    fn life(&self) -> (f64, f64) {
        let DVec3 {
            y: mean, z: square, ..
        } = self.lives / self.lives.x;
        (mean, ((square - mean * mean) / (self.lives.x - 1.0)).sqrt())
    }

    fn is_like(&self, other: &Self) -> bool {
        let ((one, error), (other, other_error)) = (self.life(), other.life());
        (one - other).abs() < 3.5 * error.hypot(other_error)
    }
}

struct House {
    world: World,
    random: Rng,
    pathfinder: Pathfinder,
    squads: [SquadId; 2],
    guards: Vec<Guard>,
    targets: Vec<Target>,
    doors: Vec<FixtureId>,
    household: Household,
    frames: u64,
}

fn grid(origin: Vec3) -> Arc<Level> {
    let cells = MANOR
        .lines()
        .flat_map(str::bytes)
        .map(|it| u8::from(it == b'.'));
    let (width, def) = (
        MANOR.find('\n').unwrap(),
        LevelDef {
            origin,
            ..LevelDef::default()
        },
    );
    Level::from_grid(&Vec::from_iter(cells), width, &def)
        .unwrap()
        .into()
}

fn navmesh(origin: Vec3) -> Arc<Level> {
    let mut soups: [Soup; 2] = Soup::from_map(MANOR).into();
    (soups.iter_mut().flat_map(|it| &mut it.vertices)).for_each(|vertex| *vertex += origin);
    soups[0].level(&soups[1], 1.0)
}

impl House {
    fn new(level: Arc<Level>) -> Result<Self> {
        let mut world = World::new(level, &WorldDef::default())?;
        world.record(60.0)?;
        Ok(Self {
            squads: [
                world.add_squad(&SquadDef::default())?,
                world.add_squad(&SquadDef::preset(Preset::Hard))?,
            ],
            pathfinder: Pathfinder::new(world.level()),
            world,
            random: Rng::with_seed(1),
            guards: Vec::new(),
            targets: Vec::new(),
            doors: Vec::new(),
            household: Household::default(),
            frames: 0,
        })
    }

    fn now(&self) -> f64 {
        self.frames as f64 * f64::from(FRAME)
    }

    fn anywhere(&mut self) -> Vec3 {
        *self.random.choice(self.world.level().positions()).unwrap()
    }

    /// The first two guards stay for good, since a fault may take hours to show.
    fn change_guards(&mut self) -> Result<()> {
        if self.guards.len() > self.random.usize(6..=12) {
            let leaver = self.guards.remove(self.random.usize(2..self.guards.len()));
            return self.world.remove_guard(leaver.actor.id);
        }
        let (squad, place) = (self.squads[self.random.usize(..2)], self.anywhere());
        let mut def = GuardDef::default();
        match self.random.u8(..6) {
            _ if self.guards.len() < 2 => {}
            0 => def.role = Role::Civilian,
            1 => def.keep_range = 8.0,
            2 => (def.keys, def.sees_through) = (1, 1),
            _ => {}
        }
        let actor = Actor::add(&mut self.world, squad, place, &def);
        let other = std::iter::repeat_with(|| self.anywhere()).find(|it| it.distance(place) > 10.0);
        let stops = [place, other.unwrap()].map(|position| Stop {
            position,
            facing: Vec3::X,
            wait: 2.0,
        });
        let routine = match self.guards.len() {
            index @ 0..2 => index,
            _ => self.random.usize(..3),
        };
        match routine {
            0 => self.world.set_guard_patrol(actor.id, &[])?,
            1 => self.world.set_guard_patrol(actor.id, &stops)?,
            _ => {}
        }
        self.guards.push(Guard {
            actor,
            anchor: (place, self.now()),
        });
        Ok(())
    }

    /// The newest door is the only one that may be locked.
    fn change_doors(&mut self) -> Result<()> {
        if self.doors.len() > self.random.usize(4..12) {
            self.world.remove_fixture(self.doors.remove(0))?;
        }
        (self.doors.iter()).try_for_each(|&door| self.world.set_door(door, DoorState::Closed))?;
        let size = [Vec3::new(0.2, 2.0, 5.0), Vec3::new(5.0, 2.0, 0.2)][self.random.usize(..2)];
        let volume = Volume::new(self.anywhere() + Vec3::new(0.5, 1.0, 0.5), size);
        let door = self.world.add_door(&volume, DoorState::Locked)?;
        self.doors.push(door);
        self.world.set_door_keys(door, 1)?;
        self.world.set_fixture_watched(door, self.random.bool())
    }

    fn change_household(&mut self) -> Result<()> {
        if self.random.u8(..4) == 0 {
            let victim = self.random.choice(&self.guards).unwrap();
            return self.world.stun(victim.actor.id, 40.0);
        }
        let place = self.anywhere();
        (self.household).change(&mut self.world, &mut self.random, place)
    }

    fn change_targets(&mut self) -> Result<()> {
        let position = self.anywhere();
        if self.targets.len() >= self.random.usize(..4) {
            return self
                .world
                .make_noise(position, 20.0, NoiseKind::Distraction, 0);
        }
        self.targets.push(Target {
            id: self.world.add_target(&TargetDef {
                disguise: u32::from(self.random.u8(..8) == 0),
                ..TargetDef::default()
            })?,
            position,
            path: Vec::new(),
            speed: [1.0, 2.0, 4.0][self.random.usize(..3)],
            came_at: self.now(),
        });
        Ok(())
    }

    fn move_targets(&mut self) -> Result<()> {
        let level = self.world.level().clone();
        for target in &mut self.targets {
            if target.path.is_empty() {
                let (goal, here) = (
                    self.random.u32(..level.node_count() as u32),
                    level.nearest_node(target.position)?,
                );
                target.path = self.pathfinder.find(&level, goal, here)?.unwrap().nodes;
            }
            let next = level.positions()[*target.path.last().unwrap() as usize];
            target.position = target.position.move_towards(next, target.speed * FRAME);
            target.path.pop_if(|_| target.position == next);
            let stance = if target.speed > 1.0 {
                Stance::Standing
            } else {
                Stance::Crouching
            };
            self.world
                .set_target_pose(target.id, target.position, stance)?;
        }
        Ok(())
    }

    fn frame(&mut self, tally: &mut Tally) -> Result<()> {
        match self.frames % 1200 {
            0 | 600 => self.change_guards()?,
            200 => self.change_doors()?,
            400 | 1000 => self.change_targets()?,
            800 => self.change_household()?,
            _ => {}
        }
        tally.changes += u32::from(self.frames.is_multiple_of(200));
        self.move_targets()?;
        self.world.step(FRAME)?;
        self.frames += 1;
        let now = self.now();
        for Guard { actor, anchor } in &mut self.guards {
            let order = self.world.order(actor.id)?;
            oblige(&mut self.world, &order);
            tally.chores += u32::from(order.chore != Chore::None);
            actor.obey(&order, FRAME);
            self.world
                .set_guard_pose(actor.id, actor.position, actor.facing)?;
            let is_holding =
                order.activity == Activity::Search && self.household.has_exit_at(actor.position);
            if matches!(order.activity, Activity::Idle | Activity::Stunned)
                || is_holding
                || actor.position.distance(anchor.0) > 2.0
            {
                *anchor = (actor.position, now);
            }
            tally.longest_standstill = tally.longest_standstill.max(now - anchor.1);
            assert!(
                now - anchor.1 < LONGEST_STANDSTILL,
                "stuck at {now:.0} s: {} {order:?}",
                actor.position
            );
        }
        let events = self.world.events().to_vec();
        let is_caught = |target: &mut Target| {
            (events.iter())
                .any(|event| event.kind == EventKind::Caught && event.target == target.id)
        };
        for target in self.targets.extract_if(.., is_caught) {
            let life = now - target.came_at;
            tally.lives += DVec3::new(1.0, life, life * life);
            self.world.remove_target(target.id)?;
        }
        Ok(())
    }

    fn play(&mut self, hours: f64) -> Result<Tally> {
        let mut tally = Tally::default();
        for _ in 0..(hours * 3600.0 * 60.0) as u64 {
            self.frame(&mut tally)?;
            tally.most_bytes = tally.most_bytes.max(IN_USE.get());
        }
        for squad in self.squads {
            let total: f32 = self.world.belief(squad, TargetId::NONE)?.iter().sum();
            assert!((total - 1.0).abs() < 1e-4);
        }
        Ok(tally)
    }

    /// Empties the house. Then a guard notices a target who stands in its view and vanishes, and
    /// gives up. Gives what it did, and in which frame.
    fn probe(mut self, origin: Vec3) -> Result<Vec<(EventKind, i32)>> {
        let world = &mut self.world;
        self.squads
            .iter()
            .try_for_each(|&it| world.remove_squad(it))?;
        self.targets
            .iter()
            .try_for_each(|it| world.remove_target(it.id))?;
        self.doors
            .iter()
            .try_for_each(|&it| world.remove_fixture(it))?;
        self.household.clear(world)?;
        let (squad, target) = (
            world.add_squad(&SquadDef::default())?,
            world.add_target(&TargetDef::default())?,
        );
        let mut actor = Actor::add(
            world,
            squad,
            origin + point(30.5, 9.5),
            &GuardDef::default(),
        );
        let mut told = Vec::new();
        for frame in 0..1200 {
            let stance = if frame < 70 {
                Stance::Standing
            } else {
                Stance::Hidden
            };
            world.set_target_pose(target, origin + point(42.5, 9.5), stance)?;
            world.step(FRAME)?;
            actor.obey(&world.order(actor.id)?, FRAME);
            world.set_guard_pose(actor.id, actor.position, actor.facing)?;
            let kinds = world.events().iter().map(|event| (event.kind, frame));
            // These depend on where the guard happens to search, and on which tick is its squad's turn.
            told.extend(kinds.filter(|it| {
                !matches!(
                    it.0,
                    EventKind::Baffled | EventKind::Cue | EventKind::PhaseChanged
                )
            }));
        }
        Ok(told)
    }
}

#[test]
fn hours_of_play_on_a_grid_bring_no_growth_or_drift() -> Result<()> {
    soak(grid)
}

#[test]
fn hours_of_play_on_a_navmesh_bring_no_growth_or_drift() -> Result<()> {
    soak(navmesh)
}

/// There must be no growth, no drift and no stuck guard, and the same again 10 km from the origin.
fn soak(manor: fn(Vec3) -> Arc<Level>) -> Result<()> {
    let hours: f64 = std::env::var("HUNCH_HOURS").map_or(2.0, |hours| hours.parse().unwrap());
    let fresh = House::new(manor(Vec3::ZERO))?.probe(Vec3::ZERO)?;
    assert!(fresh.iter().any(|told| told.0 == EventKind::GaveUp));
    let mut wholes = Vec::new();
    // A navmesh is cut by the same lattice at both.
    for origin in [Vec3::new(0.3, 0.0, -0.3), Vec3::new(7071.3, 100.0, -7071.3)] {
        let (before, mut house) = (IN_USE.get(), House::new(manor(origin))?);
        println!(
            "From {origin}:\n  hours  most KB  changes  caught  after (s)  longest standstill (s)"
        );
        let mut parts = Vec::with_capacity(PARTS as usize);
        for _ in 0..PARTS {
            let part = house.play(hours / f64::from(PARTS))?;
            let ((life, error), kilobytes) = (part.life(), (part.most_bytes - before) / 1000);
            let (hours, caught) = (house.now() / 3600.0, part.lives.x);
            println!(
                "{hours:7.1} {kilobytes:8} {:8} {caught:7} {life:6.1} ± {error:.1} {:7.1}",
                part.changes, part.longest_standstill
            );
            parts.push((part, kilobytes));
        }
        // A squad keeps the memory of as many hunts as it has ever had at once.
        let [early, middle, late] = [1, PARTS / 2, PARTS - 1].map(|part| &parts[part as usize]);
        assert!(late.1 < middle.1 * 11 / 10 && late.0.is_like(&early.0));
        assert!(late.0.chores > 0);
        let lives = parts.iter().map(|part| part.0.lives).sum();
        wholes.push(Tally {
            lives,
            ..Tally::default()
        });

        let worn = house.probe(origin)?;
        let is_same =
            |(a, b): (&(EventKind, i32), &(EventKind, i32))| a.0 == b.0 && (a.1 - b.1).abs() <= 1;
        assert!(
            worn.len() == fresh.len() && worn.iter().zip(&fresh).all(is_same),
            "{worn:?}\n{fresh:?}"
        );
    }
    println!(
        "Caught after {:.1?} s near, and {:.1?} s far.",
        wholes[0].life(),
        wholes[1].life()
    );
    assert!(wholes[0].is_like(&wholes[1]));
    Ok(())
}
