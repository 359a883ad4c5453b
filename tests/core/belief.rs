//! The belief stays a distribution, and moves only where a target could.

use std::sync::Arc;

use hunch::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::common::*;

const ROOMS: &str = "
    aaaaaa#bbbbbb#cccc
    aaaaaa#bbbbbb#cccc
    aaAaaaDbbbBbb#cccc
    aaaaaa#bbbbbb#cccc
    aaaaaa#bbbbbb#cccc";

fn game(level: &Arc<Level>, motion: Motion) -> Game {
    Game::with(
        level,
        &WorldDef {
            motion,
            ..WorldDef::default()
        },
        &[],
    )
}

#[track_caller]
fn assert_is_distribution(belief: &[f32]) {
    assert!(
        belief
            .iter()
            .all(|&value| value == 0.0 || value.is_normal() && value > 0.0),
        "{belief:?}"
    );
    let sum: f64 = belief.iter().copied().map(f64::from).sum();
    assert!((sum - 1.0).abs() < 1e-5, "sums to {sum}");
}

#[test]
fn the_worked_example_gives_25_in_28() {
    let [r, d, h1, h0, h2] = [0, 1, 2, 3, 4];
    let nodes = [(0.0, 0.0), (0.0, 1.0), (0.0, 2.0), (-1.0, 2.0), (1.0, 2.0)]
        .map(|(x, z)| Node::at(point(x, z)));
    let links = [(r, d), (d, h1), (h1, h0), (h1, h2)].map(|(from, to)| Link::two_way(from, to));
    let level = Arc::new(Level::from_graph(&nodes, &links, &[], &LevelDef::default()).unwrap());
    let assert_near = |belief: Vec<f32>, expected: [f32; 5], over: f32| {
        assert!(
            belief
                .iter()
                .zip(expected)
                .all(|(got, wanted)| (got - wanted / over).abs() < 1e-6),
            "{belief:?}"
        );
    };
    // However three hops' time is cut up.
    for (hops_per_second, steps) in [
        (16.0, 1),
        (16.0, 3),
        (1.0, 1),
        (1.0, 180),
        (7.0, 3),
        (100.0, 3),
    ] {
        let def = WorldDef {
            motion: Motion::EqualSplit,
            hops_per_second,
            ..WorldDef::default()
        };
        let mut game = Game::with(&level, &def, &[]);
        game.sight(Vec3::ZERO, Vec3::ZERO);
        (0..steps).for_each(|_| {
            game.world
                .step(3.0 / hops_per_second / steps as f32)
                .unwrap()
        });
        assert_near(game.belief(), [25.0, 28.0, 13.0, 3.0, 3.0], 72.0);
        game.world
            .report_empty(game.squad, &[d, h1, h2], 1.0)
            .unwrap();
        assert_near(game.belief(), [25.0, 0.0, 0.0, 3.0, 0.0], 28.0);
    }
}

#[test]
fn a_doubtful_look_scales_by_the_chance_of_a_miss_once_per_node() {
    for motion in [Motion::Flight, Motion::EqualSplit] {
        let sketch = Sketch::new(ROOMS);
        let mut game = game(&sketch.level, motion);
        game.sight(sketch.place('D'), Vec3::ZERO);
        game.world.step(1.0).unwrap();
        let (room, before) = (sketch.nodes("aA"), game.belief());
        game.world
            .report_empty(game.squad, &room.repeat(2), 0.75)
            .unwrap();
        let (prior, after) = (total(&before, &room), total(&game.belief(), &room));
        assert!((after - 0.25 * prior / (1.0 - 0.75 * prior)).abs() < 1e-5);
    }
}

#[test]
fn a_noise_moves_the_trusted_share_and_stays_on_its_side_of_a_wall() {
    let sketch = Sketch::new(ROOMS);
    let mut game = Game::new(&sketch.level, &[]);
    game.report_heard(sketch.place('A'), 1.0, 1.0);
    game.report_heard(point(14.5, 2.5), 3.0, 0.3);
    assert!((total(&game.belief(), &sketch.nodes("c")) - 0.3).abs() < 1e-5);
    assert!(total(&game.belief(), &sketch.nodes("bB")) < 1e-3);
}

