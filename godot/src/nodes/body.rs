//! The physics body that a guard or a target is a child of.

use godot::classes::CollisionShape3D;
use godot::prelude::*;

use crate::import::{ancestors, find};
use crate::space::{Space, Spatial};

/// A body's feet may be this far below its guard or target, in metres.
const FEET_SLACK: f32 = 0.3;

fn shapes(node: &Spatial) -> impl Iterator<Item = Gd<Node>> {
    let class = format!("CollisionShape{}", node.suffix());
    let siblings = node.node().get_parent().map(|body| body.get_children());
    let siblings: Vec<Gd<Node>> = siblings.iter().flat_map(Array::iter_shared).collect();
    siblings
        .into_iter()
        .filter(move |shape| shape.is_class(&class))
}

/// How far the body's round or box shapes reach from their middles, in metres. It is 0 if the body
/// has none.
pub fn radius(node: &Spatial, space: &Space) -> f32 {
    let reach = |holder: Gd<Node>| {
        let shape = holder.get("shape").try_to::<Gd<Resource>>().ok()?;
        let (number, size) = (
            |name: &str| shape.get(name).try_to::<f32>().ok(),
            shape.get("size"),
        );
        let size = size.try_to().or(size
            .try_to()
            .map(|size: Vector3| Vector2::new(size.x, size.z)));
        // In 2D a capsule lies on the floor.
        let length = number("height")
            .filter(|_| node.is_flat())
            .or(size.ok().map(Vector2::length));
        let scale = space
            .transform_of(&Spatial::of(&holder)?)
            .basis
            .col_a()
            .length();
        Some(scale * length.map(|length| length / 2.0).or(number("radius"))?)
    };
    shapes(node).filter_map(reach).fold(0.0, f32::max)
}

/// The nearest collision object above a guard or a target.
pub fn of(member: &Gd<Node>) -> Option<Gd<Node>> {
    let class = format!("CollisionObject{}", Spatial::of(member)?.suffix());
    ancestors(member).find(|node| node.is_class(&class))
}

/// Whether a node is the physics body of a guard or a target. A lorry that one of them rides on is
/// not, and nor is a wall that a camera hangs from.
pub fn is_person(body: &Gd<Node>) -> bool {
    let suffix = Spatial::of(body).map_or("", |body| body.suffix());
    let is = |node: &Gd<Node>, class: &str| node.is_class(&format!("{class}{suffix}"));
    let is_own = |member: &Gd<Node>| of(member).as_ref() == Some(body);
    let owns = |class| find(body, &format!("{class}{suffix}")).iter().any(is_own);
    is(body, "CollisionObject")
        && !is(body, "StaticBody")
        && (owns("HunchGuard") || owns("HunchTarget"))
}

/// Warns of a node that is above the bottom of its 3D body. A body's origin is often its middle,
/// but Hunch needs the position of its feet.
pub fn hovers(node: &Spatial) -> Option<String> {
    let bottom = |shape: Gd<Node>| {
        let shape = shape.try_cast::<CollisionShape3D>().ok()?;
        Some(
            (shape.get_global_transform() * shape.get_shape()?.get_debug_mesh()?.get_aabb())
                .position
                .y,
        )
    };
    let height =
        node.global_transform().origin.y - shapes(node).filter_map(bottom).reduce(f32::min)?;
    (height > FEET_SLACK).then(|| {
        format!("This is {height:.2} m above the bottom of its body. Move it down to the feet.")
    })
}
