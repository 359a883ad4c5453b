//! Guards shut doors, light lamps and wake their mates.

use hunch::*;

use crate::common::*;

/// Two rooms, with a door at `D`.
const HOUSE: &str = "
    ..........#.........
    ..........#.........
    .a........D......b..
    ..........#.........
    ..........#.........";

pub fn house(guards: &[Vec3], state: DoorState) -> (Sketch, Game, FixtureId) {
    let sketch = Sketch::new(HOUSE);
    let mut game = Game::sensing(&sketch.level, guards, Vec3::X);
    let door = game.add_door(sketch.place('D'), state);
    (sketch, game, door)
}

#[test]
fn a_guard_shuts_a_door_behind_itself_without_stopping() {
    let (sketch, mut game, _) = house(&[point(1.5, 2.5)], DoorState::Closed);
    game.patrol(0, &[sketch.place('b')], 1.0);
    while game.obliging_frame().is_empty() {
        assert!(game.time < 8.0);
    }
    assert!((11.0..12.0).contains(&game.actors[0].position.x) && game.order(0).speed > 1.0);
    assert_eq!(game.oblige(20.0), []);
}

#[test]
fn a_door_that_stood_open_is_left_open() {
    let (sketch, mut game, _) = house(&[point(1.5, 2.5)], DoorState::Open);
    game.patrol(0, &[sketch.place('b'), sketch.place('a')], 1.0);
    assert_eq!(game.oblige(30.0), []);
}

#[test]
fn the_last_one_through_shuts_the_door() {
    let (_, mut game, _) = house(&[point(5.5, 2.5), point(2.5, 2.5)], DoorState::Closed);
    game.patrol(0, &[point(18.5, 1.5)], 1.0);
    game.patrol(1, &[point(18.5, 3.5)], 1.0);
    while game.obliging_frame().is_empty() {
        assert!(game.time < 10.0);
    }
    assert!(game.actors[1].position.x > 11.0);
}

#[test]
fn a_chaser_does_not_stop_to_shut_a_door_and_that_is_no_clue_later() {
    let (sketch, mut game, door) = house(&[point(1.5, 2.5)], DoorState::Closed);
    game.world.set_fixture_watched(door, true).unwrap();
    game.raise_alarm(sketch.place('b'));
    assert_eq!(game.oblige(5.0), []);
    assert_eq!(game.oblige(60.0).last(), Some(&Chore::ShutDoor));
    assert!(!game.has_told(EventKind::FoundClue));
    assert_eq!(game.order(0).activity, Activity::Idle);
}

#[test]
fn a_sentry_looks_behind_an_open_door_and_shuts_it_once_from_its_own_side() {
    let (_, mut game, door) = house(&[point(1.5, 2.5)], DoorState::Closed);
    game.world.set_fixture_watched(door, true).unwrap();
    game.play(2.0);
    game.world.set_door(door, DoorState::Open).unwrap();
    let mut farthest = 0.0_f32;
    while game.obliging_frame().is_empty() {
        farthest = farthest.max(game.actors[0].position.x);
        assert!(game.time < 30.0);
    }
    assert!(
        farthest > 11.0 && game.actors[0].position.x < 10.0,
        "{farthest}"
    );
    assert_eq!(game.oblige(20.0), []);
    assert_eq!(game.told(EventKind::FoundClue).len(), 1);
    assert_eq!(game.order(0).activity, Activity::Idle);
}

#[test]
fn a_door_that_should_stand_open_is_opened_again() {
    let (_, mut game, door) = house(&[point(1.5, 2.5)], DoorState::Open);
    game.world.set_fixture_watched(door, true).unwrap();
    game.world.set_door(door, DoorState::Closed).unwrap();
    assert!(!game.oblige(40.0).contains(&Chore::ShutDoor));
    assert_eq!(game.told(EventKind::FoundClue).len(), 1);
    // Only an open door lets the guard see someone in the far room.
    game.place(point(13.5, 2.5), Stance::Standing);
    game.play_until(10.0, |game| game.has_told(EventKind::Glimpsed));
}

fn dark_hall() -> Game {
    let mut game = Game::sensing(&Sketch::hall(20, 9).level, &[point(1.5, 4.5)], Vec3::X);
    let def = WorldDef {
        ambient_light: 0.0,
        ..WorldDef::default()
    };
    game.world.set_def(&def).unwrap();
    let lamp = (game
        .world
        .add_lamp(Vec3::new(12.0, 2.5, 4.5), Vec3::ZERO, &LampDef::default()))
    .unwrap();
    game.world.set_fixture_watched(lamp, true).unwrap();
    game.play(1.0);
    game.world.set_fixture_enabled(lamp, false).unwrap();
    game
}

