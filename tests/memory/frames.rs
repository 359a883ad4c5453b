//! A running game allocates nothing.

use hunch::*;

use crate::ALLOCATIONS;
use crate::common::*;

#[test]
fn frames_allocate_nothing_once_the_hunts_have_begun() {
    let grid = Sketch::new(MANOR).level;
    let (nodes, links) = waypoints_of(&grid);
    let graph = Level::from_graph(&nodes, &links, &[], &LevelDef::default())
        .unwrap()
        .into();

    for (level, motion) in [
        (&grid, Motion::Flight),
        (&grid, Motion::EqualSplit),
        (&graph, Motion::Flight),
    ] {
        let mut random = fastrand::Rng::with_seed(2);
        let mut anywhere = || level.positions()[random.usize(..level.node_count())];
        let mut game = Game::with(
            level,
            &WorldDef {
                motion,
                ..WorldDef::default()
            },
            &[(); 8].map(|()| anywhere()),
        );
        let mut belief = game.belief();
        // The second hunt is for a noise that the target cannot have made.
        game.sight(level.positions()[0], Vec3::X);
        let far_off = level.positions()[level.node_count() - 1];
        game.world.step(0.2).unwrap();
        game.report_heard(far_off, 5.0, 0.5);
        let before = ALLOCATIONS.get();
        assert!(before > 0, "the counter works");
        for _ in 0..6 {
            game.play(10.0);
            game.report_heard(anywhere(), 5.0, 0.5);
            game.world.report_unreachable(game.actors[0].id).unwrap();
            game.play(10.0);
            game.world
                .read_belief(game.squad, TargetId::NONE, &mut belief)
                .unwrap();
            game.sight(anywhere(), Vec3::X);
        }
        assert_eq!(ALLOCATIONS.get(), before);
    }
}

#[test]
fn whole_guards_allocate_nothing_from_calm_to_calm() {
    let level = Sketch::new(MANOR).level;
    let mut random = fastrand::Rng::with_seed(3);
    let mut anywhere = || level.positions()[random.usize(..level.node_count())];
    let mut game = Game::sensing(&level, &[(); 8].map(|()| anywhere()), Vec3::X);
    let door = game
        .world
        .add_door(
            &Volume::new(point(47.5, 15.0), Vec3::splat(2.0)),
            DoorState::Locked,
        )
        .unwrap();
    game.world
        .add_light(&Volume::new(point(30.0, 20.0), Vec3::splat(12.0)), 0.2)
        .unwrap();
    let smoke = Volume::new(anywhere(), Vec3::splat(6.0));
    game.world
        .add_screen(&smoke, &ScreenDef::default())
        .unwrap();
    for guard in [game.actors[0].id, GuardId::NONE, GuardId::NONE] {
        let place = anywhere() + Vec3::Y;
        let lamp = game.world.add_lamp(place, Vec3::X, &LampDef::default());
        game.world.set_lamp_carrier(lamp.unwrap(), guard).unwrap();
    }
    game.world.add_hiding_spot(anywhere()).unwrap();
    game.world.add_evidence(anywhere(), 0).unwrap();
    (0..4).for_each(|guard| game.patrol_freely(guard));
    game.play(1.0);

    let before = ALLOCATIONS.get();
    for state in [DoorState::Open, DoorState::Locked, DoorState::Closed] {
        game.make_noise(anywhere(), 30.0, NoiseKind::Distraction);
        game.play(3.0);
        game.place(
            game.actors[0].position + game.actors[0].facing * 0.5,
            Stance::Standing,
        );
        game.play(0.5);
        game.vanish();
        game.world.set_door(door, state).unwrap();
        game.play_until(90.0, Game::is_calm);
    }
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(game.told(EventKind::Spotted).len() >= 3);
}

#[test]
fn a_chase_along_a_corridor_of_blockers_that_has_no_nodes_allocates_nothing() {
    let (navmesh, solid) = Soup::hills(60, |_, _| false);
    let level = Level::from_navmesh(&navmesh.mesh(), &[], &solid.mesh(), &LevelDef::default());
    let mut game = Game::sensing(&level.unwrap().into(), &[on_hills(45.0, 22.0)], Vec3::X);
    // The corridor lies between two rows of nodes, and has a baffle on alternate sides.
    let mut walls = vec![
        (30.0, 27.0, 24.0, 0.2),
        (30.0, 29.0, 24.0, 0.2),
        (42.0, 28.0, 0.2, 2.0),
    ];
    walls.extend((0..8).map(|it| (20.0 + 2.5 * it as f32, 27.5 + (it % 2) as f32, 0.2, 1.0)));
    for (x, z, width, depth) in walls {
        let wall = Volume::new(on_hills(x, z), Vec3::new(width, 8.0, depth));
        game.world.add_blocker(&wall).unwrap();
    }
    let hideout = on_hills(41.0, 28.0);
    game.place(hideout, Stance::Standing);
    game.sight(hideout, Vec3::ZERO);
    let before = ALLOCATIONS.get();
    while !game.has_just_told(EventKind::Caught) {
        game.sight(hideout, Vec3::ZERO);
        game.frame();
        assert!(game.time < 30.0);
    }
    assert_eq!(ALLOCATIONS.get(), before);
}
