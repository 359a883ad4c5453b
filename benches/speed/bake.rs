//! The time and memory to bake a navmesh with occluders, at two sizes, and the time to load the
//! result.

#![allow(unsafe_code, reason = "measuring memory takes an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use hunch::{Bake, Level, LevelDef};

use crate::common::Soup;

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Measuring;

// SAFETY: it forwards to the system's allocator.
unsafe impl GlobalAlloc for Measuring {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(
            IN_USE.fetch_add(layout.size(), Relaxed) + layout.size(),
            Relaxed,
        );
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Measuring = Measuring;

/// Times are in seconds, and sizes in bytes.
pub struct BakeTimes {
    pub level: Arc<Level>,
    pub baking: f64,
    pub longest_call: f64,
    pub loading: f64,
    pub memory: usize,
    pub peak: usize,
}

/// On copies of the manor, side by side: 4 for about 10,000 nodes and 44 for about 100,000.
pub fn time() -> [BakeTimes; 2] {
    [(2, 2), (4, 11)].map(|(across, down)| {
        let rows: String = include_str!("../../levels/manor.txt")
            .lines()
            .map(|row| row.repeat(across) + "\n")
            .collect();
        let (navmesh, walls) = Soup::from_map(&rows.repeat(down));
        let before = IN_USE.load(Relaxed);
        PEAK.store(before, Relaxed);

        let began = Instant::now();
        let mut bake =
            Bake::from_navmesh(&navmesh.mesh(), &[], &walls.mesh(), &LevelDef::default()).unwrap();
        let mut longest_call = began.elapsed();
        while bake.progress() < 1.0 {
            let slice = Instant::now();
            bake.advance(100).unwrap();
            longest_call = longest_call.max(slice.elapsed());
        }
        let level = bake.finish().unwrap();
        let (baking, memory, peak) = (
            began.elapsed().as_secs_f64(),
            IN_USE.load(Relaxed) - before,
            PEAK.load(Relaxed) - before,
        );

        let bytes = level.to_bytes();
        let began = Instant::now();
        let level = Arc::new(Level::from_bytes(&bytes).unwrap());
        BakeTimes {
            level,
            baking,
            longest_call: longest_call.as_secs_f64(),
            loading: began.elapsed().as_secs_f64(),
            memory,
            peak,
        }
    })
}
