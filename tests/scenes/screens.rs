//! Smoke, tall grass, glass, bars, water, and walls that can be blown up.

use hunch::*;

use crate::common::*;

const POST: Vec3 = Vec3::new(1.5, 0.0, 4.5);

fn def(opacity: f32, is_solid: bool, is_muffling: bool) -> ScreenDef {
    ScreenDef {
        opacity,
        is_solid: is_solid.into(),
        is_muffling: is_muffling.into(),
        ..ScreenDef::default()
    }
}

/// A box across the whole hall, from X = `from` to `to`.
fn across(from: f32, to: f32, height: f32) -> Volume {
    let centre = Vec3::new(from.midpoint(to), height / 2.0, 4.5);
    Volume::new(centre, Vec3::new(to - from, height, 12.0))
}

/// A sentry who stares down a hall, across which there is a screen.
fn hall(volume: Volume, def: ScreenDef) -> (Game, FixtureId) {
    let mut game = Game::sensing(&Sketch::hall(24, 9).level, &[POST], Vec3::X);
    game.change_guards(|def| def.glance_angle = 0.0);
    let screen = game.world.add_screen(&volume, &def).unwrap();
    (game, screen)
}

/// The seconds that the sentry takes to grow suspicious of someone at X = 10, if it does.
fn time_to_notice((mut game, _): (Game, FixtureId), stance: Stance) -> Option<f32> {
    game.place(POST.with_x(10.0), stance);
    game.play_until(11.0, |game| !game.is_calm() || game.time > 10.0);
    (!game.is_calm()).then_some(game.time)
}

#[test]
fn smoke_slows_a_guard_by_its_depth_and_at_last_hides_altogether() {
    let smoke = |depth: f32| hall(across(3.0, 3.0 + depth, 3.0), def(0.5, false, false));
    let clear = time_to_notice(
        hall(across(3.0, 8.0, 3.0), def(0.0, false, false)),
        Stance::Standing,
    );
    let [one, two, five] = [1.0, 2.0, 5.0].map(|it| time_to_notice(smoke(it), Stance::Standing));
    // A fifth of (1.25 s / visibility - 0.25 s), with half the visibility lost in each metre.
    for (time, expected) in [(clear, 0.2), (one, 0.45), (two, 0.95)] {
        assert!((time.unwrap() - expected).abs() < 0.05, "{time:?}");
    }
    assert_eq!(five, None);
}

#[test]
fn tall_grass_hides_only_a_crouching_target() {
    let grass = || hall(across(4.0, 14.0, 1.2), def(0.8, false, false));
    assert!(time_to_notice(grass(), Stance::Standing).is_some_and(|time| time < 0.5));
    assert_eq!(time_to_notice(grass(), Stance::Crouching), None);
}

#[test]
fn a_guard_sees_through_bars_but_catches_nobody_until_they_are_gone() -> Result<()> {
    let (mut game, bars) = hall(across(8.95, 9.05, 3.0), def(0.0, true, false));
    game.change_guards(|def| def.search_time = FOREVER);
    game.place(POST.with_x(9.4), Stance::Standing);
    game.play(10.0);
    assert!(game.has_told(EventKind::Spotted) && !game.has_told(EventKind::Caught));
    assert!(game.actors[0].position.x < 9.0);
    game.world.set_screen_def(bars, &def(0.0, false, false))?;
    game.play_until(5.0, |game| game.has_told(EventKind::Caught));
    Ok(())
}

#[test]
fn a_wall_stops_sight_belief_and_lamplight_until_it_is_blown_up() -> Result<()> {
    for is_removed in [false, true] {
        let (mut game, wall) = hall(across(8.9, 9.1, 3.0), def(1.0, true, true));
        let behind = POST.with_x(9.3);
        game.change_guards(|def| def.search_time = FOREVER);
        game.world.add_light(&across(9.0, 24.0, 3.0), 0.0)?;
        let lamp = LampDef {
            brightness: 3.0,
            ..LampDef::default()
        };
        game.world
            .add_lamp(Vec3::new(7.0, 2.0, 4.5), Vec3::ZERO, &lamp)?;
        game.place(behind, Stance::Standing);
        game.sight(POST.with_x(5.0), Vec3::X);
        game.play(8.0);
        assert_eq!(game.belief_where(|at| at.x > 9.0), 0.0);
        assert!(game.world.light_at(behind)? == 0.0 && game.actors[0].position.x < 9.0);
        assert!(!game.has_told(EventKind::Caught));
        match is_removed {
            true => game.world.remove_fixture(wall)?,
            false => game.world.set_fixture_enabled(wall, false)?,
        }
        assert_eq!(game.world.light_at(behind)?, 1.0);
        game.play_until(20.0, |game| game.has_told(EventKind::Caught));
    }
    Ok(())
}

