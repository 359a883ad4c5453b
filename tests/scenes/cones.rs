//! The sight cone that a game shows must tell the player the truth.

use std::sync::Arc;

use glam::Vec3Swizzles;
use hunch::*;

use crate::common::*;

fn cone(game: &Game, light: f32) -> Vec<ConeVertex> {
    let mut vertices = Vec::new();
    let draw = |vertex| vertices.push(vertex);
    (game
        .world
        .sight_cone(game.actors[0].id, game.target, light, draw))
    .unwrap();
    vertices
}

/// The cone's stance at a place, and the height at which it is drawn there.
fn shown(cone: &[ConeVertex], place: Vec3) -> Option<(Stance, f32)> {
    let mut covering = cone.chunks(3).filter_map(|triangle| {
        let corner = |index: usize| triangle[index % 3].position - place.with_y(0.0);
        let weights = [0, 1, 2].map(|it| corner(it + 1).xz().perp_dot(corner(it + 2).xz()));
        let height = (0..3).map(|it| weights[it] * corner(it).y).sum::<f32>();
        (weights.iter().all(|&it| it > 0.0) || weights.iter().all(|&it| it < 0.0))
            .then(|| (triangle[0].stance, height / weights.iter().sum::<f32>()))
    });
    let first = covering.next();
    assert_eq!(covering.next(), None, "triangles overlap at {place}");
    first
}

fn stance(cone: &[ConeVertex], x: f32, z: f32) -> Option<Stance> {
    shown(cone, point(x, z + 0.013)).map(|it| it.0)
}

/// The lowest stance in which the guard really notices a target at a place.
fn noticed(game: &mut Game, place: Vec3) -> Option<Stance> {
    [Stance::Crouching, Stance::Standing]
        .into_iter()
        .find(|&stance| {
            let target = game
                .world
                .add_target(&TargetDef {
                    footstep_range: 0.0,
                    ..Default::default()
                })
                .unwrap();
            game.world.set_target_pose(target, place, stance).unwrap();
            game.world.step(2.0 * FRAME).unwrap();
            let meter = game.world.awareness(game.actors[0].id, target).unwrap().1;
            game.world.remove_target(target).unwrap();
            meter > 0.0
        })
}

/// Compares the cone with the guard's senses at random places on `ground`, except within 0.3 m of
/// one of the cone's edges, since a body is wide. Gives how many places had each answer.
fn compare(game: &mut Game, seed: u64, ground: impl Fn(f32, f32) -> Option<Vec3>) -> [u32; 3] {
    let actor = &game.actors[0];
    (game
        .world
        .set_guard_pose(actor.id, actor.position, actor.facing))
    .unwrap();
    let (cone, origin) = (cone(game, 1.0), game.actors[0].position);
    let (mut random, mut counts, mut wrong) = (fastrand::Rng::with_seed(seed), [0; 3], Vec::new());
    for _ in 0..500 {
        let [x, z] = [origin.x, origin.z].map(|it| it + 32.0 * random.f32() - 16.0);
        let Some(place) = ground(x, z).filter(|it| it.distance(origin) > 1.0) else {
            continue;
        };
        let there = shown(&cone, place);
        let said = there.map(|it| it.0);
        let ring = (0..8).map(|turn| glam::Vec2::from_angle(0.785 * turn as f32) * 0.3);
        if ring
            .into_iter()
            .any(|it| stance(&cone, x + it.x, z + it.y) != said)
        {
            continue;
        }
        counts[said.map_or(2, |it| it as usize)] += 1;
        if noticed(game, place) != said || there.is_some_and(|it| (it.1 - place.y).abs() > 0.1) {
            wrong.push((place, there));
        }
    }
    assert!(wrong.len() <= 1, "seed {seed}: {wrong:?}");
    counts
}

fn yard(solid: &Soup) -> Arc<Level> {
    let floor = |soup: Soup| soup.floor([-18.0, 0.0, -18.0], [18.0, 0.0, 18.0]);
    floor(Soup::default()).level(&floor(solid.clone()), 2.0)
}

