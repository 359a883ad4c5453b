//! Input past a limit is refused before it can take much memory. So is small input that would
//! make something vast.

use hunch::*;

use crate::common::*;
use crate::{CAP, IN_USE};

/// `work` must be refused within `megabytes`, with a message that has `reason` in it.
#[track_caller]
fn refused<T>(megabytes: isize, reason: &str, work: impl FnOnce() -> Result<T>) {
    let start = std::time::Instant::now();
    CAP.set(IN_USE.get() + (megabytes << 20));
    let error = work().err();
    CAP.set(isize::MAX);
    let message = error.expect(reason).to_string();
    println!(
        "{:6.3} s, under {megabytes} MB: {message}",
        start.elapsed().as_secs_f32()
    );
    assert!(message.contains(reason), "{message}");
}

fn navmesh(soup: &Soup) -> Result<Level> {
    Level::from_navmesh(&soup.mesh(), &[], &Mesh::default(), &LevelDef::default())
}

fn sealed(magic: &'static [u8; 8], body: &[u8]) -> Vec<u8> {
    let (version, name) = (1, "file");
    Envelope {
        magic,
        version,
        name,
    }
    .seal(body)
}

#[test]
fn grids_and_graphs_past_a_limit_are_refused() {
    let def = &LevelDef::default();
    let cells = vec![1; MAX_CELLS + 1];
    refused(1, "cells", || Level::from_grid(&cells, 1, def));
    refused(1, "cells", || {
        Level::from_grid(&cells[..=MAX_NODES], 1, def)
    });
    let fine = &LevelDef {
        spacing: 0.1,
        sight_range: 200.0,
        ..*def
    };
    refused(128, "see too many", || {
        Level::from_grid(&cells[..160_000], 400, fine)
    });

    let nodes = vec![Node::default(); MAX_NODES + 1];
    refused(1, "nodes", || Level::from_graph(&nodes, &[], &[], def));
    let (links, walls) = (
        vec![Link::two_way(0, 1); MAX_LINKS + 1],
        vec![Wall::default(); MAX_WALLS + 1],
    );
    refused(1, "links", || {
        Level::from_graph(&nodes[..2], &links, &[], def)
    });
    refused(1, "walls", || {
        Level::from_graph(&nodes[..2], &[], &walls, def)
    });
    let star = |count| Vec::from_iter((1..=count).map(|to| Link::two_way(0, to as u32)));
    let spokes = star(20_000);
    refused(64, "links from one node", || {
        Level::from_graph(&nodes[..=20_000], &spokes, &[], def)
    });
    Level::from_graph(&nodes[..300], &star(MAX_LINKS_PER_NODE), &[], def).unwrap();
}

#[test]
fn navmeshes_past_a_limit_are_refused() {
    let many = Soup {
        vertices: vec![Vec3::ZERO; MAX_TRIANGLES + 1],
        ..Soup::default()
    };
    refused(1, "navmesh", || navmesh(&many));
    let round = Vec::from_iter((0..5000).map(|it| point((it as f32).sin(), (it as f32).cos())));
    refused(1, "limit of 4096", || {
        navmesh(&Soup::default().polygon(&round))
    });
    let plain = Soup::default().floor([0.0; 3], [1e5, 0.0, 1e5]);
    refused(1, "nodes at this spacing", || navmesh(&plain));

    // Planks have little floor, but a node in every metre.
    let planks = |count| {
        let plank = |soup: Soup, z| soup.floor([0.0, 0.0, z], [1000.0, 0.0, z + 0.35]);
        (0..count)
            .map(|row| 2.0 * row as f32)
            .fold(Soup::default(), plank)
    };
    let (many, some) = (planks(2000), planks(1100));
    refused(64, "length of the navmesh's edges", || navmesh(&many));
    refused(384, "nodes at this spacing", || navmesh(&some));

    // Each edge of one heap faces every edge of the other.
    let heap = |soup: Soup, index: i32| {
        let (side, along) = ((index % 2 * 2 - 1) as f32, 0.011 * index as f32);
        soup.polygon(&[
            point(along - 30.0, 0.0),
            point(along + 30.0, 0.0),
            point(along, side * 0.03),
        ])
    };
    let heaps = (0..20_000).fold(Soup::default(), heap);
    refused(160, "lie on one another", || navmesh(&heaps));
}

#[test]
fn files_that_claim_too_much_are_refused() {
    let text = " ".repeat((1 << 29) + 1);
    refused(1, "bytes", || Builder::from_json(&text));
    let endless_list = sealed(b"HUNCHLVL", &u32::MAX.to_le_bytes());
    refused(1, "damaged", || Level::from_bytes(&endless_list));

    let mut world = Game::new(&Sketch::new("..").level, &[]).world;
    let save = world.save();
    let with = |name: &[u8], index, list: &[u8]| {
        let mut places = (0..save.len()).filter(|&at| save[at..].starts_with(name));
        let start = places.nth(index).unwrap() + name.len();
        sealed(
            b"HUNCHSAV",
            &[&save[16..start], list, &save[start + 1..]].concat(),
        )
    };
    let endless_list = with(b"positions", 0, b"\x9b\x7f\xff\xff\xff\xff\xff\xff\xff");
    refused(4, "damaged", || world.restore(&endless_list));
    let empty_slots = b"\xa1\x6ageneration\x00".repeat(1_000_000);
    let empty_slots = with(
        b"guards",
        1,
        &[b"\x9a\x00\x0f\x42\x40", &empty_slots[..]].concat(),
    );
    refused(256, "up to 65536", || world.restore(&empty_slots));
}

#[test]
fn too_many_noises_or_targets_are_refused() {
    let mut world = Game::new(&Sketch::new("..").level, &[]).world;
    let noise = |world: &mut World| world.make_noise(Vec3::ZERO, 1.0, NoiseKind::Footstep, 0);
    refused(16, "noises in one step", || {
        (0..=MAX_GUARDS).try_for_each(|_| noise(&mut world))
    });
    let target = |world: &mut World| world.add_target(&TargetDef::default()).map(drop);
    refused(32, "limit of 65536", || {
        (0..MAX_GUARDS).try_for_each(|_| target(&mut world))
    });
}
