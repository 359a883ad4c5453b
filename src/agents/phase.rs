//! How alarmed a whole squad is.

use serde::{Deserialize, Serialize};

/// How alarmed a squad is, for the game's music and interface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[repr(u32)]
pub enum Phase {
    /// It knows of no intruder, though a guard may be looking into a noise or a glimpse.
    #[default]
    Calm = 0,
    /// It has given up a search. For its `caution_time`, patrols walk faster and guards look about more.
    Caution = 1,
    /// It knows of an intruder, and is looking for them.
    Search = 2,
    /// It sees a target that it is alert to, or has done within 5 s.
    Combat = 3,
}
