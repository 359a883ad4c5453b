//! What the wrappers add: the benchmark's game from C#, Godot and JavaScript, beside the C ABI's, on each level.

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
        let native = (game["mean_ms"].as_f64()).context("the benchmark gave no mean")?;
        // The benchmark leaves each level and its script under Cargo's CARGO_TARGET_TMPDIR.
        let folder = build_folder(shell).join("tmp").join(level);
        let mut timings = vec![Timing {
            name: "C ABI".into(),
            ms: native,
        }];
        if let Some(csharp) = &csharp {
            timings.extend(csharp.time_frames(&folder)?);
        }
        if let Some(godot) = &godot {
            timings.extend(godot.time_frames(shell, &folder)?);
        }
        if let Some(js) = &js {
            timings.push(js.time_frames(shell, &folder)?);
        }
        let heading = format!("The mean frame on {level}");
        tables += &format!("\n{heading:40}{:>10}{:>10}\n", "ms", "x C ABI");
        for Timing { name, ms } in timings {
            tables += &format!("  {name:38}{ms:10.4}{:10.2}\n", ms / native);
        }
    }
    println!("{tables}");
    godot.map_or(Ok(()), |godot| godot.time_overlay_and_lights())
}
