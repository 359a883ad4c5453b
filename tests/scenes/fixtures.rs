use hunch::*;

use crate::common::*;

/// Two rooms with a door between them, and a long way round.
const ROOMS: &str = "
    aaaaaaa#bbbbbbb
    a1aaaaaDbbbtbbb
    aaaaaaa#bbbbbbb
    .#############.
    .#############.
    .#############.
    .#############.
    .#############.
    ...............";

/// Thin, as thick as its cell, and turned.
fn doors(sketch: &Sketch) -> [Volume; 3] {
    let centre = sketch.place('D') + Vec3::Y;
    let thin = Volume::new(centre, Vec3::new(0.1, 2.0, 1.0));
    [
        thin,
        Volume::new(centre, Vec3::new(1.0, 2.0, 1.0)),
        Volume {
            size: Vec3::new(1.0, 2.0, 0.1),
            yaw: std::f32::consts::FRAC_PI_2,
            ..thin
        },
    ]
}

fn with_door(state: DoorState, mut test: impl FnMut(&Sketch, Game, FixtureId)) {
    let sketch = Sketch::new(ROOMS);
    for volume in doors(&sketch) {
        let mut game = Game::sensing(&sketch.level, &[sketch.place('1')], Vec3::X);
        let door = game.world.add_door(&volume, state).unwrap();
        test(&sketch, game, door);
    }
}

#[test]
fn sight_follows_a_door_by_the_next_tick() {
    with_door(DoorState::Closed, |sketch, mut game, door| {
        game.place(sketch.place('t'), Stance::Standing);
        let mut meter = 0.0;
        for (state, rises) in [
            (DoorState::Closed, false),
            (DoorState::Open, true),
            (DoorState::Open, true),
            (DoorState::Locked, false),
        ] {
            game.world.set_door(door, state).unwrap();
            game.frame();
            assert_eq!(
                game.order(0).meter > std::mem::replace(&mut meter, game.order(0).meter),
                rises,
                "{state:?}"
            );
        }
    });
}

#[test]
fn sound_follows_a_door_by_the_next_tick() {
    with_door(DoorState::Open, |sketch, mut game, door| {
        // One is in line with the door, and the other comes round through it.
        for source in [sketch.place('t'), point(10.5, 0.5)] {
            for (state, range, is_heard) in [
                (DoorState::Closed, 19.0, false),
                (DoorState::Open, 10.5, true),
                (DoorState::Locked, 20.5, true),
            ] {
                game.world.set_door(door, state).unwrap();
                game.world
                    .make_noise(
                        source,
                        if source.z < 1.0 { range - 1.0 } else { range },
                        NoiseKind::Distraction,
                        0,
                    )
                    .unwrap();
                game.world.step(FRAME).unwrap();
                assert_eq!(
                    game.world
                        .events()
                        .iter()
                        .any(|event| event.kind == EventKind::Heard),
                    is_heard,
                    "{state:?} from {source}"
                );
            }
        }
    });
}

#[test]
fn belief_follows_a_door_by_the_next_tick() {
    let sketch = Sketch::new("aaaaaaa#bbbbbbb aaaaaaaDbbbtbbb aaaaaaa#bbbbbbb");
    for motion in [Motion::Flight, Motion::EqualSplit] {
        for volume in doors(&sketch) {
            // Locked before the run is worked out, or while it is under way.
            for frames in [0, 12] {
                let mut game = Game::with(
                    &sketch.level,
                    &WorldDef {
                        motion,
                        ..WorldDef::default()
                    },
                    &[],
                );
                let door = game.world.add_door(&volume, DoorState::Open).unwrap();
                game.sight(point(14.5, 1.5), Vec3::NEG_X * 4.0);
                (0..frames).for_each(|_| game.frame());
                game.world.set_door(door, DoorState::Locked).unwrap();
                game.play(10.0);
                assert_eq!(total(&game.belief(), &sketch.nodes("aD")), 0.0);
                game.world.set_door(door, DoorState::Closed).unwrap();
                game.play(4.0 * FRAME);
                assert!(total(&game.belief(), &sketch.nodes("D")) > 0.0);
                game.play(10.0);
                assert!(total(&game.belief(), &sketch.nodes("a")) > 0.03);
            }
        }
    }
}