#[test]
fn a_cone_agrees_with_sight_among_crates_doors_and_smoke() {
    let mut totals = [0; 3];
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut volumes = Vec::new();
        while volumes.len() < 24 {
            let centre = point(random.f32() - 0.5, random.f32() - 0.5) * 28.0;
            let height = [1.1, 1.4, 3.0][random.usize(..3)];
            let size = Vec3::new(0.3 + 3.0 * random.f32(), height, 0.3 + 3.0 * random.f32());
            volumes.extend(
                (centre.length() > 3.0).then(|| Volume::new(centre.with_y(height / 2.0), size)),
            );
        }
        let solid = volumes[6..].iter().fold(Soup::default(), |soup, it| {
            soup.block(
                (it.centre - it.size / 2.0).into(),
                (it.centre + it.size / 2.0).into(),
            )
        });
        let facing = point(random.f32() - 0.5, random.f32() - 0.5);
        let mut game = Game::sensing(&yard(&solid), &[Vec3::ZERO], facing);
        for (door, screen) in volumes[..3].iter().zip(&volumes[3..6]) {
            let def = ScreenDef {
                opacity: 0.9,
                ..Default::default()
            };
            game.world.add_door(door, DoorState::Closed).unwrap();
            game.world.add_screen(screen, &def).unwrap();
        }
        let counts = compare(&mut game, seed, |x, z| {
            let is_in = |it: &Volume| {
                (point(x, z) - it.centre)
                    .abs()
                    .cmple(it.size / 2.0 + 0.2)
                    .all()
            };
            (!volumes.iter().any(is_in)).then_some(point(x, z))
        });
        (0..3).for_each(|kind| totals[kind] += counts[kind]);
    }
    assert!(totals.iter().all(|&count| count > 20), "{totals:?}");
}

#[test]
fn a_cone_agrees_with_sight_on_hills_and_on_a_grid() {
    let steep = |x: f32, z: f32| on_hills(4.0 * x, 4.0 * z) / Vec3::new(4.0, 1.0, 4.0);
    let mut hills = Soup::default();
    for (x, z) in (0..1600).map(|cell| ((cell % 40) as f32, (cell / 40) as f32)) {
        hills = hills.polygon(&[
            steep(x, z),
            steep(x + 1.0, z),
            steep(x + 1.0, z + 1.0),
            steep(x, z + 1.0),
        ]);
    }
    let mut game = Game::sensing(&hills.level(&hills, 2.0), &[steep(19.0, 18.0)], Vec3::X);
    assert!(compare(&mut game, 1, |x, z| Some(steep(x, z)))[1] > 20);

    let sketch = random_sketch(&mut fastrand::Rng::with_seed(3), 40, 40, 0.04);
    let middle = sketch.level.nearest_node(point(20.0, 20.0)).unwrap();
    let middle = sketch.level.positions()[middle as usize];
    let mut game = Game::sensing(&sketch.level, &[middle], point(1.0, 0.3));
    let floor = |x, z| Some(point(x, z)).filter(|&it| sketch.mark_at(it) == '.');
    assert!(matches!(compare(&mut game, 2, floor), [0, (20..), (20..)]));
}

#[test]
fn crouching_hides_only_within_the_shadow_of_low_cover() {
    let level = yard(&Soup::default().block([5.0, 0.0, -2.0], [5.2, 1.15, 2.0]));
    let mut game = Game::sensing(&level, &[Vec3::ZERO], Vec3::X);
    let lit = cone(&game, 1.0);
    let (seen, covered) = (Some(Stance::Crouching), Some(Stance::Standing));
    let along = [4.9, 5.3, 7.9, 8.3, 14.9, 15.1].map(|x| stance(&lit, x, 0.0));
    assert_eq!(along, [seen, covered, covered, seen, seen, None]);
    let dark = cone(&game, 0.0);
    assert_eq!([2.0, 2.5].map(|x| stance(&dark, x, 0.0)), [seen, None]);
    game.world.stun(game.actors[0].id, 5.0).unwrap();
    assert_eq!(cone(&game, 1.0), []);
}

#[test]
fn a_cone_indoors_goes_through_a_low_hatch_and_ends_at_a_whole_wall() {
    let solid = Soup::default()
        .floor([-18.0, 3.0, -18.0], [18.0, 3.0, 18.0])
        .wall([4.0, 0.0, -18.0], [4.0, 3.0, -1.0])
        .wall([4.0, 1.3, -1.0], [4.0, 3.0, 1.0])
        .wall([4.0, 0.0, 1.0], [4.0, 3.0, 18.0]);
    let mut game = Game::sensing(&yard(&solid), &[Vec3::ZERO], Vec3::X);
    let cone = cone(&game, 1.0);
    let places = [(3.9, 3.0), (4.1, 3.0), (8.0, 0.0)];
    assert_eq!(
        places.map(|(x, z)| stance(&cone, x, z).is_some()),
        [true, false, true]
    );
    assert!(compare(&mut game, 4, |x, z| Some(point(x, z)))[2] > 100);
}

