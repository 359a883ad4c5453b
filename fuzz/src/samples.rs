//! Valid files that between them use every part of each format.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use hunch::*;
use hunch_tools::scene::link;
use hunch_tools::{Map, Scene};

use crate::{HEADER, edits};

const HOUSE: &str = "....#.......\n....#.......\n............\n###.####.###\n.....#......\n.....#......\n............\n";
const GRAPH: &str = include_str!("../../tests/fixtures/graph-1.json");
const SCENE: &[u8] = include_bytes!("../../tools/tests/version-1.hunchscene");

/// The level of the saves that are made here, that of the saves in `tests/fixtures`, and a tiny one.
pub static LEVELS: LazyLock<[Arc<Level>; 3]> = LazyLock::new(|| {
    let rooms = include_bytes!("../../tests/fixtures/format-2/rooms.hunchlevel");
    [
        grid(HOUSE),
        Level::from_bytes(rooms).unwrap(),
        grid("..#\n..."),
    ]
    .map(Arc::new)
});

/// The files in a folder of the repository that have one of `extensions`, in order of name.
pub fn files(folder: &str, extensions: &[&str]) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(folder);
    let entries = folder.read_dir().unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.retain(|path| {
        extensions
            .iter()
            .any(|it| path.extension() == Some(it.as_ref()))
    });
    paths.sort();
    Vec::from_iter(paths.iter().map(|path| std::fs::read(path).unwrap()))
}

/// The samples in `tests/fixtures` of each version of a format. They hold every enum's variants and every call.
fn fixtures(extension: &str) -> impl Iterator<Item = Vec<u8>> {
    let of_version = |version| files(&format!("tests/fixtures/format-{version}"), &[extension]);
    [1, 2].map(of_version).into_iter().flatten().map(body)
}

fn grid(text: &str) -> Level {
    let bake = Map::parse(text).unwrap().bake(&LevelDef::default());
    bake.unwrap().finish().unwrap()
}

fn body(file: Vec<u8>) -> Vec<u8> {
    file[HEADER..].to_vec()
}

pub fn levels() -> Vec<Vec<u8>> {
    let (def, walled) = (LevelDef::default(), Builder::from_json(GRAPH).unwrap());
    let mut bare = walled.clone();
    bare.set_walls(&[]).unwrap();
    let vertices = [Vec3::ZERO, Vec3::X * 4.0, Vec3::new(0.0, 1.0, 4.0)];
    let ramp = Mesh {
        vertices: &vertices,
        indices: &[0, 1, 2],
        polygon_sizes: &[],
    };
    let levels = [
        grid("....\n##..\n...."),
        Level::from_grid(&[1, GAP_CELL, 1, 1, 1, 1], 3, &def).unwrap(),
        walled.build(&def).unwrap(),
        behind_low_cover(&bare),
        bare.build(&def).unwrap(),
        Level::from_navmesh(&ramp, &[], &Mesh::default(), &def).unwrap(),
    ];
    let old = include_bytes!("../../tests/fixtures/leaky-doorway.hunchlevel").to_vec();
    // This one has open ground and far sight.
    let plain = include_bytes!("../../tests/fixtures/format-2.hunchlevel").to_vec();
    let files = levels.iter().map(Level::to_bytes).chain([old, plain]);
    files.map(body).collect()
}

/// A level whose sight comes from the game's rays, and in which only standing heads are in view.
fn behind_low_cover(graph: &Builder) -> Level {
    let def = LevelDef {
        host_rays: 1,
        ..LevelDef::default()
    };
    let (mut bake, mut rays) = (graph.bake(&def).unwrap(), [Ray::default(); 16]);
    while bake.advance(100).unwrap() < 1.0 {
        let count = bake.take_rays(&mut rays);
        let answer = |ray: &Ray| Answer {
            ticket: ray.ticket,
            blocked: (ray.to.y < 1.2).into(),
        };
        bake.answer_rays(&Vec::from_iter(rays[..count].iter().map(answer)));
    }
    bake.finish().unwrap()
}

