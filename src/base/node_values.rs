//! A float for each node, in the form that a save holds. `docs/formats.md` has the layout.
//!
//! A stretch of slices that all have one value is kept as a count. Other slices are borrowed as
//! bytes, from a world's arrays or from a file, so saving and restoring copy each of them only once.

use std::borrow::Cow;

use bytemuck::{cast_slice, pod_read_unaligned};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::lanes::{self, LANES, Lanes};

const _: () = assert!(
    cfg!(target_endian = "little"),
    "a save holds arrays as they lie in a little-endian memory"
);

/// Larger than any number in a world, and small enough that its square is finite.
pub(crate) const LARGEST: f32 = 1e15;

const SLICE_SIZE: usize = size_of::<Lanes>();

enum Piece<'a> {
    /// This many slices, with one value in every lane.
    Even(u32, f32),
    Bytes(Cow<'a, [u8]>),
}

#[derive(Default)]
pub(crate) struct NodeValues<'a>(Vec<Piece<'a>>);

impl Piece<'_> {
    fn slice_count(&self) -> usize {
        match self {
            Self::Even(count, _) => *count as usize,
            Self::Bytes(bytes) => bytes.len() / SLICE_SIZE,
        }
    }
}

fn slices_of(bytes: &[u8]) -> impl DoubleEndedIterator<Item = Lanes> {
    let slices = bytes.as_chunks::<SLICE_SIZE>().0.iter();
    slices.map(|bytes| pod_read_unaligned(bytes))
}

/// Whether every lane has the same bits as `value`.
#[inline(always)]
fn is_all(slice: Lanes, value: f32) -> bool {
    // Comparing two arrays goes through memory in a library that is built for size, which stalls the CPU.
    let bits = value.to_bits();
    let also = |differences: u32, lane: &f32| differences | (lane.to_bits() ^ bits);
    slice[LANES - 1].to_bits() == bits && slice.iter().fold(0, also) == 0
}

impl<'a> NodeValues<'a> {
    pub fn new(mut values: &'a [Lanes]) -> Self {
        let mut pieces = Vec::new();
        while let Some(&[value, ..]) = values.first() {
            let (even, rest) = values.split_at(count_while(values, |it| is_all(it, value)));
            let (uneven, rest) = rest.split_at(count_while(rest, |it| !is_all(it, it[0])));
            pieces.extend((!even.is_empty()).then_some(Piece::Even(even.len() as u32, value)));
            pieces.extend((!uneven.is_empty()).then(|| Piece::Bytes(cast_slice(uneven).into())));
            values = rest;
        }
        Self(pieces)
    }

    /// `slice_count` slices that are zero apart from some `slices`, which come in rising order.
    pub fn sparse(slice_count: usize, slices: impl Iterator<Item = (usize, Lanes)>) -> Self {
        let (mut pieces, mut end) = (Vec::new(), 0);
        let zeros = |count: usize| (count > 0).then_some(Piece::Even(count as u32, 0.0));
        for (index, values) in slices.filter(|slice| !is_all(slice.1, 0.0)) {
            pieces.extend(zeros(index - end));
            match pieces.last_mut() {
                Some(Piece::Bytes(bytes)) => bytes.to_mut().extend_from_slice(cast_slice(&values)),
                _ => pieces.push(Piece::Bytes(cast_slice(&values).to_vec().into())),
            }
            end = index + 1;
        }
        pieces.extend(zeros(slice_count - end));
        Self(pieces)
    }

