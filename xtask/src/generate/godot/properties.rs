//! Writes a def's settings as the exported properties of a Godot class.

use anyhow::Result;

use super::constants::prefix;
use crate::abi::Abi;
use crate::generate::settings::{Kind, Number, Setting};
use crate::generate::text::wrap;
use crate::generate::units::{Scale, Unit};

/// A slider for a range with no real end stops here, and larger values can be typed.
const LONGEST_COUNT: f32 = 64.0;
const LONGEST_SLIDER: f32 = 600.0;

fn range_hint(number: &Number) -> String {
    let (unit, [least, most, default]) = (number.unit, number.values(Scale::DEGREES));
    if unit == Unit::Bits {
        let flag = |bit: u32| format!("Bit{} = {}", bit + 1, 1 << bit);
        let flags = Vec::from_iter((0..(most as u32).count_ones()).map(flag));
        return format!("flags = ({})", flags.join(", "));
    }
    let is_whole = unit == Unit::Count || unit.is_angle();
    let end = match most {
        f32::INFINITY => LONGEST_COUNT.max(default),
        1e6.. => LONGEST_SLIDER.max(default),
        _ => most,
    };
    let step = if is_whole { 1.0 } else { 0.01 };
    // A default may lie below the range, where it has a meaning of its own.
    let mut hint = format!("{:?}, {end:?}, {step:?}", least.min(default));
    for (applies, word) in [
        (end < most, "or_greater".into()),
        (!is_whole && end >= LONGEST_SLIDER, "exp".into()),
        (unit.is_angle(), "radians_as_degrees".into()),
        (
            !["", "°"].contains(&unit.symbol()),
            format!("suffix = {:?}", unit.symbol()),
        ),
    ] {
        hint.extend(applies.then(|| format!(", {word}")));
    }
    format!("range = ({hint})")
}

/// The fields of a struct that derives `GodotClass`. Each also gets `attributes`.
pub fn declare(abi: &Abi, settings: &[&Setting], attributes: &str, width: usize) -> Result<String> {
    let has_groups = settings.iter().any(|it| it.group != settings[0].group);
    let (mut out, mut group) = (String::new(), "");
    for setting in settings {
        let mut doc = setting.describe(Scale::LIBRARY, "right");
        let (hint, default, kind) = match &setting.kind {
            Kind::Choice { of, default } => {
                let choices = abi.enum_named(of)?;
                doc += &format!(" It is one of `Hunch.{}_*`.", prefix(choices));
                let names = Vec::from_iter(choices.variants().map(|it| it.0)).join(", ");
                (
                    format!("enum = ({names})"),
                    format!("hunch::{of}::{default} as i32"),
                    "i32",
                )
            }
            Kind::Number(number) => {
                let [.., default] = number.values(Scale::DEGREES);
                let (default, kind) = match number.unit {
                    unit if unit.is_whole() => (default.to_string(), "u32"),
                    unit if unit.is_angle() => (format!("{default}_f32.to_radians()"), "f32"),
                    _ => (format!("{default:?}"), "f32"),
                };
                (range_hint(number), default, kind)
            }
        };
        out += &wrap("/// ", &doc, width);
        if has_groups && group != setting.group {
            group = &setting.group;
            out += &format!("#[export_group(name = {group:?})]\n");
        }
        out += &format!(
            "#[export({hint})]\n{attributes}#[init(val = {default})]\n{}: {kind},\n",
            setting.name
        );
    }
    Ok(out)
}

/// The fields of a def's literal, in a method of the class that returns an `Outcome`.
pub fn convert(settings: &[&Setting]) -> String {
    let field = |Setting { name, kind, .. }: &&Setting| match kind {
        Kind::Number(_) => format!("{name}: self.{name},\n"),
        Kind::Choice { .. } => format!("{name}: Choice::choose({name:?}, self.{name})?,\n"),
    };
    settings.iter().map(field).collect()
}

/// Statements that copy the settings that depend on the preset from `def` to `profile`.
pub fn copy_presets(settings: &[&Setting]) -> String {
    let copy = |Setting { name, kind, .. }: &&Setting| {
        let cast = if let Kind::Choice { .. } = kind {
            " as i32"
        } else {
            ""
        };
        format!("profile.bind_mut().{name} = def.{name}{cast};\n")
    };
    settings
        .iter()
        .filter(|it| it.presets.is_some())
        .map(copy)
        .collect()
}
