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

use fearless_simd::{f32x8, prelude::*};

use crate::base::lanes::{LANES, Lanes};
use crate::base::rows::Rows;
use crate::base::simd::vectorised;
use crate::base::sorting::sort_by;

/// The number of consecutive columns that a wide band covers for each node. Three suits the
/// neighbours above or below a grid cell.
const WIDE: usize = 3;

/// Slices are grouped by shape only within blocks of this many, so that a block's belief stays in
/// the CPU's nearest caches.
const BLOCK: u32 = 2048;

/// The weights of a band, `N` for each node of a slice. Weight `[shift][lane]` multiplies the
/// belief at node `start + shift + lane`, where `start` is the band's first column.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Weights<const N: usize>([Lanes; N]);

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
    wide: Vec<(u32, Weights<WIDE>)>,
    narrow: Vec<(u32, Weights<1>)>,
    gathers: Vec<Gather>,
}

/// A sparse matrix laid out for [`HopMatrix::hop`].
///
/// Slices are grouped by *shape*: their numbers of wide bands, narrow bands and gathers. If the
/// loops' lengths varied from slice to slice, mispredicted branches would cost more than the sums.
#[derive(Clone, Debug, Default)]
pub struct HopMatrix {
    groups: Vec<Group>,
    /// The distinct sets of weights, which bands refer to by index. A grid has few of them, so this
    /// keeps the matrix small.
    wide: Vec<Weights<WIDE>>,
    narrow: Vec<Weights<1>>,
}

