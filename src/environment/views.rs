//! The nodes that a node sees, less those that doors hide.

use fearless_simd::prelude::*;
use glam::{Vec3, Vec3Swizzles};

use super::{Environment, Extent, Shape};
use crate::base::node_set::NodeMask;
use crate::base::simd::vectorised;
use crate::level::{CROUCH_HEIGHT, Wedge};

/// Plans allow only for the doors within this many metres of a viewpoint. A farther one hides little.
pub(crate) const PLANNED_DOOR_RANGE: f32 = 20.0;

impl Environment {
    /// The level's view from `node`, without the nodes that shut doors hide. Some of the masks may be
    /// empty.
    pub fn view(&self, node: u32, apex: Vec3, wedges: &[Wedge], view: &mut Vec<NodeMask>) {
        self.view_past_doors(node, apex, (wedges, longest(wedges)), view);
    }

    /// [`Self::view`] that allows only for the doors within `PLANNED_DOOR_RANGE`.
    pub fn view_for_planning(
        &self,
        node: u32,
        apex: Vec3,
        wedges: &[Wedge],
        view: &mut Vec<NodeMask>,
    ) {
        let range = longest(wedges).min(PLANNED_DOOR_RANGE);
        self.view_past_doors(node, apex, (wedges, range), view);
    }

    fn view_past_doors(
        &self,
        node: u32,
        apex: Vec3,
        (wedges, range): (&[Wedge], f32),
        view: &mut Vec<NodeMask>,
    ) {
        self.level.view(node, apex, wedges, view);
        let from = apex + Vec3::Y * CROUCH_HEIGHT;
        self.gates
            .any_shut(Extent::around(from, Vec3::splat(range)), |door| {
                if door.is_near(from, range)
                    && wedges.iter().any(|it| may_hold(it, from, &door.shape))
                {
                    self.hide_behind(&door.solid_from(from), apex, view);
                }
                false
            });
    }

    /// The view all round from `node` as if every door were shut. Plans use it because any door may be
    /// shut by the time that the guard arrives. A door whose box holds the node will be open.
    pub fn view_with_doors_shut(&self, node: u32, range: f32, view: &mut Vec<NodeMask>) {
        let apex = self.level.position(node);
        self.level
            .view(node, apex, &[Wedge::all_round(range)], view);
        let (from, range) = (
            apex + Vec3::Y * CROUCH_HEIGHT,
            range.min(PLANNED_DOOR_RANGE),
        );
        self.gates.any(
            Extent::around(from, Vec3::splat(range)),
            |_, state, door| {
                if state.is_door && door.is_near(from, range) {
                    self.hide_behind(&door.shape, apex, view);
                }
                false
            },
        );
    }

    fn hide_behind(&self, solid: &Shape, apex: Vec3, view: &mut [NodeMask]) {
        let from = apex + Vec3::Y * CROUCH_HEIGHT;
        let (centre, radius) = (solid.centre - from, solid.half.xz().length() + 0.01);
        vectorised!(self.level.simd(), simd => {
            let (centre, squared) = (centre, radius * radius);
            for node_mask in view.iter_mut() {
                let offsets @ [x, _, z] = self.level.offsets(simd, node_mask.slice(), apex);
                // Most lines pass wide of the box's circle, which is much quicker to test.
                let aside = x * centre.z - z * centre.x;
                if (aside * aside).simd_le((x * x + z * z) * squared).any_true() {
                    *node_mask = node_mask.and(!solid.entering(from, offsets));
                }
            }
        });
    }
}

fn longest(wedges: &[Wedge]) -> f32 {
    wedges.iter().map(|wedge| wedge.range).fold(0.0, f32::max)
}

/// A quick, conservative test of whether any of a box is in a wedge whose apex is at `from`.
fn may_hold(wedge: &Wedge, from: Vec3, shape: &Shape) -> bool {
    let (offset, radius) = ((shape.centre - from).xz(), shape.half.xz().length() + 0.01);
    // Moving a point by `radius` changes each side of the wedge's own test by at most that much.
    shape.is_near(from, wedge.range)
        && offset.dot(wedge.facing) + 2.0 * radius >= offset.length() * wedge.cosine
}
