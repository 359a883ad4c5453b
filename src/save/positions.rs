//! The positions of a level's nodes, as a save holds them.

use std::borrow::Cow;

use glam::Vec3;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// X, Y and Z for each node, borrowed from a level or from a file.
#[derive(Default, PartialEq)]
pub(super) struct Positions<'a>(Cow<'a, [u8]>);

impl<'a> Positions<'a> {
    pub fn new(positions: &'a [Vec3]) -> Self {
        Self(bytemuck::cast_slice(positions).into())
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Vec3> {
        (self.0.chunks_exact(size_of::<Vec3>())).map(bytemuck::pod_read_unaligned)
    }

    pub fn len(&self) -> usize {
        self.iter().len()
    }
}

impl Serialize for Positions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Positions<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PositionsReader)
    }
}

struct PositionsReader;

impl<'de> Visitor<'de> for PositionsReader {
    type Value = Positions<'de>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("the positions of nodes")
    }

    fn visit_borrowed_bytes<E: Error>(self, bytes: &'de [u8]) -> Result<Self::Value, E> {
        Ok(Positions(bytes.into()))
    }

    /// Version 1 of the format has a list of points.
    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
        let points = Vec::<Vec3>::deserialize(SeqAccessDeserializer::new(list))?;
        Ok(Positions(bytemuck::cast_slice(&points).to_vec().into()))
    }
}
