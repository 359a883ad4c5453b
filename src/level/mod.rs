//! The places where someone can be, the ways between them, and what each can see.
//!
//! A level never changes once built, so any number of worlds and threads can share it.

mod bake;
mod barriers;
mod boxes;
mod builder;
mod caster;
mod cells;
mod detour;
mod edge;
mod field_of_view;
mod file;
mod fingerprint;
mod footing;
mod graph;
mod grid;
mod groups;
mod host_rays;
mod inferred_sight;
mod islands;
mod json;
mod leaks;
mod locate;
mod lookout;
mod mesh;
mod navmesh;
mod notes;
mod occlusion;
mod panels;
mod path;
mod rooms;
mod section;
mod sectors;
mod shadows;
mod sight;
mod solids;
mod space;
mod sparse;
mod summary;
mod survey;
mod teleporters;
pub(crate) mod transitions;
mod tree;
mod triangle;
mod triangles;
mod units;
mod view;
mod walking;

use std::sync::{Arc, OnceLock};

use glam::Vec3;

pub use bake::Bake;
pub(crate) use barriers::Barriers;
pub use builder::Builder;
pub(crate) use edge::Edge;
pub use fingerprint::{grid_fingerprint, navmesh_fingerprint};
pub use graph::{Access, Link, MAX_LINKS, MAX_LINKS_PER_NODE, MAX_WALLS, Node, Wall};
pub use grid::{GAP_CELL, MAX_CELLS};
pub use mesh::{MAX_TRIANGLES, Mesh};
pub use navmesh::NavLink;
pub use notes::{Note, NoteKind};
pub use path::{Path, Pathfinder};
pub use rooms::{Opening, Room, RoomKind};
pub(crate) use section::{Section, Trace};
pub(crate) use sectors::{Homes, Passage, SECTOR_RADIUS, Sectors, push_node};
pub(crate) use sight::CROUCH_HEIGHT;
pub(crate) use space::{SUNK, Space};
pub use summary::{LevelSummary, WallSource};
pub(crate) use teleporters::AT_TELEPORTER;
pub(crate) use view::Wedge;

use crate::base::error::{Result, check_node};
use crate::base::lanes::{LANES, Lanes};
use crate::base::math::quantile;
use crate::base::pace::Pace;
use crate::base::rows::Rows;
use crate::graph::{ExactSearch, Flood};
use crate::settings::Motion;
use boxes::Boxes;
use cells::Cells;
use groups::Groups;
use islands::Islands;
use sight::Sight;
use solids::Solids;
use sparse::Sparse;
use transitions::Transitions;

/// The most nodes that a level may have.
pub const MAX_NODES: usize = 1_000_000;

/// What is known of the floor between the nodes.
enum Ground {
    Grid(Cells),
    /// A navmesh, which is already as far from the walls as a guard needs to be.
    Navmesh,
    /// A waypoint graph with walls or occluders.
    Walled,
    /// A waypoint graph with no walls or occluders, whose sight is inferred from its links.
    Bare,
    /// A waypoint graph with no walls or occluders, whose sight comes from the game's rays. A clear
    /// line of sight then says nothing about whether there is floor to walk on.
    Unknown,
}

/// The places where someone can be, the ways between them, and what each can see.
///
/// Nodes are numbered from 0: in the order given for a graph, and row by row over the floor cells
/// of a grid. Put a level in an [`Arc`] to share it between worlds.
pub struct Level {
    positions: Vec<Vec3>,
    /// A copy of the positions for the vector code: the X, Y and Z lanes of each slice.
    slices: Vec<[Lanes; 3]>,
    shifts: Rows<view::Shift>,
    areas: Vec<Lanes>,
    floor_area: f32,
    edges: Arc<Rows<Edge>>,
    islands: Islands,
    sight: Sight,
    sight_range: f32,
    /// The floor area in view of each node at close range.
    exposures: Vec<f32>,
    spacing: f32,
    sparse: Sparse,
    /// The farthest that a link leads, in metres.
    longest_link: f32,
    /// The entrance and the exit of each teleporter.
    teleporters: Vec<[Vec3; 2]>,
    ground: Ground,
    /// The surfaces that stop sight and sound.
    occluders: Solids,
    /// The surfaces that decide where a guard can walk straight.
    walkway: Solids,
    /// Whether the level was given no walls. The nodes' sight table then stands in for them.
    lacks_walls: bool,
    /// Whether the level is a navmesh that was given no occluders, and has made walls of its borders.
    has_walls_on_borders: bool,
    /// Whether the level is a graph whose floors came from occluders, and are not patches round its nodes.
    has_given_floors: bool,
    node_boxes: Boxes,
    rooms: rooms::Rooms,
    sectors: Arc<Sectors>,
    /// What was repaired while the level was built.
    repairs: Vec<Note>,
    simd: fearless_simd::Level,
    fingerprint: u32,
    transitions: [OnceLock<Arc<Transitions>>; 2],
}

