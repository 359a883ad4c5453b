//! A world as a whole: the same calls give the same bits, and bad ones change nothing.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

fn manor() -> Arc<Level> {
    Sketch::new(include_str!("../../levels/manor.txt")).level
}

fn hunt(level: &Arc<Level>) -> Game {
    let mut game = Game::new(
        level,
        &[point(30.5, 9.5), point(11.5, 30.5), point(60.5, 20.5)],
    );
    game.sight(point(36.5, 11.5), Vec3::Z * 4.0);
    game
}

/// FNV-1a over all that the world gives out.
fn fingerprint(game: &Game) -> u64 {
    let text = format!(
        "{:?}{:?}",
        game.belief(),
        (0..game.actors.len())
            .map(|guard| game.order(guard))
            .collect::<Vec<_>>()
    );
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

fn scripted_hunt(level: &Arc<Level>) -> u64 {
    let mut game = hunt(level);
    game.play(10.0);
    game.world
        .report_heard(game.squad, point(5.5, 35.5), 4.0, 0.5)
        .unwrap();
    game.play(10.0);
    fingerprint(&game)
}

/// A change of behaviour changes this number. A change of CPU or platform must not.
#[test]
fn a_scripted_hunt_gives_the_same_bits_everywhere() {
    assert_eq!(scripted_hunt(&manor()), 0xc7ca_1952_440a_83f0);
}

#[test]
fn worlds_on_two_threads_share_a_level_and_nothing_else() {
    let level = manor();
    let hashes = std::thread::scope(|scope| {
        [(); 2]
            .map(|()| scope.spawn(|| scripted_hunt(&level)))
            .map(|thread| thread.join().unwrap())
    });
    assert_eq!(hashes, [scripted_hunt(&level); 2]);
}

#[test]
fn the_frame_rate_does_not_change_the_result() {
    let level = manor();
    let after_three_seconds = |frames: u32| {
        let mut game = hunt(&level);
        (0..frames).for_each(|_| game.world.step(3.0 / frames as f32).unwrap());
        fingerprint(&game)
    };
    assert_eq!(
        [6, 45, 90, 432, 720].map(after_three_seconds),
        [after_three_seconds(180); 5]
    );
}

#[test]
fn a_pause_changes_nothing_whether_it_is_many_steps_of_zero_or_one_long_step() {
    let level = manor();
    let after = |pause: fn(&mut World)| {
        let mut game = hunt(&level);
        game.play(2.0);
        pause(&mut game.world);
        game.play(20.0);
        game.world.state_hash()
    };
    let unpaused = after(|world| world.step(FRAME).unwrap());
    assert_eq!(after(|world| world.step(600.0).unwrap()), unpaused);
    assert_eq!(after(|world| world.step(f32::MAX).unwrap()), unpaused);
    let ten_minutes_of_zero = |world: &mut World| {
        world.step(FRAME).unwrap();
        (0..36_000).for_each(|_| world.step(0.0).unwrap());
    };
    assert_eq!(after(ten_minutes_of_zero), unpaused);
}

#[test]
fn a_hitch_does_not_make_a_guard_think_that_it_is_stuck() {
    let mut game = Game::new(&manor(), &[point(30.5, 9.5)]);
    let post = point(60.5, 20.5);
    (game.world.set_guard_post(game.actors[0].id, post, Vec3::X)).unwrap();
    for _ in 0..5 {
        game.play(0.55);
        game.world.step(FRAME).unwrap();
        game.world.step(MAX_STEP).unwrap();
        assert_eq!(game.order(0).goal, post);
    }
}

#[test]
fn a_refused_call_names_the_argument_and_changes_nothing() {
    let level = manor();
    let (mut game, mut twin) = (hunt(&level), hunt(&level));
    let [stale, _] = [&mut game, &mut twin].map(|game| {
        game.play(1.0);
        let stale = game
            .world
            .add_guard(game.squad, Vec3::ZERO, Vec3::X, &GuardDef::default())
            .unwrap();
        game.world.remove_guard(stale).unwrap();
        game.actors.push(Actor::add(
            &mut game.world,
            game.squad,
            point(2.5, 2.5),
            &GuardDef::default(),
        ));
        stale
    });
    let (squad, target, guard, world) =
        (game.squad, game.target, game.actors[0].id, &mut game.world);
    let every_node: Vec<u32> = (0..=level.node_count() as u32).collect();
    for (result, argument) in [
        (world.step(f32::NAN), "seconds"),
        (world.step(-1.0), "seconds"),
        (world.step(f32::INFINITY), "seconds"),
        (world.set_guard_pose(stale, Vec3::ZERO, Vec3::X), "guard"),
        (
            world.set_guard_pose(GuardId::from(u64::from(squad)), Vec3::ZERO, Vec3::X),
            "guard",
        ),
        (
            world.set_guard_pose(
                GuardId::from(u64::from(guard) ^ 1 << 16),
                Vec3::ZERO,
                Vec3::X,
            ),
            "guard",
        ),
        (world.set_guard_pose(guard, Vec3::ZERO, Vec3::NAN), "facing"),
        (
            world.report_sighting(squad, TargetId::from(0), Vec3::ZERO, Vec3::ZERO),
            "target",
        ),
        (
            world.report_sighting(squad, target, Vec3::ZERO, Vec3::INFINITY),
            "velocity",
        ),
        (
            world.report_empty(squad, &every_node, 1.0),
            &format!("nodes[{}]", level.node_count()),
        ),
        (world.report_empty(squad, &[0], 1.5), "chance"),
        (world.report_heard(squad, Vec3::ZERO, -1.0, 0.5), "radius"),
        (world.report_unreachable(stale), "guard"),
        (
            world.set_squad_def(
                squad,
                &SquadDef {
                    cunning: f32::NAN,
                    ..SquadDef::default()
                },
            ),
            "def.cunning",
        ),
        (
            world.read_belief(squad, TargetId::NONE, &mut [0.0; 3]),
            "out",
        ),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.starts_with(&format!("{argument}: ")), "{message}");
    }
    game.play(1.0);
    twin.play(1.0);
    assert_eq!(fingerprint(&game), fingerprint(&twin));
}

