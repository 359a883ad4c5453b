//! Decides how dense a navmesh's nodes are in each place.
//!
//! The lattice's *cells* are grouped into square *blocks*, up to four cells wide. A block that is
//! enclosed, as in a room or a street, has a node for each cell. On open ground a block has one
//! node, except that each quarter of it that is beside cover gets its own, and so does each cell
//! beside cover that is too thin to hide a quarter. All the storeys over a block are treated alike.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::cover::{Cover, LARGEST_ROOM};
use super::mend::Floor;
use crate::base::math;
use crate::base::pace::Pace;
use crate::level::solids::{KNEE_HEIGHT, Solids};
use crate::level::sparse::WIDEST_BLOCK;
use crate::level::tree::{self, Bounds};
use crate::level::{NavLink, triangle::Triangle};
use crate::settings::LevelDef;

/// A square is beside cover that comes within this share of a cell's width.
const MARGIN: f32 = 0.3;

/// An obstacle up to this many metres wide is a rock or the like, and never holds a room.
const SMALL_OBSTACLE: f32 = 4.0;

/// Enclosure is also tested this many metres inside a border, at up to `MAX_PROBES` places in a
/// block, since the block's centre may be outside a building that covers part of it.
const INSET: f32 = 0.3;
const MAX_PROBES: usize = 4;

/// Part of the lattice. `corner` is its first cell, as a column and a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Square {
    pub corner: IVec2,
    pub width: u8,
    pub is_open_ground: bool,
}

impl Square {
    pub fn far_corner(self) -> IVec2 {
        self.corner + i32::from(self.width)
    }
}

/// How one block is divided.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// A bit for each cell that has its own node, and the same for each quarter.
    cells: u16,
    quarters: u8,
    is_open_ground: bool,
}

const ENCLOSED: Layout = Layout {
    cells: u16::MAX,
    quarters: u8::MAX,
    is_open_ground: false,
};

pub(super) struct Grading<'a> {
    /// The width of a cell, in metres.
    pub spacing: f32,
    /// The width of a block, in cells: 1, 2 or 4.
    pub block: i32,
    /// `None` if every block is enclosed.
    cover: Option<Cover>,
    walkway: &'a Solids,
    bounds: Bounds,
    layouts: FxHashMap<IVec2, Layout>,
    /// The work done since this was last taken.
    pub effort: usize,
}

/// The width of a block, in cells.
pub(super) fn block_width(def: &LevelDef) -> i32 {
    let fits = |&cells: &i32| cells as f32 * def.spacing <= 1.001 * def.open_spacing;
    [WIDEST_BLOCK, WIDEST_BLOCK / 2]
        .into_iter()
        .find(fits)
        .unwrap_or(1)
}

impl<'a> Grading<'a> {
    pub async fn new(
        pace: &Pace,
        floor: &Floor,
        occluders: &Solids,
        walkway: &'a Solids,
        links: &[NavLink],
        def: &LevelDef,
    ) -> Self {
        let mut bounds = tree::EMPTY;
        pace.each(floor.triangles.len(), 10, |index| {
            bounds = tree::union(bounds, Triangle::occluder(floor.triangles[index]).bounds());
        })
        .await;
        let is_one_room = (bounds.1 - bounds.0).xz().max_element() <= LARGEST_ROOM;
        let block = if is_one_room { 1 } else { block_width(def) };
        let mut grading = Self {
            spacing: def.spacing,
            block,
            cover: None,
            walkway,
            bounds,
            layouts: FxHashMap::default(),
            effort: 0,
        };
        if block > 1 {
            grading.cover = Some(Cover::new(pace, floor, walkway, occluders).await);
            let width = f64::from(block as f32 * def.spacing);
            grading
                .layouts
                .reserve((1.2 * floor.area / (width * width)) as usize);
            // A jump or a ladder must find a node close to each of its ends.
            pace.each(links.len(), 200, |index| {
                for end in [links[index].from, links[index].to] {
                    let block = grading.block_of(grading.cell_at(end));
                    grading.layouts.insert(block, ENCLOSED);
                }
            })
            .await;
        }
        grading
    }

    pub fn cell_at(&self, point: Vec3) -> IVec2 {
        (point.xz() / self.spacing).floor().as_ivec2()
    }

    pub fn block_of(&self, cell: IVec2) -> IVec2 {
        cell >> self.block.ilog2()
    }

