//! Point and spot lights, and guards who carry them.

use std::f32::consts::TAU;
use std::sync::Arc;

use hunch::*;

use crate::common::*;

const BULB: Vec3 = Vec3::new(0.0, 0.9, 0.0);

fn night(ambient_light: f32) -> WorldDef {
    WorldDef {
        ambient_light,
        ..WorldDef::default()
    }
}

fn at_night(level: &Arc<Level>, guards: &[Vec3]) -> Game {
    let mut game = Game::sensing(level, guards, Vec3::X);
    game.world.set_def(&night(0.0)).unwrap();
    game
}

fn torch() -> LampDef {
    LampDef {
        range: 18.0,
        brightness: 2.0,
        cone_angle: 70_f32.to_radians(),
        ..LampDef::default()
    }
}

fn give_torch(game: &mut Game, guard: usize) -> Result<FixtureId> {
    let lamp = game.world.add_lamp(Vec3::ZERO, Vec3::ZERO, &torch())?;
    game.world.set_lamp_carrier(lamp, game.actors[guard].id)?;
    Ok(lamp)
}

#[test]
fn lamps_fade_smoothly_and_add_to_each_other_and_to_the_rest() -> Result<()> {
    let mut world = World::new(Sketch::hall(30, 9).level, &night(0.0))?;
    let first = world.add_lamp(point(5.0, 4.0) + BULB, Vec3::ZERO, &LampDef::default())?;
    let along = Vec::from_iter((0..=110).map(|step| point(5.0 + 0.1 * step as f32, 4.0)));
    let lights = Vec::from_iter(along.iter().map(|&it| world.light_at(it).unwrap()));
    assert_eq!((lights[0], lights[50], lights[100]), (1.0, 0.5625, 0.0));
    assert!(
        lights
            .windows(2)
            .all(|it| (0.0..0.02).contains(&(it[0] - it[1])))
    );

    world.set_light(first, 0.5)?;
    world.add_lamp(point(15.0, 4.0) + BULB, Vec3::ZERO, &LampDef::default())?;
    assert_eq!(world.light_at(along[50])?, 1.5 * 0.5625);
    world.add_light(&Volume::new(along[50], Vec3::splat(2.0)), 0.125)?;
    assert_eq!(world.light_at(along[50])?, 1.5 * 0.5625 + 0.125);
    world.set_light(first, 10.0)?;
    assert_eq!(world.light_at(along[50])?, 1.0);
    world.set_fixture_enabled(first, false)?;
    assert_eq!(world.light_at(along[0])?, 0.0);
    assert!(world.set_light(first, 10.5).is_err());
    Ok(())
}

#[test]
fn a_spot_light_fades_towards_the_edge_of_its_cone() -> Result<()> {
    let mut world = World::new(Sketch::hall(20, 20).level, &night(0.0))?;
    let def = LampDef {
        cone_angle: TAU / 4.0,
        softness: 0.5,
        ..LampDef::default()
    };
    let lamp = world.add_lamp(point(10.0, 10.0) + BULB, Vec3::X * 3.0, &def)?;
    let light = |world: &World, degrees: f32| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let place = point(10.0, 10.0) + point(cos, sin) * 5.0;
        world.light_at(place).unwrap()
    };
    let [middle, inner, fading, outside] = [0.0, 22.0, 35.0, 46.0].map(|it| light(&world, it));
    assert!((middle - 0.5625).abs() < 1e-4 && (inner - middle).abs() < 1e-4);
    assert!(0.2 < fading && fading < 0.4 && outside == 0.0, "{fading}");
    world.set_lamp_pose(lamp, point(10.0, 10.0) + BULB, Vec3::Z)?;
    assert!(light(&world, 0.0) == 0.0 && light(&world, 90.0) > 0.5);
    Ok(())
}

