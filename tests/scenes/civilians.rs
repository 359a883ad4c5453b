//! Civilians run for help, and tell what they saw.

use hunch::*;

use crate::common::*;

/// The civilian stands at `c`, and sees the intruder at `t`. A guard at `g` is out of sight of both.
const STREET: &str = "
    ..........................................
    ..............................c......t....
    ..........................................
    ...#######################################
    ..........................................
    ....................g.....................
    ..........................................";

fn street() -> (Sketch, Game) {
    let sketch = Sketch::new(STREET);
    let mut game = Game::sensing(
        &sketch.level,
        &[sketch.place('c'), sketch.place('g')],
        Vec3::X,
    );
    game.change_guard(0, |def| def.role = Role::Civilian);
    (sketch, game)
}

fn frighten(sketch: &Sketch, game: &mut Game) {
    game.place(sketch.place('t'), Stance::Standing);
    game.play_until(3.0, |game| game.order(0).activity == Activity::Flee);
    game.vanish();
}

#[test]
fn guards_know_nothing_until_a_civilian_gets_to_them() {
    let (sketch, mut game) = street();
    frighten(&sketch, &mut game);
    game.play(5.0);
    game.assert_restores_exactly();
    game.play_until(20.0, |game| {
        let is_told = game.has_told(EventKind::Reported);
        assert_eq!(game.order(1).awareness == Awareness::Alert, is_told);
        assert!(is_told || game.world.phase(game.squad).unwrap() == Phase::Calm);
        is_told
    });
    assert!(game.time > 11.0 && game.actors[0].position.distance(sketch.place('g')) < 3.1);
    let report = game.told(EventKind::Reported)[0];
    assert_eq!(
        (report.place, report.target),
        (sketch.place('t'), game.target)
    );
    // The news is some twelve seconds old, so the intruder may be far down the street by now.
    let spread = game.belief_spread(report.place);
    assert!((6.0..20.0).contains(&spread), "{spread}");
    game.play_until(25.0, |game| {
        game.actors[1].position.distance(report.place) < 3.0
    });
    game.play_until(90.0, |game| {
        (0..2).all(|it| game.order(it).activity == Activity::Idle)
    });
    assert_eq!(game.told(EventKind::Reported).len(), 1);
}

#[test]
fn a_civilian_who_is_stopped_first_tells_nobody() {
    for is_removed in [false, true] {
        let (sketch, mut game) = street();
        frighten(&sketch, &mut game);
        game.play(2.0);
        match is_removed {
            true => game.world.remove_guard(game.actors.remove(0).id).unwrap(),
            false => game.world.stun(game.actors[0].id, 10.0).unwrap(),
        }
        game.play(60.0);
        assert!(game.is_calm() && !game.has_told(EventKind::Reported));
    }
}

#[test]
fn a_nearer_alarm_is_sounded_and_alerts_every_squad() {
    let (sketch, mut game) = street();
    let squad = game.world.add_squad(&SquadDef::default()).unwrap();
    game.add_guard(squad, point(40.5, 5.5));
    let bell = Vec3::new(20.5, 1.5, 0.1);
    let bell = game.world.add_marker(bell, MarkerKind::Alarm, "").unwrap();
    frighten(&sketch, &mut game);
    game.play_until(6.0, |game| game.has_told(EventKind::Reported));
    assert_eq!(game.told(EventKind::Reported)[0].fixture, bell);
    assert!((1..3).all(|guard| game.order(guard).awareness == Awareness::Alert));
}

#[test]
fn a_civilian_takes_the_long_way_rather_than_pass_the_intruder() {
    let (sketch, mut game) = street();
    (game
        .world
        .add_marker(point(41.5, 1.5), MarkerKind::Alarm, ""))
    .unwrap();
    frighten(&sketch, &mut game);
    game.play(3.0);
    assert!(game.actors[0].position.x < 25.0);
}

#[test]
fn with_no_help_a_civilian_runs_away_and_never_catches_anyone() {
    let mut game = Game::sensing(&Sketch::hall(40, 9).level, &[point(20.5, 4.5)], Vec3::X);
    game.change_guards(|def| def.role = Role::Civilian);
    game.place(point(21.0, 4.5), Stance::Standing);
    game.play(6.0);
    assert!(game.actors[0].position.distance(point(21.0, 4.5)) > 10.0);
    assert!(!game.has_told(EventKind::Caught) && !game.has_told(EventKind::Shouted));
    game.vanish();
    game.play_until(60.0, |game| {
        game.order(0).activity == Activity::Idle && game.is_calm()
    });
}

