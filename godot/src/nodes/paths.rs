//! Follows the properties by which a guard or a lamp points at another of Hunch's nodes.

use godot::prelude::*;
use hunch::AreaKind;

use super::route::Route;
use crate::failure::{Failure, Outcome};
use crate::space::{Space, Spatial};

/// The node that a property's path leads to, which must be of one of `classes` in the dimension of
/// `node`. An empty path gives `None`.
fn linked(
    node: &Spatial,
    property: &str,
    path: &NodePath,
    classes: &[&str],
) -> Outcome<Option<Gd<Node>>> {
    let classes = Vec::from_iter(
        classes
            .iter()
            .map(|class| format!("{class}{}", node.suffix())),
    );
    let found = node.node().get_node_or_null(path);
    match found.filter(|found| classes.iter().any(|class| found.is_class(class))) {
        None if !path.is_empty() => Err(Failure::unconfigured(format_args!(
            "{property}: there is no {} at \"{path}\"",
            classes.join(" or ")
        ))),
        found => Ok(found),
    }
}

/// A member's key, or 0 for no member.
fn key(member: Option<Gd<Node>>) -> u64 {
    member.map_or(0, |member| member.instance_id().to_i64() as u64)
}

/// The route at a guard's `route_path`. It has no stops if the path is empty.
pub fn route(guard: &Spatial, path: &NodePath, space: &Space) -> Outcome<Route> {
    let route = linked(guard, "route_path", path, &["HunchPatrolRoute"])?;
    Ok(route.map_or_else(Route::default, |route| Route::of(&route, space)))
}

/// The key of the area at a guard's `bounds_path`, or 0 if the path is empty.
pub fn bounds(guard: &Spatial, path: &NodePath) -> Outcome<u64> {
    match linked(guard, "bounds_path", path, &["HunchArea"])? {
        Some(area) if area.get("kind") != (AreaKind::Bounds as i32).to_variant() => Err(
            Failure::unconfigured("bounds_path: that area's kind is not Bounds"),
        ),
        area => Ok(key(area)),
    }
}

/// The key of the guard or camera at a lamp's `carrier_path`, or 0 if the path is empty.
pub fn carrier(lamp: &Spatial, path: &NodePath) -> Outcome<u64> {
    linked(lamp, "carrier_path", path, &["HunchGuard", "HunchCamera"]).map(key)
}
