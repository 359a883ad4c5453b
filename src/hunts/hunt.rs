//! One squad's search for one subject.

use crate::base::ids::TargetId;
use crate::belief::{Belief, Watch};

/// For this many seconds after a sighting, guards go straight to it. It is just over a tenth, so a
/// game that reports sightings ten times a second keeps a chase going.
const CHASE_TIME: f64 = 0.11;
/// The longest that hunters' meters are kept from falling while one walks to the lead, in seconds.
const TRAVEL_TIME: f64 = 30.0;

pub(crate) struct Hunt {
    /// The target, or `TargetId::NONE` while the squad has not seen who it is.
    pub subject: TargetId,
    pub belief: Belief,
    pub watch: Watch,
    /// Whether Hunch's own senses rule places out, rather than the game's reports.
    pub uses_senses: bool,
    /// Whether a guard has been to the belief's lead.
    pub lead_visited: bool,
    /// Whether any guard has ever been aware of the subject. Once one has, the hunt ends as soon as
    /// no guard is aware.
    pub has_had_guards: bool,
}

impl Hunt {
    /// A hunt for someone unseen, with an empty belief.
    pub fn new(node_count: usize, is_flight: bool) -> Self {
        Self {
            subject: TargetId::NONE,
            belief: Belief::new(node_count, is_flight, 0.0),
            watch: Watch::new(node_count),
            uses_senses: false,
            lead_visited: true,
            has_had_guards: false,
        }
    }

    /// Whether the squad sees the subject, or did an instant ago.
    pub fn in_sight(&self, now: f64) -> bool {
        self.belief.lead.seen && now - self.belief.lead.time <= CHASE_TIME
    }

    /// Whether a guard should still go and look at the lead.
    pub fn awaits_a_visit(&self, now: f64) -> bool {
        !self.lead_visited && now - self.belief.lead.time < TRAVEL_TIME
    }
}
