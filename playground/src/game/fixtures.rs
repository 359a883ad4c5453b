//! The doors, lamps and prizes of a game, as they are now.

use std::cell::OnceCell;
use std::f32::consts::TAU;

use anyhow::Result;
use glam::{Vec2, Vec3};
use hunch::{DoorState, FixtureId, Level, World};
use hunch_tools::replay::clear_length;
use hunch_tools::{Scene, Task, scene};

use crate::site::{RADIUS, crossing, is_within};

/// The seconds that a door takes to swing. It stops sight, or lets it through, at once.
const SWING_TIME: f32 = 0.18;

/// How many rays outline a lamp's light.
const RAYS: usize = 360;

pub struct Door {
    pub id: FixtureId,
    pub shape: scene::Door,
    pub swing: f32,
}

impl Door {
    /// Whether someone stands in the doorway.
    pub fn holds(&self, position: Vec3) -> bool {
        let through = scene::direction(self.shape.angle + 90.0) * RADIUS;
        crossing(position - through, position + through, self.shape.jambs()).is_some()
    }
}

pub struct Lamp {
    pub id: FixtureId,
    pub shape: scene::Lamp,
    pub is_lit: bool,
    /// Where each ray meets a wall or the end of the lamp's range.
    rim: OnceCell<Vec<Vec3>>,
}

pub struct Fixtures {
    pub doors: Vec<Door>,
    pub lamps: Vec<Lamp>,
    /// The prizes that have yet to be taken.
    pub prizes: Vec<(FixtureId, Vec3)>,
    /// This rises whenever the lamplight may have changed.
    pub light_revision: u32,
}

impl Fixtures {
    pub fn new(scene: &Scene, ids: &scene::Ids) -> Self {
        let door = |(&id, &shape): (_, &scene::Door)| Door {
            id,
            shape,
            swing: shape.open.into(),
        };
        let lamp = |(&id, &shape)| Lamp {
            id,
            shape,
            is_lit: true,
            rim: OnceCell::new(),
        };
        Self {
            doors: ids.doors.iter().zip(&scene.doors).map(door).collect(),
            lamps: ids.lamps.iter().zip(&scene.lamps).map(lamp).collect(),
            prizes: ids
                .prizes
                .iter()
                .copied()
                .zip(scene.prizes.iter().copied())
                .collect(),
            light_revision: 0,
        }
    }

    pub fn set_door(&mut self, world: &mut World, index: usize, is_open: bool) -> Result<()> {
        let door = &mut self.doors[index];
        self.light_revision += u32::from(door.shape.open != is_open);
        door.shape.open = is_open;
        Ok(world.set_door(
            door.id,
            if is_open {
                DoorState::Open
            } else {
                DoorState::Closed
            },
        )?)
    }

    pub fn set_lamp(&mut self, world: &mut World, index: usize, is_lit: bool) -> Result<()> {
        let lamp = &mut self.lamps[index];
        self.light_revision += u32::from(lamp.is_lit != is_lit);
        lamp.is_lit = is_lit;
        Ok(world.set_fixture_enabled(lamp.id, is_lit)?)
    }

    /// Does what a guard asks.
    pub fn carry_out(&mut self, world: &mut World, task: Task) -> Result<()> {
        match task {
            Task::SetDoor(id, state) => {
                let is_open = state == DoorState::Open;
                let door = self.doors.iter().position(|door| door.id == id);
                door.map_or(Ok(()), |door| self.set_door(world, door, is_open))
            }
            Task::Light(id) => {
                let lamp = self.lamps.iter().position(|lamp| lamp.id == id);
                lamp.map_or(Ok(()), |lamp| self.set_lamp(world, lamp, true))
            }
            Task::Wake(mate) => Ok(world.stun(mate, 0.0)?),
        }
    }

    /// Opens the doors between two positions.
    pub fn push_doors(&mut self, world: &mut World, from: Vec3, to: Vec3) -> Result<()> {
        for index in 0..self.doors.len() {
            if crossing(from, to, self.doors[index].shape.jambs()).is_some() {
                self.set_door(world, index, true)?;
            }
        }
        Ok(())
    }

    pub fn swing_doors(&mut self, seconds: f32) {
        for door in &mut self.doors {
            let change = if door.shape.open { seconds } else { -seconds };
            door.swing = (door.swing + change / SWING_TIME).clamp(0.0, 1.0);
        }
    }

    /// The jambs of each shut door that reaches within `metres` of a position.
    pub fn shut_doors_near(&self, position: Vec3, metres: f32) -> Vec<[Vec3; 2]> {
        let doors = self.doors.iter().map(|door| door.shape);
        let near =
            doors.filter(|door| !door.open && is_within(door.at, position, metres + door.width));
        near.map(|door| door.jambs()).collect()
    }

    /// The outline of the floor that a lamp shines on.
    pub fn glow(&self, level: &Level, lamp: &Lamp) -> Vec<Vec3> {
        let scene::Lamp { at, range } = lamp.shape;
        let ray = |index: usize| {
            let way = Vec2::from_angle(TAU * (index as f32 + 0.5) / RAYS as f32);
            let way = Vec3::new(way.x, 0.0, way.y);
            // Light is measured at this height above the feet.
            let is_clear = |metres| {
                level.is_blocked(lamp.shape.bulb(), at + Vec3::Y * 0.9 + way * metres) == Ok(false)
            };
            at + way * clear_length(range, is_clear)
        };
        let doors = self.shut_doors_near(at, range);
        let rim = lamp.rim.get_or_init(|| (0..RAYS).map(ray).collect());
        rim.iter().map(|&end| cut_short(at, end, &doors)).collect()
    }
}

/// Where a line first meets one of some doors, or else its end.
pub fn cut_short(from: Vec3, to: Vec3, doors: &[[Vec3; 2]]) -> Vec3 {
    from.lerp(
        to,
        doors
            .iter()
            .filter_map(|&door| crossing(from, to, door))
            .fold(1.0, f32::min),
    )
}
