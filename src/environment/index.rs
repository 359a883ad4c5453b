//! Finds the fixtures near a place, so that the cost of a test does not grow with their number.

use glam::{UVec2, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4};
use smallvec::SmallVec;

use super::Shape;
use crate::base::ids::FixtureId;
use crate::level::Level;

/// The least side of a cell, in metres.
const CELL: f32 = 8.0;
/// The highest number that a cell may have along each axis, so that a word has a bit for each.
const LAST_CELL: f32 = 63.0;

/// A box that covers more cells than this is kept in one list, which every query tests.
const LARGE: u32 = 64;

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    pub low: Vec3,
    pub high: Vec3,
}

impl Extent {
    /// It overlaps nothing.
    pub(super) const EMPTY: Self = Self {
        low: Vec3::INFINITY,
        high: Vec3::NEG_INFINITY,
    };

    pub fn around(centre: Vec3, reach: Vec3) -> Self {
        Self {
            low: centre - reach,
            high: centre + reach,
        }
    }

    /// The smallest that holds two points.
    #[inline]
    pub fn between(a: Vec3, b: Vec3) -> Self {
        Self {
            low: a.min(b),
            high: a.max(b),
        }
    }

    pub fn of(shape: &Shape) -> Self {
        Self::around(shape.centre, shape.reach())
    }

    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self {
            low: self.low - margin,
            high: self.high + margin,
        }
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn joined_with(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    /// The box where two overlap.
    pub fn shared_with(self, other: Self) -> Self {
        Self {
            low: self.low.max(other.low),
            high: self.high.min(other.high),
        }
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.low.cmple(other.high) & other.low.cmple(self.high)).all()
    }
}

#[derive(Clone, Copy)]
struct Entry {
    id: FixtureId,
    extent: Extent,
    /// The first of the cells that list it.
    first: UVec2,
}

/// A grid over the level's floor plan, whose outer cells reach to infinity. Each list is in order of
/// id, so a query's order does not depend on the order of the edits, which a save does not keep.
pub(crate) struct FixtureIndex {
    origin: Vec2,
    cells_per_metre: f32,
    last: UVec2,
    /// The cells row by row, and then the list of large boxes.
    lists: Vec<SmallVec<[Entry; 1]>>,
    /// For each row, a bit for each cell whose list is not empty.
    filled: Vec<u64>,
    count: usize,
}

impl FixtureIndex {
    pub fn new(level: &Level) -> Self {
        let places = level.positions().iter().map(|position| position.xz());
        let (low, high) = places.fold((Vec2::MAX, Vec2::MIN), |(low, high), place| {
            (low.min(place), high.max(place))
        });
        let cells_per_metre = 1.0 / CELL.max((high - low).max_element() / LAST_CELL);
        let last = ((high - low) * cells_per_metre).as_uvec2();
        Self {
            origin: low,
            cells_per_metre,
            last,
            lists: vec![SmallVec::new(); (last + 1).element_product() as usize + 1],
            filled: vec![0; last.y as usize + 1],
            count: 0,
        }
    }

    /// The first and the last cell that an extent covers.
    #[inline]
    fn cells(&self, extent: &Extent) -> [UVec2; 2] {
        // Adding this to a small float rounds it to a whole number, which is left in the low bits.
        // That does all four at once, where casts would take them one by one.
        const ROUNDER: f32 = (1 << 23) as f32;
        let corners = Vec4::from((extent.low.xz(), extent.high.xz()));
        let cells = (corners - self.origin.xyxy()) * self.cells_per_metre;
        let cells = cells.max(Vec4::ZERO).min(self.last.as_vec2().xyxy());
        let nearest = cells + ROUNDER;
        let below = Vec4::select((nearest - ROUNDER).cmpgt(cells), nearest - 1.0, nearest);
        let [x, z, far_x, far_z] = below.to_array().map(|it| it.to_bits() & 0xff);
        [UVec2::new(x, z), UVec2::new(far_x, far_z)]
    }

