//! A fast Dijkstra search outwards from some nodes, for the searches that run in every frame.
//! `ExactSearch` is exact and can aim at a goal, but is slower.
//!
//! Open nodes wait in a ring of narrow buckets (Dial 1969), and the nodes of one bucket come out in
//! any order. Distances are exact as long as no link is shorter than a bucket is wide. The CPU
//! cannot predict whether a new distance beats the old one, so the update uses conditional moves.
//! Most offers are refused, so the rest are put in their buckets later, in one pass.
//! The caller drives the search, so it can pause after any node.

use std::hint::select_unpredictable as select;

use bytemuck::Zeroable;

use crate::graph::NO_NODE;

const BUCKETS: u32 = u64::BITS;

#[derive(Clone, Copy, Debug)]
struct Visit {
    /// The distance that an offer must beat: infinity at first, then the best offer so far, and -1
    /// once the node is settled.
    to_beat: f32,
    distance: f32,
    parent: u32,
}

const UNSEEN: Visit = Visit {
    to_beat: f32::INFINITY,
    distance: f32::INFINITY,
    parent: NO_NODE,
};

#[derive(Clone, Copy, Debug, Zeroable)]
struct Entry {
    node: u32,
    /// The next entry in the same bucket. Entry 0 is never used, so 0 ends a list. Until this entry is
    /// queued, it holds the bits of the distance that was offered.
    next: u32,
}

pub(crate) struct Flood {
    visits: Vec<Visit>,
    /// The first `used` entries record the offers that were accepted, and the first `queued` of them have
    /// been given to the buckets.
    entries: Vec<Entry>,
    used: usize,
    queued: usize,
    /// The index of each bucket's first entry. `filled` has a bit set for each bucket that is not
    /// empty.
    firsts: [u32; BUCKETS as usize],
    filled: u64,
    /// The bucket that is being emptied, and its next entry.
    current: u32,
    next: u32,
    buckets_per_metre: f32,
}

impl Flood {
    /// For a graph whose links are seldom under half of `length`, and never over `longest`.
    pub fn new(node_count: usize, length: f32, longest: f32) -> Self {
        // A node too far ahead for the ring is queued again on each lap. The minimum width limits
        // the number of laps for the longest link.
        let width = (length / 2.0).max(longest / 4096.0);
        Self {
            visits: vec![UNSEEN; node_count],
            // Most searches use only the first few entries, and the system supplies zeros as they are needed.
            entries: bytemuck::zeroed_vec(2 * node_count + 256),
            used: 1,
            queued: 1,
            firsts: [0; BUCKETS as usize],
            filled: 0,
            current: 0,
            next: 0,
            buckets_per_metre: 1.0 / width,
        }
    }

    pub fn clear(&mut self) {
        for entry in &self.entries[1..self.used] {
            self.visits[entry.node as usize] = UNSEEN;
        }
        self.firsts.fill(0);
        (self.used, self.queued) = (1, 1);
        (self.filled, self.current, self.next) = (0, 0, 0);
    }

    /// Offers paths through `parent`, each as a node and its total distance from the start.
    #[inline]
    pub fn offer(&mut self, parent: u32, ways: impl Iterator<Item = (u32, f32)>) {
        let most = self.used + ways.size_hint().1.expect("a node's links can be counted");
        if most > self.entries.len() {
            self.entries.resize(2 * most, Entry::zeroed());
        }
        let (visits, entries) = (&mut self.visits[..], &mut self.entries[..]);
        let mut used = self.used;
        for (node, distance) in ways {
            let visit = &mut visits[node as usize];
            let is_better = distance < visit.to_beat;
            let [old, new] = [visit.to_beat, distance].map(f32::to_bits);
            visit.to_beat = f32::from_bits(select(is_better, new, old));
            visit.parent = select(is_better, parent, visit.parent);
            entries[used] = Entry { node, next: new };
            used += usize::from(is_better);
        }
        self.used = used;
    }

    /// Moves on to the next bucket that has entries, if there is one.
    #[inline(never)]
    fn open_next_bucket(&mut self) -> Option<()> {
        self.queue_offers();
        let ahead = self.filled.rotate_right((self.current + 1) % BUCKETS);
        self.current += 1 + std::num::NonZeroU64::new(ahead)?.trailing_zeros();
        self.filled &= !(1 << (self.current % BUCKETS));
        self.next = std::mem::take(&mut self.firsts[(self.current % BUCKETS) as usize]);
        Some(())
    }

