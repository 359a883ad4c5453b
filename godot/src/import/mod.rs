//! Reads a level out of a scene: its floor from one kind of source, and its walls from collision
//! shapes.

pub mod astar;
mod checksum;
mod collision;
mod grid_map;
mod navigation;
mod survey;
mod tiles;

use godot::prelude::*;
use hunch::{Bake, Builder, LevelDef, Mesh, Node as Waypoint, Vec3, Wall};

use crate::failure::{Failure, Outcome};
use crate::nodes::waypoints;
use crate::space::{STOREY, Space, Spatial, convert};
use collision::Obstacles;
use navigation::Navmesh;

/// The values of a world's `source`.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Waypoints = 1,
    Navigation = 2,
    Tiles = 3,
}

/// A scene, as one world sees it.
#[derive(Clone)]
pub struct Scene {
    pub world: Spatial,
    pub space: Space,
    pub source: i32,
    pub collision_mask: u32,
    pub navigation_layers: u32,
    pub def: Outcome<LevelDef>,
    /// Whether to read walls as release 0.1.0 did, to compare the scene with a level from then. It
    /// left out the jambs of a door that has no leaf in its box, and read a GridMap's own collision.
    pub reads_as_first_release: bool,
}

/// All that a level is baked from, in metres.
pub enum Geometry {
    Navmesh(Navmesh, Vec<Vec3>),
    Grid(Vec<u8>, usize),
    Graph(Builder, Vec<Vec3>),
}

pub struct Source {
    geometry: Geometry,
    def: LevelDef,
    /// Where the floor came from, or `None` if a script gave it.
    kind: Option<Kind>,
    /// The doors whose leaves were left out.
    leaves: Vec<Gd<Node>>,
}

/// `root`, if it is of that class, and all below it that are.
pub fn find<T: Inherits<Node>>(root: &Gd<Node>, class: &str) -> Vec<Gd<T>> {
    let below = root.find_children_ex("*").type_(class).owned(false).done();
    let all = root
        .is_class(class)
        .then(|| root.clone())
        .into_iter()
        .chain(below.iter_shared());
    all.filter(|node| !node.is_queued_for_deletion())
        .filter_map(|node| node.try_cast().ok())
        .collect()
}

/// A node's parent, that one's parent, and so on up to the root.
pub fn ancestors(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(node.get_parent(), |node| node.get_parent())
}

impl Scene {
    fn class_of(&self, kind: Kind) -> String {
        match kind {
            Kind::Waypoints => format!("HunchWaypoints{}", self.world.suffix()),
            Kind::Navigation => format!("NavigationRegion{}", self.world.suffix()),
            Kind::Tiles => "TileMapLayer".into(),
        }
    }

    /// The kinds that the world may use, best first.
    fn kinds(&self) -> impl Iterator<Item = Kind> {
        [Kind::Waypoints, Kind::Navigation, Kind::Tiles]
            .into_iter()
            .filter(|&kind| kind != Kind::Tiles || self.space.is_flat)
            .filter(|&kind| self.source == 0 || self.source == kind as i32)
    }

    fn kind_under(&self, root: &Gd<Node>) -> Option<Kind> {
        self.kinds()
            .find(|&kind| !find::<Node>(root, &self.class_of(kind)).is_empty())
    }

    /// The scene that the world is saved in, or its parent if code added it.
    fn root(&self) -> Gd<Node> {
        let world = self.world.node();
        let is_scene = world.get_owner().is_none() || !world.get_scene_file_path().is_empty();
        if is_scene && self.kind_under(&world).is_some() {
            return world;
        }
        world.get_owner().or(world.get_parent()).unwrap_or(world)
    }

    pub fn kind(&self) -> Outcome<Kind> {
        self.kind_under(&self.root()).ok_or_else(|| {
            let classes: Vec<String> = self.kinds().map(|kind| self.class_of(kind)).collect();
            Failure::unconfigured(format_args!(
                "There is nothing to bake a level from. Add a {} to the scene.",
                classes.join(" or a ")
            ))
        })
    }

    /// Whether Godot is still making a navmesh that the level needs.
    pub fn is_pending(&self) -> bool {
        navigation::is_baking(&self.root())
    }

