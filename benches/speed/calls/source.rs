//! What a generated level is baked from, and each way to bake it that the features time.

use std::ptr::null_mut;
use std::time::Instant;

use hunch::internals::{self, BakeHandle, BuilderHandle};
use hunch::*;

use super::baking::{Baked, NODES_PER_SLICE, raw};
use super::sites::{Plan, Site};
use crate::common::Soup;

/// The rays that the game casts at a time in a bake.
const RAYS_PER_SLICE: usize = 4096;

struct Graph(*mut BuilderHandle);

impl Drop for Graph {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the builder.
        unsafe { internals::hunch_builder_destroy(self.0) }
    }
}

/// The default stands for a level that was not generated.
#[derive(Default)]
pub struct Source {
    pub plan: Plan,
    def: LevelDef,
    width: u32,
    graph: Option<Graph>,
    /// A navmesh's teleporters, and a graph's links followed by its teleporters.
    teleporters: (Vec<NavLink>, Vec<Link>),
}

impl Source {
    /// A teleporter joins each of the first 32 `nodes`, which are at `places`, to one of the others.
    pub fn new(site: &Site, nodes: &[u32; 64], places: &[Vec3; 64]) -> Self {
        let (mut plan, access) = (site.plan(), Access::Teleporter);
        // Godot's colliders are triangles, and a level is the same only if everyone's are cut alike.
        let quads = plan.occluders.vertices.as_chunks::<4>().0.iter();
        let triangles = quads.flat_map(|&[a, b, c, d]| [[b, a, d], [d, c, b]]);
        plan.occluders = triangles.fold(Soup::default(), |soup, it| soup.polygon(&it));
        let on_navmesh = (0..32).map(|i| NavLink {
            from: places[i],
            to: places[i + 32],
            one_way: 0,
            access,
        });
        let on_graph = (0..32).map(|i| Link {
            access,
            ..Link::two_way(nodes[i], nodes[i + 32])
        });
        let links = plan.links.iter().copied().chain(on_graph);
        Self {
            graph: (!plan.nodes.is_empty()).then(|| graph_of(&plan)),
            teleporters: (on_navmesh.collect(), links.collect()),
            def: site.def(),
            width: site.width() as u32,
            plan,
        }
    }

    pub fn is_generated(&self) -> bool {
        self.width > 0
    }

    pub fn build_graph(&self) {
        graph_of(&self.plan);
    }

    /// A grid cannot have teleporters.
    pub fn bake(&self, has_teleporters: bool) -> Baked {
        let (plan, def, width) = (&self.plan, &self.def, self.width);
        let (nav_links, links) = match has_teleporters {
            true => (&self.teleporters.0[..], &self.teleporters.1),
            false => (&[][..], &plan.links),
        };
        if !plan.nodes.is_empty() {
            return Baked::from_graph(&plan.nodes, links, &plan.walls, def);
        }
        let [floor, solid] = [&plan.navmesh, &plan.occluders].map(raw);
        let (cells, links, count) = (plan.cells.as_ptr(), nav_links.as_ptr(), nav_links.len());
        Baked(match plan.cells[..] {
            [] => get!(
                hunch_level_create_navmesh(&floor, links, count as u32, &solid, def),
                null_mut()
            ),
            _ => get!(
                hunch_level_create_grid(cells, width, width, def),
                null_mut()
            ),
        })
    }

    fn begin(&self, def: &LevelDef) -> *mut BakeHandle {
        let (plan, width) = (&self.plan, self.width);
        let [floor, solid] = [&plan.navmesh, &plan.occluders].map(raw);
        let (cells, no_links) = (plan.cells.as_ptr(), std::ptr::null());
        match (&self.graph, &plan.cells[..]) {
            (Some(graph), _) => get!(hunch_builder_bake(graph.0, def), null_mut()),
            (None, []) => get!(
                hunch_bake_create_navmesh(&floor, no_links, 0, &solid, def),
                null_mut()
            ),
            _ => get!(hunch_bake_create_grid(cells, width, width, def), null_mut()),
        }
    }

    /// The level, and the milliseconds of the longest step: beginning, a slice or finishing.
    pub fn bake_in_slices(&self, has_rays: bool) -> (Baked, f64) {
        let mut rays = vec![Ray::default(); RAYS_PER_SLICE];
        let mut answers = vec![Answer::default(); RAYS_PER_SLICE];
        let (mut last, mut longest) = (Instant::now(), 0.0_f64);
        let mut lap = || {
            let began = std::mem::replace(&mut last, Instant::now());
            longest = longest.max((last - began).as_secs_f64() * 1e3);
        };
        let bake = self.begin(&LevelDef {
            host_rays: has_rays.into(),
            ..self.def
        });
        let mut progress = 0.0;
        while progress < 1.0 {
            lap();
            if has_rays {
                let room = RAYS_PER_SLICE as u32;
                let count: u32 = get!(hunch_bake_take_rays(bake, rays.as_mut_ptr(), room));
                for (answer, ray) in answers.iter_mut().zip(&rays[..count as usize]) {
                    // The game's physics is not timed. In its place, a wall stands every 8 m along X.
                    let is_blocked = ray.from.x as i32 >> 3 != ray.to.x as i32 >> 3;
                    (answer.ticket, answer.blocked) = (ray.ticket, is_blocked.into());
                }
                call!(hunch_bake_answer_rays(bake, answers.as_ptr(), count));
            }
            progress = get!(hunch_bake_advance(bake, NODES_PER_SLICE));
        }
        lap();
        let level = Baked(get!(hunch_bake_finish(bake), null_mut()));
        // SAFETY: nothing else holds the bake.
        unsafe { internals::hunch_bake_destroy(bake) };
        lap();
        (level, longest)
    }

    /// Lists of little-endian floats, each after its length: the width and the sight range, the cells,
    /// the waypoints' positions, the links' ends, each wall's ends and height, and then the corners of
    /// the navmesh's quadrilaterals and of the occluders' triangles.
    pub fn to_bytes(&self) -> Vec<u8> {
        let plan = &self.plan;
        let wall = |it: &Wall| [&it.from.to_array()[..], &it.to.to_array(), &[it.height]].concat();
        let corners = |it: &[Vec3]| Vec::from_iter(it.iter().flat_map(Vec3::to_array));
        let lists = [
            vec![self.width as f32, self.def.sight_range],
            Vec::from_iter(plan.cells.iter().map(|&cell| f32::from(cell))),
            Vec::from_iter(plan.nodes.iter().flat_map(|it| it.position.to_array())),
            Vec::from_iter((plan.links.iter()).flat_map(|it| [it.from as f32, it.to as f32])),
            Vec::from_iter(plan.walls.iter().flat_map(wall)),
            corners(&plan.navmesh.vertices),
            corners(&plan.occluders.vertices),
        ];
        let counted = |list: Vec<f32>| std::iter::once(list.len() as f32).chain(list);
        let floats = lists.into_iter().flat_map(counted);
        floats.flat_map(f32::to_le_bytes).collect()
    }
}

fn graph_of(plan: &Plan) -> Graph {
    let builder = get!(hunch_builder_create(), null_mut());
    let add = |node: &Node| get!(hunch_builder_add(builder, node));
    let ids: Vec<u32> = plan.nodes.iter().map(add).collect();
    for link in &plan.links {
        let link = Link::two_way(ids[link.from as usize], ids[link.to as usize]);
        call!(hunch_builder_link(builder, &link));
    }
    let (walls, count) = (plan.walls.as_ptr(), plan.walls.len() as u32);
    call!(hunch_builder_set_walls(builder, walls, count));
    Graph(builder)
}
