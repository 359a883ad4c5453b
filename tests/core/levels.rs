//! Levels from grids and waypoint graphs: their links, their sight and their nearest nodes.

use hunch::*;

use crate::common::*;

fn graph(positions: &[Vec3], links: &[Link], walls: &[Wall]) -> Level {
    let nodes: Vec<Node> = positions.iter().copied().map(Node::at).collect();
    Level::from_graph(&nodes, links, walls, &LevelDef::default()).unwrap()
}

fn visible(level: &Level, node: u32) -> Vec<u32> {
    level.visible_nodes(node).unwrap().collect()
}

fn wall(from: Vec3, to: Vec3, height: f32) -> Wall {
    Wall { from, to, height }
}

/// Whether the segment between two cell centres touches the cell `wall`, in exact arithmetic.
fn touches(from: [i32; 2], to: [i32; 2], wall: [i32; 2]) -> bool {
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    let within =
        |axis: usize| (from[axis].min(to[axis])..=from[axis].max(to[axis])).contains(&wall[axis]);
    within(0)
        && within(1)
        && 2 * (dx * (wall[1] - from[1]) - dy * (wall[0] - from[0])).abs() <= dx.abs() + dy.abs()
}

#[test]
fn grid_sight_is_exactly_the_lines_that_touch_no_wall() {
    let mut random = fastrand::Rng::with_seed(7);
    for density in [0.0, 0.02, 0.05, 0.1, 0.2, 0.4] {
        let sketch = random_sketch(&mut random, 27, 24, density);
        let cells = (0..24_i32).flat_map(|y| (0..27).map(move |x| [x, y]));
        let (walls, floor): (Vec<_>, Vec<_>) =
            cells.partition(|&[x, y]| sketch.rows[y as usize][x as usize] == b'#');
        for (node, &from) in floor.iter().enumerate() {
            let sees = |&other: &u32| {
                let to = floor[other as usize];
                (to[0] - from[0]).pow(2) + (to[1] - from[1]).pow(2) <= 400
                    && !walls.iter().any(|&wall| touches(from, to, wall))
            };
            let expected: Vec<u32> = (0..floor.len() as u32).filter(sees).collect();
            assert_eq!(
                visible(&sketch.level, node as u32),
                expected,
                "from {from:?} at density {density}"
            );
        }
    }
}

#[test]
fn grid_links_cut_no_corners() {
    let level = Sketch::new(".. #.").level;
    assert_eq!(level.neighbours(0).unwrap().collect::<Vec<_>>(), [(1, 1.0)]);
}

#[test]
fn tall_walls_hide_and_low_walls_do_not() {
    let positions = [point(0.0, 0.0), point(4.0, 0.0), point(-4.0, 0.0)];
    let walls = [
        wall(point(2.0, -5.0), point(2.0, 5.0), 3.0),
        wall(point(-2.0, -5.0), point(-2.0, 5.0), 1.0),
    ];
    let level = graph(&positions, &[], &walls);
    assert_eq!(
        [0, 1, 2].map(|node| visible(&level, node)),
        [vec![0, 2], vec![1], vec![0, 2]]
    );
}

#[test]
fn a_link_through_a_wall_is_left_out_but_a_vent_is_kept() {
    let positions = [point(0.0, 0.0), point(4.0, 0.0), point(4.0, 1.0)];
    let links = [
        Link::two_way(0, 1),
        Link {
            access: Access::TargetsOnly,
            ..Link::two_way(0, 2)
        },
    ];
    let level = graph(
        &positions,
        &links,
        &[wall(point(2.0, -5.0), point(2.0, 5.0), 3.0)],
    );
    assert_eq!(
        level.notes()[0],
        Note {
            kind: NoteKind::CutLink,
            position: point(2.0, 0.0),
            count: 1
        }
    );
    assert_eq!(
        level
            .neighbours(0)
            .unwrap()
            .map(|link| link.0)
            .collect::<Vec<_>>(),
        [2]
    );
    assert_eq!(visible(&level, 0), [0]);
}

