//! The places where someone can be, the ways between them, and what each can see.
//!
//! A level never changes once built, so any number of worlds and threads can share it.

mod boxes;
mod field_of_view;
mod graph;
mod grid;
mod locate;
mod path;
mod sight;
mod solids;

use std::sync::Arc;

use glam::Vec3;

pub use graph::{Access, Link, MAX_LINKS, MAX_WALLS, Node, Wall};
pub use grid::MAX_CELLS;
pub use path::{Path, Pathfinder};
pub(crate) use sight::{CROUCH_HEIGHT, Wedge};
pub(crate) use solids::Surface;

use crate::error::{Result, check_node, check_range, check_vector};
use crate::math::quantile;
use crate::octet::{self, Lanes, Octet};
use crate::rows::Rows;
use boxes::Boxes;
use grid::Cells;
use solids::Solids;

/// The most nodes that a level may have.
pub const MAX_NODES: usize = 1_000_000;

/// How a level is built.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct LevelDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    pub size: u32,
    /// How far each node's view is worked out. Metres, 0 to 200, default 20.
    /// Raise it and far-sighted guards can clear more with one look; the level takes more memory.
    pub sight_range: f32,
    /// Grids only: the width of a cell. Metres, 0.1 to 100, default 1.
    pub cell_size: f32,
    /// Grids only: the outer corner of the first cell, at floor height. Columns run along +X and
    /// rows along +Z. Metres, default zero.
    pub origin: Vec3,
}

impl Default for LevelDef {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            sight_range: 20.0,
            cell_size: 1.0,
            origin: Vec3::ZERO,
        }
    }
}

impl LevelDef {
    fn check(&self) -> Result<()> {
        check_range("def.sight_range", self.sight_range, 0.0..=200.0)?;
        check_range("def.cell_size", self.cell_size, 0.1..=100.0)?;
        check_vector("def.origin", self.origin)
    }
}

/// One direction of a link.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub to: u32,
    pub length: f32,
    /// Whether a guard may take it.
    pub guards: bool,
    /// Whether a target may take it.
    pub targets: bool,
    /// Whether anyone may take it, both ways.
    pub ordinary: bool,
    /// Whether a door or a blocker stands on it, and whether that is a door that is shut. Never so
    /// in a level itself, only in a world's copy of its edges.
    pub gated: bool,
    pub muffled: bool,
}

/// What is known of the floor between the nodes.
enum Ground {
    Grid(Cells),
    /// A graph with walls.
    Walled,
    /// A graph with nothing but its links to go by.
    Bare,
}

/// The places where someone can be, the ways between them, and what each can see.
///
/// Nodes are numbered from 0: in the order given for a graph, and row by row over the floor cells
/// of a grid. Put a level in an [`Arc`](std::sync::Arc) to share it between worlds.
pub struct Level {
    positions: Vec<Vec3>,
    /// The positions again, one axis at a time, for the vector code.
    axes: [Vec<Lanes>; 3],
    areas: Vec<Lanes>,
    edges: Arc<Rows<Edge>>,
    /// For each node, the lowest node that a target's links join it to, whichever way they point.
    islands: Vec<u32>,
    sight: Rows<Octet>,
    sight_range: f32,
    /// The floor area in view of each node at close range.
    exposures: Vec<f32>,
    spacing: f32,
    longest_link: f32,
    ground: Ground,
    solids: Solids,
    node_boxes: Boxes,
    cut_links: usize,
    simd: fearless_simd::Level,
}

impl Level {
    /// A level that has yet to be given its sight.
    fn assemble(nodes: &[Node], edges: Rows<Edge>, ground: Ground, solids: Solids) -> Self {
        let positions: Vec<Vec3> = nodes.iter().map(|node| node.position).collect();
        let shortest = |node| {
            edges[node]
                .iter()
                .map(|edge: &Edge| edge.length)
                .reduce(f32::min)
        };
        Self {
            axes: [0, 1, 2]
                .map(|axis| octet::pack(positions.iter().map(|position| position[axis]))),
            areas: octet::pack(nodes.iter().map(|node| node.area)),
            islands: islands(&edges),
            sight: Rows::default(),
            sight_range: 0.0,
            exposures: Vec::new(),
            spacing: quantile((0..nodes.len() as u32).filter_map(shortest).collect(), 0.5)
                .unwrap_or(1.0),
            node_boxes: Boxes::new(positions.iter().map(|&position| (position, position))),
            longest_link: edges
                .items()
                .iter()
                .map(|edge| edge.length)
                .fold(0.0, f32::max),
            cut_links: 0,
            simd: crate::simd::best(),
            positions,
            edges: Arc::new(edges),
            ground,
            solids,
        }
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.positions.len()
    }

    /// Where each node is.
    pub fn positions(&self) -> &[Vec3] {
        &self.positions
    }

    /// The floor area that each node stands for, in square metres.
    pub fn areas(&self) -> &[f32] {
        &self.areas.as_flattened()[..self.node_count()]
    }

    /// The number of links that were left out because they ran through a wall.
    pub fn cut_link_count(&self) -> usize {
        self.cut_links
    }

