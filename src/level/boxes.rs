//! A bounding volume hierarchy that finds the items near a segment or a box.
//!
//! The hierarchy only narrows the search. Callers make their own exact tests, so no result depends
//! on how the tree is built.

use std::time::Duration;

use glam::Vec3;
use obvhs::BvhBuildParams;
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::bvh2::builder::build_bvh2;
use obvhs::ray::Ray;

pub(super) struct Boxes(Bvh2);

impl Boxes {
    /// Indexes items by their lowest and highest corners.
    pub fn new(corners: impl Iterator<Item = (Vec3, Vec3)>) -> Self {
        // The tree builder merges nearest neighbours, and among boxes of equal size it would merge
        // only one pair in each pass. So the margins vary at random. The centres must not vary,
        // because the builder sorts by them and would magnify tiny differences in height on a flat
        // level.
        let mut random = fastrand::Rng::with_seed(0);
        let mut uneven = || Vec3::from([(); 3].map(|()| 1.0 + 0.25 * random.f32()));
        let boxes: Vec<Aabb> = corners
            .map(|(low, high)| {
                // Flat items need some thickness, and more of it far from the origin, where floats
                // are coarser.
                let margin = 0.01 + 1e-6 * low.abs().max(high.abs()).max_element();
                let margin = margin * uneven();
                Aabb::new((low - margin).into(), (high + margin).into())
            })
            .collect();
        Self(build_bvh2(
            &boxes,
            BvhBuildParams::very_fast_build(),
            &mut Duration::default(),
        ))
    }

    /// Whether `test` holds for any item whose box the segment may touch.
    pub fn any_along(&self, from: Vec3, to: Vec3, mut test: impl FnMut(usize) -> bool) -> bool {
        let ray = Ray::new(from.into(), (to - from).into(), 0.0, 1.001);
        !self.0.ray_traverse_miss(ray, |_, slot| {
            if test(self.0.primitive_indices[slot] as usize) {
                0.0
            } else {
                f32::INFINITY
            }
        })
    }

    /// Visits every item whose box overlaps the given one, and some others nearby.
    pub fn each_within(&self, low: Vec3, high: Vec3, mut visit: impl FnMut(u32)) {
        self.0
            .aabb_traverse(Aabb::new(low.into(), high.into()), |bvh, leaf| {
                let leaf = &bvh.nodes[leaf as usize];
                let slots =
                    leaf.first_index as usize..(leaf.first_index + leaf.prim_count) as usize;
                bvh.primitive_indices[slots]
                    .iter()
                    .copied()
                    .for_each(&mut visit);
                true
            });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_on_a_flat_floor_stay_together() {
        let places = (0..10_000).map(|it| Vec3::new((it % 100) as f32, 0.0, (it / 100) as f32));
        let boxes = Boxes::new(places.map(|place| (place, place)));
        let areas = boxes.0.nodes.iter().map(|node| node.aabb().half_area());
        // How many boxes lie over each place: about one for each halving, down to leaves of eight.
        let layers = areas.sum::<f32>() / 10_000.0;
        assert!(layers < 11.0, "{layers}");
    }
}