    pub fn layout(&mut self, block: IVec2) -> Layout {
        let Some(cover) = &self.cover else {
            return ENCLOSED;
        };
        if let Some(&layout) = self.layouts.get(&block) {
            return layout;
        }
        let mut effort = 0;
        let layout = self.lay_out(cover, block, &mut effort);
        self.effort += effort;
        self.layouts.insert(block, layout);
        layout
    }

    /// The width in cells of the smallest squares in a layout.
    pub fn finest(&self, layout: Layout) -> i32 {
        match layout {
            Layout { cells: 1.., .. } => 1,
            Layout { quarters: 1.., .. } => self.block / 2,
            _ => self.block,
        }
    }

    /// The square whose node stands for a cell. Smaller squares with their own nodes may take up
    /// part of it.
    pub fn square(&self, layout: Layout, cell: IVec2) -> Square {
        let within = cell & (self.block - 1);
        let quarter = 2 * within / self.block;
        let width = if layout.cells >> (4 * within.y + within.x) & 1 == 1 {
            1
        } else if layout.quarters >> (2 * quarter.y + quarter.x) & 1 == 1 {
            self.block / 2
        } else {
            self.block
        };
        Square {
            corner: cell & !(width - 1),
            width: width as u8,
            is_open_ground: layout.is_open_ground,
        }
    }

    fn lay_out(&self, cover: &Cover, block: IVec2, effort: &mut usize) -> Layout {
        let (width, margin) = (self.block as f32 * self.spacing, MARGIN * self.spacing);
        let corner = block.as_vec2() * width;
        let centre = corner + width / 2.0;
        let mut layout = Layout {
            cells: 0,
            quarters: 0,
            is_open_ground: true,
        };
        let (mut probes, mut is_centre_covered) = (Vec::new(), false);
        cover.each_near(centre, width / 2.0 + margin, |side| {
            *effort += 20;
            if !side.is_beside(centre, width / 2.0, margin) {
                return;
            }
            *effort += 100;
            let is_beside = |column: i32, row: i32, size: f32| {
                let middle = corner + (IVec2::new(column, row).as_vec2() + 0.5) * size;
                side.is_beside(middle, size / 2.0, margin * size / (width / 2.0))
            };
            for quarter in 0..4 {
                layout.quarters |=
                    u8::from(is_beside(quarter % 2, quarter / 2, width / 2.0)) << quarter;
            }
            if side.obstacle_width() < 0.95 * width / 2.0 {
                for cell in (0..16).filter(|cell| (cell % 4).max(cell / 4) < self.block) {
                    layout.cells |= u16::from(is_beside(cell % 4, cell / 4, self.spacing)) << cell;
                }
            }
            let [low, high] = side.obstacle;
            if side.obstacle_width() <= SMALL_OBSTACLE {
                is_centre_covered |= centre.clamp(low - INSET, high + INSET) == centre;
            }
            if side.is_border {
                let inwards = (side.to - side.from).normalize_or_zero().perp();
                let middle = side.from.midpoint(side.to);
                let probe = side.nearest_to(centre).move_towards(middle, INSET) + inwards * INSET;
                probes.push((probe, side.obstacle_width() > SMALL_OBSTACLE));
            }
        });
        probes.retain(|&(_, is_large)| is_large || is_centre_covered);
        let spread = probes
            .iter()
            .step_by(probes.len().div_ceil(MAX_PROBES).max(1));
        let mut places = (Some(centre).filter(|_| !is_centre_covered).into_iter())
            .chain(spread.map(|probe| probe.0));
        if places.any(|place| cover.encloses(place, effort)) {
            return ENCLOSED;
        }
        *effort += 2000;
        if self.is_uneven(corner, width) {
            layout.quarters = u8::MAX;
        }
        layout
    }

    /// Whether the floor of a block has a ridge or a ditch that is more than knee deep.
    fn is_uneven(&self, corner: Vec2, width: f32) -> bool {
        let (low, high) = (self.bounds.0.y - 1.0, self.bounds.1.y + 1.0);
        let depths: [Option<f32>; 9] = std::array::from_fn(|place| {
            let offset = Vec2::new((place % 3) as f32, (place / 3) as f32) * width / 2.0;
            let top = math::from_xz(corner + offset).with_y(high);
            self.walkway.floor_below(top, high - low)
        });
        let bends = |ends: [usize; 2]| match (ends.map(|end| depths[end]), depths[4]) {
            ([Some(a), Some(b)], Some(middle)) => (a.midpoint(b) - middle).abs() > KNEE_HEIGHT,
            _ => false,
        };
        [[1, 7], [3, 5], [0, 8], [2, 6]].into_iter().any(bends)
    }
}
