//! Many triangles, stored compactly and in the order of their tree.
//!
//! They are stored in *blocks* of neighbours, which share a list of vertices. The indices into so
//! short a list are small, so a triangle takes one word. A large terrain takes some 15 bytes a
//! triangle in all. A navmesh that is made of the terrain's own triangles shares them with the
//! occluders.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::tree::{self, Bounds, Tree};
use super::triangle::{Surface, Triangle};
use crate::base::lanes::LANES;
use crate::base::pace::Pace;
use crate::base::rows::Rows;

/// The triangles in a block.
pub(super) const BLOCK: usize = 256;
const INDEX_BITS: u32 = 10;

/// Up to this many triangles each have a leaf of the tree to themselves. That makes rays about twice
/// as quick, and takes 24 more bytes a triangle.
const MAX_SINGLE_LEAVES: usize = 100_000;

/// Gives the triangle for an index.
pub(super) type Source<'a> = dyn Fn(usize) -> Triangle + Sync + 'a;

/// Where a word has its surface, and the surface that it gives a floor with no navmesh on it.
const SURFACE_SHIFT: u32 = 3 * INDEX_BITS;
const OFF_NAVMESH: u32 = 3;
const SURFACES: [Surface; 4] = [
    Surface::Wall,
    Surface::Floor,
    Surface::Fence,
    Surface::Floor,
];

pub(super) struct Store {
    /// Each block's vertices.
    pub vertices: Rows<Vec3>,
    /// For each triangle, its three corners' places among its block's vertices, and its surface.
    pub words: Vec<u32>,
    tree: Tree,
}

/// The number of triangles in each leaf of a tree over `count` of them.
fn leaf_size(count: usize) -> usize {
    if count <= MAX_SINGLE_LEAVES { 1 } else { LANES }
}

impl Store {
    /// The index of a leaf's first triangle, its block's vertices, and its triangles' words.
    #[inline(always)]
    fn leaf(&self, leaf: usize) -> (usize, &[Vec3], &[u32]) {
        let (count, size) = (self.words.len(), leaf_size(self.words.len()));
        let first = size * leaf;
        let words = &self.words[first..count.min(first + size)];
        (first, &self.vertices[(first / BLOCK) as u32], words)
    }
}

pub(super) struct Triangles {
    pub store: Arc<Store>,
    /// Whether these are a navmesh's part of the occluders' floors. Searches then pass over the
    /// rest, although `len` and `get` do not.
    pub is_part: bool,
}

#[inline(always)]
fn places(word: u32) -> [usize; 3] {
    let place = |corner: u32| (word >> (INDEX_BITS * corner)) as usize % (1 << INDEX_BITS);
    [place(0), place(1), place(2)]
}

#[inline(always)]
fn unpack(vertices: &[Vec3], word: u32) -> Triangle {
    let [a, b, c] = places(word);
    let surface = SURFACES[(word >> SURFACE_SHIFT) as usize];
    Triangle::new([vertices[a], vertices[b], vertices[c]], surface)
}

impl Triangles {
    /// The triangles that `triangle` gives for `indices`.
    pub async fn new(pace: &Pace, indices: &[u32], triangle: &Source<'_>) -> Self {
        let count = indices.len();
        let triangle = |place: usize| triangle(indices[place] as usize);
        let order = tree::arrange(pace, count, |place| triangle(place).bounds()).await;
        let mut vertices = Rows::with_capacity(count.div_ceil(BLOCK), 3 * count);
        let mut words = Vec::with_capacity(count);
        let (mut places, mut own) = (FxHashMap::default(), Vec::new());
        for block in order.chunks(BLOCK) {
            for &place in block {
                let Triangle { corners, surface } = triangle(place as usize);
                let [a, b, c] = corners.map(|corner| {
                    let bits = corner.to_array().map(f32::to_bits);
                    *places.entry(bits).or_insert_with(|| {
                        own.push(corner);
                        own.len() as u32 - 1
                    })
                });
                words.push(
                    (((surface as u32) << INDEX_BITS | c) << INDEX_BITS | b) << INDEX_BITS | a,
                );
            }
            vertices.push(own.drain(..));
            places.clear();
            pace.spend(100 * block.len()).await;
        }
        vertices.shrink_to_fit();
        let triangles = Self::from_parts(pace, vertices, words).await;
        triangles.expect("the words were made to fit")
    }

    /// `None` unless every word refers to its own block's vertices.
    pub async fn from_parts(pace: &Pace, vertices: Rows<Vec3>, words: Vec<u32>) -> Option<Self> {
        let mut fits = Some(true).filter(|_| vertices.len() == words.len().div_ceil(BLOCK))?;
        let block = |index: usize| &vertices[(index / BLOCK) as u32];
        pace.each(words.len(), 3, |index| {
            let [a, b, c] = places(words[index]);
            fits &= a.max(b).max(c) < block(index).len();
        })
        .await;
        fits.then_some(())?;
        let bounds = |index: usize| unpack(block(index), words[index]).bounds();
        let tree = Tree::new(pace, (words.len(), leaf_size(words.len())), bounds).await;
        let store = Arc::new(Store {
            vertices,
            words,
            tree,
        });
        Some(Self {
            store,
            is_part: false,
        })
    }

    /// Those of these floors that have navmesh on them.
    pub fn navmesh_part(&self) -> Self {
        Self {
            store: self.store.clone(),
            is_part: true,
        }
    }

