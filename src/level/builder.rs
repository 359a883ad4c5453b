//! A waypoint graph that is being edited.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};

use super::boxes::Boxes;
use super::solids::Solids;
use super::{Bake, Level, Link, MAX_LINKS, MAX_NODES, MAX_WALLS, Mesh, Node, Wall, graph};
use crate::base::error::{Error, Result, check_count, check_range, invalid};
use crate::base::pace::at_once;
use crate::base::sorting::sort_by;
use crate::settings::LevelDef;

/// The steepest link that is made automatically, as rise over run.
const MAX_SLOPE: f32 = 1.0;

/// No link is made automatically if the path through another waypoint is shorter than this multiple
/// of the direct distance.
const ACCEPTABLE_DETOUR: f32 = 1.1;

/// Only this many of a waypoint's nearest neighbours are considered for automatic links.
const MAX_TRIED: usize = 32;

/// A waypoint graph that is being edited.
///
/// Each waypoint has an id from 1 up, which it keeps through edits and in JSON. Links here join
/// ids. In the level, waypoints are numbered from 0 in the order of their ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Builder {
    pub(super) waypoints: BTreeMap<u32, Node>,
    /// Keyed by the ids of their two ends, the lower first.
    pub(super) links: BTreeMap<(u32, u32), Link>,
    pub(super) walls: Vec<Wall>,
    occluders: Vec<[Vec3; 3]>,
    pub(super) last_id: u32,
}

/// Two waypoints have one link at most, whichever way it points.
pub(super) fn link_key(from: u32, to: u32) -> (u32, u32) {
    (from.min(to), from.max(to))
}

impl Builder {
    fn check(&self, argument: &'static str, id: u32) -> Result<()> {
        if self.waypoints.contains_key(&id) {
            Ok(())
        } else {
            Err(Error::StaleId {
                argument,
                id: id.into(),
            })
        }
    }

    /// Adds a waypoint, and gives its id.
    pub fn add(&mut self, node: &Node) -> Result<u32> {
        node.check("node.")?;
        check_count("waypoints", self.waypoints.len() + 1, MAX_NODES)?;
        let id_count = (self.last_id as usize).saturating_add(1);
        check_count("waypoint ids", id_count, i32::MAX as usize)?;
        self.last_id += 1;
        self.waypoints.insert(self.last_id, *node);
        Ok(self.last_id)
    }

    /// The waypoint that has an id, if any does.
    pub fn waypoint(&self, id: u32) -> Option<Node> {
        self.waypoints.get(&id).copied()
    }

    /// Moves a waypoint, or changes its area. It keeps its links.
    pub fn set(&mut self, waypoint: u32, node: &Node) -> Result<()> {
        self.check("waypoint", waypoint)?;
        node.check("node.")?;
        self.waypoints.insert(waypoint, *node);
        Ok(())
    }

    /// Removes a waypoint and its links.
    pub fn remove(&mut self, waypoint: u32) -> Result<()> {
        self.check("waypoint", waypoint)?;
        self.waypoints.remove(&waypoint);
        self.links
            .retain(|&(a, b), _| a != waypoint && b != waypoint);
        Ok(())
    }

    /// Links two waypoints, in place of any link between them.
    pub fn link(&mut self, link: &Link) -> Result<()> {
        self.check("link.from", link.from)?;
        self.check("link.to", link.to)?;
        if link.from == link.to {
            return Err(invalid("link", "joins a waypoint to itself"));
        }
        check_count("links", self.links.len() + 1, MAX_LINKS)?;
        let (low, high) = link_key(link.from, link.to);
        let (from, to) = if link.one_way == 0 {
            (low, high)
        } else {
            (link.from, link.to)
        };
        self.links.insert(
            (low, high),
            Link {
                from,
                to,
                one_way: link.one_way.min(1),
                access: link.access,
            },
        );
        Ok(())
    }

    /// Removes any link between two waypoints.
    pub fn unlink(&mut self, from: u32, to: u32) -> Result<()> {
        self.check("from", from)?;
        self.check("to", to)?;
        self.links.remove(&link_key(from, to));
        Ok(())
    }

    /// Adds a wall.
    pub fn add_wall(&mut self, wall: &Wall) -> Result<()> {
        check_count("walls", self.walls.len() + 1, MAX_WALLS)?;
        wall.check("wall")?;
        self.walls.push(*wall);
        Ok(())
    }

    /// Replaces the graph's walls.
    pub fn set_walls(&mut self, walls: &[Wall]) -> Result<()> {
        check_count("walls", walls.len(), MAX_WALLS)?;
        walls
            .iter()
            .enumerate()
            .try_for_each(|(index, wall)| wall.check(format_args!("walls[{index}]")))?;
        self.walls = walls.to_vec();
        Ok(())
    }

