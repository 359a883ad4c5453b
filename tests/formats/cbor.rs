//! Reads a saved world as plain data, with none of the library's own types.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::Value;

const HEADER_SIZE: usize = 16;

/// The first CBOR item after a file's header.
pub fn first_item(file: &[u8]) -> Value {
    Value::deserialize(&mut minicbor_serde::Deserializer::new(&file[HEADER_SIZE..])).unwrap()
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
