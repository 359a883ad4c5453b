//! Places a graph on the floor, with its links about equally long and its nodes apart.
//!
//! Pairs of nodes are first pulled towards their distance along the links, which untangles the
//! graph (Zheng, Pawar and Goodman, "Graph Drawing by Stochastic Gradient Descent", 2018). Then
//! only the links and the crowded pairs are corrected. There is no trigonometry, so every machine
//! gives the same layout.

use fastrand::Rng;
use glam::Vec2;

use super::graph::Graph;

/// Metres.
pub const LINK_LENGTH: f32 = 3.0;
const CLEARANCE: f32 = 1.5;

/// A layout can jam with a node on the wrong side of a link, so the best of several is kept.
const TRIES: u64 = 8;
const UNTANGLING_ROUNDS: usize = 60;
const EVENING_ROUNDS: usize = 1000;

pub struct Layout {
    pub places: Vec<Vec2>,
    /// Metres.
    pub shortest_link: f32,
    pub longest_link: f32,
    pub closest_nodes: f32,
}

impl Layout {
    pub fn new(graph: &Graph, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        (0..TRIES)
            .map(|_| Self::attempt(graph, &mut random))
            .min_by(|a, b| a.unevenness().total_cmp(&b.unevenness()))
            .expect("there is at least one try")
    }

    fn unevenness(&self) -> f32 {
        self.longest_link / self.shortest_link * (CLEARANCE / self.closest_nodes).max(1.0)
    }

    fn attempt(graph: &Graph, random: &mut Rng) -> Self {
        let count = graph.node_count();
        let mut places: Vec<Vec2> = (0..count)
            .map(|_| Vec2::new(random.f32(), random.f32()) * LINK_LENGTH)
            .collect();
        let mut pairs: Vec<(usize, usize)> = (0..count)
            .flat_map(|to| (0..to).map(move |from| (from, to)))
            .collect();
        // `Rng::shuffle` differs between 32-bit and 64-bit machines.
        for index in 1..pairs.len() {
            pairs.swap(index, random.u32(..=index as u32) as usize);
        }

        let mut heat = (count * count) as f32;
        for _ in 0..UNTANGLING_ROUNDS {
            for &(from, to) in &pairs {
                let links = graph.distance(from, to) as f32;
                let share = (heat / (links * links)).min(1.0);
                draw(&mut places, (from, to), links * LINK_LENGTH, share);
            }
            heat *= 0.75;
        }
        for round in 0..EVENING_ROUNDS {
            // The corrections shrink with each round, which spreads the error evenly where the
            // lengths cannot all be met.
            let share = 1.0 - round as f32 / EVENING_ROUNDS as f32;
            for &(from, to) in &pairs {
                if graph.distance(from, to) == 1 {
                    draw(&mut places, (from, to), LINK_LENGTH, share);
                } else if places[from].distance(places[to]) < CLEARANCE {
                    draw(&mut places, (from, to), CLEARANCE, share);
                }
            }
        }

        let gap = |(from, to): (usize, usize)| places[from].distance(places[to]);
        Self {
            shortest_link: graph.links().map(gap).fold(f32::MAX, f32::min),
            longest_link: graph.links().map(gap).fold(0.0, f32::max),
            closest_nodes: pairs.into_iter().map(gap).fold(f32::MAX, f32::min),
            places,
        }
    }
}

/// Moves two nodes `share` of the way to being `length` apart.
fn draw(places: &mut [Vec2], (from, to): (usize, usize), length: f32, share: f32) {
    let offset = places[to] - places[from];
    let shift = (offset - offset.normalize_or(Vec2::X) * length) * (share / 2.0);
    places[from] += shift;
    places[to] -= shift;
}
