//! *Gates*, which are doors and blockers, and the links and sight lines that they cut.
//!
//! Only an edge that leads into a gate's box, or across its middle, is cut. So nobody is trapped
//! inside one, however the box is turned.

use std::sync::Arc;

use glam::Vec3;

use super::gate::each_link_near;
use super::volume::WAIST;
use super::{DoorState, Environment, Fixture, Fixtures, Gate, Kind, Shape};
use crate::base::ids::FixtureId;
use crate::base::node_set::{NodeMask, NodeSet};
use crate::base::rows::Rows;
use crate::base::simd::vectorised;
use crate::base::sorting::sort_by;
use crate::level::{Barriers, CROUCH_HEIGHT, Edge, Level, Space, Wedge};

/// An edge that a gate stands on.
struct Crossing {
    gate: FixtureId,
    node: u32,
    /// The edge's place in the node's row.
    index: usize,
    /// Whether the edge gets to the gate's other side. Sound is muffled on these edges alone, so
    /// that a way into the box and out again is muffled once.
    is_through: bool,
}

pub(super) struct Gates {
    /// The level's edges with the gates' flags applied. They are shared with the level until the
    /// first gate changes one.
    edges: Arc<Rows<Edge>>,
    crossings: Vec<Crossing>,
    /// The nodes at both ends of every edge that a locked door or a blocker cuts.
    blocked_edge_ends: NodeSet,
    /// Every gate, in order of id.
    all: Vec<(FixtureId, Gate)>,
    doors: Vec<Gate>,
    /// The closed and locked doors, which stop sight.
    shut: Vec<Gate>,
    /// The locked doors and the blockers, which stop walkers.
    impassable: Vec<Gate>,
    /// The doors that are closed but not locked.
    closed: Vec<(FixtureId, Gate)>,
}

impl Gates {
    pub fn new(level: &Level) -> Self {
        let (edges, blocked_edge_ends) = (level.edges().clone(), NodeSet::new(level.node_count()));
        Self {
            edges,
            crossings: Vec::new(),
            blocked_edge_ends,
            all: Vec::new(),
            doors: Vec::new(),
            shut: Vec::new(),
            impassable: Vec::new(),
            closed: Vec::new(),
        }
    }

    pub fn add(&mut self, level: &Level, id: FixtureId, fixture: &Fixture) {
        let gate = Gate::new(level, fixture);
        let place = self
            .all
            .partition_point(|other| u64::from(other.0) < u64::from(id));
        self.all.insert(place, (id, gate));
        // The box is widened a little, so that a diagonal link cannot squeeze between it and the
        // corner of a cell.
        let gate = gate.widened(0.01);
        each_link_near(level, &gate.shape, |node, index, from, to| {
            if gate.is_walked_into(from, to) {
                self.crossings.push(Crossing {
                    gate: id,
                    node,
                    index,
                    is_through: gate.separates(from + WAIST, to + WAIST),
                });
            }
        });
        sort_by(&mut self.crossings, |it| [it.node, it.index as u32]);
    }

    pub fn remove(&mut self, level: &Level, id: FixtureId) {
        self.clear_edges(level);
        self.crossings.retain(|crossing| crossing.gate != id);
        self.all.retain(|gate| gate.0 != id);
    }

    fn clear_edges(&mut self, level: &Level) {
        self.blocked_edge_ends.clear();
        for &Crossing { node, index, .. } in &self.crossings {
            Arc::make_mut(&mut self.edges)[node][index] = level.edges()[node][index];
        }
    }

    pub fn refresh(&mut self, level: &Level, fixtures: &Fixtures) {
        self.clear_edges(level);
        for crossing in &self.crossings {
            let fixture = &fixtures[crossing.gate];
            let edge = &mut Arc::make_mut(&mut self.edges)[crossing.node][crossing.index];
            edge.add_gate(
                fixture.is_shut() && crossing.is_through,
                fixture.is_impassable(),
            );
            if fixture.is_impassable() {
                self.blocked_edge_ends.insert(crossing.node);
                self.blocked_edge_ends.insert(edge.to());
            }
        }
        let list = |gates: &mut Vec<Gate>, test: fn(&Fixture) -> bool| {
            gates.clear();
            let passing = self.all.iter().filter(|gate| test(&fixtures[gate.0]));
            gates.extend(passing.map(|gate| gate.1));
        };
        list(&mut self.doors, |fixture| {
            matches!(fixture.kind, Kind::Door(_))
        });
        list(&mut self.shut, Fixture::is_shut);
        list(&mut self.impassable, Fixture::is_impassable);
        self.closed.clear();
        self.closed.reserve(self.doors.len());
        let is_closed = |id| fixtures[id].is(Kind::Door(DoorState::Closed));
        self.closed
            .extend(self.all.iter().filter(|gate| is_closed(gate.0)));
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
            .filter(|gate| gate.is_near(from, length));
        near.any(|gate| gate.is_walked_into(from, to))
    }

    pub fn clear_walk(&self, from: Vec3, from_node: u32, to: u32, radius: f32) -> bool {
        let end = self.level.position(to);
        let brushes = |gate: &Gate| gate.shape.widened(radius).is_walked_into(from, end);
        self.level.clear_walk(from, from_node, to, radius)
            && !self.blocks_walk(from, end)
            && !self.gates.impassable.iter().any(brushes)
    }

    /// Whether a wall, a locked door or a blocker stands between two points on the floor. Unlike
    /// [`Self::clear_walk`], this allows for a last step that ends off the navmesh or beside a wall.
    pub fn is_barred(&self, from: Vec3, to: Vec3) -> bool {
        let is_between = |gate: &Gate| gate.separates(from + WAIST, to + WAIST);
        self.level.has_wall_underway(from, to) || self.gates.impassable.iter().any(is_between)
    }