    /// The nodes that a target can step to from `node`, each with its distance in metres.
    pub fn neighbours(&self, node: u32) -> Result<impl Iterator<Item = (u32, f32)>> {
        check_node("node", node, self.node_count())?;
        Ok(self.target_edges(node).map(|edge| (edge.to, edge.length)))
    }

    /// The nodes in view of `node` in any direction, itself included, in rising order.
    pub fn visible_nodes(&self, node: u32) -> Result<impl Iterator<Item = u32>> {
        check_node("node", node, self.node_count())?;
        Ok(self.sight[node].iter().flat_map(|octet| octet.nodes()))
    }

    #[inline]
    pub(crate) fn position(&self, node: u32) -> Vec3 {
        self.positions[node as usize]
    }

    #[inline]
    pub(crate) fn area(&self, node: u32) -> f32 {
        self.areas.as_flattened()[node as usize]
    }

    pub(crate) fn area_slices(&self) -> &[Lanes] {
        &self.areas
    }

    pub(crate) fn nodes(&self) -> std::ops::Range<u32> {
        0..self.node_count() as u32
    }

    #[inline]
    pub(crate) fn target_edges(&self, node: u32) -> impl Iterator<Item = &Edge> {
        self.edges[node].iter().filter(|edge| edge.targets)
    }

    pub(crate) fn edges(&self) -> &Arc<Rows<Edge>> {
        &self.edges
    }

    /// Visits every node within `reach` of a point along each axis, and some others nearby, in no
    /// set order.
    pub(crate) fn each_node_near(&self, point: Vec3, reach: Vec3, visit: impl FnMut(u32)) {
        self.node_boxes
            .each_within(point - reach, point + reach, visit);
    }

    /// What lies between two points, if anything. A floor counts for more than a wall.
    pub(crate) fn occluder(&self, from: Vec3, to: Vec3) -> Option<Surface> {
        self.solids
            .occluder(from, to)
            .or_else(|| self.is_out_of_view(from, to).then_some(Surface::Wall))
    }

    pub(crate) fn is_occluded(&self, from: Vec3, to: Vec3) -> bool {
        self.solids.blocked(from, to) || self.is_out_of_view(from, to)
    }

    /// With no walls to go by, there is taken to be one wherever the nodes below two points do not
    /// see each other.
    fn is_out_of_view(&self, from: Vec3, to: Vec3) -> bool {
        matches!(self.ground, Ground::Bare) && !self.sees(self.locate(from), self.locate(to))
    }

    pub(crate) fn longest_link(&self) -> f32 {
        self.longest_link
    }

    /// Tells this level from any other that a saved world would not fit.
    pub(crate) fn fingerprint(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        let mut add = |bits: u32| hasher.update(&bits.to_le_bytes());
        add(self.sight_range.to_bits());
        for node in self.nodes() {
            self.position(node)
                .extend(self.area(node))
                .to_array()
                .map(f32::to_bits)
                .into_iter()
                .for_each(&mut add);
            add(self.exposure(node).to_bits());
            for edge in &self.edges[node] {
                add(edge.to << 2 | u32::from(edge.guards) << 1 | u32::from(edge.targets));
            }
        }
        hasher.finalize()
    }

    pub(crate) fn island(&self, node: u32) -> u32 {
        self.islands[node as usize]
    }

    /// The usual distance from a node to its nearest neighbour.
    pub(crate) fn spacing(&self) -> f32 {
        self.spacing
    }

    /// Whether a guard of `radius` at `from` can walk straight to the node `to`.
    ///
    /// `from_node` is the node nearest to `from`. A path between the two must be known to exist.
    pub(crate) fn clear_walk(&self, from: Vec3, from_node: u32, to: u32, radius: f32) -> bool {
        let end = self.position(to);
        match &self.ground {
            Ground::Grid(cells) => cells.clear_walk(from, end, radius),
            Ground::Walled => {
                self.solids.clear_walk(from, end, radius) && self.solids.floored(from, end)
            }
            // Sight was inferred from the links, so it vouches for the floor, but only from the
            // node itself.
            Ground::Bare => {
                from.distance(self.position(from_node)) < 0.75
                    && self.sees(from_node, to)
                    && self.solids.clear_walk(from, end, 0.0)
            }
        }
    }
}

fn islands(edges: &Rows<Edge>) -> Vec<u32> {
    fn root(islands: &mut [u32], mut node: u32) -> u32 {
        while islands[node as usize] != node {
            islands[node as usize] = islands[islands[node as usize] as usize];
            node = islands[node as usize];
        }
        node
    }
    let nodes = 0..edges.len() as u32;
    let mut islands: Vec<u32> = nodes.clone().collect();
    for node in nodes.clone() {
        for edge in edges[node].iter().filter(|edge| edge.targets) {
            let (a, b) = (root(&mut islands, node), root(&mut islands, edge.to));
            islands[a.max(b) as usize] = a.min(b);
        }
    }
    nodes.map(|node| root(&mut islands, node)).collect()
}
