//! Run by `cargo xtask bench`. Times are also given in E, one Eigen product over the usual level in
//! the same run.

mod bake;
mod calls;
mod clock;
#[path = "../../tests/common/mod.rs"]
mod common;
mod frame;
mod game;
mod games;
mod hop;
mod levels;
mod memory;
mod noise;
mod paths;
mod report;
mod scale;
mod script;

use std::cell::LazyCell;

use levels::Map;
use report::Report;

fn main() {
    let (flags, parts): (Vec<String>, Vec<String>) =
        (std::env::args().skip(1)).partition(|argument| argument.starts_with("--"));
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|wanted| wanted == part);
    let report = &mut Report::new(flags.iter().any(|flag| flag == "--json"));
    let levels = flags.iter().find_map(|flag| flag.strip_prefix("--levels="));
    let only = flags.iter().find_map(|flag| flag.strip_prefix("--only="));
    let sites = calls::choose(levels.unwrap_or("small,large")).unwrap_or_else(|problem| {
        eprintln!("error: {problem}");
        std::process::exit(2)
    });
    let (usual, large) = (Map::usual(), LazyCell::new(Map::large));
    let navmesh = LazyCell::new(Map::navmesh);

    let eigen = hop::run_usual(report, &usual);
    if wants("hop") {
        hop::run_others(report, &large, &navmesh);
    }
    if wants("frame") {
        frame::run(report, &usual, &navmesh, eigen);
    }
    if wants("games") {
        games::run(report, &usual, &sites, only, eigen);
    }
    if wants("scale") {
        scale::run(report, &usual, &large, eigen);
    }
    if wants("paths") {
        paths::run(report, &usual, &large);
    }
    if wants("bake") {
        bake::run(report);
    }
    if wants("calls") {
        calls::run(report, &sites, eigen);
    }
    report.finish();
}
