//! Queues the sounds of a tick, and turns what each squad hears of them into stimuli.

use std::collections::VecDeque;
use std::f32::consts::PI;

use glam::Vec3;

use super::hearing::Acoustics;
use super::{Heard, Noise, NoiseKind, Stimulus, StimulusKind};
use crate::agents::Agents;
use crate::base::ids::{GuardId, SquadId, TargetId};
use crate::environment::Environment;

/// There is room for this many queued sounds, and this many listeners to one sound, before a step
/// has to allocate.
const USUAL_COUNT: usize = 256;
/// A tick stops hearing sounds once it has spent this much effort, but not before it has heard one in
/// `BACKLOG` of those that wait. So a volley is heard over several ticks, and never falls far behind.
const HEARING_EFFORT: i32 = 900;
const BACKLOG: usize = 32;
/// A sound that has to wait is left out if one of the `BACKLOG` before it is the same, within this many
/// metres.
const SAME_PLACE: f32 = 2.0;
/// The effort of a squad's reaction to a sound, for each node within the sound's uncertainty.
const REACTION_EFFORT: f32 = 3.0;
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
    fn repeats(&self, earlier: &Self) -> bool {
        let source = |it: &Self| {
            (
                it.noise.kind,
                it.noise.tag,
                it.shout.map(|it| (it.guard, it.subject)),
            )
        };
        source(self) == source(earlier)
            && self.noise.range <= earlier.noise.range
            && self.noise.position.distance(earlier.noise.position) <= SAME_PLACE
    }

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
    /// The sounds that guards have yet to hear, the oldest first.
    pub pending: Vec<Sound>,
    /// The squads in the slots before this one have already heard the oldest.
    pub next_squad: usize,
    pub traces: VecDeque<SoundTrace>,
    pub sound_carry: f32,
    acoustics: Acoustics,
    listeners: Vec<Listener>,
}

impl Noises {
    pub fn new(environment: &Environment, sound_carry: f32) -> Self {
        Self {
            pending: Vec::with_capacity(USUAL_COUNT),
            next_squad: 0,
            traces: VecDeque::with_capacity(MAX_TRACES),
            sound_carry,
            acoustics: Acoustics::new(environment),
            listeners: Vec::with_capacity(USUAL_COUNT),
        }
    }

    /// Takes sounds from the queue, and hands `react` a stimulus for each squad that hears each one.
    /// Returns the effort that this took, in the units of `planning::budget`.
    pub fn listen(
        &mut self,
        environment: &Environment,
        agents: &mut Agents,
        now: f64,
        mut react: impl FnMut(&mut Agents, &Stimulus),
    ) -> i32 {
        let (mut effort, mut heard, least) = (0_i32, 0, self.pending.len() / BACKLOG);
        let node_area = environment.level.spacing() * environment.level.spacing();
        'sounds: while let Some(&sound) = self.pending.get(heard) {
            self.acoustics.next_noise(sound.is_at_feet(agents));
            let mut cursor = self.next_squad;
            while let Some(squad) = agents.squads.next_id(&mut cursor) {
                if effort >= HEARING_EFFORT && heard >= least {
                    break 'sounds;
                }
                let before = self.acoustics.effort();
                self.find_listeners(environment, agents, squad, &sound, now);
                effort = effort.saturating_add(self.acoustics.effort() - before);
                // Each civilian keeps what it hears to itself.
                let is_guard = |it: &Listener| !agents.guards[it.guard].is_civilian();
                let (guards, civilians) = self
                    .listeners
                    .split_at(self.listeners.partition_point(is_guard));
                for civilian in civilians
                    .chunks(1)
                    .filter_map(|it| stimulus(squad, sound, it))
                {
                    react(agents, &civilian);
                }
                if let Some(stimulus) = stimulus(squad, sound, guards) {
                    let nodes = PI * stimulus.uncertainty * stimulus.uncertainty / node_area;
                    effort = effort.saturating_add((REACTION_EFFORT * nodes) as i32);
                    react(agents, &stimulus);
                }
                self.next_squad = cursor;
            }
            (heard, self.next_squad) = (heard + 1, 0);
        }
        self.pending.drain(..heard);
        self.merge_repeats();
        effort
    }

    fn merge_repeats(&mut self) {
        let mut kept = 0_usize;
        for index in 0..self.pending.len() {
            let (sound, earlier) = (
                self.pending[index],
                &self.pending[kept.saturating_sub(BACKLOG)..kept],
            );
            if !earlier.iter().any(|other| sound.repeats(other)) {
                self.pending[kept] = sound;
                kept += 1;
            }
        }
        self.pending.truncate(kept);
    }

    /// Lists the guards who hear a sound, and then the civilians.
    fn find_listeners(
        &mut self,
        environment: &Environment,
        agents: &Agents,
        squad: SquadId,
        sound: &Sound,
        now: f64,
    ) {
        self.listeners.clear();
        let civilians = agents.everyone(squad).filter(|it| it.1.is_civilian());
        for (id, guard) in agents.members(squad).chain(civilians) {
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
