//! Guards who pool what they know.

use glam::Vec3;

use super::{GuardId, TargetId};
use crate::belief::{Belief, Watch};
use crate::error::{Result, check_range};
use crate::search::Aim;

/// For this many seconds after a sighting, guards make straight for it.
const CHASE_TIME: f64 = 0.3;

/// How a squad searches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct SquadDef {
    /// The size of this struct in bytes. Leave it as the defaults set it.
    pub size: u32,
    /// How well it searches. 0 to 1, default 0.7. At 0 guards go to the last known position and
    /// poke about at random. Raise it and they follow the belief, split up and glance into side
    /// rooms.
    pub cunning: f32,
}

impl Default for SquadDef {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            cunning: 0.7,
        }
    }
}

impl SquadDef {
    pub(super) fn check(&self) -> Result<()> {
        check_range("def.cunning", self.cunning, 0.0..=1.0)
    }
}

pub(super) struct Hunt {
    /// None while the squad has only heard someone.
    pub target: Option<TargetId>,
    pub belief: Belief,
}

impl Hunt {
    pub fn in_sight(&self, now: f64) -> bool {
        self.belief.lead().seen && now - self.belief.lead().time <= CHASE_TIME
    }

    fn is_chase(&self, now: f64) -> bool {
        // Until the run is worked out, the belief has no more to say than the sighting.
        self.in_sight(now) || self.belief.is_waiting_to_run()
    }

    pub fn aim(&self, cunning: f32, now: f64) -> Aim {
        Aim {
            lead: *self.belief.lead(),
            chase: self.is_chase(now),
            cunning,
        }
    }
}

pub(super) struct Squad {
    pub def: SquadDef,
    pub guards: Vec<GuardId>,
    pub hunts: Vec<Hunt>,
    pub watch: Watch,
}

impl Squad {
    pub fn beliefs(&self) -> impl Iterator<Item = &Belief> + Clone {
        self.hunts.iter().map(|hunt| &hunt.belief)
    }

    pub fn hunt_index(&self, target: Option<TargetId>) -> Option<usize> {
        self.hunts.iter().position(|hunt| hunt.target == target)
    }

    /// The hunt that most concerns a guard at `position`: a chase if there is one, and the nearest.
    pub fn hunt_near(&self, position: Vec3, now: f64) -> Option<&Hunt> {
        self.hunts.iter().min_by_key(|hunt| {
            (
                !hunt.is_chase(now),
                hunt.belief
                    .lead()
                    .position
                    .distance_squared(position)
                    .to_bits(),
            )
        })
    }
}
