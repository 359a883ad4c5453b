//! Safe areas, trespass areas and bounds: which of them hold a place.

use glam::Vec3;

use super::volume::WAIST;
use super::{AreaKind, Environment, Extent, Fixture, FixtureIndex, Kind};
use crate::base::ids::FixtureId;
use crate::base::lanes::LANES;
use crate::base::node_set::NodeMask;
use crate::level::Level;

pub(super) struct Areas {
    index: FixtureIndex,
    /// For each slice, the mask of its nodes that are in a safe area.
    safe: Vec<u8>,
}

impl Areas {
    pub fn new(level: &Level) -> Self {
        Self {
            index: FixtureIndex::new(level),
            safe: vec![0; level.node_count().div_ceil(LANES)],
        }
    }
}

impl Environment {
    pub fn is_in(&self, kind: AreaKind, position: Vec3) -> bool {
        let holds = |area: &Fixture| area.is(Kind::Area(kind)) && area.shape.holds(position);
        let place = Extent::around(position + WAIST, Vec3::splat(0.01));
        self.areas.index.any(place, |id| holds(&self.fixtures[id]))
    }

    /// The nodes of `node_mask` that are in no safe area.
    #[inline]
    pub fn outside_safe_areas(&self, node_mask: NodeMask) -> NodeMask {
        node_mask.and(!self.areas.safe[node_mask.slice()])
    }

    pub(super) fn area_changed(
        &mut self,
        id: FixtureId,
        old: Option<&Fixture>,
        new: Option<&Fixture>,
    ) {
        let Areas { index, safe } = &mut self.areas;
        let is_safe = |area: &Fixture| area.is(Kind::Area(AreaKind::Safe));
        let mut mark = |area: &Fixture, extent: Extent, mask: u8| {
            if is_safe(area) {
                let slices = self.slices.within(extent);
                area.shape
                    .each_holding(&self.level, slices, WAIST, |nodes| {
                        let safe = &mut safe[nodes.slice()];
                        *safe = *safe & !nodes.mask() | mask & nodes.mask();
                    });
            }
        };
        if let Some(old) = old {
            let extent = Extent::of(&old.shape);
            index.remove(id, extent);
            mark(old, extent, 0);
            index.each(extent.grown(0.01), |other| {
                let other = &self.fixtures[other];
                if is_safe(old) {
                    mark(other, extent.shared_with(Extent::of(&other.shape)), u8::MAX);
                }
            });
        }
        if let Some(new) = new {
            index.insert(id, Extent::of(&new.shape));
            mark(new, Extent::of(&new.shape), u8::MAX);
        }
    }
}
