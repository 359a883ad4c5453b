//! The static collision shapes that stop sight and sound. Godot's navigation parser turns them into
//! triangles or outlines, whatever their kind.

use godot::classes::{
    CsgShape3D, Mesh, NavigationMesh, NavigationMeshSourceGeometryData2D,
    NavigationMeshSourceGeometryData3D, NavigationPolygon, NavigationServer2D, NavigationServer3D,
    SegmentShape2D, StaticBody2D, navigation_mesh, navigation_polygon,
};
use godot::prelude::*;
use hunch::{Vec3, Volume, Wall};

use super::{Scene, ancestors, find, grid_map, placer, wall};
use crate::nodes::door;
use crate::space::{Spatial, convert};

/// The parser reads the nodes of this group, which are in it only while it runs.
const GROUP: &str = "_hunch_obstacles";

/// How far a door's leaf may stick out of the door's box, in metres.
const LEAF_MARGIN: f32 = 0.15;

#[derive(Default)]
pub struct Obstacles {
    /// In 2D, closed outlines on the floor.
    pub outlines: Vec<Vec<Vec3>>,
    /// In 3D, the corners of triangles.
    pub solid: Vec<Vec3>,
    /// The doors that have a leaf standing in their boxes, which was left out.
    pub leaves: Vec<Gd<Node>>,
}

impl Obstacles {
    pub fn read(scene: &Scene, root: &Gd<Node>) -> Self {
        let suffix = scene.world.suffix();
        let doors: Vec<Gd<Node>> = find(root, &format!("HunchDoor{suffix}"));
        let still = |class: &str| {
            find(root, class)
                .into_iter()
                .filter(|node| mover(node, &doors, suffix).is_none())
                .collect::<Vec<_>>()
        };
        let mut nodes = still(&format!("StaticBody{suffix}"));
        let mut grid_maps = Vec::new();
        if scene.space.is_flat {
            nodes.extend(still("TileMapLayer"));
        } else if scene.reads_as_first_release {
            nodes.extend(still("GridMap"));
        } else {
            grid_maps = still("GridMap");
        }

        let mut obstacles = Self::default();
        if scene.space.is_flat {
            obstacles.outlines = in_group(&nodes, || parse_2d(scene));
            let segments = nodes.iter().flat_map(|node| segments(scene, node));
            obstacles.outlines.extend(segments);
        } else {
            let corners = triangles(&nodes, &scene.world.node(), scene.collision_mask);
            let (solid, shapes) = (&mut obstacles.solid, still("CSGShape3D"));
            solid.extend(corners.into_iter().map(placer(&scene.space, &scene.world)));
            solid.extend(
                grid_maps
                    .into_iter()
                    .flat_map(|map| grid_map::read(scene, map.cast())),
            );
            solid.extend(shapes.into_iter().flat_map(|node| csg(scene, node.cast())));
        }

        // A door's state decides what passes its doorway, so a leaf that stands there is no wall.
        let has_leaf = |doorway: &Volume| {
            let outlines = obstacles.outlines.iter().map(Vec::as_slice);
            (outlines.chain(obstacles.solid.chunks(3))).any(|points| {
                is_leaf(doorway, points, scene.space.is_flat) && !is_frame(doorway, points)
            })
        };
        let doorways: Vec<(&Gd<Node>, Volume)> = doors
            .iter()
            .filter_map(|node| Some((node, door::volume_of(node, &scene.space)?)))
            .filter(|(_, doorway)| scene.reads_as_first_release || has_leaf(doorway))
            .collect();
        let leaves = &mut obstacles.leaves;
        let mut is_leaf = |points: &[Vec3]| {
            let mut doorways = doorways.iter();
            let found = doorways.find(|(_, doorway)| is_leaf(doorway, points, scene.space.is_flat));
            let door = found.map(|&(door, _)| door);
            leaves.extend(door.filter(|door| !leaves.contains(door)).cloned());
            door.is_some()
        };
        obstacles.outlines.retain(|outline| !is_leaf(outline));
        obstacles.solid = obstacles
            .solid
            .chunks(3)
            .filter(|corners| !is_leaf(corners))
            .flatten()
            .copied()
            .collect();
        obstacles
    }

    pub fn walls(&self) -> Vec<Wall> {
        let sides = self.outlines.iter().flat_map(|outline| {
            outline
                .iter()
                .zip(outline.iter().cycle().skip(1))
                .map(|(&from, &to)| wall(from, to))
        });
        sides.collect()
    }

    pub fn triangles(&self) -> Vec<Vec3> {
        let walls = self
            .walls()
            .into_iter()
            .flat_map(|Wall { from, to, height }| {
                let up = Vec3::Y * height;
                [from, to, to + up, from, to + up, from + up]
            });
        self.solid.iter().copied().chain(walls).collect()
    }
}

/// Why a static node is no wall, if it may move.
pub fn mover(node: &Gd<Node>, doors: &[Gd<Node>], suffix: &str) -> Option<&'static str> {
    if doors.iter().any(|door| door.is_ancestor_of(node)) {
        Some("as part of a door")
    } else {
        (node.is_class(&format!("AnimatableBody{suffix}"))).then_some("as a body that moves")
    }
}

/// Collision is off on a new CSG shape, but one that a navmesh is baked round is meant as a wall.
pub fn is_solid(shape: &Gd<CsgShape3D>) -> bool {
    let mut ancestors = ancestors(&shape.clone().upcast());
    shape.is_using_collision() || ancestors.any(|node| node.is_class("NavigationRegion3D"))
}

