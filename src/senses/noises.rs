//! Queues the sounds of a tick, and turns what each squad hears of them into stimuli.

use std::collections::VecDeque;

use glam::Vec3;

use super::hearing::Acoustics;
use super::{Heard, Noise, NoiseKind, Stimulus, StimulusKind};
use crate::agents::Agents;
use crate::base::ids::{GuardId, SquadId, TargetId};
use crate::environment::Environment;

/// There is room for this many queued sounds, and this many listeners to one sound, before a step
/// has to allocate.
const USUAL_COUNT: usize = 256;
/// How many of the latest heard sounds are kept for debug drawing.
const MAX_TRACES: usize = 64;

/// Who shouted, and about whom.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shout {
    pub guard: GuardId,
    pub squad: SquadId,
    pub subject: TargetId,
}

/// A noise, which may be a guard's shout.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sound {
    pub noise: Noise,
    pub shout: Option<Shout>,
}

impl Sound {
    /// Whether the sound's position is someone's feet, which may be a little below the floor. Any
    /// other sound, a camera's siren included, is exactly where it is said to be.
    fn is_at_feet(&self, agents: &Agents) -> bool {
        let shouter = self.shout.map(|shout| agents.guards.get(shout.guard));
        self.noise.kind == NoiseKind::Footstep
            || shouter.is_some_and(|guard| guard.is_ok_and(|guard| guard.body.can_walk()))
    }
}

impl From<Noise> for Sound {
    fn from(noise: Noise) -> Self {
        Self { noise, shout: None }
    }
}

/// A guard who hears a sound.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Listener {
    pub guard: GuardId,
    pub heard: Heard,
    /// Whether the sound reaches the guard's `clear_loudness`.
    pub is_clear: bool,
}

/// The way that a sound took to a guard, for debug drawing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SoundTrace {
    pub listener: Listener,
    pub source: Vec3,
    pub ear: Vec3,
    pub time: f64,
}

pub(crate) struct Noises {
    /// The sounds that guards will hear in the next tick.
    pub pending: Vec<Sound>,
    pub traces: VecDeque<SoundTrace>,
    pub sound_carry: f32,
    acoustics: Acoustics,
    listeners: Vec<Listener>,
}

impl Noises {
    pub fn new(environment: &Environment, sound_carry: f32) -> Self {
        Self {
            pending: Vec::with_capacity(USUAL_COUNT),
            traces: VecDeque::with_capacity(MAX_TRACES),
            sound_carry,
            acoustics: Acoustics::new(environment),
            listeners: Vec::with_capacity(USUAL_COUNT),
        }
    }

    /// Empties the queue, and hands `react` a stimulus for each squad that hears each sound.
    /// Returns the effort that this took, in the units of `planning::budget`.
    pub fn listen(
        &mut self,
        environment: &Environment,
        agents: &mut Agents,
        now: f64,
        mut react: impl FnMut(&mut Agents, &Stimulus),
    ) -> i32 {
        let mut effort = 0_i32;
        for index in 0..self.pending.len() {
            let (sound, mut cursor) = (self.pending[index], 0);
            self.acoustics.next_noise(sound.is_at_feet(agents));
            while let Some(squad) = agents.squads.next_id(&mut cursor) {
                self.find_listeners(environment, agents, squad, &sound, now);
                if let Some(stimulus) = stimulus(squad, sound, &self.listeners) {
                    react(agents, &stimulus);
                }
            }
            effort = effort.saturating_add(self.acoustics.effort());
        }
        self.pending.clear();
        effort
    }

    fn find_listeners(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        squad: SquadId,
        sound: &Sound,
        now: f64,
    ) {
        self.listeners.clear();
        for (id, guard) in agents.members(squad) {
            let is_own_shout = sound.shout.is_some_and(|shout| shout.guard == id);
            // A guard who cannot walk is a camera, which has no ears.
            if !guard.is_active(now) || !guard.body.can_walk() || is_own_shout {
                continue;
            }
            let Some(heard) =
                self.acoustics
                    .listen(environment, &sound.noise, &guard.body, self.sound_carry)
            else {
                continue;
            };
            let is_clear = heard.loudness >= guard.body.def.clear_loudness;
            let listener = Listener {
                guard: id,
                heard,
                is_clear,
            };
            self.listeners.push(listener);
            if self.traces.len() == MAX_TRACES {
                self.traces.pop_front();
            }
            self.traces.push_back(SoundTrace {
                listener,
                source: sound.noise.position,
                ear: guard.body.position,
                time: now,
            });
        }
    }
}

/// The stimulus for a squad, if any of its guards heard the sound. Its place is where the sound
/// seemed to come from to the guard who heard it loudest.
fn stimulus(squad: SquadId, sound: Sound, listeners: &[Listener]) -> Option<Stimulus<'_>> {
    let best = listeners
        .iter()
        .max_by_key(|listener| listener.heard.loudness.to_bits())?;
    Some(Stimulus {
        observer: best.guard,
        uncertainty: best.heard.uncertainty,
        trust: match sound.noise.kind {
            NoiseKind::Distraction => 0.4,
            NoiseKind::Footstep if !best.is_clear => 0.45,
            NoiseKind::Footstep | NoiseKind::Violence => 0.9,
            NoiseKind::Shout => 0.6,
        },
        ..Stimulus::new(
            StimulusKind::Sound { sound, listeners },
            squad,
            best.heard.from,
        )
    })
}
