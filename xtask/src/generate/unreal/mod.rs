//! Fills the generated regions of the Unreal plugin.

mod enums;
mod properties;

use anyhow::{Result, bail};

use super::regions::Region;
use super::text::wrap;
use super::{Source, settings};

/// The width that is left of 120 columns after one tab.
const WIDTH: usize = 116;

/// A comment in the form that Unreal's editor shows as a tooltip.
fn tooltip(text: &str) -> String {
    if text.chars().count() + "/**  */".len() <= WIDTH {
        return format!("/** {text} */\n");
    }
    format!("/**\n{} */\n", wrap(" * ", text, WIDTH))
}

pub fn fill(source: &Source, region: &Region) -> Result<String> {
    if region.name == "enums" {
        return Ok(enums::declare(&source.abi));
    }
    let (def, settings, part) = settings::asked_for(&source.defs, region)?;
    Ok(match part {
        "properties" => properties::declare(&settings, false),
        "config" => properties::declare(&settings, true),
        "conversion" => properties::convert(&settings),
        "defaults" => properties::default_zones(def),
        _ => bail!("Unreal has no such region"),
    })
}
