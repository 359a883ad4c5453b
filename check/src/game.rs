//! A world in play, whose guards do just as they are told.

use anyhow::Result;
use glam::Vec3;
use hunch::{Event, EventKind, NoiseKind, Stance, TargetId, World};

/// Routes and forecasts count time in *slices* of this many seconds.
pub const SLICE: f32 = 0.25;
pub const FRAMES_PER_SLICE: u32 = 5;
pub const FRAME: f32 = SLICE / FRAMES_PER_SLICE as f32;

pub struct Game {
    pub world: World,
    pub player: TargetId,
}

impl Game {
    /// The guards look, think and move for a frame. Its events are then the world's.
    pub fn frame(&mut self) -> Result<()> {
        self.world.step(FRAME)?;
        Ok(hunch_tools::obey_orders(&mut self.world, FRAME)?)
    }

    pub fn slice(&mut self) -> Result<()> {
        (0..FRAMES_PER_SLICE).try_for_each(|_| self.frame())
    }

    pub fn place_player(&mut self, position: Vec3, stance: Stance) -> Result<()> {
        Ok(self.world.set_target_pose(self.player, position, stance)?)
    }

    /// An event of the last frame in which a guard saw, heard or touched the player.
    pub fn notice(&self) -> Option<&Event> {
        self.world.events().iter().find(|event| match event.kind {
            EventKind::Glimpsed | EventKind::Spotted | EventKind::Caught => true,
            EventKind::Heard => event.noise == NoiseKind::Footstep,
            _ => false,
        })
    }

    /// The position of each guard, and the way that it faces.
    pub fn poses(&self) -> Vec<(Vec3, Vec3)> {
        let guards = self.world.inspect().guards();
        guards.map(|it| (it.position, it.facing)).collect()
    }
}