#[test]
fn without_walls_sight_follows_straight_runs_and_not_corners() {
    let positions = [
        point(0.0, 0.0),
        point(3.0, 0.0),
        point(6.0, 0.0),
        point(6.0, 3.0),
    ];
    let level = graph(
        &positions,
        &[0, 1, 2].map(|node| Link::two_way(node, node + 1)),
        &[],
    );
    assert_eq!(visible(&level, 0), [0, 1, 2]);
    assert_eq!(visible(&level, 3), [2, 3]);
}

#[test]
fn without_walls_a_mesh_of_links_sees_no_more_than_its_grid_would() {
    let sketch = Sketch::new("......... ......... ....#.... ....#.... ....#.... .........");
    let grid = &sketch.level;
    let nodes = 0..grid.node_count() as u32;
    let links: Vec<Link> = nodes
        .clone()
        .flat_map(|from| {
            grid.neighbours(from)
                .unwrap()
                .map(move |to| Link::two_way(from, to.0))
        })
        .collect();
    let mesh = graph(grid.positions(), &links, &[]);
    for node in nodes {
        assert!(
            visible(&mesh, node)
                .iter()
                .all(|other| visible(grid, node).contains(other)),
            "from {node}"
        );
    }
    assert!(visible(&mesh, 0).contains(&17), "it sees across open floor");
}

/// Two storeys of 5 by 5 nodes, 2 m apart on the floor and 3 m apart in height.
fn two_storeys() -> Level {
    let position = |node: u32| {
        Vec3::new(
            (node % 5 * 2) as f32,
            (node / 25 * 3) as f32,
            (node / 5 % 5 * 2) as f32,
        )
    };
    let positions: Vec<Vec3> = (0..50).map(position).collect();
    let pairs = (0..50).flat_map(|from| (0..from).map(move |to| Link::two_way(from, to)));
    let links: Vec<Link> = pairs
        .filter(|link| position(link.from).distance(position(link.to)) < 2.1)
        .collect();
    graph(
        &positions,
        &links,
        &[wall(point(-1.0, -1.0), point(9.0, -1.0), 6.0)],
    )
}

#[test]
fn floors_hide_one_storey_from_another() {
    let level = two_storeys();
    for node in 0..50 {
        let storey = node / 25 * 25;
        assert_eq!(
            visible(&level, node),
            (storey..storey + 25).collect::<Vec<_>>()
        );
    }
}

#[test]
fn nearest_node_keeps_to_the_storey() {
    let level = two_storeys();
    for (height, node) in [
        (-0.2, 6),
        (0.0, 6),
        (0.9, 6),
        (1.8, 6),
        (2.3, 6),
        (2.9, 31),
        (3.0, 31),
        (4.7, 31),
    ] {
        assert_eq!(
            level.nearest_node(Vec3::new(2.4, height, 2.3)),
            Ok(node),
            "at {height} m"
        );
    }
}

#[test]
fn nearest_node_keeps_to_a_balcony_above_a_nearer_node() {
    let positions = [
        point(0.0, 0.0),
        Vec3::new(3.0, 2.5, 0.0),
        Vec3::new(9.0, 2.5, 0.0),
    ];
    let level = graph(&positions, &[Link::two_way(1, 2)], &[]);
    assert_eq!(level.nearest_node(Vec3::new(0.0, 2.5, 0.0)), Ok(1));
    assert_eq!(level.nearest_node(point(3.0, 0.0)), Ok(0));
}

#[test]
fn nearest_node_keeps_to_its_side_of_a_thin_wall() {
    let level = graph(
        &[point(0.2, 0.0), point(-5.0, 0.0)],
        &[],
        &[wall(point(0.0, -9.0), point(0.0, 9.0), 3.0)],
    );
    assert_eq!(level.nearest_node(point(-0.1, 0.0)), Ok(1));
    assert_eq!(level.nearest_node(point(0.1, 0.0)), Ok(0));
}

