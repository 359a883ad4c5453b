//! The editor's changes to a scene.

mod placing;
mod things;
mod walls;

use anyhow::{Context, Result, bail};
use hunch_tools::Scene;
use hunch_tools::scene::{Changes, Preset, Settings};
use serde::Deserialize;
use serde_json::Value;

use crate::site::{Place, Site};
pub use things::Thing;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Tool {
    Select,
    Wall,
    Floor,
    Guard,
    Route,
    Door,
    Lamp,
    Locker,
    Prize,
    Exit,
    Start,
    Room,
    Erase,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Edit {
    /// A drag with a tool, or a click if both ends are the same.
    Stroke {
        tool: Tool,
        from: Place,
        to: Place,
    },
    /// Sets one field of the selected thing, as the scene's file names it.
    Change {
        field: String,
        value: Value,
    },
    /// Removes the selected thing.
    Remove,
    Rename {
        name: String,
    },
    Resize {
        width: usize,
        height: usize,
    },
    Preset {
        preset: Preset,
    },
    /// With no value, the setting goes back to the preset's.
    Setting {
        def: String,
        name: String,
        value: Option<Value>,
    },
}

impl Edit {
    /// A name for what it changes, if a run of such edits should be undone as one, as the moves of a slider should.
    pub fn undo_group(&self, selected: Option<Thing>) -> Option<String> {
        match self {
            Self::Change { field, .. } => Some(format!("{selected:?}.{field}")),
            Self::Rename { .. } => Some("name".into()),
            Self::Setting {
                def,
                name,
                value: Some(_),
            } => Some(format!("{def}.{name}")),
            _ => None,
        }
    }
}

/// Gives what is selected afterwards.
pub fn apply(
    edit: Edit,
    scene: &mut Scene,
    site: &Site,
    selected: Option<Thing>,
) -> Result<Option<Thing>> {
    match edit {
        Edit::Stroke { tool, from, to } => {
            return placing::stroke(scene, site, tool, [from, to], selected);
        }
        Edit::Change { field, value } => selected
            .context("nothing is selected")?
            .set_field(scene, &field, value)?,
        Edit::Remove => {
            things::remove(scene, |thing, _| Some(thing) == selected);
            return Ok(None);
        }
        Edit::Rename { name } => scene.name = name,
        Edit::Resize { width, height } => {
            return walls::resize(scene, width, height).map(|()| None);
        }
        Edit::Preset { preset } => set_preset(scene, preset)?,
        Edit::Setting { def, name, value } => {
            let changes = changes(&mut scene.settings, &def)?;
            match value {
                Some(value) => changes.insert(name, value),
                None => changes.remove(&name),
            };
        }
    }
    Ok(selected)
}

fn changes<'a>(settings: &'a mut Settings, def: &str) -> Result<&'a mut Changes> {
    Ok(match def {
        "world" => &mut settings.world,
        "squad" => &mut settings.squad,
        "guard" => &mut settings.guard,
        "zone" => &mut settings.zone,
        "target" => &mut settings.target,
        _ => bail!("there are no settings for a {def}"),
    })
}

/// Also drops the changes to the settings in which presets differ, which would otherwise hide the new one.
fn set_preset(scene: &mut Scene, preset: Preset) -> Result<()> {
    let values = |preset| anyhow::Ok(serde_json::to_value(Settings::default().defs(preset)?)?);
    let (easy, hard) = (values(Preset::Easy)?, values(Preset::Hard)?);
    for def in ["squad", "guard"] {
        changes(&mut scene.settings, def)?.retain(|name, _| easy[def][name] == hard[def][name]);
    }
    scene.preset = preset;
    Ok(())
}
