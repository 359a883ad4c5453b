//! Levels from waypoint graphs.

use std::fmt::Display;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::mesh::Polygons;
use super::sight::EYE_HEIGHT;
use super::solids::{KNEE_HEIGHT, Solids};
use super::sparse::Sparse;
use super::triangle::{Surface, Triangle};
use super::{Bake, Edge, Ground, Level, MAX_NODES, Mesh, Note, NoteKind, teleporters};
use crate::base::error::{Result, check_count, check_node, check_range, check_vector, invalid};
use crate::base::math;
use crate::base::pace::Pace;
use crate::base::rows::Rows;
use crate::base::sorting::sort_by;
use crate::settings::LevelDef;

/// The most links that a graph may have.
pub const MAX_LINKS: usize = 8_000_000;

/// The most links that may lead from one node. The work at a node grows with the square of its
/// links.
pub const MAX_LINKS_PER_NODE: usize = 256;

/// The most walls that a graph may have.
pub const MAX_WALLS: usize = 1_000_000;

/// Nodes closer than this count as this far apart, so that crossing a link always takes time.
const MIN_LINK_LENGTH: f32 = 0.01;
/// The least and the most floor that a node stands for, in square metres. A node with less would
/// get next to no belief.
pub(super) const MIN_AREA: f32 = 1e-4;
pub(super) const MAX_AREA: f32 = 1e6;

/// A waypoint.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Node {
    /// A point on the floor. Metres, with Y up.
    pub position: Vec3,
    /// The floor area that the node stands for, in square metres, or 0 to estimate that from its
    /// links.
    pub area: f32,
}

impl Node {
    /// A waypoint whose area is estimated from its links.
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            area: 0.0,
        }
    }
}

/// Who may take a link, and whether it is a *teleporter*, which takes one step however far it leads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(u32)]
#[non_exhaustive]
pub enum Access {
    /// Guards and targets.
    #[default]
    Everyone = 0,
    /// A vent, or a climb that guards cannot make.
    TargetsOnly = 1,
    /// A staff door.
    GuardsOnly = 2,
    /// A teleporter for guards and targets.
    Teleporter = 3,
    /// A teleporter that only targets can use.
    TargetsTeleporter = 4,
    /// A teleporter that only guards can use.
    GuardsTeleporter = 5,
}

impl Access {
    /// Whether a link with this access is a teleporter.
    pub fn teleports(self) -> bool {
        use Access::*;
        matches!(self, Teleporter | TargetsTeleporter | GuardsTeleporter)
    }
}

/// A way between two waypoints. Its length is the distance between them, unless it is a teleporter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Link {
    /// The index of a node, or in a builder the id of a waypoint.
    pub from: u32,
    /// The index or id of the node at the other end.
    pub to: u32,
    /// 0 for both ways; anything else for `from` to `to` only, such as a drop.
    pub one_way: u32,
    /// Who may take it.
    pub access: Access,
}

impl Link {
    /// A link that anyone may take in either direction.
    pub fn two_way(from: u32, to: u32) -> Self {
        Self {
            from,
            to,
            ..Self::default()
        }
    }

    /// A link that anyone may take from `from` to `to`.
    pub fn one_way(from: u32, to: u32) -> Self {
        Self {
            one_way: 1,
            ..Self::two_way(from, to)
        }
    }

    fn is_ordinary(&self) -> bool {
        self.one_way == 0 && self.access == Access::Everyone
    }
}

/// An upright wall with no thickness. A low one stops walkers, and hides only those who crouch
/// behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[repr(C)]
pub struct Wall {
    /// One end of its base.
    pub from: Vec3,
    /// The other end of its base.
    pub to: Vec3,
    /// Metres, 0.01 to 1000.
    pub height: f32,
}

impl Level {
    /// Builds a level from waypoints.
    ///
    /// With walls, a node sees whatever no wall or floor hides, and a horizontal link through a
    /// wall is left out. With none, a node sees only where the links show open floor: its
    /// neighbours, along straight runs of links, and across floor that links cover in triangles.
    pub fn from_graph(
        nodes: &[Node],
        links: &[Link],
        walls: &[Wall],
        def: &LevelDef,
    ) -> Result<Self> {
        Bake::from_graph(nodes, links, walls, &Mesh::default(), def)?.finish()
    }
}

