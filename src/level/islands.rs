//! The connected parts of a level.

use super::groups::Groups;
use super::{Edge, Level, Node};
use crate::base::pace::Pace;
use crate::base::rows::Rows;

/// An *islet* is a part of the level that no link joins to the rest, and that has under this share
/// of the floor area of the largest part.
const ISLET_SHARE: f32 = 0.1;

pub(super) struct Islands {
    /// Each node's island, as in [`Level::islands`].
    pub of_nodes: Vec<u32>,
    is_on_islet: Vec<bool>,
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

        let (_, largest) = areas(pace, nodes, &of_nodes).await;
        let mut count = 0;
        pace.each(edges.len(), 20, |node| {
            count += u32::from(of_nodes[node] == node as u32);
            let ways = edges[node as u32].iter().filter(|edge| !edge.targets());
            ways.for_each(|edge| groups.join(node as u32, edge.to()));
        })
        .await;
        let parts = (pace.map(edges.len(), 8, |node| groups.first(node as u32))).await;
        let (areas, most) = areas(pace, nodes, &parts).await;
        let is_small = |node: usize| areas[parts[node] as usize] < f64::from(ISLET_SHARE) * most;
        Self {
            is_on_islet: pace.map(nodes.len(), 2, is_small).await,
            of_nodes,
            count,
            largest_area: largest as f32,
        }
    }
}

/// The floor area of each group, at the index of its first node, and the largest of those.
async fn areas(pace: &Pace, nodes: &[Node], groups: &[u32]) -> (Vec<f64>, f64) {
    let (mut areas, mut largest) = (vec![0.0; nodes.len()], 0.0_f64);
    pace.each(nodes.len(), 4, |node| {
        let area = &mut areas[groups[node] as usize];
        *area += f64::from(nodes[node].area);
        largest = largest.max(*area);
    })
    .await;
    (areas, largest)
}

impl Level {
    /// Each node's island: the group of nodes that are joined by links a target can take, in either
    /// direction. An island is named by its lowest node.
    pub fn islands(&self) -> &[u32] {
        &self.islands.of_nodes
    }

    pub(crate) fn is_on_islet(&self, node: u32) -> bool {
        self.islands.is_on_islet[node as usize]
    }
}
