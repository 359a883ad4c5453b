//! Shortest paths for guards, by A* (Hart, Nilsson and Raphael 1968). A search can pause and resume
//! in a later tick.

use std::task::Poll;

use glam::Vec3;

use super::{Edge, Ground, Level};
use crate::base::error::{Result, check_node, invalid};
use crate::graph::{ExactSearch, NO_NODE};

/// A shortest path.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Every node on it, both ends included.
    pub nodes: Vec<u32>,
    /// Metres.
    pub length: f64,
}

/// Finds shortest paths over the links that guards may take. Keep one, and it reuses its memory.
#[derive(Clone, Debug)]
pub struct Pathfinder {
    search: ExactSearch,
    node_count: usize,
    goal: u32,
}

impl Pathfinder {
    /// A pathfinder for `level`.
    pub fn new(level: &Level) -> Self {
        Self {
            search: level.exact_search(),
            node_count: level.node_count(),
            goal: 0,
        }
    }

    /// The shortest path between two nodes, or `None` if a guard cannot get there.
    pub fn find(&mut self, level: &Level, from: u32, to: u32) -> Result<Option<Path>> {
        if level.node_count() != self.node_count {
            return Err(invalid(
                "level",
                "is not the one that this pathfinder was made for",
            ));
        }
        check_node("from", from, level.node_count())?;
        check_node("to", to, level.node_count())?;
        self.start(from, to);
        let found =
            self.advance(level, &mut { i32::MAX }, |_, edge| edge.guards()) == Poll::Ready(true);
        Ok(found.then(|| {
            let mut nodes: Vec<u32> = self.trail().collect();
            nodes.reverse();
            Path {
                nodes,
                length: self.search.cost(to),
            }
        }))
    }

    pub(crate) fn start(&mut self, from: u32, to: u32) {
        self.goal = to;
        self.search.clear();
        self.search.offer(from, NO_NODE, 0.0);
    }

    /// Searches at two units of `effort` for each node, and says whether there is a path. `allowed` is
    /// given each edge, after its index among all the edges.
    pub(crate) fn advance(
        &mut self,
        level: &Level,
        effort: &mut i32,
        allowed: impl Fn(usize, &Edge) -> bool,
    ) -> Poll<bool> {
        let goal = level.position(self.goal);
        let by_teleporter = level.least_by_teleporter(goal);
        while *effort > 0 {
            *effort -= 2;
            let Some((node, cost)) = self.search.settle() else {
                return Poll::Ready(false);
            };
            if node == self.goal {
                return Poll::Ready(true);
            }
            let edges = (level.edges.starts()[node as usize] as usize..).zip(&level.edges[node]);
            for (_, edge) in edges.filter(|&(index, edge)| allowed(index, edge)) {
                let cost = cost + f64::from(edge.length);
                self.search.offer_with(edge.to(), node, cost, || {
                    let on_foot = level.least_distance(edge.to(), goal);
                    (by_teleporter.as_ref())
                        .map_or(on_foot, |least| on_foot.min(least(edge.to()).into()))
                });
            }
        }
        Poll::Pending
    }

    /// The path just found, from its end back to its start.
    pub(crate) fn trail(&self) -> impl Iterator<Item = u32> {
        self.search.trail(self.goal)
    }
}

impl Level {
    /// The A* heuristic: a lower bound on the length of a path that takes no teleporter.
    #[inline]
    pub(crate) fn least_distance(&self, from: u32, to: Vec3) -> f64 {
        let offset = (to - self.position(from)).abs();
        match self.ground {
            // The octile distance uses the same rounded √2 as the links do, so a step straight towards
            // the goal leaves the priority unchanged, and the queue takes it first.
            Ground::Grid(_) => {
                let [x, z] = [offset.x, offset.z].map(f64::from);
                let shorter = if x < z { x } else { z };
                x + z + (f64::from(std::f32::consts::SQRT_2) - 2.0) * shorter
            }
            _ => offset.length().into(),
        }
    }
}
