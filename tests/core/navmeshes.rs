//! Baking a navmesh: its repairs, its sight, its links and its file.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

pub fn import(navmesh: &Soup, occluders: &Soup, spacing: f32) -> Level {
    Level::from_navmesh(
        &navmesh.mesh(),
        &[],
        &occluders.mesh(),
        &LevelDef {
            spacing,
            ..LevelDef::default()
        },
    )
    .unwrap()
}

fn bare(navmesh: &Soup) -> Level {
    import(navmesh, &Soup::default(), 1.0)
}

pub fn notes(level: &Level, kind: NoteKind) -> Vec<Note> {
    level
        .notes()
        .into_iter()
        .filter(|note| note.kind == kind)
        .collect()
}

pub fn area(level: &Level) -> f32 {
    level.areas().iter().sum()
}

fn sees(level: &Level, from: [f32; 3], to: [f32; 3]) -> bool {
    let [from, to] = [from, to].map(|point| level.nearest_node(point.into()).unwrap());
    level.visible_nodes(from).unwrap().any(|node| node == to)
}

#[test]
fn winding_repeats_and_slivers_make_no_difference_but_to_the_report() {
    let clean = Soup::default()
        .floor([0.0, 0.0, 0.0], [5.0, 0.0, 4.0])
        .floor([5.0, 0.0, 0.0], [9.0, 0.0, 4.0]);
    let messy = Soup::default()
        .floor([0.0, 0.0, 0.0], [5.0, 0.0, 4.0])
        .floor([9.0, 0.0, 0.0], [5.004, 0.0, 4.0])
        .floor([0.0, 0.0, 0.0], [5.0, 0.0, 4.0])
        .polygon(&[point(20.0, 0.0), point(25.0, 0.001), point(30.0, 0.0)]);
    let (clean, messy) = (bare(&clean), bare(&messy));
    assert!(
        clean
            .positions()
            .iter()
            .zip(messy.positions())
            .all(|(a, b)| a.distance(*b) < 1e-3)
    );
    assert_eq!(
        (
            clean.node_count(),
            messy.node_count(),
            notes(&messy, NoteKind::Island).len()
        ),
        (36, 36, 1)
    );
    assert_eq!(notes(&messy, NoteKind::WeldedVertices)[0].count, 6);
    assert!(notes(&messy, NoteKind::DroppedSliver)[0].position.x >= 20.0);
}

#[test]
fn edges_that_partly_overlap_are_joined_within_the_margins() {
    for (crack, step, islands) in [(0.0, 0.0, 1), (0.03, 0.4, 1), (0.2, 0.0, 3), (0.0, 1.0, 3)] {
        let tiles = Soup::default().floor([0.0, 0.0, 0.0], [4.0, 0.0, 9.0]);
        let level = bare(
            &tiles
                .floor([4.0 + crack, step, 1.3], [8.0, step, 3.0])
                .floor([4.0 + crack, step, 7.0], [8.0, step, 12.0]),
        );
        assert_eq!(
            notes(&level, NoteKind::Island).len(),
            islands,
            "a crack of {crack} and a step of {step}"
        );
        assert_eq!(notes(&level, NoteKind::JoinedEdges).len(), 3 - islands);
    }
}

#[test]
fn a_concave_polygon_keeps_its_shape() {
    let corners = [
        (6.0, 0.0),
        (6.0, 2.0),
        (2.0, 2.0),
        (2.0, 6.0),
        (0.0, 6.0),
        (0.0, 0.0),
    ]
    .map(|(x, z)| point(x, z));
    assert_eq!(
        area(&bare(&Soup::default().polygon(&corners))).round(),
        20.0
    );
}

