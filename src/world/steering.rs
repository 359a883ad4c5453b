//! Turns each guard's duty into an aim, and keeps its route and gaze up with that.

use glam::Vec3;

use super::World;
use super::guard::{Duty, Guard, Routine};
use super::patrol::staleness;
use crate::base::ids::GuardId;
use crate::base::lanes::{self, Lanes};
use crate::base::math;
use crate::base::node_set::NodeMask;
use crate::belief::Belief;
use crate::environment::Environment;
use crate::planning::{Aim, LONGEST_HORIZON};

/// How near counts as being at a post or a stop, in metres.
pub(super) const AT_STOP: f32 = 0.5;

/// How near a follower keeps to its leader, in metres.
pub(super) const AT_HEEL: f32 = 1.8;

/// A hunter turns at once for a better chance. A patrol that changed its mind as readily would look
/// lost.
const HUNT_LOYALTY: f32 = 1.15;
const PATROL_LOYALTY: f32 = 5.0;

/// A patrol's horizon in seconds, by the crowd.
/// Long ways take fewer plans, but lead a few patrols down the same corridors.
const PATROL_HORIZON: (f64, f64, f64) = (0.4, 5.0, 13.0);

/// Seconds between choices of where to look.
const GLANCE_INTERVAL: f64 = 0.25;
const CALM_GLANCE_INTERVAL: f64 = 1.0;

/// The share of its look angle that a guard uses on patrol.
const PATROL_GAZE: f32 = 0.5;

/// A little skill goes a long way, so `cunning` is bent for the time to find a target to fall by
/// about the same share at each step.
fn skill(cunning: f32) -> f32 {
    let squared = cunning * cunning;
    cunning * (0.25 + 0.75 * squared * squared)
}

/// What it is worth to a hunter to turn its head to the nodes of a slice.
fn visible_belief(environment: &Environment, belief: &Belief, slice: usize) -> Lanes {
    let Some((afar, close_by)) = environment.cover() else {
        return belief.slice(slice);
    };
    let in_the_dark = NodeMask::new(slice, !environment.hiding_spots().mask(slice)).splat(0.1);
    lanes::multiply(
        belief.slice(slice),
        lanes::add(afar[slice], lanes::multiply(close_by[slice], in_the_dark)),
    )
}

impl World {
    pub(super) fn steer(&mut self, id: GuardId, now: f64) {
        if self.state.guards[id].duty == Duty::Routine
            && self.state.guards[id].is_active(now)
            && keep_routine(&mut self.state.guards[id], now)
        {
            self.drop_plan(id);
        }
        let aim = self.aim(&self.state.guards[id], now);
        if aim.is_none() && self.state.guards[id].aim.is_some() {
            self.drop_plan(id);
        }
        let (environment, guard) = (&self.environment, &mut self.state.guards[id]);
        guard.aim = aim;
        let Some(aim) = aim else {
            return;
        };
        guard.navigator.tick(environment, &guard.body, &aim, now);
        let squad = &self.state.squads[guard.squad];
        let hunt = guard.hunted().and_then(|subject| squad.hunt(subject));
        let worth = |slice| {
            hunt.map_or_else(
                || staleness(environment, squad, slice, now),
                |hunt| visible_belief(environment, &hunt.belief, slice),
            )
        };
        let freedom = if hunt.is_some() {
            (2.0 * aim.skill).min(1.0)
        } else {
            PATROL_GAZE
        };
        let interval = if guard.duty == Duty::Routine {
            CALM_GLANCE_INTERVAL
        } else {
            GLANCE_INTERVAL
        };
        guard.navigator.glance(
            environment,
            &guard.body,
            &mut self.gaze,
            (!aim.direct).then_some((freedom, worth)),
            (now, interval),
        );
    }

    /// None if it should stand where it is.
    fn aim(&self, guard: &Guard, now: f64) -> Option<Aim> {
        let area = self
            .environment
            .fixtures()
            .get(guard.bounds)
            .ok()
            .filter(|area| area.enabled);
        let go_to = |place: Vec3, node: u32| Aim {
            place,
            node,
            direct: true,
            speed: guard.body.def.walk_speed,
            skill: 1.0,
            loyalty: PATROL_LOYALTY,
            horizon: self.by_crowd(PATROL_HORIZON) as f32,
            since: 0.0,
            bounds: area.map(|area| area.shape),
        };
        let squad = &self.state.squads[guard.squad];
        match guard.duty {
            _ if !guard.is_active(now) => None,
            Duty::Hunt { subject, scout } => {
                let hunt = squad.hunt(subject)?;
                let lead = hunt.belief.lead();
                let radius = guard
                    .body
                    .sight_range()
                    .min(self.environment.level.sight_range())
                    + self.environment.level.spacing() / 2.0;
                let direct = hunt.in_sight(now) || scout && hunt.awaits_a_visit(now);
                Some(Aim {
                    direct,
                    speed: guard.body.def.run_speed,
                    skill: skill(squad.def.cunning),
                    loyalty: HUNT_LOYALTY,
                    horizon: self.model.shelf_life(radius, LONGEST_HORIZON),
                    since: lead.time,
                    ..go_to(lead.position, lead.node)
                })
            }
            Duty::Follow { leader, .. } => {
                let leader = &self.state.guards.get(leader).ok()?.body;
                // It sets off later than it stops, or it would shuffle.
                let slack = if guard.aim.is_some() {
                    AT_HEEL
                } else {
                    1.4 * AT_HEEL
                };
                (leader.position.distance(guard.body.position) > slack)
                    .then(|| go_to(leader.position, leader.node))
            }
            Duty::Routine if guard.attention(now).is_some() && guard.mind.is_aware() => None,
            Duty::Routine => match guard.routine.stop() {
                None => Some(Aim {
                    direct: false,
                    ..go_to(guard.body.position, guard.body.node)
                }),
                Some(_) if is_at_stop(guard) && guard.navigator.route.points().is_empty() => None,
                Some(stop) => Some(
                    guard
                        .aim
                        .filter(|aim| aim.direct && aim.place == stop.position)
                        .map_or_else(
                            || go_to(stop.position, self.environment.locate(stop.position)),
                            |aim| go_to(aim.place, aim.node),
                        ),
                ),
            },
        }
    }
}

pub(super) fn is_at_stop(guard: &Guard) -> bool {
    !guard.body.can_walk()
        || guard
            .routine
            .stop()
            .is_some_and(|stop| math::walk_apart(stop.position, guard.body.position) <= AT_STOP)
}

/// Waits at stops, and says when it moves on to the next.
fn keep_routine(guard: &mut Guard, now: f64) -> bool {
    // One that cannot get to a stop waits as near to it as it can.
    let is_stranded = guard.navigator.time_at_goal(now).is_some()
        && guard
            .navigator
            .goal
            .is_some_and(|goal| goal.viewpoint.is_some());
    let has_arrived = is_at_stop(guard) || is_stranded;
    guard.returning &= !has_arrived && guard.routine.stop().is_some();
    let Routine::Route {
        stops,
        next,
        arrived_at,
    } = &mut guard.routine
    else {
        return false;
    };
    *arrived_at = has_arrived.then(|| arrived_at.unwrap_or(now));
    let moves_on = arrived_at
        .take_if(|time| now - *time >= f64::from(stops[*next].wait))
        .is_some();
    if moves_on {
        *next = (*next + 1) % stops.len();
    }
    moves_on
}
