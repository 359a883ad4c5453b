//! Levels from grids: a node in each floor cell, eight neighbours, and no cutting of corners.

use fearless_simd::{f32x8, i32x8, prelude::*};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::pace::Pace;
use super::sight::NEAR_RANGE;
use super::solids::Solids;
use super::sparse::Sparse;
use super::survey::{MAX_MASKS, too_much_sight};
use super::triangle::{Surface, Triangle};
use super::{Bake, Edge, Ground, Level, MAX_NODES, Node, field_of_view};
use crate::base::error::{Result, check_count, check_vector, invalid};
use crate::base::lanes::{LANES, larger, smaller};
use crate::base::math;
use crate::base::node_set::NodeSet;
use crate::base::rows::Rows;
use crate::base::simd::vectorised;
use crate::graph::NO_NODE;
use crate::settings::LevelDef;

/// The most cells, floor and wall together, that a grid may have.
pub const MAX_CELLS: usize = 16_777_216;

/// The value of a cell that is seen over but walked round, in a grid whose def `has_gaps`.
pub const GAP_CELL: u8 = 2;

/// Stands for a gap among the cells' nodes.
pub(super) const GAP: u32 = NO_NODE - 1;

/// Any height above the knee would do, since a grid is tested at that height alone.
const WALL_HEIGHT: f32 = 4.0;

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

    fn in_metres(&self, x: f32, y: f32) -> Vec3 {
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

    fn edges(&self, x: i32, y: i32) -> impl Iterator<Item = Edge> {
        const STEPS: [(i32, i32); 8] = [
            (-1, -1),
            (0, -1),
            (1, -1),
            (-1, 0),
            (1, 0),
            (-1, 1),
            (0, 1),
            (1, 1),
        ];
        STEPS.into_iter().filter_map(move |(dx, dy)| {
            self.node(x + dx, y).and(self.node(x, y + dy))?;
            let length = ((dx * dx + dy * dy) as f32).sqrt() * self.size;
            Some(Edge::new(self.node(x + dx, y + dy)?, length, [true; 3]))
        })
    }

    /// One wall for each straight stretch of border between wall and anything else.
    async fn walls(&self, pace: &Pace) -> Vec<Triangle> {
        let mut triangles = Vec::new();
        for (lines, length, flip) in [
            (self.height, self.width, false),
            (self.width, self.height, true),
        ] {
            let turned = |along: i32, line: i32| if flip { (line, along) } else { (along, line) };
            let is_wall = |(x, y)| self.entry(x, y) == NO_NODE;
            let point = |(x, y): (i32, i32)| self.in_metres(x as f32, y as f32);
            for line in 0..=lines {
                let mut start = None;
                pace.each(length as usize + 1, 10, |along| {
                    let along = along as i32;
                    if is_wall(turned(along, line - 1)) != is_wall(turned(along, line)) {
                        start.get_or_insert(along);
                    } else if let Some(start) = start.take() {
                        let (from, to) = (point(turned(start, line)), point(turned(along, line)));
                        triangles.extend(Triangle::upright(from, to, WALL_HEIGHT, Surface::Wall));
                    }
                })
                .await;
            }
        }
        triangles
    }
}

impl Level {
    /// Builds a level from a grid of `width` columns, given row by row: 0 is wall and anything else
    /// is floor. If the def `has_gaps`, a cell of [`GAP_CELL`] is seen over but walked round.
    ///
    /// Each floor cell has a node at its centre, which sees every centre in range that a straight
    /// line reaches without touching a wall.
    pub fn from_grid(cells: &[u8], width: usize, def: &LevelDef) -> Result<Self> {
        Bake::from_grid(cells, width, def)?.finish()
    }
}

impl Bake {
    /// Begins [`Level::from_grid`].
    pub fn from_grid(cells: &[u8], width: usize, def: &LevelDef) -> Result<Self> {
        check_input(cells, width, def)?;
        let grid = Cells {
            width: width as i32,
            height: (cells.len() / width) as i32,
            size: def.spacing,
            origin: def.origin,
            nodes: Vec::new(),
            has_gaps: def.has_gaps != 0 && cells.contains(&GAP_CELL),
        };
        check_vector(
            "the grid's far corner",
            grid.in_metres(grid.width as f32, grid.height as f32),
        )?;
        let (cells, range) = (cells.to_vec(), def.sight_range);
        Self::new(
            def,
            |pace| async move { build(&pace, grid, cells, range).await },
        )
    }
}

pub(super) fn check_input(cells: &[u8], width: usize, def: &LevelDef) -> Result<()> {
    def.check()?;
    check_count("cells", cells.len(), MAX_CELLS)?;
    let node_count = cells
        .iter()
        .filter(|&&cell| cell != 0 && (cell != GAP_CELL || def.has_gaps == 0))
        .count();
    check_count("cells", node_count, MAX_NODES)?;
    if node_count == 0 {
        return Err(invalid("cells", "a level needs at least one floor cell"));
    }
    if !cells.len().is_multiple_of(width) {
        return Err(invalid(
            "width",
            format_args!("{} cells do not make rows of {width}", cells.len()),
        ));
    }
    Ok(())
}

/// Refuses a large grid whose near sight alone would not fit, before the work of linking its nodes.
async fn check_sight(pace: &Pace, grid: &Cells, floor: &[(i32, i32)], range: f32) -> Result<()> {
    /// One node in this many is sampled. It is a prime, so as not to keep step with the rooms.
    const STRIDE: usize = 4999;
    let (mut seen, mut masks) = (NodeSet::new(floor.len()), 0);
    for sample in 1..floor.len() / STRIDE {
        let reach = range.min(NEAR_RANGE) / grid.size;
        field_of_view::cast(grid, floor[sample * STRIDE], reach, |node| {
            seen.insert(node)
        });
        let count = seen.node_masks().count();
        seen.clear();
        masks += count;
        if (masks * STRIDE) as f64 > MAX_MASKS {
            return Err(too_much_sight());
        }
        pace.spend(100 * count).await;
    }
    Ok(())
}

/// `grid` has yet to be given its nodes, which are the `cells` that are floor.
async fn build(pace: &Pace, mut grid: Cells, cells: Vec<u8>, range: f32) -> Result<Level> {
    let mut numbers = 0..;
    let entry = |cell: usize| match cells[cell] {
        0 => NO_NODE,
        GAP_CELL if grid.has_gaps => GAP,
        _ => numbers.next().unwrap_or(NO_NODE),
    };
    grid.nodes = pace.map(cells.len(), 5, entry).await;

    let floor = grid.floor_cells(pace).await;
    check_sight(pace, &grid, &floor, range).await?;
    let mut edges = Rows::with_capacity(floor.len(), 8 * floor.len());
    let node = |index: usize| {
        let (x, y) = floor[index];
        edges.push(grid.edges(x, y));
        Node {
            position: grid.in_metres(x as f32 + 0.5, y as f32 + 0.5),
            area: grid.size * grid.size,
        }
    };
    let nodes = pace.map(floor.len(), 120, node).await;
    edges.shrink_to_fit();
    let walls = grid.walls(pace).await;
    let wall = |index: usize| walls[index];
    let solids = [
        Solids::new(pace, walls.len(), &wall).await,
        Solids::new(pace, 0, &wall).await,
    ];
    let (ground, sparse) = (Ground::Grid(grid), Sparse::default());
    Ok(Level::assemble(pace, &nodes, edges, ground, solids, sparse).await)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::simd;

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