#[test]
fn a_cone_from_a_balcony_falls_on_the_floor_below_and_leaves_out_what_the_edge_hides() {
    let floors = Soup::default()
        .floor([-4.0, 3.0, -9.0], [2.0, 3.0, 9.0])
        .floor([-4.0, 0.0, -9.0], [18.0, 0.0, 9.0]);
    let solid = floors.clone().floor([-4.0, 6.0, -9.0], [18.0, 6.0, 9.0]);
    let game = Game::sensing(&floors.level(&solid, 1.0), &[Vec3::Y * 3.0], Vec3::X);
    let cone = cone(&game, 1.0);
    let height = |x| shown(&cone, point(x, 0.01)).map(|it| it.1.round());
    assert_eq!([1.5, 2.5, 8.0].map(height), [Some(3.0), None, Some(0.0)]);
}

/// Bakes a navmesh with no occluders, from rays that `truth` answers. Each answer is given twice.
fn baked_with_rays(navmesh: &Soup, truth: &Level) -> Arc<Level> {
    let def = LevelDef {
        host_rays: 1,
        ..Default::default()
    };
    let mut bake = Bake::from_navmesh(&navmesh.mesh(), &[], &Mesh::default(), &def).unwrap();
    let mut rays = [Ray::default(); 256];
    while bake.advance(100).unwrap() < 1.0 {
        let count = bake.take_rays(&mut rays);
        let answer = |ray: &Ray| Answer {
            ticket: ray.ticket,
            blocked: truth.is_blocked(ray.from, ray.to).unwrap().into(),
        };
        let answers = Vec::from_iter(rays[..count].iter().map(answer));
        bake.answer_rays(&answers.repeat(2));
    }
    Arc::new(Level::from_bytes(&bake.finish().unwrap().to_bytes()).unwrap())
}

#[test]
fn low_cover_hides_only_a_croucher_in_a_level_that_was_baked_with_the_games_rays() {
    let navmesh = Soup::default()
        .floor([-5.0, 0.0, -9.0], [4.6, 0.0, 9.0])
        .floor([5.6, 0.0, -9.0], [15.0, 0.0, 9.0]);
    let solid = Soup::default()
        .block([5.0, 0.0, -2.0], [5.2, 1.2, 9.0])
        .block([5.0, 0.0, -9.0], [5.2, 3.0, -2.0]);
    let level = baked_with_rays(&navmesh, &navmesh.level(&solid, 1.0));
    let (seen, covered) = (Some(Stance::Crouching), Some(Stance::Standing));
    // The second guard's nodes are baked later, so their rays to standing heads are reused.
    for (from, way) in [(0.0, 1.0), (10.2, -1.0)] {
        let mut game = Game::sensing(&level, &[point(from, 0.0)], Vec3::X * way);
        game.play(0.05);
        let cone = cone(&game, 1.0);
        for (x, z, expected) in [(3.0, 1.0, seen), (6.5, 1.0, covered), (6.5, -5.0, None)] {
            let x = from + way * x;
            assert_eq!(stance(&cone, x, z), expected, "cone at {x}, {z}");
            assert_eq!(
                noticed(&mut game, point(x, z)),
                expected,
                "sight at {x}, {z}"
            );
        }
    }
}

#[test]
fn a_guard_beside_a_crate_does_not_see_from_its_top_in_a_level_that_was_baked_with_rays() {
    let navmesh = Soup::default()
        .floor([-3.0, 0.0, -1.0], [4.6, 0.0, 3.0])
        .floor([-1.0, 1.4, -2.5], [1.0, 1.4, -1.5])
        .floor([5.6, 0.0, -3.0], [12.0, 0.0, 3.0]);
    let solid = Soup::default().block([5.0, 0.0, -9.0], [5.2, 1.7, 9.0]);
    let level = baked_with_rays(&navmesh, &navmesh.level(&solid, 1.0));
    let mut game = Game::sensing(&level, &[point(0.0, -0.7)], Vec3::X);
    game.play(0.05);
    assert_eq!(noticed(&mut game, point(11.0, 0.0)), None);
}

