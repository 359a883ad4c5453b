//! Graphs from `AStar2D` and `AStar3D`, whose ids may have gaps and whose connections may be
//! one-way.

use std::collections::{BTreeMap, BTreeSet};

use godot::classes::{AStar2D, AStar3D};
use godot::prelude::*;
use hunch::{Builder, Link, Node as Waypoint, Vec3};

use crate::failure::Outcome;

/// The two classes have the same methods, and no common base.
macro_rules! reader {
    ($read:ident, $AStar:ident, $Vector:ident) => {
        pub fn $read(astar: Gd<$AStar>, place: impl Fn($Vector) -> Vec3) -> Outcome<Builder> {
            let mut points = BTreeMap::new();
            for &id in astar.get_point_ids().as_slice() {
                if !astar.is_point_disabled(id) {
                    let onwards = astar.get_point_connections(id).to_vec();
                    points.insert(id, (place(astar.get_point_position(id)), onwards));
                }
            }
            build(&points)
        }
    };
}

reader!(read_2d, AStar2D, Vector2);
reader!(read_3d, AStar3D, Vector3);

fn build(points: &BTreeMap<i64, (Vec3, Vec<i64>)>) -> Outcome<Builder> {
    let (mut graph, mut ids) = (Builder::default(), BTreeMap::new());
    for (&id, &(position, _)) in points {
        ids.insert(id, graph.add(&Waypoint::at(position))?);
    }
    let mut ways = BTreeSet::new();
    for (from, (_, onwards)) in points {
        ways.extend(
            onwards
                .iter()
                .filter_map(|to| Some((ids[from], *ids.get(to)?))),
        );
    }
    for &(from, to) in &ways {
        let one_way = u32::from(!ways.contains(&(to, from)));
        graph.link(&Link {
            one_way,
            ..Link::two_way(from, to)
        })?;
    }
    Ok(graph)
}
