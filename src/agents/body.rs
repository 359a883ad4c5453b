//! Where a guard is, and which way its zones point.

use std::f32::consts::PI;

use fearless_simd::{f32x8, prelude::*};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::base::error::is_in_range;
use crate::base::math;
use crate::base::node_set::NodeMask;
use crate::environment::Environment;
use crate::level::Wedge;
use crate::settings::{GuardDef, MAX_ZONES, Zone};

/// A zone's angles, precomputed for testing whether it holds a point.
#[derive(Clone, Copy, Debug, Default)]
struct Angles {
    yaw: Vec2,
    /// The cosines of half the zone's width and of half its height.
    across: f32,
    upwards: f32,
}

/// A guard's settings and pose.
///
/// A plan in progress saves a copy without the cached angles, which [`Body::set_def`] computes
/// again.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Body {
    pub def: GuardDef,
    pub position: Vec3,
    pub node: u32,
    /// The direction of view as two unit vectors: `facing` on the floor plane, and `pitch` as the
    /// cosine and sine of the angle above that plane.
    pub facing: Vec2,
    pub pitch: Vec2,
    #[serde(skip)]
    angles: [Angles; MAX_ZONES],
    /// A wedge that encloses all the zones: its range, and the cosine of half its angle.
    #[serde(skip)]
    outline: (f32, f32),
}

impl Body {
    pub fn new(environment: &Environment, def: &GuardDef, position: Vec3, facing: Vec3) -> Self {
        let node = environment.locate(position);
        let mut body = Self::posed(def, position, node, [Vec2::X; 2]);
        body.turn(facing);
        body
    }

    pub fn posed(def: &GuardDef, position: Vec3, node: u32, [facing, pitch]: [Vec2; 2]) -> Self {
        let mut body = Self {
            def: *def,
            position,
            node,
            facing,
            pitch,
            angles: Default::default(),
            outline: (0.0, 1.0),
        };
        body.set_def(def);
        body
    }

    pub fn set_def(&mut self, def: &GuardDef) {
        self.def = def.normalised();
        for (angles, zone) in self.angles.iter_mut().zip(def.zones()) {
            let [across, upwards] = [zone.width, zone.height].map(|angle| libm::cosf(angle / 2.0));
            *angles = Angles {
                yaw: math::direction(zone.yaw),
                across,
                upwards,
            };
        }
        let most = |of: fn(&Zone) -> f32| def.zones().iter().map(of).fold(0.0, f32::max);
        let widest = most(|zone| zone.yaw.abs() + zone.width / 2.0);
        self.outline = (most(|zone| zone.range), libm::cosf(widest.min(PI)));
    }

    /// Whether this saved body is valid on a level of `node_count` nodes.
    pub fn fits(&self, node_count: usize) -> bool {
        self.def.check().is_ok()
            && is_in_range(self.position)
            && (self.node as usize) < node_count
            && self.facing.is_normalized()
            && self.pitch.is_normalized()
    }

    /// The range of the guard's longest zone.
    pub fn sight_range(&self) -> f32 {
        self.outline.0
    }

    pub fn set_pose(&mut self, environment: &Environment, position: Vec3, facing: Vec3) {
        if position != self.position {
            (self.position, self.node) = (position, environment.locate(position));
        }
        self.turn(facing);
    }

    /// A `facing` of zero keeps the current direction.
    fn turn(&mut self, facing: Vec3) {
        self.facing = math::unit(facing.xz()).unwrap_or(self.facing);
        self.pitch = match facing.y {
            0.0 if facing != Vec3::ZERO => Vec2::X,
            rise => math::unit(Vec2::new(facing.xz().length(), rise)).unwrap_or(self.pitch),
        };
    }

    pub fn eye(&self) -> Vec3 {
        self.position + Vec3::Y * self.def.eye_height
    }

