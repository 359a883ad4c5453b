//! Feeds a stimulus to the belief of the hunt that it belongs to.

use glam::Vec3;

use super::ending::identify;
use super::{Hunt, Hunts};
use crate::agents::{Agents, Replan};
use crate::base::ids::TargetId;
use crate::belief::LocationEvidence;
use crate::environment::Environment;
use crate::senses::Stimulus;

/// A target in view accounts for a noise within this many metres of it, plus twice the noise's
/// uncertainty.
const EXPLAINED_WITHIN: f32 = 4.0;
/// A stimulus with this much trust becomes the lead even while a guard is on its way to another.
const DIVERTING_TRUST: f32 = 0.5;

impl Hunts {
    /// Collapses the squad's belief about `target` onto the stimulus. If the squad had only heard
    /// someone, that hunt becomes the hunt for this target.
    pub(super) fn feed_sighting(
        &mut self,
        environment: &Environment,
        agents: &mut Agents,
        stimulus: &Stimulus,
        (target, velocity): (TargetId, Vec3),
        now: f64,
    ) {
        let squad = stimulus.squad;
        let known = self.index_of(squad, target);
        if known.is_none() {
            identify(agents, squad, target);
        }
        let index = known.or(self.index_of(squad, TargetId::NONE));
        let index = index.unwrap_or_else(|| self.start(environment, squad, target, now));
        let (belief, context) = self.belief_mut(environment, squad, index, now);
        belief.sight(&context, stimulus.place, velocity);
        let hunt = &mut self.of_mut(squad)[index];
        hunt.watch.renew(now);
        (hunt.subject, hunt.lead_visited, hunt.uses_senses) = (target, true, stimulus.uses_senses);
    }

    /// Gives a stimulus of unknown cause to the hunt that best explains it, or starts a hunt for
    /// someone unseen. Returns that hunt's subject.
    pub(super) fn feed_unexplained(
        &mut self,
        environment: &Environment,
        agents: &mut Agents,
        stimulus: &Stimulus,
        now: f64,
    ) -> TargetId {
        let squad = stimulus.squad;
        let is_in_view_nearby = |hunt: &&Hunt| {
            let distance = hunt.belief.lead.position.distance(stimulus.place);
            hunt.in_sight(now) && distance <= 2.0 * stimulus.uncertainty + EXPLAINED_WITHIN
        };
        if let Some(hunt) = self.of(squad).iter().find(is_in_view_nearby) {
            return hunt.subject;
        }
        let location = self.weigh(environment, stimulus);
        let unseen = self
            .of(squad)
            .iter()
            .enumerate()
            .filter(|(_, hunt)| !hunt.in_sight(now));
        let best = unseen.max_by_key(|(_, hunt)| hunt.belief.likelihood(&self.scratch).to_bits());
        let index = match best {
            Some((index, _)) => index,
            None => self.start(environment, squad, TargetId::NONE, now),
        };
        self.feed(environment, agents, stimulus, (index, &location), now);
        self.of(squad)[index].subject
    }

    /// Starts a hunt for `subject` around the stimulus.
    pub(super) fn start_around(
        &mut self,
        environment: &Environment,
        agents: &mut Agents,
        stimulus: &Stimulus,
        subject: TargetId,
        now: f64,
    ) {
        let index = self.start(environment, stimulus.squad, subject, now);
        let location = self.weigh(environment, stimulus);
        self.feed(environment, agents, stimulus, (index, &location), now);
    }

    /// Fills `scratch` with the nodes that the stimulus may have come from.
    fn weigh(&mut self, environment: &Environment, stimulus: &Stimulus) -> LocationEvidence {
        let location = LocationEvidence::new(
            environment,
            stimulus.place,
            stimulus.uncertainty,
            stimulus.trust,
        );
        self.scratch.weigh(environment, &location);
        location
    }

    /// Moves belief to the `location` that [`Self::weigh`] has just returned, and asks for new
    /// plans for the hunters.
    fn feed(
        &mut self,
        environment: &Environment,
        agents: &mut Agents,
        stimulus: &Stimulus,
        (index, location): (usize, &LocationEvidence),
        now: f64,
    ) {
        let (belief, mut context) = self.belief_mut(environment, stimulus.squad, index, now);
        let is_new = belief.is_empty();
        belief.hear(&mut context, location);
        let (hunt, squad) = (
            &mut self.of_mut(stimulus.squad)[index],
            &mut agents.squads[stimulus.squad],
        );
        hunt.uses_senses |= stimulus.uses_senses;
        if is_new
            || stimulus.trust >= DIVERTING_TRUST
            || stimulus.uses_senses && !hunt.awaits_a_visit(now)
        {
            hunt.belief.set_lead(location, now);
            (hunt.lead_visited, squad.needs_duties) = (!stimulus.uses_senses, true);
        }
        let hunters = squad
            .guards
            .iter()
            .filter(|&&guard| agents.guards[guard].hunted() == Some(hunt.subject));
        agents
            .replans
            .extend(hunters.map(|&guard| (guard, Replan::News(stimulus.place, now))));
    }
}
