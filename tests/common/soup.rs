//! Navmeshes and their occluders.

use std::sync::Arc;

use hunch::*;

use super::point;

/// Polygons that share no vertices, as some engines give them.
#[derive(Clone, Debug, Default)]
pub struct Soup {
    pub vertices: Vec<Vec3>,
    pub indices: Vec<u32>,
    pub sizes: Vec<u32>,
}

impl Soup {
    pub fn polygon(mut self, corners: &[Vec3]) -> Self {
        self.indices
            .extend((self.vertices.len() as u32..).take(corners.len()));
        self.vertices.extend(corners);
        self.sizes.push(corners.len() as u32);
        self
    }

    /// A rectangle whose height changes along X.
    pub fn floor(self, from: [f32; 3], to: [f32; 3]) -> Self {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        self.polygon(&[from, to.with_z(from.z), to, from.with_z(to.z)])
    }

    /// An upright rectangle.
    pub fn wall(self, from: [f32; 3], to: [f32; 3]) -> Self {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        self.polygon(&[from, to.with_y(from.y), to, from.with_y(to.y)])
    }

    /// A box between two opposite corners, the lower first.
    pub fn block(self, [x, y, z]: [f32; 3], [i, j, k]: [f32; 3]) -> Self {
        (self.floor([x, y, z], [i, y, k]).floor([x, j, z], [i, j, k]))
            .wall([x, y, z], [i, j, z])
            .wall([x, y, k], [i, j, k])
            .wall([x, y, z], [x, j, k])
            .wall([i, y, z], [i, j, k])
    }

    pub fn mesh(&self) -> Mesh<'_> {
        Mesh {
            vertices: &self.vertices,
            indices: &self.indices,
            polygon_sizes: &self.sizes,
        }
    }

    /// The level whose navmesh this is.
    pub fn level(&self, occluders: &Self, spacing: f32) -> Arc<Level> {
        let def = LevelDef {
            spacing,
            ..LevelDef::default()
        };
        Arc::new(Level::from_navmesh(&self.mesh(), &[], &occluders.mesh(), &def).unwrap())
    }

    /// The navmesh and the occluders of rolling ground in quads of 2 m, with a rock 2 m high on
    /// each quad for whose lowest corner `is_rock` holds.
    pub fn hills(size: u32, mut is_rock: impl FnMut(u32, u32) -> bool) -> (Self, Self) {
        let (mut navmesh, mut solid) = (Self::default(), Self::default());
        for (x, z) in (0..size / 2).flat_map(|z| (0..size / 2).map(move |x| (2 * x, 2 * z))) {
            let corners = [(x, z), (x, z + 2), (x + 2, z + 2), (x + 2, z)];
            let corners = corners.map(|(x, z)| on_hills(x as f32, z as f32));
            solid = solid.polygon(&corners);
            if !is_rock(x, z) {
                navmesh = navmesh.polygon(&corners);
                continue;
            }
            for (from, to) in (0..4).map(|side| (corners[side], corners[(side + 1) % 4])) {
                solid = solid.polygon(&[from, to, to + Vec3::Y * 2.0, from + Vec3::Y * 2.0]);
            }
        }
        (navmesh, solid)
    }

    /// A navmesh with a polygon for each stretch of floor in each row of a text map, and the map's
    /// walls.
    pub fn from_map(text: &str) -> (Self, Self) {
        let (mut navmesh, mut walls) = (Self::default(), Self::default());
        for (row, z) in text.split_whitespace().zip((0..).map(|z| z as f32)) {
            let mut x = 0.0;
            for run in row.as_bytes().chunk_by(|a, b| a == b) {
                let end = x + run.len() as f32;
                if run[0] == b'#' {
                    let corners = [(x, z), (end, z), (end, z + 1.0), (x, z + 1.0), (x, z)];
                    walls = corners.windows(2).fold(walls, |walls, side| {
                        walls.wall([side[0].0, 0.0, side[0].1], [side[1].0, 3.0, side[1].1])
                    });
                } else {
                    navmesh = navmesh.floor([x, 0.0, z], [end, 0.0, z + 1.0]);
                }
                x = end;
            }
        }
        (navmesh, walls)
    }
}

/// The point of [`Soup::hills`] at `x` and `z`. It takes no sines, which differ between platforms.
pub fn on_hills(x: f32, z: f32) -> Vec3 {
    let wave = |turns: f32| {
        let phase = 2.0 * turns.rem_euclid(1.0) - 1.0;
        4.0 * phase * (1.0 - phase.abs())
    };
    Vec3::new(x, 1.5 * wave(x / 100.0) * wave(z / 140.0 + 0.25), z)
}

/// Two rooms either side of a wall 0.2 m thick at X = 0, with a doorway at Z = 0. The navmesh keeps
/// 0.3 m from the wall, and the building is turned and moved at random.
pub struct Doorway {
    pub width: f32,
    yaw: f32,
    shift: Vec3,
}

impl Doorway {
    pub fn random(random: &mut fastrand::Rng) -> Self {
        Self {
            width: 0.7 + 0.6 * random.f32(),
            yaw: f32::from(random.bool()) * random.f32() * 7.0,
            shift: point(random.f32(), random.f32()) * 3.0,
        }
    }

    /// Converts from the building's coordinates to the world's.
    pub fn place(&self, local: Vec3) -> Vec3 {
        glam::Quat::from_rotation_y(-self.yaw) * local + self.shift
    }

    pub fn local(&self, place: Vec3) -> Vec3 {
        glam::Quat::from_rotation_y(self.yaw) * (place - self.shift)
    }

    pub fn door(&self, thickness: f32) -> Volume {
        Volume {
            centre: self.place(Vec3::Y * 1.05),
            size: Vec3::new(thickness, 2.1, self.width),
            yaw: self.yaw,
        }
    }

    pub fn level(&self, spacing: f32) -> Arc<Level> {
        let half = self.width / 2.0;
        let mut navmesh = Soup::default()
            .floor([-6.0, 0.0, -4.0], [-0.4, 0.0, 4.0])
            .floor([0.4, 0.0, -4.0], [6.0, 0.0, 4.0])
            .floor([-0.4, 0.0, 0.3 - half], [0.4, 0.0, half - 0.3]);
        let mut solid = Soup::default().floor([-7.0, 0.0, -5.0], [7.0, 0.0, 5.0]);
        for side in [-1.0, 1.0] {
            solid = solid
                .wall([-0.1, 0.0, side * half], [-0.1, 3.0, side * 5.0])
                .wall([0.1, 0.0, side * half], [0.1, 3.0, side * 5.0])
                .wall([-0.1, 0.0, side * half], [0.1, 3.0, side * half]);
        }
        for vertex in navmesh.vertices.iter_mut().chain(&mut solid.vertices) {
            *vertex = self.place(*vertex);
        }
        navmesh.level(&solid, spacing)
    }
}