    pub fn into_owned(self) -> NodeValues<'static> {
        let own = |piece| match piece {
            Piece::Even(count, value) => Piece::Even(count, value),
            Piece::Bytes(bytes) => Piece::Bytes(Cow::Owned(bytes.into_owned())),
        };
        NodeValues(self.0.into_iter().map(own).collect())
    }

    pub fn slice_count(&self) -> usize {
        let counts = self.0.iter().map(Piece::slice_count);
        counts.fold(0, usize::saturating_add)
    }

    /// Whether every value is from `least` to [`LARGEST`], and so none is NaN.
    pub fn is_at_least(&self, least: f32) -> bool {
        let is_sound = |value: f32| (value >= least) & (value <= LARGEST);
        // With no early exit, the compiler can use vector instructions.
        let also = |all: bool, bytes: &[u8; 4]| all & is_sound(f32::from_le_bytes(*bytes));
        self.0.iter().all(|piece| match piece {
            Piece::Even(_, value) => is_sound(*value),
            Piece::Bytes(bytes) => bytes.as_chunks().0.iter().fold(true, also),
        })
    }

    /// The sum of the values, roughly.
    pub fn total(&self) -> f64 {
        let total = |piece: &Piece| match piece {
            Piece::Even(count, value) => f64::from(*count) * f64::from(value * LANES as f32),
            Piece::Bytes(it) => lanes::sum(slices_of(it).fold([0.0; LANES], lanes::add)).into(),
        };
        self.0.iter().map(total).sum()
    }

    pub fn last(&self) -> Option<Lanes> {
        match self.0.last()? {
            Piece::Even(_, value) => Some([*value; LANES]),
            Piece::Bytes(bytes) => slices_of(bytes).next_back(),
        }
    }

    /// Visits each slice with its index, apart from those that have `blank` in every lane.
    #[inline]
    pub fn each_slice(&self, blank: f32, mut visit: impl FnMut(usize, Lanes)) {
        let mut start = 0;
        for piece in &self.0 {
            let indices = start..start + piece.slice_count();
            start = indices.end;
            match piece {
                Piece::Even(_, value) if *value == blank => {}
                Piece::Even(_, value) => indices.for_each(|index| visit(index, [*value; LANES])),
                Piece::Bytes(bytes) => (indices.zip(slices_of(bytes)))
                    .filter(|slice| !is_all(slice.1, blank))
                    .for_each(|(index, values)| visit(index, values)),
            }
        }
    }

    /// Copies the values into an array of zeros, which must be long enough.
    pub fn write_over_zeros(&self, array: &mut [Lanes]) {
        self.each_slice(0.0, |index, values| array[index] = values);
    }
}

#[inline(always)]
fn count_while(values: &[Lanes], test: impl Fn(Lanes) -> bool) -> usize {
    values.iter().take_while(|&&slice| test(slice)).count()
}

impl Serialize for Piece<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Even(count, value) => serializer.collect_map([(count, value)]),
            Self::Bytes(bytes) => serializer.serialize_bytes(bytes),
        }
    }
}

impl Serialize for NodeValues<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for NodeValues<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self)
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Piece<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PieceReader)
    }
}

struct PieceReader;

impl<'de> Visitor<'de> for PieceReader {
    type Value = Piece<'de>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("the values of one or more groups of eight nodes")
    }

    fn visit_borrowed_bytes<E: Error>(self, bytes: &'de [u8]) -> Result<Self::Value, E> {
        match !bytes.is_empty() && bytes.len().is_multiple_of(SLICE_SIZE) {
            true => Ok(Piece::Bytes(bytes.into())),
            false => Err(Error::invalid_length(bytes.len(), &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        match (map.next_entry()?, map.next_key::<u32>()?) {
            (Some((count @ 1.., value)), None) => Ok(Piece::Even(count, value)),
            _ => Err(Error::invalid_length(0, &self)),
        }
    }

    /// Version 1 of the format has only these lists of eight floats.
    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        let values = Vec::<f32>::deserialize(serde::de::value::SeqAccessDeserializer::new(list))?;
        match values.len() {
            LANES => Ok(Piece::Bytes(cast_slice(&values).to_vec().into())),
            other => Err(Error::invalid_length(other, &self)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dense_and_sparse_values_come_back_with_the_same_bits() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let slice = |_| match random.u32(..4) {
                0 => [(); LANES].map(|()| random.u32(..2) as f32),
                1 => [random.u32(1..3) as f32; LANES],
                _ => [0.0; LANES],
            };
            let values = Vec::from_iter((0..30).map(slice));
            let sparse = NodeValues::sparse(values.len(), values.iter().copied().enumerate());
            for saved in [NodeValues::new(&values), sparse] {
                let bytes = minicbor_serde::to_vec(&saved).unwrap();
                let loaded: NodeValues = minicbor_serde::from_slice(&bytes).unwrap();
                let mut array = vec![[0.0; LANES]; loaded.slice_count()];
                loaded.write_over_zeros(&mut array);
                assert_eq!(array, values);
                assert_eq!(loaded.total(), lanes::total(&values));
                assert_eq!(loaded.last(), values.last().copied());
            }
        }
    }

    #[test]
    fn a_nan_or_a_vast_number_is_unsound_in_any_lane() {
        for bad in [f32::NAN, f32::INFINITY, 1e20, -1.0] {
            for node in 0..3 * LANES {
                let mut values = lanes::zeros(3 * LANES);
                assert!(NodeValues::new(&values).is_at_least(0.0));
                values.as_flattened_mut()[node] = bad;
                assert!(!NodeValues::new(&values).is_at_least(0.0));
            }
        }
    }
}