impl Level {
    /// Makes a level that has no sight table, rooms or tables for worlds yet. A bake or a file fills those in.
    async fn assemble(
        pace: &Pace,
        nodes: &[Node],
        mut edges: Rows<Edge>,
        ground: Ground,
        [occluders, walkway]: [Solids; 2],
        sparse: Sparse,
    ) -> Self {
        let (count, slice_count) = (nodes.len(), nodes.len().div_ceil(LANES));
        let positions = pace.map(count, 10, |node| nodes[node].position).await;
        let by_axis = |slice: usize| {
            let first = &positions[LANES * slice];
            let place = |lane: usize| positions.get(LANES * slice + lane).unwrap_or(first);
            [0, 1, 2].map(|axis| std::array::from_fn(|lane| place(lane)[axis]))
        };
        let slices = pace.map(slice_count, 100, by_axis).await;
        let area = |node: usize| nodes.get(node).map_or(0.0, |node| node.area);
        let areas = |slice: usize| std::array::from_fn(|lane| area(LANES * slice + lane));
        let areas = pace.map(slice_count, 40, areas).await;

        let teleporters = teleporters::find(pace, nodes, &mut edges).await;
        let (mut floor_area, mut longest_link) = (0.0, 0.0);
        let mut shortest_links = Vec::with_capacity(count);
        pace.each(count, 40, |node| {
            let links = edges[node as u32].iter();
            floor_area += f64::from(nodes[node].area);
            longest_link = (links.clone().map(|it| it.length)).fold(longest_link, f32::max);
            let walks = links.filter(|it| !it.teleports());
            shortest_links.extend(walks.map(|it| it.length).reduce(f32::min));
        })
        .await;
        let spacing = match sparse.masks.is_empty() {
            true => quantile(shortest_links, 0.5).unwrap_or(1.0),
            false => sparse.dense_spacing,
        };
        pace.spend(10 * count).await;

        let place = |node: usize| (positions[node], positions[node]);
        Self {
            node_boxes: Boxes::new(pace, count, place).await,
            shifts: view::shifts(pace, &edges, &sparse).await,
            islands: Islands::new(pace, nodes, &edges).await,
            slices,
            areas,
            floor_area: floor_area as f32,
            sight: Sight::default(),
            sight_range: 0.0,
            exposures: Vec::new(),
            spacing,
            sparse,
            longest_link,
            teleporters,
            rooms: Default::default(),
            repairs: Vec::new(),
            lacks_walls: false,
            has_walls_on_borders: false,
            has_given_floors: false,
            sectors: Arc::default(),
            fingerprint: 0,
            transitions: Default::default(),
            simd: crate::base::simd::best(),
            positions,
            edges: Arc::new(edges),
            ground,
            occluders,
            walkway,
        }
    }

