//! Memory that cannot be had is an error, and leaves the world sound. An allocation that may not be
//! refused aborts these tests.

use std::sync::Arc;

use hunch::*;

use crate::common::*;
use crate::{CAP, IN_USE};

fn within<T>(bytes: isize, work: impl FnOnce() -> T) -> T {
    CAP.set(IN_USE.get() + bytes);
    let result = work();
    CAP.set(isize::MAX);
    result
}

/// Tries `call` with more and more memory until it works. Until then it must change nothing.
#[track_caller]
fn is_refused_then_works<T>(world: &mut World, call: impl Fn(&mut World) -> Result<T>) {
    let (before, mut bytes) = (world.save(), 0);
    while let Err(error) = within(bytes, || call(world)) {
        assert!(
            error == Error::OutOfMemory && world.save() == before,
            "{error}"
        );
        bytes += 50_000 + bytes / 16;
    }
    assert!(bytes > 0);
}

fn open_ground(side: usize, sight_range: f32) -> Arc<Level> {
    let def = LevelDef {
        sight_range,
        ..LevelDef::default()
    };
    (Level::from_grid(&vec![1; side * side], side, &def).unwrap()).into()
}

/// A squad that is hunting one target, and so has no spare hunt.
fn hunting(level: &Arc<Level>) -> Game {
    let mut game = Game::sensing(level, &[point(0.5, 0.5), point(90.5, 90.5)], Vec3::X);
    game.sight(point(5.5, 5.5), Vec3::X);
    game
}

#[test]
fn a_call_that_needs_a_hunt_a_squad_or_a_patrol_is_refused() {
    let (level, far) = (open_ground(100, 8.0), point(95.5, 95.5));
    for call in 0..8 {
        let mut game = hunting(&level);
        let other = game.world.add_target(&TargetDef::default()).unwrap();
        let (squad, guard) = (game.squad, game.actors[1].id);
        game.world.stun(guard, 9.0).unwrap();
        is_refused_then_works(&mut game.world, |world| match call {
            0 => world.add_squad(&SquadDef::default()).map(drop),
            1 => (world.add_guard(squad, far, Vec3::X, &GuardDef::default())).map(drop),
            2 => world.set_guard_patrol(guard, &[]),
            3 => world.raise_alarm(squad, far),
            4 => world.report_heard(squad, far, 2.0, 1.0),
            5 => world.report_sighting(squad, other, far, Vec3::X),
            6 => world.set_awareness(guard, other, Awareness::Alert, far),
            _ => world.stun(guard, 0.0),
        });
        game.play(1.0);
    }
}

#[test]
fn making_loading_or_moving_a_world_is_refused() {
    let navmesh = Soup::default().floor([0.0; 3], [100.0, 0.0, 100.0]);
    let levels: [&dyn Fn() -> _; 2] =
        [&|| open_ground(120, 20.0), &|| navmesh.level(&navmesh, 1.0)];
    for level in levels {
        let mut game = hunting(&level());
        game.patrol_freely(1);
        game.raise_alarm(point(95.5, 95.5));
        for range in [4, 9, 14, 19].map(|range| range as f32) {
            let (mut guard, place) = (GuardDef::default(), point(5.0 * range, 50.0));
            guard.zones.iter_mut().for_each(|zone| zone.range = range);
            (game.world.add_guard(game.squad, place, Vec3::X, &guard)).unwrap();
            let lamp = LampDef {
                range: 3.0 * range,
                ..LampDef::default()
            };
            for _ in 0..10 {
                (game.world.add_lamp(place + Vec3::Y, Vec3::ZERO, &lamp)).unwrap();
            }
        }
        game.play(2.0);
        let (save, world) = (game.world.save(), &mut game.world);
        let (first, second) = (level(), open_ground(150, 5.0));
        is_refused_then_works(world, |_| World::new(first.clone(), &WorldDef::default()));
        is_refused_then_works(world, |world| world.restore(&save));
        is_refused_then_works(world, |world| world.set_level(second.clone()));
        is_refused_then_works(world, |world| world.restore(&save));
        game.play(1.0);
    }
}

#[test]
fn adding_squads_or_guards_ends_in_a_refusal() {
    for megabytes in [3, 5, 8, 13, 21, 34] {
        for adds_guards in [false, true] {
            let Game {
                mut world, squad, ..
            } = Game::new(&Sketch::hall(9, 9).level, &[]);
            let add = |_| match adds_guards {
                true => {
                    (world.add_guard(squad, Vec3::ONE, Vec3::X, &GuardDef::default())).map(drop)
                }
                false => world.add_squad(&SquadDef::default()).map(drop),
            };
            let added = within(megabytes << 20, || (0..MAX_GUARDS).try_for_each(add));
            assert_eq!(added, Err(Error::OutOfMemory));
            if megabytes < 10 {
                let save = world.save();
                is_refused_then_works(&mut world, |world| world.restore(&save));
            }
        }
    }
}

#[test]
fn a_step_that_cannot_start_a_hunt_says_so_and_starts_it_once_it_can() {
    let mut game = hunting(&open_ground(100, 8.0));
    let (world, guard, place) = (&mut game.world, game.actors[1].id, point(92.5, 90.5));
    let other = world.add_target(&TargetDef::default()).unwrap();
    world
        .set_target_pose(other, place, Stance::Standing)
        .unwrap();
    world
        .set_guard_pose(guard, game.actors[1].position, Vec3::X)
        .unwrap();
    world.add_evidence(place, 0).unwrap();
    let (mut shortages, mut has_spotted) = (0, false);
    for _ in 0..120 {
        world
            .make_noise(point(90.5, 80.5), 30.0, NoiseKind::Violence, 0)
            .unwrap();
        let stepped = within(200_000, || world.step(FRAME));
        shortages += usize::from(stepped == Err(Error::OutOfMemory));
        has_spotted |=
            (world.events().iter()).any(|it| (it.kind, it.target) == (EventKind::Spotted, other));
        world.order(guard).unwrap();
    }
    assert!(shortages > 60 && has_spotted, "{shortages}");
    world.restore(&world.save()).unwrap();
    world.step(FRAME).unwrap();
    let node = world.level().nearest_node(place).unwrap();
    assert!(world.belief(game.squad, other).unwrap()[node as usize] > 0.99);
}
