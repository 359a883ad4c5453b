//! Exports that build and read levels.

use std::sync::Arc;

use glam::Vec3;

use super::call::{
    ErrorReport, LevelHandle, Outcome, Status, call, destroy, hand_over, with_level,
};
use super::pointers::{Buffer, RawMesh, array, grid, mesh, read_def, required, write, write_sized};
use crate::{
    Bake, Level, LevelDef, LevelSummary, Link, MAX_LINKS, MAX_NODES, MAX_WALLS, NavLink, Node,
    Note, Wall, grid_fingerprint, navmesh_fingerprint,
};

pub(super) fn new_handle(level: Level) -> *mut LevelHandle {
    hand_over(LevelHandle(Arc::new(level)))
}

pub(super) unsafe fn navmesh_bake(
    navmesh: *const RawMesh,
    links: *const NavLink,
    link_count: u32,
    occluders: *const RawMesh,
    def: *const LevelDef,
) -> Outcome<Bake> {
    unsafe {
        let (navmesh, occluders) = (mesh("navmesh", navmesh)?, mesh("occluders", occluders)?);
        Ok(Bake::from_navmesh(
            &navmesh,
            array("links", links, link_count as usize, MAX_LINKS)?,
            &occluders,
            &read_def(def)?,
        )?)
    }
}

/// # 1. Levels
///
/// Fills `def` with the defaults. `size` is sizeof(HunchLevelDef).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_def_init(
    def: *mut LevelDef,
    size: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            write_sized("def", def, size, &LevelDef::default())
        })
    }
}

/// Builds a level from waypoints. Nodes keep their indices.
///
/// With walls, a node sees whatever no wall or floor hides, and a horizontal link through a wall is
/// left out. With no walls, a node sees only its neighbours, the nodes along a straight line of
/// links, and the nodes across any area that is filled with triangles of links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_create_graph(
    nodes: *const Node,
    node_count: u32,
    links: *const Link,
    link_count: u32,
    walls: *const Wall,
    wall_count: u32,
    def: *const LevelDef,
    level: *mut *mut LevelHandle,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            let nodes = array("nodes", nodes, node_count as usize, MAX_NODES)?;
            let links = array("links", links, link_count as usize, MAX_LINKS)?;
            let walls = array("walls", walls, wall_count as usize, MAX_WALLS)?;
            write("level", level, || {
                Ok(new_handle(Level::from_graph(
                    nodes,
                    links,
                    walls,
                    &read_def(def)?,
                )?))
            })
        })
    }
}

/// Builds a level from `width` * `height` cells, row by row: 0 is wall and anything else is floor.
/// If the def `has_gaps`, a cell of HUNCH_GAP_CELL is seen over but walked round.
///
/// Each floor cell has a node at its centre, numbered in the same order, with a field of view that is
/// exact within 20 m.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_create_grid(
    cells: *const u8,
    width: u32,
    height: u32,
    def: *const LevelDef,
    level: *mut *mut LevelHandle,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            let cells = grid(cells, width, height)?;
            write("level", level, || {
                Ok(new_handle(Level::from_grid(
                    cells,
                    width as usize,
                    &read_def(def)?,
                )?))
            })
        })
    }
}

/// Builds a level from a navmesh, its links, and the collision triangles that stop sight and sound.
///
/// It repairs common faults, such as cracks between tiles, and lists the repairs in the level's
/// notes. With NULL for `occluders`, the navmesh's own borders serve as walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_create_navmesh(
    navmesh: *const RawMesh,
    links: *const NavLink,
    link_count: u32,
    occluders: *const RawMesh,
    def: *const LevelDef,
    level: *mut *mut LevelHandle,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            write("level", level, || {
                Ok(new_handle(
                    navmesh_bake(navmesh, links, link_count, occluders, def)?.finish()?,
                ))
            })
        })
    }
}

