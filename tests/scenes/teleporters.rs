//! A teleporter takes one step, and nothing on the way matters to it.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

const ENTRANCE: Vec3 = Vec3::new(3.9, 0.0, 1.1);
const EXIT: Vec3 = Vec3::new(3.1, 0.0, 25.9);

/// A corridor that goes 40 m out and 40 m back, with a teleporter between its two ends. The level has
/// been through its file.
fn horseshoe() -> Arc<Level> {
    let (open, side) = (".".repeat(40) + " ", "#".repeat(37) + "... ");
    let (navmesh, walls) = Soup::from_map(&(open.repeat(3) + &side.repeat(21) + &open.repeat(3)));
    let link = NavLink {
        from: ENTRANCE,
        to: EXIT,
        one_way: 1,
        access: Access::Teleporter,
    };
    let def = LevelDef::default();
    let baked = Level::from_navmesh(&navmesh.mesh(), &[link], &walls.mesh(), &def).unwrap();
    let level = Level::from_bytes(&baked.to_bytes()).unwrap();
    assert!(baked.teleports(ENTRANCE, EXIT) && level.teleports(ENTRANCE, EXIT));
    assert!(!level.teleports(EXIT, ENTRANCE));
    level.into()
}

#[test]
fn the_shortest_path_takes_a_teleporter_that_lies_the_other_way() {
    let level = horseshoe();
    let [from, to] =
        [point(33.5, 1.5), point(15.5, 25.5)].map(|it| level.nearest_node(it).unwrap());
    let path = Pathfinder::new(&level)
        .find(&level, from, to)
        .unwrap()
        .unwrap();
    assert!((42.0..44.0).contains(&path.length), "{}", path.length);
}

#[test]
fn belief_comes_out_of_a_teleporter_as_soon_as_a_target_could() {
    let level = horseshoe();
    let mut game = Game::sensing(&level, &[point(38.5, 12.5)], Vec3::Z);
    game.sight(point(5.5, 1.5), Vec3::NEG_X * 4.0);
    game.play(2.0);
    let nodes = game.belief().into_iter().zip(level.positions());
    let beyond: f32 = nodes.filter(|it| it.1.z > 20.0).map(|it| it.0).sum();
    assert!(beyond > 0.2, "{beyond}");
}

#[test]
fn a_guard_walks_to_a_teleporter_and_goes_on_from_its_exit() {
    for start in [point(12.5, 1.5), point(3.5, 2.8)] {
        let level = horseshoe();
        let mut game = Game::sensing(&level, &[start], Vec3::X);
        // The straight line to the exit passes through this, but the guard does not.
        let in_the_wall = Volume::new(point(3.5, 4.5), Vec3::splat(2.0));
        game.world.add_blocker(&in_the_wall).unwrap();
        game.place(point(12.5, 25.5), Stance::Standing);
        while !game.has_told(EventKind::Caught) {
            game.sight(point(12.5, 25.5), Vec3::ZERO);
            game.frame();
            let position = game.actors[0].position;
            assert!(
                !(3.0..24.0).contains(&position.z) && game.time < 7.0,
                "{position}"
            );
        }
    }
}

#[test]
fn a_guard_takes_a_teleporter_even_where_it_could_walk_straight() {
    let floor = Soup::default().floor([0.0, 0.0, 0.0], [150.0, 0.0, 8.0]);
    let link = NavLink {
        from: point(10.5, 4.5),
        to: point(140.5, 4.5),
        one_way: 0,
        access: Access::Teleporter,
    };
    let level = Level::from_navmesh(&floor.mesh(), &[link], &floor.mesh(), &LevelDef::default());
    let mut game = Game::sensing(&level.unwrap().into(), &[point(2.0, 4.0)], Vec3::X);
    game.place(point(146.0, 3.0), Stance::Standing);
    while !game.has_told(EventKind::Caught) {
        game.sight(point(146.0, 3.0), Vec3::ZERO);
        game.frame();
        assert!(game.time < 6.0, "{:?}", game.order(0));
    }
}