#[test]
fn routes_follow_a_door_by_the_next_tick() {
    with_door(DoorState::Closed, |sketch, mut game, door| {
        game.world
            .raise_alarm(game.squad, sketch.place('t'))
            .unwrap();
        let goes_round = |game: &Game| {
            game.world
                .route(game.actors[0].id)
                .unwrap()
                .iter()
                .any(|corner| corner.z > 7.0)
        };
        game.play(0.3);
        assert!(!goes_round(&game) && game.order(0).door == FixtureId::NONE);
        for (state, round) in [(DoorState::Locked, true), (DoorState::Closed, false)] {
            game.world.set_door(door, state).unwrap();
            game.frame();
            assert_eq!(goes_round(&game), round, "{state:?}");
            // A guard hesitates before a second about-turn, but not before the first.
            assert!(game.order(0).speed > 0.0 || !round);
        }
        game.play_until(3.0, |game| game.order(0).door == door);
        assert!((5.0..6.5).contains(&game.actors[0].position.x));

        // Locked in its face.
        game.play_until(1.0, |game| game.order(0).speed == 0.0);
        game.world.set_door(door, DoorState::Locked).unwrap();
        game.play_until(15.0, |game| {
            assert_ne!(sketch.mark_at(game.actors[0].position), 'D');
            game.actors[0].position.z > 8.0
        });
    });
}

#[test]
fn a_search_goes_through_a_closed_door_to_see_what_is_behind() {
    with_door(DoorState::Closed, |sketch, mut game, door| {
        game.place(point(9.5, 0.5), Stance::Crouching);
        game.world
            .report_sighting(game.squad, game.target, sketch.place('t'), Vec3::ZERO)
            .unwrap();
        game.play_until(4.0, |game| game.order(0).door == door);
        assert!(total(&game.belief(), &sketch.nodes("bt")) > 0.2);
        game.world.set_door(door, DoorState::Open).unwrap();
        game.play_until(8.0, |game| game.has_told(EventKind::Spotted));
    });
}

#[test]
fn a_blocker_can_be_switched_and_removed_during_play() {
    let sketch = Sketch::new(ROOMS);
    let mut game = Game::sensing(&sketch.level, &[sketch.place('1')], Vec3::X);
    game.world
        .set_guard_post(game.actors[0].id, sketch.place('t'), Vec3::X)
        .unwrap();
    let corners = |game: &mut Game| {
        (
            game.frame(),
            game.world.route(game.actors[0].id).unwrap().len(),
        )
            .1
    };
    assert_eq!(corners(&mut game), 1);
    let rubble = game
        .world
        .add_blocker(&Volume::new(point(5.5, 1.5), Vec3::new(2.0, 2.0, 3.0)))
        .unwrap();
    assert!(corners(&mut game) > 3);
    game.world.set_fixture_enabled(rubble, false).unwrap();
    assert_eq!(corners(&mut game), 1);
    game.world.set_fixture_enabled(rubble, true).unwrap();
    assert!(corners(&mut game) > 3);
    game.world.remove_fixture(rubble).unwrap();
    assert_eq!(corners(&mut game), 1);
    assert!(game.world.set_fixture_enabled(rubble, true).is_err());
}

#[test]
fn links_can_be_for_targets_only_or_guards_only() {
    let nodes = [-20.0, 0.0, 20.0].map(|x| Node::at(point(x, 0.0)));
    let links = [(0, Access::TargetsOnly), (2, Access::GuardsOnly)].map(|(node, access)| Link {
        access,
        ..Link::two_way(1, node)
    });
    let level = Level::from_graph(&nodes, &links, &[], &LevelDef::default())
        .unwrap()
        .into();
    let mut game = Game::new(&level, &[]);
    game.sight(Vec3::ZERO, Vec3::ZERO);
    game.play(10.0);
    assert!(game.belief()[0] > 0.01 && game.belief()[2] == 0.0);
    for (post, reached) in [(20.0, 20.0), (-20.0, 0.0)] {
        let mut game = Game::sensing(&level, &[Vec3::ZERO], Vec3::X);
        game.world
            .set_guard_post(game.actors[0].id, point(post, 0.0), Vec3::X)
            .unwrap();
        game.play(15.0);
        assert!(
            (game.actors[0].position.x - reached).abs() < 0.5
                && game.order(0).activity == Activity::Idle
        );
    }
}

