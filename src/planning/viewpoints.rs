//! A coarse graph of places to look from, so that the cost of planning depends on the level's area
//! and not on its number of nodes.
//!
//! Every node belongs to the sector of a viewpoint that sees it and is a short walk away in both
//! directions. So a guard who visits every viewpoint has seen the whole level, and can get from one
//! sector to another exactly when the coarse graph says so.

use std::num::NonZeroU32;

use crate::agents::Body;
use crate::base::node_set::NodeMask;
use crate::base::rows::Rows;
use crate::base::sorting::sort_by;
use crate::environment::Environment;
use crate::graph::{Components, NO_NODE};
use crate::level::Wedge;

/// The farthest walk from a viewpoint to a node of its sector, in metres.
pub(super) const SECTOR_RADIUS: f32 = 3.7;

/// Plans count on only this share of a guard's sight range, because the guard cuts corners and does
/// not pass exactly through viewpoints.
const RANGE_SHARE: f32 = 0.88;

/// A link from one viewpoint to a neighbouring one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage {
    pub to: u32,
    pub length: f32,
    /// If the passage crosses an edge that has a door or a blocker on it, that edge's index among
    /// all the edges, plus 1.
    gated_edge: Option<NonZeroU32>,
}

impl Passage {
    #[inline]
    pub fn is_open(&self, environment: &Environment) -> bool {
        self.gated_edge
            .is_none_or(|place| environment.edges().items()[place.get() as usize - 1].guards())
    }
}

pub(crate) struct Viewpoints {
    /// The sight range that the viewpoints were chosen for.
    pub range: f32,
    /// Each viewpoint's node.
    pub nodes: Vec<u32>,
    /// Each node's viewpoint.
    pub sectors: Vec<u32>,
    /// The nodes of each viewpoint's sector.
    pub members: Rows<NodeMask>,
    pub links: Rows<Passage>,
    /// The nodes that each viewpoint sees with every door shut.
    pub sight: Rows<NodeMask>,
    /// The *regions*: groups of viewpoints among which a guard can go and come back. `None` if the
    /// level has no one-way links, so that a guard can always come back.
    regions: Option<Components>,
}

/// One set of viewpoints for each sight range that guards have.
#[derive(Default)]
pub(super) struct ViewpointCache(Vec<Viewpoints>);

