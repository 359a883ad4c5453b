//! Gives each guard a body that carries out its orders.

use anyhow::Result;
use glam::Vec3;
use hunch::{Chore, GuardId, World};
use hunch_tools::scene::{Guard, direction};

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

    /// `player` is where the player is, so that no door is shut on them.
    pub fn follow_order(
        &mut self,
        world: &mut World,
        fixtures: &mut Fixtures,
        player: Vec3,
        seconds: f32,
    ) -> Result<()> {
        let order = world.order(self.id)?;
        let posture = world.posture(self.id, self.heading, self.turn_speed, seconds)?;
        (self.heading, self.facing, self.turn_speed) =
            (posture.heading, posture.facing, posture.turn_speed);
        self.position = self
            .position
            .move_towards(order.next, order.speed * seconds);
        world.set_guard_pose(self.id, self.position, self.facing)?;

        if let Some(door) = fixtures.doors.iter().position(|door| door.id == order.door) {
            fixtures.set_door(world, door, true)?;
        }
        let door = fixtures
            .doors
            .iter()
            .position(|door| door.id == order.chore_fixture);
        let lamp = fixtures
            .lamps
            .iter()
            .position(|lamp| lamp.id == order.chore_fixture);
        match (order.chore, door, lamp) {
            (Chore::OpenDoor, Some(door), _) => fixtures.set_door(world, door, true),
            (Chore::ShutDoor, Some(door), _) if !fixtures.doors[door].holds(player) => {
                fixtures.set_door(world, door, false)
            }
            (Chore::LightLamp, _, Some(lamp)) => fixtures.set_lamp(world, lamp, true),
            _ => Ok(()),
        }
    }
}
