//! What a squad has said lately, so that it neither talks over itself nor repeats itself.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Hunts;
use crate::agents::Subject;
use crate::base::ids::{FixtureId, GuardId, SquadId, TargetId};
use crate::events::CueKind;

/// The seconds before a squad gives the same kind of cue twice running, and before it gives the same
/// kind for the same room again.
const SAME_KIND_AFTER: f64 = 8.0;
const SAME_ROOM_AFTER: f64 = 30.0;
/// A squad does not contradict itself about a room within this many seconds.
const CHANGE_OF_MIND: f64 = 6.0;

/// A squad remembers this many cues, and keeps an eye on this many rooms.
const MAX_SAID: usize = 12;
const MAX_SUSPECTS: usize = 8;

/// The target must be in a room that holds this share of the belief.
const SURE_SHARE: f32 = 0.5;
/// A room is suspect once it has held this share of the belief.
const SUSPECT_SHARE: f32 = 0.06;
/// A suspect room is clear when it holds under `CLEAR_SHARE` of the belief, and under `CLEARED` times the
/// most that it has held.
const CLEAR_SHARE: f32 = 0.02;
const CLEARED: f32 = 0.15;

/// Something that a guard could say.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Cue {
    pub kind: CueKind,
    pub speaker: GuardId,
    pub target: TargetId,
    pub fixture: FixtureId,
    pub room: u32,
    pub place: Vec3,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Speech {
    /// The latest cues, the newest first, each with its room and its time.
    said: [Option<(CueKind, u32, f64)>; MAX_SAID],
    /// A cue of the kind `Remembers` that waits for its turn, and when it arose.
    pub waiting: Option<(Cue, f64)>,
    /// The suspect rooms, each with the most belief that it has held.
    suspects: [Option<(u32, f32)>; MAX_SUSPECTS],
    /// The room that held most of the belief at the last update, and at the one before.
    likeliest: [Option<u32>; 2],
    /// The subject and the time of the lead that made them suspect.
    lead: (Subject, f64),
}

impl Speech {
    /// Whether the last cue was at least `gap` seconds ago.
    pub fn is_quiet(&self, gap: f32, now: f64) -> bool {
        self.said[0].is_none_or(|(.., time)| now - time >= f64::from(gap))
    }

    /// Whether a cue would be news.
    pub fn is_news(&self, cue: &Cue, now: f64) -> bool {
        let repeats_kind = |(kind, _, time)| kind == cue.kind && now - time < SAME_KIND_AFTER;
        let repeats_room = |&(kind, room, time): &(CueKind, u32, f64)| {
            let wait = match kind {
                _ if kind == cue.kind => SAME_ROOM_AFTER,
                CueKind::Clear => CHANGE_OF_MIND,
                _ => 0.0,
            };
            room == cue.room && now - time < wait
        };
        // A squad that forgot a recent cue to make room for this one might repeat it.
        let is_recent = |(.., time): (CueKind, u32, f64)| now - time < SAME_ROOM_AFTER;
        !self.said[MAX_SAID - 1].is_some_and(is_recent)
            && !self.said[0].is_some_and(repeats_kind)
            && !self.said.iter().flatten().any(repeats_room)
    }

    pub fn note_said(&mut self, cue: &Cue, now: f64) {
        self.said.rotate_right(1);
        self.said[0] = Some((cue.kind, cue.room, now));
        self.waiting.take_if(|it| it.0.kind == cue.kind);
        for suspect in &mut self.suspects {
            suspect.take_if(|it| cue.kind == CueKind::Clear && it.0 == cue.room);
        }
    }

    /// Updates the suspect rooms from the belief in each room, for the hunt that has `lead`.
    pub fn note_belief(&mut self, lead: (Subject, f64), shares: &[f32]) {
        if std::mem::replace(&mut self.lead, lead) != lead {
            (self.suspects, self.likeliest) = Default::default();
        }
        let likeliest = (0..).zip(shares).find(|it| *it.1 >= SURE_SHARE);
        self.likeliest = [likeliest.map(|it| it.0), self.likeliest[0]];
        let most = |suspect: &Option<(u32, f32)>| suspect.map_or(0.0, |it| it.1);
        for (room, &share) in (0..).zip(shares).filter(|it| *it.1 >= SUSPECT_SHARE) {
            let is_other = |suspect: &Option<(u32, f32)>| suspect.is_none_or(|it| it.0 != room);
            let slot =
                (self.suspects.iter_mut()).min_by_key(|it| (is_other(it), most(it).to_bits()));
            if let Some(slot) = slot.filter(|slot| most(slot) < share) {
                *slot = Some((room, share));
            }
        }
    }

    /// The room that the target must be in. Belief that only runs through a room does not count, so it
    /// must have been there for two updates.
    pub fn sure_room(&self) -> Option<u32> {
        self.likeliest[0].filter(|_| self.likeliest[0] == self.likeliest[1])
    }

    /// The suspect rooms that are now clear.
    pub fn cleared_rooms(&self, shares: &[f32]) -> impl Iterator<Item = u32> {
        let is_clear = |&&(room, most): &&(u32, f32)| {
            (shares.get(room as usize)).is_some_and(|&it| it < CLEAR_SHARE.min(CLEARED * most))
        };
        (self.suspects.iter().flatten().filter(is_clear)).map(|suspect| suspect.0)
    }
}

impl Hunts {
    pub fn speech(&self, squad: SquadId) -> &Speech {
        &self.squads[squad].speech
    }

    pub fn speech_mut(&mut self, squad: SquadId) -> &mut Speech {
        &mut self.squads[squad].speech
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_squad_that_says_more_than_it_can_remember_still_does_not_repeat_itself() {
        let (mut speech, mut said) = (Speech::default(), Vec::new());
        for second in 0..100 {
            let cue = Cue {
                kind: [CueKind::Clear, CueKind::Remembers][second as usize % 2],
                speaker: GuardId::NONE,
                target: TargetId::NONE,
                fixture: FixtureId::NONE,
                room: second % (MAX_SAID as u32 + 2),
                place: Vec3::ZERO,
            };
            let now = f64::from(second);
            if speech.is_news(&cue, now) {
                let is_repeat = |&(room, time)| room == cue.room && now - time < SAME_ROOM_AFTER;
                assert!(!said.iter().any(is_repeat), "at {now} s");
                speech.note_said(&cue, now);
                said.push((cue.room, now));
            }
        }
        assert!(said.len() > 2 * MAX_SAID);
    }
}
