//! The things that guards keep an eye on, and when each squad last saw them in order.
//!
//! An *item* is a fixture that the game has asked guards to watch, a stunned guard, or the post of a
//! sentry who has been stunned or removed.
//! One that is not as it should be is *amiss*, and is a clue unless guards left it so.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Chore, Duty, Guard, Routine};
use crate::base::ids::{FixtureId, GuardId, SquadId};
use crate::environment::{DoorState, Environment, Fixture, Kind, MarkerKind};

/// An item remembers the looks of this many squads, those that have seen it most lately.
const MAX_SQUADS: usize = 4;
/// It remembers this many civilians whom it has frightened.
const MAX_WITNESSES: usize = 8;
/// A light is out when it has less than this share of the most brightness that it has had.
const OUT_BELOW: f32 = 0.25;
/// A post is empty once its guard has been moved this many metres from it.
const FROM_POST: f32 = 2.0;
/// A new prize within this many metres of one that was removed replaces it, as when a scene is reloaded.
const SAME_PRIZE: f32 = 0.5;
/// At most this many removed prizes and sentries are missed. The longest unseen are forgotten first.
const MAX_REMOVED: usize = 256;
/// Guards leave an item alone once this many have failed to get to it.
const MAX_FAILURES: u8 = 3;
/// A shorter stun than this many seconds is a stagger, and nobody lies down.
const LEAST_STUN: f32 = 2.0;

/// What a guard has found to be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum ClueKind {
    /// A watched door is open when it should be shut, or shut when it should be open.
    Door = 0,
    /// A watched lamp or light box is out.
    Lamp = 1,
    /// A watched prize is gone.
    Prize = 2,
    /// A squad mate is not at its post, because it was removed, or stunned and moved.
    EmptyPost = 3,
    /// A guard or a civilian lies stunned.
    StunnedMate = 4,
}

/// Names an item by its fixture's id or its guard's. A guard has a second item for its post.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct ItemId {
    pub id: u64,
    is_post: bool,
}

impl<I: Into<u64>> From<I> for ItemId {
    fn from(id: I) -> Self {
        let (id, is_post) = (id.into(), false);
        Self { id, is_post }
    }
}

impl ItemId {
    pub fn post_of(guard: GuardId) -> Self {
        let (id, is_post) = (guard.into(), true);
        Self { id, is_post }
    }
}

/// What one squad knows of an item.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Inspection {
    squad: SquadId,
    pub in_order_at: f64,
    /// Progress towards noticing that the item is amiss. At 1 the squad has noticed.
    pub noticing: f32,
}

/// The names of these fields, and of those of the types in them, are part of the format of saves.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Item {
    pub id: ItemId,
    pub kind: ClueKind,
    /// The floor at the item.
    pub place: Vec3,
    /// How a door should be, and how bright a light should be.
    pub usual_state: DoorState,
    usual_brightness: f32,
    pub is_amiss: bool,
    pub is_guards_doing: bool,
    /// Whether the game has removed the prize or the sentry.
    is_removed: bool,
    /// The only squad that knows of a post. It is `SquadId::NONE` for anything else.
    pub squad: SquadId,
    /// How many guards have failed to put it right.
    failures: u8,
    /// The guard who last took on putting it right.
    pub tender: GuardId,
    /// The civilians whom it has most lately frightened, and does not frighten again.
    #[serde(default)]
    pub witnesses: [GuardId; MAX_WITNESSES],
    /// When a guard last asked for it to be opened, if it is a door that has not moved since.
    #[serde(default)]
    pub asked_for_at: Option<f64>,
    /// When it was last in order, for a squad that has never looked at it.
    since: f64,
    inspections: [Option<Inspection>; MAX_SQUADS],
}

impl Item {
    fn new(id: ItemId, kind: ClueKind, place: Vec3, since: f64) -> Self {
        Self {
            id,
            kind,
            place,
            usual_state: DoorState::Open,
            usual_brightness: 0.0,
            is_amiss: false,
            is_guards_doing: false,
            is_removed: false,
            squad: SquadId::NONE,
            failures: 0,
            tender: GuardId::NONE,
            witnesses: [GuardId::NONE; MAX_WITNESSES],
            asked_for_at: None,
            since,
            inspections: [None; MAX_SQUADS],
        }
    }

    /// An item for a fixture that exists, if it is of a kind that can be watched.
    pub fn for_fixture(environment: &Environment, id: FixtureId, now: f64) -> Option<Self> {
        let fixture = &environment.fixtures()[id];
        let kind = match fixture.kind {
            Kind::Door(_) => ClueKind::Door,
            Kind::Lamp(_) | Kind::Light { .. } => ClueKind::Lamp,
            Kind::Marker(MarkerKind::Prize) => ClueKind::Prize,
            _ => return None,
        };
        let mut item = Self::new(id.into(), kind, place_of(environment, fixture), now);
        item.usual_state = fixture.door_state();
        item.compare_with(fixture, false);
        Some(item)
    }

