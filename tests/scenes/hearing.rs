//! How far a noise carries, through and round walls and floors, and who goes to look.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

/// What a guard at `1` makes of a noise at `n`.
fn hear(text: &str, range: f32, def: &WorldDef) -> Option<Event> {
    let sketch = Sketch::new(text);
    let mut game = Game::with(&sketch.level, def, &[sketch.place('1')]);
    game.world
        .make_noise(sketch.place('n'), range, NoiseKind::Footstep, 77)
        .unwrap();
    game.frame();
    game.told(EventKind::Heard).pop()
}

#[test]
fn loudness_falls_with_distance_and_is_halved_by_a_wall() {
    let level = |text, range| hear(text, range, &WorldDef::default()).map(|event| event.awareness);
    let expected = [
        None,
        Some(Awareness::Suspicious),
        Some(Awareness::Suspicious),
        Some(Awareness::Alert),
    ];
    assert_eq!(
        [5.9, 6.1, 17.9, 18.1].map(|range| level("1.....n", range)),
        expected
    );
    assert_eq!(
        [5.9, 6.1, 17.9, 18.1].map(|range| level("1..#..n", 2.0 * range)),
        expected
    );
}

#[test]
fn sound_goes_round_a_corner_and_seems_to_come_from_there() {
    const BEND: &str = "1....... #######. #######. #######. #######. #######. #######n";
    let event = hear(BEND, 15.0, &WorldDef::default()).unwrap();
    assert_eq!(
        (event.place, event.noise, event.tag, event.cause),
        (point(7.5, 1.5), NoiseKind::Footstep, 77, Cause::Sound)
    );
    assert_eq!(
        hear(
            BEND,
            15.0,
            &WorldDef {
                sound_carry: 0.0,
                ..WorldDef::default()
            }
        ),
        None
    );
}

/// Two corridors, 3 m apart in height, joined by stairs 30 m along.
fn two_floors(walls: &[Wall]) -> Arc<Level> {
    let floor = |height: f32| (0..16).map(move |step| Vec3::new(2.0 * step as f32, height, 0.0));
    let stairs = [
        Vec3::new(33.0, 0.0, 0.0),
        Vec3::new(36.0, 1.5, 2.0),
        Vec3::new(33.0, 3.0, 0.0),
    ];
    let nodes: Vec<Node> = floor(0.0)
        .chain(stairs)
        .chain(floor(3.0).rev())
        .map(Node::at)
        .collect();
    let links: Vec<Link> = (1..nodes.len() as u32)
        .map(|node| Link::two_way(node - 1, node))
        .collect();
    Arc::new(Level::from_graph(&nodes, &links, walls, &LevelDef::default()).unwrap())
}

#[test]
fn floors_stop_sight_and_footsteps_but_a_shot_draws_a_guard_by_the_stairs() {
    let side = Wall {
        from: point(-1.0, -1.5),
        to: point(38.0, -1.5),
        height: 6.0,
    };
    for walls in [&[][..], &[side]] {
        for (guard_height, target_height) in [(0.0, 3.0), (3.0, 0.0)] {
            let mut game = Game::sensing(&two_floors(walls), &[Vec3::Y * guard_height], Vec3::X);
            game.place(Vec3::new(12.0, target_height, 0.0), Stance::Standing);
            game.go(Vec3::Y * target_height, 4.0, Stance::Standing);
            assert_eq!(game.events, []);

            game.make_noise(Vec3::Y * target_height, 100.0, NoiseKind::Violence);
            game.play_until(15.0, |game| game.actors[0].position.x > 34.0);
            game.play_until(15.0, |game| game.has_told(EventKind::Spotted));
        }
    }
}

#[test]
fn only_the_nearest_guard_goes_to_look_at_a_bottle() {
    let level = Sketch::hall(40, 20).level;
    let (posts, bottle) = (
        [point(20.5, 2.5), point(22.5, 10.5), point(19.5, 17.5)],
        point(31.5, 10.5),
    );
    let mut game = Game::sensing(&level, &posts, Vec3::NEG_Z);
    game.place(point(0.5, 19.5), Stance::Crouching);
    game.make_noise(bottle, 20.0, NoiseKind::Distraction);
    game.play(1.0);
    assert_eq!(game.told(EventKind::Heard).len(), 3);
    assert_eq!(
        [0, 1, 2].map(|guard| game.order(guard).activity),
        [Activity::Idle, Activity::Investigate, Activity::Idle]
    );
    assert!(game.actors[0].facing.x > 0.7, "the others turn their heads");

    let keep_posts = |game: &Game| {
        assert_eq!(
            [game.actors[0].position, game.actors[2].position],
            [posts[0], posts[2]]
        )
    };
    game.play_until(10.0, |game| game.actors[1].position.distance(bottle) < 2.0);
    game.play_until(30.0, |game| {
        keep_posts(game);
        game.order(1).activity == Activity::Idle
    });
    assert!(game.is_calm() && game.actors[1].position.distance(posts[1]) < 0.6);
    assert_eq!(game.told(EventKind::GaveUp).len(), 1);
}

