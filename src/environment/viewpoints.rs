//! The level's coarse graph, with its sectors divided where doors and blockers stand.
//!
//! No sector holds an edge with a gate on it, so locking a door changes nothing here, and a guard can
//! get from one sector to another exactly when the open passages say so. The graph depends only on
//! where the gates are now, and moving one repairs only the sectors around it.

use std::sync::Arc;

use glam::Vec3;

use super::Environment;
use crate::base::node_set::NodeMask;
use crate::base::rows::Rows;
use crate::graph::NO_NODE;
use crate::level::{Edge, Homes, Level, Passage, Sectors, push_node};

/// A viewpoint that differs from the bare level's, or that the bare level lacks.
#[derive(Default)]
struct Repaired {
    /// `NO_NODE` while this is spare.
    viewpoint: u32,
    members: Vec<NodeMask>,
    links: Vec<Passage>,
}

pub(crate) struct Viewpoints {
    bare: Arc<Sectors>,
    homes: Homes,
    /// For each viewpoint, its place in `repaired` plus 1, or 0.
    places: Vec<u32>,
    repaired: Vec<Repaired>,
    /// The places in `repaired` that can be used again.
    spare: Vec<u32>,

    // Working memory. Nothing in it outlasts a call.
    touched: Vec<u32>,
    to_link: Vec<u32>,
    candidates: Vec<u32>,
    queue: Vec<u32>,
}

impl Viewpoints {
    pub(super) fn new(level: &Level) -> Self {
        let bare = level.sectors().clone();
        Self {
            homes: bare.homes.clone(),
            places: vec![0; level.node_count()],
            repaired: Vec::new(),
            spare: Vec::new(),
            touched: Vec::new(),
            to_link: Vec::new(),
            candidates: Vec::new(),
            queue: Vec::new(),
            bare,
        }
    }

    /// How many viewpoints the bare level has. They are numbered from 0.
    pub fn bare_count(&self) -> usize {
        self.bare.count()
    }

    pub fn has_one_way_links(&self) -> bool {
        self.bare.has_one_way_links
    }

    /// Every viewpoint, in no set order.
    pub fn all(&self) -> impl Iterator<Item = u32> + Clone {
        let count = self.bare.count() as u32;
        let repaired = self.repaired.iter().map(|it| it.viewpoint);
        (0..count).chain(repaired.filter(move |it| (count..NO_NODE).contains(it)))
    }

    #[inline]
    pub fn node(&self, viewpoint: u32) -> u32 {
        self.bare.nodes[viewpoint as usize]
    }

    /// The viewpoint whose sector holds `node`.
    #[inline]
    pub fn sector(&self, node: u32) -> u32 {
        self.homes.sectors[node as usize]
    }