/// A point along a doorway's own axes, from its middle.
fn local(doorway: &Volume, point: Vec3) -> Vec3 {
    convert(convert::<Vector3>(point - doorway.centre).rotated(Vector3::UP, doorway.yaw))
}

/// Whether points lie along one side of a doorway or along its top, as a jamb or a lintel does.
fn is_frame(doorway: &Volume, points: &[Vec3]) -> bool {
    let size = doorway.size;
    let side = if size.x >= size.z { Vec3::X } else { Vec3::Z };
    [side, -side, Vec3::Y].into_iter().any(|way| {
        let edge = size.dot(way.abs()) / 2.0 - LEAF_MARGIN;
        (points.iter()).all(|&point| local(doorway, point).dot(way) > edge)
    })
}

fn is_leaf(doorway: &Volume, points: &[Vec3], is_flat: bool) -> bool {
    let local = |&point: &Vec3| local(doorway, point);
    let half = doorway.size / 2.0;
    let is_threshold = !is_flat
        && points
            .iter()
            .all(|point| local(point).y < LEAF_MARGIN - half.y);
    !is_threshold
        && points
            .iter()
            .all(|point| local(point).abs().cmple(half + LEAF_MARGIN).all())
}

/// Runs the parser with only `nodes` in its group.
fn in_group<T>(nodes: &[Gd<Node>], parse: impl FnOnce() -> T) -> T {
    (nodes.iter()).for_each(|node| node.clone().add_to_group(GROUP));
    let parsed = parse();
    (nodes.iter()).for_each(|node| node.clone().remove_from_group(GROUP));
    parsed
}

/// The corners of the triangles of 3D nodes' collision shapes, in the coordinates of `origin`.
pub fn triangles(nodes: &[Gd<Node>], origin: &Gd<Node>, collision_mask: u32) -> Vec<Vector3> {
    let (mut settings, data) = (
        NavigationMesh::new_gd(),
        NavigationMeshSourceGeometryData3D::new_gd(),
    );
    settings.set_parsed_geometry_type(navigation_mesh::ParsedGeometryType::STATIC_COLLIDERS);
    settings.set_source_geometry_mode(navigation_mesh::SourceGeometryMode::GROUPS_EXPLICIT);
    settings.set_source_group_name(GROUP);
    settings.set_collision_mask(collision_mask);
    in_group(nodes, || {
        NavigationServer3D::singleton().parse_source_geometry_data(&settings, &data, origin);
    });
    let vertices = data.get_vertices();
    let vertices = vertices.as_slice().as_chunks::<3>().0;
    let corner = |&index: &i32| Vector3::from_array(vertices[index as usize]);
    data.get_indices().as_slice().iter().map(corner).collect()
}

fn parse_2d(scene: &Scene) -> Vec<Vec<Vec3>> {
    let (mut settings, data) = (
        NavigationPolygon::new_gd(),
        NavigationMeshSourceGeometryData2D::new_gd(),
    );
    settings.set_parsed_geometry_type(navigation_polygon::ParsedGeometryType::STATIC_COLLIDERS);
    settings.set_source_geometry_mode(navigation_polygon::SourceGeometryMode::GROUPS_EXPLICIT);
    settings.set_source_geometry_group_name(GROUP);
    settings.set_parsed_collision_mask(scene.collision_mask);
    NavigationServer2D::singleton().parse_source_geometry_data(
        &settings,
        &data,
        &scene.world.node(),
    );
    let place = placer(&scene.space, &scene.world);
    let outline = |points: PackedVector2Array| {
        points
            .as_slice()
            .iter()
            .map(|&point| place(convert(point)))
            .collect()
    };
    data.get_obstruction_outlines()
        .iter_shared()
        .map(outline)
        .collect()
}

/// The triangles of a CSG shape. The parser would fetch them back from the GPU, and warn about it.
fn csg(scene: &Scene, mut shape: Gd<CsgShape3D>) -> Vec<Vec3> {
    if !is_solid(&shape)
        || !shape.is_root_shape()
        || shape.get_collision_layer() & scene.collision_mask == 0
    {
        return Vec::new();
    }
    // Godot would not make a new or changed shape's mesh until the end of the frame.
    shape.call("_update_shape", &[]);
    let mesh = shape
        .get_meshes()
        .get(1)
        .and_then(|mesh| mesh.try_to::<Gd<Mesh>>().ok());
    let faces = mesh.map(|mesh| mesh.get_faces()).unwrap_or_default();
    faces
        .as_slice()
        .iter()
        .copied()
        .map(placer(&scene.space, &Spatial::Solid(shape.upcast())))
        .collect()
}

/// A 2D body's segment shapes, which the parser leaves out since they have no area.
fn segments(scene: &Scene, node: &Gd<Node>) -> Vec<Vec<Vec3>> {
    let body = node.clone().try_cast::<StaticBody2D>().ok();
    let Some(body) = body.filter(|body| body.get_collision_layer() & scene.collision_mask != 0)
    else {
        return Vec::new();
    };
    let mut outlines = Vec::new();
    for owner in body
        .get_shape_owners()
        .as_slice()
        .iter()
        .map(|&owner| owner as u32)
    {
        let transform = body.get_global_transform() * body.shape_owner_get_transform(owner);
        for index in (0..body.shape_owner_get_shape_count(owner))
            .filter(|_| !body.is_shape_owner_disabled(owner))
        {
            let shape = body.shape_owner_get_shape(owner, index);
            if let Some(segment) = shape.and_then(|shape| shape.try_cast::<SegmentShape2D>().ok()) {
                outlines.push(
                    [segment.get_a(), segment.get_b()]
                        .map(|end| scene.space.inward(transform * end))
                        .into(),
                );
            }
        }
    }
    outlines
}
