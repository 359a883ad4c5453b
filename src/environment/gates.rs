//! *Gates*, which are doors and blockers, and the links and sight lines that they cut.
//!
//! Only an edge that leads *into* a gate's box is cut, so nobody is ever trapped inside one,
//! however the box is turned.

use std::sync::Arc;

use glam::Vec3;

use super::{DoorState, Environment, Fixtures, Kind, Shape};
use crate::base::ids::FixtureId;
use crate::base::node_set::{NodeMask, NodeSet};
use crate::base::rows::Rows;
use crate::base::simd::vectorised;
use crate::base::sorting::sort_by;
use crate::level::{CROUCH_HEIGHT, Edge, Level, Surface, Wedge};

pub(super) struct Gates {
    /// The level's edges with the gates' flags applied. They are shared with the level until the
    /// first gate changes one.
    edges: Arc<Rows<Edge>>,
    /// Each edge that a gate stands on, as the gate, the edge's node and its place in that node's
    /// row.
    crossings: Vec<(FixtureId, u32, usize)>,
    /// The nodes at both ends of every edge that a locked door or a blocker cuts.
    blocked_edge_ends: NodeSet,
    /// The boxes of all doors.
    doors: Vec<Shape>,
    /// The boxes of closed and locked doors, which stop sight.
    shut: Vec<Shape>,
    /// The boxes of locked doors and blockers, which stop walkers.
    impassable: Vec<Shape>,
    /// The doors that are closed but not locked.
    closed: Vec<(FixtureId, Shape)>,
}

impl Gates {
    pub fn new(level: &Level) -> Self {
        let (edges, blocked_edge_ends) = (level.edges().clone(), NodeSet::new(level.node_count()));
        Self {
            edges,
            crossings: Vec::new(),
            blocked_edge_ends,
            doors: Vec::new(),
            shut: Vec::new(),
            impassable: Vec::new(),
            closed: Vec::new(),
        }
    }

    pub fn add(&mut self, level: &Level, id: FixtureId, shape: &Shape) {
        level.each_node_near(
            shape.centre,
            shape.reach() + level.longest_link() + Vec3::Y,
            |node| {
                for (index, edge) in level.edges()[node].iter().enumerate() {
                    // The box is widened a little, so that a diagonal link cannot squeeze between
                    // it and the corner of a cell.
                    if shape
                        .widened(0.01)
                        .is_walked_into(level.position(node), level.position(edge.to()))
                    {
                        self.crossings.push((id, node, index));
                    }
                }
            },
        );
        sort_by(&mut self.crossings, |&(_, node, index)| {
            [node, index as u32]
        });
    }

    pub fn remove(&mut self, level: &Level, id: FixtureId) {
        self.clear_edges(level);
        self.crossings.retain(|crossing| crossing.0 != id);
    }

    fn clear_edges(&mut self, level: &Level) {
        self.blocked_edge_ends.clear();
        for &(_, node, index) in &self.crossings {
            Arc::make_mut(&mut self.edges)[node][index] = level.edges()[node][index];
        }
    }

    pub fn refresh(&mut self, level: &Level, fixtures: &Fixtures) {
        self.clear_edges(level);
        for &(id, node, index) in &self.crossings {
            let edge = &mut Arc::make_mut(&mut self.edges)[node][index];
            edge.add_gate(fixtures[id].is_shut(), fixtures[id].is_impassable());
            if fixtures[id].is_impassable() {
                self.blocked_edge_ends.insert(node);
                self.blocked_edge_ends.insert(edge.to());
            }
        }
        let list = |shapes: &mut Vec<Shape>, test: fn(&super::Fixture) -> bool| {
            shapes.clear();
            shapes.extend(
                fixtures
                    .iter()
                    .filter(|(_, fixture)| test(fixture))
                    .map(|(_, fixture)| fixture.shape),
            );
        };
        list(&mut self.doors, |fixture| {
            matches!(fixture.kind, Kind::Door(_))
        });
        list(&mut self.shut, super::Fixture::is_shut);
        list(&mut self.impassable, super::Fixture::is_impassable);
        self.closed.clear();
        self.closed.reserve(self.doors.len());
        let closed = fixtures
            .iter()
            .filter(|(_, door)| door.is(Kind::Door(DoorState::Closed)));
        self.closed
            .extend(closed.map(|(id, door)| (id, door.shape)));
    }
}

impl Environment {
    #[inline]
    pub fn edges(&self) -> &Rows<Edge> {
        &self.gates.edges
    }

