//! Locked doors that admit some guards.

use hunch::*;

use crate::chores::house;
use crate::common::*;

/// Guards in the west room, of whom the first has the key to the east one.
fn vault(guards: &[Vec3]) -> (Sketch, Game, FixtureId) {
    let (sketch, mut game, door) = house(guards, DoorState::Locked);
    game.world.set_door_keys(door, 0b0110).unwrap();
    game.change_guards(|def| def.keys = 0b0001);
    game.change_guard(0, |def| def.keys = 0b0100);
    (sketch, game, door)
}

#[test]
fn only_a_guard_with_a_key_asks_for_a_locked_door() {
    let (sketch, mut game, door) = vault(&[point(1.5, 0.5), point(1.5, 4.5)]);
    game.raise_alarm(sketch.place('b'));
    game.play_until(6.0, |game| {
        assert_eq!(game.order(1).door, FixtureId::NONE);
        game.order(0).door == door
    });
    game.play(2.0);
    assert!(game.actors.iter().all(|actor| actor.position.x < 10.4));
    game.assert_restores_exactly();
    game.oblige(1.5);
    assert!(game.actors[0].position.x > 12.0);
}

#[test]
fn a_round_through_a_locked_door_leaves_it_locked_each_time() {
    let (sketch, mut game, _) = vault(&[point(1.5, 2.5)]);
    game.patrol(0, &[sketch.place('b'), sketch.place('a')], 1.0);
    assert_eq!(game.oblige(48.0), [Chore::LockDoor; 4]);
    assert!(game.is_calm() && !game.has_told(EventKind::Stranded));
}

#[test]
fn a_guard_who_loses_its_key_or_whose_lock_is_changed_turns_away() {
    for changes_lock in [false, true] {
        let (sketch, mut game, door) = vault(&[point(1.5, 2.5)]);
        game.patrol(0, &[sketch.place('b'), sketch.place('a')], 1.0);
        game.oblige(2.0);
        match changes_lock {
            true => game.world.set_door_keys(door, 0b1000).unwrap(),
            false => game.change_guard(0, |def| def.keys = 0),
        }
        assert_eq!(game.oblige(15.0), []);
        assert!(game.has_told(EventKind::Stranded) && game.actors[0].position.x < 10.0);
    }
}

#[test]
fn nobody_is_locked_in_by_a_mate() {
    let posts = [point(1.5, 0.5), point(1.5, 4.5)];
    let (sketch, mut game, door) = vault(&posts);
    game.world.set_fixture_watched(door, true).unwrap();
    game.change_guard(1, |def| def.search_time = 30.0);
    game.raise_alarm(sketch.place('b'));
    let (mut was_inside, mut chores) = (false, Vec::new());
    while game.time < 90.0 {
        chores.extend(game.obliging_frame());
        was_inside |= game.actors[1].position.x > 11.0;
    }
    assert!(was_inside && game.actors[1].position.distance(posts[1]) < 1.0);
    assert_eq!(chores.last(), Some(&Chore::LockDoor));
    assert!(!game.has_told(EventKind::FoundClue));
}

#[test]
fn a_door_between_two_large_wings_is_locked_unless_it_is_a_mates_only_way_home() {
    let (west, east) = (point(70.5, 50.5), point(90.5, 50.5));
    let cases = [
        (east, west, false, Chore::ShutDoor),
        (west, east, false, Chore::ShutDoor),
        (east, east, false, Chore::LockDoor),
        (east, west, true, Chore::LockDoor),
    ];
    for (place, post, has_way_round, chore) in cases {
        let row = |z| {
            let is_open = z == 40 || has_way_round && z == 0;
            format!(
                "{0}{1}{0}\n",
                ".".repeat(80),
                if is_open { '.' } else { '#' }
            )
        };
        let level = Sketch::new(&String::from_iter((0..80).map(row))).level;
        let mut game = Game::sensing(&level, &[point(76.5, 40.5), place], Vec3::X);
        let door = game.add_door(point(80.5, 40.5), DoorState::Locked);
        game.world.set_door_keys(door, 1).unwrap();
        game.change_guard(0, |def| def.keys = 1);
        game.post(1, post);
        game.world.take_over(game.actors[1].id, true).unwrap();
        game.patrol(0, &[point(88.5, 40.5)], 1.0);
        assert_eq!(game.oblige(10.0), [chore], "from {place} to {post}");
    }
}

#[test]
fn keys_past_the_sixteenth_are_refused() {
    let (_, mut game, door) = vault(&[point(1.5, 2.5)]);
    let refusal = game.world.set_door_keys(door, 1 << 16).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "keys: must be from 0 to 65535, but is 65536"
    );
}