impl Bake {
    /// Begins [`Level::from_graph`]. `occluders` are the level's collision triangles, which serve
    /// as walls and floors.
    pub fn from_graph(
        nodes: &[Node],
        links: &[Link],
        walls: &[Wall],
        occluders: &Mesh,
        def: &LevelDef,
    ) -> Result<Self> {
        def.check()?;
        check_graph(nodes, links, walls)?;
        occluders.check("occluders")?;
        let graph = (nodes.to_vec(), links.to_vec(), walls.to_vec());
        let (occluders, has_host_rays) = (occluders.copy(), def.host_rays != 0);
        Self::new(def, |pace| async move {
            Ok(build(&pace, graph, occluders, has_host_rays).await)
        })
    }
}

async fn build(
    pace: &Pace,
    (mut nodes, links, walls): (Vec<Node>, Vec<Link>, Vec<Wall>),
    mut occluders: Polygons,
    has_host_rays: bool,
) -> Level {
    occluders.triangulate(pace).await;
    let has_floors = !occluders.triangles().is_empty();
    let corners = |index| occluders.corners(index);
    let (given_count, given) = surfaces(&walls, occluders.triangles().len(), corners);
    let mut solids = Solids::new(pace, given_count, &given).await;

    let (mut kept, mut repairs) = (Vec::with_capacity(links.len()), Vec::new());
    pace.each(links.len(), 200, |index| {
        let link = links[index];
        let ends = [link.from, link.to].map(|node| nodes[node as usize].position);
        let [from, to] = ends.map(|end| end + Vec3::Y * EYE_HEIGHT);
        // Only horizontal links for everyone are cut, because a vent or a ladder may well pass
        // through a wall.
        if link.access == Access::Everyone && is_level(from, to) && solids.blocked(from, to) {
            repairs.push(Note::one(NoteKind::CutLink, ends[0].midpoint(ends[1])));
        } else {
            kept.push(link);
        }
    })
    .await;
    let edges = edges(pace, &nodes, &kept).await;

    // The floor patches, and then the fences.
    let mut added = Vec::new();
    pace.each(nodes.len(), 150, |node| {
        let edges = &edges[node as u32];
        nodes[node].area = area(&nodes[node], edges);
        let patch = floor(&nodes, node as u32, edges).filter(|_| !has_floors);
        added.extend(patch.into_iter().flatten());
    })
    .await;
    let patch_count = added.len();
    pace.each(kept.len(), 20, |index| {
        let link = kept[index];
        if !(link.is_ordinary() || link.access.teleports()) {
            added.extend(fence(
                [link.from, link.to].map(|node| nodes[node as usize].position),
            ));
        }
    })
    .await;
    let triangle = |index: usize| match index.checked_sub(given_count) {
        Some(index) => added[index],
        None => given(index),
    };
    if patch_count > 0 {
        solids = Solids::new(pace, given_count + patch_count, &triangle).await;
    }
    let walkway = Solids::new(pace, given_count + added.len(), &triangle).await;

    let lacks_walls = walls.is_empty() && !has_floors;
    let ground = match (lacks_walls, has_host_rays) {
        (false, _) => Ground::Walled,
        (true, false) => Ground::Bare,
        (true, true) => Ground::Unknown,
    };
    Level {
        lacks_walls,
        has_given_floors: has_floors,
        repairs,
        ..Level::assemble(
            pace,
            &nodes,
            edges,
            ground,
            [solids, walkway],
            Sparse::default(),
        )
        .await
    }
}

/// The number of triangles in `walls` and in `count` occluders, and the triangle for each index.
pub(super) fn surfaces(
    walls: &[Wall],
    count: usize,
    corners: impl Fn(usize) -> [Vec3; 3],
) -> (usize, impl Fn(usize) -> Triangle) {
    let triangle = move |index: usize| match walls.get(index / 2) {
        Some(wall) => Triangle::upright(wall.from, wall.to, wall.height, Surface::Wall)[index % 2],
        None => Triangle::occluder(corners(index - 2 * walls.len())),
    };
    (2 * walls.len() + count, triangle)
}

impl Node {
    pub(super) fn check(&self, name: impl Display) -> Result<()> {
        check_vector(format_args!("{name}position"), self.position)?;
        check_range(format_args!("{name}area"), self.area, 0.0..=MAX_AREA)
    }
}

impl Wall {
    pub(super) fn check(&self, name: impl Display) -> Result<()> {
        check_vector(format_args!("{name}.from"), self.from)?;
        check_vector(format_args!("{name}.to"), self.to)?;
        check_range(format_args!("{name}.height"), self.height, 0.01..=1000.0)
    }
}

