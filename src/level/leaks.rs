//! Finds and mends *leaks*, which are links that pass through a wall or leave the navmesh.
//!
//! On a navmesh a leak is replaced by a short way round, if there is one. On a waypoint graph it is
//! left out. This runs in every bake, and when a level of format 1 is loaded, because release 0.1.0
//! stored levels with leaks. A level that has none is left exactly as it is.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec3, Vec3Swizzles};

use super::detour::{Detours, Stop, WALK_EFFORT};
use super::graph::{self, MIN_AREA, is_level};
use super::sight::{CROUCH_HEIGHT, EYE_HEIGHT};
use super::{Ground, Level, Link, MAX_LINKS_PER_NODE, MAX_NODES, Node, Note, NoteKind};
use crate::base::error::{Result, check_count};
use crate::base::node_set::NodeSet;
use crate::base::pace::Pace;
use crate::base::rows::Rows;

/// A new node takes this share of the floor area of the nearer end of its leak.
const AREA_SHARE: f32 = 0.1;
/// A detour's nodes are compared with at most this many nodes of earlier detours.
const MAX_JOINED: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Leak {
    /// The link passes through a wall, so it must go.
    ThroughWall,
    /// The link leaves the navmesh. It stays if there is no short way round, since it may be a
    /// jump.
    OffMesh,
}

#[derive(Default)]
struct Mending {
    nodes: Vec<Node>,
    /// The new nodes by the bits of their positions, so that detours round one corner share them.
    added: BTreeMap<[u32; 3], u32>,
    /// For each new node, the old one that it took its area from.
    donors: Vec<u32>,
    /// The ends of each link that goes, the lower first.
    removed: BTreeSet<(u32, u32)>,
    links: Vec<Link>,
    /// For each end of a detour, the other nodes of its detours so far.
    detours_from: BTreeMap<u32, Vec<u32>>,
    notes: Vec<Note>,
}

impl Mending {
    fn node_for(&mut self, stop: Stop, ends: [u32; 2]) -> u32 {
        let key = stop.position.to_array().map(f32::to_bits);
        if let Some(node) = stop.node.or(self.added.get(&key).copied()) {
            return node;
        }
        let [first, second] =
            ends.map(|end| self.nodes[end as usize].position.distance(stop.position));
        let donor = ends[usize::from(second < first)];
        let left = &mut self.nodes[donor as usize].area;
        let area = (AREA_SHARE * *left).max(MIN_AREA);
        *left = (*left - area).max(MIN_AREA);
        self.donors.push(donor);
        self.nodes.push(Node {
            position: stop.position,
            area,
        });
        *self.added.entry(key).or_insert(self.nodes.len() as u32 - 1)
    }
}

impl Level {
    /// The level with its leaks mended. Fails if it then has too many nodes, or links from one node.
    pub(super) async fn without_leaks(self, pace: &Pace) -> Result<Self> {
        let leaks = self.leaks(pace).await;
        let level = if leaks.is_empty() {
            self
        } else {
            self.mend(pace, leaks).await
        };
        let busiest = level.nodes().map(|node| level.edges[node].len()).max();
        check_count(
            "links from one node",
            busiest.unwrap_or(0),
            MAX_LINKS_PER_NODE,
        )?;
        check_count("nodes", level.node_count(), MAX_NODES)?;
        Ok(level)
    }

    async fn mend(self, pace: &Pace, leaks: Vec<([u32; 2], Leak)>) -> Self {
        let node = |node: usize| Node {
            position: self.positions[node],
            area: self.area(node as u32),
        };
        let mut mending = Mending {
            nodes: pace.map(self.node_count(), 10, node).await,
            ..Mending::default()
        };
        let detours = matches!(self.ground, Ground::Navmesh).then(|| Detours::new(&self));
        for (ends @ [from, to], leak) in leaks {
            let stops = match &detours {
                Some(detours) => detours.find(pace, from, to).await,
                None => None,
            };
            pace.spend(WALK_EFFORT * stops.as_ref().map_or(1, |it| 4 * it.len()))
                .await;
            match stops {
                Some(stops) => {
                    let way: Vec<u32> = (stops.into_iter())
                        .map(|stop| mending.node_for(stop, ends))
                        .collect();
                    let links = way.windows(2).map(|pair| Link::two_way(pair[0], pair[1]));
                    mending.links.extend(links);
                    self.join_detours(&mut mending, &way);
                }
                None if leak == Leak::OffMesh => continue,
                None => {
                    let middle = self.position(from).midpoint(self.position(to));
                    mending.notes.push(Note::one(NoteKind::CutLink, middle));
                }
            }
            mending.removed.insert((from, to));
        }
        self.rebuilt(pace, mending).await
    }

    /// Links a detour to the earlier ones that share an end with it, wherever the two come close.
    /// That end may lie beyond a doorway, and locking the door must not cut the detours apart.
    fn join_detours(&self, mending: &mut Mending, way: &[u32]) {
        for end in way.first().into_iter().chain(way.last()) {
            let earlier = mending.detours_from.entry(*end).or_default();
            let others = way.iter().filter(|&node| node != end);
            for &node in others.clone() {
                let from = mending.nodes[node as usize].position;
                let is_close = |&&other: &&u32| {
                    let to = mending.nodes[other as usize].position;
                    !way.contains(&other)
                        && from.distance(to) <= self.spacing
                        && self.is_clear_on_mesh(from, to)
                };
                let close = earlier.iter().rev().take(MAX_JOINED).filter(is_close);
                mending
                    .links
                    .extend(close.map(|&other| Link::two_way(node, other)));
            }
            earlier.extend(others);
        }
    }

