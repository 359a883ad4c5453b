//! A level comes with all that its worlds share, so the first world to move to it has no more to do
//! than a later one.

use std::sync::Arc;

use hunch::*;

use crate::ALLOCATIONS;
use crate::common::*;

const WIDTH: usize = 24;

fn in_slices(host_rays: u32) -> Level {
    let def = LevelDef {
        host_rays,
        ..LevelDef::default()
    };
    let mut bake = Bake::from_grid(&[1; WIDTH * WIDTH], WIDTH, &def).unwrap();
    let mut rays = [Ray::default(); 1000];
    while bake.advance(1).unwrap() < 1.0 {
        let count = bake.take_rays(&mut rays);
        let clear = |&Ray { ticket, .. }: &Ray| Answer { ticket, blocked: 0 };
        bake.answer_rays(&Vec::from_iter(rays[..count].iter().map(clear)));
    }
    let before = ALLOCATIONS.get();
    let level = bake.finish().unwrap();
    assert_eq!(ALLOCATIONS.get(), before, "finishing has no work left");
    level
}

#[test]
fn the_first_world_on_a_level_allocates_no_more_than_the_second() {
    let def = LevelDef::default();
    let (navmesh, walls) = Soup::from_map(MANOR);
    let (nodes, links) = waypoints_of(&Sketch::new(MANOR).level);
    let levels = [
        ("in slices", Ok(in_slices(0))),
        ("with the game's rays", Ok(in_slices(1))),
        ("loaded", Level::from_bytes(&in_slices(0).to_bytes())),
        ("a grid", Level::from_grid(&[1; WIDTH * WIDTH], WIDTH, &def)),
        ("a graph", Level::from_graph(&nodes, &links, &[], &def)),
        (
            "a navmesh",
            Level::from_navmesh(&navmesh.mesh(), &[], &walls.mesh(), &def),
        ),
    ];
    for (name, level) in levels {
        let level = Arc::new(level.unwrap());
        let [first, second] = [(); 2].map(|()| {
            let mut world = World::without_level(&WorldDef::default()).unwrap();
            let before = ALLOCATIONS.get();
            world.set_level(level.clone()).unwrap();
            ALLOCATIONS.get() - before
        });
        assert_eq!(first, second, "{name}");
    }
}
