//! Members that guards hunt.

use glam::Vec3;

use super::{Members, Variety, send_if_changed, widened};
use crate::base::error::Result;
use crate::base::ids::TargetId;
use crate::senses::Stance;
use crate::settings::TargetDef;
use crate::world::World;

/// How an engine's object describes a target, apart from its def.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct TargetSetup {
    /// The size of this struct in bytes.
    pub size: u32,
    /// Where its feet are.
    pub position: Vec3,
    /// How it holds itself.
    pub stance: Stance,
    /// Half the width of its collider, in metres. It replaces the def's radius if it is larger.
    pub body_radius: f32,
}

impl Default for TargetSetup {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            position: Vec3::ZERO,
            stance: Stance::Standing,
            body_radius: 0.0,
        }
    }
}

impl Members {
    /// Describes a target, and gives its id.
    pub fn sync_target(
        &mut self,
        world: &mut World,
        key: u64,
        setup: &TargetSetup,
        def: &TargetDef,
    ) -> Result<TargetId> {
        let def = TargetDef {
            radius: widened(def.radius, setup.body_radius),
            ..*def
        };
        let add = |world: &mut World| world.add_target(&TargetDef::default());
        self.sync(world, (key, Variety::Target), add, |world, member| {
            let target = member.id.into();
            let defined = send_if_changed(&mut member.sent.target, def, |def| {
                world.set_target_def(target, def)
            });
            world
                .set_target_pose(target, setup.position, setup.stance)
                .and(defined)
        })
    }
}