    /// The nearest node that no locked door or blocker cuts off from `position`.
    pub fn locate(&self, position: Vec3) -> u32 {
        self.level
            .locate_among(position, |place| self.is_home(position, place))
    }

    /// Whether the gates let someone at `position` belong to the node at `place`. A node inside a
    /// locked door is no use, because no link leads to it.
    fn is_home(&self, position: Vec3, place: Vec3) -> bool {
        let length = (place - position).abs().element_sum() + 1.0;
        !self.gates.impassable.iter().any(|gate| {
            gate.is_near(position, length)
                && (gate.is_walked_into(position, place) || gate.is_door && gate.shape.holds(place))
        })
    }

    /// The node from which a hiding spot is checked. It is on the spot's side of every door, so that
    /// it stays the same as doors open and shut.
    pub(super) fn locate_spot(&self, spot: Vec3) -> u32 {
        self.level.locate_among(spot, |place| {
            let is_between = |door: &Gate| door.separates(spot + WAIST, place + WAIST);
            self.is_home(spot, place) && !self.gates.doors.iter().any(is_between)
        })
    }

    /// Whether someone who opens the hiding spot at `spot` could get at a person at `position`.
    pub fn is_reached_from_spot(&self, spot: Vec3, position: Vec3) -> bool {
        // A locker may itself be an occluder or a blocker. A place inside one is tested from its
        // node instead.
        let outside = |place: Vec3| {
            let home = self.level.position(self.locate_spot(place));
            let is_enclosed = self.level.is_occluded(place + WAIST, home + WAIST)
                || self.gates.impassable.iter().any(|it| it.shape.holds(place));
            WAIST + if is_enclosed { home } else { place }
        };
        self.can_touch(outside(spot), outside(position))
    }

    /// [`Level::spaces`], on the point's own side of the shut doors.
    pub fn spaces(&self, position: Vec3, lift: f32) -> (Space, Option<Space>) {
        let point = position + Vec3::Y * lift;
        self.level.spaces(position, lift, |place| {
            let from = point.with_y(place.y) + WAIST;
            !self.is_door_between(from, place + WAIST)
        })
    }

    /// The node on the same side of the shut doors as `position`, whose own node is `node`.
    pub fn node_within_doors(&self, position: Vec3, node: u32) -> u32 {
        let is_same_side = |place: Vec3| !self.is_door_between(position + WAIST, place + WAIST);
        if is_same_side(self.level.position(node)) {
            return node;
        }
        self.level.locate_among(position, is_same_side)
    }

    fn is_door_between(&self, from: Vec3, to: Vec3) -> bool {
        self.gates.shut.iter().any(|door| door.separates(from, to))
    }

    /// Counts the barriers between two points. A shut door counts as a wall, unless the line also
    /// passes through the wall that the door is set in.
    pub fn count_barriers(&self, from: Vec3, to: Vec3, barriers: &mut Barriers) {
        barriers.count(&self.level, from, to);
        for door in self.gates.shut.iter().filter(|it| it.separates(from, to)) {
            let frame = door.shape.widened(0.05);
            let is_counted = barriers.points().any(|point| frame.contains(point));
            barriers.walls += u32::from(!is_counted);
        }
    }

    /// Whether the level or a shut door hides `to` from `from`.
    pub fn is_occluded(&self, from: Vec3, to: Vec3) -> bool {
        self.level.is_occluded(from, to) || self.gates.shut.iter().any(|it| it.shields(from, to))
    }

    /// Whether nothing solid keeps a hand at `from` from `to`.
    pub fn can_touch(&self, from: Vec3, to: Vec3) -> bool {
        !self.is_occluded(from, to) && !self.gates.impassable.iter().any(|it| it.shields(from, to))
    }

    /// The closed doors that anyone may open.
    pub fn closed_doors(&self) -> &[(FixtureId, Gate)] {
        &self.gates.closed
    }

    /// [`Level::view`] without the nodes that shut doors hide. Some of the masks may be empty.
    pub fn view(&self, node: u32, apex: Vec3, wedges: &[Wedge], view: &mut Vec<NodeMask>) {
        self.view_past(&self.gates.shut, Gate::solid_from, node, apex, wedges, view);
    }

    /// The view from `node` as if every door were shut. Plans use it because any door may be shut
    /// by the time that the guard arrives. A door whose box holds the node will be open.
    pub fn view_with_doors_shut(&self, node: u32, wedges: &[Wedge], view: &mut Vec<NodeMask>) {
        self.view_past(
            &self.gates.doors,
            |door, _| door.shape,
            node,
            self.level.position(node),
            wedges,
            view,
        );
    }

    fn view_past(
        &self,
        doors: &[Gate],
        solid_from: impl Fn(&Gate, Vec3) -> Shape,
        node: u32,
        apex: Vec3,
        wedges: &[Wedge],
        view: &mut Vec<NodeMask>,
    ) {
        self.level.view(node, apex, wedges, view);
        let range = wedges.iter().map(|wedge| wedge.range).fold(0.0, f32::max);
        let from = apex + Vec3::Y * CROUCH_HEIGHT;
        for door in doors.iter().filter(|door| door.is_near(from, range)) {
            let door = solid_from(door, from);
            vectorised!(self.level.simd(), simd => {
                for node_mask in view.iter_mut() {
                    *node_mask = node_mask.and(!door.entering(from, self.level.offsets(simd, node_mask.slice(), apex)));
                }
            });
        }
    }
}
