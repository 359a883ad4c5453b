//! Rules about seeing a hunt through, and settling down after it. Times are in seconds.

use hunch::{Activity, EventKind};

use super::{Rule, Tally};
use crate::game::{Act, Game};
use crate::guards::Guard;

/// A guard may be called back to a hunt once or twice as duties change hands. This many times, with
/// no news in between, is a loop.
const IDLE_RESTARTS: usize = 3;
const RESTART_TIME: f32 = 60.0;

/// A guard who has twice spotted a player who stands still within its reach, and twice given up,
/// will go on doing so for ever.
const FAILED_PURSUITS: u32 = 2;

#[derive(Default)]
pub struct Restarts {
    has_quit: bool,
    restarts: Tally,
    has_spotted: bool,
    failed_pursuits: u32,
}

impl Restarts {
    fn restarts_without_news(&mut self, game: &Game, guard: &Guard) -> bool {
        use EventKind::{FoundClue, Glimpsed, Heard, Reported, Spotted};
        let is_news = game.events.iter().any(|event| {
            matches!(
                event.kind,
                Glimpsed | Spotted | Heard | FoundClue | Reported
            )
        }) || (game.acts.iter())
            .any(|act| matches!(act, Act::Alarm(..) | Act::Send(..) | Act::Stun { .. }));
        if is_news {
            self.restarts.clear();
        }
        // An aware guard's patrol may be the tail of a hunt, so it does not show that it has quit.
        let activity = guard.order.activity;
        if matches!(activity, Activity::Idle | Activity::Return)
            || guard.is_calm() && !guard.is_hunting()
        {
            self.has_quit = true;
        }
        guard.is_hunting()
            && std::mem::take(&mut self.has_quit)
            && self.restarts.add(game, RESTART_TIME) > IDLE_RESTARTS
    }

    fn keeps_failing(&mut self, game: &Game, guard: &Guard) -> bool {
        let player = &game.player;
        if player.speed > 0.0 || !player.is_about() || game.suspicion < 1.0 || guard.is_stunned() {
            (self.has_spotted, self.failed_pursuits) = (false, 0);
        }
        if guard.is_calm() {
            self.failed_pursuits += u32::from(std::mem::take(&mut self.has_spotted));
        } else {
            self.has_spotted |= game
                .events_of(guard)
                .any(|event| event.kind == EventKind::Spotted);
        }
        self.failed_pursuits >= FAILED_PURSUITS
            && guard.has_body()
            && !guard.is_civilian()
            && guard.bounds.is_none()
            && !game.site.is_in_vault(player.position)
    }
}

impl Rule for Restarts {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        if self.restarts_without_news(game, guard) {
            return Some(format!(
                "quits and restarts {IDLE_RESTARTS} times with no news"
            ));
        }
        (self.keeps_failing(game, guard))
            .then(|| "again gives up on a player who has not moved".into())
    }
}

#[derive(Default)]
pub struct NeverCalms;

impl Rule for NeverCalms {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        (game.is_over() && !guard.is_calm())
            .then(|| format!("is still {:?} after the quiet spell", guard.order.awareness))
    }
}

#[derive(Default)]
pub struct Stranded {
    was_on_routine_at: f32,
}

/// A guard who was on its routine this lately has only stepped aside for someone.
const STEPPED_ASIDE: f32 = 8.0;

impl Rule for Stranded {
    fn check(&mut self, game: &Game, guard: &Guard) -> Option<String> {
        if guard.is_on_routine() {
            self.was_on_routine_at = game.time;
        }
        (game.is_over() && guard.is_calm() && game.time > self.was_on_routine_at + STEPPED_ASIDE)
            .then(|| format!("ends in {:?}, away from its routine", guard.order.activity))
    }
}
