//! What a squad makes of distractions that keep coming.
//!
//! A *round* is a distraction that sends a guard to look afresh. Several rounds in a short time show that
//! somebody is making the noises. A noise that still comes from one spot after that, or that comes again
//! before a guard's eyes, is put down to a shutter or the like.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A squad remembers this many sources, those that it has heard most lately.
const MAX_SOURCES: usize = 8;
/// Noises within this many metres of each other have the same source.
const SAME_SOURCE: f32 = 3.0;
/// A source is forgotten after this many seconds of silence.
const MEMORY_TIME: f64 = 120.0;
/// Noises within this many seconds of the start of a round belong to it, as those of a falling stack do.
const ROUND_TIME: f64 = 4.0;
/// From this round on, guards look for a thrower. A source that has had so many is dismissed at its next.
const ROUNDS: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    LookIntoIt,
    SeekThrower,
    /// Guards take no notice. `is_news` is true the first time.
    Dismiss {
        is_news: bool,
    },
}

/// The names of these fields are part of the format of saves.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Source {
    position: Vec3,
    heard_at: f64,
    rounds: u8,
    is_dismissed: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Distractions {
    sources: [Option<Source>; MAX_SOURCES],
    round_began: Option<f64>,
}

impl Distractions {
    /// Judges a distraction at `position`. `is_busy` says whether the squad is still on its way to an
    /// earlier lead or is alert, and `is_watched` whether a guard is close by and can see the spot.
    pub fn judge(
        &mut self,
        position: Vec3,
        (is_busy, is_watched): (bool, bool),
        now: f64,
    ) -> Verdict {
        for source in &mut self.sources {
            source.take_if(|source| now - source.heard_at > MEMORY_TIME);
        }
        let is_new_round = !is_busy && self.round_began.is_none_or(|it| now - it >= ROUND_TIME);
        let is_same = |source: &Source| source.position.distance(position) <= SAME_SOURCE;
        let rank = |slot: &&mut Option<Source>| {
            let heard_at = slot.map(|source| source.heard_at.to_bits());
            (!slot.as_ref().is_some_and(is_same), heard_at)
        };
        let slot = (self.sources.iter_mut().min_by_key(rank)).expect("there are slots");
        let source = slot.insert(slot.filter(is_same).unwrap_or(Source {
            position,
            heard_at: now,
            rounds: 0,
            is_dismissed: false,
        }));
        source.heard_at = now;
        let is_explained =
            source.rounds >= ROUNDS || is_new_round && is_watched && source.rounds > 0;
        if source.is_dismissed
            || is_explained && self.round_began.is_none_or(|it| now - it >= ROUND_TIME)
        {
            let is_news = !std::mem::replace(&mut source.is_dismissed, true);
            return Verdict::Dismiss { is_news };
        }
        if !is_new_round {
            return Verdict::LookIntoIt;
        }
        (source.rounds, self.round_began) = (source.rounds + 1, Some(now));
        let sources = self.sources.iter().flatten().filter(|it| !it.is_dismissed);
        match sources.map(|it| u32::from(it.rounds)).sum::<u32>() >= ROUNDS.into() {
            true => Verdict::SeekThrower,
            false => Verdict::LookIntoIt,
        }
    }
}
