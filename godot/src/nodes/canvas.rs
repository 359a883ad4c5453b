//! Draws in a running game, through a mesh on a hidden child.

use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::node::InternalMode;
use godot::classes::{ArrayMesh, Material, MeshInstance2D, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;
use hunch::Vec3;

use super::{Moment, is_editor};
use crate::space::{Space, Spatial, convert};

/// Corners in metres, each with a colour.
#[derive(Default)]
pub struct Strokes {
    points: Vec<Vec3>,
    colours: Vec<Color>,
}

impl Strokes {
    pub fn add(&mut self, colour: Color, points: impl IntoIterator<Item = Vec3>) {
        self.points.extend(points);
        self.colours.resize(self.points.len(), colour);
    }
}

/// A rectangle as two triangles, from its middle and half of each side.
pub fn quad(centre: Vec3, across: Vec3, down: Vec3) -> [Vec3; 6] {
    let [a, b, c, d] =
        [-across - down, across - down, across + down, down - across].map(|offset| centre + offset);
    [a, b, c, a, c, d]
}

pub struct Canvas {
    node: Spatial,
    mesh: Gd<ArrayMesh>,
}

impl Canvas {
    /// With no material, it shows the colours of its corners, through walls.
    pub fn new(mut parent: Gd<Node>, material: Option<Gd<Material>>) -> Self {
        let mesh = ArrayMesh::new_gd();
        let node = if parent.is_class("Node2D") {
            let mut node = MeshInstance2D::new_alloc();
            node.set_mesh(&mesh);
            let unlit = || {
                let mut unlit = godot::classes::CanvasItemMaterial::new_gd();
                unlit.set_light_mode(godot::classes::canvas_item_material::LightMode::UNSHADED);
                unlit.upcast()
            };
            node.set_material(&material.unwrap_or_else(unlit));
            Spatial::Flat(node.upcast())
        } else {
            let mut node = MeshInstance3D::new_alloc();
            node.set_mesh(&mesh);
            node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
            node.set_material_override(&material.unwrap_or_else(x_ray));
            Spatial::Solid(node.upcast())
        };
        parent
            .add_child_ex(&node.node())
            .internal(InternalMode::FRONT)
            .done();
        Self { node, mesh }
    }

    /// Empties it, and makes its own coordinates the metres of `space`.
    pub fn clear(&mut self, space: &Space) {
        self.mesh.clear_surfaces();
        self.place(space);
    }

    pub fn place(&mut self, space: &Space) {
        let Transform3D { basis, origin } = space.to_global;
        match &mut self.node {
            Spatial::Flat(node) => node.set_global_transform(Transform2D::from_cols(
                convert(basis.col_a()),
                convert(basis.col_c()),
                convert(origin),
            )),
            Spatial::Solid(node) => node.set_global_transform(space.to_global),
        }
    }

    pub fn show(&mut self, is_visible: bool) {
        match &mut self.node {
            Spatial::Flat(node) => node.set_visible(is_visible),
            Spatial::Solid(node) => node.set_visible(is_visible),
        }
    }

    pub fn draw(&mut self, primitive: PrimitiveType, strokes: &Strokes) {
        let colours = PackedColorArray::from(&strokes.colours[..]);
        self.add(
            primitive,
            &strokes.points,
            ArrayType::COLOR,
            colours.to_variant(),
        );
    }

    /// Adds a surface whose corners have one more attribute.
    pub fn add(
        &mut self,
        primitive: PrimitiveType,
        points: &[Vec3],
        attribute: ArrayType,
        values: Variant,
    ) {
        if points.is_empty() {
            return;
        }
        let points = points.iter().copied();
        let vertices = match self.node.is_flat() {
            true => points
                .map(convert::<Vector2>)
                .collect::<PackedVector2Array>()
                .to_variant(),
            false => points
                .map(convert::<Vector3>)
                .collect::<PackedVector3Array>()
                .to_variant(),
        };
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
        arrays.set(ArrayType::VERTEX.ord() as usize, &vertices);
        arrays.set(attribute.ord() as usize, &values);
        self.mesh.add_surface_from_arrays(primitive, &arrays);
        if let Spatial::Flat(node) = &mut self.node {
            // Or it would be culled by the bounds that the mesh had when it was last drawn.
            node.queue_redraw();
        }
    }
}

/// Shows the colours of a mesh's corners, unlit.
pub fn line_material() -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_transparency(Transparency::ALPHA);
    material.set_cull_mode(CullMode::DISABLED);
    for flag in [
        Flags::ALBEDO_FROM_VERTEX_COLOR,
        Flags::SRGB_VERTEX_COLOR,
        Flags::DISABLE_FOG,
    ] {
        material.set_flag(flag, true);
    }
    material
}

fn x_ray() -> Gd<Material> {
    let mut material = line_material();
    material.set_flag(Flags::DISABLE_DEPTH_TEST, true);
    material.set_render_priority(1);
    material.upcast()
}

/// Has a node's `refresh` called in every frame that it is in a running game, paused or not.
pub fn refresh_each_frame(node: &Gd<Node>, moment: Moment) {
    let refresh = || node.callable("refresh");
    match moment {
        _ if is_editor() => {}
        Moment::Entering => _ = node.get_tree().connect("process_frame", &refresh()),
        Moment::Leaving => node.get_tree().disconnect("process_frame", &refresh()),
        _ => {}
    }
}
