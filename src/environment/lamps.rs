//! Keeps the light that lamps give each node.
//!
//! A lamp that stands still is *traced*: one ray to each node in its range finds the level's own
//! shadows, a few hundred rays in each tick. Its light is then added to the nodes' sums. Dimming the
//! lamp, shutting a door or moving a screen changes those sums with no more rays.
//!
//! A lamp that is moving or carried is in no sum. `lamplight.rs` allows for it where a guard looks.

use fearless_simd::prelude::*;
use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::lamp::{Beam, Lamp};
use super::{Environment, Extent, Fixture, FixtureIndex, Kind};
use crate::base::error::MAX_COORDINATE;
use crate::base::ids::{self, FixtureId, GuardId, Table};
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::node_set::NodeMask;
use crate::base::simd::vectorised;
use crate::level::{CROUCH_HEIGHT, Level};

/// Lamplight is measured this far above the feet, so that low cover shades whoever is behind it.
pub(super) const LIT_POINT: Vec3 = Vec3::new(0.0, CROUCH_HEIGHT, 0.0);

/// About how many rays a tick spends on tracing.
const RAYS_PER_TICK: i32 = 256;

/// A lamp that has moved is traced once it has been still for this many ticks.
const REST_TICKS: u32 = 10;

/// A lamp that has moved gets room to be traced up to this many metres away, since counting its
/// slices in every frame would be slow.
const LEEWAY: f32 = 1.0;

/// A lamp adds a multiple of this to each sum. Sums of such numbers are exact, so taking one away
/// leaves the same bits as if it had never been added.
const STEP: f32 = 1.0 / 256.0;

/// How far the work of finding a lamp's shadows on the nodes has got.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Tracing {
    /// The lamp must stay still for this many more ticks.
    Resting(u32),
    #[default]
    Due,
    /// This many of its masks are done.
    Begun(u32),
    Done,
}

/// The tracing of one lamp, as a save keeps it, so that a restored world casts no rays.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTracing(Tracing, Vec<NodeMask>);

impl SavedTracing {
    pub fn fits(&self, node_count: usize) -> bool {
        let mut nodes = self.1.iter();
        nodes.all(|it| {
            it.slice() * LANES < node_count && it.nodes().all(|node| (node as usize) < node_count)
        })
    }
}

/// What is worked out from one lamp.
#[derive(Default)]
pub(super) struct Glow {
    pub beam: Beam,
    tracing: Tracing,
    /// The nodes in the beam. Tracing removes those that the level shades.
    nodes: Vec<NodeMask>,
    /// For each of those masks, the share of the brightness that gets past doors and screens. It is
    /// empty until the lamp has been traced.
    shares: Vec<Lanes>,
    /// Those two lists have room for every slice in this box.
    reserved: Option<Extent>,
}

pub(super) struct Lamps {
    pub glows: Table<FixtureId, Glow>,
    /// The lamps that nobody carries.
    pub index: FixtureIndex,
    /// Those of them that have yet to be traced, in order of slot.
    pub untraced: Vec<FixtureId>,
    /// The other lamps with their carriers, in order of slot.
    pub carried: Vec<(FixtureId, GuardId)>,
    sums: Vec<Lanes>,
    /// Working memory.
    near: Vec<FixtureId>,
}

impl Lamps {
    pub fn new(level: &Level) -> Self {
        Self {
            glows: Table::default(),
            index: FixtureIndex::new(level),
            untraced: Vec::new(),
            carried: Vec::new(),
            sums: lanes::zeros(level.node_count()),
            near: Vec::new(),
        }
    }

    #[inline]
    pub fn at_slice(&self, slice: usize) -> Lanes {
        self.sums[slice]
    }

    /// Adds a lamp's light to the sums if `sign` is 1, and takes it away if it is -1.
    fn add(&mut self, glow: &Glow, sign: f32) {
        // Adding this rounds a float under 1 to a multiple of `STEP`.
        const ROUNDER: f32 = STEP * (3 << 22) as f32;
        for (nodes, &shares) in glow.nodes.iter().zip(&glow.shares) {
            let sums = &mut self.sums[nodes.slice()];
            *sums = lanes::by_halves(*sums, shares, |sums, shares| {
                let light =
                    (shares * glow.beam.brightness - STEP / 2.0).clamp(Vec4::ZERO, Vec4::ONE);
                sums + ((light + ROUNDER) - ROUNDER) * sign
            });
        }
    }
}

