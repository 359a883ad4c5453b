//! Finds which guards have another in their line of fire. The crowd's hash keeps the cost of each line
//! to the people who are near it.

use glam::Vec3;

use super::Navigators;
use super::crowd::Crowd;
use crate::agents::{Agents, Awareness};
use crate::base::math;

/// A line of fire must pass this many metres clear of a body.
const CLEARANCE: f32 = 0.15;

/// Whether a body of `radius` at `place` is between `from` and `to`, with `margin` metres to spare.
pub(crate) fn is_in_line(
    (place, radius): (Vec3, f32),
    (from, to): (Vec3, Vec3),
    margin: f32,
) -> bool {
    let nearest = math::nearest_on_segment(place, from, to);
    nearest != from && nearest != to && nearest.distance(place) < radius + CLEARANCE + margin
}

/// Notes the target at which each guard has a clear shot, if any.
pub(super) fn note_clear_shots(
    crowd: &Crowd,
    agents: &Agents,
    navigators: &mut Navigators,
    now: f64,
) {
    for (id, guard) in agents.guards.iter() {
        let meter = guard.sees_someone().then(|| guard.foremost_meter());
        navigators[id].clear_shot = meter.and_then(|meter| {
            let line = (guard.body.position, meter.seen_place?);
            let is_blocked = || {
                crowd.any_along(line, CLEARANCE, |other| {
                    is_in_line((other.position, other.radius), line, 0.0)
                })
            };
            (meter.level == Awareness::Alert && guard.sees(meter.subject, now) && !is_blocked())
                .then_some(meter.subject)
        });
    }
}
