//! The targets whom a guard perceives as bodies in its way, or in the way of a door that it shuts.
//!
//! This changes no awareness. A guard who steered round someone it had not perceived would give
//! that person away, so a hidden or unnoticed target is never among them.

use glam::Vec3;

use super::{Senses, Stance, reach};
use crate::agents::Guard;
use crate::base::ids::TargetId;
use crate::base::math;
use crate::environment::{AreaKind, Environment, Shape};

/// A guard feels someone who walks openly within this many metres of its body, on any side.
const FELT: f32 = 0.8;
/// A guard feels someone who crouches only within this many metres.
const BRUSHED: f32 = 0.15;

/// The body of a target, as a guard perceives it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bystander {
    pub target: TargetId,
    pub position: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
}

impl Senses {
    /// Whether a guard who pushed a door shut would feel it meet a target's body.
    pub fn is_door_obstructed(&self, door: &Shape) -> bool {
        self.targets.iter().any(|(_, target)| {
            let pose = target.pose.filter(|pose| pose.stance != Stance::Hidden);
            pose.is_some_and(|pose| door.widened(target.def.radius).holds(pose.position))
        })
    }

    /// The targets within `range` metres whom the guard has recognised, and those that it sees or
    /// feels but has no reason to suspect.
    pub fn bystanders(
        &self,
        environment: &Environment,
        guard: &Guard,
        range: f32,
    ) -> impl Iterator<Item = Bystander> {
        let body = &guard.body;
        self.targets.iter().filter_map(move |(id, target)| {
            let pose = target.pose.filter(|pose| pose.stance != Stance::Hidden)?;
            let (position, radius) = (pose.position, target.def.radius);
            let gap = math::ground_distance(position, body.position) - radius - body.def.radius;
            if gap > range {
                return None;
            }
            let is_recognised = (guard.mind.meter(id)).is_some_and(|meter| meter.seen_at.is_some())
                && self.percept(environment, guard, id).is_some();
            let is_harmless = || {
                target.suspicion_to(environment, body, position) < 1.0
                    || environment.is_in(AreaKind::Safe, position)
            };
            let is_perceived = || {
                let chest = position + Vec3::Y * (0.5 * target.def.eye_height);
                let reach = reach(target.light(environment, position));
                let head = position + Vec3::Y * target.def.eye_height;
                let is_in_zone = |point| body.zone_holding(point, reach).is_some();
                let is_felt = gap
                    <= if pose.stance == Stance::Standing {
                        FELT
                    } else {
                        BRUSHED
                    };
                is_felt && !environment.is_occluded(body.eye(), chest)
                    || (is_in_zone(chest) || is_in_zone(head))
                        && !environment.is_hidden(body.eye(), chest)
            };
            (is_recognised || is_harmless() && is_perceived()).then_some(Bystander {
                target: id,
                position,
                velocity: pose.velocity,
                radius,
            })
        })
    }
}