    #[inline(always)]
    fn row<'a, T>(
        &'a self,
        viewpoint: u32,
        bare: &'a Rows<T>,
        repaired: impl Fn(&'a Repaired) -> &'a [T],
    ) -> &'a [T] {
        match self.places[viewpoint as usize].checked_sub(1) {
            Some(place) => repaired(&self.repaired[place as usize]),
            None if (viewpoint as usize) < bare.len() => &bare[viewpoint],
            // A plan that began before a gate moved may ask about a viewpoint that is gone.
            None => &[],
        }
    }

    #[inline]
    pub fn members(&self, viewpoint: u32) -> &[NodeMask] {
        self.row(viewpoint, &self.bare.members, |it| &it.members)
    }

    pub fn nodes_of(&self, viewpoint: u32) -> impl Iterator<Item = u32> {
        (self.members(viewpoint).iter()).flat_map(|node_mask| node_mask.nodes())
    }

    /// Every passage from a viewpoint, whether it is open or not.
    #[inline]
    pub fn links(&self, viewpoint: u32) -> &[Passage] {
        self.row(viewpoint, &self.bare.links, |it| &it.links)
    }

    /// Call when gates have come onto or left some edges. `ends` are the nodes at both ends of them.
    pub(super) fn repair(&mut self, level: &Level, edges: &Rows<Edge>, ends: &[u32]) {
        let bare = self.bare.clone();
        let mut touched = std::mem::take(&mut self.touched);
        touched.clear();
        touched.extend(ends.iter().map(|&node| bare.homes.sectors[node as usize]));
        touched.sort_unstable();
        touched.dedup();
        for &sector in &touched {
            self.divide(level, edges, &bare, sector);
        }

        let mut to_link = std::mem::take(&mut self.to_link);
        to_link.clear();
        for &sector in &touched {
            let members = bare.members[sector].iter().flat_map(|it| it.nodes());
            let beside = |node: u32| edges[node].iter().map(|edge| edge.to()).chain([node]);
            let start = to_link.len();
            for node in members
                .flat_map(beside)
                .chain(bare.inlets[sector].iter().copied())
            {
                let viewpoint = self.sector(node);
                if !to_link[start..]
                    .iter()
                    .rev()
                    .take(32)
                    .any(|&it| it == viewpoint)
                {
                    to_link.push(viewpoint);
                }
            }
        }
        to_link.sort_unstable();
        to_link.dedup();
        for &viewpoint in &to_link {
            let place = self.place_for(viewpoint);
            let Repaired { members, links, .. } = &mut self.repaired[place];
            self.homes.find_passages(level, edges, members, links);
        }
        (self.touched, self.to_link) = (touched, to_link);
    }

    /// The viewpoint's place in `repaired`. A new entry has the bare level's members, and no links.
    fn place_for(&mut self, viewpoint: u32) -> usize {
        if let Some(place) = self.places[viewpoint as usize].checked_sub(1) {
            return place as usize;
        }
        let place = self.spare.pop().unwrap_or_else(|| {
            self.repaired.push(Repaired::default());
            self.repaired.len() as u32 - 1
        });
        let entry = &mut self.repaired[place as usize];
        entry.viewpoint = viewpoint;
        entry.members.clear();
        if (viewpoint as usize) < self.bare.count() {
            entry.members.extend(&self.bare.members[viewpoint]);
        }
        self.places[viewpoint as usize] = place + 1;
        place as usize
    }

    /// Shares the nodes of one of the bare level's sectors among as many viewpoints as its gates need.
    fn divide(&mut self, level: &Level, edges: &Rows<Edge>, bare: &Sectors, sector: u32) {
        let nodes = || bare.members[sector].iter().flat_map(|it| it.nodes());
        let has_gate = nodes().any(|node| edges[node].iter().any(|edge| edge.gated()));
        for node in nodes().map(|node| node as usize) {
            let old = std::mem::take(&mut self.places[self.homes.sectors[node] as usize]);
            if let Some(place) = old.checked_sub(1) {
                self.repaired[place as usize].viewpoint = NO_NODE;
                self.spare.push(place);
            }
            (self.homes.sectors[node], self.homes.walks[node]) = match has_gate {
                true => (NO_NODE, f32::INFINITY),
                false => (sector, bare.homes.walks[node]),
            };
        }
        if !has_gate {
            return;
        }
        self.candidates.clear();
        (self.candidates).extend(nodes().map(|node| bare.numbers[node as usize]));
        self.candidates.sort_unstable();
        for index in 0..self.candidates.len() {
            let viewpoint = self.candidates[index];
            if self.sector(self.node(viewpoint)) == NO_NODE {
                self.gather(level, edges, viewpoint);
                let place = self.place_for(viewpoint);
                self.repaired[place].members.clear();
            }
        }
        for node in nodes() {
            let place = self.place_for(self.sector(node));
            push_node(&mut self.repaired[place].members, node);
        }
    }

    /// Gives a viewpoint the nodes that have none, and that it sees and can walk to past no gate.
    fn gather(&mut self, level: &Level, edges: &Rows<Edge>, viewpoint: u32) {
        let (centre, Homes { sectors, walks }) =
            (self.bare.nodes[viewpoint as usize], &mut self.homes);
        (sectors[centre as usize], walks[centre as usize]) = (viewpoint, 0.0);
        self.queue.clear();
        self.queue.push(centre);
        let mut next = 0;
        while let Some(&node) = self.queue.get(next) {
            next += 1;
            for edge in edges[node].iter().filter(|it| it.ordinary() && !it.gated()) {
                let (to, walk) = (edge.to(), walks[node as usize] + edge.length);
                let is_gated_back = || edges[to].iter().any(|it| it.to() == node && it.gated());
                let may_join = match sectors[to as usize] {
                    NO_NODE => level.sees(centre, to),
                    other => other == viewpoint && walk < walks[to as usize],
                };
                if may_join && !is_gated_back() {
                    (sectors[to as usize], walks[to as usize]) = (viewpoint, walk);
                    self.queue.push(to);
                }
            }
        }
    }
}