#[test]
fn guards_check_lockers_the_likeliest_first() {
    let sketch =
        Sketch::new("#####A#####B####C# .................. 1................. ..................");
    let lockers = ['A', 'B', 'C'].map(|mark| sketch.place(mark));
    for hideout in [None, Some(0)] {
        let mut game = Game::sensing(&sketch.level, &[sketch.place('1')], Vec3::X);
        game.change_guards(|def| def.search_time = FOREVER);
        let ids = lockers.map(|place| game.world.add_hiding_spot(place).unwrap());
        hideout
            .into_iter()
            .for_each(|index| game.place(lockers[index], Stance::Hidden));
        game.sight(point(15.5, 2.5), Vec3::X);
        game.world.take_over(game.actors[0].id, true).unwrap();
        game.play(5.0);
        game.world.take_over(game.actors[0].id, false).unwrap();

        let everywhere: Vec<u32> = (0..sketch.level.node_count() as u32).collect();
        game.world
            .report_empty(game.squad, &everywhere, 1.0)
            .unwrap();
        let beliefs = ["A", "B", "C"].map(|mark| total(&game.belief(), &sketch.nodes(mark)));
        assert!(
            beliefs[2] > beliefs[1]
                && beliefs[1] > beliefs[0]
                && (beliefs.iter().sum::<f32>() - 1.0).abs() < 1e-5,
            "{beliefs:?}"
        );
        game.actors[0].position = point(9.5, 2.5);
        game.play_until(30.0, |game| {
            assert!(game.belief().iter().all(|belief| belief.is_finite()));
            game.has_told(EventKind::Caught) || game.told(EventKind::ClearedSpot).len() == 3
        });
        let cleared: Vec<FixtureId> = game
            .told(EventKind::ClearedSpot)
            .iter()
            .map(|event| event.fixture)
            .collect();
        assert_eq!(
            cleared,
            [ids[2], ids[1], ids[0]][..if hideout.is_some() { 2 } else { 3 }]
        );
    }
}

#[test]
fn a_guard_who_sees_the_target_get_into_a_locker_goes_straight_to_it() {
    let sketch =
        Sketch::new("#####B#####A###### .................. 1................. ..................");
    let mut game = Game::sensing(&sketch.level, &[point(3.5, 3.5)], Vec3::X);
    for mark in ['A', 'B'] {
        game.world.add_hiding_spot(sketch.place(mark)).unwrap();
    }
    game.place(point(11.5, 1.5), Stance::Standing);
    game.play_until(2.0, |game| game.has_told(EventKind::Spotted));
    game.place(sketch.place('A'), Stance::Hidden);
    game.play_until(6.0, |game| game.has_told(EventKind::Caught));
    assert!(!game.has_told(EventKind::ClearedSpot));
}

#[test]
fn a_body_starts_a_search_from_there_and_is_found_once() {
    let level = Sketch::new(include_str!("../../levels/manor.txt")).level;
    let mut game = Game::sensing(&level, &[point(20.5, 32.5)], Vec3::X);
    game.world.add_evidence(point(24.5, 37.5), 1).unwrap();
    game.play(2.0);
    assert!(game.is_calm(), "that one is behind a wall");
    let place = point(31.5, 32.5);
    let body = game.world.add_evidence(place, 2).unwrap();
    game.play(0.5);
    let found = game.told(EventKind::FoundEvidence)[0];
    assert_eq!(
        (
            found.fixture,
            found.tag,
            found.place,
            game.order(0).awareness
        ),
        (body, 2, place, Awareness::Alert)
    );
    assert_eq!(
        (game.order(0).activity, game.order(0).goal),
        (Activity::Search, place)
    );
    game.play_until(5.0, |game| game.actors[0].position.distance(place) < 1.5);
    game.play_until(5.0, |game| game.actors[0].position.distance(place) > 4.0);
    game.play_until(90.0, |game| game.order(0).activity == Activity::Idle);
    game.play(3.0);
    assert!(
        game.is_calm()
            && game
                .told(EventKind::FoundEvidence)
                .iter()
                .filter(|event| event.fixture == body)
                .count()
                == 1
    );
}

fn yard() -> Game {
    Game::sensing(
        &Sketch::new(&format!("{}\n", ".".repeat(30)).repeat(12)).level,
        &[point(2.5, 5.5)],
        Vec3::X,
    )
}

