//! A level as it is seen from above: which storey a position is on, and which position a point on the page means.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch::{Level, Pathfinder};
use hunch_tools::Storeys;
use serde::{Deserialize, Serialize};

/// Half the width of a body, in metres.
pub const RADIUS: f32 = 0.3;

/// Two positions are on one floor if their heights differ by less than this many metres.
const SAME_FLOOR: f32 = 1.2;

/// A point as the page knows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub x: f32,
    pub z: f32,
    pub storey: usize,
}

impl Place {
    pub fn xz(self) -> Vec2 {
        Vec2::new(self.x, self.z)
    }
}

pub struct Site {
    pub level: Arc<Level>,
    pub storeys: Storeys,
    islands: BTreeSet<u32>,
}

impl Site {
    /// Only the islands that `people` are on are shown, because others, such as roofs, would hide the rest. All of a
    /// grid is shown.
    pub fn new(level: Arc<Level>, people: impl Iterator<Item = Vec3>) -> Self {
        let nodes = people.flat_map(|position| level.nearest_node(position));
        let mut islands = BTreeSet::from_iter(nodes.map(|node| level.islands()[node as usize]));
        if level.is_grid() || islands.is_empty() {
            islands.extend(level.islands());
        }
        let nodes = (0..level.node_count() as u32)
            .filter(|&node| islands.contains(&level.islands()[node as usize]));
        Self {
            storeys: Storeys::new(&level, &Vec::from_iter(nodes)),
            level,
            islands,
        }
    }

    pub fn shows(&self, node: u32) -> bool {
        self.islands.contains(&self.level.islands()[node as usize])
    }

    pub fn place(&self, position: Vec3) -> Place {
        Place {
            x: position.x,
            z: position.z,
            storey: self.storeys.of(position),
        }
    }

    /// The floor at a place, or else the floor nearest to it. Another storey is taken only where the place's own has
    /// no floor, as on the far half of some stairs.
    pub fn floor_near(&self, place: Place) -> Result<Vec3> {
        let cost = |position: Vec3| {
            let storeys = self.storeys.of(position).abs_diff(place.storey);
            position.xz().distance(place.xz()) + 1.5 * self.level.spacing() * storeys as f32
        };
        let nodes = self
            .level
            .positions()
            .iter()
            .zip(0..)
            .filter(|node| self.shows(node.1));
        let nearest = nodes
            .map(|node| (cost(*node.0), *node.0))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let node = nearest.map_or(Vec3::ZERO, |nearest| nearest.1);
        Ok((self
            .level
            .walk(node, Vec3::new(place.x, node.y, place.z), RADIUS)?)
        .unwrap_or(node))
    }

    /// The corners of a short way between two positions, without the first. There are none if there is no way.
    pub fn route(&self, from: Vec3, to: Vec3) -> Result<Vec<Vec3>> {
        let level = &*self.level;
        let Some(path) = Pathfinder::new(level).find(
            level,
            level.nearest_node(from)?,
            level.nearest_node(to)?,
        )?
        else {
            return Ok(Vec::new());
        };
        let points = path
            .nodes
            .iter()
            .map(|&node| level.positions()[node as usize]);
        let (mut corners, mut anchor, mut last) = (Vec::new(), from, from);
        for point in points.chain([to]) {
            // A straight walk on a navmesh may end on another storey than the point's.
            let is_straight = level
                .walk(anchor, point, RADIUS)?
                .is_some_and(|end| is_within(end, point, 0.1));
            if last != anchor && !(is_straight && (point.y - anchor.y).abs() < SAME_FLOOR) {
                corners.push(last);
                anchor = last;
            }
            last = point;
        }
        corners.push(to);
        Ok(corners)
    }
}

/// Whether two positions are on one floor, and within `metres` of each other as seen from above.
pub fn is_within(a: Vec3, b: Vec3, metres: f32) -> bool {
    a.xz().distance(b.xz()) <= metres && (a.y - b.y).abs() < SAME_FLOOR
}

/// The share of the way from `from` to `to` at which that crosses a door, if it does.
pub fn crossing(from: Vec3, to: Vec3, [hinge, latch]: [Vec3; 2]) -> Option<f32> {
    let (way, door, offset) = ((to - from).xz(), (latch - hinge).xz(), (hinge - from).xz());
    let [along, across] = [door, way].map(|line| offset.perp_dot(line) / way.perp_dot(door));
    let is_crossed = (0.0..=1.0).contains(&along) && (0.0..=1.0).contains(&across);
    (is_crossed && (from.y - hinge.y).abs() < SAME_FLOOR).then_some(along)
}
