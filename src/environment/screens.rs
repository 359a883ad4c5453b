//! *Screens*: boxes of smoke, grass, glass or the like, which stop a share of sight in each metre.
//!
//! The *clarity* of a line is the share of sight, or of lamplight, that gets along it. It falls
//! exponentially with the length inside a screen, by the Beer–Lambert law.

use fearless_simd::{f32x8, prelude::*};
use glam::{Vec3, Vec3Swizzles, Vec4};

use super::lamps::LIT_POINT;
use super::{Environment, Extent, Fixture, FixtureIndex, Kind, Shape};
use crate::base::ids::FixtureId;
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::node_set::NodeMask;
use crate::base::simd::vectorised;
use crate::level::Level;

/// Nothing can be seen along a line with less clarity than this.
pub(crate) const LEAST_CLARITY: f32 = 0.05;
/// With less clarity than this, a guard would rather walk nearer than look.
pub(crate) const FAINT_CLARITY: f32 = 0.25;
/// With less clarity than this, one look is not enough to rule a node out.
pub(crate) const PLAIN_CLARITY: f32 = 0.6;

/// The density of an opaque screen. It leaves nothing of a line through the thinnest box.
const OPAQUE: f32 = 2000.0;

/// Someone inside a screen is assumed to be looked for through up to this many metres of it.
const USUAL_DEPTH: f32 = 2.0;

/// A node's floor reaches this many times the square root of its area to each side.
const FLOOR_REACH: f32 = 0.7;

pub(super) struct Screens {
    /// The screens that are switched on.
    index: FixtureIndex,
    /// For each node, the clarity with which someone who crouches there is seen from outside the
    /// densest screen around them.
    inside: Vec<Lanes>,
}

impl Screens {
    pub fn new(level: &Level) -> Self {
        Self {
            index: FixtureIndex::new(level),
            inside: vec![[1.0; LANES]; level.node_count().div_ceil(LANES)],
        }
    }

    #[inline]
    pub fn at_slice(&self, slice: usize) -> Lanes {
        self.inside[slice]
    }
}

/// The natural logarithm of the factor by which each metre of a screen divides the clarity.
fn density(screen: &Fixture) -> f32 {
    match screen.kind {
        Kind::Screen(def) if def.opacity >= 1.0 => OPAQUE,
        Kind::Screen(def) => -libm::logf(1.0 - def.opacity),
        _ => 0.0,
    }
}

/// The clarity that is left after `depth`, which is a density times a length.
fn clarity_after(depth: f32) -> f32 {
    if depth < 10.0 {
        libm::expf(-depth)
    } else {
        0.0
    }
}

/// [`clarity_after`] for eight lines, as (1 - depth / 256)^256, which errs low by under 2% wherever
/// anything can be seen.
#[inline(always)]
fn clarities_after<S: Simd>(depths: f32x8<S>) -> f32x8<S> {
    let mut left = lanes::smaller(depths, 10.0) * (-1.0 / 256.0) + 1.0;
    for _ in 0..8 {
        left = left * left;
    }
    left
}

/// `shares` times `clarities`, with tiny products as zero so that none becomes subnormal.
#[inline(always)]
fn dimmed(shares: Lanes, clarities: Lanes) -> Lanes {
    lanes::by_halves(shares, clarities, |shares, clarities| {
        let left = shares * clarities;
        Vec4::select(left.cmplt(Vec4::splat(1e-4)), Vec4::ZERO, left)
    })
}

/// The lines from one point, through one screen, to a point at the same height above each node.
struct Lines<'a> {
    environment: &'a Environment,
    from: Vec3,
    /// How far above each node its line ends.
    lift: Vec3,
    shape: &'a Shape,
    extent: Extent,
    density: f32,
}