    fn compare_with(&mut self, fixture: &Fixture, is_guards_doing: bool) {
        let (state, usual) = (fixture.door_state(), self.usual_state);
        let brightness = fixture.brightness();
        self.usual_brightness = self.usual_brightness.max(brightness);
        let is_amiss = match self.kind {
            // Nobody can see that a shut door is unlocked, but guards know if they left it so.
            ClueKind::Door => {
                fixture.is_shut() == (usual == DoorState::Open)
                    || is_guards_doing && usual == DoorState::Locked && state != usual
            }
            ClueKind::Lamp => !fixture.enabled || brightness < OUT_BELOW * self.usual_brightness,
            _ => !fixture.enabled,
        };
        if is_amiss != self.is_amiss || self.kind == ClueKind::Door {
            (self.is_amiss, self.is_guards_doing) = (is_amiss, is_guards_doing);
            (self.failures, self.witnesses) = (0, [GuardId::NONE; MAX_WITNESSES]);
            let inspections = self.inspections.iter_mut().flatten();
            inspections.for_each(|it| it.noticing = 0.0);
        }
    }

    /// What a guard could do to put it right.
    pub fn chore(&self) -> Chore {
        match (self.kind, self.usual_state) {
            _ if !self.is_amiss || self.failures >= MAX_FAILURES => Chore::None,
            (ClueKind::Door, DoorState::Open) => Chore::OpenDoor,
            (ClueKind::Door, DoorState::Closed) => Chore::ShutDoor,
            (ClueKind::Door, DoorState::Locked) => Chore::LockDoor,
            (ClueKind::Lamp, _) => Chore::LightLamp,
            (ClueKind::StunnedMate, _) => Chore::WakeMate,
            (ClueKind::Prize | ClueKind::EmptyPost, _) => Chore::None,
        }
    }

    /// Records that its tender has failed. If that was because the game `has_refused`, nobody tries again.
    pub fn fail(&mut self, has_refused: bool) {
        self.failures = (self.failures.saturating_add(1)).max(MAX_FAILURES * u8::from(has_refused));
    }

    pub fn has_defeated(&self, guard: GuardId) -> bool {
        self.failures > 0 && self.tender == guard
    }

    pub fn inspection(&mut self, squad: SquadId) -> &mut Inspection {
        let is_own = |it: &Inspection| it.squad == squad;
        let rank = |slot: &&mut Option<Inspection>| {
            let age = slot.map(|it| (it.noticing >= 1.0, it.in_order_at.to_bits()));
            (!slot.as_ref().is_some_and(is_own), age)
        };
        let slot = (self.inspections.iter_mut().min_by_key(rank)).expect("there are slots");
        slot.insert(slot.filter(is_own).unwrap_or(Inspection {
            squad,
            in_order_at: self.since,
            noticing: 0.0,
        }))
    }
}

