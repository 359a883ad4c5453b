//! How fast belief spreads from where a target was lost.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

/// Each character is 2 m.
const BUILDING: &str = "
    ......#.......#.........#.......
    ......#.......#.........#.......
    ......#.................#.......
    ..............#.................
    ......#.......#.........#.......
    ###..######.#######..######..###
    ................................
    ................................
    #####.#######..#########.#######
    .........#..........#...........
    .........#..........#...........
    .........#......................
    ....................#...........
    .........#..........#...........";

fn chain(count: u32, spacing: f32) -> Arc<Level> {
    let nodes: Vec<Node> = (0..count)
        .map(|node| Node::at(point(node as f32 * spacing, 0.0)))
        .collect();
    let links: Vec<Link> = (1..count)
        .map(|node| Link::two_way(node - 1, node))
        .collect();
    Arc::new(Level::from_graph(&nodes, &links, &[], &LevelDef::default()).unwrap())
}

#[test]
fn spacing_does_not_change_how_fast_belief_spreads() {
    let levels = [4, 1].map(|cells| Sketch::scaled(BUILDING, 2.0, cells).level);
    for start in [point(5.0, 5.0), point(31.0, 13.0), point(55.0, 23.0)] {
        // Runs alone, then roaming alone.
        for seen in [true, false] {
            let mut games = levels.each_ref().map(|level| Game::new(level, &[]));
            for game in &mut games {
                match seen {
                    true => game.sight(start, Vec3::ZERO),
                    false => game.report_heard(start, 0.0, 1.0),
                }
                game.play(1.0);
            }
            for second in 2..=30 {
                games.iter_mut().for_each(|game| game.play(1.0));
                let [fine, coarse] = games.each_ref().map(|game| game.belief_spread(start));
                assert!(
                    (fine / coarse - 1.0).abs() < 0.15,
                    "{fine} m and {coarse} m after {second} s from {start}, seen: {seen}"
                );
            }
        }
    }
}

#[test]
fn long_links_take_the_time_that_they_should() {
    for target_speed in [2.0, 4.0, 8.0] {
        let mut game = Game::with(
            &chain(12, 10.0),
            &WorldDef {
                target_speed,
                ..WorldDef::default()
            },
            &[],
        );
        game.sight(Vec3::ZERO, Vec3::ZERO);
        // A runner is nearest to a node from 5 m before it. The biggest rush into it should come
        // then.
        let mut rushes = [(0.0, 0.0); 5];
        let mut before = game.belief();
        while game.time < 50.0 / target_speed {
            game.frame();
            let after = game.belief();
            for (node, rush) in rushes.iter_mut().enumerate() {
                if after[node] - before[node] > rush.0 {
                    *rush = (after[node] - before[node], game.time);
                }
            }
            let out_of_reach = ((1.3 * target_speed * game.time + 5.0) / 10.0) as usize + 1;
            // Roaming is diffusion, which has a thin tail ahead of any front.
            assert!(
                after[out_of_reach..].iter().sum::<f32>() < 0.05,
                "too far by {} s: {after:?}",
                game.time
            );
            before = after;
        }
        for (node, (_, time)) in rushes.into_iter().enumerate().skip(1) {
            let expected = (10.0 * node as f32 - 5.0) / target_speed;
            assert!(
                (time - expected).abs() < 0.05,
                "node {node} after {time} s, not {expected} s"
            );
        }
    }
}

#[test]
fn flight_keeps_up_with_a_runner_and_the_equal_split_does_not() {
    let beyond_30_m = |motion| {
        let mut game = Game::with(
            &chain(150, 1.0),
            &WorldDef {
                motion,
                ..WorldDef::default()
            },
            &[],
        );
        game.sight(Vec3::ZERO, Vec3::ZERO);
        game.play(10.0);
        game.belief()[35..].iter().sum::<f32>()
    };
    assert!(beyond_30_m(Motion::Flight) > 0.05);
    assert!(beyond_30_m(Motion::EqualSplit) < 0.002);
}

#[test]
fn everywhere_in_reach_stays_possible() {
    let sketch = Sketch::new(BUILDING);
    let mut game = Game::new(&sketch.level, &[]);
    game.sight(point(15.5, 6.5), Vec3::X * 4.0);
    let start = sketch.level.nearest_node(point(15.5, 6.5)).unwrap();
    let mut pathfinder = Pathfinder::new(&sketch.level);
    for _ in 0..8 {
        game.play(0.5);
        for (node, belief) in game.belief().into_iter().enumerate() {
            let length = pathfinder
                .find(&sketch.level, start, node as u32)
                .unwrap()
                .unwrap()
                .length;
            assert!(
                belief > 0.0 || length as f32 > 8.0 * game.time,
                "node {node} after {} s",
                game.time
            );
        }
    }
}

#[test]
fn left_alone_belief_settles_by_floor_area() {
    let areas = [4.0, 40.0, 10.0, 25.0];
    let nodes: Vec<Node> = areas
        .iter()
        .zip([0.0, 3.0, 9.0, 10.0])
        .map(|(&area, x)| Node {
            position: point(x, 0.0),
            area,
        })
        .collect();
    let links = [0, 1, 2].map(|node| Link::two_way(node, node + 1));
    let mut game = Game::new(
        &Arc::new(Level::from_graph(&nodes, &links, &[], &LevelDef::default()).unwrap()),
        &[],
    );
    game.sight(Vec3::ZERO, Vec3::ZERO);
    (0..400).for_each(|_| game.world.step(5.0).unwrap());
    for (belief, area) in game.belief().iter().zip(areas) {
        assert!(
            (belief * 79.0 / area - 1.0).abs() < 0.01,
            "{:?}",
            game.belief()
        );
    }
}

#[test]
fn a_one_way_link_is_not_run_backwards() {
    let nodes = [0.0, 2.0, 4.0].map(|x| Node::at(point(x, 0.0)));
    let level = Level::from_graph(
        &nodes,
        &[Link::one_way(0, 1), Link::two_way(1, 2)],
        &[],
        &LevelDef::default(),
    )
    .unwrap();
    let mut game = Game::new(&level.into(), &[]);
    game.sight(point(4.0, 0.0), Vec3::NEG_X);
    game.play(10.0);
    assert_eq!(game.belief()[0], 0.0);
}

#[test]
fn a_chase_fades_through_a_search_into_a_patrol() {
    let level = Sketch::new(MANOR).level;
    let mut game = Game::new(&level, &[point(30.5, 9.5)]);
    game.change_guards(|def| def.search_time = FOREVER);
    assert_eq!(game.order(0).activity, Activity::Idle);
    game.sight(point(36.5, 11.5), Vec3::Z * 4.0);
    game.frame();
    let mut stages = vec![(game.order(0).activity, 0.0)];
    let mut before = game.order(0);
    while game.time < 240.0 {
        game.frame();
        let order = game.order(0);
        assert!(
            (order.focus - before.focus).abs() < 0.25,
            "the focus moves by degrees"
        );
        if order.activity != before.activity {
            stages.push((order.activity, game.time));
        }
        before = order;
    }
    let activities: Vec<Activity> = stages.iter().map(|stage| stage.0).collect();
    assert_eq!(
        activities,
        [Activity::Chase, Activity::Search, Activity::Patrol],
        "{stages:?}"
    );
    assert!(stages[1].1 > 2.0 && stages[2].1 > 20.0, "{stages:?}");
    assert!(before.speed < 2.0, "and the pace drops to a walk");
}