impl Lines<'_> {
    /// The clarities of the lines to a slice, as if the screen were wider by `margins` on each side.
    /// `None` if they all miss it.
    #[inline(always)]
    fn clarities<S: Simd>(&self, simd: S, slice: usize, margins: Option<Lanes>) -> Option<Lanes> {
        let Environment { level, slices, .. } = self.environment;
        let widest = margins.map_or(0.0, |it| 1.5 * it.into_iter().fold(0.0, f32::max));
        if !(slices.reaching(slice, self.from)).overlaps(&self.extent.grown(widest)) {
            return None;
        }
        let lines = level.offsets(simd, slice, self.from - self.lift);
        let margins = f32x8::load_array(simd, margins.unwrap_or_default());
        let lengths = self.shape.lengths_inside(self.from, lines, margins);
        Some(clarities_after(lengths * self.density).to_array())
    }
}

impl Environment {
    pub(super) fn screen_changed(
        &mut self,
        id: FixtureId,
        old: Option<&Fixture>,
        new: Option<&Fixture>,
    ) {
        let Screens { index, inside } = &mut self.screens;
        let mut fill = |screen: &Fixture, extent: Extent, is_removed: bool| {
            let depth = screen.shape.half.xz().min_element().min(USUAL_DEPTH);
            let clarity = clarity_after(density(screen) * depth);
            let slices = self.slices.within(extent);
            (screen.shape).each_holding(&self.level, slices, LIT_POINT, |nodes| {
                for node in nodes.nodes() {
                    let own = &mut inside.as_flattened_mut()[node as usize];
                    *own = if is_removed { 1.0 } else { own.min(clarity) };
                }
            });
        };
        if let Some(old) = old.filter(|old| old.enabled) {
            let extent = Extent::of(&old.shape);
            index.remove(id, extent);
            fill(old, extent, true);
            index.each(extent.grown(0.01), |other| {
                let other = &self.fixtures[other];
                fill(other, extent.shared_with(Extent::of(&other.shape)), false);
            });
        }
        if let Some(new) = new.filter(|new| new.enabled) {
            index.insert(id, Extent::of(&new.shape));
            fill(new, Extent::of(&new.shape), false);
        }
    }

    /// The clarity that screens leave between two points, whatever else is in the way.
    #[inline]
    pub fn screened_clarity(&self, from: Vec3, to: Vec3) -> f32 {
        let mut depth = 0.0;
        self.screens.index.each(Extent::between(from, to), |id| {
            let screen = &self.fixtures[id];
            if let Some((first, last)) = screen.shape.span(from, to) {
                depth += density(screen) * (last - first) * from.distance(to);
            }
        });
        if depth > 0.0 {
            clarity_after(depth)
        } else {
            1.0
        }
    }

    /// The clarity between two points, which is 0 if the level or a shut door is in the way.
    #[inline]
    pub fn clarity(&self, from: Vec3, to: Vec3) -> f32 {
        match self.is_occluded(from, to) {
            true => 0.0,
            false => self.screened_clarity(from, to),
        }
    }

    /// Whether the level, a shut door or screens hide `to` from an eye at `from`.
    pub fn is_hidden(&self, from: Vec3, to: Vec3) -> bool {
        self.clarity(from, to) < LEAST_CLARITY
    }

    /// Visits the box and the density of each shut door and each screen that dims sight, within
    /// `range` of an eye at `from`.
    pub fn each_door_and_screen(
        &self,
        (from, range): (Vec3, f32),
        mut visit: impl FnMut(Shape, f32),
    ) {
        self.each_screen((from, range), Vec3::ZERO, |screen| {
            visit(*screen.shape, screen.density)
        });
        (self.gates).any_shut(Extent::around(from, Vec3::splat(range)), |door| {
            visit(door.solid_from(from), OPAQUE);
            false
        });
    }

    /// Visits each screen that dims sight within `range` of `from`.
    fn each_screen(&self, (from, range): (Vec3, f32), lift: Vec3, mut visit: impl FnMut(Lines)) {
        let reach = Extent::around(from, Vec3::splat(range + 2.0));
        self.screens.index.each(reach, |id| {
            let screen = &self.fixtures[id];
            let lines = Lines {
                environment: self,
                from,
                lift,
                shape: &screen.shape,
                extent: Extent::of(&screen.shape),
                density: density(screen),
            };
            if lines.density > 0.0 {
                visit(lines);
            }
        });
    }

