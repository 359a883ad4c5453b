//! What has just happened, and why: the game's cues for barks, music and its interface.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::agents::Awareness;
use crate::base::ids::{FixtureId, GuardId, TargetId};
use crate::senses::NoiseKind;

/// What happened. Each says what the event's `place` is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum EventKind {
    /// The guard's awareness of the target has changed. The place is that of the cause, or the
    /// guard's own.
    #[default]
    AwarenessChanged = 0,
    /// It has made something out there, but is not yet sure.
    Glimpsed = 1,
    /// It is alert, and sees the target there.
    Spotted = 2,
    /// It has lost sight of the target, which it last saw there.
    Lost = 3,
    /// It has heard a noise, which seemed to come from there.
    Heard = 4,
    /// It has shouted for help, from there.
    Shouted = 5,
    /// It has found the evidence there, which is the event's fixture.
    FoundEvidence = 6,
    /// It has checked the hiding spot there, which is the event's fixture, and found nobody.
    ClearedSpot = 7,
    /// Its squad has ruled out everywhere that it thought of. The guard is the one nearest to the
    /// lead there.
    Baffled = 8,
    /// It has stopped looking, there.
    GaveUp = 9,
    /// It is alert, and has reached the target there.
    Caught = 10,
}

/// Why it happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum Cause {
    /// The game said so, or reported it.
    #[default]
    Game = 0,
    /// What the guard saw, or no longer sees.
    Sight = 1,
    /// A noise.
    Sound = 2,
    /// A bump.
    Touch = 3,
    /// A squad mate, whom it followed or who told it by radio.
    Ally = 4,
    /// Another guard's shout.
    Shout = 5,
    /// An alarm.
    Alarm = 6,
    /// Evidence.
    Evidence = 7,
    /// Time passed with no news.
    Time = 8,
}

/// Something that has just happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Event {
    /// The guard that it happened to, or 0 if it concerns no one guard.
    pub guard: GuardId,
    /// Who it is about, or 0 if the guards do not know.
    pub target: TargetId,
    /// The evidence or hiding spot, or 0.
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
    /// The game's tag for the noise or the evidence, or 0.
    pub tag: u32,
}
