//! Godot's coordinates, 2D or 3D, and Hunch's metres. 2D lies on the floor, with its Y along Z.

use godot::prelude::*;
use hunch::{Vec3, Volume};

/// The default scale in 2D.
pub const PIXELS_PER_METRE: f32 = 32.0;

/// The height of walls and boxes in 2D, in metres.
pub const STOREY: f32 = 3.0;

/// How far below a storey's floor something may be and still be on that storey, in metres.
pub const STOREY_SLACK: f32 = 0.5;

pub trait Point: Copy {
    fn to_vec3(self) -> Vec3;
    fn from_vec3(point: Vec3) -> Self;
}

impl Point for Vector3 {
    fn to_vec3(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    fn from_vec3(point: Vec3) -> Self {
        Self::new(point.x, point.y, point.z)
    }
}

impl Point for Vector2 {
    fn to_vec3(self) -> Vec3 {
        Vec3::new(self.x, 0.0, self.y)
    }

    fn from_vec3(point: Vec3) -> Self {
        Self::new(point.x, point.z)
    }
}

impl Point for Vec3 {
    fn to_vec3(self) -> Vec3 {
        self
    }

    fn from_vec3(point: Vec3) -> Self {
        point
    }
}

pub fn convert<P: Point>(point: impl Point) -> P {
    P::from_vec3(point.to_vec3())
}

/// A node that has a transform.
#[derive(Clone)]
pub enum Spatial {
    Flat(Gd<Node2D>),
    Solid(Gd<Node3D>),
}

impl From<Gd<Node2D>> for Spatial {
    fn from(node: Gd<Node2D>) -> Self {
        Self::Flat(node)
    }
}

impl From<Gd<Node3D>> for Spatial {
    fn from(node: Gd<Node3D>) -> Self {
        Self::Solid(node)
    }
}

impl Spatial {
    pub fn of<T: Inherits<Node>>(node: &Gd<T>) -> Option<Self> {
        match node.clone().upcast::<Node>().try_cast() {
            Ok(node) => Some(Self::Solid(node)),
            Err(node) => node.try_cast().ok().map(Self::Flat),
        }
    }

    pub fn node(&self) -> Gd<Node> {
        match self {
            Self::Flat(node) => node.clone().upcast(),
            Self::Solid(node) => node.clone().upcast(),
        }
    }

    pub fn is_flat(&self) -> bool {
        matches!(self, Self::Flat(_))
    }

    pub fn is_visible(&self) -> bool {
        match self {
            Self::Flat(node) => node.is_visible_in_tree(),
            Self::Solid(node) => node.is_visible_in_tree(),
        }
    }

    /// The end of its kind's class names.
    pub fn suffix(&self) -> &'static str {
        if self.is_flat() { "2D" } else { "3D" }
    }

    pub fn global_transform(&self) -> Transform3D {
        match self {
            Self::Flat(node) => {
                let Transform2D { a, b, origin } = node.get_global_transform();
                Transform3D::from_cols(convert(a), Vector3::UP, convert(b), convert(origin))
            }
            Self::Solid(node) => node.get_global_transform(),
        }
    }

    /// How far it should turn towards a global point, from +X towards +Z, and at most `limit`
    /// either way.
    pub fn angle_to(&self, point: Vec3, limit: f32) -> f32 {
        let Transform3D { basis, origin } = self.global_transform();
        let wanted = convert::<Vector2>(point) - convert::<Vector2>(origin);
        if wanted.is_zero_approx() {
            return 0.0;
        }
        let angle = convert::<Vector2>(basis * self.forwards()).angle_to(wanted);
        angle.abs().min(limit.abs()).copysign(angle)
    }

    /// How far it should turn to face along a global direction, from +X towards +Z.
    pub fn angle_along(&self, direction: Vec3) -> f32 {
        let forwards = self.global_transform().basis * self.forwards();
        convert::<Vector2>(forwards).angle_to(convert(direction))
    }

    /// Turns it about the vertical, from +X towards +Z.
    pub fn turn(self, angle: f32) {
        match self {
            Self::Flat(mut node) => {
                let rotation = node.get_global_rotation() + angle;
                node.set_global_rotation(rotation);
            }
            Self::Solid(mut node) => {
                // Through its angles, so that rounding never builds up into a scale.
                let rotation = node.get_global_rotation() + Vector3::DOWN * angle;
                node.set_global_rotation(rotation);
            }
        }
    }

    /// Has it notified when its global transform changes.
    pub fn follow_moves(&self) {
        match self.clone() {
            Self::Flat(mut node) => node.set_notify_transform(true),
            Self::Solid(mut node) => node.set_notify_transform(true),
        }
    }

    /// Its own axis that counts as forwards.
    fn forwards(&self) -> Vector3 {
        if self.is_flat() {
            Vector3::RIGHT
        } else {
            Vector3::FORWARD
        }
    }
}

/// Metres, measured from a node. So a baked level still fits when its scene is placed elsewhere.
#[derive(Clone, Copy, Default)]
pub struct Space {
    pub is_flat: bool,
    pub to_global: Transform3D,
    to_metres: Transform3D,
}

impl Space {
    pub fn new(origin: &Spatial, units_per_metre: f32) -> Self {
        let scale = Vector3::new(units_per_metre, 1.0, units_per_metre);
        let to_global = origin.global_transform().scaled_local(scale);
        // A node scaled to nothing has no inverse, and puts everything in one place.
        let is_invertible = to_global.basis.determinant().is_normal();
        Self {
            is_flat: origin.is_flat(),
            to_global,
            to_metres: if is_invertible {
                to_global.affine_inverse()
            } else {
                to_global
            },
        }
    }

    pub fn inward(&self, global: impl Point) -> Vec3 {
        convert(self.to_metres * convert::<Vector3>(global))
    }

    pub fn outward<P: Point>(&self, metres: Vec3) -> P {
        convert(self.to_global * convert::<Vector3>(metres))
    }

    pub fn inward_vector(&self, global: impl Point) -> Vec3 {
        convert(self.to_metres.basis * convert::<Vector3>(global))
    }

    pub fn outward_vector<P: Point>(&self, metres: Vec3) -> P {
        convert(self.to_global.basis * convert::<Vector3>(metres))
    }

    pub fn variant(&self, metres: Vec3) -> Variant {
        match self.is_flat {
            true => self.outward::<Vector2>(metres).to_variant(),
            false => self.outward::<Vector3>(metres).to_variant(),
        }
    }

    /// From a node's own coordinates to metres.
    pub fn transform_of(&self, node: &Spatial) -> Transform3D {
        self.to_metres * node.global_transform()
    }

    /// Where a node is, and which way it faces.
    pub fn pose_of(&self, node: &Spatial) -> (Vec3, Vec3) {
        let Transform3D { basis, origin } = self.transform_of(node);
        (
            convert(origin),
            (basis * node.forwards()).to_vec3().normalize_or_zero(),
        )
    }

    /// A box of `size` around a node. It stays upright, however the node is tilted.
    pub fn volume_of(&self, node: &Spatial, size: Vec3) -> Volume {
        let Transform3D { basis, origin } = self.transform_of(node);
        let axes = basis.to_cols();
        let (centre, size) = (
            origin.to_vec3(),
            size * Vec3::from(axes.map(Vector3::length)),
        );
        // In 2D it reaches as far below the floor as above, so that its centre is where its node
        // is.
        Volume {
            centre,
            size: if self.is_flat {
                size.with_y(2.0 * STOREY)
            } else {
                size
            },
            yaw: axes[0].z.atan2(axes[0].x),
        }
    }
}
