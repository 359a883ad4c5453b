//! Blockers, links, lockers and evidence, and fixtures that change during play.

use hunch::*;

use crate::common::*;
use crate::doors::{ROOMS, doors};

#[test]
fn a_blocker_can_be_switched_and_removed_during_play() {
    let sketch = Sketch::new(ROOMS);
    let mut game = Game::sensing(&sketch.level, &[sketch.place('1')], Vec3::X);
    game.post(0, sketch.place('t'));
    let corners = |game: &mut Game| {
        (
            game.frame(),
            game.world.route(game.actors[0].id).unwrap().len(),
        )
            .1
    };
    assert_eq!(corners(&mut game), 1);
    let rubble = game
        .world
        .add_blocker(&Volume::new(point(5.5, 1.5), Vec3::new(2.0, 2.0, 3.0)))
        .unwrap();
    assert!(corners(&mut game) > 3);
    game.world.set_fixture_enabled(rubble, false).unwrap();
    assert_eq!(corners(&mut game), 1);
    game.world.set_fixture_enabled(rubble, true).unwrap();
    assert!(corners(&mut game) > 3);
    game.world.remove_fixture(rubble).unwrap();
    assert_eq!(corners(&mut game), 1);
    assert!(game.world.set_fixture_enabled(rubble, true).is_err());
}

#[test]
fn links_can_be_for_targets_only_or_guards_only() {
    let nodes = [-20.0, 0.0, 20.0].map(|x| Node::at(point(x, 0.0)));
    let links = [(0, Access::TargetsOnly), (2, Access::GuardsOnly)].map(|(node, access)| Link {
        access,
        ..Link::two_way(1, node)
    });
    let level = Level::from_graph(&nodes, &links, &[], &LevelDef::default())
        .unwrap()
        .into();
    let mut game = Game::new(&level, &[]);
    game.sight(Vec3::ZERO, Vec3::ZERO);
    game.play(10.0);
    assert!(game.belief()[0] > 0.01 && game.belief()[2] == 0.0);
    for (post, reached) in [(20.0, 20.0), (-20.0, 0.0)] {
        let mut game = Game::sensing(&level, &[Vec3::ZERO], Vec3::X);
        game.post(0, point(post, 0.0));
        game.play(15.0);
        assert!(
            (game.actors[0].position.x - reached).abs() < 0.5
                && game.order(0).activity == Activity::Idle
        );
    }
}

#[test]
fn guards_check_lockers_the_likeliest_first() {
    let sketch =
        Sketch::new("#####A#####B####C# .................. 1................. ..................");
    let lockers = ['A', 'B', 'C'].map(|mark| sketch.place(mark));
    for hideout in [None, Some(0)] {
        let mut game = Game::sensing(&sketch.level, &[sketch.place('1')], Vec3::X);
        game.change_guards(|def| def.search_time = FOREVER);
        let ids = lockers.map(|place| game.world.add_hiding_spot(place).unwrap());
        hideout
            .into_iter()
            .for_each(|index| game.place(lockers[index], Stance::Hidden));
        game.sight(point(15.5, 2.5), Vec3::X);
        game.world.take_over(game.actors[0].id, true).unwrap();
        game.play(5.0);
        game.world.take_over(game.actors[0].id, false).unwrap();

        let everywhere: Vec<u32> = (0..sketch.level.node_count() as u32).collect();
        game.world
            .report_empty(game.squad, &everywhere, 1.0)
            .unwrap();
        let beliefs = ["A", "B", "C"].map(|mark| total(&game.belief(), &sketch.nodes(mark)));
        assert!(
            beliefs[2] > beliefs[1]
                && beliefs[1] > beliefs[0]
                && (beliefs.iter().sum::<f32>() - 1.0).abs() < 1e-5,
            "{beliefs:?}"
        );
        game.actors[0].position = point(9.5, 2.5);
        game.play_until(30.0, |game| {
            assert!(game.belief().iter().all(|belief| belief.is_finite()));
            game.has_told(EventKind::Caught) || game.told(EventKind::ClearedSpot).len() == 3
        });
        let cleared: Vec<FixtureId> = game
            .told(EventKind::ClearedSpot)
            .iter()
            .map(|event| event.fixture)
            .collect();
        assert_eq!(
            cleared,
            [ids[2], ids[1], ids[0]][..if hideout.is_some() { 2 } else { 3 }]
        );
    }
}