#[test]
fn a_civilian_reports_a_body_or_a_shot_once_but_only_looks_round_at_a_clatter() {
    for kind in [
        None,
        Some(NoiseKind::Violence),
        Some(NoiseKind::Distraction),
    ] {
        let (sketch, mut game) = street();
        match kind {
            Some(kind) => game.make_noise(sketch.place('t'), 9.0, kind),
            None => _ = game.world.add_evidence(sketch.place('t'), 0).unwrap(),
        }
        game.play(150.0);
        let reports = game.told(EventKind::Reported).len();
        assert_eq!(
            reports,
            usize::from(kind != Some(NoiseKind::Distraction)),
            "{kind:?}"
        );
    }
}

#[test]
fn an_alarm_sends_no_civilian_on_the_hunt() {
    let (sketch, mut game) = street();
    game.raise_alarm(sketch.place('t'));
    game.play(30.0);
    assert!(game.actors[0].position.distance(sketch.place('c')) < 1.5);
}

#[test]
fn a_game_with_its_own_perception_can_frighten_a_civilian() {
    let sketch = Sketch::new(STREET);
    let mut game = Game::new(&sketch.level, &[sketch.place('c'), sketch.place('g')]);
    game.change_guard(0, |def| def.role = Role::Civilian);
    let (civilian, place) = (game.actors[0].id, sketch.place('t'));
    (game
        .world
        .set_awareness(civilian, game.target, Awareness::Alert, place))
    .unwrap();
    game.play_until(20.0, |game| game.order(1).awareness == Awareness::Alert);
    game.play_until(30.0, |game| game.actors[1].position.z < 3.0);
}

#[test]
fn a_crowd_gets_through_a_door_to_a_walking_guard_and_back() {
    let row = |z| {
        format!(
            "..........{}{}\n",
            if z == 2 { 'D' } else { '#' },
            ".".repeat(29)
        )
    };
    let sketch = Sketch::new(&String::from_iter((0..9).map(row)));
    let posts = (0..8).map(|index| {
        point(
            4.5 + 2.0 * (index / 4) as f32,
            1.5 + 2.0 * (index % 4) as f32,
        )
    });
    let mut game = Game::sensing(
        &sketch.level,
        &Vec::from_iter(posts.chain([point(30.5, 4.5)])),
        -Vec3::X,
    );
    (0..8).for_each(|index| game.change_guard(index, |def| def.role = Role::Civilian));
    game.add_door(sketch.place('D'), DoorState::Closed);
    game.patrol(8, &[point(38.5, 1.5), point(30.5, 7.5)], 0.0);
    game.make_noise(point(0.5, 4.5), 10.0, NoiseKind::Violence);
    game.oblige(120.0);
    assert_eq!(game.told(EventKind::Reported).len(), 8);
    assert!((0..8).all(|index| game.order(index).activity == Activity::Idle));
}

#[test]
fn a_civilian_with_nobody_to_tell_is_frightened_by_a_clue_only_once() {
    let mut game = Game::sensing(&Sketch::hall(8, 3).level, &[point(1.5, 1.5)], Vec3::X);
    game.change_guards(|def| def.role = Role::Civilian);
    let prize = (game
        .world
        .add_marker(point(5.5, 1.5), MarkerKind::Prize, ""))
    .unwrap();
    game.world.set_fixture_watched(prize, true).unwrap();
    game.world.set_fixture_enabled(prize, false).unwrap();
    game.play(90.0);
    assert!(game.is_calm() && game.told(EventKind::FoundClue).len() == 1);
}

#[test]
fn a_civilian_whose_only_help_is_beyond_the_intruder_waits_until_it_has_gone() {
    let guards = [point(20.5, 1.5), point(58.5, 1.5)];
    let mut game = Game::sensing(&Sketch::hall(60, 3).level, &guards, Vec3::X);
    game.change_guard(0, |def| def.role = Role::Civilian);
    game.place(point(26.5, 1.5), Stance::Standing);
    for _ in 0..20 * 60 {
        game.frame();
        assert!(game.actors[0].position.x < 23.0, "at {} s", game.time);
    }
    game.vanish();
    game.play_until(25.0, |game| game.has_told(EventKind::Reported));
}

#[test]
fn a_guards_shout_does_not_turn_a_civilian_from_a_crash_beside_it() {
    let places = [point(4.5, 4.5), point(8.5, 4.5)];
    let mut game = Game::sensing(&Sketch::hall(30, 9).level, &places, Vec3::X);
    // With only its near zone, the civilian does not see the target.
    game.change_guard(0, |def| (def.role, def.zone_count) = (Role::Civilian, 1));
    game.play(0.5);
    game.make_noise(point(2.5, 4.5), 7.0, NoiseKind::Distraction);
    // The guard hears it too, and would turn away from the target.
    game.world.drive_guard(game.actors[1].id).unwrap();
    game.play(0.05);
    game.place(point(12.5, 4.5), Stance::Standing);
    game.play(1.0);
    assert!(game.has_told(EventKind::Shouted));
    assert!(game.order(0).look_at.x < places[0].x);
}
