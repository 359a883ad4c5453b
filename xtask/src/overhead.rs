//! What the wrappers add: the benchmark's frame from C#, Godot and JavaScript, beside the C ABI's.

use anyhow::{Context, Result};
use serde_json::Value;
use xshell::Shell;

use crate::bench::{self, Part, Timing};
use crate::{build_folder, csharp, godot, web};

pub fn run(shell: &Shell, csharp: bool, godot: bool, js: bool) -> Result<()> {
    // The wrappers are built first, so that the times are taken close together.
    let csharp = csharp.then(|| csharp::Speed::build(shell)).transpose()?;
    let godot = godot.then(|| godot::Speed::build(shell)).transpose()?;
    let js = js.then(|| web::Project::new(shell)).transpose()?;

    let options = bench::Options {
        parts: vec![Part::Frame],
        levels: None,
        json: true,
    };
    let json = bench::command(shell, "bench", &options)?.read()?;
    let figures: Value = serde_json::from_str(&json)?;
    let figure =
        |key| (figures[key].as_f64()).with_context(|| format!("the benchmark gave no {key}"));
    let (eigen, native) = (figure("frame_eigen_ms")?, figure("frame_mean_ms")?);
    // Cargo's CARGO_TARGET_TMPDIR, where the benchmark leaves its level and its script.
    let game = build_folder(shell).join("tmp");

    let mut timings = vec![Timing {
        name: "C ABI".into(),
        ms: native,
    }];
    if let Some(csharp) = csharp {
        timings.extend(csharp.time_frames(&game)?);
    }
    if let Some(godot) = godot {
        timings.extend(godot.time_frames(shell, &game)?);
        godot.time_overlay_and_lights()?;
    }
    if let Some(js) = js {
        timings.push(js.time_frames(shell, &game)?);
    }
    println!(
        "\n{:40}{:>10}{:>10}{:>10}",
        "The mean frame", "ms", "x C ABI", "E"
    );
    for Timing { name, ms } in timings {
        println!(
            "  {name:38}{ms:10.4}{:10.2}{:10.2}",
            ms / native,
            ms / eigen
        );
    }
    Ok(())
}