    pub fn read(&self) -> Outcome<Source> {
        let (kind, root) = (self.kind()?, self.root());
        let (obstacles, mut def) = (Obstacles::read(self, &root), self.def.clone()?);
        let geometry = match kind {
            Kind::Waypoints => with_obstacles(self.waypoints(&root)?, &obstacles)?,
            Kind::Navigation => Geometry::Navmesh(
                navigation::read(self, &root, &mut def)?,
                obstacles.triangles(),
            ),
            Kind::Tiles => tiles::read(self, &root, &obstacles, &mut def)?,
        };
        Ok(Source {
            geometry,
            def,
            kind: Some(kind),
            leaves: obstacles.leaves,
        })
    }

    /// Reads only the scene's walls, and takes the floor from a graph in the world's own metres.
    pub fn read_with(&self, graph: Builder) -> Outcome<Source> {
        let obstacles = Obstacles::read(self, &self.root());
        Ok(Source {
            geometry: with_obstacles(graph, &obstacles)?,
            kind: None,
            leaves: obstacles.leaves,
            def: self.def.clone()?,
        })
    }

    /// All the scene's graphs as one.
    fn waypoints(&self, root: &Gd<Node>) -> Outcome<Builder> {
        let (mut all, mut walls) = (Builder::default(), Vec::new());
        for node in find(root, &self.class_of(Kind::Waypoints)) {
            let Some((graph, space)) = waypoints::graph_of(&node) else {
                continue;
            };
            let place = |point: Vec3| self.space.inward(space.outward::<Vec3>(point));
            let (graph, mut ids) = (graph.bind(), std::collections::HashMap::new());
            for (id, waypoint) in graph.builder.waypoints() {
                ids.insert(
                    id,
                    all.add(&Waypoint {
                        position: place(waypoint.position),
                        ..waypoint
                    })?,
                );
            }
            for link in graph.builder.links() {
                all.link(&hunch::Link {
                    from: ids[&link.from],
                    to: ids[&link.to],
                    ..link
                })?;
            }
            let moved = |wall: &Wall| Wall {
                from: place(wall.from),
                to: place(wall.to),
                ..*wall
            };
            walls.extend(graph.builder.walls().iter().map(moved));
        }
        if all.waypoints().len() == 0 {
            return Err(Failure::unconfigured(format_args!(
                "The {} has no waypoints yet.",
                self.class_of(Kind::Waypoints)
            )));
        }
        all.set_walls(&walls)?;
        Ok(all)
    }

    /// Links a graph's waypoints wherever a guard could walk straight. They are in `self.space`.
    pub fn link_where_clear(&self, graph: &mut Builder, range: f32) -> Outcome<usize> {
        let obstacles = Obstacles::read(self, &self.root());
        let mut linked = graph.clone();
        linked.set_walls(&[graph.walls(), &obstacles.walls()].concat())?;
        with_mesh(&obstacles.solid, |mesh| linked.set_occluders(mesh))?;
        let count = linked.link_where_clear(range, hunch::GuardDef::default().radius)?;
        linked.links().try_for_each(|link| graph.link(&link))?;
        Ok(count)
    }
}

fn with_obstacles(mut graph: Builder, obstacles: &Obstacles) -> Outcome<Geometry> {
    graph.set_walls(&[graph.walls(), &obstacles.walls()].concat())?;
    Ok(Geometry::Graph(graph, obstacles.solid.clone()))
}

fn with_mesh<T>(triangles: &[Vec3], work: impl FnOnce(&Mesh) -> T) -> T {
    let indices: Vec<u32> = (0..triangles.len() as u32).collect();
    work(&Mesh {
        vertices: triangles,
        indices: &indices,
        polygon_sizes: &[],
    })
}

fn wall(from: Vec3, to: Vec3) -> Wall {
    Wall {
        from,
        to,
        height: STOREY,
    }
}

/// A node's own points, in the world's metres.
fn placer(space: &Space, node: &Spatial) -> impl Fn(Vector3) -> Vec3 + use<> {
    let transform = space.transform_of(node);
    move |point| convert(transform * point)
}

impl Source {
    pub fn bake(self) -> Outcome<Bake> {
        let def = &self.def;
        Ok(match self.geometry {
            Geometry::Navmesh(navmesh, occluders) => with_mesh(&occluders, |occluders| {
                Bake::from_navmesh(&navmesh.mesh(), &navmesh.links, occluders, def)
            }),
            Geometry::Grid(cells, width) => Bake::from_grid(&cells, width, def),
            Geometry::Graph(mut graph, occluders) => {
                with_mesh(&occluders, |occluders| graph.set_occluders(occluders))?;
                graph.bake(def)
            }
        }?)
    }
}
