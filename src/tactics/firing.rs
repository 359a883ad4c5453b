//! Has an armed guard keep its range, at a place from which it sees its target.
//!
//! The guard keeps its place for as long as that will do. Otherwise it searches the floor around it, nearest
//! first, for the place that costs least: the walk there, plus penalties for being too near the target and
//! for getting in the way of its mates. If it finds none, it runs at the target as any other guard would.

use glam::Vec3;

use super::hunters::has_fresh_lead;
use crate::agents::{Agents, Awareness, Guard, Purpose, Station};
use crate::base::ids::GuardId;
use crate::base::math;
use crate::belief::Lead;
use crate::environment::Environment;
use crate::graph::{ExactSearch, NO_NODE};
use crate::hunts::Hunts;
use crate::level::CROUCH_HEIGHT;
use crate::planning::{Scheduler, is_in_line};
use crate::senses;

/// An armed guard reconsiders its place once in this many ticks.
pub(crate) const TICKS_PER_FIRING_PLACE: u64 = 15;

/// A guard stays for this many seconds after it last chose its place, in case the target shows itself
/// again, and then moves up.
const PATIENCE: f64 = 1.2;
/// A guard who has turned back twice in a row keeps to its place for this many seconds.
const RESOLVE: f64 = 2.0;
/// A guard who has stood at its place for this many seconds without seeing a target that its mates see
/// takes one that is `MOVING_UP` times as far away.
const TIME_TO_LOOK: f64 = 0.8;
const MOVING_UP: f32 = 0.7;

/// A guard keeps no more than this share of the range at which it could see the target.
const SIGHT_SHARE: f32 = 0.85;
/// As shares of its range: a guard takes a new place that is `NEW_PLACE` from the target, and gives it up
/// once the target is nearer than `TOO_NEAR`. The margins keep it from shuffling at each step of the target's.
const NEW_PLACE: (f32, f32) = (0.65, 0.85);
const TOO_NEAR: f32 = 0.45;
/// A new place must have a view from this many metres to each side.
const VIEW_MARGIN: f32 = 0.28;
/// A new place is chosen for where the target will be in this many seconds.
const LEAD_TIME: f32 = 0.5;

/// Each metre too near the target, or too far from it, costs as much as this many metres of walking.
const DISTANCE_COST: f32 = 3.0;
/// Standing on a mate's place costs `CROWDING_COST` metres, which falls to nothing at `MATE_GAP` metres.
const MATE_GAP: f32 = 2.2;
const CROWDING_COST: f32 = 30.0;
/// A guard does not squeeze past within `PASSING` metres of a mate's place. It may wait within `QUEUEING`
/// metres of one, even if that is out of its range.
const PASSING: f32 = 0.7;
const QUEUEING: f32 = 1.5 * MATE_GAP;
/// Standing in a mate's line of fire, having a mate in one's own, or being out of range costs this many metres.
const BLOCKING_COST: f32 = 12.0;
/// A new line of fire must pass this many metres farther from a body than an old one.
const LINE_MARGIN: f32 = 0.4;
/// A guard leaves a place that has faults only for one that costs this many metres less.
const LOYALTY: f32 = 1.5;

/// A guard reckons with this many armed mates, the nearest.
const MAX_MATES: usize = 8;
/// The search stops at this many nodes.
const MAX_NODES: i32 = 400;
/// The effort of testing one line of sight, in the units of `planning::budget`.
const RAY_EFFORT: i32 = 8;

/// One guard's choice of a place.
struct Choice<'a> {
    environment: &'a Environment,
    guard: &'a Guard,
    lead: &'a Lead,
    /// The farthest that the guard may be from the target, in metres.
    range: f32,
    /// Whether it backs off from a target that is too near. One who has yet to see the target does not.
    may_back_off: bool,
    /// The places of its armed mates.
    mates: [Option<Vec3>; MAX_MATES],
}

/// Gives an armed guard whose squad sees its target a place to fire from. Returns the effort.
pub(crate) fn take_firing_place(
    scheduler: &mut Scheduler,
    agents: &mut Agents,
    environment: &Environment,
    hunts: &Hunts,
    id: GuardId,
    now: f64,
) -> i32 {
    let guard = &agents.guards[id];
    let hunt = hunts.of_guard(guard);
    let Some(hunt) = hunt.filter(|hunt| {
        let (lead, target) = (&hunt.belief.lead, hunt.subject.target);
        lead.seen && has_fresh_lead(hunt, now) && guard.mind.level_for(target) == Awareness::Alert
    }) else {
        return 0;
    };
    let (lead, body) = (&hunt.belief.lead, &guard.body);
    let mut range = body.def.keep_range.min(environment.level.sight_range());
    let own = guard.firing_place();
    if hunt.uses_senses {
        let sight = body.sight_range() * senses::reach(environment.light_at(lead.position));
        range = range.min(SIGHT_SHARE * sight);
        let has_looked = (scheduler.navigators[id].time_at_goal(now)) > Some(TIME_TO_LOOK);
        if own.is_some() && has_looked && !guard.sees(hunt.subject.target, now) {
            range = range.min(MOVING_UP * body.position.distance(lead.position));
        }
    }
    let mates = agents.guards.iter().filter(|&(mate, _)| mate != id);
    let places = mates.filter_map(|(_, mate)| Some(mate.firing_place()?.place));
    let choice = Choice {
        environment,
        guard,
        lead,
        range,
        may_back_off: !hunt.uses_senses || guard.sees(hunt.subject.target, now),
        mates: math::nearest(body.position, places),
    };
    let mut effort = 0;
    let has_wavered = (scheduler.navigators[id].turns).has_wavered(body.position, RESOLVE, now);
    let place = match own.filter(|_| has_wavered) {
        Some(own) => Some((own.place, own.node)),
        None => choice.choose(own, &mut scheduler.search, &mut effort),
    };
    agents.guards[id].station = place.map(|(place, node)| Station {
        purpose: Purpose::Fire,
        place,
        node,
        watched: lead.position,
        until: now + PATIENCE,
    });
    effort
}

