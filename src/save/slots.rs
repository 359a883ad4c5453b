//! A table of things by id, as a save holds it.

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::ids::{MAX_GUARDS, Table};

/// One slot of a table. The names of its fields are part of the save format.
#[derive(Serialize, Deserialize)]
struct SlotRecord<T> {
    generation: u32,
    item: Option<T>,
}

/// Empty slots are kept, so that a loaded world hands out the same ids as the one that was saved.
impl<I, T: Serialize> Serialize for Table<I, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.slots()
                .map(|(generation, item)| SlotRecord { generation, item }),
        )
    }
}

impl<'de, I, T: Deserialize<'de>> Deserialize<'de> for Table<I, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(deserializer
            .deserialize_seq(SlotReader(Vec::new()))?
            .into_iter()
            .collect())
    }
}

/// Reads a table's slots. It refuses more than `MAX_GUARDS`, since an empty slot takes far more
/// room in memory than in a file.
struct SlotReader<T>(Vec<(u32, Option<T>)>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for SlotReader<T> {
    type Value = Vec<(u32, Option<T>)>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "a table of up to {MAX_GUARDS} things")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut slots: A) -> Result<Self::Value, A::Error> {
        while let Some(SlotRecord { generation, item }) = slots.next_element()? {
            if self.0.len() == MAX_GUARDS {
                return Err(Error::invalid_length(MAX_GUARDS + 1, &self));
            }
            self.0.push((generation, item));
        }
        Ok(self.0)
    }
}
