//! The open and settled nodes of a shortest-path search (Dijkstra 1959; Hart, Nilsson and Raphael
//! 1968).
//!
//! The caller drives the search, so it can pause after any node and resume in a later tick.
//! Starting a new search takes constant time however large the graph, and ties break the same way
//! on every CPU.

use crate::graph::BucketQueue;

/// The parent of a node where a search began.
pub(crate) const NO_NODE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Visit {
    /// In double precision, because rounding would otherwise hide the differences between paths a
    /// few kilometres long.
    cost: f64,
    parent: u32,
    /// `ExactSearch::open` while the node is open, one more once settled, and less if it is from an
    /// earlier search.
    stamp: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct ExactSearch {
    visits: Vec<Visit>,
    queue: BucketQueue,
    open: u32,
}

impl ExactSearch {
    /// `length` is that of a usual link.
    pub fn new(node_count: usize, length: f32) -> Self {
        Self {
            visits: vec![
                Visit {
                    cost: 0.0,
                    parent: NO_NODE,
                    stamp: 0
                };
                node_count
            ],
            queue: BucketQueue::new(node_count / 4 + 1024, length),
            open: 2,
        }
    }

    pub fn clear(&mut self) {
        self.queue.clear();
        if self.open >= u32::MAX - 3 {
            self.visits.iter_mut().for_each(|visit| visit.stamp = 0);
            self.open = 0;
        }
        self.open += 2;
    }

    /// Offers a path to `node`, where `left` estimates the remaining cost to the goal. Returns true
    /// if it is the best path so far.
    #[inline]
    pub fn offer_with(
        &mut self,
        node: u32,
        parent: u32,
        cost: f64,
        left: impl FnOnce() -> f64,
    ) -> bool {
        let visit = &mut self.visits[node as usize];
        if visit.stamp > self.open || (visit.stamp == self.open && visit.cost <= cost) {
            return false;
        }
        *visit = Visit {
            cost,
            parent,
            stamp: self.open,
        };
        self.queue.push(node, (cost + left()) as f32);
        true
    }

    /// Offers a path to `node`. Returns true if it is the best so far.
    #[inline]
    pub fn offer(&mut self, node: u32, parent: u32, cost: f64) -> bool {
        self.offer_with(node, parent, cost, || 0.0)
    }

    /// Settles the most promising open node, and gives its cost.
    #[inline]
    pub fn settle(&mut self) -> Option<(u32, f64)> {
        let is_open = |node: u32| self.visits[node as usize].stamp == self.open;
        let node = self.queue.pop(is_open)?;
        let visit = &mut self.visits[node as usize];
        visit.stamp += 1;
        Some((node, visit.cost))
    }

    /// Turns the search towards another goal. `nodes` must hold every open node, and is left with
    /// only those. `left` estimates the remaining cost from each.
    pub fn redirect(&mut self, nodes: &mut Vec<u32>, left: impl Fn(u32) -> f64) {
        self.queue.clear();
        nodes.retain(|&node| self.visits[node as usize].stamp == self.open);
        for &node in &*nodes {
            let cost = self.visits[node as usize].cost;
            self.queue.push(node, (cost + left(node)) as f32);
        }
    }

    pub fn is_settled(&self, node: u32) -> bool {
        self.visits[node as usize].stamp > self.open
    }

    /// The best cost so far, or infinity if no path to `node` has been offered.
    #[inline]
    pub fn cost(&self, node: u32) -> f64 {
        let visit = self.visits[node as usize];
        if visit.stamp >= self.open {
            visit.cost
        } else {
            f64::INFINITY
        }
    }

    /// The node before `node` on its best path. A path to `node` must have been offered.
    #[inline]
    pub fn parent(&self, node: u32) -> Option<u32> {
        Some(self.visits[node as usize].parent).filter(|&parent| parent != NO_NODE)
    }

    /// `node`, its parent, and so on back to where the search began.
    pub fn trail(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }
}