#[test]
fn walls_and_shut_doors_stop_a_lamp_even_if_it_is_set_into_a_wall() -> Result<()> {
    for seed in 0..12 {
        let doorway = Doorway::random(&mut fastrand::Rng::with_seed(seed));
        let mut world = World::new(doorway.level(1.0), &night(0.0))?;
        let door = world.add_door(&doorway.door(0.1), DoorState::Open)?;
        let lamp = world.add_lamp(
            doorway.place(point(-3.0, 0.0) + BULB),
            Vec3::ZERO,
            &LampDef::default(),
        )?;
        let is_lit =
            |world: &World, x, z| world.light_at(doorway.place(point(x, z))).unwrap() > 0.0;
        assert!(is_lit(&world, 2.0, 0.0) && !is_lit(&world, 0.25, 3.0));
        world.set_door(door, DoorState::Closed)?;
        assert!(!is_lit(&world, 2.0, 0.0) && is_lit(&world, -0.5, 3.0));
        // On the wall's face, a little way into it, and on the floor.
        for place in [[-0.1, 2.0, 2.0], [-0.06, 2.0, 2.0], [-2.0, 0.0, 2.0]] {
            world.set_lamp_pose(lamp, doorway.place(place.into()), Vec3::ZERO)?;
            assert!(
                is_lit(&world, -2.0, 3.0) && !is_lit(&world, 2.0, 3.0),
                "{seed} {place:?}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_low_wall_shades_the_floor_from_a_low_lamp_but_not_from_a_high_one() -> Result<()> {
    let floor = Soup::default().floor([0.0, 0.0, 0.0], [12.0, 0.0, 6.0]);
    let level = floor.level(&floor.clone().wall([4.0, 0.0, 1.0], [4.0, 1.2, 5.0]), 1.0);
    let mut world = World::new(level, &night(0.0))?;
    let lamp = world.add_lamp(Vec3::new(2.0, 1.0, 3.0), Vec3::ZERO, &LampDef::default())?;
    assert_eq!(world.light_at(point(5.0, 3.0))?, 0.0);
    world.set_lamp_pose(lamp, Vec3::new(2.0, 4.0, 3.0), Vec3::ZERO)?;
    assert!(world.light_at(point(5.0, 3.0))? > 0.6);
    Ok(())
}

#[test]
fn with_no_walls_a_lamp_under_the_ceiling_lights_its_own_storey() -> Result<()> {
    let places = [0.0, 3.0].map(|y| [0.0, 2.0, 4.0].map(|x| Vec3::new(x, y, 0.0)));
    let nodes = Vec::from_iter(places.as_flattened().iter().map(|&position| Node {
        position,
        area: 4.0,
    }));
    let links = [0, 1, 3, 4].map(|from| Link {
        from,
        to: from + 1,
        ..Link::default()
    });
    let level = Level::from_graph(&nodes, &links, &[], &LevelDef::default())?;
    let mut world = World::new(level.into(), &night(0.0))?;
    world.add_lamp(Vec3::Y * 2.8, Vec3::ZERO, &LampDef::default())?;
    assert!(world.light_at(places[0][2])? > 0.6 && world.light_at(places[1][2])? == 0.0);
    Ok(())
}

#[test]
fn a_torch_turns_with_its_guard_and_stays_where_the_guard_was_removed() -> Result<()> {
    let mut game = at_night(&Sketch::hall(30, 21).level, &[point(15.5, 10.5)]);
    let (ahead, behind) = (point(23.5, 10.5), point(7.5, 10.5));
    game.place(ahead, Stance::Standing);
    game.play(3.0);
    assert!(game.is_calm());
    let lamp = give_torch(&mut game, 0)?;
    game.play_until(1.5, |game| game.has_told(EventKind::Spotted));

    let (guard, world) = (game.actors[0].id, &mut game.world);
    world.set_guard_pose(guard, point(15.5, 10.5), Vec3::NEG_X)?;
    world.set_lamp_pose(lamp, ahead + BULB, Vec3::X)?;
    assert_eq!(
        [ahead, behind].map(|it| world.light_at(it)),
        [Ok(0.0), Ok(1.0)]
    );
    world.remove_guard(guard)?;
    world.restore(&world.save())?;
    assert_eq!(
        [ahead, behind].map(|it| world.light_at(it)),
        [Ok(0.0), Ok(1.0)]
    );
    assert!(world.set_lamp_carrier(lamp, guard).is_err());
    Ok(())
}

/// The share of an alarm's belief that stays in a patch of floor, 9 m in front of a guard who stands
/// and stares, under a lamp that `tend` may change in each frame.
fn left_under_lamp(tend: impl Fn(&mut World, FixtureId, u32) -> Result<()>) -> Result<f32> {
    let sketch = Sketch::hall(30, 15);
    let (mut game, patch) = (
        at_night(&sketch.level, &[point(1.5, 7.5)]),
        point(10.5, 7.5),
    );
    game.change_guards(|def| (def.run_speed, def.search_time) = (0.0, FOREVER));
    let def = LampDef {
        brightness: 1.5,
        range: 8.0,
        ..LampDef::default()
    };
    let lamp = game
        .world
        .add_lamp(patch + Vec3::Y * 2.0, Vec3::ZERO, &def)?;
    game.world.report_heard(game.squad, patch, 5.0, 1.0)?;
    for frame in 0..60 {
        tend(&mut game.world, lamp, frame)?;
        game.world.step(FRAME)?;
    }
    Ok(game.belief_where(|at| at.distance(patch) < 2.1))
}

#[test]
fn guards_rule_out_what_a_lamp_lights_whether_it_is_still_or_swinging() -> Result<()> {
    let dark = left_under_lamp(|world, lamp, _| world.set_light(lamp, 0.0))?;
    let still = left_under_lamp(|_, _, _| Ok(()))?;
    let swinging = left_under_lamp(|world, lamp, frame| {
        let place = Vec3::new(10.5, 2.0, 7.3 + 0.01 * frame as f32);
        world.set_lamp_pose(lamp, place, Vec3::ZERO)
    })?;
    assert!(
        dark > 0.05 && still.max(swinging) < dark / 50.0,
        "{dark} {still} {swinging}"
    );
    Ok(())
}

#[test]
fn guards_with_torches_find_a_croucher_in_the_dark_much_sooner() -> Result<()> {
    let level = Sketch::new(MANOR).level;
    let mut seconds = [0.0; 2];
    for (has_torches, seed) in (0..2).flat_map(|it| (0..16).map(move |seed| (it, seed))) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut anywhere = || level.positions()[random.usize(..level.node_count())];
        let (alarm, mut game) = (anywhere(), at_night(&level, &[anywhere(), anywhere()]));
        let is_near = |place: &Vec3| (6.0..14.0).contains(&place.distance(alarm));
        let hideout = std::iter::repeat_with(anywhere).find(is_near).unwrap();
        game.change_guards(|def| def.search_time = FOREVER);
        for guard in 0..2 * has_torches {
            give_torch(&mut game, guard)?;
        }
        game.place(hideout, Stance::Crouching);
        game.world.report_heard(game.squad, alarm, 12.0, 1.0)?;
        game.play_until(121.0, |game| {
            game.has_told(EventKind::Spotted) || game.time > 120.0
        });
        seconds[has_torches] += game.time / 16.0;
    }
    assert!(seconds[1] < 0.6 * seconds[0], "{seconds:?}");
    Ok(())
}

/// Makes one edit at random, of any kind that changes light or cover.
fn edit(
    world: &mut World,
    ids: &mut Vec<FixtureId>,
    guards: &[GuardId],
    random: &mut fastrand::Rng,
) {
    let places = world.level().positions();
    let place = places[random.usize(..places.len())] + Vec3::Y * (0.2 + 2.0 * random.f32());
    let [a, b, c] = [(); 3].map(|()| random.f32());
    let (way, size) = (Vec3::new(a, b, c) - 0.5, Vec3::new(a, 1.0, b) * 9.0);
    let volume = Volume {
        yaw: 7.0 * c,
        ..Volume::new(place, size)
    };
    let lamp = LampDef {
        range: 25.0 * a,
        brightness: 2.0 * b,
        cone_angle: TAU.min(10.0 * c),
        ..LampDef::default()
    };
    let screen = ScreenDef {
        opacity: (1.2 * c).min(1.0),
        is_solid: random.u32(..2),
        is_muffling: random.u32(..2),
        ..ScreenDef::default()
    };
    let (old, guard) = (
        *random.choice(&*ids).unwrap_or(&FixtureId::NONE),
        guards[random.usize(..guards.len())],
    );
    // Many of the setters are given a fixture of the wrong kind, and refuse it.
    match random.u32(..17) {
        0 | 1 => ids.extend(world.add_lamp(place, way, &lamp)),
        2 => ids.extend(world.add_screen(&volume, &screen)),
        3 => ids.extend(world.add_light(&volume, c)),
        4 => ids.extend(world.add_area(&volume, AreaKind::Safe)),
        5 => ids.extend(world.add_hiding_spot(place.with_y(0.0))),
        6 => ids.extend(world.add_door(&Volume::new(place, size.with_x(0.2)), DoorState::Closed)),
        7 | 8 => _ = world.move_fixture(old, &volume),
        9 => _ = world.set_fixture_enabled(old, a < 0.6),
        10 => {
            _ = world
                .set_light(old, a)
                .or(world.set_door(old, DoorState::Open))
        }
        11 => {
            _ = world
                .set_lamp_def(old, &lamp)
                .or(world.set_screen_def(old, &screen))
        }
        12 => _ = world.set_lamp_carrier(old, if a < 0.6 { guard } else { GuardId::NONE }),
        13 => {
            let def = WorldDef {
                roam_speed: 0.2 + 3.0 * b,
                target_speed: 1.0 + 12.0 * c,
                run_distance: 10.0 + 50.0 * b,
                sound_carry: c,
                ..night(0.7 * a)
            };
            world.set_def(&def).unwrap();
        }
        _ => {
            _ = world.remove_fixture(old);
            ids.retain(|&id| id != old);
        }
    }
}

/// A restored world computes its light and cover from nothing, so it differs if edits leave a trace.
#[test]
fn a_world_restored_amid_edits_to_light_and_cover_goes_on_bit_for_bit() -> Result<()> {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let level = random_sketch(&mut random, 45, 30, 0.08).level;
        let places = [(); 4].map(|()| level.positions()[random.usize(..level.node_count())]);
        let (mut game, mut ids) = (at_night(&level, &places[1..]), Vec::new());
        game.change_guards(|def| def.search_time = FOREVER);
        let guards = Vec::from_iter(game.actors.iter().map(|actor| actor.id));
        (0..60).for_each(|_| edit(&mut game.world, &mut ids, &guards, &mut random));
        for round in 0..8 {
            let mut twin = World::new(level.clone(), &WorldDef::default())?;
            twin.restore(&game.world.save())?;
            for world in [&mut twin, &mut game.world] {
                world.report_sighting(game.squad, game.target, places[round % 4], Vec3::ZERO)?;
            }
            for frame in 0..43 {
                edit(&mut twin, &mut ids.clone(), &guards, &mut random.clone());
                edit(&mut game.world, &mut ids, &guards, &mut random);
                for actor in &game.actors {
                    twin.set_guard_pose(actor.id, actor.position, actor.facing)?;
                }
                twin.step(FRAME)?;
                game.frame();
                if frame % 14 == 0 {
                    assert!(twin.save() == game.world.save(), "{seed} {round} {frame}");
                    twin.restore(&game.world.save())?;
                }
            }
        }
    }
    Ok(())
}

#[test]
fn a_recording_replays_lamps_and_screens() -> Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut game = at_night(&Sketch::hall(30, 20).level, &[point(2.5, 2.5)]);
    let (guards, mut ids) = ([game.actors[0].id], Vec::new());
    game.world.record(60.0)?;
    let lamp = give_torch(&mut game, 0)?;
    game.world.set_lamp_carrier(lamp, GuardId::NONE)?;
    game.world.set_lamp_pose(lamp, Vec3::ONE, Vec3::Z)?;
    game.world.raise_alarm(game.squad, point(20.0, 10.0))?;
    for _ in 0..300 {
        edit(&mut game.world, &mut ids, &guards, &mut random);
        game.frame();
    }
    let recording = game.world.save_recording()?;
    let mut replay = Replay::new(&recording)?;
    while replay.advance()?.is_some() {}
    assert_eq!(replay.world().state_hash(), game.world.state_hash());
    Ok(())
}

