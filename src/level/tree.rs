//! A bounding volume hierarchy over a list of items, with eight boxes to a branch, so that one vector
//! instruction tests all eight. A leaf is one item, or eight where memory matters more than speed.
//!
//! The order of the items is the whole structure: branch `n` holds the children from `8 * n` on.
//! So a list that was stored in a good order needs no sorting when it is loaded. The tree only
//! narrows a search, and callers make their own exact tests.

use fearless_simd::{f32x8, prelude::*};
use glam::{Vec2, Vec3, Vec4};

use crate::base::lanes::{self, LANES, Lanes};
use crate::base::pace::Pace;
use crate::base::simd::{self, vectorised};
use crate::base::sorting::{ordered, sort_by};

/// The lowest and the highest corner of a box.
pub(super) type Bounds = (Vec3, Vec3);

pub(super) const EMPTY: Bounds = (Vec3::INFINITY, Vec3::NEG_INFINITY);

pub(super) fn union(a: Bounds, b: Bounds) -> Bounds {
    (a.0.min(b.0), a.1.max(b.1))
}

/// Gives a flat box some thickness, and more of it far from the origin, where floats are coarser.
#[inline]
pub(super) fn padded((low, high): Bounds) -> Bounds {
    let margin = 0.01 + 1e-6 * low.abs().max(high.abs()).max_element();
    (low - margin, high + margin)
}

/// The low X, Y and Z of eight boxes, and then their high X, Y and Z.
#[repr(align(64))]
pub(super) struct Branch([Lanes; 6]);

pub(super) struct Tree {
    /// The first layer holds the boxes of the leaves, and the last has one branch at most.
    layers: Vec<Vec<Branch>>,
    simd: fearless_simd::Level,
}

/// A good order for items with these bounds, as their indices. It is the same on every platform.
///
/// The list is halved again and again by whichever of the boxes' six coordinates varies most, which
/// also parts large boxes from small ones (Agarwal and others, "Box-trees and R-trees with
/// near-optimal query time", 2002).
pub(super) async fn arrange(
    pace: &Pace,
    count: usize,
    bounds: impl Fn(usize) -> Bounds,
) -> Vec<u32> {
    let item = |index| {
        let (low, high) = bounds(index);
        // Adding zero makes a negative zero positive.
        let coordinates = [low.x, low.y, low.z, high.x, high.y, high.z].map(|it| it + 0.0);
        (coordinates, index as u32)
    };
    let mut items = pace.map(count, 30, item).await;
    let mut parts = vec![&mut items[..]];
    while let Some(part) = parts.pop() {
        if part.len() <= LANES {
            sort_by(part, |item| [item.1]);
            continue;
        }
        let (mut least, mut most) = (part[0].0, part[0].0);
        pace.each(part.len(), 3, |index| {
            for (axis, value) in part[index].0.into_iter().enumerate() {
                least[axis] = if value < least[axis] {
                    value
                } else {
                    least[axis]
                };
                most[axis] = if value > most[axis] {
                    value
                } else {
                    most[axis]
                };
            }
        })
        .await;
        let axis = (0..6).max_by_key(|&axis| (most[axis] - least[axis]).to_bits());
        let axis = axis.expect("there are six axes");
        let key =
            |item: &([f32; 6], u32)| u64::from(ordered(item.0[axis])) << 32 | u64::from(item.1);
        let child = LANES.pow((part.len() - 1).ilog2() / LANES.ilog2());
        let middle = part.len().div_ceil(child) / 2 * child;
        pace.select(part, middle, key).await;
        parts.extend(<[_; 2]>::from(part.split_at_mut(middle)));
    }
    let order = pace.map(count, 4, |index| items[index].1).await;
    pace.free(items).await;
    order
}

#[inline(always)]
fn inverse(step: f32) -> f32 {
    1.0 / if step.abs() < 1e-20 { 1e-20 } else { step }
}

/// A segment, made ready for tests against boxes.
struct Segment {
    from: [f32; 3],
    inverse: [f32; 3],
}

impl Segment {
    #[inline(always)]
    fn new(from: Vec3, along: Vec3) -> Self {
        Self {
            from: from.to_array(),
            inverse: [inverse(along.x), inverse(along.y), inverse(along.z)],
        }
    }

    /// A bit for each of the boxes that the segment touches.
    #[inline(always)]
    fn touches<S: Simd>(&self, simd: S, branch: &Branch) -> u8 {
        let (mut enters, mut leaves) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.001));
        for axis in 0..3 {
            let (from, inverse) = (self.from[axis], self.inverse[axis]);
            let back = 3 * usize::from(inverse < 0.0);
            let near = f32x8::load_array_ref(simd, &branch.0[axis + back]);
            let far = f32x8::load_array_ref(simd, &branch.0[axis + 3 - back]);
            enters = lanes::larger(enters, (near - from) * inverse);
            leaves = lanes::smaller(leaves, (far - from) * inverse);
        }
        enters.simd_le(leaves).to_bitmask() as u8
    }
}

