//! Writes a def's settings as the properties of an Unreal class or struct.

use super::{WIDTH, tooltip};
use crate::abi::pascal;
use crate::generate::settings::{Def, Kind, Number, Setting};
use crate::generate::units::{Scale, Unit};

fn meta(number: &Number) -> String {
    if number.unit == Unit::Bits {
        return "meta = (Bitmask)".into();
    }
    let [least, most, default] = number.values(Scale::UNREAL);
    let unit = match number.unit {
        Unit::Metres => Some("cm"),
        Unit::MetresASecond => Some("cm/s"),
        Unit::Seconds => Some("s"),
        Unit::Radians => Some("deg"),
        _ => None,
    };
    // A default may lie below the range, where it has a meaning of its own.
    let mut meta = format!("ClampMin = \"{}\"", least.min(default));
    meta.extend(most.is_finite().then(|| format!(", ClampMax = \"{most}\"")));
    meta.extend(unit.map(|unit| format!(", ForceUnits = \"{unit}\"")));
    format!("meta = ({meta})")
}

/// With `is_config`, they are the project's settings. Otherwise Blueprints may change them.
pub fn declare(settings: &[&Setting], is_config: bool) -> String {
    let mut out = String::from("\n");
    for setting in settings {
        let mut specifiers = match is_config {
            true => format!("Config, EditAnywhere, Category = {:?}", setting.group),
            false => "EditAnywhere, BlueprintReadWrite, Category = \"Hunch\"".into(),
        };
        let (kind, default) = match &setting.kind {
            Kind::Choice { of, default } => {
                (format!("EHunch{of}"), format!("EHunch{of}::{default}"))
            }
            Kind::Number(number) => {
                let (meta, [.., default]) = (meta(number), number.values(Scale::UNREAL));
                let fits = "UPROPERTY(, )".len() + specifiers.len() + meta.len() <= WIDTH;
                specifiers += &format!(",{}{meta}", if fits { " " } else { "\n\t" });
                match number.unit {
                    Unit::Count | Unit::Bits => ("int32".into(), default.to_string()),
                    _ => ("float".into(), format!("{default:?}f")),
                }
            }
        };
        out += &tooltip(&setting.describe(Scale::UNREAL, "right"));
        out += &format!(
            "UPROPERTY({specifiers})\n{kind} {} = {default};\n\n",
            pascal(&setting.name)
        );
    }
    out
}

/// Statements that copy the properties to `Def`.
pub fn convert(settings: &[&Setting]) -> String {
    let copy = |setting: &&Setting| {
        let name = pascal(&setting.name);
        let value = match &setting.kind {
            Kind::Choice { .. } => format!("uint32({name})"),
            Kind::Number(it) if it.unit.is_whole() => format!("uint32(FMath::Max({name}, 0))"),
            Kind::Number(it) if it.unit.is_length() => format!("hunch::unreal::metres({name})"),
            Kind::Number(it) if it.unit.is_angle() => format!("hunch::unreal::radians({name})"),
            Kind::Number(_) => name,
        };
        format!("Def.{} = {value};\n", setting.name)
    };
    settings.iter().map(copy).collect()
}

/// Statements that fill `Zones` with a guard's default zones.
pub fn default_zones(def: &Def) -> String {
    let zones = def.default_zones(Scale::UNREAL);
    let mut out = format!("Zones.SetNum({});\n", zones.len());
    for (index, zone) in zones.iter().enumerate() {
        for (name, value) in zone {
            out += &format!("Zones[{index}].{} = {value:?}f;\n", pascal(name));
        }
    }
    out
}
