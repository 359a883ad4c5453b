//! Small differences between guards, so that a group does not act in unison.
//!
//! They come from a guard's slot in its world. The first slot has no delay and exactly the patience
//! that its def gives.

use super::Body;
use crate::base::ids::{self, GuardId};

/// The most seconds that a guard takes to turn its head and set off after hearing something.
const LONGEST_REACTION: f64 = 0.45;
/// The share by which a guard's patience may be more or less than its def gives.
const PATIENCE_SPREAD: f64 = 0.15;

/// A number from 0 to 1. Steps of the golden ratio keep any run of slots evenly spread.
fn spread(guard: GuardId) -> f64 {
    (ids::slot(guard) as f64 * 0.618_033_988_749_895).fract()
}

pub(crate) fn reaction_time(guard: GuardId) -> f64 {
    LONGEST_REACTION * spread(guard)
}

/// A guard's own `investigate_time` and `search_time`. Those of cameras do not differ.
pub(crate) fn patience(guard: GuardId, body: &Body) -> (f32, f32) {
    let factor = match body.can_walk() {
        true => (1.0 + PATIENCE_SPREAD * (2.0 * (spread(guard) + 0.5).fract() - 1.0)) as f32,
        false => 1.0,
    };
    (
        factor * body.def.investigate_time,
        factor * body.def.search_time,
    )
}
