//! The cells of a grid, and the tests of a walk that need only them.

use fearless_simd::{f32x8, i32x8, prelude::*};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::base::lanes::{LANES, larger, smaller};
use crate::base::math;
use crate::base::pace::Pace;
use crate::base::simd::vectorised;
use crate::graph::NO_NODE;

/// Stands for a gap among the cells' nodes.
pub(super) const GAP: u32 = NO_NODE - 1;
/// A line is taken to reach this many cells to each side, so that rounding cannot let it past a corner.
const LEAST_REACH: f32 = 0.01;

/// Rounds down, but gives -1 for every negative number. This avoids `f32::floor`, which is a
/// library call on the oldest x86 CPUs.
#[inline]
fn floor(cells: f32) -> i32 {
    if cells < 0.0 { -1 } else { cells as i32 }
}

/// Where the segment from `top` to `bottom` is at each `y`, or its nearer end.
#[inline(always)]
fn x_at<S: Simd>(top: Vec2, bottom: Vec2, y: f32x8<S>) -> f32x8<S> {
    let between = (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y) + top.x;
    let x = (y.simd_ge(bottom.y)).select(f32x8::splat(y.simd, bottom.x), between);
    y.simd_le(top.y).select(f32x8::splat(y.simd, top.x), x)
}

pub(super) struct Cells {
    pub width: i32,
    pub height: i32,
    pub size: f32,
    pub origin: Vec3,
    /// Each cell's node, or `NO_NODE` for a wall, or `GAP`.
    pub nodes: Vec<u32>,
    /// Whether any of those is a gap.
    pub has_gaps: bool,
}

impl Cells {
    /// A cell's entry in `nodes`. Everything outside the grid is wall.
    #[inline]
    pub fn entry(&self, x: i32, y: i32) -> u32 {
        match (0..self.width).contains(&x) && (0..self.height).contains(&y) {
            true => self.nodes[(y * self.width + x) as usize],
            false => NO_NODE,
        }
    }

    fn entry_at(&self, position: Vec3) -> u32 {
        let cell = self.in_cells(position);
        self.entry(floor(cell.x), floor(cell.y))
    }

    #[inline]
    pub fn node(&self, x: i32, y: i32) -> Option<u32> {
        Some(self.entry(x, y)).filter(|&node| node < GAP)
    }

    pub fn node_at(&self, position: Vec3) -> Option<u32> {
        Some(self.entry_at(position)).filter(|&node| node < GAP)
    }

    pub fn is_wall_at(&self, position: Vec3) -> bool {
        self.entry_at(position) == NO_NODE
    }

    pub fn is_gap_at(&self, position: Vec3) -> bool {
        self.entry_at(position) == GAP
    }

