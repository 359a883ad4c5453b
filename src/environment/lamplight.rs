//! The light of every lamp, moving or not, on one person or on the nodes in a guard's view.

use fearless_simd::prelude::*;
use glam::{Vec3, Vec4};

use super::lamp::Beam;
use super::lamps::LIT_POINT;
use super::{Environment, Extent, PLAIN_LIGHT};
use crate::base::ids::{FixtureId, GuardId};
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::math;
use crate::base::node_set::NodeMask;
use crate::base::simd::vectorised;

/// A lamp lights a body if it reaches the middle or a point this many metres to either side.
const SHOULDER: f32 = 0.2;

/// The most rays that one look spends on moving lamps. The nodes that are left over count as unlit,
/// so the look rules out less.
const RAYS_PER_LOOK: u32 = 96;

/// The number of parts of a view that are tested against each moving lamp's range.
const STRIPS: usize = 16;

/// A moving lamp is worth a ray only if it would bring a node to this much light.
const LEAST_LIGHT: f32 = PLAIN_LIGHT / 2.0;

impl Environment {
    /// `light` plus the light of the lamps on someone whose feet are at `position`, up to 1.
    pub(super) fn add_lamplight(&self, position: Vec3, mut light: f32) -> f32 {
        let point = position + LIT_POINT;
        let mut fills = |id: FixtureId| {
            let beam = &self.lamps.glows[id].beam;
            let unshaded = beam.share(point) * beam.brightness;
            if unshaded > 0.0 && light < 1.0 {
                light += unshaded * self.share_reaching(beam, point);
            }
            light >= 1.0
        };
        if !(self.lamps.index).any(Extent::between(point, point), &mut fills) {
            self.lamps.carried.iter().any(|&(id, _)| fills(id));
        }
        light.min(1.0)
    }

    /// The share of a lamp's light that gets to the best lit part of the body around `middle`.
    fn share_reaching(&self, beam: &Beam, middle: Vec3) -> f32 {
        let clarity = |point| {
            let node = || self.level.locate(point - LIT_POINT);
            self.lamp_clarity(beam, point, beam.is_shaded(&self.level, point, node))
        };
        let mut best = clarity(middle);
        let side = math::from_xz(math::towards(beam.origin, middle).perp() * SHOULDER);
        for shoulder in [middle + side, middle - side] {
            let share = if best < 1.0 { clarity(shoulder) } else { 0.0 };
            if share > best {
                // A shoulder may be poking through a thin wall.
                best = best.max(share * self.clarity(middle, shoulder));
            }
        }
        best
    }

    /// The share of a lamp's light that doors and screens let through to a point, unless the level
    /// leaves it shaded.
    #[inline]
    fn lamp_clarity(&self, beam: &Beam, point: Vec3, is_shaded: bool) -> f32 {
        let line = Extent::between(beam.origin, point);
        let is_dark =
            is_shaded || (self.gates).any_shut(line, |door| door.shields(beam.origin, point));
        if is_dark {
            0.0
        } else {
            self.screened_clarity(beam.origin, point)
        }
    }

    /// How far the lamps that a guard carries give plain light, in metres.
    pub fn torch_reach(&self, guard: GuardId) -> f32 {
        let reach = |id| self.lamps.glows[id].beam.reach(PLAIN_LIGHT);
        self.lamps_of(guard).map(reach).fold(0.0, f32::max)
    }

    /// Sets `lights` to the light that a guard can count on at the nodes of `view`. `clarities` is
    /// empty, or holds what screens leave of its sight of each node. The lamps of other guards are
    /// left out. Returns how many rays this took.
    pub fn light_view(
        &self,
        guard: GuardId,
        view: &[NodeMask],
        clarities: &[Lanes],
        lights: &mut Vec<Lanes>,
    ) -> u32 {
        lights.clear();
        lights.extend(view.iter().map(|nodes| self.light_at_slice(nodes.slice())));
        // The guard's own lamp is at its eyes, so it reaches whatever the guard sees.
        for id in self.lamps_of(guard) {
            let beam = &self.lamps.glows[id].beam;
            vectorised!(self.level.simd(), simd => {
                for (place, (nodes, light)) in view.iter().zip(lights.iter_mut()).enumerate() {
                    let clarity = clarities.get(place).copied().unwrap_or([1.0; LANES]);
                    let added = lanes::multiply(self.unshaded(simd, beam, nodes.slice()), clarity);
                    *light = lanes::by_halves(*light, added, |a, b| (a + b).min(Vec4::ONE));
                }
            });
        }
        self.add_moving_lamps(view, lights)
    }

