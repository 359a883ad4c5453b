//! Writes samples of the present formats for saves and recordings to `tests/fixtures/format-N`.
//! Run it once for each new version of a format: `cargo run --example make_samples`.
//!
//! It plays seeded random games, and keeps each save that holds an enum variant which no earlier
//! one does. The recording holds every call.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use hunch::*;

mod cbor;

const WIDTH: usize = 14;
const DEPTH: usize = 5;
const FRAME: f32 = 0.1;

fn point(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

fn cube(x: f32, z: f32) -> Volume {
    Volume::new(Vec3::new(x, 1.0, z), Vec3::new(1.0, 2.0, 1.0))
}

fn anywhere(random: &mut Rng) -> Vec3 {
    point(random.f32() * WIDTH as f32, random.f32() * DEPTH as f32)
}

/// Two rooms, with a doorway between them.
fn level() -> Result<Arc<Level>> {
    let is_floor = |cell| cell % WIDTH != 6 || cell / WIDTH == 2;
    let cells = Vec::from_iter((0..WIDTH * DEPTH).map(|cell| u8::from(is_floor(cell))));
    Ok(Level::from_grid(&cells, WIDTH, &LevelDef::default())?.into())
}

struct Game {
    world: World,
    squad: SquadId,
    guards: Vec<(GuardId, Vec3)>,
    target: TargetId,
    watched: [FixtureId; 3],
}

impl Game {
    /// Fills a world with a fixture of every kind and a guard on every routine.
    fn new(mut world: World) -> Result<Self> {
        world.add_door(&cube(6.5, 2.5), DoorState::Open)?;
        world.add_door(&cube(0.5, 4.5), DoorState::Closed)?;
        world.add_door(&cube(13.5, 0.5), DoorState::Locked)?;
        world.add_blocker(&cube(3.5, 2.5))?;
        world.add_light(&cube(10.5, 0.5), 0.25)?;
        world.add_area(&cube(13.5, 4.5), AreaKind::Safe)?;
        world.add_area(&cube(9.5, 4.5), AreaKind::Trespass)?;
        let bounds = Volume::new(Vec3::new(6.0, 1.0, 2.5), Vec3::splat(12.0));
        let bounds = world.add_area(&bounds, AreaKind::Bounds)?;
        world.add_hiding_spot(point(7.5, 0.5))?;
        world.add_evidence(point(7.5, 4.5), 7)?;
        for kind in [
            MarkerKind::Room,
            MarkerKind::Opening,
            MarkerKind::Exit,
            MarkerKind::Prize,
            MarkerKind::Alarm,
        ] {
            world.add_marker(point(12.5, 2.5), kind, "hall")?;
        }
        let squad = world.add_squad(&SquadDef::preset(Preset::Hard))?;
        let quiet = GuardDef {
            shout_range: 3.0,
            ..GuardDef::default()
        };
        let mut guards = Vec::new();
        for post in [point(5.5, 0.5), point(1.5, 1.5), point(2.5, 4.5)] {
            guards.push((world.add_guard(squad, post, Vec3::NEG_X, &quiet)?, post));
        }
        let stops = [point(1.5, 0.5), point(4.5, 4.5)].map(|position| Stop {
            position,
            facing: Vec3::Z,
            wait: 1.0,
        });
        world.set_guard_patrol(guards[1].0, &stops)?;
        world.set_guard_patrol(guards[2].0, &[])?;
        world.set_guard_bounds(guards[0].0, bounds)?;
        let torch = world.add_lamp(Vec3::ONE, Vec3::X, &LampDef::default())?;
        world.set_lamp_carrier(torch, guards[1].0)?;
        world.add_screen(&cube(11.5, 4.5), &ScreenDef::default())?;
        let watched = [
            world.add_door(&cube(4.5, 2.5), DoorState::Closed)?,
            world.add_lamp(Vec3::new(2.5, 2.0, 2.5), Vec3::ZERO, &LampDef::default())?,
            world.add_marker(point(3.5, 3.5), MarkerKind::Prize, "")?,
        ];
        world.set_door_keys(watched[0], 5)?;
        (watched.iter()).try_for_each(|&fixture| world.set_fixture_watched(fixture, true))?;
        let target = world.add_target(&TargetDef::default())?;
        world.set_name(target, "thief")?;
        Ok(Self {
            world,
            squad,
            guards,
            target,
            watched,
        })
    }

    /// Steps, moves the guards, and now and then does something for them to react to.
    fn frame(&mut self, random: &mut Rng) -> Result<()> {
        let (world, squad, target) = (&mut self.world, self.squad, self.target);
        world.step(FRAME)?;
        for (guard, position) in &mut self.guards {
            let order = world.order(*guard)?;
            if order.door != FixtureId::NONE {
                world.set_door(order.door, DoorState::Open)?;
            }
            *position = position.move_towards(order.next, order.speed * FRAME);
            world.set_guard_pose(*guard, *position, order.look_at - *position)?;
        }
        let (place, guard) = (anywhere(random), self.guards[random.usize(..3)].0);
        let stances = [Stance::Standing, Stance::Crouching, Stance::Hidden];
        let noises = [
            NoiseKind::Footstep,
            NoiseKind::Distraction,
            NoiseKind::Violence,
            NoiseKind::Shout,
        ];
        match random.u32(..400) {
            0..4 => world.set_target_pose(target, place, stances[random.usize(..3)]),
            4..10 => world.set_target_pose(target, point(13.5, 4.5), Stance::Crouching),
            10..12 => world.make_noise(place, 9.0, noises[random.usize(..4)], 3),
            12 => world.raise_alarm(squad, place),
            13 => world.set_awareness(guard, target, Awareness::Alert, place),
            14 => world.stun(guard, 2.5),
            31 => world.set_fixture_enabled(self.watched[random.usize(..3)], random.bool()),
            32 => {
                let civilian = GuardDef {
                    role: Role::Civilian,
                    ..GuardDef::default()
                };
                world.set_guard_def(self.guards[2].0, &civilian)
            }
            15 => world.send_guard(guard, place, true),
            16 => world.drive_guard(guard),
            17..30 => world.release_guard(guard),
            30 => {
                let armed = GuardDef {
                    keep_range: 4.0,
                    ..GuardDef::default()
                };
                world.set_guard_def(self.guards[2].0, &armed)
            }
            _ => Ok(()),
        }
    }

    /// Makes each call that neither `new` nor `frame` is sure to make.
    fn other_calls(&mut self) -> Result<()> {
        let (world, squad, target) = (&mut self.world, self.squad, self.target);
        let (guard, place) = (self.guards[0].0, point(9.5, 2.5));
        world.set_def(&WorldDef {
            max_rays: 2,
            ..WorldDef::default()
        })?;
        world.set_level(level()?)?;
        world.restore(&world.save())?;
        world.set_squad_def(squad, &SquadDef::default())?;
        world.set_guard_def(guard, &GuardDef::preset(Preset::Easy))?;
        let disguised = TargetDef {
            suspicion: 0.5,
            ..TargetDef::default()
        };
        world.set_target_def(target, &disguised)?;
        world.set_target_pose(target, point(4.5, 0.5), Stance::Standing)?;
        world.make_noise(place, 15.0, NoiseKind::Violence, 1)?;
        let door = world.add_door(&cube(11.5, 2.5), DoorState::Open)?;
        world.set_door(door, DoorState::Locked)?;
        let light = world.add_light(&cube(2.5, 2.5), 1.0)?;
        world.set_light(light, 0.5)?;
        world.set_fixture_enabled(light, false)?;
        world.move_fixture(light, &cube(4.5, 2.5))?;
        world.remove_fixture(door)?;
        let lamp = world.add_lamp(Vec3::ONE, Vec3::X, &LampDef::default())?;
        let dim = LampDef {
            brightness: 0.3,
            ..LampDef::default()
        };
        world.set_lamp_def(lamp, &dim)?;
        world.set_lamp_pose(lamp, place + Vec3::Y, Vec3::Z)?;
        let smoke = world.add_screen(&cube(8.5, 0.5), &ScreenDef::default())?;
        let thin = ScreenDef {
            opacity: 0.125,
            ..ScreenDef::default()
        };
        world.set_screen_def(smoke, &thin)?;
        world.step(FRAME)?;
        let mut rays = [Ray::default(); 2];
        world.take_rays(&mut rays);
        world.answer_rays(&rays.map(|Ray { ticket, .. }| Answer { ticket, blocked: 0 }));
        world.set_guard_post(guard, place, Vec3::Z)?;
        world.raise_alarm(squad, place)?;
        world.call_off(squad)?;
        world.set_awareness(guard, target, Awareness::Suspicious, place)?;
        world.stun(guard, 0.5)?;
        world.take_over(self.guards[1].0, true)?;
        world.send_guard(guard, place, false)?;
        world.drive_guard(guard)?;
        world.release_guard(guard)?;
        world.forget_habits(squad, target)?;
        let marker = world.add_marker(place, MarkerKind::Room, "")?;
        world.set_marker_name(marker, "study")?;
        world.report_unreachable(guard)?;
        world.report_sighting(squad, target, place, Vec3::X)?;
        world.report_heard(squad, place, 2.0, 0.5)?;
        world.report_empty(squad, &[0, 1], 1.0)?;
        world.report_view_empty(guard, 0.5)?;
        let spare_squad = world.add_squad(&SquadDef::default())?;
        let spare_guard = world.add_guard(spare_squad, place, Vec3::X, &GuardDef::default())?;
        let spare_target = world.add_target(&TargetDef::default())?;
        world.remove_guard(spare_guard)?;
        world.remove_squad(spare_squad)?;
        world.remove_target(spare_target)
    }
}

/// Few saves, which between them hold every variant that the games reached.
fn saves() -> Result<Vec<Vec<u8>>> {
    let (mut candidates, mut known) = (Vec::new(), BTreeSet::new());
    for seed in 0..12 {
        let def = WorldDef {
            motion: [Motion::Flight, Motion::EqualSplit][usize::from(seed % 4 == 3)],
            max_rays: u32::from(seed % 6 == 5),
            ..WorldDef::default()
        };
        let mut game = Game::new(World::new(level()?, &def)?)?;
        let mut random = Rng::with_seed(seed);
        for _ in 0..1500 {
            game.frame(&mut random)?;
            let save = game.world.save();
            let variants = cbor::variants(&cbor::first_item(&save));
            if known.insert(variants.clone()) {
                candidates.push((variants, save));
            }
        }
    }
    let (mut saves, mut held) = (Vec::new(), BTreeSet::new());
    while let Some((variants, save)) = (candidates.iter())
        .max_by_key(|(variants, _)| variants.difference(&held).count())
        .filter(|(variants, _)| !variants.is_subset(&held))
    {
        held.extend(variants.iter().cloned());
        saves.push(save.clone());
    }
    println!("The saves hold {held:?}.");
    Ok(saves)
}

fn recording() -> Result<Vec<u8>> {
    let mut world = World::new(level()?, &WorldDef::default())?;
    world.record(FOREVER)?;
    let (mut game, mut random) = (Game::new(world)?, Rng::with_seed(1));
    (0..40).try_for_each(|_| game.frame(&mut random))?;
    game.other_calls()?;
    (0..40).try_for_each(|_| game.frame(&mut random))?;
    game.world.save_recording()
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let saves = saves()?;
    let folder = format!("tests/fixtures/format-{}", saves[0][8]);
    // Samples never change, so this fails if the folder exists.
    std::fs::create_dir(&folder)?;
    std::fs::write(format!("{folder}/rooms.hunchlevel"), level()?.to_bytes())?;
    std::fs::write(format!("{folder}/calls.hunchrecording"), recording()?)?;
    for (index, save) in saves.iter().enumerate() {
        std::fs::write(format!("{folder}/{index}.hunchsave"), save)?;
    }
    Ok(())
}
