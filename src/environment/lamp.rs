//! One lamp, and how its light falls off with distance and towards the edge of its cone.

use std::f32::consts::TAU;

use fearless_simd::{f32x8, prelude::*};
use glam::{Vec3, Vec3Swizzles};

use super::Extent;
use crate::base::ids::GuardId;
use crate::base::lanes::{larger, smaller};
use crate::level::{Level, SUNK};
use crate::settings::LampDef;

/// A lamp within this many metres of a surface may have sunk into it.
const NEAR_SURFACE: f32 = 0.3;

/// The nearest face of the wall that a lamp is in is sought at this many distances.
const EXIT_STEPS: u8 = 6;

/// A lamp, apart from its position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lamp {
    pub def: LampDef,
    /// A unit vector.
    pub direction: Vec3,
    /// The guard at whose eyes it is, or `GuardId::NONE`.
    pub carrier: GuardId,
}

/// `way` scaled to a length of 1, or `None` if it is too short to normalise accurately.
fn unit(way: Vec3) -> Option<Vec3> {
    (way.length_squared() > 1e-30).then(|| way.normalize())
}

impl Lamp {
    /// A lamp that points straight down, unless `direction` says otherwise.
    pub fn new(def: &LampDef, direction: Vec3) -> Self {
        Self {
            def: def.normalised(),
            direction: unit(direction).unwrap_or(Vec3::NEG_Y),
            carrier: GuardId::NONE,
        }
    }

    pub fn is_valid(&self) -> bool {
        self.def.check().is_ok() && self.direction.is_normalized()
    }

    /// The same lamp turned another way. A direction of zero keeps the last one, and so does a turn
    /// as small as an engine's rounding.
    pub fn turned(self, direction: Vec3) -> Self {
        let direction = unit(direction);
        let is_new = |direction: &Vec3| direction.distance(self.direction) > 1e-4;
        Self {
            direction: direction.filter(is_new).unwrap_or(self.direction),
            ..self
        }
    }

    pub fn has_cone(&self) -> bool {
        self.def.cone_angle < TAU - 1e-3
    }

    /// Whether the two would light the same nodes from the same position.
    pub(super) fn has_shadows_of(&self, other: &Self) -> bool {
        let def = LampDef {
            brightness: self.def.brightness,
            ..other.def
        };
        (self.def, self.carrier) == (def, other.carrier)
            && (self.direction == other.direction || !self.has_cone())
    }
}

/// A lamp in the form that the tests of light use.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Beam {
    pub origin: Vec3,
    /// On a level with no walls, the node under a lamp that nobody carries. The lamp lights what
    /// that node sees.
    home: Option<u32>,
    pub direction: Vec3,
    pub range: f32,
    /// 0 while the lamp is switched off.
    pub brightness: f32,
    /// The cosine of half the cone's angle, and 1 over the span of cosines in which the light fades.
    edge: f32,
    sharpness: f32,
}

impl Beam {
    /// The beam of a lamp that has yet to be given its brightness.
    pub fn new(level: &Level, lamp: &Lamp, position: Vec3) -> Self {
        let half = lamp.def.cone_angle / 2.0;
        let [outer, inner] = [half, half * (1.0 - lamp.def.softness)].map(libm::cosf);
        let (edge, sharpness) = match lamp.has_cone() {
            true => (outer, 1.0 / (inner - outer).max(1e-5)),
            false => (-3.0, 1.0),
        };
        let (origin, home) = match lamp.carrier {
            GuardId::NONE if level.lacks_walls() => {
                (position, Some(level.floor_under(position).node))
            }
            GuardId::NONE => (clear_of_surfaces(level, lamp, position), None),
            _ => (position, None),
        };
        Self {
            origin,
            home,
            direction: lamp.direction,
            range: lamp.def.range.max(1e-3),
            brightness: 0.0,
            edge,
            sharpness,
        }
    }

    pub fn extent(&self) -> Extent {
        Extent::around(self.origin, Vec3::splat(self.range))
    }

    /// Whether the level keeps the light from `point`, whose node `node` gives.
    #[inline]
    pub fn is_shaded(&self, level: &Level, point: Vec3, node: impl FnOnce() -> u32) -> bool {
        match self.home {
            Some(home) => !level.sees(home, node()),
            None => level.is_occluded(self.origin, point),
        }
    }

    /// The share of the brightness that reaches `point` if nothing is in the way.
    #[inline]
    pub fn share(&self, point: Vec3) -> f32 {
        let offset = point - self.origin;
        let near = 1.0 - offset.length_squared() / (self.range * self.range);
        if near <= 0.0 {
            return 0.0;
        }
        let cosine = offset.dot(self.direction) / offset.length().max(1e-6);
        let inside = ((cosine - self.edge) * self.sharpness).clamp(0.0, 1.0);
        near * near * inside * inside * (3.0 - 2.0 * inside)
    }

