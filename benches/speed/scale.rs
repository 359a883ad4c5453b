//! How time and memory grow with nodes, guards and threads.

use std::time::Instant;

use hunch::{SquadDef, TargetDef, Vec3, World, WorldDef};

use crate::game::{Game, Times};
use crate::levels::Map;
use crate::memory;
use crate::report::Report;
use crate::script::Script;

const SECONDS: usize = 20;
const RUNS: usize = 3;

/// A level, and the numbers of squads and of guards in each.
type Cast<'a> = (&'a Map, usize, usize);

/// Plays the whole script, and returns the game in its final state.
fn play(map: &Map, script: &Script) -> Game {
    let mut game = Game::new(&map.level, script, false);
    for frame in &script.frames {
        game.play(frame);
    }
    game
}

/// For each cast, the mean seconds of a frame and the bytes of the world. The games take turns, so
/// that a burst of other load cannot favour any.
fn costs<const N: usize>(casts: [Cast; N]) -> [[f64; 2]; N] {
    let mut games = casts.map(|(map, squads, guards_per_squad)| {
        let script = Script::new(map, squads, guards_per_squad, SECONDS);
        (map, Times::new(&script), script)
    });
    for _ in 0..RUNS {
        for (map, times, script) in &mut games {
            times.run(&map.level, script, false);
        }
    }
    games.map(|(map, times, script)| {
        let (_, usage) = memory::measure(|| play(map, &script));
        [times.mean(), usage.kept]
    })
}

pub fn run(report: &mut Report, usual: &Map, large: &Map, eigen: f64) {
    report.heading("Beside 32 guards in 4 squads on the usual level");
    let nodes = |map: &Map| map.level.node_count() as f64;
    report.figure("large_level_nodes_ratio", nodes(large) / nodes(usual));
    let [base, others @ ..] = costs([(usual, 4, 8), (large, 4, 8), (usual, 40, 8), (usual, 4, 80)]);
    let names = [
        "large_level",
        "ten_times_the_squads",
        "squads_ten_times_as_large",
    ];
    for (name, [time, bytes]) in names.into_iter().zip(others) {
        report.figure(&format!("{name}_time_ratio"), time / base[0]);
        report.figure(&format!("{name}_memory_ratio"), bytes / base[1]);
    }
    report.figure("world_megabytes", base[1] / 1e6);
    report.figure("hunt_bytes_per_node", hunt_bytes(usual) / nodes(usual));

    report.heading("1,000 guards in 20 squads on the large level");
    let [[time, bytes]] = costs([(large, 20, 50)]);
    report.figure("thousand_guards_mean_ms", time * 1e3);
    report.figure("thousand_guards_mean_in_eigens", time / eigen);
    report.figure("thousand_guards_megabytes", bytes / 1e6);

    report.heading("Two worlds on two threads, sharing a level");
    report.figure("two_threads_throughput_ratio", two_threads(usual));
}

/// The memory that one more squad and its hunt take, once the hunt's run is under way.
fn hunt_bytes(map: &Map) -> f64 {
    let mut world = World::new(map.level.clone(), &WorldDef::default()).unwrap();
    let target = world.add_target(&TargetDef::default()).unwrap();
    let place = map.level.positions()[map.level.node_count() / 2];
    let ((), usage) = memory::measure(|| {
        let squad = world.add_squad(&SquadDef::default()).unwrap();
        (world.report_sighting(squad, target, place, Vec3::ZERO)).unwrap();
        world.step(5.0).unwrap();
    });
    usage.peak
}

fn two_threads(map: &Map) -> f64 {
    let script = Script::new(map, 4, 8, 3 * SECONDS);
    let play = || drop(play(map, &script));
    let mut least = [f64::MAX; 2];
    for threads in [1, 2].repeat(5) {
        let began = Instant::now();
        std::thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(play))));
        least[threads - 1] = least[threads - 1].min(began.elapsed().as_secs_f64());
    }
    2.0 * least[0] / least[1]
}
