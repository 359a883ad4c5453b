//! Guards who keep a range.

use hunch::*;

use crate::common::*;

const RANGE: f32 = 8.0;

/// Armed guards at `posts`, who face a target at `target` and have been told of it.
fn armed(sketch: &Sketch, posts: &[Vec3], target: Vec3) -> Game {
    let mut game = Game::sensing(&sketch.level, posts, Vec3::X);
    game.change_guards(|def| def.keep_range = RANGE);
    game.place(target, Stance::Standing);
    game.raise_alarm(target);
    game
}

fn distance(game: &Game, guard: usize) -> f32 {
    game.actors[guard].position.distance(game.intruder.unwrap())
}

/// Checks that for the next 5 s every guard stands still and has a clear shot.
#[track_caller]
fn assert_firing(game: &mut Game) {
    for _ in 0..50 {
        game.play(0.1);
        for guard in 0..game.actors.len() {
            let order = game.order(guard);
            let state = (order.speed, order.sees_target, order.has_clear_shot);
            assert_eq!(state, (0.0, 1, 1), "guard {guard} at {} s", game.time);
        }
    }
    assert!(!game.has_told(EventKind::Caught));
}

#[test]
fn guards_who_come_in_single_file_spread_out_and_all_have_clear_shots() {
    let posts = [1.5, 3.5, 5.5, 7.5].map(|x| point(x, 7.5));
    let mut game = armed(&Sketch::hall(40, 15), &posts, point(30.5, 7.5));
    game.play(12.0);
    assert_firing(&mut game);
    for (guard, actor) in game.actors.iter().enumerate() {
        assert!((0.45 * RANGE..=RANGE).contains(&distance(&game, guard)));
        let mut earlier = game.actors[..guard].iter();
        assert!(earlier.all(|mate| mate.position.distance(actor.position) > 1.9));
    }
}

#[test]
fn a_guard_behind_a_mate_in_a_passage_has_no_clear_shot() {
    let posts = [point(1.5, 0.5), point(4.5, 0.5)];
    let mut game = armed(&Sketch::hall(30, 1), &posts, point(25.5, 0.5));
    game.play(12.0);
    let states = [0, 1].map(|guard| game.order(guard));
    let states = states.map(|order| (order.speed, order.sees_target, order.has_clear_shot));
    assert_eq!(states, [(0.0, 1, 0), (0.0, 1, 1)]);
}

#[test]
fn a_guard_backs_off_at_a_walk_and_follows_at_a_run() {
    let mut game = armed(&Sketch::hall(60, 9), &[point(15.5, 4.5)], point(22.5, 4.5));
    game.play(3.0);
    game.go(
        game.actors[0].position + Vec3::X * 2.5,
        1.5,
        Stance::Standing,
    );
    assert_eq!(game.order(0).speed, game.actors[0].def.walk_speed);
    game.play(4.0);
    assert!(distance(&game, 0) > 0.45 * RANGE);
    game.go(point(55.5, 4.5), 3.0, Stance::Standing);
    assert!(distance(&game, 0) < RANGE + 1.0, "{}", distance(&game, 0));
    game.play(2.0);
    assert_firing(&mut game);
}

#[test]
fn a_guard_who_loses_sight_moves_up_until_it_has_a_view_again() {
    let sketch = Sketch::new(
        "....................
         ..G..........t......
         ....................
         ############...#####
         ############...#####
         ############........
         ############.......u",
    );
    let mut game = armed(&sketch, &[sketch.place('G')], sketch.place('t'));
    game.play(5.0);
    for corner in [point(13.5, 6.0), sketch.place('u')] {
        game.go(corner, 4.0, Stance::Standing);
    }
    assert_eq!(game.order(0).sees_target, 0);
    game.play(8.0);
    assert_firing(&mut game);
}

#[test]
fn a_guard_who_cannot_see_what_its_mate_sees_only_ever_moves_nearer() {
    let posts = [point(18.5, 4.5), point(12.5, 2.5)];
    let mut game = armed(&Sketch::hall(30, 9), &posts, point(24.5, 4.5));
    let blind = game.actors[1].def.with_zones(&[Zone {
        range: 15.0,
        yaw: 3.0,
        width: 0.1,
        ..Zone::default()
    }]);
    game.world.set_guard_def(game.actors[1].id, &blind).unwrap();
    let mut nearest = f32::MAX;
    while nearest > 2.5 {
        game.play(0.1);
        nearest = nearest.min(distance(&game, 1));
        assert!(distance(&game, 1) < nearest + 0.5 && game.time < 20.0);
    }
}

#[test]
fn in_the_dark_a_guard_keeps_no_more_range_than_it_can_see() {
    let mut game = armed(&Sketch::hall(30, 9), &[point(2.5, 4.5)], point(20.5, 4.5));
    let dark = WorldDef {
        ambient_light: 0.05,
        ..WorldDef::default()
    };
    game.world.set_def(&dark).unwrap();
    game.play(12.0);
    // It may have bumped into the target before it made it out.
    game.events.clear();
    assert_firing(&mut game);
    assert!(distance(&game, 0) < 5.0);
}

#[test]
fn a_guard_keeps_its_range_from_reported_sightings() {
    let (sketch, target) = (Sketch::hall(40, 9), point(30.5, 4.5));
    let mut game = Game::new(&sketch.level, &[point(2.5, 4.5)]);
    game.change_guards(|def| def.keep_range = RANGE);
    for _ in 0..150 {
        game.sight(target, Vec3::ZERO);
        game.play(0.1);
    }
    let distance = game.actors[0].position.distance(target);
    assert!((0.6 * RANGE..=RANGE).contains(&distance), "{distance}");
}

#[test]
fn an_unarmed_guard_closes_in_and_its_order_says_when_it_sees_the_target() {
    let mut game = armed(&Sketch::hall(40, 5), &[point(2.5, 2.5)], point(30.5, 2.5));
    game.change_guards(|def| def.keep_range = 0.0);
    game.play(1.0);
    assert_eq!(game.order(0).sees_target, 0);
    game.play_until(10.0, |game| game.has_told(EventKind::Caught));
    assert_eq!(game.order(0).sees_target, 1);
}

#[test]
fn a_world_that_is_restored_while_guards_take_their_places_goes_on_the_same() {
    let sketch = Sketch::hall(30, 9);
    let mut game = armed(
        &sketch,
        &[point(2.5, 4.5), point(4.5, 4.5)],
        point(20.5, 4.5),
    );
    for _ in 0..12 {
        game.play(0.45);
        game.assert_restores_exactly();
    }
}

#[test]
fn guards_who_fire_through_a_doorway_stop_clear_of_its_jambs() {
    let room = ".............. ".repeat(6);
    let sketch = Sketch::new(&format!("{room} ######..###### {room}"));
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut place = |z: f32| point(0.5 + 13.0 * random.f32(), z + 4.0 * random.f32());
        let (posts, target) = ([place(0.5), place(0.5), place(0.5)], place(8.0));
        let mut game = armed(&sketch, &posts, target);
        for _ in 0..100 {
            let report = (game.world).report_sighting(game.squad, game.target, target, Vec3::ZERO);
            report.unwrap();
            game.play(0.1);
        }
        for eye in game.actors.iter().map(|actor| actor.position) {
            for wall in [6.0, 7.0].into_iter().filter(|&wall| eye.z < wall) {
                let crossing = eye.lerp(target, (wall - eye.z) / (target.z - eye.z));
                assert!((6.0..8.0).contains(&crossing.x), "{eye} with seed {seed}");
            }
        }
    }
}
