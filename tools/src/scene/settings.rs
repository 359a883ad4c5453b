//! A scene's preset, and the settings that it changes from that.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use glam::Vec3;
use hunch::{GuardDef, SquadDef, TargetDef, World, WorldDef};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The index of the front-far zone among a guard's default zones.
const FAR_ZONE: usize = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl From<Preset> for hunch::Preset {
    fn from(preset: Preset) -> Self {
        match preset {
            Preset::Easy => Self::Easy,
            Preset::Normal => Self::Normal,
            Preset::Hard => Self::Hard,
        }
    }
}

/// Values for some fields of a def, by name and in the library's units.
pub type Changes = BTreeMap<String, Value>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(skip_serializing_if = "Changes::is_empty")]
    pub world: Changes,
    #[serde(skip_serializing_if = "Changes::is_empty")]
    pub squad: Changes,
    #[serde(skip_serializing_if = "Changes::is_empty")]
    pub guard: Changes,
    /// For each guard's front-far zone.
    #[serde(skip_serializing_if = "Changes::is_empty")]
    pub zone: Changes,
    #[serde(skip_serializing_if = "Changes::is_empty")]
    pub target: Changes,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Defs {
    pub world: WorldDef,
    pub squad: SquadDef,
    pub guard: GuardDef,
    pub target: TargetDef,
}

fn changed<Def: Serialize + DeserializeOwned>(
    mut def: Def,
    part: &str,
    changes: &Changes,
) -> Result<Def> {
    for (name, value) in changes {
        let mut fields = serde_json::to_value(&def)?;
        let field = fields.get_mut(name);
        *field.with_context(|| format!("settings.{part}: there is no setting {name:?}"))? =
            value.clone();
        def =
            Def::deserialize(fields).map_err(|error| anyhow!("settings.{part}.{name}: {error}"))?;
    }
    Ok(def)
}

impl Settings {
    /// The defs of a preset, with these changes. A value that a world would refuse is refused.
    pub fn defs(&self, preset: Preset) -> Result<Defs> {
        let mut defs = Defs {
            world: changed(WorldDef::default(), "world", &self.world)?,
            squad: changed(SquadDef::preset(preset.into()), "squad", &self.squad)?,
            guard: changed(GuardDef::preset(preset.into()), "guard", &self.guard)?,
            target: changed(TargetDef::default(), "target", &self.target)?,
        };
        defs.guard.zones[FAR_ZONE] = changed(defs.guard.zones[FAR_ZONE], "zone", &self.zone)?;
        defs.check().map(|()| defs)
    }
}

impl Defs {
    /// The zone that a scene's `zone` settings change.
    pub fn far_zone(&self) -> hunch::Zone {
        self.guard.zones[FAR_ZONE]
    }

    /// Only a world knows each setting's range, so this gives the defs to an empty one.
    fn check(&self) -> Result<()> {
        let within = |part: &'static str| {
            move |error: hunch::Error| {
                let text = error.to_string();
                let text = text.replacen(&format!("def.zones[{FAR_ZONE}]"), "settings.zone", 1);
                anyhow!(text.replacen("def.", &format!("settings.{part}."), 1))
            }
        };
        let mut world = World::without_level(&self.world).map_err(within("world"))?;
        let squad = world.add_squad(&self.squad).map_err(within("squad"))?;
        (world.add_guard(squad, Vec3::ZERO, Vec3::X, &self.guard)).map_err(within("guard"))?;
        world.add_target(&self.target).map_err(within("target"))?;
        Ok(())
    }
}
