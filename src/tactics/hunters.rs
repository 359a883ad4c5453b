//! The tests that several tactics share: who can play a part in a hunt, and whether its lead is fresh.

use crate::agents::{Agents, Guard};
use crate::base::ids::{GuardId, SquadId};
use crate::hunts::Hunt;

/// A lead that is at most this many seconds old shows where the target is now.
const FRESH: f64 = 0.3;

/// The guards of a squad who are on a hunt, and are able to walk.
pub(super) fn hunters<'a>(
    agents: &'a Agents,
    squad: SquadId,
    hunt: &Hunt,
    now: f64,
) -> impl Iterator<Item = (GuardId, &'a Guard)> + Clone + use<'a> {
    let subject = Some(hunt.subject);
    agents.members(squad).filter(move |(_, guard)| {
        guard.hunted() == subject && guard.body.can_walk() && guard.is_active(now)
    })
}

/// Whether the hunt's lead is new enough to choose a place by.
pub(super) fn has_fresh_lead(hunt: &Hunt, now: f64) -> bool {
    now - hunt.belief.lead.time <= FRESH
}
