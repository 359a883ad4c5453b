//! What guards notice to be wrong, and what they infer from it.

use hunch::*;

use crate::common::*;

fn clues(game: &Game) -> Vec<(ClueKind, Awareness)> {
    let events = game.told(EventKind::FoundClue);
    Vec::from_iter(events.iter().map(|it| (it.clue().unwrap(), it.awareness)))
}

fn add_prize(game: &mut Game, place: Vec3) -> FixtureId {
    let prize = game.world.add_marker(place, MarkerKind::Prize, "").unwrap();
    game.world.set_fixture_watched(prize, true).unwrap();
    prize
}

fn add_lamp(game: &mut Game, place: Vec3) -> FixtureId {
    let (bulb, def) = (place + 2.5 * Vec3::Y, LampDef::default());
    let lamp = game.world.add_lamp(bulb, Vec3::ZERO, &def).unwrap();
    game.world.set_fixture_watched(lamp, true).unwrap();
    lamp
}

fn turn(game: &mut Game, facing: Vec3) {
    let Actor { id, position, .. } = game.actors[0];
    game.world.set_guard_post(id, position, facing).unwrap();
}

/// The mean distance of belief from a prize whose theft is found `seconds` after it was last seen.
fn spread_after(seconds: f32) -> f32 {
    let (sketch, place) = (Sketch::hall(80, 80), point(40.5, 40.5));
    let mut game = Game::sensing(&sketch.level, &[point(34.5, 40.5)], Vec3::X);
    let prize = add_prize(&mut game, place);
    game.play(100.0);
    if seconds > 0.0 {
        turn(&mut game, -Vec3::X);
        game.play(seconds);
        turn(&mut game, Vec3::X);
    }
    game.world.set_fixture_enabled(prize, false).unwrap();
    game.play_until(3.0, |game| game.has_told(EventKind::FoundClue));
    game.assert_restores_exactly();
    game.belief_spread(place)
}

#[test]
fn belief_starts_as_spread_as_the_time_since_the_last_look_allows() {
    let [fresh, recent, old] = [0.0, 10.0, 60.0].map(spread_after);
    assert!(
        fresh < 8.0 && recent > 1.5 * fresh && old > 1.5 * recent,
        "{fresh} {recent} {old}"
    );
}

#[test]
fn a_prize_that_is_removed_is_missed_unless_another_takes_its_place() {
    for is_replaced in [false, true] {
        let mut game = Game::sensing(&Sketch::hall(20, 9).level, &[point(1.5, 4.5)], Vec3::X);
        let prize = add_prize(&mut game, point(9.5, 4.5));
        game.world.remove_fixture(prize).unwrap();
        if is_replaced {
            add_prize(&mut game, point(9.5, 4.5));
        }
        game.play(60.0);
        let expected = [(ClueKind::Prize, Awareness::Alert)];
        assert_eq!(clues(&game), expected[usize::from(is_replaced)..]);
    }
}

#[test]
fn nothing_is_noticed_through_a_wall_or_unless_it_is_watched() {
    let sketch = Sketch::new("....#.... .a..#..b. ....#....");
    let mut game = Game::sensing(&sketch.level, &[sketch.place('a')], Vec3::X);
    let hidden = add_lamp(&mut game, sketch.place('b'));
    let unwatched = add_lamp(&mut game, point(3.5, 1.5));
    game.world.set_fixture_watched(unwatched, false).unwrap();
    for lamp in [hidden, unwatched] {
        game.world.set_fixture_enabled(lamp, false).unwrap();
    }
    game.play(20.0);
    assert!(game.events.is_empty());
}

#[test]
fn small_clues_add_up_unless_they_are_far_apart() {
    for (gap, last) in [(30.0, Awareness::Alert), (600.0, Awareness::Suspicious)] {
        let mut game = Game::sensing(&Sketch::hall(20, 9).level, &[point(1.5, 4.5)], Vec3::X);
        let lamp = add_lamp(&mut game, point(7.5, 4.5));
        for _ in 0..3 {
            game.world.set_fixture_enabled(lamp, false).unwrap();
            game.oblige(gap);
        }
        let levels = [Awareness::Suspicious, Awareness::Suspicious, last];
        assert_eq!(clues(&game), levels.map(|level| (ClueKind::Lamp, level)));
    }
}

#[test]
fn what_an_intruder_did_before_a_search_does_not_start_another() {
    let mut game = Game::sensing(&Sketch::hall(120, 3).level, &[point(1.5, 1.5)], -Vec3::X);
    game.play(200.0);
    for x in [70.5, 85.5, 100.5, 115.5] {
        let lamp = add_lamp(&mut game, point(x, 1.5));
        game.world.set_fixture_enabled(lamp, false).unwrap();
    }
    game.change_guards(|def| def.search_time = 100.0);
    let fence = Volume::new(Vec3::new(30.0, 1.0, 1.5), Vec3::new(1.0, 2.0, 3.0));
    let fence = game.world.add_blocker(&fence).unwrap();
    game.raise_alarm(point(3.5, 1.5));
    game.play_until(150.0, Game::is_calm);
    game.world.remove_fixture(fence).unwrap();
    game.patrol(0, &[point(118.5, 1.5)], 1.0);
    assert_eq!(game.oblige(150.0), [Chore::LightLamp; 4]);
    assert_eq!(clues(&game), [(ClueKind::Lamp, Awareness::Suspicious); 4]);
}

