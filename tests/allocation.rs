//! A running game allocates nothing.

#![allow(unsafe_code, reason = "counting allocations takes an allocator")]

mod common;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use common::*;
use hunch::*;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: it forwards to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn frames_allocate_nothing_once_a_hunt_has_begun() {
    let grid = Sketch::new(include_str!("../levels/manor.txt")).level;
    let nodes: Vec<Node> = grid.positions().iter().copied().map(Node::at).collect();
    let links = (0..nodes.len() as u32).flat_map(|from| {
        grid.neighbours(from)
            .unwrap()
            .map(move |to| Link::two_way(from, to.0))
    });
    let graph = Level::from_graph(
        &nodes,
        &links.collect::<Vec<_>>(),
        &[],
        &LevelDef::default(),
    )
    .unwrap()
    .into();

    for (level, motion) in [
        (&grid, Motion::Flight),
        (&grid, Motion::EqualSplit),
        (&graph, Motion::Flight),
    ] {
        let mut random = fastrand::Rng::with_seed(2);
        let mut anywhere = || level.positions()[random.usize(..level.node_count())];
        let mut game = Game::with(
            level,
            &WorldDef {
                motion,
                ..WorldDef::default()
            },
            &[(); 8].map(|()| anywhere()),
        );
        let mut belief = game.belief();
        game.sight(anywhere(), Vec3::X);
        let before = ALLOCATIONS.get();
        assert!(before > 0, "the counter works");
        for _ in 0..6 {
            game.play(10.0);
            game.world
                .report_noise(game.squad, anywhere(), 5.0, 0.5)
                .unwrap();
            game.world.report_unreachable(game.actors[0].id).unwrap();
            game.play(10.0);
            game.world
                .read_belief(game.squad, None, &mut belief)
                .unwrap();
            game.sight(anywhere(), Vec3::X);
        }
        assert_eq!(ALLOCATIONS.get(), before);
    }
}