/// A navmesh is inset from the walls, so a strip of floor is often left over along each.
#[test]
fn a_strip_along_a_wall_is_shared_among_the_nodes_beside_it() {
    let def = LevelDef {
        open_spacing: 1.0,
        ..LevelDef::default()
    };
    for case in 0..60 {
        let (inset, turn) = (0.05 * (case % 6) as f32, 0.005 * (case / 6) as f32);
        let mut room = Soup::default().floor([-inset, 0.0, -inset], [9.0 + inset, 0.0, 30.0]);
        let turn = glam::Quat::from_rotation_y(turn);
        (room.vertices.iter_mut()).for_each(|vertex| *vertex = turn * *vertex);
        let level = Level::from_navmesh(&room.mesh(), &[], &Mesh::default(), &def).unwrap();
        for (node, &area) in (0..).zip(level.areas()) {
            let lengths = level.neighbours(node).unwrap().map(|link| link.1);
            let longest = lengths.fold(0.0, f32::max);
            assert!(
                area < 2.0 && longest < 2.5,
                "case {case}: {area} m², and a link of {longest} m"
            );
        }
    }
}

/// Two rooms with a wall 0.2 m thick and a doorway 0.1 m wide, turned and moved at random.
#[test]
fn any_spacing_keeps_the_area_a_narrow_doorway_and_a_thin_wall() {
    let mut random = fastrand::Rng::with_seed(4);
    for case in 0..200 {
        let (turn, shift) = (
            glam::Quat::from_rotation_y(if case < 20 { 0.0 } else { random.f32() * 7.0 }),
            point(random.f32(), random.f32()) * [0.0, 9.0, 900.0][case % 3],
        );
        let place = |point: Vec3| turn * point + shift;
        let mut rooms = Soup::default()
            .floor([0.0, 0.0, 0.0], [6.0, 0.0, 12.0])
            .floor([6.2, 0.0, 0.0], [12.0, 0.0, 12.0])
            .floor([6.0, 0.0, 11.0], [6.2, 0.0, 11.1]);
        rooms
            .vertices
            .iter_mut()
            .for_each(|vertex| *vertex = place(*vertex));
        let spacing = [0.5, 1.0, 2.0, 3.0][case % 4];
        let level = import(&rooms, &Soup::default(), spacing);
        assert!(
            (area(&level) - 141.62).abs() < 0.1 && notes(&level, NoteKind::Island).len() == 1,
            "case {case}"
        );
        assert!(
            (level.node_count() as f32) < 1.8 * (12.0 / spacing + 1.0).powi(2),
            "case {case}"
        );

        let [left, right] = [5.9, 6.3].map(|x| level.nearest_node(place(point(x, 1.0))).unwrap());
        let length = Pathfinder::new(&level)
            .find(&level, left, right)
            .unwrap()
            .unwrap()
            .length;
        assert!((15.0..28.0).contains(&length), "{length} m in case {case}");
    }
}

/// A hall with a low wall in it, and a balcony over its far end that a ramp leads up to.
fn house() -> (Soup, Soup) {
    let navmesh = Soup::default()
        .floor([0.0, 0.0, 0.0], [4.0, 0.0, 8.0])
        .floor([4.0, 0.0, 6.0], [5.0, 0.0, 8.0])
        .floor([5.0, 0.0, 0.0], [20.0, 0.0, 8.0])
        .floor([0.0, 0.0, 8.0], [6.0, 0.0, 10.0]);
    let upstairs = |soup: Soup| {
        soup.floor([6.0, 0.0, 8.2], [14.0, 3.0, 10.0])
            .floor([14.0, 3.0, 0.0], [20.0, 3.0, 10.0])
    };
    let solid = Soup::default()
        .floor([0.0, 0.0, 0.0], [20.0, 0.0, 10.0])
        .wall([4.9, 0.0, 0.0], [4.9, 1.1, 6.0]);
    (upstairs(navmesh), upstairs(solid))
}

