//! Routes among blockers that the nodes of open ground are too sparse to show, as in a pen or a maze
//! with no node in it. Such a route turns at the blockers' corners.
//!
//! The search runs from the goal to the guard, since a goal that is shut in then ends it soonest.

use std::task::Poll;

use glam::Vec3;

use super::routing::RAYS_EFFORT;
use crate::base::math;
use crate::environment::{Corner, CornerSearch, Environment, Extent, Leg};
use crate::planning::PlanRequest;

/// The search knows of the blockers within one of these many metres of the box round the guard and its
/// goal: the first that does not take in too many. A goal that is farther than `FARTHEST` counts as being
/// that far.
const MARGINS: [f32; 3] = [40.0, 20.0, 10.0];
const FARTHEST: f32 = 30.0;

/// These bound the cost of a search. It gives up if there are more blockers, or its effort runs out.
const MAX_BLOCKERS: usize = 256;
const MAX_EFFORT: i32 = 150_000;

/// Room for their corners, and for the two ends with the points round them.
const MAX_POINTS: usize = 4 * MAX_BLOCKERS + 2 * (1 + math::COMPASS_POINTS);

/// The floor at a corner is sought over these heights in turn, in metres. The first keeps to one storey,
/// and the second allows for hills.
const FLOOR_SPANS: [f32; 2] = [3.0, 16.0];

/// A last leg that is longer than this many metres need only miss the blockers, since the nodes can
/// lead on from its start.
const LONG_LEG: f32 = 12.0;

/// The effort of finding one blocker's corners, and of testing one leg against the blockers.
const BLOCKER_EFFORT: i32 = 10;
const LEG_EFFORT: i32 = 5;

pub(super) struct BlockerRoute {
    search: CornerSearch,
    /// How many corners have been put on the floor.
    placed: usize,
    effort_left: i32,
}

impl BlockerRoute {
    pub fn new(environment: &Environment) -> Self {
        let has_open_ground = environment.level.widest_spacing().is_some();
        Self {
            search: CornerSearch::new(if has_open_ground { MAX_POINTS } else { 0 }),
            placed: 0,
            effort_left: 0,
        }
    }

    /// Starts a search for a way to `goal`. Returns false if it has too few or too many blockers to go by.
    pub fn begin(
        &mut self,
        environment: &Environment,
        request: &PlanRequest,
        goal: Vec3,
        effort: &mut i32,
    ) -> bool {
        let (start, keys) = (request.body.position, request.body.def.keys);
        let extent = Extent::between(start, start.move_towards(goal, FARTHEST));
        self.search.begin([goal, start]);
        (self.placed, self.effort_left) = (0, MAX_EFFORT);
        let count = MARGINS.into_iter().find_map(|margin| {
            let near = (extent.grown(margin), start.y, keys);
            environment.offer_corners(&mut self.search, near, MAX_BLOCKERS)
        });
        *effort -= count.map_or(MAX_BLOCKERS as i32 / 4, |it| BLOCKER_EFFORT * it as i32);
        for end in [goal, start] {
            if environment.stops_leg(Leg::at(end), keys) {
                Corner::all_round(end).for_each(|it| self.search.offer(it));
            }
        }
        count.is_some_and(|count| count >= 2)
    }

    /// Does one step of the search, and says whether there is a way.
    pub fn advance(
        &mut self,
        environment: &Environment,
        request: &PlanRequest,
        effort: &mut i32,
    ) -> Poll<bool> {
        let keys = request.body.def.keys;
        if self.placed < self.search.corner_count() {
            self.search.revise(self.placed, |corner| {
                let floor = (FLOOR_SPANS.into_iter())
                    .find_map(|span| environment.level.floor_near(corner.place, span));
                floor.inspect(|&floor| corner.place = floor).is_some()
                    && request.may_pass(corner.place, 0.0)
                    && corner.is_exposed(&|leg| environment.stops_leg(leg, keys))
            });
            self.placed += 1;
            *effort -= RAYS_EFFORT;
            return Poll::Pending;
        }
        let mut spent = 1 + self.search.corner_count() as i32 / 8;
        let outcome = self.search.step(f32::MAX, &mut |leg: Leg| {
            let [to, from] = leg.points;
            let is_clear = request.may_take(from, to) && !environment.stops_leg(leg, keys);
            spent += LEG_EFFORT + RAYS_EFFORT * i32::from(is_clear);
            let is_long_last = leg.is_end == [true, false] && from.distance(to) > LONG_LEG;
            is_clear && (is_long_last || environment.level.can_cross(from, to, 0.0))
        });
        (*effort, self.effort_left) = (*effort - spent, self.effort_left - spent);
        match outcome {
            Poll::Pending if self.effort_left < 0 => Poll::Ready(false),
            outcome => outcome,
        }
    }

    /// The corners of the way just found, and then its goal unless the level is in the way of the last leg.
    pub fn points(&self, environment: &Environment) -> impl Iterator<Item = Vec3> {
        let legs = self.search.trail().zip(self.search.trail().skip(1));
        legs.map_while(|(from, to)| environment.level.can_cross(from, to, 0.0).then_some(to))
    }
}
