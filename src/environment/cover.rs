//! Light, hiding spots and areas: how easily a target can be found at each node.

use glam::Vec3;

use super::{AreaKind, Environment, Fixture, Kind, PLAIN_LIGHT, Shape};
use crate::base::ids::FixtureId;
use crate::base::lanes::{self, Lanes};
use crate::base::node_set::{NodeMask, NodeSet};

/// Gates are tested at waist height, and a node may be on a slope, so a gate this many metres beyond
/// a hiding spot's node may still affect the choice of node.
const SPOT_MARGIN: f32 = 2.0;

impl Environment {
    /// Finds the node from which each hiding spot is checked, and updates the cover at the old and
    /// the new nodes.
    pub(super) fn place_hiding_spots(&mut self) {
        // The new nodes are listed after the old ones, which are dropped last.
        let old_count = self.spot_nodes.len();
        self.hiding_spots.clear();
        for (id, spot) in self.fixtures.iter() {
            if spot.is(Kind::HidingSpot) {
                let node = self.locate_spot(spot.shape.centre);
                self.hiding_spots.insert(node);
                self.spot_nodes.push((id, node));
            }
        }
        self.refresh_has_cover();
        for index in 0..self.spot_nodes.len() {
            self.refresh_node(self.spot_nodes[index].1);
        }
        self.spot_nodes.drain(..old_count);
        let spots = self
            .fixtures
            .iter()
            .filter(|it| it.1.kind == Kind::HidingSpot);
        // With this much room, switching a spot on or off allocates nothing.
        self.spot_nodes
            .reserve(2 * spots.count() - self.spot_nodes.len());
    }

    /// Whether a gate in this box could stand between a hiding spot and a node that is no farther
    /// from it than its own.
    pub(super) fn has_hiding_spot_near(&self, shape: &Shape) -> bool {
        self.spot_nodes.iter().any(|&(id, node)| {
            let spot = self.fixtures[id].shape.centre;
            shape.is_near(spot, spot.distance(self.level.position(node)) + SPOT_MARGIN)
        })
    }

    /// Recomputes the light and cover of the nodes within `reach` of `centre` along each axis.
    pub(super) fn refresh_cover(&mut self, centre: Vec3, reach: Vec3) {
        self.refresh_has_cover();
        let level = self.level.clone();
        level.each_node_near(centre, reach, |node| self.refresh_node(node));
    }

    fn refresh_has_cover(&mut self) {
        let covers = |fixture: &Fixture| {
            matches!(
                fixture.kind,
                Kind::Light { .. } | Kind::HidingSpot | Kind::Area(AreaKind::Safe)
            )
        };
        self.has_cover = self.ambient_light < PLAIN_LIGHT
            || self.fixtures.iter().any(|(_, fixture)| covers(fixture));
    }

    fn refresh_node(&mut self, node: u32) {
        let position = self.level.position(node);
        let light = self.light_at(position);
        let afar = if self.hiding_spots.contains(node) {
            0.0
        } else {
            (light / PLAIN_LIGHT).min(1.0)
        };
        let searched = if self.is_in(AreaKind::Safe, position) {
            0.0
        } else {
            1.0
        };
        self.light.as_flattened_mut()[node as usize] = light;
        // The share is cubed because dim light both shortens a guard's range and slows its
        // noticing. Tiny shares become zero, so that their products are not subnormal.
        let afar = if afar < 0.05 { 0.0 } else { afar * afar * afar };
        self.afar.as_flattened_mut()[node as usize] = searched * afar;
        self.close_by.as_flattened_mut()[node as usize] = searched * (1.0 - afar);
    }

    /// The light on someone whose feet are at `position`. The smallest volume that holds them
    /// decides it.
    pub fn light_at(&self, position: Vec3) -> f32 {
        let lights = self
            .fixtures
            .iter()
            .filter_map(|(_, fixture)| match fixture.kind {
                Kind::Light { brightness } if fixture.enabled && fixture.shape.holds(position) => {
                    Some((fixture.shape.relative_volume(), brightness))
                }
                _ => None,
            });
        lights
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(self.ambient_light, |light| light.1)
    }

    #[inline]
    pub fn light_at_node(&self, node: u32) -> f32 {
        self.light.as_flattened()[node as usize]
    }

    #[inline]
    pub fn light_at_slice(&self, slice: usize) -> Lanes {
        self.light[slice]
    }

    pub fn is_in(&self, kind: AreaKind, position: Vec3) -> bool {
        self.fixtures
            .iter()
            .any(|(_, fixture)| fixture.is(Kind::Area(kind)) && fixture.shape.holds(position))
    }

    /// The nodes of `node_mask` that are in no safe area.
    #[inline]
    pub fn outside_safe_areas(&self, node_mask: NodeMask) -> NodeMask {
        let slice = node_mask.slice();
        match self.cover() {
            Some((afar, near)) => {
                node_mask.and(!lanes::below(lanes::add(afar[slice], near[slice]), 0.5))
            }
            None => node_mask,
        }
    }

    /// The nodes that have a hiding spot.
    #[inline]
    pub fn hiding_spots(&self) -> &NodeSet {
        &self.hiding_spots
    }

    /// The id and position of a hiding spot at `node`.
    pub fn hiding_spot_at(&self, node: u32) -> Option<(FixtureId, Vec3)> {
        let &(id, _) = self.spot_nodes.iter().find(|spot| spot.1 == node)?;
        Some((id, self.fixtures[id].shape.centre))
    }

    /// For each node, the share of a target's chance of being there that a look from afar can rule
    /// out, and the share that needs a visit. `None` if every node can be ruled out from afar.
    pub fn cover(&self) -> Option<(&[Lanes], &[Lanes])> {
        self.has_cover.then_some((&self.afar, &self.close_by))
    }
}
