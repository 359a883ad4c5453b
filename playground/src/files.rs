//! Makes a scene of a file of any kind, or of nothing.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glam::Vec3;
use hunch::Level;
use hunch_tools::scene::{Ground, Guard, MAX_BYTES, MAX_NAME};
use hunch_tools::{Map, Scene, text};

use crate::document::Document;

/// The most bytes in a baked level, which leaves room for its base64 and its guards in a scene's file.
const MAX_BAKED: usize = MAX_BYTES / 2;

/// A bare level gets this many guards, and everything is put within `SPREAD` metres of the player.
const GUARDS: usize = 3;
const SPREAD: f32 = 50.0;

pub fn open(name: &str, bytes: &[u8]) -> Result<Document> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let title = || stem.chars().take(MAX_NAME).collect();
    let ground = match &*extension.to_lowercase() {
        _ if bytes.starts_with(b"HUNCHSAV") => {
            bail!("it is a saved world, which holds no level; open a recording instead")
        }
        _ if bytes.starts_with(b"HUNCHLVL") => {
            ensure!(
                bytes.len() <= MAX_BAKED,
                "it has more than the limit of {} MB for a baked level",
                MAX_BAKED >> 20
            );
            Ground::Baked(bytes.into())
        }
        kind if kind == "hunchscene" || Scene::is_meant(bytes) => {
            let mut scene = Scene::parse(bytes)?;
            if scene.name.is_empty() {
                scene.name = title();
            }
            let level = scene.level()?;
            return Document::new(scene, level.into());
        }
        "obj" | "gltf" | "glb" | "bsp" | "json" => {
            bail!("the playground cannot bake it; run `hunch bake` on it, and open the result")
        }
        "hunchlevel" | "hunchrecording" => {
            bail!("it does not begin as a .{extension} file does, so it is damaged")
        }
        _ => Ground::grid(Map::parse(&text::decode(bytes)?)?)?,
    };
    let level = Arc::new(match &ground {
        Ground::Baked(bytes) => Level::from_bytes(bytes)?,
        grid => grid.level()?,
    });
    let mut scene = populate(ground, &level)?;
    scene.name = title();
    Document::new(scene, level)
}

/// Makes a bare level playable, by spreading a start, a prize and some guards over its largest island.
fn populate(ground: Ground, level: &Level) -> Result<Scene> {
    let mut areas = vec![0.0; level.node_count()];
    (level.islands().iter().zip(level.areas()))
        .for_each(|(&island, area)| areas[island as usize] += area);
    let largest = (0..areas.len()).max_by(|&a, &b| f32::total_cmp(&areas[a], &areas[b]));
    let nodes = level.positions().iter().zip(level.islands());
    let mut places = Vec::from_iter(
        nodes
            .filter(|node| Some(*node.1 as usize) == largest)
            .map(|node| *node.0),
    );
    let start = *places.first().context("it has no floor")?;
    places.retain(|place| place.distance(start) <= SPREAD);

    let mut taken = vec![start];
    for _ in 0..=GUARDS {
        // Guards keep twice as far from the start as from each other, so that the player has time to look about.
        let room = |place: &Vec3| {
            (taken.iter()).fold(place.distance(start) / 2.0, |room, it| {
                place.distance(*it).min(room)
            })
        };
        let farthest = places.iter().max_by(|a, b| room(a).total_cmp(&room(b)));
        taken.push(*farthest.unwrap_or(&start));
    }
    let mut scene = Scene::new(ground, start);
    (scene.exits, scene.prizes) = (vec![start], vec![taken[1]]);
    scene.guards.extend(taken[2..].iter().map(|&at| Guard {
        at,
        roams: true,
        ..Guard::default()
    }));
    Ok(scene)
}

/// One empty room.
pub fn blank() -> Result<Scene> {
    let (width, height) = (32, 22);
    let is_floor = |cell: usize| {
        (1..width - 1).contains(&(cell % width)) && (1..height - 1).contains(&(cell / width))
    };
    let cells = (0..width * height)
        .map(|cell| is_floor(cell).into())
        .collect();
    let mut scene = Scene::new(
        Ground::grid(Map { width, cells })?,
        Vec3::new(2.5, 0.0, 2.5),
    );
    scene.name = "New level".into();
    // In full light, a lamp would make no difference.
    (scene.settings.world).insert("ambient_light".into(), 0.3.into());
    Ok(scene)
}
