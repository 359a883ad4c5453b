//! What eight panels hide from an eye.
//!
//! A panel hides whatever is inside five planes: its own, and one through the eye and each of its
//! sides. This is `Triangle::crossing`, with all that does not depend on the line's direction worked
//! out beforehand. Points are given as offsets from the eye.

use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

use super::tree::Bounds;
use super::triangle::{EDGE, PARALLEL};
use crate::base::lanes::{LANES, Lanes, larger, smaller};

/// Eight panels.
#[derive(Default)]
#[repr(align(32))]
pub(super) struct Leaf {
    /// The X, Y and Z of their first corners, and of the two sides from those.
    pub vectors: [[Lanes; 3]; 3],
    /// 1 for a triangle, and 0 for a parallelogram.
    pub triangles: Lanes,
}

pub(super) type Vectors<S> = [f32x8<S>; 3];

#[inline(always)]
fn cross<S: Simd>([a, b, c]: Vectors<S>, [x, y, z]: Vectors<S>) -> Vectors<S> {
    [b * z - c * y, c * x - a * z, a * y - b * x]
}

#[inline(always)]
fn load<S: Simd>(simd: S, [x, y, z]: &[Lanes; 3]) -> Vectors<S> {
    [
        f32x8::load_array_ref(simd, x),
        f32x8::load_array_ref(simd, y),
        f32x8::load_array_ref(simd, z),
    ]
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Shadows {
    /// The normals of each panel's plane, and then of the planes through its sides, of which a
    /// triangle's last two are the same. All point into the shadow.
    normals: [[Lanes; 3]; 5],
    /// How far the panel's plane is from the eye, times the length of its normal.
    depths: Lanes,
}

impl Shadows {
    pub const NONE: Self = Self {
        normals: [[[0.0; LANES]; 3]; 5],
        depths: [1.0; LANES],
    };

    #[inline(always)]
    pub fn new<S: Simd>(simd: S, leaf: &Leaf, eye: Vec3) -> Self {
        let ([x, y, z], left, right) = (
            load(simd, &leaf.vectors[0]),
            load(simd, &leaf.vectors[1]),
            load(simd, &leaf.vectors[2]),
        );
        let offset = [-x + eye.x, -y + eye.y, -z + eye.z];
        let (face, u, v) = (
            cross(right, left),
            cross(right, offset),
            cross(offset, left),
        );
        let depth = right[0] * v[0] + right[1] * v[1] + right[2] * v[2];
        let sign = f32x8::splat(simd, 1.0).copysign(depth);
        let triangles = f32x8::load_array_ref(simd, &leaf.triangles);
        let mut normals = Self::NONE.normals;
        for axis in 0..3 {
            let (face, u, v) = (face[axis] * sign, u[axis] * sign, v[axis] * sign);
            normals[0][axis] = face.to_array();
            normals[1][axis] = (u + face * EDGE).to_array();
            normals[2][axis] = (v + face * EDGE).to_array();
            normals[3][axis] = (face * (1.0 + EDGE) - u - v * triangles).to_array();
            normals[4][axis] = (face * (1.0 + EDGE) - u * triangles - v).to_array();
        }
        let depths = larger(depth.abs(), PARALLEL).to_array();
        Self { normals, depths }
    }

    /// A bit for each panel that hides `point`.
    #[inline(always)]
    pub fn over_point<S: Simd>(&self, simd: S, point: Vec3) -> u8 {
        let mut depths = [f32x8::splat(simd, 0.0); 5];
        for (depth, normal) in depths.iter_mut().zip(&self.normals) {
            let [x, y, z] = load(simd, normal);
            *depth = x * point.x + y * point.y + z * point.z;
        }
        inside(depths, f32x8::load_array_ref(simd, &self.depths))
    }

    /// A bit for each panel that may hide part of a box.
    #[inline(always)]
    pub fn over_box<S: Simd>(&self, simd: S, (low, high): Bounds) -> u8 {
        let mut depths = [f32x8::splat(simd, 0.0); 5];
        for (depth, normal) in depths.iter_mut().zip(&self.normals) {
            let [x, y, z] = load(simd, normal);
            *depth = larger(x * low.x, x * high.x)
                + larger(y * low.y, y * high.y)
                + larger(z * low.z, z * high.z);
        }
        inside(depths, f32x8::load_array_ref(simd, &self.depths))
    }

    /// A bit for each of eight points that one of the panels hides.
    #[inline(always)]
    pub fn under<S: Simd>(&self, simd: S, panel: usize, [x, y, z]: Vectors<S>) -> u8 {
        let (lane, mut depths) = (panel % LANES, [f32x8::splat(simd, 0.0); 5]);
        for (depth, normal) in depths.iter_mut().zip(&self.normals) {
            *depth = x * normal[0][lane] + y * normal[1][lane] + z * normal[2][lane];
        }
        inside(depths, f32x8::splat(simd, self.depths[lane]))
    }
}

#[inline(always)]
fn inside<S: Simd>([face, a, b, c, d]: [f32x8<S>; 5], least: f32x8<S>) -> u8 {
    (face.simd_ge(least) & smaller(smaller(a, b), smaller(c, d)).simd_ge(0.0)).to_bitmask() as u8
}
