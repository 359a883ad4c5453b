//! Checks the open scene, and gives the findings as the page draws them.

use anyhow::Result;
use hunch::Stance;
use hunch_check::{Gait, Heist, Odds, Options};
use serde::Serialize;

use crate::document::Document;
use crate::site::{Place, Site};
use crate::view::{Data, Span};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Findings {
    watched_share: f32,
    never_watched_share: f32,
    escapes: Vec<Odds>,
    /// For each node: how much it is watched standing, how much crouching, and the odds of getting away from its
    /// room. They are NaN where the player cannot go.
    layers: [Span; 3],
    rooms: Vec<Room>,
    mistakes: Vec<Note>,
    routes: Vec<Route>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Room {
    at: Place,
    name: String,
    odds: f32,
    is_trap: bool,
}

#[derive(Serialize)]
struct Note {
    at: Place,
    text: String,
}

#[derive(Serialize)]
struct Route {
    text: String,
    /// The ends of each leg, and whether it is run. There are none if no route was found.
    legs: Vec<(Place, Place, bool)>,
    waits: Vec<Note>,
    tightest: Option<Place>,
}

fn route(site: &Site, heist: Heist) -> Route {
    let route = heist.route.as_ref();
    let steps = route.iter().flat_map(|it| it.steps.windows(2));
    let legs = steps.map(|it| {
        (
            site.place(it[0].position),
            site.place(it[1].position),
            it[1].gait == Gait::Run,
        )
    });
    let waits = route.iter().flat_map(|it| &it.waits).map(|wait| Note {
        at: site.place(wait.position),
        text: format!("{} s", wait.seconds.ceil()),
    });
    Route {
        legs: legs.collect(),
        waits: waits.collect(),
        tightest: route.and_then(|it| Some(site.place(it.tightest.as_ref()?.position))),
        text: heist.text,
    }
}

pub fn run(
    document: &Document,
    data: &mut Data,
    progress: &(dyn Fn(f32) + Sync),
) -> Result<Findings> {
    let (scene, site) = (&document.scene, &*document.site);
    let (mut world, ids) = scene.world(site.level.clone())?;
    world.set_target_pose(ids.player, scene.start, Stance::Standing)?;
    let report = hunch_check::check(&world, &Options::default(), progress)?;

    let mut odds = vec![f32::NAN; site.level.rooms().len()];
    (report.rooms.iter()).for_each(|room| odds[room.number as usize] = room.escape_odds);
    let [standing, crouching] = [0, 1].map(|stance| {
        data.numbers((report.nodes.iter()).map(|node| node.map_or(f32::NAN, |it| it[stance])))
    });
    let escaping = data.numbers(site.level.node_rooms().iter().map(|&it| odds[it as usize]));
    let rooms = report.rooms.into_iter().map(|room| Room {
        at: site.place(room.position),
        name: room.title(),
        odds: room.escape_odds,
        is_trap: room.is_trap,
    });
    let mistakes = report.mistakes.into_iter().map(|it| Note {
        at: site.place(it.position),
        text: it.text,
    });
    Ok(Findings {
        watched_share: report.watched_share,
        never_watched_share: report.never_watched_share,
        escapes: report.escapes,
        layers: [standing, crouching, escaping],
        rooms: rooms.collect(),
        mistakes: mistakes.collect(),
        routes: report
            .routes
            .into_iter()
            .map(|it| route(site, it))
            .collect(),
    })
}
