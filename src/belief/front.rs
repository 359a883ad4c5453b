//! The belief in one front of a run. A front is a thin ring on the level, so it records which
//! slices it occupies and skips the rest. It takes up memory only for the slices that it has reached,
//! so that making one costs next to nothing.

use std::num::NonZeroU64;

use crate::base::error::Result;
use crate::base::lanes::{self, LANES, Lanes};
use crate::base::memory;
use crate::base::node_values::NodeValues;

const WORD: usize = u64::BITS as usize;

pub(crate) struct Front {
    /// For each slice, the place of its values. Slices that have never held belief share place 0,
    /// which is all zeros.
    places: Vec<u32>,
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
        let slice_count = node_count.div_ceil(LANES);
        let mut values = memory::with_capacity(slice_count + 1)?;
        values.push([0.0; LANES]);
        Ok(Self {
            places: memory::zeros(slice_count)?,
            values,
            occupied: memory::zeros(slice_count.div_ceil(WORD))?,
        })
    }

    pub fn save(&self) -> NodeValues<'static> {
        NodeValues::sparse(self.places.len(), self.slices())
    }

    #[inline]
    fn values(&self, slice: usize) -> &Lanes {
        &self.values[self.places[slice] as usize]
    }

    #[inline]
    fn values_mut(&mut self, slice: usize) -> &mut Lanes {
        let place = &mut self.places[slice];
        if *place == 0 {
            *place = self.values.len() as u32;
            self.values.push([0.0; LANES]);
        }
        &mut self.values[*place as usize]
    }

    pub fn set_slice(&mut self, slice: usize, values: Lanes) {
        *self.values_mut(slice) = values;
        self.occupied[slice / WORD] |= 1 << (slice % WORD);
    }

    #[inline(always)]
    pub fn get(&self, node: u32) -> f32 {
        self.values(node as usize / LANES)[node as usize % LANES]
    }

    #[inline]
    pub fn set(&mut self, node: u32, value: f32) {
        let slice = node as usize / LANES;
        self.values_mut(slice)[node as usize % LANES] = value;
        self.occupied[slice / WORD] |= u64::from(value > 0.0) << (slice % WORD);
    }

    #[inline]
    fn occupies(&self, slice: usize) -> bool {
        (self.occupied.get(slice / WORD)).is_some_and(|word| word >> (slice % WORD) & 1 == 1)
    }

    #[inline(always)]
    pub fn slice(&self, slice: usize) -> Option<Lanes> {
        self.occupies(slice).then(|| *self.values(slice))
    }

    #[inline]
    pub fn slice_mut(&mut self, slice: usize) -> Option<&mut Lanes> {
        self.occupies(slice).then(|| self.values_mut(slice))
    }

    #[inline]
    pub fn slices(&self) -> impl Iterator<Item = (usize, Lanes)> {
        set_bits(&self.occupied).map(|slice| (slice, *self.values(slice)))
    }

    /// Applies `change` to every value in the occupied slices, and marks those that end up empty as
    /// unoccupied.
    pub fn change(&mut self, change: impl Fn(f32) -> f32) {
        for (word, places) in self.occupied.iter_mut().zip(self.places.chunks(WORD)) {
            for bit in set_bits(&[*word]) {
                let values = &mut self.values[places[bit] as usize];
                *values = values.map(&change);
                *word ^= u64::from(lanes::sum(*values) == 0.0) << bit;
            }
        }
    }

    pub fn clear(&mut self) {
        self.change(|_| 0.0);
    }
}
