//! Random floor plans: a lattice of rooms and corridors, on one storey or two.
//!
//! A plan's coordinates are metres from its corner, before the building is turned and moved.

use glam::Vec2;
use hunch::DoorState;

use crate::dice::Dice;

/// The height of a storey, in metres.
pub const STOREY: f32 = 3.0;

const CORRIDOR: f32 = 1.6;
const DOORWAY: f32 = 1.0;

/// The flat length at each end of a ramp, which leaves room for a doorway.
const LANDING: f32 = 1.8;

/// The form in which Hunch is given the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Grid,
    Navmesh,
    Waypoints,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    Wall,
    Floor,
    /// A gap in the upper floor, through which people see and drop.
    Hole,
}

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn spanning(a: Vec2, b: Vec2) -> Self {
        let (min, max) = (a.min(b), a.max(b));
        Self { min, max }
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn grown(self, margin: f32) -> Self {
        let (min, max) = (self.min - margin, self.max + margin);
        Self { min, max }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn random_point(self, dice: &mut Dice) -> Vec2 {
        self.min + self.size() * Vec2::new(dice.between(0.0, 1.0), dice.between(0.0, 1.0))
    }
}

/// One storey, as square cells.
#[derive(Clone)]
pub struct Raster {
    pub cells: Vec<Cell>,
    pub width: usize,
    pub height: usize,
    /// The width of a cell, in metres.
    pub step: f32,
}

impl Raster {
    pub fn fill(&mut self, rect: Rect, cell: Cell) {
        let [min, max] = [rect.min, rect.max].map(|corner| (corner / self.step).round());
        for row in min.y as usize..(max.y as usize).min(self.height) {
            let row = &mut self.cells[row * self.width..][..self.width];
            row[min.x as usize..(max.x as usize).min(self.width)].fill(cell);
        }
    }

    pub fn at(&self, point: Vec2) -> Cell {
        let (column, row) = (point / self.step).into();
        let inside = point.min_element() >= 0.0 && (column as usize) < self.width;
        let cell = inside.then(|| self.cells.get(row as usize * self.width + column as usize));
        cell.flatten().copied().unwrap_or(Cell::Wall)
    }

    /// Each straight stretch of the floor's border, with what lies beyond it.
    pub fn borders(&self) -> Vec<(Rect, Cell)> {
        let mut borders = Vec::new();
        for (axis, lines, length, across, along) in [
            (Vec2::X, self.height, self.width, self.width, 1),
            (Vec2::Y, self.width, self.height, 1, self.width),
        ] {
            for line in 1..lines {
                let point = |at: usize| (axis * at as f32 + (1.0 - axis) * line as f32) * self.step;
                let (mut start, mut last) = (0, None);
                for at in 0..length {
                    let index = line * across + at * along;
                    let beyond = match (self.cells[index - across], self.cells[index]) {
                        (Cell::Floor, Cell::Floor) => None,
                        (Cell::Floor, other) | (other, Cell::Floor) => Some(other),
                        _ => None,
                    };
                    if beyond != last {
                        let stretch = Rect::spanning(point(start), point(at));
                        borders.extend(last.map(|cell| (stretch, cell)));
                        (start, last) = (at, beyond);
                    }
                }
            }
        }
        borders
    }
}

#[derive(Clone, Copy)]
pub struct Room {
    pub rect: Rect,
    pub storey: usize,
    /// Whether only a window and a locked door lead to it, so that no guard can get in.
    pub is_vault: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Filling {
    Nothing,
    /// A door, with the seconds that it takes to open.
    Door(DoorState, f32),
    Window,
}

/// A gap in a wall.
#[derive(Clone, Copy)]
pub struct Opening {
    pub rect: Rect,
    pub storey: usize,
    /// The axis along which people go through it.
    pub through: Vec2,
    pub filling: Filling,
}

pub struct Plan {
    pub kind: Kind,
    pub storeys: Vec<Raster>,
    pub rooms: Vec<Room>,
    pub openings: Vec<Opening>,
    /// A shaft that is floor on both storeys, and climbs along +Z between its landings.
    pub ramp: Option<Rect>,
    pub holes: Vec<Rect>,
}

impl Plan {
    pub fn random(kind: Kind, dice: &mut Dice) -> Self {
        let step = match kind {
            Kind::Grid => dice.pick(&[1.0, 1.0, 1.0, 0.8, 0.8, 0.5]),
            _ => 0.1,
        };
        let wall = dice.pick(&[0.2, 0.2, 0.4_f32]).max(step);
        let (across, down) = (3 + dice.below(2), 3);
        let columns = bands(across, step, wall, 0.4, dice);
        let rows = bands(down, step, wall, 0.7, dice);
        let corner = Vec2::new(columns[across - 1].1, rows[down - 1].1);
        let has_upstairs = kind == Kind::Navmesh && dice.chance(0.65);
        let spare = if has_upstairs { 3.0 } else { step };
        let size = ((corner + Vec2::new(spare, step)) / step).round();
        let raster = Raster {
            cells: vec![Cell::Wall; (size.x * size.y) as usize],
            width: size.x as usize,
            height: size.y as usize,
            step,
        };
        let mut plan = Self {
            kind,
            storeys: vec![raster; 1 + usize::from(has_upstairs)],
            rooms: Vec::new(),
            openings: Vec::new(),
            ramp: None,
            holes: Vec::new(),
        };
        plan.add_storey(0, &columns, &rows, dice);
        if has_upstairs {
            plan.add_storey(1, &columns[across - 2..], &rows, dice);
            plan.add_ramp(Vec2::new(corner.x, rows[0].0), corner.y, wall, dice);
        }
        plan.add_holes_and_pillars(dice);
        plan
    }

    pub fn size(&self) -> Vec2 {
        let ground = &self.storeys[0];
        Vec2::new(ground.width as f32, ground.height as f32) * ground.step
    }

    /// The Z at which the ramp's slope begins and ends.
    pub fn slope(&self) -> Option<(f32, f32)> {
        (self.ramp).map(|ramp| (ramp.min.y + LANDING, ramp.max.y - LANDING))
    }

    pub fn is_on_ramp(&self, point: Vec2) -> bool {
        (self.ramp).is_some_and(|ramp| ramp.grown(0.01).contains(point))
    }

    pub fn floor_height(&self, point: Vec2, storey: usize) -> f32 {
        match self.slope() {
            Some((foot, head)) if self.is_on_ramp(point) => {
                STOREY * ((point.y - foot) / (head - foot)).clamp(0.0, 1.0)
            }
            _ => STOREY * storey as f32,
        }
    }

    /// Joins the rooms in a random tree, which gives dead ends, and then opens some other walls,
    /// which gives loops. Windows and locked doors are never part of the tree.
    fn add_storey(&mut self, storey: usize, columns: &[Band], rows: &[Band], dice: &mut Dice) {
        let first = self.rooms.len();
        let mut pairs = Vec::new();
        for (row, z) in rows.iter().enumerate() {
            for (column, x) in columns.iter().enumerate() {
                let index = self.rooms.len();
                let rect = Rect::spanning(Vec2::new(x.0, z.0), Vec2::new(x.1, z.1));
                self.storeys[storey].fill(rect, Cell::Floor);
                self.rooms.push(Room {
                    rect,
                    storey,
                    is_vault: index == 0 && dice.chance(0.25),
                });
                pairs.extend((column > 0).then(|| (index - 1, index, Vec2::X)));
                pairs.extend((row > 0).then(|| (index - columns.len(), index, Vec2::Y)));
            }
        }
        dice.shuffle(&mut pairs);
        let mut groups: Vec<usize> = (first..self.rooms.len()).collect();
        let mut vault_fillings = vec![Filling::Window, Filling::Door(DoorState::Locked, 0.0)];
        for (a, b, through) in pairs {
            let (near, far, along) = (self.rooms[a], self.rooms[b], 1.0 - through);
            let span = near.rect.size().dot(along);
            let (kept, merged) = (groups[a - first], groups[b - first]);
            let (filling, width) = if near.is_vault {
                (vault_fillings.pop().unwrap(), DOORWAY)
            } else if span < 2.0 * CORRIDOR {
                (Filling::Nothing, span)
            } else if kept != merged || dice.chance(0.35) {
                passage(span, dice)
            } else if dice.chance(0.45) {
                (Filling::Window, 2.0)
            } else if dice.chance(0.5) {
                (Filling::Door(DoorState::Locked, 0.0), DOORWAY)
            } else {
                continue;
            };
            if !near.is_vault {
                let joined = groups.iter_mut().filter(|group| **group == merged);
                joined.for_each(|group| *group = kept);
            }
            let step = self.storeys[storey].step;
            let width = snap(width, step);
            let start = near.rect.min.dot(along) + snap(dice.between(0.0, span - width), step);
            let rect = Rect::spanning(
                near.rect.max * through + along * start,
                far.rect.min * through + along * (start + width),
            );
            self.open(rect, storey, through, filling);
        }
    }

    fn open(&mut self, rect: Rect, storey: usize, through: Vec2, filling: Filling) {
        self.storeys[storey].fill(rect, Cell::Floor);
        self.openings.push(Opening {
            rect,
            storey,
            through,
            filling,
        });
    }

    /// Builds the ramp against the wall that runs from `corner` to a Z of `end`.
    fn add_ramp(&mut self, corner: Vec2, end: f32, wall: f32, dice: &mut Dice) {
        let far_side = corner.x + wall + dice.pick(&[CORRIDOR, 2.0]);
        let ramp = Rect::spanning(corner + Vec2::X * wall, Vec2::new(far_side, end));
        for (storey, z) in [(0, corner.y + 0.4), (1, end - 0.4 - DOORWAY)] {
            self.storeys[storey].fill(ramp, Cell::Floor);
            let doorway = Rect::spanning(corner.with_y(z), ramp.min.with_y(z + DOORWAY));
            self.open(doorway, storey, Vec2::X, Filling::Nothing);
        }
        self.ramp = Some(ramp);
    }

    fn add_holes_and_pillars(&mut self, dice: &mut Dice) {
        // Upstairs comes first, so that no pillar is put under a hole.
        for room in self.rooms.iter().rev() {
            let raster = &mut self.storeys[room.storey];
            let corner = (room.rect.centre() / raster.step).round() * raster.step;
            let is_under_hole = (self.holes.iter()).any(|hole| room.rect.contains(hole.centre()));
            if room.rect.size().min_element() < 5.2 || is_under_hole {
                continue;
            }
            if room.storey == 1 && dice.chance(0.7) {
                let hole = Rect::spanning(corner, corner).grown(1.0);
                raster.fill(hole, Cell::Hole);
                self.holes.push(hole);
            } else if dice.chance(0.5) {
                let pillar = Rect::spanning(corner, corner - snap(1.0, raster.step));
                raster.fill(pillar, Cell::Wall);
            }
        }
    }
}

/// Where a row or a column of rooms begins and ends.
type Band = (f32, f32);

/// Rows or columns, of which the second may be a corridor.
fn bands(count: usize, step: f32, wall: f32, corridor_chance: f32, dice: &mut Dice) -> Vec<Band> {
    // Fine grids have smaller rooms, because their cost grows with the number of cells.
    let widest = if step == 0.5 { 5.5 } else { 8.0 };
    let mut end = 0.0;
    let band = |index| {
        let is_corridor = index == 1 && dice.chance(corridor_chance);
        let width = if is_corridor {
            CORRIDOR
        } else {
            dice.between(4.0, widest)
        };
        let start = end + wall;
        end = start + snap(width, step);
        (start, end)
    };
    (0..count).map(band).collect()
}

/// A way through a wall that is `span` long, and its width.
fn passage(span: f32, dice: &mut Dice) -> (Filling, f32) {
    let state = dice.pick(&[DoorState::Open, DoorState::Closed]);
    match dice.below(10) {
        0 => (Filling::Nothing, span),
        1 => (Filling::Nothing, 2.0),
        2..5 => (Filling::Nothing, DOORWAY),
        5 => (Filling::Door(state, dice.between(1.0, 3.0)), DOORWAY),
        _ => (Filling::Door(state, dice.between(0.0, 0.4)), DOORWAY),
    }
}

fn snap(metres: f32, step: f32) -> f32 {
    (metres / step).round() * step
}
