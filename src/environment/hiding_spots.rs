//! Hiding spots, and the node from which each is checked.

use glam::Vec3;

use super::{Environment, Fixture, Kind, Shape};
use crate::base::ids::{self, FixtureId};
use crate::base::math;
use crate::base::node_set::{NodeMask, NodeSet};
use crate::level::Level;

/// Gates are tested at waist height, and a node may be on a slope, so a gate this many metres beyond
/// a hiding spot's node may still affect the choice of node.
const SPOT_MARGIN: f32 = 2.0;

pub(super) struct HidingSpots {
    /// Every hiding spot in order of slot, with its node if it is switched on.
    all: Vec<(FixtureId, Option<u32>)>,
    nodes: NodeSet,
}

impl HidingSpots {
    pub fn new(level: &Level) -> Self {
        Self {
            all: Vec::new(),
            nodes: NodeSet::new(level.node_count()),
        }
    }
}

impl Environment {
    /// The nodes that have a hiding spot.
    #[inline]
    pub fn hiding_spots(&self) -> &NodeSet {
        &self.spots.nodes
    }

    /// The id and position of a hiding spot at `node`.
    pub fn hiding_spot_at(&self, node: u32) -> Option<(FixtureId, Vec3)> {
        let &(id, _) = self.spots.all.iter().find(|spot| spot.1 == Some(node))?;
        Some((id, self.fixtures[id].shape.centre))
    }

    /// The node of a hiding spot, unless that is gone or switched off.
    pub fn hiding_spot_node(&self, id: FixtureId) -> Option<u32> {
        let all = &self.spots.all;
        let place = all.binary_search_by_key(&ids::slot(id), |spot| ids::slot(spot.0));
        place
            .ok()
            .filter(|&place| all[place].0 == id)
            .and_then(|place| all[place].1)
    }

    /// The nearest hiding spot within `reach` metres that someone at `position` could be in.
    pub fn hiding_spot_near(&self, position: Vec3, reach: f32) -> Option<FixtureId> {
        let centre = |id: FixtureId| self.fixtures[id].shape.centre;
        let distance = |id: FixtureId| math::ground_distance(centre(id), position);
        let spots = self
            .spots
            .all
            .iter()
            .filter_map(|&(id, node)| node.map(|_| id));
        spots
            .filter(|&id| distance(id) <= reach && self.is_reached_from_spot(centre(id), position))
            .min_by_key(|&id| distance(id).to_bits())
    }

    pub(super) fn hiding_spot_changed(&mut self, id: FixtureId, new: Option<&Fixture>) {
        let all = &mut self.spots.all;
        let place = all
            .binary_search_by_key(&ids::slot(id), |spot| ids::slot(spot.0))
            .unwrap_or_else(|place| {
                all.insert(place, (id, None));
                place
            });
        let spot = new.filter(|spot| spot.is(Kind::HidingSpot));
        self.set_spot_node(place, spot.map(|spot| self.locate_spot(spot.shape.centre)));
        if new.is_none() {
            self.spots.all.remove(place);
        }
    }

    /// Finds the node of each hiding spot again, if a gate in this box could stand between the spot
    /// and a node that is no farther from it than its own.
    pub(super) fn place_hiding_spots_near(&mut self, shape: &Shape) {
        for place in 0..self.spots.all.len() {
            if let (id, Some(node)) = self.spots.all[place] {
                let spot = self.fixtures[id].shape.centre;
                if shape.is_near(spot, spot.distance(self.level.position(node)) + SPOT_MARGIN) {
                    self.set_spot_node(place, Some(self.locate_spot(spot)));
                }
            }
        }
    }

    fn set_spot_node(&mut self, place: usize, new: Option<u32>) {
        let HidingSpots { all, nodes } = &mut self.spots;
        let old = std::mem::replace(&mut all[place].1, new);
        if old == new {
            return;
        }
        if old.is_some() {
            nodes.clear();
            (all.iter().filter_map(|spot| spot.1)).for_each(|node| nodes.insert(node));
        } else {
            new.into_iter().for_each(|node| nodes.insert(node));
        }
        for node in old.into_iter().chain(new) {
            self.refresh_slice(NodeMask::of(node).slice());
        }
    }
}
