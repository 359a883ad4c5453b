//! One hop of a Markov chain over the nodes: a sparse matrix times the belief.
//!
//! Rows are processed one slice of eight nodes at a time (sliced ELLPACK: Monakov, Lokhmotov and
//! Avetisyan 2010). A slice's terms are stored in two forms:
//!
//! - A *band* holds terms whose columns are consecutive, as they are for the neighbours of a row of
//!   grid cells, so one vector load fetches all eight inputs. A narrow band has one term for each
//!   node, and a wide band has three.
//! - A *gather* holds one term for each node, with any columns, which are fetched one by one.
//!
//! The layout fixes the order of each row's sum, so every instruction set gives the same bits.

use std::collections::BTreeMap;
use std::ops::Range;

use fearless_simd::{f32x8, prelude::*};

use crate::base::lanes::{LANES, Lanes, keep_positive};
use crate::base::pace::Pace;
use crate::base::rows::Rows;
use crate::base::simd::vectorised;
use crate::base::sorting::sort_by;

/// The number of consecutive columns that a wide band covers for each node. Three suits the
/// neighbours above or below a grid cell.
const WIDE: usize = 3;

/// Slices are grouped by shape only within blocks of this many, so that a block's belief stays in
/// the CPU's nearest caches.
const BLOCK: usize = 2048;

/// One weight for each node of a slice. A band has these for each `shift` of its width, and each
/// multiplies the belief at node `start + shift + lane`, where `start` is the band's first column.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Weights(Lanes);

/// One term for each node of a slice, with columns in no pattern.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Gather {
    columns: [u32; LANES],
    weights: Lanes,
}

/// The terms of one slice.
#[derive(Default)]
struct Terms {
    slice: u32,
    /// As [`HopMatrix::reach`], for these terms alone.
    reach: usize,
    wide: Vec<(u32, [Lanes; WIDE])>,
    narrow: Vec<(u32, Lanes)>,
    gathers: Vec<Gather>,
}

/// A sparse matrix laid out for [`HopMatrix::hop`].
///
/// Slices are grouped by [`Shape`]. If the loops' lengths varied from slice to slice, mispredicted
/// branches would cost more than the sums.
#[derive(Clone, Debug, Default)]
pub struct HopMatrix {
    groups: Vec<Group>,
    /// The weights of all a slice's bands, in order. Slices that have the same weights share them, as
    /// many do on a grid, which keeps the matrix small.
    weights: Vec<Weights>,
    /// The most slices that lie between a term's row and its column.
    reach: usize,
}

impl Terms {
    fn new(rows: &Rows<(u32, f32)>, slice: usize) -> Self {
        let first = slice * LANES;
        let lanes = (first..rows.len().min(first + LANES)).map(|row| &rows[row as u32]);
        let longest = lanes.clone().map(<[_]>::len).max().unwrap_or(0);
        // For each term: the start that a band would need to hold it, its lane and its weight. They
        // are sorted as single numbers, which is several times as quick. A start may be as low as
        // `-LANES`, so it is raised by that much meanwhile.
        let mut packed = Vec::with_capacity(LANES * longest);
        for (lane, row) in lanes.enumerate() {
            packed.extend(row.iter().map(|&(column, weight)| {
                let start = u64::from(column) + (LANES - lane) as u64;
                start << 35 | (lane as u64) << 32 | u64::from(weight.to_bits())
            }));
        }
        packed.sort_unstable();
        let all = Vec::from_iter(packed.iter().map(|&term| {
            let lane = (term >> 32) as usize % LANES;
            (
                (term >> 35) as i32 - LANES as i32,
                lane,
                f32::from_bits(term as u32),
            )
        }));
        let (mut bands, mut rest) = (Vec::with_capacity(all.len()), &all[..]);
        while let Some(&(start, ..)) = rest.first() {
            let (band, later) =
                rest.split_at(rest.partition_point(|term| term.0 < start + WIDE as i32));
            bands.push(band);
            rest = later;
        }

        // A band costs about half as much as a gather. Where there would be over twice as many
        // bands as gathers, only those with at least four terms are kept.
        let least = if bands.len() <= 2 * longest {
            1
        } else {
            LANES / 2
        };
        let apart = |&(start, lane, _): &(i32, usize, f32)| {
            ((start + lane as i32) as usize / LANES).abs_diff(slice)
        };
        let mut terms = Self {
            slice: slice as u32,
            reach: all.iter().map(apart).fold(0, usize::max),
            ..Self::default()
        };
        let mut gathered = [0; LANES];
        for band in bands {
            let start = band[0].0;
            let width = if band[band.len() - 1].0 > start {
                WIDE
            } else {
                1
            };
            let room = rows.len().next_multiple_of(LANES) as i32 - (LANES + width - 1) as i32;
            if band.len() >= least && (0..=room).contains(&start) {
                let mut weights = [[0.0; LANES]; WIDE];
                for &(own, lane, weight) in band {
                    weights[(own - start) as usize][lane] = weight;
                }
                match width {
                    1 => terms.narrow.push((start as u32, weights[0])),
                    _ => terms.wide.push((start as u32, weights)),
                }
                continue;
            }
            for &(start, lane, weight) in band {
                if gathered[lane] == terms.gathers.len() {
                    terms.gathers.push(Gather::default());
                }
                let gather = &mut terms.gathers[gathered[lane]];
                (gather.columns[lane], gather.weights[lane]) =
                    ((start + lane as i32) as u32, weight);
                gathered[lane] += 1;
            }
        }
        terms
    }