impl Choice<'_> {
    /// The place to take and its node. `own` is the one that the guard has.
    fn choose(
        &self,
        own: Option<Station>,
        search: &mut ExactSearch,
        effort: &mut i32,
    ) -> Option<(Vec3, u32)> {
        let (body, level, target) = (
            &self.guard.body,
            &self.environment.level,
            self.lead.position,
        );
        let own = own.map_or((body.position, body.node), |it| (it.place, it.node));
        // A guard stops a little short of its place.
        let is_there = body.position.distance(own.0) < PASSING;
        let standing = if is_there { body.position } else { own.0 };
        let mut best = None;
        let distance = own.0.distance(target);
        if self.may_stand(own.0, distance / self.range) && self.has_view(standing, effort) {
            let is_astray =
                distance > self.range || self.may_back_off && distance < TOO_NEAR * self.range;
            let faults =
                self.distance_cost(distance) * f32::from(is_astray) + self.mates_cost(own.0, 0.0);
            if faults < LOYALTY {
                return Some(own);
            }
            best = Some((faults - LOYALTY + own.0.distance(body.position), own));
        }

        let ahead = target + self.lead.velocity.with_y(0.0) * LEAD_TIME;
        // The guard does not run past its target to get to a place.
        let least = (body.position.distance(target) - level.spacing()).min(TOO_NEAR * self.range);
        let bounds = self.guard.bounds(self.environment);
        search.clear();
        search.offer(body.node, NO_NODE, 0.0);
        for _ in 0..MAX_NODES {
            let Some((node, walk)) = search.settle() else {
                break;
            };
            let (place, walk_cost) = (level.position(node), walk as f32);
            if best.is_some_and(|best| best.0 <= walk_cost) {
                break;
            }
            *effort += 1;
            if place.distance(target) < least
                || bounds.is_some_and(|it| !it.holds(place))
                || walk > 0.0 && self.has_mate_within(place, PASSING)
            {
                continue;
            }
            for edge in self.environment.guard_edges(node) {
                search.offer(edge.to(), node, walk + f64::from(edge.length));
            }
            let farthest = place.distance(target).max(place.distance(ahead));
            if self.may_stand(place, farthest / (NEW_PLACE.1 * self.range))
                && level.sees(node, self.lead.node)
            {
                let cost = walk_cost
                    + self.distance_cost(place.distance(target))
                    + self.mates_cost(place, LINE_MARGIN);
                if best.is_none_or(|best| cost < best.0) && self.has_wide_view(place, effort) {
                    best = Some((cost, (place, node)));
                }
            }
        }
        best.map(|best| best.1)
    }

    /// Whether the guard would see the target from `place`, even if the target crouched.
    fn has_view(&self, place: Vec3, effort: &mut i32) -> bool {
        *effort += RAY_EFFORT;
        let eye = place + Vec3::Y * self.guard.body.def.eye_height;
        !(self.environment).is_hidden(eye, self.lead.position + Vec3::Y * CROUCH_HEIGHT)
    }

    /// Whether it would do so from both sides of `place`. A view that only grazes a jamb comes and goes.
    fn has_wide_view(&self, place: Vec3, effort: &mut i32) -> bool {
        let across = math::from_xz(math::towards(place, self.lead.position).perp()) * VIEW_MARGIN;
        [across, -across]
            .into_iter()
            .all(|side| self.has_view(place + side, effort))
    }

    fn has_mate_within(&self, place: Vec3, metres: f32) -> bool {
        (self.mates.iter().flatten()).any(|mate| mate.distance(place) < metres)
    }

    /// Whether the guard may stand at a place that is `excess` times as far from the target as it should be.
    fn may_stand(&self, place: Vec3, excess: f32) -> bool {
        excess <= 1.0 || self.has_mate_within(place, QUEUEING)
    }

    fn distance_cost(&self, distance: f32) -> f32 {
        let (least, most) = (NEW_PLACE.0 * self.range, NEW_PLACE.1 * self.range);
        DISTANCE_COST * (least - distance).max(distance - most).max(0.0)
            + BLOCKING_COST * f32::from(distance > self.range)
    }

    /// What it costs to crowd the guard's mates at `place`, and to cross lines of fire with them.
    fn mates_cost(&self, place: Vec3, margin: f32) -> f32 {
        let (target, radius) = (self.lead.position, self.guard.body.def.radius);
        let cost = |&mate: &Vec3| {
            let blocks = is_in_line((place, radius), (mate, target), margin)
                || is_in_line((mate, radius), (place, target), margin);
            CROWDING_COST * (1.0 - place.distance(mate) / MATE_GAP).max(0.0)
                + BLOCKING_COST * f32::from(blocks)
        };
        self.mates.iter().flatten().map(cost).sum()
    }
}
