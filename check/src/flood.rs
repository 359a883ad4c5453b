//! Dijkstra's search over spots, or A*, with memory that is kept from one search to the next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub struct Flood {
    metres: Vec<f32>,
    parents: Vec<u32>,
    touched: Vec<u32>,
    /// Each entry has the bits of its estimate, its spot and the bits of its metres.
    open: BinaryHeap<Reverse<(u32, u32, u32)>>,
}

impl Flood {
    pub fn new(count: usize) -> Self {
        Self {
            metres: vec![f32::INFINITY; count],
            parents: vec![0; count],
            touched: Vec::new(),
            open: BinaryHeap::new(),
        }
    }

    pub fn clear(&mut self) {
        self.open.clear();
        (self.touched.drain(..)).for_each(|spot| self.metres[spot as usize] = f32::INFINITY);
    }

    /// Offers a way to `spot` of so many `metres`, with at least `rest` still to go. A source is its own parent.
    pub fn offer(&mut self, spot: u32, parent: u32, metres: f32, rest: f32) {
        if metres < self.metres(spot) {
            (self.metres[spot as usize], self.parents[spot as usize]) = (metres, parent);
            self.touched.push(spot);
            (self.open).push(Reverse(((metres + rest).to_bits(), spot, metres.to_bits())));
        }
    }

    /// The next spot whose shortest way is known, with its metres.
    pub fn settle(&mut self) -> Option<(u32, f32)> {
        let entries = std::iter::from_fn(|| self.open.pop());
        (entries.map(|Reverse((_, spot, bits))| (spot, f32::from_bits(bits))))
            .find(|&(spot, metres)| metres == self.metres[spot as usize])
    }

    pub fn metres(&self, spot: u32) -> f32 {
        self.metres[spot as usize]
    }

    /// The metres to every spot, which are infinite for those that were not offered.
    pub fn into_metres(self) -> Vec<f32> {
        self.metres
    }

    /// The spots from `spot` back to its source.
    pub fn trail(&self, spot: u32) -> impl Iterator<Item = u32> {
        let parent = |&spot: &u32| Some(self.parents[spot as usize]).filter(|&it| it != spot);
        std::iter::successors(Some(spot), parent)
    }
}