    fn shape(&self) -> Shape {
        [self.wide.len(), self.narrow.len(), self.gathers.len()]
    }

    /// About what they cost to lay out, in the units of [`Pace`].
    fn effort(&self) -> usize {
        200 + 200 * self.shape().iter().sum::<usize>()
    }

    /// The first column of each band, the wide ones first.
    fn starts(&self) -> impl Iterator<Item = u32> {
        (self.wide.iter().map(|band| band.0)).chain(self.narrow.iter().map(|band| band.0))
    }

    /// Adds the bands' weights to `table` unless it has them, and returns their place in it. `known`
    /// maps a hash of weights already added to their place.
    fn intern_weights(&self, table: &mut Vec<Weights>, known: &mut BTreeMap<u32, u32>) -> u32 {
        let wide = self.wide.iter().flat_map(|band| band.1);
        let weights = Vec::from_iter(wide.chain(self.narrow.iter().map(|band| band.1)));
        let hash = crc32fast::hash(bytemuck::cast_slice(&weights));
        let place = known.entry(hash).or_insert(table.len() as u32);
        let stored = table[*place as usize..].iter().take(weights.len());
        if !stored.map(|it| &it.0).eq(&weights) {
            *place = table.len() as u32;
            table.extend(weights.into_iter().map(Weights));
        }
        *place
    }
}

/// The numbers of wide bands, narrow bands and gathers in a slice.
type Shape = [usize; 3];

/// Slices of the same shape. Each list holds the first slice's part, then the second's, and so on.
#[derive(Clone, Debug, Default)]
struct Group {
    shape: Shape,
    /// In rising order.
    slices: Vec<u32>,
    /// The place of a slice's weights, and then the first column of each of its bands.
    bands: Vec<u32>,
    gathers: Vec<Gather>,
}

impl Group {
    /// The places in `slices` of those that are `wanted`.
    fn places_of(&self, wanted: &Range<usize>) -> Range<usize> {
        let slices = &self.slices[..];
        let place = |bound: usize| match slices {
            [first, ..] if bound <= *first as usize => 0,
            [.., last] if bound > *last as usize => slices.len(),
            _ => slices.partition_point(|&slice| (slice as usize) < bound),
        };
        place(wanted.start)..place(wanted.end)
    }

    /// [`HopMatrix::hop`] for the slices at `places`. The shape must be the group's own.
    #[inline(always)]
    fn hop<S: Simd>(
        &self,
        simd: S,
        ([wide, narrow, gathers], places): (Shape, Range<usize>),
        weights: &[Weights],
        from: &[f32],
        to: &mut [Lanes],
        floor: f32,
    ) {
        let stride = 1 + wide + narrow;
        let bands = self.bands[stride * places.start..].chunks_exact(stride);
        let mut gathered = self.gathers[gathers * places.start..].iter();
        for (&slice, bands) in self.slices[places].iter().zip(bands) {
            let weights = window(weights, bands[0], WIDE * wide + narrow);
            // Adding to a negative zero changes no number, so the compiler leaves that addition out.
            let mut sum = f32x8::splat(simd, -0.0);
            for band in 0..wide {
                let values = window(from, bands[1 + band], LANES + WIDE - 1);
                for shift in 0..WIDE {
                    sum += f32x8::from_slice(simd, &values[shift..shift + LANES])
                        * f32x8::load_array_ref(simd, &weights[WIDE * band + shift].0);
                }
            }
            for band in 0..narrow {
                sum += f32x8::from_slice(simd, window(from, bands[1 + wide + band], LANES))
                    * f32x8::load_array_ref(simd, &weights[WIDE * wide + band].0);
            }
            for gather in gathered.by_ref().take(gathers) {
                let values = f32x8::from_fn(simd, |lane| from[gather.columns[lane] as usize]);
                sum += values * f32x8::load_array_ref(simd, &gather.weights);
            }
            keep_positive(simd, sum, floor).store_array(&mut to[slice as usize]);
        }
    }
}

