//! The inputs of one plan, and the formula that scores a way.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::regions::Regions;
use super::setbacks::AvoidedPlaces;
use super::survey::Way;
use crate::agents::Body;
use crate::base::math;
use crate::environment::{Environment, Shape};

/// The upper limit of a hunter's `Aim::horizon`, in seconds.
pub(crate) const LONGEST_HORIZON: f32 = 5.0;

/// For a guard with no skill, the weight of chance in a way's score, and the bonus for a way that
/// passes its current goal.
const RANDOMNESS: f32 = 4.0;
const CURRENT_GOAL_BONUS: f32 = 2.5;

/// A goal whose own sector holds less than this share of the worth that its way shows gets the same
/// penalty as an empty one.
const UNLIKELY: f32 = 1e-4;

/// The share of its worth that a view loses when a mate is nearer to it. Guards then close in on a
/// target from different sides, whereas a pack would drive it ahead of them.
const NEARER_MATE_PENALTY: f32 = 0.7;

/// A scout who leaves the lead's surroundings half searched has a long way back. So a way that ends
/// `LEAD_RADIUS` metres from the lead counts half. The radius grows by `LEAD_SPREAD` metres a second.
const LEAD_RADIUS: f32 = 15.0;
const LEAD_SPREAD: f32 = 0.1;

/// A guard keeps this many metres from the place where it last got stuck.
const OBSTACLE_RADIUS: f32 = 2.0;

/// Two goals within this many metres of each other are the same.
const SAME_GOAL: f32 = 1.2;

/// The positions of the nearest other guards on the same hunt.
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
    /// The guard's top speed, in metres a second.
    pub speed: f32,
    /// At 0 the guard picks goals near the lead at random, and at 1 it takes the best way.
    pub skill: f32,
    /// The factor by which another way must be better before the guard abandons its current goal.
    pub loyalty: f32,
    /// How many seconds a searched place is likely to stay empty. This is added to every way's
    /// travel time, so that guards do not chase small gains nearby when a larger one will still be
    /// there after a longer walk.
    pub horizon: f32,
    /// When the place became the lead.
    pub since: f64,
    /// How much a search favours the ways that end near the place, from 0 to 1.
    #[serde(default)]
    pub pull: f32,
    /// The area that the guard is confined to.
    pub bounds: Option<Shape>,
    /// Whether the guard refuses a goal that it could not come back from, as at the foot of a drop.
    pub keeps_way_back: bool,
}

impl Aim {
    pub fn fits(&self, node_count: usize) -> bool {
        (self.node as usize) < node_count && self.horizon >= 0.01 && math::is_share(self.pull)
    }

    /// The share of the worth seen `metres` along a way that still counts for ways that go further.
    /// It is under 1 only for the view from where the guard already stands, which fast belief
    /// refills as soon as the guard leaves.
    pub(super) fn retained_share(&self, metres: f32, spacing: f32) -> f32 {
        if metres < spacing / 2.0 {
            self.horizon_share()
        } else {
            1.0
        }
    }

    /// The horizon as a share of the longest: 1 where belief moves slowly, and near 0 where it
    /// moves so fast that only the next link is worth planning.
    pub(super) fn horizon_share(&self) -> f32 {
        (self.horizon / LONGEST_HORIZON).min(1.0)
    }
}

/// A snapshot of the guard when its plan was begun. A save keeps this instead of the planner's
/// state, because spending the same effort on the same request rebuilds that state.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PlanRequest {
    pub(super) body: Body,
    pub(super) aim: Aim,
    pub(super) mates: Mates,
    /// The nearest goals that its mates have chosen.
    pub(super) taken: [Option<Vec3>; 8],
    pub(super) heading: Vec2,
    /// The viewpoint of the guard's current goal.
    pub(super) current_goal: Option<u32>,
    /// The last node of the guard's current route, if the guard is still on that route.
    pub(super) on_course_for: Option<u32>,
    pub(super) avoided: [AvoidedPlaces; 2],
    /// Where the guard last got stuck.
    pub(super) obstacle: Option<Vec3>,
    /// The blind spot that a search leads to, in place of a viewpoint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) blind_spot: Option<Vec3>,
    /// How far from the lead a guard with no skill searches, in metres.
    pub(super) unskilled_radius: f32,
    /// A node of the region that the goal must be in, if the guard must be able to return.
    pub(super) region: Option<u32>,
    pub(super) seed: u64,
    pub(super) now: f64,
    pub(super) effort_spent: i32,
}

impl PlanRequest {
    /// The aim's place, if a plan that chose `goal` shows that no way leads there. A plan that kept
    /// clear of where the guard got stuck shows nothing, since a crowd may have been the cause.
    pub(super) fn place_out_of_reach(&self, goal: Option<super::navigator::Goal>) -> Option<Vec3> {
        let has_setback =
            self.obstacle.is_some() || self.avoided[0].covers(self.aim.place, self.now);
        (!self.is_search() && !has_setback && goal.is_none_or(|goal| goal.viewpoint.is_some()))
            .then_some(self.aim.place)
    }

