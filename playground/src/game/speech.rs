//! Gives words to the guards' events and cues.

use std::collections::VecDeque;

use anyhow::Result;
use hunch::{Awareness, ClueKind, CueKind, Event, EventKind, GuardId, NoiseKind, World};

/// The seconds for which a line is shown, and before anyone says the same again.
const LINE_TIME: f32 = 2.6;
const REPEAT_TIME: f32 = 6.0;

/// How many lines are remembered.
const MAX_LINES: usize = 5;

pub struct Line {
    pub guard: GuardId,
    pub text: String,
    pub said_at: f32,
}

#[derive(Default)]
pub struct Speech {
    /// What has been said lately, the oldest first.
    pub lines: VecDeque<Line>,
}

impl Speech {
    pub fn hear(&mut self, world: &World, event: &Event, now: f32) -> Result<()> {
        let room = world.room_name(world.level().room_at(event.place)?)?;
        let is_new = |text: &String| {
            !(self.lines.iter()).any(|line| line.text == *text && now - line.said_at < REPEAT_TIME)
        };
        let text = event
            .cue()
            .map(|cue| cue_words(cue, room))
            .or(event_words(event).map(String::from));
        if let Some(text) = text.filter(is_new) {
            if self.lines.len() == MAX_LINES {
                self.lines.pop_front();
            }
            self.lines.push_back(Line {
                guard: event.guard,
                text,
                said_at: now,
            });
        }
        Ok(())
    }

    /// What a guard is saying now.
    pub fn of(&self, guard: GuardId, now: f32) -> Option<String> {
        let line = self
            .lines
            .iter()
            .rfind(|line| line.guard == guard && now - line.said_at < LINE_TIME);
        line.map(|line| line.text.clone())
    }
}

fn cue_words(cue: CueKind, room: &str) -> String {
    let (named, unnamed) = match cue {
        CueKind::Clear => ("The # is clear.", "Nobody in here."),
        CueKind::Checking => ("I'll check the #.", "I'll check over there."),
        CueKind::Suspects => ("They must be in the #!", "They must be in there!"),
        CueKind::GoingRound => ("I'll go round by the #!", "I'll go round!"),
        CueKind::Holding => ("I'll hold the #.", "I'll hold the way out."),
        _ => ("The # again?", "The same place again?"),
    };
    if room.is_empty() {
        unnamed.into()
    } else {
        named.replace('#', room)
    }
}

fn event_words(event: &Event) -> Option<&'static str> {
    Some(match event.kind {
        EventKind::Glimpsed => "Did something move?",
        EventKind::Spotted => "There! Stop, thief!",
        EventKind::Lost => "Where did they go?",
        EventKind::Heard => match event.noise {
            NoiseKind::Distraction => "What was that?",
            NoiseKind::Footstep if event.awareness < Awareness::Alert => "Footsteps?",
            NoiseKind::Footstep => "I can hear you!",
            _ => "I heard a shout!",
        },
        EventKind::ClearedSpot => "This locker's empty.",
        EventKind::Baffled => "They've vanished!",
        EventKind::GaveUp => "Must have been nothing.",
        EventKind::Caught => "Got you!",
        EventKind::SuspectsThrower => "Who's throwing things?",
        EventKind::DismissedNoise => "That racket again.",
        EventKind::FoundClue => match event.clue()? {
            ClueKind::Door => "Who's been at this door?",
            ClueKind::Lamp => "That lamp was lit.",
            ClueKind::Prize => "We've been robbed!",
            _ => return None,
        },
        _ => return None,
    })
}
