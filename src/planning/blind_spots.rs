//! *Blind spots*: places on open ground that solid screens hem in and hide, as in a maze of hedges.
//!
//! The nodes there are too sparse for belief to follow the corridors, so no viewpoint leads guards in.
//! A searcher whose target was last known among such screens makes for random blind spots instead.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Navigator, PlanRequest};
use crate::base::math;
use crate::belief::Lead;
use crate::environment::{Environment, Leg};
use crate::level::CROUCH_HEIGHT;

/// A side of a place is closed if a blocker stands within this many metres. There are eight sides.
const SIDE_LENGTH: f32 = 5.0;
/// The closed sides of a place beside a straight wall, and the fewest of a blind spot.
const BESIDE_A_WALL: usize = 3;
const HEMMED_IN: usize = 6;

/// A lead's sides are counted where the target was about to be after this many seconds, so that one who
/// vanished at a maze's entrance is followed in.
const FORESIGHT: f32 = 0.4;

/// Blind spots are sought up to this many metres each way from the lead.
const SPREAD: f32 = 10.0;

/// A guard tries this many random places for each of the lead's closed sides beyond `BESIDE_A_WALL`, and
/// half as many when the lead is `HALF_TIME` seconds old. If none is a blind spot, it searches by its belief.
/// So it soon leaves a small nook, and stays longer in a large maze.
const TRIES_PER_SIDE: f32 = 8.0;
const HALF_TIME: f32 = 10.0;

/// The effort of trying one place.
const TRY_EFFORT: i32 = 20;

/// A searcher's latest choice, which holds until it arrives or has a new lead.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct BlindSpot {
    /// It is `None` if the guard is to search by its belief.
    place: Option<Vec3>,
    /// The `Aim::since` and the seed of the plan that chose it.
    chosen_for: (f64, u64),
}

impl Navigator {
    /// Gives a search around `lead` its blind spot, if it should have one. Returns the effort.
    pub(super) fn choose_blind_spot(
        &mut self,
        environment: &Environment,
        lead: &Lead,
        request: &mut PlanRequest,
    ) -> i32 {
        let chosen_for = (request.aim.since, request.seed);
        let (tries, mut effort) = (try_count(environment, lead, request.now), 0);
        let last = self.blind_spot.take();
        if tries == 0 {
            return 0;
        }
        let is_unseen = |place| is_hidden(environment, request.body.eye(), place);
        let place = match last {
            Some(last) if last.chosen_for == chosen_for && last.place.is_none_or(is_unseen) => {
                last.place.filter(|&place| request.may_choose(place))
            }
            _ => {
                let mut random = fastrand::Rng::with_seed(request.seed ^ request.now.to_bits());
                (0..tries).find_map(|_| {
                    effort += TRY_EFFORT;
                    let offset = SPREAD * (2.0 * Vec2::new(random.f32(), random.f32()) - 1.0);
                    let place = lead.position + math::from_xz(offset);
                    let place = environment.level.floor_near(place, SPREAD)?;
                    is_blind_spot(environment, lead, request, place).then_some(place)
                })
            }
        };
        self.blind_spot = Some(BlindSpot { place, chosen_for });
        request.blind_spot = place;
        // Two blind spots may share a node, so a route to that node need not lead to this one.
        if place.is_some_and(|place| self.goal.is_none_or(|goal| goal.position != place)) {
            request.on_course_for = None;
        }
        effort
    }
}

fn try_count(environment: &Environment, lead: &Lead, now: f64) -> u32 {
    if !environment.level.is_sparse(lead.node) {
        return 0;
    }
    let ahead = lead.position + FORESIGHT * lead.velocity;
    let is_open = !environment.blocks_walk(lead.position, ahead);
    let sides = closed_sides(environment, if is_open { ahead } else { lead.position });
    let freshness = HALF_TIME / (HALF_TIME + (now - lead.time).max(0.0) as f32);
    (TRIES_PER_SIDE * freshness * sides.saturating_sub(BESIDE_A_WALL) as f32) as u32
}

fn is_blind_spot(
    environment: &Environment,
    lead: &Lead,
    request: &PlanRequest,
    place: Vec3,
) -> bool {
    let body = &request.body;
    let eyes = [body.eye(), lead.position + Vec3::Y * body.def.eye_height];
    request.may_choose(place)
        && !environment.stops_leg(Leg::at(place), body.def.keys)
        && eyes.iter().all(|&eye| is_hidden(environment, eye, place))
        && closed_sides(environment, place) >= HEMMED_IN
}

fn is_hidden(environment: &Environment, eye: Vec3, place: Vec3) -> bool {
    environment.is_hidden(eye, place + Vec3::Y * CROUCH_HEIGHT)
}

fn closed_sides(environment: &Environment, place: Vec3) -> usize {
    let ends = math::compass_points(SIDE_LENGTH).map(|side| place + side);
    ends.filter(|&end| environment.blocks_walk(place, end))
        .count()
}