    /// [`Self::share`] for eight points, given as offsets from the origin.
    #[inline(always)]
    pub fn shares<S: Simd>(&self, [x, y, z]: [f32x8<S>; 3]) -> f32x8<S> {
        let squared = x * x + y * y + z * z;
        let near = larger(squared * (-1.0 / (self.range * self.range)) + 1.0, 0.0);
        let along = x * self.direction.x + y * self.direction.y + z * self.direction.z;
        let cosine = along / larger(squared.sqrt(), 1e-6);
        let inside = smaller(larger((cosine - self.edge) * self.sharpness, 0.0), 1.0);
        near * near * inside * inside * (inside * -2.0 + 3.0)
    }

    /// How far along its direction it gives at least `light`, in metres.
    pub fn reach(&self, light: f32) -> f32 {
        let share = light / self.brightness.max(light);
        self.range * (1.0 - share.sqrt()).sqrt()
    }
}

/// Designers put lamps on walls and ceilings, or a little way into them. Such a lamp shines from
/// just outside the surface, and a spot light from the side that it faces.
fn clear_of_surfaces(level: &Level, lamp: &Lamp, position: Vec3) -> Vec3 {
    let crosses_surface = |axis: Vec3| {
        level.is_occluded(
            position - axis * NEAR_SURFACE,
            position + axis * NEAR_SURFACE,
        )
    };
    if level.is_open_box(position - NEAR_SURFACE, position + NEAR_SURFACE)
        || !Vec3::AXES.into_iter().any(crosses_surface)
    {
        return position;
    }
    let ahead = position + lamp.direction * 0.05 * f32::from(lamp.has_cone());
    out_of_solid(level, ahead).unwrap_or_else(|| level.floor_under(ahead).air)
}

/// Where a lamp shines from if it is inside a wall or a slab. Such a lamp sees no node, so
/// [`Level::floor_under`] would try hundreds of them.
fn out_of_solid(level: &Level, point: Vec3) -> Option<Vec3> {
    let is_blocked = |way: Vec3| level.is_occluded(point, point + way);
    let is_hemmed_in = |way: Vec3| is_blocked(way) && is_blocked(-way);
    if !(Vec3::AXES.into_iter()).any(|axis| is_hemmed_in(axis * 2.0 * NEAR_SURFACE)) {
        return None;
    }
    let is_near = |node: Vec3| node.xz().distance(point.xz()) <= 2.0 * level.spacing();
    let space_of = |point| level.spaces(point, SUNK, is_near).0;
    let space = space_of(point);
    if !space.is_shut_away {
        return Some(space.air);
    }
    // The steep line to a near node may be long within the wall, although a face is close.
    let ways = (1..=EXIT_STEPS).flat_map(|step| {
        let reach = NEAR_SURFACE * f32::from(step) / f32::from(EXIT_STEPS);
        (Vec3::AXES.into_iter()).flat_map(move |axis| [axis * reach, axis * -reach])
    });
    let mut exits = (ways.filter(|&way| is_blocked(way))).map(|way| space_of(point + way));
    Some(exits.find(|exit| !exit.is_shut_away).unwrap_or(space).air)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Mesh;

    #[test]
    fn a_high_lamp_in_a_thick_wall_shines_from_its_nearer_side() {
        let rectangle = |near: f32, far: f32, corner: fn(f32, f32) -> Vec3| {
            [(0.0, near), (8.0, near), (8.0, far), (0.0, far)].map(|(x, along)| corner(x, along))
        };
        let floors = [(-4.0, -0.75), (0.75, 4.0)]
            .map(|(near, far)| rectangle(near, far, |x, z| Vec3::new(x, 0.0, z)));
        let faces = [-0.25, 0.25]
            .map(|z| rectangle(0.0, 4.0, |x, y| Vec3::new(x, y, 0.0)).map(|it| it.with_z(z)));
        let [floors, faces] = [&floors, &faces].map(|corners| Mesh {
            vertices: corners.as_flattened(),
            indices: &[0, 1, 2, 3, 4, 5, 6, 7],
            polygon_sizes: &[4, 4],
        });
        let level = Level::from_navmesh(&floors, &[], &faces, &Default::default()).unwrap();
        let lamp = Lamp::new(&LampDef::default(), Vec3::ZERO);
        for z in [-0.22_f32, -0.12, -0.06, 0.06, 0.12, 0.22] {
            let air = clear_of_surfaces(&level, &lamp, Vec3::new(4.2, 3.0, z));
            assert!(air.z * z.signum() > 0.25, "{z} {air}");
        }
    }
}
