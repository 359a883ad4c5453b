//! Brushes: convex solids, each given by the planes of its sides.

use glam::{DVec3, Vec3};
use qbsp::BspValue;

/// The points whose dot product with `normal` is `distance`. The normal points out of its brush.
#[derive(BspValue, Clone, Copy)]
pub struct Plane {
    normal: [f32; 3],
    distance: f32,
}

impl Plane {
    pub fn normal(&self) -> DVec3 {
        Vec3::from(self.normal).as_dvec3()
    }

    /// How far `point` is in front of the plane.
    pub fn height(&self, point: DVec3) -> f64 {
        self.normal().dot(point) - f64::from(self.distance)
    }
}

/// The corners of the side of `brush` that lies on `side`, anticlockwise from outside. There are
/// none for a side that only touches an edge, of which the map compiler adds many.
pub fn corners(side: &Plane, brush: &[Plane]) -> Vec<Vec3> {
    /// Twice the farthest that a level reaches, and the least distance that counts, in units.
    const FAR: f64 = 131_072.0;
    const NEAR: f64 = 0.01;
    let Some(normal) = side.normal().try_normalize() else {
        return Vec::new();
    };
    let centre = normal * (f64::from(side.distance) / side.normal().length());
    let along = normal.any_orthonormal_vector() * FAR;
    let across = normal.cross(along);
    let square = [along, across, -along, -across].map(|corner| centre + 2.0 * corner);

    let mut polygon = square.to_vec();
    for plane in brush {
        if polygon.iter().all(|&corner| plane.height(corner) <= NEAR) {
            continue;
        }
        let mut kept = Vec::new();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (first, second) = (plane.height(from), plane.height(to));
            if first <= NEAR {
                kept.push(from);
            }
            if first.min(second) < -NEAR && first.max(second) > NEAR {
                kept.push(from.lerp(to, first / (first - second)));
            }
        }
        polygon = kept;
    }
    if polygon.len() < 3 {
        polygon.clear();
    }
    // Rounding makes the corners that sides share the same, and leaves whole numbers whole.
    let round = |corner: DVec3| ((corner * 1024.0).round() / 1024.0).as_vec3();
    polygon.into_iter().map(round).collect()
}
