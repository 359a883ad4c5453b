//! What the benchmark and the tests need from inside a world.

use super::World;
use crate::base::ids::GuardId;

/// How fresh a hunter's plan is, in seconds.
pub struct Ages {
    /// Since the belief or the place that its goal was chosen from.
    pub goal: f64,
    /// Since its squad last saw a target that the guard itself saw, until it has a plan to search.
    pub unanswered_sighting: Option<f64>,
}

/// None unless the guard is hunting.
pub fn ages(world: &World, guard: GuardId) -> Option<Ages> {
    let (guard, now) = (&world.state.guards[guard], world.state.time);
    let hunt = world.state.squads[guard.squad].hunt(guard.hunted()?)?;
    let (lead, plan) = (hunt.belief.lead(), guard.navigator.plan);
    let has_seen = guard.mind.meter(hunt.subject)?.seen_at.is_some();
    let is_unanswered = has_seen && lead.seen && (plan.direct || plan.begun < lead.time);
    Some(Ages {
        goal: now - plan.begun.max(0.0),
        unanswered_sighting: is_unanswered.then_some(now - lead.time),
    })
}

/// Leaves its guards without their squads.
pub fn lose_squads(world: &mut World) {
    world.state.squads = Default::default();
}
