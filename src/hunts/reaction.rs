//! Turns each kind of stimulus into awareness, belief and events.

use glam::Vec3;

use super::distractions::{judge_sound, thrower};
use super::{Hunt, Hunts, change_meter, rouse};
use crate::agents::{Agents, Awareness, Guard, Meter, Subject, Verdict, temperament};
use crate::base::clock::TICK;
use crate::base::ids::{FixtureId, GuardId, TargetId};
use crate::environment::Environment;
use crate::events::{Cause, Event, EventKind, Events};
use crate::senses::{Listener, Noise, NoiseKind, Percept, Shout, Sound, Stimulus, StimulusKind};

/// Seconds between the shouts of a guard who keeps a target in view.
const SHOUT_INTERVAL: f64 = 3.0;
/// A hunter turns its head to any noise in the open within this many metres.
pub(super) const CLOSE_BY: f32 = 6.0;
/// Contact with a disguised target is a new bump after a gap of this many seconds.
const BETWEEN_BUMPS: f64 = 1.0;

/// Has a squad react to a stimulus. Returns the observer's shout for help, if it gives one, for the
/// caller to queue.
pub(crate) fn react(
    hunts: &mut Hunts,
    agents: &mut Agents,
    events: &mut Events,
    environment: &Environment,
    stimulus: &Stimulus,
    now: f64,
) -> Option<Sound> {
    let mut reaction = Reaction {
        hunts,
        agents,
        events,
        environment,
        stimulus,
        now,
    };
    let is_civilian = (reaction.agents.guards.get(stimulus.observer)).is_ok_and(Guard::is_civilian);
    match stimulus.kind {
        StimulusKind::Sight {
            target,
            ref percept,
        } => return reaction.see(target, percept),
        _ if is_civilian => reaction.witness(),
        StimulusKind::Evidence { fixture, tag } => return reaction.find_evidence(fixture, tag),
        StimulusKind::Clue {
            item,
            kind,
            earliest,
        } => return reaction.find_clue(item, kind, earliest),
        StimulusKind::Testimony { target, times } => return reaction.hear_testimony(target, times),
        StimulusKind::Sound {
            ref sound,
            listeners,
        } => reaction.weigh_sound(sound, listeners),
        StimulusKind::ReportedSighting { target, velocity } => {
            let Reaction { hunts, agents, .. } = &mut reaction;
            hunts.feed_sighting(environment, agents, stimulus, (target, velocity), now);
            reaction.alert_squad(target.into(), Cause::Game);
        }
        StimulusKind::ReportedNoise => {
            let subject = reaction.feed_unexplained(true);
            reaction.alert_squad(subject, Cause::Game);
        }
        StimulusKind::Alarm => {
            let subject = reaction.feed_unexplained(true);
            reaction.alert_squad(subject, Cause::Alarm);
        }
        StimulusKind::Awareness { target, level } => reaction.set_awareness(target, level),
        StimulusKind::Recovery => reaction.come_round(),
    }
    None
}

/// How aware a sound makes a listener, and the cause that its events give.
fn effect(sound: &Sound, listener: &Listener) -> (Awareness, Cause) {
    match sound.noise.kind {
        NoiseKind::Distraction => (Awareness::Suspicious, Cause::Sound),
        NoiseKind::Footstep if !listener.is_clear => (Awareness::Suspicious, Cause::Sound),
        NoiseKind::Footstep | NoiseKind::Violence => (Awareness::Alert, Cause::Sound),
        NoiseKind::Shout => (Awareness::Alert, Cause::Shout),
    }
}

/// The arguments of [`react`].
pub(super) struct Reaction<'a> {
    pub hunts: &'a mut Hunts,
    pub agents: &'a mut Agents,
    pub events: &'a mut Events,
    pub environment: &'a Environment,
    pub stimulus: &'a Stimulus<'a>,
    pub now: f64,
}

