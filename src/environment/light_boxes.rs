//! The ambient light, and the boxes that replace it. Where boxes overlap, the smallest counts.
//!
//! Each node stores which box decides its light, so dimming a box or changing the ambient light
//! compares no boxes. A narrow box can fall between the sparse nodes of open ground, so it also dims
//! each of those whose floor it lies on.

use glam::{Vec3, Vec3Swizzles, Vec4};

use super::volume::WAIST;
use super::{Environment, Extent, Fixture, FixtureIndex, Kind, Shape};
use crate::base::ids::{self, FixtureId};
use crate::base::lanes::{self, LANES, Lanes};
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
    /// The farthest that a sparse node's floor reaches to each side, or 0 if no node is sparse.
    sparse_reach: f32,
    /// For each sparse node, the brightness of the dimmest narrow box on its floor, or 1. It is empty
    /// if no node is sparse.
    dimmest: Vec<Lanes>,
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
        let reaches = level.nodes().filter_map(|node| level.sparse_reach(node));
        let (sparse_reach, slices) = (
            reaches.fold(0.0, f32::max),
            level.node_count().div_ceil(LANES),
        );
        Self {
            index: FixtureIndex::new(level),
            sources: vec![ambient],
            chosen: vec![[AMBIENT; LANES]; slices],
            sparse_reach,
            dimmest: vec![[1.0; LANES]; if sparse_reach > 0.0 { slices } else { 0 }],
        }
    }

    pub fn ambient_light(&self) -> f32 {
        self.sources[AMBIENT as usize].brightness
    }

    #[inline]
    pub fn at_slice(&self, slice: usize) -> Lanes {
        let chosen = self.chosen[slice];
        let light = match chosen == [AMBIENT; LANES] {
            true => [self.ambient_light(); LANES],
            false => chosen.map(|source| self.sources[source as usize].brightness),
        };
        (self.dimmest.get(slice)).map_or(light, |&it| lanes::by_halves(light, it, Vec4::min))
    }

    fn is_narrow(&self, shape: &Shape) -> bool {
        shape.half.xz().min_element() < self.sparse_reach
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
            return self.dim_sparse_nodes_near(&after);
        }
        if let Some((shape, _)) = old {
            self.remove_light_box(id, &shape);
            self.dim_sparse_nodes_near(&shape);
        }
        if let Some((shape, brightness)) = new {
            self.add_light_box(id, &shape, brightness);
            self.dim_sparse_nodes_near(&shape);
        }
    }

    /// Brings `dimmest` and the cover up to date round a box that has changed, if that is narrow.
    fn dim_sparse_nodes_near(&mut self, shape: &Shape) {
        if !self.light_boxes.is_narrow(shape) {
            return;
        }
        // A box that is widened and turned grows by up to the diagonal of its margin.
        let margin = 1.5 * self.light_boxes.sparse_reach;
        let slices = std::mem::take(&mut self.slices);
        for slice in slices.within(Extent::of(shape).grown(margin)) {
            let (boxes, mut dimmest) = (&self.light_boxes, [1.0_f32; LANES]);
            boxes.index.each(slices.of(slice).grown(margin), |id| {
                let shape = &self.fixtures[id].shape;
                let brightness = boxes.sources[source_of(id) as usize].brightness;
                for (light, node) in dimmest.iter_mut().zip((slice * LANES) as u32..) {
                    let is_on_floor = |reach| shape.widened(reach).holds(self.level.position(node));
                    if boxes.is_narrow(shape)
                        && self.level.sparse_reach(node).is_some_and(is_on_floor)
                    {
                        *light = light.min(brightness);
                    }
                }
            });
            self.light_boxes.dimmest[slice] = dimmest;
            self.refresh_slice(slice);
        }
        self.slices = slices;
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
            ..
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
