//! Waypoint graphs as JSON, with one item on each line so that edits make small diffs.
//! `docs/formats.md` has the format.

use glam::Vec3;
use serde::{Deserialize, Deserializer, Serialize};

use super::builder::link_key;
use super::{Access, Builder, Link, MAX_NODES, Node, Wall};
use crate::base::error::{Result, bad_file, check_count};
use crate::base::is_default;

const FORMAT: &str = "hunch-graph";
const VERSION: u32 = 1;

/// Room for the most waypoints and links that a level may have.
const MAX_BYTES: usize = 1 << 29;

#[derive(Deserialize)]
struct Header {
    format: String,
    #[serde(deserialize_with = "whole_number")]
    version: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: String,
    #[serde(rename = "version")]
    _version: f64,
    waypoints: Vec<Waypoint>,
    #[serde(default)]
    links: Vec<Way>,
    #[serde(default)]
    walls: Vec<Wall>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Waypoint {
    #[serde(deserialize_with = "whole_number")]
    id: u32,
    position: Vec3,
    #[serde(default, skip_serializing_if = "is_default")]
    area: f32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Way {
    #[serde(deserialize_with = "whole_number")]
    from: u32,
    #[serde(deserialize_with = "whole_number")]
    to: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    one_way: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    access: Access,
}

/// Some writers, Godot's among them, put a decimal point in every number.
fn whole_number<'de, D: Deserializer<'de>>(deserializer: D) -> std::result::Result<u32, D::Error> {
    let number = f64::deserialize(deserializer)?;
    let whole = Some(number as u32).filter(|&whole| f64::from(whole) == number);
    whole.ok_or_else(|| {
        serde::de::Error::custom(format_args!("{number} is not a whole number from 0"))
    })
}

fn list(items: impl Iterator<Item = impl Serialize>) -> String {
    let lines: Vec<String> = items
        .map(|item| {
            format!(
                "\n    {}",
                serde_json::to_string(&item).expect("items are plain numbers")
            )
        })
        .collect();
    format!("[{}\n  ]", lines.join(","))
}

impl Builder {
    /// The waypoints, links and walls as JSON. The same graph always gives the same text.
    pub fn to_json(&self) -> String {
        let waypoints = list(
            self.waypoints()
                .map(|(id, Node { position, area })| Waypoint { id, position, area }),
        );
        let links = list(self.links().map(|link| Way {
            from: link.from,
            to: link.to,
            one_way: link.one_way != 0,
            access: link.access,
        }));
        let walls = list(self.walls.iter());
        format!(
            "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION},\n  \"waypoints\": {waypoints},\n  \"links\": {links},\n  \"walls\": {walls}\n}}\n"
        )
    }

    /// Reads JSON from [`to_json`](Self::to_json), or written by hand in the same format.
    pub fn from_json(text: &str) -> Result<Self> {
        check_count("bytes", text.len(), MAX_BYTES)?;
        let text = text.trim_start_matches('\u{feff}');
        let broken = |error: serde_json::Error| {
            bad_file(format_args!("the waypoint graph is broken: {error}"))
        };
        let header: Header = serde_json::from_str(text).map_err(broken)?;
        if !header.format.eq_ignore_ascii_case(FORMAT) {
            return Err(bad_file(format_args!(
                "this is not a waypoint graph: its format is {:?}, not {FORMAT:?}",
                header.format
            )));
        }
        if !(1..=VERSION).contains(&header.version) {
            return Err(bad_file(format_args!(
                "the waypoint graph has version {}, and this release reads up to {VERSION}",
                header.version
            )));
        }

        let file: File = serde_json::from_str(text).map_err(broken)?;
        check_count("waypoints", file.waypoints.len(), MAX_NODES)?;
        let mut builder = Self::default();
        for (index, Waypoint { id, position, area }) in file.waypoints.into_iter().enumerate() {
            let node = Node { position, area };
            node.check(format_args!("waypoints[{index}]."))?;
            if builder.waypoints.insert(id, node).is_some() {
                return Err(bad_file(format_args!(
                    "the waypoint graph has two waypoints with the id {id}"
                )));
            }
            builder.last_id = builder.last_id.max(id);
        }
        for Way {
            from,
            to,
            one_way,
            access,
        } in file.links
        {
            let problem =
                |problem: &str| bad_file(format_args!("the link from {from} to {to} {problem}"));
            if ![from, to]
                .iter()
                .all(|id| builder.waypoints.contains_key(id))
            {
                return Err(problem("names a waypoint that the graph does not have"));
            }
            let earlier = builder.links.get(&link_key(from, to)).copied();
            builder
                .link(&Link {
                    from,
                    to,
                    one_way: one_way.into(),
                    access,
                })
                .map_err(|error| problem(&format!("is refused: {error}")))?;
            if earlier.is_some_and(|earlier| earlier != builder.links[&link_key(from, to)]) {
                return Err(problem(
                    "differs from an earlier one between the same two; keep one",
                ));
            }
        }
        builder.set_walls(&file.walls)?;
        Ok(builder)
    }
}
