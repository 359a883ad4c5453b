//! What the page's panels show of the open scene.

use anyhow::Result;
use hunch_tools::scene::{Defs, Ground, Preset, Settings};
use serde_json::{Value, json};

use crate::document::Document;

/// Only this many legs of patrols are drawn round the walls, because each takes a search. The rest are straight.
const MAX_LEGS_ROUTED: usize = 200;

fn values(defs: Defs) -> Result<Value> {
    // Through text, a float stays as short as it was written, and does not gain a double's digits.
    let mut values: Value = serde_json::from_str(&serde_json::to_string(&defs)?)?;
    values["zone"] = serde_json::from_str(&serde_json::to_string(&defs.far_zone())?)?;
    Ok(values)
}

pub fn of(document: &Document) -> Result<Value> {
    let Document { scene, site, .. } = document;
    let (mut legs, mut patrols) = (0, Vec::new());
    for guard in scene.guards.iter().filter(|guard| !guard.route.is_empty()) {
        let mut corners = vec![guard.route[0].at];
        for (from, to) in guard.route.iter().zip(guard.route.iter().cycle().skip(1)) {
            legs += 1;
            if legs <= MAX_LEGS_ROUTED {
                corners.extend(site.route(from.at, to.at)?);
            }
            corners.push(to.at);
        }
        patrols.push(json!({
            "stops": Vec::from_iter(guard.route.iter().map(|stop| site.place(stop.at))),
            "corners": Vec::from_iter(corners.into_iter().map(|corner| site.place(corner))),
        }));
    }
    let selected = document.selected.map(|thing| {
        let at = site.place(thing.position(scene));
        anyhow::Ok(json!({ "kind": thing.kind(), "at": at, "fields": thing.fields(scene)? }))
    });
    Ok(json!({
        "name": scene.name,
        "size": match &scene.ground {
            Ground::Grid(map) => Some([map.width, map.cells.len() / map.width]),
            Ground::Baked(_) => None,
        },
        "canUndo": !document.past.is_empty(),
        "canRedo": !document.future.is_empty(),
        "selected": selected.transpose()?,
        "patrols": patrols,
        "preset": scene.preset,
        "values": values(scene.defs()?)?,
        "presetValues": values(Settings::default().defs(scene.preset)?)?,
        "defaults": values(Settings::default().defs(Preset::Normal)?)?,
    }))
}
