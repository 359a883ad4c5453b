//! Times each call that a game makes in play, together with the frame after it, on generated
//! levels. It also times baking, saving and changing level.

#![allow(unsafe_code, reason = "the calls are timed through the C ABI")]

/// Makes a call of the C ABI, less its last argument, and checks that it succeeds.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        // SAFETY: handles are alive, and every other pointer is null or comes from a reference.
        let status = unsafe { hunch::internals::$function($($argument,)* std::ptr::null_mut()) };
        assert_eq!(status, hunch::internals::Status::Ok, stringify!($function));
    }};
}

/// Makes a call that gives one value, and returns that.
macro_rules! get {
    ($function:ident($($argument:expr),*)) => { get!($function($($argument),*), Default::default()) };
    ($function:ident($($argument:expr),*), $blank:expr) => {{
        let mut value = $blank;
        call!($function($($argument,)* &mut value));
        value
    }};
}

mod baking;
mod changes;
mod features;
mod game;
mod hunts;
mod lamps;
mod saving;
mod sites;
mod source;
mod stealth;
mod table;

use hunch::Vec3;

use crate::report::Report;
use baking::Baked;
pub use features::features;
use game::Game;
pub use sites::{Site, choose};
use table::Column;

/// Every run does the same work, so the least time for each call leaves out the machine's noise.
const RUNS: usize = 3;

pub fn run(report: &mut Report, sites: &[&'static Site], eigen: f64) {
    let columns: Vec<_> = sites.iter().map(|site| measure(site)).collect();
    table::report(report, &columns, eigen);
}

fn measure(site: &'static Site) -> Column {
    eprintln!("Timing the calls on {}", site.name);
    let (mut column, plan) = (Column::new(site.name), site.plan());
    let level = Baked::new(site, &plan, Vec3::ZERO, &mut column);
    column.next_run();
    let next_tile = Baked::new(site, &plan, Vec3::X * site.width(), &mut column);
    for _ in 0..RUNS {
        column.next_run();
        level.save_and_load(&mut column);
        let game = &mut Game::new(site, &plan, &level, &mut column);
        hunts::patrol(game);
        saving::weigh(game, "A calm world's save (KB)");
        hunts::hunt(game);
        hunts::noises(game);
        hunts::questions_and_reports(game);
        changes::doors_and_blockers(game);
        changes::lights(game);
        lamps::night(game);
        changes::people(game);
        stealth::exits_and_guns(game);
        stealth::clues_and_keys(game);
        stealth::civilians(game);
        saving::save_and_record(game);
        saving::change_level(game, &level, &next_tile);
        hunts::crowd(game);
    }
    column
}
