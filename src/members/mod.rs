//! Keeps a world in step with the objects of an engine's scene. Godot, Unity and Unreal share this,
//! so that their wrappers only convert and forward.
//!
//! A *member* is a guard, camera, target or fixture that stands for one of the engine's objects.
//! The engine knows it by a *key* of its own choosing, such as the object's instance id, and
//! describes it whenever it likes, usually in every frame. The first description adds it to the
//! world. Later ones send only what differs from the last, so that what a script does by id is not
//! undone.
//!
//! Everything here goes through the world's ordinary calls, so recordings need nothing more.

mod cameras;
mod fixtures;
mod guards;
mod lamps;
mod markers;
mod problems;
mod saving;
mod targets;

pub use cameras::CameraSetup;
pub use fixtures::{FixtureKind, FixtureSetup};
pub use guards::{GuardSetup, RoutineKind};
pub use lamps::LampSetup;
pub use markers::MarkerSetup;
pub use targets::TargetSetup;

use std::collections::BTreeMap;

use glam::Vec3;

use crate::base::error::{Error, Result, check_count, check_range, invalid};
use crate::base::ids::SquadId;
use crate::base::names::MAX_NAME;
use crate::environment::MarkerKind;
use crate::save::UNNAMED_SQUAD;
use crate::settings::{FOREVER, SquadDef, TargetDef, WorldDef};
use crate::world::World;
use problems::{LastProblem, Problems};

/// What a member is. One whose variety changes is removed from the world and added afresh.
#[derive(Clone, Copy, PartialEq)]
enum Variety {
    Guard(SquadId),
    Camera(SquadId),
    Target,
    Fixture(fixtures::Variety),
    Lamp,
    Marker(MarkerKind),
}

/// The parts of a member's description that the world last accepted.
#[derive(Default)]
struct Sent {
    guard: guards::Sent,
    sweep: Option<cameras::Sweep>,
    target: Option<TargetDef>,
    fixture: fixtures::Sent,
    lamp: lamps::Sent,
    marker: markers::Sent,
}

struct Member {
    /// 0 until the world has accepted it.
    id: u64,
    variety: Variety,
    sent: Sent,
    /// The way that a camera first faced, which is the middle of its sweep.
    heading: Option<Vec3>,
    /// What a save knows it by.
    name: String,
    last_problem: LastProblem,
}

/// The members of one world. Pass that same world to every method.
///
/// A wrong property is not an error of the call that describes it, because it should not keep the
/// rest from taking effect. [`take_problem`](Self::take_problem) reports it, once.
#[derive(Default)]
pub struct Members {
    by_key: BTreeMap<u64, Member>,
    key_of_id: BTreeMap<u64, u64>,
    squads: BTreeMap<u64, (Option<SquadDef>, LastProblem)>,
    /// The squads that `sync_squad` has added, by name. A plain [`World::restore`] of a save that
    /// has no names leaves them in the world unnamed. This map finds them again, so that their
    /// guards are not moved to new squads.
    added_squads: BTreeMap<String, SquadId>,
    sent_def: Option<WorldDef>,
    sent_record_seconds: f32,
    last_problem: LastProblem,
    problems: Problems,
}

/// Calls `send` unless the world has already accepted `value`.
fn send_if_changed<T: PartialEq>(
    sent: &mut Option<T>,
    value: T,
    send: impl FnOnce(&T) -> Result<()>,
) -> Result<()> {
    if sent.as_ref() != Some(&value) {
        send(&value)?;
        *sent = Some(value);
    }
    Ok(())
}

/// The widest radius that a guard's or a target's def may have, in metres. A wider collider counts
/// as this wide, so that it does not get the whole def refused.
const MAX_BODY_RADIUS: f32 = 5.0;

/// A def's radius, or the body's if that is wider. A def's negative radius is kept, so that the
/// world refuses it.
fn widened(radius: f32, body_radius: f32) -> f32 {
    if radius >= 0.0 {
        radius.max(body_radius.clamp(0.0, MAX_BODY_RADIUS))
    } else {
        radius
    }
}

/// Removes a guard, a target or a fixture, unless a script has done so already.
fn remove_from(world: &mut World, id: u64) {
    if world.guard(id.into()).is_ok() {
        _ = world.remove_guard(id.into());
    } else if world.has_target(id.into()) {
        _ = world.remove_target(id.into());
    } else if world.contains(id) {
        _ = world.remove_fixture(id.into());
    }
}