#[test]
fn a_guard_between_two_rooms_with_faint_noises_does_not_dither() {
    let sketch =
        Sketch::new("aAa#################bBb aaa#################bbb aaa........1........bbb");
    for frames_between_noises in [20, 60, 120] {
        let mut game = Game::sensing(&sketch.level, &[sketch.place('1')], Vec3::Z);
        let mut directions = Vec::new();
        for frame in 0..20 * 60 {
            if frame % frames_between_noises == 0 {
                game.make_noise(
                    sketch.place(['A', 'B'][frame / frames_between_noises % 2]),
                    14.0,
                    NoiseKind::Footstep,
                );
            }
            let before = game.actors[0].position.x;
            game.frame();
            directions.extend(
                Some(game.actors[0].position.x - before)
                    .filter(|step| step.abs() > 0.01)
                    .map(f32::signum),
            );
            if sketch.mark_at(game.actors[0].position).is_alphabetic() {
                break;
            }
        }
        directions.dedup();
        assert!(directions.len() <= 2 && game.time < 15.0, "{directions:?}");
    }
}

/// What a guard at `post` hears of a bottle that breaks at `place`.
fn hear_bottle(level: &Arc<Level>, post: Vec3, place: Vec3, range: f32) -> Option<Event> {
    let mut game = Game::new(level, &[post]);
    game.make_noise(place, range, NoiseKind::Distraction);
    game.frame();
    game.told(EventKind::Heard).pop()
}

/// Asserts that a bottle reaches a guard with the share `kept` of its loudness.
#[track_caller]
fn assert_kept(level: &Arc<Level>, post: Vec3, place: Vec3, kept: f32) {
    let is_heard = |margin: f32| {
        hear_bottle(level, post, place, margin * post.distance(place) / kept).is_some()
    };
    assert_eq!([0.97, 1.03].map(is_heard), [false, true], "from {place}");
}

#[test]
fn each_wall_halves_a_noise_however_many_faces_it_has() {
    for (text, kept) in [
        ("...###....", 0.5),
        ("..#.#.....", 0.25),
        ("..#.#.##..", 0.125),
    ] {
        assert_kept(
            &Sketch::new(text).level,
            point(0.5, 0.5),
            point(9.5, 0.5),
            kept,
        );
    }
    let (post, place) = (point(1.0, 1.0), point(11.0, 3.0));
    for thickness in [0.0, 0.2, 1.0] {
        let (mut navmesh, mut solid, mut walls) = (Soup::default(), Soup::default(), Vec::new());
        let (mut start, mut kept) = (0.0, 1.0);
        for x in [3.0, 6.0, 9.0] {
            navmesh = navmesh.floor([start, 0.0, 0.0], [x - 0.3, 0.0, 4.0]);
            (start, kept) = (x + thickness + 0.3, kept / 2.0);
            for x in [x, x + thickness] {
                solid = solid.wall([x, 0.0, -1.0], [x, 3.0, 5.0]);
                walls.push(Wall {
                    from: point(x, -1.0),
                    to: point(x, 5.0),
                    height: 3.0,
                });
            }
            let rooms = navmesh.clone().floor([start, 0.0, 0.0], [12.0, 0.0, 4.0]);
            assert_kept(&rooms.level(&solid, 1.0), post, place, kept);
            let nodes = [post, place].map(Node::at);
            let graph = Level::from_graph(&nodes, &[], &walls, &LevelDef::default()).unwrap();
            assert_kept(&graph.into(), post, place, kept);
        }
    }
}

/// Three storeys of 3 m, each under a ceiling that is `slab` below the next floor.
fn storeys(slab: f32) -> Arc<Level> {
    let (mut navmesh, mut solid) = (Soup::default(), Soup::default());
    for y in [0.0, 3.0, 6.0] {
        navmesh = navmesh.floor([0.0, y, 0.0], [12.0, y, 6.0]);
        for y in [y, y + 3.0 - slab] {
            solid = solid.floor([-1.0, y, -1.0], [13.0, y, 7.0]);
        }
    }
    navmesh.level(&solid, 1.0)
}

#[test]
fn each_floor_muffles_a_noise() {
    for slab in [0.0, 0.2, 0.6] {
        for (y, kept) in [(0.0, 1.0), (3.0, 0.15), (6.0, 0.15 * 0.15)] {
            assert_kept(
                &storeys(slab),
                point(2.0, 2.0),
                Vec3::new(6.0, y, 3.0),
                kept,
            );
        }
    }
}

