//! Reads a saved world as plain data, with none of the library's own types.

use std::collections::BTreeSet;

use minicbor::Decoder;
use minicbor::data::Type;
use serde_json::{Value, json};

const HEADER_SIZE: usize = 16;

/// The first CBOR item after a file's header. Arrays of nodes are written out in full, as version 1
/// of the format has them.
pub fn first_item(file: &[u8]) -> Value {
    item("", &mut Decoder::new(&file[HEADER_SIZE..]))
}

fn item(key: &str, decoder: &mut Decoder) -> Value {
    let has_node_values = [
        "roaming",
        "hiding",
        "evading",
        "values",
        "viewed",
        "viewed_patches",
    ]
    .contains(&key);
    match decoder.datatype().unwrap() {
        Type::Array if has_node_values => {
            let pieces = 0..decoder.array().unwrap().unwrap();
            pieces.flat_map(|_| slices(decoder)).collect()
        }
        Type::Array => {
            let items = 0..decoder.array().unwrap().unwrap();
            items.map(|_| item("", decoder)).collect()
        }
        Type::Map => {
            let fields = (0..decoder.map().unwrap().unwrap()).map(|_| {
                let key = decoder.str().unwrap();
                (key.to_owned(), item(key, decoder))
            });
            Value::Object(fields.collect())
        }
        Type::Bytes => floats(decoder.bytes().unwrap(), 3).into(),
        Type::String => json!(decoder.str().unwrap()),
        Type::Bool => json!(decoder.bool().unwrap()),
        Type::F32 | Type::F64 => json!(decoder.f64().unwrap()),
        Type::Null => json!(decoder.null().unwrap()),
        _ => json!(i128::from(decoder.int().unwrap())),
    }
}

/// The slices of one piece of an array of nodes.
fn slices(decoder: &mut Decoder) -> Vec<Value> {
    match decoder.datatype().unwrap() {
        Type::Bytes => floats(decoder.bytes().unwrap(), 8),
        Type::Map => {
            assert_eq!(decoder.map().unwrap(), Some(1));
            let (count, value) = (decoder.u32().unwrap(), decoder.f64().unwrap());
            vec![json!(vec![value; 8]); count as usize]
        }
        _ => vec![item("", decoder)],
    }
}

fn floats(bytes: &[u8], group_size: usize) -> Vec<Value> {
    let float = |bytes: &[u8; 4]| f64::from(f32::from_le_bytes(*bytes));
    let groups = bytes.as_chunks().0.chunks(group_size);
    groups.map(|it| it.iter().map(float).collect()).collect()
}

/// Every enum variant in `value`, as `key.Variant`. Only variants begin with a capital.
pub fn variants(value: &Value) -> BTreeSet<String> {
    fn collect(key: &str, value: &Value, found: &mut BTreeSet<String>) {
        let mut add = |name: &str| {
            if name.starts_with(char::is_uppercase) {
                found.insert(format!("{key}.{name}"));
            }
        };
        match value {
            Value::String(name) => add(name),
            Value::Array(items) => items.iter().for_each(|item| collect(key, item, found)),
            Value::Object(fields) => {
                fields.keys().for_each(|name| add(name));
                (fields.iter()).for_each(|(key, value)| collect(key, value, found));
            }
            _ => {}
        }
    }
    let mut found = BTreeSet::new();
    collect("", value, &mut found);
    found
}
