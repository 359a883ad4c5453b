//! A bake keeps each doorway as a way of its own, so that locking one does not shut its neighbour.

use glam::{Quat, Vec3, Vec3Swizzles};
use hunch::*;

use crate::common::*;
use crate::navmeshes::import;

/// The width of a doorway's navmesh, which is inset from the jambs.
const WIDTH: f32 = 0.4;

/// Whether the segments between two pairs of points cross, as seen from above.
fn crosses(first: [Vec3; 2], second: [Vec3; 2]) -> bool {
    let parts = |[from, to]: [Vec3; 2], ends: [Vec3; 2]| {
        let [a, b] = ends.map(|end| (to - from).xz().perp_dot((end - from).xz()) > 0.0);
        a != b
    };
    parts(first, second) && parts(second, first)
}

/// The nodes that can be reached from `start` by links that cross none of the `shut` thresholds.
fn reached(level: &Level, start: u32, shut: &[[Vec3; 2]]) -> Vec<u32> {
    let (places, mut found, mut next) = (level.positions(), vec![start], 0);
    while let Some(&node) = found.get(next) {
        for (other, _) in level.neighbours(node).unwrap() {
            let link = [node, other].map(|end| places[end as usize]);
            if !found.contains(&other) && !shut.iter().any(|&it| crosses(it, link)) {
                found.push(other);
            }
        }
        next += 1;
    }
    found
}

/// A hall and two rooms meet at a T. Four doorways crowd round it: two from the hall to the first room,
/// one from the hall to the second, and one between the rooms.
#[test]
fn rooms_stay_joined_whichever_neighbouring_doorways_are_shut() {
    let mut random = fastrand::Rng::with_seed(7);
    for case in 0..600 {
        let spacing = [1.0, 2.0][case % 2];
        let wall = 0.35 * spacing + 0.5 * random.f32();
        let (far, mut gap) = (6.0 + wall, || 0.8 * random.f32());
        let first = 6.0 - WIDTH - gap();
        let starts = [
            first,
            first - WIDTH - wall - gap(),
            far + gap(),
            far + gap(),
        ];

        let mut rooms = Soup::default()
            .floor([0.0, 0.0, 0.0], [6.0, 0.0, 12.0])
            .floor([far, 0.0, 0.0], [12.0, 0.0, 6.0])
            .floor([far, 0.0, far], [12.0, 0.0, 12.0]);
        let turn = Quat::from_rotation_y(random.f32() * 7.0);
        let shift = point(random.f32(), random.f32()) * spacing;
        let place = |point: Vec3| turn * point + shift;
        let mut thresholds = Vec::new();
        for (doorway, start) in starts.into_iter().enumerate() {
            let at = |across, along| match doorway {
                3 => point(along, across),
                _ => point(across, along),
            };
            rooms = rooms.floor(at(6.0, start).into(), at(far, start + WIDTH).into());
            let jambs = [start - wall / 2.0, start + WIDTH + wall / 2.0];
            thresholds.push(jambs.map(|along| place(at(6.0 + wall / 2.0, along))));
        }
        (rooms.vertices.iter_mut()).for_each(|vertex| *vertex = place(*vertex));

        let level = import(&rooms, &Soup::default(), spacing);
        let [hall, ends @ ..] = [(1.0, 6.0), (11.0, 1.0), (11.0, 11.0)]
            .map(|(x, z)| level.nearest_node(place(point(x, z))).unwrap());
        for shut in [[0, 2], [1, 2], [0, 3], [1, 3], [0, 1]] {
            let found = reached(&level, hall, &shut.map(|doorway| thresholds[doorway]));
            assert!(
                ends.iter().all(|end| found.contains(end)),
                "case {case}, with doorways {shut:?} shut"
            );
        }
    }
}
