//! Says which nodes a bake took as floor and as wall, and which it skipped and why.

use godot::classes::{CsgShape3D, TileMapLayer};
use godot::prelude::*;

use super::collision::{is_solid, mover};
use super::navigation::TELEPORTERS;
use super::{Kind, Scene, Source, ancestors, find, tiles};
use crate::nodes::body::is_person;

/// The most nodes that one line names.
const MAX_NAMES: usize = 10;

const FLOOR: &str = "Floor";
const WALLS: &str = "Walls";
const SEEN_OVER: &str = "Seen over and walked round";

/// What was done with a node: a heading above, or the reason for skipping it.
type Verdict = Result<&'static str, &'static str>;

fn number(object: &Gd<Node>, property: &str) -> u32 {
    object.get(property).try_to().unwrap_or(0)
}

/// The collision layers of each of a tile set's physics layers that a TileMapLayer's tiles use.
fn tile_layers(node: &Gd<Node>) -> impl Iterator<Item = u32> {
    let layer = node.clone().try_cast::<TileMapLayer>().ok();
    let with_set = layer.and_then(|layer| Some((layer.get_tile_set()?, layer)));
    with_set.into_iter().flat_map(|(set, layer)| {
        let cells = layer.get_used_cells();
        let is_used = |&index: &i32| {
            let mut tiles = (cells.iter_shared()).filter_map(|cell| layer.get_cell_tile_data(cell));
            tiles.any(|tile| tile.get_collision_polygons_count(index) > 0)
        };
        let used = (0..set.get_physics_layers_count()).filter(is_used);
        Vec::from_iter(used.map(|index| set.get_physics_layer_collision_layer(index)))
    })
}

/// Whether a node is an instance of a scene with one body, which stands for all of its meshes.
fn is_solid_prop(node: &Gd<Node>) -> bool {
    let is_body = |child: &Gd<Node>| {
        child.is_class("CollisionObject3D") || child.is_class("CollisionObject2D")
    };
    !node.get_scene_file_path().is_empty()
        && node.get_children().iter_shared().filter(is_body).count() == 1
}

/// Whether a node is a sprite with a body below it, which stands for the sprite's occluder.
fn is_solid_sprite(node: &Gd<Node>) -> bool {
    node.is_class("Sprite2D") && !find::<Node>(node, "CollisionObject2D").is_empty()
}

/// Whether a body has a shape that is enabled and has an end.
fn has_shape(body: &Gd<Node>) -> bool {
    body.get_children().iter_shared().any(|child| {
        let shape = child.get("shape").try_to::<Gd<Resource>>();
        let is_bounded = match shape {
            Ok(shape) => !shape.get_class().begins_with("WorldBoundary"),
            Err(_) => child.get_class().begins_with("CollisionPolygon"),
        };
        is_bounded && child.get("disabled") == false.to_variant()
    })
}

impl Scene {
    /// A line for the floor, one for the walls, and one for each reason for skipping nodes.
    pub fn survey(&self, source: &Source) -> Vec<String> {
        let kind = source.kind;
        let (root, suffix) = (self.root(), self.world.suffix());
        let doors: Vec<Gd<Node>> = find(&root, &format!("HunchDoor{suffix}"));
        let low_mask = match kind {
            Some(Kind::Tiles) => tiles::low_mask(self, &root),
            _ => 0,
        };
        let mut groups: Vec<(Verdict, Vec<Gd<Node>>)> =
            vec![(Ok(FLOOR), Vec::new()), (Ok(WALLS), Vec::new())];
        for node in find::<Node>(&root, "Node") {
            let mut verdicts = Vec::from_iter(self.as_floor(&node, kind));
            verdicts.extend(self.as_wall(&node, &root, &doors, low_mask));
            // One layer of tiles may hold both walls and water.
            let is_partly_low = verdicts.contains(&Ok(WALLS))
                && node.is_class("TileMapLayer")
                && tile_layers(&node).any(|layers| self.is_low(layers, low_mask));
            verdicts.extend(is_partly_low.then_some(Ok(SEEN_OVER)));
            for verdict in verdicts {
                match groups.iter_mut().find(|group| group.0 == verdict) {
                    Some(group) => group.1.push(node.clone()),
                    None => groups.push((verdict, vec![node.clone()])),
                }
            }
        }
        if !source.leaves.is_empty() {
            let reason = "as a door's leaf, whatever stands in the box of";
            groups.push((Err(reason), source.leaves.clone()));
        }
        groups.sort_by_key(|group| group.0.is_err());
        let line = |(verdict, nodes): (Verdict, Vec<Gd<Node>>)| {
            let paths = nodes.iter().take(MAX_NAMES);
            let paths = Vec::from_iter(paths.map(|node| root.get_path_to(node).to_string()));
            let names = match nodes.len() {
                0 if verdict == Ok(FLOOR) => "the graph that was given".into(),
                0 => "no collision shapes".into(),
                1..=MAX_NAMES => paths.join(", "),
                count => format!("{} and {} more", paths.join(", "), count - MAX_NAMES),
            };
            match verdict {
                Ok(heading) => format!("{heading}: {names}"),
                Err(reason) => format!("Skipped, {reason}: {names}"),
            }
        };
        groups.into_iter().map(line).collect()
    }

