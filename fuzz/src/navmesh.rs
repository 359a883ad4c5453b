//! Decodes fuzzer input as geometry. The input is 32-bit words: five settings, and then polygons.
//! Each polygon begins with a word that gives its number of corners and its kind.

use hunch::*;

use crate::play;

#[derive(Default)]
struct Soup {
    vertices: Vec<Vec3>,
    indices: Vec<u32>,
    sizes: Vec<u32>,
}

impl Soup {
    fn add(&mut self, corners: &[Vec3]) {
        (self.indices).extend((self.vertices.len() as u32..).take(corners.len()));
        self.vertices.extend(corners);
        self.sizes.push(corners.len() as u32);
    }

    fn mesh(&self) -> Mesh<'_> {
        Mesh {
            vertices: &self.vertices,
            indices: &self.indices,
            polygon_sizes: &self.sizes,
        }
    }
}

const FLOOR: u32 = 0;
const SOLID: u32 = 1;
const LINK: u32 = 2;

pub fn read(bytes: &[u8]) -> bool {
    let numbers = Vec::from_iter(bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)));
    let Some((&[spacing, edge_margin, step_height, x, z], mut rest)) = numbers.split_first_chunk()
    else {
        return false;
    };
    let (mut navmesh, mut occluders, mut links) = (Soup::default(), Soup::default(), Vec::new());
    while let Some((head, after)) = rest.split_first() {
        let (count, kind) = (head.to_bits() as usize % 16, head.to_bits() / 16);
        let points;
        (points, rest) = after.split_at(after.len().min(3 * count));
        let place = |&point: &[f32; 3]| Vec3::from(point) + Vec3::new(x, 0.0, z);
        match (
            kind % 3,
            &Vec::from_iter(points.as_chunks().0.iter().map(place))[..],
        ) {
            (SOLID, corners) => occluders.add(corners),
            (LINK, &[from, to]) => links.push(NavLink {
                from,
                to,
                one_way: kind / 3 % 2,
                access: [Access::Everyone, Access::Teleporter][kind as usize / 6 % 2],
            }),
            (_, corners) => navmesh.add(corners),
        }
    }

    // A level that is large but allowed would take all the fuzzer's time.
    let span = |axis: usize| {
        let along = navmesh.vertices.iter().map(|vertex| vertex[axis]);
        along.clone().fold(f32::MIN, f32::max) - along.fold(f32::MAX, f32::min)
    };
    if (16.0..4e6).contains(&(span(0).max(span(2)) / spacing)) {
        return false;
    }
    let def = LevelDef {
        spacing,
        edge_margin,
        step_height,
        sight_range: (3.0 * spacing).min(200.0),
        ..LevelDef::default()
    };
    let level = Level::from_navmesh(&navmesh.mesh(), &links, &occluders.mesh(), &def);
    level.map(play::on_built_level).is_ok()
}

/// Two rooms that meet along part of an edge, a ramp to a balcony, a drop from that, and a teleporter up to it.
pub fn samples() -> Vec<Vec<u8>> {
    let floor = |[x, y, z]: [f32; 3], [i, j, k]: [f32; 3]| vec![x, y, z, i, j, z, i, j, k, x, y, k];
    let parts = [
        (FLOOR, floor([0.0, 0.0, 0.0], [4.0, 0.0, 4.0])),
        (
            FLOOR,
            vec![
                4.02, 0.2, 1.0, 7.0, 0.2, 0.0, 6.0, 0.2, 2.0, 7.0, 0.2, 4.0, 4.02, 0.2, 2.5,
            ],
        ),
        (FLOOR, floor([0.0, 0.0, 4.0], [4.0, 3.0, 5.0])),
        (FLOOR, floor([4.0, 3.0, 2.0], [6.0, 3.0, 5.0])),
        (LINK + 3, vec![4.2, 3.0, 2.5, 3.5, 0.0, 2.5]),
        (SOLID, floor([-1.0, -0.3, -1.0], [8.0, -0.3, 6.0])),
        (SOLID, vec![2.0, 0.0, 0.0, 2.0, 2.0, 0.0, 2.0, 2.0, 2.0]),
        (LINK + 6, vec![0.2, 0.0, 0.7, 5.1, 3.0, 4.4]),
    ];
    let sample = |&(count, offset): &(usize, f32)| {
        let mut words = [1.0, 0.05, 0.6, offset, -offset].map(f32::to_bits).to_vec();
        for (kind, points) in &parts[..count] {
            words.push(16 * kind + points.len() as u32 / 3);
            words.extend(points.iter().map(|number| number.to_bits()));
        }
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    };
    [(1, 0.0), (5, 0.0), (8, 0.0), (7, 1e4), (5, 999_000.0)]
        .iter()
        .map(sample)
        .collect()
}