impl ViewpointCache {
    /// The set for a guard, which is computed if it is missing. Ranges are rounded down to whole
    /// metres, so that similar guards share a set.
    pub fn get(&mut self, environment: &Environment, body: &Body) -> &Viewpoints {
        let range = body
            .main_zone()
            .range
            .min(environment.level.sight_range())
            .floor();
        match self
            .0
            .iter()
            .position(|viewpoints| viewpoints.range == range)
        {
            Some(index) => &self.0[index],
            None => self.0.push_mut(Viewpoints::new(environment, range)),
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Call when a door or a blocker has become passable or impassable.
    pub fn access_changed(&mut self, environment: &Environment) {
        (self.0.iter_mut()).for_each(|viewpoints| viewpoints.find_regions(environment));
    }
}

impl Viewpoints {
    pub fn new(environment: &Environment, range: f32) -> Self {
        // The nodes that see most come first, which favours junctions, doorways and the middles of
        // rooms.
        let mut candidates: Vec<u32> = environment.level.nodes().collect();
        sort_by(&mut candidates, |&node| {
            [!environment.level.exposure(node).to_bits()]
        });

        let radius = SECTOR_RADIUS.min(range / 2.0);
        let mut nodes = Vec::new();
        let mut sectors = vec![NO_NODE; environment.level.node_count()];
        let mut walks = vec![f32::INFINITY; environment.level.node_count()];
        let mut search = environment.level.exact_search();
        for centre in candidates {
            if sectors[centre as usize] != NO_NODE {
                continue;
            }
            search.clear();
            search.offer(centre, NO_NODE, 0.0);
            while let Some((node, walk)) = search.settle() {
                if (walk as f32) < walks[node as usize] {
                    (sectors[node as usize], walks[node as usize]) =
                        (nodes.len() as u32, walk as f32);
                }
                let both_ways = |to: u32| {
                    environment.edges()[to]
                        .iter()
                        .all(|back| back.to() != node || !back.gated())
                };
                for edge in environment.edges()[node]
                    .iter()
                    .filter(|edge| edge.ordinary() && !edge.gated() && both_ways(edge.to()))
                {
                    if walk as f32 + edge.length <= radius
                        && environment.level.sees(centre, edge.to())
                    {
                        search.offer(edge.to(), node, walk + f64::from(edge.length));
                    }
                }
            }
            nodes.push(centre);
        }

        let mut members = vec![Vec::<NodeMask>::new(); nodes.len()];
        for node in environment.level.nodes() {
            let (node_masks, own) = (
                &mut members[sectors[node as usize] as usize],
                NodeMask::of(node),
            );
            let earlier = node_masks.pop_if(|last| last.slice() == own.slice());
            node_masks.push(NodeMask(own.0 | earlier.map_or(0, |earlier| earlier.0)));
        }
        let links = members
            .iter()
            .map(|members| passages(environment, members, &sectors, &walks));

        let (mut sight, mut node_masks) = (Rows::default(), Vec::new());
        for &node in &nodes {
            environment.view_with_doors_shut(
                node,
                &[Wedge::all_round(range * RANGE_SHARE)],
                &mut node_masks,
            );
            sight.push(
                node_masks
                    .iter()
                    .copied()
                    .filter(|node_mask| node_mask.mask() != 0),
            );
        }
        let edges = environment.level.edges().items();
        let has_one_way_links = edges.iter().any(|edge| edge.guards() && !edge.ordinary());
        let mut viewpoints = Self {
            range,
            links: links.collect(),
            members: members.into_iter().collect(),
            nodes,
            sectors,
            sight,
            regions: has_one_way_links.then(Components::default),
        };
        viewpoints.find_regions(environment);
        viewpoints
    }

    fn find_regions(&mut self, environment: &Environment) {
        if let Some(regions) = &mut self.regions {
            let far_end = |link: &Passage| link.is_open(environment).then_some(link.to);
            regions.find(self.nodes.len(), |from| &self.links[from], far_end);
        }
    }

    pub fn region(&self, viewpoint: u32) -> Option<u32> {
        Some(self.regions.as_ref()?.of(viewpoint))
    }

    pub fn sector(&self, node: u32) -> u32 {
        self.sectors[node as usize]
    }

    pub fn nodes_of(&self, sector: u32) -> impl Iterator<Item = u32> {
        self.members[sector]
            .iter()
            .flat_map(|node_mask| node_mask.nodes())
    }
}

/// The shortest passages out of a sector: one to each neighbouring sector, and one more for each
/// edge with a door or a blocker on it. `walks` is how far each node is from its viewpoint.
fn passages(
    environment: &Environment,
    members: &[NodeMask],
    sectors: &[u32],
    walks: &[f32],
) -> Vec<Passage> {
    let mut passages: Vec<Passage> = Vec::new();
    for node in members.iter().flat_map(|node_mask| node_mask.nodes()) {
        // The level's own edges say where a guard could go if no door or blocker stopped it.
        let edges = environment.level.edges()[node]
            .iter()
            .zip(&environment.edges()[node]);
        for ((edge, now), place) in edges.zip(environment.edges().starts()[node as usize] + 1..) {
            let new = Passage {
                to: sectors[edge.to() as usize],
                length: walks[node as usize] + edge.length + walks[edge.to() as usize],
                gated_edge: NonZeroU32::new(place).filter(|_| now.gated()),
            };
            if !edge.guards() || new.to == sectors[node as usize] {
                continue;
            }
            // Only the latest few passages are checked for a repeat. Checking them all would take
            // quadratic time in a sector with very many links.
            let mut latest = passages.iter_mut().rev().take(32);
            match latest.find(|old| (old.to, old.gated_edge) == (new.to, new.gated_edge)) {
                Some(old) => old.length = old.length.min(new.length),
                None => passages.push(new),
            }
        }
    }
    passages
}