    pub fn is_search(&self) -> bool {
        self.aim.objective == Objective::Search
    }

    /// Whether the guard may take any way, because it has neither bounds nor an obstacle to avoid.
    pub(super) fn is_unconfined(&self) -> bool {
        self.obstacle.is_none() && self.aim.bounds.is_none()
    }

    pub fn fits(&self, node_count: usize) -> bool {
        self.body.fits(node_count)
            && self.body.can_walk()
            && self.aim.fits(node_count)
            && self
                .current_goal
                .is_none_or(|current_goal| (current_goal as usize) < node_count)
            && self.region.is_none_or(|node| (node as usize) < node_count)
            && self.heading.length_squared() < 2.0
    }

    /// Recomputes the body's cached angles, which a save leaves out.
    pub fn restore_cached(&mut self) {
        self.body.set_def(&{ self.body.def });
    }

    /// Whether the guard may take `place`, which is at or beside `node`, as a goal.
    pub(super) fn allows(
        &self,
        environment: &Environment,
        regions: &Regions,
        node: u32,
        place: Vec3,
    ) -> bool {
        self.region
            .is_none_or(|home| regions.joins(environment, &self.body, home, node))
            && self.may_choose(place)
    }

    /// Whether `place` is within the guard's bounds, and is not one that it avoids.
    pub(super) fn may_choose(&self, place: Vec3) -> bool {
        !self.avoided.iter().any(|it| it.covers(place, self.now))
            && self.aim.bounds.is_none_or(|bounds| bounds.holds(place))
    }

    /// Whether a mate is going to `place`. Guards who shared a goal would only get in each other's way.
    pub(super) fn is_taken(&self, place: Vec3) -> bool {
        let mut taken = self.taken.iter().flatten();
        taken.any(|goal| goal.distance_squared(place) < SAME_GOAL * SAME_GOAL)
    }

    /// Whether the route may pass within `margin` metres of `place`. A guard who is already out of
    /// bounds may go anywhere to get back.
    pub(super) fn may_pass(&self, place: Vec3, margin: f32) -> bool {
        self.aim.bounds.is_none_or(|bounds| {
            bounds.widened(margin).holds(place) || !bounds.holds(self.body.position)
        })
    }

    /// Whether the guard may go straight from `from` to `to`. It may not pass the place where it
    /// last got stuck.
    pub(super) fn may_take(&self, from: Vec3, to: Vec3) -> bool {
        self.obstacle.is_none_or(|obstacle| {
            let nearest = math::nearest_on_segment(obstacle, from, to);
            nearest == from || nearest.distance(obstacle) >= OBSTACLE_RADIUS
        })
    }

    /// The factor for the worth seen from `place`, which is under 1 if a mate is nearer to it.
    #[inline]
    pub(super) fn own_share(&self, place: Vec3) -> f32 {
        let own = place.distance_squared(self.body.position);
        let mut mates = self.mates.iter().flatten();
        let is_mate_nearer = mates.any(|mate| place.distance_squared(*mate) < own);
        1.0 - NEARER_MATE_PENALTY * self.aim.horizon_share() * f32::from(is_mate_nearer)
    }

    /// Scores a way that ends at `place`. Higher is better. With full skill the score is the worth
    /// shown per second, and with none it is a random preference among the places near the lead.
    pub(super) fn score(&self, way: &Way, place: Vec3) -> f32 {
        let from_lead = place.distance(self.aim.place);
        // The tiny extra term sends a guard as near to the lead as it can get when no way shows any
        // worth.
        let shown =
            way.shown * self.share_for_straying(from_lead) + 1e-15 / (1.0 + from_lead * from_lead);
        // Chance should pick among places that have worth themselves. This penalises a goal whose
        // way only passes such places.
        let likelihood = || (way.end_worth / shown).clamp(UNLIKELY, 1.0);
        self.combine_score(shown, way.metres, way.passes_goal, || {
            let random = fastrand::Rng::with_seed(self.seed ^ u64::from(way.viewpoint) << 32).f32();
            let straying = ((from_lead - self.unskilled_radius) / 4.0).clamp(0.0, 8.0);
            RANDOMNESS * random - straying
                + 3.0 * self.aim.skill * self.aim.skill * libm::logf(likelihood())
        })
    }

    /// The factor, at most 1, for a way that ends `from_lead` metres from the aim's place.
    fn share_for_straying(&self, from_lead: f32) -> f32 {
        let radius = LEAD_RADIUS + LEAD_SPREAD * (self.now - self.aim.since).max(0.0) as f32;
        radius / (radius + self.aim.pull * self.aim.horizon_share() * from_lead)
    }

    /// An upper bound on the score of any way that shows at most `shown` and is at least `metres`
    /// long. The survey uses it to prune branches.
    pub(super) fn score_bound(&self, shown: f32, metres: f32, passes_goal: bool) -> f32 {
        self.combine_score(shown + 1e-15, metres, passes_goal, || RANDOMNESS)
    }

    /// Blends the worth per second with `unskilled_term`, in a proportion set by the guard's skill.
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