#[test]
fn occluders_answer_sight_in_three_dimensions() {
    let (navmesh, solid) = house();
    let level = import(&navmesh, &solid, 1.0);
    assert_eq!(notes(&level, NoteKind::Island).len(), 1);
    assert!(
        sees(&level, [3.5, 0.0, 2.5], [12.5, 0.0, 2.5]),
        "over a low wall"
    );
    assert!(
        !sees(&level, [0.5, 0.0, 2.5], [5.5, 0.0, 2.5]),
        "but not someone crouching behind it"
    );
    assert!(
        sees(&level, [14.5, 3.0, 2.5], [8.5, 0.0, 2.5]),
        "down from a balcony"
    );
    assert!(
        !sees(&level, [18.5, 3.0, 2.5], [16.5, 0.0, 2.5])
            && !sees(&level, [16.5, 0.0, 2.5], [18.5, 3.0, 2.5]),
        "not through a floor"
    );

    let level = Arc::new(level);
    for (stance, is_seen) in [(Stance::Standing, true), (Stance::Crouching, false)] {
        let mut game = Game::sensing(&level, &[point(0.5, 2.5)], Vec3::X);
        game.place(point(5.3, 2.5), stance);
        game.play(3.0);
        assert_eq!(game.is_calm(), !is_seen, "{stance:?}");
    }
}

#[test]
fn with_no_occluders_the_borders_serve_as_walls() {
    let level = Arc::new(bare(&house().0));
    assert!(
        !sees(&level, [3.5, 0.0, 2.5], [12.5, 0.0, 2.5])
            && sees(&level, [0.5, 0.0, 7.5], [12.5, 0.0, 7.5])
    );
    assert!(!sees(&level, [18.5, 3.0, 2.5], [16.5, 0.0, 2.5]));
    let mut game = Game::sensing(&level, &[point(8.5, 2.5)], Vec3::NEG_X);
    game.place(point(4.97, 2.5), Stance::Standing);
    game.frame();
    assert!(
        game.has_told(EventKind::Spotted),
        "someone right on the border is not behind it"
    );
}

#[test]
fn a_guard_hunts_up_the_ramp_and_keeps_to_the_navmesh() {
    let (navmesh, solid) = house();
    let level = Arc::new(import(&navmesh, &solid, 1.0));
    let mut game = Game::sensing(&level, &[point(1.5, 1.5)], Vec3::NEG_X);
    let hideout = Vec3::new(19.0, 3.0, 1.0);
    game.place(hideout, Stance::Crouching);
    game.world.raise_alarm(game.squad, hideout).unwrap();
    game.play_until(15.0, |game| {
        let at = game.actors[0].position;
        let floor = if at.z > 8.1 && at.x > 6.0 || at.y > 2.0 {
            ((at.x - 6.0) * 3.0 / 8.0).min(3.0)
        } else {
            0.0
        };
        assert!(
            (at.y - floor).abs() < 0.45 && !((4.1..4.9).contains(&at.x) && at.z < 5.9),
            "{at}"
        );
        game.has_told(EventKind::Caught)
    });
}

#[test]
fn a_door_box_finds_the_links_and_sight_lines_that_it_cuts() {
    let (navmesh, walls) = Soup::from_map(".....#..... ........... .....#.....");
    for spacing in [0.5, 0.7, 1.0, 2.0] {
        let level = Arc::new(import(&navmesh, &walls, spacing));
        let mut game = Game::sensing(&level, &[point(0.5, 1.5)], Vec3::X);
        let door = game
            .world
            .add_door(
                &Volume::new(Vec3::new(5.5, 1.0, 1.5), Vec3::new(0.1, 2.0, 1.0)),
                DoorState::Locked,
            )
            .unwrap();
        game.place(point(9.5, 1.5), Stance::Standing);
        game.sight(point(9.5, 1.5), Vec3::ZERO);
        game.play(5.0);
        let near_side: f32 = game
            .belief()
            .iter()
            .zip(level.positions())
            .filter(|node| node.1.x < 5.4)
            .map(|node| node.0)
            .sum();
        assert!(
            near_side == 0.0
                && game.actors[0].position.x < 5.45
                && !game.has_told(EventKind::Spotted),
            "at {spacing} m"
        );
        game.world.set_door(door, DoorState::Open).unwrap();
        game.play_until(5.0, |game| game.has_told(EventKind::Spotted));
    }
}

