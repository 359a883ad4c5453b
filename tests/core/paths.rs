//! Shortest paths, and straight walks.

use hunch::*;

use crate::common::*;

fn check_scenarios(map: &str, keep: impl Fn(usize) -> bool) {
    let Some((grid, file)) =
        data(&format!("grids/{map}.map")).zip(data(&format!("grids/{map}.map.scen")))
    else {
        return;
    };
    let level = Sketch::new(&grid).level;
    let mut pathfinder = Pathfinder::new(&level);
    let trips = scenarios(&level, &file);
    assert!(trips.len() >= 70);
    for (_, trip) in trips.iter().enumerate().filter(|trip| keep(trip.0)) {
        let path = pathfinder
            .find(&level, trip.from, trip.to)
            .unwrap()
            .unwrap();
        assert!(
            trip.has_length(path.length),
            "{trip:?}: found {}",
            path.length
        );
    }
}

#[test]
fn lengths_match_the_published_scenarios() {
    for map in ["den312d", "ht_mansion_n", "ht_store", "lt_foundry_n"] {
        check_scenarios(map, |_| true);
    }
}

// The largest map is split in two, to use two cores.
#[test]
fn lengths_match_the_even_scenarios_of_the_largest_map() {
    check_scenarios("orz900d", |index| index % 2 == 0);
}

#[test]
fn lengths_match_the_odd_scenarios_of_the_largest_map() {
    check_scenarios("orz900d", |index| index % 2 == 1);
}

#[test]
fn lengths_match_exhaustive_relaxation() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..20 {
        let level = random_sketch(&mut random, 20, 15, 0.3).level;
        let nodes = 0..level.node_count() as u32;
        let from = random.u32(nodes.clone());
        let mut lengths = vec![f64::INFINITY; nodes.len()];
        lengths[from as usize] = 0.0;
        for node in nodes.clone().cycle().take(100 * nodes.len()) {
            for (next, length) in level.neighbours(node).unwrap() {
                lengths[next as usize] =
                    lengths[next as usize].min(lengths[node as usize] + f64::from(length));
            }
        }
        let mut pathfinder = Pathfinder::new(&level);
        for to in nodes {
            match pathfinder.find(&level, from, to).unwrap() {
                Some(path) => {
                    assert!((path.length - lengths[to as usize]).abs() < 1e-6);
                    assert_eq!(
                        (path.nodes[0], path.nodes[path.nodes.len() - 1]),
                        (from, to)
                    );
                }
                None => assert_eq!(lengths[to as usize], f64::INFINITY),
            }
        }
    }
}

#[test]
fn paths_obey_one_way_links_and_keep_out_of_vents() {
    let nodes = [0.0, 1.0, 2.0].map(|x| Node::at(point(x, 0.0)));
    let links = [
        Link::one_way(0, 1),
        Link {
            access: Access::TargetsOnly,
            ..Link::two_way(1, 2)
        },
    ];
    let level = Level::from_graph(&nodes, &links, &[], &LevelDef::default()).unwrap();
    let mut pathfinder = Pathfinder::new(&level);
    assert_eq!(
        pathfinder.find(&level, 0, 1),
        Ok(Some(Path {
            nodes: vec![0, 1],
            length: 1.0
        }))
    );
    assert_eq!(pathfinder.find(&level, 1, 0), Ok(None));
    assert_eq!(pathfinder.find(&level, 1, 2), Ok(None));
}

#[test]
fn a_walk_stops_at_a_wall_or_at_the_edge_of_a_navmesh() {
    let grid = Level::from_grid(&[1, 1, 0, 1], 4, &LevelDef::default()).unwrap();
    assert_eq!(
        grid.walk(point(0.5, 0.5), point(1.5, 0.5), 0.3),
        Ok(Some(point(1.5, 0.5)))
    );
    assert_eq!(grid.walk(point(0.5, 0.5), point(3.5, 0.5), 0.3), Ok(None));
    assert!(grid.walk(point(0.5, 0.5), Vec3::NAN, 0.3).is_err());
    assert_eq!(grid.navmesh_triangles().count(), 0);

    let ramp = Mesh {
        vertices: &[
            point(0.0, 0.0),
            point(0.0, 4.0),
            Vec3::new(8.0, 2.0, 4.0),
            Vec3::new(8.0, 2.0, 0.0),
        ],
        indices: &[0, 1, 2, 0, 2, 3],
        polygon_sizes: &[],
    };
    let ramp = Level::from_navmesh(&ramp, &[], &ramp, &LevelDef::default()).unwrap();
    let floor = ramp
        .walk(point(0.5, 2.0), point(2.0, 2.0), 0.3)
        .unwrap()
        .unwrap();
    assert!((floor.y - 0.5).abs() < 0.01);
    assert_eq!(ramp.walk(point(0.5, 2.0), point(0.5, 6.0), 0.3), Ok(None));
    assert_eq!(ramp.navmesh_triangles().count(), 2);
}
