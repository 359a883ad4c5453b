//! A coarse graph of places to look from, so that the cost of planning depends on the level's area
//! and not on its number of nodes.
//!
//! Every node belongs to the *sector* of a *viewpoint* that sees it and is a short walk away in both
//! directions. So a guard who visits every viewpoint has seen the whole level. This is the graph of
//! the bare level. `environment::Viewpoints` divides its sectors where doors and blockers stand.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::{Edge, Level};
use crate::base::node_set::NodeMask;
use crate::base::pace::Pace;
use crate::base::rows::Rows;
use crate::base::sorting::pack;
use crate::graph::NO_NODE;

/// The farthest walk from a viewpoint to a node of its sector, in metres.
pub(crate) const SECTOR_RADIUS: f32 = 3.7;

/// On open ground a sector is this many times as wide, so that it takes in the next sparse nodes.
const OPEN_WIDENING: f32 = 1.13;

/// A link from one viewpoint to a neighbouring one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Passage {
    pub to: u32,
    pub length: f32,
    /// If the passage crosses a teleporter, or an edge that not everyone may always take, that edge's
    /// index among all the edges, plus 1.
    special_edge: Option<NonZeroU32>,
}

impl Passage {
    /// The edge that it crosses, if that has a door or a blocker on it, is not for everyone, or teleports.
    #[inline]
    pub fn special_edge(&self, edges: &Rows<Edge>) -> Option<Edge> {
        self.special_index().map(|index| edges.items()[index])
    }

    /// That edge's index among all the edges.
    #[inline]
    pub fn special_index(&self) -> Option<usize> {
        self.special_edge.map(|place| place.get() as usize - 1)
    }
}

/// Which viewpoint each node belongs to, and how many metres it is from that viewpoint.
#[derive(Clone, Default)]
pub(crate) struct Homes {
    pub sectors: Vec<u32>,
    pub walks: Vec<f32>,
}

#[derive(Default)]
pub(crate) struct Sectors {
    /// The node of each viewpoint. The bare level's viewpoints come first. Every other node follows,
    /// so that a node always has the same number if a world makes it a viewpoint.
    pub nodes: Vec<u32>,
    /// The inverse of `nodes`.
    pub numbers: Vec<u32>,
    pub homes: Homes,
    pub members: Rows<NodeMask>,
    pub links: Rows<Passage>,
    /// For each sector, the nodes outside it that may have a one-way edge into it.
    pub inlets: Rows<u32>,
    /// Whether a guard could go somewhere and not come back.
    pub has_one_way_links: bool,
}

impl Level {
    /// The coarse graph, which all the level's worlds share.
    pub(crate) fn sectors(&self) -> &Arc<Sectors> {
        &self.sectors
    }
}

impl Sectors {
    pub(super) async fn new(pace: &Pace, level: &Level) -> Self {
        // The nodes that see most come first, which favours junctions, doorways and the middles of
        // rooms.
        let node_count = level.node_count();
        let key = |node: usize| pack([!level.exposure(node as u32).to_bits(), node as u32]);
        let mut candidates = pace.map(node_count, 8, key).await;
        pace.sort(&mut candidates).await;
        let (mut nodes, homes) = choose_viewpoints(pace, level, &candidates).await;
        let count = nodes.len();

        let home = |node: usize| (homes.sectors[node], node as u32);
        let sectors = pace.group(count, node_count, &home).await;
        let (mut members, mut links) = (Rows::default(), Rows::default());
        let (mut masks, mut passages, mut inlets) = (Vec::new(), Vec::new(), Vec::new());
        let mut has_one_way_links = false;
        for sector in 0..count as u32 {
            let mut edge_count = 0;
            for &node in &sectors[sector] {
                push_node(&mut masks, node);
                edge_count += level.edges()[node].len();
            }
            homes.find_passages(level, level.edges(), &masks, &mut passages);
            members.push(masks.drain(..));
            links.push(passages.iter().copied());
            pace.spend(100 + 15 * edge_count).await;
        }
        members.shrink_to_fit();
        links.shrink_to_fit();

        let mut numbers = pace.map(node_count, 3, |_| NO_NODE).await;
        for (number, &node) in (0..).zip(&nodes) {
            numbers[node as usize] = number;
        }
        nodes.reserve_exact(node_count - count);
        pace.each(node_count, 20, |index| {
            let edges = level.edges()[index as u32].iter();
            for edge in edges.filter(|edge| !edge.ordinary()) {
                inlets.push((homes.sectors[edge.to() as usize], index as u32));
                has_one_way_links |= edge.guards();
            }
            let candidate = candidates[index] as u32;
            if numbers[candidate as usize] == NO_NODE {
                numbers[candidate as usize] = nodes.len() as u32;
                nodes.push(candidate);
            }
        })
        .await;
        Self {
            inlets: pace
                .group(count, inlets.len(), &|index| inlets[index])
                .await,
            nodes,
            numbers,
            homes,
            members,
            links,
            has_one_way_links,
        }
    }

