//! What guards' eyes do to their awareness and their squads' beliefs.

use glam::Vec3;

use super::guard::{Duty, Routine};
use super::step::TICK;
use super::{Cause, EventKind, World};
use crate::agents::Awareness;
use crate::base::ids::{FixtureId, GuardId, SquadId, TargetId};
use crate::base::lanes::{self, LANES};
use crate::belief::BeliefContext;
use crate::environment::Kind;
use crate::senses::{self, GLIMPSE, Percept};

/// Guards look out for targets at every tick, and for everything else at every so many.
pub(super) const TICKS_PER_LOOK: u64 = 15;
const LOOK_TIME: f32 = TICKS_PER_LOOK as f32 * TICK as f32;

/// How much of a look counts against a target that is disguised, or whose light or cover only the
/// game knows.
const OVERLOOKED: f32 = 0.25;

/// How long it takes to check a hiding spot, in seconds.
const CHECK_TIME: f64 = 0.8;

/// How far from evidence whoever left it may be, in metres.
const EVIDENCE_VAGUENESS: f32 = 6.0;

/// How long something turns the head of a guard who has other things to do, in seconds.
pub(super) const ATTENTION_TIME: f64 = 2.0;

impl World {
    pub(super) fn look_for_targets(&mut self, id: GuardId, now: f64) {
        for index in 0..self.state.targets.capacity() {
            let guard = &self.state.guards[id];
            let Some(target) = self.state.targets.id_at(index) else {
                continue;
            };
            if let Some(percept) = senses::perceive(
                &self.environment,
                &guard.body,
                &self.state.targets[target],
                guard.opened,
            ) && self.is_confirmed(id, target, &percept, now)
            {
                self.see(id, target, &percept, now);
            }
        }
    }

    fn see(&mut self, id: GuardId, target: TargetId, percept: &Percept, now: f64) {
        let guard = &self.state.guards[id];
        let (squad, place) = (guard.squad, percept.position);
        let (acuity, is_looking) = (guard.mind.acuity(&guard.body.def), guard.mind.is_aware());
        let cause = if percept.touching {
            Cause::Touch
        } else {
            Cause::Sight
        };
        let before = guard.mind.meter(target).copied().unwrap_or_default();
        if !self.change_meter(id, target, cause, place, |meter| {
            meter.see(percept, acuity, is_looking, TICK)
        }) {
            return;
        }
        self.sight(squad, target, place, percept.velocity, now)
            .sensed = true;
        self.state.squads[squad].unsettled |= before.seen_at.is_none();

        let guard = &mut self.state.guards[id];
        guard.mind.identify(target);
        guard.attention = Some((place, now + ATTENTION_TIME));
        let meter = guard.mind.meter_mut(target);
        let is_alert = meter.level == Awareness::Alert;
        let catches = is_alert && percept.touching && percept.rate > 0.0 && !meter.caught;
        // It has to let go properly before it can catch the target again.
        meter.caught =
            catches || meter.caught && guard.body.position.distance(place) < 2.0 * percept.reach;
        meter.seen_at = Some(now);
        if before.seen_at.is_none() || is_alert && before.level < Awareness::Alert {
            self.tell(
                if is_alert {
                    EventKind::Spotted
                } else {
                    EventKind::Glimpsed
                },
                id,
                target,
                cause,
                place,
            );
        }
        if catches {
            self.tell(EventKind::Caught, id, target, Cause::Touch, place);
        }
        if is_alert {
            self.raise_cry(id, target, place, now);
        }
    }

    /// Tells the aware guards of the squad by radio, and anyone in earshot by shouting.
    fn raise_cry(&mut self, id: GuardId, subject: TargetId, place: Vec3, now: f64) {
        self.each_guard_of(self.state.guards[id].squad, |world, mate| {
            if world.state.guards[mate].mind.is_aware() && world.state.guards[mate].is_active(now) {
                world.rouse(mate, subject, Awareness::Alert, Cause::Ally, place);
            }
        });
        self.shout(id, subject, now);
    }