    /// The indices of the cells that are gaps.
    pub fn gaps(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&cell| self.nodes[cell] == GAP)
    }

    /// Whether a straight walk leads into a gap. Someone who has been pushed into one may leave it.
    pub fn enters_gap(&self, from: Vec3, to: Vec3) -> bool {
        if !self.has_gaps {
            return false;
        }
        let longest = (self.width + self.height) as f32;
        let strides = (8.0 * (from.distance(to) / self.size).min(longest)) as u32 + 1;
        let places = (0..=strides).map(|stride| from.lerp(to, stride as f32 / strides as f32));
        let mut gaps = places.map(|place| self.is_gap_at(place));
        gaps.any(|is_gap| !is_gap) && gaps.any(|is_gap| is_gap)
    }

    /// The floor cells, in the order of their nodes.
    pub fn floor(&self) -> impl Iterator<Item = (i32, i32)> {
        (0..self.height)
            .flat_map(|y| (0..self.width).map(move |x| (x, y)))
            .filter(|&(x, y)| self.node(x, y).is_some())
    }

    /// [`Self::floor`] as a list.
    pub async fn floor_cells(&self, pace: &Pace) -> Vec<(i32, i32)> {
        let mut floor = Vec::new();
        pace.each(self.nodes.len(), 10, |cell| {
            if self.nodes[cell] < GAP {
                floor.push((cell as i32 % self.width, cell as i32 / self.width));
            }
        })
        .await;
        floor
    }

    fn in_cells(&self, position: Vec3) -> Vec2 {
        (position - self.origin).xz() / self.size
    }

    pub fn in_metres(&self, x: f32, y: f32) -> Vec3 {
        self.origin + math::from_xz(Vec2::new(x, y) * self.size)
    }

    /// Whether a square with a half width of `radius` can slide between two points without touching
    /// a wall or a gap.
    pub fn clear_walk(&self, simd: fearless_simd::Level, ends: [Vec3; 2], radius: f32) -> bool {
        // A guard wider than a cell still has to get along a corridor that is one cell wide.
        self.clear_slide(simd, ends, (radius / self.size).clamp(LEAST_REACH, 0.45))
    }

    /// Whether all is floor within `margin` metres of a line, with a little to spare.
    pub fn has_floor_around(
        &self,
        simd: fearless_simd::Level,
        ends: [Vec3; 2],
        margin: f32,
    ) -> bool {
        self.clear_slide(simd, ends, margin / self.size + LEAST_REACH)
    }

    /// [`Self::clear_walk`] for a half width of `reach` cells.
    fn clear_slide(&self, simd: fearless_simd::Level, [from, to]: [Vec3; 2], reach: f32) -> bool {
        let (from, to) = (self.in_cells(from), self.in_cells(to));
        let size = Vec2::new(self.width as f32, self.height as f32);
        (from.min(to) - reach).cmpge(Vec2::ZERO).all()
            && (from.max(to) + reach).cmplt(size).all()
            && vectorised!(simd, simd => self.is_floor_along(simd, [from, to], reach))
    }

    /// [`Self::clear_slide`] in cells, for a walk within the grid. It takes eight rows at a time, because
    /// the CPU cannot predict how many a walk crosses.
    #[inline(always)]
    fn is_floor_along<S: Simd>(&self, simd: S, ends: [Vec2; 2], reach: f32) -> bool {
        let first = usize::from(ends[0].y > ends[1].y);
        let (top, bottom) = (ends[first], ends[1 - first]);
        let (mut row, last_row) = ((top.y - reach) as i32, (bottom.y + reach) as i32);
        let [zero, last_column] = [0, self.width - 1].map(|it| f32x8::splat(simd, it as f32));
        let steps = f32x8::from_fn(simd, |lane| lane as f32);
        while row <= last_row {
            let rows = smaller(steps + row as f32, f32x8::splat(simd, last_row as f32));
            let a = x_at(top, bottom, rows - reach);
            let b = x_at(top, bottom, rows + 1.0 + reach);
            let starts = rows.to_int::<i32x8<S>>() * self.width;
            let left = smaller(larger(smaller(a, b) - reach, zero), last_column);
            let right = smaller(larger(larger(a, b) + reach, zero), last_column);
            let (left, right): (i32x8<S>, i32x8<S>) = (left.to_int(), right.to_int());
            let (firsts, lasts) = ((starts + left).to_array(), (starts + right).to_array());
            let mut is_floor = true;
            for (first, last) in firsts.into_iter().zip(lasts) {
                let [low, high] = [self.nodes[first as usize], self.nodes[last as usize]];
                // Nodes are numbered along rows, so a stretch is all floor if it holds as many nodes as
                // cells.
                is_floor &=
                    (low.max(high) < GAP) & (high.wrapping_sub(low) == (last - first) as u32);
            }
            if !is_floor {
                return false;
            }
            row += LANES as i32;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::simd;
    use crate::level::{Ground, Level};
    use crate::settings::LevelDef;

    #[test]
    fn a_line_over_floor_cells_meets_no_wall_on_any_instruction_set() {
        let mut random = fastrand::Rng::with_seed(1);
        let cells = Vec::from_iter((0..30 * 40).map(|_| u8::from(random.f32() > 0.04)));
        let level = Level::from_grid(&cells, 30, &LevelDef::default()).unwrap();
        let Ground::Grid(cells) = &level.ground else {
            unreachable!()
        };
        let mut counts = [0; 2];
        for _ in 0..20_000 {
            // Quarters of a cell make many lines that run along a wall or through a corner.
            let mut along = |cells: i32| random.i32(-2..4 * cells + 2) as f32 / 4.0;
            let ends = [(); 2].map(|()| Vec3::new(along(30), 0.5, along(40)));
            let is_open = level.is_over_floor_cells(ends[0], ends[1], 0.0);
            assert!(!is_open || !level.occluders.blocked(ends[0], ends[1]));
            for (name, set) in simd::instruction_sets() {
                assert_eq!(cells.has_floor_around(set, ends, 0.0), is_open, "{name}");
            }
            counts[usize::from(is_open)] += 1;
        }
        assert!(counts.iter().all(|&count| count > 2000), "{counts:?}");
    }
}
