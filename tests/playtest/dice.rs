//! Seeded choices, which are the same on every platform.

use std::f32::consts::TAU;

use glam::Vec2;

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Separate dice, so that what one part of a game rolls does not change the other parts.
    pub fn fork(&mut self) -> Self {
        Self(self.0.fork())
    }

    pub fn chance(&mut self, chance: f32) -> bool {
        self.0.f32() < chance
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.f32()
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|index| items.swap(index, self.below(index + 1)));
    }

    pub fn direction(&mut self) -> Vec2 {
        direction(self.between(0.0, TAU))
    }
}

/// The unit vector at `yaw` radians from +X towards +Z. It uses libm, which every platform shares.
pub fn direction(yaw: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(yaw);
    Vec2::new(cos, sin)
}