#[test]
fn a_guard_keeps_within_its_bounds() {
    let mut game = yard();
    let bounds = game
        .world
        .add_area(
            &Volume::new(point(5.0, 6.0), Vec3::new(10.0, 4.0, 12.0)),
            AreaKind::Bounds,
        )
        .unwrap();
    game.world
        .set_guard_bounds(game.actors[0].id, bounds)
        .unwrap();
    game.world.set_guard_patrol(game.actors[0].id, &[]).unwrap();
    game.place(point(6.5, 5.5), Stance::Standing);
    game.go(point(15.5, 5.5), 4.0, Stance::Standing);
    let mut farthest = 0.0_f32;
    for second in 0..60 {
        game.play(1.0);
        farthest = farthest.max(game.actors[0].position.x);
        if second == 5 {
            assert!(game.order(0).awareness == Awareness::Alert && game.order(0).speed == 0.0);
            game.vanish();
        }
    }
    assert!((6.0..=10.0).contains(&farthest), "{farthest}");
}

#[test]
fn a_target_is_safe_in_a_safe_area() {
    let mut game = yard();
    game.world
        .add_area(
            &Volume::new(point(20.0, 6.0), Vec3::new(20.0, 4.0, 12.0)),
            AreaKind::Safe,
        )
        .unwrap();
    game.place(point(7.0, 5.5), Stance::Standing);
    game.go(point(10.5, 5.5), 5.0, Stance::Standing);
    game.play_until(30.0, Game::is_calm);
    assert!(
        game.has_told(EventKind::Spotted)
            && game.has_told(EventKind::GaveUp)
            && !game.has_told(EventKind::Caught)
    );
}

#[test]
fn a_disguise_is_no_help_to_a_trespasser() {
    let mut game = yard();
    game.change_target(|def| def.suspicion = 0.0);
    game.world
        .add_area(
            &Volume::new(point(10.0, 1.0), Vec3::new(20.0, 4.0, 4.0)),
            AreaKind::Trespass,
        )
        .unwrap();
    game.place(point(6.5, 8.5), Stance::Standing);
    game.go(point(6.5, 3.5), 4.0, Stance::Standing);
    assert_eq!(game.events, []);
    game.go(point(6.0, 2.5), 4.0, Stance::Standing);
    game.play_until(0.1, |game| game.has_told(EventKind::Spotted));
}

#[test]
fn a_moved_fixture_acts_as_if_it_had_been_added_there() {
    let sketch = Sketch::new(ROOMS);
    let adders: [fn(&mut World, &Volume) -> Result<FixtureId>; 5] = [
        |world, volume| world.add_door(volume, DoorState::Locked),
        World::add_blocker,
        |world, volume| world.add_light(volume, 0.0),
        |world, volume| world.add_hiding_spot(volume.centre),
        |world, volume| world.add_evidence(volume.centre, 1),
    ];
    let there = doors(&sketch)[1];
    let elsewhere = Volume::new(Vec3::new(0.5, 1.0, 5.5), there.size);
    for add in adders {
        let [added, moved] = [there, elsewhere].map(|first| {
            let mut game = Game::sensing(&sketch.level, &[sketch.place('1')], Vec3::X);
            let fixture = add(&mut game.world, &first).unwrap();
            game.world.move_fixture(fixture, &there).unwrap();
            game.sight(sketch.place('t'), Vec3::ZERO);
            game.play(3.0);
            (game.belief(), game.order(0))
        });
        assert_eq!(added, moved);
    }
}

#[test]
fn a_flickering_light_does_not_hold_the_belief_back() {
    let level = Level::from_grid(&[1; 100 * 100], 100, &LevelDef::default()).unwrap();
    let (mut game, start) = (
        Game::new(&level.into(), &[point(1.5, 1.5)]),
        point(50.5, 50.5),
    );
    let lamp = Volume::new(point(90.0, 90.0), Vec3::splat(2.0));
    let lamp = game.world.add_light(&lamp, 0.5).unwrap();
    game.sight(start, Vec3::ZERO);
    for frame in 0..180 {
        game.world.set_light(lamp, (frame % 2) as f32).unwrap();
        game.frame();
    }
    let places = game.world.level().positions().iter().zip(game.belief());
    let spread: f32 = places
        .map(|(place, belief)| place.distance(start) * belief)
        .sum();
    assert!(spread > 6.0, "{spread}");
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