    #[inline]
    pub fn guard_edges(&self, node: u32) -> impl Iterator<Item = &Edge> {
        self.edges()[node].iter().filter(|edge| edge.guards())
    }

    #[inline]
    pub fn target_edges(&self, node: u32) -> impl Iterator<Item = &Edge> {
        self.edges()[node].iter().filter(|edge| edge.targets())
    }

    pub fn blocked_edge_ends(&self) -> &NodeSet {
        &self.gates.blocked_edge_ends
    }

    /// Whether there is a link between two nodes that a target cannot take now.
    #[inline]
    pub fn blocks_target(&self, from: u32, to: u32) -> bool {
        self.gates.blocked_edge_ends.contains(from)
            && self.edges()[from]
                .iter()
                .any(|edge| edge.to() == to && !edge.targets())
    }

    /// Whether a locked door or a blocker stands in the way of a straight walk.
    pub fn blocks_walk(&self, from: Vec3, to: Vec3) -> bool {
        let length = (to - from).abs().element_sum() + 1.0;
        let mut near = self
            .gates
            .impassable
            .iter()
            .filter(|shape| shape.is_near(from, length));
        near.any(|shape| shape.is_walked_into(from, to))
    }

    pub fn clear_walk(&self, from: Vec3, from_node: u32, to: u32, radius: f32) -> bool {
        let end = self.level.position(to);
        let brushes = |shape: &Shape| shape.widened(radius).is_walked_into(from, end);
        self.level.clear_walk(from, from_node, to, radius)
            && !self.blocks_walk(from, end)
            && !self.gates.impassable.iter().any(brushes)
    }

    /// The nearest node that no locked door or blocker cuts off from `position`.
    pub fn locate(&self, position: Vec3) -> u32 {
        let nearest = self.level.locate(position);
        let in_reach = |&node: &u32| !self.blocks_walk(position, self.level.position(node));
        if self.gates.impassable.is_empty() || in_reach(&nearest) {
            return nearest;
        }
        let others = self.edges()[nearest]
            .iter()
            .map(|edge| edge.to())
            .filter(in_reach);
        others
            .min_by_key(|&node| {
                position
                    .distance_squared(self.level.position(node))
                    .to_bits()
            })
            .unwrap_or(nearest)
    }

    /// What lies between two points, if anything. A shut door counts as a wall.
    pub fn occluder(&self, from: Vec3, to: Vec3) -> Option<Surface> {
        self.level
            .occluder(from, to)
            .or_else(|| self.is_behind_door(from, to).then_some(Surface::Wall))
    }

    pub fn is_occluded(&self, from: Vec3, to: Vec3) -> bool {
        self.level.is_occluded(from, to) || self.is_behind_door(from, to)
    }

    fn is_behind_door(&self, from: Vec3, to: Vec3) -> bool {
        self.gates.shut.iter().any(|door| door.is_entered(from, to))
    }

    /// The closed doors that anyone may open.
    pub fn closed_doors(&self) -> &[(FixtureId, Shape)] {
        &self.gates.closed
    }

    /// [`Level::view`] without the nodes that shut doors hide. Some of the masks may be empty.
    pub fn view(&self, node: u32, apex: Vec3, wedges: &[Wedge], view: &mut Vec<NodeMask>) {
        self.view_past(&self.gates.shut, node, apex, wedges, view);
    }

    /// The view from `node` as if every door were shut. Plans use it because any door may be shut
    /// by the time that the guard arrives.
    pub fn view_with_doors_shut(&self, node: u32, wedges: &[Wedge], view: &mut Vec<NodeMask>) {
        self.view_past(
            &self.gates.doors,
            node,
            self.level.position(node),
            wedges,
            view,
        );
    }

    fn view_past(
        &self,
        doors: &[Shape],
        node: u32,
        apex: Vec3,
        wedges: &[Wedge],
        view: &mut Vec<NodeMask>,
    ) {
        self.level.view(node, apex, wedges, view);
        let range = wedges.iter().map(|wedge| wedge.range).fold(0.0, f32::max);
        let from = apex + Vec3::Y * CROUCH_HEIGHT;
        for door in doors.iter().filter(|door| door.is_near(from, range)) {
            vectorised!(self.level.simd(), simd => {
                for node_mask in view.iter_mut() {
                    *node_mask = node_mask.and(!door.entering(from, self.level.offsets(simd, node_mask.slice(), apex)));
                }
            });
        }
    }
}
