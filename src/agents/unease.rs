//! Adds up a squad's small clues, until it is sure that there is an intruder.

use serde::{Deserialize, Serialize};

use super::ClueKind;

/// Clues that weigh this much together alert a guard. So three doors or lamps do, if they come close together.
const SURE: f32 = 2.5;
/// The seconds in which the weight of past clues halves.
const HALF_LIFE: f32 = 300.0;

impl ClueKind {
    fn weight(self) -> f32 {
        match self {
            Self::Door | Self::Lamp => 1.0,
            Self::EmptyPost => 2.0,
            Self::Prize | Self::StunnedMate => 3.0,
        }
    }

    /// Whether one such clue is enough to alert a guard.
    pub(crate) fn is_grave(self) -> bool {
        self.weight() >= SURE
    }
}

/// The names of these fields are part of the format of saves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Unease {
    weight: f32,
    weighed_at: f64,
    searched_at: f64,
}

impl Unease {
    /// Call while the squad searches or fights. That accounts for all the clues so far.
    pub fn settle(&mut self, now: f64) {
        (self.weight, self.searched_at) = (0.0, now);
    }

    /// Adds a clue that was left at some time after `earliest`, and says whether the squad is now sure. It
    /// counts only as far as it may be later than the last search, or a chase through many doors would
    /// lead to one alert after another.
    pub fn add(&mut self, kind: ClueKind, earliest: f64, now: f64) -> bool {
        let new_share = match self.searched_at > earliest {
            true => ((now - self.searched_at) / (now - earliest).max(1.0)) as f32,
            false => 1.0,
        };
        let kept = libm::exp2f(-(now - self.weighed_at).max(0.0) as f32 / HALF_LIFE);
        self.weight = self.weight * kept + kind.weight() * new_share;
        self.weighed_at = now;
        kind.is_grave() || self.weight >= SURE
    }
}
