//! The world as every part of a check begins with it: calm, and with one player who wears no disguise.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use hunch::{
    FixtureId, GuardId, InspectedGuard, Landmark, Level, MarkerKind, Role, Stance, TargetDef,
    TargetId, World, WorldDef,
};

use crate::game::{Game, SLICE};
use crate::ways::Ways;
use crate::{MAX_GUARDS, MAX_NODES, MAX_PRIZES, Options};

/// The player sneaks at this share of the speed at which it runs.
const SNEAKING_SHARE: f32 = 0.375;
/// A player counts as inside a hiding spot from this many metres away.
const INSIDE_LOCKER: f32 = 1.5;

/// A prize, an exit or a hiding spot.
#[derive(Clone, Copy)]
pub struct Place {
    pub id: FixtureId,
    pub position: Vec3,
    /// The spot from which the player gets to it, unless it is off the floor.
    pub spot: Option<u32>,
}

pub struct Setup {
    pub level: Arc<Level>,
    /// The world, with the player hidden at the start.
    pub save: Vec<u8>,
    pub player: TargetId,
    pub player_def: TargetDef,
    /// In metres a second.
    pub run_speed: f32,
    pub sneak_speed: f32,
    /// How long a forecast lasts.
    pub slices: u32,
    pub ways: Ways,
    pub start: u32,
    /// The metres from the start to each spot, which is infinite if there is no way.
    pub from_start: Vec<f32>,
    /// The metres from each spot to the nearest exit, or with no exit back to the start.
    pub to_exit: Vec<f32>,
    pub prizes: Vec<Place>,
    pub exits: Vec<Place>,
    pub lockers: Vec<Place>,
    /// Whether the player can hide at each spot.
    pub has_locker: Vec<bool>,
    /// What the report calls each guard, in the world's order.
    pub guards: Vec<(GuardId, String)>,
}

fn copy(level: &Arc<Level>, save: &[u8]) -> Result<World> {
    let mut world = World::new(level.clone(), &WorldDef::default())?;
    world.restore(save)?;
    Ok(world)
}

/// Calls off every hunt, cutscene and errand, and leaves one target in the world.
fn calm(world: &mut World, start: Vec3) -> Result<(TargetId, TargetDef)> {
    let targets = Vec::from_iter(world.inspect().targets().map(|it| it.0));
    let def = (targets.first()).map(|&first| world.inspect().target_def(first));
    let (def, usual) = (def.transpose()?.unwrap_or_default(), TargetDef::default());
    // A disguise, and a light that the game has worked out, belong to the moment of the save.
    let def = TargetDef {
        suspicion: usual.suspicion,
        light: usual.light,
        ..def
    };
    (targets.into_iter()).try_for_each(|target| world.remove_target(target))?;
    (Vec::from_iter(world.squads()).into_iter()).try_for_each(|squad| world.call_off(squad))?;
    for guard in Vec::from_iter(world.inspect().guards()) {
        world.take_over(guard.id, false)?;
        world.release_guard(guard.id)?;
    }
    let player = world.add_target(&def)?;
    world.set_target_pose(player, start, Stance::Hidden)?;
    Ok((player, def))
}

fn places(world: &World, kind: Landmark) -> Result<Vec<Place>> {
    let found = world.inspect().landmarks().filter(|it| it.1 == kind);
    let place = |(id, _, position)| {
        let spot = world.inspect().node_at(position)?;
        Ok(Place { id, position, spot })
    };
    found.map(place).collect()
}

fn name_guards(world: &World) -> Vec<(GuardId, String)> {
    let name = |(number, guard): (usize, InspectedGuard)| {
        let noun = match guard.def.role {
            _ if guard.def.run_speed == 0.0 => "camera",
            Role::Civilian => "civilian",
            _ => "guard",
        };
        match world.inspect().name(guard.id) {
            "" => (guard.id, format!("{noun} {number}")),
            name => (guard.id, format!("{noun} {number} ({name})")),
        }
    };
    (1..).zip(world.inspect().guards()).map(name).collect()
}

impl Setup {
    pub fn new(original: &World, options: &Options) -> Result<Self> {
        let (level, inspection) = (original.level().clone(), original.inspect());
        let (nodes, guards) = (level.node_count(), inspection.guards().count());
        ensure!(original.has_level(), "the world has no level yet");
        ensure!(
            nodes <= MAX_NODES,
            "the level has {nodes} nodes, and a check takes at most {MAX_NODES}"
        );
        ensure!(
            guards <= MAX_GUARDS,
            "the world has {guards} guards, and a check takes at most {MAX_GUARDS}"
        );
        let start = (options.start)
            .or_else(|| inspection.targets().find_map(|it| it.1))
            .context("the world has no target with a position, so give the player a start")?;
        let start = (inspection.node_at(start).context("the start")?)
            .with_context(|| format!("the start, at {start:.1}, is off the floor"))?;
        let mut world = copy(&level, &original.save())?;
        let (player, player_def) = calm(&mut world, level.positions()[start as usize])?;

        let (ways, lockers) = (Ways::new(&world), places(&world, Landmark::HidingSpot)?);
        let mut has_locker = vec![false; ways.count()];
        for (spot, locker) in lockers
            .iter()
            .filter_map(|it| Some((it.spot?, it.position)))
        {
            let gap = (ways.position(spot) - locker).with_y(0.0).length();
            has_locker[spot as usize] |= gap <= INSIDE_LOCKER;
        }
        let exits = places(&world, Landmark::Marker(MarkerKind::Exit))?;
        let ends = (exits.iter().filter_map(|it| it.spot)).chain(exits.is_empty().then_some(start));
        Ok(Self {
            save: world.save(),
            player,
            player_def,
            run_speed: world.def().target_speed,
            sneak_speed: SNEAKING_SHARE * world.def().target_speed,
            slices: (options.seconds as f32 / SLICE) as u32,
            start,
            from_start: ways.distances_from([start]),
            to_exit: ways.distances_to(ends),
            prizes: places(&world, Landmark::Marker(MarkerKind::Prize))?,
            guards: name_guards(&world),
            level,
            ways,
            exits,
            lockers,
            has_locker,
        })
    }

    /// A game that goes on from a save of this world.
    pub fn game(&self, save: &[u8]) -> Result<Game> {
        Ok(Game {
            world: copy(&self.level, save)?,
            player: self.player,
        })
    }

    pub fn is_reachable(&self, spot: u32) -> bool {
        self.from_start[spot as usize].is_finite()
    }

    /// The prizes to seek routes to, or `None` for a route straight to an exit.
    pub fn goals(&self) -> Vec<Option<Place>> {
        let prizes = self.prizes.iter().take(MAX_PRIZES).copied().map(Some);
        let only_exit = self.prizes.is_empty() && !self.exits.is_empty();
        prizes.chain(only_exit.then_some(None)).collect()
    }
}