    /// Replaces the graph's collision triangles, which serve as walls and floors. They are not
    /// saved in its JSON.
    pub fn set_occluders(&mut self, occluders: &Mesh) -> Result<()> {
        occluders.check("occluders")?;
        let mut polygons = occluders.copy();
        at_once(async |pace| polygons.triangulate(pace).await);
        let triangles = 0..polygons.triangles().len();
        self.occluders = triangles.map(|index| polygons.corners(index)).collect();
        Ok(())
    }

    /// Links waypoints within `range` metres (0 to 1000) that a guard of `radius` (0 to 5) can walk
    /// straight between, unless the path through another waypoint is nearly as short. With
    /// occluders there must be floor all the way. Returns the number of links added.
    pub fn link_where_clear(&mut self, range: f32, radius: f32) -> Result<usize> {
        check_range("range", range, 0.0..=1000.0)?;
        check_range("radius", radius, 0.0..=5.0)?;
        let solids = at_once(async |pace| {
            let corners = |index: usize| self.occluders[index];
            let (count, triangle) = graph::surfaces(&self.walls, self.occluders.len(), corners);
            Solids::new(pace, count, &triangle).await
        });
        let points: Vec<(u32, Vec3)> = self
            .waypoints
            .iter()
            .map(|(&id, node)| (id, node.position))
            .collect();
        let bounds = |index: usize| (points[index].1, points[index].1);
        let boxes = at_once(async |pace| Boxes::new(pace, points.len(), bounds).await);
        let is_clear = |from: Vec3, to: Vec3| {
            // Without occluders the floors are unknown, and a rise of over half a storey might pass
            // through one.
            let has_floor = if self.occluders.is_empty() {
                (to.y - from.y).abs() <= 1.5
            } else {
                solids.has_floor_between(from, to)
            };
            (to.y - from.y).abs() <= MAX_SLOPE * (to - from).xz().length()
                && has_floor
                && solids.clear_walk(from, to, radius)
        };

        let mut found = Vec::new();
        for &(id, from) in &points {
            let mut near = Vec::new();
            boxes.each_within(from - range, from + range, |index| {
                near.push(points[index as usize])
            });
            near.retain(|&(other, to)| other != id && from.distance(to) <= range);
            sort_by(&mut near, |&(other, to)| {
                [from.distance(to).to_bits(), other]
            });
            near.truncate(MAX_TRIED);
            near.retain(|&(_, to)| is_clear(from, to));
            for (rank, &(other, to)) in near.iter().enumerate() {
                let serves = |&(_, via): &(u32, Vec3)| {
                    from.distance(via) + via.distance(to) < ACCEPTABLE_DETOUR * from.distance(to)
                        && via.distance(to) < from.distance(to)
                        && is_clear(via, to)
                };
                if !self.links.contains_key(&link_key(id, other))
                    && !near[..rank].iter().any(serves)
                {
                    found.push(Link::two_way(id, other));
                }
            }
        }
        let before = self.links.len();
        check_count("links", before + found.len() / 2, MAX_LINKS)?;
        found.iter().try_for_each(|link| self.link(link))?;
        Ok(self.links.len() - before)
    }

    /// The waypoints with their ids, in the order of the level's nodes.
    pub fn waypoints(&self) -> impl ExactSizeIterator<Item = (u32, Node)> {
        self.waypoints.iter().map(|(&id, &node)| (id, node))
    }

    /// The links. Their ends are waypoint ids.
    pub fn links(&self) -> impl ExactSizeIterator<Item = Link> {
        self.links.values().copied()
    }

    /// The walls.
    pub fn walls(&self) -> &[Wall] {
        &self.walls
    }

    /// Begins to build a level from the graph.
    pub fn bake(&self, def: &LevelDef) -> Result<Bake> {
        let (ids, nodes): (Vec<u32>, Vec<Node>) = self.waypoints().unzip();
        let node = |id: u32| ids.partition_point(|&other| other < id) as u32;
        let links: Vec<Link> = self
            .links()
            .map(|link| Link {
                from: node(link.from),
                to: node(link.to),
                ..link
            })
            .collect();
        let vertices = self.occluders.as_flattened();
        let indices: Vec<u32> = (0..vertices.len() as u32).collect();
        Bake::from_graph(
            &nodes,
            &links,
            &self.walls,
            &Mesh {
                vertices,
                indices: &indices,
                polygon_sizes: &[],
            },
            def,
        )
    }

    /// Builds a level from the graph.
    pub fn build(&self, def: &LevelDef) -> Result<Level> {
        self.bake(def)?.finish()
    }
}
