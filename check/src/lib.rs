//! Tells a designer whether a stealth level is any good, by playing it with Hunch's real guards.
//!
//! [`check`] takes a world with its guards, fixtures and markers, and gives a [`Report`]. The work is
//! shared among the threads of Rayon's current pool, and the report is the same however many there are.
//! `docs/checking.md` has the rules.

mod attempt;
mod danger;
mod film;
mod flood;
mod forecast;
mod fugitive;
mod game;
mod mistakes;
mod odds;
mod placing;
mod report;
mod route;
mod route_search;
mod setup;
mod telling;
mod watch;
mod ways;
pub mod words;

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, ensure};
use glam::Vec3;
use hunch::World;
use rayon::prelude::*;

use forecast::Forecast;
pub use placing::place_guards;
pub use report::*;
use setup::Setup;

/// The most nodes that a level may have.
pub const MAX_NODES: usize = 250_000;
/// The most guards that a world may have.
pub const MAX_GUARDS: usize = 256;
/// Routes are sought to only this many prizes.
pub const MAX_PRIZES: usize = 8;
/// The longest that guards may be watched for, in seconds.
pub const MAX_SECONDS: u32 = 1800;
/// The most games that may be played for each difficulty.
pub const MAX_GAMES: usize = 100_000;

/// What to check.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Where the player begins, or `None` for where the world's first target is.
    pub start: Option<Vec3>,
    /// How long the guards are watched for, which is also how long a route may take.
    pub seconds: u32,
    /// How many games are played for each difficulty, or `None` for a number that suits the level.
    pub games: Option<usize>,
    /// Chooses where and when the player is seen in those games.
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            start: None,
            seconds: 300,
            games: None,
            seed: 1,
        }
    }
}

/// Checks a world, which is left as it is. `progress` is told the share of the work that is done, from
/// any thread.
pub fn check(world: &World, options: &Options, progress: &(dyn Fn(f32) + Sync)) -> Result<Report> {
    let (seconds, games) = (options.seconds, options.games.unwrap_or(1));
    ensure!(
        (1..=MAX_SECONDS).contains(&seconds),
        "the seconds must be from 1 to {MAX_SECONDS}, but are {seconds}"
    );
    ensure!(
        (1..=MAX_GAMES).contains(&games),
        "the games must be from 1 to {MAX_GAMES}, but are {games}"
    );
    let setup = Setup::new(world, options)?;
    let (plan, goals) = (odds::Plan::new(&setup, options)?, setup.goals());

    // A forecast and a route each take about as long as a tenth of the games.
    let weight = plan.game_count() / 10 + 1;
    let (done, total) = (
        AtomicUsize::new(0),
        plan.game_count() + (1 + goals.len()) * weight,
    );
    let advance =
        |work| progress((done.fetch_add(work, Ordering::Relaxed) + work) as f32 / total as f32);

    let forecast = std::sync::Arc::new(Forecast::new(&setup, &setup.save)?);
    advance(weight);
    let find_route = |&prize| route::find(&setup, &forecast, prize).inspect(|_| advance(weight));
    let (routes, escapes) = rayon::join(
        || goals.par_iter().map(find_route).collect::<Result<_>>(),
        || plan.play(&setup, &forecast, &|| advance(1)),
    );
    let (watch, escapes) = (watch::summarise(&setup, &forecast), escapes?);
    let world = setup.game(&setup.save)?.world;
    let rooms = (0..).zip(setup.level.rooms()).filter_map(|(number, room)| {
        let (watched_share, never_watched_share) = watch.of_room(number)?;
        Some(Room {
            number,
            name: world.room_name(number).unwrap_or_default().into(),
            position: room.position,
            area: room.area,
            watched_share,
            never_watched_share,
            escape_odds: escapes.own_in(number).odds,
            escapes: escapes.of_room(number),
            is_trap: escapes.is_trap(number),
        })
    });
    Ok(Report {
        watched_share: watch.standing,
        crouching_watched_share: watch.crouching,
        never_watched_share: watch.never,
        escape_odds: escapes.own().odds,
        escapes: escapes.overall(),
        mistakes: mistakes::find(&setup, &forecast)?,
        routes: routes?,
        rooms: rooms.collect(),
        seconds,
        start: setup.ways.position(setup.start),
        nodes: watch.nodes,
    })
}
