//! Serde's data as CBOR (RFC 8949), for saves and recordings.
//!
//! The bytes are those of the crate `minicbor-serde`. Its errors are large, and the code that serde
//! derives copies one at every field, which would make the library hundreds of KB larger. Here the
//! reader's error is one pointer, and the writer has none.

mod reader;
mod writer;

pub(crate) use reader::Reader;
pub(crate) use writer::write;

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Serialize};

    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Shape {
        Unit,
        Newtype(Option<i64>),
        Tuple(u8, f32),
        Fields { text: String, nothing: () },
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Sample {
        shapes: Vec<Shape>,
        unsigned: (u8, u16, u32, [u64; 10]),
        signed: (i8, i16, i32, i64),
        others: (bool, f64, char),
        map: BTreeMap<u32, bool>,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    }

    fn sample() -> Sample {
        let (text, nothing) = ("Zoë".repeat(9), ());
        let edges = [23, 255, 65_535, 0xffff_ffff, u64::MAX - 1];
        Sample {
            shapes: vec![
                Shape::Unit,
                Shape::Newtype(None),
                Shape::Newtype(Some(24)),
                Shape::Tuple(0, -0.5),
                Shape::Fields { text, nothing },
            ],
            unsigned: (
                200,
                300,
                70_000,
                std::array::from_fn(|index| edges[index / 2] + index as u64 % 2),
            ),
            signed: (-24, -25, -70_000, i64::MIN),
            others: (true, 1e300, 'é'),
            map: [(1, false), (1000, true)].into(),
            bytes: vec![7; 1500],
        }
    }

    fn written(item: &impl Serialize) -> Vec<u8> {
        let mut bytes = Vec::new();
        write(item, &mut |piece| bytes.extend(piece));
        bytes
    }

    #[test]
    fn every_kind_of_item_has_the_bytes_of_minicbor_serde_and_comes_back() {
        let bytes = written(&sample());
        assert_eq!(bytes, minicbor_serde::to_vec(sample()).unwrap());
        let mut reader = Reader::new(&bytes);
        assert_eq!(Sample::deserialize(&mut reader).unwrap(), sample());
        assert!(reader.rest().is_empty());
    }

    #[test]
    fn damaged_bytes_are_read_or_refused_as_minicbor_serde_does() {
        let mut bytes = written(&sample());
        for end in 0..bytes.len() {
            assert!(Sample::deserialize(&mut Reader::new(&bytes[..end])).is_err());
        }
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            // The sample's last 1,500 bytes are data, and Hunch has no lists of indefinite length.
            let (place, byte) = (random.usize(..bytes.len() - 1500), random.u8(..));
            if byte & 31 != 31 {
                let old = std::mem::replace(&mut bytes[place], byte);
                let ours = Sample::deserialize(&mut Reader::new(&bytes)).ok();
                let theirs = minicbor_serde::from_slice::<Sample>(&bytes).ok();
                assert_eq!(format!("{ours:?}"), format!("{theirs:?}"));
                bytes[place] = old;
            }
        }
    }
}
