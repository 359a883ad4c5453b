//! Chooses where a rival's guards look: the direction that shows the most of the rival's belief for
//! the time that turning to it takes. The constants were tuned for `flood`, on the project's own
//! levels.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Guard;
use super::board::{Board, LOOK_ANGLE, TURN_RATE, is_in_view};

/// How many directions are tried, spaced evenly round from the heading.
const DIRECTIONS: usize = 24;

/// Seconds added to every turn, so that a slight one is not infinitely better than a large one.
const OVERHEAD: f32 = 0.4;

/// The extra worth for each radian off the heading. Side views are favoured because what lies ahead
/// can still be seen later.
const SIDELONG: f32 = 1.5;

/// How fast a node's worth falls with the cosine of its angle from the middle of the view, so that
/// guards look straight at the belief. The edge of the cone keeps about a quarter.
const CENTRING: f32 = 1.8;

/// A point to look at in the coming tick, or `None` if there is nothing to see. The guard's path
/// must be set already.
pub fn choose(board: &Board, guard: &Guard, belief: &[f32]) -> Option<Vec3> {
    // The gaze is chosen from where the guard will be at the end of the tick.
    let mut guard = guard.clone();
    guard.walk(board);
    let (here, heading) = (board.position(guard.walker.node), guard.heading(board));
    let sights: Vec<(Vec2, f32, f32)> = (board.in_sight(guard.walker.node).iter())
        .filter(|&&node| belief[node as usize] > 0.0)
        .map(|&node| {
            let offset = (board.position(node) - here).xz();
            (offset, offset.length(), belief[node as usize])
        })
        .collect();
    let shown = |way: Vec2| -> f32 {
        (sights.iter())
            .filter(|&&(offset, distance, _)| is_in_view(offset, distance, way))
            .map(|&(offset, distance, worth)| {
                let cosine = offset.dot(way) / distance.max(0.01);
                worth * (1.0 - CENTRING * (1.0 - cosine)).max(0.0)
            })
            .sum()
    };

    let (mut best, mut best_merit) = (None, 0.0);
    for index in 0..DIRECTIONS {
        let angle = index as f32 * TAU / DIRECTIONS as f32;
        let aside = heading.map_or(0.0, |_| angle.min(TAU - angle));
        if aside > LOOK_ANGLE + 1e-3 {
            continue;
        }
        let way = Vec2::from_angle(angle).rotate(heading.unwrap_or(guard.facing));
        let seconds = guard.facing.angle_to(way).abs() / TURN_RATE;
        let merit = shown(way) * (1.0 + SIDELONG * aside) / (seconds + OVERHEAD);
        if merit > best_merit {
            (best, best_merit) = (Some(way), merit);
        }
    }
    best.map(|way| here + Vec3::new(way.x, 0.0, way.y))
}
