//! One hop of a Markov chain over the nodes: a sparse matrix times the belief.
//!
//! Rows are taken a slice at a time (sliced ELLPACK: Monakov, Lokhmotov and Avetisyan 2010). Where
//! the nodes of a slice all find a neighbour the same number of places away, as they do along a row
//! of a grid, one vector load fetches all eight. Every row adds its terms in rising column order
//! and absent terms add exactly zero, so each instruction set gives the same bits as a plain loop
//! over the rows.

use std::collections::HashMap;

use fearless_simd::{f32x8, prelude::*};

use crate::octet::{LANES, Lanes};
use crate::rows::Rows;
use crate::simd::vectorised;

/// How many neighbours side by side one band covers: three, as above and below a cell of a grid.
const BAND: usize = 3;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Weights([Lanes; BAND]);

/// `BAND` terms for each node of a slice, which read from `start` on.
#[derive(Clone, Copy, Debug, Default)]
struct Band {
    start: u32,
    /// An index into `HopMatrix::weights`. The default, 0, is all zeros.
    weights: u32,
}

/// One term for each node of a slice, from anywhere.
#[derive(Clone, Copy, Debug)]
struct Gather {
    slice: u32,
    columns: [u32; LANES],
    weights: Lanes,
}

/// A sparse matrix laid out for [`HopMatrix::hop`].
///
/// Loops whose length differs from slice to slice would spend more on mispredicted branches than on
/// sums. So every slice has three bands, which is all that most of a grid needs, and the rest
/// follow in flat lists.
#[derive(Clone, Debug, Default)]
pub struct HopMatrix {
    first_bands: Vec<[Band; 3]>,
    more_bands: Vec<(u32, Band)>,
    /// A grid has few distinct sets of weights, so sharing them keeps the matrix in the nearest
    /// cache.
    weights: Vec<Weights>,
    gathers: Vec<Gather>,
}

impl HopMatrix {
    /// Each row lists `(column, weight)` in rising column order.
    pub(crate) fn new(rows: &Rows<(u32, f32)>) -> Self {
        let last_start = rows.len().next_multiple_of(LANES) as i64 - (LANES + BAND - 1) as i64;
        let (mut matrix, mut known) = (Self::default(), HashMap::new());
        matrix.weights.push(Weights::default());
        for (first, slice) in (0..rows.len()).step_by(LANES).zip(0..) {
            let lanes = || {
                (first..rows.len().min(first + LANES))
                    .map(|row| &rows[row as u32])
                    .enumerate()
            };
            let start_of = |lane: usize, column: u32| i64::from(column) - lane as i64;
            let mut starts: Vec<i64> = lanes()
                .flat_map(|(lane, row)| row.iter().map(move |term| start_of(lane, term.0)))
                .collect();
            starts.sort_unstable();
            starts.dedup_by(|start, band| *start < *band + BAND as i64);
            let longest = lanes().map(|(_, row)| row.len()).max().unwrap_or(0);

            // A band costs about half as much as fetching eight neighbours one by one.
            if starts.len() <= 2 * longest
                && starts.iter().all(|start| (0..=last_start).contains(start))
            {
                let mut weights = vec![Weights::default(); starts.len()];
                for (lane, row) in lanes() {
                    for &(column, weight) in row {
                        let band =
                            starts.partition_point(|&start| start <= start_of(lane, column)) - 1;
                        weights[band].0[(start_of(lane, column) - starts[band]) as usize][lane] =
                            weight;
                    }
                }
                let mut bands = starts.into_iter().zip(weights).map(|(start, weights)| {
                    let index = known
                        .entry(weights.0.map(|lanes| lanes.map(f32::to_bits)))
                        .or_insert_with(|| {
                            matrix.weights.push(weights);
                            matrix.weights.len() as u32 - 1
                        });
                    Band {
                        start: start as u32,
                        weights: *index,
                    }
                });
                matrix
                    .first_bands
                    .push(std::array::from_fn(|_| bands.next().unwrap_or_default()));
                matrix.more_bands.extend(bands.map(|band| (slice, band)));
            } else {
                let mut gathers = vec![
                    Gather {
                        slice,
                        columns: [0; LANES],
                        weights: [0.0; LANES]
                    };
                    longest
                ];
                for (lane, row) in lanes() {
                    for (gather, &term) in gathers.iter_mut().zip(row) {
                        (gather.columns[lane], gather.weights[lane]) = term;
                    }
                }
                matrix.first_bands.push(Default::default());
                matrix.gathers.extend(gathers);
            }
        }
        matrix
    }