#[test]
fn links_join_islands_and_a_stray_one_is_reported() {
    let navmesh = Soup::default()
        .floor([0.0, 0.0, 0.0], [4.0, 0.0, 4.0])
        .floor([5.0, 4.0, 0.0], [8.0, 4.0, 4.0]);
    let islands = notes(&bare(&navmesh), NoteKind::Island);
    assert_eq!(
        islands
            .iter()
            .map(|island| (island.count, island.position.y))
            .collect::<Vec<_>>(),
        [(16, 0.0), (12, 4.0)]
    );

    let drop = NavLink {
        from: Vec3::new(5.1, 4.0, 2.2),
        to: point(3.5, 2.2),
        one_way: 1,
        ..NavLink::default()
    };
    let stray = NavLink {
        to: point(30.0, 0.0),
        ..drop
    };
    let level = Level::from_navmesh(
        &navmesh.mesh(),
        &[drop, stray],
        &Mesh::default(),
        &LevelDef::default(),
    )
    .unwrap();
    assert_eq!(
        (
            notes(&level, NoteKind::Island).len(),
            notes(&level, NoteKind::DroppedLink)[0].position
        ),
        (1, stray.to)
    );
    let [top, bottom] = [drop.from, drop.to].map(|end| level.nearest_node(end).unwrap());
    let mut pathfinder = Pathfinder::new(&level);
    assert!(
        pathfinder.find(&level, top, bottom).unwrap().is_some()
            && pathfinder.find(&level, bottom, top).unwrap().is_none()
    );
}

