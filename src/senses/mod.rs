//! Sight and hearing: the only code that may know where a target really is.
//!
//! A target's pose is private to this module. What leaves it is a [`Stimulus`], which holds only
//! what a guard has perceived.

mod bystanders;
mod cone;
mod gait;
mod ground;
mod hearing;
mod inspecting;
mod look;
mod noises;
mod rays;
mod sight;
mod sightline;
mod spoke;
mod spreading;
mod stimulus;
mod target;
mod watching;

pub use cone::ConeVertex;
pub(crate) use cone::sight_cone;
pub(crate) use gait::Gait;
pub use hearing::NoiseKind;
pub(crate) use hearing::{Heard, Noise};
pub(crate) use inspecting::{TICKS_PER_ROLL_CALL, can_do, keep_track_of, look_for_clues};
pub(crate) use look::Look;
pub(crate) use noises::{Listener, Noises, Shout, Sound};
pub(crate) use rays::{Rays, Sightlines};
pub use sight::Clues;
pub(crate) use sight::{Percept, rate_at, reach};
pub(crate) use stimulus::{Stimulus, StimulusKind};
pub use target::Stance;
pub(crate) use target::{Hindsight, Pose, Target};
pub(crate) use watching::{LOOK_TIME, TICKS_PER_LOOK, look_for_evidence};

use crate::base::ids::{Table, TargetId};
use crate::environment::Environment;
use crate::settings::WorldDef;

pub(crate) struct Senses {
    pub targets: Table<TargetId, Target>,
    pub noises: Noises,
    pub rays: Rays,
}

impl Senses {
    pub fn new(environment: &Environment, def: &WorldDef) -> Self {
        Self {
            targets: Table::default(),
            noises: Noises::new(environment, def.sound_carry),
            rays: Rays::new(def.max_rays),
        }
    }

    /// Whether the game uses these senses. A game with its own perception has targets, but never
    /// gives their poses.
    pub fn are_in_use(&self) -> bool {
        self.targets.len() == 0 || self.has_poses()
    }

    /// Whether the game has given any target a pose.
    pub fn has_poses(&self) -> bool {
        self.targets.iter().any(|(_, target)| target.has_pose())
    }

    /// Call once in each step, with the time at its end. A game moves its bodies by a frame's time
    /// and then steps by that time, so that is the time for which it gave their poses.
    pub fn measure_velocities(&mut self, now: f64) {
        let poses = self.targets.iter_mut().filter_map(|it| it.1.pose.as_mut());
        poses.for_each(|pose| pose.measure_velocity(now));
    }

    /// Queues a noise for each target that takes a step now.
    pub fn make_footsteps(&mut self, environment: &Environment, now: f64) {
        let targets = self.targets.iter_mut();
        let footsteps = targets.filter_map(|(_, target)| target.footstep(environment, now));
        self.noises.pending.extend(footsteps.map(Sound::from));
    }
}