/// The `length` items from `start` on. This takes one comparison, where indexing by a range takes two.
#[inline(always)]
fn window<T>(items: &[T], start: u32, length: usize) -> &[T] {
    assert!(length <= items.len() && start as usize <= items.len() - length);
    &items[start as usize..start as usize + length]
}

/// A range of slices outside which all of `values` are zero.
#[inline(always)]
fn occupied(values: &[Lanes]) -> Range<usize> {
    const STRIDE: usize = 8;
    let (mut start, mut end) = (0, values.len());
    while end - start >= STRIDE && is_zero(&values[start..start + STRIDE]) {
        start += STRIDE;
    }
    while end - start >= STRIDE && is_zero(&values[end - STRIDE..end]) {
        end -= STRIDE;
    }
    start..end
}

#[inline(always)]
fn is_zero(values: &[Lanes]) -> bool {
    let bits = values.as_flattened().iter().map(|value| value.to_bits());
    bits.fold(0, |all, bits| all | bits) == 0
}

impl HopMatrix {
    /// Each row lists `(column, weight)`, with no column twice.
    pub(crate) async fn new(pace: &Pace, rows: &Rows<(u32, f32)>) -> Self {
        let (mut matrix, mut known) = (Self::default(), BTreeMap::new());
        let slice_count = rows.len().div_ceil(LANES);
        for first in (0..slice_count).step_by(BLOCK) {
            let mut block = Vec::with_capacity(BLOCK);
            for slice in first..slice_count.min(first + BLOCK) {
                let terms = Terms::new(rows, slice);
                pace.spend(terms.effort()).await;
                block.push(terms);
            }
            sort_by(&mut block, |terms| terms.shape().map(|count| count as u32));
            pace.spend(100 * block.len()).await;
            for terms in block {
                matrix.push(&terms, &mut known);
                pace.spend(terms.effort() / 2).await;
            }
        }
        matrix.weights.shrink_to_fit();
        for group in &mut matrix.groups {
            group.slices.shrink_to_fit();
            group.bands.shrink_to_fit();
            group.gathers.shrink_to_fit();
        }
        matrix
    }

    /// Adds a slice to the last group, or to a new one if its shape is different.
    fn push(&mut self, terms: &Terms, known: &mut BTreeMap<u32, u32>) {
        let shape = terms.shape();
        let group = match self.groups.last_mut() {
            Some(group) if group.shape == shape => group,
            _ => self.groups.push_mut(Group {
                shape,
                ..Group::default()
            }),
        };
        group.slices.push(terms.slice);
        (group.bands).push(terms.intern_weights(&mut self.weights, known));
        group.bands.extend(terms.starts());
        group.gathers.extend(&terms.gathers);
        self.reach = self.reach.max(terms.reach);
    }

    /// Roughly how many loads a hop makes from the belief.
    pub fn cost(&self) -> usize {
        let cost = |group: &Group| {
            let [wide, narrow, gathers] = group.shape;
            (WIDE * wide + narrow + LANES * gathers) * group.slices.len()
        };
        self.groups.iter().map(cost).sum()
    }

    /// The number of bytes of the matrix that a hop reads.
    #[cfg(feature = "internals")]
    pub fn bytes(&self) -> usize {
        let group = |group: &Group| {
            size_of_val(&group.slices[..])
                + size_of_val(&group.bands[..])
                + size_of_val(&group.gathers[..])
        };
        self.groups.iter().map(group).sum::<usize>() + size_of_val(&self.weights[..])
    }