/// Plays a hunt, and passes each frame to `watch`.
fn hunt(def: &WorldDef, mut watch: impl FnMut(u32, &mut World)) -> Result<()> {
    let at = |x, z| Vec3::new(x, 0.0, z);
    let mut world = World::new(LEVELS[0].clone(), def)?;
    let (squad, target) = (
        world.add_squad(&SquadDef::default())?,
        world.add_target(&TargetDef::default())?,
    );
    let mut guards = Vec::new();
    for place in [at(0.5, 2.5), at(11.5, 6.5), at(0.5, 6.5)] {
        guards.push(world.add_guard(squad, place, Vec3::X, &GuardDef::default())?);
    }
    let cube = |x, z, side| Volume::new(at(x, z), Vec3::splat(side));
    world.add_door(&cube(8.5, 3.5, 1.1), DoorState::Closed)?;
    world.add_light(&cube(10.0, 1.0, 3.0), 0.2)?;
    world.add_lamp(at(2.5, 1.5) + Vec3::Y, Vec3::ZERO, &LampDef::default())?;
    let torch = world.add_lamp(Vec3::ZERO, Vec3::ZERO, &LampDef::default())?;
    world.set_lamp_carrier(torch, guards[0])?;
    world.add_screen(&cube(2.0, 2.0, 2.0), &ScreenDef::default())?;
    let locker = world.add_hiding_spot(at(6.5, 0.5))?;
    world.set_name(locker, "locker")?;
    world.add_evidence(at(7.5, 4.5), 3)?;
    let bounds = world.add_area(&cube(2.0, 5.0, 7.0), AreaKind::Bounds)?;
    world.set_guard_bounds(guards[2], bounds)?;
    world.set_guard_patrol(guards[1], &[])?;
    world.set_guard_patrol(
        guards[2],
        &[Stop {
            position: at(4.5, 4.5),
            facing: Vec3::Z,
            wait: 1.0,
        }],
    )?;
    for frame in 0..60 {
        let stance = if frame < 10 {
            Stance::Standing
        } else {
            Stance::Hidden
        };
        world.set_target_pose(target, at(4.5 + frame as f32 / 16.0, 2.5), stance)?;
        if frame == 8 {
            world.report_sighting(squad, target, at(5.0, 2.5), Vec3::X)?;
        }
        watch(frame, &mut world);
        for _ in 0..if (18..26).contains(&frame) { 30 } else { 0 } {
            world.make_noise(at(11.5, 0.5), 16.0, NoiseKind::Distraction, 0)?;
        }
        world.step(1.0 / 60.0)?;
        let mut rays = [Ray::default(); 2];
        world.take_rays(&mut rays);
        world.answer_rays(&rays.map(|ray| Answer {
            ticket: ray.ticket,
            blocked: 0,
        }));
        for &guard in &guards {
            let order = world.order(guard)?;
            if frame % 20 == 19 {
                world.set_guard_pose(guard, order.next, order.look_at - order.next)?;
            }
        }
    }
    Ok(())
}

pub fn engine_states() -> Vec<Vec<u8>> {
    let states = ["godot/tests", "bindings/csharp/tests"].map(|it| files(it, &["hunchstate"]));
    states.into_iter().flatten().map(body).collect()
}

/// Fields that a save has only while some work is half done.
pub const WORK_IN_HAND: [&str; 6] = ["flight", "plans", "legs", "sightlines", "claims", "afar"];

pub fn is_filled(save: &[u8], field: &str) -> bool {
    (edits::items(save).iter()).any(|(name, place)| *name == field && place.len() > 8)
}