#[test]
fn a_noise_belongs_to_the_storey_that_it_is_in() {
    for (slab, heights) in [(0.0, [2.99, 3.0, 5.5, 5.95]), (0.2, [2.93, 4.0, 5.79, 5.8])] {
        let (level, post) = (storeys(slab), Vec3::new(2.0, 3.0, 2.0));
        for y in heights {
            let place = Vec3::new(8.3, y, 3.1);
            assert_kept(&level, post, place, 1.0);
            let heard = hear_bottle(&level, post, place, 10.0).unwrap();
            assert!(heard.place.distance(place.with_y(3.0)) < 0.6, "{heard:?}");
        }
    }
    let post = Vec3::ZERO;
    assert_kept(&two_floors(&[]), post, Vec3::new(6.0, 2.8, 0.0), 1.0);
}

#[test]
fn a_ceiling_camera_sounds_its_siren_in_its_own_room() {
    for slab in [0.0, 0.1] {
        let posts = [point(1.0, 1.0), Vec3::new(1.0, 3.0, 1.0)];
        let mut game = Game::sensing(&storeys(slab), &posts, Vec3::NEG_X);
        let setup = CameraSetup {
            position: Vec3::new(6.0, 2.85, 3.0),
            facing: Vec3::new(1.0, -0.5, 0.0),
            ..CameraSetup::default()
        };
        let def = CameraDef {
            alarm_range: 15.0,
            ..CameraDef::default()
        };
        Members::default()
            .sync_camera(&mut game.world, 1, game.squad, &setup, &def)
            .unwrap();
        game.place(point(10.0, 3.0), Stance::Standing);
        game.play_until(5.0, |game| game.has_told(EventKind::Heard));
        assert_eq!(
            [0, 1].map(|guard| game.order(guard).awareness),
            [Awareness::Alert, Awareness::Unaware]
        );
    }
}

#[test]
fn a_noise_on_or_just_in_a_wall_belongs_to_the_room_on_that_side() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..120 {
        let site = Doorway::random(&mut random);
        let level = site.level([0.5, 1.0, 2.0][case % 3]);
        let (side, depth) = ([-1.0, 1.0][case % 2], [0.12, 0.1, 0.09, 0.07][case / 2 % 4]);
        let place = site.place(Vec3::new(side * depth, 0.1 + 2.5 * random.f32(), 3.0));
        let post = site.place(point(side * 5.0, 2.0));
        assert_kept(&level, post, place, 1.0);
        let heard = site.local(hear_bottle(&level, post, place, 10.0).unwrap().place);
        assert!(
            heard.x * side > 0.1 && heard.y.abs() < 0.2,
            "{heard} in case {case}"
        );
    }
    let grid = Sketch::new("...#...").level;
    assert_kept(&grid, point(0.5, 0.5), Vec3::new(3.0, 1.0, 0.5), 1.0);
    assert_kept(&grid, point(6.5, 0.5), Vec3::new(3.0, 1.0, 0.5), 0.5);
    assert_kept(&grid, point(6.5, 0.5), Vec3::new(4.0, 1.0, 0.5), 1.0);
}

#[test]
fn a_noise_on_a_wall_of_no_thickness_is_in_both_rooms() {
    let level = Soup::default()
        .floor([0.0, 0.0, 0.0], [5.7, 0.0, 6.0])
        .floor([6.3, 0.0, 0.0], [12.0, 0.0, 6.0])
        .level(
            &Soup::default().wall([6.0, 0.0, -1.0], [6.0, 3.0, 7.0]),
            1.0,
        );
    for side in [-1.0, 1.0] {
        let (post, place) = (point(6.0 + 5.0 * side, 3.0), Vec3::new(6.0, 1.0, 2.0));
        assert_kept(&level, post, place, 1.0);
        assert_kept(&level, post, place - Vec3::X * side * 0.02, 0.5);
        let heard = hear_bottle(&level, post, place, 10.0).unwrap();
        assert!((heard.place.x - 6.0) * side > 0.0);
    }
}

#[test]
fn a_shot_round_a_corner_is_sought_as_far_off_as_it_sounded() {
    let (split, open) = (
        format!("......#{}\n", ".".repeat(63)),
        ".".repeat(70) + "\n",
    );
    let text = split.repeat(9) + &open.repeat(3);
    let (navmesh, walls) = Soup::from_map(&text);
    for level in [Sketch::new(&text).level, navmesh.level(&walls, 2.0)] {
        for x in [20.0, 40.0, 62.0] {
            let mut game = Game::sensing(&level, &[point(1.5, 1.5)], Vec3::X);
            let shot = point(x, 5.5);
            game.make_noise(shot, 100.0, NoiseKind::Violence);
            game.play(0.2);
            assert!(
                game.told(EventKind::Heard)[0].place.x < 12.0,
                "it turns to the corner"
            );
            game.play_until(40.0, |game| game.actors[0].position.distance(shot) < 8.0);
        }
    }
}
