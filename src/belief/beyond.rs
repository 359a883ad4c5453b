//! Finds the sectors that lie *beyond* a way: those to which the way is on a shortest path, or nearly,
//! from where the target came. A target that was seen on the way was going to one of them.
//!
//! One Dijkstra search measures the distance from the origin to the way. A second starts from both,
//! with the way given that distance less some slack, and the sectors that the way reaches first are
//! beyond it. Both use the bare level's viewpoints, so that a restored world finds the same sectors
//! whatever has happened to the doors.

use crate::base::node_set::NodeSet;
use crate::graph::{Flood, NO_NODE};
use crate::level::{Level, SECTOR_RADIUS};

/// A path through the way may be longer than the shortest by `SLACK` metres, plus `SLACK_SHARE` of the
/// distance from the origin to the way.
const SLACK: f32 = 1.5;
const SLACK_SHARE: f32 = 0.08;
/// The second search ends this many metres past the way.
const FARTHEST: f32 = 50.0;
/// Neither search settles more viewpoints than this.
const MAX_SETTLED: usize = 1500;

pub(super) struct Beyond {
    flood: Flood,
    origin: u32,
    way: u32,
    /// The way's head start in the second search, or `None` during the first.
    start: Option<f32>,
    settled: usize,
    is_beyond: NodeSet,
    /// The sectors found so far, each with its distance from the way.
    pub sectors: Vec<(u32, f32)>,
}

impl Beyond {
    pub fn new(level: &Level) -> Self {
        let (count, length) = (level.sectors().count(), level.spacing().max(SECTOR_RADIUS));
        Self {
            flood: Flood::new(count, length, level.longest_link()),
            origin: 0,
            way: 0,
            start: None,
            settled: 0,
            is_beyond: NodeSet::new(count),
            sectors: Vec::with_capacity(count.min(MAX_SETTLED)),
        }
    }

    pub fn begin(&mut self, level: &Level, origin: u32, way: u32) {
        [self.origin, self.way] =
            [origin, way].map(|node| level.sectors().homes.sectors[node as usize]);
        self.is_beyond.clear();
        self.sectors.clear();
        self.restart(None);
    }

    fn restart(&mut self, start: Option<f32>) {
        (self.start, self.settled) = (start, 0);
        self.flood.clear();
        let way = start.map(|start| (self.way, start));
        (self.flood).offer(NO_NODE, [(self.origin, 0.0)].into_iter().chain(way));
    }

    /// Settles one viewpoint. Returns false once `sectors` is complete.
    pub fn step(&mut self, level: &Level) -> bool {
        self.settled += 1;
        let Some((sector, metres)) = self.flood.settle().filter(|_| self.settled <= MAX_SETTLED)
        else {
            return false;
        };
        match self.start {
            None if sector == self.way => {
                let slack = SLACK + SLACK_SHARE * metres;
                self.restart(Some((metres - slack).max(0.0)));
                return self.origin != self.way;
            }
            Some(start) if metres - start > FARTHEST => return false,
            Some(start)
                if sector == self.way
                    || (self.flood.parent(sector))
                        .is_some_and(|it| self.is_beyond.contains(it)) =>
            {
                self.is_beyond.insert(sector);
                self.sectors.push((sector, metres - start));
            }
            _ => {}
        }
        let links = level.sectors().links[sector].iter();
        (self.flood).offer(sector, links.map(|link| (link.to, metres + link.length)));
        true
    }
}