#[test]
fn a_guard_lights_a_lamp_before_it_looks_about() {
    let mut game = dark_hall();
    game.oblige(5.0);
    game.assert_restores_exactly();
    while game.obliging_frame() != [Chore::LightLamp] {
        assert!(game.time < 12.0);
    }
    assert!(game.actors[0].position.distance(point(12.0, 4.5)) < 1.5);
    assert_eq!(game.order(0).activity, Activity::Investigate);
    assert_eq!(game.oblige(30.0), []);
    assert_eq!(game.order(0).activity, Activity::Idle);
}

#[test]
fn a_guard_gives_up_a_chore_that_the_game_ignores() {
    let (mut game, mut asking) = (dark_hall(), 0.0);
    while game.time < 90.0 {
        game.frame();
        asking += FRAME * f32::from(game.order(0).chore != Chore::None);
    }
    assert!((3.0..4.0).contains(&asking), "{asking}");
    assert_eq!(game.order(0).activity, Activity::Idle);
    assert_eq!(game.told(EventKind::FoundClue).len(), 1);
}

#[test]
fn a_guard_drops_its_chore_for_an_intruder() {
    let mut game = dark_hall();
    game.play(4.0);
    game.change_target(|def| def.light = 1.0);
    game.place(game.actors[0].position + point(3.0, 2.0), Stance::Standing);
    game.play_until(3.0, |game| game.has_told(EventKind::Caught));
}

#[test]
fn a_guard_wakes_a_stunned_mate_and_both_search() {
    let posts = [point(1.5, 4.5), point(12.5, 4.5)];
    let mut game = Game::sensing(&Sketch::hall(30, 9).level, &posts, Vec3::X);
    game.world.stun(game.actors[1].id, FOREVER).unwrap();
    assert_eq!(game.oblige(7.0), [Chore::WakeMate]);
    assert!((0..2).all(|guard| game.order(guard).awareness > Awareness::Unaware));
    game.oblige(60.0);
    assert!((0..2).all(|guard| game.order(guard).activity == Activity::Idle));
}

#[test]
fn a_lamp_that_one_guard_cannot_get_to_is_lit_by_the_next() {
    let mut game = dark_hall();
    let pen = Volume::new(Vec3::new(2.0, 1.0, 4.5), Vec3::new(4.0, 2.0, 9.0));
    let pen = game.world.add_area(&pen, AreaKind::Bounds).unwrap();
    game.world.set_guard_bounds(game.actors[0].id, pen).unwrap();
    assert_eq!(game.oblige(30.0), []);
    game.add_guard(game.squad, point(5.5, 2.5));
    assert_eq!(game.oblige(15.0), [Chore::LightLamp]);
}

#[test]
fn doors_are_noticed_passed_and_locked_on_any_navmesh() {
    for seed in 0..60 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let building = Doorway::random(random);
        let level = building.level([0.5, 1.0, 2.0][seed as usize % 3]);
        let post = building.place(point(-5.0, 4.0 * random.f32() - 2.0));
        let facing = building.place(Vec3::ZERO) - post;
        let mut game = Game::sensing(&level, &[post], facing.normalize());
        let volume = building.door([0.05, 0.2, 0.6][random.usize(..3)]);
        let door = game.world.add_door(&volume, DoorState::Locked).unwrap();
        game.world.set_door_keys(door, 1).unwrap();
        game.world.set_fixture_watched(door, true).unwrap();
        game.change_guards(|def| def.keys = 1);
        game.play(5.0);
        game.world.set_door(door, DoorState::Open).unwrap();
        assert_eq!(game.oblige(40.0), [Chore::LockDoor], "{seed}");
        assert_eq!(game.order(0).activity, Activity::Idle, "{seed}");

        let inside = building.place(point(4.0, 6.0 * random.f32() - 3.0));
        game.patrol(0, &[inside], 1.0);
        assert_eq!(game.oblige(15.0), [Chore::LockDoor], "{seed}");
        assert!(game.actors[0].position.distance(inside) < 0.6, "{seed}");
        assert_eq!(game.told(EventKind::FoundClue).len(), 1, "{seed}");
    }
}

