//! Feeds a stimulus to the belief of the hunt that it belongs to.

use glam::Vec3;

use super::ending::{hand_over, retire};
use super::hunt::USUAL_STRENGTH;
use super::{Hunt, Hunts, MAX_STRANGERS, Sighting, SquadHunts};
use crate::agents::{Agents, Replan, Subject};
use crate::base::ids::{SquadId, TargetId};
use crate::belief::LocationEvidence;
use crate::environment::Environment;
use crate::senses::{Stimulus, StimulusKind};

/// Two signs are of the same spot if they are within this many metres of each other, plus their
/// uncertainties.
const SAME_SPOT: f32 = 4.0;
/// A stimulus with this much trust becomes the lead even while a guard is on its way to another.
const DIVERTING_TRUST: f32 = 0.5;
/// A subject may run this many times as fast as the world's `target_speed`.
const SPRINT: f32 = 1.3;
/// A belief that gives a stimulus at least this likelihood explains it, however far off the lead is.
const LIKELY: f32 = 1e-4;

/// How many metres the stimulus is beyond the spot of the hunt's lead. It is negative within it.
fn distance_beyond_lead(hunt: &Hunt, stimulus: &Stimulus) -> f32 {
    let lead = hunt.belief.lead;
    lead.position.distance(stimulus.place) - SAME_SPOT - lead.radius - 2.0 * stimulus.uncertainty
}

impl Hunts {
    /// Collapses the squad's belief about `target` onto the stimulus. When the target comes into
    /// sight, it accounts for each stranger whom it could be, and for any minor noise.
    pub(super) fn feed_sighting(
        &mut self,
        environment: &Environment,
        agents: &mut Agents,
        stimulus: &Stimulus,
        (target, velocity): (TargetId, Vec3),
        now: f64,
    ) {
        let (squad, subject) = (stimulus.squad, Subject::from(target));
        let mut was_sought = self.find(squad, subject).is_some();
        if !(self.find(squad, subject)).is_some_and(|hunt| hunt.in_sight(now)) {
            for index in (0..self.of(squad).len()).rev() {
                let hunt = &self.of(squad)[index];
                if hunt.subject.is_stranger()
                    && (!hunt.is_grave || self.is_within_run(environment, hunt, stimulus, now))
                {
                    was_sought |= hunt.is_grave;
                    hand_over(self, agents, squad, hunt.subject, subject);
                }
            }
        }
        let known = self.index_of(squad, subject);
        let Some(index) = known.or_else(|| self.start(environment, squad, subject, now)) else {
            return;
        };
        let SquadHunts {
            active, memories, ..
        } = &mut self.squads[squad];
        let sighting = Sighting {
            position: stimulus.place,
            velocity,
            time: now,
        };
        let is_measured = matches!(stimulus.kind, StimulusKind::Sight { .. });
        if agents.squads[squad].def.memory_time > 0.0 {
            memories.see(
                (environment, &self.model.def),
                &mut active[index],
                sighting,
                (was_sought, is_measured),
            );
        }
        active[index].track.sighting = Some(sighting);
        let (belief, context) = self.belief_mut(environment, squad, index, now);
        belief.sight(&context, stimulus.place, velocity);
        let hunt = &mut self.of_mut(squad)[index];
        hunt.watch.renew(now);
        hunt.follow_new_lead(USUAL_STRENGTH);
        hunt.uses_senses = stimulus.uses_senses;
    }

    /// Gives a stimulus of unknown cause to the hunt that best explains it, or starts a hunt for a
    /// stranger. Returns that hunt's subject.
    pub(super) fn feed_unexplained(
        &mut self,
        environment: &Environment,
        agents: &mut Agents,
        (stimulus, is_grave): (&Stimulus, bool),
        now: f64,
    ) -> Subject {
        let squad = stimulus.squad;
        let is_in_view_nearby =
            |hunt: &&Hunt| hunt.in_sight(now) && distance_beyond_lead(hunt, stimulus) <= 0.0;
        if let Some(hunt) = self.of(squad).iter().find(is_in_view_nearby) {
            return hunt.subject;
        }
        let location = self.weigh(environment, stimulus);
        let index = self.best_explanation(environment, stimulus, &location, now);
        let index = index.or_else(|| {
            let subject = self.make_room(agents, squad, is_grave, now)?;
            self.start(environment, squad, subject, now)
        });
        let Some(index) = index else {
            return Subject::default();
        };
        // A minor noise must not draw the scout away from a grave lead, a few metres at a time.
        let hunt = &self.of(squad)[index];
        let may_lead = is_grave || !hunt.is_grave || !hunt.awaits_a_visit(now);
        let news = (index, &location, may_lead);
        self.feed(environment, agents, stimulus, news, now);
        self.of(squad)[index].subject
    }

    /// Whether the hunt's subject had time to get from the lead to the stimulus in a straight line,
    /// or by a teleporter.
    fn is_within_run(
        &self,
        environment: &Environment,
        hunt: &Hunt,
        stimulus: &Stimulus,
        now: f64,
    ) -> bool {
        let lead = hunt.belief.lead;
        let saved = environment
            .level
            .teleporter_saving(lead.position, stimulus.place);
        distance_beyond_lead(hunt, stimulus) - saved
            <= SPRINT * self.model.def.target_speed * (now - lead.time) as f32
    }