    /// Adds the light of the lamps that are not traced, and returns how many rays this took. The view
    /// is cut into `STRIPS`, and each lamp goes only over those in which it may reach a node that is
    /// not fully lit.
    fn add_moving_lamps(&self, view: &[NodeMask], lights: &mut [Lanes]) -> u32 {
        if self.lamps.untraced.is_empty() || view.is_empty() {
            return 0;
        }
        let (mut strips, length) = ([Extent::EMPTY; STRIPS], view.len().div_ceil(STRIPS));
        for (place, (nodes, &light)) in view.iter().zip(lights.iter()).enumerate() {
            if nodes.mask() & lanes::below(light, 1.0) != 0 {
                let strip = &mut strips[place / length];
                *strip = strip.joined_with(self.slices.of(nodes.slice()));
            }
        }
        let (whole, mut rays) = (
            strips.into_iter().fold(Extent::EMPTY, Extent::joined_with),
            0,
        );
        for &id in &self.lamps.untraced {
            let beam = &self.lamps.glows[id].beam;
            let reach = beam.extent();
            if beam.brightness > 0.0 && reach.overlaps(&whole) {
                let parts = view.chunks(length).zip(lights.chunks_mut(length));
                for (strip, (view, lights)) in strips.iter().zip(parts) {
                    if rays < RAYS_PER_LOOK && reach.overlaps(strip) {
                        self.add_moving_lamp(beam, view, lights, &mut rays);
                    }
                }
            }
        }
        rays
    }

    #[inline(always)]
    fn unshaded<S: Simd>(&self, simd: S, beam: &Beam, slice: usize) -> Lanes {
        let offsets = self.level.offsets(simd, slice, beam.origin - LIT_POINT);
        (beam.shares(offsets) * beam.brightness).to_array()
    }

    /// Whether one test shows that the level shades none of `nodes` from a lamp. A single node's ray is as
    /// quick as that test.
    fn has_open_way(&self, beam: &Beam, nodes: NodeMask) -> bool {
        let line = |node| Extent::between(beam.origin, self.level.position(node) + LIT_POINT);
        nodes.mask().count_ones() > 1 && {
            let lines = (nodes.nodes().map(line)).fold(Extent::EMPTY, Extent::joined_with);
            self.level.is_open_box(lines.low, lines.high)
        }
    }

    fn add_moving_lamp(
        &self,
        beam: &Beam,
        view: &[NodeMask],
        lights: &mut [Lanes],
        rays: &mut u32,
    ) {
        vectorised!(self.level.simd(), simd => {
            for (nodes, light) in view.iter().zip(lights.iter_mut()) {
                let added = self.unshaded(simd, beam, nodes.slice());
                let too_dim = lanes::below(added, 0.05) | lanes::below(lanes::add(*light, added), LEAST_LIGHT);
                let wanted = nodes.and(lanes::below(*light, 1.0) & !too_dim);
                let is_open = self.has_open_way(beam, wanted);
                for node in wanted.nodes().take((RAYS_PER_LOOK - *rays) as usize) {
                    let (lane, point) = (node as usize % LANES, self.level.position(node) + LIT_POINT);
                    let is_shaded = !is_open && beam.is_shaded(&self.level, point, || node);
                    let clarity = self.lamp_clarity(beam, point, is_shaded);
                    light[lane] = (light[lane] + added[lane] * clarity).min(1.0);
                    *rays += 1;
                }
            }
        });
    }
}