#[test]
fn chores_are_done_among_sparse_waypoints() {
    let nodes = [0.0, 7.0, 14.0, 21.0].map(|x| Node::at(point(x, 0.0)));
    let links = [0, 1, 2].map(|from| Link::two_way(from, from + 1));
    let level = Level::from_graph(&nodes, &links, &[], &LevelDef::default()).unwrap();
    let mut game = Game::sensing(&level.into(), &[Vec3::ZERO], Vec3::X);
    let door = game.add_door(point(10.0, 0.0), DoorState::Closed);
    let bulb = Vec3::new(4.0, 2.5, 1.0);
    let lamp = game.world.add_lamp(bulb, Vec3::ZERO, &LampDef::default());
    let cases = [
        (lamp.unwrap(), Chore::LightLamp, bulb.with_y(0.0)),
        (door, Chore::ShutDoor, point(10.0, 0.0)),
    ];
    for (fixture, chore, place) in cases {
        game.world.set_fixture_watched(fixture, true).unwrap();
        match fixture == door {
            true => game.world.set_door(door, DoorState::Open).unwrap(),
            false => game.world.set_fixture_enabled(fixture, false).unwrap(),
        }
        let mut distances = Vec::new();
        for _ in 0..3600 {
            if game.obliging_frame() == [chore] {
                distances.push(place.distance(game.actors[0].position));
            }
        }
        assert!(matches!(distances[..], [..1.7]), "{chore:?} {distances:?}");
    }
}

#[test]
fn a_slow_door_that_opens_after_its_guard_was_called_away_is_no_clue() {
    let (sketch, mut game, door) = house(&[point(6.5, 2.5)], DoorState::Closed);
    game.world.set_fixture_watched(door, true).unwrap();
    game.patrol(0, &[sketch.place('b')], 1.0);
    game.play_until(5.0, |game| game.order(0).door == door);
    game.post(0, point(5.5, 2.5));
    game.play(3.0);
    game.world.set_door(door, DoorState::Open).unwrap();
    assert_eq!(game.oblige(12.0), [Chore::ShutDoor]);
    assert!(!game.has_told(EventKind::FoundClue));
}

#[test]
fn a_door_that_the_intruder_opens_in_a_chase_is_no_clue() {
    let (_, mut game, door) = house(&[point(1.5, 2.5)], DoorState::Closed);
    game.change_guards(|def| (def.walk_speed, def.run_speed) = (0.2, 0.2));
    game.world.set_fixture_watched(door, true).unwrap();
    game.place(point(8.5, 2.5), Stance::Standing);
    game.play_until(3.0, |game| game.order(0).activity == Activity::Chase);
    game.world.set_door(door, DoorState::Open).unwrap();
    game.play(6.0);
    assert!(!game.has_told(EventKind::FoundClue));
}

#[test]
fn a_guard_that_the_game_moves_is_not_taken_to_open_a_door_out_of_its_reach() {
    let (_, mut game, door) = house(&[point(6.8, 2.5)], DoorState::Closed);
    game.world.set_fixture_watched(door, true).unwrap();
    game.world.drive_guard(game.actors[0].id).unwrap();
    game.play(1.0);
    game.world.set_door(door, DoorState::Open).unwrap();
    game.play_until(5.0, |game| game.has_told(EventKind::FoundClue));
}

#[test]
fn a_passing_guard_does_not_shut_a_door_on_someone_who_follows_it() {
    for (is_left_clear, chores) in [(false, &[][..]), (true, &[Chore::ShutDoor])] {
        let (sketch, mut game, _) = house(&[point(1.5, 2.5)], DoorState::Closed);
        game.patrol(0, &[sketch.place('b')], 1.0);
        while game.actors[0].position.x < 11.2 {
            assert!(game.obliging_frame().is_empty() && game.time < 10.0);
        }
        game.place(point(10.2, 2.5), Stance::Crouching);
        assert_eq!(game.oblige(0.6), []);
        if is_left_clear {
            game.vanish();
        }
        assert_eq!(game.oblige(2.0), chores);
        assert!(game.is_calm());
    }
}

#[test]
fn a_guard_who_has_come_to_shut_a_door_waits_for_the_doorway_to_clear() {
    let (sketch, mut game, door) = house(&[point(1.5, 2.5)], DoorState::Closed);
    game.change_target(|def| def.suspicion = 0.0);
    game.world.set_fixture_watched(door, true).unwrap();
    game.world.set_door(door, DoorState::Open).unwrap();
    game.play_until(40.0, |game| game.order(0).chore == Chore::ShutDoor);
    game.place(sketch.place('D'), Stance::Standing);
    assert_eq!(game.oblige(8.0), []);
    game.assert_restores_exactly();
    game.vanish();
    assert_eq!(game.oblige(2.0), [Chore::ShutDoor]);
}
