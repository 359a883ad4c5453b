//! The ambient light, and the boxes that replace it. Where boxes overlap, the smallest counts.
//!
//! Each node stores which box decides its light, so dimming a box or changing the ambient light
//! compares no boxes.

use glam::Vec3;

use super::volume::WAIST;
use super::{Environment, Extent, Fixture, FixtureIndex, Kind, Shape};
use crate::base::ids::{self, FixtureId};
use crate::base::lanes::{LANES, Lanes};
use crate::base::node_set::NodeMask;
use crate::level::Level;

/// The source of the nodes that are in no box. A box's source is its slot plus 1.
const AMBIENT: u32 = 0;

#[derive(Clone, Copy)]
struct Source {
    /// The source with the lowest rank wins.
    rank: u64,
    brightness: f32,
}

pub(super) struct LightBoxes {
    /// The boxes that are switched on.
    index: FixtureIndex,
    sources: Vec<Source>,
    /// Each node's source.
    chosen: Vec<[u32; LANES]>,
}

fn source_of(id: FixtureId) -> u32 {
    ids::slot(id) as u32 + 1
}

/// The box and brightness of a light box that is switched on.
fn lit(fixture: Option<&Fixture>) -> Option<(Shape, f32)> {
    match *fixture? {
        Fixture {
            kind: Kind::Light { brightness },
            shape,
            enabled: true,
            ..
        } => Some((shape, brightness)),
        _ => None,
    }
}

impl LightBoxes {
    pub fn new(level: &Level, ambient_light: f32) -> Self {
        let ambient = Source {
            rank: u64::MAX,
            brightness: ambient_light,
        };
        Self {
            index: FixtureIndex::new(level),
            sources: vec![ambient],
            chosen: vec![[AMBIENT; LANES]; level.node_count().div_ceil(LANES)],
        }
    }

    pub fn ambient_light(&self) -> f32 {
        self.sources[AMBIENT as usize].brightness
    }

    #[inline]
    pub fn at_slice(&self, slice: usize) -> Lanes {
        let chosen = self.chosen[slice];
        if chosen == [AMBIENT; LANES] {
            return [self.ambient_light(); LANES];
        }
        chosen.map(|source| self.sources[source as usize].brightness)
    }

    /// Makes `source` the source of those of `nodes` that have no better one.
    #[inline]
    fn offer(sources: &[Source], chosen: &mut [u32; LANES], nodes: NodeMask, source: u32) {
        if nodes.mask() == u8::MAX && *chosen == [AMBIENT; LANES] {
            return chosen.fill(source);
        }
        for node in nodes.nodes() {
            let chosen = &mut chosen[node as usize % LANES];
            if sources[source as usize].rank < sources[*chosen as usize].rank {
                *chosen = source;
            }
        }
    }
}

impl Environment {
    pub fn set_ambient_light(&mut self, light: f32) {
        self.light_boxes.sources[AMBIENT as usize].brightness = light;
        self.refresh_all_cover();
    }

    /// The light at `position` apart from lamps.
    pub(super) fn boxed_light_at(&self, position: Vec3) -> f32 {
        let LightBoxes { index, sources, .. } = &self.light_boxes;
        let mut best = sources[AMBIENT as usize];
        index.each(Extent::around(position + WAIST, Vec3::splat(0.01)), |id| {
            let source = sources[source_of(id) as usize];
            if source.rank < best.rank && self.fixtures[id].shape.holds(position) {
                best = source;
            }
        });
        best.brightness
    }

    pub(super) fn light_box_changed(
        &mut self,
        id: FixtureId,
        old: Option<&Fixture>,
        new: Option<&Fixture>,
    ) {
        let (old, new) = (lit(old), lit(new));
        if let (Some((before, _)), Some((after, brightness))) = (old, new)
            && before == after
        {
            self.light_boxes.sources[source_of(id) as usize].brightness = brightness;
            return;
        }
        if let Some((shape, _)) = old {
            self.remove_light_box(id, &shape);
        }
        if let Some((shape, brightness)) = new {
            self.add_light_box(id, &shape, brightness);
        }
    }

    fn add_light_box(&mut self, id: FixtureId, shape: &Shape, brightness: f32) {
        let (boxes, own) = (&mut self.light_boxes, source_of(id));
        let source = Source {
            rank: u64::from(shape.relative_volume().to_bits()) << 32 | u64::from(own),
            brightness,
        };
        let count = boxes.sources.len().max(own as usize + 1);
        boxes.sources.resize(count, source);
        boxes.sources[own as usize] = source;
        boxes.index.insert(id, Extent::of(shape));
        let slices = self.slices.within(Extent::of(shape));
        shape.each_holding(&self.level, slices, WAIST, |nodes| {
            LightBoxes::offer(&boxes.sources, &mut boxes.chosen[nodes.slice()], nodes, own);
        });
    }

    fn remove_light_box(&mut self, id: FixtureId, shape: &Shape) {
        let LightBoxes {
            index,
            sources,
            chosen,
        } = &mut self.light_boxes;
        let (own, extent) = (source_of(id), Extent::of(shape));
        index.remove(id, extent);
        for slice in self.slices.within(extent) {
            chosen[slice] = chosen[slice].map(|it| if it == own { AMBIENT } else { it });
        }
        // Only a larger box can have lost nodes to this one.
        index.each(extent.grown(0.01), |other| {
            let (source, shape) = (source_of(other), &self.fixtures[other].shape);
            if sources[source as usize].rank > sources[own as usize].rank {
                let slices = self.slices.within(extent.shared_with(Extent::of(shape)));
                shape.each_holding(&self.level, slices, WAIST, |nodes| {
                    LightBoxes::offer(sources, &mut chosen[nodes.slice()], nodes, source);
                });
            }
        });
    }
}
