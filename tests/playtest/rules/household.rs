//! Rules about clues, keys, disguises and civilians. Distances are in metres, and times in seconds.

use hunch::{Cause, Chore, ClueKind, DoorState, EventKind};

use super::{Rule, Spell};
use crate::game::Game;
use crate::guards::Guard;
use crate::site::{Door, Material};

/// A guard finds a stunned mate within this distance of where it lies.
const AT_BODY: f32 = 2.0;

#[derive(Default)]
pub struct FalseClue;

impl Rule for FalseClue {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        game.events_of(guard).find_map(|event| {
            let kind = event.clue()?;
            let is_true = match kind {
                ClueKind::Door => {
                    (game.site.doors.iter()).any(|it| it.id == event.fixture && it.is_disturbed)
                }
                ClueKind::Lamp | ClueKind::Prize => {
                    (game.household.props.iter()).any(|it| it.id == event.fixture && it.is_off)
                }
                ClueKind::StunnedMate => (game.guards.iter())
                    .any(|it| it.was_stunned && it.position.distance(event.place) < AT_BODY),
                // Nobody drags a body from its post.
                _ => false,
            };
            let place = event.place;
            (!is_true).then(|| format!("finds a clue of the kind {kind:?} at {place:.1}"))
        })
    }
}

#[derive(Default)]
pub struct PicksLock;

impl Rule for PicksLock {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        let order = &guard.order;
        let misdeed = |(index, door): (usize, &Door)| {
            let is_locked = door.state == DoorState::Locked;
            let has_chore = |chore| order.chore == chore && order.chore_fixture == door.id;
            match () {
                _ if door.keys & guard.def.keys != 0 => None,
                _ if is_locked && (order.door == door.id || has_chore(Chore::OpenDoor)) => {
                    Some("asks for a locked door")
                }
                _ if is_locked && guard.crossed == Some(Material::Door(index)) => {
                    Some("passes a locked door")
                }
                _ => (door.keys != 0 && has_chore(Chore::LockDoor)).then_some("locks a door"),
            }
        };
        let what = game.site.doors.iter().enumerate().find_map(misdeed)?;
        Some(format!("{what} with no key"))
    }
}

#[derive(Default)]
pub struct CivilianHunts;

impl Rule for CivilianHunts {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        use EventKind::{Caught, Cue, CuttingOff, Holding, Shouted};
        if !guard.is_civilian() {
            return None;
        }
        let mut kinds = game.events_of(guard).map(|event| event.kind);
        match kinds.find(|kind| matches!(kind, Caught | Cue | CuttingOff | Holding | Shouted)) {
            Some(kind) => Some(format!("is a civilian, and gives the event {kind:?}")),
            None => (guard.is_hunting() || guard.order.has_clear_shot == 1)
                .then(|| format!("is a civilian, and is given {:?}", guard.order)),
        }
    }
}

/// A disguise has taken effect after this long.
const CHANGING_TIME: f32 = 1.0;

#[derive(Default)]
pub struct Unmasks(Spell);

impl Rule for Unmasks {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        let is_roused = game.events_of(guard).any(|event| {
            matches!(event.kind, EventKind::Glimpsed | EventKind::Spotted)
                && event.cause == Cause::Sight
        });
        // A mate who sees the player points it out.
        let is_pointed_out =
            (game.guards.iter()).any(|it| it.id != guard.id && it.order.sees_target == 1);
        let was_fooled =
            !is_pointed_out && self.0.0 > CHANGING_TIME && game.suspicion_for(guard) == 0.0;
        (self.0).lasts(guard.is_calm() && game.suspicion_for(guard) == 0.0, game);
        (is_roused && was_fooled).then(|| "sees through a disguise that should fool it".into())
    }
}
