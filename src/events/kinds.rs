//! What has just happened, and why: the game's cues for barks, music and its interface.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::agents::{Awareness, ClueKind, Phase};
use crate::base::ids::{FixtureId, GuardId, TargetId};
use crate::senses::NoiseKind;

/// What happened. Each kind gives its own meaning to the event's `place`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum EventKind {
    /// The guard's awareness of the target has changed. The place is that of the cause, or the
    /// guard's own.
    #[default]
    AwarenessChanged = 0,
    /// The guard has glimpsed the target at the event's place, but is not yet alert.
    Glimpsed = 1,
    /// The guard is alert, and sees the target at the event's place.
    Spotted = 2,
    /// An alert guard has lost sight of the target. The place is where it last saw it.
    Lost = 3,
    /// The guard has heard a noise. The place is where the noise seemed to come from.
    Heard = 4,
    /// The guard has shouted for help. The place is the guard's own.
    Shouted = 5,
    /// The guard has found evidence. The event's fixture and place are the evidence's.
    FoundEvidence = 6,
    /// The guard has checked a hiding spot and found nobody. The event's fixture and place are the
    /// spot's.
    ClearedSpot = 7,
    /// The squad has ruled out every likely place, which it says once for each sighting or noise. The
    /// place is where the target was last seen or heard, and the guard is the aware one nearest to that.
    Baffled = 8,
    /// The guard has stopped looking. The place is the guard's own.
    GaveUp = 9,
    /// The guard is alert, and has reached the target at the event's place.
    Caught = 10,
    /// No way leads a calm guard to its post or to a stop, which is the event's place. Or the guard
    /// has no bounds and its whole routine is on a small island of the level, and the place is its own.
    /// It says so once, until it has got there or is given another routine.
    Stranded = 11,
    /// The guard leaves it to a mate to follow the target, and takes another way to head it off at the
    /// event's place. It says so again only after 5 s without a cut-off.
    CuttingOff = 12,
    /// The guard is going to look where its squad has found the target before, which is the event's
    /// place. If that was in a hiding spot, the event's fixture is the spot.
    Remembered = 13,
    /// The guard sets out to hold a way out while its mates search. The place is where it will stand, at
    /// an opening or an exit, and the event's fixture is the marker of the exit that the way leads to.
    Holding = 14,
    /// The guard has got to the place that the game sent it to, or as near as it can. The place is its own.
    Arrived = 15,
    /// The guard has something to say about the room that holds the event's place. The event's tag is the
    /// kind of cue.
    Cue = 16,
    /// The guard's squad is in a new phase, which is the event's tag. The guard is the squad's most aware
    /// one, and the place is its own.
    PhaseChanged = 17,
    /// The guard has heard one distraction too many, at the event's place, and looks for whoever is making
    /// them.
    SuspectsThrower = 18,
    /// The guard's squad takes no more notice of a distraction that keeps coming from the event's place.
    DismissedNoise = 19,
    /// The guard has noticed that something at the event's place is not as it should be. The event's tag is
    /// the kind of clue, and its fixture is the door, the light or the prize's marker.
    FoundClue = 20,
    /// A civilian, who is the event's guard, has told a guard or sounded an alarm. The place is the one that
    /// it tells of, and the event's fixture is the alarm's marker, if it used one.
    Reported = 21,
}

/// What a guard has to say about a room. The game supplies the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum CueKind {
    /// "The hall is clear." The room was suspect, and now holds under 2% of the belief.
    Clear = 0,
    /// "I'll check the hall." The guard is on its way to search a room that holds 10% of the belief or more.
    Checking = 1,
    /// "He must be in the cellar." The room holds half the belief or more.
    Suspects = 2,
    /// "I'll go round by the hall." The guard is on its way there, to head the target off.
    GoingRound = 3,
    /// "I'll hold the stairs." The guard is on its way there, to keep a way out closed.
    Holding = 4,
    /// "The locker again?" The guard is going to look where its squad has found the target before. If that
    /// is a hiding spot, the event's fixture is the spot.
    Remembers = 5,
}

/// Why an event happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum Cause {
    /// A command or a report from the game.
    #[default]
    Game = 0,
    /// What the guard saw, or no longer sees.
    Sight = 1,
    /// A noise.
    Sound = 2,
    /// A bump.
    Touch = 3,
    /// A squad mate, whom the guard followed or who alerted it by radio.
    Ally = 4,
    /// Another guard's shout.
    Shout = 5,
    /// An alarm.
    Alarm = 6,
    /// Evidence.
    Evidence = 7,
    /// Time passed with nothing new seen or heard.
    Time = 8,
    /// The guard has come round from a stun.
    Stun = 9,
    /// What the squad remembers of earlier hunts.
    Memory = 10,
    /// A clue.
    Clue = 11,
    /// What a civilian told the guard.
    Witness = 12,
}

/// Something that has just happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Event {
    /// The guard that it happened to, or 0 if it concerns no single guard.
    pub guard: GuardId,
    /// Who it is about, or 0 if the guards do not know.
    pub target: TargetId,
    /// The evidence, hiding spot, marker, door or light, or 0.
    pub fixture: FixtureId,
    /// What happened.
    pub kind: EventKind,
    /// Why.
    pub cause: Cause,
    /// The guard's awareness of the target afterwards.
    pub awareness: Awareness,
    /// Where.
    pub place: Vec3,
    /// For a noise that was heard, its kind.
    pub noise: NoiseKind,
    /// The game's tag for the noise or the evidence, the kind of a cue or a clue, a new phase, or 0.
    pub tag: u32,
}

impl Event {
    /// The squad's new phase, if the event tells of one.
    pub fn phase(&self) -> Option<Phase> {
        let phases = [Phase::Calm, Phase::Caution, Phase::Search, Phase::Combat];
        let phase = phases.into_iter().find(|&phase| phase as u32 == self.tag);
        phase.filter(|_| self.kind == EventKind::PhaseChanged)
    }

    /// The kind of clue, if the event tells of one.
    pub fn clue(&self) -> Option<ClueKind> {
        use ClueKind::*;
        let kinds = [Door, Lamp, Prize, EmptyPost, StunnedMate];
        let kind = kinds.into_iter().find(|&kind| kind as u32 == self.tag);
        kind.filter(|_| self.kind == EventKind::FoundClue)
    }

    /// The kind of cue, if the event is one.
    pub fn cue(&self) -> Option<CueKind> {
        use CueKind::*;
        let kinds = [Clear, Checking, Suspects, GoingRound, Holding, Remembers];
        let kind = kinds.into_iter().find(|&kind| kind as u32 == self.tag);
        kind.filter(|_| self.kind == EventKind::Cue)
    }
}
