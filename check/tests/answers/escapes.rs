//! The odds of getting away.

use hunch_check::Difficulty;

use super::*;

fn play(sketch: &Sketch, games: usize) -> Report {
    let options = Options {
        games: Some(games),
        ..sketch.options()
    };
    check(&sketch.world, &options)
}

#[test]
fn in_a_passage_only_those_on_the_exits_side_of_the_guard_get_away() {
    let dots = |count| ".".repeat(count);
    // Nobody is placed within 5 m of the guard, which leaves 10 cells on one side and 30 on the other.
    let mut sketch = Sketch::new(&format!("es{}g{}", dots(12), dots(34)));
    let place = sketch.place('g');
    let def = GuardDef {
        search_time: FOREVER,
        ..GuardDef::default()
    };
    sketch.add_guard(place, Vec3::X, &def);
    let report = play(&sketch, 400);
    let own = report.escapes.iter().find(|it| it.is_own).unwrap();
    assert_eq!(
        (own.difficulty, own.odds),
        (Difficulty::Custom, report.escape_odds)
    );
    assert!(
        (own.low..own.high).contains(&0.25) && own.high - own.low < 0.1,
        "{own:?}"
    );
}

#[test]
fn a_room_with_one_door_is_a_trap_and_one_with_an_exit_is_not() {
    let mut sketch = Sketch::new(
        "
        ....#############....
        ....#############....
        .t........g........se
        ....#############....
        ....#############....",
    );
    sketch.add_guard(sketch.place('g'), Vec3::X, &GuardDef::default());
    (sketch
        .world
        .add_marker(sketch.place('t'), MarkerKind::Room, "Cellar"))
    .unwrap();
    let report = play(&sketch, 60);
    let (first, last) = (
        &report.rooms[0],
        report.rooms.iter().find(|it| it.position.x > 16.0).unwrap(),
    );
    assert!(first.name == "Cellar" && first.is_trap, "{first:?}");
    assert!(!last.is_trap && last.escapes[1].odds > 0.9, "{last:?}");
    assert_eq!(report.escapes.iter().position(|it| it.is_own), Some(1));
}

#[test]
fn the_intervals_hold_the_odds_of_fresh_games_and_harder_guards_are_harder() {
    let world = manor(3, 2);
    let play = |games, seed| {
        let options = Options {
            seconds: 200,
            games: Some(games),
            seed,
            start: None,
        };
        check(&world, &options)
    };
    let (stated, fresh) = (play(200, 1), play(1200, 2));
    let rooms =
        (stated.rooms.iter().zip(&fresh.rooms)).flat_map(|(a, b)| a.escapes.iter().zip(&b.escapes));
    let pairs = Vec::from_iter(rooms.chain(stated.escapes.iter().zip(&fresh.escapes)));
    let held = pairs
        .iter()
        .filter(|(stated, fresh)| (stated.low..=stated.high).contains(&fresh.odds));
    let share = held.count() as f32 / pairs.len() as f32;
    assert!(share > 0.88, "{share}");
    assert!(fresh.escapes[0].odds > fresh.escapes[2].odds);
}
