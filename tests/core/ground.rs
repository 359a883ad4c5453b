//! A navmesh that lacks height detail is fitted to the ground.

use hunch::*;

use crate::common::*;

/// Ground 40 m square in quads of 1 m, each corner of which has the height that `height` gives.
fn terrain(height: impl Fn(f32, f32) -> f32) -> Soup {
    (0..1600).fold(Soup::default(), |soup, cell| {
        let (x, z) = ((cell % 40) as f32, (cell / 40) as f32);
        let corners = [(x, z), (x + 1.0, z), (x + 1.0, z + 1.0), (x, z + 1.0)];
        soup.polygon(&corners.map(|(x, z)| Vec3::new(x, height(x, z), z)))
    })
}

/// A round hill of radius 9 m and height 1 m.
fn bump(x: f32, z: f32) -> f32 {
    (1.0 - (x * x + z * z) / 81.0).max(0.0).powi(2)
}

fn hill_and_hollow(x: f32, z: f32) -> f32 {
    4.0 * bump(x - 27.0, z - 11.0) - 3.0 * bump(x - 14.0, z - 26.0)
}

#[track_caller]
fn assert_lies_on(level: &Level, height: impl Fn(f32, f32) -> f32) {
    let gaps = level
        .positions()
        .iter()
        .map(|it| (it.y - height(it.x, it.z)).abs());
    let worst = gaps.fold(0.0, f32::max);
    assert!(worst < 0.4, "a node is {worst} m from the ground");
    assert_eq!(level.summary().island_count, 1);
    assert!((level.summary().floor_area - 1600.0).abs() < 160.0);
}

#[test]
fn a_coarse_navmesh_is_raised_onto_hills_and_lowered_into_hollows() {
    let whole = Soup::default().floor([0.0; 3], [40.0, 0.0, 40.0]);
    // These tiles meet in T-junctions on the hill, and hover as a voxel bake leaves them.
    let corner = |x: f32, z: f32| Vec3::new(x, hill_and_hollow(x, z) + 0.1, z);
    let tiles = [
        (0.0, 0.0, 25.0, 40.0),
        (25.0, 0.0, 40.0, 21.0),
        (25.0, 21.0, 40.0, 40.0),
    ];
    let tiles = tiles
        .into_iter()
        .fold(Soup::default(), |soup, (x, z, i, k)| {
            soup.polygon(&[corner(x, z), corner(i, z), corner(i, k), corner(x, k)])
        });
    for navmesh in [whole, tiles] {
        let level = navmesh.level(&terrain(hill_and_hollow), 1.0);
        assert_lies_on(&level, hill_and_hollow);
        assert!(
            level
                .notes()
                .iter()
                .any(|it| it.kind == NoteKind::FittedToGround)
        );
        let mut game = Game::sensing(&level, &[point(1.0, 39.0)], Vec3::X);
        let top = Vec3::new(27.0, 4.0, 11.0);
        game.post(0, top);
        game.play_until(45.0, |game| game.actors[0].position.distance(top) < 0.6);
    }
}

#[test]
fn the_fit_follows_a_hill_that_stands_on_a_plane_under_a_roof() {
    let hill = |x: f32, z: f32| 3.0 * bump(x - 22.0, z - 15.0);
    let plane = |soup: Soup, y: f32| soup.floor([0.0, y, 0.0], [40.0, y, 40.0]);
    let solid = plane(plane(terrain(hill), 0.0), 5.0);
    assert_lies_on(&plane(Soup::default(), 0.0).level(&solid, 1.0), hill);
}

#[test]
fn a_navmesh_on_stairs_beside_crates_and_over_a_missing_bridge_is_left_alone() {
    let navmesh = Soup::default()
        .floor([0.0; 3], [6.0, 3.0, 4.0])
        .floor([6.0, 3.0, 0.0], [30.0, 3.0, 4.0]);
    let stairs = (0..20).fold(Soup::default(), |soup, step| {
        let x = 0.3 * step as f32;
        soup.block([x, 0.0, 0.0], [x + 0.3, 0.15 + x / 2.0, 4.0])
    });
    let solid = (stairs.block([6.0, 0.0, 0.0], [12.0, 3.0, 4.0]))
        .block([24.0, 0.0, 0.0], [30.0, 3.0, 4.0])
        .block([6.0, 3.0, 4.0], [12.0, 3.5, 5.0])
        .floor([0.0; 3], [30.0, 0.0, 4.0]);
    let notes = navmesh.level(&solid, 1.0).notes();
    assert!(
        notes.iter().all(|it| it.kind != NoteKind::FittedToGround),
        "{notes:?}"
    );
}
