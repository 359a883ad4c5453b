//! What each node can see: working it out once, and looking it up.

use fearless_simd::{dispatch, f32x8, prelude::*};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Ground, Level, field_of_view};
use crate::frontier::{Frontier, NO_NODE};
use crate::octet::{self, NodeSet, Octet};

/// A node sees another if a line runs clear from an eye above the first to the head of someone
/// crouching at the second. These are their heights, in metres.
pub(super) const EYE_HEIGHT: f32 = 1.6;
pub(crate) const CROUCH_HEIGHT: f32 = 0.9;

/// The range over which a node's exposure is measured, in metres.
const EXPOSURE_RANGE: f32 = 12.0;

/// Lets a node that is exactly at the end of a range count as within it, whatever the rounding.
const RANGE_SLACK: f32 = 1.0001;

/// A slice of a disc on the floor plane.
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

impl Level {
    /// Adds to `seen` what `node` can see within `range`. `cell` is its cell, on a grid.
    pub(super) fn work_out_sight(
        &self,
        node: u32,
        cell: (i32, i32),
        range: f32,
        frontier: &mut Frontier,
        seen: &mut NodeSet,
    ) {
        match &self.ground {
            Ground::Grid(cells) => {
                field_of_view::cast(cells, cell, range * RANGE_SLACK / cells.size, |other| {
                    seen.insert(other)
                })
            }
            Ground::Bare | Ground::Unknown => {
                self.see_along_links(node, range * RANGE_SLACK, frontier, seen)
            }
            Ground::Walled | Ground::Navmesh => {
                let mut last_blocker = usize::MAX;
                self.each_in_range(node, range, |other| {
                    let (from, to) = self.sight_line(node, other);
                    // Floor patches are guesses, and must not hide one end of a stair from the
                    // other.
                    let is_linked = || {
                        self.edges[node]
                            .iter()
                            .any(|edge| edge.to == other && edge.ordinary)
                    };
                    if !self.occluders.blocked_again(from, to, &mut last_blocker)
                        || matches!(self.ground, Ground::Walled) && is_linked()
                    {
                        seen.insert(other);
                    }
                });
            }
        }
    }

    pub(super) fn each_in_range(&self, node: u32, range: f32, mut visit: impl FnMut(u32)) {
        let (from, range) = (self.position(node), range * RANGE_SLACK);
        self.each_node_near(from, Vec3::splat(range), |other| {
            if from.distance_squared(self.position(other)) <= range * range {
                visit(other);
            }
        });
    }

    pub(super) fn sight_line(&self, node: u32, other: u32) -> (Vec3, Vec3) {
        (
            self.position(node) + Vec3::Y * EYE_HEIGHT,
            self.position(other) + Vec3::Y * CROUCH_HEIGHT,
        )
    }

    /// The floor area of `seen` that is at close range to `node`.
    pub(super) fn measure_exposure(&self, node: u32, seen: &[Octet]) -> f32 {
        let mut area = [0.0; octet::LANES];
        let mut add = |octet: Octet| {
            area = octet::add(
                area,
                octet::multiply(self.areas[octet.slice()], octet.ones()),
            )
        };
        dispatch!(self.simd, simd => self.view_with(simd, seen, self.position(node), &[Wedge::all_round(EXPOSURE_RANGE)], &mut add));
        octet::sum(area)
    }

    /// With no walls to go by, sight passes only where links show open floor: a node is in view if
    /// the line to it runs over a neighbour in view, or between two such neighbours that are linked
    /// to each other.
    fn see_along_links(&self, node: u32, range: f32, frontier: &mut Frontier, seen: &mut NodeSet) {
        let from = self.position(node);
        let ordinary = |node: u32| {
            self.edges[node]
                .iter()
                .filter(|edge| edge.ordinary)
                .map(|edge| edge.to)
        };
        frontier.clear();
        frontier.offer(node, NO_NODE, 0.0);
        while let Some((next, _)) = frontier.settle() {
            let line = self.position(next) - from;
            let offset = |other: u32| self.position(other) - from;
            let side = |other: u32| line.xz().perp_dot(offset(other).xz());
            let over = |other: u32| {
                let detour = offset(other).length() + offset(other).distance(line) - line.length();
                detour <= 0.002 * offset(other).distance(line).min(offset(other).length()) + 1e-4
            };
            let between = |left: u32| {
                let mut others =
                    ordinary(next).filter(|&right| seen.contains(right) && side(right) < 0.0);
                side(left) > 0.0 && others.any(|right| ordinary(left).any(|linked| linked == right))
            };
            if next == node
                || ordinary(next)
                    .any(|other| seen.contains(other) && (over(other) || between(other)))
            {
                seen.insert(next);
                for other in ordinary(next).filter(|&other| offset(other).length() <= range) {
                    frontier.offer(other, next, f64::from(offset(other).length()));
                }
            }
        }
        // A ledge and the floor below it see each other, though only some can go between them.
        self.each_node_near(from, Vec3::splat(range), |other| {
            let linked = |from: u32, to: u32| {
                self.edges[from]
                    .binary_search_by_key(&to, |edge| edge.to)
                    .is_ok()
            };
            if from.distance(self.position(other)) <= range
                && (linked(node, other) || linked(other, node))
            {
                seen.insert(other);
            }
        });
    }

    pub(crate) fn sees(&self, node: u32, other: u32) -> bool {
        octet::holds(&self.sight[node], other)
    }

    pub(crate) fn sight_range(&self) -> f32 {
        self.sight_range
    }

    /// The floor area from which someone at `node` can be seen at close range.
    pub(crate) fn exposure(&self, node: u32) -> f32 {
        self.exposures[node as usize]
    }

    pub(crate) fn sight(&self, node: u32) -> &[Octet] {
        &self.sight[node]
    }

    /// Visits, in rising order, the nodes that `node` can see and that lie in any of `wedges` from
    /// `apex`.
    #[inline]
    pub(crate) fn view(
        &self,
        node: u32,
        apex: Vec3,
        wedges: &[Wedge],
        mut visit: impl FnMut(Octet),
    ) {
        dispatch!(self.simd, simd => self.view_with(simd, &self.sight[node], apex, wedges, &mut visit));
    }

    #[inline(always)]
    fn view_with<S: Simd>(
        &self,
        simd: S,
        octets: &[Octet],
        apex: Vec3,
        wedges: &[Wedge],
        visit: &mut impl FnMut(Octet),
    ) {
        for &octet in octets {
            let x = f32x8::load_array(simd, self.axes[0][octet.slice()]) - apex.x;
            let y = f32x8::load_array(simd, self.axes[1][octet.slice()]) - apex.y;
            let z = f32x8::load_array(simd, self.axes[2][octet.slice()]) - apex.z;
            let flat = x * x + z * z;
            let (squared, flat) = (flat + y * y, flat.sqrt());
            let mut inside = 0;
            for wedge in wedges {
                let ahead =
                    (x * wedge.facing.x + z * wedge.facing.y).simd_ge(flat * wedge.cosine - 1e-4);
                inside |=
                    (ahead & squared.simd_le(wedge.range * wedge.range * RANGE_SLACK)).to_bitmask();
            }
            let octet = octet.and(inside as u8);
            if octet.mask() != 0 {
                visit(octet);
            }
        }
    }
}
