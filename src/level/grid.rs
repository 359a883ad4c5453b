//! Levels from grids: a node in each floor cell, eight neighbours, and no cutting of corners.

use super::cells::{Cells, GAP};
use super::sight::NEAR_RANGE;
use super::solids::Solids;
use super::sparse::Sparse;
use super::survey::{MAX_MASKS, too_much_sight};
use super::triangle::{Surface, Triangle};
use super::{Bake, Edge, Ground, Level, MAX_NODES, Node, field_of_view};
use crate::base::error::{Result, check_count, check_vector, invalid};
use crate::base::node_set::NodeSet;
use crate::base::pace::Pace;
use crate::base::rows::Rows;
use crate::graph::NO_NODE;
use crate::settings::LevelDef;

/// The most cells, floor and wall together, that a grid may have.
pub const MAX_CELLS: usize = 16_777_216;

/// The value of a cell that is seen over but walked round, in a grid whose def `has_gaps`.
pub const GAP_CELL: u8 = 2;

/// Any height above the knee would do, since a grid is tested at that height alone.
const WALL_HEIGHT: f32 = 4.0;

impl Cells {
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