#[test]
fn anyone_can_leave_at_any_point_of_a_hunt() {
    let level = manor();
    for frames in 0..30 {
        for leaver in 0..4 {
            let mut game = hunt(&level);
            (0..frames).for_each(|_| game.frame());
            match leaver {
                0 => game
                    .world
                    .remove_guard(game.actors.remove(frames % 3).id)
                    .unwrap(),
                1 => game.world.remove_target(game.target).unwrap(),
                2 => game.world.call_off(game.squad).unwrap(),
                _ => {
                    game.world.remove_squad(game.squad).unwrap();
                    assert!(
                        game.actors
                            .drain(..)
                            .all(|actor| game.world.order(actor.id).is_err())
                    );
                }
            }
            game.play(0.6);
            assert!(
                (0..game.actors.len())
                    .all(|guard| (game.order(guard).awareness == Awareness::Unaware)
                        == (leaver != 0))
            );
        }
    }
}

/// `tests/c/hunt.c` is the same script, and every other language has one.
#[test]
fn the_hunt_that_every_language_plays_gives_the_pinned_hash() -> Result<()> {
    let is_wall = |x, z| x % 8 == 7 && z % 6 != 2 || z % 6 == 5 && x % 8 != 3;
    let cells: Vec<u8> = (0..32 * 18)
        .map(|cell| u8::from(!is_wall(cell % 32, cell / 32)))
        .collect();
    let level = Level::from_grid(&cells, 32, &LevelDef::default())?;
    let mut world = World::new(level.into(), &WorldDef::default())?;
    let squad = world.add_squad(&SquadDef::default())?;
    let mut guards = Vec::new();
    for post in [point(1.5, 2.5), point(19.5, 14.5), point(27.5, 8.5)] {
        guards.push(world.add_guard(squad, post, Vec3::X, &GuardDef::default())?);
    }
    let target = world.add_target(&TargetDef::default())?;
    let doorway = Volume::new(Vec3::new(15.5, 1.0, 2.5), Vec3::new(0.25, 2.0, 1.0));
    let door = world.add_door(&doorway, DoorState::Open)?;
    world.add_light(
        &Volume::new(Vec3::new(27.5, 1.0, 2.5), Vec3::splat(5.0)),
        0.25,
    )?;
    world.add_hiding_spot(point(9.5, 0.5))?;

    for frame in 0..768 {
        world.set_target_pose(
            target,
            point(5.5 + frame.min(384) as f32 / 16.0, 2.5),
            Stance::Standing,
        )?;
        match frame {
            192 => world.set_door(door, DoorState::Locked)?,
            448 => world.make_noise(point(19.5, 8.5), 30.0, NoiseKind::Distraction, 7)?,
            _ => {}
        }
        world.step(1.0 / 64.0)?;
        for &guard in guards.iter().filter(|_| frame % 96 == 95) {
            let order = world.order(guard)?;
            world.set_guard_pose(guard, order.next, order.look_at - order.next)?;
        }
    }
    assert!(world.order(guards[0])?.awareness > Awareness::Unaware);
    let hash = format!("{:016x}\n", world.state_hash());
    if std::env::var_os("HUNCH_PIN").is_some() {
        std::fs::write("tests/hunt.hash", &hash).unwrap();
    }
    let pinned = std::fs::read_to_string("tests/hunt.hash").unwrap();
    assert_eq!(
        hash, pinned,
        "if this change is meant, run `cargo xtask pin`"
    );
    Ok(())
}
