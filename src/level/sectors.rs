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
use crate::base::rows::Rows;
use crate::base::sorting::sort_by;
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
#[derive(Clone)]
pub(crate) struct Homes {
    pub sectors: Vec<u32>,
    pub walks: Vec<f32>,
}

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
    /// The coarse graph. It is computed once, and all the level's worlds share it.
    pub(crate) fn sectors(&self) -> &Arc<Sectors> {
        self.sectors.get_or_init(|| Sectors::new(self).into())
    }
}

impl Sectors {
    fn new(level: &Level) -> Self {
        // The nodes that see most come first, which favours junctions, doorways and the middles of
        // rooms.
        let mut candidates: Vec<u32> = level.nodes().collect();
        sort_by(&mut candidates, |&node| [!level.exposure(node).to_bits()]);
        let (mut nodes, homes) = choose_viewpoints(level, &candidates);
        let count = nodes.len();

        let mut members = vec![Vec::new(); count];
        for node in level.nodes() {
            push_node(&mut members[homes.sectors[node as usize] as usize], node);
        }
        let (mut links, mut passages) = (Rows::default(), Vec::new());
        for members in &members {
            homes.find_passages(level, level.edges(), members, &mut passages);
            links.push(passages.iter().copied());
        }
        let mut members = Rows::from_iter(members);
        members.shrink_to_fit();
        links.shrink_to_fit();
        let (mut inlets, mut has_one_way_links) = (Vec::new(), false);
        for node in level.nodes() {
            for edge in level.edges()[node].iter().filter(|edge| !edge.ordinary()) {
                inlets.push((homes.sectors[edge.to() as usize], node));
                has_one_way_links |= edge.guards();
            }
        }

        let mut numbers = vec![NO_NODE; level.node_count()];
        (0..)
            .zip(&nodes)
            .for_each(|(number, &node)| numbers[node as usize] = number);
        for node in candidates {
            if numbers[node as usize] == NO_NODE {
                numbers[node as usize] = nodes.len() as u32;
                nodes.push(node);
            }
        }
        nodes.shrink_to_fit();
        Self {
            nodes,
            numbers,
            homes,
            members,
            links,
            inlets: Rows::group(count, inlets),
            has_one_way_links,
        }
    }

    /// How many viewpoints the bare level has.
    pub fn count(&self) -> usize {
        self.members.len()
    }
}

/// Makes each candidate a viewpoint, unless it is in the sector of an earlier one.
fn choose_viewpoints(level: &Level, candidates: &[u32]) -> (Vec<u32>, Homes) {
    let radius = SECTOR_RADIUS.min(level.sight_range().floor() / 2.0);
    let mut nodes = Vec::new();
    let mut sectors = vec![NO_NODE; level.node_count()];
    let mut walks = vec![f32::INFINITY; level.node_count()];
    let mut search = level.exact_search();
    for &centre in candidates {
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