    /// Writes the matrix times `from` into `to`, and raises every positive result to at least
    /// `floor`.
    ///
    /// That minimum keeps some belief on every node that the target could have reached, and
    /// prevents subnormal values.
    pub fn hop(&self, simd: fearless_simd::Level, from: &[Lanes], to: &mut [Lanes], floor: f32) {
        // A young belief covers only part of the level, and the rest stays at zero.
        let held = vectorised!(simd, _simd => occupied(from));
        let wanted = held.start.saturating_sub(self.reach)..to.len().min(held.end + self.reach);
        to[..wanted.start].fill([0.0; LANES]);
        to[wanted.end..].fill([0.0; LANES]);
        let (from, weights) = (from.as_flattened(), &self.weights[..]);
        for group in &self.groups {
            let places = group.places_of(&wanted);
            if places.is_empty() {
                continue;
            }
            macro_rules! hop_as {
                ($shape:expr) => {
                    vectorised!(simd, simd => group.hop(simd, ($shape, places), weights, from, to, floor))
                };
            }
            // Most slices of a grid, with eight neighbours or four, have one of these shapes.
            // Constant counts let the compiler unroll their loops.
            match group.shape {
                [3, 0, 0] => hop_as!([3, 0, 0]),
                [4, 0, 0] => hop_as!([4, 0, 0]),
                [1, 1, 0] => hop_as!([1, 1, 0]),
                [1, 2, 0] => hop_as!([1, 2, 0]),
                [1, 3, 0] => hop_as!([1, 3, 0]),
                [2, 1, 0] => hop_as!([2, 1, 0]),
                [2, 2, 0] => hop_as!([2, 2, 0]),
                [3, 1, 0] => hop_as!([3, 1, 0]),
                [wide, narrow, 0] => hop_as!([wide, narrow, 0]),
                shape => hop_as!(shape),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::pace::at_once;
    use crate::base::{lanes, simd};

    fn plain_hop(rows: &Rows<(u32, f32)>, from: &[f32], floor: f32) -> Vec<f32> {
        let row = |row: u32| {
            rows[row].iter().fold(0.0, |sum, &(column, weight)| {
                sum + from[column as usize] * weight
            })
        };
        (0..rows.len() as u32)
            .map(row)
            .map(|sum: f32| if sum > 0.0 { sum.max(floor) } else { 0.0 })
            .collect()
    }

    /// Banded like a grid, scattered like a hand-made graph, or a mix.
    fn random_rows(random: &mut fastrand::Rng, count: i32, scatter: f32) -> Rows<(u32, f32)> {
        let mut rows = Rows::default();
        for row in 0..count {
            let mut columns: Vec<i32> = [-21, -20, -19, -1, 0, 1, 19, 20, 21]
                .map(|offset| {
                    if random.f32() < scatter {
                        random.i32(0..count)
                    } else {
                        row + offset
                    }
                })
                .into();
            columns.retain(|column| (0..count).contains(column) && random.f32() < 0.9);
            columns.sort_unstable();
            columns.dedup();
            rows.push(columns.iter().map(|&column| (column as u32, random.f32())));
        }
        rows
    }

    #[test]
    fn every_instruction_set_gives_the_same_bits_and_the_sums_of_a_plain_loop() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut consecutive, mut gathered) = (0, 0);
        for case in 0..300 {
            let count = random.i32(1..400);
            let rows = random_rows(&mut random, count, [0.0, 0.1, 1.0][case % 3]);
            let matrix = at_once(async |pace| HopMatrix::new(pace, &rows).await);
            for group in &matrix.groups {
                consecutive += group.shape[0].min(group.shape[1]) * group.slices.len();
                gathered += group.gathers.len();
            }
            // Every other belief covers only a few rows.
            let first = random.i32(0..count);
            let from = lanes::pack((0..count).map(|node| {
                let is_covered = case % 2 == 1 || (first..first + 30).contains(&node);
                random.f32() * [0.0, 0.0, 1e-12, 1.0][random.usize(..4)] * f32::from(is_covered)
            }));
            let expected = plain_hop(&rows, from.as_flattened(), 1e-9);
            let mut first = None;
            for (name, set) in simd::instruction_sets() {
                let mut to = vec![[1.0; LANES]; from.len()];
                matrix.hop(set, &from, &mut to, 1e-9);
                for (ours, plain) in to.as_flattened().iter().zip(&expected) {
                    assert!((ours - plain).abs() <= 1e-6 * plain, "{name}, case {case}");
                }
                assert_eq!(first.get_or_insert(to.clone()), &to, "{name}, case {case}");
            }
        }
        assert!(
            consecutive > 1000 && gathered > 1000,
            "every layout must be tried"
        );
        println!(
            "checked on {:?}",
            simd::instruction_sets()
                .iter()
                .map(|set| set.0)
                .collect::<Vec<_>>()
        );
    }
}
