//! Exits and prizes: belief leans towards them, and spare guards hold the ways out.

use hunch::*;

use crate::common::*;

/// The target is lost at `t`. The wing that it is in has one door, `d`, on a hall that leads to the
/// exits `x` and `y`. `p` is a prize, and `q` a place just like it.
const HOUSE: &str = "
    ##################################################
    #p......#.......#.......#.......#.......#.......x#
    #.......#.......#.......#.......#.......#........#
    #.......................................#........#
    #.......#.......#.......#.......#.......#........#
    #.......#.......#.......#.......#.......#........#
    ####.#######.#######.#######.#######.####........#
    #.......#.......#.......#.......#.......#........#
    #.......#.......#.......#.......#.......#........#
    #...........t...........................d........#
    #.......#.......#.......#.......#.......#........#
    #.......#.......#.......#.......#.......#........#
    ####.#######.#######.#######.#######.####........#
    #.......#.......#.......#.......#.......#........#
    #.......#.......#.......#.......#.......#........#
    #.......................................#........#
    #.......#.......#.......#.......#.......#........#
    #q......#.......#.......#.......#.......#.......y#
    ##################################################";

/// `count` guards in the east of the wing, who never give up, have just lost the target.
fn lost(
    count: usize,
    cunning: f32,
    markers: &[(char, MarkerKind)],
) -> (Sketch, Game, Vec<FixtureId>) {
    let house = Sketch::new(HOUSE);
    let posts = [
        (20.5, 9.5),
        (36.5, 3.5),
        (36.5, 15.5),
        (28.5, 3.5),
        (28.5, 15.5),
    ];
    let mut game = Game::new(&house.level, &posts.map(|(x, z)| point(x, z))[..count]);
    game.change_squad(|def| def.cunning = cunning);
    game.change_guards(|def| def.search_time = FOREVER);
    let add = |&(mark, kind)| game.world.add_marker(house.place(mark), kind, "").unwrap();
    let markers = markers.iter().map(add).collect();
    game.sight(house.place('t'), Vec3::ZERO);
    (house, game, markers)
}

const EXITS: [(char, MarkerKind); 2] = [('x', MarkerKind::Exit), ('y', MarkerKind::Exit)];

fn holders(game: &Game) -> Vec<usize> {
    let told = game.told(EventKind::Holding);
    let has_held = |actor: &Actor| told.iter().any(|event| event.guard == actor.id);
    (0..game.actors.len())
        .filter(|&guard| has_held(&game.actors[guard]))
        .collect()
}

#[test]
fn one_spare_guard_holds_the_door_that_leads_to_both_exits_while_the_others_search() {
    let (house, mut game, _) = lost(5, 1.0, &EXITS);
    game.play(8.0);
    let [holder] = holders(&game)[..] else {
        panic!("{:?}", game.told(EventKind::Holding));
    };
    for _ in 0..20 {
        game.play(1.0);
        let place = game.actors[holder].position;
        assert!(place.distance(house.place('d')) < 2.0, "{place}");
        assert!(game.order(holder).look_at.x < place.x, "it faces the wing");
    }
    let told = game.told(EventKind::Holding);
    let own = told.iter().filter(|it| it.guard == game.actors[holder].id);
    assert_eq!(own.count(), 1);
}

#[test]
fn exits_on_two_sides_are_both_held() {
    let exits = [('x', MarkerKind::Exit), ('q', MarkerKind::Exit)];
    let (_, mut game, markers) = lost(5, 1.0, &exits);
    game.play(10.0);
    for exit in markers {
        assert!(
            game.told(EventKind::Holding)
                .iter()
                .any(|event| event.fixture == exit)
        );
    }
}

#[test]
fn nobody_holds_without_an_exit_or_cunning_or_a_guard_to_spare() {
    for (count, cunning, exits) in [(5, 1.0, &[][..]), (5, 0.0, &EXITS), (2, 1.0, &EXITS)] {
        let (_, mut game, _) = lost(count, cunning, exits);
        game.play(10.0);
        assert!(holders(&game).is_empty());
    }
}

#[test]
fn a_holder_is_freed_when_the_exits_close_or_the_target_is_seen() {
    for change in 0..3 {
        let (house, mut game, markers) = lost(5, 1.0, &EXITS);
        game.play(8.0);
        let (holder, door) = (holders(&game)[0], house.place('d'));
        for &exit in &markers {
            let round_it = Volume::new(door + Vec3::X * 4.0, Vec3::new(1.0, 4.0, 40.0));
            match change {
                0 => game.world.set_fixture_enabled(exit, false).unwrap(),
                1 => _ = game.world.add_blocker(&round_it).unwrap(),
                _ => {}
            }
        }
        let mut has_left = false;
        for _ in 0..150 {
            if change == 2 {
                game.sight(house.place('t'), Vec3::ZERO);
            }
            game.play(0.1);
            has_left |= game.actors[holder].position.distance(door) > 3.0;
        }
        assert!(has_left, "{change}");
    }
}

#[test]
fn a_world_that_is_restored_while_guards_hold_goes_on_the_same() {
    let (_, mut game, _) = lost(5, 1.0, &[EXITS[0], ('p', MarkerKind::Prize)]);
    for _ in 0..12 {
        game.play(0.35);
        game.assert_restores_exactly();
    }
    assert!(game.order(1).goal.x > 39.0 || game.order(2).goal.x > 39.0);
}

#[test]
fn belief_leans_towards_a_prize_or_an_exit_as_far_as_the_squad_is_cunning() {
    for kind in [MarkerKind::Prize, MarkerKind::Exit] {
        let odds = [0.0, 0.5, 1.0].map(|cunning| {
            let (house, mut game, _) = lost(1, cunning, &[('p', kind)]);
            game.world.take_over(game.actors[0].id, true).unwrap();
            game.play(6.0);
            let belief = game.world.room_belief(game.squad, game.target).unwrap();
            let chance = |mark| belief[house.level.room_at(house.place(mark)).unwrap() as usize];
            chance('p') / chance('q')
        });
        assert!((odds[0] - 1.0).abs() < 0.3, "{odds:?}");
        assert!(odds.is_sorted() && odds[2] > 3.0, "{odds:?}");
    }
}