    /// How many viewpoints the bare level has.
    pub fn count(&self) -> usize {
        self.members.len()
    }
}

/// Makes each candidate a viewpoint, unless it is in the sector of an earlier one. A candidate's
/// node is in the low bits of its sort key.
async fn choose_viewpoints(pace: &Pace, level: &Level, candidates: &[u128]) -> (Vec<u32>, Homes) {
    let radius = SECTOR_RADIUS.min(level.sight_range().floor() / 2.0);
    let mut nodes = Vec::new();
    let mut sectors = pace.map(level.node_count(), 3, |_| NO_NODE).await;
    let mut walks = pace.map(level.node_count(), 3, |_| f32::INFINITY).await;
    let mut search = level.exact_search();
    let mut effort = 10 * level.node_count();
    for &key in candidates {
        pace.spend(std::mem::replace(&mut effort, 5)).await;
        let centre = key as u32;
        if sectors[centre as usize] != NO_NODE {
            continue;
        }
        let radius = radius
            * if level.is_sparse(centre) {
                OPEN_WIDENING
            } else {
                1.0
            };
        search.clear();
        search.offer(centre, NO_NODE, 0.0);
        while let Some((node, walk)) = search.settle() {
            effort += 40 + 10 * level.edges()[node].len();
            if (walk as f32) < walks[node as usize] {
                (sectors[node as usize], walks[node as usize]) = (nodes.len() as u32, walk as f32);
            }
            for edge in level.edges()[node].iter().filter(|edge| edge.ordinary()) {
                let cost = walk + f64::from(edge.length);
                if walk as f32 + edge.length <= radius
                    && cost < search.cost(edge.to())
                    && level.sees(centre, edge.to())
                {
                    search.offer(edge.to(), node, cost);
                }
            }
        }
        nodes.push(centre);
    }
    (nodes, Homes { sectors, walks })
}

/// Adds a node to a list of masks whose nodes are all lower.
pub(crate) fn push_node(node_masks: &mut Vec<NodeMask>, node: u32) {
    let own = NodeMask::of(node);
    let earlier = node_masks.pop_if(|last| last.slice() == own.slice());
    node_masks.push(NodeMask(own.0 | earlier.map_or(0, |earlier| earlier.0)));
}

impl Homes {
    /// Sets `passages` to the shortest ways out of a sector: one to each neighbouring sector, and one
    /// more for each special edge. `edges` are the level's, or a world's copy of them.
    pub fn find_passages(
        &self,
        level: &Level,
        edges: &Rows<Edge>,
        members: &[NodeMask],
        passages: &mut Vec<Passage>,
    ) {
        let Self { sectors, walks } = self;
        passages.clear();
        for node in members.iter().flat_map(|node_mask| node_mask.nodes()) {
            let pairs = level.edges()[node].iter().zip(&edges[node]);
            for ((edge, now), place) in pairs.zip(edges.starts()[node as usize] + 1..) {
                let to = sectors[edge.to() as usize];
                if to == sectors[node as usize] {
                    continue;
                }
                let length = walks[node as usize] + edge.length + walks[edge.to() as usize];
                let special_edge = NonZeroU32::new(place).filter(|_| {
                    now.gated() || edge.teleports() || !(edge.guards() && edge.targets())
                });
                // Only the latest few passages are checked for a repeat. Checking them all would take
                // quadratic time in a sector with very many links.
                let mut latest = passages.iter_mut().rev().take(32);
                match latest.find(|old| (old.to, old.special_edge) == (to, special_edge)) {
                    Some(old) => old.length = old.length.min(length),
                    None => passages.push(Passage {
                        to,
                        length,
                        special_edge,
                    }),
                }
            }
        }
    }
}
