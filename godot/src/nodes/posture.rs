//! Turns a guard's body and head as its posture says, and reads which way its eyes face.

use godot::prelude::*;
use hunch::Vec3;

use super::shapes::turned;
use crate::failure::{Failure, Outcome};
use crate::space::{Spatial, convert};

/// The node at a guard's `head_path` or `eye_path`, or `None` if the path is empty.
pub fn part(guard: &Spatial, property: &str, path: &NodePath) -> Outcome<Option<Spatial>> {
    if path.is_empty() {
        return Ok(None);
    }
    let found = guard.node().get_node_or_null(path);
    let found = found.and_then(|found| Spatial::of(&found));
    match found.filter(|found| found.is_flat() == guard.is_flat()) {
        None => Err(Failure::unconfigured(format_args!(
            "{property}: there is no Node{} at \"{path}\"",
            guard.suffix()
        ))),
        found => Ok(found),
    }
}

/// The node at a guard's `head_path`, or `None` if the path is empty.
pub fn head(guard: &Spatial, path: &NodePath) -> Outcome<Option<Spatial>> {
    let holds_guard = |head: Gd<Node>| head == guard.node() || head.is_ancestor_of(&guard.node());
    match part(guard, "head_path", path)? {
        Some(head) if holds_guard(head.node()) => Err(Failure::unconfigured(
            "head_path: turning that node would turn the guard's own node too",
        )),
        head => Ok(head),
    }
}

/// The way that the eyes face, on a body that faces `forwards`.
pub fn facing(forwards: Vec3, head_yaw: f32, head_pitch: f32) -> Vec3 {
    if (head_yaw, head_pitch) == (0.0, 0.0) {
        return forwards;
    }
    let (sin, cos) = head_pitch.sin_cos();
    turned(forwards.with_y(0.0).normalize_or_zero(), head_yaw) * cos + Vec3::Y * sin
}

/// A head, and the rotation that it had before Hunch first turned it. Turning it from there suits a
/// model whichever of its axes is its front.
#[derive(Clone, Copy)]
pub struct Rest {
    pub head: InstanceId,
    rotation: Quaternion,
}

impl Rest {
    pub fn of(head: &Spatial) -> Self {
        Self {
            head: head.node().instance_id(),
            rotation: match head {
                Spatial::Flat(node) => {
                    Quaternion::from_axis_angle(Vector3::DOWN, node.get_rotation())
                }
                Spatial::Solid(node) => node.get_quaternion(),
            },
        }
    }

    /// Turns the head right by `yaw` and up by `pitch`, on a body that faces `forwards` in global
    /// space.
    pub fn aim(self, head: Spatial, forwards: Vec3, yaw: f32, pitch: f32) {
        match head {
            Spatial::Flat(mut node) => {
                let rest = convert::<Vector2>(self.rotation * Vector3::RIGHT).angle();
                // A mirrored parent reverses its children's turns.
                let mirror =
                    node.get_global_transform().determinant() * node.get_transform().determinant();
                node.set_rotation(rest + yaw * mirror.signum());
            }
            Spatial::Solid(mut node) => {
                let right = forwards.cross(Vec3::Y).normalize_or(Vec3::X);
                let turn = Quaternion::from_axis_angle(Vector3::DOWN, yaw)
                    * Quaternion::from_axis_angle(convert(right), pitch);
                let parent = Quaternion::from_euler(node.get_global_rotation())
                    * node.get_quaternion().normalized().inverse();
                node.set_quaternion(
                    (parent.inverse() * turn * parent * self.rotation).normalized(),
                );
            }
        }
    }
}
