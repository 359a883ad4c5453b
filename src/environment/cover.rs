//! How easily a target can be found at each node, given the light, screens, hiding spots and safe
//! areas there.
//!
//! All of it is a function of the fixtures as they are now, whatever edits led to them, so a
//! restored world computes the same bits.

use glam::{Vec3, Vec4};

use super::{AreaKind, Environment, Extent, Fixture, Kind, PLAIN_CLARITY, PLAIN_LIGHT};
use crate::base::ids::FixtureId;
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::node_set::NodeMask;

pub(super) struct Cover {
    /// The light of the boxes and of the lamps that have been traced.
    light: Vec<Lanes>,
    /// For each node, the share of its belief that a look from afar can rule out, and the share
    /// that needs a visit. Both are 0 in a safe area.
    afar: Vec<Lanes>,
    close_by: Vec<Lanes>,
    /// How many fixtures are of a kind that can keep a node from being ruled out from afar.
    fixture_count: usize,
}

impl Cover {
    pub fn new(node_count: usize) -> Self {
        Self {
            light: lanes::zeros(node_count),
            afar: lanes::zeros(node_count),
            close_by: lanes::zeros(node_count),
            fixture_count: 0,
        }
    }
}

fn gives_cover(fixture: &Fixture) -> bool {
    matches!(
        fixture.kind,
        Kind::Light { .. } | Kind::HidingSpot | Kind::Area(AreaKind::Safe) | Kind::Screen(_)
    )
}

impl Environment {
    /// Computes light and cover from nothing. The gates must be in place.
    pub(super) fn build_cover(&mut self) {
        self.refresh_all_cover();
        let mut cursor = 0;
        while let Some(id) = self.fixtures.next_id(&mut cursor) {
            let fixture = self.fixtures[id];
            if !matches!(fixture.kind, Kind::Door(_) | Kind::Blocker) {
                self.update_cover(id, None, Some(&fixture));
            }
        }
    }

    /// Updates light and cover after a fixture of any kind has been added, edited or removed. The
    /// table of fixtures and the gates must be up to date.
    pub(super) fn update_cover(
        &mut self,
        id: FixtureId,
        old: Option<&Fixture>,
        new: Option<&Fixture>,
    ) {
        self.cover.fixture_count += usize::from(new.is_some_and(gives_cover));
        self.cover.fixture_count -= usize::from(old.is_some_and(gives_cover));
        let Some(kind) = new.or(old).map(|fixture| fixture.kind) else {
            return;
        };
        match kind {
            Kind::Light { .. } => self.light_box_changed(id, old, new),
            Kind::Area(_) => self.area_changed(id, old, new),
            Kind::HidingSpot => return self.hiding_spot_changed(id, new),
            Kind::Marker(_) => return self.marker_changed(id, new),
            Kind::Lamp(_) => return self.lamp_changed(id, old, new),
            Kind::Screen(_) => self.screen_changed(id, old, new),
            Kind::Door(_) | Kind::Blocker | Kind::Evidence { .. } => {}
        }
        let shapes = [old, new].map(|fixture| fixture.map(|fixture| fixture.shape));
        let either = |test: fn(&Fixture) -> bool| old.is_some_and(test) || new.is_some_and(test);
        let distinct = if shapes[0] == shapes[1] { 1 } else { 2 };
        for shape in shapes[..distinct].iter().flatten() {
            if either(Fixture::is_gate) {
                self.place_hiding_spots_near(shape);
            }
            if either(Fixture::casts_shadow) {
                self.shade_lamps_near(Extent::of(shape));
            }
            if either(gives_cover) {
                self.refresh_cover(Extent::of(shape));
            }
        }
    }

    pub(super) fn refresh_all_cover(&mut self) {
        (0..self.cover.light.len()).for_each(|slice| self.refresh_slice(slice));
    }

    fn refresh_cover(&mut self, extent: Extent) {
        let slices = std::mem::take(&mut self.slices);
        slices.within(extent).for_each(|it| self.refresh_slice(it));
        self.slices = slices;
    }

    #[inline]
    pub(super) fn refresh_slice(&mut self, slice: usize) {
        let light = lanes::by_halves(
            self.light_boxes.at_slice(slice),
            self.lamps.at_slice(slice),
            |boxed, lamps| (boxed + lamps).min(Vec4::ONE),
        );
        let afar = lanes::by_halves(light, self.screens.at_slice(slice), |light, clarity| {
            // The share is cubed because dim light both shortens a guard's range and slows its
            // noticing. Tiny shares become zero, so that their products are not subnormal.
            let afar =
                (light / PLAIN_LIGHT).min(Vec4::ONE) * (clarity / PLAIN_CLARITY).min(Vec4::ONE);
            Vec4::select(
                afar.cmplt(Vec4::splat(0.05)),
                Vec4::ZERO,
                afar * afar * afar,
            )
        });
        let searched = self.outside_safe_areas(NodeMask::new(slice, u8::MAX));
        let in_the_open = searched.and(!self.hiding_spots().mask(slice));
        let afar = lanes::multiply(afar, in_the_open.ones());
        self.cover.light[slice] = light;
        self.cover.afar[slice] = afar;
        self.cover.close_by[slice] =
            lanes::by_halves(searched.ones(), afar, |all, afar| all - afar);
    }

    /// The light on someone whose feet are at `position`: that of the smallest box that holds them,
    /// or else the ambient light, plus that of every lamp.
    pub fn light_at(&self, position: Vec3) -> f32 {
        self.add_lamplight(position, self.boxed_light_at(position))
    }

    /// How well someone who crouches at `node` shows from a few steps away, from 0 to 1. It is the
    /// light there, dimmed by any screen around them. Lamps that are moving do not count.
    #[inline]
    pub fn visibility_at_node(&self, node: u32) -> f32 {
        let (slice, lane) = (node as usize / LANES, node as usize % LANES);
        self.cover.light[slice][lane] * self.screens.at_slice(slice)[lane]
    }

    #[inline]
    pub(super) fn light_at_slice(&self, slice: usize) -> Lanes {
        self.cover.light[slice]
    }

    /// For each node, the share of a target's chance of being there that a look from afar can rule
    /// out, and the share that needs a visit. `None` if every node can be ruled out from afar.
    pub fn cover(&self) -> Option<(&[Lanes], &[Lanes])> {
        let has_cover =
            self.cover.fixture_count > 0 || self.light_boxes.ambient_light() < PLAIN_LIGHT;
        has_cover.then_some((&self.cover.afar, &self.cover.close_by))
    }
}
