//! Guards close to a target in disguise.

use hunch::*;

use crate::common::*;

#[test]
fn brushing_past_in_a_good_disguise_is_no_arrest() {
    for gap in [0.55, 0.7] {
        let mut game = Game::sensing(&Sketch::hall(22, 2).level, &[point(10.0, 0.4)], Vec3::X);
        game.change_target(|def| def.suspicion = 0.05);
        game.place(point(5.0, 0.4 + gap), Stance::Standing);
        game.go(point(12.0, 0.4 + gap), 1.5, Stance::Standing);
        assert!(game.order(0).awareness < Awareness::Alert, "{gap}");
    }
}

#[test]
fn a_disguise_that_is_put_on_before_a_chasers_eyes_does_not_fool_it() {
    let mut game = Game::sensing(&Sketch::hall(22, 9).level, &[point(1.5, 4.5)], Vec3::X);
    game.place(point(12.5, 3.5), Stance::Standing);
    game.play_until(5.0, |game| game.actors[0].position.x > 8.0);
    game.change_target(|def| def.suspicion = 0.0);
    game.play_until(2.0, |game| game.has_told(EventKind::Caught));
}

#[test]
fn a_perfect_disguise_holds_against_a_guard_however_long_they_touch() {
    for is_alert in [false, true] {
        let mut game = Game::sensing(&Sketch::hall(12, 9).level, &[point(5.5, 4.5)], Vec3::X);
        game.change_target(|def| def.suspicion = 0.0);
        if is_alert {
            game.sight(point(5.5, 4.5), Vec3::ZERO);
        }
        while game.time < 20.0 {
            game.place(game.actors[0].position - 0.5 * Vec3::Z, Stance::Standing);
            game.frame();
        }
        assert!(game.is_calm() && !game.has_told(EventKind::Caught));
    }
}

#[test]
fn a_disguise_fools_only_the_guards_who_do_not_know_it() {
    for (disguise, is_known) in [(0b01, false), (0b10, true), (0b11, true)] {
        let posts = [point(1.5, 1.5), point(1.5, 7.5)];
        let mut game = Game::sensing(&Sketch::hall(22, 9).level, &posts, Vec3::X);
        game.change_guard(1, |def| def.sees_through = 0b110);
        game.change_target(|def| (def.suspicion, def.disguise) = (0.0, disguise));
        game.place(point(10.5, 4.5), Stance::Standing);
        game.play(2.0);
        let spotters = Vec::from_iter(game.told(EventKind::Spotted).iter().map(|it| it.guard));
        assert_eq!(spotters.first(), is_known.then_some(&game.actors[1].id));
    }
}

#[test]
fn a_bump_gives_away_nothing_of_a_perfect_disguise() {
    let mut game = Game::sensing(&Sketch::new("......").level, &[point(3.5, 0.5)], Vec3::X);
    game.change_target(|def| def.suspicion = 0.0);
    game.place(point(3.0, 0.5), Stance::Standing);
    game.play(2.0);
    assert_eq!(game.order(0).awareness, Awareness::Suspicious);
    assert!(!game.has_told(EventKind::Caught));
}
