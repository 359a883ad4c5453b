//! The routes and the gaze of guards who chase and search.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

/// The same floor as a grid, as a mesh of links with walls, and as a mesh of links alone.
fn open_floors() -> [Arc<Level>; 3] {
    let grid = Sketch::hall(20, 12).level;
    let (nodes, links) = waypoints_of(&grid);
    let wall = Wall {
        from: Vec3::ZERO,
        to: point(20.0, 0.0),
        height: 3.0,
    };
    let graph = |walls: &[Wall]| {
        Arc::new(Level::from_graph(&nodes, &links, walls, &LevelDef::default()).unwrap())
    };
    [graph(&[wall]), graph(&[]), grid]
}

/// Keeps the target in sight at `place` until the guard is within arm's length. Gives the distance
/// that it walked, plus what is left.
fn chase(game: &mut Game, place: Vec3) -> f32 {
    let mut walked = 0.0;
    while game.actors[0].position.distance(place) > 0.8 {
        assert!(game.time < 30.0, "stuck at {}", game.actors[0].position);
        game.sight(place, Vec3::ZERO);
        game.world.step(FRAME).unwrap();
        let (order, actor) = (game.order(0), &mut game.actors[0]);
        let before = actor.position;
        actor.obey(&order, FRAME);
        game.world
            .set_guard_pose(actor.id, actor.position, actor.facing)
            .unwrap();
        walked += actor.position.distance(before);
        game.time += FRAME;
    }
    walked + game.actors[0].position.distance(place)
}

#[test]
fn a_guard_with_a_clear_walk_heads_straight_there() {
    for (index, level) in open_floors().iter().enumerate() {
        let (start, place) = (point(1.5, 1.5), point(17.3, 8.6));
        let mut game = Game::new(level, &[start]);
        game.sight(place, Vec3::ZERO);
        game.world.step(0.1).unwrap();
        assert_eq!(
            game.world.route(game.actors[0].id).unwrap(),
            [place],
            "level {index}"
        );
        assert!(
            chase(&mut game, place) <= start.distance(place),
            "level {index}"
        );
    }
}

#[test]
fn a_route_bends_only_at_corners() {
    let sketch = Sketch::new(
        "1.......... ........... ........... ########... ........... ........... 2..........",
    );
    let mut game = Game::new(&sketch.level, &[sketch.place('1')]);
    game.sight(sketch.place('2'), Vec3::ZERO);
    game.world.step(0.1).unwrap();
    assert!(game.world.route(game.actors[0].id).unwrap().len() <= 3);
    assert!(chase(&mut game, sketch.place('2')) < 18.7);
}

#[test]
fn a_guard_keeps_to_the_links_around_a_corner_or_a_drop() {
    let corner = [
        point(0.0, 0.0),
        point(5.0, 0.0),
        point(10.0, 0.0),
        point(10.0, 5.0),
        point(10.0, 10.0),
    ];
    let links = [0, 1, 2, 3].map(|node| Link::two_way(node, node + 1));
    let far_wall = Wall {
        from: point(50.0, 0.0),
        to: point(50.0, 1.0),
        height: 3.0,
    };
    for walls in [&[][..], &[far_wall]] {
        let level =
            Level::from_graph(&corner.map(Node::at), &links, walls, &LevelDef::default()).unwrap();
        let mut game = Game::new(&level.into(), &corner[..1]);
        let walked = chase(&mut game, corner[4]);
        assert!(
            walked > if walls.is_empty() { 19.0 } else { 15.0 },
            "{walked}"
        );
    }
}

#[test]
fn searching_guards_never_walk_through_walls_or_stall() {
    let mut random = fastrand::Rng::with_seed(5);
    for text in [
        include_str!("../../levels/caves.txt"),
        include_str!("../../levels/offices.txt"),
        MANOR,
    ] {
        let sketch = Sketch::new(text);
        let mut anywhere = || sketch.level.positions()[random.usize(..sketch.level.node_count())];
        let mut game = Game::new(
            &sketch.level,
            &[anywhere(), anywhere(), anywhere(), anywhere()],
        );
        game.change_guards(|def| def.search_time = FOREVER);
        for _ in 0..6 {
            game.sight(anywhere(), Vec3::ZERO);
            let mut still_since = [game.time; 4];
            for _ in 0..30 * 60 {
                game.frame();
                for (guard, actor) in game.actors.iter().enumerate() {
                    assert_ne!(sketch.mark_at(actor.position), '#', "{actor:?}");
                    if game.order(guard).speed > 0.0 {
                        still_since[guard] = game.time;
                    }
                    assert!(game.time - still_since[guard] < 3.0, "{actor:?}");
                }
            }
        }
    }
}

#[test]
fn a_guard_glances_into_a_side_room_as_it_passes() {
    let sketch = Sketch::new(
        "##########rr##################
         ##########Rr##################
         ##########rr##################
         1............................2",
    );
    let mut game = Game::new(&sketch.level, &[sketch.place('1')]);
    game.change_guards(|def| def.zone_count = 2);
    game.report_heard(sketch.place('2'), 1.0, 1.0);
    game.report_heard(sketch.place('R'), 1.0, 0.2);
    game.play_until(5.0, |game| {
        game.actors[0].facing.z < -0.5 && game.order(0).speed > 0.0
    });
    game.play_until(3.0, |game| game.actors[0].position.x > 14.0);
    assert!(total(&game.belief(), &sketch.nodes("rR")) < 0.02);
}

#[test]
fn a_guard_with_no_cunning_goes_to_the_last_known_position() {
    let level = Sketch::new(MANOR).level;
    let last_seen = point(36.5, 13.5);
    let mut game = Game::new(&level, &[point(11.5, 20.5)]);
    game.change_squad(|def| def.cunning = 0.0);
    game.sight(last_seen, Vec3::Z * 4.0);
    game.play_until(20.0, |game| {
        game.actors[0].position.distance(last_seen) < 3.0
    });
}

#[test]
fn a_guard_that_is_teleported_does_not_follow_its_old_route_through_a_wall() {
    let sketch = Sketch::new("1........t #########. #########. 2.........");
    let mut game = Game::new(&sketch.level, &[sketch.place('1')]);
    game.sight(sketch.place('t'), Vec3::ZERO);
    game.play(0.1);
    game.actors[0].position = sketch.place('2');
    game.frame();
    assert_eq!(game.order(0).next.z, 3.5);
}

#[test]
fn a_camera_turns_but_does_not_walk() {
    let level = &open_floors()[2];
    let mut game = Game::new(level, &[]);
    let def = GuardDef {
        run_speed: 0.0,
        ..GuardDef::default()
    };
    game.actors.push(Actor::add(
        &mut game.world,
        game.squad,
        point(10.5, 6.5),
        &def,
    ));
    game.report_heard(point(2.5, 6.5), 1.0, 1.0);
    game.play_until(1.5, |game| game.actors[0].facing.x < -0.5);
    assert_eq!(game.actors[0].position, point(10.5, 6.5));
}
