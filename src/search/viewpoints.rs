//! A coarse graph of places to look from, so that planning costs follow the area and not the node
//! count.
//!
//! Every node belongs to the sector of a viewpoint that sees it and is a short walk away, both
//! ways. So a guard who visits every viewpoint has seen the whole level, and can get from one
//! sector to another exactly when the coarse graph says so.

use crate::frontier::{Frontier, NO_NODE};
use crate::level::{Cone, Level};
use crate::octet::Octet;
use crate::rows::Rows;

/// The farthest walk from a viewpoint to a node of its sector, in metres.
const SECTOR_RADIUS: f32 = 2.5;

/// The share of its range that a guard counts on, since it cuts corners and passes wide of
/// viewpoints.
const MARGIN: f32 = 0.9;

pub(crate) struct Viewpoints {
    /// The sight range that they were chosen for.
    pub range: f32,
    pub nodes: Vec<u32>,
    /// Each node's viewpoint.
    pub sectors: Vec<u32>,
    pub members: Rows<u32>,
    /// The viewpoints next to each, with their walking distances.
    pub links: Rows<(u32, f32)>,
    pub sight: Rows<Octet>,
}

impl Viewpoints {
    /// The range to plan with for a guard who sees `sight_range`. Rounding lets similar guards
    /// share viewpoints.
    pub fn range_for(level: &Level, sight_range: f32) -> f32 {
        sight_range.min(level.sight_range()).floor()
    }

    pub fn new(level: &Level, simd: fearless_simd::Level, range: f32) -> Self {
        // The nodes that see most come first, which favours junctions, doorways and the middles of
        // rooms.
        let mut candidates: Vec<u32> = level.nodes().collect();
        candidates.sort_by(|&a, &b| level.exposure(b).total_cmp(&level.exposure(a)));

        let radius = SECTOR_RADIUS.min(range / 2.0);
        let mut nodes = Vec::new();
        let mut sectors = vec![NO_NODE; level.node_count()];
        let mut walks = vec![f32::INFINITY; level.node_count()];
        let mut frontier = Frontier::new(level.node_count());
        for centre in candidates {
            if sectors[centre as usize] != NO_NODE {
                continue;
            }
            frontier.clear();
            frontier.offer(centre, NO_NODE, 0.0);
            while let Some((node, walk)) = frontier.settle() {
                if (walk as f32) < walks[node as usize] {
                    (sectors[node as usize], walks[node as usize]) =
                        (nodes.len() as u32, walk as f32);
                }
                for edge in level.guard_edges(node).filter(|edge| edge.ordinary) {
                    if walk as f32 + edge.length <= radius && level.sees(centre, edge.to) {
                        frontier.offer(edge.to, node, walk + f64::from(edge.length));
                    }
                }
            }
            nodes.push(centre);
        }

        let mut links = Vec::new();
        for node in level.nodes() {
            for edge in level.guard_edges(node) {
                let (from, to) = (sectors[node as usize], sectors[edge.to as usize]);
                if from != to {
                    links.push((
                        from,
                        (
                            to,
                            walks[node as usize] + edge.length + walks[edge.to as usize],
                        ),
                    ));
                }
            }
        }
        links.sort_by(|(a, (a_to, a_walk)), (b, (b_to, b_walk))| {
            (a, a_to).cmp(&(b, b_to)).then(a_walk.total_cmp(b_walk))
        });
        links.dedup_by_key(|(from, (to, _))| (*from, *to));

        let (mut sight, mut octets) = (Rows::default(), Vec::new());
        for &node in &nodes {
            level.view(
                simd,
                node,
                &Cone::all_round(level.position(node), range * MARGIN),
                |octet| octets.push(octet),
            );
            sight.push(octets.drain(..));
        }
        Self {
            range,
            members: Rows::group(nodes.len(), sectors.iter().copied().zip(0..).collect()),
            links: Rows::group(nodes.len(), links),
            nodes,
            sectors,
            sight,
        }
    }

    pub fn sector(&self, node: u32) -> u32 {
        self.sectors[node as usize]
    }
}