#[test]
fn bad_meshes_are_refused_with_the_culprit() {
    let good = Soup::default().floor([0.0, 0.0, 0.0], [4.0, 0.0, 4.0]);
    let nan = Soup::default().floor([0.0, f32::NAN, 0.0], [4.0, 0.0, 4.0]);
    let upright = Soup::default().wall([0.0, 0.0, 0.0], [4.0, 4.0, 0.0]);
    let in_centimetres = Soup::default().floor([0.0, 0.0, 0.0], [9e5, 0.0, 9e5]);
    for (mesh, message) in [
        (Mesh::default(), "navmesh: has no floor"),
        (upright.mesh(), "navmesh: has no floor"),
        (nan.mesh(), "navmesh.vertices[0]: must be finite"),
        (
            Mesh {
                polygon_sizes: &[],
                ..good.mesh()
            },
            "navmesh.indices: 4 of them do not make triangles",
        ),
        (
            Mesh {
                polygon_sizes: &[5],
                ..good.mesh()
            },
            "navmesh.indices: 4 of them do not make polygons",
        ),
        (
            Mesh {
                indices: &[0, 1, 2, 4],
                ..good.mesh()
            },
            "navmesh.indices[3]: vertex 4 is out of range",
        ),
        (
            in_centimetres.mesh(),
            "the navmesh's nodes at this spacing:",
        ),
    ] {
        let error = Level::from_navmesh(&mesh, &[], &Mesh::default(), &LevelDef::default())
            .err()
            .expect(message)
            .to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_bake_in_slices_or_from_the_games_rays_gives_the_same_level() {
    let (navmesh, solid) = house();
    let whole = import(&navmesh, &solid, 1.0);
    let begin = |host_rays| {
        Bake::from_navmesh(
            &navmesh.mesh(),
            &[],
            &solid.mesh(),
            &LevelDef {
                host_rays,
                ..LevelDef::default()
            },
        )
        .unwrap()
    };

    let mut bake = begin(0);
    let mut progress = vec![bake.progress()];
    while bake.progress() < 1.0 {
        progress.push(bake.advance(10).unwrap());
    }
    assert!(progress.len() > whole.node_count() / 10);
    assert!(progress.is_sorted() && progress.last() == Some(&1.0));
    assert!(bake.finish().unwrap().to_bytes() == whole.to_bytes());

    // The answers come a batch late, and a tenth of them never.
    let (mut bake, mut random) = (begin(1), fastrand::Rng::with_seed(1));
    let (mut rays, mut answers) = ([Ray::default(); 500], Vec::new());
    while bake.advance(u32::MAX).unwrap() < 1.0 {
        let count = bake.take_rays(&mut rays);
        bake.answer_rays(&answers);
        let cast = |ray: &Ray| Answer {
            ticket: ray.ticket,
            blocked: whole.is_blocked(ray.from, ray.to).unwrap().into(),
        };
        answers = rays[..count]
            .iter()
            .filter(|_| random.f32() < 0.9)
            .map(cast)
            .collect();
    }
    assert!(bake.finish().unwrap().to_bytes() == whole.to_bytes());
}

#[test]
fn a_baked_level_loads_as_it_was_and_damage_is_refused() {
    let (navmesh, solid) = house();
    let graph = Builder::from_json(include_str!("../fixtures/graph-1.json"))
        .unwrap()
        .build(&LevelDef::default())
        .unwrap();
    for level in [
        Arc::new(import(&navmesh, &solid, 2.0)),
        Sketch::new("..#. .... #...").level,
        Arc::new(graph),
    ] {
        let bytes = level.to_bytes();
        let loaded = Arc::new(Level::from_bytes(&bytes).unwrap());
        assert!(loaded.to_bytes() == bytes && loaded.notes() == level.notes());
        let saves = [&level, &loaded].map(|level| {
            let mut game = Game::new(level, &level.positions()[..1]);
            game.sight(level.positions()[3], Vec3::X);
            game.play(3.0);
            game.world.save()
        });
        assert!(saves[0] == saves[1]);

        for length in 0..bytes.len() {
            assert!(Level::from_bytes(&bytes[..length]).is_err());
        }
        let mut newer = bytes.clone();
        newer[8] = 3;
        assert!(
            Level::from_bytes(&newer)
                .err()
                .unwrap()
                .to_string()
                .contains("format 3, which is newer")
        );
    }
}

/// The file is `house` at 2 m, as format 1 saved it. It must load in every later release.
#[test]
fn a_level_of_format_1_still_loads() {
    let level = Level::from_bytes(include_bytes!("../fixtures/format-1.hunchlevel")).unwrap();
    assert!(sees(&level, [15.0, 3.0, 3.0], [7.0, 0.0, 3.0]) && (area(&level) - 240.4).abs() < 0.1);
}

/// A change to baking changes this checksum. A change of CPU or platform must not.
#[test]
fn a_bake_gives_the_same_bits_everywhere() {
    let (navmesh, solid) = house();
    assert_eq!(
        import(&navmesh, &solid, 2.0).to_bytes()[12..16],
        [119, 197, 15, 178]
    );
}

#[test]
fn a_navmesh_that_hovers_is_set_down_so_that_low_cover_still_hides() {
    let occluders = Soup::default()
        .floor([0.0, 0.0, 0.0], [12.0, 0.0, 4.0])
        .wall([10.0, 0.0, 0.0], [10.0, 1.2, 4.0]);
    for (gap, lowered) in [(0.0, 0), (0.1, 0), (0.25, 1), (0.5, 1)] {
        let navmesh = Soup::default().floor([0.0, gap, 0.0], [12.0, gap, 4.0]);
        let level = import(&navmesh, &occluders, 1.0);
        assert_eq!(notes(&level, NoteKind::LoweredVertices).len(), lowered);
        assert!(level.positions().iter().all(|position| position.y < 0.11));
        assert!(!sees(&level, [0.5, 0.0, 2.5], [10.5, 0.0, 2.5]), "{gap}");
    }
}
