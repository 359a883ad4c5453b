//! Makes a level and a world of a scene.

use std::sync::Arc;

use anyhow::Result;
use glam::Vec3;
use hunch::{
    DoorState, FixtureId, GuardId, LampDef, Level, MarkerKind, SquadId, Stop, TargetId, Volume,
    World,
};

use super::{Defs, Door, Guard, Scene, direction};

const DOOR_HEIGHT: f32 = 2.4;
const DOOR_THICKNESS: f32 = 0.3;

/// What a scene's things are called in its world. Each list is in the scene's order.
#[derive(Clone, Debug)]
pub struct Ids {
    pub squad: SquadId,
    pub player: TargetId,
    pub guards: Vec<GuardId>,
    pub doors: Vec<FixtureId>,
    pub lamps: Vec<FixtureId>,
    pub prizes: Vec<FixtureId>,
}

fn add_each<Item, Id>(
    items: &[Item],
    add: impl FnMut(&Item) -> hunch::Result<Id>,
) -> hunch::Result<Vec<Id>> {
    items.iter().map(add).collect()
}

impl Scene {
    /// Bakes its grid, or loads its baked level.
    pub fn level(&self) -> Result<Level> {
        self.ground.level()
    }

    pub fn defs(&self) -> Result<Defs> {
        self.settings.defs(self.preset)
    }

    /// A new world on the scene's [`level`](Self::level). All its guards are in one squad, and watch its doors,
    /// lamps and prizes. The player has no pose yet, so nobody perceives it until it is given one.
    pub fn world(&self, level: Arc<Level>) -> Result<(World, Ids)> {
        let defs = self.defs()?;
        let mut world = World::new(level, &defs.world)?;
        for room in &self.rooms {
            world.add_marker(room.at, MarkerKind::Room, &room.name)?;
        }
        let squad = world.add_squad(&defs.squad)?;
        let player = world.add_target(&defs.target)?;
        let doors = add_each(&self.doors, |door| add_door(&mut world, door))?;
        let lamps = add_each(&self.lamps, |lamp| {
            let def = LampDef {
                range: lamp.range,
                ..LampDef::default()
            };
            world.add_lamp(lamp.bulb(), Vec3::ZERO, &def)
        })?;
        add_each(&self.lockers, |&at| world.add_hiding_spot(at))?;
        let mut mark =
            |places: &[Vec3], kind| add_each(places, |&at| world.add_marker(at, kind, ""));
        let prizes = mark(&self.prizes, MarkerKind::Prize)?;
        mark(&self.exits, MarkerKind::Exit)?;
        let guards = add_each(&self.guards, |guard| {
            add_guard(&mut world, squad, guard, &defs)
        })?;
        let ids = Ids {
            squad,
            player,
            guards,
            doors,
            lamps,
            prizes,
        };
        for &fixture in ids.doors.iter().chain(&ids.lamps).chain(&ids.prizes) {
            world.set_fixture_watched(fixture, true)?;
        }
        Ok((world, ids))
    }
}

fn add_door(world: &mut World, door: &Door) -> hunch::Result<FixtureId> {
    let volume = Volume {
        centre: door.at + Vec3::Y * DOOR_HEIGHT / 2.0,
        size: Vec3::new(door.width, DOOR_HEIGHT, DOOR_THICKNESS),
        yaw: door.angle.to_radians(),
    };
    let state = match door.open {
        true => DoorState::Open,
        false => DoorState::Closed,
    };
    world.add_door(&volume, state)
}

fn add_guard(
    world: &mut World,
    squad: SquadId,
    guard: &Guard,
    defs: &Defs,
) -> hunch::Result<GuardId> {
    let id = world.add_guard(squad, guard.at, direction(guard.facing), &defs.guard)?;
    let stops = Vec::from_iter(guard.route.iter().map(|stop| Stop {
        position: stop.at,
        facing: stop.facing.map_or(Vec3::ZERO, direction),
        wait: stop.wait,
    }));
    if guard.roams || !stops.is_empty() {
        world.set_guard_patrol(id, &stops)?;
    }
    Ok(id)
}
