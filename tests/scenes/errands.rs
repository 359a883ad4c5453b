//! Guards whom the game sends somewhere, or moves itself.

use hunch::*;

use crate::common::*;

/// `v` is in a sealed room.
const YARD: &str = "
    ..........#.........#...
    .G........#.......a.#.v.
    ..........#.........#...
    ....................####
    .M..............t.......";

fn yard() -> (Sketch, Game, GuardId) {
    let sketch = Sketch::new(YARD);
    let game = Game::sensing(
        &sketch.level,
        &['G', 'M'].map(|it| sketch.place(it)),
        Vec3::NEG_X,
    );
    let guard = game.actors[0].id;
    (sketch, game, guard)
}

#[test]
fn a_sent_guard_goes_at_the_given_pace_says_once_that_it_is_there_and_stays() {
    for (is_running, speed) in [(false, 1.5), (true, 3.5)] {
        let (sketch, mut game, guard) = yard();
        game.world
            .send_guard(guard, sketch.place('a'), is_running)
            .unwrap();
        game.play(1.0);
        assert_eq!(
            (game.order(0).activity, game.order(0).speed),
            (Activity::Sent, speed)
        );
        game.assert_restores_exactly();
        game.play(30.0);
        assert!(game.actors[0].position.distance(sketch.place('a')) < 0.3);
        assert_eq!(game.told(EventKind::Arrived).len(), 1);
        game.world.release_guard(guard).unwrap();
        game.play_until(20.0, |game| game.order(0).activity == Activity::Idle);
        assert!(game.actors[0].position.distance(sketch.place('G')) < 0.6);
    }
}

#[test]
fn a_guard_who_cannot_get_there_arrives_as_near_as_it_can() {
    let (sketch, mut game, guard) = yard();
    game.world
        .send_guard(guard, sketch.place('v'), true)
        .unwrap();
    game.play_until(15.0, |game| game.has_told(EventKind::Arrived));
    assert!(game.actors[0].position.distance(sketch.place('v')) < 6.0);
}

#[test]
fn a_sent_guard_spots_the_target_and_leaves_the_chase_to_its_mates() {
    let (sketch, mut game, guard) = yard();
    game.place(sketch.place('t'), Stance::Standing);
    game.world
        .send_guard(guard, sketch.place('a'), false)
        .unwrap();
    game.play_until(20.0, |game| game.has_told(EventKind::Caught));
    assert_eq!(game.told(EventKind::Spotted)[0].guard, guard);
    assert_eq!(game.told(EventKind::Caught)[0].guard, game.actors[1].id);
    assert_eq!(game.order(0).goal, sketch.place('a'));
}

#[test]
fn a_sent_guard_whom_the_game_halts_is_not_stuck() {
    let (sketch, mut game, guard) = yard();
    game.world
        .send_guard(guard, sketch.place('a'), true)
        .unwrap();
    game.play(1.0);
    let halted = game.actors[0].position;
    for _ in 0..20 * 60 {
        game.actors[0].position = halted;
        game.frame();
        assert!(game.order(0).goal == sketch.place('a') && game.order(0).speed > 0.0);
    }
}

#[test]
fn a_guard_who_is_sent_again_in_every_frame_follows_without_stopping() {
    let mut game = Game::sensing(&Sketch::hall(40, 3).level, &[point(0.5, 1.5)], Vec3::X);
    for frame in 0..600 {
        let place = point(6.0 + 2.0 * frame as f32 * FRAME, 1.5);
        game.world
            .send_guard(game.actors[0].id, place, false)
            .unwrap();
        game.frame();
    }
    assert!(game.actors[0].position.x > 15.0);
    assert!(!game.has_told(EventKind::Arrived));
}

#[test]
fn a_driven_guard_keeps_its_target_in_view_for_as_long_as_the_game_holds_it() {
    let (sketch, mut game, guard) = yard();
    game.world.drive_guard(guard).unwrap();
    game.change_guards(|def| def.shout_range = 0.0);
    (game.actors[0].position, game.actors[0].facing) = (point(9.5, 4.5), Vec3::X);
    game.place(sketch.place('t'), Stance::Standing);
    game.play(30.0);
    let order = game.order(0);
    assert_eq!((order.activity, order.speed), (Activity::Driven, 0.0));
    assert_eq!((order.target, order.has_clear_shot), (game.target, 1));
    game.assert_restores_exactly();
    game.world.release_guard(guard).unwrap();
    game.play_until(4.0, |game| game.has_told(EventKind::Caught));
}

#[test]
fn a_camera_cannot_be_sent_anywhere() {
    let (sketch, mut game, guard) = yard();
    game.change_guards(|def| def.run_speed = 0.0);
    let error = game
        .world
        .send_guard(guard, sketch.place('a'), false)
        .unwrap_err();
    assert!(error.to_string().contains("camera"), "{error}");
}
