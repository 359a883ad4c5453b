//! Guards look alive, and not frantic.

use hunch::*;

use crate::common::*;

fn offices() -> Sketch {
    Sketch::new(include_str!("../../levels/offices.txt"))
}

#[test]
fn a_sentry_glances_to_both_sides_within_its_arc_and_mostly_looks_ahead() {
    for arc in [GuardDef::default().glance_angle, 1.5, 0.0] {
        let mut game = Game::sensing(&Sketch::hall(9, 9).level, &[point(4.5, 4.5)], Vec3::X);
        game.change_guards(|def| def.glance_angle = arc);
        let angles = Vec::from_iter((0..1200).map(|_| {
            game.play(0.1);
            game.actors[0].facing.z.atan2(game.actors[0].facing.x)
        }));
        let widest =
            [1.0, -1.0].map(|side| angles.iter().fold(0.0, |most, it| (side * it).max(most)));
        assert!(
            widest
                .iter()
                .all(|it| (0.7 * arc..=arc + 1e-3).contains(it)),
            "{widest:?}"
        );
        assert!(angles.iter().filter(|angle| angle.abs() < 0.01).count() > 700);
        assert!(game.actors[0].position == point(4.5, 4.5) && game.events.is_empty());
    }
}

#[test]
fn a_searchers_head_dwells_on_what_it_looks_at() {
    let (level, mut swings, mut flicks, mut seconds) = (offices().level, 0, 0, 0.0);
    for start in (0..level.node_count()).step_by(level.node_count() / 8) {
        let mut game = Game::sensing(&level, &[level.positions()[start]], Vec3::X);
        game.change_guards(|def| def.search_time = FOREVER);
        game.raise_alarm(level.positions()[start]);
        // A swing counts once the head has turned ten degrees back the other way.
        let (mut way, mut back, mut began, mut back_began) = (1.0, 0.0_f32, 0.0, 0.0);
        while game.time < 20.0 {
            let before = game.actors[0].facing;
            game.frame();
            if back == 0.0 {
                back_began = game.time;
            }
            back = (back - way * before.cross(game.actors[0].facing).y).max(0.0);
            if back > 10_f32.to_radians() {
                (swings, flicks) = (swings + 1, flicks + u32::from(back_began - began < 0.35));
                (way, back, began) = (-way, 0.0, back_began);
            }
        }
        seconds += game.time;
    }
    assert!(
        (swings as f32) < seconds && flicks * 6 < swings,
        "{flicks} of {swings}"
    );
}

#[test]
fn a_searcher_runs_at_first_then_walks_and_pauses_where_a_view_opens() {
    let level = offices().level;
    let start = level.positions()[level.node_count() / 2];
    let mut game = Game::sensing(&level, &[start], Vec3::X);
    game.change_guards(|def| def.search_time = FOREVER);
    game.raise_alarm(start);
    let speeds = Vec::from_iter((0..600).map(|_| (game.play(0.1), game.order(0).speed).1));
    let def = GuardDef::default();
    assert!(speeds[..30].contains(&def.run_speed));
    assert!(speeds[120..].iter().all(|&speed| speed <= def.walk_speed));
    let halts = speeds.chunk_by(|a, b| (*a == 0.0) == (*b == 0.0));
    let pauses = halts
        .filter(|run| run[0] == 0.0 && (5..=12).contains(&run.len()))
        .count();
    assert!((4..=15).contains(&pauses), "{pauses} pauses in a minute");

    let mut game = Game::sensing(&Sketch::hall(60, 60).level, &[point(30.5, 30.5)], Vec3::X);
    game.raise_alarm(point(30.5, 30.5));
    game.play(0.5);
    while !game.is_calm() {
        game.frame();
        let has_route = !game.world.route(game.actors[0].id).unwrap().is_empty();
        assert!(
            game.order(0).speed > 0.0 || !has_route,
            "open floor has no corners"
        );
    }
}

#[test]
fn nine_guards_neither_set_off_nor_give_up_together() {
    let posts = Vec::from_iter((0..9).map(|index| point(2.5, 2.5 + 3.0 * index as f32)));
    let mut game = Game::sensing(&Sketch::hall(40, 30).level, &posts, Vec3::X);
    game.raise_alarm(point(20.5, 15.5));
    let mut set_off = [None; 9];
    game.play_until(0.6, |game| {
        for (guard, time) in set_off.iter_mut().enumerate() {
            *time = time.or((game.order(guard).speed > 0.0).then_some(game.time));
        }
        set_off.iter().all(Option::is_some)
    });
    game.play_until(30.0, Game::is_calm);
    let gave_up = game
        .events
        .iter()
        .filter(|it| it.1.kind == EventKind::GaveUp);
    let gave_up = Vec::from_iter(gave_up.map(|it| it.0));
    let mut set_off = set_off.map(Option::unwrap);
    set_off.sort_by(f32::total_cmp);
    assert!(
        set_off.windows(2).all(|pair| pair[0] < pair[1]),
        "{set_off:?}"
    );
    assert_eq!(gave_up.len(), 9);
    assert!(
        gave_up.windows(2).all(|pair| pair[1] - pair[0] > 0.15),
        "{gave_up:?}"
    );
}

#[test]
fn a_head_that_is_pulled_to_and_fro_slows_down() {
    let mut game = Game::sensing(&Sketch::hall(20, 20).level, &[point(10.5, 10.5)], Vec3::X);
    game.change_guards(|def| (def.walk_speed, def.run_speed) = (0.01, 0.01));
    let (mut side, mut swings) = (1.0, 0);
    while game.time < 10.0 {
        let place = point(10.5, 10.5) + point(3.0, side);
        game.make_noise(place, 20.0, NoiseKind::Distraction);
        game.frame();
        // As soon as the head has come round to one side, the noise moves to the other.
        if game.actors[0].facing.z * side > 0.2 {
            (side, swings) = (-side, swings + 1);
        }
    }
    assert!((5..=12).contains(&swings), "{swings}");
}
