//! Reads, checks and writes a scene's JSON.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec3;
use hunch::MAX_COORDINATE;
use serde::de::{IgnoredAny, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Ground, Scene};
use crate::text;

const FORMAT: &str = "hunch-scene";
const VERSION: u32 = 1;

pub const MAX_BYTES: usize = 32 << 20;
const MAX_GUARDS: usize = 256;
/// The most stops in a route, and the most doors, lamps, lockers, prizes, exits or room names.
const MAX_ITEMS: usize = 1024;
/// The most characters in a name.
pub const MAX_NAME: usize = 100;

/// This is read first, so that a newer file is refused for its version and not for its new fields.
#[derive(Deserialize)]
struct Header {
    format: String,
    /// A float, because some programs write 1 as `1.0`.
    version: f64,
}

/// Stands in `Scene` for a field of the header.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Checked;

impl<'de> Deserialize<'de> for Checked {
    fn deserialize<D: Deserializer<'de>>(field: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(field).map(|_| Self)
    }
}

/// Reads a value of an enum, whatever its letter case.
pub(super) fn any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    field: D,
) -> Result<T, D::Error> {
    T::deserialize(
        String::deserialize(field)?
            .to_lowercase()
            .into_deserializer(),
    )
}

impl Scene {
    /// Whether some bytes are meant as a scene, though they may be a damaged one.
    pub fn is_meant(bytes: &[u8]) -> bool {
        let is_format = |piece: &str| piece.eq_ignore_ascii_case(FORMAT);
        text::decode(bytes).is_ok_and(|text| text.split('"').skip(1).any(is_format))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        ensure!(
            bytes.len() <= MAX_BYTES,
            "it has more than a scene's limit of {} MB",
            MAX_BYTES >> 20
        );
        let text = text::plain(&text::decode(bytes)?);
        let Header { format, version } =
            serde_json::from_str(&text).context("it is not a whole scene")?;
        ensure!(
            format.eq_ignore_ascii_case(FORMAT),
            "its `format` is not \"{FORMAT}\""
        );
        ensure!(
            version == f64::from(VERSION),
            "it is a scene of version {version}, and this release of Hunch reads only version {VERSION}"
        );
        let json = &mut serde_json::Deserializer::from_str(&text);
        let scene: Self =
            serde_path_to_error::deserialize(json).map_err(|error| anyhow::anyhow!("{error}"))?;
        scene.check().map(|()| scene)
    }

    /// Refuses a scene that is past a limit, or that has a value out of range.
    pub fn check(&self) -> Result<()> {
        check_name("name", &self.name)?;
        check_place("start", self.start)?;
        check_list("guards", &self.guards, MAX_GUARDS, |guard| {
            check_place(".at", guard.at)?;
            check_angle(".facing", guard.facing)?;
            check_list(".route", &guard.route, MAX_ITEMS, |stop| {
                check_place(".at", stop.at)?;
                check_angle(".facing", stop.facing.unwrap_or_default())?;
                check_number(".wait", stop.wait, 0.0..=3600.0)
            })
        })?;
        check_list("doors", &self.doors, MAX_ITEMS, |door| {
            check_place(".at", door.at)?;
            check_angle(".angle", door.angle)?;
            check_number(".width", door.width, 0.1..=20.0)
        })?;
        check_list("lamps", &self.lamps, MAX_ITEMS, |lamp| {
            check_place(".at", lamp.at)?;
            check_number(".range", lamp.range, 0.0..=100.0)
        })?;
        check_list("rooms", &self.rooms, MAX_ITEMS, |room| {
            check_place(".at", room.at)?;
            check_name(".name", &room.name)
        })?;
        for (name, places) in [
            ("lockers", &self.lockers),
            ("prizes", &self.prizes),
            ("exits", &self.exits),
        ] {
            check_list(name, places, MAX_ITEMS, |&at| check_place("", at))?;
        }
        self.defs().map(drop)
    }

    /// The file's text, with one item to a line so that an edit changes only its own lines.
    pub fn to_json(&self) -> Result<String> {
        let level = match &self.ground {
            Ground::Grid(map) => format!("\"rows\": {}", list(&map.rows())?),
            Ground::Baked(bytes) => format!("\"baked\": \"{}\"", BASE64_STANDARD.encode(bytes)),
        };
        let fields = [
            ("format", serde_json::to_string(FORMAT)?),
            ("version", VERSION.to_string()),
            ("name", serde_json::to_string(&self.name)?),
            ("preset", serde_json::to_string(&self.preset)?),
            ("settings", serde_json::to_string(&self.settings)?),
            ("start", serde_json::to_string(&self.start)?),
            ("guards", list(&self.guards)?),
            ("doors", list(&self.doors)?),
            ("lamps", list(&self.lamps)?),
            ("lockers", list(&self.lockers)?),
            ("prizes", list(&self.prizes)?),
            ("exits", list(&self.exits)?),
            ("rooms", list(&self.rooms)?),
            ("level", format!("{{{level}}}")),
        ];
        let lines = fields.map(|(name, value)| format!("  \"{name}\": {value}"));
        Ok(format!("{{\n{}\n}}\n", lines.join(",\n")))
    }
}

fn list(items: &[impl Serialize]) -> Result<String> {
    let lines = items
        .iter()
        .map(serde_json::to_string)
        .collect::<Result<Vec<_>, _>>()?;
    Ok(match lines.is_empty() {
        true => "[]".into(),
        false => format!("[\n    {}\n  ]", lines.join(",\n    ")),
    })
}

fn check_list<Item>(
    path: &str,
    items: &[Item],
    most: usize,
    check: impl Fn(&Item) -> Result<()>,
) -> Result<()> {
    let count = items.len();
    ensure!(
        count <= most,
        "{path}: there are {count}, and the limit is {most}"
    );
    (items.iter().enumerate()).try_for_each(|(index, item)| {
        check(item).map_err(|error| anyhow::anyhow!("{path}[{index}]{error}"))
    })
}

fn check_number(path: &str, value: f32, range: RangeInclusive<f32>) -> Result<()> {
    let (least, most) = (range.start(), range.end());
    ensure!(
        range.contains(&value),
        "{path}: must be from {least} to {most}, but is {value}"
    );
    Ok(())
}

fn check_angle(path: &str, degrees: f32) -> Result<()> {
    check_number(path, degrees, -360.0..=360.0)
}

fn check_place(path: &str, place: Vec3) -> Result<()> {
    // Lamps and doors reach a little above their places, and must be within the library's limit too.
    let most = MAX_COORDINATE - 10.0;
    (place.to_array().into_iter()).try_for_each(|value| check_number(path, value, -most..=most))
}

fn check_name(path: &str, name: &str) -> Result<()> {
    let count = name.chars().count();
    ensure!(
        count <= MAX_NAME,
        "{path}: has {count} characters, and the limit is {MAX_NAME}"
    );
    Ok(())
}
