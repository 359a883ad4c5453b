//! Fills the generated regions of the Godot extension.

mod constants;
mod properties;

use anyhow::{Result, bail};

use super::regions::Region;
use super::{Source, settings};

/// The width that rustfmt keeps to.
const COLUMNS: usize = 100;

pub fn fill(source: &Source, region: &Region) -> Result<String> {
    let width = COLUMNS - region.margin;
    match region.name {
        "constants" => return Ok(constants::constants(&source.abi, width)),
        "choices" => return Ok(constants::choices(&source.abi)),
        _ => {}
    }
    let (_, settings, part) = settings::asked_for(&source.defs, region)?;
    match part {
        "properties" => properties::declare(&source.abi, &settings, "", width),
        "watched properties" => properties::declare(&source.abi, &settings, "#[var(set)]\n", width),
        "conversion" => Ok(properties::convert(&settings)),
        "presets" => Ok(properties::copy_presets(&settings)),
        _ => bail!("Godot has no such region"),
    }
}