#[test]
fn old_news_does_not_draw_a_search_from_a_fresh_sighting() {
    let sketch = Sketch::hall(80, 9);
    let mut game = Game::sensing(&sketch.level, &[point(30.5, 4.5)], -Vec3::X);
    let lamp = add_lamp(&mut game, point(40.5, 4.5));
    game.world.set_fixture_enabled(lamp, false).unwrap();
    game.play(60.0);
    game.sight(point(70.5, 4.5), Vec3::ZERO);
    game.play_until(3.0, |game| game.has_told(EventKind::FoundClue));
    assert_eq!(game.oblige(6.0), []);
    assert!(game.actors[0].position.x > 50.0);
}

#[test]
fn a_sentry_who_was_dragged_away_is_missed_but_one_who_was_sent_away_is_not() {
    let sketch = Sketch::new("..............#... .a.......b....#.c. ..............#...");
    for is_stunned in [true, false] {
        let mut game = Game::sensing(
            &sketch.level,
            &[sketch.place('a'), sketch.place('b')],
            Vec3::X,
        );
        game.play(1.0);
        match is_stunned {
            true => game.world.stun(game.actors[1].id, FOREVER).unwrap(),
            false => game.world.drive_guard(game.actors[1].id).unwrap(),
        }
        game.actors[1].position = sketch.place('c');
        game.play(40.0);
        let expected = [(ClueKind::EmptyPost, Awareness::Suspicious)];
        assert_eq!(clues(&game), expected[usize::from(!is_stunned)..]);
    }
}

#[test]
fn a_door_that_another_squads_guard_opens_is_no_clue() {
    let sketch = Sketch::new("......#...... .a....D....b. ......#......");
    let mut game = Game::sensing(&sketch.level, &[point(0.5, 0.5)], Vec3::X);
    let squad = game.world.add_squad(&SquadDef::default()).unwrap();
    game.add_guard(squad, sketch.place('a'));
    game.patrol(1, &[sketch.place('b'), sketch.place('a')], 1.0);
    let door = game.add_door(sketch.place('D'), DoorState::Closed);
    game.world.set_fixture_watched(door, true).unwrap();
    assert!(game.oblige(60.0).len() > 4);
    assert_eq!(clues(&game), []);
    assert!(
        game.actors[0].position.distance(point(0.5, 0.5)) < 0.5,
        "the sentry left its post"
    );
}

#[test]
fn only_doors_lights_and_prizes_can_be_watched() {
    let mut game = Game::new(&Sketch::hall(5, 5).level, &[]);
    let exit = game
        .world
        .add_marker(Vec3::ONE, MarkerKind::Exit, "")
        .unwrap();
    let refusal = game.world.set_fixture_watched(exit, true).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "fixture: is not a door, a lamp, a light box or a prize"
    );
}

#[test]
fn a_sentry_who_is_removed_is_missed_unless_it_was_relieved_or_taken_over() {
    for case in 0..3 {
        let posts = [point(1.5, 4.5), point(9.5, 4.5)];
        let mut game = Game::sensing(&Sketch::hall(20, 9).level, &posts, Vec3::X);
        let sentry = game.actors.remove(1).id;
        game.world.take_over(sentry, case == 1).unwrap();
        game.world.remove_guard(sentry).unwrap();
        if case == 2 {
            Actor::add(&mut game.world, game.squad, posts[1], &GuardDef::default());
        }
        game.play(40.0);
        let expected = [(ClueKind::EmptyPost, Awareness::Suspicious)];
        assert_eq!(clues(&game), expected[usize::from(case > 0)..], "{case}");
    }
}

#[test]
fn a_stagger_is_no_clue() {
    let posts = [point(1.5, 4.5), point(5.5, 4.5)];
    let mut game = Game::sensing(&Sketch::hall(20, 9).level, &posts, Vec3::X);
    game.world.stun(game.actors[1].id, 1.0).unwrap();
    game.play(5.0);
    assert_eq!(clues(&game), []);
}

#[test]
fn a_prize_that_is_watched_before_the_level_is_baked_is_missed_where_it_was() {
    let (level, place) = (Sketch::hall(40, 9).level, point(35.5, 4.5));
    let mut game = Game::new(&level, &[]);
    game.world = World::without_level(&WorldDef::default()).unwrap();
    game.squad = game.world.add_squad(&SquadDef::default()).unwrap();
    game.add_guard(game.squad, point(28.5, 4.5));
    let prize = add_prize(&mut game, place + Vec3::Y);
    game.world.set_level(level).unwrap();
    game.world.remove_fixture(prize).unwrap();
    game.play(1.0);
    assert_eq!(game.told(EventKind::FoundClue)[0].place, place);
}

#[test]
fn a_clue_on_the_floor_above_is_not_noticed_from_below() {
    let floors = Soup::default()
        .floor([0.0, 0.0, 0.0], [12.0, 0.0, 6.0])
        .floor([0.0, 3.0, 0.0], [12.0, 3.0, 6.0]);
    let mut game = Game::sensing(&floors.level(&floors, 1.0), &[point(1.0, 3.0)], Vec3::X);
    for (height, count) in [(3.0, 0), (0.0, 1)] {
        let lamp = add_lamp(&mut game, Vec3::new(6.0, height, 3.0));
        game.world.set_fixture_enabled(lamp, false).unwrap();
        game.patrol(0, &[point(11.0, 3.0), point(1.0, 3.0)], 0.0);
        assert_eq!(game.oblige(30.0).len(), count);
        assert_eq!(clues(&game).len(), count);
    }
}
