//! Writes a def's settings as the serialised fields of a Unity class.

use anyhow::{Result, bail};

use super::csharp::type_name;
use super::regions::Region;
use super::settings::{Def, Kind, Setting};
use super::text::camel;
use super::units::{Scale, Unit};
use super::{Source, settings};
use crate::abi::pascal;

/// A setting whose range ends above this gets a box to type in, because a slider would be too coarse.
const LONGEST_SLIDER: f32 = 500.0;

fn literal(value: f32) -> String {
    format!("{value}{}", if value.fract() == 0.0 { "" } else { "f" })
}

fn declare(setting: &&Setting) -> String {
    let (limits, kind, default) = match &setting.kind {
        Kind::Choice { of, default } => {
            let kind = type_name(&format!("Hunch{of}")).to_owned();
            (String::new(), kind.clone(), format!("{kind}.{default}"))
        }
        Kind::Number(number) => {
            let [least, most, default] = number.values(Scale::DEGREES);
            // A default may lie below the range, where it has a meaning of its own.
            let least = literal(least.min(default));
            let (limits, kind) = match number.unit {
                Unit::Count => (String::new(), "uint"),
                Unit::Bits => (", Bits".into(), "uint"),
                _ if most > LONGEST_SLIDER => (format!(", Min({least})"), "float"),
                _ => (format!(", Range({least}, {})", literal(most)), "float"),
            };
            (limits, kind.into(), literal(default))
        }
    };
    let (tip, name) = (
        setting.describe(Scale::DEGREES, "left"),
        camel(&setting.name),
    );
    format!("[Tooltip({tip:?}){limits}]\npublic {kind} {name} = {default};\n")
}

/// A statement that copies a field to `def`.
fn convert(setting: &&Setting) -> String {
    let (to, from) = (pascal(&setting.name), camel(&setting.name));
    match &setting.kind {
        Kind::Number(it) if it.unit.is_angle() => {
            format!("def.{to} = Staging.Angles.Radians({from});\n")
        }
        _ => format!("def.{to} = {from};\n"),
    }
}

/// The items of an array of a guard's default zones.
fn default_zones(def: &Def) -> String {
    let mut out = String::new();
    for zone in def.default_zones(Scale::DEGREES) {
        let fields = zone
            .iter()
            .map(|(name, value)| format!("{} = {}", camel(name), literal(*value)));
        out += &match Vec::from_iter(fields).join(", ").as_str() {
            "" => "new SightZone(),\n".into(),
            fields => format!("new SightZone {{ {fields} }},\n"),
        };
    }
    out
}

pub fn fill(source: &Source, region: &Region) -> Result<String> {
    let (def, settings, part) = settings::asked_for(&source.defs, region)?;
    Ok(match part {
        "properties" => settings.iter().map(declare).collect(),
        "conversion" => settings.iter().map(convert).collect(),
        "defaults" => default_zones(def),
        _ => bail!("Unity has no such region"),
    })
}
