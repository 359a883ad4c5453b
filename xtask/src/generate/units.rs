//! The units of settings, and the numbers that each engine shows for them.

use std::f64::consts::PI;

use anyhow::{Result, bail};

use super::settings::Number;

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    None,
    Count,
    /// A set, such as of keys, with one bit for each member.
    Bits,
    Metres,
    MetresASecond,
    Seconds,
    PerSecond,
    Radians,
    RadiansASecond,
}

/// The units that an engine uses in place of metres and radians.
#[derive(Clone, Copy)]
pub struct Scale {
    centimetres: bool,
    degrees: bool,
}

impl Scale {
    pub const LIBRARY: Self = Self {
        centimetres: false,
        degrees: false,
    };
    /// Unity stores angles in degrees. Godot stores radians, but its inspector shows degrees.
    pub const DEGREES: Self = Self {
        centimetres: false,
        degrees: true,
    };
    pub const UNREAL: Self = Self {
        centimetres: true,
        degrees: true,
    };
}

impl Unit {
    /// The unit that a table's row names.
    pub fn named(name: &str) -> Result<Self> {
        Ok(match name {
            "number" => Self::None,
            "count" => Self::Count,
            "bits" => Self::Bits,
            "metres" => Self::Metres,
            "metres_a_second" => Self::MetresASecond,
            "seconds" => Self::Seconds,
            "per_second" => Self::PerSecond,
            "radians" => Self::Radians,
            "radians_a_second" => Self::RadiansASecond,
            _ => bail!("{name} is not a unit"),
        })
    }

    pub fn is_whole(self) -> bool {
        matches!(self, Self::Count | Self::Bits)
    }

    pub fn is_length(self) -> bool {
        matches!(self, Self::Metres | Self::MetresASecond)
    }

    pub fn is_angle(self) -> bool {
        matches!(self, Self::Radians | Self::RadiansASecond)
    }

    /// Its short form in the library's units, but with degrees for angles.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::None | Self::Count | Self::Bits => "",
            Self::Metres => "m",
            Self::MetresASecond => "m/s",
            Self::Seconds => "s",
            Self::PerSecond => "/s",
            Self::Radians => "°",
            Self::RadiansASecond => "°/s",
        }
    }

    /// A value in an engine's units, as the float that the engine stores.
    pub fn convert(self, value: f64, scale: Scale) -> f32 {
        match self {
            _ if self.is_length() && scale.centimetres => (value * 100.0) as f32,
            _ if self.is_angle() && scale.degrees => value.to_degrees() as f32,
            _ => value as f32,
        }
    }

    /// How a comment begins to state a range in this unit.
    fn opening(self, scale: Scale) -> String {
        let length = if scale.centimetres {
            "Centimetres"
        } else {
            "Metres"
        };
        let angle = if scale.degrees { "Degrees" } else { "Radians" };
        match self {
            Self::None => String::new(),
            Self::Count => "A count, ".into(),
            Self::Bits => "Bits, ".into(),
            Self::Metres => format!("{length}, "),
            Self::MetresASecond => format!("{length} a second, "),
            Self::Seconds => "Seconds, ".into(),
            Self::PerSecond => "Per second, ".into(),
            Self::Radians => format!("{angle}, "),
            Self::RadiansASecond => format!("{angle} a second, "),
        }
    }
}

impl Number {
    /// Its least, most and default in an engine's units. Limits in degrees are rounded inwards.
    pub fn values(&self, scale: Scale) -> [f32; 3] {
        let values = [self.least, self.most, self.default];
        let [least, most, default] = values.map(|it| self.unit.convert(it, scale));
        if self.unit.is_angle() && scale.degrees {
            return [least.ceil(), most.floor(), default];
        }
        [least, most, default]
    }

    /// Its unit, range and default as a comment states them: "Metres, 0 to 5, default 0.3".
    pub fn facts(&self, scale: Scale, with_default: bool) -> String {
        let is_radians = self.unit.is_angle() && !scale.degrees;
        let [least, most, default] = self.values(scale);
        let limit = |value: f32| match f64::from(value) / PI {
            turns if is_radians && (turns + 1.0).abs() < 1e-6 => "-π".into(),
            turns if is_radians && (turns - 1.0).abs() < 1e-6 => "π".into(),
            turns if is_radians && (turns - 2.0).abs() < 1e-6 => "2π".into(),
            _ if value >= 1e6 => format!("{value:e}"),
            _ => value.to_string(),
        };
        let default = if is_radians {
            (default * 100.0).round() / 100.0
        } else {
            default
        };
        let range = most
            .is_finite()
            .then(|| format!("{} to {}", limit(least), limit(most)));
        let parts = range
            .into_iter()
            .chain(with_default.then(|| format!("default {default}")));
        self.unit.opening(scale) + &Vec::from_iter(parts).join(", ")
    }
}