#[test]
fn glass_and_water_halve_a_sound_once_and_bars_do_not() {
    // The noise is 12 m away.
    let is_heard = |volume: Volume, def: ScreenDef, range: f32| {
        let (mut game, _) = hall(volume, def);
        let place = POST.with_x(13.5);
        game.make_noise(place, range, NoiseKind::Violence);
        game.play(0.2);
        !game.is_calm()
    };
    let pane = across(8.98, 9.02, 3.0);
    assert!(is_heard(pane, def(0.0, true, false), 13.0));
    for (volume, is_solid) in [
        (pane, true),
        (across(13.1, 13.2, 3.0), true),
        (across(4.0, 10.0, 3.0), false),
        (across(10.0, 20.0, 3.0), false),
        (across(0.0, 6.0, 3.0), false),
    ] {
        let heard = [22.0, 26.0].map(|range| is_heard(volume, def(0.0, is_solid, true), range));
        assert_eq!(heard, [false, true], "{volume:?}");
    }
}

#[test]
fn a_fleeing_target_is_expected_in_the_grass() {
    let sketch = Sketch::hall(41, 9);
    let mut game = Game::new(&sketch.level, &[]);
    let grass = across(28.0, 34.0, 1.2);
    game.world
        .add_screen(&grass, &def(0.8, false, false))
        .unwrap();
    game.add_guard(game.squad, point(20.5, 90.0));
    game.sight(point(20.5, 4.5), Vec3::ZERO);
    (0..240).for_each(|_| game.world.step(FRAME).unwrap());
    let [bare, grassy] =
        [7.0..13.0, 28.0..34.0].map(|stretch| game.belief_where(|at| stretch.contains(&at.x)));
    assert!(grassy > 1.6 * bare, "{grassy} {bare}");
}

#[test]
fn searchers_walk_into_grass_and_round_smoke_instead_of_staring_at_them() {
    let cloud = Volume::new(Vec3::new(12.0, 1.5, 4.5), Vec3::new(2.0, 3.0, 7.0));
    for (volume, opacity, hideout) in [
        (across(10.0, 20.0, 1.2), 0.9, point(17.5, 7.5)),
        (across(6.0, 24.0, 3.0), 0.7, point(20.5, 1.5)),
        (cloud, 1.0, point(14.5, 4.5)),
    ] {
        let (mut game, _) = hall(volume, def(opacity, false, false));
        game.change_guards(|def| def.search_time = FOREVER);
        game.place(hideout, Stance::Crouching);
        game.report_heard(point(8.0, 4.5), 10.0, 1.0);
        game.play_until(120.0, |game| game.has_told(EventKind::Spotted));
    }
}

#[test]
fn a_free_patrol_goes_to_look_behind_a_curtain() {
    let (mut game, _) = hall(across(14.9, 15.1, 3.0), def(1.0, false, false));
    game.patrol_freely(0);
    for is_behind in [true, false, true] {
        game.play_until(60.0, |game| (game.actors[0].position.x > 15.0) == is_behind);
    }
}

#[test]
fn a_body_in_the_grass_is_found_only_from_close_by() -> Result<()> {
    let (mut game, _) = hall(across(4.0, 14.0, 1.2), def(0.8, false, false));
    game.world.add_evidence(POST.with_x(10.0), 0)?;
    game.play(5.0);
    assert!(game.is_calm());
    game.world
        .set_guard_post(game.actors[0].id, POST.with_x(20.0), Vec3::X)?;
    game.play_until(10.0, |game| !game.is_calm());
    assert!(game.actors[0].position.x > 7.0);
    Ok(())
}
