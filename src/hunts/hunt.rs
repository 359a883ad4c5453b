//! One squad's search for one subject.

use super::Track;
use super::swept::Swept;
use crate::agents::{Guard, Subject};
use crate::base::clock::TICK;
use crate::base::error::Result;
use crate::base::memory;
use crate::belief::{Belief, Watch};

/// For this many seconds after a sighting, guards go straight to it. It is just over a tenth, so a
/// game that reports sightings ten times a second keeps a chase going.
const CHASE_TIME: f64 = 0.11;
/// Two sightings within this many metres are of the same thing.
const SAME_SIGHTING: f32 = 2.0;
/// A lead waits this many seconds for a guard to set out for it.
const WAITING_TIME: f64 = 30.0;
/// After that, it waits only while its scout got nearer at most this many seconds ago. So a scout who
/// goes in circles cannot keep a squad alert.
const LONGEST_HALT: f64 = 12.0;
/// A hunt goes cold this many seconds after its lead was visited: the first if it is grave, and the
/// second if it is not.
const GRAVE_COLD_AFTER: f64 = 8.0;
const MINOR_COLD_AFTER: f64 = 3.0;

/// The strength of a lead that is not a noise, such as a sighting or an alarm. It draws a guard as
/// much as a noise with this range in metres.
pub(crate) const USUAL_STRENGTH: f32 = 30.0;

pub(crate) struct Hunt {
    pub subject: Subject,
    pub belief: Belief,
    pub watch: Watch,
    pub swept: Swept,
    pub track: Track,
    /// Whether Hunch's own senses rule places out, rather than the game's reports.
    pub uses_senses: bool,
    /// Whether it is about something that alerts guards, rather than making them suspicious.
    pub is_grave: bool,
    /// How strongly the lead draws guards. For a noise, this is its range in metres.
    pub strength: f32,
    /// Whether a guard has been to the belief's lead.
    pub lead_visited: bool,
    /// Whether the squad has seen, perhaps from afar, that nobody is at the lead.
    pub lead_is_empty: bool,
    /// Whether the squad has said that it is baffled, which it does once for each lead.
    pub was_baffled: bool,
    /// The shortest route that a scout has had to the lead, in metres, and the time at which it had it.
    pub least_left: Option<f32>,
    pub approached_at: f64,
    /// Whether any guard has ever been aware of the subject. Once one has, the hunt ends as soon as
    /// no guard is aware.
    pub has_had_guards: bool,
}

impl Hunt {
    /// A hunt for a stranger, with an empty belief.
    pub fn new(node_count: usize, is_flight: bool, now: f64) -> Result<Self> {
        let belief = Belief::new(node_count, is_flight, now)?;
        // The three sets of nodes each take under a byte for each node.
        memory::check_room(3 * node_count)?;
        let (watch, swept) = (Watch::new(node_count), Swept::new(node_count));
        Ok(Self::with_memory(belief, watch, swept))
    }

    /// A new hunt that reuses this one's memory.
    pub(super) fn recycled(mut self, now: f64) -> Self {
        self.belief.recycle(now);
        self.watch.clear();
        self.swept.clear();
        Self::with_memory(self.belief, self.watch, self.swept)
    }

    fn with_memory(belief: Belief, watch: Watch, swept: Swept) -> Self {
        Self {
            subject: Subject::default(),
            belief,
            watch,
            swept,
            track: Track::default(),
            uses_senses: false,
            is_grave: false,
            strength: USUAL_STRENGTH,
            lead_visited: true,
            lead_is_empty: false,
            was_baffled: false,
            least_left: None,
            approached_at: 0.0,
            has_had_guards: false,
        }
    }

    /// Call when the belief has a new lead, which guards have yet to visit.
    pub(super) fn follow_new_lead(&mut self, strength: f32) {
        (self.lead_visited, self.lead_is_empty) = (false, false);
        (self.strength, self.was_baffled) = (strength, false);
        self.least_left = None;
        self.swept.clear();
    }

    /// Whether the squad sees the subject, or did an instant ago.
    pub fn in_sight(&self, now: f64) -> bool {
        self.belief.lead.seen && now - self.belief.lead.time <= CHASE_TIME
    }

    /// Whether the lead is a sighting that `guard` shared in.
    pub fn was_seen_by(&self, guard: &Guard) -> bool {
        let (lead, meter) = (self.belief.lead, guard.mind.meter(self.subject.target));
        lead.seen
            && meter
                .and_then(|meter| meter.seen_place)
                .is_some_and(|place| place.distance(lead.position) < SAME_SIGHTING)
    }

    /// Whether the subject went out of sight in this tick.
    pub fn is_just_lost(&self, now: f64) -> bool {
        !self.in_sight(now) && self.in_sight(now - 1.5 * TICK)
    }

    /// Whether a guard should still go and look at the lead.
    pub fn awaits_a_visit(&self, now: f64) -> bool {
        !self.lead_visited
            && (now - self.belief.lead.time < WAITING_TIME
                || now - self.approached_at < LONGEST_HALT)
    }

    /// The seconds for which guards have searched with nothing new to go on.
    pub fn time_without_news(&self, now: f64) -> f64 {
        now - self.belief.lead.time.max(self.approached_at)
    }

    /// Whether guards have searched around the lead for long enough to turn to another.
    pub fn is_cold(&self, now: f64) -> bool {
        let patience = match self.is_grave {
            true => GRAVE_COLD_AFTER,
            false => MINOR_COLD_AFTER,
        };
        !self.awaits_a_visit(now) && self.time_without_news(now) > patience
    }
}