#[test]
fn a_guard_who_sees_the_target_get_into_a_locker_goes_straight_to_it() {
    let sketch =
        Sketch::new("#####B#####A###### .................. 1................. ..................");
    let mut game = Game::sensing(&sketch.level, &[point(3.5, 3.5)], Vec3::X);
    for mark in ['A', 'B'] {
        game.world.add_hiding_spot(sketch.place(mark)).unwrap();
    }
    game.place(point(11.5, 1.5), Stance::Standing);
    game.play_until(2.0, |game| game.has_told(EventKind::Spotted));
    game.place(sketch.place('A'), Stance::Hidden);
    game.play_until(6.0, |game| game.has_told(EventKind::Caught));
    assert!(!game.has_told(EventKind::ClearedSpot));
}

#[test]
fn a_body_starts_a_search_from_there_and_is_found_once() {
    let level = Sketch::new(MANOR).level;
    let mut game = Game::sensing(&level, &[point(20.5, 32.5)], Vec3::X);
    game.world.add_evidence(point(24.5, 37.5), 1).unwrap();
    game.play(2.0);
    assert!(game.is_calm(), "that one is behind a wall");
    let place = point(31.5, 32.5);
    let body = game.world.add_evidence(place, 2).unwrap();
    game.play(0.5);
    let found = game.told(EventKind::FoundEvidence)[0];
    assert_eq!(
        (
            found.fixture,
            found.tag,
            found.place,
            game.order(0).awareness
        ),
        (body, 2, place, Awareness::Alert)
    );
    assert_eq!(
        (game.order(0).activity, game.order(0).goal),
        (Activity::Search, place)
    );
    game.play_until(5.0, |game| game.actors[0].position.distance(place) < 1.5);
    game.play_until(5.0, |game| game.actors[0].position.distance(place) > 4.0);
    game.play_until(90.0, |game| game.order(0).activity == Activity::Idle);
    game.play(3.0);
    assert!(
        game.is_calm()
            && game
                .told(EventKind::FoundEvidence)
                .iter()
                .filter(|event| event.fixture == body)
                .count()
                == 1
    );
}

#[test]
fn a_moved_fixture_acts_as_if_it_had_been_added_there() {
    let sketch = Sketch::new(ROOMS);
    let adders: [fn(&mut World, &Volume) -> Result<FixtureId>; 5] = [
        |world, volume| world.add_door(volume, DoorState::Locked),
        World::add_blocker,
        |world, volume| world.add_light(volume, 0.0),
        |world, volume| world.add_hiding_spot(volume.centre),
        |world, volume| world.add_evidence(volume.centre, 1),
    ];
    let there = doors(&sketch)[1];
    let elsewhere = Volume::new(Vec3::new(0.5, 1.0, 5.5), there.size);
    for add in adders {
        let [added, moved] = [there, elsewhere].map(|first| {
            let mut game = Game::sensing(&sketch.level, &[sketch.place('1')], Vec3::X);
            let fixture = add(&mut game.world, &first).unwrap();
            game.world.move_fixture(fixture, &there).unwrap();
            game.sight(sketch.place('t'), Vec3::ZERO);
            game.play(3.0);
            (game.belief(), game.order(0))
        });
        assert_eq!(added, moved);
    }
}

#[test]
fn a_flickering_light_does_not_hold_the_belief_back() {
    let mut game = Game::new(&Sketch::hall(100, 100).level, &[point(1.5, 1.5)]);
    let start = point(50.5, 50.5);
    let lamp = Volume::new(point(90.0, 90.0), Vec3::splat(2.0));
    let lamp = game.world.add_light(&lamp, 0.5).unwrap();
    game.sight(start, Vec3::ZERO);
    for frame in 0..180 {
        game.world.set_light(lamp, (frame % 2) as f32).unwrap();
        game.frame();
    }
    let spread = game.belief_spread(start);
    assert!(spread > 6.0, "{spread}");
}
