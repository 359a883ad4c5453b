//! All that one plan is made from, and how it judges a way.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::navigator::AvoidedPlaces;
use super::survey::Way;
use crate::agents::Body;
use crate::environment::Shape;

/// The longest that a hunter counts on a look staying true, in seconds.
pub(crate) const LONGEST_HORIZON: f32 = 5.0;

/// How much chance sways a guard with no skill, and how much its present goal does.
const RANDOMNESS: f32 = 4.0;
const CURRENT_GOAL_BONUS: f32 = 2.5;

/// A goal whose own sector holds less than this share of what its way shows is as good as empty.
const UNLIKELY: f32 = 1e-4;

/// The share of its worth that a view loses when a mate is nearer to it. Guards who keep to their
/// own sides close in on a target, where a pack would drive it ahead of them.
const NEARER_MATE_PENALTY: f32 = 0.5;

/// Where the nearest others on the same hunt are.
pub(super) type Mates = [Option<Vec3>; 4];

/// The kind of goal that the planner chooses for a guard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Objective {
    /// Go to the aim's place. If there is no way there, go somewhere with a view of it.
    Reach,
    /// Take the route that shows the most worth for its time.
    Search,
}

/// Where a guard's duty sends it, and how it should choose its way. Tactics set it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Aim {
    /// Where to go, or the lead to search around.
    pub place: Vec3,
    pub node: u32,
    pub objective: Objective,
    /// The fastest that it will go, in metres a second.
    pub speed: f32,
    /// From 0, which pokes about near the lead, to 1, which takes the best way.
    pub skill: f32,
    /// How much better another way must be before it leaves its goal for that.
    pub loyalty: f32,
    /// How many seconds a look stays true. It is added to every way's time, so that guards do not
    /// nibble at whatever is nearest while better will keep.
    pub horizon: f32,
    /// When the place became the lead.
    pub since: f64,
    /// Where it must stay.
    pub bounds: Option<Shape>,
}

impl Aim {
    pub fn fits(&self, node_count: usize) -> bool {
        (self.node as usize) < node_count && self.horizon >= 0.01
    }

    /// The share of what a way has shown after `metres` that still counts once the guard goes on.
    /// Where belief is quick, it soon fills in what is seen from underfoot.
    pub(super) fn retained_share(&self, metres: f32, spacing: f32) -> f32 {
        if metres < spacing / 2.0 {
            self.horizon_share()
        } else {
            1.0
        }
    }

    /// 1 where belief is slow, falling to 0 where it is so quick that only the next step matters.
    pub(super) fn horizon_share(&self) -> f32 {
        (self.horizon / LONGEST_HORIZON).min(1.0)
    }
}

/// The guard as it was when its plan was begun. A plan is saved as its request, since doing the same
/// amount of work on that again gives the same state.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PlanRequest {
    pub(super) body: Body,
    pub(super) aim: Aim,
    pub(super) mates: Mates,
    pub(super) heading: Vec2,
    /// The viewpoint of its present goal, and the node that its route is on course for.
    pub(super) current_goal: Option<u32>,
    pub(super) on_course_for: Option<u32>,
    pub(super) avoided: AvoidedPlaces,
    /// Where something last barred its way.
    pub(super) obstacle: Option<Vec3>,
    /// How far from the lead it would stay if it had no skill, in metres.
    pub(super) unskilled_radius: f32,
    pub(super) seed: u64,
    pub(super) now: f64,
    pub(super) effort_spent: i32,
}

impl PlanRequest {
    pub fn is_search(&self) -> bool {
        self.aim.objective == Objective::Search
    }

    pub fn fits(&self, node_count: usize) -> bool {
        self.body.fits(node_count)
            && self.body.can_walk()
            && self.aim.fits(node_count)
            && self
                .current_goal
                .is_none_or(|current_goal| (current_goal as usize) < node_count)
            && self.heading.length_squared() < 2.0
    }

    /// Works out again what a save leaves out.
    pub fn restore_cached(&mut self) {
        self.body.set_def(&{ self.body.def });
    }

    /// Whether it may go to `place`, as a goal.
    pub(super) fn allows(&self, place: Vec3) -> bool {
        !self.avoided.covers(place, self.now)
            && self.aim.bounds.is_none_or(|bounds| bounds.holds(place))
    }

    /// Whether it may pass `place`. One that is out of bounds may go anywhere to get back.
    pub(super) fn may_pass(&self, place: Vec3) -> bool {
        self.aim
            .bounds
            .is_none_or(|bounds| bounds.holds(place) || !bounds.holds(self.body.position))
    }

    /// The share of what it would see from `place` that is its own to see.
    #[inline]
    pub(super) fn own_share(&self, place: Vec3) -> f32 {
        let own = place.distance_squared(self.body.position);
        let mut mates = self.mates.iter().flatten();
        let is_mate_nearer = mates.any(|mate| place.distance_squared(*mate) < own);
        1.0 - NEARER_MATE_PENALTY * self.aim.horizon_share() * f32::from(is_mate_nearer)
    }

    /// Higher is better. With full skill it is the worth shown per second; with none, a seed near
    /// the lead.
    pub(super) fn score(&self, way: &Way, place: Vec3) -> f32 {
        let from_lead = place.distance(self.aim.place);
        // With nothing that it can get to see, a guard still gets as near as it can.
        let shown = way.shown + 1e-15 / (1.0 + from_lead * from_lead);
        // A seed may pick among the likely places, but not one that merely lies beyond them.
        let likelihood = || (way.end_worth / shown).clamp(UNLIKELY, 1.0);
        self.combine_score(shown, way.metres, way.passes_goal, || {
            let random = fastrand::Rng::with_seed(self.seed ^ u64::from(way.viewpoint) << 32).f32();
            let straying = ((from_lead - self.unskilled_radius) / 4.0).clamp(0.0, 8.0);
            RANDOMNESS * random - straying
                + 3.0 * self.aim.skill * self.aim.skill * libm::logf(likelihood())
        })
    }

    /// The best that it could judge a way that shows no more than this, and is no shorter.
    pub(super) fn score_bound(&self, shown: f32, metres: f32, passes_goal: bool) -> f32 {
        self.combine_score(shown + 1e-15, metres, passes_goal, || RANDOMNESS)
    }

    #[inline]
    fn combine_score(
        &self,
        shown: f32,
        metres: f32,
        passes_goal: bool,
        unskilled_term: impl FnOnce() -> f32,
    ) -> f32 {
        let seconds = metres / self.body.def.run_speed + self.aim.horizon;
        let loyalty = (self.aim.loyalty - 1.0) * self.aim.horizon_share();
        let rate = shown / seconds * if passes_goal { 1.0 + loyalty } else { 1.0 };
        if self.aim.skill >= 1.0 || self.aim.objective == Objective::Reach {
            return rate;
        }
        let lack_of_skill = 1.0 - self.aim.skill;
        self.aim.skill * libm::logf(rate)
            + lack_of_skill
                * lack_of_skill
                * lack_of_skill
                * (unskilled_term() + CURRENT_GOAL_BONUS * f32::from(passes_goal))
    }
}
