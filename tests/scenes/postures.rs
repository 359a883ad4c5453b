//! A guard's body faces where it walks, while its head looks about.

use hunch::*;

use crate::common::*;

/// Plays with the first guard turned by its postures, and gives them.
fn play(game: &mut Game, heading: Vec3, seconds: f32) -> Vec<Posture> {
    let (mut heading, mut turn_speed) = (heading, 0.0);
    let frame = |_| {
        game.frame();
        let posture = game
            .world
            .posture(game.actors[0].id, heading, turn_speed, FRAME)
            .unwrap();
        // The frame has turned the actor as a guard without a head turns, but after moving it.
        assert!(posture.facing.distance(game.actors[0].facing) < 0.08);
        assert!(posture.turn_speed.abs() <= game.actors[0].def.turn_rate + 1e-3);
        assert!(posture.head_yaw.abs() < 1.6, "{posture:?}");
        (heading, turn_speed) = (posture.heading, posture.turn_speed);
        posture
    };
    (0..(seconds / FRAME) as u32).map(frame).collect()
}

#[test]
fn a_patrols_body_follows_its_path_while_its_head_looks_aside() {
    let level = Sketch::new(MANOR).level;
    let mut game = Game::sensing(&level, &[level.positions()[100]], Vec3::X);
    game.patrol_freely(0);
    let mut walking = play(&mut game, Vec3::X, 200.0);
    walking.retain(|it| it.speed > 0.0);
    let share = |angle: fn(&Posture) -> f32| {
        walking.iter().filter(|it| angle(it).abs() > 0.52).count() as f32 / walking.len() as f32
    };
    let (body, head) = (share(|it| it.move_yaw), share(|it| it.head_yaw));
    assert!(body < 0.06 && head > 0.15, "{body} {head}");
}

#[test]
fn a_sentry_glances_with_its_head_alone_and_turns_right_round_for_a_noise() {
    let mut game = Game::sensing(&Sketch::hall(21, 21).level, &[point(10.5, 10.5)], Vec3::X);
    let calm = play(&mut game, Vec3::X, 30.0);
    assert!(calm.iter().all(|it| it.heading.distance(Vec3::X) < 1e-3));
    assert!(calm.iter().any(|it| it.head_yaw.abs() > 0.3));

    // With nobody sent to investigate, it only looks.
    game.change_squad(|def| def.max_investigators = 0);
    game.make_noise(point(5.5, 13.5), 15.0, NoiseKind::Distraction);
    let turned = play(&mut game, Vec3::X, 1.8);
    let last = turned.last().unwrap();
    assert!(
        last.heading.x < -0.7 && last.head_yaw.abs() < 0.02 && last.speed == 0.0,
        "{last:?}"
    );
    let first_turn = turned.iter().find(|it| it.turn_speed > 0.1).unwrap();
    assert!(first_turn.head_yaw > 0.5, "the head leads: {first_turn:?}");
}

#[test]
fn the_game_keeps_the_heading_of_a_guard_that_it_has_taken_over() {
    let mut game = Game::sensing(&Sketch::hall(5, 5).level, &[point(2.5, 2.5)], Vec3::X);
    let guard = game.actors[0].id;
    game.world.take_over(guard, true).unwrap();
    let posture = game.world.posture(guard, Vec3::Z * 3.0, 0.0, 1.0).unwrap();
    assert!(posture.heading == Vec3::Z && posture.facing.distance(Vec3::Z) < 1e-3);
    assert!(game.world.posture(guard, Vec3::X, f32::NAN, FRAME).is_err());
}
