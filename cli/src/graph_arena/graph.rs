//! A connected graph whose links are each one step long, and the target's walk on it.

use std::collections::VecDeque;

use anyhow::{Result, bail};

pub struct Graph {
    neighbours: Vec<Vec<usize>>,
    /// In links, between every pair of nodes.
    distances: Vec<Vec<u32>>,
}

impl Graph {
    pub fn new(neighbours: Vec<Vec<usize>>) -> Result<Self> {
        let distances: Vec<Vec<u32>> = (0..neighbours.len())
            .map(|node| distances_from(&neighbours, node))
            .collect();
        if let Some(node) = distances[0].iter().position(|&links| links == u32::MAX) {
            bail!("no links lead from node 0 to node {node}, so a target there is never caught");
        }
        Ok(Self {
            neighbours,
            distances,
        })
    }

    pub fn node_count(&self) -> usize {
        self.neighbours.len()
    }

    /// Each link once, the lower node first.
    pub fn links(&self) -> impl Iterator<Item = (usize, usize)> {
        (self.neighbours.iter().enumerate())
            .flat_map(|(from, nodes)| nodes.iter().map(move |&to| (from, to)))
            .filter(|(from, to)| from < to)
    }

    /// Where someone at `node` can be after a step: at a neighbour, or still there.
    pub fn moves(&self, node: usize) -> impl Iterator<Item = usize> {
        self.neighbours[node].iter().copied().chain([node])
    }

    pub fn distance(&self, from: usize, to: usize) -> u32 {
        self.distances[from][to]
    }

    /// The next node on a shortest way, or `from` if it is there already.
    pub fn step_towards(&self, from: usize, to: usize) -> usize {
        self.moves(from)
            .min_by_key(|&next| self.distance(next, to))
            .unwrap_or(from)
    }

    /// The belief a step later: each node shares its own equally among its moves.
    pub fn spread(&self, belief: &[f64]) -> Vec<f64> {
        let mut later = vec![0.0; belief.len()];
        for (node, chance) in belief.iter().enumerate() {
            let share = chance / (self.neighbours[node].len() + 1) as f64;
            self.moves(node).for_each(|next| later[next] += share);
        }
        later
    }
}

fn distances_from(neighbours: &[Vec<usize>], source: usize) -> Vec<u32> {
    let mut distances = vec![u32::MAX; neighbours.len()];
    distances[source] = 0;
    let mut open = VecDeque::from([source]);
    while let Some(node) = open.pop_front() {
        for &next in &neighbours[node] {
            if distances[next] == u32::MAX {
                distances[next] = distances[node] + 1;
                open.push_back(next);
            }
        }
    }
    distances
}
