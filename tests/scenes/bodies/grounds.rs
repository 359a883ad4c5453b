//! The levels that these scenes are played on.

use std::sync::Arc;

use hunch::*;

use crate::common::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ground {
    Grid,
    Navmesh,
    /// Waypoints, with the map's walls.
    Walled,
    /// Waypoints, with no walls.
    Bare,
}

pub const GROUNDS: [Ground; 4] = [Ground::Grid, Ground::Navmesh, Ground::Walled, Ground::Bare];

/// A text map as a level of any kind.
pub fn level_of(text: &str, ground: Ground) -> Arc<Level> {
    let (grid, def) = (Sketch::new(text).level, LevelDef::default());
    let (floor, walls) = Soup::from_map(text);
    let (nodes, links) = waypoints_of(&grid);
    let upright = |quad: &[Vec3]| Wall {
        from: quad[0],
        to: quad[1],
        height: 3.0,
    };
    let uprights: Vec<Wall> = walls.vertices.chunks(4).map(upright).collect();
    let level = match ground {
        Ground::Grid => return grid,
        Ground::Navmesh => Level::from_navmesh(&floor.mesh(), &[], &walls.mesh(), &def),
        Ground::Walled => Level::from_graph(&nodes, &links, &uprights, &def),
        Ground::Bare => Level::from_graph(&nodes, &links, &[], &def),
    };
    Arc::new(level.unwrap())
}

/// A room 20 m long, whose navmesh stops `margin` short of its walls, as an engine's does.
pub fn baked_room(width: f32, margin: f32) -> Arc<Level> {
    let navmesh =
        Soup::default().floor([margin, 0.0, margin], [20.0 - margin, 0.0, width - margin]);
    let solid = Soup::default()
        .floor([0.0; 3], [20.0, 0.0, width])
        .wall([0.0; 3], [20.0, 3.0, 0.0])
        .wall([0.0, 0.0, width], [20.0, 3.0, width])
        .wall([0.0; 3], [0.0, 3.0, width])
        .wall([20.0, 0.0, 0.0], [20.0, 3.0, width]);
    navmesh.level(&solid, 1.0)
}

pub fn cell(x: usize, z: usize) -> Vec3 {
    point(x as f32 + 0.5, z as f32 + 0.5)
}

/// Two rooms, joined along row 4 by a passage that is 1 m wide and `length` long.
pub fn two_rooms(length: usize) -> String {
    let row = |z: usize| match z {
        0 | 8 => "#".repeat(16 + length) + "\n",
        _ => format!(
            "#.......{}.......#\n",
            if z == 4 { "." } else { "#" }.repeat(length)
        ),
    };
    (0..9).map(row).collect()
}