impl Terms {
    fn new(rows: &Rows<(u32, f32)>, first: usize) -> Self {
        let lanes = (first..rows.len().min(first + LANES)).map(|row| &rows[row as u32]);
        let longest = lanes.clone().map(<[_]>::len).max().unwrap_or(0);
        // For each term: the start that a band would need to hold it, its lane and its weight. They
        // are sorted as single numbers, which is several times as quick.
        let mut packed = Vec::with_capacity(LANES * longest);
        for (lane, row) in lanes.enumerate() {
            packed.extend(row.iter().map(|&(column, weight)| {
                let start = i64::from(column) - lane as i64;
                start << 35 | (lane as i64) << 32 | i64::from(weight.to_bits())
            }));
        }
        packed.sort_unstable();
        let all = Vec::from_iter(packed.iter().map(|&term| {
            let lane = (term >> 32) as usize % LANES;
            ((term >> 35) as i32, lane, f32::from_bits(term as u32))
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
        let (mut terms, mut gathered) = (Self::default(), [0; LANES]);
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
                    1 => terms.narrow.push((start as u32, Weights([weights[0]]))),
                    _ => terms.wide.push((start as u32, Weights(weights))),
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

    fn shape(&self) -> [usize; 3] {
        [self.wide.len(), self.narrow.len(), self.gathers.len()]
    }
}

/// Adds the bands' weights to `table` without repeats, and returns each band's start and index in
/// `table`. `known` maps a hash of weights already added to their index.
fn intern_weights<'a, const N: usize>(
    bands: impl Iterator<Item = &'a (u32, Weights<N>)>,
    table: &mut Vec<Weights<N>>,
    known: &mut BTreeMap<u32, u32>,
) -> Vec<(u32, u32)> {
    let place = |&(start, weights): &(u32, Weights<N>)| {
        let hash = crc32fast::hash(bytemuck::cast_slice(&weights.0));
        let index = known.entry(hash).or_insert(table.len() as u32);
        if table
            .get(*index as usize)
            .is_none_or(|it| it.0 != weights.0)
        {
            *index = table.len() as u32;
            table.push(weights);
        }
        (start, *index)
    };
    bands.map(place).collect()
}

#[inline(always)]
fn add_bands<S: Simd, const N: usize>(
    mut sum: f32x8<S>,
    bands: &[(u32, u32)],
    weights: &[Weights<N>],
    from: &[f32],
) -> f32x8<S> {
    for &(start, index) in bands {
        let values = &from[start as usize..start as usize + LANES + N - 1];
        for (shift, weights) in weights[index as usize].0.iter().enumerate() {
            sum += f32x8::from_slice(sum.simd, &values[shift..shift + LANES])
                * f32x8::load_array_ref(sum.simd, weights);
        }
    }
    sum
}

/// Slices of the same shape. Each list holds the first slice's terms, then the second's, and so on.
#[derive(Clone, Debug)]
struct Group {
    shape: [usize; 3],
    slices: Vec<u32>,
    wide: Vec<(u32, u32)>,
    narrow: Vec<(u32, u32)>,
    gathers: Vec<Gather>,
}

impl HopMatrix {
    /// Each row lists `(column, weight)`, with no column twice.
    pub(crate) fn new(rows: &Rows<(u32, f32)>) -> Self {
        let (mut matrix, mut known) = (Self::default(), BTreeMap::new());
        let firsts = (0..rows.len()).step_by(LANES);
        let mut slices: Vec<(u32, Terms)> = (0..)
            .zip(firsts.map(|first| Terms::new(rows, first)))
            .collect();
        sort_by(&mut slices, |(slice, terms)| {
            let [wide, narrow, gathers] = terms.shape().map(|count| count as u32);
            [slice / BLOCK, wide, narrow, gathers]
        });
        for group in slices.chunk_by(|a, b| a.1.shape() == b.1.shape()) {
            let terms = || group.iter().map(|slice| &slice.1);
            matrix.groups.push(Group {
                shape: group[0].1.shape(),
                slices: group.iter().map(|slice| slice.0).collect(),
                wide: intern_weights(
                    terms().flat_map(|terms| &terms.wide),
                    &mut matrix.wide,
                    &mut known,
                ),
                narrow: intern_weights(
                    terms().flat_map(|terms| &terms.narrow),
                    &mut matrix.narrow,
                    &mut known,
                ),
                gathers: terms().flat_map(|terms| &terms.gathers).copied().collect(),
            });
        }
        matrix.wide.shrink_to_fit();
        matrix.narrow.shrink_to_fit();
        (matrix.groups.iter_mut()).for_each(|group| group.gathers.shrink_to_fit());
        matrix
    }

    /// Roughly how many loads a hop makes from the belief.
    pub fn cost(&self) -> usize {
        let cost = |group: &Group| {
            WIDE * group.wide.len() + group.narrow.len() + LANES * group.gathers.len()
        };
        self.groups.iter().map(cost).sum()
    }

    /// The number of bytes of the matrix that a hop reads.
    #[cfg(feature = "internals")]
    pub fn bytes(&self) -> usize {
        let group = |group: &Group| {
            size_of_val(&group.slices[..])
                + size_of_val(&group.wide[..])
                + size_of_val(&group.narrow[..])
                + size_of_val(&group.gathers[..])
        };
        self.groups.iter().map(group).sum::<usize>()
            + size_of_val(&self.wide[..])
            + size_of_val(&self.narrow[..])
    }

    /// Writes the matrix times `from` into `to`, and raises every positive result to at least
    /// `floor`.
    ///
    /// That minimum keeps some belief on every node that the target could have reached, and
    /// prevents subnormal values.
    pub fn hop(&self, simd: fearless_simd::Level, from: &[Lanes], to: &mut [Lanes], floor: f32) {
        let from = from.as_flattened();
        for group in &self.groups {
            // Most slices of a grid, with eight neighbours or four, have one of these shapes.
            // Constant counts let the compiler unroll their loops.
            match group.shape {
                [3, 0, 0] => self.hop_banded::<3, 0>(simd, group, from, to, floor),
                [4, 0, 0] => self.hop_banded::<4, 0>(simd, group, from, to, floor),
                [1, 2, 0] => self.hop_banded::<1, 2>(simd, group, from, to, floor),
                [2, 1, 0] => self.hop_banded::<2, 1>(simd, group, from, to, floor),
                _ => vectorised!(simd, simd => self.hop_any(simd, group, from, to, floor)),
            }
        }
    }

    fn hop_banded<const W: usize, const N: usize>(
        &self,
        simd: fearless_simd::Level,
        group: &Group,
        from: &[f32],
        to: &mut [Lanes],
        floor: f32,
    ) {
        vectorised!(simd, simd => {
            let (wide, narrow, from, to) = (&self.wide[..], &self.narrow[..], from, &mut to[..]);
            let (zero, floor) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, floor));
            let slices = group.slices.iter().zip(group.wide.as_chunks::<W>().0);
            let narrows = &group.narrow[..N * slices.len()];
            for (index, (&slice, bands)) in slices.enumerate() {
                let sum = add_bands(zero, bands, wide, from);
                let sum = add_bands(sum, &narrows[N * index..N * index + N], narrow, from);
                raise_to_floor(sum, floor).store_array(&mut to[slice as usize]);
            }
        });
    }

    #[inline(always)]
    fn hop_any<S: Simd>(&self, simd: S, group: &Group, from: &[f32], to: &mut [Lanes], floor: f32) {
        let (zero, floor) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, floor));
        let [wide, narrow, gathers] = group.shape;
        for (index, &slice) in group.slices.iter().enumerate() {
            let sum = add_bands(zero, &group.wide[index * wide..][..wide], &self.wide, from);
            let mut sum = add_bands(
                sum,
                &group.narrow[index * narrow..][..narrow],
                &self.narrow,
                from,
            );
            for gather in &group.gathers[index * gathers..][..gathers] {
                let values = f32x8::from_fn(simd, |lane| from[gather.columns[lane] as usize]);
                sum += values * f32x8::load_array_ref(simd, &gather.weights);
            }
            raise_to_floor(sum, floor).store_array(&mut to[slice as usize]);
        }
    }
}

#[inline(always)]
fn raise_to_floor<S: Simd>(sum: f32x8<S>, floor: f32x8<S>) -> f32x8<S> {
    let zero = f32x8::splat(sum.simd, 0.0);
    sum.simd_gt(zero).select(sum.max(floor), zero)
}

#[cfg(test)]
mod tests {
    use super::*;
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
            let matrix = HopMatrix::new(&rows);
            for group in &matrix.groups {
                consecutive += group.wide.len().min(group.narrow.len());
                gathered += group.gathers.len();
            }
            let from = lanes::pack(
                (0..count).map(|_| random.f32() * [0.0, 0.0, 1e-12, 1.0][random.usize(..4)]),
            );
            let expected = plain_hop(&rows, from.as_flattened(), 1e-9);
            let mut first = None;
            for (name, set) in simd::instruction_sets() {
                let mut to = lanes::zeros(rows.len());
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
