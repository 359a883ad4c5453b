//! Belief that keeps away from the guards.

use hunch::*;

use crate::common::*;

/// A squad that lost its target 60 m along a corridor, long enough ago for the run to be over. Its one
/// guard is far off, at the other end, and the test moves it.
fn lost_in_corridor() -> Game {
    let def = WorldDef {
        run_distance: 5.0,
        roam_speed: 0.1,
        ..WorldDef::default()
    };
    let mut game = Game::with(&Sketch::hall(160, 3).level, &def, &[point(158.5, 1.5)]);
    game.change_guards(|def| def.search_time = FOREVER);
    game.sight(point(60.5, 1.5), Vec3::ZERO);
    stand(&mut game, 158.5, &[]);
    game
}

/// Lets ten seconds pass, while the guard stands at `x` and sees that nobody is on the `empty` nodes.
fn stand(game: &mut Game, x: f32, empty: &[u32]) {
    let (world, guard) = (&mut game.world, game.actors[0].id);
    for _ in 0..40 {
        (world.set_guard_pose(guard, point(x, 1.5), Vec3::NEG_X)).unwrap();
        world.report_empty(game.squad, empty, 1.0).unwrap();
        world.step(0.25).unwrap();
    }
}

fn nodes_between(game: &Game, from: f32, to: f32) -> Vec<u32> {
    let nodes = (0..).zip(game.world.level().positions());
    Vec::from_iter(nodes.filter_map(|(node, place)| (from..to).contains(&place.x).then_some(node)))
}

#[test]
fn belief_waits_while_guards_are_far_and_moves_away_from_one_who_comes_near() {
    let [far, near] = [158.5, 72.5].map(|x| {
        let mut game = lost_in_corridor();
        stand(&mut game, x, &[]);
        game.belief_where(|at| at.x < 48.0)
    });
    assert!(far < 0.05 && near > 0.15, "{far} and {near}");
}

#[test]
fn evading_belief_passes_neither_watched_floor_nor_a_locked_door() {
    let mut game = lost_in_corridor();
    let watched = nodes_between(&game, 46.0, 48.0);
    stand(&mut game, 72.5, &watched);
    assert!(game.belief_where(|at| at.x < 46.0) < 0.02);

    let mut game = lost_in_corridor();
    let door = Volume::new(Vec3::new(47.0, 1.0, 1.5), Vec3::new(0.2, 2.0, 4.0));
    game.world.add_door(&door, DoorState::Locked).unwrap();
    stand(&mut game, 72.5, &[]);
    assert!(game.belief_where(|at| at.x < 47.0) < 0.02);
    assert!(
        game.belief_where(|at| (47.0..53.0).contains(&at.x)) > 0.2,
        "it is cornered"
    );
}
