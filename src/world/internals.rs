//! What the benchmark and the tests need from inside a world.

use super::World;
use crate::base::ids::GuardId;
use crate::planning::Objective;
use crate::simulation::Simulation;

/// How old a hunter's plan is, in seconds.
pub struct Ages {
    /// The time since the plan was begun.
    pub goal: f64,
    /// For a guard who has just lost sight of its target and has yet to get a plan to search for
    /// it, the time since the last sighting.
    pub unanswered_sighting: Option<f64>,
}

/// The ages of a guard's plan, or `None` unless the guard is hunting.
pub fn ages(world: &World, id: GuardId) -> Option<Ages> {
    let Simulation {
        agents,
        hunts,
        scheduler,
        ..
    } = &world.simulation;
    let (guard, plan, now) = (
        &agents.guards[id],
        scheduler.navigators[id].plan,
        world.now(),
    );
    let hunt = hunts.of_guard(guard)?;
    let (lead, has_seen) = (
        hunt.belief.lead,
        guard.mind.meter(hunt.subject.target)?.seen_at.is_some(),
    );
    let is_unanswered =
        has_seen && lead.seen && (plan.objective == Objective::Reach || plan.begun < lead.time);
    Some(Ages {
        goal: now - plan.begun.max(0.0),
        unanswered_sighting: is_unanswered.then_some(now - lead.time),
    })
}

/// Breaks a world by removing its squads but not their guards.
pub fn lose_squads(world: &mut World) {
    world.simulation.agents.squads = Default::default();
}