#[test]
fn a_noise_does_not_come_through_a_teleporter() {
    for range in [10.0, 35.0] {
        let mut game = Game::sensing(&horseshoe(), &[EXIT + Vec3::X], Vec3::X);
        (game
            .world
            .make_noise(ENTRANCE, range, NoiseKind::Violence, 0))
        .unwrap();
        game.play(1.0);
        assert!(!game.has_told(EventKind::Heard), "{range}");
    }
}

#[test]
fn a_noise_at_the_exit_is_blamed_on_the_target_who_went_in() {
    let mut game = Game::sensing(&horseshoe(), &[point(12.5, 25.5)], Vec3::X);
    game.sight(point(4.5, 1.5), Vec3::NEG_X * 4.0);
    game.play(1.0);
    (game
        .world
        .make_noise(EXIT + Vec3::X * 2.0, 40.0, NoiseKind::Violence, 0))
    .unwrap();
    game.play(0.5);
    assert_eq!(game.told(EventKind::Heard)[0].target, game.target);
}

/// Three rooms of 10 by 8 m that only teleporters join, in a ring. Each room's middle is [`middle`].
fn rooms(random: &mut fastrand::Rng, is_graph: bool) -> Arc<Level> {
    let (navmesh, walls) = Soup::from_map(&"..........######..........######.......... ".repeat(8));
    let (def, one_way) = (LevelDef::default(), random.u32(..2));
    let mut spot = |room: usize, side: f32| {
        middle(room)
            + point(
                side * (1.5 + random.u32(..4) as f32),
                random.u32(..8) as f32 - 3.5,
            )
    };
    let ends = [0, 1, 2].map(|room| [spot(room, 1.0), spot((room + 1) % 3, -1.0)]);
    let access = Access::Teleporter;
    if !is_graph {
        let links = ends.map(|[from, to]| NavLink {
            from,
            to,
            one_way,
            access,
        });
        return (Level::from_navmesh(&navmesh.mesh(), &links, &walls.mesh(), &def).unwrap()).into();
    }
    let floor = navmesh.level(&walls, 2.0);
    let (nodes, mut links) = waypoints_of(&floor);
    links.extend(ends.map(|ends| {
        let [from, to] = ends.map(|end| floor.nearest_node(end).unwrap());
        Link {
            from,
            to,
            one_way,
            access,
        }
    }));
    let bake = Bake::from_graph(&nodes, &links, &[], &walls.mesh(), &def);
    bake.unwrap().finish().unwrap().into()
}

fn middle(room: usize) -> Vec3 {
    point(5.0 + 16.0 * room as f32, 4.0)
}

#[test]
fn a_squad_chases_searches_and_goes_home_through_teleporters_without_walking_into_a_wall() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..120 {
        let level = rooms(&mut random, case % 3 == 0);
        let posts = [-2.0, 0.0, 2.0].map(|z| middle(0) + point(0.0, z));
        let mut game = Game::sensing(&level, &posts[..1 + case / 3 % 3], Vec3::X);
        let play = |game: &mut Game, seconds: f32, done: &dyn Fn(&mut Game) -> bool| {
            (0..(seconds / FRAME) as u32).any(|_| {
                game.frame();
                for place in game.actors.iter().map(|it| it.position) {
                    let is_on_floor =
                        |room| (place - middle(room)).abs().cmple(point(5.05, 4.05)).all();
                    assert!((0..3).any(is_on_floor), "case {case}: {place}");
                }
                done(game)
            })
        };
        for room in [1, 0, 2] {
            let offset = point(9.0 * random.f32() - 4.5, 7.0 * random.f32() - 3.5);
            let place = middle(room) + offset;
            game.place(place, Stance::Standing);
            let is_reached = |game: &mut Game| {
                game.sight(place, Vec3::ZERO);
                game.actors
                    .iter()
                    .any(|it| it.position.distance(place) < 1.0)
            };
            assert!(
                play(&mut game, 12.0, &is_reached),
                "case {case}, room {room}"
            );
        }
        game.vanish();
        play(&mut game, 20.0, &|_| false);
        game.world.call_off(game.squad).unwrap();
        let is_home = |game: &mut Game| {
            (game.actors.iter().zip(posts)).all(|(it, post)| it.position.distance(post) < 1.0)
        };
        assert!(play(&mut game, 30.0, &is_home), "case {case}");
    }
}

