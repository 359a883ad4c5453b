//! Has a squad weigh a distraction against the earlier ones, before it reacts.

use super::Hunts;
use crate::agents::{Agents, Phase, Verdict};
use crate::environment::Environment;
use crate::senses::{Listener, NoiseKind, Sound, Stimulus};

/// A guard within this many metres of a noise, with a line to it, can tell what makes it.
const CLOSE_LOOK: f32 = 3.0;

/// Whoever throws things is within about this many metres of where they land.
const THROWING_DISTANCE: f32 = 10.0;

pub(super) fn judge_sound(
    hunts: &Hunts,
    agents: &mut Agents,
    environment: &Environment,
    (stimulus, sound, listeners): (&Stimulus, &Sound, &[Listener]),
    now: f64,
) -> Verdict {
    let (squad, position) = (stimulus.squad, sound.noise.position);
    if sound.noise.kind != NoiseKind::Distraction || agents.squads[squad].def.memory_time == 0.0 {
        return Verdict::LookIntoIt;
    }
    let is_busy = agents.squads[squad].phase >= Phase::Search
        || hunts.of(squad).iter().any(|hunt| hunt.awaits_a_visit(now));
    let is_watched = listeners.iter().any(|listener| {
        let body = &agents.guards[listener.guard].body;
        body.position.distance(position) <= CLOSE_LOOK
            && !environment.is_hidden(body.eye(), position)
    });
    (agents.squads[squad].distractions).judge(position, (is_busy, is_watched), now)
}

/// What a thrown thing says of where its thrower is.
pub(super) fn thrower<'a>(landing: &Stimulus<'a>) -> Stimulus<'a> {
    Stimulus {
        uncertainty: landing.uncertainty.max(THROWING_DISTANCE),
        trust: 0.9,
        ..*landing
    }
}
