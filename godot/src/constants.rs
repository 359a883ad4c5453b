//! The library's enums, as constants that scripts can name.

use godot::prelude::*;
use hunch::{Access, AreaKind, Awareness, DoorState, Motion, NoiseKind, Preset, Stance};

use crate::failure::{Failure, Outcome};

/// The constants that Hunch's classes share, such as `Hunch.AWARENESS_ALERT`.
///
/// To begin, see [HunchWorld3D] or [HunchWorld2D].
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct Hunch;

// F1 help shows these values as they are written, so they are plain numbers.
#[godot_api]
impl Hunch {
    /// A player who runs and hides gets away about 70% of the time.
    #[constant]
    const DIFFICULTY_EASY: i32 = 0;
    /// About 40% of the time.
    #[constant]
    const DIFFICULTY_NORMAL: i32 = 1;
    /// About 15% of the time.
    #[constant]
    const DIFFICULTY_HARD: i32 = 2;

    /// An unseen target is supposed to run for cover, then hide or roam.
    #[constant]
    const MOTION_FLIGHT: i32 = 0;
    /// Belief is shared equally among neighbours. It lags far behind anyone who runs.
    #[constant]
    const MOTION_EQUAL_SPLIT: i32 = 1;

    /// It has noticed nothing.
    #[constant]
    const AWARENESS_UNAWARE: i32 = 0;
    /// It has noticed something, and wants a closer look.
    #[constant]
    const AWARENESS_SUSPICIOUS: i32 = 1;
    /// It is sure that someone is there.
    #[constant]
    const AWARENESS_ALERT: i32 = 2;

    /// Standing at its post.
    #[constant]
    const ACTIVITY_IDLE: i32 = 0;
    /// On its rounds, or after a target that could be almost anywhere.
    #[constant]
    const ACTIVITY_PATROL: i32 = 1;
    /// Going to see what that was.
    #[constant]
    const ACTIVITY_INVESTIGATE: i32 = 2;
    /// Keeping up with an alert mate.
    #[constant]
    const ACTIVITY_FOLLOW: i32 = 3;
    /// The target is somewhere around here.
    #[constant]
    const ACTIVITY_SEARCH: i32 = 4;
    /// The target is in view, or can only be in a few places.
    #[constant]
    const ACTIVITY_CHASE: i32 = 5;
    /// Going back to its post or its route.
    #[constant]
    const ACTIVITY_RETURN: i32 = 6;
    /// Stunned by the game.
    #[constant]
    const ACTIVITY_STUNNED: i32 = 7;
    /// Taken over by the game.
    #[constant]
    const ACTIVITY_TAKEN_OVER: i32 = 8;

    /// Upright.
    #[constant]
    const STANCE_STANDING: i32 = 0;
    /// Lower, half as noticeable and almost silent.
    #[constant]
    const STANCE_CROUCHING: i32 = 1;
    /// In the hiding spot beside it. Only a guard who checks that spot finds it.
    #[constant]
    const STANCE_HIDDEN: i32 = 2;

    /// Faint, it makes a guard suspicious; clear, alert.
    #[constant]
    const NOISE_FOOTSTEP: i32 = 0;
    /// Something thrown. However loud, it only makes a guard suspicious.
    #[constant]
    const NOISE_DISTRACTION: i32 = 1;
    /// A shot or a scream. However faint, it alerts a guard.
    #[constant]
    const NOISE_VIOLENCE: i32 = 2;
    /// A call for help. However faint, it alerts a guard.
    #[constant]
    const NOISE_SHOUT: i32 = 3;

    /// As if it were not there.
    #[constant]
    const DOOR_OPEN: i32 = 0;
    /// Stops sight and halves sound. Anyone may open it.
    #[constant]
    const DOOR_CLOSED: i32 = 1;
    /// The same, but nobody can pass.
    #[constant]
    const DOOR_LOCKED: i32 = 2;

    /// Guards who are confined to it go nowhere else.
    #[constant]
    const AREA_BOUNDS: i32 = 0;
    /// A target in it cannot be seen, heard or caught.
    #[constant]
    const AREA_SAFE: i32 = 1;
    /// A target in it is fully suspicious, whatever its disguise.
    #[constant]
    const AREA_TRESPASS: i32 = 2;
    /// Nobody can walk into it. It stops neither sight nor sound.
    #[constant]
    pub const AREA_BLOCKER: i32 = 3;

