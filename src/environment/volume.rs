//! Upright boxes.

use fearless_simd::{f32x8, prelude::*};
use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::base::error::{MAX_COORDINATE, Result, check_range, check_vector, is_in_range};
use crate::base::lanes::{larger, smaller};
use crate::base::math;
use crate::base::node_set::NodeMask;
use crate::base::simd::vectorised;
use crate::level::Level;

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Volume {
    /// The middle of the box.
    pub centre: Vec3,
    /// The box's whole extent along each of its own axes. Metres, from 0.
    pub size: Vec3,
    /// How far the box is turned, from +X towards +Z. Radians.
    pub yaw: f32,
}

impl Volume {
    /// A box that is not turned.
    pub fn new(centre: Vec3, size: Vec3) -> Self {
        Self {
            centre,
            size,
            yaw: 0.0,
        }
    }
}

/// A [`Volume`] that has been validated, in the form that the geometry tests use.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shape {
    pub centre: Vec3,
    /// Half its size along each of its own axes.
    pub half: Vec3,
    /// The box's own X axis, as a unit vector on the floor plane.
    pub axis: Vec2,
}

impl Shape {
    pub fn new(volume: &Volume) -> Result<Self> {
        check_vector("volume.centre", volume.centre)?;
        volume
            .size
            .to_array()
            .into_iter()
            .try_for_each(|size| check_range("volume.size", size, 0.0..=MAX_COORDINATE))?;
        check_range("volume.yaw", volume.yaw, -1e4..=1e4)?;
        // A box with no thickness could be crossed without ever being entered.
        Ok(Self {
            centre: volume.centre,
            half: (volume.size / 2.0).max(Vec3::splat(0.005)),
            axis: math::direction(volume.yaw),
        })
    }

    pub fn point(position: Vec3) -> Self {
        Self {
            centre: position,
            half: Vec3::ZERO,
            axis: Vec2::X,
        }
    }

    pub fn is_valid(&self) -> bool {
        is_in_range(self.centre) && self.half.min_element() >= 0.0 && self.axis.is_normalized()
    }

    /// Whether the two differ by no more than [`math::TOLERANCE`].
    pub fn is_almost(&self, other: &Self) -> bool {
        let swing = self.axis.perp_dot(other.axis).abs() * self.half.xz().length();
        self.centre.distance(other.centre) + self.half.distance(other.half) + swing
            <= math::TOLERANCE
    }

    pub fn widened(self, margin: f32) -> Self {
        Self {
            half: self.half + Vec3::new(margin, 0.0, margin),
            ..self
        }
    }

    /// The same box, with what was its own Z axis as its X axis.
    pub fn with_axes_swapped(self) -> Self {
        Self {
            half: self.half.zyx(),
            axis: self.axis.perp(),
            ..self
        }
    }

    /// The half size of the box's axis-aligned bounds.
    pub fn reach(&self) -> Vec3 {
        let axis = self.axis.abs();
        Vec3::new(
            axis.dot(self.half.xz()),
            self.half.y,
            axis.yx().dot(self.half.xz()),
        )
    }

    /// An eighth of the box's volume, which is enough for comparing sizes.
    pub fn relative_volume(&self) -> f32 {
        self.half.element_product()
    }

    fn local(&self, point: Vec3) -> Vec3 {
        let offset = point - self.centre;
        Vec3::new(
            offset.xz().dot(self.axis),
            offset.y,
            self.axis.perp_dot(offset.xz()),
        )
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.local(point).abs().cmple(self.half).all()
    }

    /// Whether someone whose feet are at `position` counts as inside the box.
    pub fn holds(&self, position: Vec3) -> bool {
        self.contains(position + WAIST)
    }

    /// Whether a segment enters the box from outside. One that starts inside does not count, so
    /// that someone inside can see and walk out.
    pub fn is_entered(&self, from: Vec3, to: Vec3) -> bool {
        self.span(from, to).is_some_and(|(first, _)| first > 0.0)
    }

