//! A teleporter takes one step, and nothing on the way matters to it.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

const ENTRANCE: Vec3 = Vec3::new(3.5, 0.0, 1.5);
const EXIT: Vec3 = Vec3::new(3.5, 0.0, 25.5);

/// A corridor that goes 40 m out and 40 m back, with a teleporter between its two ends. The level has
/// been through its file.
fn horseshoe() -> Arc<Level> {
    let (open, side) = (".".repeat(40) + " ", "#".repeat(37) + "... ");
    let (navmesh, walls) = Soup::from_map(&(open.repeat(3) + &side.repeat(21) + &open.repeat(3)));
    let link = NavLink {
        from: ENTRANCE,
        to: EXIT,
        one_way: 1,
        access: Access::Teleporter,
    };
    let def = LevelDef::default();
    let baked = Level::from_navmesh(&navmesh.mesh(), &[link], &walls.mesh(), &def).unwrap();
    let level = Level::from_bytes(&baked.to_bytes()).unwrap();
    assert!(baked.teleports(ENTRANCE, EXIT) && level.teleports(ENTRANCE, EXIT));
    assert!(!level.teleports(EXIT, ENTRANCE));
    level.into()
}

#[test]
fn the_shortest_path_takes_a_teleporter_that_lies_the_other_way() {
    let level = horseshoe();
    let [from, to] =
        [point(33.5, 1.5), point(15.5, 25.5)].map(|it| level.nearest_node(it).unwrap());
    let path = Pathfinder::new(&level)
        .find(&level, from, to)
        .unwrap()
        .unwrap();
    assert!((42.0..44.0).contains(&path.length), "{}", path.length);
}

#[test]
fn belief_comes_out_of_a_teleporter_as_soon_as_a_target_could() {
    let level = horseshoe();
    let mut game = Game::sensing(&level, &[point(38.5, 12.5)], Vec3::Z);
    game.sight(point(5.5, 1.5), Vec3::NEG_X * 4.0);
    game.play(2.0);
    let nodes = game.belief().into_iter().zip(level.positions());
    let beyond: f32 = nodes.filter(|it| it.1.z > 20.0).map(|it| it.0).sum();
    assert!(beyond > 0.2, "{beyond}");
}

#[test]
fn a_guard_walks_to_a_teleporter_and_goes_on_from_its_exit() {
    for start in [point(12.5, 1.5), point(3.5, 2.8)] {
        let level = horseshoe();
        let mut game = Game::sensing(&level, &[start], Vec3::X);
        // The straight line to the exit passes through this, but the guard does not.
        let in_the_wall = Volume::new(point(3.5, 4.5), Vec3::splat(2.0));
        game.world.add_blocker(&in_the_wall).unwrap();
        game.place(point(12.5, 25.5), Stance::Standing);
        while !game.has_told(EventKind::Caught) {
            game.sight(point(12.5, 25.5), Vec3::ZERO);
            game.frame();
            let position = game.actors[0].position;
            assert!(
                !(3.0..24.0).contains(&position.z) && game.time < 7.0,
                "{position}"
            );
        }
    }
}

#[test]
fn a_noise_does_not_come_through_a_teleporter() {
    for range in [10.0, 35.0] {
        let mut game = Game::sensing(&horseshoe(), &[EXIT + Vec3::X], Vec3::X);
        (game
            .world
            .make_noise(ENTRANCE, range, NoiseKind::Violence, 0))
        .unwrap();
        game.play(1.0);
        assert!(!game.has_told(EventKind::Heard), "{range}");
    }
}

#[test]
fn a_noise_at_the_exit_is_blamed_on_the_target_who_went_in() {
    let mut game = Game::sensing(&horseshoe(), &[point(12.5, 25.5)], Vec3::X);
    game.sight(point(4.5, 1.5), Vec3::NEG_X * 4.0);
    game.play(1.0);
    (game
        .world
        .make_noise(EXIT + Vec3::X * 2.0, 40.0, NoiseKind::Violence, 0))
    .unwrap();
    game.play(0.5);
    assert_eq!(game.told(EventKind::Heard)[0].target, game.target);
}
