//! What the senses, or the game, tell a squad.

use glam::Vec3;

use super::{Listener, Percept, Sound};
use crate::agents::{Awareness, ClueKind, ItemId};
use crate::base::ids::{FixtureId, GuardId, SquadId, TargetId};

/// How far an intruder may be from the place of an alarm, in metres.
const ALARM_UNCERTAINTY: f32 = 4.0;

/// A sign of an intruder. `hunts::react` turns each into awareness, belief and events.
#[derive(Clone, Copy)]
pub(crate) struct Stimulus<'a> {
    pub kind: StimulusKind<'a>,
    pub squad: SquadId,
    /// The guard who perceived it, or `GuardId::NONE` if the game tells the whole squad.
    pub observer: GuardId,
    /// Where the intruder seems to be.
    pub place: Vec3,
    /// How far from `place` the intruder may be, in metres along the floor.
    pub uncertainty: f32,
    /// The chance that an intruder caused it, from 0 to 1.
    pub trust: f32,
    /// Whether the hunt that it feeds should rule out what guards see by itself. If not, the game
    /// has its own perception, and reports the empty places.
    pub uses_senses: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum StimulusKind<'a> {
    /// The observer sees or touches a target.
    Sight { target: TargetId, percept: Percept },
    /// Some guards hear a sound. The observer is the one who hears it best.
    Sound {
        sound: Sound,
        listeners: &'a [Listener],
    },
    /// The observer has noticed a piece of evidence.
    Evidence { fixture: FixtureId, tag: u32 },
    /// The observer has noticed that an item is amiss. It was last in order at the time `earliest`.
    Clue {
        item: ItemId,
        kind: ClueKind,
        earliest: f64,
    },
    /// A civilian tells the observer, or sounds an alarm if there is none.
    Testimony { target: TargetId, times: [f64; 2] },
    /// The game's own perception sees a target.
    ReportedSighting { target: TargetId, velocity: Vec3 },
    /// The game's own perception hears something.
    ReportedNoise,
    /// The game raises the alarm.
    Alarm,
    /// The game sets the observer's awareness of a target.
    Awareness { target: TargetId, level: Awareness },
    /// The observer comes round from a stun.
    Recovery,
}

impl<'a> Stimulus<'a> {
    /// A certain and exact stimulus for a whole squad. Callers replace the fields that differ.
    pub fn new(kind: StimulusKind<'a>, squad: SquadId, place: Vec3) -> Self {
        Self {
            kind,
            squad,
            observer: GuardId::NONE,
            place,
            uncertainty: 0.0,
            trust: 1.0,
            uses_senses: true,
        }
    }

    pub fn alarm(squad: SquadId, place: Vec3) -> Self {
        Self {
            uncertainty: ALARM_UNCERTAINTY,
            trust: 0.9,
            ..Self::new(StimulusKind::Alarm, squad, place)
        }
    }

    /// Whoever stunned a guard has probably left by the time that it comes round at `place`.
    pub fn recovery(squad: SquadId, observer: GuardId, place: Vec3) -> Self {
        Self {
            observer,
            uncertainty: ALARM_UNCERTAINTY,
            trust: 0.3,
            ..Self::new(StimulusKind::Recovery, squad, place)
        }
    }

    pub fn awareness(
        squad: SquadId,
        observer: GuardId,
        target: TargetId,
        level: Awareness,
        place: Vec3,
    ) -> Self {
        let kind = StimulusKind::Awareness { target, level };
        Self {
            observer,
            uncertainty: ALARM_UNCERTAINTY,
            ..Self::new(kind, squad, place)
        }
    }
}
