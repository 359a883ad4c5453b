//! Times whole frames with 32 guards in 4 squads, and measures how old the guards' orders get.

use std::sync::Arc;

use hunch::{Level, internals};

use crate::clock;
use crate::common::FRAME;
use crate::game::{Game, Times};
use crate::hop;
use crate::levels::Map;
use crate::report::Report;
use crate::script::Script;

const RUNS: usize = 8;

pub fn run(report: &mut Report, map: &Map, navmesh: &Map, mut eigen: f64) {
    let (level, script) = (&map.level, Script::new(map, 4, 8, 120));
    report.heading("A 60 Hz frame through the C ABI, 32 guards in 4 squads");
    let navmesh_script = Script::new(navmesh, 4, 8, 120);
    let mut on_navmesh = Times::new(&navmesh_script);
    // The games and Eigen take turns, so that a burst of other load cannot favour any of them.
    let (mut hunting, mut calm) = (Times::new(&script), Times::new(&script));
    for _ in 0..RUNS {
        hunting.run(level, &script, false);
        calm.run(level, &script, true);
        on_navmesh.run(&navmesh.level, &navmesh_script, false);
        eigen = eigen.min(hop::time(level, 1).eigen);
    }
    report.figure("frame_eigen_ms", eigen * 1e3);
    report.figure("frame_mean_ms", hunting.mean() * 1e3);
    report.figure("frame_mean_in_eigens", hunting.mean() / eigen);
    report.figure("frame_p999_in_eigens", hunting.quantile(0.999) / eigen);
    report.figure("frame_worst_in_eigens", hunting.quantile(1.0) / eigen);
    report.figure(
        "frame_worst_cpu_in_eigens",
        worst_cpu_seconds(level, &script) / eigen,
    );
    report.figure("navmesh_frame_mean_in_eigens", on_navmesh.mean() / eigen);
    report.figure(
        "navmesh_frame_p999_in_eigens",
        on_navmesh.quantile(0.999) / eigen,
    );
    report.figure("calm_mean_in_eigens", calm.mean() / eigen);
    report.figure("calm_vs_hunting", calm.mean() / hunting.mean());
    freshness(report, level, &script);
}

/// The worst frame of a single run, by the thread's CPU clock, which stops while other programs run.
fn worst_cpu_seconds(level: &Arc<Level>, script: &Script) -> f64 {
    let mut game = Game::new(level, script, false);
    let times = script
        .frames
        .iter()
        .map(|frame| game.play_by(clock::seconds, frame));
    times.fold(0.0, f64::max)
}

fn freshness(report: &mut Report, level: &Arc<Level>, script: &Script) {
    let mut game = Game::new(level, script, false);
    let (mut stalest, mut slowest, mut hunting) = (0.0_f64, 0.0_f64, 0);
    for frame in &script.frames {
        game.play(frame);
        for guard in game.guards() {
            if let Some(ages) = game.inspect(|world| internals::ages(world, guard)) {
                (stalest, hunting) = (stalest.max(ages.goal), hunting + 1);
                // A frame is added, because the order cannot come before the next one.
                let wait = ages.unanswered_sighting.map(|wait| wait + f64::from(FRAME));
                slowest = slowest.max(wait.unwrap_or(0.0));
            }
        }
    }
    let all = script.frames.len() * script.guards.len();
    report.figure("share_of_guards_hunting", f64::from(hunting) / all as f64);
    report.figure("stalest_goal_seconds", stalest);
    report.figure("slowest_order_after_losing_sight_seconds", slowest);
}
