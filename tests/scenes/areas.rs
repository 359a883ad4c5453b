//! A guard's bounds, and areas where a target is safe or trespassing.

use hunch::*;

use crate::common::*;

fn yard() -> Game {
    Game::sensing(&Sketch::hall(30, 12).level, &[point(2.5, 5.5)], Vec3::X)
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
    game.patrol_freely(0);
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
