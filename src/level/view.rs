//! Tests on the nodes in a view, a slice at a time.

use fearless_simd::{f32x8, prelude::*};
use glam::{Vec2, Vec3};

use super::sight::NEAR_RANGE;
use super::sparse::Sparse;
use super::{Edge, Level};
use crate::base::lanes::{self, LANES};
use crate::base::node_set::{NodeMask, NodeSet};
use crate::base::pace::Pace;
use crate::base::rows::Rows;
use crate::base::simd::vectorised;

/// Lets a node that is exactly at the end of a range count as within it, whatever the rounding.
pub(super) const RANGE_SLACK: f32 = 1.0001;

/// A view cone as seen from above: a wedge of a circle on the floor plane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wedge {
    /// A unit vector.
    pub facing: Vec2,
    /// The cosine of half its angle.
    pub cosine: f32,
    pub range: f32,
}

impl Wedge {
    pub fn all_round(range: f32) -> Self {
        Self {
            facing: Vec2::X,
            cosine: -1.0,
            range,
        }
    }
}

/// Describes the neighbours of a whole slice at once, so that they can be tested with bit
/// operations. Bit `lane` of `lanes[by]` is set if the slice's node in that lane has node `start +
/// lane + by` as a neighbour.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    /// The node that bit 0 of `lanes[0]` refers to. If that bit is clear, it may be negative.
    start: i32,
    lanes: [u8; 3],
}

/// For each slice, the shifts that together cover every edge that a target can take from its
/// dense nodes.
pub(super) async fn shifts(pace: &Pace, edges: &Rows<Edge>, sparse: &Sparse) -> Rows<Shift> {
    let slices = edges.len().div_ceil(LANES);
    let mut rows = Rows::with_capacity(slices, edges.items().len() / 2);
    let (mut starts, mut shifts) = (Vec::new(), Vec::<Shift>::new());
    for first in (0..edges.len()).step_by(LANES) {
        // Each key is the start of a shift, raised so that it is not negative, and then a lane.
        for (node, lane) in (first..edges.len()).zip(0..LANES as u32) {
            let is_dense = sparse.mask(first / LANES) >> lane & 1 == 0;
            let edges = edges[node as u32]
                .iter()
                .filter(|edge| is_dense && edge.targets());
            starts.extend(edges.map(|edge| (edge.to() + 8 - lane) << 3 | lane));
        }
        starts.sort_unstable();
        pace.spend(50 + 20 * starts.len()).await;
        for key in starts.drain(..) {
            let (start, lanes) = ((key >> 3) as i32 - 8, [0; 3]);
            let mut shift =
                (shifts.pop_if(|last| start < last.start + 3)).unwrap_or(Shift { start, lanes });
            shift.lanes[(start - shift.start) as usize] |= 1 << (key & 7);
            shifts.push(shift);
        }
        rows.push(shifts.drain(..));
    }
    rows.shrink_to_fit();
    rows
}

impl Level {
    pub(crate) fn simd(&self) -> fearless_simd::Level {
        self.simd
    }

    /// How far the nodes of a slice are from `point`, along each axis.
    #[inline(always)]
    pub(crate) fn offsets<S: Simd>(&self, simd: S, slice: usize, point: Vec3) -> [f32x8<S>; 3] {
        let [x, y, z] = &self.slices[slice];
        [
            f32x8::load_array_ref(simd, x) - point.x,
            f32x8::load_array_ref(simd, y) - point.y,
            f32x8::load_array_ref(simd, z) - point.z,
        ]
    }

    /// Sets `view` to the nodes that `node` can see and that lie in any of `wedges` from `apex`, in
    /// rising order.
    pub(crate) fn view(&self, node: u32, apex: Vec3, wedges: &[Wedge], view: &mut Vec<NodeMask>) {
        view.clear();
        let is_near = |wedge: &Wedge| wedge.range + apex.distance(self.position(node)) < NEAR_RANGE;
        if self.sight.shared_by(node).is_empty() || wedges.iter().all(is_near) {
            view.extend_from_slice(&self.sight.own[node]);
        } else {
            view.extend(self.sight.whole(node));
        }
        self.keep_within(apex, wedges, view);
    }

    /// Sets `view` to the nodes of `node_masks` that lie in any of `wedges` from `apex`.
    pub(super) fn narrow(
        &self,
        node_masks: &[NodeMask],
        apex: Vec3,
        wedges: &[Wedge],
        view: &mut Vec<NodeMask>,
    ) {
        view.clear();
        view.extend_from_slice(node_masks);
        self.keep_within(apex, wedges, view);
    }

    fn keep_within(&self, apex: Vec3, wedges: &[Wedge], view: &mut Vec<NodeMask>) {
        // Constant counts let the compiler keep the wedges in registers.
        let count = match *wedges {
            [one] => vectorised!(self.simd, simd => self.gather(simd, apex, &[one], view)),
            [one, two] => {
                vectorised!(self.simd, simd => self.gather(simd, apex, &[one, two], view))
            }
            _ => vectorised!(self.simd, simd => self.gather(simd, apex, wedges, view)),
        };
        view.truncate(count);
    }

    /// Moves the nodes that lie in any of `wedges` to the front of `view`, and returns how many masks
    /// they take.
    #[inline(always)]
    fn gather<S: Simd>(
        &self,
        simd: S,
        apex: Vec3,
        wedges: &[Wedge],
        view: &mut [NodeMask],
    ) -> usize {
        let mut count = 0;
        for index in 0..view.len() {
            let node_mask = view[index];
            let [x, y, z] = self.offsets(simd, node_mask.slice(), apex);
            let flat = x * x + z * z;
            let (squared, flat) = (flat + y * y, flat.sqrt());
            let mut inside = 0;
            for wedge in wedges {
                let ahead =
                    (x * wedge.facing.x + z * wedge.facing.y).simd_ge(flat * wedge.cosine - 1e-4);
                let near = squared.simd_le(wedge.range * wedge.range * RANGE_SLACK);
                inside |= (ahead & near).to_bitmask();
            }
            // The CPU cannot predict whether any node is left, so this always writes the mask
            // and advances `count` without a branch.
            let left = node_mask.and(inside as u8);
            view[count] = left;
            count += usize::from(left.mask() != 0);
        }
        count
    }

    /// The nodes of `node_mask` from which a target can step only to nodes of `set`. None may be
    /// sparse.
    #[inline]
    pub(crate) fn surrounded_by(&self, node_mask: NodeMask, set: &NodeSet) -> NodeMask {
        let shifts = self.shifts[node_mask.slice() as u32].iter();
        shifts.fold(node_mask, |left, shift| {
            let missing = !set.sixteen_from(shift.start);
            let lacking = |by: usize| (missing >> by) as u8 & shift.lanes[by];
            left.and(!(lacking(0) | lacking(1) | lacking(2)))
        })
    }

    /// The nodes of `node_mask` whose floor area is under `area` square metres.
    #[inline]
    pub(crate) fn smaller_than(&self, node_mask: NodeMask, area: f32) -> NodeMask {
        node_mask.and(lanes::below(self.areas[node_mask.slice()], area))
    }
}
