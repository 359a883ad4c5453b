//! Rules about what a squad tells the game. Times are in seconds.

use hunch::{Event, EventKind, Phase};

use super::{Rule, Spell};
use crate::game::Game;
use crate::guards::Guard;

/// The events of the last frame that concern a guard's squad.
fn events_of_squad<'a>(game: &'a Game, guard: &'a Guard) -> impl Iterator<Item = &'a Event> {
    let mates = game.guards.iter().filter(|mate| mate.squad == guard.squad);
    mates.flat_map(|mate| game.events_of(mate))
}

/// An event is told at the end of its frame, which may be this long.
const LONGEST_FRAME: f32 = 0.32;

/// A listener notices the same kind of line twice running within the first of these times, and the same
/// line about the same place within the second.
const SAME_KIND: f32 = 6.0;
const SAME_LINE: f32 = 20.0;

#[derive(Default)]
pub struct Chatters {
    said: Vec<(Event, f32)>,
}

impl Rule for Chatters {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        let gap = game.household.squad_def.cue_gap;
        for cue in events_of_squad(game, guard).filter(|it| it.kind == EventKind::Cue) {
            self.said.retain(|it| it.1 > game.time - SAME_LINE);
            let last = self
                .said
                .last()
                .map(|(last, time)| (last.tag, game.time - time));
            if last.is_some_and(|(_, age)| age < gap - LONGEST_FRAME) {
                return Some(format!("has a squad that gives two cues within {gap} s"));
            }
            if last.is_some_and(|(tag, age)| tag == cue.tag && age < SAME_KIND)
                || (self.said.iter()).any(|(it, _)| (it.tag, it.place) == (cue.tag, cue.place))
            {
                return Some(format!("has a squad that repeats cue {}", cue.tag));
            }
            self.said.push((*cue, game.time));
        }
        None
    }
}

/// A phase follows its squad's guards within this time.
const PHASE_DELAY: f32 = 1.0;

#[derive(Default)]
pub struct StuckPhase {
    /// The phase that the game was last told of.
    phase: Phase,
    calm: Spell,
}

impl Rule for StuckPhase {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        let told = events_of_squad(game, guard).filter_map(Event::phase).last();
        self.phase = told.unwrap_or(self.phase);
        // What a civilian knows is no part of its squad's phase.
        let mut mates = game.guards.iter().filter(|mate| mate.squad == guard.squad);
        let is_calm = mates.all(|mate| mate.is_calm() || mate.is_civilian());
        let allowed = match self.phase {
            Phase::Calm => f32::MAX,
            Phase::Caution => game.household.squad_def.caution_time + PHASE_DELAY,
            _ => PHASE_DELAY,
        };
        let calm = self.calm.lasts(is_calm, game);
        (calm > allowed).then(|| {
            format!(
                "is in {:?}, {calm:.1} s after its squad calmed down",
                self.phase
            )
        })
    }
}
