//! All that one plan is made from, and how it judges a way.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::searcher::Shunned;
use super::survey::Way;
use crate::body::Body;
use crate::site::Shape;

/// Added to every way's time, in seconds. Without it guards would nibble at whatever is nearest.
const OVERHEAD: f32 = 8.0;

/// What a guard is after.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Aim {
    /// Where to go, or the lead to search around.
    pub place: Vec3,
    pub node: u32,
    /// Whether to make straight for the place, rather than search.
    pub direct: bool,
    pub cunning: f32,
    /// How much better another way must be before it leaves its goal for that.
    pub loyalty: f32,
    /// When the place became the lead.
    pub since: f64,
    /// Where it must stay.
    pub bounds: Option<Shape>,
}

/// The guard as it was when its plan was begun. A plan is saved as its job, since doing the same
/// amount of work on that again gives the same state.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    pub(super) body: Body,
    pub(super) aim: Aim,
    pub(super) heading: Vec2,
    /// The viewpoint of its present goal, and the node that its route is on course for.
    pub(super) present: Option<u32>,
    pub(super) on_course_for: Option<u32>,
    pub(super) shunned: Shunned,
    /// Where something last barred its way.
    pub(super) obstacle: Option<Vec3>,
    /// How far from the lead it would stay if it had no cunning, in metres.
    pub(super) leash: f32,
    pub(super) whim: u64,
    pub(super) now: f64,
    pub(super) effort_spent: i32,
}

impl Job {
    pub fn fits(&self, node_count: usize) -> bool {
        self.body.def.check().is_ok() && (self.body.node.max(self.aim.node) as usize) < node_count
    }

    /// Whether it may go to `place`, as a goal.
    pub(super) fn allows(&self, place: Vec3) -> bool {
        !self.shunned.covers(place, self.now)
            && self.aim.bounds.is_none_or(|bounds| bounds.holds(place))
    }

    /// Whether it may pass `place`. One that is out of bounds may go anywhere to get back.
    pub(super) fn may_pass(&self, place: Vec3) -> bool {
        self.aim
            .bounds
            .is_none_or(|bounds| bounds.holds(place) || !bounds.holds(self.body.position))
    }

    /// Higher is better. With full cunning it is the worth shown per second; with none, a whim near
    /// the lead.
    pub(super) fn judge(&self, way: &Way, place: Vec3) -> f32 {
        let from_lead = place.distance(self.aim.place);
        // With nothing that it can get to see, a guard still gets as near as it can.
        let shown = way.shown + 1e-15 / (1.0 + from_lead * from_lead);
        let seconds = way.metres / self.body.def.run_speed + OVERHEAD;
        let rate = shown / seconds * if way.loyal { self.aim.loyalty } else { 1.0 };
        if self.aim.cunning >= 1.0 || self.aim.direct {
            return rate;
        }
        let whim = fastrand::Rng::with_seed(self.whim ^ u64::from(way.viewpoint) << 32).f32();
        let straying = ((from_lead - self.leash) / 4.0).clamp(0.0, 8.0);
        let dullness = 1.0 - self.aim.cunning;
        self.aim.cunning * libm::logf(rate)
            + dullness * dullness * dullness * (4.0 * whim - straying)
    }
}
