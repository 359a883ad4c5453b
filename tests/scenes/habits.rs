//! Squads learn a target's habits, from what they perceive and nothing else.

use hunch::*;

use crate::common::*;

const LOCKERS: &str = "
    ######################
    #..........#a.b.c.d..#
    #..........#.........#
    #..........#.........#
    #..........#.........#
    #..........#.........#
    #..........#e.f.g.h..#
    #..........########.##
    #.....G...........P..#
    ######################";

/// A corridor with six rooms. The target is always lost at `S`.
const ROOMS: &str = "
    ###########################################
    #.............#.............#.............#
    #.A...........#.B...........#.C...........#
    #.............#.............#.............#
    ###########.#############.#############.###
    #....................S....................#
    ###########.#############.#############.###
    #.............#.............#.............#
    #.D...........#.E...........#.F...........#
    #.............#.............#.............#
    ###########################################";

fn locker_game(sketch: &Sketch) -> Game {
    let mut game = Game::sensing(&sketch.level, &[sketch.place('G')], Vec3::X);
    for mark in 'a'..='h' {
        game.world.add_hiding_spot(sketch.place(mark)).unwrap();
    }
    game
}

/// The target is seen, and runs into a locker. Returns whether it was caught, and leaves that round's
/// events in the game.
fn hide_in(game: &mut Game, sketch: &Sketch, locker: char) -> bool {
    game.vanish();
    game.world.call_off(game.squad).unwrap();
    game.play(30.0);
    game.events.clear();
    game.place(sketch.place('P'), Stance::Standing);
    game.play_until(10.0, |game| game.order(0).awareness == Awareness::Alert);
    let locker = sketch.place(locker);
    for corner in [point(19.5, 8.5), point(19.5, 6.5), point(18.5, 5.5), locker] {
        game.go(corner, 4.0, Stance::Standing);
    }
    game.place(locker, Stance::Hidden);
    game.play_until(90.0, |game| {
        game.has_told(EventKind::Caught) || game.is_calm()
    });
    game.has_told(EventKind::Caught)
}

fn habits(game: &Game, kind: HabitKind) -> Vec<Habit> {
    let mut habits = game.world.habits(game.squad, game.target).unwrap();
    habits.retain(|habit| habit.kind == kind);
    habits
}

/// Reports a hunt in which the target is lost at `S`, and found `seconds` later.
fn find(game: &mut Game, sketch: &Sketch, (place, velocity): (Vec3, Vec3), seconds: u32) {
    game.sight(sketch.place('S'), Vec3::ZERO);
    (0..seconds).for_each(|_| game.world.step(1.0).unwrap());
    game.sight(place, velocity);
    game.world.call_off(game.squad).unwrap();
}

fn find_at(game: &mut Game, sketch: &Sketch, mark: char) {
    find(game, sketch, (sketch.place(mark), Vec3::ZERO), 25);
}

/// The belief within 3 m of a place, 15 s after the target is lost at `S`.
fn belief_near(game: &mut Game, sketch: &Sketch, place: Vec3) -> f32 {
    game.sight(sketch.place('S'), Vec3::ZERO);
    (0..15).for_each(|_| game.world.step(1.0).unwrap());
    let belief = game.belief_where(|at| at.distance(place) <= 3.0);
    game.world.call_off(game.squad).unwrap();
    belief
}

fn rooms_game() -> (Sketch, Game) {
    let sketch = Sketch::new(ROOMS);
    let mut game = Game::new(&sketch.level, &[point(18.5, 5.5)]);
    game.change_guards(|def| def.search_time = FOREVER);
    (sketch, game)
}

#[test]
fn no_locker_stays_safe_and_one_that_was_used_is_tried_first() {
    let sketch = Sketch::new(LOCKERS);
    for locker in 'a'..='h' {
        let mut game = locker_game(&sketch);
        assert!(
            (0..6).any(|_| hide_in(&mut game, &sketch, locker)),
            "{locker}"
        );
        assert!(!game.has_told(EventKind::Remembered));
        assert!(habits(&game, HabitKind::EmptySpot).is_empty());
        let [place] = habits(&game, HabitKind::Place)[..] else {
            panic!("{locker}: {:?}", habits(&game, HabitKind::Place));
        };
        assert!(hide_in(&mut game, &sketch, locker), "{locker}");
        assert!(!game.has_told(EventKind::ClearedSpot), "{locker}");
        let told = game.told(EventKind::Remembered);
        assert_eq!(told.len(), 1, "{locker}");
        assert_eq!(
            (
                told[0].fixture,
                told[0].place,
                told[0].cause,
                told[0].target
            ),
            (
                place.fixture,
                sketch.place(locker),
                Cause::Memory,
                game.target
            )
        );
        assert_ne!(place.fixture, FixtureId::NONE);
    }
}