#[test]
fn a_cone_ends_where_the_floor_does() {
    let navmesh = Soup::default().floor([-3.0, 0.0, -3.0], [6.0, 0.0, 3.0]);
    let floor = |far| Soup::default().floor([-3.4, 0.0, -3.4], [far, 0.0, 3.4]);
    let wall = Soup::default().wall([-3.4, 0.0, -3.4], [-3.4, 3.0, 3.4]);
    let nodes = [0.0, 3.0].map(|x| Node::at(point(x, 0.0)));
    let (links, def) = ([Link::two_way(0, 1)], LevelDef::default());
    let graph = Bake::from_graph(&nodes, &links, &[], &floor(6.4).mesh(), &def).unwrap();
    let graph = Level::from_bytes(&graph.finish().unwrap().to_bytes()).unwrap();
    // The occluders have all of the floor, a part of it, or none.
    let levels = [floor(6.4), floor(2.0), wall].map(|solid| navmesh.level(&solid, 1.0));
    for (index, level) in levels.into_iter().chain([Arc::new(graph)]).enumerate() {
        let cone = cone(&Game::sensing(&level, &[Vec3::ZERO], Vec3::X), 1.0);
        let edge = if index == 1 { 5.9 } else { 6.3 };
        let places = [(1.0, 0.0), (edge, 0.0), (6.7, 0.0), (5.0, 3.8), (12.0, 0.0)];
        let is_drawn = places.map(|(x, z)| stance(&cone, x, z).is_some());
        assert_eq!(is_drawn, [true, true, false, false, false], "level {index}");
    }

    let def = LevelDef { has_gaps: 1, ..def };
    let cells = [1, 1, 1, GAP_CELL, GAP_CELL, 1, 1].repeat(3);
    let pond = Arc::new(Level::from_grid(&cells, 7, &def).unwrap());
    let cone = cone(&Game::sensing(&pond, &[point(0.5, 1.5)], Vec3::X), 1.0);
    let is_drawn = [2.9, 3.1, 4.9, 5.1].map(|x| stance(&cone, x, 1.5).is_some());
    assert_eq!(is_drawn, [true, false, false, true]);
}

#[test]
fn steps_and_cracks_make_no_holes_in_a_cone() {
    let height = |x: f32| 0.15 * ((x - 3.0) / 0.4).ceil().clamp(0.0, 6.0);
    let mut solid = Soup::default().floor([-3.0, 0.0, -9.0], [3.0, 0.0, 9.0]);
    for x in (0..20).map(|tread| 3.0 + 0.4 * tread as f32) {
        let y = height(x + 0.2);
        solid = solid.floor([x, y, -9.0], [x + 0.38, y, 9.0]);
    }
    let navmesh = Soup::default().floor([-3.0, 0.0, -9.0], [2.6, 0.0, 9.0]);
    let game = Game::sensing(&navmesh.level(&solid, 1.0), &[Vec3::ZERO], Vec3::X);
    let (cone, mut random) = (cone(&game, 1.0), fastrand::Rng::with_seed(1));
    for _ in 0..2000 {
        let x = 1.0 + 8.0 * random.f32();
        let place = point(x, x * (random.f32() - 0.5));
        let above = shown(&cone, place).expect("a hole").1 - height(x);
        assert!((-0.05..0.25).contains(&above), "{above} m at {place}");
    }
}

#[test]
fn a_cone_ends_at_the_walls_of_a_level_that_was_baked_with_the_games_rays() {
    let (navmesh, walls) = Soup::from_map(&"......#....\n".repeat(9));
    let level = baked_with_rays(&navmesh, &navmesh.level(&walls, 1.0));
    assert_eq!(level.summary().wall_source, WallSource::HostRays);
    let cone = cone(&Game::sensing(&level, &[point(1.5, 4.5)], Vec3::X), 1.0);
    let places = [(5.8, 4.5), (6.3, 4.5), (8.0, 4.5), (5.5, 8.5), (5.7, 9.3)];
    assert_eq!(
        places.map(|(x, z)| stance(&cone, x, z).is_some()),
        [true, false, false, true, false]
    );
}

