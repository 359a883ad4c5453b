//! The edges that one gate stands on, and the flags that it gives them.
//!
//! Only an edge that leads into a gate's box, or across its middle, is cut. So nobody is trapped
//! inside one, however the box is turned.

use glam::Vec3;

use super::bypasses::Bypasses;
use super::gate::each_link_near;
use super::volume::WAIST;
use super::{Extent, Gate, GateState};
use crate::base::ids::FixtureId;
use crate::base::node_set::NodeMask;
use crate::base::rows::Rows;
use crate::level::{Edge, Level};

/// A box is widened by this many metres, so that a diagonal link cannot squeeze between it and the
/// corner of a cell.
pub(super) const SEAL: f32 = 0.01;

/// An edge that a gate stands on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Crossing {
    pub node: u32,
    /// The edge's place in the node's row.
    pub index: usize,
    /// Whether the edge gets to the gate's other side. Sound is muffled on these edges alone, so
    /// that a way into the box and out again is muffled once.
    is_through: bool,
    /// Whether the edge begins outside the box. A screen muffles sound on these edges alone.
    is_entry: bool,
}

/// A gate, with the edges that it stands on in rising order.
pub(super) struct Placed {
    pub id: FixtureId,
    pub state: GateState,
    pub gate: Gate,
    pub crossings: Vec<Crossing>,
}

impl Placed {
    /// `crossings` is only memory to reuse, until [`Self::find_crossings`] fills it.
    pub fn new(level: &Level, id: FixtureId, state: GateState, crossings: Vec<Crossing>) -> Self {
        Self {
            id,
            state,
            gate: Gate::new(level, &state),
            crossings,
        }
    }

    /// Makes enough room in an edit's working memory that opening or locking the gate allocates nothing.
    pub fn reserve(&self, old_crossings: &mut Vec<Crossing>, edited_nodes: &mut Vec<u32>) {
        old_crossings.reserve(self.crossings.len());
        edited_nodes.reserve(4 * self.crossings.len());
    }

    pub fn find_crossings(&mut self, level: &Level, bypasses: &Bypasses) {
        let sealed = self.gate.widened(SEAL);
        self.crossings.clear();
        let mut add = |node: u32, index: usize, way: &[Vec3]| {
            let legs = || way.windows(2).map(|leg| (leg[0], leg[1]));
            if legs().any(|(from, to)| sealed.is_walked_into(from, to)) {
                self.crossings.push(Crossing {
                    node,
                    index,
                    is_through: legs().any(|(from, to)| sealed.separates(from + WAIST, to + WAIST)),
                    is_entry: !self.state.shape.holds(way[0]),
                });
            }
        };
        each_link_near(level, &sealed.shape, |node, index, from, to| {
            if bypasses
                .between(node, level.edges()[node][index].to())
                .is_none()
            {
                add(node, index, &[from, to]);
            }
        });
        bypasses.each_near(level, Extent::of(&sealed.shape), add);
        self.crossings.sort_unstable();
    }

    pub fn cut(&self, edges: &mut Rows<Edge>, edge_keys: &mut [u16], blocked_edge_ends: &mut [u8]) {
        let GateState {
            is_shut,
            is_impassable,
            is_muffling,
            keys,
            ..
        } = self.state;
        for crossing in &self.crossings {
            let own_keys =
                &mut edge_keys[edges.starts()[crossing.node as usize] as usize + crossing.index];
            let edge = &mut edges[crossing.node][crossing.index];
            if is_impassable {
                *own_keys = keys & if edge.guards() { u16::MAX } else { *own_keys };
            }
            let is_muffled = is_shut && crossing.is_through || is_muffling && crossing.is_entry;
            edge.add_gate(is_muffled, is_impassable);
            for end in [crossing.node, edge.to()].map(NodeMask::of) {
                blocked_edge_ends[end.slice()] |= end.mask() * u8::from(is_impassable);
            }
        }
    }
}

/// Adds the nodes at both ends of `crossings` to `nodes`.
pub(super) fn note_ends<'a>(
    nodes: &mut Vec<u32>,
    level: &Level,
    crossings: impl IntoIterator<Item = &'a Crossing>,
) {
    let ends = |it: &Crossing| [it.node, level.edges()[it.node][it.index].to()];
    nodes.extend(crossings.into_iter().flat_map(ends));
}
