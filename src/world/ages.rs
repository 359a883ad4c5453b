//! How fresh a hunter's plan is, for the benchmark.

use super::World;
use crate::ids::GuardId;

/// In seconds.
pub struct Ages {
    /// Since the belief or the place that its goal was chosen from.
    pub goal: f64,
    /// Since its squad lost sight of the target, if it has had no plan for a search since.
    pub unanswered_loss: f64,
}

/// None unless the guard is hunting.
pub fn ages(world: &World, guard: GuardId) -> Option<Ages> {
    let (guard, now) = (&world.state.guards[guard], world.state.time);
    let hunt = world.state.squads[guard.squad].hunt(guard.hunted()?)?;
    let (lead, plan) = (hunt.belief.lead(), guard.searcher.plan);
    let is_unanswered = lead.seen && (plan.direct || plan.begun < lead.time);
    Some(Ages {
        goal: now - plan.begun.max(0.0),
        unanswered_loss: if is_unanswered { now - lead.time } else { 0.0 },
    })
}
