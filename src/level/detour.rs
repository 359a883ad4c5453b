//! Finds a short way round whatever stands between two nodes of a navmesh.
//!
//! A shortest way bends only at corners. So this is an A* search among the nodes nearby and points
//! just off the ends of the nearby borders and walls, which tests each straight walk as it is needed.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Level;
use super::solids::Surface;
use crate::base::error::is_in_range;
use crate::base::math;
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

pub(super) struct Detours<'a> {
    level: &'a Level,
    /// The width of the lattice's cells, which a stored level does not record.
    cell: f32,
}

impl<'a> Detours<'a> {
    pub fn new(level: &'a Level) -> Self {
        let largest = level.areas().iter().copied().fold(0.0, f32::max);
        Self {
            level,
            cell: largest.sqrt().max(level.spacing),
        }
    }

    /// The stops of a way between two nodes, with both ends.
    pub fn find(&self, from: u32, to: u32) -> Option<Vec<Stop>> {
        let [start, end] = [from, to].map(|node| self.level.position(node));
        let limit = start.distance(end) + MAX_EXTRA * self.cell;
        let mut stops = self.stops(start, end, limit);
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
                if cost < costs[next]
                    && cost + left(next) <= limit + self.cell
                    && self.level.is_clear_on_mesh(from, to)
                {
                    (costs[next], parents[next]) = (cost, Some(here));
                }
            }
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
    fn stops(&self, start: Vec3, end: Vec3, limit: f32) -> Vec<Stop> {
        let (level, middle, reach) = (self.level, start.midpoint(end), Vec3::splat(limit / 2.0));
        let length = |position: Vec3| start.distance(position) + position.distance(end);
        let mut stops = Vec::new();
        level.each_node_near(middle, reach, |node| stops.push(self.stop_at(node)));

        let (top, drop) = (start.y.max(end.y) + 1.0, (start.y - end.y).abs() + 2.0);
        let mut add_round = |corner: Vec3, outwards: Vec2| {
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
        };
        for solids in [&level.walkway, &level.occluders] {
            let (low, high) = (middle - reach, middle + reach);
            solids.each_triangle_within(low.with_y(top - drop), high.with_y(top), |triangle| {
                let [a, b, c] = triangle.corners();
                let width = |(from, to): &(Vec3, Vec3)| (to - from).xz().length().to_bits();
                let widest = [(a, b), (b, c), (c, a)].into_iter().max_by_key(width);
                if let Some((from, to)) = widest.filter(|_| triangle.surface != Surface::Floor) {
                    add_round(from, math::towards(to, from));
                    add_round(to, math::towards(from, to));
                }
            });
        }

        stops.retain(|stop| length(stop.position) <= limit && is_in_range(stop.position));
        sort_by(&mut stops, |stop| {
            let [x, y, z] = stop.position.to_array().map(f32::to_bits);
            [(length(stop.position) + stop.toll).to_bits(), x, y, z]
        });
        stops.dedup_by(|a, b| a.position.distance(b.position) < 1e-3);
        stops.truncate(MAX_STOPS);
        stops
    }
}
