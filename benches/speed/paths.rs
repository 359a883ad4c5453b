//! A* beside the `pathfinding` crate's, on published scenarios.

use std::hint::black_box;
use std::time::Instant;

use hunch::{Level, Pathfinder};

use crate::common::{Scenario, Sketch, data, scenarios};
use crate::levels::Map;
use crate::report::Report;

/// The `pathfinding` crate needs integer costs. These are exact enough for six digits of a length.
const STRAIGHT: u64 = 1 << 30;
const DIAGONAL: u64 = 1_518_500_250;

/// At most this many of a file's scenarios are run, evenly spaced.
const MOST: usize = 300;

pub fn run(report: &mut Report, usual: &Map, large: &Map) {
    report.heading("A*, as a multiple of the pathfinding crate's speed");
    let small = ["ht_store", "den312d", "lt_foundry_n"]
        .into_iter()
        .filter_map(|name| {
            Some((
                name,
                Sketch::new(&data(&format!("grids/{name}.map"))?).level,
            ))
        });
    let mut least = f64::MAX;
    for (name, level) in small.chain([usual, large].map(|map| (map.name, map.level.clone()))) {
        let ratio = race(&level, &trips(name, &level));
        report.figure(&format!("astar_vs_pathfinding_{name}"), ratio);
        least = least.min(ratio);
    }
    report.figure("astar_vs_pathfinding", least);
}

/// The project's own levels have no scenarios, so they get random ones.
fn trips(name: &str, level: &Level) -> Vec<Scenario> {
    if let Some(file) = data(&format!("grids/{name}.map.scen")) {
        let all = scenarios(level, &file);
        return all
            .iter()
            .step_by(all.len().div_ceil(MOST))
            .copied()
            .collect();
    }
    let (mut random, mut pathfinder) = (fastrand::Rng::with_seed(1), Pathfinder::new(level));
    let trip = || {
        let [from, to] = [(); 2].map(|()| random.u32(..level.node_count() as u32));
        let length = pathfinder.find(level, from, to).unwrap()?.length;
        Some(Scenario { from, to, length })
    };
    std::iter::repeat_with(trip).flatten().take(MOST).collect()
}

/// Times both on `trips`. The crate gets the same heuristic, and ready-made lists of neighbours.
fn race(level: &Level, trips: &[Scenario]) -> f64 {
    let cost = |(to, length): (u32, f32)| (to, if length < 1.2 { STRAIGHT } else { DIAGONAL });
    let links: Vec<Vec<(u32, u64)>> = (0..level.node_count() as u32)
        .map(|node| level.neighbours(node).unwrap().map(cost).collect())
        .collect();
    let cells: Vec<[u32; 2]> = (level.positions().iter())
        .map(|place| [place.x as u32, place.z as u32])
        .collect();
    let theirs = |trip: &Scenario| {
        let goal = cells[trip.to as usize];
        let left = |&node: &u32| {
            let [x, y] =
                [0, 1].map(|axis| u64::from(cells[node as usize][axis].abs_diff(goal[axis])));
            STRAIGHT * x.max(y) + (DIAGONAL - STRAIGHT) * x.min(y)
        };
        let next = |&node: &u32| links[node as usize].iter().copied();
        let found = pathfinding::prelude::astar(&trip.from, next, left, |&node| node == trip.to);
        black_box(found).unwrap().1 as f64 / STRAIGHT as f64
    };
    let mut pathfinder = Pathfinder::new(level);
    let mut ours = |trip: &Scenario| {
        let found = pathfinder.find(level, trip.from, trip.to).unwrap();
        black_box(found).unwrap().length
    };
    let time = |find: &mut dyn FnMut(&Scenario) -> f64, trip: &Scenario| {
        let began = Instant::now();
        let length = find(trip);
        let took = began.elapsed().as_secs_f64();
        assert!(trip.has_length(length), "{trip:?}: found {length}");
        took
    };
    let mut least = vec![[f64::MAX; 2]; trips.len()];
    for _ in 0..3 {
        for (least, trip) in least.iter_mut().zip(trips) {
            least[0] = least[0].min(time(&mut ours, trip));
        }
        for (least, trip) in least.iter_mut().zip(trips) {
            least[1] = least[1].min(time(&mut { theirs }, trip));
        }
    }
    let total = |who: usize| least.iter().map(|least| least[who]).sum::<f64>();
    total(1) / total(0)
}