#[test]
fn a_squad_learns_nothing_of_where_an_unfound_target_was() {
    let sketch = Sketch::new(LOCKERS);
    let memory_after = |hideout: Vec3| {
        let mut game = locker_game(&sketch);
        game.place(sketch.place('P'), Stance::Standing);
        game.play_until(10.0, |game| game.order(0).awareness == Awareness::Alert);
        game.go(point(19.5, 8.5), 4.0, Stance::Standing);
        game.place(hideout, Stance::Hidden);
        game.play_until(90.0, Game::is_calm);
        game.play(1.0);
        assert!(habits(&game, HabitKind::Place).is_empty());
        game.world.habits(game.squad, game.target).unwrap()
    };
    assert_eq!(memory_after(point(1.5, 1.5)), memory_after(point(9.5, 1.5)));
}

#[test]
fn a_place_gains_weight_by_predicting_finds_and_loses_it_by_failing_to() {
    let (sketch, mut game) = rooms_game();
    let place = sketch.place('A');
    let before = belief_near(&mut game, &sketch, place);
    find_at(&mut game, &sketch, 'A');
    let once = belief_near(&mut game, &sketch, place);
    let save = game.world.save();
    (0..3).for_each(|_| find_at(&mut game, &sketch, 'A'));
    let often = belief_near(&mut game, &sketch, place);
    assert!(
        once > 2.0 * before && often > 0.6,
        "{before} {once} {often}"
    );

    game.world.restore(&save).unwrap();
    ('B'..='F').for_each(|mark| find_at(&mut game, &sketch, mark));
    let places = habits(&game, HabitKind::Place);
    assert_eq!(places.len(), 6);
    assert!(
        places.iter().map(|it| it.chance).sum::<f32>() < 0.1,
        "{places:?}"
    );
}

#[test]
fn a_way_draws_belief_to_what_lies_beyond_it() {
    let (sketch, mut game) = rooms_game();
    let before = ['C', 'A'].map(|mark| belief_near(&mut game, &sketch, sketch.place(mark)));
    let door = point(39.5, 4.5);
    (0..3).for_each(|_| find(&mut game, &sketch, (door, -4.0 * Vec3::Z), 5));
    let [way] = habits(&game, HabitKind::Way)[..] else {
        panic!("{:?}", habits(&game, HabitKind::Way));
    };
    assert_eq!((way.position, way.direction), (door, -Vec3::Z));
    assert!(habits(&game, HabitKind::Place).is_empty());
    let after = ['C', 'A'].map(|mark| belief_near(&mut game, &sketch, sketch.place(mark)));
    assert!(
        after[0] > 1.5 * before[0] && after[1] < before[1],
        "{before:?} {after:?}"
    );
}

#[test]
fn a_squad_learns_whether_its_target_hides_or_runs() {
    for (velocity, kind) in [
        (Vec3::ZERO, HabitKind::Hides),
        (2.0 * Vec3::X, HabitKind::Runs),
    ] {
        let (sketch, mut game) = rooms_game();
        // Someone who evaded the guard would not stay in the rooms next to it.
        for (x, z) in [
            (16.5, 3.5),
            (27.5, 7.5),
            (27.5, 1.5),
            (16.5, 7.5),
            (13.5, 3.5),
            (13.5, 7.5),
        ] {
            find(&mut game, &sketch, (point(x, z), velocity), 25);
        }
        let [tendency] = habits(&game, kind)[..] else {
            panic!("{kind:?}");
        };
        assert!(
            tendency.chance > 0.5 && tendency.count > 5.0,
            "{tendency:?}"
        );
    }
}

#[test]
fn an_alarm_brings_a_remembered_place_to_mind() {
    let (sketch, mut game) = rooms_game();
    (0..3).for_each(|_| find_at(&mut game, &sketch, 'F'));
    // The guard was not moved in those hunts, so for a while it takes their goals to be out of reach.
    game.play(60.0);
    game.raise_alarm(sketch.place('S'));
    game.play_until(20.0, |game| game.has_told(EventKind::Remembered));
    assert_eq!(game.told(EventKind::Remembered)[0].place, sketch.place('F'));
}

