//! The settings of a bake.

use glam::Vec3;

use super::Preset;
use super::table::{Flag, Point, metres, table};
use crate::base::error::Result;

/// How a level is built.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct LevelDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    pub size: u32,
    /// How far each node's view is worked out. Metres, 0 to 200, default 20.
    /// Raise it and far-sighted guards can clear more with one look; the level takes more memory.
    pub sight_range: f32,
    /// Grids and navmeshes: the distance between nodes, which for a grid is the width of a cell.
    /// Metres, 0.1 to 100, default 1. Raise it and guards think more coarsely about small corners;
    /// everything gets cheaper.
    pub spacing: f32,
    /// Navmeshes: how far apart two edges may be, side to side, and still be joined. Metres, 0.001
    /// to 1, default 0.05. Raise it and wider cracks between tiles or regions are closed.
    pub edge_margin: f32,
    /// Navmeshes: how far apart two edges may be, up and down, and still be joined. Metres, 0 to 2,
    /// default 0.6. Raise it and guards climb higher steps where two pieces meet.
    pub step_height: f32,
    /// Bakes only: anything but 0 (the default) takes what nodes see from the game's own ray casts.
    pub host_rays: u32,
    /// Grids only: the outer corner of the first cell, at floor height. Columns run along +X and
    /// rows along +Z. Metres, default zero.
    pub origin: Vec3,
    /// Navmeshes: the most that nodes may be apart on open ground, where they are up to four times
    /// `spacing` apart. Metres, 0.1 to 100, default 4. Raise it and wide landscapes get cheaper;
    /// guards take less account of small doors, blockers and lights that stand in the open.
    pub open_spacing: f32,
    /// Grids only: anything but 0 (the default) makes each cell whose value is 2 a gap, such as water
    /// or a pit. Nobody walks on a gap, but sight, light and sound cross it.
    pub has_gaps: u32,
}

table! {
    LevelDef with size:
    "Level" {
        sight_range: metres(0.0, 200.0), default 20.0;
        spacing: metres(0.1, 100.0), default 1.0;
        edge_margin: metres(0.001, 1.0), default 0.05;
        step_height: metres(0.0, 2.0), default 0.6;
        host_rays: Flag, default 0;
        origin: Point, default Vec3::ZERO;
        open_spacing: metres(0.1, 100.0), default 4.0;
        has_gaps: Flag, default 0;
    }
}

impl Default for LevelDef {
    fn default() -> Self {
        Self::from_table(Preset::Normal)
    }
}

impl LevelDef {
    pub(crate) fn check(&self) -> Result<()> {
        self.check_table(&"def")
    }
}
