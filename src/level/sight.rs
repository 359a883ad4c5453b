//! What each node can see: working it out once, and looking it up.

use fearless_simd::{dispatch, f32x8, prelude::*};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Ground, Level, field_of_view};
use crate::error::{Error, Result};
use crate::frontier::{Frontier, NO_NODE};
use crate::octet::{self, NodeSet, Octet};
use crate::rows::Rows;

/// A node sees another if a line runs clear from an eye above the first to the head of someone
/// crouching at the second. These are their heights, in metres.
pub(super) const EYE_HEIGHT: f32 = 1.6;
pub(crate) const CROUCH_HEIGHT: f32 = 0.9;

/// Half a gigabyte.
const MAX_SIGHT_OCTETS: usize = 1 << 27;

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
    pub(super) fn with_sight(mut self, range: f32) -> Result<Self> {
        let reach = range * RANGE_SLACK;
        let mut sight = Rows::default();
        let mut seen = NodeSet::new(self.node_count());
        let mut frontier = Frontier::new(self.node_count());
        let floor: Vec<_> = match &self.ground {
            Ground::Grid(cells) => cells.floor().collect(),
            _ => Vec::new(),
        };
        for node in self.nodes() {
            seen.clear();
            seen.insert(node);
            match &self.ground {
                Ground::Grid(cells) => {
                    field_of_view::cast(cells, floor[node as usize], reach / cells.size, |other| {
                        seen.insert(other)
                    });
                }
                Ground::Walled => self.see_past_walls(node, reach, &mut seen),
                Ground::Bare => self.see_along_links(node, reach, &mut frontier, &mut seen),
            }
            seen.sort();
            sight.push(seen.octets());
            if sight.items().len() > MAX_SIGHT_OCTETS {
                let problem =
                    "the nodes see too many others; shorten it or space them more widely".into();
                return Err(Error::TooLarge {
                    argument: "def.sight_range",
                    problem,
                });
            }
        }
        (self.sight, self.sight_range) = (sight, range);

        let exposure = |node| {
            let mut area = [0.0; octet::LANES];
            self.view(
                node,
                self.position(node),
                &[Wedge::all_round(EXPOSURE_RANGE)],
                |octet| {
                    area = octet::add(
                        area,
                        octet::multiply(self.areas[octet.slice()], octet.ones()),
                    );
                },
            );
            octet::sum(area)
        };
        self.exposures = self.nodes().map(exposure).collect();
        Ok(self)
    }

    fn see_past_walls(&self, node: u32, range: f32, seen: &mut NodeSet) {
        let from = self.position(node);
        self.each_node_near(from, Vec3::splat(range), |other| {
            let to = self.position(other);
            let clear = || {
                !self
                    .solids
                    .blocked(from + Vec3::Y * EYE_HEIGHT, to + Vec3::Y * CROUCH_HEIGHT)
            };
            // Floor patches are guesses, and must not hide one end of a stair from the other.
            let linked = || {
                self.edges[node]
                    .iter()
                    .any(|edge| edge.to == other && edge.ordinary)
            };
            if from.distance(to) <= range && (linked() || clear()) {
                seen.insert(other);
            }
        });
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
        dispatch!(self.simd, simd => self.view_with(simd, node, apex, wedges, &mut visit));
    }

    #[inline(always)]
    fn view_with<S: Simd>(
        &self,
        simd: S,
        node: u32,
        apex: Vec3,
        wedges: &[Wedge],
        visit: &mut impl FnMut(Octet),
    ) {
        for &octet in &self.sight[node] {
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
