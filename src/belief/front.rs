//! The belief in one front of a run. A front is a thin ring on the level, so it records which
//! slices it occupies and skips the rest.

use std::num::NonZeroU64;

use crate::base::error::Result;
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::memory;
use crate::base::node_values::NodeValues;

const WORD: usize = u64::BITS as usize;

#[derive(Clone)]
pub(crate) struct Front {
    values: Vec<Lanes>,
    /// One bit for each slice, which is set if the slice may hold belief.
    occupied: Vec<u64>,
}

fn set_bits(words: &[u64]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &(mut word))| {
        std::iter::from_fn(move || {
            let bit = NonZeroU64::new(word)?.trailing_zeros();
            word &= word - 1;
            Some(index * WORD + bit as usize)
        })
    })
}

impl Front {
    pub fn new(node_count: usize) -> Result<Self> {
        Ok(Self {
            values: lanes::try_zeros(node_count)?,
            occupied: memory::zeros(node_count.div_ceil(LANES * WORD))?,
        })
    }

    pub fn save(&self) -> NodeValues<'_> {
        NodeValues::sparse(&self.values, set_bits(&self.occupied))
    }

    pub fn set_slice(&mut self, slice: usize, values: Lanes) {
        self.values[slice] = values;
        self.occupied[slice / WORD] |= 1 << (slice % WORD);
    }

    #[inline]
    pub fn get(&self, node: u32) -> f32 {
        self.values.as_flattened()[node as usize]
    }

    #[inline]
    pub fn set(&mut self, node: u32, value: f32) {
        let slice = node as usize / LANES;
        self.values[slice][node as usize % LANES] = value;
        self.occupied[slice / WORD] |= u64::from(value > 0.0) << (slice % WORD);
    }

    #[inline]
    fn occupies(&self, slice: usize) -> bool {
        (self.occupied.get(slice / WORD)).is_some_and(|word| word >> (slice % WORD) & 1 == 1)
    }

    #[inline]
    pub fn slice(&self, slice: usize) -> Option<Lanes> {
        self.occupies(slice).then(|| self.values[slice])
    }

    #[inline]
    pub fn slice_mut(&mut self, slice: usize) -> Option<&mut Lanes> {
        self.occupies(slice).then(|| &mut self.values[slice])
    }

    #[inline]
    pub fn slices(&self) -> impl Iterator<Item = (usize, Lanes)> {
        set_bits(&self.occupied).map(|slice| (slice, self.values[slice]))
    }

    /// Applies `change` to every value in the occupied slices, and marks those that end up empty as
    /// unoccupied.
    pub fn change(&mut self, change: impl Fn(f32) -> f32) {
        for (word, values) in self.occupied.iter_mut().zip(self.values.chunks_mut(WORD)) {
            for bit in set_bits(&[*word]) {
                values[bit] = values[bit].map(&change);
                *word ^= u64::from(lanes::sum(values[bit]) == 0.0) << bit;
            }
        }
    }

    pub fn clear(&mut self) {
        self.change(|_| 0.0);
    }
}
