//! How fresh a hunter's plan is, for the benchmark.

use super::World;
use crate::ids::GuardId;

/// In seconds.
pub struct Ages {
    /// Since the belief or the place that its goal was chosen from.
    pub goal: f64,
    /// Since its squad saw the target, unless it has had a plan for a search since or another lead.
    pub unanswered_sighting: Option<f64>,
    /// Whether the guard itself has only just seen the target.
    pub is_witness: bool,
}

/// None unless the guard is hunting.
pub fn ages(world: &World, guard: GuardId) -> Option<Ages> {
    let (guard, now) = (&world.state.guards[guard], world.state.time);
    let hunt = world.state.squads[guard.squad].hunt(guard.hunted()?)?;
    let (lead, plan) = (hunt.belief.lead(), guard.searcher.plan);
    let is_unanswered = lead.seen && (plan.direct || plan.begun < lead.time);
    Some(Ages {
        goal: now - plan.begun.max(0.0),
        unanswered_sighting: is_unanswered.then_some(now - lead.time),
        is_witness: guard.mind.meter(hunt.subject)?.seen_at.is_some(),
    })
}
