//! Draws each node's outline in the 2D and 3D editors.

use godot::classes::Material;
use godot::classes::{
    Control, EditorNode3DGizmo, EditorNode3DGizmoPlugin, IEditorNode3DGizmoPlugin,
};
use godot::prelude::*;

use crate::nodes::world::host;
use crate::nodes::{Part, line_material, space_for};
use crate::space::{Point, Spatial};

/// Godot draws the lines of a node that is not selected at a fifth of this opacity.
const BOLDNESS: f32 = 2.5;

/// Keeps lines that lie on the floor out of it, in metres.
const LIFT: f32 = 0.04;

/// The ends of a node's lines, as global positions.
fn outline<P: Point>(part: &DynGd<Node, dyn Part>) -> Option<(Color, impl Iterator<Item = P>)> {
    let node = Spatial::of(&**part)?;
    let space = space_for(&node);
    let (colour, lines) = part.dyn_bind().outline(&node, &space);
    (!lines.is_empty()).then(|| {
        (
            colour,
            lines
                .into_iter()
                .flatten()
                .map(move |end| space.outward(end)),
        )
    })
}

pub fn draw_2d(canvas: &mut Gd<Control>, part: &DynGd<Node, dyn Part>) {
    let node = part
        .clone()
        .into_gd()
        .try_cast::<Node2D>()
        .ok()
        .filter(|node| node.is_visible_in_tree());
    if let Some((view, (colour, ends))) =
        node.and_then(|node| Some((node.get_viewport_transform(), outline::<Vector2>(part)?)))
    {
        canvas.draw_multiline(&ends.map(|end| view * end).collect(), colour);
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorNode3DGizmoPlugin)]
pub struct HunchGizmos {
    material: Option<Gd<Material>>,
    base: Base<EditorNode3DGizmoPlugin>,
}

fn redraw(material: &Gd<Material>, mut gizmo: Gd<EditorNode3DGizmo>) -> Option<()> {
    gizmo.clear();
    let node = gizmo.get_node_3d()?;
    let part = node.clone().upcast::<Node>().try_dynify().ok()?;
    let to_local = Some(node.get_global_transform())
        .filter(|transform| transform.basis.determinant().is_normal())?
        .affine_inverse();
    let (colour, ends) = outline::<Vector3>(&part)?;
    let ends: PackedVector3Array = ends
        .map(|end| to_local * (end + Vector3::UP * LIFT))
        .collect();
    gizmo
        .add_lines_ex(&ends, material)
        .modulate(colour.with_alpha(BOLDNESS))
        .done();
    // A world's marks cover the whole floor, and would take every click.
    if host(&part).is_none() {
        gizmo.add_collision_segments(&ends);
    }
    Some(())
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for HunchGizmos {
    fn get_gizmo_name(&self) -> GString {
        "Hunch".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| node.upcast::<Node>().try_dynify::<dyn Part>().is_ok())
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        let material = self
            .material
            .get_or_insert_with(|| line_material().upcast());
        gizmo.and_then(|gizmo| redraw(material, gizmo));
    }
}
