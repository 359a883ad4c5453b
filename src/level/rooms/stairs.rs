//! Finds the nodes that are on stairs or ramps.

use glam::Vec3Swizzles;

use crate::base::pace::Pace;
use crate::level::{Groups, Level};

/// A node is on a slope if links lead both up and down from it, by this many metres in each metre.
const LEAST_SLOPE: f32 = 0.2;
/// A slope is a flight of stairs if its nodes rise by `LEAST_RISE` metres, and it covers no more than
/// `MOST_AREA` square metres and no open ground. Any other is a step or a hillside.
const LEAST_RISE: f32 = 1.0;
const MOST_AREA: f32 = 150.0;

fn is_on_slope(level: &Level, node: u32) -> bool {
    let leads = |sign: f32| {
        level.floor_edges(node).any(|edge| {
            let way = level.position(edge.to()) - level.position(node);
            sign * way.y > 0.0 && sign * way.y > LEAST_SLOPE * way.xz().length()
        })
    };
    leads(1.0) && leads(-1.0)
}

/// For each node, whether it is on stairs.
pub(super) async fn find(pace: &Pace, level: &Level) -> Vec<bool> {
    let count = level.node_count();
    let is_sloping = |node: usize| !level.is_grid() && is_on_slope(level, node as u32);
    let is_sloping = pace.map(count, 80, is_sloping).await;
    let mut slopes = Groups::new(count);
    pace.each(count, 40, |node| {
        if is_sloping[node] {
            let others = level.floor_edges(node as u32).map(|edge| edge.to());
            let others = others.filter(|&to| is_sloping[to as usize]);
            others.for_each(|to| slopes.join(node as u32, to));
        }
    })
    .await;
    // The lowest and the highest point of each slope, and its area.
    let mut sizes = pace.map(count, 4, |_| (f32::MAX, f32::MIN, 0.0)).await;
    pace.each(count, 10, |node| {
        let node = node as u32;
        let (low, high, area) = &mut sizes[slopes.first(node) as usize];
        let height = level.position(node).y;
        (*low, *high) = (low.min(height), high.max(height));
        *area += level.area(node) + MOST_AREA * f32::from(level.is_sparse(node));
    })
    .await;
    pace.map(count, 6, |node| {
        let (low, high, area) = sizes[slopes.first(node as u32) as usize];
        high - low >= LEAST_RISE && area <= MOST_AREA
    })
    .await
}