    /// Multiplies `shares` by the clarity from a point to someone who crouches at each of `nodes`,
    /// which are within a range of that point.
    pub(super) fn dim_by_screens(
        &self,
        source: (Vec3, f32),
        nodes: &[NodeMask],
        shares: &mut [Lanes],
    ) {
        self.each_screen(source, LIT_POINT, |lines| {
            vectorised!(self.level.simd(), simd => {
                for (nodes, shares) in nodes.iter().zip(shares.iter_mut()) {
                    if let Some(clarities) = lines.clarities(simd, nodes.slice(), None) {
                        *shares = dimmed(*shares, clarities);
                    }
                }
            });
        });
    }

    /// Sets `middles` to the clarity from an eye to someone who crouches at each node of `view`, and
    /// `worsts` to no more than the clarity anywhere on that node's floor. Both are left empty if no
    /// screen is within the eye's range. Returns how many screens are.
    pub fn screen_view(
        &self,
        (eye, range): (Vec3, f32),
        view: &[NodeMask],
        [middles, worsts]: [&mut Vec<Lanes>; 2],
    ) -> usize {
        let mut count = 0;
        middles.clear();
        worsts.clear();
        self.each_screen((eye, range), LIT_POINT, |lines| {
            count += 1;
            middles.resize(view.len(), [1.0; LANES]);
            worsts.resize(view.len(), [1.0; LANES]);
            // The widened screen must not contain the eye of a guard who stands beside it.
            let most = 0.9 * lines.shape.gap_beside(eye);
            let most = if most > 0.0 { most } else { f32::MAX };
            vectorised!(self.level.simd(), simd => {
                for ((nodes, middle), worst) in view.iter().zip(middles.iter_mut()).zip(worsts.iter_mut()) {
                    let areas = f32x8::load_array(simd, self.level.area_slices()[nodes.slice()]);
                    let margins = lanes::smaller(areas.sqrt() * FLOOR_REACH, most).to_array();
                    if let Some(widened) = lines.clarities(simd, nodes.slice(), Some(margins)) {
                        *worst = dimmed(*worst, widened);
                        if let Some(clarities) = lines.clarities(simd, nodes.slice(), None) {
                            *middle = dimmed(*middle, clarities);
                        }
                    }
                }
            });
        });
        count
    }

    /// Removes from `view` each node where some screen leaves an eye less than the clarity `least` of
    /// a point `height` metres up. Returns whether any screen is within the eye's range.
    pub fn narrow_by_screens(
        &self,
        (eye, range): (Vec3, f32),
        (height, least): (f32, f32),
        view: &mut [NodeMask],
    ) -> bool {
        let mut is_screened = false;
        self.each_screen((eye, range), Vec3::Y * height, |lines| {
            is_screened = true;
            vectorised!(self.level.simd(), simd => {
                for nodes in view.iter_mut() {
                    if let Some(clarities) = lines.clarities(simd, nodes.slice(), None) {
                        *nodes = nodes.and(!lanes::below(clarities, least));
                    }
                }
            });
        });
        is_screened
    }

    /// For each screen, visits the slices within the eye's range that it may dim, with the clarity to
    /// a point `height` metres above each node.
    pub fn each_screened_slice(
        &self,
        (eye, range): (Vec3, f32),
        height: f32,
        mut visit: impl FnMut(usize, Lanes),
    ) {
        self.each_screen((eye, range), Vec3::Y * height, |lines| {
            // Along an axis on which the eye is outside the screen, lines go on only beyond it.
            let (all, screen) = (Extent::around(eye, Vec3::splat(range)), lines.extent);
            let behind = Extent {
                low: Vec3::select(eye.cmplt(screen.low), screen.low, all.low),
                high: Vec3::select(eye.cmpgt(screen.high), screen.high, all.high),
            };
            vectorised!(self.level.simd(), simd => {
                for slice in self.slices.within(behind) {
                    if let Some(clarities) = lines.clarities(simd, slice, None) {
                        visit(slice, clarities);
                    }
                }
            });
        });
    }
}