impl Environment {
    #[inline]
    pub fn viewpoints(&self) -> &Viewpoints {
        &self.gates.viewpoints
    }

    #[inline(always)]
    pub fn viewpoint_position(&self, viewpoint: u32) -> Vec3 {
        self.level.position(self.viewpoints().node(viewpoint))
    }

    #[inline]
    pub fn is_open_to_guards(&self, passage: &Passage, keys: u32) -> bool {
        (passage.special_index()).is_none_or(|index| self.admits(index, keys))
    }

    #[inline(always)]
    pub fn is_open_to_targets(&self, passage: &Passage) -> bool {
        (passage.special_edge(self.edges())).is_none_or(Edge::targets)
    }

    /// Visits each viewpoint from which a target can come straight to `viewpoint`, with the metres
    /// between them.
    pub fn each_way_in(&self, viewpoint: u32, mut visit: impl FnMut(u32, f32)) {
        let viewpoints = self.viewpoints();
        for passage in viewpoints.links(viewpoint) {
            let special = passage.special_edge(self.edges());
            let is_two_way = special.is_some() || !viewpoints.has_one_way_links() || {
                (viewpoints.links(passage.to).iter()).any(|back| back.to == viewpoint)
            };
            if is_two_way && special.is_none_or(|edge| edge.ordinary() && edge.targets()) {
                visit(passage.to, passage.length);
            }
        }
        let node = viewpoints.node(viewpoint);
        let leads_in = |edge: &Edge| edge.targets() && viewpoints.sector(edge.to()) == viewpoint;
        for &inlet in &viewpoints.bare.inlets[viewpoints.bare.homes.sectors[node as usize]] {
            if let Some(edge) = self.edges()[inlet].iter().find(|it| leads_in(it)) {
                let metres = match edge.teleports() {
                    true => edge.length + viewpoints.homes.walks[edge.to() as usize],
                    false => self
                        .level
                        .position(inlet)
                        .distance(self.level.position(node)),
                };
                visit(
                    viewpoints.sector(inlet),
                    viewpoints.homes.walks[inlet as usize] + metres,
                );
            }
        }
    }

