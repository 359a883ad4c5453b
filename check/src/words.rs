//! The words for a report's figures, so that the command line and the editors say the same.

use crate::{Odds, Report};

/// What to say of a report that has no routes.
pub const NO_GOAL: &str = "No route was sought, because no marker shows a prize or an exit.";

/// A share as a whole percentage.
pub fn percent(share: f32) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// The range in which some odds lie.
pub fn interval(odds: &Odds) -> String {
    format!("{:.0} to {}", 100.0 * odds.low, percent(odds.high))
}

/// Two sentences on how much of a level is watched.
pub fn watching(report: &Report) -> String {
    format!(
        "A place is watched {} of the time, or {} for someone who crouches. {} of the floor is never watched.",
        percent(report.watched_share),
        percent(report.crouching_watched_share),
        percent(report.never_watched_share)
    )
}
