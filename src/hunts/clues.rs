//! How guards react to *old news*: a clue, or what a civilian tells them. It says where an intruder was
//! and roughly when, so belief starts as spread out as that time allows.

use super::reaction::Reaction;
use crate::agents::{Awareness, ClueKind, ItemId, Meter, Subject};
use crate::base::ids::TargetId;
use crate::events::{Cause, EventKind};
use crate::senses::{Sound, Stimulus};

/// How far an intruder may be from news that is fresh, in metres.
const FRESH_UNCERTAINTY: f32 = 3.0;
/// The chance that an intruder is behind a small clue, and behind any other news.
const SMALL_TRUST: f32 = 0.6;
const GRAVE_TRUST: f32 = 0.9;

impl Reaction<'_> {
    pub(super) fn find_clue(
        &mut self,
        item: ItemId,
        kind: ClueKind,
        earliest: f64,
    ) -> Option<Sound> {
        let (
            Stimulus {
                observer,
                squad,
                place,
                ..
            },
            now,
        ) = (*self.stimulus, self.now);
        self.agents.watchlist.mark_noticed(item, squad);
        // A guard who has the intruder in view knows who did it, and has no use for a small clue.
        let mut meters = self.agents.guards[observer].mind.meters.iter();
        if !kind.is_grave() && meters.any(Meter::is_tracking) {
            return None;
        }
        let is_grave = self.agents.squads[squad].unease.add(kind, earliest, now);
        let subject = self.feed_old_news(TargetId::NONE, [earliest, now], is_grave);
        if is_grave {
            self.alert(observer, subject, Cause::Clue);
        } else {
            self.change_meter(subject.target, Cause::Clue, |it| {
                it.raise(Awareness::Suspicious)
            });
        }
        let guard = &mut self.agents.guards[observer];
        if !guard.sees_someone() {
            guard.attend_if_free(place, now);
        }
        self.emit_clue(item, kind, subject.target);
        is_grave.then(|| self.call_for_help(subject))?
    }

    pub(super) fn emit_clue(&mut self, item: ItemId, kind: ClueKind, target: TargetId) {
        let event = self.emit(EventKind::FoundClue, target, Cause::Sight);
        event.tag = kind as u32;
        if !matches!(kind, ClueKind::EmptyPost | ClueKind::StunnedMate) {
            event.fixture = item.id.into();
        }
    }

    pub(super) fn hear_testimony(&mut self, target: TargetId, times: [f64; 2]) -> Option<Sound> {
        let (subject, observer) = (
            self.feed_old_news(target, times, true),
            self.stimulus.observer,
        );
        if !self.agents.guards.contains(observer) {
            self.alert_squad(subject, Cause::Alarm);
            return None;
        }
        self.alert(observer, subject, Cause::Witness);
        self.call_for_help(subject)
    }

    /// Feeds a hunt with an intruder who was at the stimulus at some time between the two `times`.
    fn feed_old_news(&mut self, target: TargetId, times: [f64; 2], is_grave: bool) -> Subject {
        let (environment, now) = (self.environment, self.now);
        let age = (now - (times[0] + times[1]) / 2.0).max(0.0) as f32;
        let spread = self
            .hunts
            .model
            .spread_after(age, environment.level.spacing());
        let stimulus = Stimulus {
            uncertainty: FRESH_UNCERTAINTY + spread,
            trust: if is_grave { GRAVE_TRUST } else { SMALL_TRUST },
            ..*self.stimulus
        };
        if target == TargetId::NONE {
            return (self.hunts).feed_unexplained(
                environment,
                self.agents,
                (&stimulus, is_grave),
                now,
            );
        }
        (self.hunts).feed_known(environment, self.agents, &stimulus, target.into(), now);
        target.into()
    }
}