impl Environment {
    pub(super) fn lamp_changed(
        &mut self,
        id: FixtureId,
        old: Option<&Fixture>,
        new: Option<&Fixture>,
    ) {
        let parts = |fixture: &Fixture| Some((fixture.lamp()?, fixture.shape.centre));
        let brightness = new.filter(|new| new.enabled).and_then(Fixture::lamp);
        let brightness = brightness.map_or(0.0, |lamp| lamp.def.brightness);
        match (old.and_then(parts), new.and_then(parts)) {
            (Some((old, from)), Some((new, to))) if from == to && new.has_shadows_of(&old) => {
                self.edit_glow(id, |_, glow| {
                    (glow.beam.brightness, glow.beam.direction) = (brightness, new.direction);
                });
            }
            (Some(_), Some((_, position))) => {
                self.unlist_lamp(id);
                self.lamps.glows[id].tracing = Tracing::Resting(REST_TICKS);
                self.list_lamp(id, position, brightness);
            }
            (None, Some((_, position))) => {
                self.lamps.glows.insert_as(id, Glow::default());
                self.lamps.near.reserve(self.lamps.glows.len());
                self.list_lamp(id, position, brightness);
            }
            (_, None) => {
                self.unlist_lamp(id);
                self.lamps.glows.discard(id);
            }
        }
    }

    fn lamp_mut(&mut self, id: FixtureId) -> &mut Lamp {
        match &mut self.fixtures[id].kind {
            Kind::Lamp(lamp) => lamp,
            _ => unreachable!("only lamps are listed"),
        }
    }

    fn list_lamp(&mut self, id: FixtureId, position: Vec3, brightness: f32) {
        let (lamp, is_before) = (*self.lamp_mut(id), |other| ids::slot(other) < ids::slot(id));
        let mut beam = Beam::new(&self.level, &lamp, position);
        beam.brightness = brightness;
        let lamps = &mut self.lamps;
        lamps.glows[id].beam = beam;
        if lamp.carrier != GuardId::NONE {
            let place = lamps.carried.partition_point(|other| is_before(other.0));
            return lamps.carried.insert(place, (id, lamp.carrier));
        }
        lamps.index.insert(id, beam.extent());
        // Tracing is done in a step, which must not allocate.
        let (glow, extent) = (&mut lamps.glows[id], beam.extent());
        let fits = |room: Extent| (room.low.cmple(extent.low) & room.high.cmpge(extent.high)).all();
        if !glow.reserved.is_some_and(fits) {
            let room = extent.grown(LEEWAY * f32::from(glow.reserved.is_some()));
            let count = self.slices.within(room).count();
            glow.nodes.reserve(count);
            glow.shares.reserve(count);
            glow.reserved = Some(room);
        }
        let place = lamps.untraced.partition_point(|&other| is_before(other));
        lamps.untraced.insert(place, id);
    }

    /// The tracing of each lamp, in order of slot.
    pub fn save_tracing(&self) -> Vec<SavedTracing> {
        let glows = self.lamps.glows.iter();
        Vec::from_iter(glows.map(|(_, glow)| SavedTracing(glow.tracing, glow.nodes.clone())))
    }

    /// Takes up saved tracing in a new environment, which has the same level and lamps.
    pub fn resume_tracing(&mut self, saved: Vec<SavedTracing>) {
        let mut cursor = 0;
        for SavedTracing(tracing, nodes) in saved {
            let Some(id) = self.lamps.glows.next_id(&mut cursor) else {
                break;
            };
            let glow = &mut self.lamps.glows[id];
            glow.tracing = tracing;
            glow.nodes.extend(nodes);
            if tracing == Tracing::Done {
                self.edit_glow(id, Self::shade);
            }
        }
        let Lamps {
            untraced, glows, ..
        } = &mut self.lamps;
        untraced.retain(|&id| glows[id].tracing != Tracing::Done);
    }

    fn unlist_lamp(&mut self, id: FixtureId) {
        self.edit_glow(id, |_, glow| glow.shares.clear());
        let lamps = &mut self.lamps;
        lamps.glows[id].nodes.clear();
        if let Some(place) = lamps.carried.iter().position(|other| other.0 == id) {
            lamps.carried.remove(place);
        } else {
            lamps.index.remove(id, lamps.glows[id].beam.extent());
            if let Ok(place) =
                (lamps.untraced).binary_search_by_key(&ids::slot(id), |&it| ids::slot(it))
            {
                lamps.untraced.remove(place);
            }
        }
    }

    /// Changes a lamp's brightness or shares, and brings the nodes' light up to date.
    fn edit_glow(&mut self, id: FixtureId, edit: impl FnOnce(&Self, &mut Glow)) {
        let mut glow = std::mem::take(&mut self.lamps.glows[id]);
        let was_counted = !glow.shares.is_empty();
        self.lamps.add(&glow, -1.0);
        edit(self, &mut glow);
        self.lamps.add(&glow, 1.0);
        if was_counted || !glow.shares.is_empty() {
            (glow.nodes.iter()).for_each(|nodes| self.refresh_slice(nodes.slice()));
        }
        self.lamps.glows[id] = glow;
    }

    /// Goes on tracing the lamps that stand still.
    pub fn trace_lamps(&mut self) {
        let (mut untraced, mut rays) = (std::mem::take(&mut self.lamps.untraced), RAYS_PER_TICK);
        untraced.retain(|&id| {
            let tracing = match self.lamps.glows[id].tracing {
                Tracing::Resting(0) => Tracing::Due,
                Tracing::Resting(ticks) => Tracing::Resting(ticks - 1),
                tracing if rays <= 0 => tracing,
                Tracing::Due => {
                    rays -= 8 + self.begin_tracing(id) as i32 / 2;
                    self.trace_from(id, 0, &mut rays)
                }
                Tracing::Begun(done) => self.trace_from(id, done as usize, &mut rays),
                Tracing::Done => Tracing::Done,
            };
            self.lamps.glows[id].tracing = tracing;
            tracing != Tracing::Done
        });
        self.lamps.untraced = untraced;
    }

