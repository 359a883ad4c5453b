//! Navigation regions and links. They are read from their resources, since the navigation server
//! has no getter for a mesh, and knows nothing until its first sync.

use godot::classes::{NavigationLink2D, NavigationLink3D, NavigationRegion2D, NavigationRegion3D};
use godot::classes::{NavigationServer2D, NavigationServer3D};
use godot::prelude::*;
use hunch::{Access, LevelDef, Mesh, NavLink, Vec3};

use super::{Scene, find, placer};
use crate::failure::{Failure, Outcome};
use crate::space::{Spatial, convert};

/// The group whose NavigationLinks are teleporters.
pub const TELEPORTERS: &str = "hunch_teleporters";

#[derive(Default)]
pub struct Navmesh {
    pub vertices: Vec<Vec3>,
    indices: Vec<u32>,
    polygon_sizes: Vec<u32>,
    pub links: Vec<NavLink>,
}

impl Navmesh {
    pub fn mesh(&self) -> Mesh<'_> {
        Mesh {
            vertices: &self.vertices,
            indices: &self.indices,
            polygon_sizes: &self.polygon_sizes,
        }
    }
}

/// The 2D and 3D classes have the same methods, and no common base.
macro_rules! reader {
    ($read:ident, $Spatial:ident, $Region:ident, $get_mesh:ident, $Link:ident, $Server:ident) => {
        fn $read(scene: &Scene, root: &Gd<Node>, def: &mut LevelDef) -> Navmesh {
            let mut all = Navmesh::default();
            for region in find::<$Region>(root, stringify!($Region)) {
                let is_used = region.is_enabled()
                    && region.get_navigation_layers() & scene.navigation_layers != 0;
                let Some(mesh) = region.$get_mesh().filter(|_| is_used) else {
                    continue;
                };
                let place = placer(&scene.space, &Spatial::$Spatial(region.clone().upcast()));
                let (first, vertices) = (all.vertices.len() as u32, mesh.get_vertices());
                all.vertices.extend(
                    vertices
                        .as_slice()
                        .iter()
                        .map(|&vertex| place(convert(vertex))),
                );
                for index in 0..mesh.get_polygon_count() {
                    let corners = mesh.get_polygon(index);
                    all.indices.extend(
                        corners
                            .as_slice()
                            .iter()
                            .map(|&corner| first.saturating_add(corner as u32)),
                    );
                    all.polygon_sizes.push(corners.len() as u32);
                }
                // Regions that Godot joins must be joined here too.
                if region.get_use_edge_connections() {
                    let margin = $Server::singleton()
                        .map_get_edge_connection_margin(region.get_navigation_map());
                    let margin = scene.space.inward_vector(Vec3::X * margin).length();
                    def.edge_margin = margin.clamp(def.edge_margin, 1.0);
                }
            }
            let links = find::<$Link>(root, stringify!($Link));
            let links = links
                .iter()
                .filter(|link| link.is_enabled())
                .map(|link| NavLink {
                    from: scene.space.inward(link.get_global_start_position()),
                    to: scene.space.inward(link.get_global_end_position()),
                    one_way: u32::from(!link.is_bidirectional()),
                    access: match (
                        link.get_navigation_layers() & scene.navigation_layers,
                        link.is_in_group(TELEPORTERS),
                    ) {
                        (0, false) => Access::TargetsOnly,
                        (0, true) => Access::TargetsTeleporter,
                        (_, false) => Access::Everyone,
                        (_, true) => Access::Teleporter,
                    },
                });
            Navmesh {
                links: links.collect(),
                ..all
            }
        }
    };
}

reader!(
    read_2d,
    Flat,
    NavigationRegion2D,
    get_navigation_polygon,
    NavigationLink2D,
    NavigationServer2D
);
reader!(
    read_3d,
    Solid,
    NavigationRegion3D,
    get_navigation_mesh,
    NavigationLink3D,
    NavigationServer3D
);

pub fn read(scene: &Scene, root: &Gd<Node>, def: &mut LevelDef) -> Outcome<Navmesh> {
    let navmesh = if scene.space.is_flat {
        read_2d(scene, root, def)
    } else {
        read_3d(scene, root, def)
    };
    if navmesh.polygon_sizes.is_empty() {
        return Err(Failure::unconfigured(format_args!(
            "No NavigationRegion{} on the world's navigation layers is enabled and has polygons. \
             Select the region and bake it first.",
            scene.world.suffix()
        )));
    }
    Ok(navmesh)
}

pub fn is_baking(root: &Gd<Node>) -> bool {
    find::<NavigationRegion2D>(root, "NavigationRegion2D")
        .iter()
        .any(|region| region.is_baking())
        || find::<NavigationRegion3D>(root, "NavigationRegion3D")
            .iter()
            .any(|region| region.is_baking())
}