    /// The same level with other links, and perhaps more nodes after its last.
    async fn relinked(self, pace: &Pace, nodes: &[Node], edges: Rows<Edge>) -> Self {
        let solids = [self.occluders, self.walkway];
        let level = Self::assemble(pace, nodes, edges, self.ground, solids, self.sparse).await;
        Self {
            sight: self.sight,
            sight_range: self.sight_range,
            exposures: self.exposures,
            repairs: self.repairs,
            lacks_walls: self.lacks_walls,
            has_walls_on_borders: self.has_walls_on_borders,
            has_given_floors: self.has_given_floors,
            ..level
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

    /// The nodes that a target can step to from `node`, each with its distance in metres.
    pub fn neighbours(&self, node: u32) -> Result<impl Iterator<Item = (u32, f32)>> {
        check_node("node", node, self.node_count())?;
        Ok(self.target_edges(node).map(|edge| (edge.to(), edge.length)))
    }

    /// The nodes in view of `node` in any direction, itself included, in rising order. Beyond
    /// 20 m, a node that sees thousands of others lists only those that its neighbours see too.
    pub fn visible_nodes(&self, node: u32) -> Result<impl Iterator<Item = u32>> {
        check_node("node", node, self.node_count())?;
        Ok(self
            .sight
            .whole(node)
            .flat_map(|node_mask| node_mask.nodes()))
    }

    #[inline]
    pub(crate) fn position(&self, node: u32) -> Vec3 {
        self.positions[node as usize]
    }

    #[inline]
    pub(crate) fn area(&self, node: u32) -> f32 {
        self.areas.as_flattened()[node as usize]
    }

    pub(crate) fn floor_area(&self) -> f32 {
        self.floor_area
    }

    pub(crate) fn area_slices(&self) -> &[Lanes] {
        &self.areas
    }

    pub(crate) fn nodes(&self) -> std::ops::Range<u32> {
        0..self.node_count() as u32
    }

    #[inline]
    pub(crate) fn target_edges(&self, node: u32) -> impl Iterator<Item = &Edge> {
        self.edges[node].iter().filter(|edge| edge.targets())
    }

    pub(crate) fn edge(&self, from: u32, to: u32) -> Option<Edge> {
        let index = self.edges[from].binary_search_by_key(&to, |edge| edge.to());
        index.ok().map(|index| self.edges[from][index])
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

    /// Whether the level was given no walls, so that only [`Self::sees`] tells of them.
    pub(crate) fn lacks_walls(&self) -> bool {
        self.lacks_walls
    }

    pub(crate) fn exact_search(&self) -> ExactSearch {
        ExactSearch::new(self.node_count(), self.spacing)
    }

    pub(crate) fn flood(&self, usual_length: f32) -> Flood {
        Flood::new(self.node_count(), usual_length, self.longest_link())
    }

    pub(crate) fn longest_link(&self) -> f32 {
        self.longest_link
    }

    /// Adds the tables that all its worlds share. This is the last step of a bake or a load, because a
    /// game can slice those or give them to another thread, but must wait while a world changes level.
    async fn with_world_tables(mut self, pace: &Pace) -> Self {
        self.fingerprint = self.checksum(pace).await;
        self.sectors = Sectors::new(pace, &self).await.into();
        let roaming = Transitions::new(pace, &self, Motion::Flight).await;
        self.transitions[Motion::Flight as usize] = Arc::new(roaming).into();
        self
    }

    async fn checksum(&self, pace: &Pace) -> u32 {
        /// The checksum is far quicker on long stretches, so words are gathered this many at a time.
        const BATCH: usize = 1024;
        let mut hasher = crc32fast::Hasher::new();
        let mut words = vec![self.sight_range.to_bits()];
        for node in self.nodes() {
            let Vec3 { x, y, z } = self.position(node);
            words.extend([x, y, z, self.area(node), self.exposure(node)].map(f32::to_bits));
            words.extend(self.edges[node].iter().map(|edge| {
                edge.to() << 2 | u32::from(edge.guards()) << 1 | u32::from(edge.targets())
            }));
            if words.len() >= BATCH {
                hasher.update(bytemuck::cast_slice(&words));
                pace.spend(2 * words.len()).await;
                words.clear();
            }
        }
        hasher.update(bytemuck::cast_slice(&words));
        hasher.finalize()
    }

    /// A checksum that a save uses to tell whether it is being loaded on the same level.
    pub(crate) fn fingerprint(&self) -> u32 {
        self.fingerprint
    }

    /// Whether the level was built from a grid.
    pub fn is_grid(&self) -> bool {
        matches!(self.ground, Ground::Grid(_))
    }

    /// The usual distance from a node to its nearest neighbour, in metres. Nodes on a navmesh's
    /// open ground are farther apart, and do not count.
    pub fn spacing(&self) -> f32 {
        self.spacing
    }
}
