//! What the wrappers add: the benchmark's game and its largest calls from C#, Godot and JavaScript, beside the C ABI's.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::Shell;

use crate::bench::{self, Part, Timing};
use crate::{build_folder, csharp, godot, web};

pub fn run(shell: &Shell, levels: Option<String>, [csharp, godot, js]: [bool; 3]) -> Result<()> {
    // The wrappers are built first, so that the times are taken close together.
    let csharp = csharp.then(|| csharp::Speed::build(shell)).transpose()?;
    let godot = godot.then(|| godot::Speed::build(shell)).transpose()?;
    let js = js.then(|| web::Project::new(shell)).transpose()?;

    let options = bench::Options {
        parts: vec![Part::Games],
        levels,
        json: true,
    };
    let json = bench::command(shell, "bench", &options)?.read()?;
    let figures: Value = serde_json::from_str(&json)?;
    let games = (figures["games"].as_object()).context("the benchmark played no games")?;

    let mut tables = String::new();
    for (level, game) in games {
        // The benchmark leaves each level and its script under Cargo's CARGO_TARGET_TMPDIR.
        let folder = build_folder(shell).join("tmp").join(level);
        let mut timings = Vec::new();
        if let Some(csharp) = &csharp {
            timings.extend(csharp.time(&folder)?);
        }
        if let Some(godot) = &godot {
            timings.extend(godot.time(shell, &folder)?);
        }
        if let Some(js) = &js {
            timings.extend(js.time(shell, &folder)?);
        }
        tables += &table(level, game, &timings)?;
    }
    println!("{tables}");
    godot.map_or(Ok(()), |godot| godot.time_overlay_and_lights())
}

/// A row for each kind of work: its time through the C ABI, and each wrapper's as a multiple of that.
fn table(level: &str, game: &Value, timings: &[Timing]) -> Result<String> {
    let calls = (game["calls_ms"].as_object()).context("the benchmark timed no calls")?;
    let frames = ["Mean frame", "Mean frame, moving the guards"].map(|it| (it, &game["mean_ms"]));
    let rows = calls.iter().map(|(work, ms)| (work.as_str(), ms));
    let interfaces: BTreeSet<_> = timings.iter().map(|it| &it.interface).collect();
    let mut table = format!("\n{level:32}{:>10}", "C ABI, ms");
    table.extend(interfaces.iter().map(|it| format!("{it:>10}")));
    for (work, native) in frames.into_iter().chain(rows) {
        let native = native.as_f64().context("the benchmark gave no time")?;
        table += &format!("\n  {work:30}{native:10.4}");
        for &interface in &interfaces {
            let timing = (timings.iter()).find(|it| it.interface == *interface && it.work == work);
            let ratio = timing.map(|it| format!("{:.2}x", it.ms / native));
            table += &format!("{:>10}", ratio.unwrap_or_default());
        }
    }
    Ok(table + "\n")
}