    pub(super) fn look_for_evidence(&mut self, id: GuardId, now: f64) {
        let guard = &mut self.state.guards[id];
        let squad = guard.squad;
        let unfound = self
            .environment
            .fixtures()
            .iter()
            .filter_map(|(fixture, evidence)| match evidence.kind {
                Kind::Evidence { tag }
                    if evidence.enabled
                        && !self.state.squads[squad].found_evidence.contains(&fixture) =>
                {
                    let place = evidence.shape.centre;
                    Some((
                        senses::evidence_rate(&self.environment, &guard.body, place),
                        fixture,
                        place,
                        tag,
                    ))
                }
                _ => None,
            });
        let Some((rate, fixture, place, tag)) = unfound
            .filter(|seen| seen.0 > 0.0)
            .max_by_key(|seen| seen.0.to_bits())
        else {
            guard.staring = (FixtureId::NONE, 0.0);
            return;
        };
        let so_far = if guard.staring.0 == fixture {
            guard.staring.1
        } else {
            0.0
        };
        guard.staring = (
            fixture,
            so_far + rate * guard.mind.acuity(&guard.body.def) * LOOK_TIME / GLIMPSE,
        );
        if guard.staring.1 >= 1.0 {
            self.state.squads[squad].found_evidence.push(fixture);
            let subject = self.pass_on(
                squad,
                self.location(place, EVIDENCE_VAGUENESS, 0.6),
                true,
                now,
            );
            self.rouse(id, subject, Awareness::Alert, Cause::Evidence, place);
            let event = self.tell(EventKind::FoundEvidence, id, subject, Cause::Sight, place);
            (event.fixture, event.tag) = (fixture, tag);
            self.raise_cry(id, subject, place, now);
        }
    }

    /// A guard who has stood at a hiding spot for a moment opens it.
    pub(super) fn check_hiding_spot(&mut self, id: GuardId, now: f64) {
        let guard = &mut self.state.guards[id];
        guard
            .opened
            .take_if(|spot| spot.distance(guard.body.position) > 3.0);
        let has_waited = guard
            .navigator
            .time_at_goal(now)
            .is_some_and(|time| time >= CHECK_TIME);
        let Some((goal, subject)) = guard
            .navigator
            .goal
            .zip(guard.hunted())
            .filter(|_| has_waited)
        else {
            return;
        };
        let Some((fixture, place)) = self.environment.hiding_spot_at(goal.node) else {
            return;
        };
        let is_first_look = guard.opened.replace(place) != Some(place);
        let (squad, body) = (guard.squad, &guard.body);
        let is_inside =
            |(_, target)| senses::perceive(&self.environment, body, target, Some(place)).is_some();
        if self.state.targets.iter().any(is_inside) {
            return;
        }
        for index in 0..self.state.squads[squad].hunts.len() {
            let (belief, mut context) = self.belief_mut(squad, index, now);
            belief.clear_spot(&mut context, goal.node);
        }
        if is_first_look {
            self.tell(EventKind::ClearedSpot, id, subject, Cause::Sight, place)
                .fixture = fixture;
        }
    }

    pub(super) fn note_patrols_views(&mut self, squad: SquadId, now: f64) {
        let squad = &mut self.state.squads[squad];
        for guard in squad.guards.iter().map(|&guard| &self.state.guards[guard]) {
            if matches!(guard.routine, Routine::FreePatrol)
                && guard.duty == Duty::Routine
                && guard.is_active(now)
                && !guard.mind.is_aware()
            {
                guard.body.view(&self.environment, &mut self.view);
                for &node_mask in &self.view {
                    let viewed = &mut squad.viewed[node_mask.slice()];
                    *viewed = lanes::reset(*viewed, node_mask, now as f32);
                }
            }
        }
    }

    /// Rules out what the squad's aware guards can see. Returns the effort.
    pub(super) fn look_around(&mut self, squad: SquadId, now: f64) -> i32 {
        let mut effort = 0;
        let Self {
            environment,
            model,
            state,
            scratch,
            look,
            ..
        } = self;
        let squad = &mut state.squads[squad];
        let is_open = |hunt: &&mut super::squad::Hunt| {
            hunt.sensed && !(hunt.belief.lead().seen && hunt.belief.lead().time == now)
        };
        squad
            .hunts
            .iter_mut()
            .filter(is_open)
            .for_each(|hunt| hunt.watch.renew(now));

        for guard in squad
            .guards
            .iter()
            .map(|&guard| &state.guards[guard])
            .filter(|guard| guard.is_active(now) && guard.mind.is_aware())
        {
            let mut hunts = squad.hunts.iter_mut().filter(is_open).peekable();
            if hunts.peek().is_some() {
                look.take(
                    environment,
                    &guard.body,
                    guard.mind.acuity(&guard.body.def),
                    LOOK_TIME,
                );
                effort += 3 * look.plain.len() as i32;
            }
            for hunt in hunts {
                let may_overlook = model.def.max_rays > 0
                    || state
                        .targets
                        .get(hunt.subject)
                        .is_ok_and(|target| target.may_be_overlooked());
                if !may_overlook {
                    hunt.watch.add(look.plain.iter().copied());
                }
                let weight = [if may_overlook { OVERLOOKED } else { 1.0 }; LANES];
                let chances =
                    (look.plain.iter().zip(&look.chances)).map(|(node_mask, &chances)| {
                        (node_mask.slice(), lanes::multiply(chances, weight))
                    });
                hunt.belief.rule_out(
                    &mut BeliefContext {
                        environment,
                        model,
                        watched: hunt.watch.nodes(),
                        scratch,
                        now,
                    },
                    chances,
                );
            }
        }
        effort
    }
}
