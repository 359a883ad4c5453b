//! Answers the world's rays from Godot's physics, so that cover which moves can hide a target.

use godot::classes::{PhysicsRayQueryParameters2D, PhysicsRayQueryParameters3D};
use godot::prelude::*;
use hunch::{Answer, Ray};

use super::Stage;
use crate::nodes::body::is_person;
use crate::space::Spatial;

/// A ray that has passed through this many people counts as blocked.
const MAX_PEOPLE: usize = 8;

/// The 2D and 3D physics classes have the same methods but no common base, so a macro serves both.
macro_rules! cast {
    ($stage:ident, $rays:ident, $world:expr, $Query:ident) => {{
        let Some(mut physics) = $world.and_then(|world| world.get_direct_space_state()) else {
            return;
        };
        let (mut query, mut people) = ($Query::new_gd(), Array::<Rid>::new());
        query.set_collision_mask($stage.settings.collision_mask);
        let mut is_blocked = |ray: &Ray| {
            query.set_from($stage.settings.space.outward(ray.from));
            query.set_to($stage.settings.space.outward(ray.to));
            for _ in 0..MAX_PEOPLE {
                let hit = physics.intersect_ray(&query);
                match hit.get("collider").map(|collider| collider.try_to()) {
                    Some(Ok(body)) if is_person(&body) => people.push(hit.at("rid").to::<Rid>()),
                    collider => return collider.is_some(),
                }
                query.set_exclude(&people);
            }
            true
        };
        Vec::from_iter($rays.iter().map(|ray| Answer {
            ticket: ray.ticket,
            blocked: is_blocked(ray).into(),
        }))
    }};
}

impl Stage {
    pub(super) fn cast_rays(&self) {
        let mut rays = vec![Ray::default(); self.settings.max_rays as usize];
        let count = self.world.write(|world| Ok(world.take_rays(&mut rays)));
        let rays = &rays[..count.unwrap_or(0)];
        let answers = match &self.node {
            _ if rays.is_empty() => return,
            Spatial::Flat(node) => {
                cast!(self, rays, node.get_world_2d(), PhysicsRayQueryParameters2D)
            }
            Spatial::Solid(node) => {
                cast!(self, rays, node.get_world_3d(), PhysicsRayQueryParameters3D)
            }
        };
        _ = self.world.write(|world| {
            world.answer_rays(&answers);
            Ok(())
        });
    }
}
