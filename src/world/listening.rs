//! What noises and shouts do to guards' awareness and their squads' beliefs.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::squad::Hunt;
use super::watching::ATTENTION_TIME;
use super::{Call, Cause, EventKind, World};
use crate::agents::Awareness;
use crate::base::error::{Result, check_count, check_range, check_vector};
use crate::base::ids::{GuardId, MAX_GUARDS, SquadId, TargetId};
use crate::senses::{Heard, Noise, NoiseKind};

/// Seconds between the shouts of a guard who keeps a target in view.
const SHOUT_INTERVAL: f64 = 3.0;

pub(super) const MAX_ECHOES: usize = 64;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Sound {
    noise: Noise,
    /// For a guard's shout: the guard, its squad, and whom it is about.
    shouted: Option<(GuardId, SquadId, TargetId)>,
}

/// A noise as one guard heard it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Echo {
    pub guard: GuardId,
    pub source: Vec3,
    pub heard: Heard,
    pub ear: Vec3,
    pub time: f64,
}

impl World {
    /// Makes a noise, which guards hear in the next tick. `tag` comes back in their events.
    ///
    /// `range` (0 to 1000) is the distance in metres at which a default guard just hears it in the
    /// open: about 15 for a bottle and 100 for a shot. Targets' footsteps and guards' shouts are
    /// made for you.
    pub fn make_noise(
        &mut self,
        position: Vec3,
        range: f32,
        kind: NoiseKind,
        tag: u32,
    ) -> Result<()> {
        self.note(|| Call::MakeNoise(position, range, kind, tag));
        check_vector("position", position)?;
        check_range("range", range, 0.0..=1000.0)?;
        check_count(
            "noises in one step",
            self.state.sounds.len() + 1,
            MAX_GUARDS,
        )?;
        self.state.sounds.push(Sound {
            noise: Noise {
                position,
                range,
                kind,
                tag,
            },
            shouted: None,
        });
        Ok(())
    }

    pub(super) fn shout(&mut self, id: GuardId, subject: TargetId, now: f64) {
        let guard = &mut self.state.guards[id];
        let (position, range) = (guard.body.position, guard.body.def.shout_range);
        if now >= guard.shout_at && range > 0.0 {
            guard.shout_at = now + SHOUT_INTERVAL;
            let noise = Noise {
                position,
                range,
                kind: NoiseKind::Shout,
                tag: 0,
            };
            self.state.sounds.push(Sound {
                noise,
                shouted: Some((id, guard.squad, subject)),
            });
            self.tell(EventKind::Shouted, id, subject, Cause::Sight, position);
        }
    }

    /// Returns the effort.
    pub(super) fn listen(&mut self, now: f64) -> i32 {
        let footsteps = self
            .state
            .targets
            .iter_mut()
            .filter_map(|(_, target)| target.footstep(&self.environment, now));
        self.state.sounds.extend(footsteps.map(|noise| Sound {
            noise,
            shouted: None,
        }));
        let mut effort = 0_i32;
        for index in 0..self.state.sounds.len() {
            let sound = self.state.sounds[index];
            self.acoustics.next_noise();
            self.each_squad(|world, squad| world.listen_to(squad, &sound, now));
            effort = effort.saturating_add(2 * self.acoustics.effort);
        }
        self.state.sounds.clear();
        effort
    }

    fn listen_to(&mut self, squad: SquadId, sound: &Sound, now: f64) {
        let noise = &sound.noise;
        self.listeners.clear();
        for &id in &self.state.squads[squad].guards {
            let guard = &self.state.guards[id];
            // A camera has no ears.
            if guard.is_active(now)
                && guard.body.can_walk()
                && sound.shouted.is_none_or(|shout| shout.0 != id)
            {
                let heard = self.acoustics.listen(
                    &self.environment,
                    noise,
                    &guard.body,
                    self.model.def.sound_carry,
                );
                self.listeners.extend(heard.map(|heard| (id, heard)));
            }
        }
        let Some(&(nearest, best)) = self
            .listeners
            .iter()
            .max_by_key(|listener| listener.1.loudness.to_bits())
        else {
            return;
        };
        let is_clear = |world: &Self, guard, heard: Heard| {
            heard.loudness >= world.state.guards[guard].body.def.clear_loudness
        };

        // A mate's shout says what the squad knows already, and so does a stranger's from beside a
        // fresh lead. Anything else is news, taken from whoever heard it best.
        let own_shout = sound
            .shouted
            .filter(|shout| shout.1 == squad && self.state.squads[squad].hunt(shout.2).is_some());
        let is_echoed = |hunt: &&Hunt| {
            let lead = hunt.belief.lead();
            now - lead.time < SHOUT_INTERVAL
                && lead.position.distance(best.from) <= 2.0 * best.vagueness
        };
        let mut hunts = self.state.squads[squad].hunts.iter();
        let echoed = sound.shouted.and_then(|_| hunts.find(is_echoed));
        let known = own_shout
            .map(|shout| shout.2)
            .or(echoed.map(|hunt| hunt.subject));
        let subject = known.unwrap_or_else(|| {
            let trust = match noise.kind {
                NoiseKind::Distraction => 0.4,
                NoiseKind::Footstep if !is_clear(self, nearest, best) => 0.45,
                NoiseKind::Footstep | NoiseKind::Violence => 0.9,
                NoiseKind::Shout => 0.6,
            };
            self.pass_on(
                squad,
                self.location(best.from, best.vagueness, trust),
                true,
                now,
            )
        });

        for index in 0..self.listeners.len() {
            let (id, heard) = self.listeners[index];
            let level = match noise.kind {
                NoiseKind::Distraction => Awareness::Suspicious,
                NoiseKind::Footstep if !is_clear(self, id, heard) => Awareness::Suspicious,
                _ => Awareness::Alert,
            };
            let guard = &mut self.state.guards[id];
            let meter = guard.mind.meter(subject).copied().unwrap_or_default();
            // Neither the steps of a target in view nor more shouts about a known one are worth
            // remarking on.
            let is_old_news =
                meter.seen_at.is_some() || own_shout.is_some() && meter.level == Awareness::Alert;
            if !is_old_news {
                guard.attention = Some((heard.from, now + ATTENTION_TIME));
            }
            if self.echoes.len() == MAX_ECHOES {
                self.echoes.pop_front();
            }
            self.echoes.push_back(Echo {
                guard: id,
                source: noise.position,
                heard,
                ear: guard.body.position,
                time: now,
            });
            let cause = if noise.kind == NoiseKind::Shout {
                Cause::Shout
            } else {
                Cause::Sound
            };
            self.rouse(id, subject, level, cause, heard.from);
            if !is_old_news || sound.shouted.is_none() && noise.kind != NoiseKind::Footstep {
                let event = self.tell(EventKind::Heard, id, subject, cause, heard.from);
                (event.noise, event.tag) = (noise.kind, noise.tag);
            }
        }
    }
}
