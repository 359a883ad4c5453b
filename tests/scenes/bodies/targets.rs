//! Guards keep clear of the targets that they know of.

use hunch::*;

use super::grounds::*;
use super::watch::*;
use crate::common::*;

#[test]
fn chasers_take_places_of_their_own_round_a_target() {
    for (count, rate) in [(5, 10), (5, 60), (5, 240), (9, 60)] {
        let from: Vec<Vec3> = (0..count)
            .map(|it| point(3.0 + 0.3 * it as f32, 8.0 + it as f32))
            .collect();
        let name = format!("ring-{count}");
        let mut watch = Watch::new(name, &baked_room(20.0, 0.5), &from).at_rate(rate);
        watch.game.place(point(14.0, 10.0), Stance::Standing);
        watch.play(9.0);
        watch.assert_all_stand_still(20.0);
        watch.assert_tidy(6, 1);
        assert!(watch.game.has_told(EventKind::Caught) && watch.least_to_target > TOUCH);
        assert!((0..count).all(|guard| watch.position(guard).distance(point(14.0, 10.0)) < 2.2));
    }
}

#[test]
fn a_chaser_catches_a_moving_target_without_running_into_it() {
    for rate in [10, 30, 240] {
        for speed in [0.5, 2.5] {
            let from = [point(1.0, 3.0), point(1.0, 4.0), point(1.0, 2.0)];
            let name = format!("pursuit-{speed}");
            let mut watch = Watch::new(name, &baked_room(6.0, 0.5), &from).at_rate(rate);
            while watch.game.time < 6.0 {
                watch
                    .game
                    .place(point(3.5 + speed * watch.game.time, 3.0), Stance::Standing);
                watch.least_to_target = f32::MAX;
                watch.step();
                // The guards have moved on, so the target must too before they are compared.
                let gap = watch.least_to_target + speed * watch.frame;
                assert!(gap > TOUCH, "{}: {gap}", watch.name);
            }
            assert!(watch.game.has_told(EventKind::Caught), "{}", watch.name);
            watch.assert_tidy(8, 1);
        }
    }
}

#[test]
fn a_chaser_stops_short_of_a_target_that_the_game_reports() {
    let mut game = Game::new(&baked_room(6.0, 0.5), &[point(2.0, 3.0)]);
    for _ in 0..60 {
        game.sight(point(10.0, 3.0), Vec3::ZERO);
        game.play(0.1);
    }
    assert!((0.6..0.8).contains(&game.actors[0].position.distance(point(10.0, 3.0))));
}

#[test]
fn a_guard_steps_back_from_a_target_who_has_run_into_it() {
    let mut watch = Watch::new("back-off", &baked_room(6.0, 0.5), &[point(5.0, 3.0)]);
    watch.game.place(point(5.2, 3.0), Stance::Standing);
    watch.play(0.9);
    watch.assert_all_stand_still(5.0);
    assert!((0.6..0.8).contains(&watch.position(0).distance(point(5.2, 3.0))));
}

#[test]
fn a_guard_walks_round_a_disguised_player() {
    let mut watch = Watch::new("disguise", &baked_room(6.0, 0.5), &[point(2.0, 3.0)]);
    watch.game.change_target(|def| def.suspicion = 0.0);
    watch.game.place(point(10.0, 3.0), Stance::Standing);
    watch.send_all(&[point(18.0, 3.0)], 14.0, 0);
    assert!(watch.least_to_target > 0.7 && watch.game.is_calm());
}

#[test]
fn a_guard_does_not_steer_round_someone_it_has_not_perceived() {
    for stance in [Stance::Hidden, Stance::Crouching] {
        let mut watch = Watch::new("unseen", &baked_room(6.0, 0.5), &[point(4.0, 3.0)]);
        watch.game.change_target(|def| def.footstep_range = 0.0);
        watch.send(0, point(18.0, 3.0));
        for _ in 0..400 {
            let behind = watch.position(0) - Vec3::X * 0.9;
            let place = if stance == Stance::Hidden {
                point(9.0, 3.0)
            } else {
                behind
            };
            watch.game.place(place, stance);
            watch.step();
            assert_eq!(watch.position(0).z, 3.0);
        }
        assert!(watch.position(0).x > 13.0);
    }
}

#[test]
fn a_guard_gets_out_of_a_target_who_drops_into_a_crowd() {
    let middle = point(10.0, 3.0);
    for turn in 0..24 {
        let around = |step: f32, metres: f32| {
            let (sin, cos) = libm::sincosf(step);
            middle + point(cos, sin) * metres
        };
        let ring = (0..5).map(|it| around(1.1 * it as f32, [0.68, 0.76][turn / 12]));
        let guards = Vec::from_iter([middle].into_iter().chain(ring));
        let mut watch = Watch::new(format!("drop-{turn}"), &baked_room(6.0, 0.5), &guards);
        let place = around(0.52 * turn as f32, 0.15);
        watch.game.place(place, Stance::Standing);
        watch.play(1.3);
        let gap = watch.position(0).distance(place);
        assert!(gap > 0.45, "{}: {gap}", watch.name);
    }
}

#[test]
fn a_guard_steps_back_from_a_target_in_a_narrow_passage() {
    let level = Sketch::scaled("########### ........... ###########", 0.7, 1).level;
    let (own, place) = (point(3.4, 1.02), point(3.55, 1.06));
    let mut watch = Watch::new("back-off-passage", &level, &[own]);
    watch.game.place(place, Stance::Standing);
    watch.play(0.9);
    assert!(watch.position(0).distance(place) > TOUCH);
}