    /// The index of the likeliest hunt whose subject could have caused the stimulus. A doubtful
    /// stimulus cannot join a hunt whose scout is on its way to somewhere else, since nobody would
    /// then look into it.
    fn best_explanation(
        &self,
        environment: &Environment,
        stimulus: &Stimulus,
        location: &LocationEvidence,
        now: f64,
    ) -> Option<usize> {
        let is_report = matches!(stimulus.kind, StimulusKind::ReportedNoise);
        let explains = |hunt: &Hunt, likelihood: f32| {
            // Belief spreads along the links, so where there is none a wall is in the way, unless
            // guards have just ruled the place out.
            let has_a_way =
                likelihood > 0.0 || environment.level.sees(hunt.belief.lead.node, location.node);
            let is_possible = likelihood >= LIKELY
                || has_a_way && self.is_within_run(environment, hunt, stimulus, now);
            let may_divert = is_report
                || stimulus.trust >= DIVERTING_TRUST
                || !hunt.awaits_a_visit(now)
                || distance_beyond_lead(hunt, stimulus) <= 0.0;
            // A game's reports say how to share one stranger's belief among places.
            is_possible && may_divert || is_report && hunt.subject.is_stranger()
        };
        let hunts = self.of(stimulus.squad).iter().enumerate();
        let best = hunts
            .filter(|(_, hunt)| !hunt.in_sight(now))
            .map(|(index, hunt)| (index, hunt, hunt.belief.likelihood(&self.scratch)))
            .filter(|&(_, hunt, likelihood)| explains(hunt, likelihood))
            .max_by_key(|&(_, _, likelihood)| likelihood.to_bits());
        best.map(|(index, ..)| index)
    }

    /// A subject for one more stranger. If the squad has too many, it drops the hunt that matters
    /// least. There is no room for a minor stimulus if every hunt is grave or has a guard on it.
    fn make_room(
        &mut self,
        agents: &Agents,
        squad: SquadId,
        is_grave: bool,
        now: f64,
    ) -> Option<Subject> {
        let mut strangers = (0..MAX_STRANGERS).map(Subject::stranger);
        if let Some(free) = strangers.find(|&subject| self.find(squad, subject).is_none()) {
            return Some(free);
        }
        let importance = |hunt: &Hunt| {
            let mut guards = agents.members(squad);
            let is_manned = guards.any(|(_, guard)| guard.hunted() == Some(hunt.subject));
            let is_warm = !hunt.is_cold(now);
            let time = hunt.belief.lead.time.to_bits();
            (is_warm && hunt.is_grave, is_warm && is_manned, time)
        };
        let strangers = (self.of(squad).iter()).filter(|hunt| hunt.subject.is_stranger());
        let least = strangers.min_by_key(|hunt| importance(hunt))?;
        let ((is_pressing, is_manned, _), subject) = (importance(least), least.subject);
        (is_grave || !is_pressing && !is_manned).then(|| {
            retire(self, squad, subject);
            subject
        })
    }

    /// Feeds a stimulus to the hunt for `subject`, which begins if there is none.
    pub(super) fn feed_known(
        &mut self,
        environment: &Environment,
        agents: &mut Agents,
        stimulus: &Stimulus,
        subject: Subject,
        now: f64,
    ) {
        let known = self.index_of(stimulus.squad, subject);
        if known.is_some_and(|index| self.of(stimulus.squad)[index].in_sight(now)) {
            return;
        }
        let Some(index) = known.or_else(|| self.start(environment, stimulus.squad, subject, now))
        else {
            return;
        };
        let location = self.weigh(environment, stimulus);
        self.feed(environment, agents, stimulus, (index, &location, true), now);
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

    /// The share of its trust that a stimulus keeps. Old news counts for little with a hunt whose own lead
    /// places the subject more closely, as in a Kalman filter.
    fn weight_of_news(
        &self,
        environment: &Environment,
        stimulus: &Stimulus,
        index: usize,
        now: f64,
    ) -> f32 {
        let belief = &self.of(stimulus.squad)[index].belief;
        let is_old = matches!(
            stimulus.kind,
            StimulusKind::Clue { .. } | StimulusKind::Testimony { .. }
        );
        if !is_old || belief.is_empty() {
            return 1.0;
        }
        let age = (now - belief.lead.time).max(0.0) as f32;
        let own =
            1.0 + belief.lead.radius + self.model.spread_after(age, environment.level.spacing());
        own * own / (own * own + stimulus.uncertainty * stimulus.uncertainty)
    }

    /// Moves belief to the `location` that [`Self::weigh`] has just returned, and asks for new
    /// plans for the hunters.
    fn feed(
        &mut self,
        environment: &Environment,
        agents: &mut Agents,
        stimulus: &Stimulus,
        (index, location, may_lead): (usize, &LocationEvidence, bool),
        now: f64,
    ) {
        let weight = self.weight_of_news(environment, stimulus, index, now);
        let location = &LocationEvidence {
            trust: location.trust * weight,
            ..*location
        };
        let may_lead = may_lead && weight >= 0.5;
        let (belief, mut context) = self.belief_mut(environment, stimulus.squad, index, now);
        let is_new = belief.is_empty();
        belief.hear(&mut context, location);
        let (hunt, squad) = (
            &mut self.of_mut(stimulus.squad)[index],
            &mut agents.squads[stimulus.squad],
        );
        hunt.uses_senses |= stimulus.uses_senses;
        if is_new || may_lead && (stimulus.uses_senses || stimulus.trust >= DIVERTING_TRUST) {
            hunt.belief.set_lead(location, now);
            hunt.follow_new_lead(match stimulus.kind {
                StimulusKind::Sound { sound, .. } => sound.noise.range.max(1.0),
                _ => USUAL_STRENGTH,
            });
            squad.needs_duties = true;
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