#[test]
fn one_stay_is_one_find_however_often_guards_look_away() {
    let (sketch, mut game) = rooms_game();
    game.sight(sketch.place('S'), Vec3::ZERO);
    for seconds in [25, 3, 3, 3] {
        (0..seconds).for_each(|_| game.world.step(1.0).unwrap());
        game.sight(sketch.place('A'), Vec3::ZERO);
    }
    let places = habits(&game, HabitKind::Place);
    assert!(places.len() == 1 && places[0].count <= 1.0, "{places:?}");
    assert!(habits(&game, HabitKind::Way).is_empty());
}

#[test]
fn a_memory_halves_in_its_memory_time_and_then_goes() {
    let (sketch, mut game) = rooms_game();
    game.change_squad(|def| def.memory_time = 20.0);
    find_at(&mut game, &sketch, 'A');
    game.play(20.0);
    assert!((habits(&game, HabitKind::Place)[0].count - 0.5).abs() < 0.02);
    game.play(80.0);
    assert_eq!(game.world.habits(game.squad, TargetId::NONE).unwrap(), []);
}

#[test]
fn no_cunning_no_memory_time_or_forgetting_leaves_the_belief_as_it_was() {
    let changes: [fn(&mut Game); 3] = [
        |game| game.change_squad(|def| def.cunning = 0.0),
        |game| game.change_squad(|def| def.memory_time = 0.0),
        |game| game.world.forget_habits(game.squad, game.target).unwrap(),
    ];
    for change in changes {
        let (sketch, mut game) = rooms_game();
        let before = belief_near(&mut game, &sketch, sketch.place('A'));
        (0..3).for_each(|_| find_at(&mut game, &sketch, 'A'));
        change(&mut game);
        let after = belief_near(&mut game, &sketch, sketch.place('A'));
        assert!((after / before - 1.0).abs() < 0.1, "{before} {after}");
    }
}

#[test]
fn each_squad_remembers_each_target_apart() {
    let (sketch, mut game) = rooms_game();
    let first = game.target;
    find_at(&mut game, &sketch, 'A');
    game.target = game.world.add_target(&TargetDef::default()).unwrap();
    assert_eq!(habits(&game, HabitKind::Place), []);
    find_at(&mut game, &sketch, 'F');
    let other = game.world.add_squad(&SquadDef::default()).unwrap();
    assert_eq!(game.world.habits(other, TargetId::NONE).unwrap(), []);

    game.world.remove_target(first).unwrap();
    let left = game.world.habits(game.squad, TargetId::NONE).unwrap();
    assert!(left.iter().all(|habit| habit.target == game.target));
    assert_eq!(
        habits(&game, HabitKind::Place)[0].position,
        sketch.place('F')
    );
}

#[test]
fn a_world_with_memories_goes_on_bit_for_bit_from_any_tick_of_a_flight() {
    let (sketch, mut game) = rooms_game();
    (0..2).for_each(|_| find_at(&mut game, &sketch, 'A'));
    find(&mut game, &sketch, (point(39.5, 4.5), -4.0 * Vec3::Z), 5);
    game.sight(sketch.place('S'), Vec3::X);
    let mut copies = Vec::new();
    for tick in 0..600 {
        if tick < 30 || tick % 100 == 0 {
            let copy =
                copies.push_mut(World::new(sketch.level.clone(), &WorldDef::default()).unwrap());
            copy.restore(&game.world.save()).unwrap();
        }
        for world in copies.iter_mut().chain([&mut game.world]) {
            world.step(FRAME).unwrap();
        }
    }
    assert!(
        copies
            .iter()
            .all(|copy| copy.state_hash() == game.world.state_hash())
    );
}

#[test]
fn a_memory_outlasts_a_level_that_lacks_its_floor() {
    let (sketch, mut game) = rooms_game();
    (0..3).for_each(|_| find_at(&mut game, &sketch, 'F'));
    let upper_half = Vec::from_iter(ROOMS.split_whitespace().take(6)).join("\n");
    game.world
        .set_level(Sketch::new(&upper_half).level)
        .unwrap();
    assert_eq!(habits(&game, HabitKind::Place)[0].chance, 0.0);
    game.world
        .set_level(Sketch::new(&ROOMS.replace('A', "#")).level)
        .unwrap();
    assert!(belief_near(&mut game, &sketch, sketch.place('F')) > 0.5);
}