#[test]
fn a_vaguer_noise_is_spread_more_thinly() {
    let sketch = Sketch::new(ROOMS);
    let peak = |radius| {
        let mut game = Game::new(&sketch.level, &[]);
        game.report_heard(sketch.place('A'), radius, 0.5);
        assert_is_distribution(&game.belief());
        total(&game.belief(), &sketch.nodes("A"))
    };
    assert_eq!(peak(0.0), 1.0);
    assert!(peak(1.0) > 3.0 * peak(3.0));
}

#[test]
fn a_target_that_vanishes_from_a_spot_in_view_is_just_round_the_corner() {
    for motion in [Motion::Flight, Motion::EqualSplit] {
        let sketch = Sketch::new(ROOMS);
        let mut game = game(&sketch.level, motion);
        game.sight(sketch.place('D'), Vec3::ZERO);
        game.world.step(FRAME).unwrap();
        game.world
            .report_empty(game.squad, &sketch.nodes("aAD"), 1.0)
            .unwrap();
        assert!(game.belief()[sketch.level.nearest_node(point(7.5, 2.5)).unwrap() as usize] > 0.99);
    }
}

#[test]
fn each_target_has_its_own_belief() {
    let sketch = Sketch::new(ROOMS);
    let mut game = Game::new(&sketch.level, &[]);
    let other = game.world.add_target(&TargetDef::default()).unwrap();
    game.sight(sketch.place('A'), Vec3::ZERO);
    game.world.step(1.0).unwrap();
    let before = game.belief();
    game.world
        .report_sighting(game.squad, other, sketch.place('c'), Vec3::ZERO)
        .unwrap();
    assert_eq!(game.world.belief(game.squad, game.target).unwrap(), before);
    assert!((total(&game.belief(), &sketch.nodes("c")) - 0.5).abs() < 1e-6);
}

#[derive(Clone, Debug)]
enum Act {
    Step(f32),
    Sight(u32, f32),
    Empty { seed: u64, share: f32, chance: f32 },
    Noise { node: u32, radius: f32, trust: f32 },
}

fn acts() -> impl Strategy<Value = Vec<Act>> {
    let edgy = || {
        prop_oneof![
            Just(1.0_f32),
            Just(0.0),
            Just(1.0 - f32::EPSILON),
            Just(1e-30),
            Just(1e-44),
            0.0..1.0_f32
        ]
    };
    let act = prop_oneof![
        4 => prop_oneof![Just(FRAME), 0.0..0.3_f32, 0.0..8.0_f32].prop_map(Act::Step),
        1 => (any::<u32>(), -9.0..9.0_f32).prop_map(|(node, speed)| Act::Sight(node, speed)),
        4 => (any::<u64>(), edgy(), edgy()).prop_map(|(seed, share, chance)| Act::Empty { seed, share, chance }),
        1 => (any::<u32>(), edgy(), edgy()).prop_map(|(node, radius, trust)| Act::Noise { node, radius: 20.0 * radius, trust }),
    ];
    prop::collection::vec(act, 1..60)
}

fn motions() -> impl Strategy<Value = Motion> {
    prop_oneof![Just(Motion::Flight), Just(Motion::EqualSplit)]
}

/// Sightings and noises fall on `stage`, and looks anywhere.
fn perform(game: &mut Game, act: &Act, stage: &[u32]) {
    let level = game.world.level().clone();
    let place = |node: u32| level.positions()[stage[node as usize % stage.len()] as usize];
    match *act {
        Act::Step(seconds) => game.world.step(seconds).unwrap(),
        Act::Sight(node, speed) => game.sight(place(node), Vec3::X * speed),
        Act::Noise {
            node,
            radius,
            trust,
        } => game.report_heard(place(node), radius, trust),
        Act::Empty {
            seed,
            share,
            chance,
        } => {
            let mut random = fastrand::Rng::with_seed(seed);
            let nodes: Vec<u32> = (0..level.node_count() as u32)
                .filter(|_| random.f32() < share)
                .collect();
            game.world.report_empty(game.squad, &nodes, chance).unwrap();
        }
    }
}

