//! Finds a short way round whatever stands between two nodes of a navmesh.
//!
//! A shortest way bends only at corners. So this is an A* search among the nodes nearby and points
//! just off the ends of the nearby borders and walls, which tests each straight walk as it is needed.

use glam::{Vec2, Vec3};

use super::Level;
use crate::base::error::is_in_range;
use crate::base::math;
use crate::base::pace::Pace;
use crate::base::sorting::sort_by;

/// A detour may be this many cells longer than the straight line.
const MAX_EXTRA: f32 = 4.0;

/// The clearances from a corner that are tried, in metres, each with the toll in cells for a new
/// node there. The tolls favour existing nodes, and then roomy places.
const CLEARANCES: [(f32, f32); 3] = [(0.12, 0.3), (0.03, 0.5), (0.006, 0.7)];

/// Only this many stops, those nearest to the straight line, are tried.
const MAX_STOPS: usize = 160;

/// A place where a detour may bend.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub position: Vec3,
    /// The node that is already there, if any.
    pub node: Option<u32>,
    toll: f32,
}

/// The effort of testing one straight walk.
pub(super) const WALK_EFFORT: usize = 600;

pub(super) struct Detours<'a> {
    level: &'a Level,
    /// The width of the lattice's cells, which a stored level does not record.
    cell: f32,
}

impl<'a> Detours<'a> {
    pub fn new(level: &'a Level) -> Self {
        let dense = level.nodes().filter(|&node| !level.is_sparse(node));
        let largest = dense.map(|node| level.area(node)).fold(0.0, f32::max);
        Self {
            level,
            cell: largest.sqrt().max(level.spacing),
        }
    }

    /// The stops of a way between two nodes, with both ends.
    pub async fn find(&self, pace: &Pace, from: u32, to: u32) -> Option<Vec<Stop>> {
        let [start, end] = [from, to].map(|node| self.level.position(node));
        // Cover on open ground stands in cells that are twice as wide.
        let widening = 1.0 + f32::from(self.level.is_sparse(from) || self.level.is_sparse(to));
        let limit = start.distance(end) + MAX_EXTRA * widening * self.cell;
        let mut stops = self.stops(pace, start, end, limit).await;
        stops.retain(|stop| stop.node != Some(from) && stop.node != Some(to));
        stops.splice(0..0, [from, to].map(|node| self.stop_at(node)));

        let mut costs = vec![f32::INFINITY; stops.len()];
        let mut parents = vec![None; stops.len()];
        let mut open: Vec<usize> = (0..stops.len()).collect();
        let left = |stop: usize| stops[stop].position.distance(end);
        costs[0] = 0.0;
        loop {
            let estimate = |&place: &usize| (costs[open[place]] + left(open[place])).to_bits();
            let here = open.swap_remove((0..open.len()).min_by_key(estimate)?);
            if costs[here].is_infinite() {
                return None;
            }
            if stops[here].node == Some(to) {
                let trail = std::iter::successors(Some(here), |&stop| parents[stop]);
                return Some(trail.map(|stop| stops[stop]).collect());
            }
            for &next in &open {
                let [from, to] = [here, next].map(|stop| stops[stop].position);
                let cost = costs[here] + from.distance(to) + stops[next].toll;
                if cost < costs[next] && cost + left(next) <= limit + self.cell {
                    if self.level.is_clear_on_mesh(from, to) {
                        (costs[next], parents[next]) = (cost, Some(here));
                    }
                    pace.spend(WALK_EFFORT).await;
                }
            }
            pace.spend(20 * open.len()).await;
        }
    }

    fn stop_at(&self, node: u32) -> Stop {
        Stop {
            position: self.level.position(node),
            node: Some(node),
            toll: 0.0,
        }
    }

    /// The stops that a way no longer than `limit` could pass.
    async fn stops(&self, pace: &Pace, start: Vec3, end: Vec3, limit: f32) -> Vec<Stop> {
        let (level, middle, reach) = (self.level, start.midpoint(end), Vec3::splat(limit / 2.0));
        let length = |position: Vec3| start.distance(position) + position.distance(end);
        let mut stops = Vec::new();
        level.each_node_near(middle, reach, |node| stops.push(self.stop_at(node)));

        let (top, drop) = (start.y.max(end.y) + 1.0, (start.y - end.y).abs() + 2.0);
        let (low, high) = (
            (middle - reach).with_y(top - drop),
            (middle + reach).with_y(top),
        );
        // The ends of the borders and walls, each with the direction that leads out past it.
        let mut corners: Vec<(Vec3, Vec2)> = Vec::new();
        for solids in [&level.walkway, &level.occluders] {
            solids.uprights.each_within((low, high), |triangle| {
                let (from, to) = triangle.widest_side();
                corners.extend([
                    (from, math::towards(to, from)),
                    (to, math::towards(from, to)),
                ]);
            });
        }
        pace.each(corners.len(), 1200, |index| {
            let (corner, outwards) = corners[index];
            for (clearance, toll) in CLEARANCES {
                for side in [outwards.perp(), -outwards.perp()] {
                    let above = corner.with_y(top) + math::from_xz((outwards + side) * clearance);
                    let gap = (length(above.with_y(middle.y)) <= limit)
                        .then(|| level.walkway.floor_below(above, drop));
                    stops.extend(gap.flatten().map(|gap| Stop {
                        position: above - Vec3::Y * gap,
                        node: None,
                        toll: toll * self.cell,
                    }));
                }
            }
        })
        .await;

        stops.retain(|stop| length(stop.position) <= limit && is_in_range(stop.position));
        sort_by(&mut stops, |stop| {
            let [x, y, z] = stop.position.to_array().map(f32::to_bits);
            [(length(stop.position) + stop.toll).to_bits(), x, y, z]
        });
        stops.dedup_by(|a, b| a.position.distance(b.position) < 1e-3);
        pace.spend(200 * stops.len()).await;
        stops.truncate(MAX_STOPS);
        stops
    }
}