    /// The passages that a guard who carries `keys` can take from a viewpoint.
    #[inline]
    pub fn open_passages(&self, viewpoint: u32, keys: u32) -> impl Iterator<Item = &Passage> {
        (self.viewpoints().links(viewpoint).iter())
            .filter(move |it| self.is_open_to_guards(it, keys))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::environment::{DoorState, Fixture, Fixtures, Kind, Shape, Volume};
    use crate::{LevelDef, Link, Mesh, Node};

    /// A lattice of waypoints with gaps, and some one-way links.
    fn level(random: &mut fastrand::Rng) -> Arc<Level> {
        let place = |node: u32| Vec3::new((node % 16) as f32, 0.0, (node / 16) as f32);
        let nodes = Vec::from_iter((0..256).map(|node| Node::at(place(node))));
        let pairs = (0..256).flat_map(|from| [(from, from + 1), (from, from + 16)]);
        let pairs = pairs.filter(|&(from, to)| to < 256 && place(from).distance(place(to)) < 1.1);
        let links = pairs.filter_map(|(from, to)| match random.u32(..12) {
            0 => None,
            1 => Some(Link::one_way(to, from)),
            _ => Some(Link::two_way(from, to)),
        });
        let level = Level::from_graph(&nodes, &Vec::from_iter(links), &[], &LevelDef::default());
        level.unwrap().into()
    }

    /// Open ground, whose links can have bypasses.
    fn field() -> Arc<Level> {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let navmesh = Mesh {
            vertices: &corners.map(|(x, z)| Vec3::new(8.0 + 45.0 * x, 0.0, 8.0 + 45.0 * z)),
            indices: &[0, 1, 2, 3],
            polygon_sizes: &[4],
        };
        let floor = Level::from_navmesh(&navmesh, &[], &navmesh, &LevelDef::default());
        floor.unwrap().into()
    }

    #[test]
    fn edits_give_the_same_edges_and_viewpoints_as_a_new_environment() {
        let mut bypasses = 0;
        for seed in 0..16 {
            let mut random = fastrand::Rng::with_seed(seed);
            let level = if seed < 8 {
                level(&mut random)
            } else {
                field()
            };
            let mut edited = Environment::new(level.clone(), 1.0, Fixtures::default());
            let mut ids = Vec::new();
            for _ in 0..60 {
                let [x, z, width, depth, yaw] = [(); 5].map(|()| random.f32());
                let size = Vec3::new(3.0 * width, 2.0, 3.0 * depth);
                let volume = Volume {
                    yaw,
                    ..Volume::new(Vec3::new(16.0 * x, 1.0, 16.0 * z), size)
                };
                let kinds = [
                    Kind::Blocker,
                    Kind::Door(DoorState::Closed),
                    Kind::Door(DoorState::Locked),
                ];
                let new = Fixture::new(kinds[random.usize(..3)], Shape::new(&volume).unwrap());
                random.shuffle(&mut ids);
                match (random.u32(..5), ids.last().copied()) {
                    (0, Some(id)) => _ = (edited.remove(id), ids.pop()),
                    (1, Some(id)) => {
                        _ = edited.replace(id, edited.fixtures[id].moved_to(new.shape))
                    }
                    (2, Some(id)) => {
                        let old = edited.fixtures[id];
                        edited.replace(
                            id,
                            Fixture {
                                enabled: !old.enabled,
                                ..old
                            },
                        );
                    }
                    _ => ids.push(edited.add(new).unwrap().0),
                }

                let fresh = Environment::new(level.clone(), 1.0, edited.fixtures.map(|_, it| *it));
                let describe = |environment: &Environment, node| {
                    let (viewpoints, edges) =
                        (environment.viewpoints(), &environment.edges()[node]);
                    let sector = viewpoints.sector(node);
                    let is_inside = |edge: &&Edge| viewpoints.sector(edge.to()) == sector;
                    assert!(viewpoints.nodes_of(sector).any(|member| member == node));
                    assert!(viewpoints.all().any(|viewpoint| viewpoint == sector));
                    let is_cut = edges.iter().filter(is_inside).any(|edge| edge.gated());
                    let links = viewpoints.links(sector);
                    let is_blocked = environment.is_blocked_edge_end(node);
                    let ways =
                        Vec::from_iter(edges.iter().map(|it| environment.bypass(node, it.to())));
                    format!("{sector} {is_cut} {is_blocked} {edges:?} {links:?} {ways:?}")
                };
                for node in level.nodes() {
                    bypasses += u32::from(edited.stand(node) != level.position(node));
                    assert_eq!(
                        describe(&edited, node),
                        describe(&fresh, node),
                        "seed {seed}"
                    );
                }
            }
        }
        assert!(bypasses > 50, "{bypasses}");
    }
}
