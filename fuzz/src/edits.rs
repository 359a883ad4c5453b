//! Mutations that change one value of a file and leave it well formed.

use std::ops::Range;

use fastrand::Rng;
use hunch_tools::Scene;
use hunch_tools::scene::link;
use minicbor::bytes::ByteVec;
use minicbor::data::Type;
use minicbor::{Decoder, to_vec};

const FLOATS: [f32; 12] = [
    f32::NAN,
    f32::INFINITY,
    f32::MAX,
    1e14,
    1e9,
    999_999.0,
    200.0,
    1.0,
    0.01,
    1e-4,
    1e-30,
    0.0,
];
const INTEGERS: [u64; 8] = [0, 1, 7, 100, 65_536, (1 << 31) - 1, (1 << 32) - 1, u64::MAX];

fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

fn float(random: &mut Rng, old: f32) -> f32 {
    let (wild, near) = (pick(random, &FLOATS), old + random.f32() * 4.0 - 2.0);
    pick(random, &[wild, wild, -wild, near, -old, old * 1000.0])
}

fn integer(random: &mut Rng, old: u64) -> u64 {
    let (wild, small) = (pick(random, &INTEGERS), random.u64(..200));
    pick(
        random,
        &[wild, wild, small, old.wrapping_add(1), old.wrapping_sub(1)],
    )
}

pub fn replace(bytes: &[u8], place: Range<usize>, with: &[u8]) -> Vec<u8> {
    [&bytes[..place.start], with, &bytes[place.end..]].concat()
}

/// Changes one value in a list of 32-bit words.
pub fn word(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let words = bytes.as_chunks().0;
    let Some(index) = random.choice(0..words.len()) else {
        return vec![0; 4];
    };
    let old = u32::from_le_bytes(words[index]);
    let new = match random.u32(..4) {
        0 => u32::from_le_bytes(pick(random, words)),
        _ if (1..1 << 24).contains(&old) => integer(random, old.into()) as u32,
        _ => float(random, f32::from_bits(old)).to_bits(),
    };
    replace(bytes, 4 * index..4 * index + 4, &new.to_le_bytes())
}

/// For an engine's saved state. It edits only the names, since the saved world after them has a
/// checksum of its own.
pub fn name_byte(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let end = bytes.windows(8).position(|it| it == b"HUNCHSAV");
    match random.choice(0..end.unwrap_or(bytes.len())) {
        Some(index) => replace(bytes, index..index + 1, &[random.u8(..)]),
        None => vec![0],
    }
}

/// Changes one number in a text.
pub fn number(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let is_digit = |byte: &&u8| byte.is_ascii_digit() || **byte == b'.';
    let from = random.usize(..=bytes.len());
    let start = from + bytes[from..].iter().take_while(|it| !is_digit(it)).count();
    let end = start + bytes[start..].iter().take_while(is_digit).count();
    let new = match random.bool() {
        true => float(random, 5.0).to_string(),
        false => integer(random, 2).to_string(),
    };
    replace(bytes, start..end, new.as_bytes())
}

/// Changes one number in the scene that a link holds. If that spoils the scene, it cuts the link short.
pub fn link(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut edit = || {
        let text = link::open(std::str::from_utf8(bytes)?)?.to_json()?;
        link::make(&Scene::parse(&number(text.as_bytes(), random))?)
    };
    edit().map_or_else(|_| bytes[..random.usize(..=bytes.len())].into(), Vec::from)
}

/// Lists each item of some CBOR, with the last field name before it and its range of bytes, nested
/// items included.
pub fn items(bytes: &[u8]) -> Vec<(&str, Range<usize>)> {
    let (mut decoder, mut items, mut name) = (Decoder::new(bytes), Vec::new(), "");
    while let Ok(kind) = decoder.datatype() {
        let (start, mut whole) = (decoder.position(), decoder.clone());
        if whole.skip().is_err() {
            break;
        }
        match kind {
            Type::String => name = decoder.clone().str().unwrap_or_default(),
            _ => items.push((name, start..whole.position())),
        }
        let is_opened = match kind {
            Type::Array => decoder.array().is_ok(),
            Type::Map => decoder.map().is_ok(),
            _ => false,
        };
        if !is_opened {
            decoder = whole;
        }
    }
    items
}

/// Changes one value in some CBOR. It first picks a field by name, because otherwise the thousands
/// of probabilities would get nearly all the edits.
pub fn cbor(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let items = items(bytes);
    let fields = Vec::from_iter(items.chunk_by(|a, b| a.0 == b.0));
    let Some(&field) = random.choice(&fields) else {
        return vec![0];
    };
    let (name, place) = field[random.usize(..field.len())].clone();
    let old = || Decoder::new(&bytes[place.clone()]);
    let new = match old().datatype() {
        Ok(Type::F32) => to_vec(float(random, old().f32().unwrap_or(0.0))),
        Ok(Type::F64) => to_vec(f64::from(float(random, old().f64().unwrap_or(0.0) as f32))),
        Ok(Type::Bool) => to_vec(old().bool().is_ok_and(|old| !old)),
        Ok(Type::Bytes) if random.bool() => to_vec(ByteVec::from(word(
            old().bytes().unwrap_or_default(),
            random,
        ))),
        _ if let Ok(old) = old().u64() => to_vec(integer(random, old)),
        // Nothing, an empty list, or what another field of that name holds.
        _ => {
            let others = Vec::from_iter(fields.iter().filter(|other| other[0].0 == name));
            let other = &bytes[pick(random, &others)[0].1.clone()];
            Ok(pick(random, &[&[0xf6], &[0x80], other, other]).to_vec())
        }
    };
    replace(bytes, place, &new.unwrap())
}