/// All the segments from one point to the points of a box, made ready for tests against boxes.
pub(super) struct Beam {
    from: [f32; 3],
    /// For each of a branch's six coordinates, the inverse of the beam's step that reaches it first.
    inverses: [f32; 6],
    /// For each of them, infinity if the beam enters a box there, and its negative if it leaves.
    roles: [f32; 6],
}

impl Beam {
    /// `ends` are offsets from `from`.
    #[inline(always)]
    pub fn new(from: Vec3, (low, high): Bounds) -> Self {
        let (mut inverses, mut roles) = ([0.0; 6], [0.0; 6]);
        for axis in 0..3 {
            (inverses[axis], inverses[axis + 3]) = (inverse(high[axis]), inverse(low[axis]));
            roles[axis] = f32::INFINITY.copysign(inverses[axis]);
            roles[axis + 3] = f32::INFINITY.copysign(-inverses[axis + 3]);
        }
        let from = from.to_array();
        Self {
            from,
            inverses,
            roles,
        }
    }

    /// A bit for each of the boxes that the beam touches.
    #[inline(always)]
    pub fn touches<S: Simd>(&self, simd: S, branch: &Branch) -> u8 {
        let (mut enters, mut leaves) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.001));
        for (side, coordinates) in branch.0.iter().enumerate() {
            let share = (f32x8::load_array_ref(simd, coordinates) - self.from[side % 3])
                * self.inverses[side];
            enters = lanes::larger(enters, lanes::smaller(share, self.roles[side]));
            leaves = lanes::smaller(leaves, lanes::larger(share, self.roles[side]));
        }
        enters.simd_le(leaves).to_bitmask() as u8
    }
}

/// A bit for each of a branch's boxes that overlaps a box.
#[inline(always)]
fn overlapping<S: Simd>(simd: S, branch: &Branch, (low, high): Bounds) -> u8 {
    let mut lanes = u8::MAX;
    for axis in 0..3 {
        let starts = f32x8::load_array_ref(simd, &branch.0[axis]).simd_le(high[axis]);
        let ends = f32x8::load_array_ref(simd, &branch.0[axis + 3]).simd_ge(low[axis]);
        lanes &= (starts & ends).to_bitmask() as u8;
    }
    lanes
}

fn box_in(branch: &Branch, lane: usize) -> Bounds {
    let [a, b, c, d, e, f] = &branch.0;
    (
        Vec3::new(a[lane], b[lane], c[lane]),
        Vec3::new(d[lane], e[lane], f[lane]),
    )
}

async fn layer(pace: &Pace, count: usize, bounds: impl Fn(usize) -> Bounds) -> Vec<Branch> {
    let branch = |index: usize| {
        let mut branch = [[0.0; LANES]; 6];
        for (lane, child) in (LANES * index..).take(LANES).enumerate() {
            let (low, high) = if child < count { bounds(child) } else { EMPTY };
            for axis in 0..3 {
                (branch[axis][lane], branch[axis + 3][lane]) = (low[axis], high[axis]);
            }
        }
        Branch(branch)
    };
    pace.map(count.div_ceil(LANES), 1000, branch).await
}

impl Tree {
    /// A tree over `count` items, with `leaf_size` of them to a leaf.
    pub async fn new(
        pace: &Pace,
        (count, leaf_size): (usize, usize),
        bounds: impl Fn(usize) -> Bounds,
    ) -> Self {
        let leaf = |leaf: usize| {
            let items = leaf_size * leaf..count.min(leaf_size * (leaf + 1));
            padded(items.map(&bounds).fold(EMPTY, union))
        };
        let mut layers = vec![layer(pace, count.div_ceil(leaf_size), leaf).await];
        while let Some(below) = layers.last().filter(|below| below.len() > 1) {
            let whole = |index: usize| {
                let boxes = (0..LANES).map(|lane| box_in(&below[index], lane));
                boxes.fold(EMPTY, union)
            };
            let above = layer(pace, below.len(), whole).await;
            layers.push(above);
        }
        let simd = simd::best();
        Self { layers, simd }
    }