/// The floor under a fixture, or the node beside it if that is inside something such as a pedestal.
fn place_of(environment: &Environment, fixture: &Fixture) -> Vec3 {
    let floor = environment.level.floor_under(fixture.shape.centre);
    let node = environment.level.position(floor.node);
    let is_enclosed = (environment.level).is_occluded(node + Vec3::Y, floor.foot + Vec3::Y);
    match fixture.kind {
        Kind::Door(_) => fixture.shape.centre.with_y(floor.foot.y),
        _ if is_enclosed => node,
        _ => floor.foot,
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Watchlist {
    /// In order of id.
    pub items: Vec<Item>,
}

impl Watchlist {
    fn index_of(&self, id: ItemId) -> Result<usize, usize> {
        self.items.binary_search_by_key(&id, |item| item.id)
    }

    pub fn get(&self, id: ItemId) -> Option<&Item> {
        Some(&self.items[self.index_of(id).ok()?])
    }

    pub fn get_mut(&mut self, id: ItemId) -> Option<&mut Item> {
        self.index_of(id).ok().map(|index| &mut self.items[index])
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Whether a saved list is one that play could have made.
    pub fn is_valid(&self) -> bool {
        self.items.is_sorted_by(|a, b| a.id < b.id)
    }

    /// Adds an item, unless there is one with its id.
    pub fn add(&mut self, item: Item) {
        if item.kind == ClueKind::Prize && !item.is_amiss {
            self.replace_removed(item.kind, item.place, SAME_PRIZE);
        }
        if let Err(index) = self.index_of(item.id) {
            self.items.insert(index, item);
        }
    }

    fn replace_removed(&mut self, kind: ClueKind, place: Vec3, metres: f32) {
        (self.items)
            .retain(|it| !it.is_removed || it.kind != kind || it.place.distance(place) >= metres);
    }

    fn mark_removed(&mut self, id: ItemId) {
        if let Some(item) = self.get_mut(id) {
            (item.is_removed, item.is_amiss) = (true, true);
        }
        let removed = self.items.iter().filter(|item| item.is_removed);
        if removed.clone().count() > MAX_REMOVED
            && let Some(oldest) = removed.min_by(|a, b| a.since.total_cmp(&b.since))
        {
            self.remove(oldest.id);
        }
    }

    /// Finds the floor at each fixture again, on a new level.
    pub fn relocate(&mut self, environment: &Environment) {
        for item in &mut self.items {
            if let Ok(fixture) = environment.fixtures().get(item.id.id.into()) {
                item.place = place_of(environment, fixture);
            }
        }
    }

    pub fn remove(&mut self, id: ItemId) {
        if let Ok(index) = self.index_of(id) {
            self.items.remove(index);
        }
    }

    /// Call once a fixture that was `old` has been replaced.
    pub fn fixture_changed(
        &mut self,
        environment: &Environment,
        (id, old): (FixtureId, &Fixture),
        is_guards_doing: bool,
    ) {
        let (Some(item), new) = (self.get_mut(id.into()), &environment.fixtures()[id]) else {
            return;
        };
        if new.shape != old.shape {
            item.place = place_of(environment, new);
        }
        if item.kind != ClueKind::Door || new.door_state() != old.door_state() {
            item.compare_with(new, is_guards_doing);
        }
    }

    /// A prize that the game removes has been stolen, so its item stays.
    pub fn fixture_removed(&mut self, id: FixtureId) {
        match self.get(id.into()) {
            Some(item) if item.kind == ClueKind::Prize => self.mark_removed(id.into()),
            _ => self.remove(id.into()),
        }
    }

    pub fn guard_stunned(&mut self, id: GuardId, guard: &Guard, seconds: f32) {
        if seconds >= LEAST_STUN && guard.body.can_walk() {
            let (kind, is_amiss) = (ClueKind::StunnedMate, true);
            let body = Item::new(id.into(), kind, guard.body.position, guard.seen_well_at);
            self.add(Item { is_amiss, ..body });
            self.add_post(id, guard);
        }
    }

    /// Adds an item for the post of a sentry who is on it, and whom the game is not moving.
    fn add_post(&mut self, id: GuardId, guard: &Guard) {
        if let (Routine::Post(post), Duty::Routine) = (&guard.routine, guard.duty)
            && post.position.distance(guard.body.position) < FROM_POST
            && guard.body.can_walk()
            && !guard.is_civilian()
            && !guard.taken_over
        {
            let (id, squad) = (ItemId::post_of(id), guard.squad);
            let post = Item::new(id, ClueKind::EmptyPost, post.position, guard.seen_well_at);
            self.add(Item { squad, ..post });
        }
    }

    /// A guard who is added at an empty post takes it over.
    pub fn guard_added(&mut self, position: Vec3) {
        self.replace_removed(ClueKind::EmptyPost, position, FROM_POST);
    }

    /// A sentry whom the game removes has been killed or carried off, so its post is empty.
    pub fn guard_removed(&mut self, id: GuardId, guard: &Guard) {
        self.remove(id.into());
        self.add_post(id, guard);
        if self.get(ItemId::post_of(id)).is_some() {
            self.mark_removed(ItemId::post_of(id));
        }
    }

    pub fn squad_removed(&mut self, squad: SquadId) {
        self.items.retain(|item| item.squad != squad);
    }

    pub fn stunned_guard_moved(&mut self, id: GuardId, position: Vec3) {
        if let Some(body) = self.get_mut(id.into()) {
            body.place = position;
        }
        if let Some(post) = self.get_mut(ItemId::post_of(id)) {
            post.is_amiss = post.place.distance(position) >= FROM_POST;
        }
    }

    pub fn guard_came_round(&mut self, id: GuardId) {
        self.remove(id.into());
        self.remove(ItemId::post_of(id));
    }

    /// Records that a squad knows that an item is amiss. A guard who has been found is no longer missed.
    pub fn mark_noticed(&mut self, id: ItemId, squad: SquadId) {
        for id in [id, ItemId::post_of(id.id.into())] {
            if let Some(item) = self.get_mut(id) {
                item.inspection(squad).noticing = 1.0;
            }
        }
    }
}
