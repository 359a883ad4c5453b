//! Answers the world's rays from Godot's physics, for cover that moves.

use godot::classes::{CollisionObject2D, CollisionObject3D};
use godot::classes::{PhysicsRayQueryParameters2D, PhysicsRayQueryParameters3D};
use godot::prelude::*;
use hunch::{Answer, Ray};

use super::Stage;
use crate::space::Spatial;

/// The most people that one ray is cast on past.
const MAX_PEOPLE: usize = 8;

/// The 2D and 3D classes have the same methods, and no common base.
macro_rules! caster {
    ($cast:ident, $Node:ident, $get_world:ident, $Query:ident, $Body:ident) => {
        fn $cast(stage: &Stage, node: &Gd<$Node>, rays: &[Ray]) -> Option<Vec<Answer>> {
            let (mut space, mut query) = (
                node.$get_world()?.get_direct_space_state()?,
                $Query::new_gd(),
            );
            query.set_collision_mask(stage.settings.collision_mask);
            let mut people = Array::new();
            let answer = |ray: &Ray| {
                query.set_from(stage.space.outward(ray.from));
                query.set_to(stage.space.outward(ray.to));
                for _ in 0..MAX_PEOPLE {
                    let Some(collider) = space.intersect_ray(&query).get("collider") else {
                        return Answer {
                            ticket: ray.ticket,
                            blocked: 0,
                        };
                    };
                    match collider.try_to::<Gd<$Body>>() {
                        Ok(body) if stage.is_person(&body.clone().upcast()) => {
                            people.push(body.get_rid())
                        }
                        _ => break,
                    }
                    query.set_exclude(&people);
                }
                Answer {
                    ticket: ray.ticket,
                    blocked: 1,
                }
            };
            Some(rays.iter().map(answer).collect())
        }
    };
}

caster!(
    cast_2d,
    Node2D,
    get_world_2d,
    PhysicsRayQueryParameters2D,
    CollisionObject2D
);
caster!(
    cast_3d,
    Node3D,
    get_world_3d,
    PhysicsRayQueryParameters3D,
    CollisionObject3D
);

impl Stage {
    pub(super) fn cast_rays(&self) {
        if self.settings.max_rays == 0 {
            return;
        }
        let mut rays = vec![Ray::default(); self.settings.max_rays as usize];
        let count = self
            .with(|world| Ok(world.take_rays(&mut rays)))
            .unwrap_or(0);
        let answers = match &self.node {
            _ if count == 0 => return,
            Spatial::Flat(node) => cast_2d(self, node, &rays[..count]),
            Spatial::Solid(node) => cast_3d(self, node, &rays[..count]),
        };
        drop(self.with(|world| {
            world.answer_rays(&answers.unwrap_or_default());
            Ok(())
        }));
    }

    /// Whether a body is that of a guard or a target, and not a lorry that one happens to ride on
    /// or a wall that a camera hangs from.
    fn is_person(&self, body: &Gd<Node>) -> bool {
        let suffix = self.node.suffix();
        let is_body = |node: &Gd<Node>| node.is_class(&format!("CollisionObject{suffix}"));
        let owns = |class: &str| {
            crate::import::find::<Node>(body, &format!("{class}{suffix}"))
                .iter()
                .any(|member| {
                    let mut ancestors =
                        std::iter::successors(member.get_parent(), |node| node.get_parent());
                    ancestors.find(is_body).as_ref() == Some(body)
                })
        };
        !body.is_class(&format!("StaticBody{suffix}"))
            && (owns("HunchGuard") || owns("HunchTarget"))
    }
}