/// Links from a centimetre to tens of metres long, some of them one-way, between nodes of very
/// unequal areas.
fn random_graph(random: &mut fastrand::Rng) -> Arc<Level> {
    let count = random.u32(2..60);
    let mut size = || 10_f32.powf(4.0 * random.f32() - 2.5);
    let nodes: Vec<Node> = (0..count)
        .map(|_| Node {
            position: point(size(), size()),
            area: size() * size(),
        })
        .collect();
    let mut link = |_| {
        let from = random.u32(..count);
        Link {
            one_way: random.u32(..3) / 2,
            ..Link::two_way(from, (from + random.u32(1..count)) % count)
        }
    };
    let links: Vec<Link> = (0..2 * count).map(&mut link).collect();
    Arc::new(Level::from_graph(&nodes, &links, &[], &LevelDef::default()).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_belief_is_always_a_distribution(seed: u64, is_grid: bool, motion in motions(), acts in acts()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let level = if is_grid { random_sketch(&mut random, 14, 9, 0.25).level } else { random_graph(&mut random) };
        let everywhere: Vec<u32> = (0..level.node_count() as u32).collect();
        let mut game = Game::with(&level, &WorldDef { motion, ..WorldDef::default() }, &level.positions()[..1]);
        for act in &acts {
            perform(&mut game, act, &everywhere);
            assert_is_distribution(&game.belief());
            let order = game.order(0);
            prop_assert!(order.look_at.is_finite() && order.next.is_finite() && (0.0..=1.0).contains(&order.focus));
        }
    }

    #[test]
    fn the_belief_never_crosses_a_wall(seed: u64, motion in motions(), acts in acts()) {
        let level = random_sketch(&mut fastrand::Rng::with_seed(seed), 14, 9, 0.35).level;
        let mut pathfinder = Pathfinder::new(&level);
        let start = level.node_count() as u32 / 2;
        let (inside, outside): (Vec<u32>, Vec<u32>) =
            (0..level.node_count() as u32).partition(|&node| pathfinder.find(&level, start, node).unwrap().is_some());
        let mut game = game(&level, motion);
        game.sight(level.positions()[start as usize], Vec3::ZERO);
        for act in &acts {
            perform(&mut game, act, &inside);
            prop_assert_eq!(total(&game.belief(), &outside), 0.0);
        }
    }

    #[test]
    fn the_belief_never_crosses_a_watched_doorway(
        motion in motions(),
        start in 0..30_usize,
        steps in prop::collection::vec((prop_oneof![Just(FRAME), 0.0..0.3_f32, 0.0..5.0_f32], 0..8_u32), 1..60),
    ) {
        let sketch = Sketch::new(ROOMS);
        let (door, beyond) = (sketch.nodes("D"), sketch.nodes("bBc"));
        let mut game = game(&sketch.level, motion);
        game.sight(sketch.level.positions()[sketch.nodes("aA")[start] as usize], Vec3::X * 4.0);
        for (seconds, frames_between_looks) in steps {
            game.world.report_empty(game.squad, &door, 1.0).unwrap();
            (0..frames_between_looks).for_each(|_| game.world.step(FRAME).unwrap());
            game.world.step(seconds).unwrap();
            prop_assert_eq!(total(&game.belief(), &beyond), 0.0);
        }
        game.world.report_empty(game.squad, &[], 1.0).unwrap();
        game.world.step(5.0).unwrap();
        prop_assert!(total(&game.belief(), &beyond) > 0.01, "it crosses once the guard looks away");
    }

    #[test]
    fn the_belief_recovers_when_everything_is_ruled_out(motion in motions(), acts in acts()) {
        let sketch = Sketch::new(ROOMS);
        let mut game = game(&sketch.level, motion);
        game.sight(sketch.place('A'), Vec3::ZERO);
        acts.iter().for_each(|act| perform(&mut game, act, &sketch.nodes("aA")));
        game.world.step(FRAME).unwrap();
        game.world.report_empty(game.squad, &sketch.nodes("aADbc"), 1.0).unwrap();
        assert_is_distribution(&game.belief());
        prop_assert!(total(&game.belief(), &sketch.nodes("B")) > 0.9999, "it goes to the one place out of view");
        game.world.report_empty(game.squad, &sketch.nodes("B"), 1.0).unwrap();
        assert_is_distribution(&game.belief());
    }
}