    /// A walk over the leaves, which [`Walk::next`] advances.
    #[inline(always)]
    pub fn walk(&self) -> Walk<'_> {
        Walk {
            layers: &self.layers,
            layer: self.layers.len(),
            branch: 0,
            waiting: u64::from(!self.layers[0].is_empty()),
        }
    }

    /// Whether `test` holds for any leaf that the segment touches.
    pub fn any_along(&self, from: Vec3, to: Vec3, test: &mut dyn FnMut(usize) -> bool) -> bool {
        vectorised!(self.simd, simd => {
            let (segment, mut walk) = (Segment::new(from, to - from), self.walk());
            loop {
                match walk.next(#[inline(always)] |branch| segment.touches(simd, branch)) {
                    Some(leaf) if !test(leaf) => {}
                    found => break found.is_some(),
                }
            }
        })
    }

    /// Whether `test` holds for any leaf that overlaps a box.
    pub fn any_within(&self, bounds: Bounds, test: &mut dyn FnMut(usize) -> bool) -> bool {
        vectorised!(self.simd, simd => {
            let mut walk = self.walk();
            loop {
                let leaf = walk.next(#[inline(always)] |branch| overlapping(simd, branch, bounds));
                match leaf {
                    Some(leaf) if !test(leaf) => {}
                    found => break found.is_some(),
                }
            }
        })
    }

    /// Visits the leaves that overlap a box, and that lie across the upright plane through `origin`
    /// along `bearing`.
    pub fn each_across(
        &self,
        bounds: Bounds,
        (origin, bearing): (Vec3, Vec2),
        visit: &mut dyn FnMut(usize),
    ) {
        let normal = bearing.perp();
        // The sides of a box that meet at its corner farthest behind the plane.
        let (x, z) = (
            3 * usize::from(normal.x < 0.0),
            2 + 3 * usize::from(normal.y < 0.0),
        );
        vectorised!(self.simd, simd => {
            let mut walk = self.walk();
            while let Some(leaf) = walk.next(#[inline(always)] |branch| {
                let behind = (f32x8::load_array_ref(simd, &branch.0[x]) - origin.x) * normal.x
                    + (f32x8::load_array_ref(simd, &branch.0[z]) - origin.z) * normal.y;
                let ahead = (f32x8::load_array_ref(simd, &branch.0[3 - x]) - origin.x) * normal.x
                    + (f32x8::load_array_ref(simd, &branch.0[7 - z]) - origin.z) * normal.y;
                let across = (behind.simd_le(0.0) & ahead.simd_ge(0.0)).to_bitmask() as u8;
                across & overlapping(simd, branch, bounds)
            }) {
                visit(leaf);
            }
        })
    }

    /// Visits the leaves whose boxes have a `distance` of at most `limit`, the nearer first within
    /// each branch. `visit` returns the limit from then on.
    ///
    /// `distance` is given the X, Y and Z of the offsets of `point` from four boxes.
    pub fn each_nearby(
        &self,
        (point, distance): (Vec3, &impl Fn([Vec4; 3]) -> Vec4),
        mut limit: f32,
        visit: &mut dyn FnMut(usize) -> f32,
    ) {
        if !self.layers[0].is_empty() {
            let root = (self.layers.len() - 1, 0);
            self.descend(root, (point, distance), &mut limit, visit);
        }
    }

    fn descend(
        &self,
        (layer, index): (usize, usize),
        (point, distance): (Vec3, &impl Fn([Vec4; 3]) -> Vec4),
        limit: &mut f32,
        visit: &mut dyn FnMut(usize) -> f32,
    ) {
        let (Branch(sides), mut distances) = (&self.layers[layer][index], [0.0; LANES]);
        for half in [0, 4] {
            // An empty box is infinitely far away.
            let offset = |axis: usize| {
                let side = |side: usize| Vec4::from_slice(&sides[side][half..]);
                let own = Vec4::splat(point[axis]);
                own - own.max(side(axis)).min(side(axis + 3))
            };
            distance([offset(0), offset(1), offset(2)]).write_to_slice(&mut distances[half..]);
        }
        while let (lane, least) = lanes::least(distances)
            && least <= limit.min(f32::MAX)
        {
            distances[lane] = f32::INFINITY;
            let child = LANES * index + lane;
            match layer {
                0 => *limit = visit(child),
                _ => self.descend((layer - 1, child), (point, distance), limit, visit),
            }
        }
    }
}

pub(super) struct Walk<'a> {
    layers: &'a [Vec<Branch>],
    layer: usize,
    branch: usize,
    /// A byte for the current branch and for each above it, with a bit for each child that is yet
    /// to be visited.
    waiting: u64,
}

impl Walk<'_> {
    /// The next leaf. `test` gives a bit for each of a branch's boxes that is worth entering.
    #[inline(always)]
    pub fn next(&mut self, mut test: impl FnMut(&Branch) -> u8) -> Option<usize> {
        while self.waiting != 0 {
            let bit = self.waiting.trailing_zeros() as usize;
            let climb = bit / LANES;
            self.waiting = (self.waiting & (self.waiting - 1)) >> (LANES * climb);
            (self.layer, self.branch) = (self.layer + climb, self.branch >> (3 * climb));
            let child = LANES * self.branch + bit % LANES;
            if self.layer == 0 {
                return Some(child);
            }
            (self.layer, self.branch) = (self.layer - 1, child);
            self.waiting = self.waiting << LANES | u64::from(test(&self.layers[self.layer][child]));
        }
        None
    }
}