    /// Puts the accepted offers in their buckets, except those that have since been beaten.
    #[inline]
    fn queue_offers(&mut self) {
        let (visits, mut filled) = (&self.visits[..], self.filled);
        let entries = self.entries[self.queued..self.used].iter_mut();
        for (entry, index) in entries.zip(self.queued as u32..) {
            let is_best = visits[entry.node as usize].to_beat.to_bits() == entry.next;
            let slot = slot(
                f32::from_bits(entry.next) * self.buckets_per_metre,
                self.current,
            );
            entry.next = self.firsts[slot];
            self.firsts[slot] = select(is_best, index, entry.next);
            filled |= u64::from(is_best) << slot;
        }
        (self.queued, self.filled) = (self.used, filled);
    }

    /// Settles the nearest open node, and gives its distance.
    #[inline(always)]
    pub fn settle(&mut self) -> Option<(u32, f32)> {
        loop {
            if self.next == 0 {
                self.open_next_bucket()?;
            }
            let index = self.next;
            let entry = &mut self.entries[index as usize];
            let visit = &mut self.visits[entry.node as usize];
            self.next = entry.next;
            let bucket = visit.to_beat * self.buckets_per_metre;
            if bucket > (self.current + 1) as f32 {
                std::hint::cold_path();
                let slot = slot(bucket, self.current);
                entry.next = std::mem::replace(&mut self.firsts[slot], index);
                self.filled |= 1 << slot;
            } else if visit.to_beat >= 0.0 {
                (visit.distance, visit.to_beat) = (visit.to_beat, -1.0);
                return Some((entry.node, visit.distance));
            }
        }
    }

    /// The distance to a settled node, and infinity for any other.
    #[inline]
    pub fn distance(&self, node: u32) -> f32 {
        self.visits[node as usize].distance
    }

    /// The node before `node`.
    #[inline]
    pub fn parent(&self, node: u32) -> Option<u32> {
        Some(self.visits[node as usize].parent).filter(|&parent| parent != NO_NODE)
    }

    /// `node`, its parent, and so on back to where the search began.
    pub fn trail(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }
}

/// The slot of the ring for `bucket`, clamped to the buckets after `current` that the ring covers.
#[inline(always)]
fn slot(bucket: f32, current: u32) -> usize {
    let bucket = bucket as u32;
    let ahead = bucket.saturating_sub(current + 1);
    let ahead = select(ahead < BUCKETS - 2, ahead, BUCKETS - 2);
    ((current + 1 + ahead) % BUCKETS) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Level, LevelDef, Link, Node, Pathfinder, Vec3};

    #[test]
    fn distances_are_those_of_shortest_paths_however_long_the_links() {
        let mut random = fastrand::Rng::with_seed(1);
        let place = |node: u32| Vec3::new((node % 20) as f32, 0.0, (node / 20 * 40) as f32);
        let nodes: Vec<Node> = (0..200).map(|node| Node::at(place(node))).collect();
        let mut links: Vec<Link> = (1..200).map(|to| Link::two_way(to - 1, to)).collect();
        links.extend((0..60).map(|from| Link::two_way(3 * from, random.u32(180..200))));
        let level = Level::from_graph(&nodes, &links, &[], &LevelDef::default()).unwrap();
        let (mut flood, mut pathfinder) = (level.flood(level.spacing()), Pathfinder::new(&level));
        for origin in [0, 77, 199] {
            flood.clear();
            flood.offer(NO_NODE, [(origin, 0.0)].into_iter());
            let (mut count, mut last) = (0, 0.0);
            while let Some((node, distance)) = flood.settle() {
                let path = pathfinder.find(&level, origin, node).unwrap().unwrap();
                assert!((distance - path.length as f32).abs() < 1e-3 && distance > last - 1.01);
                (count, last) = (count + 1, distance);
                let edges = level.target_edges(node);
                flood.offer(node, edges.map(|edge| (edge.to(), distance + edge.length)));
            }
            assert_eq!(count, 200);
        }
    }
}
