//! *Teleporters*, which are one-way links that take a single step however far they lead. A level's
//! file tells them from other links only by their length.

use std::sync::Arc;

use glam::Vec3;

use super::pace::Pace;
use super::{Edge, Level, Node};
use crate::base::rows::Rows;

/// A teleporter leads more than this many times as far as its length.
const LEAST_GAIN: f32 = 2.0;

/// Someone within this many metres of either end of a teleporter is at that end.
const AT_END: f32 = 0.5;

/// Flags the teleporters among `edges`, and gives their entrances and exits.
pub(super) async fn find(pace: &Pace, nodes: &[Node], edges: &mut Rows<Edge>) -> Vec<[Vec3; 2]> {
    let mut found = Vec::new();
    pace.each(nodes.len(), 10, |node| {
        for edge in edges[node as u32].iter_mut().filter(|it| !it.ordinary()) {
            let ends = [node, edge.to() as usize].map(|end| nodes[end].position);
            if ends[0].distance(ends[1]) > LEAST_GAIN * edge.length {
                edge.set_teleports();
                found.push(ends);
            }
        }
    })
    .await;
    found
}

impl Level {
    /// Whether someone at `from` who heads for `to` is stepping into a teleporter, which puts them
    /// there at once. Only a level that [`Bake::set_teleporter`](super::Bake::set_teleporter) marked has any.
    #[inline]
    pub fn teleports(&self, from: Vec3, to: Vec3) -> bool {
        let is_taken =
            |ends: &[Vec3; 2]| ends[0].distance(from).max(ends[1].distance(to)) <= AT_END;
        self.teleporters.iter().any(is_taken)
    }

    /// The most metres that one teleporter takes off the straight line between two points.
    pub(crate) fn teleporter_saving(&self, from: Vec3, to: Vec3) -> f32 {
        let saving =
            |ends: &[Vec3; 2]| from.distance(to) - from.distance(ends[0]) - ends[1].distance(to);
        self.teleporters.iter().map(saving).fold(0.0, f32::max)
    }

    pub(crate) fn has_teleporters(&self) -> bool {
        !self.teleporters.is_empty()
    }

    /// Makes a teleporter of the one-way link between two places, if there is one.
    pub(super) fn set_teleporter(&mut self, places: [Vec3; 2]) {
        let [from, to] = places.map(|place| self.locate(place));
        let (ends, length) = ([from, to].map(|node| self.position(node)), self.spacing);
        let row = &mut Arc::make_mut(&mut self.edges)[from];
        if let Some(edge) = row.iter_mut().find(|it| it.to() == to)
            && !(edge.ordinary() || edge.teleports())
            && ends[0].distance(ends[1]) > LEAST_GAIN * length
        {
            edge.length = length;
            edge.set_teleports();
            self.teleporters.push(ends);
            (self.sectors, self.transitions) = Default::default();
        }
    }
}
