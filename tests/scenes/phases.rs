//! A squad's phases, and what it makes of repeated distractions.

use hunch::*;

use crate::common::*;

/// Bottles land at the letters `a` to `c`. `t` is a nook beside them.
const OFFICES: &str = "
    ############################
    #.....#.........#..........#
    #.G...#.........#.......t..#
    #.....#.........#..........#
    ###.#######.#######.########
    #.........a....b...c.......#
    #..........................#
    ############################";

fn offices() -> (Sketch, Game) {
    let sketch = Sketch::new(OFFICES);
    let game = Game::sensing(&sketch.level, &[sketch.place('G')], Vec3::X);
    (sketch, game)
}

fn phase(game: &Game) -> Phase {
    game.world.phase(game.squad).unwrap()
}

fn time_left(game: &Game) -> f32 {
    game.world.phase_time_left(game.squad).unwrap()
}

fn throw(game: &mut Game, place: Vec3) {
    game.make_noise(place, 40.0, NoiseKind::Distraction);
    game.play(1.0);
}

fn settle(game: &mut Game) {
    game.play_until(90.0, |game| game.order(0).activity == Activity::Idle);
}

#[test]
fn a_squad_goes_down_through_the_phases_when_each_countdown_ends() {
    let (sketch, mut game) = offices();
    game.place(sketch.place('G') + Vec3::X * 3.0, Stance::Standing);
    game.play(0.5);
    game.vanish();
    game.play(0.6);
    for (now, next) in [
        (Phase::Combat, Phase::Search),
        (Phase::Search, Phase::Caution),
        (Phase::Caution, Phase::Calm),
    ] {
        assert_eq!(phase(&game), now);
        assert_eq!(game.world.phase(SquadId::NONE).unwrap(), now);
        game.assert_restores_exactly();
        let ends_at = game.time + time_left(&game);
        game.play_until(100.0, |game| phase(game) == next);
        assert!((game.time - ends_at).abs() < 0.3, "{now:?}: {ends_at}");
    }
    let told = game.told(EventKind::PhaseChanged);
    let phases = [Phase::Combat, Phase::Search, Phase::Caution, Phase::Calm];
    assert!(
        told.iter().map(Event::phase).eq(phases.map(Some)),
        "{told:?}"
    );
    assert_eq!(time_left(&game), 0.0);
}

#[test]
fn a_body_makes_a_patrol_brisk_and_watchful_until_caution_ends() {
    let mut game = Game::sensing(&Sketch::hall(40, 5).level, &[point(2.5, 2.5)], Vec3::X);
    game.patrol(0, &[point(2.5, 2.5), point(37.5, 2.5)], 0.0);
    game.world.add_evidence(point(20.5, 2.5), 0).unwrap();
    // Its top speed over 20 s, and the share of that time for which it looks well to one side.
    let watch = |game: &mut Game| {
        let frames = (0..1200).map(|_| {
            game.frame();
            (game.order(0).speed, game.actors[0].facing.z.abs() > 0.6)
        });
        frames.fold((0.0_f32, 0.0), |sums, it| {
            (sums.0.max(it.0), sums.1 + f32::from(it.1) / 1200.0)
        })
    };
    game.play_until(60.0, |game| phase(game) == Phase::Caution);
    game.play(60.0);
    let cautious = watch(&mut game);
    game.play_until(15.0, |game| phase(game) == Phase::Calm);
    game.play(1.0);
    let calm = watch(&mut game);
    assert!(cautious.0 > 1.8 && calm.0 == 1.5, "{cautious:?} {calm:?}");
    assert!(cautious.1 > 0.3 && calm.1 < 0.1, "{cautious:?} {calm:?}");
}

#[test]
fn calling_off_or_no_caution_time_leaves_a_squad_calm() {
    for is_called_off in [true, false] {
        let (sketch, mut game) = offices();
        game.raise_alarm(sketch.place('a'));
        game.play(1.0);
        assert_eq!(phase(&game), Phase::Search);
        match is_called_off {
            true => game.world.call_off(game.squad).unwrap(),
            false => game.change_squad(|def| def.caution_time = 0.0),
        }
        settle(&mut game);
        let told = game.told(EventKind::PhaseChanged);
        let phases = [Phase::Search, Phase::Calm].map(Some);
        assert!(told.iter().map(Event::phase).eq(phases), "{told:?}");
    }
}

#[test]
fn the_third_lure_sends_the_guard_after_the_thrower() {
    for spots in ["abc", "ccc"] {
        let (sketch, mut game) = offices();
        game.place(sketch.place('t'), Stance::Crouching);
        for spot in spots.chars() {
            settle(&mut game);
            assert!(phase(&game) == Phase::Calm && !game.has_told(EventKind::Spotted));
            throw(&mut game, sketch.place(spot));
            game.assert_restores_exactly();
        }
        assert_eq!(game.told(EventKind::SuspectsThrower).len(), 1);
        game.play_until(30.0, |game| game.has_told(EventKind::Spotted));
    }
}

#[test]
fn a_burst_of_noises_or_lures_far_apart_in_time_alert_nobody() {
    for gap in [0.0, 130.0] {
        let (sketch, mut game) = offices();
        for spot in "abcab".chars() {
            throw(&mut game, sketch.place(spot));
            game.play(gap);
        }
        assert!(!game.has_told(EventKind::PhaseChanged));
    }
}

#[test]
fn a_shutter_that_keeps_banging_is_ignored_in_the_end_but_other_noises_are_not() {
    for period in [1.0, 7.0, 40.0] {
        let (sketch, mut game) = offices();
        while game.time < 200.0 {
            throw(&mut game, sketch.place('c'));
            game.play(period - 1.0);
        }
        throw(&mut game, sketch.place('c'));
        assert_eq!(game.order(0).activity, Activity::Idle, "{period}");
        assert_eq!(game.told(EventKind::DismissedNoise).len(), 1);
        assert_eq!(game.has_told(EventKind::SuspectsThrower), period == 40.0);
        throw(&mut game, sketch.place('a'));
        assert_eq!(game.order(0).activity, Activity::Investigate);
    }
}
