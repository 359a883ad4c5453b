//! Guards who pool what they know, and the hunts that they hold.

use serde::{Deserialize, Serialize};

use crate::base::ids::{FixtureId, GuardId, TargetId};
use crate::base::lanes::Lanes;
use crate::belief::{Belief, MotionModel, Watch};
use crate::environment::Environment;
use crate::settings::SquadDef;

/// For this many seconds after a sighting, guards make straight for it. A game that reports ten times
/// a second keeps a chase going.
const CHASE_TIME: f64 = 0.11;

/// How long guards keep their interest on the way to a noise, in seconds.
const TRAVEL_TIME: f64 = 30.0;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Hunt {
    /// Nobody, while the squad has not seen who it is.
    pub subject: TargetId,
    pub belief: Belief,
    pub watch: Watch,
    /// Whether Hunch's own senses feed it, rather than the game's reports.
    pub sensed: bool,
    /// Whether a guard has been to its lead.
    pub reached: bool,
    /// Whether any guard has been aware of it. It then ends when none is.
    pub manned: bool,
}

impl Hunt {
    pub fn new(environment: &Environment, model: &MotionModel) -> Self {
        let (belief, watch) = (
            Belief::new(environment, model, 0.0),
            Watch::new(environment.level.node_count()),
        );
        Self {
            subject: TargetId::NONE,
            belief,
            watch,
            sensed: false,
            reached: true,
            manned: false,
        }
    }

    pub fn in_sight(&self, now: f64) -> bool {
        self.belief.lead().seen && now - self.belief.lead().time <= CHASE_TIME
    }

    /// Whether someone has yet to go and look at its lead.
    pub fn awaits_a_visit(&self, now: f64) -> bool {
        !self.reached && now - self.belief.lead().time < TRAVEL_TIME
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Squad {
    pub def: SquadDef,
    pub guards: Vec<GuardId>,
    pub hunts: Vec<Hunt>,
    /// Hunts that have ended, kept for their memory so that starting one need not allocate.
    #[serde(skip)]
    pub spare: Vec<Hunt>,
    /// When a guard on free patrol last viewed each node. Empty until one patrols.
    pub viewed: Vec<Lanes>,
    pub found_evidence: Vec<FixtureId>,
    /// Whether duties must be handed out again at the next tick.
    pub unsettled: bool,
}

impl Squad {
    pub fn hunt(&self, subject: TargetId) -> Option<&Hunt> {
        self.hunts.iter().find(|hunt| hunt.subject == subject)
    }

    pub fn hunt_index(&self, subject: TargetId) -> Option<usize> {
        self.hunts.iter().position(|hunt| hunt.subject == subject)
    }
}