    fn edit_lists(&mut self, extent: &Extent, mut edit: impl FnMut(&mut SmallVec<[Entry; 1]>)) {
        let [first, last] = self.cells(extent);
        if (last - first + 1).element_product() > LARGE {
            return self.lists.last_mut().into_iter().for_each(edit);
        }
        for z in first.y..=last.y {
            for x in first.x..=last.x {
                let list = &mut self.lists[(z * (self.last.x + 1) + x) as usize];
                edit(list);
                let row = &mut self.filled[z as usize];
                *row = *row & !(1 << x) | u64::from(!list.is_empty()) << x;
            }
        }
    }

    pub fn insert(&mut self, id: FixtureId, extent: Extent) {
        let [first, _] = self.cells(&extent);
        self.count += 1;
        self.edit_lists(&extent, |list| {
            let place = list.partition_point(|other| u64::from(other.id) < u64::from(id));
            list.insert(place, Entry { id, extent, first });
        });
    }

    /// `extent` must be the one that the fixture was inserted with.
    pub fn remove(&mut self, id: FixtureId, extent: Extent) {
        self.count -= 1;
        self.edit_lists(&extent, |list| list.retain(|entry| entry.id != id));
    }

    /// Whether `test` accepts any fixture whose extent overlaps `extent`. It is asked once about each.
    #[inline]
    pub fn any(&self, extent: Extent, test: impl FnMut(FixtureId) -> bool) -> bool {
        if self.count == 0 {
            return false;
        }
        // Most queries are small and find nothing. This tells so with no loop for the CPU to mispredict.
        let cells @ [first, last] = self.cells(&extent);
        let rows = self.filled[first.y as usize] | self.filled[last.y as usize];
        let is_near = (rows >> first.x).trailing_zeros() + first.x <= last.x;
        let has_large = !self.lists[self.lists.len() - 1].is_empty();
        (is_near | has_large | (last.y > first.y + 1)) && self.any_in(cells, extent, test)
    }

    #[inline(never)]
    fn any_in(
        &self,
        [first, last]: [UVec2; 2],
        extent: Extent,
        mut test: impl FnMut(FixtureId) -> bool,
    ) -> bool {
        let mut accepts = |entry: &Entry| entry.extent.overlaps(&extent) && test(entry.id);
        for z in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let mut list = self.lists[(z * (self.last.x + 1) + x) as usize].iter();
                // An entry counts only in the first cell that it shares with the query.
                if list.any(|entry| entry.first.max(first) == UVec2::new(x, z) && accepts(entry)) {
                    return true;
                }
            }
        }
        self.lists[self.lists.len() - 1].iter().any(accepts)
    }

    /// Visits each fixture whose extent overlaps `extent`, once.
    #[inline]
    pub fn each(&self, extent: Extent, mut visit: impl FnMut(FixtureId)) {
        self.any(extent, |id| {
            visit(id);
            false
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::LevelDef;
    use crate::base::ids::Table;

    #[test]
    fn a_query_finds_each_overlapping_box_once() {
        let def = LevelDef {
            sight_range: 1.0,
            ..LevelDef::default()
        };
        let level = Level::from_grid(&[1; 100 * 90], 100, &def).unwrap();
        let (mut random, mut index) = (fastrand::Rng::with_seed(1), FixtureIndex::new(&level));
        let mut extent = || {
            let [x, z, width, depth] = [(); 4].map(|()| random.f32());
            let reach = Vec3::new(width, 0.5, depth).powf(4.0) * 90.0;
            Extent::around(Vec3::new(x, 0.2, z) * 160.0 - 30.0, reach)
        };
        let mut boxes = Table::<FixtureId, Extent>::default();
        for count in 0..300 {
            let id = boxes.insert(|_| extent()).unwrap();
            index.insert(id, boxes[id]);
            if count % 3 == 0 {
                index.remove(id, boxes.remove(id).unwrap());
            }
            let (query, mut found) = (extent(), Vec::new());
            index.each(query, |id| found.push(u64::from(id)));
            let overlapping = boxes.iter().filter(|it| it.1.overlaps(&query));
            let mut expected = Vec::from_iter(overlapping.map(|it| u64::from(it.0)));
            found.sort_unstable();
            expected.sort_unstable();
            assert_eq!(found, expected);
        }
    }
}
