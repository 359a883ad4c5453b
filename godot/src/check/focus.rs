//! Takes the designer to a finding, by selecting the node that it is about.

use godot::classes::{EditorInterface, MenuButton};
use godot::prelude::*;
use hunch::Vec3;

use super::findings::Findings;
use crate::nodes::PARTS;
use crate::nodes::world::host;
use crate::space::{Point, Spatial};

/// A node is the subject of a finding if it is within this many metres, across and in height.
const REACH: f32 = 1.5;

/// The nearest of Hunch's nodes, or the instanced scene that it is hidden in.
fn subject(root: &Gd<Node>, findings: &Findings, place: Vec3) -> Option<Gd<Node>> {
    let to_global = Some(findings.to_global()).filter(|it| it.basis.determinant().is_normal())?;
    let to_metres = to_global.affine_inverse();
    let gap = |node: Gd<Node>| {
        let spatial = Spatial::of(&node).filter(|it| it.is_flat() == findings.is_flat)?;
        let offset = (to_metres * spatial.global_transform().origin).to_vec3() - place;
        // A route lies where its first stop often does, and it is the stop that is at fault.
        let is_holder = host(&node).is_some() || node.get_class().begins_with("HunchPatrolRoute");
        let across = offset.with_y(0.0).length();
        (!is_holder && across.max(offset.y.abs()) <= REACH).then_some((across, node))
    };
    let parts = root.get_tree().get_nodes_in_group(PARTS);
    let (_, nearest) = (parts.iter_shared().filter_map(gap)).min_by_key(|it| it.0.to_bits())?;
    std::iter::successors(Some(nearest), |node| node.get_parent())
        .find(|node| node.get_owner().as_ref() == Some(root))
}

/// Godot gives plugins no call that moves a view, so this picks the item of its View menu that does.
fn centre_on_selection() -> Option<()> {
    let screen = EditorInterface::singleton().get_editor_main_screen()?;
    let menus = screen.find_children_ex("*").type_("MenuButton");
    let menus = menus.owned(false).done();
    let menus = menus.iter_shared().map(Gd::cast::<MenuButton>);
    menus.filter(|it| it.is_visible_in_tree()).find_map(|menu| {
        let mut popup = menu.get_popup()?;
        let index = (0..popup.get_item_count()).find(|&index| {
            let name = popup.get_item_shortcut(index).map(|it| it.get_name());
            name.is_some_and(|name| name == "Focus Selection" || name == "Center Selection")
        })?;
        let id = popup.get_item_id(index);
        // The editor learns of a new selection at the end of the frame.
        popup.call_deferred("emit_signal", vslice!["id_pressed", id]);
        Some(())
    })
}

/// Finds the node to select. There is none if a script adds it as the game starts.
pub fn find(findings: &Findings, place: Vec3) -> Option<Gd<Node>> {
    let root = EditorInterface::singleton().get_edited_scene_root()?;
    subject(&root, findings, place)
}

pub fn show(node: &Gd<Node>, is_flat: bool) {
    let mut editor = EditorInterface::singleton();
    editor.set_main_screen_editor(if is_flat { "2D" } else { "3D" });
    if let Some(mut selection) = editor.get_selection() {
        selection.clear();
        selection.add_node(node);
        centre_on_selection();
    }
}
