//! Run by `cargo xtask bench`. Times are also given in E, one Eigen product over the same level in
//! the same run.

mod bake;
#[path = "../../tests/common/mod.rs"]
mod common;
mod frame;
mod hop;
mod noise;

use serde_json::json;

fn main() {
    let (name, map) = match common::data("grids/ht_mansion_n.map") {
        Some(map) => ("ht_mansion_n", map),
        None => (
            "warehouse",
            include_str!("../../levels/warehouse.txt").to_owned(),
        ),
    };
    let level = common::Sketch::new(&map).level;
    let hop = hop::time(&level);
    let frames = frame::time(&level);
    let bakes = bake::time();
    let mean = frames.iter().sum::<f64>() / frames.len() as f64;
    let (p999, worst) = (frames[frames.len() * 999 / 1000], frames[frames.len() - 1]);

    if std::env::args().any(|argument| argument == "--json") {
        let figures = json!({
            "level": name,
            "instruction_set": hop.instruction_set,
            "eigen_seconds": hop.eigen,
            "hop_vs_eigen": hop.eigen / hop.hunch,
            "frame_mean_in_eigens": mean / hop.eigen,
            "frame_p999_in_eigens": p999 / hop.eigen,
            "bakes": bakes.iter().map(|bake| json!({ "nodes": bake.level.node_count(), "bake_seconds": bake.baking, "load_seconds": bake.loading, "bytes": bake.memory })).collect::<Vec<_>>(),
            "frame_worst_in_eigens": worst / hop.eigen,
        });
        return println!("{figures:#}");
    }
    let row = |what: &str, seconds: f64| {
        println!(
            "  {what:22}{:8.4} ms {:7.2} E",
            seconds * 1e3,
            seconds / hop.eigen
        )
    };
    println!(
        "{name}, {} nodes, {}\nOne hop of a fully spread belief",
        level.node_count(),
        hop.instruction_set
    );
    row("Eigen", hop.eigen);
    row("Hunch", hop.hunch);
    println!(
        "  Hunch is {:.1}× as fast.\nA 60 Hz frame, 32 guards in 4 squads hunting under Flight",
        hop.eigen / hop.hunch
    );
    row("mean", mean);
    row("99.9th percentile", p999);
    row("worst", worst);
    println!(
        "Baking a navmesh with occluders\n     nodes      bake   longest call      load   level in memory   peak"
    );
    for bake in &bakes {
        let [memory, peak] = [bake.memory, bake.peak].map(|bytes| bytes as f64 / 1e6);
        println!(
            "  {:8} {:7.2} s {:12.3} s {:7.3} s {memory:14.1} MB {peak:6.1} MB",
            bake.level.node_count(),
            bake.baking,
            bake.longest_call,
            bake.loading
        );
    }
    println!("One noise\n     nodes     range 30 m     range 100 m");
    for bake in &bakes {
        let [short, long] = [30.0, 100.0].map(|range| noise::time(&bake.level, range) * 1e3);
        println!(
            "  {:8} {short:11.4} ms {long:12.4} ms",
            bake.level.node_count()
        );
    }
}
