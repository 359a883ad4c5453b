//! A game may send everything in every frame, name what it adds, and begin before its level is baked.

use hunch::*;

use crate::common::*;
use crate::doors::ROOMS;

fn stop(position: Vec3) -> Stop {
    Stop {
        position,
        facing: Vec3::X,
        wait: 0.5,
    }
}

/// Plays with a guard on each routine. With `resends`, all its settings go again in each frame, with
/// the rounding that an engine adds.
fn play_with_routines(resends: bool) -> Result<Game> {
    let posts = [point(30.5, 9.5), point(11.5, 30.5), point(60.5, 20.5)];
    let mut game = Game::sensing(&Sketch::new(MANOR).level, &posts, Vec3::X);
    game.world.record(FOREVER)?;
    let crate_box = Volume::new(Vec3::new(33.5, 1.0, 9.5), Vec3::new(1.0, 2.0, 1.0));
    let (blocker, light) = (
        game.world.add_blocker(&crate_box)?,
        game.world.add_light(&crate_box, 0.5)?,
    );
    let [walker, sentry, rover] = [0, 1, 2].map(|index| game.actors[index].id);
    for frame in 0..600 {
        let (world, jitter) = (&mut game.world, Vec3::X * 0.001 * (frame % 3) as f32);
        if frame == 0 || resends {
            world.set_def(&WorldDef {
                size: frame,
                ..WorldDef::default()
            })?;
            world.set_squad_def(game.squad, &SquadDef::default())?;
            world.set_guard_def(walker, &GuardDef::default())?;
            world.set_target_def(game.target, &TargetDef::default())?;
            world.set_guard_patrol(walker, &[posts[0] + jitter, point(36.5, 11.5)].map(stop))?;
            world.set_guard_post(sentry, posts[0] + jitter, Vec3::Z)?;
            world.set_guard_patrol(rover, &[])?;
            world.set_guard_bounds(rover, FixtureId::NONE)?;
            world.take_over(rover, false)?;
            world.move_fixture(
                blocker,
                &Volume {
                    centre: crate_box.centre + jitter,
                    ..crate_box
                },
            )?;
            world.set_light(light, 0.5)?;
            world.set_fixture_enabled(light, true)?;
            world.set_name(walker, "walker")?;
        }
        game.frame();
    }
    Ok(game)
}

#[test]
fn sending_the_same_again_changes_neither_play_nor_the_recording() -> Result<()> {
    let (once, always) = (play_with_routines(false)?, play_with_routines(true)?);
    assert!(once.actors[1].position.distance(point(11.5, 30.5)) > 5.0);
    assert!(once.world.save_recording()? == always.world.save_recording()?);
    Ok(())
}

#[test]
fn driving_or_releasing_a_guard_again_is_not_recorded() -> Result<()> {
    let play = |repeats: usize| {
        let mut game = Game::new(&Sketch::new("....").level, &[point(0.5, 0.5)]);
        let (world, guard) = (&mut game.world, game.actors[0].id);
        world.record(FOREVER)?;
        for command in [World::drive_guard, World::release_guard] {
            (0..repeats).try_for_each(|_| command(world, guard))?;
            world.step(0.1)?;
        }
        world.save_recording()
    };
    assert!(play(1)? == play(3)? && play(1)?.len() > play(0)?.len());
    Ok(())
}

#[test]
fn sending_the_same_settings_after_loading_keeps_every_plan() -> Result<()> {
    let level = Sketch::new(MANOR).level;
    // A program with an older header has smaller defs.
    let def = WorldDef {
        size: 8,
        ..WorldDef::default()
    };
    let mut game = Game::with(&level, &def, &[point(30.5, 9.5)]);
    game.sight(point(36.5, 11.5), Vec3::Z);
    game.play(1.0);
    let mut loaded = World::new(level, &WorldDef::default())?;
    loaded.restore(&game.world.save())?;
    loaded.set_def(&WorldDef::default())?;
    assert!(loaded.order(game.actors[0].id)?.speed > 0.0);
    assert_eq!(loaded.state_hash(), game.world.state_hash());
    Ok(())
}

#[test]
fn a_fixture_that_creeps_does_move() -> Result<()> {
    let mut world = Game::new(&Sketch::new("......").level, &[]).world;
    let shadow = |x| Volume::new(Vec3::new(x, 1.0, 0.5), Vec3::new(1.0, 2.0, 1.0));
    let light = world.add_light(&shadow(0.5), 0.0)?;
    (0..3000).try_for_each(|step| world.move_fixture(light, &shadow(0.5 + 0.001 * step as f32)))?;
    assert_eq!(
        [0.5, 3.5].map(|x| world.light_at(point(x, 0.5))),
        [Ok(1.0), Ok(0.0)]
    );
    Ok(())
}

