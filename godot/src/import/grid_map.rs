//! The walls of a GridMap, read from its cells and its mesh library.
//!
//! The map's own collision would not do. Godot rebuilds it only at the end of a frame, and lists its
//! shapes in the order in which they were painted, so the same cells could give another checksum.

use std::collections::BTreeMap;

use godot::classes::node::InternalMode;
use godot::classes::{GridMap, MeshLibrary, Shape3D, StaticBody3D};
use godot::prelude::*;
use hunch::Vec3;

use super::{Scene, collision, placer};
use crate::space::Spatial;

/// The corners of the triangles of every cell, in the world's metres.
pub fn read(scene: &Scene, map: Gd<GridMap>) -> Vec<Vec3> {
    let is_solid = map.get_collision_layer() & scene.collision_mask != 0;
    let Some(library) = map.get_mesh_library().filter(|_| is_solid) else {
        return Vec::new();
    };
    let mut cells = Vec::from_iter(map.get_used_cells().iter_shared());
    cells.sort_by_key(|cell| cell.to_array());
    let place = placer(&scene.space, &Spatial::Solid(map.clone().upcast()));
    let scale = Vector3::ONE * map.get_cell_scale();
    let (mut items, mut corners) = (BTreeMap::new(), Vec::new());
    for cell in cells {
        let item = map.get_cell_item(cell);
        let triangles = (items.entry(item)).or_insert_with(|| item_triangles(&map, &library, item));
        let basis = map.get_cell_item_basis(cell).scaled(scale);
        let to_map = Transform3D::new(basis, map.map_to_local(cell));
        corners.extend(triangles.iter().map(|&corner| place(to_map * corner)));
    }
    corners
}

/// The corners of one item's triangles, in its own coordinates. The parser reads only bodies that
/// are in the tree, so the item's shapes go on one that is briefly the map's child.
fn item_triangles(map: &Gd<GridMap>, library: &Gd<MeshLibrary>, item: i32) -> Vec<Vector3> {
    if !library.get_item_list().contains(item) {
        return Vec::new();
    }
    let mut body = StaticBody3D::new_alloc();
    // Each shape is followed by its transform.
    let shapes = Vec::from_iter(library.get_item_shapes(item).iter_shared());
    for [shape, transform] in shapes.as_chunks::<2>().0 {
        if let Ok(shape) = shape.try_to::<Gd<Shape3D>>() {
            let owner = body.create_shape_owner(map);
            body.shape_owner_set_transform(owner, transform.to());
            body.shape_owner_add_shape(owner, &shape);
        }
    }
    body.set_as_top_level(true);
    let (mut parent, body) = (map.clone(), body.upcast::<Node>());
    let adding = parent.add_child_ex(&body);
    adding.internal(InternalMode::BACK).done();
    let triangles = collision::triangles(std::slice::from_ref(&body), &body, u32::MAX);
    body.free();
    triangles
}