/// Gives a number that changes with the arguments of hunch_level_create_navmesh. Keep it with the
/// baked level, and compare it with the scene's to tell when that level is stale.
///
/// It takes lengths to the millimetre, and ignores the order of polygons, vertices and links. It is
/// never 0, fits an int64_t, and is the same on every platform and in every release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_navmesh_fingerprint(
    navmesh: *const RawMesh,
    links: *const NavLink,
    link_count: u32,
    occluders: *const RawMesh,
    def: *const LevelDef,
    fingerprint: *mut u64,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            let (navmesh, occluders) = (mesh("navmesh", navmesh)?, mesh("occluders", occluders)?);
            let links = array("links", links, link_count as usize, MAX_LINKS)?;
            write("fingerprint", fingerprint, || {
                Ok(navmesh_fingerprint(
                    &navmesh,
                    links,
                    &occluders,
                    &read_def(def)?,
                )?)
            })
        })
    }
}

/// Gives the same kind of number for the arguments of hunch_level_create_grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_grid_fingerprint(
    cells: *const u8,
    width: u32,
    height: u32,
    def: *const LevelDef,
    fingerprint: *mut u64,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            let cells = grid(cells, width, height)?;
            write("fingerprint", fingerprint, || {
                Ok(grid_fingerprint(cells, width as usize, &read_def(def)?)?)
            })
        })
    }
}

/// Loads a level that hunch_level_save gave. Bytes that are damaged or come from a newer release
/// are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_load(
    bytes: *const u8,
    byte_count: u32,
    level: *mut *mut LevelHandle,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            let bytes = super::pointers::bytes(bytes, byte_count)?;
            write("level", level, || Ok(new_handle(Level::from_bytes(bytes)?)))
        })
    }
}

/// Copies a level as versioned, checksummed bytes, which are the same on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_save(
    level: *const LevelHandle,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "bytes",
        start: bytes,
        capacity,
        count,
    };
    unsafe { with_level(level, error, |level| buffer.fill(&level.to_bytes())) }
}

/// Releases your handle to a level. The level is freed once no world uses it. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_destroy(level: *mut LevelHandle) {
    unsafe { destroy(level) }
}

/// Copies the position of every node. The count is the number of nodes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_positions(
    level: *const LevelHandle,
    positions: *mut Vec3,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "positions",
        start: positions,
        capacity,
        count,
    };
    unsafe { with_level(level, error, |level| buffer.fill(level.positions())) }
}

/// Copies the floor area that each node stands for, in square metres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_areas(
    level: *const LevelHandle,
    areas: *mut f32,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "areas",
        start: areas,
        capacity,
        count,
    };
    unsafe { with_level(level, error, |level| buffer.fill(level.areas())) }
}

/// Gives what a level's bake took as floor and as wall. `size` is sizeof(HunchLevelSummary).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_summary(
    level: *const LevelHandle,
    summary: *mut LevelSummary,
    size: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_level(level, error, |level| {
            write_sized("summary", summary, size, &level.summary())
        })
    }
}

/// Copies the report on a level: what the bake repaired, and then the level's islands (its
/// connected parts), the largest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_notes(
    level: *const LevelHandle,
    notes: *mut Note,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "notes",
        start: notes,
        capacity,
        count,
    };
    unsafe { with_level(level, error, |level| buffer.fill(&level.notes())) }
}

/// Finds the nearest node on the same side of the walls, and on the same storey, as `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_nearest_node(
    level: *const LevelHandle,
    position: *const Vec3,
    node: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_level(level, error, |level| {
            write("node", node, || {
                Ok(level.nearest_node(*required("position", position)?)?)
            })
        })
    }
}

/// Copies the nodes that are in view of `node` in any direction, itself included, in rising order.
/// Beyond 20 m, a node that sees thousands of others lists only those that its neighbours see too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_level_visible_nodes(
    level: *const LevelHandle,
    node: u32,
    nodes: *mut u32,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "nodes",
        start: nodes,
        capacity,
        count,
    };
    unsafe {
        with_level(level, error, |level| {
            let room = buffer.claim(level.visible_nodes(node)?.count())?;
            room.into_iter()
                .flatten()
                .zip(level.visible_nodes(node)?)
                .for_each(|(slot, node)| *slot = node);
            Ok(())
        })
    }
}
