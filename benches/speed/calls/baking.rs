//! Bakes a level in slices, as a game would while it goes on drawing frames.

use std::ptr::{null, null_mut};
use std::sync::Arc;

use hunch::internals::{self, LevelHandle, RawMesh};
use hunch::{Level, LevelDef, Link, Node, Vec3, Wall};

use super::sites::{Plan, Site};
use super::table::Column;
use crate::clock;
use crate::common::Soup;

pub const NODES_PER_SLICE: u32 = 100;

pub struct Baked(pub *mut LevelHandle);

fn moved(soup: &Soup, offset: Vec3) -> Soup {
    let mut soup = soup.clone();
    soup.vertices
        .iter_mut()
        .for_each(|vertex| *vertex += offset);
    soup
}

pub fn raw(soup: &Soup) -> RawMesh {
    RawMesh {
        vertices: soup.vertices.as_ptr(),
        indices: soup.indices.as_ptr(),
        polygon_sizes: soup.sizes.as_ptr(),
        vertex_count: soup.vertices.len() as u32,
        index_count: soup.indices.len() as u32,
        polygon_count: soup.sizes.len() as u32,
    }
}

impl Baked {
    pub fn new(site: &Site, plan: &Plan, origin: Vec3, column: &mut Column) -> Self {
        let def = LevelDef {
            origin,
            ..site.def()
        };
        let baked = match plan.nodes.is_empty() {
            true => Self::in_slices(site, plan, &def, column),
            false => Self::from_waypoints(plan, &def, column),
        };
        column.fact("Nodes", baked.level().node_count() as f64);
        baked
    }

    /// The C ABI bakes a waypoint graph in one call.
    fn from_waypoints(plan: &Plan, def: &LevelDef, column: &mut Column) -> Self {
        let (mut nodes, mut walls) = (plan.nodes.clone(), plan.walls.clone());
        let ends = (walls.iter_mut()).flat_map(|wall| [&mut wall.from, &mut wall.to]);
        let places = nodes.iter_mut().map(|node| &mut node.position).chain(ends);
        places.for_each(|place| *place += def.origin);
        let mut baked = Self(null_mut());
        let seconds = clock::time(|| baked = Self::from_graph(&nodes, &plan.links, &walls, def));
        column.fact("The whole bake (s)", seconds);
        baked
    }

    pub fn from_graph(nodes: &[Node], links: &[Link], walls: &[Wall], def: &LevelDef) -> Self {
        let mut level = null_mut();
        call!(hunch_level_create_graph(
            nodes.as_ptr(),
            nodes.len() as u32,
            links.as_ptr(),
            links.len() as u32,
            walls.as_ptr(),
            walls.len() as u32,
            def,
            &mut level
        ));
        Self(level)
    }

    pub fn load(file: &[u8]) -> Self {
        let (size, mut level) = (file.len() as u32, null_mut());
        call!(hunch_level_load(file.as_ptr(), size, &mut level));
        Self(level)
    }

    fn in_slices(site: &Site, plan: &Plan, def: &LevelDef, column: &mut Column) -> Self {
        let soups = [&plan.navmesh, &plan.occluders].map(|soup| moved(soup, def.origin));
        let ([navmesh, occluders], width) = (soups.each_ref().map(raw), site.width() as u32);
        let (mut bake, mut level, mut progress) = (null_mut(), null_mut(), 0.0);

        let first = clock::time(|| match plan.cells[..] {
            [] => call!(hunch_bake_create_navmesh(
                &navmesh,
                null(),
                0,
                &occluders,
                def,
                &mut bake
            )),
            _ => call!(hunch_bake_create_grid(
                plan.cells.as_ptr(),
                width,
                width,
                def,
                &mut bake
            )),
        });
        let (mut worst, mut total) = (0.0_f64, first);
        while progress < 1.0 {
            let slice =
                clock::time(|| call!(hunch_bake_advance(bake, NODES_PER_SLICE, &mut progress)));
            (worst, total) = (worst.max(slice), total + slice);
        }
        let last = clock::time(|| call!(hunch_bake_finish(bake, &mut level)));
        // SAFETY: nothing else holds the bake.
        unsafe { internals::hunch_bake_destroy(bake) };

        column.fact("The whole bake (s)", total + last);
        column.time("Begin a bake", first);
        column.time("A bake's slice of 100 nodes", worst);
        column.time("Finish a bake", last);
        Self(level)
    }

    pub fn level(&self) -> &Arc<Level> {
        // SAFETY: the level is alive until this is dropped.
        internals::inspect_level(unsafe { &*self.0 })
    }

    pub fn save_and_load(&self, column: &mut Column) {
        let (bytes, mut loaded) = (self.level().to_bytes(), None);
        column.fact("The level's file (MB)", bytes.len() as f64 / 1e6);
        column.time(
            "Load the level",
            clock::time(|| loaded = Some(Self::load(&bytes))),
        );
    }
}

impl Drop for Baked {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the handle.
        unsafe { internals::hunch_level_destroy(self.0) }
    }
}