    /// A link for guards and targets.
    #[constant]
    const ACCESS_EVERYONE: i32 = 0;
    /// A vent, or a climb that guards cannot make.
    #[constant]
    const ACCESS_TARGETS_ONLY: i32 = 1;
    /// A staff door.
    #[constant]
    const ACCESS_GUARDS_ONLY: i32 = 2;

    /// The guard's awareness has changed.
    #[constant]
    const EVENT_AWARENESS_CHANGED: i32 = 0;
    /// It has made something out, but is not yet sure.
    #[constant]
    const EVENT_GLIMPSED: i32 = 1;
    /// It is alert, and sees the target.
    #[constant]
    const EVENT_SPOTTED: i32 = 2;
    /// It has lost sight of the target.
    #[constant]
    const EVENT_LOST: i32 = 3;
    /// It has heard a noise.
    #[constant]
    const EVENT_HEARD: i32 = 4;
    /// It has shouted for help.
    #[constant]
    const EVENT_SHOUTED: i32 = 5;
    /// It has found evidence.
    #[constant]
    const EVENT_FOUND_EVIDENCE: i32 = 6;
    /// It has checked a hiding spot, and found nobody.
    #[constant]
    const EVENT_CLEARED_SPOT: i32 = 7;
    /// Its squad has ruled out everywhere that it thought of.
    #[constant]
    const EVENT_BAFFLED: i32 = 8;
    /// It has stopped looking.
    #[constant]
    const EVENT_GAVE_UP: i32 = 9;
    /// It is alert, and has reached the target.
    #[constant]
    const EVENT_CAUGHT: i32 = 10;

    /// The game said so.
    #[constant]
    const CAUSE_GAME: i32 = 0;
    /// What the guard saw, or no longer sees.
    #[constant]
    const CAUSE_SIGHT: i32 = 1;
    /// A noise.
    #[constant]
    const CAUSE_SOUND: i32 = 2;
    /// A bump.
    #[constant]
    const CAUSE_TOUCH: i32 = 3;
    /// A squad mate.
    #[constant]
    const CAUSE_ALLY: i32 = 4;
    /// Another guard's shout.
    #[constant]
    const CAUSE_SHOUT: i32 = 5;
    /// An alarm.
    #[constant]
    const CAUSE_ALARM: i32 = 6;
    /// Evidence.
    #[constant]
    const CAUSE_EVIDENCE: i32 = 7;
    /// Time passed with no news.
    #[constant]
    const CAUSE_TIME: i32 = 8;
}

/// An enum that scripts pass as an integer.
pub trait Choice: Copy + 'static {
    const PREFIX: &str;
    /// In the order of their values.
    const ALL: &[Self];

    fn choose(argument: &str, value: i32) -> Outcome<Self> {
        let choice = usize::try_from(value)
            .ok()
            .and_then(|index| Self::ALL.get(index));
        choice.copied().ok_or_else(|| {
            let prefix = Self::PREFIX;
            Failure::invalid(format_args!(
                "{argument}: {value} is not one of Hunch.{prefix}_*"
            ))
        })
    }
}

macro_rules! choices {
    ($($Enum:ident, $prefix:literal: $($variant:ident)*;)*) => {$(
        impl Choice for $Enum {
            const PREFIX: &str = $prefix;
            const ALL: &[Self] = &[$(Self::$variant),*];
        }
    )*};
}

choices! {
    Preset, "DIFFICULTY": Easy Normal Hard;
    Motion, "MOTION": Flight EqualSplit;
    Awareness, "AWARENESS": Unaware Suspicious Alert;
    Stance, "STANCE": Standing Crouching Hidden;
    NoiseKind, "NOISE": Footstep Distraction Violence Shout;
    DoorState, "DOOR": Open Closed Locked;
    AreaKind, "AREA": Bounds Safe Trespass;
    Access, "ACCESS": Everyone TargetsOnly GuardsOnly;
}
