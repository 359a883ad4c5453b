//! *Bypasses*, which are links of open ground that bend round blockers.
//!
//! Sparse nodes are farther apart than a gap between two blockers is wide, so every straight link
//! may miss the gap. Such a link takes the shortest way round the blockers' corners instead, if that
//! is not much longer. A node that lies inside one of those blockers is moved out to its nearest side.
//!
//! A link's bypass depends only on the gates that are now in its *vicinity*, a box round it.

mod search;

use glam::Vec3;
use smallvec::SmallVec;

use super::{Environment, Extent, Shape};
use crate::level::Level;
use search::find;

/// How far a vicinity reaches past its link, and the longest link that has one, as multiples of the
/// level's widest spacing. A longer link is a jump or the like.
const VICINITY: f32 = 1.1;
const LONGEST_LINK: f32 = 2.0;

/// The points of a bypass, with both its ends. They always fit inline, so that a step can copy them.
pub(crate) type Way = SmallVec<[Vec3; 10]>;

/// Visits the gates that overlap a box until the visitor returns true. It is given each one's box, and
/// whether that always stops walkers.
pub(super) type GatesIn<'a> = dyn Fn(Extent, &mut Visitor) + 'a;
pub(super) type Visitor<'a> = dyn FnMut(&Shape, bool) -> bool + 'a;

#[derive(Default)]
pub(super) struct Bypasses {
    /// Each way, from the lower node to the higher, in order of those nodes.
    ways: Vec<([u32; 2], Way)>,
}

impl Bypasses {
    /// The bypasses round some gates, which lie in `extents`.
    pub fn new(level: &Level, extents: impl Iterator<Item = Extent>, gates: &GatesIn) -> Self {
        let (mut bypasses, mut is_seen) = (Self::default(), Vec::new());
        for extent in extents.filter(|&extent| may_have_bypass(level, extent, gates)) {
            is_seen.resize(level.edges().items().len(), false);
            each_link_beside(level, extent, &mut |from, index, to, vicinity| {
                let edge = level.edges().starts()[from as usize] as usize + index;
                if from < to && !std::mem::replace(&mut is_seen[edge], true) {
                    bypasses.set([from, to], find(level, [from, to], vicinity, gates));
                }
            });
        }
        bypasses
    }

    /// Replaces a link's way, and returns the one that it had.
    fn set(&mut self, link: [u32; 2], way: Option<Way>) -> Option<Way> {
        match (self.ways.binary_search_by_key(&link, |it| it.0), way) {
            (Ok(place), Some(way)) => return Some(std::mem::replace(&mut self.ways[place].1, way)),
            (Ok(place), None) => return Some(self.ways.remove(place).1),
            (Err(place), Some(way)) => self.ways.insert(place, (link, way)),
            (Err(_), None) => {}
        }
        None
    }

    pub fn is_empty(&self) -> bool {
        self.ways.is_empty()
    }

    /// The way between two nodes, from the lower to the higher, unless it is the straight link.
    pub fn between(&self, a: u32, b: u32) -> Option<&Way> {
        let place = (self.ways).binary_search_by_key(&[a.min(b), a.max(b)], |it| it.0);
        Some(&self.ways[place.ok()?].1)
    }

    /// [`Self::between`], from the first node to the second.
    pub fn way(&self, from: u32, to: u32) -> Option<Way> {
        let mut way = self.between(from, to)?.clone();
        if to < from {
            way.reverse();
        }
        Some(way)
    }

    /// Finds the bypasses again after the gates within `edit` have changed. Returns a box round the
    /// links and ways that differ, if any do.
    pub fn update(&mut self, level: &Level, edit: Extent, gates: &GatesIn) -> Option<Extent> {
        if self.is_empty() && !may_have_bypass(level, edit, gates) {
            return None;
        }
        let mut changed = None::<Extent>;
        each_link_beside(level, edit, &mut |from, _, to, vicinity| {
            if from > to {
                return;
            }
            let way = find(level, [from, to], vicinity, gates);
            let old = self.set([from, to], way.clone());
            if way != old {
                let ends = [from, to].map(|node| level.position(node));
                let points = way.iter().chain(&old).flatten().chain(&ends);
                let boxes = points.map(|&point| Extent::between(point, point).grown(1.0));
                changed = boxes.chain(changed).reduce(Extent::joined_with);
            }
        });
        changed
    }

    /// Visits each bypass that may enter `extent`, with its first node and its place in that node's row.
    pub fn each_near(
        &self,
        level: &Level,
        extent: Extent,
        mut visit: impl FnMut(u32, usize, &[Vec3]),
    ) {
        if !self.is_empty() {
            each_link_beside(level, extent, &mut |from, index, to, _| {
                self.way(from, to).inspect(|way| visit(from, index, way));
            });
        }
    }
}

/// How far a vicinity can reach from its link's first node, in metres. It is 0 with no open ground.
pub(super) fn reach(level: &Level) -> f32 {
    (LONGEST_LINK + VICINITY) * level.widest_spacing().unwrap_or(0.0)
}

/// A quick, conservative test of whether a link whose vicinity overlaps `extent` needs a bypass.
fn may_have_bypass(level: &Level, extent: Extent, gates: &GatesIn) -> bool {
    let mut blockers = 0;
    if let Some(width) = level.widest_spacing() {
        gates(
            extent.grown(reach(level) + VICINITY * width),
            &mut |_, is_blocker| {
                blockers += usize::from(is_blocker);
                blockers == 2
            },
        );
    }
    blockers == 2
}

/// Visits the links whose vicinities overlap `extent`: the first node, the link's place in that node's
/// row, the second node and the vicinity.
fn each_link_beside(level: &Level, extent: Extent, visit: &mut dyn FnMut(u32, usize, u32, Extent)) {
    let (middle, width) = (extent.low.midpoint(extent.high), level.widest_spacing());
    let width = width.unwrap_or(0.0);
    level.each_node_near(middle, extent.high - middle + reach(level), |from| {
        for (index, edge) in level.edges()[from].iter().enumerate() {
            let to = edge.to();
            let link = Extent::between(level.position(from), level.position(to));
            let vicinity = link.grown(VICINITY * width);
            if vicinity.overlaps(&extent)
                && edge.ordinary()
                && edge.length <= LONGEST_LINK * width
                && (level.is_sparse(from) || level.is_sparse(to))
            {
                visit(from, index, to, vicinity);
            }
        }
    });
}

impl Environment {
    /// The way from one node to the next, unless it is the straight link.
    pub fn bypass(&self, from: u32, to: u32) -> Option<Way> {
        self.gates.bypasses.way(from, to)
    }

    pub fn has_bypass(&self, from: u32, to: u32) -> bool {
        self.gates.bypasses.between(from, to).is_some()
    }

    /// Where a guard stands for a node, which a blocker may have moved.
    pub fn stand(&self, node: u32) -> Vec3 {
        let mut edges = self.level.edges()[node].iter();
        let way = edges.find_map(|edge| self.bypass(node, edge.to()));
        way.map_or(self.level.position(node), |way| way[0])
    }
}
