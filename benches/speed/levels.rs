//! The levels that are timed. The project's own stand in when other people's are not available.

use std::sync::Arc;

use hunch::{Level, LevelDef, Link, Node, Vec3, Volume};

use crate::calls::{self, Site};
use crate::common::{Sketch, data, point};

/// The copies of the manor that make a level of each size.
pub const USUAL_MANORS: (usize, usize) = (2, 2);
pub const LARGE_MANORS: (usize, usize) = (4, 11);

pub struct Map {
    pub name: &'static str,
    pub level: Arc<Level>,
    /// Where doors may go, if the level cannot show that itself.
    pub doorways: Vec<Volume>,
}

impl Map {
    /// About 9,000 nodes.
    pub fn usual() -> Self {
        Self::load("ht_mansion_n", "manors", USUAL_MANORS)
    }

    /// About 100,000 nodes.
    pub fn large() -> Self {
        Self::load("orz900d", "many_manors", LARGE_MANORS)
    }

    /// About 10,000 nodes, on three storeys of a navmesh that keeps its distance from the walls.
    pub fn navmesh() -> Self {
        Self::generated(calls::choose("mesh-in-10k").unwrap()[0])
    }

    pub fn generated(site: &Site) -> Self {
        let (plan, def) = (site.plan(), site.def());
        let level = if !plan.cells.is_empty() {
            Level::from_grid(&plan.cells, site.width() as usize, &def)
        } else if !plan.nodes.is_empty() {
            Level::from_graph(&plan.nodes, &plan.links, &plan.walls, &def)
        } else {
            Level::from_navmesh(&plan.navmesh.mesh(), &[], &plan.occluders.mesh(), &def)
        };
        Self {
            name: site.name,
            level: level.unwrap().into(),
            doorways: plan.doorways,
        }
    }

    fn load(name: &'static str, stand_in: &'static str, copies: (usize, usize)) -> Self {
        let (name, text) = match data(&format!("grids/{name}.map")) {
            Some(text) => (name, text),
            None => (stand_in, manors(copies)),
        };
        Self {
            level: Sketch::new(&text).level,
            doorways: Vec::new(),
            name,
        }
    }
}

/// Copies of the manor, so many across and so many down.
pub fn manors((across, down): (usize, usize)) -> String {
    let rows = include_str!("../../levels/manor.txt").lines();
    let rows: String = rows.map(|row| row.repeat(across) + "\n").collect();
    rows.repeat(down)
}

/// 10,000 waypoints strewn over a square in no order, each linked to its six nearest.
pub fn irregular() -> Level {
    let mut random = fastrand::Rng::with_seed(1);
    let places: Vec<Vec3> = (0..10_000)
        .map(|_| point(random.f32(), random.f32()) * 100.0)
        .collect();
    let mut links = Vec::new();
    for (&place, from) in places.iter().zip(0..) {
        let mut others: Vec<u32> = (0..places.len() as u32).filter(|&to| to != from).collect();
        others.select_nth_unstable_by_key(6, |&to| place.distance(places[to as usize]).to_bits());
        links.extend(others[..6].iter().map(|&to| Link::two_way(from, to)));
    }
    let nodes: Vec<Node> = places.into_iter().map(Node::at).collect();
    let def = LevelDef {
        sight_range: 0.0,
        ..LevelDef::default()
    };
    Level::from_graph(&nodes, &links, &[], &def).unwrap()
}