    /// Makes a navmesh's floors a part of the occluders' `floors`, if they are all among those.
    pub async fn share(&mut self, pace: &Pace, floors: &mut Self) {
        let mut is_navmesh = vec![false; floors.len()];
        for index in 0..self.len() {
            let corners @ [a, b, c] = self.get(index).corners;
            let centre = a + (b - a + (c - a)) / 3.0;
            let is_found = floors.any_along(centre, centre, |other, triangle| {
                let is_same = corners.iter().all(|it| triangle.corners.contains(it));
                is_navmesh[other] |= is_same;
                is_same
            });
            if !is_found {
                return;
            }
            pace.spend(150).await;
        }
        let store = Arc::get_mut(&mut floors.store).expect("nothing shares the floors yet");
        pace.each(is_navmesh.len(), 2, |index| {
            store.words[index] |= (u32::from(!is_navmesh[index]) * OFF_NAVMESH) << SURFACE_SHIFT;
        })
        .await;
        *self = floors.navmesh_part();
    }

    pub fn len(&self) -> usize {
        self.store.words.len()
    }

    pub fn get(&self, index: usize) -> Triangle {
        let Store {
            vertices, words, ..
        } = &*self.store;
        unpack(&vertices[(index / BLOCK) as u32], words[index])
    }

    /// Whether `test` holds for any triangle of a leaf of the tree whose bounds overlap a box. It is
    /// given the index too.
    #[inline]
    fn any_in_leaf(
        &self,
        leaf: usize,
        [low, high]: [Vec3A; 2],
        mut test: impl FnMut(usize, Triangle) -> bool,
    ) -> bool {
        let (first, vertices, words) = self.store.leaf(leaf);
        // The CPU cannot predict which triangles overlap, so they are all tested without a branch.
        let mut lanes = 0_u32;
        for (lane, &word) in words.iter().enumerate() {
            let [a, b, c] = places(word);
            let [a, b, c] = [
                vertices[a].to_vec3a(),
                vertices[b].to_vec3a(),
                vertices[c].to_vec3a(),
            ];
            let overlaps = a.min(b).min(c).cmple(high) & a.max(b).max(c).cmpge(low);
            let counts = !self.is_part | (word >> SURFACE_SHIFT != OFF_NAVMESH);
            lanes |= u32::from(overlaps.all() & counts) << lane;
        }
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            if test(first + lane, unpack(vertices, words[lane])) {
                return true;
            }
            lanes &= lanes - 1;
        }
        false
    }

    /// Whether `test` holds for any triangle that the segment may touch. It is given the index too.
    pub fn any_along(
        &self,
        from: Vec3,
        to: Vec3,
        mut test: impl FnMut(usize, Triangle) -> bool,
    ) -> bool {
        let (low, high) = tree::padded((from.min(to), from.max(to)));
        let mut test_leaf = |leaf| self.any_in_leaf(leaf, [low.into(), high.into()], &mut test);
        self.store.tree.any_along(from, to, &mut test_leaf)
    }

    /// Whether the segment passes through a triangle whose surface `counts`.
    pub fn is_hit(&self, from: Vec3, to: Vec3, counts: impl Fn(Surface) -> bool) -> bool {
        self.any_along(from, to, |_, triangle| {
            counts(triangle.surface) && triangle.crossing(from, to - from).is_some()
        })
    }

    /// Whether `test` holds for any triangle whose bounds overlap a box.
    pub fn any_within(&self, (low, high): Bounds, mut test: impl FnMut(Triangle) -> bool) -> bool {
        let bounds = [low.into(), high.into()];
        let mut test_leaf = |leaf| self.any_in_leaf(leaf, bounds, |_, triangle| test(triangle));
        self.store.tree.any_within((low, high), &mut test_leaf)
    }

    /// Visits the corners of the triangles that lie across the upright plane through `origin` along
    /// `bearing`: all those in a box, and some near it.
    pub fn each_across(
        &self,
        bounds: Bounds,
        (origin, bearing): (Vec3, Vec2),
        mut visit: impl FnMut([Vec3; 3]),
    ) {
        let is_left = |point: Vec3| bearing.perp_dot((point - origin).xz()) > 0.0;
        self.store
            .tree
            .each_across(bounds, (origin, bearing), &mut |leaf| {
                let ((_, vertices, words), mut lanes) = (self.store.leaf(leaf), 0_u32);
                for (lane, &word) in words.iter().enumerate() {
                    let [a, b, c] = places(word);
                    let [a, b, c] = [
                        is_left(vertices[a]),
                        is_left(vertices[b]),
                        is_left(vertices[c]),
                    ];
                    let counts = !self.is_part | (word >> SURFACE_SHIFT != OFF_NAVMESH);
                    lanes |= u32::from(((a != b) | (b != c)) & counts) << lane;
                }
                while lanes != 0 {
                    visit(unpack(vertices, words[lanes.trailing_zeros() as usize]).corners);
                    lanes &= lanes - 1;
                }
            });
    }

    /// Visits every triangle whose bounds overlap a box, in no set order.
    pub fn each_within(&self, bounds: Bounds, mut visit: impl FnMut(Triangle)) {
        self.any_within(bounds, |triangle| {
            visit(triangle);
            false
        });
    }
}