#[test]
fn nearest_node_answers_inside_a_wall_and_far_away() {
    let level = Sketch::new(".##.").level;
    assert_eq!(level.nearest_node(point(1.2, 0.5)), Ok(0));
    assert_eq!(level.nearest_node(point(2.8, 0.5)), Ok(1));
    assert!(level.nearest_node(Vec3::splat(MAX_COORDINATE)).is_ok());
}

#[test]
fn nodes_on_one_spot_make_a_usable_level() {
    let links: Vec<Link> = (1..300).map(|node| Link::two_way(node - 1, node)).collect();
    let mut game = Game::new(
        &graph(&[Vec3::ZERO; 300], &links, &[]).into(),
        &[Vec3::ZERO],
    );
    game.sight(Vec3::ZERO, Vec3::X);
    game.play(2.0);
    assert!((game.belief().iter().sum::<f32>() - 1.0).abs() < 1e-4);
}

#[test]
fn a_level_whose_sight_would_not_fit_is_refused_early() {
    let def = LevelDef {
        spacing: 0.1,
        ..LevelDef::default()
    };
    let mut bake = Bake::from_grid(&vec![1; 500 * 500], 500, &def).unwrap();
    while bake.advance(1000).is_ok() {
        assert!(bake.progress() < 0.2);
    }
    assert!(matches!(
        bake.advance(1),
        Err(Error::TooLarge {
            argument: "def.sight_range",
            ..
        })
    ));
}

#[test]
fn bad_levels_are_refused_with_the_culprit() {
    let (nodes, def) = ([Node::default(); 2], LevelDef::default());
    let nan = Node::at(Vec3::NAN);
    for (result, message) in [
        (
            Level::from_graph(&[], &[], &[], &def),
            "nodes: a level needs",
        ),
        (
            Level::from_graph(&[nodes[0], nan], &[], &[], &def),
            "nodes[1].position: must be finite",
        ),
        (
            Level::from_graph(&nodes, &[Link::two_way(0, 2)], &[], &def),
            "links[0].to: node 2 is out of range",
        ),
        (
            Level::from_graph(&nodes, &[Link::two_way(1, 1)], &[], &def),
            "links[0]: joins a node to itself",
        ),
        (
            Level::from_graph(&nodes, &[], &[Wall::default()], &def),
            "walls[0].height: must be from",
        ),
        (
            Level::from_grid(&[1, 1, 1], 2, &def),
            "width: 3 cells do not make rows of 2",
        ),
        (Level::from_grid(&[1], 0, &def), "width:"),
        (Level::from_grid(&[0], 1, &def), "cells: a level needs"),
        (
            Level::from_grid(&vec![1; MAX_NODES + 1], 1, &def),
            "cells: 1000001 is more than the limit",
        ),
        (
            Level::from_grid(
                &[1],
                1,
                &LevelDef {
                    spacing: 0.0,
                    ..def
                },
            ),
            "def.spacing: must be from",
        ),
    ] {
        let error = result.err().expect(message).to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

/// It would take many minutes if their index paired them off one at a time.
#[test]
fn a_heap_of_nodes_in_one_place_is_indexed_like_any_others() {
    let nodes = vec![Node::default(); 200_000];
    let bake = Bake::from_graph(&nodes, &[], &[], &Mesh::default(), &LevelDef::default());
    assert_eq!(bake.unwrap().progress(), 0.0);
}

#[test]
fn a_level_at_the_limits_of_size_loads_and_one_beyond_them_does_not() {
    let far = Vec3::new(MAX_COORDINATE, 0.0, MAX_COORDINATE);
    for ends in [[-far, far], [Vec3::ZERO; 2]] {
        let (nodes, link) = (ends.map(Node::at), Link::two_way(0, 1));
        let mut bytes = Level::from_graph(&nodes, &[link], &[], &LevelDef::default())
            .unwrap()
            .to_bytes();
        assert!(Level::from_bytes(&bytes).is_ok());

        // The first node's X, and then the checksum.
        bytes[36..40].copy_from_slice(&(1.5 * MAX_COORDINATE).to_le_bytes());
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        assert!(Level::from_bytes(&bytes).is_err());
    }
}
