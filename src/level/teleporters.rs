//! *Teleporters*, which are links that take a single step however far they lead. A level's
//! file tells them from other links only by their length.

use glam::Vec3;

use super::{Edge, Level, Node};
use crate::base::pace::Pace;
use crate::base::rows::Rows;

/// The most metres that a teleporter counts as.
const STEP: f32 = 1.0;

/// A teleporter leads more than this many times as far as its length.
const LEAST_GAIN: f32 = 2.0;

/// Someone within this many metres of either end of a teleporter is at that end.
pub(crate) const AT_TELEPORTER: f32 = 0.4;

/// The length of a teleporter that leads `span` metres.
pub(super) fn length(span: f32) -> f32 {
    STEP.min(0.5 * span / LEAST_GAIN)
}

/// Flags the teleporters among the edges of `node`.
pub(super) fn flag(nodes: &[Node], node: u32, edges: &mut [Edge]) {
    for edge in edges.iter_mut().filter(|it| !it.ordinary()) {
        let [from, to] = [node, edge.to()].map(|end| nodes[end as usize].position);
        if from.distance(to) > LEAST_GAIN * edge.length {
            edge.set_teleports();
        }
    }
}

/// Flags all the teleporters among `edges`, and gives their entrances and exits.
pub(super) async fn find(pace: &Pace, nodes: &[Node], edges: &mut Rows<Edge>) -> Vec<[Vec3; 2]> {
    let mut found = Vec::new();
    pace.each(nodes.len(), 10, |node| {
        let row = &mut edges[node as u32];
        flag(nodes, node as u32, row);
        let exits = row.iter().filter(|it| it.teleports());
        found.extend(exits.map(|it| [node, it.to() as usize].map(|end| nodes[end].position)));
    })
    .await;
    found
}

impl Level {
    /// Whether someone at `from` who heads for `to` is stepping into a teleporter, which puts them
    /// there at once.
    #[inline]
    pub fn teleports(&self, from: Vec3, to: Vec3) -> bool {
        let is_taken =
            |ends: &[Vec3; 2]| ends[0].distance(from).max(ends[1].distance(to)) <= AT_TELEPORTER;
        self.teleporters.iter().any(is_taken)
    }

    /// Whether a teleporter that guards may use leads from one node to another.
    #[inline]
    pub(crate) fn guards_teleport(&self, from: u32, to: u32) -> bool {
        !self.teleporters.is_empty()
            && self
                .edge(from, to)
                .is_some_and(|it| it.teleports() && it.guards())
    }

    /// The most metres that one teleporter takes off the straight line between two points.
    pub(crate) fn teleporter_saving(&self, from: Vec3, to: Vec3) -> f32 {
        let saving =
            |ends: &[Vec3; 2]| from.distance(to) - from.distance(ends[0]) - ends[1].distance(to);
        self.teleporters.iter().map(saving).fold(0.0, f32::max)
    }

    /// If there are teleporters, a lower bound on the length of any path from a node to `goal` that takes one.
    pub(super) fn least_by_teleporter(&self, goal: Vec3) -> Option<impl Fn(u32) -> f32> {
        let each = (self.teleporters.iter())
            .map(|&[entrance, exit]| (entrance, entrance, exit.distance(goal)));
        let (low, high, from_exit) =
            each.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1), a.2.min(b.2)))?;
        Some(move |node| {
            let place = self.position(node);
            place.distance(place.clamp(low, high)) + from_exit
        })
    }
}
