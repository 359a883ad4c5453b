//! Exports that edit a waypoint graph.

use super::call::{
    BakeHandle, BuilderHandle, ErrorReport, Status, call, destroy, hand_over, with_builder,
};
use super::lock::Guarded;
use super::pointers::{Buffer, RawMesh, array, mesh, read_def, required, write};
use crate::base::error::bad_file;
use crate::{Builder, LevelDef, Link, MAX_WALLS, Node, Wall};

fn new_handle(builder: Builder) -> *mut BuilderHandle {
    hand_over(BuilderHandle(Guarded::new(builder)))
}

/// # 8. Editing waypoint graphs
///
/// Makes an empty builder, which holds a waypoint graph for editing. Each waypoint has an id from 1
/// up, which it keeps through edits and in JSON. A builder's links refer to those ids, not to
/// indices. In the level, waypoints are numbered from 0 in the order of their ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_create(
    builder: *mut *mut BuilderHandle,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            write("builder", builder, || Ok(new_handle(Builder::default())))
        })
    }
}

/// Makes a builder from the UTF-8 JSON of a waypoint graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_load(
    bytes: *const u8,
    byte_count: u32,
    builder: *mut *mut BuilderHandle,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            let text = std::str::from_utf8(super::pointers::bytes(bytes, byte_count)?)
                .map_err(bad_file)?;
            write("builder", builder, || {
                Ok(new_handle(Builder::from_json(text)?))
            })
        })
    }
}

/// Copies a builder's waypoints, links and walls as UTF-8 JSON, with no closing zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_save(
    builder: *const BuilderHandle,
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
    unsafe {
        with_builder(builder, error, |builder| {
            buffer.fill(builder.to_json().as_bytes())
        })
    }
}

/// Frees a builder. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_destroy(builder: *mut BuilderHandle) {
    unsafe { destroy(builder) }
}

/// Adds a waypoint, and gives its id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_add(
    builder: *mut BuilderHandle,
    node: *const Node,
    waypoint: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_builder(builder, error, |builder| {
            write("waypoint", waypoint, || {
                Ok(builder.add(required("node", node)?)?)
            })
        })
    }
}

/// Moves a waypoint, or changes its area. It keeps its links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_set(
    builder: *mut BuilderHandle,
    waypoint: u32,
    node: *const Node,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_builder(builder, error, |builder| {
            Ok(builder.set(waypoint, required("node", node)?)?)
        })
    }
}

/// Removes a waypoint and its links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_remove(
    builder: *mut BuilderHandle,
    waypoint: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_builder(builder, error, |builder| Ok(builder.remove(waypoint)?)) }
}

/// Links two waypoints, in place of any link between them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_link(
    builder: *mut BuilderHandle,
    link: *const Link,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_builder(builder, error, |builder| {
            let link = array("link", link, 1, 1)?;
            Ok(builder.link(&link[0])?)
        })
    }
}

/// Removes any link between two waypoints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_unlink(
    builder: *mut BuilderHandle,
    from: u32,
    to: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe { with_builder(builder, error, |builder| Ok(builder.unlink(from, to)?)) }
}

/// Replaces a builder's walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_set_walls(
    builder: *mut BuilderHandle,
    walls: *const Wall,
    wall_count: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_builder(builder, error, |builder| {
            let walls = array("walls", walls, wall_count as usize, MAX_WALLS)?;
            Ok(builder.set_walls(walls)?)
        })
    }
}

/// Replaces a builder's collision triangles, which serve as walls and floors. They are not part of
/// its JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_set_occluders(
    builder: *mut BuilderHandle,
    occluders: *const RawMesh,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_builder(builder, error, |builder| {
            Ok(builder.set_occluders(&mesh("occluders", occluders)?)?)
        })
    }
}

/// Links waypoints within `range` metres (0 to 1000) that a guard of `radius` (0 to 5) can walk
/// straight between, unless the way through a third waypoint is nearly as short. If the builder has
/// occluders, there must be floor all the way. Gives the number of links that it added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_link_where_clear(
    builder: *mut BuilderHandle,
    range: f32,
    radius: f32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_builder(builder, error, |builder| {
            write("count", count, || {
                Ok(builder.link_where_clear(range, radius)? as u32)
            })
        })
    }
}

/// Copies the ids of a builder's waypoints, in rising order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_ids(
    builder: *const BuilderHandle,
    ids: *mut u32,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "ids",
        start: ids,
        capacity,
        count,
    };
    unsafe {
        with_builder(builder, error, |builder| {
            buffer.fill(&Vec::from_iter(
                builder.waypoints().map(|waypoint| waypoint.0),
            ))
        })
    }
}

/// Copies a builder's waypoints, in rising order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_waypoints(
    builder: *const BuilderHandle,
    nodes: *mut Node,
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
        with_builder(builder, error, |builder| {
            buffer.fill(&Vec::from_iter(
                builder.waypoints().map(|waypoint| waypoint.1),
            ))
        })
    }
}

/// Copies a builder's links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_links(
    builder: *const BuilderHandle,
    links: *mut Link,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "links",
        start: links,
        capacity,
        count,
    };
    unsafe {
        with_builder(builder, error, |builder| {
            buffer.fill(&Vec::from_iter(builder.links()))
        })
    }
}

/// Copies a builder's walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_walls(
    builder: *const BuilderHandle,
    walls: *mut Wall,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "walls",
        start: walls,
        capacity,
        count,
    };
    unsafe { with_builder(builder, error, |builder| buffer.fill(builder.walls())) }
}

/// Begins to bake a level from the builder's graph as it is now. hunch_bake_finish gives the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_builder_bake(
    builder: *const BuilderHandle,
    def: *const LevelDef,
    bake: *mut *mut BakeHandle,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_builder(builder, error, |builder| {
            write("bake", bake, || {
                Ok(super::bake::new_handle(builder.bake(&read_def(def)?)?))
            })
        })
    }
}