    /// Lists the nodes in a lamp's beam, and returns how many slices they are in.
    fn begin_tracing(&mut self, id: FixtureId) -> usize {
        let Glow { beam, nodes, .. } = &mut self.lamps.glows[id];
        vectorised!(self.level.simd(), simd => {
            for slice in self.slices.within(beam.extent()) {
                let shares = beam.shares(self.level.offsets(simd, slice, beam.origin - LIT_POINT));
                // The last slice is padded with lanes that are no nodes.
                let padding = ((slice + 1) * LANES).saturating_sub(self.level.node_count());
                let mask = shares.simd_gt(1e-4).to_bitmask() as u8 & u8::MAX >> padding;
                nodes.extend((mask != 0).then_some(NodeMask::new(slice, mask)));
            }
        });
        nodes.len()
    }

    fn trace_from(&mut self, id: FixtureId, first: usize, rays: &mut i32) -> Tracing {
        for place in first..self.lamps.glows[id].nodes.len() {
            if *rays <= 0 {
                return Tracing::Begun(place as u32);
            }
            *rays -= self.trace_slice(id, place);
        }
        self.edit_glow(id, Self::shade);
        Tracing::Done
    }

    /// Removes the shaded nodes from one of a lamp's masks, and returns how many rays that took.
    fn trace_slice(&mut self, id: FixtureId, place: usize) -> i32 {
        let Glow { beam, nodes, .. } = &mut self.lamps.glows[id];
        let all = nodes[place];
        for node in all.nodes() {
            if beam.is_shaded(&self.level, self.level.position(node) + LIT_POINT, || node) {
                nodes[place] = nodes[place].and(!NodeMask::of(node).mask());
            }
        }
        all.mask().count_ones() as i32
    }

    /// Computes the shares of a lamp that has been traced.
    fn shade(&self, glow: &mut Glow) {
        let Glow {
            beam,
            nodes,
            shares,
            ..
        } = glow;
        nodes.retain(|nodes| nodes.mask() != 0);
        shares.clear();
        let apex = beam.origin - LIT_POINT;
        vectorised!(self.level.simd(), simd => {
            for nodes in nodes.iter() {
                let open = beam.shares(self.level.offsets(simd, nodes.slice(), apex));
                shares.push(lanes::multiply(open.to_array(), nodes.ones()));
            }
        });
        self.gates.any_shut(beam.extent(), |door| {
            let door = door.solid_from(beam.origin);
            vectorised!(self.level.simd(), simd => {
                for (nodes, shares) in nodes.iter().zip(shares.iter_mut()) {
                    let behind = door.entering(beam.origin, self.level.offsets(simd, nodes.slice(), apex));
                    *shares = lanes::multiply(*shares, nodes.and(!behind).ones());
                }
            });
            false
        });
        self.dim_by_screens((beam.origin, beam.range), nodes, shares);
    }

    /// Call when a door or a screen in `extent` has changed.
    pub(super) fn shade_lamps_near(&mut self, extent: Extent) {
        let Lamps { index, near, .. } = &mut self.lamps;
        index.each(extent, |id| near.push(id));
        while let Some(id) = self.lamps.near.pop() {
            if !self.lamps.glows[id].shares.is_empty() {
                self.edit_glow(id, Self::shade);
            }
        }
    }

    /// The lamps that a guard carries.
    pub fn lamps_of(&self, guard: GuardId) -> impl Iterator<Item = FixtureId> {
        let carried = self.lamps.carried.iter();
        carried.filter_map(move |&(id, carrier)| (carrier == guard).then_some(id))
    }

    /// Leaves the lamps that a guard carried where they are.
    pub fn drop_lamps_of(&mut self, guard: GuardId) {
        while let Some(id) = { self.lamps_of(guard).next() } {
            let old = self.fixtures[id];
            self.lamp_mut(id).carrier = GuardId::NONE;
            self.lamp_changed(id, Some(&old), Some(&{ self.fixtures[id] }));
        }
    }

    /// Puts the lamps that a guard carries at its eyes. `direction` is a unit vector.
    #[inline]
    pub fn move_carried_lamps(&mut self, guard: GuardId, eye: Vec3, direction: Vec3) {
        for place in 0..self.lamps.carried.len() {
            let (id, carrier) = self.lamps.carried[place];
            if carrier == guard {
                // The eyes of a guard at the top of the range of coordinates are above that range.
                let eye = eye.min(Vec3::splat(MAX_COORDINATE));
                self.lamp_mut(id).direction = direction;
                self.fixtures[id].shape.centre = eye;
                let beam = &mut self.lamps.glows[id].beam;
                (beam.origin, beam.direction) = (eye, direction);
            }
        }
    }
}
