//! What a click or a drag does with each of the editor's tools.

use anyhow::{Context, Result};
use glam::{Vec2, Vec3, Vec3Swizzles};
use hunch_tools::Scene;
use hunch_tools::scene::{Door, Ground, Guard, Lamp, RoomName, Stop};

use super::things::{self, Thing};
use super::{Tool, walls};
use crate::site::{Place, Site, is_within};

/// A stroke of less than this many metres is a click.
const CLICK: f32 = 0.6;

/// The floor at a place, which on a grid is the middle of its cell.
fn floor(scene: &Scene, site: &Site, place: Place) -> Result<Vec3> {
    let floor = match &scene.ground {
        Ground::Grid(map) => walls::snap(map, place.xz()),
        Ground::Baked(_) => Some(site.floor_near(place)?)
            .filter(|it| it.xz().distance(place.xz()) <= site.level.spacing()),
    };
    // Centimetres keep the file readable.
    Ok((floor.context("there is no floor there")? * 100.0).round() / 100.0)
}

/// The angle of a direction, to the nearest 15°. Adding zero keeps -0 out of the file.
fn degrees(way: Vec2) -> f32 {
    (way.to_angle().to_degrees() / 15.0).round() * 15.0 + 0.0
}

/// Adds an item to a list, and gives its index.
fn add<Item>(list: &mut Vec<Item>, item: Item) -> usize {
    list.push(item);
    list.len() - 1
}

/// Gives what is selected afterwards.
pub fn stroke(
    scene: &mut Scene,
    site: &Site,
    tool: Tool,
    [from, to]: [Place; 2],
    selected: Option<Thing>,
) -> Result<Option<Thing>> {
    let way = Some(to.xz() - from.xz()).filter(|way| way.length() >= CLICK);
    let (at, facing) = (floor(scene, site, from), way.map(degrees));
    let kind = format!("{tool:?}").to_lowercase();
    // A tool picks up a thing of its own kind, and does not put a second on top.
    let is_wanted = |thing: Thing| tool == Tool::Select || thing.kind() == kind;
    if let Some(thing) = things::pick(scene, site, from, is_wanted).filter(|it| {
        tool == Tool::Select
            || at
                .as_ref()
                .is_ok_and(|&at| is_within(at, it.position(scene), CLICK))
    }) {
        match (thing, facing) {
            (Thing::Guard(index), Some(facing)) if tool == Tool::Guard => {
                scene.guards[index].facing = facing
            }
            (_, Some(_)) => thing.move_to(scene, floor(scene, site, to)?),
            (_, None) => {}
        }
        return Ok(Some(thing));
    }
    Ok(Some(match tool {
        Tool::Select => return Ok(None),
        Tool::Wall | Tool::Floor => {
            return walls::paint(scene, [from.xz(), to.xz()], tool == Tool::Wall).map(|()| None);
        }
        Tool::Erase => {
            let picked = things::pick(scene, site, from, |thing| thing != Thing::Start);
            let (low, high) = (
                from.xz().min(to.xz()).floor(),
                from.xz().max(to.xz()).ceil(),
            );
            things::remove(scene, |thing, at| match way {
                Some(_) => {
                    at.xz().clamp(low, high) == at.xz() && site.storeys.of(at) == from.storey
                }
                None => Some(thing) == picked,
            });
            return Ok(None);
        }
        Tool::Start => {
            scene.start = at?;
            Thing::Start
        }
        Tool::Guard => {
            let guard = Guard {
                at: at?,
                facing: facing.unwrap_or_default(),
                ..Guard::default()
            };
            Thing::Guard(add(&mut scene.guards, guard))
        }
        Tool::Route => {
            match things::pick(scene, site, from, |thing| matches!(thing, Thing::Guard(_))) {
                Some(guard) => guard,
                None => add_stop(scene, at?, facing, selected)?,
            }
        }
        Tool::Door => {
            let door = match (&scene.ground, way) {
                (Ground::Grid(_), _) => walls::door(scene, from.xz())?,
                (_, Some(way)) => {
                    let middle = from.xz() + way / 2.0;
                    door(
                        floor(
                            scene,
                            site,
                            Place {
                                x: middle.x,
                                z: middle.y,
                                ..from
                            },
                        )?,
                        way,
                    )
                }
                (_, None) => door_in_opening(site, at?)?,
            };
            let twin = scene.doors.iter().position(|other| other.at == door.at);
            Thing::Door(twin.unwrap_or_else(|| add(&mut scene.doors, door)))
        }
        Tool::Lamp => {
            let range = way.map_or(6.0, |way| way.length().ceil().min(100.0));
            Thing::Lamp(add(&mut scene.lamps, Lamp { at: at?, range }))
        }
        Tool::Locker => Thing::Locker(add(&mut scene.lockers, at?)),
        Tool::Prize => Thing::Prize(add(&mut scene.prizes, at?)),
        Tool::Exit => Thing::Exit(add(&mut scene.exits, at?)),
        Tool::Room => Thing::Room(add(
            &mut scene.rooms,
            RoomName {
                at: at?,
                name: "room".into(),
            },
        )),
    }))
}

/// Adds a stop to the route of the selected guard, or else of the last. A new route begins where the guard stands.
fn add_stop(
    scene: &mut Scene,
    at: Vec3,
    facing: Option<f32>,
    selected: Option<Thing>,
) -> Result<Thing> {
    let index = match selected {
        Some(Thing::Guard(index) | Thing::Stop(index, _)) => index,
        _ => scene
            .guards
            .len()
            .checked_sub(1)
            .context("place a guard first, and then its route")?,
    };
    let guard = &mut scene.guards[index];
    if guard.route.is_empty() {
        guard.route.push(Stop {
            at: guard.at,
            wait: 1.0,
            facing: None,
        });
    }
    let wait = if facing.is_some() { 3.0 } else { 1.0 };
    Ok(Thing::Stop(
        index,
        add(&mut guard.route, Stop { at, wait, facing }),
    ))
}

fn door(at: Vec3, span: Vec2) -> Door {
    Door {
        at,
        width: (span.length() * 10.0).round() / 10.0,
        angle: span.to_angle().to_degrees().round() + 0.0,
        open: false,
    }
}

fn door_in_opening(site: &Site, at: Vec3) -> Result<Door> {
    /// A navmesh stops short of the jambs, so a door is this many metres wider than its opening.
    const MARGIN: f32 = 0.6;
    let middle =
        |opening: &hunch::Opening| (opening.from.midpoint(opening.to) * 100.0).round() / 100.0;
    let near = site
        .level
        .openings()
        .iter()
        .filter(|opening| is_within(middle(opening), at, 1.5));
    let opening = near.min_by(|a, b| middle(a).distance(at).total_cmp(&middle(b).distance(at)));
    let opening =
        opening.context("there is no doorway there, so drag from one jamb to the other")?;
    let span = (opening.to - opening.from).xz();
    Ok(door(
        middle(opening),
        span + span.normalize_or(Vec2::X) * MARGIN,
    ))
}
