//! The figures, as a table or as JSON.

use serde_json::{Map, Value};

pub struct Report {
    /// None for a table, which is printed as it goes.
    json: Option<Map<String, Value>>,
}

impl Report {
    pub fn new(json: bool) -> Self {
        Self {
            json: json.then(Map::new),
        }
    }

    pub fn heading(&self, text: &str) {
        if self.json.is_none() {
            println!("\n{text}");
        }
    }

    pub fn name(&mut self, key: &str, name: &str) {
        match &mut self.json {
            Some(json) => drop(json.insert(key.into(), name.into())),
            None => println!("  {key:52}{name:>12}"),
        }
    }

    /// `key` ends with its unit.
    pub fn figure(&mut self, key: &str, value: f64) {
        let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize;
        match &mut self.json {
            Some(json) => drop(json.insert(key.into(), value.into())),
            None => println!("  {key:52}{value:12.decimals$}"),
        }
    }

    pub fn finish(&self) {
        if let Some(json) = &self.json {
            println!("{:#}", Value::Object(json.clone()));
        }
    }
}