#[test]
fn a_cone_shows_a_slit_and_the_shadow_of_a_post_whichever_way_the_guard_faces() {
    let wall = |height| {
        (Soup::default().block([8.0, 0.0, -9.0], [8.4, height, -0.1]))
            .block([8.0, 0.0, 0.1], [8.4, height, 9.0])
    };
    let post = Soup::default().block([8.0, 0.0, -0.1], [8.2, 3.0, 0.1]);
    let (seen, covered) = (Some(Stance::Crouching), Some(Stance::Standing));
    let cases = [
        (wall(3.0), None, [None, seen, None]),
        (wall(1.2), None, [covered, seen, covered]),
        (post, None, [seen, None, seen]),
        (
            Soup::default(),
            Some(Vec3::new(0.2, 3.0, 0.2)),
            [seen, None, seen],
        ),
    ];
    for (case, (solid, door, expected)) in cases.into_iter().enumerate() {
        let level = yard(&solid);
        for turn in 0..20 {
            let mut game = Game::sensing(&level, &[Vec3::ZERO], point(1.0, 0.011 * turn as f32));
            if let Some(size) = door {
                let volume = Volume::new(Vec3::new(8.1, 1.5, 0.0), size);
                game.world.add_door(&volume, DoorState::Closed).unwrap();
            }
            let cone = cone(&game, 1.0);
            let across = [-0.4, 0.0, 0.4].map(|z| stance(&cone, 10.0, z));
            assert_eq!(across, expected, "case {case}, turn {turn}");
        }
    }
}

#[test]
fn a_cone_leaves_out_a_safe_area() {
    let mut game = Game::sensing(&yard(&Soup::default()), &[Vec3::ZERO], Vec3::X);
    let area = Volume::new(Vec3::new(8.0, 1.0, 0.0), Vec3::new(4.0, 2.0, 4.0));
    game.world.add_area(&area, AreaKind::Safe).unwrap();
    let cone = cone(&game, 1.0);
    let is_drawn = [5.8, 6.2, 9.8, 10.2].map(|x| stance(&cone, x, 0.0).is_some());
    assert_eq!(is_drawn, [true, false, false, true]);
    assert!(compare(&mut game, 5, |x, z| Some(point(x, z)))[1] > 20);
}

#[test]
fn the_edges_of_steps_and_a_sharp_ridge_stay_under_a_cone_from_any_side() {
    let steps = |x: f32| 0.18 * (x / 0.3).ceil().clamp(0.0, 5.0);
    let ridge = |x: f32| (0.6 - 0.6 * x.abs()).max(0.0);
    let strip = |soup: Soup, [from, to]: [f32; 2], [low, high]: [f32; 2]| {
        soup.floor([from, low, -18.0], [to, high, 18.0])
    };
    let edges = [-18.0, 0.0, 0.3, 0.6, 0.9, 1.2, 18.0];
    let stairs = edges.windows(2).fold(Soup::default(), |soup, it| {
        strip(soup, [it[0], it[1]], [steps(it[1] - 0.1); 2])
    });
    let bank = [-18.0, -1.0, 0.0, 1.0, 18.0]
        .windows(2)
        .fold(Soup::default(), |soup, it| {
            strip(soup, [it[0], it[1]], [ridge(it[0]), ridge(it[1])])
        });
    let mut random = fastrand::Rng::with_seed(1);
    for (solid, height) in [(stairs, &steps as &dyn Fn(f32) -> f32), (bank, &ridge)] {
        let (level, mut counts) = (solid.level(&solid, 2.0), [0; 2]);
        for _ in 0..40 {
            let x = 8.0 * random.f32() - 4.0;
            let facing = point(random.f32() - 0.5, 1.0).normalize();
            let mut game = Game::sensing(&level, &[Vec3::new(x, height(x), -8.0)], facing);
            game.frame();
            let cone = cone(&game, 1.0);
            for _ in 0..500 {
                let place = point(3.0 * random.f32() - 1.3, 15.0 * random.f32() - 8.0);
                if let Some((_, drawn)) = shown(&cone, place) {
                    counts[usize::from(drawn + 0.05 < height(place.x))] += 1;
                }
            }
        }
        // Only slivers are left. Without probes between the spokes, the share is over 4%.
        assert!(
            counts[0] > 60 * counts[1] && counts[0] > 10_000,
            "{counts:?}"
        );
    }
}
