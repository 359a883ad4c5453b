//! The layers that targets are drawn on, to compare with a light's cull mask.

use godot::classes::{CanvasItem, GeometryInstance3D};
use godot::prelude::*;

use super::membership::MemberEntry;
use crate::nodes::body;

/// The layer of every mesh and sprite whose own has not been changed, such as the floor's.
pub const DEFAULT_LAYER: u32 = 1;

/// These and the nodes under them are no part of a target's figure. A camera holds a first-person
/// weapon, and a 2D light has a `light_mask` although it draws nothing.
const NOT_FIGURE: [&str; 4] = ["Camera3D", "CanvasLayer", "Light2D", "Viewport"];

/// Every layer that part of a target is drawn on.
pub fn target_layers(entries: &[MemberEntry]) -> u32 {
    let people = entries.iter().filter(|entry| entry.is_person);
    people
        .map(|entry| &*entry.node)
        .filter(|node| node.is_class("HunchTarget3D") || node.is_class("HunchTarget2D"))
        .filter_map(|target| body::of(target).or_else(|| target.get_parent()))
        .fold(0, |layers, body| layers | layers_under(body))
}

fn layers_under(node: Gd<Node>) -> u32 {
    if NOT_FIGURE.iter().any(|&class| node.is_class(class)) {
        return 0;
    }
    let children = node.get_children();
    let own = match node.try_cast::<GeometryInstance3D>() {
        Ok(mesh) => mesh.get_layer_mask(),
        Err(node) => (node.try_cast::<CanvasItem>()).map_or(0, |item| item.get_light_mask() as u32),
    };
    (children.iter_shared()).fold(own, |layers, child| layers | layers_under(child))
}