#[test]
fn dusk_and_other_settings_leave_every_guard_its_route() -> Result<()> {
    let mut game = at_night(&Sketch::hall(60, 9).level, &[point(1.5, 4.5)]);
    game.world.raise_alarm(game.squad, point(55.0, 4.5))?;
    game.play(1.5);
    for frame in 0..200 {
        let share = frame as f32 / 200.0;
        game.world.set_def(&WorldDef {
            roam_speed: 1.0 + share,
            target_speed: 4.0 + 8.0 * share,
            sound_carry: share,
            ..night(1.0 - share)
        })?;
        assert!(game.order(0).speed > 0.0 && game.world.light_at(Vec3::ONE)? == 1.0 - share);
        game.frame();
    }
    assert!(game.actors[0].position.x > 12.0);
    Ok(())
}

#[test]
fn a_member_lamp_finds_a_carrier_that_is_described_after_it() -> Result<()> {
    let mut world = World::new(Sketch::hall(30, 9).level, &night(0.0))?;
    let (mut members, home) = (Members::default(), point(25.0, 4.0));
    let lamp = LampSetup {
        position: home,
        is_flat: 1,
        ..LampSetup::default()
    };
    members.sync_lamp(&mut world, 1, 2, &lamp, &LampDef::default())?;
    assert_eq!(world.light_at(home)?, 1.0);
    // A guard who moves to another squad is added afresh.
    for (name, position) in [("a", point(2.0, 4.0)), ("b", point(13.0, 4.0))] {
        let squad = members.sync_squad(&mut world, name, &SquadDef::default())?;
        let setup = GuardSetup {
            position,
            ..GuardSetup::default()
        };
        members.sync_guard(&mut world, 2, squad, 0, &setup, &GuardDef::default(), &[])?;
        assert!(world.light_at(home)? == 0.0 && world.light_at(position)? > 0.9);
    }
    members.sync_lamp(&mut world, 1, 0, &lamp, &LampDef::default())?;
    assert!(world.light_at(home)? == 1.0 && members.take_problem().is_none());
    Ok(())
}
