//! Other people's levels, and the trips that are published with the Moving AI maps.

use hunch::*;

use super::point;

/// A file from the folder of other people's levels, if `HUNCH_DATA` names one.
pub fn data(name: &str) -> Option<String> {
    let Some(folder) = std::env::var_os("HUNCH_DATA") else {
        eprintln!("HUNCH_DATA is not set: leaving out {name}");
        return None;
    };
    Some(std::fs::read_to_string(std::path::Path::new(&folder).join(name)).expect(name))
}

/// A line of a Moving AI `.scen` file.
#[derive(Clone, Copy, Debug)]
pub struct Scenario {
    pub from: u32,
    pub to: u32,
    pub length: f64,
}

impl Scenario {
    /// The files give six significant digits.
    pub fn has_length(&self, length: f64) -> bool {
        (length - self.length).abs() <= 5.1e-6 * self.length
    }
}

pub fn scenarios(level: &Level, file: &str) -> Vec<Scenario> {
    let scenario = |line: &str| {
        let fields = line.split_whitespace().skip(4);
        let fields: Vec<f64> = fields.map(|field| field.parse().unwrap()).collect();
        let centre = |at: usize| point(fields[at] as f32 + 0.5, fields[at + 1] as f32 + 0.5);
        let [from, to] = [0, 2].map(|at| level.nearest_node(centre(at)).unwrap());
        Scenario {
            from,
            to,
            length: fields[4],
        }
    };
    file.trim().lines().skip(1).map(scenario).collect()
}
