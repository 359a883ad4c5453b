//! Exports that build a level a slice at a time.

use super::call::{
    BakeHandle, ErrorReport, LevelHandle, Status, call, destroy, hand_over, with_bake,
};
use super::lock::Guarded;
use super::pointers::{Buffer, RawMesh, array, grid, read_def, required, write};
use crate::base::error::invalid;
use crate::{Answer, Bake, LevelDef, MAX_LINKS, NavLink, Ray};

pub(super) fn new_handle(bake: Bake) -> *mut BakeHandle {
    hand_over(BakeHandle(Guarded::new(Some(bake))))
}

/// # 9. Baking in slices, for editors that show progress
///
/// Begins a bake of the level that hunch_level_create_navmesh would build in one call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_bake_create_navmesh(
    navmesh: *const RawMesh,
    links: *const NavLink,
    link_count: u32,
    occluders: *const RawMesh,
    def: *const LevelDef,
    bake: *mut *mut BakeHandle,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            write("bake", bake, || {
                Ok(new_handle(super::level::navmesh_bake(
                    navmesh, links, link_count, occluders, def,
                )?))
            })
        })
    }
}

/// Begins a bake of the level that hunch_level_create_grid would build in one call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_bake_create_grid(
    cells: *const u8,
    width: u32,
    height: u32,
    def: *const LevelDef,
    bake: *mut *mut BakeHandle,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            let cells = grid(cells, width, height)?;
            write("bake", bake, || {
                Ok(new_handle(Bake::from_grid(
                    cells,
                    width as usize,
                    &read_def(def)?,
                )?))
            })
        })
    }
}

/// Does the work of up to `nodes` more nodes, and gives the progress, from 0 to exactly 1. A hundred
/// take about 2 ms, whatever the level: the first calls go to placing the nodes, the last to the
/// tables that the level's worlds share, and a node that sees far counts as several. A level that turns
/// out to be past a limit is refused here. With `host_rays`, it gets only as far as the rays that have
/// been answered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_bake_advance(
    bake: *mut BakeHandle,
    nodes: u32,
    progress: *mut f32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_bake(bake, error, |bake| {
            write("progress", progress, || Ok(bake.advance(nodes)?))
        })
    }
}

/// With `host_rays`, fills `rays` with rays for the game to cast that have yet to be answered, and
/// sets `count` to how many it wrote. There are none until hunch_bake_advance has placed the nodes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_bake_take_rays(
    bake: *mut BakeHandle,
    rays: *mut Ray,
    capacity: u32,
    count: *mut u32,
    error: *mut ErrorReport,
) -> Status {
    let buffer = Buffer {
        name: "rays",
        start: rays,
        capacity,
        count,
    };
    unsafe {
        with_bake(bake, error, |bake| {
            buffer.offer(|rays| bake.take_rays(rays))
        })
    }
}

/// Takes the game's answers to rays, which may come late and in any order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_bake_answer_rays(
    bake: *mut BakeHandle,
    answers: *const Answer,
    answer_count: u32,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        with_bake(bake, error, |bake| {
            bake.answer_rays(array("answers", answers, answer_count as usize, MAX_LINKS)?);
            Ok(())
        })
    }
}

/// Does the rest of the bake, and gives the level. With `host_rays`, it is refused until every ray
/// has been answered. The bake must still be destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_bake_finish(
    bake: *mut BakeHandle,
    level: *mut *mut LevelHandle,
    error: *mut ErrorReport,
) -> Status {
    unsafe {
        call(error, || {
            required("bake", bake)?.0.with("bake", |bake| {
                write("level", level, || {
                    bake.as_mut().map_or(Ok(()), Bake::complete)?;
                    let bake = bake
                        .take()
                        .ok_or_else(|| invalid("bake", "has been finished"))?;
                    Ok(super::level::new_handle(bake.finish()?))
                })
            })
        })
    }
}

/// Frees a bake, which cancels it if it is not finished. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hunch_bake_destroy(bake: *mut BakeHandle) {
    unsafe { destroy(bake) }
}
