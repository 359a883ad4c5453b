//! Levels from waypoint graphs.

use std::fmt::Display;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::sight::EYE_HEIGHT;
use super::solids::{KNEE_HEIGHT, Solids, Surface, Triangle};
use super::{Bake, Edge, Ground, Level, MAX_NODES, Mesh, Note, NoteKind};
use crate::base::error::{Result, check_count, check_node, check_range, check_vector, invalid};
use crate::base::math;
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

/// Who may take a link.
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
}

/// A way between two waypoints. Its length is the distance between them.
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
        let ends = |link: &Link| [link.from, link.to].map(|node| nodes[node as usize].position);
        let has_floors = !occluders.indices.is_empty();
        let solids = solids(walls, &occluders.triangles("occluders")?);
        // Only horizontal links for everyone are cut, because a vent or a ladder may well pass
        // through a wall.
        let (cut, kept): (Vec<Link>, Vec<Link>) = links.iter().partition(|link| {
            let [from, to] = ends(link).map(|end| end + Vec3::Y * EYE_HEIGHT);
            link.access == Access::Everyone && is_level(from, to) && solids.blocked(from, to)
        });

        let edges = edges(nodes, &kept);
        let nodes: Vec<Node> = (nodes.iter().zip(0..))
            .map(|(node, index)| Node {
                area: area(node, &edges[index]),
                ..*node
            })
            .collect();
        let (mut triangles, lacks_walls) = (solids.triangles, walls.is_empty() && !has_floors);
        let patches = (0..nodes.len() as u32)
            .filter(|_| !has_floors)
            .filter_map(|node| floor(&nodes, node, &edges[node]));
        triangles.extend(patches.flatten());
        let walkway = triangles
            .iter()
            .copied()
            .chain(fences(&nodes, &kept))
            .collect();

        let ground = match (lacks_walls, def.host_rays) {
            (false, _) => Ground::Walled,
            (true, 0) => Ground::Bare,
            (true, _) => Ground::Unknown,
        };
        let mut level = Level::assemble(
            &nodes,
            edges,
            ground,
            Solids::new(triangles),
            Solids::new(walkway),
        );
        level.lacks_walls = lacks_walls;
        level.repairs = cut
            .iter()
            .map(ends)
            .map(|[from, to]| Note::one(NoteKind::CutLink, from.midpoint(to)))
            .collect();
        Self::new(level, def)
    }
}

pub(super) fn solids(walls: &[Wall], occluders: &[[Vec3; 3]]) -> Solids {
    let walls = walls
        .iter()
        .flat_map(|wall| Triangle::upright(wall.from, wall.to, wall.height, Surface::Wall));
    Solids::new(
        walls
            .chain(occluders.iter().copied().map(Triangle::occluder))
            .collect(),
    )
}

impl Node {
    pub(super) fn check(&self, name: impl Display) -> Result<()> {
        check_vector(format_args!("{name}position"), self.position)?;
        check_range(format_args!("{name}area"), self.area, 0.0..=1e6)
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
pub(super) fn edges(nodes: &[Node], links: &[Link]) -> Rows<Edge> {
    edges_with(Vec::new(), nodes, links)
}

/// [`edges`], together with the edges in `pairs`, each of which comes with its node.
pub(super) fn edges_with(
    mut pairs: Vec<(u32, Edge)>,
    nodes: &[Node],
    links: &[Link],
) -> Rows<Edge> {
    for link in links {
        let length = nodes[link.from as usize]
            .position
            .distance(nodes[link.to as usize].position);
        let users = [
            link.access != Access::TargetsOnly,
            link.access != Access::GuardsOnly,
            link.is_ordinary(),
        ];
        let edge = |to| Edge::new(to, length.max(MIN_LINK_LENGTH), users);
        pairs.push((link.from, edge(link.to)));
        if link.one_way == 0 {
            pairs.push((link.to, edge(link.from)));
        }
    }
    sort_by(&mut pairs, |&(from, edge)| [from, edge.to()]);
    pairs.dedup_by(|(from, repeat), (first_from, first)| {
        let same = from == first_from && repeat.to() == first.to();
        if same {
            first.merge(*repeat);
        }
        same
    });
    Rows::group(nodes.len(), pairs)
}

fn area(node: &Node, edges: &[Edge]) -> f32 {
    const MIN_AREA: f32 = 1e-4;
    let lengths = edges.iter().map(|edge| edge.length);
    match lengths.clone().reduce(f32::min) {
        _ if node.area > 0.0 => node.area.max(MIN_AREA),
        // The estimate is the shortest link times the mean link. Using the shortest keeps two nodes
        // side by side from each claiming the whole room.
        Some(shortest) => {
            (shortest * lengths.sum::<f32>() / edges.len() as f32).clamp(MIN_AREA, 1e6)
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

fn fences(nodes: &[Node], links: &[Link]) -> Vec<Triangle> {
    let restricted = links.iter().filter(|link| !link.is_ordinary());
    restricted
        .flat_map(|link| fence([link.from, link.to].map(|node| nodes[node as usize].position)))
        .collect()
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
