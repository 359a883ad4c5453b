//! Gives each guard a body that carries out its orders.

use anyhow::Result;
use glam::Vec3;
use hunch::{GuardId, World};
use hunch_tools::scene::{Guard, direction};
use hunch_tools::tasks;

use super::fixtures::Fixtures;

pub struct Body {
    pub id: GuardId,
    pub position: Vec3,
    pub heading: Vec3,
    pub facing: Vec3,
    turn_speed: f32,
}

impl Body {
    pub fn new(id: GuardId, guard: &Guard) -> Self {
        let facing = direction(guard.facing);
        Self {
            id,
            position: guard.at,
            heading: facing,
            facing,
            turn_speed: 0.0,
        }
    }

    pub fn follow_order(
        &mut self,
        world: &mut World,
        fixtures: &mut Fixtures,
        seconds: f32,
    ) -> Result<()> {
        let order = world.order(self.id)?;
        let posture = world.posture(self.id, self.heading, self.turn_speed, seconds)?;
        (self.heading, self.facing, self.turn_speed) =
            (posture.heading, posture.facing, posture.turn_speed);
        self.position = hunch_tools::moved(&order, self.position, seconds);
        world.set_guard_pose(self.id, self.position, self.facing)?;
        tasks(&order).try_for_each(|task| fixtures.carry_out(world, task))
    }
}
