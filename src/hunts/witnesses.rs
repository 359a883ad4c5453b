//! How a civilian reacts to what it perceives. It starts no hunt, and keeps its news until it can tell someone.

use super::change_meter;
use super::reaction::{CLOSE_BY, Reaction};
use crate::agents::{Agents, Awareness, Fright, ItemId, News};
use crate::base::ids::{GuardId, TargetId};
use crate::events::{Cause, EventKind, Events};
use crate::senses::{NoiseKind, Stimulus, StimulusKind};

/// A civilian who has told its news has none for this many seconds, whatever it sees.
const BETWEEN_REPORTS: f64 = 10.0;

/// Makes a civilian unaware, so that it has nothing to tell. It leaves a guard as it is.
pub(crate) fn calm_civilian(agents: &mut Agents, events: &mut Events, id: GuardId, cause: Cause) {
    let guard = &mut agents.guards[id];
    if !guard.is_civilian() {
        return;
    }
    guard.fright = None;
    let place = guard.body.position;
    for index in 0..guard.mind.meters.len() {
        let subject = agents.guards[id].mind.meters[index].subject;
        change_meter(agents, events, id, subject, cause, place, |meter| {
            meter.set(Awareness::Unaware)
        });
    }
}

impl Reaction<'_> {
    /// A civilian's reaction to anything but the sight of a target.
    pub(super) fn witness(&mut self) {
        let (
            Stimulus {
                observer, place, ..
            },
            now,
        ) = (*self.stimulus, self.now);
        let nobody = TargetId::NONE;
        match self.stimulus.kind {
            StimulusKind::Sound { sound, listeners } => {
                let (noise, from) = (sound.noise, listeners[0].heard.opening);
                let guard = &mut self.agents.guards[observer];
                let is_close_by = from.distance(guard.body.position) <= CLOSE_BY;
                match is_close_by && listeners[0].is_clear && sound.shout.is_none() {
                    true => guard.attend_to(from, now),
                    false => guard.attend_if_free(from, now),
                }
                if guard.sees_someone() {
                    return;
                }
                if noise.kind == NoiseKind::Violence {
                    self.frighten(Cause::Sound, now, None);
                } else {
                    self.change_meter(nobody, Cause::Sound, |it| it.raise(Awareness::Suspicious));
                }
                let event = self.emit(EventKind::Heard, nobody, Cause::Sound);
                (event.noise, event.tag, event.place) = (noise.kind, noise.tag, from);
            }
            StimulusKind::Evidence { fixture, tag }
                if self.agents.guards[observer].fright.is_none() =>
            {
                self.frighten(Cause::Evidence, now, Some(fixture.into()));
                let event = self.emit(EventKind::FoundEvidence, nobody, Cause::Sight);
                (event.fixture, event.tag) = (fixture, tag);
            }
            StimulusKind::Clue {
                item,
                kind,
                earliest,
            } => {
                if let Some(item) = self.agents.watchlist.get_mut(item) {
                    item.witnesses.rotate_right(1);
                    item.witnesses[0] = observer;
                }
                self.frighten(Cause::Clue, earliest, Some(item));
                self.emit_clue(item, kind, nobody);
            }
            StimulusKind::Awareness {
                level: Awareness::Unaware,
                ..
            } => {
                calm_civilian(self.agents, self.events, observer, Cause::Game);
            }
            StimulusKind::Awareness { target, level } => {
                self.change_meter(target, Cause::Game, |meter| meter.set(level));
                self.agents.guards[observer].attend_to(place, now);
                self.take_fright(target, now, None);
            }
            _ => {}
        }
    }

    fn frighten(&mut self, cause: Cause, earliest: f64, source: Option<ItemId>) {
        self.change_meter(TargetId::NONE, cause, |meter| meter.raise(Awareness::Alert));
        self.take_fright(TargetId::NONE, earliest, source);
    }

    /// If the observer is alert to `target`, makes the stimulus the news that it has to tell.
    pub(super) fn take_fright(&mut self, target: TargetId, earliest: f64, source: Option<ItemId>) {
        let (guard, now) = (&mut self.agents.guards[self.stimulus.observer], self.now);
        if guard.mind.level_for(target) < Awareness::Alert {
            return;
        }
        let news = News {
            target,
            place: self.stimulus.place,
            times: [earliest, now],
            source: source.or(guard.fright.and_then(|it| it.news.source)),
        };
        let has_news = |it: &Fright| it.told_at.is_some_and(|time| now - time > BETWEEN_REPORTS);
        let old = guard.fright.filter(|it| !has_news(it));
        guard.fright = Some(Fright {
            news,
            ..old.unwrap_or(Fright::new(news))
        });
    }
}
