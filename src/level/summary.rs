//! What a bake took as floor and as wall, in figures.

use super::{Ground, Level};

/// What stops sight in a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
pub enum WallSource {
    /// The occluders or the walls that the bake was given.
    #[default]
    Occluders = 0,
    /// Walls on a navmesh's borders, because the bake was given no occluders.
    Borders = 1,
    /// A grid's wall cells.
    Cells = 2,
    /// Whatever the game's own rays hit, because the bake was given no occluders or walls.
    HostRays = 3,
    /// Nothing but the lack of links, because a waypoint graph was given no walls.
    Links = 4,
}

/// What a bake took as floor and as wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct LevelSummary {
    /// The size of this struct in bytes.
    pub size: u32,
    /// The number of nodes.
    pub node_count: u32,
    /// The floor that can be walked on, in square metres.
    pub floor_area: f32,
    /// The number of connected parts, which is 1 if the level is all connected.
    pub island_count: u32,
    /// The floor of the largest of those, in square metres.
    pub largest_island_area: f32,
    /// What stops sight.
    pub wall_source: WallSource,
    /// How many triangles that stop sight slope by 45° or more. If this is 0, and the walls come from
    /// occluders, then guards see through every wall.
    pub wall_triangles: u32,
    /// How many slope by less: floors, ceilings and the tops of things.
    pub floor_triangles: u32,
    /// How many of a grid's cells are gaps.
    pub gap_cells: u32,
    /// The number of rooms that the level was divided into.
    pub room_count: u32,
    /// The number of openings between them.
    pub opening_count: u32,
}

impl Level {
    /// What the level's bake took as floor and as wall. [`notes`](Self::notes) lists what it repaired.
    pub fn summary(&self) -> LevelSummary {
        let (wall_source, gap_cells) = match &self.ground {
            Ground::Grid(cells) => (WallSource::Cells, cells.gaps().count()),
            Ground::Bare => (WallSource::Links, 0),
            _ if self.lacks_walls => (WallSource::HostRays, 0),
            _ if self.has_walls_on_borders => (WallSource::Borders, 0),
            _ => (WallSource::Occluders, 0),
        };
        LevelSummary {
            size: size_of::<LevelSummary>() as u32,
            node_count: self.node_count() as u32,
            floor_area: self.floor_area,
            island_count: self.islands.count,
            largest_island_area: self.islands.largest_area,
            wall_source,
            wall_triangles: self.occluders.uprights.len() as u32,
            floor_triangles: self.occluders.floors.len() as u32,
            gap_cells: gap_cells as u32,
            room_count: self.rooms().len() as u32,
            opening_count: self.openings().len() as u32,
        }
    }
}
