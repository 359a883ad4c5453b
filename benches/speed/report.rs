//! The figures, as a table or as JSON.

use serde_json::{Map, Value};

/// `value` with at least so many significant digits.
pub fn rounded(value: f64, digits: u8) -> String {
    let decimals = f64::from(digits - 1) - value.abs().log10().floor();
    format!("{value:.*}", decimals.clamp(0.0, 6.0) as usize)
}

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
        match &mut self.json {
            Some(json) => drop(json.insert(key.into(), value.into())),
            None => println!("  {key:52}{:>12}", rounded(value, 3)),
        }
    }

    /// Figures that have a layout of their own in each form.
    pub fn tables(&mut self, key: &str, value: Value, tables: &[String]) {
        match &mut self.json {
            Some(json) => drop(json.insert(key.into(), value)),
            None => tables.iter().for_each(|table| println!("\n{table}")),
        }
    }

    pub fn finish(&self) {
        if let Some(json) = &self.json {
            println!("{:#}", Value::Object(json.clone()));
        }
    }
}
