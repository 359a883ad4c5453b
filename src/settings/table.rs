//! The table beside each def, which gives every setting's unit, range and default.
//!
//! To add a setting, put a field at the end of its def and a row in the def's table, and run
//! `cargo xtask header`. That reads the tables as text and generates each engine's profiles. It
//! fails unless the field's comment states the same unit, range and default as the row.

use std::fmt::Display;

use glam::Vec3;

use crate::base::error::{Result, check_vector, invalid};

/// Declares a def's settings, and gives it `from_table` for its defaults and `check_table` for its
/// ranges.
///
/// A row reads `field: unit(least, most), default value;`. Before the semicolon it may add
/// `, easy value, hard value` for the other presets. Each number is a literal, `degrees(literal)`
/// or a constant. Rows come in groups, whose names are the headings in an engine's inspector.
macro_rules! table {
    ($Def:ident $(with $size:ident)?: $($group:literal {$(
        $field:ident: $rule:expr, default $default:expr $(, easy $easy:expr, hard $hard:expr)?;
    )*})*) => {
        impl $Def {
            pub(super) const fn from_table(preset: $crate::settings::Preset) -> Self {
                Self {
                    $($size: size_of::<Self>() as u32,)?
                    $($($field: match preset {
                        $($crate::settings::Preset::Easy => $easy,
                        $crate::settings::Preset::Hard => $hard,)?
                        _ => $default,
                    },)*)*
                }
            }

            /// `owner` is what a message calls this struct.
            pub(super) fn check_table(&self, owner: &dyn std::fmt::Display) -> Result<()> {
                use $crate::settings::table::Rule;
                $($($rule.check(owner, stringify!($field), &self.$field)?;)*)*
                Ok(())
            }
        }
    };
}
pub(super) use table;

/// The values that a setting may take.
pub(super) trait Rule<T> {
    fn check(&self, owner: &dyn Display, field: &str, value: &T) -> Result<()>;
}

/// The rule for a setting whose type allows no bad value, or whose def checks it by hand.
pub(super) struct Any;

impl<T> Rule<T> for Any {
    fn check(&self, _: &dyn Display, _: &str, _: &T) -> Result<()> {
        Ok(())
    }
}

/// The rule for a switch, which anything but 0 turns on. Engines handle these by hand.
pub(super) struct Flag;

impl Rule<u32> for Flag {
    fn check(&self, _: &dyn Display, _: &str, _: &u32) -> Result<()> {
        Ok(())
    }
}

/// The rule for a position. Engines handle these by hand, because their axes differ.
pub(super) struct Point;

impl Rule<Vec3> for Point {
    fn check(&self, owner: &dyn Display, field: &str, value: &Vec3) -> Result<()> {
        check_vector(format_args!("{owner}.{field}"), *value)
    }
}

pub(super) struct Range<T> {
    least: T,
    most: T,
    exception: Option<T>,
}

impl<T> Range<T> {
    /// Also allows one value outside the range, which has a meaning of its own.
    pub(super) fn or(self, value: T) -> Self {
        let exception = Some(value);
        Self { exception, ..self }
    }
}

impl<T: PartialOrd + Display> Rule<T> for Range<T> {
    fn check(&self, owner: &dyn Display, field: &str, value: &T) -> Result<()> {
        let Self { least, most, .. } = self;
        if (least..=most).contains(&value) || self.exception.as_ref() == Some(value) {
            return Ok(());
        }
        Err(invalid(
            format_args!("{owner}.{field}"),
            format_args!("must be from {least} to {most}, but is {value}"),
        ))
    }
}

/// The range of a setting that has no unit.
pub(super) fn number<T>(least: T, most: T) -> Range<T> {
    Range {
        least,
        most,
        exception: None,
    }
}

// These units are all checked alike. Their names tell the generator how each engine converts them.
pub(super) use {
    number as bits, number as count, number as metres, number as metres_a_second,
    number as per_second, number as radians_a_second, number as seconds,
};

/// The range of an angle. It is slightly wider than stated, because an angle that an engine has
/// converted from degrees may be rounded past the limit.
pub(super) fn radians(least: f32, most: f32) -> Range<f32> {
    const ROUNDING: f32 = 1e-4;
    let least = if least < 0.0 { least - ROUNDING } else { least };
    number(least, most + ROUNDING)
}

pub(super) const fn degrees(angle: f32) -> f32 {
    angle.to_radians()
}
