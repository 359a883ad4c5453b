//! The time and memory to bake a navmesh with occluders, at two sizes, and the time to load the
//! result.

use std::sync::Arc;
use std::time::Instant;

use hunch::{Bake, Level, LevelDef};

use crate::common::Soup;
use crate::report::Report;
use crate::{levels, memory, noise};

pub fn run(report: &mut Report) {
    for (size, copies) in [
        ("small", levels::USUAL_MANORS),
        ("large", levels::LARGE_MANORS),
    ] {
        report.heading(&format!("Baking a {size} navmesh with occluders"));
        let (navmesh, walls) = Soup::from_map(&levels::manors(copies));
        let began = Instant::now();
        let ((level, longest_call), usage) = memory::measure(|| {
            let def = LevelDef::default();
            let mut bake = Bake::from_navmesh(&navmesh.mesh(), &[], &walls.mesh(), &def).unwrap();
            let mut longest_call = began.elapsed();
            while bake.progress() < 1.0 {
                let slice = Instant::now();
                bake.advance(100).unwrap();
                longest_call = longest_call.max(slice.elapsed());
            }
            (bake.finish().unwrap(), longest_call)
        });
        let baking = began.elapsed();

        let bytes = level.to_bytes();
        let began = Instant::now();
        let level = Arc::new(Level::from_bytes(&bytes).unwrap());
        let loading = began.elapsed();
        let [short, long] = [30.0, 100.0].map(|range| noise::time(&level, range) * 1e3);
        for (name, value) in [
            ("nodes", level.node_count() as f64),
            ("bake_seconds", baking.as_secs_f64()),
            ("longest_call_seconds", longest_call.as_secs_f64()),
            ("load_seconds", loading.as_secs_f64()),
            ("megabytes", usage.kept / 1e6),
            ("peak_megabytes", usage.peak / 1e6),
            ("noise_of_30_metres_ms", short),
            ("noise_of_100_metres_ms", long),
        ] {
            report.figure(&format!("{size}_navmesh_{name}"), value);
        }
    }
}