    /// The ends of each leak, the lower first. A one-way or restricted link is never a leak, because
    /// a vent or a drop may well pass through a wall.
    async fn leaks(&self, pace: &Pace) -> Vec<([u32; 2], Leak)> {
        let mut leaks = Vec::new();
        if !matches!(self.ground, Ground::Navmesh | Ground::Walled) {
            return leaks;
        }
        for to in self.nodes() {
            let edges = &self.edges[to];
            pace.spend(400 + 100 * edges.len()).await;
            // Only the links of a bend can leave the navmesh by mistake. Resampling numbers bends
            // last and gives each two links, to which the game may have added a jump.
            let is_bend = matches!(edges.len(), 2 | 3) && edges.iter().all(|edge| edge.to() < to);
            for edge in edges.iter().filter(|it| it.ordinary() && it.to() < to) {
                let [start, end] = [edge.to(), to].map(|node| self.position(node));
                let is_on_mesh = || self.walkway.clear_walk(start, end, 0.0);
                let leak = match self.ground {
                    Ground::Navmesh if is_bend && !is_on_mesh() => Some(Leak::OffMesh),
                    Ground::Navmesh => (self.has_wall_on_mesh(start, end) && is_on_mesh())
                        .then_some(Leak::ThroughWall),
                    _ => self
                        .has_wall_on_link(start, end)
                        .then_some(Leak::ThroughWall),
                };
                leaks.extend(leak.map(|leak| ([edge.to(), to], leak)));
            }
        }
        leaks
    }

    /// Whether a wall that the navmesh was not cut round stands between two points on it. The wall
    /// must be in the way at two heights, so that a step or a low lintel does not count.
    pub(super) fn has_wall_on_mesh(&self, from: Vec3, to: Vec3) -> bool {
        let is_hit = |up: Vec3| self.occluders.has_wall(from + up, to + up);
        !self.has_walls_on_borders
            && is_hit(Vec3::Y * CROUCH_HEIGHT)
            && is_hit(Vec3::Y * EYE_HEIGHT)
    }

    /// Whether a wall stands between two waypoints. A steep link is a ladder, which no wall stops.
    /// A gentler climb may pass through the face of a ledge, so only a wall that also rises above
    /// its upper end stops it.
    fn has_wall_on_link(&self, from: Vec3, to: Vec3) -> bool {
        if is_level(from, to) {
            return self.has_wall_underway(from, to);
        }
        let [from, to] = [from, to].map(|end| end + Vec3::Y * EYE_HEIGHT);
        let top = from.y.max(to.y);
        (to.y - from.y).abs() <= (to - from).xz().length()
            && self.occluders.has_wall(from, to)
            && self.occluders.has_wall(from.with_y(top), to.with_y(top))
    }

    async fn rebuilt(mut self, pace: &Pace, mending: Mending) -> Self {
        let Mending { nodes, removed, .. } = &mending;
        let mut kept = Vec::with_capacity(self.edges.items().len() + 2 * mending.links.len());
        pace.each(self.node_count(), 300, |from| {
            let from = from as u32;
            let edges = self.edges[from].iter().map(move |&edge| (from, edge));
            kept.extend(edges.filter(|&(from, edge)| {
                !removed.contains(&(from.min(edge.to()), from.max(edge.to())))
            }));
        })
        .await;
        let edges = graph::edges_with(pace, kept, nodes, &mending.links).await;
        self.repairs.extend(&mending.notes);
        let mut level = self.relinked(pace, nodes, edges).await;
        // A level that is being baked has no sight yet, and the bake covers the new nodes.
        if level.sight.own.len() > 0 && !mending.donors.is_empty() {
            level.extend_sight(pace, &mending.donors).await;
        }
        level
    }

    /// Adds the new nodes to the sight table. In a level with no walls to test, each sees and is
    /// seen as its donor is.
    async fn extend_sight(&mut self, pace: &Pace, donors: &[u32]) {
        let first_new = self.sight.own.len() as u32;
        let old = |node: u32| {
            node.checked_sub(first_new)
                .map_or(node, |new| donors[new as usize])
        };
        let sees = |node: u32, other: u32| {
            let (from, to) = self.sight_line(node, other);
            match self.lacks_walls {
                true => self.sees(old(node), old(other)),
                false => node == other || !self.occluders.blocked(from, to),
            }
        };
        let mut pairs = Vec::new();
        for new in first_new..self.node_count() as u32 {
            self.each_in_range(new, self.sight_range, |other| {
                pairs.extend(sees(new, other).then_some((new, other)));
                pairs.extend((other < first_new && sees(other, new)).then_some((other, new)));
            });
        }
        let additions = (pace.group(self.node_count(), pairs.len(), &|index| pairs[index])).await;

        let (mut sight, mut seen) = (Rows::default(), NodeSet::new(self.node_count()));
        for node in self.nodes() {
            seen.clear();
            if node < first_new {
                self.sight(node).iter().for_each(|&nodes| seen.add(nodes));
            }
            additions[node].iter().for_each(|&other| seen.insert(other));
            seen.sort();
            sight.push(seen.node_masks());
            if node >= first_new {
                let exposure = self.measure_exposure(node, &sight[node]);
                self.exposures.push(exposure.max(MIN_AREA));
            }
        }
        self.sight.own = sight;
    }
}
