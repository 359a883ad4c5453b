//! A priority queue for shortest-path searches, in which new priorities are seldom far above the
//! last one taken.
//!
//! Most entries wait unsorted in a ring of buckets (Dial 1969), and only the current bucket is
//! moved into a heap. So the order is exact, and the heap stays small.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: u64 = u64::BITS as u64;

/// How many buckets a usual link spans. The ring then reaches four links ahead.
const BUCKETS_PER_LINK: f32 = 16.0;

/// Ends a linked list of `Waiting` entries.
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Waiting {
    key: u64,
    next: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct BucketQueue {
    /// A stack of nodes whose priority is no worse than `last`. In A* these are steps straight
    /// towards the goal, so taking the newest first crosses open floor in a line.
    ties: Vec<u32>,
    /// The priority of the last entry taken from the heap.
    last: f32,
    /// The current bucket's entries, and any that are too far ahead for the ring. Each key has the
    /// priority's bits in its high half and the node in its low half, which sorts correctly because
    /// floats that are not negative have the same order as their bits.
    heap: BinaryHeap<Reverse<u64>>,
    /// The index in `waiting` of each bucket's first entry. `filled` has a bit set for each bucket
    /// that is not empty.
    firsts: [u32; BUCKETS as usize],
    filled: u64,
    waiting: Vec<Waiting>,
    /// The head of the list of unused entries in `waiting`.
    free: u32,
    current: u64,
    buckets_per_metre: f32,
}

impl BucketQueue {
    /// `link` is the usual length of a link, which affects only the speed.
    pub fn new(capacity: usize, link: f32) -> Self {
        Self {
            ties: Vec::with_capacity(capacity),
            last: -1.0,
            heap: BinaryHeap::with_capacity(capacity),
            firsts: [END; BUCKETS as usize],
            filled: 0,
            waiting: Vec::with_capacity(capacity),
            free: END,
            current: 0,
            buckets_per_metre: BUCKETS_PER_LINK / link,
        }
    }

    pub fn clear(&mut self) {
        self.ties.clear();
        self.heap.clear();
        self.waiting.clear();
        self.firsts.fill(END);
        (self.last, self.filled, self.free, self.current) = (-1.0, 0, END, 0);
    }

    #[inline]
    fn bucket(&self, priority: f32) -> u64 {
        u64::from((priority * self.buckets_per_metre) as u32)
    }

    #[inline]
    pub fn push(&mut self, node: u32, priority: f32) {
        if priority <= self.last {
            return self.ties.push(node);
        }
        let key = u64::from(priority.to_bits()) << 32 | u64::from(node);
        let bucket = self.bucket(priority);
        if bucket.wrapping_sub(self.current + 1) >= BUCKETS - 1 {
            return self.heap.push(Reverse(key));
        }
        let first = &mut self.firsts[(bucket % BUCKETS) as usize];
        let entry = Waiting { key, next: *first };
        self.filled |= 1 << (bucket % BUCKETS);
        match self.waiting.get_mut(self.free as usize) {
            Some(slot) => (*first, self.free, *slot) = (self.free, slot.next, entry),
            None => {
                *first = self.waiting.len() as u32;
                self.waiting.push(entry);
            }
        }
    }

    /// Takes the next node for which `is_open` holds, and discards any before it.
    #[inline]
    pub fn pop(&mut self, is_open: impl Fn(u32) -> bool) -> Option<u32> {
        loop {
            let node = match self.ties.pop() {
                Some(node) => node,
                None => {
                    let bucket = |top: &Reverse<u64>| self.bucket(priority(top.0));
                    let top = self.heap.peek().map_or(u64::MAX, bucket);
                    if top > self.current && self.advance(top, &is_open)? {
                        continue;
                    }
                    let key = self.heap.pop()?.0;
                    self.last = priority(key);
                    key as u32
                }
            };
            if is_open(node) {
                return Some(node);
            }
        }
    }

    /// Makes the next bucket that has entries the current one. `top` is the bucket of the heap's
    /// best entry. Returns whether a bucket of the ring was moved into the heap, or `None` if the
    /// queue is empty.
    #[inline]
    fn advance(&mut self, top: u64, is_open: impl Fn(u32) -> bool) -> Option<bool> {
        let ahead = self.filled.rotate_right((self.current % BUCKETS) as u32);
        let next = self.current + u64::from(ahead.trailing_zeros());
        if ahead == 0 || top < next {
            self.current = Some(top).filter(|&top| top != u64::MAX)?;
            return Some(false);
        }
        self.current = next;
        self.filled &= !(1 << (next % BUCKETS));
        let mut index = std::mem::replace(&mut self.firsts[(next % BUCKETS) as usize], END);
        while let Some(entry) = self.waiting.get_mut(index as usize) {
            if is_open(entry.key as u32) {
                self.heap.push(Reverse(entry.key));
            }
            (index, entry.next, self.free) = (entry.next, self.free, index);
        }
        Some(true)
    }
}

fn priority(key: u64) -> f32 {
    f32::from_bits((key >> 32) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_come_out_in_order_however_far_apart_their_priorities_are() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut queue = BucketQueue::new(0, 1.0);
        for case in 0..200 {
            queue.clear();
            let (mut priorities, mut left, mut last) = (Vec::new(), Vec::new(), 0.0);
            for _ in 0..300 {
                for _ in 0..random.u32(..3) {
                    let step = [0.0, 0.01, 1.0, 4.0, 100.0, 1e9][random.usize(..2 + case % 5)];
                    let priority: f32 = last + step * random.f32();
                    queue.push(priorities.len() as u32, priority);
                    priorities.push(priority);
                    left.push(priority);
                }
                left.sort_by(|a, b| b.total_cmp(a));
                let next = queue.pop(|_| true).map(|node| priorities[node as usize]);
                assert_eq!(next, left.pop());
                last = next.unwrap_or(last);
            }
        }
    }
}
