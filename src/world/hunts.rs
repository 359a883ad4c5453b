//! Starting, feeding and ending hunts, and the changes of awareness that go with them.

use glam::Vec3;

use super::guard::Duty;
use super::squad::Hunt;
use super::{Cause, EventKind, World};
use crate::agents::{Awareness, Meter};
use crate::base::ids::{GuardId, SquadId, TargetId};
use crate::belief::{Belief, BeliefContext, LocationEvidence};

/// A target in view accounts for any noise that seems this near to it, in metres, beyond the
/// noise's own vagueness.
const EXPLAINED_WITHIN: f32 = 4.0;

/// How long after its last noise a hunt for someone unseen has gone cold, in seconds.
const COLD_AFTER: f64 = 8.0;

impl World {
    /// One of a squad's beliefs, with all that it needs.
    pub(super) fn belief_mut(
        &mut self,
        squad: SquadId,
        index: usize,
        now: f64,
    ) -> (&mut Belief, BeliefContext<'_>) {
        let Hunt { belief, watch, .. } = &mut self.state.squads[squad].hunts[index];
        (
            belief,
            BeliefContext {
                environment: &self.environment,
                model: &self.model,
                watched: watch.nodes(),
                scratch: &mut self.scratch,
                now,
            },
        )
    }

    /// Changes a guard's meter, and tells of any change of level.
    pub(super) fn change_meter<T>(
        &mut self,
        id: GuardId,
        subject: TargetId,
        cause: Cause,
        place: Vec3,
        change: impl FnOnce(&mut Meter) -> T,
    ) -> T {
        let guard = &mut self.state.guards[id];
        let meter = guard.mind.meter_mut(subject);
        let before = meter.level;
        let result = change(meter);
        if meter.level != before {
            self.state.squads[guard.squad].unsettled = true;
            self.tell(EventKind::AwarenessChanged, id, subject, cause, place);
        }
        result
    }

    pub(super) fn rouse(
        &mut self,
        guard: GuardId,
        subject: TargetId,
        level: Awareness,
        cause: Cause,
        place: Vec3,
    ) {
        self.change_meter(guard, subject, cause, place, |meter| meter.raise(level));
    }

    pub(super) fn alert_all(
        &mut self,
        squad: SquadId,
        subject: TargetId,
        cause: Cause,
        place: Vec3,
    ) {
        self.each_guard_of(squad, |world, guard| {
            world.rouse(guard, subject, Awareness::Alert, cause, place)
        });
    }

    /// A hunt with an empty belief, which must be fed at once.
    pub(super) fn start_hunt(&mut self, squad: SquadId, subject: TargetId, now: f64) -> usize {
        let squad = &mut self.state.squads[squad];
        let mut hunt = squad
            .spare
            .pop()
            .unwrap_or_else(|| Hunt::new(&self.environment, &self.model));
        hunt.belief.recycle(now);
        hunt.watch.clear();
        squad.hunts.push(Hunt {
            subject,
            sensed: false,
            reached: true,
            manned: false,
            ..hunt
        });
        squad.hunts.len() - 1
    }

    pub(super) fn end_hunt(&mut self, id: SquadId, subject: TargetId) {
        self.each_guard_of(id, |world, guard| {
            let position = world.state.guards[guard].body.position;
            world.change_meter(guard, subject, Cause::Game, position, |meter| {
                meter.set(Awareness::Unaware)
            });
            if world.state.guards[guard].hunted() == Some(subject) {
                world.assign(guard, Duty::Routine);
            }
        });
        let squad = &mut self.state.squads[id];
        if let Some(index) = squad.hunt_index(subject) {
            squad.spare.push(squad.hunts.remove(index));
        }
        squad.unsettled = true;
        self.state
            .fleeing
            .take_if(|fleeing| *fleeing == (id, subject));
    }