pub fn saves() -> Vec<Vec<u8>> {
    let (mut saves, mut missing) = (Vec::new(), Vec::from(WORK_IN_HAND));
    // So many squads hunt at once that a tick cannot finish their plans. A frame's save is kept if
    // it is the first to hold some kind of work.
    let crowd = |frame, world: &mut World| {
        let add_squad = |world: &mut World, guard_count| {
            let squad = world.add_squad(&SquadDef::default()).unwrap();
            for &place in &LEVELS[0].positions()[..guard_count] {
                (world.add_guard(squad, place, Vec3::X, &GuardDef::default())).unwrap();
            }
            squad
        };
        if frame == 1 {
            let target = world.add_target(&TargetDef::default()).unwrap();
            for _ in 0..5 {
                let squad = add_squad(world, 1);
                (world.report_sighting(squad, target, Vec3::ONE, Vec3::Z)).unwrap();
            }
        } else if frame == 20 {
            let squad = add_squad(world, 30);
            world.report_heard(squad, Vec3::ONE, 9.0, 1.0).unwrap();
        }
        let (save, before) = (body(world.save()), missing.len());
        missing.retain(|field| !is_filled(&save, field));
        saves.extend((missing.len() < before).then_some(save));
    };
    hunt(&WorldDef::default(), crowd).unwrap();
    for (motion, max_rays, frames) in [
        (Motion::Flight, 0, &[9, 21, 22, 23, 59][..]),
        (Motion::EqualSplit, 2, &[5, 22]),
    ] {
        let def = WorldDef {
            motion,
            max_rays,
            ..WorldDef::default()
        };
        let save = |frame, world: &mut World| {
            saves.extend(frames.contains(&frame).then(|| body(world.save())))
        };
        hunt(&def, save).unwrap();
    }
    saves.extend(fixtures("hunchsave"));
    saves
}

pub fn recordings() -> Vec<Vec<u8>> {
    let mut recordings = Vec::new();
    let record = |frame, world: &mut World| match frame {
        0 | 36 => world.record(FOREVER).unwrap(),
        12 | 45 => {
            let squad = world.add_squad(&SquadDef::default()).unwrap();
            let guard = world
                .add_guard(squad, Vec3::ONE, Vec3::X, &GuardDef::default())
                .unwrap();
            world.raise_alarm(squad, Vec3::ONE).unwrap();
            world.report_view_empty(guard, 1.0).unwrap();
            world
                .add_blocker(&Volume::new(Vec3::ONE, Vec3::ONE))
                .unwrap();
        }
        15 | 48 => {
            recordings.push(body(world.save_recording().unwrap()));
            world.record(0.0).unwrap();
        }
        _ => {}
    };
    hunt(&WorldDef::default(), record).unwrap();
    recordings.extend(fixtures("hunchrecording"));
    recordings
}

pub fn graphs() -> Vec<Vec<u8>> {
    let mut lattice = Builder::default();
    for index in 0..12 {
        let place = Vec3::new((index % 4) as f32, (index / 8) as f32, (index / 4) as f32);
        lattice.add(&Node::at(3.0 * place)).unwrap();
    }
    lattice.link_where_clear(5.0, 0.3).unwrap();
    vec![GRAPH.into(), lattice.to_json().into()]
}

pub fn maps() -> Vec<Vec<u8>> {
    let moving_ai = "type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n@@@@\r\nT.GT\r\n@.TT\r\n";
    [HOUSE, moving_ai, "3 2\n0 1\n1 2\n"].map(Vec::from).into()
}

/// The second scene gives every setting, so that each gets edited.
pub fn scenes() -> Vec<Vec<u8>> {
    let mut scene = Scene::parse(SCENE).unwrap();
    let defs = scene.defs().unwrap();
    scene.settings = serde_json::from_value(serde_json::to_value(defs).unwrap()).unwrap();
    vec![SCENE.into(), scene.to_json().unwrap().into()]
}

pub fn links() -> Vec<Vec<u8>> {
    vec![link::make(&Scene::parse(SCENE).unwrap()).unwrap().into()]
}
