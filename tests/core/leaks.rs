//! Neither a navmesh's links nor the feet that are placed on it pass through walls.

use hunch::*;

use crate::common::*;
use crate::navmeshes::{area, import, notes};

/// The ends of a link that passes through one of the level's walls, if there is one.
fn link_through_a_wall(level: &Level) -> Option<[Vec3; 2]> {
    let links = (0..level.node_count() as u32)
        .flat_map(|from| level.neighbours(from).unwrap().map(move |to| [from, to.0]));
    links
        .map(|ends| ends.map(|node| level.positions()[node as usize] + Vec3::Y))
        .find(|&[from, to]| level.is_blocked(from, to).unwrap())
}

#[test]
fn no_link_passes_through_a_jamb_at_any_spacing_or_rotation() {
    let mut random = fastrand::Rng::with_seed(5);
    for case in 0..1000 {
        let level = Doorway::random(&mut random).level([0.7, 1.0, 1.5, 2.0, 3.0][case % 5]);
        assert_eq!(link_through_a_wall(&level), None, "case {case}");
        assert_eq!(notes(&level, NoteKind::Island).len(), 1, "case {case}");
        let bytes = level.to_bytes();
        assert!(Level::from_bytes(&bytes).unwrap().to_bytes() == bytes);
    }
}

#[test]
fn no_link_passes_through_the_walls_of_a_maze_that_is_finer_than_the_spacing() {
    let mut random = fastrand::Rng::with_seed(6);
    for case in 0..100 {
        let sketch = random_sketch(&mut random, 12, 12, 0.3);
        let text = String::from_utf8(sketch.rows.join(&b' ')).unwrap();
        let (mut navmesh, mut walls) = Soup::from_map(&text);
        let turn = glam::Quat::from_rotation_y(random.f32() * 7.0);
        for vertex in navmesh.vertices.iter_mut().chain(&mut walls.vertices) {
            *vertex = turn * *vertex;
        }
        let level = import(&navmesh, &walls, [1.0, 1.7, 2.5, 4.0][case % 4]);
        assert_eq!(link_through_a_wall(&level), None, "case {case}");
        assert_eq!(
            notes(&level, NoteKind::Island).len(),
            notes(&sketch.level, NoteKind::Island).len(),
            "case {case}"
        );
    }
}

#[test]
fn a_wall_that_the_navmesh_was_not_cut_round_still_parts_it() {
    let navmesh = Soup::default().floor([0.0, 0.0, 0.0], [12.0, 0.0, 12.0]);
    for spacing in [0.5, 1.0, 2.0, 3.0] {
        for (gap, islands) in [(0.0, 2), (0.8, 1)] {
            let walls = Soup::default()
                .wall([6.1, 0.0, -1.0], [6.1, 3.0, 5.6])
                .wall([6.1, 0.0, 5.6 + gap], [6.1, 3.0, 13.0]);
            let level = import(&navmesh, &walls, spacing);
            assert_eq!(link_through_a_wall(&level), None);
            assert_eq!(notes(&level, NoteKind::Island).len(), islands, "{spacing}");
        }
    }
}

#[test]
fn feet_that_have_sunk_into_a_floor_keep_to_their_side_of_a_wall() {
    let floor = || Soup::default().floor([0.0, 0.0, 0.0], [12.0, 0.0, 12.0]);
    let slab = |depth: f32| Soup::default().block([0.0, -depth, 0.0], [12.0, 0.0, 12.0]);
    let grounds = [floor(), slab(0.2), slab(1.0), slab(3.0)];
    let mut random = fastrand::Rng::with_seed(2);
    for (ground, spacing) in (grounds.iter()).flat_map(|it| [1.0, 2.0, 3.0].map(|gap| (it, gap))) {
        let occluders = ground.clone().wall([6.1, 0.0, -1.0], [6.1, 3.0, 13.0]);
        let level = import(&floor(), &occluders, spacing);
        for _ in 0..200 {
            let aside = (0.01 + random.f32()) * [-1.0, 1.0][random.usize(..2)];
            let feet = point(6.1 + aside, 12.0 * random.f32());
            let sunk = feet.with_y(-1.5 * random.f32());
            let node = level.nearest_node(sunk).unwrap() as usize;
            assert_eq!(level.positions()[node].x < 6.1, feet.x < 6.1, "{sunk}");
        }
    }
}

#[test]
fn a_jump_over_a_wall_is_not_taken_for_a_leak() {
    let (navmesh, walls) = Soup::from_map("...#... ...#... .......");
    let jump = NavLink {
        from: point(2.5, 0.5),
        to: point(4.5, 0.5),
        ..NavLink::default()
    };
    let def = LevelDef::default();
    let baked = Level::from_navmesh(&navmesh.mesh(), &[jump], &walls.mesh(), &def).unwrap();
    let level = Level::from_bytes(&baked.to_bytes()).unwrap();
    let [from, to] = [jump.from, jump.to].map(|end| level.nearest_node(end).unwrap());
    assert!(level.neighbours(from).unwrap().any(|link| link.0 == to));
}

/// The level is a `Doorway` at a spacing of 2 m, as release 0.1.0 baked it, with links through the
/// jambs. The save is of a hunt on it.
#[test]
fn a_stored_level_with_leaks_is_mended_and_its_saves_still_open() {
    let level = Level::from_bytes(include_bytes!("../fixtures/leaky-doorway.hunchlevel")).unwrap();
    assert_eq!(link_through_a_wall(&level), None);
    assert_eq!(notes(&level, NoteKind::Island).len(), 1);
    assert!(level.node_count() > 35 && (area(&level) - 89.84).abs() < 0.01);
    let last = level.node_count() as u32 - 1;
    for (other, _) in level.neighbours(last).unwrap() {
        let sees = |from, to| level.visible_nodes(from).unwrap().any(|node| node == to);
        assert!(sees(last, other) && sees(other, last));
    }
    let bytes = level.to_bytes();
    assert!(Level::from_bytes(&bytes).unwrap().to_bytes() == bytes);

    let mut game = Game::new(&level.into(), &[]);
    let save = include_bytes!("../fixtures/leaky-doorway.hunchsave");
    game.world.restore(save).unwrap();
    game.play(0.1);
    assert!((game.belief().iter().sum::<f32>() - 1.0).abs() < 1e-4);
}