    /// The direction of view, as a unit vector.
    pub fn direction(&self) -> Vec3 {
        math::from_xz(self.facing * self.pitch.x).with_y(self.pitch.y)
    }

    pub fn can_walk(&self) -> bool {
        self.def.run_speed > 0.0
    }

    /// The longest zone that covers straight ahead. Plans and gazes are made for this zone.
    pub fn main_zone(&self) -> Zone {
        let ahead = self
            .def
            .zones()
            .iter()
            .filter(|zone| zone.yaw.abs() <= zone.width / 2.0);
        ahead
            .copied()
            .max_by(|a, b| a.range.total_cmp(&b.range))
            .unwrap_or_default()
    }

    /// The first zone that holds `point`. Each zone's range is scaled by `reach`, which is under 1
    /// in dim light.
    pub fn zone_holding(&self, point: Vec3, reach: f32) -> Option<&Zone> {
        let offset = point - self.eye();
        let (flat, distance) = (offset.xz().length(), offset.length());
        let local = Vec2::new(
            offset.xz().dot(self.facing),
            self.facing.perp_dot(offset.xz()),
        );
        let along_pitch = Vec2::new(flat, offset.y).dot(self.pitch);
        let holds = |(zone, angles): &(&Zone, &Angles)| {
            distance <= zone.range * reach
                && local.dot(angles.yaw) >= flat * angles.across - 1e-4
                && along_pitch >= distance * angles.upwards - 1e-4
        };
        self.def
            .zones()
            .iter()
            .zip(&self.angles)
            .find(holds)
            .map(|found| found.0)
    }

    /// [`Self::zone_holding`] for eight points, given as offsets from the eye. Returns a mask for
    /// each zone of the points that it holds.
    #[inline(always)]
    pub fn zones_holding<S: Simd>(
        &self,
        [x, y, z]: [f32x8<S>; 3],
        reach: f32x8<S>,
    ) -> [u8; MAX_ZONES] {
        let squared = x * x + z * z;
        let (flat, distance) = (squared.sqrt(), (squared + y * y).sqrt());
        let ahead = x * self.facing.x + z * self.facing.y;
        let aside = z * self.facing.x - x * self.facing.y;
        let along_pitch = flat * self.pitch.x + y * self.pitch.y;
        let mut masks = [0; MAX_ZONES];
        for ((mask, zone), angles) in masks.iter_mut().zip(self.def.zones()).zip(&self.angles) {
            let holds = distance.simd_le(reach * zone.range)
                & (ahead * angles.yaw.x + aside * angles.yaw.y)
                    .simd_ge(flat * angles.across - 1e-4)
                & along_pitch.simd_ge(distance * angles.upwards - 1e-4);
            *mask = holds.to_bitmask() as u8;
        }
        masks
    }

    /// A faster [`Self::view`] that also includes the gaps between the zones, out to at most `range`.
    pub fn rough_view(&self, environment: &Environment, range: f32, view: &mut Vec<NodeMask>) {
        let outline = Wedge {
            facing: self.facing,
            cosine: self.outline.1,
            range: self.sight_range().min(range),
        };
        let wedges = [Wedge::all_round(self.def.reach), outline];
        environment.view(self.node, self.position, &wedges, view);
    }

    /// Sets `view` to the nodes that are visible from the guard's node and lie in its zones or its
    /// reach. The zones' vertical angles are ignored.
    pub fn view(&self, environment: &Environment, view: &mut Vec<NodeMask>) {
        let mut wedges = [Wedge::all_round(self.def.reach); MAX_ZONES + 1];
        for ((wedge, zone), angles) in wedges[1..]
            .iter_mut()
            .zip(self.def.zones())
            .zip(&self.angles)
        {
            *wedge = Wedge {
                facing: self.facing.rotate(angles.yaw),
                cosine: angles.across,
                range: zone.range,
            };
        }
        environment.view(
            self.node,
            self.position,
            &wedges[..=self.def.zones().len()],
            view,
        );
    }
}