    /// The shares of a segment at which its part inside the box begins and ends, if it has one.
    pub fn span(&self, from: Vec3, to: Vec3) -> Option<(f32, f32)> {
        let (from, to) = (self.local(from), self.local(to));
        let (mut first, mut last) = (0.0_f32, 1.0_f32);
        for axis in 0..3 {
            let (start, along, half) = (from[axis], to[axis] - from[axis], self.half[axis]);
            if start.min(to[axis]) > half || start.max(to[axis]) < -half {
                return None;
            }
            if along != 0.0 {
                let (a, b) = ((-half - start) / along, (half - start) / along);
                (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
            }
        }
        (first <= last).then_some((first, last))
    }

    /// [`Self::is_entered`] for eight segments from one point, each given by its extent along each
    /// axis.
    #[inline(always)]
    pub fn entering<S: Simd>(&self, from: Vec3, lines: [f32x8<S>; 3]) -> u8 {
        let [first, last] = self.spans(from, lines, f32x8::splat(lines[0].simd, 0.0));
        (first.simd_gt(0.0) & first.simd_le(last)).to_bitmask() as u8
    }

    /// [`Self::span`] for eight such segments, if the box were wider by each lane's margin. A
    /// segment that misses the box ends before it begins.
    #[inline(always)]
    fn spans<S: Simd>(
        &self,
        from: Vec3,
        [x, y, z]: [f32x8<S>; 3],
        margins: f32x8<S>,
    ) -> [f32x8<S>; 2] {
        let from = self.local(from);
        let (mut first, mut last) = (f32x8::splat(x.simd, 0.0), f32x8::splat(x.simd, 1.0));
        let across = z * self.axis.x - x * self.axis.y;
        for (axis, along) in [x * self.axis.x + z * self.axis.y, y, across]
            .into_iter()
            .enumerate()
        {
            let (start, half) = (from[axis], margins * f32::from(axis != 1) + self.half[axis]);
            // Dividing by zero could make a NaN below, and CPUs disagree on the minimum of a NaN
            // and a number. So the divisor is kept away from zero.
            let pace = f32x8::splat(x.simd, 1.0) / larger(along.abs(), 1e-12).copysign(along);
            let (a, b) = (pace * (-half - start), pace * (half - start));
            (first, last) = (larger(first, smaller(a, b)), smaller(last, larger(a, b)));
        }
        [first, last]
    }

    /// The length of each of eight segments from one point that is inside the box, if the box were
    /// wider by that lane's margin on each side.
    #[inline(always)]
    pub fn lengths_inside<S: Simd>(
        &self,
        from: Vec3,
        lines @ [x, y, z]: [f32x8<S>; 3],
        margins: f32x8<S>,
    ) -> f32x8<S> {
        let [first, last] = self.spans(from, lines, margins);
        larger(last - first, 0.0) * (x * x + y * y + z * z).sqrt()
    }

    /// Visits the nodes of each of `slices` whose point `lift` above the floor is inside the box.
    #[inline]
    pub fn each_holding(
        &self,
        level: &Level,
        slices: impl Iterator<Item = usize>,
        lift: Vec3,
        mut visit: impl FnMut(NodeMask),
    ) {
        vectorised!(level.simd(), simd => {
            for slice in slices {
                // The steps are those of `contains`, so that the two agree to the bit.
                let [x, y, z] = level.offsets(simd, slice, -lift);
                let (x, y, z) = (x - self.centre.x, y - self.centre.y, z - self.centre.z);
                let inside = (x * self.axis.x + z * self.axis.y).abs().simd_le(self.half.x)
                    & y.abs().simd_le(self.half.y)
                    & (z * self.axis.x - x * self.axis.y).abs().simd_le(self.half.z);
                visit(NodeMask::new(slice, inside.to_bitmask() as u8));
            }
        });
    }

    /// How much wider the box could be on each side before it reached over or under `point`. It is
    /// negative if it does already.
    pub fn gap_beside(&self, point: Vec3) -> f32 {
        (self.local(point).abs() - self.half).xz().max_element()
    }

    /// Whether any of the box is within `distance` of `point`.
    pub fn is_within(&self, point: Vec3, distance: f32) -> bool {
        let beyond = (self.local(point).abs() - self.half).max(Vec3::ZERO);
        beyond.length_squared() <= distance * distance
    }

    /// A quick, conservative test of whether any of the box is within `distance` of `point`.
    #[inline]
    pub fn is_near(&self, point: Vec3, distance: f32) -> bool {
        let reach = distance + self.half.element_sum();
        self.centre.distance_squared(point) <= reach * reach
    }

    /// [`Self::is_entered`] for someone who walks between two points on the floor.
    pub fn is_walked_into(&self, from: Vec3, to: Vec3) -> bool {
        self.is_entered(from + WAIST, to + WAIST)
    }

    /// [`Self::is_walked_into`], but also for someone who starts inside.
    pub fn is_met(&self, from: Vec3, to: Vec3) -> bool {
        self.span(from + WAIST, to + WAIST).is_some()
    }

    /// Where `point` is once it is pushed straight out to `metres` in front of each of the four sides.
    pub fn pushed_out(&self, point: Vec3, metres: f32) -> [Vec3; 4] {
        let (local, half) = (self.local(point).xz(), self.half.xz() + metres);
        [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].map(|side| {
            let push = side * (half.dot(side.abs()) - local.dot(side));
            point + math::from_xz(self.axis.rotate(push))
        })
    }

    /// The point of the box's outline, or inside it, that is nearest to `point` and level with it.
    pub fn nearest_beside(&self, point: Vec3) -> Vec3 {
        let (local, half) = (self.local(point).xz(), self.half.xz());
        point + math::from_xz(self.axis.rotate(local.clamp(-half, half) - local))
    }

    /// The corners of the box's outline at mid height.
    pub fn outline(&self) -> [Vec3; 4] {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| {
            self.centre + math::from_xz(self.axis.rotate(Vec2::new(x, z) * self.half.xz()))
        })
    }
}

/// Volumes are tested this far above the feet, so that one which stands on the floor need not dip
/// below it.
pub(super) const WAIST: Vec3 = Vec3::new(0.0, 0.5, 0.0);