impl Members {
    /// Describes the world itself: its def, and the seconds of play to [record](World::record).
    pub fn sync_world(&mut self, world: &mut World, def: &WorldDef, record_seconds: f32) {
        let mut outcome = send_if_changed(&mut self.sent_def, *def, |def| world.set_def(def));
        if record_seconds != self.sent_record_seconds {
            let recording = check_range("record_seconds", record_seconds, 0.0..=FOREVER)
                .and_then(|()| world.record(record_seconds));
            // NaN equals nothing, so whatever follows a refused value is sent, even a 0.
            self.sent_record_seconds = recording.as_ref().map_or(f32::NAN, |()| record_seconds);
            outcome = outcome.and(recording);
        }
        self.problems.note(0, &mut self.last_problem, outcome);
    }

    /// Describes the squad that has `name`, which is added if there is none, and gives its id.
    pub fn sync_squad(&mut self, world: &mut World, name: &str, def: &SquadDef) -> Result<SquadId> {
        let name = if name.is_empty() { UNNAMED_SQUAD } else { name };
        let squad = match world.find(name) {
            Some(id) if world.has_squad(id.into()) => id.into(),
            Some(_) => return Err(invalid("name", "belongs to something that is not a squad")),
            None => {
                check_count("name", name.len(), MAX_NAME)?;
                let squad = match self.added_squads.get(name) {
                    Some(&squad) if world.name(squad) == Ok("") => squad,
                    _ => world.add_squad(&SquadDef::default())?,
                };
                world.set_name(squad, name)?;
                self.added_squads.insert(name.into(), squad);
                squad
            }
        };
        let (sent, last_problem) = self.squads.entry(squad.into()).or_default();
        let outcome = send_if_changed(sent, *def, |def| world.set_squad_def(squad, def));
        self.problems.note(0, last_problem, outcome);
        Ok(squad)
    }

    /// Takes a member out of the world, and forgets it. An unknown key is ignored.
    pub fn remove(&mut self, world: &mut World, key: u64) {
        if let Some(member) = self.by_key.remove(&key) {
            self.key_of_id.remove(&member.id);
            remove_from(world, member.id);
        }
    }

    /// The key of the member that has an id, or 0 if the id is not a member's.
    pub fn key_of(&self, id: impl Into<u64>) -> u64 {
        self.key_of_id.get(&id.into()).copied().unwrap_or(0)
    }

    /// The id of the member that has a key, or 0 if it is not in the world.
    pub fn id_of(&self, key: u64) -> u64 {
        self.by_key.get(&key).map_or(0, |member| member.id)
    }

    /// The oldest problem that has not been taken, with the key of the member at fault, or 0 for
    /// the world or a squad. A property that stays wrong is reported only once.
    pub fn take_problem(&mut self) -> Option<(u64, Error)> {
        self.problems.take()
    }

    /// Finds or makes the member for `key`, has `add` put it in the world if it is not there, and
    /// has `update` send the rest of its description. Returns its id, or 0 if the world refused to
    /// add it.
    fn sync<I: From<u64> + Into<u64>>(
        &mut self,
        world: &mut World,
        (key, variety): (u64, Variety),
        add: impl FnOnce(&mut World) -> Result<I>,
        update: impl FnOnce(&mut World, &mut Member) -> Result<()>,
    ) -> Result<I> {
        if key == 0 {
            return Err(invalid("key", "must not be 0"));
        }
        let member = self.by_key.entry(key).or_insert_with(|| Member {
            id: 0,
            variety,
            sent: Sent::default(),
            heading: None,
            name: String::new(),
            last_problem: LastProblem::default(),
        });
        let mut outcome = Ok(());
        let is_new = member.variety != variety || !world.contains(member.id);
        if is_new {
            self.key_of_id.remove(&member.id);
            remove_from(world, std::mem::take(&mut member.id));
            (member.variety, member.sent) = (variety, Sent::default());
            outcome = add(world).map(|id| {
                member.id = id.into();
                self.key_of_id.insert(member.id, key);
            });
        }
        let outcome = outcome.and_then(|()| update(world, member));
        self.problems.note(key, &mut member.last_problem, outcome);
        let id = member.id;
        if is_new && id != 0 && matches!(variety, Variety::Guard(_) | Variety::Camera(_)) {
            self.hand_lamps_to(world, key);
        }
        Ok(id.into())
    }
}
