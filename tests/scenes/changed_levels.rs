//! What becomes of a hunt when its level changes.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

const DEPTH: usize = 20;

/// Open floor from `from` to `to` along X, as a grid or as a navmesh.
fn floor(is_grid: bool, from: f32, to: f32) -> Arc<Level> {
    if !is_grid {
        let navmesh = Soup::default().floor([from, 0.0, 0.0], [to, 0.0, DEPTH as f32]);
        return navmesh.level(&Soup::default(), 1.0);
    }
    let def = LevelDef {
        origin: point(from, 0.0),
        ..LevelDef::default()
    };
    let width = (to - from) as usize;
    (Level::from_grid(&vec![1; width * DEPTH], width, &def).unwrap()).into()
}

/// A squad whose only guard is at the west end, `seconds` after it lost its target at `place`.
fn hunt(level: &Arc<Level>, place: Vec3, seconds: f32) -> Game {
    let mut game = Game::new(level, &[point(0.5, 10.5)]);
    game.sight(place, Vec3::X);
    game.world.step(seconds).unwrap();
    game
}

#[test]
fn belief_on_floor_that_is_gone_is_spread_over_what_is_left() {
    for is_grid in [true, false] {
        // Next to none, about half, and next to all of the belief is beyond the cut.
        for x in [10.5, 38.5, 60.5] {
            let mut game = hunt(&floor(is_grid, 0.0, 80.0), point(x, 10.5), 2.0);
            let strips = [0.0, 8.0, 20.0, 36.0].map(|from| from..from + 4.0);
            let shares = |game: &Game| {
                strips
                    .clone()
                    .map(|it| game.belief_where(|at| it.contains(&at.x)))
            };
            let (before, gone) = (shares(&game), game.belief_where(|at| at.x >= 40.0));
            game.world.set_level(floor(is_grid, 0.0, 40.0)).unwrap();
            for (before, after) in before.into_iter().zip(shares(&game)) {
                let expected = before + gone / 10.0;
                assert!(
                    (after - expected).abs() < 0.01 + 0.3 * expected,
                    "{x}: {after}, {expected}"
                );
            }
            assert!((game.belief_where(|_| true) - 1.0).abs() < 1e-4);
        }
    }
}

#[test]
fn on_the_next_tile_or_a_far_one_a_squad_has_no_idea_where_its_target_is() {
    for from in [40.0, 5000.0] {
        let mut game = hunt(&floor(true, 0.0, 40.0), point(38.5, 10.5), 1.0);
        let (save, tile) = (game.world.save(), floor(true, from, from + 40.0));
        game.world.set_level(tile.clone()).unwrap();
        let even = 1.0 / tile.node_count() as f32;
        assert!(
            game.belief()
                .iter()
                .all(|it| (it / even - 1.0).abs() < 1e-3)
        );
        let mut loaded = World::new(tile, &WorldDef::default()).unwrap();
        loaded.restore(&save).unwrap();
        assert!(loaded.save() == game.world.save());

        game.actors[0].position = point(from + 20.5, 10.5);
        game.play(0.5);
        let order = game.order(0);
        assert_eq!(
            (order.awareness, order.target),
            (Awareness::Alert, game.target)
        );
        assert!(order.goal.x > from + 2.0, "{}", order.goal);
        assert!(order.focus < 0.15, "{}", order.focus);
    }
}

#[test]
fn belief_under_a_new_pillar_moves_aside() {
    let place = point(20.5, 10.5);
    let mut game = hunt(&floor(true, 0.0, 40.0), place, FRAME);
    let is_floor =
        |cell: usize| !((19..22).contains(&(cell % 40)) && (9..12).contains(&(cell / 40)));
    let cells = Vec::from_iter((0..40 * DEPTH).map(|cell| u8::from(is_floor(cell))));
    let level = Level::from_grid(&cells, 40, &LevelDef::default()).unwrap();
    game.world.set_level(level.into()).unwrap();
    assert!(game.belief_where(|at| at.distance(place) < 3.0) > 0.999);
}

#[test]
fn belief_on_a_storey_that_is_gone_does_not_fall_to_the_one_below() {
    let ground = Soup::default().floor([0.0; 3], [20.0, 0.0, 20.0]);
    let both = ground.clone().floor([0.0, 3.0, 0.0], [20.0, 3.0, 20.0]);
    let mut game = hunt(&both.level(&both, 1.0), Vec3::new(15.0, 3.0, 15.0), FRAME);
    game.world.set_level(ground.level(&ground, 1.0)).unwrap();
    assert!(game.belief().iter().all(|&belief| belief < 0.01));
}
