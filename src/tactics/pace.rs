//! How fast a guard wants to go.

use super::following::FOLLOW_DISTANCE;
use super::orders::PATROL_FOCUS;
use crate::agents::{Awareness, Duty, Guard};
use crate::hunts::Hunt;
use crate::planning::Navigator;

pub(super) fn pace(guard: &Guard, navigator: &Navigator, hunt: Option<&Hunt>) -> f32 {
    let body = &guard.body;
    // Haste runs from 0 at a walk to 1 at a run.
    let haste = match (guard.duty, hunt, navigator.aim) {
        (_, Some(hunt), _) if guard.mind.highest_meter().level == Awareness::Alert => {
            (hunt.belief.focus - PATROL_FOCUS / 2.0) / (2.0 * PATROL_FOCUS)
        }
        (Duty::Follow { .. }, _, Some(aim)) => aim.place.distance(body.position) - FOLLOW_DISTANCE,
        _ => 0.0,
    };
    body.def.walk_speed + (body.def.run_speed - body.def.walk_speed) * haste.clamp(0.0, 1.0)
}
