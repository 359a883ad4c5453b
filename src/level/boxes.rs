//! Finds the items near a segment, a box or a point, for items that must keep their own order.

use glam::{Vec3, Vec4};

use super::tree::{self, Bounds, Tree};
use crate::base::pace::Pace;

pub(super) struct Boxes {
    tree: Tree,
    /// The items' indices, in the tree's order.
    order: Vec<u32>,
}

impl Boxes {
    pub async fn new(pace: &Pace, count: usize, bounds: impl Fn(usize) -> Bounds + Sync) -> Self {
        Self::build(pace, count, &bounds).await
    }

    /// `bounds` is not generic here, because each copy would add 20 KB to the library.
    async fn build(pace: &Pace, count: usize, bounds: &(dyn Fn(usize) -> Bounds + Sync)) -> Self {
        let order = tree::arrange(pace, count, &bounds).await;
        let tree = Tree::new(pace, (count, 1), |place| bounds(order[place] as usize)).await;
        Self { tree, order }
    }

    /// Whether `test` holds for any item whose box the segment may touch.
    pub fn any_along(&self, from: Vec3, to: Vec3, mut test: impl FnMut(u32) -> bool) -> bool {
        (self.tree).any_along(from, to, &mut |leaf| test(self.order[leaf]))
    }

    /// Whether `test` holds for any item whose box may overlap the given one.
    pub fn any_within(&self, low: Vec3, high: Vec3, mut test: impl FnMut(u32) -> bool) -> bool {
        (self.tree).any_within((low, high), &mut |leaf| test(self.order[leaf]))
    }

    /// Visits every item whose box overlaps the given one, and some others nearby.
    pub fn each_within(&self, low: Vec3, high: Vec3, mut visit: impl FnMut(u32)) {
        self.any_within(low, high, |item| {
            visit(item);
            false
        });
    }

    /// [`Tree::each_nearby`] for the items.
    pub fn each_nearby(
        &self,
        (point, distance): (Vec3, impl Fn([Vec4; 3]) -> Vec4),
        limit: f32,
        mut visit: impl FnMut(u32) -> f32,
    ) {
        let mut visit_leaf = |leaf| visit(self.order[leaf]);
        self.tree
            .each_nearby((point, &distance), limit, &mut visit_leaf);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::pace::at_once;

    #[test]
    fn a_search_finds_all_that_it_should_and_little_else() {
        let mut random = fastrand::Rng::with_seed(0);
        let mut point = || Vec3::new(random.f32(), 0.01 * random.f32(), random.f32()) * 100.0;
        for count in [0, 1, 8, 9, 64, 65, 513, 10_000] {
            let places: Vec<Vec3> = (0..count).map(|_| point()).collect();
            let bounds = |index: usize| (places[index], places[index]);
            let boxes = at_once(async |pace| Boxes::new(pace, count, bounds).await);
            for centre in [(); 50].map(|()| point()) {
                let is_inside = |place: &&Vec3| (**place - centre).abs().max_element() <= 3.0;
                let mut found = Vec::new();
                boxes.each_within(centre - 3.0, centre + 3.0, |item| {
                    found.push(places[item as usize]);
                });
                let wanted = places.iter().filter(is_inside).count();
                assert_eq!(found.iter().filter(is_inside).count(), wanted);
                assert!(found.len() <= 3 * wanted + 64, "{}", found.len());
            }
            for (place, item) in places.iter().zip(0..).take(50) {
                assert!(boxes.any_along(point(), *place, |other| other == item));
            }
        }
    }
}
