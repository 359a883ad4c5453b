//! The connected parts of a level.

use super::groups::Groups;
use super::pace::Pace;
use super::{Edge, Level, Node};
use crate::base::rows::Rows;

/// An *islet* is an island with under this share of the floor area of the largest.
const ISLET_SHARE: f32 = 0.1;

pub(super) struct Islands {
    /// Each node's island, as in [`Level::islands`].
    pub of_nodes: Vec<u32>,
    /// The islands that are not islets, in rising order.
    large: Vec<u32>,
    pub count: u32,
    pub largest_area: f32,
}

impl Islands {
    pub async fn new(pace: &Pace, nodes: &[Node], edges: &Rows<Edge>) -> Self {
        let mut groups = Groups::new(edges.len());
        pace.each(edges.len(), 60, |node| {
            let ways = edges[node as u32].iter().filter(|edge| edge.targets());
            ways.for_each(|edge| groups.join(node as u32, edge.to()));
        })
        .await;
        let of_nodes = (pace.map(edges.len(), 8, |node| groups.first(node as u32))).await;

        let (mut areas, mut largest) = (vec![0.0; nodes.len()], 0.0_f64);
        pace.each(nodes.len(), 4, |node| {
            let area = &mut areas[of_nodes[node] as usize];
            *area += f64::from(nodes[node].area);
            largest = largest.max(*area);
        })
        .await;
        let (mut large, mut count) = (Vec::new(), 0);
        pace.each(nodes.len(), 2, |node| {
            count += u32::from(of_nodes[node] == node as u32);
            large.extend((areas[node] >= f64::from(ISLET_SHARE) * largest).then_some(node as u32));
        })
        .await;
        Self {
            of_nodes,
            large,
            count,
            largest_area: largest as f32,
        }
    }
}

impl Level {
    /// Each node's island: the group of nodes that are joined by links a target can take, in either
    /// direction. An island is named by its lowest node.
    pub fn islands(&self) -> &[u32] {
        &self.islands.of_nodes
    }

    pub(crate) fn is_on_islet(&self, node: u32) -> bool {
        let island = self.islands.of_nodes[node as usize];
        self.islands.large.binary_search(&island).is_err()
    }
}
