//! Turns what a guard sees, of targets and of evidence, into stimuli.

use super::sight::{evidence_rate, perceive};
use super::{Percept, Senses, Stimulus, StimulusKind};
use crate::agents::{Agents, GLIMPSE, Guard, Meter};
use crate::base::clock::TICK;
use crate::base::ids::{FixtureId, GuardId, TargetId};
use crate::environment::{Environment, Kind};

/// Guards look for targets at every tick. They look for evidence, and rule out the places in view,
/// once in this many ticks.
pub(crate) const TICKS_PER_LOOK: u64 = 15;
/// The same interval, in seconds.
pub(crate) const LOOK_TIME: f32 = TICKS_PER_LOOK as f32 * TICK as f32;
/// How far from evidence whoever left it may be, in metres.
const EVIDENCE_UNCERTAINTY: f32 = 6.0;
const EVIDENCE_TRUST: f32 = 0.6;

impl Senses {
    /// What a guard perceives of a target, judged by the level alone and not by the game's rays.
    #[inline]
    pub fn percept(
        &self,
        environment: &Environment,
        guard: &Guard,
        target: TargetId,
    ) -> Option<Percept> {
        perceive(
            environment,
            &guard.body,
            &self.targets[target],
            guard.opened_spot,
            || (guard.mind.meter(target)).is_some_and(Meter::is_tracking),
        )
    }

    /// A sighting, if neither the level nor the game's rays hide the target from the guard.
    #[inline]
    pub fn look_for_target(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        observer: GuardId,
        target: TargetId,
        now: f64,
    ) -> Option<Stimulus<'static>> {
        let guard = &agents.guards[observer];
        let percept = self.percept(environment, guard, target)?;
        let kind = StimulusKind::Sight { target, percept };
        self.rays
            .confirm(observer, guard.body.eye(), target, &percept, now)
            .then(|| Stimulus {
                observer,
                ..Stimulus::new(kind, guard.squad, percept.position)
            })
    }
}

/// Has a guard look for `LOOK_TIME` at the most noticeable evidence that its squad has yet to find.
/// Returns a stimulus once the guard has looked for long enough to notice it.
pub(crate) fn look_for_evidence(
    environment: &Environment,
    agents: &mut Agents,
    observer: GuardId,
) -> Option<Stimulus<'static>> {
    let guard = &mut agents.guards[observer];
    let found = &agents.squads[guard.squad].found_evidence;
    let unfound = environment
        .fixtures()
        .iter()
        .filter_map(|(fixture, evidence)| match evidence.kind {
            Kind::Evidence { tag } if evidence.enabled && !found.contains(&fixture) => {
                let place = evidence.shape.centre;
                Some((
                    evidence_rate(environment, &guard.body, place),
                    fixture,
                    place,
                    tag,
                ))
            }
            _ => None,
        });
    let in_view = unfound.filter(|seen| seen.0 > 0.0);
    let Some((rate, fixture, place, tag)) = in_view.max_by_key(|seen| seen.0.to_bits()) else {
        guard.noticing = (FixtureId::NONE, 0.0);
        return None;
    };
    let so_far = if guard.noticing.0 == fixture {
        guard.noticing.1
    } else {
        0.0
    };
    guard.noticing = (
        fixture,
        so_far + rate * guard.acuity() * LOOK_TIME / GLIMPSE,
    );
    (guard.noticing.1 >= 1.0).then(|| Stimulus {
        observer,
        uncertainty: EVIDENCE_UNCERTAINTY,
        trust: EVIDENCE_TRUST,
        ..Stimulus::new(StimulusKind::Evidence { fixture, tag }, guard.squad, place)
    })
}