impl Reaction<'_> {
    fn see(&mut self, target: TargetId, percept: &Percept) -> Option<Sound> {
        let Stimulus {
            observer,
            squad,
            place,
            ..
        } = *self.stimulus;
        if percept.rate == 0.0 {
            self.feel_bump(target);
            return None;
        }
        let guard = &self.agents.guards[observer];
        let cause = if percept.touching {
            Cause::Touch
        } else {
            Cause::Sight
        };
        let before = guard.mind.meter(target).copied().unwrap_or_default();
        let rate = percept.rate * guard.acuity();
        let at_once = percept.touching || guard.mind.is_aware() && percept.plain;
        if !self.change_meter(target, cause, |meter| meter.see(rate, at_once, TICK)) {
            return None;
        }
        let is_civilian = self.agents.guards[observer].is_civilian();
        if is_civilian {
            self.take_fright(target, self.now, None);
        } else {
            let motion = (target, percept.velocity);
            (self.hunts).feed_sighting(
                self.environment,
                self.agents,
                self.stimulus,
                motion,
                self.now,
            );
        }
        self.agents.squads[squad].needs_duties |= before.seen_at.is_none();

        let guard = &mut self.agents.guards[observer];
        guard.mind.identify(target);
        // A hunter looks at its own target anyway, and must not look back for it once it is lost.
        match guard.hunted() {
            Some(hunted) if hunted.target == target => guard.attention = None,
            _ => guard.attend_to(place, self.now),
        }
        let meter = guard.mind.meter_mut(target);
        let is_alert = meter.level == Awareness::Alert;
        let catches = is_alert && !is_civilian && percept.touching && !meter.caught;
        // A caught target must get twice the guard's reach away before it can be caught again.
        meter.caught =
            catches || meter.caught && guard.body.position.distance(place) < 2.0 * percept.reach;
        (meter.seen_at, meter.seen_place) = (Some(self.now), Some(place));
        let is_news = before.seen_at.is_none() || is_alert && before.level < Awareness::Alert;
        if is_news {
            let kind = if is_alert {
                EventKind::Spotted
            } else {
                EventKind::Glimpsed
            };
            self.emit(kind, target, cause);
        }
        if catches {
            self.emit(EventKind::Caught, target, Cause::Touch);
        }
        if !is_alert || is_civilian {
            return None;
        }
        if !is_news {
            self.put_off_shout_if_held(target);
        }
        self.call_for_help(target.into())
    }

    /// Nobody goes on shouting for help with a target that some guard has caught and is still beside.
    fn put_off_shout_if_held(&mut self, target: TargetId) {
        let (guards, observer) = (&mut self.agents.guards, self.stimulus.observer);
        let holds = |guard: &Guard| guard.mind.meter(target).is_some_and(|meter| meter.caught);
        if self.now >= guards[observer].next_shout_at && guards.iter().any(|it| holds(it.1)) {
            guards[observer].next_shout_at = self.now + SHOUT_INTERVAL;
        }
    }

    /// A bump from a perfectly disguised target makes a guard look round, once. It starts no hunt,
    /// which would send the guard straight back to the target.
    fn feel_bump(&mut self, target: TargetId) {
        let (guard, now) = (&mut self.agents.guards[self.stimulus.observer], self.now);
        if (guard.bumped_at.replace(now)).is_none_or(|last| now - last > BETWEEN_BUMPS) {
            guard.attend_to(self.stimulus.place, now);
            self.change_meter(target, Cause::Touch, |meter| {
                meter.raise(Awareness::Suspicious)
            });
        }
    }

    /// A guard who comes round from a stun knows that somebody did it, and looks about for them.
    fn come_round(&mut self) {
        let Stimulus {
            observer, squad, ..
        } = *self.stimulus;
        let mind = &mut self.agents.guards[observer].mind;
        mind.wariness = 1.0;
        let known = self.hunts.first_for(squad, mind.highest_meter().subject);
        let target = match known.filter(|_| mind.is_aware()) {
            Some(hunt) => hunt.subject.target,
            None => self.feed_unexplained(false).target,
        };
        self.change_meter(target, Cause::Stun, |meter| {
            meter.raise(Awareness::Suspicious)
        });
    }

    fn find_evidence(&mut self, fixture: FixtureId, tag: u32) -> Option<Sound> {
        self.agents.squads[self.stimulus.squad]
            .found_evidence
            .push(fixture);
        let subject = self.feed_unexplained(true);
        self.alert(self.stimulus.observer, subject, Cause::Evidence);
        let event = self.emit(EventKind::FoundEvidence, subject.target, Cause::Sight);
        (event.fixture, event.tag) = (fixture, tag);
        self.call_for_help(subject)
    }

    fn weigh_sound(&mut self, sound: &Sound, listeners: &[Listener]) {
        let (stimulus, now) = (self.stimulus, self.now);
        let news = (stimulus, sound, listeners);
        match judge_sound(self.hunts, self.agents, self.environment, news, now) {
            Verdict::LookIntoIt => self.hear(sound, listeners),
            Verdict::Dismiss { is_news: false } => {}
            Verdict::Dismiss { is_news: true } => {
                (self.emit(EventKind::DismissedNoise, TargetId::NONE, Cause::Memory)).tag =
                    sound.noise.tag;
            }
            Verdict::SeekThrower => {
                let news = (&thrower(stimulus), true);
                let subject =
                    (self.hunts).feed_unexplained(self.environment, self.agents, news, now);
                for listener in listeners {
                    self.rouse_listener(listener, sound, subject, false);
                    self.alert(listener.guard, subject, Cause::Memory);
                }
                (self.emit(EventKind::SuspectsThrower, subject.target, Cause::Memory)).tag =
                    sound.noise.tag;
            }
        }
    }

    fn hear(&mut self, sound: &Sound, listeners: &[Listener]) {
        let (
            Stimulus {
                squad,
                place,
                uncertainty,
                ..
            },
            now,
        ) = (*self.stimulus, self.now);
        // A shout tells the squad nothing new if it is a mate's and is about one of the squad's
        // hunts, or if it comes from near a recent lead. Any other sound moves belief.
        let mates_shout = sound.shout.filter(|shout| shout.squad == squad);
        let mates_subject = mates_shout.and_then(|shout| {
            let hunts = self.hunts.of(squad).iter().filter(|hunt| hunt.is_grave);
            (hunts.map(|hunt| hunt.subject)).find(|subject| subject.target == shout.subject)
        });
        let is_fresh_nearby = |hunt: &&Hunt| {
            let lead = hunt.belief.lead;
            now - lead.time < SHOUT_INTERVAL && lead.position.distance(place) <= 2.0 * uncertainty
        };
        let nearby = || {
            sound
                .shout
                .and_then(|_| self.hunts.of(squad).iter().find(is_fresh_nearby))
        };
        let known = mates_subject.or_else(|| nearby().map(|hunt| hunt.subject));
        let is_grave = (listeners.iter()).any(|it| effect(sound, it).0 == Awareness::Alert);
        let subject = known.unwrap_or_else(|| self.feed_unexplained(is_grave));
        if is_grave {
            self.hunts.mark_grave(squad, subject);
        }
        for listener in listeners {
            self.rouse_listener(listener, sound, subject, mates_subject.is_some());
        }
    }

    fn rouse_listener(
        &mut self,
        listener: &Listener,
        sound: &Sound,
        subject: Subject,
        is_mates_shout: bool,
    ) {
        let (noise, id, from) = (&sound.noise, listener.guard, listener.heard.opening);
        let ((level, cause), target) = (effect(sound, listener), subject.target);
        let guard = &mut self.agents.guards[id];
        let meter = guard.mind.meter(target).copied().unwrap_or_default();
        // A sound is old news if the guard can see the target, or if it is a mate's shout about a
        // target that the guard is already alert to. Old news does not turn the guard's head, and
        // gives no event if it is a footstep or a guard's shout.
        let is_old_news =
            meter.seen_at.is_some() || is_mates_shout && meter.level == Awareness::Alert;
        // The next sighting turns the guard's head back, so a crash distracts only one who has just
        // lost sight of the target.
        let is_crash = sound.shout.is_none() && noise.kind != NoiseKind::Footstep;
        if !is_old_news || is_crash && listener.is_clear {
            let delay = match guard.mind.is_aware() {
                true => 0.0,
                false => temperament::reaction_time(id),
            };
            // A hunter has a search to attend to. It looks round only for a noise that is close by,
            // or that is clear and has nothing to do with its hunt.
            let is_close_by = from.distance(guard.body.position) <= CLOSE_BY
                && !(self.environment).is_occluded(guard.body.eye(), from + Vec3::Y);
            let is_other = |hunted| listener.is_clear && hunted != subject;
            if is_close_by && listener.is_clear && sound.shout.is_none() {
                guard.attend_to(from, self.now + delay);
            } else if is_close_by || guard.hunted().is_none_or(is_other) {
                guard.attend_if_free(from, self.now + delay);
            }
        }
        rouse(self.agents, self.events, id, target, level, cause, from);
        if !is_old_news || is_crash {
            let event = self
                .events
                .emit(self.agents, EventKind::Heard, id, target, cause, from);
            (event.noise, event.tag) = (noise.kind, noise.tag);
        }
    }

    fn set_awareness(&mut self, target: TargetId, level: Awareness) {
        let Stimulus {
            observer, squad, ..
        } = *self.stimulus;
        if level > Awareness::Unaware && self.hunts.first_for(squad, target).is_none() {
            self.hunts.feed_known(
                self.environment,
                self.agents,
                self.stimulus,
                target.into(),
                self.now,
            );
            if self.hunts.lacks_memory {
                return;
            }
        }
        if let Some(hunt) = self.hunts.first_for(squad, target)
            && level == Awareness::Alert
        {
            self.hunts.mark_grave(squad, hunt.subject);
        }
        if level == Awareness::Unaware && target == TargetId::NONE {
            for index in 0..self.agents.guards[observer].mind.meters.len() {
                let subject = self.agents.guards[observer].mind.meters[index].subject;
                self.change_meter(subject, Cause::Game, |meter| meter.set(level));
            }
        }
        self.change_meter(target, Cause::Game, |meter| meter.set(level));
    }

    /// The observer alerts its aware squad mates by radio, and shouts unless it has just done so.
    pub(super) fn call_for_help(&mut self, subject: Subject) -> Option<Sound> {
        let Stimulus {
            observer, squad, ..
        } = *self.stimulus;
        for index in 0..self.agents.squads[squad].guards.len() {
            let id = self.agents.squads[squad].guards[index];
            let mate = &self.agents.guards[id];
            if mate.mind.is_aware() && mate.is_active(self.now) && !mate.is_civilian() {
                self.alert(id, subject, Cause::Ally);
                let meter = self.agents.guards[id].mind.meter_mut(subject.target);
                meter.is_pointed_out |= matches!(self.stimulus.kind, StimulusKind::Sight { .. });
            }
        }
        let guard = &mut self.agents.guards[observer];
        let (position, range) = (guard.body.position, guard.body.def.shout_range);
        if self.now < guard.next_shout_at || range == 0.0 {
            return None;
        }
        guard.next_shout_at = self.now + SHOUT_INTERVAL;
        self.emit(EventKind::Shouted, subject.target, Cause::Sight)
            .place = position;
        Some(Sound {
            noise: Noise {
                position,
                range,
                kind: NoiseKind::Shout,
                tag: 0,
            },
            shout: Some(Shout {
                guard: observer,
                squad,
                subject: subject.target,
            }),
        })
    }

    fn feed_unexplained(&mut self, is_grave: bool) -> Subject {
        let news = (self.stimulus, is_grave);
        self.hunts
            .feed_unexplained(self.environment, self.agents, news, self.now)
    }

    /// Follows a report or an alarm from the game, unless that is refused for want of memory.
    pub(super) fn alert_squad(&mut self, subject: Subject, cause: Cause) {
        if self.hunts.lacks_memory {
            return;
        }
        let squad = self.stimulus.squad;
        self.hunts.mark_grave(squad, subject);
        for index in 0..self.agents.squads[squad].guards.len() {
            self.alert(self.agents.squads[squad].guards[index], subject, cause);
        }
    }

    pub(super) fn alert(&mut self, guard: GuardId, subject: Subject, cause: Cause) {
        self.hunts.mark_grave(self.stimulus.squad, subject);
        rouse(
            self.agents,
            self.events,
            guard,
            subject.target,
            Awareness::Alert,
            cause,
            self.stimulus.place,
        );
    }

    /// Changes the observer's meter.
    pub(super) fn change_meter<T>(
        &mut self,
        subject: TargetId,
        cause: Cause,
        change: impl FnOnce(&mut Meter) -> T,
    ) -> T {
        let Stimulus {
            observer, place, ..
        } = *self.stimulus;
        change_meter(
            self.agents,
            self.events,
            observer,
            subject,
            cause,
            place,
            change,
        )
    }

    /// Emits an event about the observer, at the place of the stimulus.
    pub(super) fn emit(&mut self, kind: EventKind, subject: TargetId, cause: Cause) -> &mut Event {
        let Stimulus {
            observer, place, ..
        } = *self.stimulus;
        self.events
            .emit(self.agents, kind, observer, subject, cause, place)
    }
}