fn check_graph(nodes: &[Node], links: &[Link], walls: &[Wall]) -> Result<()> {
    check_count("nodes", nodes.len(), MAX_NODES)?;
    check_count("links", links.len(), MAX_LINKS)?;
    check_count("walls", walls.len(), MAX_WALLS)?;
    if nodes.is_empty() {
        return Err(invalid("nodes", "a level needs at least one node"));
    }
    for (index, node) in nodes.iter().enumerate() {
        node.check(format_args!("nodes[{index}]."))?;
    }
    for (index, link) in links.iter().enumerate() {
        check_node(format_args!("links[{index}].from"), link.from, nodes.len())?;
        check_node(format_args!("links[{index}].to"), link.to, nodes.len())?;
        if link.from == link.to {
            return Err(invalid(
                format_args!("links[{index}]"),
                "joins a node to itself",
            ));
        }
    }
    for (index, wall) in walls.iter().enumerate() {
        wall.check(format_args!("walls[{index}]"))?;
    }
    Ok(())
}

pub(super) fn is_level(from: Vec3, to: Vec3) -> bool {
    (from.y - to.y).abs() <= KNEE_HEIGHT
}

/// Each node's edges in rising order of their far ends, with repeats merged.
pub(super) async fn edges(pace: &Pace, nodes: &[Node], links: &[Link]) -> Rows<Edge> {
    edges_with(pace, Vec::with_capacity(2 * links.len()), nodes, links).await
}

/// [`edges`], together with the edges in `pairs`, each of which comes with its node.
pub(super) async fn edges_with(
    pace: &Pace,
    mut pairs: Vec<(u32, Edge)>,
    nodes: &[Node],
    links: &[Link],
) -> Rows<Edge> {
    pace.each(links.len(), 30, |index| {
        let link = links[index];
        let span = nodes[link.from as usize]
            .position
            .distance(nodes[link.to as usize].position);
        let users = [
            !matches!(link.access, Access::TargetsOnly | Access::TargetsTeleporter),
            !matches!(link.access, Access::GuardsOnly | Access::GuardsTeleporter),
            link.is_ordinary(),
        ];
        let length = match link.access.teleports() {
            true => teleporters::length(span),
            false => span,
        };
        let edge = |to| Edge::new(to, length.max(MIN_LINK_LENGTH), users);
        pairs.push((link.from, edge(link.to)));
        if link.one_way == 0 {
            pairs.push((link.to, edge(link.from)));
        }
    })
    .await;
    let pair = |index: usize| pairs[index];
    let unsorted = pace.group(nodes.len(), pairs.len(), &pair);
    let unsorted = unsorted.await;
    let (mut edges, mut row) = (Rows::with_capacity(nodes.len(), pairs.len()), Vec::new());
    pace.free(pairs).await;
    for node in 0..nodes.len() as u32 {
        row.extend_from_slice(&unsorted[node]);
        sort_by(&mut row, |edge: &Edge| [edge.to()]);
        row.dedup_by(|repeat, first| {
            let same = repeat.to() == first.to();
            if same {
                first.merge(*repeat);
            }
            same
        });
        teleporters::flag(nodes, node, &mut row);
        edges.push(row.drain(..));
        pace.spend(20 + 20 * unsorted[node].len()).await;
    }
    edges.shrink_to_fit();
    edges
}

fn area(node: &Node, edges: &[Edge]) -> f32 {
    let lengths = (edges.iter().filter(|it| !it.teleports())).map(|edge| edge.length);
    match lengths.clone().reduce(f32::min) {
        _ if node.area > 0.0 => node.area.max(MIN_AREA),
        // The estimate is the shortest link times the mean link. Using the shortest keeps two nodes
        // side by side from each claiming the whole room.
        Some(shortest) => {
            let count = lengths.clone().count() as f32;
            (shortest * lengths.sum::<f32>() / count).clamp(MIN_AREA, MAX_AREA)
        }
        None => 1.0,
    }
}

/// A square of floor for `node`, in a graph that was given no floors. It overlaps the squares of
/// the node's neighbours on the same storey.
fn floor(nodes: &[Node], node: u32, edges: &[Edge]) -> Option<[Triangle; 2]> {
    let centre = nodes[node as usize].position;
    let level = edges
        .iter()
        .filter(|edge| edge.ordinary() && is_level(centre, nodes[edge.to() as usize].position));
    Some(Triangle::floor(
        centre,
        0.6 * level.map(|edge| edge.length).reduce(f32::max)?,
    ))
}

fn fence([from, to]: [Vec3; 2]) -> [Triangle; 2] {
    let foot = from.midpoint(to).with_y(from.y.min(to.y));
    let side =
        math::from_xz(math::towards(from, to).perp()) * (0.75 * from.distance(to)).clamp(1.0, 3.0);
    Triangle::upright(
        foot - side,
        foot + side,
        (from.y - to.y).abs() + 1.0,
        Surface::Fence,
    )
}
