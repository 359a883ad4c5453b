//! Estimates how far a guard would have to walk, by A* over the viewpoints.

use glam::Vec3;

use super::Scheduler;
use crate::agents::Guard;
use crate::environment::Environment;
use crate::graph::NO_NODE;
use crate::level::SECTOR_RADIUS;

/// A search stops after this many viewpoints, and gives the least that the walk could be.
const MAX_VIEWPOINTS: i32 = 500;
/// A walk of up to this many metres is tested for being straight, which gives its exact length.
const LONGEST_STRAIGHT: f32 = 20.0;

impl Scheduler {
    /// Roughly how many metres a guard would walk between two places, each given with its node.
    /// It is `None` if there is no way within the guard's bounds. Adds what it spends to `effort`.
    pub fn walking_distance(
        &mut self,
        environment: &Environment,
        guard: &Guard,
        [(from, from_node), (to, to_node)]: [(Vec3, u32); 2],
        effort: &mut i32,
    ) -> Option<f32> {
        let bounds = guard.bounds(environment);
        let is_inside = |place: Vec3| bounds.is_none_or(|bounds| bounds.holds(place));
        let touches = |place: Vec3| bounds.is_none_or(|it| it.widened(SECTOR_RADIUS).holds(place));
        if !is_inside(to) {
            return None;
        }
        let (viewpoints, search) = (environment.viewpoints(), &mut self.search);
        let place = |viewpoint: u32| environment.viewpoint_position(viewpoint);
        let (start, goal) = (viewpoints.sector(from_node), viewpoints.sector(to_node));
        let left = |viewpoint: u32| f64::from(place(viewpoint).distance(place(goal)));
        let (is_confined, last_effort) = (is_inside(from), *effort + 2 * MAX_VIEWPOINTS);
        search.clear();
        search.offer(start, NO_NODE, 0.0);
        let walk = loop {
            let (viewpoint, metres) = search.settle()?;
            *effort += 2;
            if viewpoint == goal || *effort >= last_effort {
                break (metres + left(viewpoint)) as f32;
            }
            if viewpoint != start && is_confined && !touches(place(viewpoint)) {
                continue;
            }
            for link in environment.open_passages(viewpoint) {
                let metres = metres + f64::from(link.length);
                search.offer_with(link.to, viewpoint, metres, || left(link.to));
            }
        };
        let straight = from.distance(to);
        let is_straight = straight < walk.min(LONGEST_STRAIGHT)
            && environment.clear_walk(from, from_node, to_node, 0.0);
        Some(if is_straight {
            straight
        } else {
            walk.max(straight)
        })
    }
}