    /// How much of it a hop reads.
    #[cfg(feature = "internals")]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.first_bands[..])
            + size_of_val(&self.more_bands[..])
            + size_of_val(&self.weights[..])
            + size_of_val(&self.gathers[..])
    }

    /// Writes the product with `from` into `to`, raising whatever is above zero to at least
    /// `floor`.
    ///
    /// The floor keeps every place that the target could have reached possible, and values clear of
    /// subnormals.
    pub fn hop(&self, simd: fearless_simd::Level, from: &[Lanes], to: &mut [Lanes], floor: f32) {
        vectorised!(simd, simd => self.hop_with(simd, from.as_flattened(), to, floor));
    }

    #[inline(always)]
    fn hop_with<S: Simd>(&self, simd: S, from: &[f32], to: &mut [Lanes], floor: f32) {
        let zero = f32x8::splat(simd, 0.0);
        // A level of one slice is too short for even an empty band to read.
        let first_bands = if to.len() > 1 {
            &self.first_bands[..]
        } else {
            &[]
        };
        to[0] = [0.0; LANES];
        let weights = &self.weights[..];
        for (bands, out) in first_bands.iter().zip(&mut *to) {
            let sum = bands[0].add_to(zero, from, weights);
            bands[2]
                .add_to(bands[1].add_to(sum, from, weights), from, weights)
                .store_array(out);
        }
        for (slice, band) in &self.more_bands {
            let out = &mut to[*slice as usize];
            band.add_to(f32x8::load_array_ref(simd, out), from, weights)
                .store_array(out);
        }
        for gather in &self.gathers {
            let out = &mut to[gather.slice as usize];
            let values = f32x8::from_fn(simd, |lane| from[gather.columns[lane] as usize]);
            (f32x8::load_array_ref(simd, out)
                + values * f32x8::load_array_ref(simd, &gather.weights))
            .store_array(out);
        }
        for out in to {
            let sum = f32x8::load_array_ref(simd, out);
            sum.simd_gt(zero)
                .select(sum.max(floor), zero)
                .store_array(out);
        }
    }
}

impl Band {
    #[inline(always)]
    fn add_to<S: Simd>(self, mut sum: f32x8<S>, from: &[f32], weights: &[Weights]) -> f32x8<S> {
        let values = &from[self.start as usize..self.start as usize + LANES + BAND - 1];
        for (shift, weights) in weights[self.weights as usize].0.iter().enumerate() {
            sum += f32x8::from_slice(sum.simd, &values[shift..shift + LANES])
                * f32x8::load_array_ref(sum.simd, weights);
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{octet, simd};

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
    fn every_instruction_set_gives_the_bits_of_a_plain_loop() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut consecutive, mut gathered) = (0, 0);
        for case in 0..300 {
            let count = random.i32(1..400);
            let rows = random_rows(&mut random, count, [0.0, 0.1, 1.0][case % 3]);
            let matrix = HopMatrix::new(&rows);
            consecutive += matrix.more_bands.len();
            gathered += matrix.gathers.len();
            let from = octet::pack(
                (0..count).map(|_| random.f32() * [0.0, 0.0, 1e-12, 1.0][random.usize(..4)]),
            );
            let expected = plain_hop(&rows, from.as_flattened(), 1e-9);
            for (name, set) in simd::instruction_sets() {
                let mut to = octet::zeros(rows.len());
                matrix.hop(set, &from, &mut to, 1e-9);
                let bits = |values: &[f32]| {
                    values
                        .iter()
                        .map(|value| value.to_bits())
                        .collect::<Vec<_>>()
                };
                assert_eq!(
                    bits(&to.as_flattened()[..rows.len()]),
                    bits(&expected),
                    "{name}, case {case}"
                );
            }
        }
        assert!(
            consecutive > 1000 && gathered > 1000,
            "both layouts must be tried"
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
