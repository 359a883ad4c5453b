//! Water and pits in a grid are seen over and walked round.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

fn def() -> LevelDef {
    LevelDef {
        has_gaps: 1,
        ..Default::default()
    }
}

/// A stream along X = 10, with a ford from Z = 12.
fn stream() -> Vec<u8> {
    Vec::from_iter((0..320).map(|cell| {
        if cell % 20 == 10 && cell < 240 {
            GAP_CELL
        } else {
            1
        }
    }))
}

#[test]
fn a_guard_sees_across_a_stream_and_goes_round_by_the_ford() {
    let baked = Level::from_grid(&stream(), 20, &def()).unwrap();
    let level = Arc::new(Level::from_bytes(&baked.to_bytes()).unwrap());
    assert_eq!((level.node_count(), level.summary().gap_cells), (308, 12));
    for across in [12.5, 11.3] {
        let mut game = Game::sensing(&level, &[point(8.5, 4.5)], Vec3::X);
        game.place(point(across, 4.5), Stance::Standing);
        game.play_until(20.0, |game| {
            let position = game.actors[0].position;
            assert!(
                position.z >= 12.0 || !(10.0..11.0).contains(&position.x),
                "{position}"
            );
            game.has_told(EventKind::Caught)
        });
    }
}

#[test]
fn a_guard_keeps_to_the_bank_for_a_swimmer_or_a_splash() {
    let cells = Vec::from_iter((0..200).map(|cell| 1 + u8::from(cell % 20 >= 10)));
    let level = Arc::new(Level::from_grid(&cells, 20, &def()).unwrap());
    for is_seen in [true, false] {
        let mut game = Game::sensing(&level, &[point(3.5, 4.5)], Vec3::X);
        match is_seen {
            true => game.place(point(13.0, 5.0), Stance::Standing),
            false => game.make_noise(point(11.0, 5.0), 15.0, NoiseKind::Distraction),
        }
        let mut farthest = 0.0_f32;
        for _ in 0..900 {
            game.frame();
            farthest = farthest.max(game.actors[0].position.x);
        }
        assert!((6.0..10.0).contains(&farthest), "{farthest}");
    }
}

#[test]
fn gaps_change_nothing_about_what_the_floor_sees_and_are_floor_unless_the_def_has_them() {
    let mut random = fastrand::Rng::with_seed(5);
    let cells = Vec::from_iter((0..400).map(|_| [0, 1, 1, 1, 1, 2, 2, 3][random.usize(..8)]));
    let gapped = Level::from_grid(&cells, 20, &def()).unwrap();
    let plain = Level::from_grid(&cells, 20, &LevelDef::default()).unwrap();
    assert_eq!(
        plain.node_count(),
        cells.iter().filter(|&&it| it != 0).count()
    );
    let view = |level: &Level, place: Vec3| {
        let nodes = level
            .visible_nodes(level.nearest_node(place).unwrap())
            .unwrap();
        let places = nodes.map(|node| level.positions()[node as usize]);
        Vec::from_iter(places.filter(|it| cells[20 * it.z as usize + it.x as usize] != GAP_CELL))
    };
    for &place in gapped.positions() {
        assert_eq!(view(&gapped, place), view(&plain, place));
    }
    assert!(Level::from_grid(&[GAP_CELL; 4], 2, &def()).is_err());
}
