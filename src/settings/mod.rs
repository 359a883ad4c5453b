//! Every setting, with its unit, range and default, and what the player notices when it rises.
//!
//! Each def has a file of its own, with a table beside the struct. `table.rs` says how to add a
//! setting.

mod camera;
mod guard;
mod lamp;
mod level;
mod screen;
mod squad;
mod table;
mod target;
mod world;
mod zone;

pub use camera::CameraDef;
pub use guard::{GuardDef, Role};
pub use lamp::LampDef;
pub(crate) use lamp::MAX_LAMP_BRIGHTNESS;
pub use level::LevelDef;
pub use screen::ScreenDef;
pub use squad::SquadDef;
pub use target::TargetDef;
pub(crate) use world::MAX_HOPS_PER_SECOND;
pub use world::{Motion, WorldDef};
pub use zone::{MAX_ZONES, Zone};

/// As a `search_time`, it means that guards never give up.
pub const FOREVER: f32 = 1.0e9;

/// All 16 keys, or all 16 disguises, as bits.
pub(crate) const ALL_BITS: u32 = 65_535;

/// A set of defaults for guards and squads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
#[non_exhaustive]
pub enum Preset {
    /// A player who runs and hides gets away about 70% of the time.
    Easy = 0,
    /// A player who runs and hides gets away about 40% of the time. These are the defaults.
    #[default]
    Normal = 1,
    /// A player who runs and hides gets away about 15% of the time.
    Hard = 2,
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    #[test]
    fn a_refusal_names_the_setting_and_its_range() {
        let zone = Zone {
            yaw: 4.0,
            ..Zone::default()
        };
        let guard = GuardDef::default().with_zones(&[Zone::default(), zone]);
        assert_eq!(
            guard.check().unwrap_err().to_string(),
            "def.zones[1].yaw: must be from -3.1416926 to 3.1416926, but is 4"
        );
        let target = |light| TargetDef {
            light,
            ..TargetDef::default()
        };
        assert_eq!(target(-1.0).check(), Ok(()));
        assert!(target(-0.5).check().is_err() && target(f32::NAN).check().is_err());
        let camera = CameraDef {
            sweep_angle: PI,
            ..CameraDef::default()
        };
        assert_eq!(camera.check(), Ok(()));
    }

    #[test]
    fn a_level_takes_any_flag_but_only_a_finite_origin() {
        let level = |origin| LevelDef {
            host_rays: u32::MAX,
            origin,
            ..LevelDef::default()
        };
        assert_eq!(level(glam::Vec3::NEG_ONE).check(), Ok(()));
        let refusal = level(glam::Vec3::NAN).check().unwrap_err().to_string();
        assert!(refusal.starts_with("def.origin: must be finite and within "));
    }

    #[test]
    fn guards_that_differ_only_in_size_and_unused_zones_normalise_alike() {
        let plain = GuardDef {
            zone_count: 2,
            ..GuardDef::default()
        };
        let mut other = GuardDef { size: 4, ..plain };
        other.zones[2].range = f32::NAN;
        assert_eq!(other.normalised(), plain.normalised());
        assert_eq!(plain.normalised().zones(), plain.zones());
    }

    #[test]
    fn a_stored_def_has_no_size_and_takes_defaults_for_missing_keys() {
        let read: SquadDef = serde_json::from_str(r#"{"size": 4, "cunning": 1}"#).unwrap();
        let expected = SquadDef {
            cunning: 1.0,
            ..SquadDef::default()
        };
        assert_eq!(read, expected);
        assert!(!serde_json::to_string(&read).unwrap().contains("size"));
    }
}
