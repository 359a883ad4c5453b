//! Names members for a save, and matches them with their saved selves after a restore.
//!
//! The form of these names is part of the format of saves: `docs/formats.md` describes it.

use std::collections::BTreeMap;

use super::fixtures::Variety as Fixture;
use super::{Members, Sent, Variety, remove_from};
use crate::base::error::{Result, check_count, invalid};
use crate::base::names::MAX_NAME;
use crate::save::MEMBER_PREFIX;
use crate::world::World;

/// The part of a member's saved name that says what it is. It keeps a member from being matched
/// with a saved thing of another variety.
fn variety_name(world: &World, variety: Variety) -> String {
    let squad_name = |squad| world.name(squad).unwrap_or_default();
    match variety {
        Variety::Guard(squad) => format!("Guard:{}", squad_name(squad)),
        Variety::Camera(squad) => format!("Camera:{}", squad_name(squad)),
        Variety::Target => "Target".into(),
        Variety::Fixture(Fixture::Door) => "Door:0".into(),
        Variety::Fixture(Fixture::Blocker) => "Blocker:0".into(),
        Variety::Fixture(Fixture::Light) => "Light:0".into(),
        Variety::Fixture(Fixture::Area(kind)) => format!("Area:{kind:?}"),
        Variety::Fixture(Fixture::HidingSpot) => "HidingSpot:0".into(),
        Variety::Fixture(Fixture::Evidence(tag)) => format!("Evidence:{tag}"),
        Variety::Fixture(Fixture::Screen) => "Screen:0".into(),
        Variety::Lamp => "Lamp:0".into(),
        Variety::Marker(kind) => format!("Marker:{kind:?}"),
    }
}

/// The things in a world that stood for an engine's objects when they were last named.
fn named_members(world: &World) -> Vec<u64> {
    let members = world
        .names()
        .filter(|(_, name)| name.starts_with(MEMBER_PREFIX));
    members
        .map(|(id, _)| id)
        .filter(|&id| could_be_member(world, id))
        .collect()
}

/// Whether `id` names a guard, a target or a fixture, rather than a squad or the world itself.
fn could_be_member(world: &World, id: u64) -> bool {
    world.contains(id) && !world.has_squad(id.into())
}

impl Members {
    /// Gives each member the name by which a save will know it, such as its object's path in the
    /// scene. Call it with every member before [`World::save`] and before
    /// [`restore`](Self::restore).
    ///
    /// Members with the same name are told apart by their order here, so use the same order in
    /// every run of the game. A key that names no member is ignored.
    pub fn set_names(&mut self, world: &mut World, names: &[(u64, &str)]) -> Result<()> {
        let (mut full_names, mut namesakes) = (BTreeMap::new(), BTreeMap::new());
        for &(key, name) in names {
            let Some(member) = self.by_key.get(&key) else {
                continue;
            };
            let stem = format!(
                "{MEMBER_PREFIX}{name}:{}",
                variety_name(world, member.variety)
            );
            let count = namesakes.entry(stem.clone()).or_insert(0);
            let full_name = format!("{stem}:{count}");
            *count += 1;
            check_count("names", full_name.len(), MAX_NAME)?;
            if world
                .find(&full_name)
                .is_some_and(|id| !could_be_member(world, id))
            {
                return Err(invalid(
                    "names",
                    format_args!("{full_name:?} is the name of a squad or of the world"),
                ));
            }
            if full_names.insert(key, full_name).is_some() {
                return Err(invalid("keys", format_args!("holds {key} twice")));
            }
        }
        // Names must be unique, and two members may have swapped theirs, so old names are removed
        // before new ones are set.
        for id in named_members(world) {
            if full_names.get(&self.key_of(id)).map(String::as_str) != world.name(id).ok() {
                world.set_name(id, "")?;
            }
        }
        for (key, member) in &mut self.by_key {
            member.name = full_names.remove(key).unwrap_or_default();
            if world.contains(member.id) {
                world.set_name(member.id, &member.name)?;
            }
        }
        Ok(())
    }

    /// [Restores](World::restore) the world, and gives each member the id that was saved under its
    /// name. Describe every member again afterwards.
    ///
    /// Members that the save does not know begin afresh, and saved members that are no longer there
    /// are removed. Guards keep the routines that they were saved with.
    pub fn restore(&mut self, world: &mut World, bytes: &[u8]) -> Result<()> {
        world.restore(bytes)?;
        self.key_of_id.clear();
        self.squads.clear();
        self.added_squads.clear();
        self.sent_def = None;
        for (&key, member) in &mut self.by_key {
            member.id = world.find(&member.name).unwrap_or(0);
            if member.id != 0 {
                self.key_of_id.insert(member.id, key);
            }
            if let (Variety::Guard(squad) | Variety::Camera(squad), Ok(guard)) =
                (&mut member.variety, world.guard(member.id.into()))
            {
                *squad = guard.squad;
            }
            // Forget what was sent, apart from the routine, so that the next sync replaces the
            // save's values with the engine's.
            let Sent {
                guard,
                target,
                fixture,
                lamp,
                marker,
                ..
            } = &mut member.sent;
            (guard.def, guard.bounds, *target, *fixture, *lamp, *marker) = Default::default();
        }
        for id in named_members(world) {
            if self.key_of(id) == 0 {
                // What the scene no longer has was not stolen or killed, so guards must not miss it.
                if world.guard(id.into()).is_ok() {
                    world.take_over(id.into(), true)?;
                } else if !world.has_target(id.into()) {
                    world.set_fixture_watched(id.into(), false)?;
                }
                remove_from(world, id);
            }
        }
        Ok(())
    }
}
