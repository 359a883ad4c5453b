//! Fills the generated regions of `hunch.hpp`.

mod calls;
mod types;

use anyhow::{Result, bail};

use super::Source;
use super::regions::Region;

const COLUMNS: usize = 120;

/// The C++ name of a C type.
fn type_name(kind: &str) -> &str {
    match kind {
        // X11 has a macro called Status.
        "HunchStatus" => "StatusCode",
        _ => kind.trim_start_matches("Hunch"),
    }
}

/// A declaration with its body in braces, on one line if that fits.
fn block(head: &str, body: &str, width: usize) -> String {
    let line = format!("{head} {{ {body} }}");
    if line.len() < width {
        return line;
    }
    // A head that is too long breaks before its last parameter.
    let head = match (head.find('('), head.rsplit_once(", ")) {
        (Some(bracket), Some((most, last))) if head.len() + " {".len() > width => {
            format!("{most},\n{} {last}", " ".repeat(bracket))
        }
        _ => head.into(),
    };
    format!("{head} {{\n{}}}", super::text::wrap("    ", body, width))
}

pub fn fill(Source { abi, .. }: &Source, region: &Region) -> Result<String> {
    let width = COLUMNS - region.margin;
    match region.name {
        "types" => Ok(types::declare(abi, width)),
        "defaults" => Ok(calls::defaults(abi, width)),
        "world methods" => calls::world(abi, region.by_hand, width),
        _ => bail!("hunch.hpp has no such region"),
    }
}