#[test]
fn a_waypoint_graph_keeps_its_teleporters_in_json_and_sees_nothing_through_them() {
    let json = r#"{"format": "hunch-graph", "version": 1,
        "waypoints": [{"id": 1, "position": [0, 0, 0]}, {"id": 2, "position": [9, 0, 0]}],
        "links": [{"from": 1, "to": 2, "access": "guards_teleporter"}]}"#;
    let builder = Builder::from_json(&Builder::from_json(json).unwrap().to_json()).unwrap();
    let level = builder.build(&LevelDef::default()).unwrap();
    let [first, second] = [point(0.0, 0.0), point(9.0, 0.0)];
    assert!(level.teleports(first, second) && level.teleports(second, first));
    assert_eq!(Vec::from_iter(level.visible_nodes(0).unwrap()), [0]);
}

#[test]
fn a_searcher_seldom_goes_straight_back_through_a_teleporter() {
    let (mut random, mut counts) = (fastrand::Rng::with_seed(2), [0; 2]);
    for case in 0..60 {
        let mut game = Game::sensing(&rooms(&mut random, case % 3 == 0), &[middle(0)], Vec3::X);
        game.sight(middle(1), Vec3::X);
        let mut last = (f32::MIN, Vec3::ZERO);
        for _ in 0..30 * 60 {
            let entrance = game.actors[0].position;
            game.frame();
            if game.order(0).teleports == 1 && game.order(0).activity == Activity::Search {
                let is_back = game.actors[0].position.distance(last.1) < 1.0;
                counts[usize::from(is_back && game.time - last.0 < 1.5)] += 1;
                last = (game.time, entrance);
            }
        }
    }
    assert!(counts[0] > 80 && counts[0] > 15 * counts[1], "{counts:?}");
}

#[test]
fn a_guard_steps_off_a_teleporter_before_it_changes_its_mind() {
    let mut random = fastrand::Rng::with_seed(3);
    for case in 0..10 {
        let mut game = Game::sensing(&rooms(&mut random, false), &[middle(0)], Vec3::X);
        let run = |game: &mut Game, place| {
            game.sight(place, Vec3::ZERO);
            game.frame();
            game.order(0).teleports
        };
        assert!(
            (0..300).any(|_| run(&mut game, middle(1)) == 1),
            "case {case}"
        );
        assert!(
            (0..30).all(|_| run(&mut game, middle(0)) == 0),
            "case {case}"
        );
    }
}

#[test]
fn a_guard_goes_to_the_entrance_although_the_exit_is_just_behind_the_wall() {
    let navmesh = Soup::default().floor([0.0, 0.0, 0.0], [12.0, 0.0, 2.9]);
    let navmesh = navmesh.floor([0.0, 0.0, 3.1], [12.0, 0.0, 6.0]);
    let wall = Soup::default().wall([0.0, 0.0, 3.0], [12.0, 3.0, 3.0]);
    let link = NavLink {
        from: point(0.5, 0.5),
        to: point(10.5, 3.7),
        one_way: 1,
        access: Access::Teleporter,
    };
    let level = Level::from_navmesh(&navmesh.mesh(), &[link], &wall.mesh(), &LevelDef::default());
    let mut game = Game::sensing(&level.unwrap().into(), &[point(10.5, 2.4)], Vec3::X);
    while game.order(0).teleports == 0 {
        game.sight(point(5.0, 5.0), Vec3::ZERO);
        assert!(game.actors[0].position.z < 2.9 && game.time < 5.0);
        game.frame();
    }
}