#[test]
fn names_are_unique_are_saved_and_go_with_what_they_name() -> Result<()> {
    let mut game = Game::new(&Sketch::new("....").level, &[point(0.5, 0.5)]);
    let (world, guard) = (&mut game.world, game.actors[0].id);
    world.set_name(guard, "Zoë")?;
    world.set_name(game.squad, "watch")?;
    world.set_name(0_u64, "chapter one")?;
    let refusal = |result: Result<()>| result.unwrap_err().to_string();
    assert!(refusal(world.set_name(game.target, "Zoë")).contains("already the name"));
    assert!(refusal(world.set_name(game.target, &"x".repeat(MAX_NAME + 1))).starts_with("name: "));
    assert!(refusal(world.set_name(7_u64, "nobody")).starts_with("id: "));
    let save = world.save();
    world.remove_squad(game.squad)?;
    assert_eq!((world.find("Zoë"), world.find("watch")), (None, None));
    world.set_name(0_u64, "")?;
    world.restore(&save)?;
    assert_eq!(world.name(0_u64), Ok("chapter one"));
    assert_eq!(
        (world.find("Zoë"), world.name(game.squad)),
        (Some(guard.into()), Ok("watch"))
    );
    Ok(())
}

#[test]
fn what_a_world_is_told_before_its_level_takes_effect_on_that_level() -> Result<()> {
    type Command = fn(&mut World, SquadId, TargetId) -> Result<()>;
    const PLACE: Vec3 = Vec3::new(36.5, 0.0, 11.5);
    let commands: [Command; 4] = [
        |world, squad, _| world.raise_alarm(squad, PLACE),
        |world, squad, _| world.report_heard(squad, PLACE, 9.0, 0.7),
        |world, squad, target| world.report_sighting(squad, target, PLACE, Vec3::Z),
        |world, _, _| world.make_noise(PLACE, 100.0, NoiseKind::Violence, 0),
    ];
    let level = Sketch::new(MANOR).level;
    for command in commands {
        let play = |mut world: World| -> Result<_> {
            world.record(10.0)?;
            let (squad, target) = (
                world.add_squad(&SquadDef::default())?,
                world.add_target(&TargetDef::default())?,
            );
            let guard = world.add_guard(squad, point(30.5, 9.5), Vec3::X, &GuardDef::default())?;
            world.set_guard_patrol(guard, &[])?;
            command(&mut world, squad, target)?;
            if !world.has_level() {
                world.step(3.0)?;
                world.restore(&world.save())?;
                world.set_level(level.clone()).unwrap();
            }
            world.step(0.5)?;
            let recording = world.save_recording()?;
            assert_eq!(
                Replay::new(&recording)?.world().level().node_count(),
                level.node_count()
            );
            Ok((
                world.order(guard)?,
                world.events().to_vec(),
                world.belief(squad, TargetId::NONE)?,
            ))
        };
        let early = play(World::without_level(&WorldDef::default())?)?;
        assert_eq!(early.0.awareness, Awareness::Alert);
        assert!(early == play(World::new(level.clone(), &WorldDef::default())?)?);
    }
    Ok(())
}

#[test]
fn a_world_without_a_level_refuses_a_save_that_had_one() {
    let save = Game::new(&Sketch::new("..").level, &[]).world.save();
    let mut world = World::without_level(&WorldDef::default()).unwrap();
    assert!(
        world
            .restore(&save)
            .unwrap_err()
            .to_string()
            .starts_with("world: has no level yet")
    );
}

#[test]
fn a_world_can_change_its_settings_in_mid_hunt() {
    let sketch = Sketch::new(ROOMS);
    let mut game = Game::new(&sketch.level, &[point(0.5, 8.5)]);
    game.sight(sketch.place('t'), Vec3::ZERO);
    for motion in [Motion::EqualSplit, Motion::Flight, Motion::EqualSplit] {
        game.play(0.5);
        let (before, def) = (
            game.belief(),
            WorldDef {
                motion,
                ..WorldDef::default()
            },
        );
        game.world.set_def(&def).unwrap();
        assert!(
            before
                .iter()
                .zip(game.belief())
                .all(|(a, b)| (a - b).abs() < 1e-5)
        );
        assert_eq!(
            (game.world.def(), game.order(0).awareness),
            (&def, Awareness::Alert)
        );
    }
    let (saved, def) = (
        game.world.save(),
        WorldDef {
            ambient_light: 2.0,
            ..WorldDef::default()
        },
    );
    assert!(game.world.set_def(&def).is_err());
    assert_eq!(game.world.save(), saved);
    game.world.restore(&saved).unwrap();
}