    fn is_low(&self, layers: u32, low_mask: u32) -> bool {
        layers & self.collision_mask == 0 && layers & low_mask != 0
    }

    fn as_floor(&self, node: &Gd<Node>, used: Option<Kind>) -> Option<Verdict> {
        let is_link = node.is_class(&format!("NavigationLink{}", self.world.suffix()));
        let mut kinds = [Kind::Waypoints, Kind::Navigation, Kind::Tiles].into_iter();
        let kind = kinds.find(|&kind| node.is_class(&self.class_of(kind)));
        let kind = kind.or(is_link.then_some(Kind::Navigation))?;
        let has_polygons = || {
            let meshes = ["navigation_mesh", "navigation_polygon"].map(|name| node.get(name));
            let mut meshes = meshes.iter().filter(|mesh| mesh.booleanize());
            meshes.any(|mesh| mesh.call("get_polygon_count", &[]).booleanize())
        };
        Some(if Some(kind) != used {
            // Tiles may still be walls.
            (kind != Kind::Tiles).then_some(Err("since the floor comes from another source"))?
        } else if node.get("enabled") == false.to_variant() {
            Err("as disabled")
        } else if is_link && node.is_in_group(TELEPORTERS) {
            Ok("Teleporters")
        } else if kind != Kind::Navigation || is_link {
            Ok(FLOOR)
        } else if number(node, "navigation_layers") & self.navigation_layers == 0 {
            Err("as not on the world's navigation_layers")
        } else if !has_polygons() {
            Err("as a region that has not been baked")
        } else {
            Ok(FLOOR)
        })
    }

    fn as_wall(
        &self,
        node: &Gd<Node>,
        root: &Gd<Node>,
        doors: &[Gd<Node>],
        low_mask: u32,
    ) -> Option<Verdict> {
        let suffix = self.world.suffix();
        let is = |node: &Gd<Node>, class: &str| node.is_class(&format!("{class}{suffix}"));
        let csg = node.clone().try_cast::<CsgShape3D>().ok();
        let csg = csg.filter(|shape| !self.space.is_flat && shape.is_root_shape());
        let map = ["GridMap", "TileMapLayer"][usize::from(self.space.is_flat)];
        let (is_body, is_map) = (is(node, "PhysicsBody"), node.is_class(map));
        // These look like walls on screen, so a user may expect them to stop sight.
        let (look_alike, reason) = match self.space.is_flat {
            true => ("LightOccluder", "as an occluder with no collision shape"),
            false => ("MeshInstance", "as a mesh with no collision shape"),
        };
        if is(node, look_alike) {
            let mut holders = ancestors(node).take_while(|node| node != root);
            let has_body = holders.any(|node| is(&node, "CollisionObject") || is_solid_prop(&node))
                || !find::<Node>(node, &format!("CollisionObject{suffix}")).is_empty()
                || node.get_parent().is_some_and(|prop| is_solid_sprite(&prop));
            let is_shown = node.get("visible").booleanize();
            return (is_shown && !has_body).then_some(Err(reason));
        }
        if !is_body && !is_map && csg.is_none() || is_person(node) {
            return None;
        }
        let layers = tile_layers(node).fold(number(node, "collision_layer"), |all, one| all | one);
        let is_off = |property| node.get(property) == false.to_variant();
        Some(if is_map && layers == 0 {
            return None;
        } else if let Some(reason) = mover(node, doors, suffix) {
            Err(reason)
        } else if is_body && !is(node, "StaticBody") {
            Err("as a body that moves")
        } else if is_body && !has_shape(node) {
            Err("as a body with no enabled shape of finite size")
        } else if csg.is_some_and(|shape| !is_solid(&shape)) {
            Err("as CSG with no collision")
        } else if is_map && (is_off("enabled") || is_off("collision_enabled")) {
            Err("as tiles whose collision is off")
        } else if layers & self.collision_mask != 0 {
            Ok(WALLS)
        } else if self.is_low(layers, low_mask) {
            Ok(SEEN_OVER)
        } else {
            Err("as not on the world's collision_mask")
        })
    }
}