    /// A noise that has been looked into in vain is put down to a target who is still at large.
    /// Otherwise guards who never give up would hunt a second intruder for ever.
    pub(super) fn close_cold_lead(&mut self, id: SquadId, now: f64) {
        let squad = &self.state.squads[id];
        let is_cold =
            |hunt: &Hunt| !hunt.awaits_a_visit(now) && now - hunt.belief.lead().time > COLD_AFTER;
        let mut known = squad
            .hunts
            .iter()
            .filter(|hunt| hunt.subject != TargetId::NONE);
        if squad.hunt(TargetId::NONE).is_some_and(is_cold)
            && let Some(target) = known
                .find(|hunt| !hunt.in_sight(now))
                .map(|hunt| hunt.subject)
        {
            self.identify(id, target);
            self.end_hunt(id, TargetId::NONE);
        }
    }

    /// Whoever the squad had only heard is taken to be `target`.
    fn identify(&mut self, id: SquadId, target: TargetId) {
        self.each_guard_of(id, |world, guard| {
            let guard = &mut world.state.guards[guard];
            guard.mind.identify(target);
            if let Duty::Hunt {
                subject: subject @ TargetId::NONE,
                ..
            } = &mut guard.duty
            {
                *subject = target;
            }
        });
    }

    /// Collapses the squad's belief about `target`. Whoever it had only heard is taken to be this
    /// target.
    pub(super) fn sight(
        &mut self,
        id: SquadId,
        target: TargetId,
        position: Vec3,
        velocity: Vec3,
        now: f64,
    ) -> &mut Hunt {
        let squad = &self.state.squads[id];
        let (known, unknown) = (squad.hunt_index(target), squad.hunt_index(TargetId::NONE));
        if known.is_none() {
            self.identify(id, target);
        }
        let index = known
            .or(unknown)
            .unwrap_or_else(|| self.start_hunt(id, target, now));
        let (belief, context) = self.belief_mut(id, index, now);
        belief.sight(&context, position, velocity);
        let hunt = &mut self.state.squads[id].hunts[index];
        hunt.watch.renew(now);
        (hunt.subject, hunt.reached) = (target, true);
        hunt
    }

    pub(super) fn location(&self, position: Vec3, radius: f32, trust: f32) -> LocationEvidence {
        LocationEvidence {
            position,
            node: self.environment.locate(position),
            radius,
            trust,
        }
    }

    /// Gives a location to the hunt that best explains it, or starts one. Returns that hunt's
    /// subject.
    pub(super) fn pass_on(
        &mut self,
        squad: SquadId,
        location: LocationEvidence,
        sensed: bool,
        now: f64,
    ) -> TargetId {
        let hunts = &self.state.squads[squad].hunts;
        let is_near = |hunt: &&Hunt| {
            hunt.belief.lead().position.distance(location.position)
                <= 2.0 * location.radius + EXPLAINED_WITHIN
        };
        if let Some(hunt) = hunts.iter().filter(|hunt| hunt.in_sight(now)).find(is_near) {
            return hunt.subject;
        }
        self.scratch.weigh(&self.environment, &location);
        let unseen = hunts
            .iter()
            .enumerate()
            .filter(|(_, hunt)| !hunt.in_sight(now));
        let best = unseen
            .max_by_key(|(_, hunt)| hunt.belief.explains(&self.scratch).to_bits())
            .map(|(index, _)| index);
        let index = best.unwrap_or_else(|| self.start_hunt(squad, TargetId::NONE, now));
        self.hear(squad, index, &location, sensed, now);
        self.state.squads[squad].hunts[index].subject
    }

    /// The scratch must have weighed the location.
    pub(super) fn hear(
        &mut self,
        id: SquadId,
        index: usize,
        location: &LocationEvidence,
        sensed: bool,
        now: f64,
    ) {
        let (belief, mut context) = self.belief_mut(id, index, now);
        let is_new = belief.is_empty();
        belief.hear(&mut context, location);
        let squad = &mut self.state.squads[id];
        let hunt = &mut squad.hunts[index];
        hunt.sensed |= sensed;
        // A faint noise does not turn back a guard who is on its way to another.
        if is_new || location.trust >= 0.5 || sensed && !hunt.awaits_a_visit(now) {
            hunt.belief.follow_up(location, now);
            (hunt.reached, squad.unsettled) = (!sensed, true);
        }
        for &guard in &squad.guards {
            let guard = &mut self.state.guards[guard];
            if guard.hunted() == Some(hunt.subject) {
                guard.navigator.rethink(&guard.body, location.position, now);
            }
        }
    }
}
