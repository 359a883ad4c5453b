//! Finds the bypass of one link, from the gates in its vicinity.

use std::task::Poll;

use glam::Vec3;
use smallvec::SmallVec;

use super::{GatesIn, Way};
use crate::environment::corners::{
    CORNER_MARGIN, Corner, CornerSearch, FEW_POINTS, Leg, rank, touches,
};
use crate::environment::{Extent, Shape};
use crate::level::Level;

/// A bypass is at most this many times the level's widest spacing longer than its link.
const MOST_EXTRA: f32 = 4.0;

/// A vicinity with more gates than this is a heap with no bypass, which bounds the cost of an edit.
const MAX_GATES: usize = 64;

/// The bypass of a link, if it needs one and there is one.
pub(super) fn find(level: &Level, nodes: [u32; 2], extent: Extent, gates: &GatesIn) -> Option<Way> {
    let (width, ends) = (level.widest_spacing()?, nodes.map(|it| level.position(it)));
    let mut vicinity = Vicinity {
        level,
        extent,
        width,
        blockers: SmallVec::new(),
        others: SmallVec::new(),
    };
    let mut count = 0;
    gates(extent, &mut |shape, is_blocker| {
        match is_blocker {
            true => vicinity.blockers.push(*shape),
            false => vicinity.others.push(*shape),
        }
        count += 1;
        count > MAX_GATES
    });
    // A lone blocker closes no way.
    if vicinity.blockers.len() < 2 || count > MAX_GATES || vicinity.is_clear(ends) {
        return None;
    }
    let stands = nodes.map(|node| vicinity.stand(node));
    let needs_bends = !vicinity.is_clear(stands) && !vicinity.has_open_triangle(nodes, stands);
    let bent = needs_bends.then(|| vicinity.shortest_way(stands));
    (bent.flatten()).or((stands != ends).then(|| Way::from_slice(&stands)))
}

/// The gates round one link. They are in no set order, so no result may depend on it.
struct Vicinity<'a> {
    level: &'a Level,
    extent: Extent,
    /// The level's widest spacing.
    width: f32,
    blockers: SmallVec<[Shape; 24]>,
    others: SmallVec<[Shape; 24]>,
}

impl Vicinity<'_> {
    fn holds(&self, point: Vec3) -> bool {
        self.extent.overlaps(&Extent::between(point, point))
    }

    /// Whether a walk touches no blocker.
    fn is_clear(&self, leg: [Vec3; 2]) -> bool {
        !(self.blockers.iter()).any(|gate| touches(gate, leg))
    }

    /// Where someone stands for a node. That is the node's own place, unless it is inside a blocker
    /// that has another near it. Only the blockers that all the node's links know of count.
    fn stand(&self, node: u32) -> Vec3 {
        let (level, place) = (self.level, self.level.position(node));
        let is_near = |gate: &&Shape| gate.is_within(place, self.width);
        let near = self.blockers.iter().filter(is_near);
        let holders = near.clone().filter(|it| touches(it, [place; 2]));
        let outside = holders
            .filter(|_| level.is_sparse(node) && near.clone().count() >= 2)
            .flat_map(|gate| gate.pushed_out(place, CORNER_MARGIN))
            .filter(|outside| outside.distance(place) <= self.width)
            .filter_map(|outside| level.floor_near(outside, self.width))
            .filter(|&it| !near.clone().any(|gate| touches(gate, [it; 2])))
            .filter(|&it| level.can_cross(place, it, 0.0));
        outside
            .min_by_key(|&it| rank(it.distance(place), it))
            .unwrap_or(place)
    }

    /// Whether two straight links, with no gate of any kind on them, already join the nodes.
    fn has_open_triangle(&self, [from, to]: [u32; 2], ends: [Vec3; 2]) -> bool {
        let is_open =
            |leg: [Vec3; 2]| self.is_clear(leg) && !self.others.iter().any(|it| touches(it, leg));
        let firsts = self.level.edges()[from].iter().filter(|it| it.ordinary());
        firsts.map(|it| it.to()).any(|third| {
            let place = self.level.position(third);
            (self.level.edge(third, to)).is_some_and(|second| second.ordinary())
                && self.holds(place)
                && ends.into_iter().all(|end| is_open([end, place]))
        })
    }

    /// The shortest way by the blockers' corners that is within `MOST_EXTRA` of the straight
    /// line.
    fn shortest_way(&self, ends: [Vec3; 2]) -> Option<Way> {
        let longest = ends[0].distance(ends[1]) + MOST_EXTRA * self.width;
        let is_stopped = |leg: Leg| self.blockers.iter().any(|it| leg.is_stopped_by(it));
        let mut search = CornerSearch::new(FEW_POINTS);
        search.begin(ends);
        let height = ends[0].y.midpoint(ends[1].y);
        for corner in self
            .blockers
            .iter()
            .flat_map(|it| Corner::all_of(it, height))
        {
            if search.length_by(corner.place) <= longest
                && self.holds(corner.place)
                && corner.is_exposed(&is_stopped)
            {
                search.offer(corner);
            }
        }
        loop {
            match search.step(longest, &mut |leg| !is_stopped(leg)) {
                Poll::Pending => {}
                Poll::Ready(true) => break,
                Poll::Ready(false) => return None,
            }
        }
        let on_floor = |point: Vec3| match ends.contains(&point) {
            true => Some(point),
            false => self.level.floor_near(point, self.width),
        };
        let mut way = search.trail().map(on_floor).collect::<Option<Way>>()?;
        way.reverse();
        // Rays are too slow for the search itself, so it knows nothing of the level's own walls.
        let is_walkable = |leg: &[Vec3]| self.level.can_cross(leg[0], leg[1], 0.0);
        (!way.spilled() && way.windows(2).all(is_walkable)).then_some(way)
    }
}
