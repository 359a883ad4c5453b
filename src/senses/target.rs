//! The people whom guards hunt, and their true positions.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Gait, Noise, NoiseKind};
use crate::agents::Body;
use crate::environment::{AreaKind, Environment};
use crate::settings::TargetDef;

/// The speed at which footsteps have their whole range, in metres a second.
pub(super) const RUNNING: f32 = 4.0;

/// Seconds between footsteps.
const STRIDE_TIME: f64 = 0.35;

/// How a target holds itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[repr(u32)]
#[non_exhaustive]
pub enum Stance {
    /// Upright.
    #[default]
    Standing = 0,
    /// Lower, half as noticeable and almost silent.
    Crouching = 1,
    /// Inside a hiding spot. Only a guard who checks a hiding spot within 1.5 m of the target finds
    /// it.
    Hidden = 2,
}

/// A token that is needed to read where a target really is from outside `senses`. Only saves and
/// inspections may make one, which `tests/core/architecture.rs` checks, so guards cannot cheat.
pub(crate) struct Hindsight;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub position: Vec3,
    pub stance: Stance,
    pub velocity: Vec3,
    /// Where and when the velocity was last measured.
    pub measured: (Vec3, f64),
    pub gait: Gait,
}

#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub def: TargetDef,
    /// `None` until the game gives a pose, which a game with its own perception never does.
    pub(super) pose: Option<Pose>,
    /// The earliest time of the target's next footstep.
    pub step_at: f64,
}

impl Target {
    pub fn new(def: &TargetDef, pose: Option<Pose>, step_at: f64) -> Self {
        Self {
            def: def.normalised(),
            pose,
            step_at,
        }
    }

    pub fn has_pose(&self) -> bool {
        self.pose.is_some()
    }

    pub fn true_pose(&self, _: Hindsight) -> Option<Pose> {
        self.pose
    }

    /// Whether a guard could look straight at the target in a lit place and not notice it.
    pub fn may_be_overlooked(&self, body: &Body) -> bool {
        self.def.suspicion < 1.0 && body.def.sees_through & self.def.disguise == 0
            || self.def.light >= 0.0
    }

    pub fn set_pose(&mut self, position: Vec3, stance: Stance, now: f64) {
        let pose = self.pose.get_or_insert(Pose {
            position,
            stance,
            velocity: Vec3::ZERO,
            measured: (position, now),
            gait: Gait::default(),
        });
        pose.gait.has_moved |= position != pose.position;
        (pose.position, pose.stance) = (position, stance);
    }

    /// The light on it, which the game may have given in place of the level's.
    pub(super) fn light(&self, environment: &Environment, position: Vec3) -> f32 {
        match self.def.light {
            light if light >= 0.0 => light,
            _ => environment.light_at(position),
        }
    }

    /// How suspicious it looks to a guard, who may see through its disguise.
    pub(super) fn suspicion_to(
        &self,
        environment: &Environment,
        body: &Body,
        position: Vec3,
    ) -> f32 {
        match body.def.sees_through & self.def.disguise {
            0 => self.suspicion(environment, position),
            _ => 1.0,
        }
    }

    fn suspicion(&self, environment: &Environment, position: Vec3) -> f32 {
        if self.def.suspicion < 1.0 && !environment.is_in(AreaKind::Trespass, position) {
            self.def.suspicion
        } else {
            1.0
        }
    }

    /// The noise of the target's footstep, if one is due now.
    pub fn footstep(&mut self, environment: &Environment, now: f64) -> Option<Noise> {
        let pose = self
            .pose
            .filter(|pose| now >= self.step_at && pose.velocity.length() > 0.1)?;
        self.step_at = now + STRIDE_TIME;
        let stealth =
            [1.0, 0.1, 0.0][pose.stance as usize] * self.suspicion(environment, pose.position);
        let range = self.def.footstep_range * stealth * (pose.velocity.length() / RUNNING).min(2.0);
        let noise = Noise {
            position: pose.position,
            range,
            kind: NoiseKind::Footstep,
            tag: 0,
        };
        (range > 0.0 && !environment.is_in(AreaKind::Safe, pose.position)).then_some(noise)
    }
}
