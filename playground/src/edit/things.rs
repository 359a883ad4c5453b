//! Finds, moves, changes and removes the things in a scene, whatever their kind.

use anyhow::Result;
use glam::{Vec3, Vec3Swizzles};
use hunch_tools::Scene;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json, to_value};

use crate::site::{Place, Site};

/// A click picks the nearest thing within this many metres.
const PICK_RANGE: f32 = 0.75;

/// Each number is an index into one of the scene's lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Start,
    Guard(usize),
    /// A guard, and a stop of its route.
    Stop(usize, usize),
    Door(usize),
    Lamp(usize),
    Locker(usize),
    Prize(usize),
    Exit(usize),
    Room(usize),
}

/// Every thing with its position. Where several are in one place, a click picks the first.
pub fn all(scene: &Scene) -> Vec<(Thing, Vec3)> {
    let mut things = vec![(Thing::Start, scene.start)];
    let mut add = |name: &dyn Fn(usize) -> Thing, places: &mut dyn Iterator<Item = Vec3>| {
        things.extend((0..).map(name).zip(places))
    };
    add(&Thing::Guard, &mut scene.guards.iter().map(|it| it.at));
    for (number, guard) in scene.guards.iter().enumerate() {
        let name = |stop| Thing::Stop(number, stop);
        add(&name, &mut guard.route.iter().map(|it| it.at));
    }
    add(&Thing::Door, &mut scene.doors.iter().map(|it| it.at));
    add(&Thing::Lamp, &mut scene.lamps.iter().map(|it| it.at));
    add(&Thing::Locker, &mut scene.lockers.iter().copied());
    add(&Thing::Prize, &mut scene.prizes.iter().copied());
    add(&Thing::Exit, &mut scene.exits.iter().copied());
    add(&Thing::Room, &mut scene.rooms.iter().map(|it| it.at));
    things
}

/// The thing under a click, among those that `is_wanted` accepts.
pub fn pick(
    scene: &Scene,
    site: &Site,
    place: Place,
    is_wanted: impl Fn(Thing) -> bool,
) -> Option<Thing> {
    let things = all(scene)
        .into_iter()
        .filter(|&(thing, at)| is_wanted(thing) && site.storeys.of(at) == place.storey);
    let near = things
        .map(|(thing, at)| (thing, at.xz().distance(place.xz())))
        .filter(|it| it.1 <= PICK_RANGE);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

/// Removes each thing that `is_unwanted` accepts, apart from the start.
pub fn remove(scene: &mut Scene, is_unwanted: impl Fn(Thing, Vec3) -> bool) {
    // Things are removed from the last to the first, so that a removal moves no index that is yet to come.
    for (thing, _) in all(scene)
        .into_iter()
        .rev()
        .filter(|it| is_unwanted(it.0, it.1))
    {
        match thing {
            Thing::Start => {}
            Thing::Guard(index) => _ = scene.guards.remove(index),
            Thing::Stop(guard, index) => _ = scene.guards[guard].route.remove(index),
            Thing::Door(index) => _ = scene.doors.remove(index),
            Thing::Lamp(index) => _ = scene.lamps.remove(index),
            Thing::Locker(index) => _ = scene.lockers.remove(index),
            Thing::Prize(index) => _ = scene.prizes.remove(index),
            Thing::Exit(index) => _ = scene.exits.remove(index),
            Thing::Room(index) => _ = scene.rooms.remove(index),
        }
    }
}

fn set<Item: Serialize + DeserializeOwned>(
    item: &mut Item,
    field: &str,
    value: Value,
) -> Result<()> {
    let mut fields = to_value(&*item)?;
    fields[field] = value;
    *item = Item::deserialize(fields)?;
    Ok(())
}

impl Thing {
    pub fn kind(self) -> String {
        format!("{self:?}")
            .to_lowercase()
            .chars()
            .take_while(char::is_ascii_alphabetic)
            .collect()
    }

    pub fn position(self, scene: &Scene) -> Vec3 {
        all(scene)
            .iter()
            .find(|it| it.0 == self)
            .map_or(scene.start, |it| it.1)
    }

    pub fn move_to(self, scene: &mut Scene, to: Vec3) {
        *match self {
            Self::Start => &mut scene.start,
            Self::Guard(index) => {
                // A stop under the guard cannot be picked, so it goes along.
                let guard = &mut scene.guards[index];
                guard
                    .route
                    .iter_mut()
                    .filter(|stop| stop.at == guard.at)
                    .for_each(|stop| stop.at = to);
                &mut guard.at
            }
            Self::Stop(guard, index) => &mut scene.guards[guard].route[index].at,
            Self::Door(index) => &mut scene.doors[index].at,
            Self::Lamp(index) => &mut scene.lamps[index].at,
            Self::Locker(index) => &mut scene.lockers[index],
            Self::Prize(index) => &mut scene.prizes[index],
            Self::Exit(index) => &mut scene.exits[index],
            Self::Room(index) => &mut scene.rooms[index].at,
        } = to;
    }

    /// Its fields, as the scene's file has them.
    pub fn fields(self, scene: &Scene) -> Result<Value> {
        Ok(match self {
            Self::Guard(index) => to_value(&scene.guards[index])?,
            Self::Stop(guard, index) => to_value(scene.guards[guard].route[index])?,
            Self::Door(index) => to_value(scene.doors[index])?,
            Self::Lamp(index) => to_value(scene.lamps[index])?,
            Self::Room(index) => to_value(&scene.rooms[index])?,
            _ => json!({}),
        })
    }

    pub fn set_field(self, scene: &mut Scene, field: &str, value: Value) -> Result<()> {
        match self {
            Self::Guard(index) => set(&mut scene.guards[index], field, value),
            Self::Stop(guard, index) => set(&mut scene.guards[guard].route[index], field, value),
            Self::Door(index) => set(&mut scene.doors[index], field, value),
            Self::Lamp(index) => set(&mut scene.lamps[index], field, value),
            Self::Room(index) => set(&mut scene.rooms[index], field, value),
            _ => anyhow::bail!("a {} has no {field}", self.kind()),
        }
    }
}
